import shutil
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
                "Destroy a creature with strength 2 or less.": (
                    "choose creature from yard where (power of it) <= 2: destroy creature"
                ),
                "Destroy a creature with printed strength 2 or less.": (
                    "choose creature from yard where (strength of it) <= 2: destroy creature"
                ),
                "Create two Shards. If your kiln has 8 or more cracks, create three instead.": (
                    "if (cracks of (your kiln)) >= 8: repeat 3 times: create Shard in yard\n"
                    "else: repeat 2 times: create Shard in yard"
                ),
                "Deal damage to a creature equal to your kiln's cracks.": (
                    "choose creature from yard: deal (cracks of (your kiln)) damage to creature"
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


def test_a_boost_that_is_given_goes_only_to_the_creatures_that_are_there():
    game = boardrules.load(EXAMPLES / "kiln")
    for verb, powers in (("get", [2, 1]), ("have", [2, 2])):
        state = game.start(2, seed=1, at="round", given="as seat 0: create Shard in yard")
        state.run(f"Your creatures {verb} +1 power this turn.\ncreate Shard in yard", seat=0)
        assert state.evaluate("power of yard", seat=0) == powers


def test_other_pieces_in_play_are_other_than_this_card():
    game = boardrules.load(EXAMPLES / "buskers")
    reading = game.parse("Trash a card from your hand. Gain 1 applause for each other act on your stage.")
    assert "stage where it is not this" in str(reading)


def test_a_card_hears_that_it_is_removed_from_a_hand():
    card = {"name": "Fuse", "text": "When you trash this, gain 2 coins."}
    game = boardrules.load(EXAMPLES / "buskers", expansions=[{"name": "Fuses", "pieces": {"act": [card]}}])
    state = game.start(2, seed=1, at="night", given="as seat 0: fetch Fuse to hand, then draw 1")
    state.run("remove (hand where it is Fuse)", seat=0)
    assert state.evaluate("coins", seat=0) == 2


def test_a_verb_that_is_only_a_move_is_no_trigger():
    with pytest.raises(boardrules.LoadError, match="a trigger cannot tell it apart"):
        boardrules.load(EXAMPLES / "buskers").parse("Whenever you gain an act, gain 1 applause.")


def test_a_printed_cost_is_changed():
    card = {"name": "Bellows", "firing": 1, "strength": 0, "body": 1, "text": "Spells cost you 1 less."}
    game = boardrules.load(EXAMPLES / "kiln", expansions=[{"name": "Draught", "pieces": {"creature": [card]}}])
    state = game.start(
        2, seed=1, at="round", given="as seat 0: fetch Bellows to yard, then fetch Borrowed Hands to hand"
    )
    assert state.evaluate("firing of first of (hand where it is Borrowed Hands)", seat=0) == 2


@pytest.mark.parametrize("name", ["oasis", "survivalist", "survivalist/grizzly-end"])
def test_the_words_of_a_bundled_game_are_checked_in_a_copy(name, tmp_path):
    """Where they are, they are read only when a card needs them, and a mistake would not be told."""
    shutil.copytree(EXAMPLES.parent / "games", tmp_path / "games")
    game, _, expansion = name.partition("/")
    loaded = boardrules.load(tmp_path / "games" / game, expansions=[tmp_path / "games" / name] if expansion else [])
    assert loaded.warnings == ()


def test_slots_are_counted_and_are_never_in_a_hand():
    state = boardrules.load("oasis").start(2, seed=1, at="taking turns")
    state.run("Gain 1 point for each empty subterrain slot.", seat=0)
    assert state.evaluate("score", seat=0) == 6


@pytest.mark.parametrize("text", ["The glazed creature has +2 body.", "Glazed creature gets +2 body."])
def test_a_glaze_speaks_of_its_creature_and_leaves_the_yard_with_it(text):
    card = {"name": "Slip", "firing": 1, "text": text}
    game = boardrules.load(EXAMPLES / "kiln", expansions=[{"name": "Slips", "pieces": {"glaze": [card]}}])
    given = "as seat 0: fetch Mud Hound to yard, then fetch Slip to glazes of first of yard"
    state = game.start(2, seed=1, at="round", given=given)
    assert state.evaluate("toughness of yard", seat=0) == [3]
    state.run("Return each creature to its owner's hand.", seat=0)
    assert state.evaluate("count of (scrap heap where it is Slip)", seat=0) == 1


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Swap one of your creatures for a card in your hand.", "choose creature from surface + subterrain:"),
        ("Swap a card with a card in an opponent's hand.", "choose card from hand:"),
    ],
)
def test_a_piece_is_not_swapped_with_its_neighbour_in_a_hand(text, first):
    assert first in str(boardrules.load("oasis").parse(text))


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Trade a fish for a wood.", "`Spend a fish to gain a wood`"),
        ("You may trade 2 fish for a med.", "`You may spend 2 fish to gain a med`"),
        ("Exchange a med for 2 wood.", "`Spend a med to gain 2 wood`"),
    ],
)
def test_a_trade_of_pieces_is_offered_as_a_price(text, offered):
    with pytest.raises(boardrules.LoadError) as caught:
        boardrules.load("survivalist").parse(text)
    assert offered in caught.value.diagnostics[0].help
