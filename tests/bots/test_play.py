"""The bots find moves that are known to be best."""

from functools import cache
from pathlib import Path

import pytest

import boardrules
from boardrules.bots import Greedy, Mcts, ask, bot_named
from boardrules.simulation import Plan, simulate
from tests.tiny import play, texts, tiny

BAIT = """
name: Bait
players: 2-3
counters:
  score: {of: player}
  seeds: {of: player}
actions:
  snack: add 1 to score
  sow: add 1 to seeds
  rummage: |
    choose one:
      "Rags": do nothing
      "Bones": do nothing
      "Dust": do nothing
      "Gold": add 2 to score
phases:
  day: {repeat: 2, turns: all players, actions: [snack, sow, rummage]}
  harvest: "as all players: add 5 * seeds to score"
ranking:
  points: {most: score}
"""
CROPS = """
name: Crops
players: 2
counters:
  score: {of: player}
  seeds: {of: player}
  shoots: {of: player}
actions:
  snack: add 1 to score
  sow: add 1 to seeds
phases:
  day:
    repeat: 9
    phases:
      work: {turns: players, actions: [snack, sow]}
      growth: "as players: add 9 * shoots to score, then set shoots to seeds, then set seeds to 0"
ranking:
  points: {most: score}
evaluation: score
"""


@cache
def example(name):
    return boardrules.load(Path(__file__).parents[2] / "examples" / name)


def choices(bot, state, seeds=4):
    return {str(ask(bot, state, seed, 0)) for seed in range(seeds)}


def marked(*cells):
    """Tic-tac-toe, with cells numbered from 0."""
    state = example("tic-tac-toe").start(2, seed=0)
    names = texts(state)
    return play(state, *(names[cell] for cell in cells)), names


@pytest.mark.parametrize("name", ["greedy", "mcts"])
def test_a_win_is_taken(name):
    state, names = marked(0, 3, 1, 4)
    assert choices(bot_named(name), state) == {names[2]}


def test_mcts_blocks_a_line():
    state, names = marked(0, 4, 1)
    assert choices(Mcts(400), state) == {names[2]}


def test_mcts_sees_a_fork_coming():
    state, names = marked(0, 4, 8)
    assert choices(Mcts(1500), state, 2) <= {names[cell] for cell in (1, 3, 5, 7)}


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.usefixtures("in_python")
def test_greedy_follows_its_own_choices_and_mcts_looks_further(players):
    state = tiny(BAIT).start(players, seed=0)
    assert choices(Greedy(), state) == {"rummage"}
    assert choices(Mcts(), state) == {"sow"}


@pytest.mark.parametrize("name", ["greedy", "mcts"])
@pytest.mark.usefixtures("in_python")
def test_a_choice_in_the_middle_of_an_effect(name):
    state = play(tiny(BAIT).start(2, seed=0), "sow", "sow", "sow", "rummage")
    state.run("add 4 to score", seat=1)
    assert choices(bot_named(name), state) == {"Gold"}


@pytest.mark.parametrize("name", ["greedy", "mcts"])
@pytest.mark.parametrize(("evaluation", "move"), [("score + 5 * seeds", "sow"), ("0 - score - seeds", "rummage")])
@pytest.mark.usefixtures("in_python")
def test_a_declared_evaluation_is_followed(name, evaluation, move):
    game = tiny(BAIT.replace("repeat: 2", "repeat: 9") + f"evaluation: {evaluation}")
    assert choices(bot_named(name), game.start(2, seed=0)) == {move}


def test_an_evaluation_must_be_a_number():
    with pytest.raises(boardrules.LoadError, match=r"(?s)number.*game.yaml:\d+:13"):
        tiny(BAIT + "evaluation: score > 3")


def test_a_fault_in_the_evaluation_is_told_with_its_place():
    with pytest.raises(boardrules.RuleError, match="zero"):
        ask(Greedy(), tiny(BAIT + "evaluation: 6 / seeds").start(2, seed=0), 0, 0)


@pytest.mark.parametrize("name", ["greedy", "mcts"])
def test_a_move_that_faults_is_neither_fatal_to_a_bot_nor_shunned(name):
    """A bot that steered round a fault would hide it from the author."""
    text = (
        BAIT.replace("add 1 to score", "add 1 / seeds to score").replace("2-3", "1").replace("repeat: 2", "repeat: 1")
    )
    state = tiny(text.replace("add 2 to score", "do nothing").replace("5 * seeds", "0")).start(1, seed=0)
    assert "snack" in choices(bot_named(name), state, 12)


@pytest.mark.usefixtures("in_python")
def test_with_an_evaluation_mcts_looks_past_the_next_turn():
    state = tiny(CROPS).start(2, seed=0)
    assert (choices(Greedy(), state), choices(Mcts(20), state)) == ({"snack"}, {"sow"})


@pytest.mark.slow
def test_mcts_beats_greedy_at_oasis():
    totals = simulate(Plan(boardrules.load("oasis"), 2, ["mcts", "greedy"], seed=5000), 30)
    assert totals.bots["mcts"].interval[0] > 0.5


@pytest.mark.slow
def test_mcts_beats_greedy_where_much_luck_comes_between_turns():
    totals = simulate(Plan(boardrules.load("survivalist"), 2, ["mcts", "greedy"], seed=7000), 150)
    assert totals.bots["mcts"].interval[0] > 0.5


@pytest.mark.slow
def test_mcts_beats_random_at_sealed_bids():
    totals = simulate(Plan(example("goofspiel"), 2, ["mcts:32", "random"]), 16, workers=1)
    assert totals.bots["mcts:32"].score > totals.bots["random"].score


@pytest.mark.slow
@pytest.mark.parametrize("name", ["oasis", "survivalist"])
def test_greedy_beats_random_at_the_bundled_games(name):
    totals = simulate(Plan(boardrules.load(name), 2, ["greedy", "random"]), 30)
    assert totals.faulted == 0
    assert totals.bots["greedy"].interval[0] > 0.5
