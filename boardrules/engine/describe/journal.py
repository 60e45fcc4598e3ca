"""The record of what happened and why. It is kept only while a game is replayed for someone who asked."""

from typing import Literal

from attrs import field, frozen

from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.naming import Json, Namer, Shown
from boardrules.engine.state.machine import Machine
from boardrules.spans import Span

EventKind = Literal["phase", "turn", "step", "event"]
Telling = tuple[str, tuple[Json, ...]]


@frozen
class Event:
    """Something that happened. `str(event)` is a sentence."""

    name: str
    kind: EventKind
    """The start of a `phase`, a `turn` or a `step` (a phrase or an action), or any other `event`."""
    args: tuple[Json, ...]
    seat: int | None
    """The player who was acting, if any."""
    source: Span
    """The line of rule text that did it."""
    text: str
    cause: "Event | None" = field(eq=False, repr=False)
    """The event that this one is a part of. In a log, the nearest such event that the seat saw."""

    def __str__(self) -> str:
        return self.text


@frozen
class Record:
    """An event as told to each seat, or not, and last of all in full."""

    name: str
    kind: EventKind
    seat: int
    source: Span
    cause: int
    tellings: tuple[Telling | None, ...]


class Journal:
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
    ) -> int:
        """Returns the record's index. An audience of 0 leaves it to the trace alone."""
        namers = (Namer(machine, observer) for observer in (*range(machine.layout.seats), None))
        tellings = tuple(
            (namer.sentence(words), namer.arguments(words)) if namer.sees(audience) else None for namer in namers
        )
        return self.add(machine, name, tellings, machine.seat if seat is None else seat, source, kind)

    def add(
        self,
        machine: Machine,
        name: str,
        tellings: tuple[Telling | None, ...],
        seat: int,
        source: Span | None = None,
        kind: EventKind = "event",
    ) -> int:
        cause = machine.frames[-1].cause if machine.frames else NOTHING
        self.records.append(Record(name, kind, seat, source or machine.source, cause, tellings))
        return len(self.records) - 1


class Chronicle:
    """The events of one observer, extended as records come."""

    def __init__(self, observer: int | None) -> None:
        self._telling = -1 if observer is None else observer
        self._nearest: list[Event | None] = []
        self.events: list[Event] = []

    def copy(self) -> "Chronicle":
        copy = Chronicle(None)
        copy._telling, copy._nearest, copy.events = self._telling, self._nearest[:], self.events[:]
        return copy

    def extend(self, records: list[Record]) -> None:
        for record in records[len(self._nearest) :]:
            event = cause = self._nearest[record.cause] if record.cause != NOTHING else None
            if telling := record.tellings[self._telling]:
                seat = None if record.seat == NOTHING else record.seat
                event = Event(record.name, record.kind, telling[1], seat, record.source, telling[0], cause)
                self.events.append(event)
            self._nearest.append(event)
