"""Inline forms of the commonest operations. Each means just what the engine's own operation means.

Those that depend only on the layout become tables, whose last entry answers for `nothing`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from boardrules.compiler.source import Source, Term
from boardrules.core.model import CONTROLLER, ELIMINATED, EXTRA_TURNS, Holding, Zone
from boardrules.core.program import SETTLING
from boardrules.core.types import NOTHING, Datum
from boardrules.engine.evaluation import Evaluator
from boardrules.engine.operations import OPERATIONS, checked
from boardrules.engine.table import Fault

Care = Literal["nobody", "seat", "everyone"]
"""Of whom it matters whether they could have worked a value out."""

_PLAIN = {
    "=": "({0} == {1})",
    "<": "({0} < {1})",
    ">": "({0} > {1})",
    "<=": "({0} <= {1})",
    ">=": "({0} >= {1})",
    "not": "(not {0})",
    "among": "({0} in {1})",
    "has": "({1} in {0})",
    "empty": "(not {0})",
    "any": "(len({0}) > 0)",
    "count": "len({0})",
}
_PURE = {*_PLAIN, "+", "-", "*", "/", "remainder", "list", "as list", "without", "without one", "sum", "highest"}
_PURE |= {"lowest", "first", "last", "entry", "position", "different", "reversed", "cost", "counter cost"}
_OF_LAYOUT = {"place", "cell", "slots", "neighbours", "slot number", "slot at", "numbered slot", "named slot"}
_OF_LAYOUT |= {"slot field", "source", "limited", "shuffled", "row", "column", "slot in grid", "whole row"}
_OF_LAYOUT |= {"whole column", "every slot", "only zone", "only slot", "only symbol", "only design", "within"}
_OF_LAYOUT |= {"all players", "seat", "player count", "automatic", "faces", "field", "extra turns", "slot abilities"}
_PUBLIC = {*_PURE, *_OF_LAYOUT, "range", "join", "contents", "pieces", "loose", "room", "fixed", "top", "top several"}
_PUBLIC |= {"bottom", "wants refilling", "zone of", "slot of", "carrier", "controller", "face up", "could be first"}
_PUBLIC |= {"copy in", "nearest copy", "blind", "lookalikes", "players", "players from", "player after", "supply"}
_PUBLIC |= {"player before", "eliminated", "anyone left", "turns taken", "still in", "owner", "control", "distance"}

_BY_PLACE = {"slots": 0, "neighbours": 0, "slot number": 0, "row": 0, "column": 0, "source": 0, "slot field": 1}
_BY_PLACE |= {"only zone": 1, "only slot": 1, "slot abilities": 1, "slot at": 1, "whole row": 1, "whole column": 1}


class Primitives:
    def __init__(self, source: Source, care: Care, seat: str) -> None:
        self.source = source
        self.unit = source.unit
        self.care = care
        self.seat = seat
        self.peeked = False
        """Whether any code so far may have looked at something hidden."""
        self._still = Evaluator(self.unit.program, self.unit.layout, self.unit.layout.start)

    def apply(self, name: str, args: list[Term]) -> Term:
        if (name in _PURE or name in _OF_LAYOUT) and all(arg.known for arg in args):
            try:
                return self._described(name, args, self.unit.constant(self._answer(name, *(a.value for a in args))))
            except Fault:
                pass
        if name in _PLAIN:
            return Term(_PLAIN[name].format(*(arg.code for arg in args)))
        special = getattr(self, "_" + name.replace(" ", "_"), None) if name.replace(" ", "").isalpha() else None
        term = self._arithmetic(name, args) or (special and special(*args)) or self._by_place(name, args)
        return self._described(name, args, term or self.call(name, args))

    def call(self, name: str, args: Sequence[Term]) -> Term:
        self.peeked |= name not in _PUBLIC
        operation = self.unit.refer(OPERATIONS[name])
        return Term(self.source.let(f"{operation}(T, {', '.join(arg.code for arg in args)})"))

    def _answer(self, name: str, *args: Datum) -> Datum:
        return OPERATIONS[name](self._still, *args)

    def _table(self, key: object, answer: Callable[[int], Datum], size: int) -> str:
        return self.unit.keep(key, lambda: tuple(map(answer, (*range(size), NOTHING))))

    def _described(self, name: str, args: list[Term], term: Term) -> Term:
        if name == "place":
            return term._replace(zones=frozenset({args[0].value}), own=len(args) == 1 or args[-1].code == self.seat)
        if name == "join":
            return args[0].either(args[1], term.code)._replace(unique=False)
        if name == "cell":
            return term._replace(store=args[0].value)
        if name in ("slots", "neighbours", "whole row", "whole column"):
            return term._replace(zones=args[-1].zones, own=args[-1].own, slot=True, sure=True, unique=True)
        if name in ("slot at", "slot in grid"):
            return term._replace(zones=args[-1].zones, own=args[-1].own, slot=True)
        if name in ("first", "last", "entry", "without", "reversed", "different") and not term.known:
            listed = args[name == "entry"]
            one = name in ("first", "last", "entry")
            return listed.named(term.code)._replace(sure=listed.sure and not one, unique=listed.unique and not one)
        return term._replace(sure=True, unique=True) if name in ("range", "players", "players from") else term

    def _arithmetic(self, name: str, args: list[Term]) -> Term | None:
        if name not in ("+", "-", "*"):
            return None
        number = self.source.let(f"{args[0].code} {name} {args[1].code}")
        with self.source.block(f"if not -1000000000 < {number} < 1000000000"):
            self.source.line(f"{self.unit.refer(checked)}({number})")
        return Term(number)

    def _by_place(self, name: str, args: list[Term]) -> Term | None:
        if name not in _BY_PLACE or not all(arg.known for arg in args[:-1]):
            return None
        fixed = tuple(arg.value for arg in args[:-1])
        table = self._table((name, fixed), partial(self._answer, name, *fixed), len(self.unit.layout.places))
        return Term(f"{table}[{args[-1].code}]")

    def _or_blank(self, subject: Term, code: str, blank: Datum) -> str:
        return code if subject.sure else f"({code} if {subject.code} >= 0 else {self.unit.constant(blank).code})"

    def _entering(self) -> Term:
        return self.unit.constant(0)

    def _unsettled(self) -> Term | None:
        return None if SETTLING in self.unit.program.heard else self.unit.constant(0)

    def _on_the_way(self, _: Term) -> Term:
        return self.unit.constant(1)

    def _list(self, *items: Term) -> Term:
        return Term(f"({''.join(item.code + ', ' for item in items)})", sure=all(item.sure for item in items))

    def _first(self, things: Term, blank: Term | None = None) -> Term:
        return self._end(things, 0, blank)

    def _last(self, things: Term, blank: Term | None = None) -> Term:
        return self._end(things, -1, blank)

    def _end(self, things: Term, index: int, blank: Term | None) -> Term:
        listed = self.source.atom(things).code
        return Term(f"({listed}[{index}] if {listed} else {blank.code if blank else NOTHING})")

    def _entry(self, number: Term, things: Term, blank: Term | None = None) -> Term:
        at, listed = self.source.atom(number).code, self.source.atom(things).code
        return Term(f"({listed}[{at} - 1] if 0 < {at} <= len({listed}) else {blank.code if blank else NOTHING})")

    def _slot_at(self, number: Term, place: Term) -> Term | None:
        return None if number.known else self._entry(number, self.apply("slots", [place]))

    def _held(self, name: str, keys: Sequence[Term], holding: Holding, symbols: int = 0) -> Term | None:
        """A place or a cell, from a table by the keys that are known only in play."""
        layout = self.unit.layout
        holders = {Holding.PLAYER: layout.seats, Holding.PIECE: len(layout.homes), Holding.SLOT: len(layout.places)}
        sizes = [symbols] * bool(symbols) + [holders.get(holding, 0)] * (holding is not Holding.SHARED)
        fixed = [key.value for key in keys[: len(keys) - len(sizes)]]
        for key in keys[len(fixed) :]:
            if not key.known:
                break
            fixed.append(key.value)
            sizes.pop(0)

        def answers(known: tuple[int, ...], left: list[int]) -> Datum:
            if not left:
                return self._answer(name, *known)
            return tuple(answers((*known, one), left[1:]) for one in (*range(left[0]), NOTHING))

        table = self.unit.keep((name, *fixed), lambda: answers(tuple(fixed), sizes))
        return Term(table + "".join(f"[{key.code}]" for key in keys[len(fixed) :]))

    def _place(self, *keys: Term) -> Term | None:
        return self._held("place", keys, self.unit.program.model.zones[keys[0].value].holder.kind)

    def _cell(self, *keys: Term) -> Term | None:
        model = self.unit.program.model
        symbols = len(model.symbols) if model.stores[keys[0].value].symbols else 0
        return self._held("cell", keys, Holding(keys[1].value), symbols)

    def _own_cell(self, store: int, seat: Term) -> Term:
        return self.apply("cell", [self.unit.constant(store), self.unit.constant(int(Holding.PLAYER)), seat])

    def _extra_turns(self, seat: Term) -> Term:
        return self._own_cell(EXTRA_TURNS, seat)

    def _read(self, cell: Term, blank: int = 0) -> Term | None:
        store = None if cell.store is None else self.unit.program.model.stores[cell.store]
        on_piece = store and (cell.store or 0) > CONTROLLER and any(one.kind is Holding.PIECE for one in store.holders)
        if self.care != "nobody" and (store is None or store.seen_by != "everyone" or on_piece):
            return None
        cell = self.source.atom(cell)
        return Term(self._or_blank(cell, f"{self.source.part('cells')}[{cell.code}]", blank))

    def _recall(self, cell: Term) -> Term | None:
        return self._read(cell, NOTHING)

    def _eliminated(self, seat: Term) -> Term | None:
        return self._read(self._own_cell(ELIMINATED, seat), 1)

    def _automatic(self, seat: Term) -> Term:
        return Term(f"({seat.code} >= {self.unit.layout.players})")

    def is_flat(self, place: Term) -> bool:
        """Whether a place is known to hold its pieces itself, not in slots."""
        return place.slot or self.all_zones(place, lambda zone: not zone.slotted)

    def _contents(self, place: Term) -> Term:
        place, piles = self.source.atom(place), self.source.part("piles")
        code = self._or_blank(place, f"{piles}[{place.code}]", ())
        if not self.is_flat(place):
            code = f"(T.contents({place.code}) if {self.apply('slots', [place]).code} else {code})"
        return Term(code, sure=True, zones=place.zones, own=place.own, unique=True)

    def all_zones(self, term: Term, test: Callable[[Zone], bool]) -> bool:
        return bool(term.zones) and all(test(self.unit.program.model.zones[zone]) for zone in term.zones)

    def is_in_sight(self, piece: Term) -> bool:
        audiences = ("everyone", "owner") if self.care == "seat" and piece.own else ("everyone",)
        return self.care == "nobody" or self.all_zones(piece, lambda zone: zone.seen_by in audiences)

    def _design(self, piece: Term, on_back: bool = False) -> Term:
        piece, places = self.source.atom(piece), self.unit.layout.places
        if not (on_back or self.is_in_sight(piece)):
            self.peeked = True
            hidden = self._table("hidden", lambda at: places[at].watchers != self.unit.layout.everyone, len(places))
            test = f"{hidden}[{self.source.part('where')}[{piece.code}]]"
            with self.source.block(f"if {test}" if piece.sure else f"if {piece.code} >= 0 and {test}"):
                self.source.line(f"T.peek({piece.code})")
        return Term(self._or_blank(piece, f"{self.source.part('design')}[{piece.code}]", NOTHING), sure=piece.sure)

    def _by_design(self, key: object, answer: Callable[[int], Datum], design: Term) -> Term:
        return Term(f"{self._table(key, answer, len(self.unit.program.model.designs))}[{design.code}]")

    def _field(self, field: Term, design: Term) -> Term:
        return self._by_design(("field", field.value), partial(self._answer, "field", field.value), design)

    def _piece_field(self, field: Term, piece: Term) -> Term | None:
        on_back = {type.back_field == field.value for type in self.unit.program.model.piece_types}
        if len(on_back) > 1 and not self.is_in_sight(piece):
            piece, model = self.source.atom(piece), self.unit.program.model
            backs = [model.piece_types[design.type].back_field == field.value for design in model.designs]
            shows = self._by_design(("back", field.value), lambda one: one < 0 or backs[one], self._design(piece, True))
            with self.source.block(f"if not {shows.code}"):
                self._design(piece)
        return self._field(field, self._design(piece, on_back=True in on_back))

    def _only_piece(self, types: Term, piece: Term) -> Term | None:
        if self.unit.program.mixed_backs and not self.is_in_sight(piece):
            return None
        if self.all_zones(piece, lambda zone: bool(zone.holds) and zone.holds <= set(types.value)):
            return piece
        piece, designs = self.source.atom(piece), self.unit.program.model.designs
        fits = self._by_design(
            ("type", types.value), lambda one: one >= 0 and designs[one].type in types.value, self._design(piece, True)
        )
        return piece.named(f"({piece.code} if {fits.code} else {NOTHING})")._replace(sure=False)

    def _only_symbol(self, symbols: Term, symbol: Term) -> Term:
        symbol = self.source.atom(symbol)
        return Term(f"({symbol.code} if {symbol.code} in {symbols.code} else {NOTHING})")

    def _zone_of(self, piece: Term) -> Term:
        piece, places = self.source.atom(piece), self.unit.layout.places
        wholes = self._table("wholes", lambda at: places[at].whole, len(places))
        return Term(self._or_blank(piece, f"{wholes}[{self.source.part('where')}[{piece.code}]]", NOTHING))

    def _wants_refilling(self, place: Term) -> Term:
        zones, places = self.unit.program.model.zones, self.unit.layout.places
        if not any(zone.refill_at_once for zone in zones):
            return self.unit.constant(0)
        at_once = self._table("at once", lambda at: zones[places[at].zone].refill_at_once, len(places))
        place = self.source.atom(place)
        return Term(f"({at_once}[{place.code}] and {self.unit.refer(OPERATIONS['wants refilling'])}(T, {place.code}))")
