"""Known cards that are shuffled and put on a deck are remembered as a set."""

import json
import warnings

import pytest

from boardrules import SaveWarning, restore
from tests.tiny import tiny

GAME = """
    name: Outbreak
    players: 2
    piece types: {{card: {{starts in: deck}}}}
    pieces: {{card: [{{name: Ant}}, {{name: Bee}}, {{name: Cat}}, {{name: Dog}}, {{name: Elk}}, {{name: Fox}}]}}
    zones: {{deck: deck, discards: pile, limbo: deck, hand: hand}}
    actions: {{wait: do nothing}}
    phases:
      setup: {text}
      round: {{turns: players, actions: wait}}
"""
MIX = "fetch [Ant, Bee] from deck to discards, shuffle discards into limbo"
STACK = "deal 2 from limbo to deck"


def start(*lines, seed=1):
    return tiny(GAME.format(text=json.dumps("\n".join(lines)))).start(2, seed=seed)


def tops(state, count, seat=0):
    guesses = (state.resample(seat, seed) for seed in range(24))
    return [tuple(guess.evaluate(f"top {count} of deck", seat=0)) for guess in guesses]


@pytest.mark.parametrize(
    "lines",
    [
        [MIX, STACK],
        [MIX, "move limbo to deck"],
        ["fetch [Ant, Bee] from deck to hand of seat 1", "move hand of seat 1 to deck"],
    ],
)
def test_they_stay_on_top_in_either_order_whichever_it_really_is(lines):
    first, *others = (tops(start(*lines, seed=seed), 2) for seed in range(4))
    assert set(first) == {("Ant", "Bee"), ("Bee", "Ant")}
    assert all(other == first for other in others)


def test_they_stay_at_the_bottom():
    state = start(MIX, "put limbo under deck")
    assert {state.resample(0, seed).evaluate("bottom of deck", seat=0) for seed in range(24)} == {"Ant", "Bee"}


def test_one_set_lies_on_another():
    state = start(MIX, STACK, "fetch [Cat, Dog] from deck to discards, shuffle discards into limbo", STACK)
    assert all({*top[:2]} == {"Cat", "Dog"} and {*top[2:]} == {"Ant", "Bee"} for top in tops(state, 4))


def test_once_one_is_turned_up_the_other_is_known():
    state = start(MIX, STACK, "deal 1 from deck to discards")
    assert set(tops(state, 1)) == {(state.evaluate("top of deck", seat=0),)}


def test_once_one_goes_unseen_into_a_hand_the_top_is_still_one_of_the_two():
    lines = ("fetch Fox from deck to hand of seat 1", MIX, STACK, "deal 1 from deck to hand of seat 1")
    first, *others = (tops(start(*lines, seed=seed), 1) for seed in range(4))
    assert set(first) == {("Ant",), ("Bee",)}
    assert all(other == first for other in others)


def test_a_shuffle_leaves_only_that_they_are_in_the_deck():
    state = start(MIX, STACK, "shuffle deck, let next be top of deck")
    assert state.view(0).zones["deck"].known == {"Ant": 1, "Bee": 1}
    assert len(set(tops(state, 1))) > 2


def test_a_save_and_a_resample_remember_them():
    state = start(MIX, STACK)
    with warnings.catch_warnings(action="ignore", category=SaveWarning):
        stored = restore(json.dumps(json.loads(state.save()) | {"history": None}))
    assert tops(stored, 2) == tops(state, 2)
    assert set(tops(state.resample(0, 1), 2, seat=1)) == {("Ant", "Bee"), ("Bee", "Ant")}
