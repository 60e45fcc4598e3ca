"""Writes value primitives: folded to a constant if possible, else in an inline form, else as a call."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Literal, TypeAlias, TypeVar

from boardrules.engine.compiler.source import Source, Term
from boardrules.engine.core.model import Holding, Zone
from boardrules.engine.core.primitives import VALUE_PRIMITIVES, Reads
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.interpreter.operations import OPERATIONS
from boardrules.engine.state.layout import Place
from boardrules.engine.state.machine import Fault

Secrecy = Literal["nobody", "seat", "everyone"]
"""For which observers code must note that a value depends on something hidden from them."""
Form: TypeAlias = Callable[..., Term | None]
_Fact = TypeVar("_Fact")


class OperationWriter:
    def __init__(self, source: Source, forms: Mapping[str, Form], secrecy: Secrecy, seat: Term) -> None:
        self.source = source
        self.unit = source.unit
        self.layout = source.unit.layout
        self.model = source.unit.program.model
        self.secrecy = secrecy
        self.seat = seat
        self.reads_secrets = False
        """Whether any code so far may have looked at something hidden."""
        self._forms = forms
        self._by_design: dict[str, tuple[Hashable, Callable[[int], Datum], Term]] = {}
        """How each piece of code that `by_design` has given came about."""

    def apply(self, name: str, *args: Term) -> Term:
        if VALUE_PRIMITIVES[name].reads is Reads.LAYOUT and all(arg.known for arg in args):
            try:
                return self._described(name, args, self.unit.constant(self.fold(name, *(a.value for a in args))))
            except Fault:
                return self.call(name, *args)
        if name in ("first", "last") and args[0].code in self._by_design and all(arg.known for arg in args[1:]):
            (key, listed, design), blank = self._by_design[args[0].code], [arg.value for arg in args[1:]]
            return self.by_design((name, key, *blank), lambda one: self.fold(name, listed(one), *blank), design)
        form = self._forms.get(name)
        return self._described(name, args, (form and form(self, *args)) or self.call(name, *args))

    def general(self, name: str, *args: Term) -> str:
        """The code of a call to the interpreter's implementation of a primitive."""
        self.reads_secrets |= VALUE_PRIMITIVES[name].reads is Reads.SECRETS
        return f"{self.unit.refer(OPERATIONS[name])}(M, {', '.join(arg.code for arg in args)})"

    def call(self, name: str, *args: Term) -> Term:
        return Term(self.source.call(self.general(name, *args)))

    def fold(self, name: str, *args: Datum) -> Datum:
        return OPERATIONS[name](self.unit.constant_folder, *args)

    def _described(self, name: str, args: Sequence[Term], term: Term) -> Term:
        """Adds to a term what is known of every result of its primitive."""
        spec = VALUE_PRIMITIVES[name]
        if name in ("place", "named slot", "numbered slot"):
            shared = self.model.zones[args[0].value].holder.kind is Holding.SHARED
            own = shared or args[-1].code == self.seat.code
            return term._replace(zones=frozenset({args[0].value}), slot=name != "place", own=own)
        if name == "cell":
            return term._replace(store=args[0].value)
        if spec.same_zone:
            term = term._replace(zones=args[-1].zones, own=args[-1].own, slot=True)
        if spec.picks_from is not None:
            listed, one = args[spec.picks_from], spec.result.kind is not Kind.LIST
            if term.known:
                return self.member(listed, term.value)
            return listed.named(term.code)._replace(
                present=listed.present and not one, unique=listed.unique and not one
            )
        if name == "every slot":
            term = term._replace(zones=frozenset(args[0].value), slot=True)
        if spec.distinct and not term.known:
            return term._replace(present=True, unique=True)
        return term._replace(small=True) if spec.small else term

    def member(self, listed: Term, value: Datum) -> Term:
        """A known member, or some known members, of a list."""
        return self.unit.constant(value)._replace(zones=listed.zones, slot=listed.slot, own=listed.own)

    def or_blank(self, subject: Term, code: str, blank: Datum) -> str:
        return code if subject.present else f"({code} if {subject.code} >= 0 else {self.unit.constant(blank).code})"

    def by_place(self, key: Hashable, answer: Callable[[Place], Datum], place: Term, blank: Datum = NOTHING) -> Term:
        places = self.layout.places

        def about(at: int) -> Datum:
            return blank if at == NOTHING else answer(places[at])

        if place.known:
            return self.unit.constant(about(place.value))
        return Term(f"{self.unit.lookup(key, about, len(places))}[{place.code}]")

    def by_design(self, key: Hashable, answer: Callable[[int], Datum], design: Term) -> Term:
        code = f"{self.unit.lookup(key, answer, len(self.model.designs))}[{design.code}]"
        self._by_design[code] = key, answer, design
        return Term(code)

    def common(self, place: Term, key: str, fact: Callable[[Place], _Fact]) -> _Fact | None:
        """A fact about a place, if it is the same for every place that this may be."""
        places = self.layout.places
        if place.known:
            return fact(places[place.value]) if place.present else None

        def shared() -> _Fact | None:
            fitting = (one for one in places if not place.zones or one.zone in place.zones)
            facts = {fact(one) for one in fitting if place.slot in (None, bool(one.slot))}
            return facts.pop() if len(facts) == 1 else None

        return self.unit.cached((key, place.zones, place.slot), shared)

    def slot_count(self, place: Term) -> int | None:
        return self.common(place, "slot count", lambda one: len(one.slots))

    def lies_only_in(self, piece: Term, test: Callable[[Zone], bool]) -> bool:
        zones = self.model.zones
        return all(test(zones[zone]) for zone in piece.piece_zones or range(len(zones)))

    def is_in_sight(self, piece: Term) -> bool:
        audiences = ("everyone", "owner") if self.secrecy == "seat" and piece.own else ("everyone",)
        return self.secrecy == "nobody" or self.lies_only_in(piece, lambda zone: zone.seen_by in audiences)

    def held_by(self, name: str, keys: Sequence[Term], holding: Holding, symbols: int = 0) -> Term:
        """A place or a cell, looked up in nested tuples by the keys that are known only in play."""
        layout = self.layout
        holders = {Holding.PLAYER: layout.seats, Holding.PIECE: len(layout.homes), Holding.SLOT: len(layout.places)}
        sizes = [symbols] * bool(symbols) + [holders.get(holding, 0)] * (holding is not Holding.SHARED)
        fixed = [key.value for key in keys[: len(keys) - len(sizes)]]
        while keys[len(fixed)].known:
            fixed.append(keys[len(fixed)].value)
            sizes.pop(0)

        def answers(known: tuple[int, ...], left: list[int]) -> Datum:
            if not left:
                return self.fold(name, *known)
            return tuple(answers((*known, one), left[1:]) for one in (*range(left[0]), NOTHING))

        nested = self.unit.cached((name, *fixed), lambda: answers(tuple(fixed), sizes))
        present = len(sizes) == 1 and keys[-1].present and NOTHING not in nested[:-1]
        return Term(self.unit.refer(nested) + "".join(f"[{key.code}]" for key in keys[len(fixed) :]), present=present)
