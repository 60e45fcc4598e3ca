"""Maps and tiles: what touches what, directions, and where a tile fits."""

from collections.abc import Iterator

from boardrules.engine.core.grids import Lattice, Orientation, point
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.interpreter.operations.basics import Operation
from boardrules.engine.interpreter.operations.places import OPERATIONS as PLACES
from boardrules.engine.state import maps
from boardrules.engine.state.layout import Cover, Tile
from boardrules.engine.state.machine import Machine


def _touching(machine: Machine, place: int, slots: Numbers) -> Numbers:
    if place == NOTHING:
        return ()
    whole = machine.layout.places[place].whole
    found = maps.touching(machine, whole, slots)
    return tuple(sorted(found if place == whole else found & {place}))


def _lattice(machine: Machine, slot: int) -> Lattice:
    return machine.model.zones[machine.layout.places[slot].zone].lattice


def _is_cell(machine: Machine, slot: int) -> bool:
    spot = machine.layout.places[slot]
    return slot != NOTHING and spot.slot is not None and bool(machine.layout.places[spot.whole].grid)


def _step(machine: Machine, direction: int, slot: int) -> int:
    step = _lattice(machine, slot).steps.get(machine.model.directions.get(direction, ""))
    if step is None or not _is_cell(machine, slot):
        return NOTHING
    spot = machine.layout.places[slot]
    return machine.layout.places[spot.whole].grid.get((spot.at[1] + step[1], spot.at[0] + step[0]), NOTHING)


def _part_towards(machine: Machine, place: int, direction: int, slot: int) -> int:
    layout, name = machine.layout, machine.model.directions.get(direction, "")
    if not _is_cell(machine, slot):
        return NOTHING
    spot, laid = layout.places[slot], layout.maps.get(place)
    if place == spot.whole:
        return _step(machine, direction, slot)
    if not laid or laid.base != spot.whole:
        return NOTHING
    offsets, times = (laid.lattice.corners, 1) if laid.part == "corners" else (laid.lattice.sides, 3)
    return laid.at_point.get(point(spot.at, offsets[name], times), NOTHING) if name in offsets else NOTHING


def _frontier(machine: Machine, place: int) -> Numbers:
    found = () if place == NOTHING else tuple(sorted(maps.frontier(machine, place)))
    machine.count_evaluations(len(found))
    return found


def _slots_in_use(machine: Machine, place: int) -> Numbers:
    found = () if place == NOTHING else maps.in_use(machine, place)
    machine.count_evaluations(len(found))
    return found


def _every_slot_in_use(machine: Machine, zones: Numbers) -> Numbers:
    wholes = sorted(place for (zone, *_), place in machine.layout.place_of.items() if zone in zones)
    return tuple(slot for whole in wholes for slot in _slots_in_use(machine, whole))


def _tile(machine: Machine, piece: int) -> Tile | None:
    return None if piece == NOTHING else machine.layout.tiles.get(machine.peek(piece))


def _facing(machine: Machine, piece: int) -> int:
    return maps.facing(machine, piece, tile) if (tile := _tile(machine, piece)) else NOTHING


def _placement(machine: Machine, piece: int, slot: int, facing: int) -> tuple[Orientation, Numbers] | None:
    """How a tile would lie and the slots under it, if it can face that way and is wholly on its map."""
    tile = _tile(machine, piece)
    if not tile or facing not in tile.orientations or not maps.lies_on(machine, tile, slot):
        return None
    slots = maps.footprint(machine, tile.orientations[facing], slot)
    machine.count_evaluations(len(slots))
    return None if NOTHING in slots else (tile.orientations[facing], slots)


def _footprint(machine: Machine, piece: int, slot: int, facing: int) -> Numbers:
    return placed[1] if (placed := _placement(machine, piece, slot, facing)) else ()


def _under(machine: Machine, piece: int) -> Numbers:
    place = NOTHING if piece == NOTHING else machine.position.where[piece]
    if place == NOTHING or not (spot := machine.layout.places[place]).slot:
        return ()
    tile = machine.layout.tiles.get(machine.position.design[piece])
    if not tile or spot.zone not in tile.grids:
        return (place,)
    slots = maps.footprint(machine, tile.orientations[maps.facing(machine, piece, tile)], place)
    return tuple(slot for slot in slots if slot != NOTHING)


def _is_clear(machine: Machine, covered: Cover, piece: int, slots: Numbers) -> bool:
    for slot in slots:
        if (slot in covered.shown and covered.shown[slot][0] != piece) or not maps.has_room(
            machine, covered, piece, slot
        ):
            return False
    return True


def _meetings(
    machine: Machine, covered: Cover, piece: int, orientation: Orientation, slots: Numbers
) -> Iterator[tuple[int, int]]:
    """For each side that would lie against a side of another tile, what the two show."""
    places, steps = machine.layout.places, _lattice(machine, slots[0]).sides.values()
    grid, half = places[places[slots[0]].whole].grid, len(steps) // 2
    for slot, sides in zip(slots, orientation.sides, strict=False):
        column, row = places[slot].at
        for side, (across, down) in enumerate(steps):
            other, theirs = covered.shown.get(grid.get((row + down, column + across), NOTHING), (piece, ()))
            if other != piece and theirs:
                yield sides[side], theirs[side - half]


