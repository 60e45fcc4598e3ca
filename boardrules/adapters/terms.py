"""The words that action ids and the features of an observation go by."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import TypeAlias

from boardrules.adapters.slot_ranks import Ranking, SlotRanks
from boardrules.engine.core.model import Holding
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum, Kind, Type
from boardrules.engine.describe.naming import Namer
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.layout import Layout, Place
from boardrules.engine.state.machine import Machine

Capacities: TypeAlias = Counter[str]
"""How many different values can go by each term at once."""

NOTHING_TERM, OTHER_TERM = "nothing", "option"


class Terms:
    """Words for values that can all be listed before play. Seats are counted from the one who is looking."""

    def __init__(self, program: Program, layout: Layout, numbers: range) -> None:
        self._model, self._layout = program.model, layout
        self.copies = Counter(layout.start.design)
        self.backs = [f"hidden {back}" for back in self._model.backs]
        seats = range(layout.players)
        self.seats = [[self._seat(other, seat) for other in range(layout.seats)] for seat in seats]
        self.ranks = SlotRanks(self._model, layout, numbers)
        named = list(filter(self.ranks.has_term, range(len(layout.places))))
        self.places = [{place: self._place(place, seat) for place in named} for seat in seats]

    def named_places(self) -> Iterator[tuple[str, Place]]:
        return ((name, self._layout.places[place]) for place, name in self.places[0].items())

    def place(self, ranking: Ranking, place: int) -> str:
        return self.places[ranking.observer or 0][ranking.stand_in(place)]

    def _seat(self, other: int, seat: int) -> str:
        if other >= self._layout.players:
            return f"seat {other}"
        after = (other - seat) % self._layout.players
        return ("you", "next player")[after] if after < 2 else f"player {after} after you"

    def _place(self, place: int, seat: int) -> str:
        spot = self._layout.places[place]
        zone = self._model.zones[spot.zone].name
        label = spot.label if spot.label.startswith(zone) else f"{zone} {spot.label}"
        if place in self.ranks.rank_of:
            label = f"{zone} #{self.ranks.rank_of[place]}"
        return label + self._of(spot.holding, spot.holder, seat)

    def _of(self, holding: Holding, holder: int, seat: int) -> str:
        if holding is Holding.SHARED:
            return ""
        if holding is Holding.PIECE:
            return " of a piece"
        return f" of {self._seat(holder, seat) if holding is Holding.PLAYER else self._place(holder, seat)}"

    def store(self, cell: int) -> str:
        about = self._layout.cells[cell]
        name = self._model.stores[about.store].name
        return name if about.symbol == NOTHING else f"{self._model.symbols[about.symbol]} {name}"

    def cell(self, cell: int, seat: int) -> str:
        about = self._layout.cells[cell]
        return self.store(cell) + self._of(about.holding, about.holder, seat)

    def face(self, machine: Machine, piece: int, seat: int | None) -> str:
        design = machine.design(piece)
        return design.name if seat is None or machine.knowers(piece) >> seat & 1 else self.backs[design.back]

    def designs(self, types: Collection[int] = ()) -> list[int]:
        """The designs of some piece types, or of all, that have copies at this player count."""
        return [design for design in sorted(self.copies) if not types or self._model.designs[design].type in types]

    def faces(self, types: Collection[int], hidden: bool) -> Capacities:
        capacities: Capacities = Counter()
        for design in self.designs(types):
            capacities[self._model.designs[design].name] += self.copies[design]
        for design in self.designs(types) if hidden else ():
            capacities[self.backs[self._model.designs[design].back]] += self.copies[design]
        return capacities

    def term(self, ranking: Ranking, value: Datum, type: Type) -> str:
        """The term for a value. A piece has the name that the observer sees. `None` is chance, which sees all."""
        machine, observer = ranking.machine, ranking.observer
        model, seat = self._model, observer or 0
        if type.may_be_nothing and value == NOTHING:
            return NOTHING_TERM
        match type.kind:
            case Kind.NUMBER:
                return str(value)
            case Kind.FLAG:
                return "yes" if value else "no"
            case Kind.PLAYER:
                return self.seats[seat][int(value)]
            case Kind.PIECE:
                return self.face(machine, value, observer)
            case Kind.ZONE | Kind.SLOT:
                return self.place(ranking, value)
            case Kind.COUNTER | Kind.VARIABLE:
                return self.cell(ranking.stand_in_cell(value), seat)
            case Kind.ABILITY:
                index, holder = ability_parts(value)
                clause = model.clauses[index]
                name = self.place(ranking, holder) if clause.of_slot else self.face(machine, holder, observer)
                return f"{name} ({clause.text})"
            case Kind.SYMBOL | Kind.DESIGN | Kind.DIE | Kind.ABILITY_NAME:
                return Namer(machine, observer).text(value, type)
            case _:
                return OTHER_TERM

    def capacities(self, type: Type) -> Capacities:
        """Every term but `nothing` for a type. Numbers, lists and costs cannot be listed, and have none."""
        model, layout = self._model, self._layout

        def among(member: int) -> bool:
            return not type.members or member in type.members

        match type.kind:
            case Kind.FLAG:
                return Counter(("no", "yes"))
            case Kind.PLAYER:
                return Counter(self.seats[0])
            case Kind.SYMBOL:
                return Counter(name for index, name in enumerate(model.symbols) if among(index))
            case Kind.PIECE:
                return self.faces(type.members, hidden=True)
            case Kind.DESIGN:
                return Counter(design.name for design in model.designs if among(design.type))
            case Kind.ZONE | Kind.SLOT:
                places = self.named_places()
                return Counter(
                    name for name, spot in places if among(spot.zone) and (spot.slot or type.kind is Kind.ZONE)
                )
            case Kind.COUNTER | Kind.VARIABLE:
                stores = zip(model.stores, layout.store_cells, strict=True)
                cells = (cell for store, cells in stores if not store.internal for cell in cells)
                return Counter(self.cell(cell, 0) for cell in cells if self.ranks.cell_has_term(cell))
            case Kind.ABILITY:
                return Counter(self._abilities())
            case Kind.DIE:
                return Counter(die.name for die in model.dice)
            case Kind.ABILITY_NAME:
                return Counter(model.abilities)
            case _:
                return Counter()

    def _abilities(self) -> Iterator[str]:
        model = self._model
        holders = [(model.designs[design].name, model.designs[design].clauses) for design in self._layout.start.design]
        holders += [(name, spot.slot.clauses) for name, spot in self.named_places() if spot.slot]
        return (f"{name} ({model.clauses[clause].text})" for name, clauses in holders for clause in clauses)
