"""The laws about sequences of positions: cycles that gain something, and stalls in which all can only pass."""

import random
from collections.abc import Hashable, Sequence

from boardrules.engine.core.types import Datum
from boardrules.engine.describe.naming import Namer
from boardrules.engine.state.position import CHANCE
from boardrules.errors import RuleError, quoted
from boardrules.internals import call_stack, executor_of, history_of, layout_of, play_index, position_of
from boardrules.moves import Move
from boardrules.play.inputs import History, Played, inputs
from boardrules.state import State
from boardrules.testing.laws.violations import Violation

LAPS = 25
"""How often a cycle must repeat before it is believed, since a limit or a supply may end it."""

_HEAD_START, _SHARE = 1000, 2
"""Confirming cycles may take so many moves in a play, and so many more for each decision. A long turn can come back
to where it was at every one of its decisions."""

STALL = 200
"""How many passes in a row, with nothing else to do and nothing changing, make a dead end."""


def play_on(state: State, most: int | None = None) -> None:
    """Makes uniform moves in place, as the game's seed decides, until the end or until it has made `most`."""
    chooser, made = random.Random(executor_of(state).root.settings.seed), 0
    while state.player is not None and made != most:
        play_index(state, int(chooser.random() * len(executor_of(state).keys)))
        made += 1


class LoopDetector:
    """Detects cycles and stalls in one play of a game. Show it each decision in order."""

    def __init__(self, state: State) -> None:
        model, layout = executor_of(state).program.model, layout_of(state)
        clocks = {store for phase in model.phases for store in (phase.count, phase.turns_taken) if store is not None}
        kept = [(cell, about.store, model.stores[about.store]) for cell, about in enumerate(layout.cells)]
        self._clocks = [cell for cell, index, _ in kept if index in clocks]
        self._counters = [cell for cell, index, store in kept if store.counts and not store.internal]
        self._counters = [cell for cell in self._counters if cell not in self._clocks]
        self._rest = sorted({*range(len(kept))} - {*self._clocks, *self._counters})
        self._turn: list[Datum] = []
        self._visits: dict[Hashable, tuple[list[Datum], History]] = {}
        self._idle: set[Hashable] = set()
        self._passes, self._spare_moves = 0, _HEAD_START

    def stall(self, state: State) -> Violation | None:
        """A dead end, if for a long while there has been nothing to do but pass."""
        moves = state.legal_moves()
        if len(moves) != 1 or moves[0].action != "pass":
            self._idle.clear()
            self._passes = 0
            return None
        position = position_of(state)
        key = (self._key(state), tuple(position.cells[cell] for cell in self._counters), *position.draws.values())
        self._passes = self._passes + 1 if key in self._idle else 0
        self._idle.add(key)
        if self._passes < STALL:
            return None
        machine = executor_of(state).machine()
        message = f"nobody can do anything but pass in `{machine.phases[-1]}`, and nothing ends the game"
        return Violation("dead end", message, machine.source)

    def cycle(self, state: State) -> Violation | None:
        """A warning, if play is back where it was in this turn with more of some counter and less of none."""
        if state.player in (None, CHANCE):
            return None
        cells = position_of(state).cells
        if (turn := [cells[cell] for cell in self._clocks]) != self._turn:
            self._turn, self._visits = turn, {}
        key = self._key(state)
        earlier, self._visits[key] = self._visits.get(key), (cells[:], history_of(state))
        self._spare_moves += _SHARE
        if earlier is None or self._spare_moves < 0 or not self._gains(earlier[0], cells):
            return None
        since = inputs(history_of(state), earlier[1]) or []
        options = [one.option for one in since if isinstance(one, Played)]
        return self._confirmed(state, options) if len(options) == len(since) else None

    def _key(self, state: State) -> Hashable:
        """A key for a position, without its counters. Two positions may share one, so a cycle is then confirmed."""
        position = position_of(state)
        cells, paused = position.cells, call_stack(executor_of(state))
        return state.player, paused, tuple(position.piles), tuple([cells[cell] for cell in self._rest])

    def _gains(self, before: Sequence[Datum], after: Sequence[Datum]) -> dict[int, int]:
        changes = {cell: after[cell] - before[cell] for cell in self._counters if after[cell] != before[cell]}
        return changes if min(changes.values(), default=0) > 0 else {}

    def _confirmed(self, state: State, options: Sequence[int]) -> Violation | None:
        """Repeats a suspected cycle `LAPS` times on a copy, and reports it if every lap gains."""
        trial = state.copy()
        for _ in range(LAPS):
            before = position_of(trial).cells[:]
            self._spare_moves -= len(options)
            try:
                moves = _lap(trial, options)
            except RuleError:
                return None
            cells = position_of(trial).cells
            gains = self._gains(before, cells)
            if not moves or not gains or [cells[cell] for cell in self._clocks] != self._turn:
                return None
            if [*map(len, position_of(trial).piles)] != [*map(len, position_of(state).piles)]:
                return None
        machine = executor_of(trial).machine()
        gained = " and ".join(f"{Namer(machine, None).cell(cell)} rises by {gain}" for cell, gain in gains.items())
        message = f"seat {state.player} can repeat {quoted(map(str, moves))} without end, and each time {gained}"
        return Violation("cycle", message, machine.model.stores[machine.layout.cells[next(iter(gains))].store].span)


def _lap(state: State, options: Sequence[int]) -> list[Move]:
    """The moves made, or none if they can no longer all be made."""
    made: list[Move] = []
    for option in options:
        if option >= len(state.legal_moves()):
            return []
        made.append(move := state.legal_moves()[option])
        state.play(move)
    return made
