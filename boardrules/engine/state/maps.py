"""What lies where on maps: the slots that tiles cover, and the part of a growing map that is in use.

A tile is in one slot, the first that it covers in reading order. The others follow from its shape and its facing, so
a position holds nothing else about them.
"""

from collections.abc import Collection, Iterable

from boardrules.engine.core.grids import Orientation
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.state.layout import Cover, MapLayout, Tile
from boardrules.engine.state.machine import Fault, Machine

_BARE = Cover({}, {}, overlaps=False, stacked=False)


def facing_cell(machine: Machine, piece: int) -> int:
    return machine.layout.cell_of.get((machine.model.facing_store, Holding.PIECE, piece), NOTHING)


def facing(machine: Machine, piece: int, tile: Tile) -> int:
    """A tile that has not been turned faces as it is printed."""
    stored: int = machine.position.cells[facing_cell(machine, piece)]
    return stored if stored in tile.orientations else tile.facings[0]


def footprint(machine: Machine, orientation: Orientation, slot: int) -> Numbers:
    """The slots that a tile would cover, with `nothing` for each cell that is off the map."""
    spot = machine.layout.places[slot]
    grid, (column, row) = machine.layout.places[spot.whole].grid, spot.at
    return tuple([grid.get((row + down, column + across), NOTHING) for across, down in orientation.cells])


def lies_on(machine: Machine, tile: Tile, place: int) -> bool:
    """Whether a place is a slot of one of the grids that a tile is laid on."""
    spot = machine.layout.places[place]
    return place != NOTHING and spot.slot is not None and spot.zone in tile.grids


def cover(machine: Machine) -> Cover:
    """Listing a turn's moves asks for this hundreds of times, so the last answer is kept."""
    layout, position = machine.layout, machine.position
    if not layout.tiles:
        return _BARE
    cells = layout.store_cells[machine.model.facing_store] or [0]
    key, last = (position.where, position.design, position.cells[cells[0] : cells[-1] + 1]), layout.last_cover
    if last is None or last[0] != key or last[1].stacked:
        last = layout.last_cover = (position.where[:], *key[1:]), _cover(machine)
    return last[1]


def _cover(machine: Machine) -> Cover:
    layout, position = machine.layout, machine.position
    beyond: dict[int, Numbers] = {}
    shown: dict[int, tuple[int, Numbers]] = {}
    for piece, (place, design) in enumerate(zip(position.where, position.design, strict=True)):
        if (tile := layout.tiles.get(design)) and lies_on(machine, tile, place):
            orientation = tile.orientations[facing(machine, piece, tile)]
            for index, slot in enumerate(footprint(machine, orientation, place)):
                if slot not in shown or _is_above(machine, piece, shown[slot][0]):
                    shown[slot] = piece, orientation.sides[index] if orientation.sides else ()
                if index:
                    beyond[slot] = (*beyond.get(slot, ()), piece)
    stacked = any(sum(position.design[one] in layout.tiles for one in position.piles[slot]) > 1 for slot in shown)
    shown.pop(NOTHING, None)
    overlaps = beyond.pop(NOTHING, None) is not None or any(
        len(pieces) + len(position.piles[slot]) > layout.places[slot].capacity for slot, pieces in beyond.items()
    )
    return Cover(beyond, shown, overlaps, stacked)


def _is_above(machine: Machine, piece: int, other: int) -> bool:
    """Only tiles in the same slot have an order."""
    pile = machine.position.piles[machine.position.where[piece]]
    return other in pile and pile.index(piece) > pile.index(other)


def has_room(machine: Machine, covered: Cover, piece: int, slot: int) -> bool:
    """Whether a slot can take a piece, which does not stand in its own way."""
    if slot == NOTHING:
        return False
    there = machine.position.piles[slot] + covered.beyond.get(slot, ())
    return len(there) - (piece in there) < machine.layout.places[slot].capacity


