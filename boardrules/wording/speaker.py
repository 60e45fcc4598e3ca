"""Names things as a player would: seats by their names, and zones and pieces with whose they are."""

from boardrules.engine.core.model import BOX, Holding
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum, Kind, Type, own_currency
from boardrules.engine.describe.naming import Namer, cell_label
from boardrules.engine.state.layout import Place
from boardrules.engine.state.machine import Machine
from boardrules.play.rulebook import Rulebook
from boardrules.wording.english import a, listed

_COLOURS = ("Red", "Blue", "Yellow", "Green", "Purple", "Pink", "Teal", "White")
"""In the order of the seats' colours on the table."""


def seat_names(rulebook: Rulebook, players: int) -> tuple[str, ...]:
    declared, seats = rulebook.wording.names, rulebook.layouts[players].seats
    given = dict(zip(range(players), declared.get("players", ()), strict=False))
    given.update(zip(range(players, seats), declared.get("automatic players", ()), strict=False))
    taken = {name.casefold() for name in given.values()}
    colours = {seat: colour for seat, colour in enumerate(_COLOURS) if colour.casefold() not in taken}
    return tuple(given.get(seat) or colours.get(seat) or f"Player {seat + 1}" for seat in range(seats))


class Speaker(Namer):
    """Speaks to one observer. What belongs to `own` is `your` if that seat is `addressed`, and otherwise `their`."""

    def __init__(
        self, rulebook: Rulebook, machine: Machine, observer: int | None, own: int = NOTHING, addressed: bool = False
    ) -> None:
        super().__init__(machine, observer, own)
        self.rulebook, self.machine, self.own, self.addressed = rulebook, machine, own, addressed
        self.names = seat_names(rulebook, machine.layout.players)

    def impersonal(self) -> "Speaker":
        """Makes it name every owner, for a sentence whose subject is not the acting player."""
        self.own = self._own = NOTHING
        return self

    def player(self, seat: int) -> str:
        return "nobody" if seat == NOTHING else "you" if self.addressed and seat == self.own else self.names[seat]

    def whose(self, seat: int) -> str:
        return f"{self.names[seat]}'s" if seat != self.own else "your" if self.addressed else "their"

    def design(self, index: int) -> str:
        """A design that shares its name with a player or an enumeration's value goes with its type: `a red disc`."""
        model = self.machine.model
        name, kind = model.designs[index].name, model.piece_types[model.designs[index].type].name
        return a(f"{name.lower()} {kind}") if name in self.names or name.lower() in model.symbols else name

    def piece(self, piece: int) -> str:
        machine = self.machine
        if not self.sees(machine.knowers(piece)):
            return super().piece(piece)
        seat, place = machine.controller(piece), machine.layout.places[machine.position.where[piece]]
        is_plain = piece not in machine.layout.owner_cells or place.watchers != machine.layout.everyone
        if seat == NOTHING or (seat == self.own == place.seat and is_plain):
            return self.design(machine.position.design[piece])
        return f"{self.whose(seat)} {machine.design(piece).name}"

    def place(self, place: int) -> str:
        spot = self.machine.layout.places[place]
        if spot.slot and spot.holding is Holding.SHARED:
            return self._shared_slot(spot)
        name = str(self.rulebook.wording.called.get(spot.label, "")) or spot.label
        return "the box" if place == BOX else self._belongs(name, spot.holding, spot.holder)

    def _shared_slot(self, spot: Place) -> str:
        """With only one grid, its slots need no zone's name: `b2`, or `the north side of b2`."""
        zones = self.machine.model.zones
        zone, name = zones[spot.zone], spot.label.removeprefix(f"{zones[spot.zone].name} ")
        grids = [at for at, one in enumerate(zones) if one.kind == "grid"]
        if grids == [spot.zone]:
            return name
        if zone.map and grids == [zone.map.base] and " " in name:
            cell, _, direction = name.rpartition(" ")
            return f"the {direction} {'side' if zone.map.part == 'edges' else 'corner'} of {cell}"
        return spot.label

    def cell(self, cell: int, one: bool = False) -> str:
        about = self.machine.layout.cells[cell]
        return self._belongs(self.label(cell, one), about.holding, about.holder)

    def label(self, cell: int, one: bool = False) -> str:
        """What players call a counter or a variable, without whose it is."""
        about = self.machine.layout.cells[cell]
        return self._called(about.store, about.symbol, one) or cell_label(self.machine, cell, one)

    def _called(self, store: int, symbol: int, one: bool) -> str:
        model = self.machine.model
        if (word := self.rulebook.wording.called.get(model.stores[store].name)) is None:
            return ""
        return f"{'' if symbol == NOTHING else model.symbols[symbol]} {word.singular if one else word}".strip()

    def variable(self, label: str, value: Datum, type: Type) -> str:
        return label if type.kind is Kind.FLAG else super().variable(label, value, type)

    def _belongs(self, name: str, holding: Holding, holder: int) -> str:
        if holding is Holding.PLAYER:
            return f"{self.whose(holder)} {name}"
        name = name if name.startswith("the ") else f"the {name}"
        if holding is Holding.SHARED:
            return name
        return f"{name} of {self.piece(holder) if holding is Holding.PIECE else self.place(holder)}"

    def _unit(self, currency: int, argument: int, one: bool) -> str:
        if currency < COUNTER_CURRENCY and (called := self._called(own_currency(currency), argument, one)):
            return called
        if currency != COUNTER_CURRENCY or argument == NOTHING:
            return super()._unit(currency, argument, one)
        about = self.machine.layout.cells[argument]
        is_plain = about.holding is Holding.SHARED or (about.holding is Holding.PLAYER and about.holder == self.own)
        return self.label(argument, one) if is_plain else f"of {self.cell(argument)}"

    def _ability(self, index: int, holder: int) -> str:
        clause = self.machine.model.clauses[index]
        return f"the ability of {self.place(holder) if clause.of_slot else self.piece(holder)}"

    def text(self, value: Datum, type: Type) -> str:
        match type.kind:
            case Kind.PLAYER:
                return self.player(value)
            case Kind.LIST:
                return listed([self.text(item, type.inner) for item in value]) or "nothing"
            case Kind.DESIGN if value != NOTHING and not self.addressed:
                return self.design(value)
            case Kind.COST:
                parts = [Namer.text(self, (part,), type) for part in value if part[2] > 0]
                return listed(parts) or "nothing"
            case _:
                return super().text(value, type)
