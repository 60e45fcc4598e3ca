"""Laps: runs of moves that bring the table back to how it was, and so may be repeated for ever."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple, TypeAlias

from attrs import evolve, frozen

from boardrules.engine.core.code import Role
from boardrules.engine.core.model import BOX, Holding
from boardrules.engine.core.types import Kind
from boardrules.engine.describe.naming import Namer
from boardrules.engine.interpreter.changes import bounded
from boardrules.engine.state.machine import Watch
from boardrules.errors import RuleError
from boardrules.internals import executor_of, inputs_of, paused_at, position_of
from boardrules.play.executors import RETRY_ERRORS
from boardrules.play.inputs import Played
from boardrules.play.rulebook import Rulebook
from boardrules.state import State
from boardrules.testing.choices import Choice, choices, index_of, most_passive, stand_in

LAPS = 80
"""How often a lap must repeat before it is believed, since a deck or a supply may end it."""
_LONGEST_EFFECT = 40
_FAR = 1000
"""How many laps ahead the rising counters are put, to see whether the game waits for one of them."""


Key: TypeAlias = tuple[Hashable, ...]


class Table:
    """For one player count, the parts of a position that a lap restores, and those that it may change."""

    def __init__(self, rulebook: Rulebook, players: int) -> None:
        model, layout = rulebook.model, rulebook.layouts[players]
        phases = [rulebook.rules.root] if rulebook.rules.root else []
        for phase in phases:
            phases += phase.phases
        limited = {phase.count for phase in phases if phase.repeat or phase.members}
        clocks = {store for phase in model.phases for store in (phase.count, phase.turns_taken)}
        self.layout = layout
        self.rounds = [at for at, cell in enumerate(layout.cells) if cell.store in limited]
        """The counts of the phases that repeat only so often."""
        self.clocks = [at for at, cell in enumerate(layout.cells) if cell.store in clocks - limited]
        counters = {at for at, store in enumerate(model.stores) if store.counts and not store.internal} - clocks
        self.counters = [at for at, cell in enumerate(layout.cells) if cell.store in counters]
        numbers = {at for at, store in enumerate(model.stores) if store.type.kind is Kind.NUMBER and not store.internal}
        self.variables = [at for at, cell in enumerate(layout.cells) if cell.store in numbers - counters - clocks]
        """The numbers that are no counters. They are no gain, but the game may wait for one."""
        self.stocks = [
            at
            for at, place in enumerate(layout.places)
            if model.zones[place.zone].kind in ("deck", "bag") and model.zones[place.zone].refill_from is None
        ]
        self.places = [
            at
            for at, place in enumerate(layout.places)
            if place.watchers == layout.everyone and place.zone != BOX
            if model.zones[place.zone].kind not in ("deck", "pile", "bag")
        ]

    def counters_of(self, seat: int) -> list[int]:
        """A seat's own counters, and the shared ones."""
        cells, own = self.layout.cells, (Holding.PLAYER, seat)
        return [
            at
            for at in self.counters
            if cells[at].holding is Holding.SHARED or (cells[at].holding, cells[at].holder) == own
        ]

    def key(self, state: State) -> Key:
        """What is the same after each lap. Hands and decks may differ, as cards go round through them."""
        cells, piles = position_of(state).cells, position_of(state).piles
        return state.player, tuple([cells[at] for at in self.rounds]), tuple([piles[at] for at in self.places])


table_of = lru_cache(maxsize=64)(Table)


def is_turn(state: State, routine: int | None = None) -> bool:
    """Whether a turn or a phase itself asks, and not an effect. `routine` is the one that asks, if that is known."""
    executor = executor_of(state)
    return executor.program.routines[routine or paused_at(executor)[0]].role in (Role.TURN, Role.PHASE)


class LapMove(NamedTuple):
    seat: int
    choice: Choice
    is_turn: bool
    """Such a move has to be made, if need be with other pieces. Any answer will do for an effect's choice."""


@frozen
class Repetition:
    """What came of repeating a lap."""

    moves: int
    """How many moves were made."""
    is_endless: bool = False
    crosses_turns: bool = False
    gains: tuple[str, ...] = ()
    """Each counter that keeps rising, in words."""
    is_profitable: bool = False
    """Whether one of those is shared, or belongs to a seat that takes part."""
    replaced: frozenset[int] = frozenset()
    """The designs that the lap names, and that others stood in for."""


