"""Looks back at a game by replaying it: to name the moves of an earlier point, or to keep its journal."""

from copy import copy
from typing import NamedTuple

from boardrules.engine.describe.journal import EventLog, Journal, Record
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.events import Event
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import RETRY_ERRORS, Executor, new_executor, replay
from boardrules.play.inputs import History, Input, inputs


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


class _Journalled(NamedTuple):
    """Lists that are only ever added to."""

    records: list[Record]
    logs: dict[int | None, EventLog]


def _recording(machine: Interpreter, records: list[Record]) -> Interpreter:
    machine.journal = Journal(records)
    return machine


class LogReplay:
    """A replay that keeps a journal. What it tells never changes: going further makes a new one.

    The new one takes over its lists, so as to cost only what is new. If this one is then used again, as when two copies
    of a state part ways, it copies the start of those lists.
    """

    def __init__(self, root: Checkpoint) -> None:
        self._executor, lists = new_executor(root), _Journalled([], {})
        self._history: History = None
        self._executor.begin(_recording(self._executor.machine(), lists.records))
        self._keep(lists)

    def _keep(self, lists: _Journalled) -> None:
        lengths = [(log, len(log.nearest), len(log.events)) for log in lists.logs.values()]
        self._start = (lists.records, len(lists.records), lengths)
        self._owned = [lists]

    def _take(self) -> _Journalled:
        """Lists that nothing else will add to. Copies of a state share this replay, perhaps between threads."""
        try:
            return self._owned.pop()
        except IndexError:
            records, count, lengths = self._start
            return _Journalled(records[:count], {log.observer: log.start(*sizes) for log, *sizes in lengths})

    def up_to(self, history: History) -> "LogReplay":
        some = inputs(history, self._history)
        if some is None:
            return LogReplay(self._executor.root).up_to(history)
        if not some:
            return self
        executor, lists = self._executor.copy(), self._take()
        for one in some:
            executor.take(one, _recording(executor.prepare(one), lists.records))
        further: LogReplay = copy(self)
        further._executor, further._history = executor, history
        further._keep(lists)
        return further

    def events(self, observer: int | None) -> tuple[Event, ...]:
        lists = self._take()
        log = lists.logs.setdefault(observer, EventLog(observer))
        log.extend(lists.records)
        events = tuple(log.events)
        self._keep(lists)
        earlier = self._executor.root.earlier
        return earlier.log() + events if earlier and earlier.seat == observer else events
