"""What lies where on maps: the slots that tiles cover, and the part of a growing map that is in use."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from attrs import define, frozen

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.lists import ascending, without
from boardrules.engine.kernel.runtime.state import machine, position
from boardrules.engine.kernel.runtime.tables import game, places
from boardrules.engine.kernel.subset import Row, finished, inline, static, table
from boardrules.engine.state.machine import Fault


class Grid(NamedTuple):
    """The slots within a rectangle, row by row."""

    left: int
    top: int
    width: int
    slots: Numbers


@frozen(eq=False)
class Site(Row):
    """Where a place is. The fields from `grid` on are those of its whole zone."""

    column: int
    row: int
    beside: Numbers
    """The slot beyond each of its sides."""
    incident: tuple[tuple[int, Numbers], ...]
    """Each other zone of the same map, with its slots that touch this one."""
    points: Numbers
    """A number for a corner, or for each end of an edge."""
    too_far: bool
    """Whether it is past the safe part of a growing map that was given no size."""
    grid: Grid
    sides: Numbers
    """For each symbol, the side that it is the direction of."""
    centre: int
    base: int
    reach: int
    is_edges: bool
    overlaid: bool


class Orientation(NamedTuple):
    facing: int
    cells: tuple[tuple[int, int], ...]
    sides: tuple[Numbers, ...]


@frozen(eq=False)
class Tile(Row):
    """By design. One that is no tile has no grids and no facings."""

    grids: Numbers
    facings: Numbers
    orientations: tuple[Orientation, ...]


@frozen(eq=False)
class Turnable(Row):
    """By piece."""

    facing_cell: int


@define(eq=False)
class _Covering:
    """What the tiles cover of one slot. It holds nothing from the arena."""

    version: int
    top: int
    sides: Numbers
    overhang: int
    """How many tiles reach over it from another slot."""
    last_over: int


@define(eq=False)
class _Cover:
    version: int
    overlaps: bool
    slots: Annotated[list[_Covering], "places"]


sites, tiles, turnables, _cover = table(Site), table(Tile), table(Turnable), static(_Cover)


def orientation_of(tile: Tile, facing: int) -> Orientation | None:
    for orientation in tile.orientations:
        if orientation.facing == facing:
            return orientation
    return None


def lying(piece: int) -> Orientation:
    """A tile that has not been turned faces as it is printed."""
    tile = tiles[position.design[piece]]
    found = orientation_of(tile, position.cells[turnables[piece].facing_cell]) or orientation_of(tile, tile.facings[0])
    assert found
    return found


def _slot_from(slot: int, across: int, down: int) -> int:
    site = sites[slot]
    left, top, width, slots = site.grid
    column, row = site.column + across - left, site.row + down - top
    return slots[row * width + column] if 0 <= column < width and 0 <= row * width < len(slots) else NOTHING


def footprint(orientation: Orientation, slot: int) -> Numbers:
    return tuple(_slot_from(slot, across, down) for across, down in orientation.cells)


def lies_on(tile: Tile, place: int) -> bool:
    return place != NOTHING and places[place].is_slot and places[place].zone in tile.grids


def under(piece: int) -> Numbers:
    """The slots under a tile that is laid, with `nothing` for each cell that is off the map."""
    place = position.where[piece]
    return footprint(lying(piece), place) if lies_on(tiles[position.design[piece]], place) else ()


@inline
def covering(slot: int) -> _Covering | None:
    """Listing a turn's moves asks for this hundreds of times, so it is kept until a piece moves or turns."""
    if not game.has_tiles or slot == NOTHING:
        return None
    if not machine.cover_known:
        _work_out_cover()
    found = _cover.slots[slot]
    return found if found.version == _cover.version else None


def _work_out_cover() -> None:
    machine.cover_known, _cover.overlaps = True, False
    _cover.version += 1
    for piece in range(len(position.design)):
        for index, slot in enumerate(under(piece)):
            if slot == NOTHING:
                _cover.overlaps = True
            else:
                _lay(_cover.slots[slot], piece, index)
                overhang = _cover.slots[slot].overhang
                _cover.overlaps |= overhang > 0 and overhang + len(position.piles[slot]) > places[slot].capacity


def _lay(covered: _Covering, piece: int, index: int) -> None:
    pile, first = position.piles[position.where[piece]], covered.version != _cover.version
    if first:
        covered.version, covered.overhang = _cover.version, 0
    if first or (covered.top in pile and pile.index(piece) > pile.index(covered.top)):
        sides = lying(piece).sides
        covered.top, covered.sides = piece, sides[index] if sides else ()
    if index:
        covered.overhang, covered.last_over = covered.overhang + 1, piece


def beyond(slot: int) -> Numbers:
    """The tiles that reach over a slot from another."""
    covered = covering(slot)
    if covered is None or not covered.overhang:
        return ()
    if covered.overhang == 1:
        return (covered.last_over,)
    return tuple(piece for piece in range(len(position.design)) if slot in under(piece)[1:])


def has_room(piece: int, slot: int) -> bool:
    if slot == NOTHING:
        return False
    pile, over = position.piles[slot], beyond(slot)
    return len(pile) + len(over) - (piece in pile or piece in over) < places[slot].capacity


def slot_with_room(piece: int, place: int) -> int:
    """Where a piece goes that is moved to a place. Only on a map with large tiles is that another, or `NOTHING`."""
    if not sites[place].overlaid:
        return place
    for slot in places[place].slots or (place,):
        needed = footprint(lying(piece), slot) if lies_on(tiles[position.design[piece]], slot) else (slot,)
        if all(has_room(piece, one) for one in needed):
            return slot
    return NOTHING


def check_no_overlap() -> None:
    _work_out_cover()
    if _cover.overlaps:
        raise Fault("this leaves a tile over another piece, or off its map")


def filled(whole: int) -> Numbers:
    """In ascending order, as are all the lists of slots below."""
    found, last = list(position.where), whole + len(places[whole].slots)
    for piece in range(len(position.design) * game.has_overlays):
        found += under(piece)
    return ascending([slot for slot in found if whole < slot <= last])


def _around(slots: Numbers, taken: Numbers) -> Numbers:
    return ascending(without(tuple(near for slot in slots for near in places[slot].neighbours), taken))


def frontier(whole: int) -> Numbers:
    full, centre = filled(whole), sites[whole].centre
    check_bounds(full)
    return _around(full, full) if full else () if centre == NOTHING else (centre,)


def check_bounds(full: Sequence[int]) -> None:
    if full and sites[max(full)].too_far:
        raise Fault("the map needs a `radius` to go further")


def in_use(whole: int) -> Numbers:
    site = sites[whole]
    if not site.reach or places[whole].is_slot:
        return places[whole].slots
    found = filled(whole)
    if site.base != whole:
        return ascending(touching(whole, in_use(site.base)) + found)
    edge = _around(found, found) if found else (site.centre,)
    for _ in range(site.reach - 1):
        found += edge
        edge = _around(edge, found)
    return ascending([slot for slot in found + edge if slot != NOTHING])


def touching(whole: int, slots: Numbers) -> Numbers:
    found: list[int] = []
    for slot in slots:
        if slot != NOTHING and places[slot].whole == whole:
            found += places[slot].neighbours
        elif slot != NOTHING:
            found += [near for zone, some in sites[slot].incident if zone == whole for near in some]
    return ascending(finished(found))
