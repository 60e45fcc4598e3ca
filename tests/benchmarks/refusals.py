"""Measures refusing files that pass a limit. Run it as `python -m tests.benchmarks.refusals`, on Linux."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.rules.loader.oversized import OVERSIZED, late
from tests.rules.loader.spreadsheets import folder_with

# `ru_maxrss` would count the memory of this process too, which a child inherits.
REFUSE = """
import re, sys, time, boardrules
started = time.process_time()
try:
    boardrules.load(sys.argv[1])
except boardrules.LoadError as error:
    assert sys.argv[2] in str(error), error
    print(time.process_time() - started, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    help = "also measure limits that are passed only after so many ordinary cards, which may take as long as loading"
    parser.add_argument("--after", type=int, metavar="CARDS", help=help)
    cards = parser.parse_args().after
    print("| Limit | CPU seconds | Peak MB |\n| --- | --: | --: |")
    for limit, (file, contents, words) in (OVERSIZED | (late(cards) if cards else {})).items():
        with tempfile.TemporaryDirectory() as root:
            folder = folder_with(Path(root), contents(), file)
            seconds, peak = subprocess.check_output([sys.executable, "-c", REFUSE, folder, words]).split()
        print(f"| {limit} | {float(seconds):.1f} | {int(peak) / 1024:.0f} |", flush=True)


if __name__ == "__main__":
    main()
