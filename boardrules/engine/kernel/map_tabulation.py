"""Fills the runtime's tables of maps and tiles."""

from collections.abc import Sequence
from functools import cache

from boardrules.engine.core.grids import Lattice
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.generator.source import Numbering, Unit
from boardrules.engine.kernel.runtime.maps import Grid, Orientation, Site, Tile, Turnable
from boardrules.engine.kernel.subset import Row
from boardrules.engine.state import maps
from boardrules.engine.state.layout import Place


def tabulate_maps(unit: Unit) -> dict[type, Sequence[Row]]:
    pieces, designs = range(len(unit.layout.start.design)), range(len(unit.program.model.designs))
    return {
        Site: _sites(unit),
        Tile: [_tile(unit, design) for design in designs],
        Turnable: [Turnable(piece, maps.facing_cell(unit.machine, piece)) for piece in pieces],
    }


def _tile(unit: Unit, design: int) -> Tile:
    if (tile := unit.layout.tiles.get(design)) is None:
        return Tile(design, (), (), ())
    orientations = tuple(Orientation(facing, one.cells, one.sides) for facing, one in tile.orientations.items())
    return Tile(design, tuple(sorted(tile.grids)), tile.facings, orientations)


def _grid(whole: Place) -> Grid:
    if not whole.grid:
        return Grid(0, 0, 0, ())
    rows, columns = (range(min(numbers), max(numbers) + 1) for numbers in zip(*whole.grid, strict=True))
    slots = tuple(whole.grid.get((row, column), NOTHING) for row in rows for column in columns)
    return Grid(columns[0], rows[0], len(columns), slots)


def _sides(unit: Unit, lattice: Lattice) -> Numbers:
    model, by_name = unit.program.model, {name: side for side, name in enumerate(lattice.sides)}
    return tuple(by_name.get(model.directions.get(symbol, ""), NOTHING) for symbol in range(len(model.symbols)))


def _incident(unit: Unit, slot: int) -> tuple[tuple[int, Numbers], ...]:
    laid, own = unit.layout.maps, unit.layout.places[slot].whole
    others = (whole for whole in laid if whole != own and laid[whole].base == laid[own].base)
    return tuple((whole, tuple(sorted(maps.touching(unit.machine, whole, (slot,))))) for whole in others)


def _sites(unit: Unit) -> list[Site]:
    layout, zones, points, found = unit.layout, unit.program.model.zones, Numbering(), []
    grid = cache(lambda whole: _grid(layout.places[whole]))
    sides = cache(lambda zone: _sides(unit, zones[zone].lattice))
    for index, spot in enumerate(layout.places):
        whole, laid, (column, row) = layout.places[spot.whole], layout.maps.get(spot.whole), spot.at
        on_map, lattice = laid if spot.slot else None, zones[spot.zone].lattice
        steps = lattice.sides.values() if spot.slot and layout.tiles else ()
        found.append(
            Site(
                index,
                column=column,
                row=row,
                beside=tuple(whole.grid.get((row + down, column + across), NOTHING) for across, down in steps),
                incident=_incident(unit, index) if on_map else (),
                points=tuple(points[one] for one in on_map.corners[index]) if on_map and on_map.part != "cells" else (),
                too_far=bool(on_map and on_map.safe_ring is not None and lattice.ring(spot.at) > on_map.safe_ring),
                grid=grid(spot.whole),
                sides=sides(spot.zone),
                centre=whole.centre,
                base=laid.base if laid else NOTHING,
                reach=laid.reach if laid else 0,
                is_edges=laid is not None and laid.part == "edges",
                overlaid=spot.whole in layout.overlaid,
            )
        )
    return found
