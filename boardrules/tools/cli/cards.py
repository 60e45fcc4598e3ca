"""`boardrules cards`."""

import os
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from boardrules import Design, Game, UsageError
from boardrules.errors import quoted, suggest
from boardrules.tools.cli.arguments import AsJson, Expansions, GameName, Options, open_game
from boardrules.tools.cli.board import face_text
from boardrules.tools.cli.exits import show_diagnostics
from boardrules.tools.cli.printing import Outputs, write_outputs
from boardrules.tools.cli.terminal import Terminal, counted, words, write_json
from boardrules.tools.output_files import BYTE_ORDER_MARK, write_files
from boardrules.tools.render.cards import FaceBuilder
from boardrules.tools.render.paper import BOARDS, chosen, gather
from boardrules.tools.render.words import title

PrintFile = Annotated[
    Path | None, typer.Option("--print", metavar="FILE", help="Writes sheets to print, as PDF or HTML.")
]
Images = Annotated[Path | None, typer.Option("--images", metavar="FOLDER", help="Writes a picture of each card.")]
Tts = Annotated[Path | None, typer.Option("--tts", metavar="FOLDER", help="Writes a Tabletop Simulator saved object.")]
CardSize = Annotated[
    str | None,
    typer.Option("--size", metavar="SIZE", help="`poker`, `bridge`, `mini`, `tarot`, `square`, or as in `70x100`."),
]
Bleed = Annotated[float | None, typer.Option("--bleed", metavar="MM", help="How far colour runs past each cut.")]
Paper = Annotated[str | None, typer.Option("--paper", metavar="SIZE", help="`a4` (the default) or `letter`.")]
Only = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="NAME", help="Only this expansion, type, back or piece, or `boards`. Repeatable."),
]
Backs = Annotated[bool, typer.Option("--backs", help="Follows each printed sheet with its backs.")]
PieceType = Annotated[str | None, typer.Option("--type", metavar="TYPE", help="Only the pieces of this type.")]
CsvPath = Annotated[
    Path | None,
    typer.Option("--csv", metavar="PATH", help="Exports to a new `.csv` file, or to a folder with one for each type."),
]

_WIDEST_NAME = 28


def cards(
    name: GameName,
    expansions: Expansions = None,
    options: Options = None,
    piece_type: PieceType = None,
    csv: CsvPath = None,
    print_file: PrintFile = None,
    paper: Paper = None,
    only: Only = None,
    backs: Backs = False,
    as_json: AsJson = False,
    images: Images = None,
    tts: Tts = None,
    size: CardSize = None,
    bleed: Bleed = None,
) -> None:
    """Lists the pieces, or exports them to print, play or edit."""
    outputs = Outputs(print_file, images, tts, paper, backs, bleed)
    if size and not outputs:
        raise UsageError("`--size` goes with `--print`, `--images` or `--tts`")
    if csv and only:
        raise UsageError("`--csv` exports whole types: pick one with `--type`, in place of `--only`")
    game = open_game(name, expansions, options)
    designs = _of_type(game, piece_type)
    designs = chosen(game, designs, only) if only else designs
    written = _export(game, designs, csv) if csv else {}
    found, printed = game.warnings, dict[Path, str]()
    if outputs:
        with_boards = BOARDS in map(str.casefold, only) if only else not piece_type
        printed, more = write_outputs(gather(game, designs, size=size, with_boards=with_boards), outputs)
        found += more
    if as_json:
        warnings = [warning.to_dict() for warning in found]
        listing = {"game": game.name, "expansions": game.expansions, "pieces": [*map(_data, designs)]}
        write_json(listing | {"files": [*map(str, written | printed)], "diagnostics": warnings})
        return
    show_diagnostics(found)
    for line in printed.values():
        Terminal().say(line)
    for path, count in written.items():
        Terminal().say(f"wrote {path} ({counted(count, 'design')})")
    if not (csv or outputs):
        _list(game, designs)


def _of_type(game: Game, asked: str | None) -> Sequence[Design]:
    if asked is None:
        return game.pieces
    wanted = " ".join(asked.replace("_", " ").casefold().split())
    if found := [design for design in game.pieces if design.type == wanted]:
        return found
    raise UsageError(f"no pieces of type `{asked}`: {suggest(asked, (design.type for design in game.pieces))}")


def _data(design: Design) -> dict[str, object]:
    keys = ("type", "name", "copies", "back", "fields", "text")
    return {key: getattr(design, key) for key in keys}


def _list(game: Game, designs: Sequence[Design]) -> None:
    terminal, builder = Terminal(), FaceBuilder(game)
    terminal.say(f"{title(game)}: {counted(len(designs), 'design')}", "bold")
    for type, group in groupby(sorted(designs, key=lambda design: design.type), lambda design: design.type):
        rows = [(design, words(design.name, "bold")) for design in group]
        width = min(_WIDEST_NAME, max(name.cell_len for _, name in rows))
        terminal.say(f"\n{type} ({counted(len(rows), 'design')})", "bold underline")
        for design, name in rows:
            head = words(f"{design.copies:>3}x ") + name + " " * max(2, width + 2 - name.cell_len)
            terminal.hang(head, face_text(builder.face(design)))
            for line in design.text.splitlines() if builder.wording(design) else ():
                terminal.hang(words(" " * head.cell_len), words(f"= {line}", "dim"))


def _export(game: Game, designs: Sequence[Design], target: Path) -> dict[Path, int]:
    """Never overwrites: the file that is there may be the sheet with the designer's notes."""
    types = list(dict.fromkeys(design.type for design in designs))
    if not types:
        raise UsageError(f"{title(game)} has no pieces to export")
    if target.suffix.lower() == ".csv":
        if len(types) > 1:
            raise UsageError(f"a file holds one type: give `--csv` a folder, or `--type` one of {quoted(types)}")
        paths = {target: types[0]}
    elif target.suffix.lower() in (".xlsx", ".tsv") or str(target) == "-":
        raise UsageError(f"`--csv` takes a `.csv` file or a folder, not `{target}`")
    else:
        paths = {target / (re.sub(r"[^\w '-]", "_", type) + ".csv"): type for type in types}
    if taken := [str(path) for path in paths if os.path.lexists(path)]:
        raise UsageError(f"there is already {quoted(taken)}: delete it, or export somewhere else")
    write_files({path: BYTE_ORDER_MARK + game.to_csv(type) for path, type in paths.items()}, make_folders=True)
    return {path: sum(design.type == type for design in designs) for path, type in paths.items()}
