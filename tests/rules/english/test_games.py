from pathlib import Path

import pytest

import boardrules
from boardrules.internals import rulebook_of
from boardrules.tools.authoring.explain import explain
from boardrules.tools.render.cards import FaceBuilder

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.mark.parametrize(
    ("name", "readings"),
    [
        (
            "buskers",
            {
                "You may trash a card. If you do, gain 2 coins.": (
                    "may choose act from hand: remove act, then gain 2 coins"
                ),
                "Acts cost 1 less this turn.": "until end of turn: modify price of <act>: subtract 1",
            },
        ),
        (
            "kiln",
            {
                "Destroy a damaged creature.": "choose creature from yard where cracks of it > 0: destroy creature",
                "Deal 2 damage to a creature. If that destroys it, draw a card.": (
                    "choose creature from yard: deal 2 damage to creature\nif creature is in (broken creatures): draw 1"
                ),
                "Whenever a creature dies, heal 1 damage from your kiln.": (
                    "after anyone's destroy <creature>: mend 1 on (your kiln)"
                ),
            },
        ),
    ],
)
def test_a_few_words_are_enough_for_another_game(name, readings):
    game = boardrules.load(EXAMPLES / name)
    assert {text: str(game.parse(text)) for text in readings} == readings


def test_a_game_with_no_card_english_does_not_build_its_grammar():
    assert "_passages" not in vars(rulebook_of(boardrules.load(EXAMPLES / "buskers")).rules.english)


def test_a_card_asks_for_a_trophy_and_is_shown_in_its_own_words():
    words = "Gain 3 points if you have the flora trophy."
    card = {"name": "Judge", "layer": "subterrain", "imprints": "flora", "immediate": words}
    game = boardrules.load("oasis", expansions=[{"name": "Jury", "pieces": {"creature": [card]}}])
    (paragraph,) = FaceBuilder(game).face(game.piece("Judge")).paragraphs
    assert [line.text for line in paragraph.lines] == [words]
    assert explain(game, "Judge").wording == (f"immediate: {words}", "immediate: if (flora held trophies) > 0: gain 3")
    state = game.start(2, seed=1, at="taking turns")
    state.run(f"{words}\nwin the flora trophy\n{words}", seat=0)
    assert state.evaluate("score", seat=0) == 8
