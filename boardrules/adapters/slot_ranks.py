"""Lets a slot of a growing map go by its rank in a seat's view, so that ids and features follow the tiles.

The first slots of such a map lend their numbers to the ranks: whichever slot is third in the view has the ids and the
features of the map's third slot, its *stand-in*. What a slot carries goes by what its stand-in carries.
"""

from collections.abc import Callable

from boardrules.engine.core.grids import Lattice, Pair
from boardrules.engine.core.model import Holding, Model
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.describe.maps import shown_slots
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Machine
from boardrules.errors import UsageError


class SlotRanks:
    """Which slots go by rank. A map that has no more slots than it would need ranks keeps their own names."""

    def __init__(self, model: Model, layout: Layout, numbers: range) -> None:
        self.layout, self.numbers = layout, numbers
        self.stand_ins: dict[int, Numbers] = {}
        """By map, one for each rank."""
        self.ranked: set[int] = set()
        """Not the slots that a zone lists, which have their own abilities and capacities."""
        for whole, laid in layout.maps.items():
            spot = layout.places[whole]
            if laid.reach and spot.holding <= Holding.PLAYER:
                plain = [slot for slot in spot.slots if layout.places[slot].slot is model.zones[spot.zone].plain_slot]
                most = max(_most_in_use(model, layout, whole), len(numbers))
                if most < len(plain):
                    self.stand_ins[whole] = tuple(plain[:most])
                    self.ranked.update(plain)
        self.rank_of = {slot: rank for slots in self.stand_ins.values() for rank, slot in enumerate(slots, 1)}
        """By stand-in, from 1."""

    def has_term(self, place: int) -> bool:
        """A place that has none goes by a stand-in's."""
        if place in self.ranked:
            return place in self.rank_of
        spot = self.layout.places[place]
        return spot.holding is not Holding.SLOT or self.has_term(spot.holder)

    def cell_has_term(self, cell: int) -> bool:
        about = self.layout.cells[cell]
        return about.holding is not Holding.SLOT or self.has_term(about.holder)


def _most_in_use(model: Model, layout: Layout, whole: int) -> int:
    """How many slots of a map would be in use with every piece on it, and each far from the others."""
    laid = layout.maps[whole]
    zone, around = layout.places[laid.base].zone, dict[int, int]()
    for design in set(layout.start.design):
        tile = layout.tiles.get(design)
        cells = tile.orientations[tile.facings[0]].cells if tile and zone in tile.grids else ((0, 0),)
        if not model.zones[zone].holds or model.designs[design].type in model.zones[zone].holds:
            around[design] = _within(laid.lattice, model.zones[zone].diagonals, cells, laid.reach)
    cells_in_use = sum(around.get(design, 0) for design in layout.start.design)
    return cells_in_use if laid.base == whole else cells_in_use * len(laid.lattice.sides)


def _within(lattice: Lattice, diagonals: bool, cells: tuple[Pair, ...], reach: int) -> int:
    steps, found = (lattice.steps if diagonals else lattice.sides).values(), set(cells)
    for _ in range(reach):
        found |= {(column + across, row + down) for column, row in found for across, down in steps}
    return len(found)


class Ranking:
    """The ranks in one position, for one observer. `None` is chance.

    A slot that the view leaves out takes the next free rank when it is first asked about.
    """

    def __init__(self, ranks: SlotRanks, machine: Machine, observer: int | None) -> None:
        self.machine, self.observer, self._ranks = machine, observer, ranks
        self.slots: dict[int, int] = {}
        """The slot that each stand-in stands for."""
        self._stand_ins: dict[int, int] = {}
        self._free = {whole: iter(slots) for whole, slots in ranks.stand_ins.items()}
        for whole in ranks.stand_ins:
            for slot in shown_slots(machine, whole, machine.layout.seats if observer is None else observer):
                self.stand_in(slot)

    def stand_in(self, place: int) -> int:
        """The place whose term this one goes by, which for most is itself."""
        return self._exchanged(place, self._ranked)

    def stand_in_cell(self, cell: int) -> int:
        return self._exchanged_cell(cell, self._ranked)

    def cell_behind(self, cell: int) -> int:
        """The cell that goes by this one's term, or `nothing`."""
        return self._exchanged_cell(cell, lambda slot: self.slots.get(slot, NOTHING))

    def _ranked(self, slot: int) -> int:
        if slot not in self._stand_ins:
            places = self.machine.layout.places
            whole = places[slot].whole
            if (free := next(self._free[whole], None)) is None:
                raise UsageError(
                    f"more than {len(self._ranks.stand_ins[whole]):,} slots of `{places[whole].label}` are in play "
                    f"at once, and `numbers` is {self._ranks.numbers}: give `make` a longer range as `numbers`"
                )
            self._stand_ins[slot], self.slots[free] = free, slot
        return self._stand_ins[slot]

    def _exchanged(self, place: int, exchange: Callable[[int], int]) -> int:
        layout = self.machine.layout
        if place in self._ranks.ranked:
            return exchange(place)
        spot = layout.places[place]
        if spot.holding is not Holding.SLOT:
            return place
        holder = self._exchanged(spot.holder, exchange)
        return NOTHING if holder == NOTHING else layout.place_of[spot.zone, holder] + place - spot.whole

    def _exchanged_cell(self, cell: int, exchange: Callable[[int], int]) -> int:
        layout = self.machine.layout
        about = layout.cells[cell]
        if about.holding is not Holding.SLOT:
            return cell
        holder = self._exchanged(about.holder, exchange)
        symbol = () if about.symbol == NOTHING else (about.symbol,)
        return layout.cell_of.get((about.store, Holding.SLOT, *symbol, holder), NOTHING)
