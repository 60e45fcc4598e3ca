"""Looks back at a game by replaying it: to name the moves of an earlier point, or to keep its journal."""

from boardrules.engine.describe.journal import Chronicle, Event, Journal, Record
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.play.history import SETBACKS, History, Input, Play, Root, inputs, replay


def revisit(root: Root, history: History) -> Play:
    """An earlier point of a game, to look at. Going through a game's points in order replays it only once."""
    passed, play = root.revisited.pop() if root.revisited else (None, None)
    since = inputs(history, passed) if play else None
    play = (_advanced(play, since) if play and since is not None else None) or replay(root, inputs(history) or [])
    root.revisited[:] = [(history, play.copy())]
    return play


def _advanced(play: Play, some: list[Input]) -> Play | None:
    try:
        for one in some:
            play.advance(one)
    except SETBACKS:
        return None
    return play


class Telling:
    """A replay that keeps a journal. It never changes once shared: going further makes a new one."""

    def __init__(self, root: Root) -> None:
        self._play = Play(root, root.position.copy(), root.texts)
        self._history: History = None
        self._records: list[Record] = []
        self._chronicles: dict[int | None, Chronicle] = {}
        self._play.begin(self._recording(self._play.table()))

    def _recording(self, table: Interpreter) -> Interpreter:
        table.journal = Journal(self._records)
        return table

    def up_to(self, history: History) -> "Telling":
        some = inputs(history, self._history)
        if some is None:
            return Telling(self._play.root).up_to(history)
        if not some:
            return self
        later = Telling.__new__(Telling)
        later._play, later._history, later._records = self._play.copy(), history, self._records[:]
        later._chronicles = {observer: chronicle.copy() for observer, chronicle in self._chronicles.items()}
        for one in some:
            later._play.take(one, later._recording(later._play.prepare(one)))
        return later

    def events(self, observer: int | None) -> tuple[Event, ...]:
        chronicle = self._chronicles.setdefault(observer, Chronicle(observer))
        chronicle.extend(self._records)
        earlier = self._play.root.earlier
        before = earlier.log() if earlier and earlier.seat == observer else ()
        return (*before, *chronicle.events)
