"""The record of what happened and why. It is kept only while a game is replayed for someone who asked."""

from collections.abc import Mapping
from typing import NamedTuple

from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.naming import Namer, RememberingNamer, Shown, Words
from boardrules.engine.state.machine import Machine
from boardrules.events import Detail, Event, EventKind
from boardrules.json_data import Json
from boardrules.spans import Span


class Account(NamedTuple):
    """The parts of an event that depend on who observes it."""

    text: str
    args: tuple[Json, ...]
    details: Mapping[str, Detail]
    phrase: str = ""
    action: str | None = None


class Record(NamedTuple):
    """One event for all observers."""

    name: str
    kind: EventKind
    seat: int
    source: Span
    cause: int
    """The index of the record that this one is a part of."""
    accounts: tuple[Account | None, ...]
    """One for each seat, or `None` if it saw nothing, and last the one that hides nothing."""
    pattern: str | None


def account(
    namer: Namer, words: Words, lead: str = "", action: str | None = None, extra: Mapping[str, Detail] | None = None
) -> Account:
    """With a `lead`, such as `seat 0 does: `, the words are a phrase that follows it."""
    text, args, details = "", [], {}
    for part in words:
        if isinstance(part, str):
            text += part
        else:
            arg, detail = namer.describe(part)
            details[part.name or detail.type] = detail
            args.append(arg)
            text += detail.text
    if extra:
        details.update(extra)
    return Account(lead + text, tuple(args), details, text if lead else "", action)


class Journal:
    """Collects a record of each event while the interpreter plays."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records

    def tells(self, observer: int | None) -> bool:
        """Whether it keeps what a seat is told, or with `None` what is only in the trace."""
        return True

    def note(
        self,
        machine: Machine,
        name: str,
        *words: str | Shown,
        audience: int = -1,
        seat: int | None = None,
        source: Span | None = None,
        kind: EventKind = "event",
        lead: str = "",
        action: str | None = None,
        pattern: str | None = None,
        extra: Mapping[str, Detail] | None = None,
    ) -> int:
        """Records an event, and returns the record's index.

        `audience` has a bit for each seat that is told, so 0 leaves it to the trace alone. `extra` has the
        slots that are not among the event's `args`. The whole audience must be allowed to know those.
        """
        namer = Namer(machine, None)
        full = account(namer, words, lead, action, extra)
        accounts: list[Account | None] = [None] * machine.layout.seats
        for observer in range(len(accounts)):
            if audience >> observer & 1:
                sees_all = namer.knowers >> observer & 1
                accounts[observer] = full if sees_all else account(Namer(machine, observer), words, lead, action, extra)
        return self.add(machine, name, (*accounts, full), machine.seat if seat is None else seat, source, kind, pattern)

    def add(
        self,
        machine: Machine,
        name: str,
        accounts: tuple[Account | None, ...],
        seat: int,
        source: Span | None = None,
        kind: EventKind = "event",
        pattern: str | None = None,
    ) -> int:
        """Records an event that the caller has described for each observer."""
        cause = machine.frames[-1].cause if machine.frames else NOTHING
        self.records.append(Record(name, kind, seat, source or machine.source, cause, accounts, pattern))
        return len(self.records) - 1


class EventJournal(Journal):
    """Makes the events of one observer, and words nothing for anyone else. An observer of `None` gets the trace.

    A frame's cause is then the index of the nearest event that the observer saw.
    """

    def __init__(self, events: list[Event], observer: int | None) -> None:
        super().__init__([])
        self._events, self._observer = events, observer
        self._namer: RememberingNamer | None = None

    def tells(self, observer: int | None) -> bool:
        return self._observer == observer

    def note(
        self,
        machine: Machine,
        name: str,
        *words: str | Shown,
        audience: int = -1,
        seat: int | None = None,
        source: Span | None = None,
        kind: EventKind = "event",
        lead: str = "",
        action: str | None = None,
        pattern: str | None = None,
        extra: Mapping[str, Detail] | None = None,
    ) -> int:
        if not self._namer or self._namer.machine is not machine:
            self._namer = RememberingNamer(machine, self._observer)
        is_told = self._observer is None or audience >> self._observer & 1
        told = account(self._namer, words, lead, action, extra) if is_told else None
        return self._add(machine, name, told, machine.seat if seat is None else seat, source, kind, pattern)

    def add(
        self,
        machine: Machine,
        name: str,
        accounts: tuple[Account | None, ...],
        seat: int,
        source: Span | None = None,
        kind: EventKind = "event",
        pattern: str | None = None,
    ) -> int:
        told = accounts[-1 if self._observer is None else self._observer]
        return self._add(machine, name, told, seat, source, kind, pattern)

    def _add(
        self,
        machine: Machine,
        name: str,
        told: Account | None,
        seat: int,
        source: Span | None,
        kind: EventKind,
        pattern: str | None,
    ) -> int:
        events, parent = self._events, machine.frames[-1].cause if machine.frames else NOTHING
        if told is None:
            return parent
        text, args, details, phrase, action = told
        actor, cause = None if seat == NOTHING else seat, None if parent == NOTHING else events[parent]
        events.append(
            Event(name, kind, args, actor, source or machine.source, text, cause, details, pattern, phrase, action)
        )
        return len(events) - 1
