"""Zones and slots."""

from functools import partial, reduce

from boardrules.engine.compiler.operations.basics import entry
from boardrules.engine.compiler.source import Term
from boardrules.engine.compiler.writer import Form, OperationWriter
from boardrules.engine.core.primitives import VALUE_PRIMITIVES, Reads
from boardrules.engine.core.types import NOTHING, SLOT, ZONE, Kind
from boardrules.engine.state.layout import UNLIMITED, Place

_FEW_SLOTS = 12


def _tabulated(name: str, writer: OperationWriter, *args: Term) -> Term | None:
    """An operation that depends only on the layout and a place, which is its last argument."""
    if not all(arg.known for arg in args[:-1]):
        return None
    fixed = tuple(arg.value for arg in args[:-1])
    answer, place, places = partial(writer.fold, name, *fixed), args[-1], writer.layout.places
    if place.present and place.zones and VALUE_PRIMITIVES[name].result.kind is not Kind.LIST:
        # Folding `source` and `limited` drops the code for refilling from every draw that cannot need it.
        fitting = (
            at for at, one in enumerate(places) if one.zone in place.zones and place.slot in (None, bool(one.slot))
        )
        possible = writer.unit.cached((name, fixed, place.zones, place.slot), lambda: set(map(answer, fitting)))
        if len(possible) == 1:
            return writer.unit.constant(*possible)
    return Term(f"{writer.unit.lookup((name, fixed), answer, len(places))}[{place.code}]")


def _slot_at(writer: OperationWriter, number: Term, place: Term) -> Term | None:
    return _tabulated("slot at", writer, number, place) or entry(writer, number, writer.apply("slots", place))


def _place(writer: OperationWriter, *keys: Term) -> Term:
    return writer.held_by("place", keys, writer.model.zones[keys[0].value].holder.kind)


def _slot_piles(place: Term, count: int) -> str:
    return f"piles[{place.code} + 1 : {place.code} + {count + 1}]"


def _contents(writer: OperationWriter, place: Term) -> Term:
    if place.value == NOTHING:
        return writer.unit.constant(())
    place, slots = writer.source.atom(place), writer.slot_count(place)
    code = f"piles[{place.code}]"
    if slots is None:
        code = f"(M.contents({place.code}) if {writer.apply('slots', place).code} else {code})"
    elif slots and slots <= _FEW_SLOTS and place.known:
        code = f"({' + '.join(f'piles[{slot}]' for slot in writer.layout.places[place.value].slots)})"
    elif slots:
        code = f"sum({_slot_piles(place, slots)}, ())" if slots <= _FEW_SLOTS else f"M.contents({place.code})"
    zones = frozenset({writer.layout.places[place.value].zone}) if place.known else place.zones
    lone = slots == 0 and writer.common(place, "capacity", lambda one: one.capacity) == 1
    code = writer.or_blank(place, code, ())
    return Term(code, present=True, piece_zones=zones, own=place.own, unique=True, lone=lone)


def _pieces(writer: OperationWriter, places: Term) -> Term | None:
    if not (places.known and 0 < len(places.value) <= _FEW_SLOTS):
        return None
    parts = [_contents(writer, writer.member(places, place)) for place in places.value]
    code = f"({' + '.join(part.code for part in parts)})"
    return reduce(lambda one, other: one.either(other, ""), parts).named(code)._replace(unique=False)


def _room(writer: OperationWriter, place: Term) -> Term | None:
    places, most = writer.layout.places, len(writer.layout.homes)
    slots, capacity = writer.slot_count(place), writer.common(place, "capacity", lambda one: one.capacity)
    if capacity == UNLIMITED and slots == 0 and place.present:
        return writer.unit.constant(most)
    place = writer.source.atom(place)
    if slots is None:
        return None
    if not slots:
        if not writer.common(place, "tight", lambda one: one.capacity <= most or one.capacity == UNLIMITED):
            return None
        limit = writer.by_place("limit", lambda one: one.capacity, place).code if capacity is None else capacity
        code = f"({limit} - len(piles[{place.code}]))"
        return Term(writer.or_blank(place, code if capacity and capacity <= most else f"min({code}, {most})", 0))
    if capacity is None:
        return None
    single = writer.common(place, "single", lambda one: all(places[slot].capacity == 1 for slot in one.slots))
    piles = _slot_piles(place, slots)
    code = f"{piles}.count(())" if single else f"({capacity} - sum(map(len, {piles})))"
    return Term(writer.or_blank(place, code if capacity <= most else f"min({code}, {most})", 0))


def _fixed(writer: OperationWriter, place: Term) -> Term:
    def slotted(one: Place) -> bool:
        return bool(one.slot or one.columns)

    at = (place := writer.source.atom(place)).code
    top, size = f"ends[{at}][0]", f"len(piles[{at}])"
    plain = f"(({top} if {top} + ends[{at}][1] < {size} else {size}) if {at} in ends else 0)"
    if writer.common(place, "slotted", slotted) is False:
        return Term(plain)
    return Term(f"({writer.general('fixed', place)} if {writer.by_place('slotted', slotted, place).code} else {plain})")


def _top(writer: OperationWriter, place: Term) -> Term:
    place = writer.source.atom(place)
    fixed = f"{place.code} in ends and ends[{place.code}][0]"
    return Term(f"(piles[{place.code}][0] if {fixed} else {writer.general('top', place)})")


def _wants_refilling(writer: OperationWriter, place: Term) -> Term:
    zones = writer.model.zones
    if writer.common(place, "at once", lambda one: zones[one.zone].refill_at_once) is False:
        return writer.unit.constant(0)
    place = writer.source.atom(place)
    at_once = writer.by_place("at once", lambda one: zones[one.zone].refill_at_once, place, False)
    return Term(f"({at_once.code} and {writer.general('wants refilling', place)})")


_OF_A_PLACE = [
    name
    for name, spec in VALUE_PRIMITIVES.items()
    if spec.reads is Reads.LAYOUT and spec.parameters[-1:] in ((ZONE,), (SLOT,))
]

FORMS: dict[str, Form] = {
    **{name: partial(_tabulated, name) for name in _OF_A_PLACE},
    "slot at": _slot_at,
    "place": _place,
    "contents": _contents,
    "pieces": _pieces,
    "room": _room,
    "fixed": _fixed,
    "top": _top,
    "wants refilling": _wants_refilling,
}