class Lapper:
    """Repeats a lap on a copy of a state, with no invariant or limit of moves to stop it."""

    def __init__(self, state: State, lap: Iterable[LapMove]) -> None:
        self.state, self._lap = state.copy(), tuple(lap)
        self.inputs: list[Played] = []
        self._replaced: set[int] = set()
        executor = self._executor = executor_of(self.state)
        executor.root = evolve(executor.root, settings=evolve(executor.root.settings, check_invariants=False))
        executor.watch = executor.watch and Watch()
        self._table = table_of(executor.root.rulebook, state.players)
        self._spared = frozenset(design for move in self._lap if move.is_turn for design in move.choice.designs)
        self._rounds = [executor.position.cells[at] for at in self._table.rounds]

    def repeat(self, laps: int = LAPS) -> Repetition:
        """A lap is not endless if something keeps running down, or if the game ends once a counter is high enough."""
        table, half, marks = self._table, laps // 2, [self._amounts()]
        try:
            for _ in range(2):
                if not all(self.once() for _ in range(half)):
                    return Repetition(len(self.inputs))
                marks.append(self._amounts())
        except (*RETRY_ERRORS, RuleError):
            return Repetition(len(self.inputs))
        numbers = (*table.counters, *table.clocks, *table.variables)
        rising = {
            cell: (last - middle) / half
            for cell, first, middle, last in zip(numbers, *marks, strict=False)
            if first < middle < last
        }
        # A counter that only wanders may well be higher at two moments, though not by so much.
        gains = {cell: rate for cell, rate in rising.items() if cell in table.counters and rate >= 1}
        namer, cells = Namer(self._executor.machine(), None), table.layout.cells
        words = tuple(f"{namer.cell(cell)} rises by {round(rate)}" for cell, rate in gains.items())
        seats = {move.seat for move in self._lap}
        profits = any(cells[cell].holding is not Holding.PLAYER or cells[cell].holder in seats for cell in gains)
        is_endless = not self._runs_down(marks, half) and self._goes_on_with(rising)
        crosses_turns = not rising.keys().isdisjoint(table.clocks)
        return Repetition(len(self.inputs), is_endless, crosses_turns, words, profits, frozenset(self._replaced))

    def _runs_down(self, marks: list[list[int]], laps: int) -> bool:
        """Any steady fall counts in a number or a stock. Other zones swell and shrink as cards go round."""
        falls = [min(first - middle, middle - last) for first, middle, last in zip(*marks, strict=True)]
        numbers = len(falls) - len(self._table.layout.places)
        steady = [*falls[:numbers], *(falls[numbers + at] for at in self._table.stocks)]
        return max(falls) >= laps or max(steady, default=0) > laps // 10

    def once(self) -> bool:
        """Goes round once, if that can be done. A fault in the rules is raised."""
        executor = self._executor
        executor.position.moves = 0
        for move in self._lap:
            if executor.player is None or (move.is_turn and not self._finish_effect()):
                return False
            if move.is_turn or not is_turn(self.state):
                offered = choices(self.state)
                index = index_of(move.choice, offered) if executor.player == move.seat else None
                if index is None and move.is_turn:
                    index = stand_in(move.choice, offered, self._spared) if executor.player == move.seat else None
                    if index is None:
                        return False
                    self._replaced.update({*move.choice.designs} - {*offered[index].designs})
                self._play(most_passive(offered, self._spared) if index is None else index)
        return self._finish_effect() and self._rounds == [executor.position.cells[at] for at in self._table.rounds]

    def _finish_effect(self) -> bool:
        for _ in range(_LONGEST_EFFECT):
            if self._executor.player is None or is_turn(self.state):
                return self._executor.player is not None
            self._play(most_passive(choices(self.state), self._spared))
        return False

    def _play(self, index: int) -> None:
        self.inputs.append(Played(index, self._executor.player or 0))
        self._executor.advance(self.inputs[-1])

    def _amounts(self) -> list[int]:
        position, table = self._executor.position, self._table
        numbers = (*table.counters, *table.clocks, *table.variables)
        return [*(position.cells[at] for at in numbers), *map(len, position.piles)]

    def _goes_on_with(self, rising: dict[int, float]) -> bool:
        machine, cells = self._executor.machine(), self._executor.position.cells
        try:
            for cell, rate in rising.items():
                cells[cell] = bounded(machine, cell, cells[cell] + ceil(_FAR * rate))
            return self.once() and self.once()
        except (*RETRY_ERRORS, RuleError):
            # Numbers so large may well make a move too long, which is no way for a game to end.
            return True


def is_allowed(state: State) -> bool:
    """Whether the game says that a phase in progress may go on for ever."""
    return not executor_of(state).program.model.endless_phases.isdisjoint(state.phase)


def lap_of(state: State, moves: Iterable[str]) -> list[LapMove]:
    """Some moves from a state as a lap. Raises `IllegalMove` if they cannot all be made."""
    state, lap = state.copy(), []
    for text in moves:
        seat, offered = state.player or 0, [] if state.is_over else choices(state)
        turn = bool(offered) and is_turn(state)
        state.play(text)
        played = inputs_of(state)[-1]
        assert isinstance(played, Played)
        lap.append(LapMove(seat, offered[played.option], turn))
    return lap
