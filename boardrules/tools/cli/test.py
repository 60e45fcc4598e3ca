"""`boardrules test`."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from warnings import catch_warnings

import typer
from rich.progress import Progress

from boardrules import Diagnostic, UsageError
from boardrules.rules.loader.discovery import search_path_of
from boardrules.rules.loader.garbage_collection import seldom_collected
from boardrules.testing import LawWarning, scenarios
from boardrules.testing.coverage import Coverage, Report, summary, to_html
from boardrules.testing.scenarios.running import SharedGames
from boardrules.testing.search import BUDGET, Finding, Outcome, search
from boardrules.tools.cli.arguments import AsJson, Expansions, GameName, Options, Seed, chosen_seed, open_game
from boardrules.tools.cli.exits import FAULT, show_diagnostics
from boardrules.tools.cli.terminal import Terminal, counted, write_json
from boardrules.tools.output_files import check_writable, unused_path, write_files
from boardrules.tools.render.words import title

Budget = Annotated[
    int, typer.Option("--budget", metavar="MOVES", min=0, help="How many moves to try. With 0, only scenarios run.")
]
Write = Annotated[
    Path | None,
    typer.Option("--write", metavar="PATH", help="Writes what is found as a scenario, to a new file or in a folder."),
]
Page = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Writes the coverage as an annotated page.")]
_BRIEF = {"Scenarios": 40, "Searching": 1000}


def test(
    name: GameName,
    expansions: Expansions = None,
    options: Options = None,
    seed: Seed = None,
    budget: Budget = BUDGET,
    write: Write = None,
    page: Page = None,
    as_json: AsJson = False,
) -> None:
    """Runs scenarios, searches for faults, and reports coverage."""
    game, seed = open_game(name, expansions, options), chosen_seed(seed)
    _check_targets(write, page)
    keys = {option.partition("=")[0].strip().casefold().replace("_", " ") for option in options or ()}
    fixed = {key: value for key, value in game.options.items() if key in keys}
    coverage, (listed, empty) = Coverage(game), _scenarios([name, *(expansions or ())])
    warnings = list(dict.fromkeys([*game.warnings, *(one for scenario in listed for one in scenario.warnings)]))
    if not as_json:
        show_diagnostics(warnings)
    with seldom_collected(), _progress("Scenarios", len(listed)) as advance:
        failures, notes = _run_scenarios(listed, scenarios.Games() if options else SharedGames(game), coverage, advance)
    with seldom_collected(), _progress("Searching", budget) as advance:
        outcome = Outcome()
        if budget:
            outcome = search(game, seed=seed, budget=budget, fixed=fixed, coverage=coverage, progress=advance)
    notes = [*empty, *notes]
    own = game.expansions[-1] if game.expansions and not expansions else None
    report, found = coverage.report(own), outcome.finding
    written = _write(found, write, name, expansions or [], fixed) if found and write else None
    if page:
        write_files({page: to_html(report)})
    if as_json:
        ran = {"game": game.name, "expansions": game.expansions, "seed": seed, "scenarios": len(listed)}
        write_json(ran | _data(warnings, failures, notes, outcome, report) | {"written": written and str(written)})
    else:
        _show(f"{title(game)}, seed {seed}", len(listed), failures, notes, outcome, report)
        _show_next(outcome, written, page)
    if failures or found:
        raise typer.Exit(FAULT)


def _check_targets(write: Path | None, page: Path | None) -> None:
    """Refuses files that cannot be written before the search, so that its result is not lost."""
    if write and write.is_file():
        raise UsageError(f"`{write}` exists already: give `--write` a new file, or a folder")
    check_writable(page)


def _scenarios(folders: Sequence[str]) -> tuple[list[scenarios.Scenario], list[str]]:
    """The scenarios, and a warning for each file that has none."""
    files = dict.fromkeys(os.path.abspath(file) for folder in folders for file in scenarios.scenario_files(folder))
    loaded = {"/".join(Path(file).parts[-3:]): scenarios.load_file(file, folders) for file in files}
    empty = [f"`{file}` has no scenario in it, so it tests nothing" for file, some in loaded.items() if not some]
    return [scenario for some in loaded.values() for scenario in some], empty


def _run_scenarios(
    listed: Sequence[scenarios.Scenario], games: scenarios.Games, coverage: Coverage, advance: Callable[[int], None]
) -> tuple[list[scenarios.Failure], list[str]]:
    """The scenarios' failures, and what their laws warned of."""
    failures = []
    unfinished: dict[str, str] = {}
    with catch_warnings(record=True, action="always", category=LawWarning) as caught:
        for done, scenario in enumerate(listed, 1):
            if failure := coverage.run(scenario, games, unfinished=partial(unfinished.__setitem__, scenario.name)):
                failures.append(failure)
            advance(done)
    notes = list(dict.fromkeys(str(one.message) for one in caught))
    return failures, [*notes, *(f"scenario `{name}` stops where {why}" for name, why in unfinished.items())]


