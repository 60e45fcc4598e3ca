"""`boardrules simulate`."""

import json
import shlex
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import MofNCompleteColumn, Progress

from boardrules import UsageError
from boardrules.balance import Balance, observe
from boardrules.simulation import Outcome, Plan, Rows, Totals
from boardrules.simulation.running import simulate_with_progress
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
    experiment_progress,
    note_default_bot,
    show_balance,
    write_report,
)
from boardrules.tools.cli.exits import FAULT, INTERRUPTED, show_diagnostics
from boardrules.tools.cli.terminal import Terminal, counted, write_json
from boardrules.tools.cli.train import train_visibly
from boardrules.tools.output_files import check_writable, whole_file, write_files, writing
from boardrules.tools.render.words import title
from boardrules.tools.session import savefiles
from boardrules.tools.session.match import is_in_file, load_bots

_FAULTS_TOLD = 5
_GAMES = 100
_GAMES_HELP = f"How many games to play. By default {_GAMES}, or for a report by `expert`, {GAMES_FOR_A_REPORT}."
_BOTS_HELP = (
    "`random`, `greedy`, `mcts`, `expert` or `FILE.py:NAME`. They rotate through the seats. "
    "By default `random`, or for a report, `expert`."
)

Each = Callable[[Outcome], object]


def simulate(
    name: GameName,
    expansions: Expansions = None,
    options: Options = None,
    players: Players = None,
    games: Annotated[int | None, typer.Option("--games", metavar="K", min=1, help=_GAMES_HELP)] = None,
    seed: Seed = None,
    bots: Annotated[str | None, typer.Option("--bots", metavar="A,B", help=_BOTS_HELP)] = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", metavar="J", min=1, help="How many cores play. By default, all.")
    ] = None,
    cluster: Annotated[str | None, typer.Option("--cluster", metavar="ADDRESS", help="A Dask scheduler.")] = None,
    csv: Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Writes a row for each game.")] = None,
    with_balance: Annotated[bool, typer.Option("--balance", help="Adds a balance report. It is slower.")] = False,
    report_file: ReportFile = None,
    as_json: AsJson = False,
) -> None:
    """Plays many games between bots."""
    if jobs and cluster is not None:
        raise UsageError("a cluster has its own workers: give either `--jobs` or `--cluster`")
    check_writable(report_file)
    observer = observe if with_balance or report_file else None
    named, game = load_bots(listed(chosen_bots(bots, bool(observer)))), open_game(name, expansions, options)
    plan = Plan(game, chosen_players(game, players, len(named)), named, seed=chosen_seed(seed), observer=observer)
    balance = Balance(plan) if observer else None
    if not as_json:
        show_diagnostics(game.warnings)
    games = games or (default_games(named, _GAMES) if balance else _GAMES)
    train_visibly((bot for _, bot in named), game, plan.players)
    with _rows(csv, plan) as listeners:
        totals = _run(plan, games, jobs, cluster, [*listeners, balance.add] if balance else listeners)
    report = _balance_report(balance, totals, jobs, cluster, bots is None) if balance else totals.to_dict()
    for fault, outcome in zip(report["faults"], totals.faults[:_FAULTS_TOLD], strict=False):
        fault["save"] = _saved(plan, outcome)
    if report_file:
        write_report(report_file, report)
    if as_json:
        write_json(report | {"diagnostics": [warning.to_dict() for warning in game.warnings]})
    else:
        _show(title(game), report)
        flags = [*(f"--with={one}" for one in expansions or ()), *(f"--option={one}" for one in options or ())]
        _show_faults(report, [name, *flags, "--players", str(plan.players)])
    if totals.faulted or report["interrupted"]:
        raise typer.Exit(INTERRUPTED if report["interrupted"] else FAULT)


