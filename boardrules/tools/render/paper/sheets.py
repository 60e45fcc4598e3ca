"""Gathers all that a game needs on the table, lays it out on sheets of paper, and writes those as HTML."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil

from attrs import Factory, define, frozen
from markupsafe import Markup

from boardrules import Design, Diagnostic, Game, UsageError
from boardrules.errors import Report, suggest
from boardrules.internals import rulebook_of
from boardrules.rules.checker.artwork import SIZE_HELP, Size, read_size
from boardrules.rules.loader.discovery import loose
from boardrules.templates import template
from boardrules.tools.render.cards import FaceBuilder
from boardrules.tools.render.components import Components
from boardrules.tools.render.paper.boards import Board, boards
from boardrules.tools.render.paper.cutouts import Cutout, counters, pieces
from boardrules.tools.render.paper.fitting import LEGIBLE, Fit, fit, fit_space, fit_token
from boardrules.tools.render.words import title

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MOST_PIECES = 5_000
MOST_BLEED = 10
BOARDS = "boards"
"""What `--only` calls the board, the mats and the counters."""

_MARGIN = 5
"""What a printer cannot reach, in millimetres."""
_BOARD_MARGIN = 8
_LONGEST_BOARD = 1_500


@frozen
class PrintSet:
    """What is to be drawn, whether on paper or as pictures."""

    game: Game
    cutouts: Sequence[Cutout]
    boards: Sequence[Board]
    fits: dict[Cutout, Fit]
    warnings: tuple[Diagnostic, ...]

    def count(self, *, tokens: bool) -> int:
        return sum(one.copies for one in self.cutouts if one.is_token == tokens)

    def html(self, page: str, **values: object) -> str:
        """One of this package's pages, with every picture in it once."""
        images = {badge.image for one in self.cutouts for badge in (one.badge, one.back) if badge.image}
        return template(f"tools/render/paper/{page}").render(
            title=title(self.game),
            images=sorted(images, key=lambda image: image.key),
            stylesheets=list(map(Markup, rulebook_of(self.game).artwork.stylesheets)),
            fits=self.fits,
            fit_token=fit_token,
            fit_space=fit_space,
            **values,
        )


def gather(game: Game, designs: Sequence[Design], *, size: str | None = None, with_boards: bool = False) -> PrintSet:
    """Every copy of `designs` that any player count needs. `size` takes the place of each card's own."""
    if size is not None and read_size(size) is None:
        raise UsageError(f"there is no size `{size}`: {SIZE_HELP}")
    forced, report = read_size(size or ""), Report()
    every = pieces(game, game.pieces if with_boards else designs, forced)
    names, drawn = {design.name for design in designs}, list[Board]()
    cutouts = [one for one in every if one.design and one.design.name in names]
    if with_boards:
        components = Components(game, game.player_counts[-1])
        drawn = _printable(game, boards(game, components, every), report)
        cutouts += counters(game, components, [marker for board in drawn for marker in board.markers])
    count = sum(one.copies for one in cutouts)
    if not count and not drawn:
        raise UsageError("there are no pieces to print")
    if count > MOST_PIECES:
        raise UsageError(f"{count:,} pieces are too many for one file: pick at most {MOST_PIECES:,} with `--only`")
    fits = {one: fit(one.face, one.size) for one in cutouts if not one.is_token}
    for one in cutouts:
        _warn_of_fit(one, fits.get(one), report)
    return PrintSet(game, cutouts, drawn, fits, report.diagnostics(rulebook_of(game).sources.files))


def _printable(game: Game, found: list[Board], report: Report) -> list[Board]:
    zones = [zone for zone in rulebook_of(game).model.zones if zone.slotted]
    for board in found:
        if max(board.size) > _LONGEST_BOARD and zones:
            message = f"a board would be more than {_LONGEST_BOARD / 1000} m long, so it is not printed"
            report.warn(
                "does-not-fit", message, zones[0].span, "give its largest zone `hidden: yes` under `appearance`"
            )
    return [board for board in found if max(board.size) <= _LONGEST_BOARD]


def _warn_of_fit(cutout: Cutout, found: Fit | None, report: Report) -> None:
    design, help = cutout.design, "name a part of it under `phrases`, shorten it, or give it a larger `size`"
    if design is None:
        return
    if found is None:
        if cutout.face.paragraphs:
            message = f"`{design.name}` is a token, so its text is not printed"
            report.warn("does-not-fit", message, design.source, "give it `shape: card` under `appearance`")
    elif not found.is_whole:
        report.warn("does-not-fit", f"`{design.name}` is cut off on its card", design.source, help)
    elif (points := round(found.text * found.scale, 2)) < LEGIBLE:
        message = f"the text of `{design.name}` fits its card only at {points:g} points"
        report.warn("does-not-fit", message, design.source, help)
    elif cutout.badge.image and not found.has_picture:
        report.warn("does-not-fit", f"the text of `{design.name}` leaves no room for its picture", design.source, help)


