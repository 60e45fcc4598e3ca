"""The position at the start of a turn, by name, so that it does not depend on how the engine numbers things.

At that moment only phases are running, and they keep their places in stores.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from attrs import Factory, frozen
from cattrs import override

from boardrules.engine.core import types as t
from boardrules.engine.core.code import Ending
from boardrules.engine.core.model import Holding, Model
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum, Kind, Type, own_currency
from boardrules.engine.describe.naming import Namer
from boardrules.engine.state import knowledge, references
from boardrules.engine.state.equivalence import ability_parts, ability_value
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Goal, Hint, KnownSet, Lasting, Tracking
from boardrules.json_data import Json, json_converter

_EVERYONE = "everyone"
_CONVERTER = json_converter(at_end=override(rename="at_end"))  # The one key of format 1 that has no space.


@frozen
class SavedZone:
    pieces: tuple[str, ...]
    fixed: tuple[int, int] = (0, 0)
    """How many are in a fixed order on top, and at the bottom."""
    known: dict[str, tuple[str, ...]] = Factory(dict)
    """For each observer, the designs that it knows to be among the hidden pieces."""


@frozen
class SavedHook:
    """A lasting hook."""

    number: int
    hook: str
    seat: int | None
    this: Json
    names: dict[str, Json]
    until: Ending | None
    single_use: bool


@frozen
class SavedKnownSet:
    observer: str
    pieces: tuple[str, ...]
    designs: tuple[str, ...]


@frozen
class SavedHint:
    piece: str
    audience: tuple[str, ...]
    designs: tuple[str, ...]


@frozen
class Snapshot:
    """A value is `Json` where only the game's rules say what type it has."""

    phase: str
    moves: int
    draws: dict[str, int]
    forced: tuple[tuple[str, Json], ...]
    zones: dict[str, SavedZone]
    stores: dict[str, Json]
    seen: dict[str, tuple[str, ...]]
    lasting: tuple[SavedHook, ...]
    spent: tuple[tuple[str, str | None, int | None, int | None], ...]
    """The hooks that have been used up, each with its piece, its seat and its number as a lasting hook."""
    tracked: dict[str, tuple[tuple[str, ...], ...]] = Factory(dict)
    """The three sets of observers of each `Tracking` that does not follow from where its piece lies."""
    known_sets: tuple[SavedKnownSet, ...] = ()
    hints: tuple[SavedHint, ...] = ()


def _distinct(names: list[str], always: bool = False) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} #{seen[name]}" if always or seen[name] > 1 else name)
    return numbered


_LAID_OUT = WeakKeyDictionary[Layout, tuple[list[str], list[str]]]()
"""The names of each layout's places and cells, of which a growing map has thousands."""


