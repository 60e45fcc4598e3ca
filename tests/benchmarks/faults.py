"""Plants the faults of faults.yaml, and has the search and plain random play look for each with the same budget.

With `--sound`, it runs `boardrules test` on the games as they are instead, where any failure is a false alarm.
With `--planted FOLDER`, it runs that on each expansion in the folder. Beside its `expansion.yaml`, each has a
`fault.yaml` with `about`, `kind`, and `lines`: the `[first, last]` ranges of `expansion.yaml` that are the faulty text.
"""

import argparse
import contextlib
import io
import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import yaml

sys.path.insert(0, str(Path(__file__).parents[2]))

import boardrules
from boardrules.testing import scenarios
from boardrules.testing.search import BUDGET, search
from boardrules.tools.cli import main as command
from tests.rule_sets import shared_rulebook

ROOT = Path(__file__).parent.parent.parent
FAULTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
BUNDLED = {"oasis": "games/oasis", "survivalist": "games/survivalist", "grizzly-end": "games/survivalist"}


def planted(fault, **options):
    source = ROOT / BUNDLED.get(fault["game"], fault["game"])
    with tempfile.TemporaryDirectory() as root:
        folder = shutil.copytree(source, Path(root, source.name), ignore=shutil.ignore_patterns("scenarios"))
        _edit(folder, fault)
        expansions = [folder / "grizzly-end"] if fault["game"] == "grizzly-end" else []
        if "expansion" in fault:
            expansions.append({"name": "Planted", "extends": source.name, **fault["expansion"]})
        return boardrules.load(folder, expansions=expansions, options=options)


def _edit(folder, fault):
    main, edits = folder / "game.yaml", dict(fault.get("pieces", {}))
    for old, new in fault.get("replace", ()):
        assert main.read_text().count(old) == 1, f"`{old}` is not in {main.name} just once"
        main.write_text(main.read_text().replace(old, new))
    for file in sorted(folder.rglob("*.yaml")):
        data = yaml.load(file.read_text(), yaml.CBaseLoader)
        for design in (design for designs in data.get("pieces", {}).values() for design in designs):
            design.update(edits.pop(design["name"], {}))
        if file == main and "add" in fault:
            data["include"] = [*data.get("include", ()), "planted.yaml"]
        if file == main:
            # At the usual limit, proving each loop endless takes longer than finding it.
            data["limits"] = {**data.get("limits", {}), "steps per move": 5_000}
        file.write_text(yaml.dump(data, Dumper=yaml.CSafeDumper, sort_keys=False, width=10_000))
    (folder / "planted.yaml").write_text(yaml.safe_dump(fault.get("add", {}), width=10_000))
    assert not edits, f"no pieces named {list(edits)}"


def _look(fault, game, seed, budget):
    """A failure counts if it breaks the planted law, and its scenario fails too."""
    outcome = search(game, seed=seed, budget=budget)
    found = outcome.finding
    if not found or found.violation.law != fault["law"]:
        return None, outcome
    (scenario,) = scenarios.parse(scenarios.to_yaml(found.scenario()))
    game = planted(fault, **found.options) if found.options else game
    return (found if scenarios.run(scenario, game, saves=False) else None), outcome


def table(faults, seed, budget, stories):
    print("| Game | Fault | Search: moves tried | Players | Relevant moves | Random play: moves tried |")
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    lengths, lucky = [], 0
    for fault in faults:
        game = planted(fault)
        found, outcome = _look(fault, game, seed, budget)
        cells = [f"{outcome.work:,}", found.players, len(found.moves)] if found else ["missed", "", ""]
        lengths += [len(found.moves)] if found else []
        if stories:
            print(outcome.finding, file=sys.stderr)
        plain = search(game, seed=seed, budget=budget, steered=False, shrinking=0)
        hit = bool(plain.finding and plain.finding.violation.law == fault["law"])
        lucky += hit
        row = [Path(fault["game"]).name, fault["name"], *cells, f"{plain.work:,}" if hit else "missed"]
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print(f"\nOf {len(faults)} faults, with seed {seed} and a budget of {budget:,}, the search found {len(lengths)}")
    print(f"and random play {lucky}. The median story has {statistics.median(lengths or [0]):g} relevant moves.")
    return len(lengths) >= 0.9 * len(faults) and statistics.median(lengths) <= 10


