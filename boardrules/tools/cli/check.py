"""`boardrules check`."""

import time
from typing import Annotated

import typer

from boardrules import Error
from boardrules.tools.authoring.file_watcher import changes
from boardrules.tools.cli.arguments import AsJson, Expansions, GameName, Options, open_game
from boardrules.tools.cli.exits import WRONG_CALL, report, show_diagnostics, status
from boardrules.tools.cli.terminal import Terminal, counted, write_json
from boardrules.tools.render.words import player_counts, title

Watch = Annotated[bool, typer.Option("--watch", help="Checks again whenever a file is saved, until Ctrl-C.")]


def check(
    name: GameName,
    expansions: Expansions = None,
    options: Options = None,
    watch: Watch = False,
    as_json: AsJson = False,
) -> None:
    """Finds mistakes without playing."""
    if not watch:
        _check(name, expansions, options, as_json)
        return
    terminal = Terminal(stderr=True)
    for turn, _ in enumerate(changes([name, *(expansions or ())])):
        if not as_json:
            terminal.clear()
        try:
            _check(name, expansions, options, as_json)
        except Error as error:
            if not turn and status(error) == WRONG_CALL:
                raise
            report(error, as_json)
        if not as_json:
            terminal.say(f"Checked at {time.strftime('%H:%M:%S')}. Watching for changes; Ctrl-C stops.", "dim")


def _check(name: str, expansions: list[str] | None, options: list[str] | None, as_json: bool) -> None:
    game = open_game(name, expansions, options)
    if as_json:
        write_json(
            {
                "game": game.name,
                "expansions": game.expansions,
                "player_counts": game.player_counts,
                "designs": len(game.pieces),
                "diagnostics": [warning.to_dict() for warning in game.warnings],
            }
        )
        return
    show_diagnostics(game.warnings)
    found = f"no errors, {counted(len(game.warnings), 'warning')}" if game.warnings else "no mistakes found"
    players = "1 player" if game.player_counts == (1,) else f"{player_counts(game)} players"
    Terminal().say(f"{title(game)}: {found} ({players}, {counted(len(game.pieces), 'design')})")
