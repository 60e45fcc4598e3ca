"""Zones and slots."""

from collections.abc import Callable

from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.interpreter.operations.basics import Operation, Values, entry
from boardrules.engine.state.layout import UNLIMITED, Place
from boardrules.engine.state.machine import Table


def _about(answer: Callable[[Place], Datum], blank: Datum = NOTHING) -> Operation:
    return lambda table, place: blank if place == NOTHING else answer(table.layout.places[place])


def _top(table: Table, count: int, place: int) -> Values:
    if place == NOTHING:
        return ()
    spot, pile = table.layout.places[place], table.contents(place)
    return (pile[::-1] if spot.slot else pile)[: max(0, min(count, _fixed(table, place)))]


def _fixed(table: Table, place: int) -> int:
    spot = table.layout.places[place]
    if spot.slot or spot.columns:
        return len(table.contents(place))
    count, (top, bottom) = len(table.position.piles[place]), table.position.ends.get(place, (0, 0))
    return count if top + bottom == count else top


def _top_piece(table: Table, place: int) -> int:
    if place in table.position.ends and table.position.ends[place][0]:
        return table.position.piles[place][0]
    return int(entry(table, 1, _top(table, 1, place)))


def _bottom(table: Table, place: int) -> int:
    pile = table.contents(place)
    last = pile[0 if table.layout.places[place].slot else -1] if pile else NOTHING
    return NOTHING if last == NOTHING or table.is_loose(last) else last


def _slot_at(table: Table, number: int, place: int) -> int:
    slots = () if place == NOTHING else table.layout.places[place].slots
    return int(entry(table, number, slots))


def _place(table: Table, *key: int) -> int:
    return table.layout.place_of.get(key, NOTHING)


def _is_limited(table: Table, place: int) -> bool:
    spot = table.layout.places[place]
    return bool(spot.columns) or spot.capacity < UNLIMITED


def _wants_refilling(table: Table, place: int) -> bool:
    at_once = table.model.zones[table.layout.places[place].zone].refill_at_once
    return at_once and (_is_limited(table, place) or not table.position.piles[place])


def only_place(table: Table, zones: Values, place: int, slot: bool = False) -> int:
    spot = None if place == NOTHING else table.layout.places[place]
    return place if spot and (not zones or spot.zone in zones) and (spot.slot or not slot) else NOTHING


def within(table: Table, place: int, places: Values) -> bool:
    return place in places or (place != NOTHING and table.layout.places[place].whole in places)


def _slot_field(table: Table, field: int, slot: int) -> Datum:
    return table.layout.slot_fields[field].get(slot, table.model.fields[field].type.blank)


OPERATIONS: dict[str, Operation] = {
    "place": _place,
    "contents": lambda table, place: table.contents(place),
    "pieces": lambda table, places: tuple(piece for place in places for piece in table.contents(place)),
    "loose": lambda table, place: table.loose(place),
    "room": lambda table, place: table.room(place),
    "fixed": _fixed,
    "top several": _top,
    "top": _top_piece,
    "bottom": _bottom,
    "source": _about(lambda place: place.source),
    "shuffled": lambda table, place: table.model.zones[table.layout.places[place].zone].kind in ("deck", "bag"),
    "limited": _is_limited,
    "wants refilling": _wants_refilling,
    "slots": _about(lambda place: place.slots, ()),
    "neighbours": _about(lambda place: place.neighbours, ()),
    "slot number": _about(lambda place: place.number, 0),
    "slot at": _slot_at,
    "numbered slot": lambda table, zone, number, *holder: _slot_at(table, number, _place(table, zone, *holder)),
    "named slot": lambda table, zone, index, *holder: table.layout.named_slots.get(
        (_place(table, zone, *holder), index), NOTHING
    ),
    "every slot": lambda table, zones: tuple(
        slot for place in table.layout.places if place.zone in zones for slot in place.slots
    ),
    "slot field": _slot_field,
    "only zone": only_place,
    "only slot": lambda table, zones, place: only_place(table, zones, place, slot=True),
    "within": within,
}
