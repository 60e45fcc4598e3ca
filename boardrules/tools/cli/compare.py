"""`boardrules compare`."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Annotated

import typer
from rich.progress import Progress

from boardrules import Game, UsageError, balance, load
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
from boardrules.tools.cli.balance import (
    GAMES_FOR_A_REPORT,
    ReportFile,
    chosen_bots,
    default_games,
    note_default_bot,
    show_cards,
    show_changed_cards,
    show_notes,
    write_report,
)
from boardrules.tools.cli.exits import FAULT, INTERRUPTED, show_diagnostics
from boardrules.tools.cli.terminal import Terminal, counted, write_json
from boardrules.tools.cli.train import trained_for_both
from boardrules.tools.output_files import check_writable
from boardrules.tools.session.match import load_bots

_FAULTS_TOLD = 3
_CHANGES_OF_A_KIND = 8
_GAMES = 200
_GAMES_HELP = f"How many games each side plays. By default {_GAMES}, or for a report by `expert`, {GAMES_FOR_A_REPORT}."
_BOTS_HELP = "They rotate through the seats. By default `random`, or with `--balance` or `--report`, `expert`."
_BALANCE_HELP = "Also measures what each card causes, on both sides. It is slower."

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
    games: Annotated[int | None, typer.Option("--games", metavar="K", min=1, help=_GAMES_HELP)] = None,
    seed: Seed = None,
    bots: Annotated[str | None, typer.Option("--bots", metavar="A,B", help=_BOTS_HELP)] = None,
    jobs: Annotated[int | None, typer.Option("--jobs", metavar="J", min=1, help="Processes for each side.")] = None,
    cluster: Annotated[str | None, typer.Option("--cluster", metavar="ADDRESS", help="A Dask scheduler.")] = None,
    scenarios: Annotated[bool, typer.Option(help="Runs the scenarios of GAME on the second side.")] = True,
    with_balance: Annotated[bool, typer.Option("--balance", help=_BALANCE_HELP)] = False,
    report: ReportFile = None,
    as_json: AsJson = False,
) -> None:
    """Tells what an expansion or a new version changes in play."""
    if not (other or expansions or changes):
        raise UsageError("there is nothing to compare with: add `--with EXPANSION`, a second folder, or `--change`")
    check_writable(report)
    after = open_game(other or name, expansions, [*(options or ()), *(changes or ())])
    shared = open_game(other or name, expansions, options).options
    before, reporting = _first_side(name, options or [], shared), with_balance or report is not None
    named = load_bots(listed(chosen_bots(bots, reporting)))
    count = chosen_players(before, chosen_players(after, players, len(named)), len(named))
    games = games or (default_games(named, _GAMES) if reporting else _GAMES)
    if not as_json:
        show_diagnostics(after.warnings)
    changed = {key: value for key, value in after.options.items() if value != shared[key]}
    checked = _scenarios(name, other or name, expansions or [], changed) if scenarios else None
    named = trained_for_both(named, before, after, count)
    with _progress(games, as_json) as (each, experimenting):
        found = balance.compare(
            before, after, count, games, named, seed=chosen_seed(seed), workers=jobs, cluster=cluster,
            each=each, experiment=with_balance and experimenting,
        )  # fmt: skip
    if reporting and bots is None:
        note_default_bot(found["notes"])
    _finish(found | {"scenarios": checked, "diagnostics": [one.to_dict() for one in after.warnings]}, report, as_json)


@contextmanager
def _progress(games: int, quiet: bool) -> Iterator[tuple[Callable[[], None], Callable[[str, float], None]]]:
    """What to call after each pair of games, and during an experiment."""
    terminal = Terminal(stderr=True)
    with Progress(console=terminal, transient=True, disable=quiet or not terminal.is_terminal) as progress:
        task = progress.add_task("Playing both", total=games)

        def experimenting(doing: str, done: float) -> None:
            # A bar that has been full keeps its time, so this one stops just short.
            progress.update(task, description=doing, total=games + 1, completed=done * games)

        yield partial(progress.advance, task), experimenting


def _first_side(name: str, options: list[str], shared: Mapping[str, object]) -> Game:
    """The game with those of the options given for both sides that it has."""
    given = {option.partition("=")[0].strip().casefold().replace("_", " ") for option in options}
    return load(
        name, options={key: shared[key] for key in load(name).options if key in shared and key.casefold() in given}
    )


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
        _show_changes(terminal, found["changes"])
    else:
        terminal.say("Nothing changed beyond noise." if found["games"] else "No pair of games was finished.")
    if cards := found["cards"]:
        flagged = sum(bool(card["flag"]) for card in cards)
        terminal.say(f"\nOf {counted(len(cards), 'new or changed card')}, flagged: {flagged or 'none'}", "bold")
        if wording.has_causes(after["balance"]):
            show_changed_cards(terminal, cards, after["balance"]["experiment"]["judged_by"])
        else:
            show_cards(terminal, cards)
        terminal.say(wording.reach(after["balance"]), "dim")
    if wording.has_causes(after["balance"]):
        terminal.say(f"\nBefore, {wording.leaning(before['balance']['experiment'])}")
        terminal.say(f"After, {wording.leaning(after['balance']['experiment'])}")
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
    show_notes(terminal, [*wording.omissions(after["balance"]["experiment"]), *found["notes"]])


def _show_changes(terminal: Terminal, changes: list[Figures]) -> None:
    """A change can move a figure or two for every card, so only the clearest few of each kind are shown."""
    seen, shown = Counter[str](), []
    for change in changes:
        seen[change["measure"]] += 1
        shown += [change] * (seen[change["measure"]] <= _CHANGES_OF_A_KIND)
    terminal.tabulate(("changed beyond noise", "before", "after", "change"), map(wording.change, shown))
    if len(shown) < len(changes):
        terminal.say(f"`--report FILE` has {len(changes) - len(shown):,} more.", "dim")


def _show_faults(found: Figures) -> None:
    terminal = Terminal(stderr=True)
    for side in ("before", "after"):
        for fault in found[side]["faults"][:_FAULTS_TOLD]:
            terminal.say(f"\nerror: {side} the change, seed {fault['seed']} faulted: {fault['message']}", "red")
        if faulted := found[side]["faulted"]:
            terminal.say(f"\n{counted(faulted, 'game')} faulted {side} the change, and did not count.", "bold")
