"""The record of what happened and why. It is kept only while a game is replayed for someone who asked."""

from collections.abc import Mapping
from typing import NamedTuple

from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.naming import Namer, Shown, Words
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
    details.update(extra or ())
    return Account(lead + text, tuple(args), details, text if lead else "", action)


class Journal:
    """Collects a record of each event while the interpreter plays."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records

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


class EventLog:
    """The events of one observer, extended as records come."""

    def __init__(self, observer: int | None) -> None:
        self.observer = observer
        self.events: list[Event] = []
        self.nearest: list[Event | None] = []
        """For each record, its event, or else the nearest of its causes that the observer saw."""

    def start(self, records: int, events: int) -> "EventLog":
        """A copy of it as it was after so many records, which made so many events."""
        copy = EventLog(self.observer)
        copy.nearest, copy.events = self.nearest[:records], self.events[:events]
        return copy

    def extend(self, records: list[Record]) -> None:
        index = -1 if self.observer is None else self.observer
        for name, kind, seat, source, parent, accounts, pattern in records[len(self.nearest) :]:
            event = cause = self.nearest[parent] if parent != NOTHING else None
            if seen := accounts[index]:
                text, args, details, phrase, action = seen
                actor = None if seat == NOTHING else seat
                event = Event(name, kind, args, actor, source, text, cause, details, pattern, phrase, action)
                self.events.append(event)
            self.nearest.append(event)
