"""Games between bundled bots are the same in the kernel as in Python, which takes over where the kernel fails."""

import json
import signal
import subprocess
import sys
import threading
import warnings
from functools import cache

import pytest

from boardrules.bots import Expert, Mcts, ask
from boardrules.engine.kernel.instance import Instance, KernelFailure
from boardrules.play.kernels import KernelWarning
from boardrules.simulation import Plan, Totals, batches, outcomes, simulate
from boardrules.simulation.workers import _packed, play_batch
from tests import tiny as tiny_games
from tests.rule_sets import BUNDLED, EXAMPLES, ROOT, load, slow
from tests.simulation.test_running import DICE, GAMES, plan
from tests.tiny import tiny

pytestmark = pytest.mark.filterwarnings("error::boardrules.play.kernels.KernelWarning")


def fresh(observer=None):
    """The same plan on a game of its own, of which nothing has been noted. Its kernel is in the cache."""
    return Plan(tiny_games._loaded.__wrapped__(DICE), 2, plan().names, seed=plan().seed, observer=observer)


@cache
def interpreted():
    same = Plan(tiny_games.EXECUTORS["interpreted"](plan().game), 2, plan().names, seed=plan().seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("boardrules.play.kernels._load", None)
        return list(outcomes(same, GAMES, workers=1))


def totals_of(plan, some):
    totals = Totals(plan)
    for outcome in some:
        totals.add(outcome)
    return totals.to_dict()


def noted(run):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", KernelWarning)
        return run(), [str(note.message) for note in notes]


@pytest.mark.parametrize("workers", [1, 3])
def test_the_kernel_gives_what_the_interpreter_does_with_or_without_a_tally(workers):
    assert list(outcomes(plan(), GAMES, workers=workers)) == interpreted()
    totals = simulate(plan(), GAMES, workers=workers)
    assert totals.to_dict() == totals_of(plan(), interpreted())
    assert totals.faults == [one for one in interpreted() if one.fault] != []


def test_a_game_played_move_by_move_is_the_same():
    assert [plan().play(number) for number in range(GAMES)] == interpreted()


@pytest.mark.parametrize("seed", [-5, (1 << 63) - 5, 1 << 70])
def test_any_seed(seed):
    odd = Plan(plan().game, 2, plan().names, seed=seed)
    assert list(outcomes(odd, 9, workers=1)) == [odd.play(number) for number in range(9)]


TEAMS = DICE.replace("2-3", "3\nautomatic players: 1\nteam: remainder of (position of you in all players) by 3")
ENDINGS = {
    "teams and automatic players": TEAMS + "rules: 'after roll if score = 7: declare nobody the winner'",
    "scores too large to add up": DICE.replace("add 3", "add 2000000 * 1000000 * 1000000").replace("< 10", "> -1"),
}


@pytest.mark.parametrize("name", [*ENDINGS, *map(slow, BUNDLED + EXAMPLES)])
def test_the_tally_counts_as_python_does(name):
    game = tiny(ENDINGS[name]) if name in ENDINGS else load(name)
    random = Plan(game, game.player_counts[-1])
    assert simulate(random, 100, workers=1).to_dict() == totals_of(random, outcomes(random, 100, workers=1))


@pytest.mark.parametrize("games", [GAMES, 50 * GAMES])
def test_python_replays_only_the_sample_and_the_faults(games, monkeypatch):
    replayed, faulted, stand_in = [], [], interpreted()[0]
    monkeypatch.setattr(batches.Run, "_replayed", lambda _, one: replayed.append(one.number) or stand_in)
    original = batches.KernelGames._game

    def game(self, number, played, observed):
        faulted.extend([number] * (played.ranking is None))
        return original(self, number, played, observed)

    monkeypatch.setattr(batches.KernelGames, "_game", game)
    simulate(plan(), games, workers=1)
    assert replayed == sorted({0, 1, 2, *faulted})
    assert len(replayed) < games / 2


def with_other_scores(played):
    return played._replace(ranking=played.ranking._replace(scores=(99, 99))) if played.ranking else played


@pytest.mark.parametrize("workers", [1, slow(2)])
@pytest.mark.parametrize("plant", [with_other_scores, lambda played: played._replace(ranking=None)])
def test_a_kernel_that_is_wrong_is_caught_and_left(plant, workers, monkeypatch):
    original = batches.KernelGames._game
    monkeypatch.setattr(batches.KernelGames, "_game", lambda self, at, one, _: original(self, at, plant(one), None))
    totals, notes = noted(lambda: simulate(fresh(), GAMES, workers=workers))
    assert totals.to_dict() == totals_of(plan(), interpreted())
    assert ["wrongly, which is a bug in boardrules" in note for note in notes] == [True]


@pytest.mark.parametrize("trapped", [{7 + 20, 7 + 31}, range(7, 100)], ids=["two games", "all"])
def test_python_plays_the_games_in_which_the_kernel_traps(trapped, monkeypatch):
    def call(self, entry, *args, original=Instance.call):
        if entry.__name__ != "decide" and any(args[0].seed + at in trapped for at in range(args[0].games)):
            raise KernelFailure(f"it has trapped at {args[0].seed}")
        return original(self, entry, *args)

    monkeypatch.setattr(Instance, "call", call)
    totals, notes = noted(lambda: simulate(fresh(), GAMES, workers=1))
    assert totals.to_dict() == totals_of(plan(), interpreted())
    assert notes == [f"playing in Python, which is much slower than the kernel: it has trapped at {min(trapped)}"]


def test_a_worker_passes_on_its_note(monkeypatch):
    run = batches.Run(fresh(), GAMES, tallying=False)
    monkeypatch.setattr(batches.KernelGames, "kernel", lambda _: KernelFailure("there is none here"))
    batch, _ = noted(lambda: play_batch(_packed(run), range(4)))
    found, notes = noted(lambda: list(run.outcomes(batch)))
    assert (found, [note.endswith("there is none here") for note in notes]) == (interpreted()[:4], [True])


WITHOUT = {
    "wasmtime": ("import sys; sys.modules['wasmtime'] = None", "`wasmtime` cannot be loaded"),
    "address space": ("from resource import *; setrlimit(RLIMIT_AS, (2 << 30, 2 << 30))", "memory cannot be reserved"),
}


@pytest.mark.parametrize(
    ("lacking", "jobs"), [("wasmtime", 1), slow("wasmtime", 2), slow("address space", 1), slow("address space", 2)]
)
def test_the_command_says_once_why_there_is_no_kernel(lacking, jobs, tmp_path):
    if lacking == "address space" and sys.platform != "linux":
        pytest.skip("only Linux enforces the limit")
    (tmp_path / "game.yaml").write_text(DICE)
    prelude, reason = WITHOUT[lacking]
    flags = f"--players 2 --bots {','.join(plan().names)} --seed 7 --games {GAMES} --jobs {jobs} --json"
    program = [sys.executable, "-c", f"{prelude}\nfrom boardrules.tools.cli import main\nmain()"]
    done = subprocess.run([*program, "simulate", ".", *flags.split()], cwd=tmp_path, capture_output=True, text=True)
    assert json.loads(done.stdout)["bots"] == json.loads(json.dumps(totals_of(plan(), interpreted())["bots"]))
    told = " ".join(done.stderr.split())
    assert told.startswith("note: playing in Python")
    assert (told.count("playing in Python"), reason in told, "Warning" in told) == (1, True, False)


@pytest.fixture
def ctrl_c_in_the_kernel(ctrl_c, monkeypatch):
    """Ctrl-C comes soon after a search has begun that would take hours."""
    timer = threading.Timer(0.05, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT])
    started = threading.Lock()

    def call(self, *args, original=Instance.call):
        if started.acquire(blocking=False):
            timer.start()
        return original(self, *args)

    monkeypatch.setattr(Instance, "call", call)
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) - before <= {timer}


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_stops_a_long_search(workers, ctrl_c_in_the_kernel):
    totals = simulate(Plan(plan().game, 2, ["mcts:999999999", "random", "greedy"]), 10, workers=workers)
    assert totals.interrupted


