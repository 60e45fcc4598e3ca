"""Measures loading, copying and play. Run it with `make bench`, on a machine that is otherwise idle."""

import platform
import random
import statistics
import subprocess
import sys
import time
import timeit

import boardrules

RULE_SETS = ("oasis", "survivalist", "grizzly-end")
PLAYERS = 4
LOAD = "import time, boardrules; t = time.perf_counter(); boardrules.load({!r}); print(time.perf_counter() - t)"


def first_load_seconds(name):
    """In a new process each time, so that building the parser counts."""
    runs = (subprocess.run([sys.executable, "-c", LOAD.format(name)], capture_output=True, check=True) for _ in range(5))
    return statistics.median(float(run.stdout) for run in runs)


def random_game(game, seed, stop_after=None):
    state, chooser, decisions = game.start(PLAYERS, seed=seed), random.Random(seed), 0
    while not state.is_over and decisions != stop_after:
        state.play(chooser.choice(state.legal_moves()))
        decisions += 1
    return state, decisions


def microseconds(action):
    return min(timeit.repeat(action, number=5000, repeat=9)) / 5000 * 1e6


def main():
    print(f"Python {platform.python_version()} on {platform.machine()}, {PLAYERS} players\n")
    print("| Rule set | First load, s | Copy, µs | Copy against `random.Random`'s state | Decisions a second |")
    print("| --- | --: | --: | --: | --: |")
    source, spare = random.Random(0), random.Random()
    yardstick = microseconds(lambda: spare.setstate(source.getstate()))
    for name in RULE_SETS:
        game = boardrules.load(name)
        middle, _ = random_game(game, 0, random_game(game, 0)[1] // 2)
        copy, started = microseconds(middle.copy), time.perf_counter()
        rate = sum(random_game(game, seed)[1] for seed in range(20)) / (time.perf_counter() - started)
        print(f"| `{name}` | {first_load_seconds(name):.2f} | {copy:.1f} | {copy / yardstick:.2f} | {rate:,.0f} |")


if __name__ == "__main__":
    main()
