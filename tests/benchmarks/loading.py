"""Measures loading many cards, in CPU time. Run it as `python -m tests.benchmarks.loading [COUNT...]`."""

import argparse
import csv
import platform
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl
import yaml

COLUMNS = ("name", "copies", "layer", "imprints", "needs", "immediate", "played", "cycle-out", "rest", "flood", "text")
IMPRINTS = ("shelled", "scaled", "flora")
EFFECTS = (
    "draw {small}",
    "gain {large}",
    "token {imprint}",
    "draw {small}, then discard {other}",
    "gain {small} per {imprint} imprint",
    "gain {large} if score < {large}",
    "discard any number, then draw that many + {small}",
    "if count of hand > {small}: gain {large}",
    "may pay {small} {imprint} tokens: gain {large}",
    "token of your choice",
)
LOAD = """
import resource, sys, time, boardrules
started = time.process_time()
game = boardrules.load(sys.argv[1])
print(time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, len(game.pieces))
"""


def effect(chance):
    """One effect or two, with numbers and imprints at random."""
    numbers = {"small": chance.randint(1, 5), "other": chance.randint(1, 3), "large": chance.randint(1, 99)}
    first = chance.choice(EFFECTS).format(imprint=chance.choice(IMPRINTS), **numbers)
    return first if chance.random() < 0.6 else f"gain {chance.randint(1, 99)}, then {first}"


def card(number, chance):
    """Two abilities each, and a hook on one in ten."""
    layer = chance.choice(["surface", "subterrain"])
    row = {"name": f"Card {number}", "copies": chance.randint(1, 3), "layer": layer}
    row["imprints"] = ", ".join(chance.sample(IMPRINTS, chance.randint(1, 2)))
    if layer == "surface":
        row["needs"] = ", ".join(chance.choices(IMPRINTS, k=2))
    row |= {"immediate": effect(chance), chance.choice(COLUMNS[6:10]): effect(chance)}
    return row | ({"text": f"after rest: {effect(chance)}"} if chance.random() < 0.1 else {})


def reworded(row):
    """The card with a condition that names it before each ability, so that it shares no wording with another."""
    name = row["name"].replace(" ", "")
    return row | {"name": name} | {key: f"if this is {name}: {row[key]}" for key in COLUMNS[5:10] if key in row}


def write_expansion(folder, cards, ending):
    folder.mkdir()
    (folder / "expansion.yaml").write_text(f"extends: oasis\npieces: {{creature: cards.{ending}}}\n")
    path, rows = folder / f"cards.{ending}", [COLUMNS, *([row.get(key) for key in COLUMNS] for row in cards)]
    if ending == "yaml":
        path.write_text(yaml.dump(cards, Dumper=getattr(yaml, "CDumper", yaml.Dumper), sort_keys=False, width=200))
    elif ending == "csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        workbook = openpyxl.Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
        workbook.save(path)


def measure(folder, count):
    """Seconds and MB, in a new process, so that building the parser and reading Oasis count."""
    seconds, peak, designs = subprocess.check_output([sys.executable, "-c", LOAD, folder]).split()
    assert int(designs) > count
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[5_000, 50_000])
    parser.add_argument("--formats", default="csv,xlsx,yaml")
    parser.add_argument("--reworded", action="store_true", help="no two abilities share a wording")
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Cards | Different rule texts | Format | CPU seconds | Peak MB |\n| --: | --: | --- | --: | --: |")
    for count in arguments.counts:
        chance = random.Random(0)
        cards = [card(number, chance) for number in range(count)]
        cards = [*map(reworded, cards)] if arguments.reworded else cards
        texts = {row[key] for row in cards for key in COLUMNS[5:] if key in row}
        for ending in arguments.formats.split(","):
            with tempfile.TemporaryDirectory() as root:
                write_expansion(Path(root, "many"), cards, ending)
                seconds, peak = measure(Path(root, "many"), count)
            print(f"| {count:,} | {len(texts):,} | {ending.upper()} | {seconds:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
