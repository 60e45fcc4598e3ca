"""Values in words, as one observer may be told them. An observer of `None` sees everything."""

from typing import NamedTuple, TypeAlias

from boardrules.engine.core.code import Label, Mention
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, PIECE, Datum, Kind, Observers, Type, own_currency
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.layout import Place
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import TRACKED, Secrets, hidden_from
from boardrules.events import Detail
from boardrules.json_data import Json

_HELD = (Kind.ZONE, Kind.SLOT, Kind.COUNTER, Kind.VARIABLE)
_FIXED = (Kind.PLAYER, Kind.DESIGN, Kind.SYMBOL, Kind.DIE)
_NUMBER = Kind.NUMBER


class Shown(NamedTuple):
    """A value in a sentence. Those who are not among its `watchers` are told only its `cover`."""

    value: Datum
    type: Type
    name: str = ""
    """Its slot's name in an event, if that is not the name of its type."""
    watchers: Observers = -1
    cover: str = "something"
    tracked: bool = False
    """It is a piece that was not picked where it lies, but is meant by a name which it had before it was mixed."""


Words: TypeAlias = tuple[str | Shown, ...]


def fill(label: Label, values: list[Datum], secrets: Secrets = ()) -> Words:
    """A label with the values of a frame's locals in its slots."""
    words, one = list[str | Shown](), False
    for part in label:
        if isinstance(part, Mention):
            # A piece has a back to hide behind. Any other value that came from a secret is not spelt out.
            secret, is_piece = hidden_from(secrets, 1 << part.local), part.type.kind is Kind.PIECE
            hidden = 0 if is_piece else secret & ~TRACKED
            shown = Shown(values[part.local], part.type, part.name, ~hidden, part.name, is_piece and secret >= TRACKED)
            one = one or (part.type.kind is Kind.NUMBER and shown.value == 1 and not hidden)
            words.append(shown)
        else:
            words.append(part if isinstance(part, str) else part.one if one else part.several)
    return tuple(words)


