"""`boardrules compare`."""

from typing import Annotated

import typer
from rich.progress import MofNCompleteColumn, Progress

from boardrules import UsageError, balance, load
from boardrules.balance import wording
from boardrules.balance.estimates import Figures
from boardrules.tools.cli.arguments import (
    AsJson,
    Expansions,
    GameName,
    Options,
    Players,
    Seed,
    chosen_players,
    chosen_seed,
    listed,
    open_game,
)
from boardrules.tools.cli.balance import ReportFile, show_cards, show_notes, write_report
from boardrules.tools.cli.exits import FAULT, INTERRUPTED, show_diagnostics
from boardrules.tools.cli.terminal import Terminal, counted, write_json
from boardrules.tools.output_files import check_writable
from boardrules.tools.session.match import load_bots

_FAULTS_TOLD = 3

Other = Annotated[str | None, typer.Argument(metavar="[OTHER]", help="Another version of the game's folder.")]
Changes = Annotated[
    list[str] | None, typer.Option("--change", metavar="NAME=VALUE", help="Sets an option on the second side only.")
]


def compare(
    name: GameName,
    other: Other = None,
    expansions: Expansions = None,
    options: Options = None,
    changes: Changes = None,
    players: Players = None,
    games: Annotated[int, typer.Option("--games", metavar="K", min=1, help="How many games each side plays.")] = 200,
    seed: Seed = None,
    bots: Annotated[str, typer.Option("--bots", metavar="A,B", help="They rotate through the seats.")] = "random",
    jobs: Annotated[int | None, typer.Option("--jobs", metavar="J", min=1, help="Processes for each side.")] = None,
    cluster: Annotated[str | None, typer.Option("--cluster", metavar="ADDRESS", help="A Dask scheduler.")] = None,
    scenarios: Annotated[bool, typer.Option(help="Runs the scenarios of GAME on the second side.")] = True,
    report: ReportFile = None,
    as_json: AsJson = False,
) -> None:
    """Tells what an expansion or a new version changes in play."""
    if not (other or expansions or changes):
        raise UsageError("there is nothing to compare with: add `--with EXPANSION`, a second folder, or `--change`")
    check_writable(report)
    after = open_game(other or name, expansions, [*(options or ()), *(changes or ())])
    shared, known = open_game(other or name, expansions, options).options, load(name).options
    given = {option.partition("=")[0].strip().casefold().replace("_", " ") for option in options or ()}
    before = load(name, options={key: shared[key] for key in known if key in shared and key.casefold() in given})
    names = listed(bots)
    count = chosen_players(before, chosen_players(after, players, len(names)), len(names))
    if not as_json:
        show_diagnostics(after.warnings)
    changed = {key: value for key, value in after.options.items() if value != shared[key]}
    checked = _scenarios(name, other or name, expansions or [], changed) if scenarios else None
    terminal, columns = Terminal(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=terminal, transient=True, disable=as_json or not terminal.is_terminal) as progress:
        task, first = progress.add_task("Playing both", total=games), chosen_seed(seed)
        found = balance.compare(
            before, after, count, games, load_bots(names), seed=first, workers=jobs, cluster=cluster,
            each=lambda: progress.advance(task),
        )  # fmt: skip
    _finish(found | {"scenarios": checked, "diagnostics": [one.to_dict() for one in after.warnings]}, report, as_json)


def _scenarios(before: str, after: str, expansions: list[str], options: Figures) -> Figures:
    from boardrules.balance.comparison import broken_scenarios

    return broken_scenarios(before, after, expansions, options)


def _finish(found: Figures, report: ReportFile, as_json: bool) -> None:
    if report:
        write_report(report, found)
    if as_json:
        write_json(found)
    else:
        _show(found)
        _show_faults(found)
    if found["interrupted"] or found["before"]["faulted"] or found["after"]["faulted"]:
        raise typer.Exit(INTERRUPTED if found["interrupted"] else FAULT)


def _show(found: Figures) -> None:
    terminal, before, after = Terminal(), found["before"], found["after"]
    played = f"{counted(found['games'], 'game')} each of {counted(after['players'], 'player')}"
    terminal.say(f"{wording.title(after, before)} against {wording.title(before, after)}", "bold")
    terminal.say(f"{played}, from seed {after['seed']}{', interrupted' * found['interrupted']}\n")
    if found["changes"]:
        terminal.tabulate(("changed beyond noise", "before", "after", "change"), map(wording.change, found["changes"]))
    else:
        terminal.say("Nothing changed beyond noise." if found["games"] else "No pair of games was finished.")
    if cards := found["cards"]:
        flagged = sum(bool(card["flag"]) for card in cards)
        terminal.say(f"\nOf {counted(len(cards), 'new or changed card')}, flagged: {flagged or 'none'}", "bold")
        show_cards(terminal, cards)
        terminal.say(wording.reach(after["balance"]), "dim")
    if found["removed"]:
        terminal.say(f"\nRemoved: {', '.join(found['removed'])}")
    if checked := found["scenarios"]:
        broken = checked["broken"]
        terminal.say(
            f"\nOf {counted(checked['run'], 'base scenario')}, no longer passing: {len(broken) or 'none'}", "bold"
        )
        for one in broken:
            terminal.say(f"  {one['file']}:{one['line']}: {one['message']}")
        if checked["already_failing"]:
            terminal.say(f"  Failing without the change too: {checked['already_failing']}")
    show_notes(terminal, found["notes"])


def _show_faults(found: Figures) -> None:
    terminal = Terminal(stderr=True)
    for side in ("before", "after"):
        for fault in found[side]["faults"][:_FAULTS_TOLD]:
            terminal.say(f"\nerror: {side} the change, seed {fault['seed']} faulted: {fault['message']}", "red")
        if faulted := found[side]["faulted"]:
            terminal.say(f"\n{counted(faulted, 'game')} faulted {side} the change, and did not count.", "bold")