def sound(games, seeds, budget):
    """A warning fails no run, so those are counted apart."""
    print("| Game | Seeds | Budget | False alarms | Runs with a warning | Most CPU seconds |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    passed = True
    for game in games:
        alarms, warned, slowest = 0, 0, 0.0
        for seed in range(seeds):
            start, name = time.process_time(), game if game in BUNDLED else str(ROOT / game)
            # The seeds share one game, which is then compiled once.
            with mock.patch("boardrules.game.Rulebook", shared_rulebook):
                data = _tested(name, seed, budget)
            slowest = max(slowest, time.process_time() - start)
            alarms, warned = alarms + (not data["passed"]), warned + bool(data["warnings"])
            for told in (*(failure["story"] for failure in data["failures"]), *data["warnings"]):
                print(f"{game}, seed {seed}: {told}", file=sys.stderr)
        print(f"| {Path(game).name} | {seeds} | {budget:,} | {alarms} | {warned} | {slowest:.1f} |", flush=True)
        passed &= not alarms
    return passed


def _tested(name, seed, budget):
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.redirect_stderr(io.StringIO()):
        command(["test", str(name), f"--seed={seed}", f"--budget={budget}", "--json"])
    data = json.loads(output.getvalue())
    if "failures" not in data:
        raise ValueError(f"it does not load: {data}")
    return data


def _report_on(folder, seed, budget):
    """What `boardrules test` reports first, and whether that is a failure. It is `None` if there is nothing."""
    data = _tested(folder, seed, budget)
    return next(iter([*data["failures"], *data["doubts"]]), None), bool(data["failures"])


def folder_table(folders, seed, budget, stories):
    """An order that matters, and a cycle within a turn, are reported as warnings. The table says which finds are.

    A warning may well be about something else, so it is a find only if it names the faulty text.
    """
    print("| Expansion | Kind | Fault | Result | First place named | In the faulty text |")
    print("| --- | --- | --- | --- | --- | --- |")
    found = named = 0
    for folder in folders:
        fault = yaml.safe_load((folder / "fault.yaml").read_text(encoding="utf-8"))
        try:
            first, failed = _report_on(folder, seed, budget)
            cells = ["missed", "", ""]
        except Exception as error:
            first, cells = None, [f"missed ({type(error).__name__})", "", ""]
            print(f"{folder.name}: {error}", file=sys.stderr)
        is_own = first and first["file"] == f"{folder.name}/expansion.yaml"
        hit = bool(is_own) and any(low <= first["line"] <= high for low, high in fault["lines"])
        if first and (failed or hit):
            result = f"found: {first['law']}" + ("" if failed else ", as a warning")
            cells = [result, f"{first['file']}:{first['line']}", "yes" if hit else "no"]
            found, named = found + 1, named + hit
            if stories:
                print(first.get("story", first["message"]), file=sys.stderr)
        row = [folder.name, fault["kind"], " ".join(fault["about"].split()).replace("|", "\\|"), *cells]
        print(f"| {' | '.join(row)} |", flush=True)
    print(f"\nOf {len(folders)} faults, with seed {seed} and a budget of {budget:,}, {found} were found.")
    print(f"For {named} of those, the first place named is in the faulty text.")
    return found >= 0.85 * len(folders) and named >= 0.8 * found > 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the faults or games whose names have one of these")
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--budget", type=int, default=BUDGET)
    parser.add_argument("--stories", action="store_true", help="tells each failure on standard error")
    parser.add_argument("--sound", type=int, metavar="SEEDS", help="looks for false alarms, with this many seeds")
    parser.add_argument("--planted", type=Path, metavar="FOLDER", help="tests each expansion in this folder")
    asked = parser.parse_args()

    def wanted(name):
        return any(word in name for word in asked.words or [""])

    if asked.planted:
        folders = [file.parent for file in sorted(asked.planted.glob("*/fault.yaml")) if wanted(file.parent.name)]
        return folder_table(folders, asked.seed, asked.budget, asked.stories)
    if asked.sound:
        mains = (file for name in ("game", "expansion") for file in sorted(ROOT.glob(f"examples/*/{name}.yaml")))
        games = [*BUNDLED, *(f"examples/{file.parent.name}" for file in mains)]
        return sound(list(filter(wanted, games)), asked.sound, asked.budget)
    faults = [fault for fault in FAULTS if wanted(f"{fault['game']}: {fault['name']}")]
    return table(faults, asked.seed, asked.budget, asked.stories)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