def test_ctrl_c_stops_one_decision_and_the_kernel_goes_on_working(ctrl_c_in_the_kernel):
    with pytest.raises(KeyboardInterrupt):
        ask(Mcts(999_999_999), plan().game.start(2, seed=0), 0, 0)
    assert plan().play(0) == interpreted()[0]


@pytest.mark.slow
def test_what_the_expert_has_learnt_travels_with_a_run(monkeypatch):
    def own(situation, chance):
        return "plod"

    mixed = Plan(plan().game, 2, [Expert(effort=0.05), own])
    packed, expected = _packed(batches.Run(mixed, 4, tallying=False)), [mixed.play(number) for number in range(4)]
    monkeypatch.setattr("boardrules.bots.expert._remembered", {})
    monkeypatch.setattr("boardrules.bots.expert._cached_or_trained", None)
    assert play_batch(packed, range(4)).games == expected


MILLION = """
import resource
from boardrules.simulation import Plan, simulate
from tests.rule_sets import load

for games in (100_000, 1_000_000):
    assert simulate(Plan(load("examples/kuhn-poker"), 2), games, workers=2).finished == games
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@pytest.mark.slow
def test_memory_is_flat_over_a_million_games():
    before, after = map(int, subprocess.check_output([sys.executable, "-c", MILLION], cwd=ROOT).split())
    assert after < 1.15 * before
