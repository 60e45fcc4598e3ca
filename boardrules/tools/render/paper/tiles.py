"""The size of a map's cells on paper, and the outlines of the tiles that lie on them. Lengths are in millimetres."""

from collections.abc import Iterable
from typing import TypeAlias

from attrs import frozen

from boardrules.engine.core.grids import HEX, Lattice, Pair, point
from boardrules.engine.core.model import Model
from boardrules.engine.describe.maps import drawn_at
from boardrules.engine.state.layout import Tile
from boardrules.play.rulebook import Rulebook
from boardrules.rules.checker.artwork import Size
from boardrules.tools.render.looks import Badge, Looks

Point: TypeAlias = tuple[float, float]

_SMALL_CELL, _LARGE_CELL = 24, 42
_MARGIN = 1.5


@frozen
class Side:
    """The wedge from the middle of a cell to one of its sides."""

    badge: Badge
    corners: tuple[Point, ...]
    label_at: Point


@frozen
class TileDrawing:
    size: Size
    cells: tuple[tuple[Point, ...], ...]
    sides: tuple[Side, ...]
    label_at: Point
    cell_size: float


def cell_size(rulebook: Rulebook, zone: int) -> float:
    """From one cell to the next: large if tiles of one cell lie on it, or pieces on its corners and edges."""
    layout, zones = rulebook.layouts[rulebook.model.player_counts[-1]], rulebook.model.zones
    areas = [len(_as_printed(tile)) for tile in layout.tiles.values() if zone in tile.grids]
    has_parts = any(other.map and other.map.base == zone for other in zones)
    return (
        _LARGE_CELL if has_parts or _plain_hexes(rulebook.model, zone) or (areas and max(areas) <= 2) else _SMALL_CELL
    )


def _plain_hexes(model: Model, zone: int) -> list[int]:
    """The types with fields that a hex map holds. A card would not fit its cell, so they are printed as hexes."""
    declared = model.zones[zone]
    holds = declared.holds if declared.map and declared.map.base is None and declared.lattice is HEX else ()
    return [type for type in holds if model.piece_types[type].fields and type not in model.tile_types]


def _plain_hex() -> TileDrawing:
    origin, (width, height) = bounds(on_paper(HEX, HEX.corners_of((0, 0)), _LARGE_CELL))
    origin = origin[0] - _MARGIN, origin[1] - _MARGIN
    cell, size = on_paper(HEX, HEX.corners_of((0, 0)), _LARGE_CELL, origin), (width + 2 * _MARGIN, height + 2 * _MARGIN)
    return TileDrawing(size, (cell,), (), (-origin[0], -origin[1]), _LARGE_CELL)


def _as_printed(tile: Tile) -> tuple[Pair, ...]:
    return tile.orientations[tile.facings[0]].cells


def on_paper(lattice: Lattice, points: Iterable[Pair], size: float, origin: Point = (0, 0)) -> tuple[Point, ...]:
    drawn = (drawn_at(lattice, one) for one in points)
    return tuple((round(x * size - origin[0], 2), round(y * size - origin[1], 2)) for x, y in drawn)


def bounds(points: Iterable[Point]) -> tuple[Point, Size]:
    """The top left corner and the size of the box around them."""
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys))


def tile_drawings(rulebook: Rulebook, looks: Looks) -> dict[str, TileDrawing]:
    """By design. Those of one type get boxes of one size, so that they share sheets."""
    model = rulebook.model
    plain = {type for zone in range(len(model.zones)) for type in _plain_hexes(model, zone)}
    plain -= {type for type in plain if looks.declared(model.piece_types[type].name).shape}
    found = {design.name: _plain_hex() for design in model.designs if design.type in plain}
    tiles = rulebook.layouts[model.player_counts[-1]].tiles
    for type, declared in model.tile_types.items():
        lattice, size = (
            declared.lattice,
            max((cell_size(rulebook, zone) for zone in declared.grids), default=_LARGE_CELL),
        )
        boxes = {
            index: bounds(
                corner for at in _as_printed(tile) for corner in on_paper(lattice, lattice.corners_of(at), size)
            )
            for index, tile in tiles.items()
            if model.designs[index].type == type
        }
        width, height = (max((box[1][axis] for box in boxes.values()), default=0) + 2 * _MARGIN for axis in (0, 1))
        for index, ((left, top), own) in boxes.items():
            origin, lying = (
                (left - (width - own[0]) / 2, top - (height - own[1]) / 2),
                tiles[index].orientations[tiles[index].facings[0]],
            )
            cells = tuple(on_paper(lattice, lattice.corners_of(at), size, origin) for at in lying.cells)
            middles = on_paper(lattice, map(point, lying.cells), size, origin)
            sides = tuple(
                _side(looks.badge(model.symbols[symbol]), middle, corners[at - 1], corners[at])
                for symbols, middle, corners in zip(lying.sides, middles, cells, strict=False)
                for at, symbol in enumerate(symbols)
            )
            found[model.designs[index].name] = TileDrawing(
                (round(width, 2), round(height, 2)), cells, sides, middles[0], size
            )
    return found


def _side(badge: Badge, middle: Point, one: Point, other: Point) -> Side:
    x, y = (round(0.22 * middle[axis] + 0.39 * (one[axis] + other[axis]), 2) for axis in (0, 1))
    return Side(badge, (middle, one, other), (x, y))
