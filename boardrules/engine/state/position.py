"""The whole state of a game in progress, as plain data."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from boardrules.engine.core.code import Ending
from boardrules.engine.core.types import Datum

Secrets: TypeAlias = tuple[tuple[int, int], ...]
"""Each such local, with those observers as bits."""


def hidden_from(secrets: Secrets, locals: int) -> int:
    """The observers who do not know one of some locals, which are given as bits."""
    hidden = 0
    for local, observers in secrets:
        if locals >> local & 1:
            hidden |= observers
    return hidden


def marked(secrets: Secrets, local: int, observers: int) -> Secrets:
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


class Goal(NamedTuple):
    """Where play is being entered: at the start of a phase, or at its turn in progress."""

    phase: int
    in_turn: bool


class PausedFrame(NamedTuple):
    """A `Frame` as immutable data, which copies of a position share."""

    routine: int
    pc: int
    values: tuple[Datum, ...]
    secrets: Secrets
    work: Datum
    departed: tuple[tuple[int, int, int], ...]
    identity: Datum
    cause: int


Link: TypeAlias = tuple[Datum, ...]
"""Some paused frames: what can write them out with `frames(link)`, the link below or `None`, and then their data."""


class _Written:
    """The first part of a link whose data is its frames themselves."""

    def frames(self, link: Link) -> Sequence[PausedFrame]:
        frames: Sequence[PausedFrame] = link[2]
        return frames


WRITTEN = _Written()


def written(frames: tuple[PausedFrame, ...], below: Link | None = None) -> Link | None:
    return (WRITTEN, below, frames) if frames else below


class Position:
    """Every list and dict here holds only immutable things, so a shallow copy of each is enough."""

    __slots__ = (
        "cells", "design", "draws", "ends", "forced", "goal", "installed", "known", "lasting", "live", "moves",
        "paused", "piles", "sealed", "seed", "seen", "spent", "stamps", "steps", "where", "winners",
    )  # fmt: skip

    def __init__(self, cells: list[Datum], places: int, design: tuple[int, ...]) -> None:
        self.cells = cells
        """Counters and variables."""
        self.design = design
        """The design of each piece. Only resampling changes it."""
        self.piles: list[tuple[int, ...]] = [()] * places
        """The pieces in each place: those fixed on top, the loose ones by design, those fixed at the bottom."""
        self.where = array("B" if places <= 256 else "i", [0] * len(design))
        self.ends: dict[int, tuple[int, int]] = {}
        """How many pieces are fixed on the top and at the bottom of a place."""
        self.seen: dict[int, int] = {}
        """Who knows a piece in a hidden place, as bits. For a loose piece this lasts only while it is shown."""
        self.known: dict[int, tuple[tuple[int, ...], ...]] = {}
        """For a hidden place and each observer, designs that it must hold among pieces they cannot point to."""
        self.live: tuple[int, ...] = ()
        """The pieces that are in a zone where one of their hooks is active."""
        self.stamps: dict[int, int] = {}
        """How often each piece with hooks has moved."""
        self.lasting: tuple[Lasting, ...] = ()
        self.installed = 0
        self.spent: frozenset[tuple[int, int, int, int]] = frozenset()
        """The hook, piece, seat and lasting serial of each use of a hook that is limited to once."""
        self.sealed: tuple[tuple[int, Datum], ...] = ()
        self.paused: Link | None = None
        """The topmost link of the paused frames. Compiled code stops by making one link, whatever its depth."""
        self.goal: Goal | None = None
        self.winners: tuple[int, ...] = ()
        """Those who have won outright, whatever the ranking says."""
        self.seed = 0
        self.draws: dict[str, int] = {}
        self.forced: tuple[tuple[str, Datum], ...] = ()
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

    def parts(self) -> dict[str, Datum]:
        """All that it holds, by name, in a form that does not depend on what paused it."""
        return {name: getattr(self, name) for name in (*self.__slots__, "stack") if name != "paused"}

    def __getstate__(self) -> tuple[None, dict[str, Datum]]:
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
        copy.live = self.live
        copy.stamps = self.stamps.copy()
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
