"""Where the parts of a map lie on the screen. Lengths are in cells, rightwards and downwards."""

from collections.abc import Iterable, Mapping, Sequence
from math import atan2, cos, degrees, dist, pi, sin, sqrt
from statistics import fmean
from typing import TypeAlias

from attrs import frozen

from boardrules.tools.render.looks import Badge, Looks
from boardrules.views import TileView

Point: TypeAlias = tuple[float, float]

_CORNERS: Mapping[str, tuple[Point, ...]] = {
    "square": ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)),
    "hex": tuple((sin(turn * pi / 3) / sqrt(3), -cos(turn * pi / 3) / sqrt(3)) for turn in range(6)),
}
"""Of a cell, clockwise, from the start of its first side."""
_FACINGS = {
    "square": ("north", "east", "south", "west"),
    "hex": ("northeast", "east", "southeast", "southwest", "west", "northwest"),
}


@frozen
class Box:
    left: float
    top: float
    width: float
    height: float


def around(cell: str, middles: Iterable[Point]) -> Box:
    """The least box that holds these cells."""
    corners = [corner for middle in [*middles] or [(0.0, 0.0)] for corner in _corners(cell, middle)]
    across, down = [x for x, _ in corners], [y for _, y in corners]
    left, top = min(across), min(down)
    return Box(*(round(length, 3) for length in (left, top, max(across) - left, max(down) - top)))


def _corners(cell: str, middle: Point) -> list[Point]:
    return [(middle[0] + x, middle[1] + y) for x, y in _CORNERS[cell]]


def angle(start: Point, end: Point) -> int:
    """In degrees, clockwise from the right."""
    return round(degrees(atan2(end[1] - start[1], end[0] - start[0])))


@frozen
class Wedge:
    """The part of a tile between one side and the middle of its cell."""

    points: str
    shows: Badge
    letter_at: Point | None
    """Where its initial goes, if it has no declared colour to be known by."""


@frozen
class TileShape:
    """A tile as SVG polygons, around the middle of the slot that it is in."""

    box: Box
    cells: tuple[str, ...]
    wedges: tuple[Wedge, ...]


def tile_shape(tile: TileView, looks: Looks) -> TileShape:
    middles = [(x + y / 2, y * sqrt(3) / 2) if tile.cell == "hex" else (x, y) for x, y in tile.cells]
    wedges = []
    for middle, sides in zip(middles, tile.sides, strict=False):
        corners = _corners(tile.cell, middle)
        for at, side in enumerate(sides):
            points = (middle, corners[at], corners[(at + 1) % len(corners)])
            centre = (round(fmean(x for x, _ in points), 3), round(fmean(y for _, y in points), 3))
            wedges.append(Wedge(_polygon(points), looks.badge(side), None if looks.declared(side).colour else centre))
    cells = tuple(_polygon(_corners(tile.cell, middle)) for middle in middles)
    return TileShape(around(tile.cell, middles), cells, tuple(wedges))


def _polygon(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.3f},{y:.3f}" for x, y in points)


def turn_to(cell: str, facing: str) -> str | None:
    """The CSS transform from a tile as it is printed to a facing such as `east flipped`, if that is one."""
    direction, facings = facing.removesuffix(" flipped"), _FACINGS[cell]
    if direction not in facings:
        return None
    turn, first_side = facings.index(direction) * 360 // len(facings), 30 if cell == "hex" else 0
    if direction == facing:
        return f"rotate({turn}deg)"
    return f"rotate({turn + first_side}deg) scaleX(-1) rotate({-first_side}deg)"


@frozen
class Network:
    """Linked slots on a grid of columns and half rows, with an SVG path for each link."""

    columns: int
    half_rows: int
    places: tuple[tuple[int, int], ...]
    """For each slot, its column and the first of its two half rows, from 0."""
    links: tuple[str, ...]


def network(neighbours: Mapping[str, Sequence[str]]) -> Network:
    """Each column is one link further from the first slot, and a slot lies level with those that lead to it."""
    columns: list[list[str]] = []
    waiting = list(neighbours)
    while waiting:
        last = columns[-1] if columns else []
        heights = {name: [at for at, one in enumerate(last) if name in neighbours[one]] for name in waiting}
        reached = sorted((name for name in waiting if heights[name]), key=lambda name: fmean(heights[name]))
        columns.append(reached or waiting[:1])
        waiting = [name for name in waiting if name not in columns[-1]]
    most = max(map(len, columns))
    places = {name: (x, most - len(some) + 2 * y) for x, some in enumerate(columns) for y, name in enumerate(some)}
    pairs = {tuple(sorted((places[name], places[other]))) for name in neighbours for other in neighbours[name]}
    return Network(
        len(columns), 2 * most, tuple(places[name] for name in neighbours), tuple(_link(*two) for two in sorted(pairs))
    )


def _link(start: tuple[int, int], end: tuple[int, int]) -> str:
    """A link within a column goes round the slots between its ends."""
    bow = 0.95 if start[0] == end[0] and end[1] - start[1] > 2 else 0
    middle = f"{(start[0] + end[0]) / 2 + 0.5 + bow} {(start[1] + end[1]) / 2 + 1}"
    return f"M{start[0] + 0.5} {start[1] + 1}Q{middle} {end[0] + 0.5} {end[1] + 1}"


def borders(cell: str, middles: Sequence[Point], claims: Mapping[int, Sequence[Point]]) -> dict[int, str]:
    """For each seat, an SVG path along the outer sides of its cells.

    Where seats share a cell, each half of a side goes to the one whose other cells are nearest.
    """
    paths: dict[int, str] = dict.fromkeys(claims, "")
    for middle in dict.fromkeys(one for some in claims.values() for one in some):
        seats, corners = [seat for seat in claims if middle in claims[seat]], _corners(cell, middle)
        for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
            half = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            if any(dist(other, half) < 0.55 for other in middles if other != middle):
                continue
            for corner in (start, end):
                at = ((half[0] + corner[0]) / 2, (half[1] + corner[1]) / 2)
                nearness = {one: sorted(dist(other, at) for other in claims[one] if other != middle) for one in seats}
                paths[min(seats, key=nearness.__getitem__)] += f"M{_polygon((half, corner))}"
    return {seat: path for seat, path in paths.items() if path}