def _joins_on(machine: Machine, covered: Cover, piece: int, slots: Numbers) -> bool:
    """Whether a tile would be beside another piece of a growing map, or the first on it and over its centre."""
    places, piles = machine.layout.places, machine.position.piles
    whole = places[slots[0]].whole
    if not machine.layout.maps[whole].reach:
        return True
    for near in (near for slot in slots for near in places[slot].neighbours):
        if any(other != piece for other in piles[near] + covered.beyond.get(near, ())):
            maps.check_bounds(machine, whole, slots)
            return True
    return places[whole].centre in slots and machine.contents(whole) in ((), (piece,))


def _has_room(machine: Machine, piece: int, slot: int, facing: int) -> bool:
    placed = _placement(machine, piece, slot, facing)
    return placed is not None and _is_clear(machine, maps.cover(machine), piece, placed[1])


def _fits(machine: Machine, piece: int, slot: int, facing: int) -> bool:
    if not (placed := _placement(machine, piece, slot, facing)):
        return False
    covered = maps.cover(machine)
    return (
        _is_clear(machine, covered, piece, placed[1])
        and all(own == theirs for own, theirs in _meetings(machine, covered, piece, *placed))
        and _joins_on(machine, covered, piece, placed[1])
    )


def _matches(machine: Machine, piece: int, slot: int, facing: int) -> int:
    placed = _placement(machine, piece, slot, facing)
    return (
        sum(own == theirs for own, theirs in _meetings(machine, maps.cover(machine), piece, *placed)) if placed else 0
    )


def _side(machine: Machine, direction: int, slot: int) -> int:
    _, sides = maps.cover(machine).shown.get(slot, (NOTHING, ()))
    by_name = dict(zip(_lattice(machine, slot).sides, sides, strict=False))
    return by_name.get(machine.model.directions.get(direction, ""), NOTHING)


def _joined_by(machine: Machine, start: int, value: int) -> Numbers:
    shown, places = maps.cover(machine).shown, machine.layout.places
    if start not in shown or value not in shown[start][1]:
        return ()
    grid, steps = places[places[start].whole].grid, _lattice(machine, start).sides.values()
    found, waiting = {start}, [start]
    for slot in waiting:
        column, row = places[slot].at
        for side, (across, down) in enumerate(steps):
            near = grid.get((row + down, column + across), NOTHING)
            theirs = shown[near][1] if near in shown and near not in found else ()
            if theirs and shown[slot][1][side] == value == theirs[side - len(steps) // 2]:
                found.add(near)
                waiting.append(near)
    machine.count_evaluations(len(found))
    return tuple(sorted(found))


def _contents(machine: Machine, place: int) -> Numbers:
    return maps.cover(machine).beyond.get(place, ()) + machine.contents(place)


def _pieces(machine: Machine, places: Numbers) -> Numbers:
    """A tile counts once, however many of the slots it covers."""
    found = [piece for place in places for piece in _contents(machine, place)]
    large = {piece for pieces in maps.cover(machine).beyond.values() for piece in pieces}
    return tuple(piece for at, piece in enumerate(found) if piece not in large or piece not in found[:at])


def _overhang(machine: Machine, place: int) -> int:
    places, beyond = machine.layout.places, maps.cover(machine).beyond
    return sum(len(pieces) for slot, pieces in beyond.items() if place in (slot, places[slot].whole))


def _room(machine: Machine, place: int) -> int:
    if not (taken := _overhang(machine, place)):
        return machine.room(place)
    room = machine.layout.places[place].capacity - len(machine.contents(place)) - taken
    return max(0, min(room, len(machine.position.design)))


def _top(machine: Machine, place: int) -> int:
    beyond = maps.cover(machine).beyond.get(place)
    return beyond[-1] if beyond and not machine.position.piles[place] else int(PLACES["top"](machine, place))


OPERATIONS: dict[str, Operation] = {
    "touching": _touching,
    "centre": lambda machine, place: NOTHING if place == NOTHING else machine.layout.places[place].centre,
    "step": _step,
    "part towards": _part_towards,
    "frontier": _frontier,
    "facing": _facing,
    "facing cell": maps.facing_cell,
    "facings": lambda machine, piece: tile.facings if (tile := _tile(machine, piece)) else (),
    "footprint": _footprint,
    "under": _under,
    "tile has room": _has_room,
    "fits": _fits,
    "matches": _matches,
    "side": _side,
    "joined by": _joined_by,
    "slots in use": _slots_in_use,
    "every slot in use": _every_slot_in_use,
    "contents with tiles": _contents,
    "pieces with tiles": _pieces,
    "room with tiles": _room,
    "top with tiles": _top,
}
