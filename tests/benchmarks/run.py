"""Measures play, copying and loading beside other engines. Run it with `make bench` on an idle machine.

Each pair is timed in turn several times, in CPU time, and the best of each side is kept.
"""

import gc
import platform
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path

import pyspiel
from catanatron import Color, Game, RandomPlayer
from open_spiel.python import games  # noqa: F401  (registers the Python games)

import boardrules

EXAMPLES = Path(__file__).parents[2] / "examples"
BUNDLED = ("oasis", "survivalist", "grizzly-end")
PLAYERS = 4
ROUNDS = 15
SECONDS = 0.2
FIRST = """
import random, time, boardrules
random.seed(0)
started = time.process_time()
game = boardrules.load({!r})
loaded, state = time.process_time(), game.start(4, seed=0)
while not state.is_over:
    state.play(random.choice(state.legal_moves()))
print(loaded - started, time.process_time() - loaded)
"""


def ours(game, players, chooser):
    """Plays one game through the public loop, and counts its decisions."""
    state, decisions = game.start(players, seed=chooser.getrandbits(32)), 0
    while not state.is_over:
        state.play(chooser.choice(state.legal_moves()))
        decisions += 1
    assert state.result
    return decisions


def openspiel(game, chooser):
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            actions, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(chooser.choices(actions, weights)[0])
        else:
            state.apply_action(chooser.choice(state.legal_actions()))
            decisions += 1
    assert state.returns()
    return decisions


def new_catan(seed):
    return Game([RandomPlayer(color) for color in Color], seed=seed)


def catanatron(chooser):
    game = new_catan(chooser.getrandbits(32))
    game.play()
    return len(game.state.actions)


def rates(*plays, per_game=False):
    """Decisions, or games, a second for each way of playing."""
    best = [0.0] * len(plays)
    for _ in range(ROUNDS):
        for index, play in enumerate(plays):
            chooser, done, started = random.Random(0), 0, time.process_time()
            until = time.monotonic() + SECONDS  # Reading CPU time is a system call, too slow to make once a game.
            while time.monotonic() < until:
                decisions = play(chooser)
                done += 1 if per_game else decisions
            best[index] = max(best[index], done / (time.process_time() - started))
    return best


def copying(state):
    return lambda _: len([state.copy() for _ in range(100)])


def mid_game(game, start=None):
    state, chooser = start or game.start(PLAYERS, seed=0), random.Random(0)
    for _ in range(ours(game, PLAYERS, random.Random(0)) // 2):
        state.play(chooser.choice(state.legal_moves()))
    return state


def kilobytes(game):
    """All that stays allocated for a state that was played to the middle of a game, once its history is dropped."""
    start = game.start(PLAYERS, seed=0)
    for _ in range(3):
        mid_game(game, start.copy())
    gc.collect()
    tracemalloc.start()
    states = [mid_game(game, start.copy()) for _ in range(20)]
    for state in states:
        state._history = None
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / len(states) / 1000


def first_seconds(name):
    """For a new process to load a game, and then to play it once."""
    runs = [subprocess.check_output([sys.executable, "-c", FIRST.format(name)]).split() for _ in range(5)]
    return [statistics.median(map(float, times)) for times in zip(*runs, strict=True)]


def row(work, against, mine, theirs, target=""):
    print(f"| {work} | {mine:,.0f} | {against} | {theirs:,.0f} | {mine / theirs:.2f} | {target} |", flush=True)


def compare_with_peers():
    print("| Work | boardrules | Against | Theirs | Ratio | Target |\n| --- | --: | --- | --: | --: | --: |")
    small = [("tic-tac-toe", "python_tic_tac_toe", "5"), ("kuhn-poker", "python_kuhn_poker", "2")]
    small += [
        (name, name.replace("-", "_"), "") for name in ("tic-tac-toe", "connect-four", "kuhn-poker", "leduc-poker")
    ]
    for name, peer, target in small:
        plays = partial(ours, boardrules.load(EXAMPLES / name), 2), partial(openspiel, pyspiel.load_game(peer))
        row(f"{name}, games a second", f"OpenSpiel `{peer}`", *rates(*plays, per_game=True), target)
    catan = new_catan(0)
    for _ in range(400):
        catan.play_tick()
    for name in ("oasis", "grizzly-end"):
        game, slow = boardrules.load(name), boardrules.load(name, compiled=False)
        mine, theirs, interpreted = rates(partial(ours, game, PLAYERS), catanatron, partial(ours, slow, PLAYERS))
        row(f"{name}, decisions a second", "Catanatron", mine, theirs, "2")
        row(f"{name}, decisions a second", "our interpreter", mine, interpreted)
        row(f"{name}, copies a second", "Catanatron", *rates(copying(mid_game(game)), copying(catan)), "8")


def measure_sizes():
    print("\n| Rule set | Load, s | First game, s | Copy, µs | Mid-game state, KB |\n| --- | --: | --: | --: | --: |")
    for name in BUNDLED:
        game = boardrules.load(name)
        copy = 1e6 / rates(copying(mid_game(game)))[0]
        load, play = first_seconds(name)
        print(f"| {name} | {load:.2f} | {play:.2f} | {copy:.1f} | {kilobytes(game):.1f} |", flush=True)


def measure_growth():
    plain = boardrules.load("oasis")
    decks = [design for design in plain.pieces if design.type == "creature" and not design.name.startswith("First")]
    more = {"change": {"pieces": {"creature": [{"name": one.name, "copies": one.copies * 10} for one in decks]}}}
    idle = {"layer": "subterrain", "imprints": "flora", "starts in": "box", "text": "after gain <n>: draw 1"}
    hooks = {"pieces": {"creature": [{"name": f"Idler {number}", **idle} for number in range(1000)]}}
    grown = [boardrules.load("oasis", expansions=[expansion]) for expansion in (more, hooks)]
    base, *others = rates(*(partial(ours, game, PLAYERS) for game in (plain, *grown)))
    print("\n| Oasis with | Cost of a decision | Target |\n| --- | --: | --: |")
    for name, rate in zip(("ten times the cards", "1,000 hooks on cards not in play"), others, strict=True):
        print(f"| {name} | {base / rate:.2f} | 1.5 |")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    compare_with_peers()
    measure_sizes()
    measure_growth()
