"""The geometry of square and hex grids, in whole numbers.

A cell is at a column and a row. On a hex grid each row lies half a cell to the right of the one above, so hexes have
a corner at the top. A point is the same pair in sixths, which is enough for corners and the middles of edges.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from attrs import frozen

Pair: TypeAlias = tuple[int, int]

DIRECTIONS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
SIXTHS = 6


@frozen(eq=False)
class Lattice:
    """One kind of cell. Its sides and corners go clockwise, and each corner follows the side of the same index."""

    name: Literal["square", "hex"]
    sides: dict[str, Pair]
    """The step to the cell beyond each side."""
    corners: dict[str, Pair]
    """In sixths, from the middle of the cell."""
    steps: dict[str, Pair]
    """The step in each direction, diagonals included."""

    def turned(self, at: Pair) -> Pair:
        """One side further clockwise."""
        return -at[1], at[0] + at[1] * (self.name == "hex")

    def flipped(self, at: Pair) -> Pair:
        """Mirrored in the line through the first side."""
        return (-at[1], -at[0]) if self.name == "hex" else (-at[0], at[1])

    def ring(self, at: Pair) -> int:
        """Which ring of cells around (0, 0) a cell is in."""
        return max(abs(at[0]), abs(at[1]), abs(at[0] + at[1]) * (self.name == "hex"))

    def disc(self, radius: int) -> list[Pair]:
        """The cells up to a ring, in reading order."""
        span = range(-radius, radius + 1)
        return [(column, row) for row in span for column in span if self.ring((column, row)) <= radius]

    def corners_of(self, at: Pair) -> tuple[Pair, ...]:
        return tuple(point(at, corner) for corner in self.corners.values())


_SQUARE_SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_DIAGONALS = {"northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1)}
_HEX_SIDES = {
    "northeast": (1, -1), "east": (1, 0), "southeast": (0, 1),
    "southwest": (-1, 1), "west": (-1, 0), "northwest": (0, -1),
}  # fmt: skip
_HEX_CORNERS = {
    "northeast": (4, -2), "southeast": (2, 2), "south": (-2, 4),
    "southwest": (-4, 2), "northwest": (-2, -2), "north": (2, -4),
}  # fmt: skip

SQUARE = Lattice(
    "square", _SQUARE_SIDES, {name: (3 * x, 3 * y) for name, (x, y) in _DIAGONALS.items()}, _SQUARE_SIDES | _DIAGONALS
)
HEX = Lattice("hex", _HEX_SIDES, _HEX_CORNERS, _HEX_SIDES)


def point(at: Pair, offset: Pair = (0, 0), times: int = 1) -> Pair:
    """The point that is so many sixths from the middle of a cell."""
    return SIXTHS * at[0] + times * offset[0], SIXTHS * at[1] + times * offset[1]


def reading_order(at: Pair) -> Pair:
    return at[1], at[0]


def letters(column: int) -> str:
    """The name of a column, counted from 0."""
    more, letter = divmod(column, 26)
    return (letters(more - 1) if more else "") + chr(ord("a") + letter)


def read_picture(picture: str, lattice: Lattice) -> list[Pair]:
    """The cells of a picture such as `x./xx`, in reading order and from (1, 1). Raises `ValueError` with advice."""
    if stray := re.search(r"[^xX./,\s]", picture):
        raise ValueError(f"write `x` for a cell and `.` for a gap, not `{stray[0]}`")
    lines = [line for line in picture.lower().splitlines() if line.strip()]
    if lattice is HEX and len(lines) > 1:
        rows = _drawn_hexes(lines)
    else:
        written = (re.sub(r"\s", "", row) for line in lines for row in re.split("[/,]", line))
        rows = [list(enumerate(row)) for row in written if row]
    cells = [(column, row) for row, marks in enumerate(rows, 1) for column, mark in marks if mark == "x"]
    if not cells:
        raise ValueError("write an `x` for each cell")
    left = min(column for marks in rows for column, _ in marks)
    return [(column - left + 1, row) for column, row in cells]


def _drawn_hexes(lines: list[str]) -> list[list[tuple[int, str]]]:
    """Hexes on several lines lie as they are drawn, where a character is half a cell wide."""
    rows = [[(x - y, mark) for x, mark in enumerate(line) if mark != " "] for y, line in enumerate(lines)]
    marks = [mark for row in rows for mark in row]
    if any((one - other) % 2 or mark not in "x." for (one, _), (other, mark) in pairwise([marks[0], *marks])):
        raise ValueError("put one space between hexes, and start each line one space to the side of the line above")
    return [[(x // 2, mark) for x, mark in row] for row in rows]


class Orientation(NamedTuple):
    """A tile as it lies, turned over if `flipped`, and then turned clockwise by so many sides."""

    turns: int
    flipped: bool
    cells: tuple[Pair, ...]
    """In reading order, and as steps from the first."""
    sides: tuple[tuple[int, ...], ...]
    """For each cell, what each of its sides shows. Empty if the tile has no sides."""


def oriented(
    lattice: Lattice, cells: Sequence[Pair], sides: Sequence[Sequence[int]], turns: int, flipped: bool
) -> Orientation:
    count = len(lattice.sides)
    moved = [lattice.flipped(at) if flipped else at for at in cells]
    for _ in range(turns):
        moved = [lattice.turned(at) for at in moved]
    order = sorted(range(len(moved)), key=lambda index: reading_order(moved[index]))
    left, top = moved[order[0]]
    printed = [(turns - side if flipped else side - turns) % count for side in range(count)]
    return Orientation(
        turns,
        flipped,
        tuple((moved[index][0] - left, moved[index][1] - top) for index in order),
        tuple(tuple(sides[index][side] for side in printed) for index in order) if sides else (),
    )
