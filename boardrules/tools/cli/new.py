"""`boardrules new game`, `new expansion` and `new schema`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from boardrules import load
from boardrules.errors import quoted
from boardrules.tools.authoring import scaffold
from boardrules.tools.cli.arguments import GAME_HELP, Expansions
from boardrules.tools.cli.exits import reported, show_diagnostics
from boardrules.tools.cli.terminal import Terminal, counted

Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="A folder that is new or empty.")]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="By default, made from the folder's.")]
Sheet = Annotated[
    str | None, typer.Option("--from", metavar="SHEET", help="A `.csv`, `.tsv` or `.xlsx` file of cards, as it is.")
]
Extends = Annotated[str, typer.Option("--extends", metavar="GAME", help=GAME_HELP)]

_NEXT = ("check {} --watch", "explain {}", "test {}", "play {}")

new = typer.Typer(help="Starts a game or an expansion.", no_args_is_help=True, rich_markup_mode=None)


def game(folder: Folder, name: Name = None, sheet: Sheet = None) -> None:
    """Starts a small card game that plays, or one from your sheet."""
    if sheet is None:
        _announce(folder, scaffold.start_game(folder, name), [str(folder)])
        return
    files, surveys = scaffold.start_from_sheet(folder, sheet, name)
    _announce(folder, files, [str(folder)], ("check {} --watch", "cards {}", "cards {} --print cards.html"))
    for one in surveys:
        copies = f"copies from {quoted(one.columns['copies'])}" if "copies" in one.columns else "one copy of each"
        left_out = f", and without {quoted(one.ignored)}" * bool(one.ignored)
        Terminal().say(f"Read {one.file} with names from {quoted(one.columns['name'])}, {copies}{left_out}.")
    loaded = load(folder)
    show_diagnostics(loaded.warnings)
    cards = counted(sum(design.copies for design in loaded.pieces), "card")
    Terminal().say(f"That is {cards} of {counted(len(loaded.pieces), 'design')}.")


def expansion(folder: Folder, extends: Extends, expansions: Expansions = None, name: Name = None) -> None:
    """Starts an expansion, with its cards in a spreadsheet."""
    extended = [extends, *(expansions or ())]
    files, alone = scaffold.start_expansion(folder, extended, name), scaffold.loads_alone(folder, extended)
    _announce(folder, files, [str(folder)] if alone else [*extended, str(folder)])
    if not alone:
        Terminal().say(f"To load it by its own folder alone, move it into {extends}, with any others that it extends.")


def schema(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A game or an expansion.")],
    extends: Annotated[
        list[str] | None,
        typer.Option("--extends", metavar="GAME", help="The folders that it extends, the game's first."),
    ] = None,
) -> None:
    """Writes a JSON Schema, with which editors complete keys."""
    terminal = Terminal()
    terminal.say(
        f"Wrote {scaffold.write_schema(folder, extends or ())}. An editor uses it for a file whose first line is"
    )
    terminal.say(f"  {scaffold.MODELINE}")


def _announce(folder: Path, files: list[str], loaded: list[str], commands: tuple[str, ...] = _NEXT) -> None:
    terminal, game = Terminal(), " --with ".join(map(shlex.quote, loaded))
    terminal.say(f"Started {folder} with", "bold")
    for file in files:
        terminal.say(f"  {file}")
    terminal.say("Next:", "bold")
    for command in commands:
        terminal.say(f"  boardrules {command.format(game)}")


for command in (game, expansion, schema):
    new.command()(reported(command))
