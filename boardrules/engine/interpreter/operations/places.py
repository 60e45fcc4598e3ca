"""Zones and slots."""

from collections.abc import Callable

from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.interpreter.operations.basics import Operation, entry
from boardrules.engine.state.layout import UNLIMITED, Place
from boardrules.engine.state.machine import Machine


def _about(answer: Callable[[Place], Datum], blank: Datum = NOTHING) -> Operation:
    return lambda machine, place: blank if place == NOTHING else answer(machine.layout.places[place])


def _top(machine: Machine, count: int, place: int) -> Numbers:
    if place == NOTHING:
        return ()
    spot, pile = machine.layout.places[place], machine.contents(place)
    return (pile[::-1] if spot.slot else pile)[: max(0, min(count, _fixed(machine, place)))]


def _fixed(machine: Machine, place: int) -> int:
    spot = machine.layout.places[place]
    if spot.slot or spot.columns:
        return len(machine.contents(place))
    count, (top, bottom) = len(machine.position.piles[place]), machine.position.ends.get(place, (0, 0))
    return count if top + bottom == count else top


def _top_piece(machine: Machine, place: int) -> int:
    if place in machine.position.ends and machine.position.ends[place][0]:
        return machine.position.piles[place][0]
    return next(iter(_top(machine, 1, place)), NOTHING)


def _bottom(machine: Machine, place: int) -> int:
    pile = machine.contents(place)
    last = pile[0 if machine.layout.places[place].slot else -1] if pile else NOTHING
    return NOTHING if last == NOTHING or machine.is_loose(last) else last


def _slot_at(machine: Machine, number: int, place: int) -> int:
    slots = () if place == NOTHING else machine.layout.places[place].slots
    return int(entry(machine, number, slots))


def _place(machine: Machine, *key: int) -> int:
    return machine.layout.place_of.get(key, NOTHING)


def _is_limited(machine: Machine, place: int) -> bool:
    spot = machine.layout.places[place]
    return bool(spot.columns) or spot.capacity < UNLIMITED


def _wants_refilling(machine: Machine, place: int) -> bool:
    at_once = machine.model.zones[machine.layout.places[place].zone].refill_at_once
    return at_once and (_is_limited(machine, place) or not machine.position.piles[place])


def only_place(machine: Machine, zones: Numbers, place: int, slot: bool = False) -> int:
    spot = None if place == NOTHING else machine.layout.places[place]
    return place if spot and (not zones or spot.zone in zones) and (spot.slot or not slot) else NOTHING


def within(machine: Machine, place: int, places: Numbers) -> bool:
    return place in places or (place != NOTHING and machine.layout.places[place].whole in places)


def _slot_field(machine: Machine, field: int, slot: int) -> Datum:
    return machine.layout.slot_fields[field].get(slot, machine.model.fields[field].type.blank)


OPERATIONS: dict[str, Operation] = {
    "place": _place,
    "contents": Machine.contents,
    "pieces": lambda machine, places: tuple(piece for place in places for piece in machine.contents(place)),
    "loose": Machine.loose,
    "room": Machine.room,
    "fixed": _fixed,
    "top several": _top,
    "top": _top_piece,
    "bottom": _bottom,
    "source": _about(lambda place: place.source),
    "shuffled": lambda machine, place: machine.model.zones[machine.layout.places[place].zone].kind in ("deck", "bag"),
    "limited": _is_limited,
    "wants refilling": _wants_refilling,
    "slots": _about(lambda place: place.slots, ()),
    "neighbours": _about(lambda place: place.neighbours, ()),
    "slot number": _about(lambda place: place.number, 0),
    "slot at": _slot_at,
    "numbered slot": lambda machine, zone, number, *holder: _slot_at(machine, number, _place(machine, zone, *holder)),
    "named slot": lambda machine, zone, index, *holder: machine.layout.named_slots.get(
        (_place(machine, zone, *holder), index), NOTHING
    ),
    "every slot": lambda machine, zones: tuple(
        slot for place in machine.layout.places if place.zone in zones for slot in place.slots
    ),
    "slot field": _slot_field,
    "only zone": only_place,
    "only slot": lambda machine, zones, place: only_place(machine, zones, place, slot=True),
    "within": within,
}
