"""Looks back at a game by replaying it: to name the moves of an earlier point, or to keep its journal."""

from collections.abc import Sequence
from copy import copy

from boardrules.engine.compiler.machine import CompiledMachine
from boardrules.engine.compiler.stepping import SteppingMachine
from boardrules.engine.describe.journal import EventJournal, Journal
from boardrules.events import Event
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import RETRY_ERRORS, Executor, new_executor, replay
from boardrules.play.inputs import History, Input, Ran, inputs


def revisit(root: Checkpoint, history: History) -> Executor:
    """An earlier point of a game, to look at. Going through a game's points in order replays it only once."""
    passed, play = root.revisited.pop() if root.revisited else (None, None)
    since = inputs(history, passed) if play else None
    play = (_advanced(play, since) if play and since is not None else None) or replay(root, inputs(history) or [])
    root.revisited[:] = [(history, play.copy())]
    return play


def _advanced(play: Executor, some: list[Input]) -> Executor | None:
    try:
        for one in some:
            play.advance(one)
    except RETRY_ERRORS:
        return None
    return play


class LogReplay:
    """A replay that makes one observer's events. What it tells never changes: going further makes a new one.

    The new one takes over its list, so as to cost only what is new. If this one is then used again, as when two copies
    of a state part ways, it copies the start of that list.
    """

    def __init__(self, root: Checkpoint, observer: int | None) -> None:
        self._executor, self._observer, events = new_executor(root), observer, list[Event]()
        self._history: History = None
        _journalled(self._executor, [None], EventJournal(events, observer))
        self._keep(events)

    def _keep(self, events: list[Event]) -> None:
        self._events, self._count, self._owned = events, len(events), [events]

    def _take(self) -> list[Event]:
        """A list that nothing else will add to. Copies of a state share this replay, perhaps between threads."""
        try:
            return self._owned.pop()
        except IndexError:
            return self._events[: self._count]

    def up_to(self, history: History) -> "LogReplay":
        some = inputs(history, self._history)
        if some is None:
            return LogReplay(self._executor.root, self._observer).up_to(history)
        if not some:
            return self
        executor, events = self._executor.copy(), self._take()
        _journalled(executor, some, EventJournal(events, self._observer))
        further: LogReplay = copy(self)
        further._executor, further._history = executor, history
        further._keep(events)
        return further

    def events(self) -> tuple[Event, ...]:
        events, earlier = tuple(self._events)[: self._count], self._executor.root.earlier
        return earlier.log() + events if earlier and earlier.seat == self._observer else events


def _journalled(executor: Executor, some: Sequence[Input | None], journal: Journal) -> None:
    """Takes some inputs, of which `None` begins. They have been played before, so no invariant is checked."""
    stepping: SteppingMachine | None = None
    for one in some:
        if stepping and isinstance(one, Ran):
            stepping.finish()
            stepping = None
        machine = stepping or (executor.prepare(one) if one else executor.machine())
        if not stepping and isinstance(machine, CompiledMachine):
            stepping = SteppingMachine(machine)
        machine = stepping or machine
        machine.journal, machine.checking = journal, False
        if one:
            executor.take(one, machine)
        else:
            executor.begin(machine)
    if stepping:
        stepping.finish()
