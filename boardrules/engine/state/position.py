"""The whole state of a game in progress, as plain data."""

from array import array
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from boardrules.engine.core.code import Ending
from boardrules.engine.core.types import Datum, Numbers, Observers

if TYPE_CHECKING:
    from boardrules.engine.interpreter.hooks import Queued
    from boardrules.engine.interpreter.payments import Payment

Secrets: TypeAlias = tuple[tuple[int, Observers], ...]
"""Each local that was worked out from something hidden, with the observers who cannot know it."""

OfferKey: TypeAlias = tuple[int, tuple[Datum, ...]] | None
"""An answer to an `Ask`: the index of an offer and its arguments, or `None` to pass."""

UseKey: TypeAlias = tuple[int, int, int, int]
"""One use of a hook: the hook, its piece, the seat if it is a rule's, and its serial if it is a lasting one."""

Identity: TypeAlias = int | UseKey | None
"""Which text a frame runs: the clause of an ability, or the use of a hook."""

Pending: TypeAlias = "tuple[Queued, ...] | Payment | None"
"""What an instruction has left to do: the hooks that are waiting, or the payment that is being made."""

Departures: TypeAlias = tuple[tuple[int, int, int], ...]
"""The piece, controller and zone of each piece with an active hook that an event has moved."""


TRACKED = 1 << 62
"""Among a local's observers in `Secrets`, says that it comes from a reference to a piece that has been mixed."""


def hidden_from(secrets: Secrets, locals: int) -> Observers:
    """The observers who do not know one of some locals, which are given as bits."""
    hidden = 0
    for local, observers in secrets:
        if locals >> local & 1:
            hidden |= observers
    return hidden


def marked(secrets: Secrets, local: int, observers: Observers) -> Secrets:
    """The secrets, with one local now hidden from exactly these observers."""
    others = tuple(secret for secret in secrets if secret[0] != local)
    return (*others, (local, observers)) if observers else others


CHANCE = -2


class Lasting(NamedTuple):
    """A hook that an effect has put into play for a while."""

    serial: int
    hook: int
    seat: int
    this: int
    captured: tuple[Datum, ...]
    until: Ending | None
    single_use: bool


class Tracking(NamedTuple):
    """What the observers know of a piece that something refers to."""

    named: Observers
    """Those who know its design."""
    mixed: Observers
    """Those who could not point to it."""
    lost: Observers
    """Those who cannot even tell which place it is in."""


class KnownSet(NamedTuple):
    """Hidden pieces whose designs one observer knows as a set.

    With fewer designs than pieces, each of the designs is among the pieces. With more, each piece has one of them.
    """

    observer: int
    pieces: Numbers
    designs: Numbers


class Hint(NamedTuple):
    """Some observers have been told that a piece has one of some designs."""

    piece: int
    audience: Observers
    designs: Numbers


class Goal(NamedTuple):
    """Where play is being entered: at the start of a phase, or at its turn in progress."""

    phase: int
    in_turn: bool


class Batch(NamedTuple):
    """A verb that is being done `at once`, as one of the frames that do it sees it."""

    listening: Departures
    """The pieces that were listening when it began."""
    depth: int = 0
    """How many calls lie between the text with the verb and this frame."""
    waiting: tuple["PausedFrame", ...] = ()
    """The events that are done but for their `after` hooks."""
    outer: "Batch | None" = None


class PausedFrame(NamedTuple):
    """A `Frame` as immutable data, which copies of a position share."""

    routine: int
    pc: int
    values: tuple[Datum, ...]
    secrets: Secrets
    work: Pending
    departed: Departures
    identity: Identity
    cause: int
    batch: Batch | None = None


Link: TypeAlias = tuple[Datum, ...]
"""One or more paused frames, as a node of a linked list.

It holds an object whose `frames(link)` decodes it, the link below or `None`, and then the frames' data.
It is a bare tuple because compiled code makes one at every call.
"""


class _Written:
    """The decoder of a link that the interpreter made, whose data is a tuple of `PausedFrame`."""

    def frames(self, link: Link) -> Sequence[PausedFrame]:
        frames: Sequence[PausedFrame] = link[2]
        return frames


WRITTEN = _Written()


def written(frames: tuple[PausedFrame, ...], below: Link | None = None) -> Link | None:
    """A link for the interpreter's frames."""
    return (WRITTEN, below, frames) if frames else below