def chosen(game: Game, designs: Sequence[Design], only: Sequence[str]) -> list[Design]:
    """The designs whose expansion, type, back or name is in `only`."""
    builder = FaceBuilder(game)
    names = {one.name: (builder.face(one).origin, one.type, one.back, one.name) for one in designs}
    known = {BOARDS: BOARDS} | {loose(name): name for some in names.values() for name in some}
    for name in only:
        if loose(name) not in known:
            raise UsageError(f"no pieces go by `{name}`: {suggest(name, known.values())}")
    wanted = set(map(loose, only))
    return [one for one in designs if wanted.intersection(map(loose, names[one.name]))]


@frozen
class Sheet:
    """Cells that touch, so that one cut serves two unless they have bleed. Lengths are in millimetres."""

    columns: int
    rows: int
    size: Size
    bleed: float
    cutouts: Sequence[Cutout]
    of_backs: bool = False

    @property
    def used_rows(self) -> int:
        return ceil(len(self.cutouts) / self.columns)


@frozen
class BoardPart:
    """As much of a board as a page has room for."""

    board: Board
    is_turned: bool
    corner: Size
    size: Size
    caption: str


@define
class BoardSheet:
    parts: list[BoardPart] = Factory(list)


@frozen
class Printout:
    html: str
    pages: int


def lay_out(printed: PrintSet, *, paper: str = "a4", backs: bool = False, bleed: float = 0) -> Printout:
    """The pages of cards, then of tokens, then of boards.

    Args:
        printed: What to lay out.
        paper: A key of `PAPERS`.
        backs: Follows each sheet with its backs, for a printer that turns it on its long edge.
        bleed: How far each card's colour runs past its cut, in millimetres.
    """
    if paper.casefold() not in PAPERS:
        raise UsageError(f"there is no paper `{paper}`: {suggest(paper, PAPERS)}")
    page, groups = PAPERS[paper.casefold()], dict[tuple[bool, Size], list[Cutout]]()
    for one in sorted(printed.cutouts, key=lambda one: one.is_token):
        groups.setdefault((one.is_token, one.size), []).extend([one] * one.copies)
    sheets = [
        sheet
        for (is_token, _), some in groups.items()
        for sheet in _sheets(some, page, 0 if is_token else bleed, backs)
    ]
    # On both sides, the back of a board is left blank.
    of_boards = [one for sheet in _board_sheets(printed.boards, page) for one in (sheet, BoardSheet())[: 1 + backs]]
    html = printed.html("sheets.html", paper=page, sheets=sheets, board_sheets=of_boards, margin=_BOARD_MARGIN)
    return Printout(html, len(sheets) + len(of_boards))


def _sheets(cutouts: list[Cutout], page: Size, bleed: float, backs: bool) -> Iterator[Sheet]:
    size = cutouts[0].size
    columns, rows = (int((room - 2 * _MARGIN) // (side + 2 * bleed)) for room, side in zip(page, size, strict=True))
    if not columns or not rows:
        raise UsageError(f"`{cutouts[0].label}` does not fit the paper with {bleed:g} mm of bleed")
    for start in range(0, len(cutouts), columns * rows):
        for of_backs in (False, True)[: 1 + backs]:
            yield Sheet(columns, rows, size, bleed, cutouts[start : start + columns * rows], of_backs)


def _board_sheets(drawn: Sequence[Board], page: Size) -> list[BoardSheet]:
    """Parts share a page while there is room."""
    room = page[0] - 2 * _BOARD_MARGIN, page[1] - 3 * _BOARD_MARGIN
    sheets, left = list[BoardSheet](), 0.0
    for part in (part for board in drawn for part in _parts(board, room)):
        if part.size[1] > left:
            sheets.append(BoardSheet())
            left = room[1]
        sheets[-1].parts.append(part)
        left -= part.size[1] + _BOARD_MARGIN
    return sheets


def _parts(board: Board, room: Size) -> Iterator[BoardPart]:
    """Equal parts, turned if that takes fewer."""
    width, height = board.size
    # The parts of a strip share a page, so turning it would save nothing.
    is_turned = 3 * height > room[1] and ceil(height / room[0]) * ceil(width / room[1]) < ceil(width / room[0]) * ceil(
        height / room[1]
    )
    width, height = (height, width) if is_turned else (width, height)
    columns, rows = ceil(width / room[0]), ceil(height / room[1])
    for row, column in product(range(rows), range(columns)):
        place = f": row {row + 1} of {rows}, column {column + 1} of {columns}" * (rows * columns > 1)
        corner, size = (column * width / columns, row * height / rows), (width / columns, height / rows)
        yield BoardPart(board, is_turned, corner, size, board.badge.name + place)
