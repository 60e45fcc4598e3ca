"""Declares counters and variables."""

from attrs import evolve

from boardrules.effects.conversions import joined
from boardrules.effects.phrases import Phrase, Primitive, Slot, Word
from boardrules.engine.core import types as t
from boardrules.engine.core.model import Holder, Holding, Store
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.checker.names import add_held, read_holder, read_name, read_zone, spelling
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.syntax import Mistake
from boardrules.spans import NOWHERE, Span

_STORABLE = (Kind.PLAYER, Kind.FLAG, Kind.NUMBER, Kind.SYMBOL, Kind.PIECE, Kind.DESIGN, Kind.SLOT, Kind.ZONE)
_GUESSABLE = (Kind.PLAYER, Kind.FLAG, Kind.SYMBOL, Kind.DESIGN, Kind.SLOT)


def declare_built_in(reader: Reader, owned: frozenset[int]) -> None:
    """The stores that the engine knows by number."""
    pieces = (Holder(Holding.PIECE, owned),) if owned else ()
    players = (Holder(Holding.PLAYER),)
    reader.model.stores += [
        Store("owner", t.PLAYER, pieces, NOWHERE),
        Store("controller", t.PLAYER, pieces, NOWHERE),
        Store("is eliminated", t.FLAG, players, NOWHERE, internal=True),
        Store("turns owed", t.NUMBER, players, NOWHERE, counts=True, internal=True),
        Store("turns that come next", t.list_of(t.PLAYER), (Holder(Holding.SHARED),), NOWHERE, internal=True),
    ]


def add_progress(reader: Reader, name: str, type: Type, span: Span, internal: bool = True) -> int:
    """A shared store in which a phase keeps its place."""
    store = Store(name, type, (Holder(Holding.SHARED),), span, counts=type == t.NUMBER, internal=internal)
    reader.model.stores.append(store)
    return len(reader.model.stores) - 1


def declare_counter(reader: Reader, name: Text, counter: schema.Counter) -> None:
    each = reader.vocabulary.read_type(counter.for_each) if counter.for_each else None
    if counter.for_each and each and each.kind is not Kind.SYMBOL:
        help = "name an enumeration here, and players, pieces or slots under `of`"
        raise Mistake("wrong-type", f"`{each}` is not an enumeration", counter.for_each.span, help)
    if counter.seen_by != "everyone" and (counter.max is None or counter.supply is not None):
        help = "give it a `max` and no `supply`, so that what others might guess it to be is known"
        reader.report.error("bad-value", "a secret counter needs a range of its own", name.span, help)
    index = _declare(reader, name, counter, t.COUNTER, each)

    def define() -> None:
        settings = (counter.start, counter.min, counter.max, counter.supply)
        start, low, high, supply = map(reader.setting, settings)
        reader.model.stores[index] = evolve(reader.model.stores[index], start=start, low=low, high=high, supply=supply)

    reader.later(define)


def declare_variable(reader: Reader, name: Text, variable: schema.Variable) -> None:
    type = reader.vocabulary.read_type(variable.type)
    if type.kind not in (_STORABLE if variable.seen_by == "everyone" else _GUESSABLE):
        kind = "variable" if variable.seen_by == "everyone" else "secret variable"
        help = "keep a number in a counter, and pieces in a zone"
        if type.kind is Kind.LIST:
            help = f"did you mean `{type.inner}`? A variable holds one thing"
        raise Mistake("wrong-type", f"a {kind} cannot hold a {type}", variable.type.span, help)
    index = _declare(reader, name, variable, t.variable_of(type), None)

    def define() -> None:
        reader.model.stores[index] = evolve(reader.model.stores[index], start=reader.setting(variable.start, type))

    reader.later(define)


def _declare(
    reader: Reader, name: Text, declared: schema.Counter | schema.Variable, type: Type, each: Type | None
) -> int:
    parts, index = read_name(reader, name), len(reader.model.stores)
    holders = [read_holder(reader, text) for text in declared.of or (None,)]
    if declared.seen_by in ("owner", "others") and any(holder.kind is not Holding.PLAYER for holder, _ in holders):
        help = "write `of: player`, or let it be `seen by` `everyone` or `nobody`"
        reader.report.error("bad-value", "this has no owner to see it", name.span, help)
    counts = type.kind is Kind.COUNTER
    store = Store(
        spelling(parts), t.NUMBER if counts else type.inner, tuple(holder for holder, _ in holders), name.span
    )
    singular = " ".join(part.singular for part in parts if isinstance(part, Word))
    symbols = tuple(sorted(each.members)) if each else ()
    reader.model.stores.append(
        evolve(store, symbols=symbols, seen_by=declared.seen_by, counts=counts, singular=singular)
    )
    if declared.kept_in:
        kept_in = _kept_in(reader, declared.kept_in, [holder for holder, _ in holders])
        reader.model.stores[index] = evolve(reader.model.stores[index], kept_in=kept_in)
    by_kind: dict[Holding, Type | None] = {}
    for holder, by in holders:
        earlier = by_kind.get(holder.kind)
        by_kind[holder.kind] = _either(earlier, by) if earlier and by else by
    for kind, by in by_kind.items():
        constants = (index, int(kind))
        one = (Slot(str(each), each), *parts) if each else parts
        add_held(reader, Phrase(one, Primitive("cell", constants), type, span=name.span), by)
        if each:
            add_held(reader, Phrase(parts, Primitive("total", constants), t.NUMBER, span=name.span), by)
    return index


def _kept_in(reader: Reader, names: tuple[Text, ...], holders: list[Holder]) -> frozenset[int]:
    if not any(holder.kind is Holding.PIECE for holder in holders):
        help = "give it `of` and a piece type, or take this out"
        reader.report.error("misplaced-key", "only what is on a piece is `kept in` a zone", names[0].span, help)
    return frozenset(read_zone(reader, name) for name in names)


def _either(first: Type, second: Type) -> Type:
    return evolve(joined(first, second) or first, name=f"{first} or {second}")