def slot_with_room(machine: Machine, piece: int, place: int) -> int:
    """Where a piece goes that is moved to a map with large tiles, or to one of its slots."""
    covered, tile = cover(machine), machine.layout.tiles.get(machine.position.design[piece])
    for slot in machine.layout.places[place].slots or (place,):
        needed: Numbers = (slot,)
        if tile and lies_on(machine, tile, slot):
            needed = footprint(machine, tile.orientations[facing(machine, piece, tile)], slot)
        if all(has_room(machine, covered, piece, one) for one in needed):
            return slot
    return NOTHING


def check_no_overlap(machine: Machine) -> None:
    if machine.layout.overlaid and cover(machine).overlaps:
        raise Fault("this leaves a tile over another piece, or off its map: `put` each tile in its place", "placement")


def filled(machine: Machine, whole: int) -> set[int]:
    """The slots of a zone that hold a piece or are under one. It goes through the pieces, since slots may be many."""
    last = whole + len(machine.layout.places[whole].slots)
    return {slot for slot in (*machine.position.where, *cover(machine).beyond) if whole < slot <= last}


def _next_to(machine: Machine, slots: Iterable[int]) -> set[int]:
    places = machine.layout.places
    return {near for slot in slots for near in places[slot].neighbours}


def frontier(machine: Machine, whole: int) -> set[int]:
    """The empty slots beside full ones, or the centre of a map that has nothing on it."""
    full = filled(machine, whole)
    check_bounds(machine, whole, full)
    return _next_to(machine, full) - full if full else {machine.layout.places[whole].centre} - {NOTHING}


def check_bounds(machine: Machine, whole: int, full: Collection[int]) -> None:
    """A designer who gave a map no size must not find that it silently has one."""
    laid = machine.layout.maps.get(whole)
    if laid and laid.safe_ring is not None and full:
        outermost = machine.layout.places[max(full)]  # Its slots are numbered from the centre outwards.
        if laid.lattice.ring(outermost.at) > laid.safe_ring:
            raise Fault(f"the map has grown to `{outermost.label}`, and needs a `radius` to go further", "placement")


def in_use(machine: Machine, whole: int) -> Numbers:
    """A zone's slots. Those of a growing map are the full ones, and those where a tile could reach them."""
    laid, slots = machine.layout.maps.get(whole), machine.layout.places[whole].slots
    if not laid or not laid.reach:
        return slots
    if laid.base != whole:
        around = touching(machine, whole, in_use(machine, laid.base))
        return tuple(sorted({*around, *filled(machine, whole)}))
    found = filled(machine, whole)
    found |= (edge := _next_to(machine, found) - found if found else {machine.layout.places[whole].centre})
    for _ in range(laid.reach - 1):
        found |= (edge := _next_to(machine, edge) - found)
    return tuple(sorted(found - {NOTHING}))


def touching(machine: Machine, place: int, slots: Iterable[int]) -> set[int]:
    """The slots of a zone that touch any of some slots, which are of the same map or of its corners or edges."""
    places, maps, found = machine.layout.places, machine.layout.maps, set[int]()
    for slot in slots:
        if slot == NOTHING:
            continue
        whole = places[slot].whole
        if whole == place:
            found.update(places[slot].neighbours)
        elif place in maps and whole in maps and maps[place].base == maps[whole].base:
            found.update(_incident(maps[place], maps[whole], slot))
    return found


def _incident(wanted: MapLayout, own: MapLayout, slot: int) -> Numbers:
    """Two slots of different kinds touch if all the corners of one are corners of the other."""
    if slot not in wanted.incident:
        corners = set(own.corners[slot])
        near = {other for corner in corners for other in wanted.at_corner.get(corner, ())}
        wanted.incident[slot] = tuple(
            other for other in near if corners.issubset(wanted.corners[other]) or corners >= {*wanted.corners[other]}
        )
    return wanted.incident[slot]
