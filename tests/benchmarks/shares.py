"""Where the time of random play goes, from samples that py-spy takes. `make bench` runs it."""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from run import EXAMPLES, PLAYERS, ours

import boardrules

GAMES = {"tic-tac-toe": 2, "kuhn-poker": 2, "oasis": PLAYERS, "grizzly-end": PLAYERS}
SECONDS = 10
PARTS = {
    "Working out the result": ["interpreter/results.py"],
    "Seeded chance": ["interpreter/chance.py"],
    "Tracking who knows what": ["state/knowledge.py", "compiler/runtime.py"],
    "Moving pieces": ["compiler/movement.py", "interpreter/movement.py"],
    "Costs and payments": ["compiler/payments.py", "interpreter/payments.py"],
    "Compiling": ["compile_resume_point"],
    "Handing over to the interpreter": ["CompiledMachine.interpret", "CompiledMachine.answer_and_run_compiled"],
    "The rules themselves": ["<compiled rules>"],
    "Taking a move: its check, history and resuming": ["boardrules/state.py", "boardrules/moves.py"],
    "Making a new state": ["boardrules/game.py"],
    "The benchmark's loop and its random choice": ["measured"],
}
"""A sample goes to the innermost frame that one of these names, but all of a result counts as one."""


def play(name):
    game, chooser = boardrules.load(EXAMPLES / name if (EXAMPLES / name).is_dir() else name), random.Random(0)

    def for_a_while():
        until = time.monotonic() + SECONDS
        while time.monotonic() < until:
            ours(game, GAMES[name], chooser)

    def measured():
        for_a_while()

    for_a_while()
    measured()


def part_of(stack):
    frames = ["interpreter/results.py"] if "interpreter/results.py" in stack else reversed(stack.split(";"))
    return next(part for frame in frames for part, marks in PARTS.items() if any(mark in frame for mark in marks))


def shares(name):
    with tempfile.NamedTemporaryFile("r") as samples:
        spy = [Path(sys.executable).with_name("py-spy"), "record", "--rate=400", "--format=raw", "-o", samples.name]
        subprocess.run([*spy, "--", sys.executable, __file__, name], stdout=subprocess.DEVNULL, check=False)
        counts = Counter()
        for stack, _, count in (line.rpartition(" ") for line in samples if "measured" in line):
            counts[part_of(stack)] += int(count)
    if not counts:
        sys.exit("py-spy took no samples: it may need leave to trace a process")
    return {part: counts[part] / counts.total() for part in PARTS}


def main():
    columns = list(map(shares, GAMES))
    print(f"\n| Share of the time | {' | '.join(GAMES)} |\n| --- |{' --: |' * len(GAMES)}")
    for part in sorted(PARTS, key=lambda part: -sum(column[part] for column in columns)):
        print(f"| {part} | {' | '.join(f'{column[part]:.0%}' for column in columns)} |")


if __name__ == "__main__":
    play(sys.argv[1]) if sys.argv[1:] else main()
