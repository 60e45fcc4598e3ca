"""What the stand-in components promise, and that they can be replaced."""

import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

import boardrules
from tests.games.oasis.kit import IMPRINTS, arranged, bundled, cards, value

FOLDER = Path(__file__).parents[3] / "games" / "oasis"
ACTIONS = [
    "draw 2",
    "draw 1, then discard 1",
    "discard any number, then draw that many + 1",
    "token of your choice",
    *(f"gain 1 per {kind} imprint" for kind in IMPRINTS),
    "cycle out a card",
]
OWN_BOX = {
    "board.yaml": """
        zones: {surface: {size: 1}, subterrain: {size: 2}}
        values:
          left base of <slot>: slot 1 of subterrain
          right base of <slot>: slot 2 of subterrain
          tokens of each colour: 20
          "row bonus for <rows: number>": rows * 2
        pieces:
          rest tile: [{name: Early, order: 1, retain: 1, points: 9}, {name: Late, order: 2, retain: 2, points: 0}]
        """,
    "creatures.yaml": "pieces: {creature: [{name: Ant, copies: 30, layer: surface, needs: [flora, flora]}]}",
    "evaluation.yaml": "evaluation: score",
    "solo.yaml": "rules: 'instead of turn if you are automatic and you have not rested: take the top rest tile'",
}


def creatures():
    return [design for design in bundled().pieces if design.type == "creature"]


def abilities(design):
    return [line.split(": ", 1) for line in design.text.splitlines()]


@pytest.mark.parametrize(("layer", "designs"), [("subterrain", 24), ("surface", 30)])
def test_each_deck_has_60_cards_and_favours_no_imprint(layer, designs):
    state = arranged()
    deck = cards(state, f"{layer} deck")
    assert len(deck) == 60
    assert len(set(deck)) >= designs
    shown = Counter(value(state, f"imprints of {layer} deck"))
    assert shown["shelled"] == shown["scaled"] == shown["flora"] > 0


def test_the_starters_are_one_of_each_imprint():
    assert sorted(value(arranged(), "imprints of hand")) == sorted(IMPRINTS)


def test_o7_a_subterrain_card_has_one_imprint():
    below = {tuple(design.fields["imprints"]) for design in creatures() if design.fields["layer"] == "subterrain"}
    assert below == {("flora",), ("shelled",), ("scaled",), ("decay",)}


def test_o11_o12_every_card_has_an_action_and_one_score_type():
    shapes = {tuple(name for name, _ in abilities(design)) for design in creatures()}
    assert shapes == {("immediate", kind) for kind in ("played", "cycle-out", "rest", "flood")}


def test_o15_the_cards_use_every_known_action_and_no_other():
    assert {abilities(design)[0][1] for design in creatures()} == set(ACTIONS)


def test_o23_flood_rewards_are_tokens_on_subterrain_cards():
    flooded = [design for design in creatures() if abilities(design)[1][0] == "flood"]
    assert {(design.fields["layer"], abilities(design)[1][1].split()[0]) for design in flooded} == {
        ("subterrain", "token")
    }


@pytest.mark.parametrize("seed", range(3))
def test_players_who_never_choose_to_rest_or_decline_run_out_of_moves(seed):
    state, chooser, turns = bundled().start(2, seed=seed, check_invariants=True), random.Random(seed), 0
    while not state.is_over:
        moves = state.legal_moves()
        turns += str(moves[-1]) == "rest"
        assert turns <= 2 * 3 * 15
        state.play(chooser.choice([move for move in moves if str(move) not in ("rest", "decline")] or moves))


def test_the_rules_run_unchanged_on_other_components(tmp_path):
    for file in FOLDER.glob("*.yaml"):
        shutil.copy(file, tmp_path)
    (tmp_path / "stand-ins").mkdir()
    for name, text in OWN_BOX.items():
        (tmp_path / "stand-ins" / name).write_text(text, encoding="utf-8")
    state = boardrules.load(tmp_path).start(1, seed=1, check_invariants=True)
    while not state.is_over:
        state.play(state.legal_moves()[-1])
    assert state.result.scores[0] + state.result.automatic_scores[0] == 3 * 15 + 9
