"""`boardrules simulate`."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer
from rich.progress import MofNCompleteColumn, Progress

from boardrules.cli.arguments import (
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
    title,
)
from boardrules.cli.bots import bot_named
from boardrules.cli.exits import FAULT, INTERRUPTED, tell
from boardrules.cli.simulation import Simulation
from boardrules.cli.terminal import Terminal, counted, write_json

_FAULTS_TOLD = 5


def simulate(
    name: GameName,
    expansions: Expansions = None,
    options: Options = None,
    players: Players = None,
    games: Annotated[int, typer.Option("--games", metavar="K", min=1, help="How many games to play.")] = 100,
    seed: Seed = None,
    bots: Annotated[str, typer.Option("--bots", metavar="A,B", help="They rotate through the seats.")] = "random",
    as_json: AsJson = False,
) -> None:
    """Plays many games between bots."""
    names = listed(bots)
    for bot in names:
        bot_named(bot)
    game = open_game(name, expansions, options)
    simulation = Simulation(game, chosen_players(game, players, len(names)), names, chosen_seed(seed))
    if not as_json:
        tell(game.warnings)
    whole = _run(simulation, games)
    report = simulation.to_dict()
    if as_json:
        write_json(report | {"diagnostics": [warning.to_dict() for warning in game.warnings]})
    else:
        _show(title(game), report)
        flags = [*(f"--with={one}" for one in expansions or ()), *(f"--option={one}" for one in options or ())]
        _show_faults(report, ["boardrules", "play", name, *flags])
    if simulation.faulted or not whole:
        raise typer.Exit(FAULT if whole else INTERRUPTED)


def _run(simulation: Simulation, games: int) -> bool:
    """Returns whether it got to the end."""
    terminal = Terminal(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=terminal, transient=True, disable=not terminal.is_terminal)
    try:
        with progress:
            task = progress.add_task("Playing", total=games)
            for _ in range(games):
                simulation.play_next()
                progress.advance(task)
    except KeyboardInterrupt:
        terminal.say(f"Interrupted after {counted(simulation.finished + simulation.faulted, 'game')}.")
        return False
    return True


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
            (who, f"{one['played']:,}", f"{one['win_rate']:.1%}", f"{one['mean_score']:.1f}")
            for who, one in records.items()
            if one["played"]
        )
        terminal.say()
        terminal.tabulate((heading, "played", "win rate", "mean score"), rows)
    terminal.say(f"\nMoves in a game: {moves['mean']:.1f} on average, from {moves['min']} to {moves['max']}")


def _show_faults(report: Mapping[str, Any], command: Sequence[str]) -> None:
    terminal, faults = Terminal(stderr=True), report["faults"][:_FAULTS_TOLD]
    for fault in faults:
        again = shlex.join([*command, "--seats", ",".join(fault["seats"]), "--players", str(report["players"])])
        terminal.say(f"\nerror: the game with seed {fault['seed']} faulted: {fault['message']}", "red")
        terminal.say(f"  = help: see it with `{again} --seed {fault['seed']}`")
    if faults:
        untold = f"; these are the first {len(faults)}" if report["faulted"] > len(faults) else ""
        terminal.say(f"\n{counted(report['faulted'], 'game')} faulted and did not count{untold}.", "bold")
