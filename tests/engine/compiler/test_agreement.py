"""The compiled executor and the reference interpreter play the same game."""

import random

import pytest

import boardrules
from boardrules.internals import executor_of
from tests.rule_sets import BUNDLED, EXAMPLES, ci, load
from tests.tiny import EXECUTORS


def attempt(action):
    try:
        return action()
    except boardrules.RuleError as error:
        return str(error)


def position(state):
    return {name: part for name, part in executor_of(state).position.parts().items() if name != "stack"}


def check_agreement(fast, slow, players, seed, most_moves=10_000, **settings):
    one, other = (attempt(lambda game=game: game.start(players, seed=seed, **settings)) for game in (fast, slow))
    if isinstance(other, str):
        assert one == other
        return
    chooser = random.Random(seed)
    for count in range(most_moves):
        assert (one.player, one.legal_moves(), position(one)) == (other.player, other.legal_moves(), position(other))
        assert one.chance_outcomes() == other.chance_outcomes()
        if one.is_over:
            break
        if count % 10 == 0:
            assert one.view(max(one.player, 0)) == other.view(max(one.player, 0))
        index = chooser.randrange(len(one.legal_moves()))
        errors = [
            attempt(lambda state=state, index=index: state.play(state.legal_moves()[index])) for state in (one, other)
        ]
        assert errors[0] == errors[1]
        if errors[0]:
            break
    assert attempt(lambda: one.result) == attempt(lambda: other.result)
    assert (one.log(0), one.trace()) == (other.log(0), other.trace())


def interpreted(name):
    return EXECUTORS["interpreted"](load(name))


@pytest.mark.parametrize("name", [ci(name) if name == "survivalist" else name for name in BUNDLED + EXAMPLES])
def test_every_game(name):
    fast, slow = load(name), interpreted(name)
    check_agreement(fast, slow, fast.player_counts[0], seed=1)
    check_agreement(fast, slow, fast.player_counts[-1], seed=2, most_moves=120, manual_chance=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED + EXAMPLES)
def test_every_game_on_many_seeds(name):
    fast, slow = load(name), interpreted(name)
    for seed in range(15):
        players = fast.player_counts[seed % len(fast.player_counts)]
        check_agreement(fast, slow, players, seed, manual_chance=seed % 3 == 0, check_invariants=seed % 4 == 0)
