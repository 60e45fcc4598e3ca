"""Maps and tiles: what touches what, and where a tile fits."""

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime import maps
from boardrules.engine.kernel.runtime.lists import ascending
from boardrules.engine.kernel.runtime.maps import Orientation, beyond, covering, sites, tiles
from boardrules.engine.kernel.runtime.operations.places import top
from boardrules.engine.kernel.runtime.state import contents, count_evaluations, count_in, peek, position, room
from boardrules.engine.kernel.runtime.tables import game, places


def _counted(found: Numbers) -> Numbers:
    count_evaluations(len(found))
    return found


def touching(place: int, slots: Numbers) -> Numbers:
    if place == NOTHING:
        return ()
    found = maps.touching(places[place].whole, slots)
    return found if place == places[place].whole else tuple(slot for slot in found if slot == place)


def frontier(place: int) -> Numbers:
    return () if place == NOTHING else _counted(maps.frontier(place))


def slots_in_use(place: int) -> Numbers:
    return () if place == NOTHING else _counted(maps.in_use(place))


def every_slot_in_use(zones: Numbers) -> Numbers:
    return tuple(slot for spot in places if spot.has_slots and spot.zone in zones for slot in slots_in_use(spot.index))


def facings(piece: int) -> Numbers:
    return () if piece == NOTHING else tiles[peek(piece)].facings


def facing(piece: int) -> int:
    return maps.lying(piece).facing if facings(piece) else NOTHING


def _orientation(piece: int, slot: int, facing: int) -> Orientation | None:
    """How a tile would lie, if it can face that way on this grid."""
    if piece == NOTHING:
        return None
    tile = tiles[peek(piece)]
    return maps.orientation_of(tile, facing) if maps.lies_on(tile, slot) else None


def _placed(orientation: Orientation | None, slot: int) -> Numbers:
    """The slots under a tile, or none unless it is wholly on its map."""
    slots = _counted(maps.footprint(orientation, slot)) if orientation else ()
    return () if NOTHING in slots else slots


def footprint(piece: int, slot: int, facing: int) -> Numbers:
    return _placed(_orientation(piece, slot, facing), slot)


def under(piece: int) -> Numbers:
    if piece == NOTHING or not places[position.where[piece]].is_slot:
        return ()
    return tuple(slot for slot in maps.under(piece) if slot != NOTHING) or (position.where[piece],)


def _is_clear(piece: int, slots: Numbers) -> bool:
    for slot in slots:
        covered = covering(slot)
        if (covered and covered.top != piece) or not maps.has_room(piece, slot):
            return False
    return len(slots) > 0


def _meetings(piece: int, orientation: Orientation, slots: Numbers, equal: bool) -> int:
    """How many sides would lie against a side of another tile that shows the same, or else that does not."""
    count = 0
    for slot, sides in zip(slots, orientation.sides, strict=False):
        for side, near in enumerate(sites[slot].beside):
            covered = covering(near)
            if covered and covered.top != piece and covered.sides:
                count += (sides[side] == _opposite(covered.sides, side)) == equal
    return count


def _opposite(sides: Numbers, side: int) -> int:
    half = len(sides) >> 1
    return sides[side - half if side >= half else side + half]


def _joins_on(piece: int, slots: Numbers) -> bool:
    site = sites[slots[0]]
    if not site.reach:
        return True
    for slot in slots:
        for near in places[slot].neighbours:
            if any(other != piece for other in position.piles[near]) or any(other != piece for other in beyond(near)):
                maps.check_bounds(slots)
                return True
    return site.centre in slots and all(other == piece for other in contents(places[slots[0]].whole))


def tile_has_room(piece: int, slot: int, facing: int) -> bool:
    return _is_clear(piece, footprint(piece, slot, facing))


def fits(piece: int, slot: int, facing: int) -> bool:
    orientation = _orientation(piece, slot, facing)
    slots = _placed(orientation, slot)
    if orientation is None or not _is_clear(piece, slots):
        return False
    return not _meetings(piece, orientation, slots, False) and _joins_on(piece, slots)


def matches(piece: int, slot: int, facing: int) -> int:
    orientation = _orientation(piece, slot, facing)
    return _meetings(piece, orientation, _placed(orientation, slot), True) if orientation else 0


def side(direction: int, slot: int) -> int:
    covered = covering(slot)
    if covered is None or not covered.sides or direction == NOTHING or sites[slot].sides[direction] == NOTHING:
        return NOTHING
    return covered.sides[sites[slot].sides[direction]]


def _shown(slot: int) -> Numbers:
    covered = covering(slot)
    return covered.sides if covered else ()


def joined_by(start: int, value: int) -> Numbers:
    if value not in _shown(start):
        return ()
    found = [start]
    for slot in found:
        for index, near in enumerate(sites[slot].beside):
            theirs = _shown(near)
            if theirs and _shown(slot)[index] == value == _opposite(theirs, index) and near not in found:
                found.append(near)
    return _counted(ascending(found))


def contents_with_tiles(place: int) -> Numbers:
    over = beyond(place)
    return over + contents(place) if over else contents(place)


def pieces_with_tiles(some: Numbers) -> Numbers:
    found = tuple(piece for place in some for piece in contents_with_tiles(place))
    return tuple(piece for at, piece in enumerate(found) if found.index(piece) == at or not _is_large(piece))


def _is_large(piece: int) -> bool:
    return game.has_tiles and any(slot != NOTHING for slot in maps.under(piece)[1:])


def room_with_tiles(place: int) -> int:
    if place == NOTHING or not game.has_overlays:
        return room(place)
    taken = sum(len(beyond(slot)) for slot in places[place].slots or (place,))
    spare = places[place].capacity - count_in(place) - taken
    return max(0, min(spare, len(position.design))) if taken else room(place)


def top_with_tiles(place: int) -> int:
    over = beyond(place)
    return over[-1] if over and not position.piles[place] else top(place)
