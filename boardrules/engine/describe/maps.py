"""What a view says of maps and tiles."""

from math import sqrt

from attrs import evolve

from boardrules.engine.core.grids import HEX, SIXTHS, Lattice, Pair, point
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import Kind, Numbers
from boardrules.engine.state import maps
from boardrules.engine.state.machine import Machine
from boardrules.views import MapView, SlotView, TileView


def map_view(machine: Machine, place: int) -> MapView | None:
    """The edges of a row have no place to be drawn at, so they are shown as a row."""
    layout = machine.layout
    laid = layout.maps.get(place)
    if not laid or not machine.model.zones[layout.places[laid.base].zone].map:
        return None
    return MapView(laid.lattice.name, laid.part, layout.places[laid.base].label, bool(laid.reach))


def shown_slots(machine: Machine, place: int, observer: int) -> Numbers:
    """The slots in use, and any other of a growing map that something has been put on or points to."""
    layout, position = machine.layout, machine.position
    slots, used = layout.places[place].slots, maps.in_use(machine, place)
    if len(used) == len(slots):
        return slots
    others = {layout.places[at].holder for at in position.where if layout.places[at].holding is Holding.SLOT}
    for store, cells in zip(machine.model.stores, layout.store_cells, strict=True):
        if cells and any(holder.kind is Holding.SLOT for holder in store.holders):
            own = slice(cells[0], cells[-1] + 1)
            pairs = zip(cells, position.cells[own], layout.start.cells[own], strict=True)
            changed = (layout.cells[cell] for cell, value, start in pairs if value != start)
            others.update(one.holder for one in changed if one.holding is Holding.SLOT and one.watchers >> observer & 1)
        if store.type.kind is Kind.SLOT and store.seen_by == "everyone" and not store.internal:
            others.update(position.cells[cell] for cell in cells if layout.cells[cell].holding is not Holding.PIECE)
    return tuple(sorted({*used, *(slot for slot in others if slots[0] <= slot <= slots[-1])}))


def located(machine: Machine, slot: int, view: SlotView) -> SlotView:
    """The view of a slot of a map, with where it is."""
    layout = machine.layout
    spot = layout.places[slot]
    laid = layout.maps[spot.whole]
    if laid.part != "cells":
        ends = tuple(drawn_at(laid.lattice, end) for end in laid.corners[slot]) if laid.part == "edges" else ()
        return evolve(view, point=drawn_at(laid.lattice, laid.points[slot]), ends=ends)
    under = tuple(
        layout.places[machine.position.where[tile]].label for tile in maps.cover(machine).beyond.get(slot, ())
    )
    return evolve(view, column=spot.at[0], row=spot.at[1], point=drawn_at(laid.lattice, point(spot.at)), under=under)


def drawn_at(lattice: Lattice, at: Pair) -> tuple[float, float]:
    x, y = (at[0] + at[1] / 2, at[1] * sqrt(3) / 2) if lattice is HEX else at
    return round(x / SIXTHS, 3), round(y / SIXTHS, 3)


def tile_view(machine: Machine, piece: int) -> TileView | None:
    """How a piece that the observer sees is lying, if it is a tile. Off its map, that is as it is printed."""
    tile = machine.layout.tiles.get(machine.position.design[piece])
    if tile is None:
        return None
    laid = maps.lies_on(machine, tile, machine.position.where[piece])
    lying = tile.orientations[maps.facing(machine, piece, tile) if laid else tile.facings[0]]
    lattice, symbols = machine.model.tile_types[machine.design(piece).type].lattice, machine.model.symbols
    return TileView(
        lattice.name,
        lying.cells,
        tuple(tuple(symbols[side] for side in sides) for sides in lying.sides),
        lying.turns * 360 // len(lattice.sides),
        lying.flipped,
    )
