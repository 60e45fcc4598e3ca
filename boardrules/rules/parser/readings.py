"""The ways in which some words might be read, and how the best for a type is picked.

Words can mean several things until their place says which type is wanted. Each reading has a cost:
conversions add a little and standard phrases a lot, so that a game's own words always win.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from attrs import evolve, frozen

from boardrules.effects.conversions import conversion, joined, member, overlap, settled
from boardrules.effects.nodes import Convert, Group, Node, Read, Spread, Value
from boardrules.engine.core.types import Kind, Type, list_of

STANDARD_COST = 100
_SPREAD_COST = 3
_COLLECTIONS = (Kind.LIST, Kind.ZONE, Kind.SLOT)


@frozen
class Reading:
    value: Value
    cost: int = 0
    tie: tuple[Node, Node] | None = None
    """Two readings that are equally good, here or in some part of this one."""


def combine(value: Value, parts: Iterable[Reading], cost: int = 0) -> Reading:
    parts = list(parts)
    tie = next((part.tie for part in parts if part.tie), None)
    return Reading(value, cost + sum(part.cost for part in parts), tie)


def cheapest(readings: Iterable[Reading]) -> Reading | None:
    best: Reading | None = None
    for reading in readings:
        if best is None or reading.cost < best.cost:
            best = reading
        elif reading.cost == best.cost and reading.value != best.value:
            best = evolve(best, tie=(best.value, reading.value))
    return best


def distinct(readings: Iterable[Reading]) -> list[Reading]:
    """The best reading of each type."""
    by_type: dict[Type, list[Reading]] = {}
    for reading in readings:
        by_type.setdefault(reading.value.type, []).append(reading)
    return [best for group in by_type.values() if (best := cheapest(group))]


def convert(reading: Reading, wanted: Type) -> Reading | None:
    value = reading.value
    if wanted.kind is Kind.ANY:
        wanted = settled(value.type)
    found = conversion(value.type, wanted)
    if found is None:
        return None
    if found.steps:
        value = Convert(value, type=wanted, span=value.span)
    return Reading(value, reading.cost + found.cost, reading.tie)


def fit(readings: Iterable[Reading], wanted: Type, spread: bool = False) -> Reading | None:
    """The best reading as one type. With `spread`, a list of them will also do."""
    return cheapest(found for reading in readings if (found := _fit(reading, wanted, spread)))


def _fit(reading: Reading, wanted: Type, spread: bool) -> Reading | None:
    direct = convert(reading, wanted)
    if direct or not spread or not wanted.may_be_nothing or not is_collection(reading.value.type):
        return direct
    each = convert(reading, list_of(wanted))
    return each and combine(Spread(each.value, type=wanted, span=each.value.span), [each], _SPREAD_COST)


def is_collection(type: Type) -> bool:
    return settled(type).kind in _COLLECTIONS


def member_types(type: Type, slotted: set[int]) -> Iterator[Type]:
    """What a collection might be taken as a list of: a row is its pieces or its slots."""
    type = settled(type)
    if type.kind in _COLLECTIONS:
        yield member(type)
    inner = member(type) if type.kind is Kind.LIST else type
    if type.kind is Kind.LIST and inner.kind in (Kind.ZONE, Kind.SLOT):
        yield inner.inner
    if inner.kind is Kind.ZONE and (inner.members & slotted or not inner.members):
        yield evolve(inner, kind=Kind.SLOT, name="")


def counted_types(value: Value, slotted: set[int]) -> Iterator[Type]:
    """What a phrase about any list takes it to be of. `hand of opponents` is their pieces, as `hand` is yours."""
    while isinstance(value, Group):
        value = value.value
    of_each = isinstance(value, Read) and any(isinstance(arg, Spread) for arg in value.args)
    return (type for type in member_types(value.type, slotted) if not (of_each and type.kind is Kind.ZONE))


def is_generic(type: Type) -> bool:
    return type.kind is Kind.ANY or (type.item is not None and is_generic(type.item))


def substitute(type: Type, actual: Type) -> Type:
    if type.kind is Kind.ANY:
        return actual
    return evolve(type, item=substitute(type.item, actual)) if type.item and is_generic(type) else type


def unify(slots: Sequence[tuple[Type, list[Reading]]], slotted: set[int]) -> Iterator[Type]:
    """The types that `any` could stand for, given the readings of each slot that has it."""
    for wanted, readings in slots:
        if wanted.kind is Kind.VARIABLE:
            types = (found.value.type for found in readings)
            each = (type.inner if type.kind is Kind.LIST else type for type in types)
            yield from (type.inner for type in each if type.kind is Kind.VARIABLE)
            return
    candidates = [
        [candidate for found in readings for candidate in _candidates(wanted, found.value, slotted)]
        for wanted, readings in slots
    ]
    for first, *others in product(*candidates):
        both = joined(first, others[0]) if others else first
        if both and all(overlap(first, other) for other in others):
            yield both


def _candidates(wanted: Type, value: Value, slotted: set[int]) -> Iterable[Type]:
    if wanted.kind is not Kind.LIST:
        return [settled(value.type)]
    members = counted_types(value, slotted)
    return [type.inner for type in members if type.kind is Kind.LIST] if wanted.inner.is_group else members


def common(readings: Sequence[list[Reading]]) -> Iterator[Type]:
    """The types in which each of several values has a reading."""
    types = [settled(found.value.type) for found in readings[0]]
    for more in readings[1:]:
        pairs = product(types, (settled(found.value.type) for found in more))
        types = list(dict.fromkeys(both for first, second in pairs if (both := joined(first, second))))
    yield from types
    lists = [[found.value.type for found in some if is_collection(found.value.type)] for some in readings]
    if not types and len(lists) == 2:
        yield from (
            list_of(both) for first, second in product(*lists) if (both := joined(member(first), member(second)))
        )
