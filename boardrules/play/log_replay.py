"""Looks back at a game by replaying it: to name the moves of an earlier point, or to keep its journal."""

from boardrules.engine.describe.journal import Chronicle, Event, Journal, Record
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.play.history import RETRY_ERRORS, Checkpoint, Executor, History, Input, inputs, replay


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
    """A replay that keeps a journal. It never changes once shared: going further makes a new one."""

    def __init__(self, root: Checkpoint) -> None:
        self._executor = Executor(root, root.position.copy(), root.texts)
        self._history: History = None
        self._records: list[Record] = []
        self._chronicles: dict[int | None, Chronicle] = {}
        self._executor.begin(self._recording(self._executor.machine()))

    def _recording(self, machine: Interpreter) -> Interpreter:
        machine.journal = Journal(self._records)
        return machine

    def up_to(self, history: History) -> "LogReplay":
        some = inputs(history, self._history)
        if some is None:
            return LogReplay(self._executor.root).up_to(history)
        if not some:
            return self
        later = LogReplay.__new__(LogReplay)
        later._executor, later._history, later._records = self._executor.copy(), history, self._records[:]
        later._chronicles = {observer: chronicle.copy() for observer, chronicle in self._chronicles.items()}
        for one in some:
            later._executor.take(one, later._recording(later._executor.prepare(one)))
        return later

    def events(self, observer: int | None) -> tuple[Event, ...]:
        chronicle = self._chronicles.setdefault(observer, Chronicle(observer))
        chronicle.extend(self._records)
        earlier = self._executor.root.earlier
        before = earlier.log() if earlier and earlier.seat == observer else ()
        return (*before, *chronicle.events)
