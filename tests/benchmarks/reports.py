"""Times a comparison and a default report, each as a new process with an empty cache.

It also times the released library's comparison, on a few games, and scales that up.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time

from released import RELEASED, ROOT, released_checkout

COMPARISON = "compare survivalist --with grizzly-end --bots greedy --seed 1 --jobs 1"
GAMES, FEW, SOME = 800, 2, 14
REPORT = "simulate oasis --players 2 --seed 1 --jobs 2"


def cpu_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def seconds(command, checkout=ROOT):
    """Of CPU time, and by the clock."""
    with tempfile.TemporaryDirectory() as folder:
        cpu, clock = cpu_seconds(), time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "boardrules", *command.split(), "--report", f"{folder}/report.html"],
            cwd=checkout,
            env=os.environ | {"BOARDRULES_CACHE": folder, "PYTHONPATH": str(checkout)},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return cpu_seconds() - cpu, time.perf_counter() - clock


def row(work, cpu, clock):
    print(f"| {work} | {cpu:,.0f} | {clock:,.0f} |", flush=True)


if __name__ == "__main__":
    print("\n| Work | CPU time, s | By the clock, s |\n| --- | --: | --: |")
    row(f"The comparison of {GAMES} games, on one core", *seconds(f"{COMPARISON} --games {GAMES}"))
    with released_checkout() as checkout:
        few, some = (seconds(f"{COMPARISON} --games {games}", checkout) for games in (FEW, SOME))
    scaled = (low + (high - low) * (GAMES - FEW) / (SOME - FEW) for low, high in zip(few, some, strict=True))
    row(f"The same at {RELEASED}, scaled up from {FEW} and {SOME} games", *scaled)
    row("A default report on Oasis, on two cores", *seconds(REPORT))
