"""Finds moves that pay for each other, from what each was seen to take and give. They need never have met."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from boardrules.engine.core.model import Holding
from boardrules.internals import position_of, rulebook_of
from boardrules.state import State
from boardrules.testing.laws.laps import table_of
from boardrules.testing.search.rollouts import MadeMove

_MOST_EXCHANGES, _MOST_TIMES = 40, 4


class Exchange(NamedTuple):
    """A turn that took something from its seat and gave something else."""

    steps: Sequence[MadeMove]
    designs: frozenset[int]
    """Those that it names, and those whose hooks applied."""
    change: Mapping[Hashable, int]


class Exchanges:
    def __init__(self) -> None:
        self._known: dict[Hashable, Exchange] = {}
        self.cycles: list[tuple[Exchange, ...]] = []
        """Two or three exchanges that, each made a few times, leave a seat with no less of anything."""

    def note(self, steps: Sequence[MadeMove], after: State) -> list[tuple[Exchange, ...]]:
        """Takes in a turn that could be taken again, and returns the cycles that it completes."""
        first = steps[0]
        change = _stock(after, first.seat)
        change.subtract(_stock(first.before, first.seat))
        key = first.choice.kind, first.choice.designs, frozenset((+change).items()), frozenset((-change).items())
        if not (+change and -change) or key in self._known or len(self._known) >= _MOST_EXCHANGES:
            return []
        hooks, designs = {hook for step in steps for hook in step.hooks}, rulebook_of(after.game).model.designs
        owners = (at for at, design in enumerate(designs) if not hooks.isdisjoint(design.hooks))
        new = Exchange(steps, frozenset((*first.choice.designs, *owners)), {k: n for k, n in change.items() if n})
        found = list(self._cycles_with(new))
        self._known[key] = new
        self.cycles += found
        return found

    def _cycles_with(self, new: Exchange) -> Iterator[tuple[Exchange, ...]]:
        pairs = [(new, other) for other in self._known.values() if _balances((new, other))]
        yield from pairs
        for one, other in combinations(self._known.values(), 2) if not pairs else ():
            if _balances((new, one, other)) and not _balances((one, other)):
                yield new, one, other


def _stock(state: State, seat: int) -> Counter[Hashable]:
    """A seat's counters and the shared ones, and the size of each of its zones, by names that fit any seat."""
    table, position = table_of(rulebook_of(state.game), state.players), position_of(state)
    stock = Counter[Hashable]()
    for at in table.counters_of(seat):
        cell = table.layout.cells[at]
        stock[cell.store, cell.symbol] = position.cells[at]
    for place, pile in zip(table.layout.places, position.piles, strict=True):
        if place.seat == seat and place.holding is not Holding.PIECE:
            stock[place.zone] += len(pile)
    return stock


def _balances(some: Sequence[Exchange]) -> bool:
    taken = {key for one in some for key, amount in one.change.items() if amount < 0}
    if not taken <= {key for one in some for key, amount in one.change.items() if amount > 0}:
        return False
    return any(
        all(sum(n * one.change.get(key, 0) for n, one in zip(times, some, strict=True)) >= 0 for key in taken)
        for times in product(range(1, _MOST_TIMES + 1), repeat=len(some))
    )
