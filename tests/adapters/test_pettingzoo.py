"""PettingZoo's own tests, and what they leave unchecked."""

import copy
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import boardrules
from boardrules.adapters import pettingzoo
from tests.adapters.tables import every_game, fewest, loaded, most_games
from tests.tiny import tiny

# PettingZoo gives these for any environment with a mask that is not on a list of its own.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    "ignore:Action mask numpy array is all zeros",
)


@most_games
def test_api_test(name):
    api_test(pettingzoo.make(loaded(name), fewest(name)), num_cycles=1000)


@most_games
def test_seed_test(name):
    seed_test(lambda: pettingzoo.make(loaded(name), fewest(name)), num_cycles=500)


@pytest.mark.slow
@every_game
def test_api_and_seed_tests_at_every_player_count(name):
    for players in loaded(name).player_counts:
        api_test(pettingzoo.make(loaded(name), players), num_cycles=1000)
        seed_test(lambda players=players: pettingzoo.make(loaded(name), players), num_cycles=500)


def test_a_seed_gives_the_librarys_own_game_and_masks_its_legal_moves():
    env, state, dice = pettingzoo.make(loaded("oasis"), 3), loaded("oasis").start(3, seed=7), random.Random(1)
    env.reset(seed=7)
    while not state.is_over:
        assert env.agent_selection == f"player_{state.player}"
        legal, moves = np.flatnonzero(env.last()[0]["action_mask"]), env.moves()
        assert sorted(moves[id].text for id in legal) == sorted(map(str, state.legal_moves()))
        action = dice.choice(legal)
        state.play(moves[action].text)
        env.step(action)
    assert all(env.terminations.values())
    assert sorted(state.result.places) == [1, 2, 3]
    assert list(env.rewards.values()) == [2 - place for place in state.result.places]


def test_only_the_agent_to_act_has_a_mask():
    env = pettingzoo.make(loaded("kuhn-poker"), 2)
    env.reset(seed=1)
    assert [env.observe(agent)["action_mask"].tolist() for agent in env.agents] == [[1, 1], [0, 0]]


def test_a_seed_decides_the_games_of_later_resets():
    def deals():
        env = pettingzoo.make(loaded("leduc-poker"), 2)
        env.reset(seed=np.int64(3))
        return [env.reset() or env.to_boardrules().evaluate("hand", seat=0)[0] for _ in range(8)]

    assert deals() == deals()
    assert len(set(deals())) > 2


def test_a_copy_goes_its_own_way():
    env = pettingzoo.make(loaded("kuhn-poker"), 2, render_mode="ansi")
    env.reset(seed=1)
    other = copy.deepcopy(env)
    other.step(1)
    assert "seat 0 decides: bet" in other.render()
    assert "decides" not in env.render()


def test_a_game_that_reaches_its_limit_of_moves_is_truncated():
    game = tiny("""
        name: Stall
        players: 2
        phases: {play: {turns: players, until: 1 = 2, actions: wait}}
        actions: {wait: do nothing}
        limits: {moves per game: 3}
    """)
    env = pettingzoo.make(game, 2)
    env.reset(seed=1)
    for _ in range(3):
        assert not any(env.truncations.values())
        env.step(0)
    assert env.last(observe=False)[1:4] == (0, False, True)
    env.step(None)
    env.step(None)
    assert env.agents == []


def test_wrong_calls():
    game = loaded("kuhn-poker")
    env = pettingzoo.make(game, 2)
    with pytest.raises(boardrules.UsageError, match="call `reset` first"):
        env.step(0)
    env.reset(seed=1)
    for action, message in ((2, "action 2 is not legal"), ("bet", "a whole number"), (None, "player_0 has to act")):
        with pytest.raises(boardrules.IllegalMove, match=message):
            env.step(action)
    assert env.agent_selection == "player_0"
    with pytest.raises(boardrules.UsageError, match="there is no agent 'player_2'"):
        env.observe("player_2")
    with pytest.raises(boardrules.UsageError, match="there is no id 2"):
        env.action_name(2)
    for arguments, message in (
        ({"game": "oasis", "players": 2}, "what `boardrules.load` returns"),
        ({"game": game, "players": 3}, "cannot be played by 3"),
        ({"game": game, "players": 2, "numbers": 500}, "`numbers` is a range"),
        ({"game": game, "players": 2, "render_mode": "human"}, "`ansi` or None"),
    ):
        with pytest.raises(boardrules.UsageError, match=message):
            pettingzoo.make(**arguments)
