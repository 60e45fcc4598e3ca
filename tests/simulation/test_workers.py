"""Worker processes end with the program that started them."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

PROGRAM = """
import sys
from boardrules.simulation import Plan, simulate
from tests.simulation.test_running import DICE, tiny

# Only a bot of one's own needs processes.
plan = Plan(tiny(DICE), 2, lambda situation, chance: "plod")
simulate(plan, int(sys.argv[1]), workers=2, each=lambda one: one.number or print("playing", flush=True))
"""


@pytest.fixture
def start():
    """Starts the program with no `pgrep` on its path, as in a slim container."""
    started = []

    def start(games):
        command, root = [sys.executable, "-c", PROGRAM, str(games)], Path(__file__).parents[2]
        program = psutil.Popen(command, cwd=root, env=os.environ | {"PATH": ""}, stdout=subprocess.PIPE, text=True)
        started.append(program)
        assert program.stdout.readline() == "playing\n"
        with suppress(psutil.NoSuchProcess):
            started.extend(program.children(recursive=True))
        return program

    yield start
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def test_a_run_ends_without_pgrep(start):
    program = start(4)
    program.communicate(timeout=60)
    assert program.returncode == 0


@pytest.mark.parametrize("stop", ["terminate", pytest.param("kill", marks=pytest.mark.slow)])
def test_workers_end_with_a_program_that_is_stopped(start, stop):
    program = start(10**9)
    assert len(program.children()) >= 2
    getattr(program, stop)()
    # The workers share its output, which therefore ends only when they all have.
    assert program.communicate(timeout=60)[0] == ""
