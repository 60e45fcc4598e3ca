"""Lays pieces out on sheets of paper, and writes those as HTML."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from boardrules import Design, Diagnostic, Game, UsageError
from boardrules.errors import Report, suggest
from boardrules.internals import rulebook_of
from boardrules.rules.loader.discovery import loose
from boardrules.templates import template
from boardrules.tools.render.cards import Face, FaceBuilder
from boardrules.tools.render.paper.fitting import LEGIBLE, Fit, fit, fit_token
from boardrules.tools.render.words import title

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MOST_PIECES = 5_000


@frozen
class Grid:
    """Cells that touch, so that one cut serves two. Lengths are in millimetres."""

    shape: str
    columns: int
    rows: int
    width: float
    height: float


_GRIDS = (Grid("card", 3, 3, 63.5, 88.9), Grid("token", 8, 11, 23, 23))


@frozen
class Sheet:
    grid: Grid
    faces: Sequence[Face]
    of_backs: bool = False

    @property
    def rows(self) -> int:
        return -(-len(self.faces) // self.grid.columns)


@frozen
class Printout:
    html: str
    cards: int
    tokens: int
    pages: int
    warnings: tuple[Diagnostic, ...]


def lay_out(game: Game, designs: Sequence[Design], *, paper: str = "a4", backs: bool = False) -> Printout:
    """Lays out every copy that the greatest player count needs.

    Args:
        game: A loaded game.
        designs: Some or all of its pieces.
        paper: A key of `PAPERS`.
        backs: Follows each sheet with its backs, for a printer that turns it on its long edge.
    """
    if paper.casefold() not in PAPERS:
        raise UsageError(f"there is no paper `{paper}`: {suggest(paper, PAPERS)}")
    builder, copies = FaceBuilder(game), _copies(game)
    designs = [design for design in designs if copies[design.name]]
    _check_count(sum(copies[design.name] for design in designs))
    drawn = {design.name: builder.face(design) for design in designs}
    dealt: dict[str, list[Face]] = {grid.shape: [] for grid in _GRIDS}
    for design in designs:
        dealt[drawn[design.name].shape] += [drawn[design.name]] * copies[design.name]
    sheets = [sheet for grid in _GRIDS for sheet in _sheets(grid, dealt[grid.shape], backs)]
    fits = {design.name: fit(drawn[design.name]) for design in designs if drawn[design.name].shape == "card"}
    html = template("tools/render/paper/sheets.html").render(
        title=title(game),
        paper=PAPERS[paper.casefold()],
        sheets=sheets,
        fits=fits,
        fit_token=fit_token,
    )
    return Printout(html, len(dealt["card"]), len(dealt["token"]), len(sheets), _warnings(game, designs, drawn, fits))


def _copies(game: Game) -> Counter[str]:
    """Unlike `Design.copies`, this counts the set of each player."""
    rulebook = rulebook_of(game)
    layout = rulebook.layouts[game.player_counts[-1]]
    return Counter(rulebook.model.designs[design].name for design in layout.start.design)


def chosen(game: Game, designs: Sequence[Design], only: Sequence[str]) -> list[Design]:
    """The designs whose expansion, type, back or name is in `only`."""
    builder = FaceBuilder(game)
    names = {one.name: (builder.face(one).origin, one.type, one.back, one.name) for one in designs}
    known = {loose(name): name for some in names.values() for name in some}
    for name in only:
        if loose(name) not in known:
            raise UsageError(f"no pieces go by `{name}`: {suggest(name, known.values())}")
    wanted = set(map(loose, only))
    return [one for one in designs if wanted.intersection(map(loose, names[one.name]))]


def _check_count(count: int) -> None:
    if not count:
        raise UsageError("there are no pieces to print")
    if count > MOST_PIECES:
        raise UsageError(f"{count:,} pieces are too many for one file: pick at most {MOST_PIECES:,} with `--only`")


def _sheets(grid: Grid, faces: list[Face], backs: bool) -> Iterator[Sheet]:
    size = grid.columns * grid.rows
    for start in range(0, len(faces), size):
        yield Sheet(grid, faces[start : start + size])
        if backs:
            yield Sheet(grid, faces[start : start + size], of_backs=True)


def _warnings(
    game: Game, designs: list[Design], drawn: dict[str, Face], fits: dict[str, Fit]
) -> tuple[Diagnostic, ...]:
    report = Report()
    for design in designs:
        found, help = fits.get(design.name), "name a part of it under `phrases`, or shorten it"
        if found is None:
            if drawn[design.name].paragraphs:
                message = f"`{design.name}` is a token, so its text is not printed"
                report.warn("does-not-fit", message, design.source, "give it `shape: card` under `appearance`")
        elif not found.is_whole:
            report.warn("does-not-fit", f"`{design.name}` is cut off on its card", design.source, help)
        elif found.text < LEGIBLE:
            message = f"the text of `{design.name}` fits its card only at {found.text:g} points"
            report.warn("does-not-fit", message, design.source, help)
    return report.diagnostics(rulebook_of(game).sources.files)
