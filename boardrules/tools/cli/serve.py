"""`boardrules serve`."""

import shlex
import signal
import sys
import webbrowser
from typing import Annotated

import typer

from boardrules import UsageError
from boardrules.tools.cli.arguments import (
    Expansions,
    GameName,
    Names,
    Options,
    Players,
    Seats,
    Seed,
    chosen_options,
    chosen_players,
    chosen_seating,
    chosen_seed,
    listed,
)
from boardrules.tools.cli.exits import INTERRUPTED, on_endings, show_diagnostics
from boardrules.tools.cli.terminal import Terminal
from boardrules.tools.cli.train import check_trained_files
from boardrules.tools.render.words import title

Port = Annotated[
    int | None, typer.Option("--port", metavar="P", min=0, max=65535, help="By default 8400, or any that is free.")
]
Open = Annotated[bool, typer.Option("--open/--no-open", help="Opens the page, if run from a terminal.")]


def serve(
    name: GameName,
    expansions: Expansions = None,
    options: Options = None,
    players: Players = None,
    seed: Seed = None,
    seats: Seats = None,
    names: Names = None,
    port: Port = None,
    open_page: Open = True,
) -> None:
    """Plays in the browser, and follows edits to the game's files."""
    try:
        from boardrules.tools.web.game_files import GameFiles
        from boardrules.tools.web.host import Host
        from boardrules.tools.web.server import Server
    except ModuleNotFoundError as missing:
        raise UsageError(f"`serve` needs `{missing.name}`: install it with `pip install 'boardrules[web]'`") from None

    files = GameFiles([name, *(expansions or ())], chosen_options(options))
    show_diagnostics(files.game.warnings)
    players = chosen_players(files.game, players, len(listed(seats or "")))
    host = Host(files, chosen_seating(seats, players, chosen_seed(seed), names))
    check_trained_files(host.match.bots, files.game, players)
    server = Server(host, port)
    with on_endings(signal.SIG_IGN):
        try:
            with on_endings(lambda number, frame: server.stop()):
                Terminal().say(f"{title(files.game)} is at {server.address} until Ctrl-C.")
                if open_page and sys.stdout.isatty():
                    webbrowser.open(server.address)
                server.run()
        finally:
            for path in host.close():
                Terminal(stderr=True).say(f"\nSaved to {shlex.quote(str(path))}: open it from the page to go on.")
    raise typer.Exit(INTERRUPTED)
