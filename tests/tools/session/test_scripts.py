import random

import pytest

import boardrules
from boardrules.internals import executor_of
from boardrules.tools.session.scripts import play_again, script_of
from tests.rule_sets import ROOT, load


def played(game, moves, seed=1):
    state, chooser = game.start(2, seed=seed), random.Random(seed)
    for _ in range(moves):
        state.play(chooser.choice(state.legal_moves()))
    return state


def told(state):
    return [event.text for event in state.trace()]


def oasis_with(**parts):
    return boardrules.load("oasis", expansions=[{"name": "Edit", **parts}])


@pytest.mark.parametrize("name", ["grizzly-end", ROOT / "examples/skerries", ROOT / "examples/buskers"])
def test_under_the_same_rules_it_is_the_same_game(name):
    state = played(boardrules.load(name), 30)
    again = play_again(script_of(state), state.game)
    assert (again.kept, told(again.state)) == (30, told(state))


def test_a_new_card_in_the_deck_does_not_change_the_deal():
    card = {"name": "Aardvark", "copies": 9, "layer": "surface", "imprints": "flora", "needs": "flora, flora"}
    game, state = oasis_with(pieces={"creature": [card]}), played(load("oasis"), 40)
    assert told(game.start(2, seed=1)) != told(load("oasis").start(2, seed=1))
    again = play_again(script_of(state), game)
    assert (again.kept, told(again.state)) == (40, told(state))
    assert told(boardrules.restore(again.state.save())) == told(state)


def test_a_reworded_ability_is_still_used_and_draws_that_it_no_longer_makes_are_dropped():
    state = load("oasis").start(1, seed=1)
    state.play("play First Fern in subterrain 1")
    state.play("use First Fern (draw 1, then discard 1)")
    state.run("deal 2 from surface deck to hand", seat=0)
    change = {"pieces": {"creature": [{"name": "First Fern", "immediate": "gain 5, then discard 1"}]}}
    game = oasis_with(change=change, rules="instead of deal <n> from <source> to <zone> if n = 2: do nothing")
    again = play_again(script_of(state), game)
    assert (again.kept, again.state.evaluate("[score, count of hand]", seat=0)) == (3, [5, 5])
    assert executor_of(again.state).position.forced == ()


def test_a_card_that_is_gone_is_replaced_by_another_draw():
    state = load("oasis").start(1, seed=1)
    gone = next(name for name in state.evaluate("hand", seat=0) if not name.startswith("First"))
    again = play_again(script_of(state), oasis_with(remove={"pieces": {"creature": [gone]}}))
    hand = again.state.evaluate("hand", seat=0)
    assert (len(hand), gone in hand) == (6, False)
