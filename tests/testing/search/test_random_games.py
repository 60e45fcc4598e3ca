"""A fault that steering cannot aim at is found among the kernel's many games."""

import pytest

from boardrules.testing import scenarios
from boardrules.testing.search import search, searching
from tests.tiny import tiny

DICE = """
name: Dice
players: 1
dice: {d6: [1, 2, 3, 4, 5, 6]}
counters: {total: {}}
actions: {roll: add (a roll of d6) to total}
phases: {round: {repeat: 3, turns: players, actions: roll}}
invariants: {modest: total < 18}
"""


@pytest.mark.slow
def test_a_game_that_faults_in_the_kernel_is_told_as_a_finding(monkeypatch):
    game = tiny(DICE)
    assert search(game, seed=1, budget=100).finding is None
    monkeypatch.setattr(searching, "_LEAST_FOR_KERNEL", 100)
    monkeypatch.setattr(searching, "_MOVES_A_RANDOM_GAME", 1)
    monkeypatch.setattr(searching, "_RANDOM_MOVES", 1000)
    outcomes = (search(game, seed=seed, budget=100, shrinking=50) for seed in range(1, 30))
    found = next(one.finding for one in outcomes if one.random_games and one.finding)
    assert found.causes[0].name == "the action `roll`"
    (scenario,) = scenarios.parse(scenarios.to_yaml(found.scenario()))
    assert "modest" in scenarios.run(scenario, game).message