class Namer:
    """Names values for one observer. With `own`, that seat's zones and counters go without `of seat N`."""

    def __init__(self, machine: Machine, observer: int | None, own: int = NOTHING) -> None:
        self._machine = machine
        self._observer = observer
        self._own = own
        self.knowers = -1
        """The observers who see everything that has been asked about so far, as bits."""

    def sees(self, watchers: Observers) -> bool:
        self.knowers &= watchers
        return self._observer is None or bool(watchers >> self._observer & 1)

    def can_place(self, shown: Shown) -> bool:
        """Whether the observer may be told where a piece in a sentence lies."""
        return not shown.tracked or self.sees(~self._machine.lost_to(shown.value))

    def piece(self, piece: int) -> str:
        design = self._machine.design(piece)
        if self.sees(self._machine.knowers(piece)):
            return design.name
        return by_its_back(self._machine.model.backs[design.back])

    def place(self, place: int) -> str:
        spot = self._machine.layout.places[place]
        return spot.label + self._of(spot.holding, spot.holder)

    def cell(self, cell: int, one: bool = False) -> str:
        about = self._machine.layout.cells[cell]
        return _store_label(self._machine, about.store, about.symbol, one) + self._of(about.holding, about.holder)

    def _of(self, holding: Holding, holder: int) -> str:
        if holding is Holding.SHARED or (holding is Holding.PLAYER and holder == self._own):
            return ""
        if holding is Holding.PLAYER:
            return f" of seat {holder}"
        return f" of {self._owned(holder) if holding is Holding.PIECE else self.place(holder)}"

    def variable(self, label: str, value: Datum, type: Type) -> str:
        """A piece's variable, where it tells that piece from another."""
        return f"{label}: {self.text(value, type)}"

    def _owned(self, piece: int) -> str:
        seat = self._machine.controller(piece)
        whose = seat not in (NOTHING, self._own) and self.sees(self._machine.knowers(piece))
        return f"seat {seat}'s {self.piece(piece)}" if whose else self.piece(piece)

    def data(self, value: Datum, type: Type) -> Json:
        """Numbers, flags and seats are themselves, and everything else is its name."""
        model = self._machine.model
        if type.may_be_nothing and value == NOTHING:
            return None
        match type.kind:
            case Kind.FLAG:
                return bool(value)
            case Kind.LIST:
                return [self.data(item, type.inner) for item in value]
            case Kind.SYMBOL:
                return model.symbols[value]
            case Kind.PIECE:
                return self.piece(value)
            case Kind.DESIGN | Kind.DIE:
                return str((model.designs if type.kind is Kind.DESIGN else model.dice)[value].name)
            case Kind.ZONE | Kind.SLOT:
                return self.place(value)
            case Kind.COUNTER | Kind.VARIABLE:
                return self.cell(value)
            case Kind.ABILITY_NAME:
                return str(model.abilities[value])
            case Kind.ABILITY:
                return self._ability(*ability_parts(value))
            case Kind.COST:
                return " and ".join(
                    f"{amount} {self._unit(currency, argument, amount == 1)}" for currency, argument, amount in value
                )
            case _:
                return int(value)

    def _ability(self, index: int, holder: int) -> str:
        clause = self._machine.model.clauses[index]
        if clause.of_slot:
            return f"{self.place(holder)} ({clause.text})"
        return self.piece(holder) + (f" ({clause.text})" if self.sees(self._machine.knowers(holder)) else "")

    def _unit(self, currency: int, argument: int, one: bool) -> str:
        if currency == COUNTER_CURRENCY:
            return "nothing" if argument == NOTHING else self.cell(argument, one)
        if currency < 0:
            return _store_label(self._machine, own_currency(currency), argument, one)
        declared = self._machine.model.currencies[currency]
        name = declared.singular if one and declared.singular else declared.name
        before, slot, rest = name.partition("<")
        if not (slot and declared.argument):
            return name
        return before + self.text(argument, declared.argument) + rest.partition(">")[2]

    def text(self, value: Datum, type: Type) -> str:
        if type.kind is Kind.LIST:
            return ", ".join(self.text(item, type.inner) for item in value) or "nothing"
        return _spelt(self.data(value, type), type)

    def describe(self, shown: Shown) -> tuple[Json, Detail]:
        """A value as it stands in an event's `args`, and in its `details`."""
        value, type, kind = shown.value, shown.type, shown.type.kind
        if not self.sees(shown.watchers):
            return None, Detail(kind.value, None, shown.cover)
        data = self.data(value, type)
        text = self.text(value, type) if kind is Kind.LIST else _spelt(data, type)
        if kind in _HELD and value != NOTHING:
            return data, Detail(kind.value, data, text, *self._belonging(value, kind))
        return data, Detail(kind.value, self._known(value, type, data), text)

    def _known(self, value: Datum, type: Type, data: Json) -> Json:
        """The data with `None` for each piece that is named only by its back."""
        if isinstance(data, list):
            return [self._known(item, type.inner, named) for item, named in zip(value, data, strict=True)]
        if type.kind is Kind.ABILITY and value != NOTHING:
            clause, holder = ability_parts(value)
            return data if self._machine.model.clauses[clause].of_slot else self._known(holder, PIECE, data)
        hidden = type.kind is Kind.PIECE and value != NOTHING and not self.sees(self._machine.knowers(value))
        return None if hidden else data

    def _belonging(self, index: int, kind: Kind) -> tuple[str, int | None, str | None]:
        """The bare name of a place or a cell, the seat whose it is, and the piece or slot that carries it."""
        layout = self._machine.layout
        about = layout.places[index] if kind in (Kind.ZONE, Kind.SLOT) else layout.cells[index]
        name = about.label if isinstance(about, Place) else cell_label(self._machine, index)
        holder = about.holder
        if about.holding is Holding.PIECE:
            seat = self._machine.controller(holder) if self.sees(self._machine.knowers(holder)) else NOTHING
            return name, None if seat == NOTHING else seat, self.piece(holder)
        if about.holding is Holding.SLOT:
            slot, owner, _ = self._belonging(holder, Kind.SLOT)
            return name, owner, slot
        return name, holder if about.holding is Holding.PLAYER else None, None

    def arguments(self, words: Words) -> tuple[Json, ...]:
        values = (part for part in words if isinstance(part, Shown))
        return tuple(self.data(shown.value, shown.type) if self.sees(shown.watchers) else None for shown in values)

    def sentence(self, words: Words, placed: bool = False) -> str:
        """With `placed`, each piece is followed by where it is."""
        return "".join(part if isinstance(part, str) else self._shown(part, placed) for part in words)

    def _shown(self, shown: Shown, placed: bool) -> str:
        if not self.sees(shown.watchers):
            return shown.cover
        text = self.text(shown.value, shown.type)
        if placed and shown.type.kind is Kind.PIECE and shown.value != NOTHING and self.can_place(shown):
            return f"{text} from {self.place(self._machine.position.where[shown.value])}"
        return text


class RememberingNamer(Namer):
    """For many events of one game. It describes once each value whose name does not depend on the position."""

    def __init__(self, machine: Machine, observer: int | None) -> None:
        super().__init__(machine, observer)
        self.machine = machine
        self._described: dict[tuple[int, Datum], tuple[Json, Detail]] = {}

    def describe(self, shown: Shown) -> tuple[Json, Detail]:
        value, kind = shown.value, shown.type.kind
        if shown.watchers != -1 and not self.sees(shown.watchers):
            return super().describe(shown)
        if kind is _NUMBER:
            return int(value), Detail("number", int(value), str(int(value)))
        # An enum's own hash is slow.
        if not (found := self._described.get(key := (id(kind), value))):
            found = super().describe(shown)
            if kind in _FIXED or (kind in _HELD and found[1].holder is None):
                self._described[key] = found
        return found


def by_its_back(back: str) -> str:
    return f"{'an' if back[0] in 'aeiou' else 'a'} {back}"


def _spelt(data: Json, type: Type) -> str:
    if type.kind is Kind.PLAYER:
        return "nobody" if data is None else f"seat {data}"
    if isinstance(data, bool):
        return "yes" if data else "no"
    return "nothing" if data in (None, "") else str(data)


def plain(value: str | int) -> Detail:
    """Text or a number that is no secret, for a slot of an event."""
    return Detail("text" if isinstance(value, str) else "number", value, str(value))


def cell_label(machine: Machine, cell: int, one: bool = False) -> str:
    """The name of a counter or a variable, without whose it is."""
    about = machine.layout.cells[cell]
    return _store_label(machine, about.store, about.symbol, one)


def _store_label(machine: Machine, index: int, symbol: int, one: bool) -> str:
    store = machine.model.stores[index]
    name = store.singular if one and store.singular else store.name
    return name if symbol == NOTHING else f"{machine.model.symbols[symbol]} {name}"
