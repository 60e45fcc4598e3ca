"""A game that nobody wins, as each tool tells it."""

import pytest

import boardrules
from boardrules.adapters.episodes import encode
from boardrules.simulation import Plan, simulate
from boardrules.tools.cli import main
from tests.tiny import tiny

GAME = """
name: Flood
players: 2
actions: {sink: declare nobody the winner, sail: declare players the winners}
phases: {round: {turns: players, actions: [ACTIONS]}}
"""
DOOMED, OPEN = (GAME.replace("ACTIONS", actions) for actions in ("sink", "sink, sail"))


def test_a_simulation_counts_no_wins():
    totals = simulate(Plan(tiny(DOOMED), 2), 3, workers=1)
    assert (totals.finished, [seat.win_rate for seat in totals.seats]) == (3, [0, 0])


@pytest.mark.parametrize(("move", "reward"), [("sink", -1), ("sail", 1)])
def test_all_are_paid_alike_and_the_game_is_not_zero_sum(move, reward):
    state = tiny(OPEN).start(2, seed=1)
    state.play(move)
    payoffs = encode(tiny(OPEN), 2, range(1)).payoffs
    assert (payoffs.of(state.result), payoffs.zero_sum) == ([reward, reward], False)


@pytest.mark.parametrize("bot", ["greedy", "mcts"])
def test_a_bot_does_not_lose_on_purpose(bot):
    totals = simulate(Plan(tiny(OPEN), 2, [bot]), 4, workers=1)
    assert [seat.wins for seat in totals.seats] == [2, 2]


def test_the_command_line_reports_it(tmp_path, capsys):
    (tmp_path / "game.yaml").write_text(DOOMED, encoding="utf-8")
    state = boardrules.load(tmp_path).start(2, seed=1)
    state.play("sink")
    (tmp_path / "lost.json").write_text(state.save(), encoding="utf-8")
    assert main(["replay", str(tmp_path / "lost.json")]) == 0
    assert "Game over. Nobody wins" in capsys.readouterr().out
    page = tmp_path / "report.html"
    assert main(["simulate", str(tmp_path), "--games", "4", "--jobs", "1", "--report", str(page)]) == 0
    assert "an outright loss" in page.read_text("utf-8")
