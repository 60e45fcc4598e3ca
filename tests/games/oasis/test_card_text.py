"""The words that expansions rely on, and a whole expansion written in them."""

import re
from pathlib import Path

import pytest

import boardrules
from tests.games.oasis.kit import arranged, bundled, cards, rest, scores, seat, tokens, use, value
from tests.tiny import play

README = Path(__file__).parents[3] / "games" / "oasis" / "README.md"
TIDEPOOL = """\
name: Tidepool
extends: oasis
pieces:
  creature:
    - name: Lantern Snail
      copies: 2
      layer: subterrain
      imprints: shelled
      immediate: draw 2
      cycle-out: token shelled
    - name: Glass Heron
      layer: surface
      imprints: scaled
      needs: [shelled, scaled]
      text: |
        immediate: gain 1 per scaled imprint
        rest: gain 2
        after token <imprint>: gain 1
rules: |
  after rest: gain 1 per flora imprint
"""
SURFACE = "draw from surface deck"
# Each effect with its choices, and then the score, the size of the hand, the tokens and the size of the biome.
EFFECTS = [
    ("draw 2", [SURFACE, SURFACE], (0, 4, (0, 1, 0), 2)),
    ("draw 1, then discard 1", [SURFACE, "discard Fern"], (0, 2, (0, 1, 0), 2)),
    ("discard any number, then draw that many + 1", ["discard Fern", "done", SURFACE, SURFACE], (0, 3, (0, 1, 0), 2)),
    ("gain 3", [], (3, 2, (0, 1, 0), 2)),
    ("gain 1 per scaled imprint", [], (2, 2, (0, 1, 0), 2)),
    ("token shelled", [], (0, 2, (1, 1, 0), 2)),
    ("token of your choice", ["token flora"], (0, 2, (0, 1, 1), 2)),
    ("cycle out a card", ["cycle out Prize"], (3, 2, (0, 1, 0), 1)),
]


@pytest.fixture(scope="module")
def tidepool(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tidepool")
    (folder / "expansion.yaml").write_text(TIDEPOOL, encoding="utf-8")
    return boardrules.load(folder)


def at_tidepool(game, *given):
    return arranged("as players: remove hand", *given, game=game)


@pytest.mark.parametrize(("text", "choices", "expected"), EFFECTS)
def test_an_effect_does_what_it_says(text, choices, expected):
    state = arranged(seat(hand="Fern Clam", subterrain="Newt Prize", tokens=(0, 1, 0)))
    state.run(text, seat=0)
    play(state, *choices)
    assert (value(state, "score"), value(state, "count of hand"), tokens(state), len(value(state, "biome"))) == expected
    assert str(state.legal_moves()[-1]) == "rest"


@pytest.mark.parametrize("ability", ["immediate", "played", "cycle-out", "rest", "flood"])
def test_every_effect_reads_and_prints_as_every_ability(ability):
    for text, *_ in EFFECTS:
        effect = bundled().parse(f"{ability}: {text}")
        assert str(effect) == f"{ability}: {text}"
        assert bundled().parse(str(effect)) == effect


def test_the_values():
    state = arranged(seat(1, hand="Fern Fern", subterrain="Newt", tokens=(4, 2, 0), score=7))
    expected = {"score": 7, "count of hand": 2, "scaled imprint": 3, "shelled tokens": 4}
    assert {text: value(state, text, 1) for text in expected} == expected


@pytest.mark.parametrize(("text", "achieved"), [("discard 3", 1), ("draw 3", 2), ("token of your choice", 0)])
def test_that_many_is_what_really_happened(text, achieved):
    two_left = "remove surface deck + subterrain deck, repeat 2 times: fetch Clam to subterrain deck"
    state = arranged(seat(hand="Fern", tokens=(4, 4, 4)), two_left)
    state.run(f"{text}, then gain that many + 10", seat=0)
    while not value(state, "score"):
        state.play(state.legal_moves()[0])
    assert value(state, "score") == achieved + 10


def test_tidepool_creatures_join_the_deck_of_their_layer(tidepool):
    state = at_tidepool(tidepool)
    assert cards(state, "subterrain deck").count("Lantern Snail") == 2
    assert cards(state, "surface deck").count("Glass Heron") == 1


def test_tidepool_lantern_snail_draws_2_and_cycles_out_for_a_token(tidepool):
    state = at_tidepool(tidepool, "fetch Lantern Snail to hand", seat(1, rested=1))
    state.force("surface deck", ["Glass Heron"])
    play(use(play(state, "play Lantern Snail in subterrain 1")), SURFACE, SURFACE)
    assert value(state, "count of hand") == 2
    state.play("discard Glass Heron to cycle out")
    assert (tokens(state), value(state, "biome"), value(state, "score")) == ((1, 0, 0), [], 0)


def test_tidepool_glass_heron_counts_scaled_imprints_and_scores_on_resting(tidepool):
    given = "fetch Lantern Snail to subterrain 2, fetch Glass Heron to hand"
    state = at_tidepool(tidepool, given, seat(tokens=(0, 2, 0)))
    use(play(state, "play Glass Heron in surface 2"))
    assert value(state, "score") == 3
    assert value(play(rest(state), "rest"), "score") == 3 + 2


def test_tidepool_glass_heron_hears_the_tokens_that_its_player_really_gains(tidepool):
    state = at_tidepool(tidepool, "fetch Glass Heron to surface 1", seat(tokens=(4, 0, 0)))
    state.run("token shelled, as opponents: token flora", seat=0)
    assert scores(state) == [0, 0]
    state.run("token flora, token of your choice", seat=0)
    assert scores(play(state, "token scaled")) == [2, 0]


def test_tidepool_glass_heron_is_silent_in_the_hand(tidepool):
    state = at_tidepool(tidepool, "fetch Glass Heron to hand")
    state.run("token flora", seat=0)
    assert scores(state) == [0, 0]


def test_tidepool_rule_pays_whoever_rests_for_their_flora(tidepool):
    assert scores(rest(at_tidepool(tidepool, seat(0, tokens=(0, 0, 3)), seat(1, tokens=(0, 0, 1))))) == [3, 0]


def test_the_readmes_expansion_loads(tmp_path):
    (example,) = re.findall(r"```yaml\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "expansion.yaml").write_text(example, encoding="utf-8")
    game = boardrules.load(tmp_path)
    assert (len(game.pieces), game.warnings) == (len(bundled().pieces) + 1, ())


def test_the_readmes_vocabulary_is_the_games():
    rows = re.findall(r"^\| (Effect|Value|Hook) \| (.*?) \|", README.read_text(encoding="utf-8"), re.MULTILINE)
    assert {kind for kind, _ in rows} == {"Effect", "Value", "Hook"}
    state = arranged(game=bundled())
    for kind, cell in rows:
        for text in re.findall("`(.*?)`", cell):
            if kind == "Value":
                value(state, text)
            else:
                bundled().parse(text if kind == "Effect" or ":" in text else f"{text}: gain 1")