class _Names(Namer):
    """Every copy of a piece has a name of its own here, and so has everything else."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine, None)
        model, layout = machine.model, machine.layout
        self._pieces = _distinct([model.designs[design].name for design in layout.start.design], always=True)
        if layout not in _LAID_OUT:
            places = _distinct([self.place(place) for place in range(len(layout.places))])
            _LAID_OUT[layout] = places, _distinct([self.cell(cell) for cell in range(len(layout.cells))])
        places, cells = _LAID_OUT[layout]
        self.lists: dict[Kind | str, list[str]] = {
            Kind.PIECE: self._pieces,
            Kind.ZONE: places,
            Kind.SLOT: places,
            Kind.COUNTER: cells,
            Kind.VARIABLE: cells,
            Kind.SYMBOL: model.symbols,
            Kind.DESIGN: [design.name for design in model.designs],
            Kind.DIE: [die.name for die in model.dice],
            Kind.ABILITY_NAME: model.abilities,
            "hook": _distinct([str(hook.span) for hook in machine.program.hooks]),
            "clause": _distinct([str(machine.program.routines[clause.routine].span) for clause in model.clauses]),
            "phase": _distinct([phase.name for phase in model.phases]),
            "observer": [*(f"seat {seat}" for seat in range(layout.seats)), _EVERYONE],
        }
        self._currencies = {
            COUNTER_CURRENCY: "a counter",
            **{own_currency(index): f"own {store.name}" for index, store in enumerate(model.stores)},
            **{index: f"pieces: {currency.name}" for index, currency in enumerate(model.currencies)},
        }

    @cached_property
    def _numbers(self) -> dict[Kind | str, dict[str, int]]:
        numbers = {kind: {name: index for index, name in enumerate(names)} for kind, names in self.lists.items()}
        return {**numbers, "currency": {name: currency for currency, name in self._currencies.items()}}

    def piece(self, piece: int) -> str:
        return self._pieces[piece]

    def _owned(self, piece: int) -> str:
        return self._pieces[piece]

    def number(self, kind: Kind | str, name: object) -> int:
        if not isinstance(name, str) or name not in self._numbers[kind]:
            raise ValueError(f"the rules have no {kind.value if isinstance(kind, Kind) else kind} named {name!r}")
        return self._numbers[kind][name]

    def write(self, value: Datum, type: Type) -> Json:
        if type.kind is Kind.LIST:
            return [self.write(item, type.inner) for item in value]
        if type.kind is Kind.COST:
            return [
                [self._currencies[kind], self.write(of, self._argument(kind)), amount] for kind, of, amount in value
            ]
        if type.kind is Kind.ABILITY and value != NOTHING:
            clause, holder = ability_parts(value)
            return [self.name("clause", clause), self.write(holder, self._holder(clause))]
        return self.name(type.kind, value) if type.kind in self.lists else self.data(value, type)

    def read(self, data: Any, type: Type) -> Datum:
        if type.kind is Kind.LIST:
            return tuple(self.read(item, type.inner) for item in _as(list, data))
        if type.kind is Kind.COST:
            kinds = [(self.number("currency", kind), *rest) for kind, *rest in data]
            return tuple((kind, self.read(of, self._argument(kind)), _as(int, amount)) for kind, of, amount in kinds)
        if data is None and type.may_be_nothing:
            return NOTHING
        if type.kind is Kind.ABILITY:
            clause = self.number("clause", data[0])
            return ability_value(clause, self.read(data[1], self._holder(clause)))
        if type.kind is Kind.PLAYER:
            return self.number("observer", f"seat {data}")
        return self.number(type.kind, data) if type.kind in self.lists else int(_as(int, data))

    def name(self, kind: Kind | str, value: int) -> str | None:
        return None if value == NOTHING else self.lists[kind][value]

    def _argument(self, currency: int) -> Type:
        if currency < 0:
            return t.COUNTER if currency == COUNTER_CURRENCY else Type(Kind.SYMBOL)
        return self._machine.model.currencies[currency].argument or t.DESIGN

    def _holder(self, clause: int) -> Type:
        return t.SLOT if self._machine.model.clauses[clause].of_slot else t.PIECE


def _as(kind: type, data: Any) -> Any:
    if not isinstance(data, kind):
        raise ValueError(f"{str(data)[:40]!r} is not a {'whole number' if kind is int else kind.__name__}")
    return data


def write(machine: Machine, phase: int) -> Json:
    names, position, layout = _Names(machine), machine.position, machine.layout
    observers, cells = names.lists["observer"], names.lists[Kind.COUNTER]
    snapshot = Snapshot(
        phase=names.lists["phase"][phase],
        moves=position.moves,
        draws=dict(sorted(position.draws.items())),
        forced=tuple((stream, forced_name(machine.model, stream, value)) for stream, value in position.forced),
        zones={
            names.lists[Kind.ZONE][place]: _write_place(machine, names, place)
            for place, pile in enumerate(position.piles)
            if pile
        },
        stores={
            cells[cell]: names.write(value, machine.model.stores[layout.cells[cell].store].type)
            for cell, value in enumerate(position.cells)
            if value != layout.start.cells[cell]
        },
        seen={
            names.piece(piece): tuple(observers[one] for one in layout.observers(mask))
            for piece, mask in sorted(position.seen.items())
        },
        lasting=tuple(_write_lasting(machine, names, lasting) for lasting in position.lasting),
        spent=tuple(
            (names.lists["hook"][hook], names.name(Kind.PIECE, piece), _or_none(seat), _or_none(serial))
            for hook, piece, seat, serial in sorted(position.spent)
        ),
        tracked={
            names.piece(piece): tuple(tuple(observers[one] for one in layout.observers(mask)) for mask in known)
            for piece, known in sorted(position.tracked.items())
            if known != references.as_it_lies(machine, piece)
        },
        known_sets=tuple(
            SavedKnownSet(
                observers[observer],
                tuple(map(names.piece, pieces)),
                tuple(names.lists[Kind.DESIGN][design] for design in designs),
            )
            for observer, pieces, designs in position.known_sets
        ),
        hints=tuple(_write_hint(machine, names, hint) for hint in position.hints),
    )
    data: Json = _CONVERTER.unstructure(snapshot)
    return data


def _or_none(number: int) -> int | None:
    return None if number == NOTHING else number


def forced_name(model: Model, stream: str, value: int) -> str | int:
    return value if any(die.name == stream for die in model.dice) else model.designs[value].name


def _write_place(machine: Machine, names: _Names, place: int) -> SavedZone:
    position, designs = machine.position, names.lists[Kind.DESIGN]
    known = zip(names.lists["observer"], position.known.get(place, ()), strict=False)
    return SavedZone(
        pieces=tuple(map(names.piece, position.piles[place])),
        fixed=position.ends.get(place, (0, 0)),
        known={observer: tuple(designs[one] for one in some) for observer, some in known if some},
    )


def _write_hint(machine: Machine, names: _Names, hint: Hint) -> SavedHint:
    audience = tuple(names.lists["observer"][one] for one in machine.layout.observers(hint.audience))
    return SavedHint(names.piece(hint.piece), audience, tuple(names.lists[Kind.DESIGN][one] for one in hint.designs))


def _write_lasting(machine: Machine, names: _Names, lasting: Lasting) -> SavedHook:
    hook = machine.program.hooks[lasting.hook]
    designs = {reference.design for reference in hook.references}
    return SavedHook(
        number=lasting.serial,
        hook=names.lists["hook"][lasting.hook],
        seat=_or_none(lasting.seat),
        this=names.write(lasting.this, hook.this or t.PIECE),
        names={
            name: names.write(value, type)
            for index, (value, (name, type)) in enumerate(zip(lasting.captured, hook.captures, strict=True))
            if index not in designs or value != NOTHING
        },
        until=lasting.until,
        single_use=lasting.single_use,
    )


def read(machine: Machine, data: object) -> None:
    """Arranges a machine that is as it was laid out, from what `write` gave.

    On damage, raises cattrs' `BaseValidationError`, or `ValueError`, `KeyError` or `TypeError`.
    """
    saved = _CONVERTER.structure(data, Snapshot)
    names, position, layout = _Names(machine), machine.position, machine.layout
    position.goal = Goal(names.number("phase", saved.phase), in_turn=True)
    position.moves, position.draws = saved.moves, saved.draws
    position.forced = tuple((stream, _read_forced(machine, names, stream, value)) for stream, value in saved.forced)
    _read_places(machine, names, saved.zones)
    for name, value in saved.stores.items():
        cell = names.number(Kind.COUNTER, name)
        position.cells[cell] = names.read(value, machine.model.stores[layout.cells[cell].store].type)
        low, high, _ = layout.bounds[layout.cells[cell].store]
        if machine.model.stores[layout.cells[cell].store].counts and not low <= position.cells[cell] <= high:
            raise ValueError(f"{name!r} is outside its bounds")
    position.seen = {
        names.number(Kind.PIECE, piece): sum({1 << names.number("observer", one) for one in observers})
        for piece, observers in saved.seen.items()
    }
    position.lasting = tuple(_read_lasting(machine, names, lasting) for lasting in saved.lasting)
    position.installed = max((lasting.serial for lasting in position.lasting), default=0)
    position.spent = frozenset(
        (
            names.number("hook", hook),
            names.read(piece, t.PIECE),
            names.read(seat, t.PLAYER),
            NOTHING if serial is None else serial,
        )
        for hook, piece, seat, serial in saved.spent
    )
    _read_tracking(machine, names, saved)
    position.hints = tuple(_read_hint(machine, names, hint) for hint in saved.hints)


def _read_hint(machine: Machine, names: _Names, saved: SavedHint) -> Hint:
    piece, designs = names.number(Kind.PIECE, saved.piece), {names.number(Kind.DESIGN, one) for one in saved.designs}
    if machine.position.design[piece] not in designs:
        raise ValueError(f"a hint about {saved.piece!r} is not true")
    return Hint(piece, sum({1 << names.number("observer", one) for one in saved.audience}), tuple(sorted(designs)))


def _read_tracking(machine: Machine, names: _Names, saved: Snapshot) -> None:
    position = machine.position
    position.tracked = {
        names.number(Kind.PIECE, piece): Tracking(
            *(sum({1 << names.number("observer", one) for one in observers}) for observers in sets)
        )
        for piece, sets in saved.tracked.items()
    }
    references.track(machine, references.held(machine))
    position.known_sets = tuple(
        KnownSet(
            names.number("observer", known.observer),
            tuple(sorted({names.number(Kind.PIECE, piece) for piece in known.pieces})),
            tuple(sorted(names.number(Kind.DESIGN, design) for design in known.designs)),
        )
        for known in saved.known_sets
    )


def _read_forced(machine: Machine, names: _Names, stream: str, value: Any) -> int:
    faces = next((die.faces for die in machine.model.dice if die.name == stream), None)
    if faces is not None and value not in faces:
        raise ValueError(f"the die {stream!r} has no face {value!r}")
    return names.number(Kind.DESIGN, value) if faces is None else int(value)


def _read_places(machine: Machine, names: _Names, zones: Mapping[str, SavedZone]) -> None:
    position, places = machine.position, machine.layout.places
    position.piles, position.ends, position.known = [()] * len(places), {}, {}
    for name, zone in zones.items():
        place = names.number(Kind.ZONE, name)
        pile = position.piles[place] = tuple(names.number(Kind.PIECE, piece) for piece in zone.pieces)
        top, bottom = zone.fixed
        if (
            places[place].columns
            or len(pile) > places[place].capacity
            or min(top, bottom) < 0
            or top + bottom > len(pile)
        ):
            raise ValueError(f"{name!r} cannot hold these pieces")
        if top or bottom:
            position.ends[place] = (top, bottom)
        for piece in pile:
            position.where[piece] = place
        loose = sorted(machine.loose(place), key=position.design.__getitem__)
        position.piles[place] = (*pile[:top], *loose, *pile[top + len(loose) :])
        for observer, designs in zone.known.items():
            known = [names.number(Kind.DESIGN, design) for design in designs]
            if Counter(known) - Counter(position.design[piece] for piece in pile):
                raise ValueError(f"{name!r} is known to hold what it does not")
            knowledge.set_least(machine, place, names.number("observer", observer), known)
    if sorted(piece for pile in position.piles for piece in pile) != list(range(len(position.design))):
        raise ValueError("a piece is missing, or is in two places")
    _check_carriers(machine)
    position.live = machine.listening()


def _check_carriers(machine: Machine) -> None:
    for piece in range(len(machine.position.design)):
        chain = [piece]
        while (place := machine.layout.places[machine.position.where[chain[-1]]]).holding is Holding.PIECE:
            if place.holder in chain:
                raise ValueError("a piece carries itself")
            chain.append(place.holder)


def _read_lasting(machine: Machine, names: _Names, saved: SavedHook) -> Lasting:
    index = names.number("hook", saved.hook)
    hook = machine.program.hooks[index]
    values = {hook.captures[one.design][0]: None for one in hook.references if one.design is not None} | saved.names
    return Lasting(
        serial=saved.number,
        hook=index,
        seat=names.read(saved.seat, t.PLAYER),
        this=names.read(saved.this, hook.this or t.PIECE),
        captured=tuple(names.read(values[name], type) for name, type in hook.captures),
        until=saved.until,
        single_use=saved.single_use,
    )