def _balance_report(
    balance: Balance, totals: Totals, jobs: int | None, cluster: str | None, default_bot: bool
) -> dict[str, Any]:
    balance.totals.interrupted = totals.interrupted
    with experiment_progress() as progress:
        balance.experiment(workers=jobs, cluster=cluster, progress=progress)
    report = balance.to_dict()
    if default_bot:
        note_default_bot(report["balance"]["notes"])
    return report


@contextmanager
def _rows(path: Path | None, plan: Plan) -> Iterator[list[Each]]:
    if path is None:
        yield []
        return
    with whole_file(path) as file:
        rows = Rows(file, plan)

        def write(outcome: Outcome) -> None:
            with writing(path):
                rows(outcome)

        yield [write]


def _run(plan: Plan, games: int, jobs: int | None, cluster: str | None, listeners: Sequence[Each]) -> Totals:
    terminal = Terminal(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=terminal, transient=True, disable=not terminal.is_terminal) as progress:
        task = progress.add_task("Playing", total=games)

        def each(outcome: Outcome) -> None:
            for listener in listeners:
                listener(outcome)

        totals = simulate_with_progress(
            plan, games, jobs, cluster, each if listeners else None, lambda count: progress.advance(task, count)
        )
    if totals.interrupted:
        terminal.say(f"Interrupted after {counted(totals.finished + totals.faulted, 'game')}.")
    return totals


def _saved(plan: Plan, outcome: Outcome) -> str | None:
    """Saves a game that faulted with its seating, so that `play --resume` has the same bot make the same move."""
    if outcome.fault is None or outcome.fault.save is None:
        return None
    save = json.loads(outcome.fault.save) | {"seating": {"names": outcome.seats, "seed": outcome.seed}}
    for folder in (Path(), Path(tempfile.gettempdir())):
        path = savefiles.unused(folder, f"fault {outcome.seed} {plan.game.name}")
        with suppress(UsageError):
            write_files({path: json.dumps(save) + "\n"})
            return str(path)
    return None


def _range(record: Mapping[str, Any]) -> str:
    return "{:.1%} to {:.1%}".format(*record["interval"])


def _show(name: str, report: Mapping[str, Any]) -> None:
    terminal, moves = Terminal(), report["moves"]
    played = f"{counted(report['games'], 'game')} of {counted(report['players'], 'player')}"
    terminal.say(f"{name}: {played}, from seed {report['seed']}", "bold")
    if not report["games"]:
        return
    seats = {f"seat {one['seat']}": one for one in report["seats"]}
    seats |= {f"seat {one['seat']} (automatic)": one for one in report["automatic"]}
    for heading, records in (("by seat", seats), ("by bot", report["bots"])):
        rows = (
            (who, f"{one['played']:,}", f"{one['win_rate']:.1%}", _range(one), f"{one['mean_score']:.1f}")
            for who, one in records.items()
            if one["played"]
        )
        terminal.say()
        terminal.tabulate((heading, "played", "win rate", "95% interval", "mean score"), rows)
    terminal.say(f"\nMoves in a game: {moves['mean']:.1f} on average, from {moves['min']} to {moves['max']}")
    if "balance" in report:
        show_balance(report["balance"])


def _show_faults(report: Mapping[str, Any], game: Sequence[str]) -> None:
    terminal, faults = Terminal(stderr=True), report["faults"][:_FAULTS_TOLD]
    for fault in faults:
        seats = ["--seats", ",".join(fault["seats"])]
        if fault["save"]:
            again = ["--resume", fault["save"], *seats * any(map(is_in_file, fault["seats"]))]
        else:
            again = [*game, *seats, "--seed", str(fault["seed"])]
        terminal.say(f"\nerror: the game with seed {fault['seed']} faulted: {fault['message']}", "red")
        terminal.say(f"  = help: see it with `boardrules play {shlex.join(again)}`")
    if faults:
        untold = f"; these are the first {len(faults)}" if report["faulted"] > len(faults) else ""
        terminal.say(f"\n{counted(report['faulted'], 'game')} faulted and did not count{untold}.", "bold")
