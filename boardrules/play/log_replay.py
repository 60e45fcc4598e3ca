"""Looks back at a game by replaying it: to name the moves of an earlier point, or to keep its journal."""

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


class _Progress(NamedTuple):
    executor: Executor
    history: History
    records: list[Record]
    logs: dict[int | None, EventLog]


def _begun(root: Checkpoint) -> _Progress:
    executor, records = new_executor(root), list[Record]()
    executor.begin(_recording(executor.machine(), records))
    return _Progress(executor, None, records, {})


def _recording(machine: Interpreter, records: list[Record]) -> Interpreter:
    machine.journal = Journal(records)
    return machine


class LogReplay:
    """A replay that keeps a journal. It never changes once shared: going further makes a new one."""

    def __init__(self, root: Checkpoint, progress: _Progress | None = None) -> None:
        self._executor, self._history, self._records, self._logs = progress or _begun(root)

    def up_to(self, history: History) -> "LogReplay":
        some = inputs(history, self._history)
        if some is None:
            return LogReplay(self._executor.root).up_to(history)
        if not some:
            return self
        executor, records = self._executor.copy(), self._records[:]
        for one in some:
            executor.take(one, _recording(executor.prepare(one), records))
        logs = {observer: log.copy() for observer, log in self._logs.items()}
        return LogReplay(executor.root, _Progress(executor, history, records, logs))

    def events(self, observer: int | None) -> tuple[Event, ...]:
        log = self._logs.setdefault(observer, EventLog(observer))
        log.extend(self._records)
        earlier = self._executor.root.earlier
        before = earlier.log() if earlier and earlier.seat == observer else ()
        return (*before, *log.events)
