"""Results depend on the seed alone, whoever does the work."""

import gc
import os
import signal
import sys
from functools import cache

import pytest

import boardrules
from boardrules import UsageError
from boardrules.simulation import Outcome, Plan, WorkerError, outcomes, simulate
from tests.tiny import tiny

# Some games fault. `tiny` deletes the files, so no worker could read them.
DICE = """
name: Dice
players: 2-3
dice: {die: 1 to 6}
counters:
  score: {of: player}
actions:
  roll: add (a roll of die) to score
  plod: add 3 to score
phases:
  round: {repeat: 2, turns: all players, actions: [roll, plod]}
ranking:
  points: {most: score}
invariants:
  modest: score < 10
"""
GAMES = 40


def plan(observer=None):
    return Plan(tiny(DICE), 2, ["mcts:6", "random", "greedy"], seed=7, observer=observer)


def last_line(state):
    return str(state.log(0)[-1])


@cache
def alone():
    return list(outcomes(plan(last_line), GAMES, workers=1))


def assassin(marker, once=True):
    """An observer that kills the worker it runs in, on the tenth game that that worker finishes."""
    parent, finished = os.getpid(), []

    def observe(state):
        finished.append(None)
        if os.getpid() != parent and not (once and (len(finished) < 10 or marker.exists())):
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return str(state.log(0)[-1])

    return observe


def test_outcomes_come_in_order_with_the_bots_rotated():
    assert [(one.number, one.seed) for one in alone()] == [(number, 7 + number) for number in range(GAMES)]
    assert [one.seats for one in alone()[:3]] == [("mcts:6", "random"), ("random", "greedy"), ("greedy", "mcts:6")]
    assert 0 < sum(one.fault is not None for one in alone()) < GAMES / 2
    assert all((one.observed is None) == (one.result is None) for one in alone())


def test_two_workers_give_the_same_though_one_is_killed(tmp_path):
    assert list(outcomes(plan(assassin(tmp_path / "killed")), GAMES, workers=2)) == alone()
    assert (tmp_path / "killed").exists()


def test_a_dask_cluster_gives_the_same_though_a_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    quiet = {"silence_logs": 50, "local_directory": tmp_path, "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **loopback, **quiet) as cluster:
        found = list(outcomes(plan(assassin(tmp_path / "killed")), GAMES, cluster=cluster.scheduler_address))
    assert found == alone()
    assert (tmp_path / "killed").exists()


@pytest.mark.slow
def test_a_game_that_kills_every_worker_ends_the_run(tmp_path):
    with pytest.raises(WorkerError, match="workers kept dying"):
        simulate(plan(assassin(tmp_path / "killed", once=False)), 4, workers=2)


def test_a_fault_has_a_save_that_reproduces_it():
    fault = next(one.fault for one in alone() if one.fault)
    with pytest.raises(boardrules.RuleError, match="modest"):
        boardrules.restore(fault.save).play(fault.move)


def test_a_bot_remembers_nothing_from_another_seat_or_game():
    class Counting:
        asked = 0

        def __call__(self, situation, chance):
            self.asked += 1
            assert self.asked <= 2
            return "plod"

    assert simulate(Plan(tiny(DICE), 3, Counting()), 2, workers=1).bots["Counting"].score == 2 * 3 * 6


def test_ctrl_c_waits_until_a_game_is_counted_everywhere(ctrl_c):
    seen = []

    def each(outcome):
        if outcome.number == 4:
            signal.raise_signal(signal.SIGINT)
        seen.append(outcome)

    totals = simulate(plan(), GAMES, workers=1, each=each)
    assert (totals.interrupted, totals.finished + totals.faulted, len(seen)) == (True, 5, 5)


def held(games, **where):
    """The most outcomes alive at once, and the blocks of memory in use near the end."""
    samples = []

    def each(outcome):
        if outcome.number % (games // 4) == games // 8:
            gc.collect()
            samples.append((sum(type(one) is Outcome for one in gc.get_objects()), sys.getallocatedblocks()))

    simulate(Plan(tiny(DICE.replace("< 10", "< 99")), 2), games, each=each, **where)
    return max(alive for alive, _ in samples), samples[-1][1] - samples[0][1]


def test_nothing_is_kept_for_a_game():
    # The engine caches digests for a bounded number of seeds. Other seeds fill that first.
    simulate(Plan(tiny(DICE), 2, seed=10**6), 1200, workers=1)
    assert held(800, workers=1)[1] < 300


@pytest.mark.slow
def test_memory_is_flat_over_100_000_games():
    alive, grown = held(100_000, workers=2)
    assert alive < 1000
    assert grown < 20_000


def test_a_bundled_bot_can_be_given_another_name():
    renamed = Plan(tiny(DICE), 2, {"keen": "greedy", "idle": "random"})
    assert renamed.seats(0) == ("keen", "idle")
    assert renamed.play(1).result == Plan(tiny(DICE), 2, ["greedy", "random"]).play(1).result


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda: Plan(tiny(DICE), 5), "cannot be played by 5"),
        (lambda: Plan("oasis", 2), "what `load` returns"),
        (lambda: Plan(tiny(DICE), 2, []), "no bots"),
        (lambda: Plan(tiny(DICE), 2, [3]), "a bot is a name"),
        (lambda: Plan(tiny(DICE), 2, [lambda *_: "roll", lambda *_: "plod"]), "two different bots"),
        (lambda: simulate(plan(), 2, workers=2, cluster="unused"), "either `workers` or `cluster`"),
        (lambda: simulate(plan(), -1), "`games` cannot be -1"),
        (lambda: simulate(plan(), 2, workers=0), "`workers` is 1 or more"),
        (lambda: simulate(plan((n for n in ()).send), 2, workers=2), "cannot be sent to workers"),
    ],
)
def test_a_wrong_call(call, told):
    with pytest.raises(UsageError, match=told):
        call()


@pytest.mark.parametrize("address", ["", "nonsense://", "no-port"])
def test_a_malformed_address(address):
    pytest.importorskip("distributed")
    with pytest.raises(UsageError, match="write `tcp://HOST:PORT`"):
        simulate(plan(), 2, cluster=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UsageError, match=r"boardrules\[cluster\]"):
        simulate(plan(), 2, cluster="unused")