class Position:
    """All that changes in play. Its lists and dicts hold only immutable things, so copies of them can be shallow."""

    __slots__ = (
        "cells",
        "design",
        "draws",
        "ends",
        "forced",
        "former",
        "goal",
        "hints",
        "installed",
        "known",
        "known_sets",
        "lasting",
        "live",
        "measures",
        "moves",
        "paused",
        "piles",
        "sealed",
        "seed",
        "seen",
        "spent",
        "stamps",
        "steps",
        "tracked",
        "where",
        "winners",
    )  # fmt: skip

    def __init__(self, cells: list[Datum], places: int, design: tuple[int, ...]) -> None:
        self.cells = cells
        """Counters and variables."""
        self.design = design
        """The design of each piece. Only resampling changes it."""
        self.piles: list[Numbers] = [()] * places
        """The pieces in each place: those fixed on top, the loose ones by design, those fixed at the bottom."""
        self.where = array("B" if places <= 256 else "i", [0] * len(design))
        self.ends: dict[int, tuple[int, int]] = {}
        """How many pieces are fixed on the top and at the bottom of a place."""
        self.seen: dict[int, Observers] = {}
        """Who knows a piece in a hidden place, as bits. For a loose piece this lasts only while it is shown."""
        self.known: dict[int, tuple[tuple[int, ...], ...]] = {}
        """For a hidden place and each observer, designs that it must hold among pieces they cannot point to."""
        self.known_sets: tuple[KnownSet, ...] = ()
        self.hints: tuple[Hint, ...] = ()
        self.tracked: dict[int, Tracking] = {}
        """The pieces that variables and lasting hooks refer to, and those that running text has named and mixed."""
        self.live: tuple[int, ...] = ()
        """The pieces that are in a zone where one of their hooks is active."""
        self.stamps: dict[int, int] = {}
        """How often each piece with hooks has moved."""
        self.measures: tuple[int | None, ...] = ()
        """While invariants are checked: the numbers that may not rise or fall, as they were at the last decision."""
        self.former: tuple[tuple[int, Datum], ...] = ()
        """Each cell that its piece has lost in this turn by moving, with what it held."""
        self.lasting: tuple[Lasting, ...] = ()
        self.installed = 0
        self.spent: frozenset[UseKey] = frozenset()
        """The uses of hooks that are limited to once."""
        self.sealed: tuple[tuple[int, OfferKey], ...] = ()
        """Each seat that has chosen in secret, with its answer."""
        self.paused: Link | None = None
        """The topmost link of the paused frames. Compiled code stops by making one link, whatever its depth."""
        self.goal: Goal | None = None
        self.winners: tuple[int, ...] = ()
        """Those who have won outright, whatever the ranking says. If all have lost, it holds `NOTHING` alone."""
        self.seed = 0
        self.draws: dict[str, int] = {}
        self.forced: tuple[tuple[str, int], ...] = ()
        self.moves = 0
        self.steps = 0

    @property
    def stack(self) -> tuple[PausedFrame, ...]:
        """The paused frames, outermost first."""
        frames, link = list[PausedFrame](), self.paused
        while link:
            frames += reversed(link[0].frames(link))
            link = link[1]
        return tuple(reversed(frames))

    @stack.setter
    def stack(self, frames: tuple[PausedFrame, ...]) -> None:
        self.paused = written(frames)

    def occupied(self) -> list[int]:
        """The places that hold a piece, in order. A growing map has thousands that hold none."""
        return sorted(set(self.where))

    def pieces(self) -> list[int]:
        """All of them, by place and then as they lie there."""
        return [piece for place in self.occupied() for piece in self.piles[place]]

    def parts(self) -> dict[str, Datum]:
        """All that it holds, by name, in a form that does not depend on what paused it."""
        return {name: getattr(self, name) for name in (*self.__slots__, "stack") if name != "paused"}

    def __getstate__(self) -> tuple[None, Mapping[str, object]]:
        return None, self.parts()

    def copy(self) -> "Position":
        copy = Position.__new__(Position)
        copy.cells = self.cells[:]
        copy.design = self.design
        copy.piles = self.piles[:]
        copy.where = self.where[:]
        copy.ends = self.ends.copy()
        copy.seen = self.seen.copy()
        copy.known = self.known.copy()
        copy.known_sets = self.known_sets
        copy.hints = self.hints
        copy.tracked = self.tracked.copy()
        copy.live = self.live
        copy.stamps = self.stamps.copy()
        copy.former = self.former
        copy.measures = self.measures
        copy.lasting = self.lasting
        copy.installed = self.installed
        copy.spent = self.spent
        copy.sealed = self.sealed
        copy.paused = self.paused
        copy.goal = self.goal
        copy.winners = self.winners
        copy.seed = self.seed
        copy.draws = self.draws.copy()
        copy.forced = self.forced
        copy.moves = self.moves
        copy.steps = self.steps
        return copy
