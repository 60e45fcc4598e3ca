"""`boardrules train`, and the progress that any command shows while `expert` trains."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from boardrules import Game, UsageError
from boardrules.bots import Bot, Expert
from boardrules.bots.expert import learnt_by
from boardrules.errors import printable
from boardrules.tools.cli.arguments import Expansions, GameName, Options, Players, chosen_players, open_game
from boardrules.tools.cli.exits import show_diagnostics
from boardrules.tools.cli.terminal import Terminal, counted
from boardrules.tools.output_files import check_writable, write_files
from boardrules.tools.render.words import title

_EFFORT_HELP = "How long it trains, as a multiple of what `expert` alone does."


def train(
    name: GameName,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="Where to write what it learns.")],
    expansions: Expansions = None,
    options: Options = None,
    players: Players = None,
    effort: Annotated[float, typer.Option("--effort", metavar="E", help=_EFFORT_HELP)] = 5,
    seed: Annotated[int, typer.Option("--seed", metavar="S", help="Decides the games that it trains on.")] = 0,
) -> None:
    """Trains the bot `expert` for longer, into a file."""
    from boardrules.bots.learning.policy_file import written

    check_writable(out)
    bot, game = Expert(effort=effort, seed=seed), open_game(name, expansions, options)
    show_diagnostics(game.warnings)
    players = chosen_players(game, players, 0)
    with _progress(game, players) as progress:
        learnt = learnt_by(bot, game, players, progress)
    write_files({out: written(learnt)})
    terminal = Terminal()
    terminal.say(f"{title(game)}: learnt from {counted(learnt.games, 'game')} of {counted(players, 'player')}", "bold")
    terminal.say(f"Wrote {out}. Name it in `--bots` or `--seats` as {shlex.quote(f'expert:{out}')}")


def train_visibly(bots: Iterable[Bot], game: Game, players: int) -> None:
    """Has each `expert` among some bots learn a game now, or checks that its file is for that game."""
    for bot in bots:
        if isinstance(bot, Expert):
            with _progress(game, players) as progress:
                learnt_by(bot, game, players, progress)


def trained_for_both(
    named: Iterable[tuple[str, Bot]], before: Game, after: Game, players: int
) -> list[tuple[str, Bot]]:
    """`expert` learns each version of a game for itself, and a file that was trained on either plays both."""
    both: dict[str, Bot] = {}
    for name, bot in (named := list(named)):
        if isinstance(bot, Expert) and bot.file:
            try:
                both[name] = bot.trained(after, players)
            except UsageError:
                both[name] = bot.trained(before, players)
    for game in (before, after):
        train_visibly((bot for name, bot in named if name not in both), game, players)
    return [(name, both.get(name, bot)) for name, bot in named]


def check_trained_files(bots: Iterable[Bot], game: Game, players: int) -> None:
    train_visibly((bot for bot in bots if isinstance(bot, Expert) and bot.file), game, players)


@contextmanager
def _progress(game: Game, players: int) -> Iterator[Callable[[float], None]]:
    """It shows nothing unless there is training to do, and only one line where there is no terminal."""
    terminal, doing = Terminal(stderr=True), f"expert is learning {title(game)} for {counted(players, 'player')}"
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=terminal, transient=True)
    task = bar.add_task(printable(doing), total=1)

    def show(done: float) -> None:
        if terminal.is_terminal:
            bar.start()
            bar.update(task, completed=done)
        elif not done:
            terminal.say(f"{doing}.")

    try:
        yield show
    finally:
        if terminal.is_terminal:
            bar.stop()