@contextmanager
def _progress(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    terminal = Terminal(stderr=True)
    if not terminal.is_terminal:
        yield _progress_in_lines(terminal, doing, total)
        return
    with Progress(console=terminal, transient=True) as progress:
        task = progress.add_task(doing, total=total)
        yield lambda done: progress.update(task, completed=done)


def _progress_in_lines(terminal: Terminal, doing: str, total: int) -> Callable[[int], None]:
    """In a pipe a bar cannot be redrawn, so each quarter of a job that is not brief gets a line."""
    said = 0

    def advance(done: int) -> None:
        nonlocal said
        if total >= _BRIEF[doing] and said < (quarters := min(4, 4 * done // total)):
            said = quarters
            terminal.say(f"{doing}: {25 * quarters}%")

    return advance


def _write(found: Finding, target: Path, name: str, expansions: list[str], fixed: Mapping[str, object]) -> Path:
    if target.is_dir() or target.suffix not in (".yaml", ".yml"):
        target = unused_path(target, "found", ".yaml")
    home, data = target.absolute().parent.parent, found.scenario()
    others = [one for one in (name, *expansions) if Path(one).resolve() != home.resolve()]
    others = others if len(others) <= len(expansions) else expansions
    data["with"] = [main.parent.name for main in search_path_of(others).given]
    data["options"] = {**fixed, **data["options"]}
    story = "".join(f"# {line}".rstrip() + "\n" for line in str(found).split("\n"))
    write_files({target: f"{story}\n{scenarios.to_yaml(data)}"}, make_folders=True)
    return target


def _findings(outcome: Outcome) -> list[Finding]:
    return [outcome.finding, *outcome.others] if outcome.finding else []


def _data(
    warnings: Sequence[Diagnostic],
    failures: Sequence[scenarios.Failure],
    notes: Sequence[str],
    outcome: Outcome,
    report: Report,
) -> dict[str, Any]:
    told = [
        {
            "law": "scenario",
            "message": failure.message,
            "file": failure.diagnostics[0].file,
            "line": failure.diagnostics[0].line,
            "moves": failure.moves,
            "story": str(failure),
        }
        for failure in failures
    ]
    return {
        "passed": not (failures or outcome.finding),
        "failures": [*told, *(one.to_dict() for one in _findings(outcome))],
        "warnings": [*notes, *map(str, outcome.warnings)],
        "search": {"games": outcome.games, "moves": outcome.work, "pairs": outcome.pairs},
        "random_games": outcome.random_games,
        "cases": outcome.cases,
        "doubts": [
            {"law": one.law, "message": one.message, "file": at and at.file, "line": at and at.line}
            for one, at in ((one, one.span) for one in outcome.warnings)
        ],
        "secrets": {"twins": outcome.secrets.twins, "steps": outcome.secrets.steps},
        "coverage": report.to_dict(),
        "diagnostics": [warning.to_dict() for warning in warnings],
    }


def _show(
    heading: str,
    ran: int,
    failures: Sequence[scenarios.Failure],
    notes: Sequence[str],
    outcome: Outcome,
    report: Report,
) -> None:
    terminal = Terminal()
    terminal.say(heading, "bold")
    terminal.say(f"Scenarios: {ran - len(failures)} of {ran} passed" if ran else "Scenarios: none")
    if outcome.games:
        played = f"{counted(outcome.games, 'game')}, {counted(outcome.work, 'move')} tried"
        terminal.say(f"Search: {played}, {counted(outcome.pairs, 'pair')} of pieces in play together")
    if outcome.random_games:
        terminal.say(f"Random play: {counted(outcome.random_games, 'game')}")
    if outcome.games and not outcome.finding:
        terminal.say(f"Secrets: {outcome.secrets}")
    for name, count in outcome.cases.items() if not outcome.finding else ():
        terminal.say(f"Invariant `{name}`: its number changed {counted(count, 'time')}", "" if count else "yellow")
    if not outcome.finding:
        terminal.say(f"\n{summary(report)}")
    for warning in (*notes, *outcome.warnings):
        terminal.say(f"\nwarning: {warning}", "yellow")
    for failure in (*failures, *_findings(outcome)):
        headline, _, rest = str(failure).partition("\n")
        terminal.say(f"\n{headline}", "bold red")
        terminal.say(rest)
    failed = len(failures) + len(_findings(outcome))
    terminal.say(f"\n{counted(failed, 'failure')}" if failed else "\nPassed", "bold red" if failed else "bold green")


def _show_next(outcome: Outcome, written: Path | None, page: Path | None) -> None:
    terminal = Terminal(stderr=True)
    if written:
        terminal.say(f"Wrote {written}, which fails until the rule is fixed.")
    elif outcome.finding:
        terminal.say("To keep it as a scenario, run again with this `--seed` and `--write FOLDER/scenarios`.")
    if page:
        terminal.say(f"Wrote {page}")
