"""The whole state of a game in progress, as plain data."""

from array import array
from typing import NamedTuple, TypeAlias

from boardrules.core.code import Ending
from boardrules.core.types import Datum
from boardrules.engine.secrecy import Secrets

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


PausedFrame: TypeAlias = tuple[int, int, tuple[Datum, ...], Secrets, Datum, Datum, Datum, int]


class Position:
    """Every list and dict here holds only immutable things, so a shallow copy of each is enough."""

    __slots__ = (
        "cells", "design", "draws", "ends", "forced", "goal", "installed", "known", "lasting", "live", "moves", "piles",
        "sealed", "seed", "seen", "spent", "stack", "stamps", "steps", "where", "winners",
    )  # fmt: skip

    def __init__(self, cells: list[Datum], places: int, design: tuple[int, ...]) -> None:
        self.cells = cells
        """Counters and variables."""
        self.design = design
        """The design of each piece. Only resampling changes it."""
        self.piles: list[tuple[int, ...]] = [()] * places
        """The pieces in each place: those fixed on top, the loose ones by design, those fixed at the bottom."""
        self.where = array("i", [0] * len(design))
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
        self.stack: tuple[PausedFrame, ...] = ()
        self.goal: Goal | None = None
        self.winners: tuple[int, ...] = ()
        """Those who have won outright, whatever the ranking says."""
        self.seed = 0
        self.draws: dict[str, int] = {}
        self.forced: tuple[tuple[str, Datum], ...] = ()
        self.moves = 0
        self.steps = 0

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
        copy.stack = self.stack
        copy.goal = self.goal
        copy.winners = self.winners
        copy.seed = self.seed
        copy.draws = self.draws.copy()
        copy.forced = self.forced
        copy.moves = self.moves
        copy.steps = self.steps
        return copy
