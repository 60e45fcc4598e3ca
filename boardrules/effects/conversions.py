"""Implicit conversions between types. The checker uses their costs, and the lowering their steps."""

from functools import cache
from typing import TypeAlias

from attrs import evolve, frozen

from boardrules.engine.core.types import NUMBER, Kind, Type, design_of, list_of


@frozen
class Narrow:
    """Gives nothing unless the value is of this type."""

    type: Type


@frozen
class ForAll:
    """Converts each member of a list."""

    steps: tuple["Step", ...]
    flatten: bool = False


Step: TypeAlias = str | Narrow | ForAll
"""A string names an operation of the engine."""


@frozen
class Conversion:
    cost: int
    steps: tuple[Step, ...] = ()

    def after(self, step: Step, cost: int) -> "Conversion":
        return Conversion(self.cost + cost, (step, *self.steps))


@cache
def conversion(source: Type, wanted: Type) -> Conversion | None:
    if wanted.kind is Kind.ANY:
        return Conversion(0)
    if source.kind is Kind.NOTHING:
        if wanted.kind in (Kind.LIST, Kind.COST):
            return Conversion(1, ("as list",))
        return Conversion(0) if wanted.may_be_nothing else None
    if source.kind is wanted.kind:
        return _within_kind(source, wanted)
    if source.kind in (Kind.COUNTER, Kind.VARIABLE):
        return _through("recall" if settled(source).may_be_nothing else "read", settled(source), wanted, 0)
    if source.kind is Kind.PIECE and wanted.kind is Kind.DESIGN:
        return _through("design", design_of(source), wanted, 2)
    if source.kind is Kind.SLOT and wanted.kind is Kind.ZONE:
        return Conversion(1)
    if wanted.kind is Kind.LIST:
        return _to_list(source, wanted)
    return None


def _through(step: Step, between: Type, wanted: Type, cost: int) -> Conversion | None:
    rest = conversion(between, wanted)
    return rest and rest.after(step, cost)


def _within_kind(source: Type, wanted: Type) -> Conversion | None:
    if source.kind is Kind.VARIABLE:
        return Conversion(0) if conversion(wanted.inner, source.inner) else None
    if source.kind is Kind.LIST:
        if each := conversion(source.inner, wanted.inner):
            return Conversion(each.cost, (ForAll(each.steps),) if each.steps else ())
        if source.inner.kind in (Kind.ZONE, Kind.SLOT) and (each := _inside(source.inner, wanted)):
            return Conversion(each.cost + 1, (ForAll(each.steps, flatten=True),))
        return None
    if not wanted.members or (source.members and source.members <= wanted.members):
        return Conversion(0)
    if source.members and not source.members & wanted.members:
        return None
    return Conversion(1, (Narrow(wanted),))


def _inside(place: Type, wanted: Type) -> Conversion | None:
    if wanted.inner.kind is Kind.SLOT and place.kind is Kind.ZONE:
        return _through("slots", list_of(evolve(place, kind=Kind.SLOT, name="")), wanted, 3)
    return _through("contents", list_of(place.inner), wanted, 2)


def _to_list(source: Type, wanted: Type) -> Conversion | None:
    if source.kind in (Kind.ZONE, Kind.SLOT) and (inside := _inside(source, wanted)):
        return inside
    if one := conversion(source, wanted.inner):
        wrap = "as list" if wanted.inner.may_be_nothing and source.may_be_nothing else "list"
        return Conversion(one.cost + 4, (*one.steps, wrap))
    return None


def settled(type: Type) -> Type:
    """The type that a value has once a counter or a variable has been read."""
    if type.kind is Kind.COUNTER:
        return NUMBER
    return type.inner if type.kind is Kind.VARIABLE else type


def member(type: Type) -> Type:
    """What a value holds if it is read as a list."""
    type = settled(type)
    return settled(type.inner) if type.kind in (Kind.LIST, Kind.ZONE, Kind.SLOT) else type


def joined(first: Type, second: Type) -> Type | None:
    """The narrowest type that has the values of both."""
    if Kind.NOTHING in (first.kind, second.kind):
        other = second if first.kind is Kind.NOTHING else first
        return other if conversion(first, other) and conversion(second, other) else None
    kinds = {first.kind, second.kind}
    kind = _WIDER.get(frozenset(kinds), first.kind if len(kinds) == 1 else None)
    if kind is None:
        return None
    item = joined(first.item, second.item) if first.item and second.item else None
    if kind is Kind.LIST and item is None:
        return None
    both = Type(kind, first.members | second.members if first.members and second.members else frozenset(), item)
    named = first.name if first.name == second.name else ""
    return next((type for type in (first, second) if type == both), evolve(both, name=named))


def overlap(first: Type, second: Type) -> bool:
    """Whether a value of one could ever equal a value of the other."""
    comparable = first.members and second.members
    return bool(joined(first, second)) and not (comparable and not first.members & second.members)


_WIDER = {frozenset({Kind.PIECE, Kind.DESIGN}): Kind.DESIGN, frozenset({Kind.ZONE, Kind.SLOT}): Kind.ZONE}
