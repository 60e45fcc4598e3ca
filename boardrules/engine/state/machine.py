"""What every part of the engine works on: a program, its layout, a position and the frames in progress."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from typing import TYPE_CHECKING

from attrs import Factory, define

from boardrules.engine.core.code import SEAT, Expr, Hear, Role, Routine, locals_read
from boardrules.engine.core.model import ELIMINATED, Design, Holder, Holding, Invariant
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.state.layout import UNLIMITED, Layout
from boardrules.engine.state.position import (
    TRACKED,
    Batch,
    Departures,
    Identity,
    PausedFrame,
    Pending,
    Position,
    Secrets,
    hidden_from,
)
from boardrules.errors import RuleErrorKind
from boardrules.limits import MOST_EVALUATIONS
from boardrules.spans import NOWHERE, Span


@define
class Watch:
    """What ran, collected to measure coverage."""

    steps: set[tuple[int, int]] = Factory(set)
    """The routine and the position of each instruction that was reached."""
    functions: set[int] = Factory(set)
    meetings: set[tuple[int, int]] = Factory(set)
    """Each hook that ran, with the routine of the nearest ability, hook, action or phase that set it off."""


if TYPE_CHECKING:
    from boardrules.engine.describe.journal import Journal
    from boardrules.engine.interpreter.hooks import Listener

_PIECE = Holding.PIECE
_CALLED = (Role.PHRASE, Role.ACTION, Role.INNER)

_SPARSE = 4
"""With more slots than this for each piece, it is quicker to go through the pieces."""


class Fault(Exception):
    """The rules asked for something impossible. `narration.rule_error` adds where, and makes it a `RuleError`."""

    def __init__(self, reason: str, kind: RuleErrorKind = "other") -> None:
        super().__init__(reason)
        self.kind = kind


class OverBudget(Fault):
    """One move has taken more steps or evaluations than it may."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, "endless-move")


class BrokenInvariant(Fault):
    """An invariant does not hold for a seat."""

    def __init__(self, invariant: Invariant, seat: int) -> None:
        super().__init__(invariant.name, "invariant")
        self.invariant, self.seat = invariant, seat


class Frame:
    """A routine in progress. While it waits for a call or a decision, `pc` stays on that instruction."""

    __slots__ = ("batch", "cause", "departed", "identity", "index", "pc", "routine", "secrets", "values", "work")

    def __init__(self, program: Program, index: int, values: list[Datum], cause: int) -> None:
        self.index = index
        self.routine: Routine = program.routines[index]
        self.pc = 0
        self.values = values
        self.secrets: Secrets = ()
        self.work: Pending = None
        self.departed: Departures = ()
        self.identity: Identity = None
        self.batch: Batch | None = None
        self.cause = cause
        """The index of the journal's record that all it does is a part of."""

    def paused(self) -> PausedFrame:
        values = tuple(self.values)
        return PausedFrame(
            self.index, self.pc, values, self.secrets, self.work, self.departed, self.identity, self.cause, self.batch
        )

    @classmethod
    def resumed(cls, program: Program, paused: PausedFrame) -> "Frame":
        routine, pc, values, secrets, work, departed, identity, cause, batch = paused
        frame = cls(program, routine, list(values), cause)
        frame.batch = batch
        frame.pc, frame.secrets, frame.work, frame.departed, frame.identity = pc, secrets, work, departed, identity
        return frame


class Machine(ABC):
    """A position with the program that it belongs to, and the questions that any executor asks of them."""

    def __init__(self, program: Program, layout: Layout, position: Position) -> None:
        self.program = program
        self.model = program.model
        self.layout = layout
        self.position = position
        self.frames: list[Frame] = []
        self.running: dict[Hashable, list[Frame]] = {}
        """The frames of events that some hook names, and of replacements."""
        self.journal: Journal | None = None
        self.hidden_from = 0
        """The observers who could not have worked out what has been evaluated since this was cleared."""
        self.revealed_to = 0
        """The observers from whom something was hidden that someone has now been shown."""
        self.unseen_hook: tuple[int, int] | None = None
        """The last hook on a hidden piece that changed a value, with that piece, for an error to name."""
        self.watch: Watch | None = None
        self.checking = False
        self.at_turn_start: Callable[[Machine, int], None] | None = None
        self.steps = self.evaluations = 0
        self.budget = self.model.steps_per_move

    @abstractmethod
    def evaluate(self, expr: Expr, values: list[Datum]) -> Datum: ...

    @abstractmethod
    def use(self, function: int, seat: int, *args: Datum, this: int = NOTHING) -> Datum: ...

    def push(self, frame: Frame) -> None:
        self.frames.append(frame)

    def quick_keys(self, frame: Frame) -> list[Datum] | None:
        """The keys of the moves at a frame's `Ask`, if this machine has a quicker way to list them."""
        return None

    def ordered(self, listeners: "list[Listener]") -> "list[Listener]":
        """The order in which hooks that fire together run. A test overrides it, to see whether the order matters."""
        return listeners

    def derive(self, expr: Expr, frame: Frame) -> tuple[Datum, Observers]:
        """A value, and the observers who could not have worked it out."""
        self.hidden_from = 0
        if frame.secrets:
            read = locals_read(expr)
            self.hidden_from = hidden_from(frame.secrets, read) | self.names_lost_to(frame, read)
        return self.evaluate(expr, frame.values), self.hidden_from

    def lost_to(self, piece: int) -> Observers:
        """Those who cannot tell where a piece is, though something refers to it."""
        known = self.position.tracked.get(piece)
        return known.lost & ~self.knowers(piece) if known else 0

    def names_lost_to(self, frame: Frame, locals: int) -> Observers:
        """Those who cannot tell where the piece is that one of some locals, given as bits, is a name for."""
        lost = 0
        for local, secret in frame.secrets:
            if secret & TRACKED and locals >> local & 1 and local in frame.routine.references:
                for piece in pieces_in(frame.values[local]):
                    lost |= self.lost_to(piece)
        return lost

    def count_evaluations(self, amount: int = 1) -> None:
        """Counts evaluations against their own limit, which a small budget of steps does not lower."""
        self.evaluations += amount
        if self.evaluations > MOST_EVALUATIONS and self.evaluations > self.budget:
            most = max(MOST_EVALUATIONS, self.budget)
            raise OverBudget(f"this move has not ended after working out {most:,} values")

    def count_steps(self, steps: int = 1) -> None:
        """Counts events and loop turns against the move's budget."""
        self.steps += steps
        if self.steps > self.budget:
            raise OverBudget(f"this move has not ended after {self.budget:,} steps")

    @property
    def seat(self) -> int:
        return self.frames[-1].values[SEAT] if self.frames else NOTHING

    @property
    def source(self) -> Span:
        """The line of the game's own text that is being carried out."""
        for frame in reversed(self.frames):
            if not frame.routine.standard:
                return frame.routine.code[frame.pc].span
        return NOWHERE

    @property
    def in_secret(self) -> bool:
        """Whether the running instruction stands under `in secret`, or in a phrase that was called from there."""
        top = self.frames[-1] if self.frames else None
        # A question about an optional hook belongs to the hook, not to the phrase that it hears.
        return bool(top and not isinstance(top.routine.code[top.pc], Hear) and self.is_secret(len(self.frames) - 1))

    def is_secret(self, depth: int) -> bool:
        """Whether the frame at a depth is at such an instruction. Hooks and abilities are texts of their own."""
        while depth >= 0:
            frame = self.frames[depth]
            if frame.pc in frame.routine.secret:
                return True
            if frame.routine.role not in _CALLED:
                break
            depth -= 1
        return False

    @property
    def others(self) -> Observers:
        """Every observer but the acting seat."""
        return self.layout.everyone if self.seat == NOTHING else self.layout.everyone ^ 1 << self.seat

    @property
    def phases(self) -> tuple[str, ...]:
        return tuple(frame.routine.name for frame in self.frames if frame.routine.role is Role.PHASE)[1:]

    def design(self, piece: int) -> Design:
        return self.model.designs[self.position.design[piece]]

    def contents(self, place: int) -> Numbers:
        if place == NOTHING:
            return ()
        piles, slots = self.position.piles, self.layout.places[place].slots
        if len(slots) > _SPARSE * len(self.position.where):
            return tuple(chain(*[piles[slot] for slot in self.position.occupied() if slots[0] <= slot <= slots[-1]]))
        return tuple(chain(*piles[slots[0] : slots[-1] + 1])) if slots else piles[place]

    def loose(self, place: int) -> Numbers:
        """The pieces of a place that have no order."""
        if place == NOTHING or self.layout.places[place].slot:
            return ()
        pile = self.position.piles[place]
        top, bottom = self.position.ends.get(place, (0, 0))
        return pile[top : len(pile) - bottom]

    def is_loose(self, piece: int) -> bool:
        position = self.position
        place = position.where[piece]
        if place not in position.ends:
            return not self.layout.places[place].slot
        pile, (top, bottom) = position.piles[place], position.ends[place]
        return top <= pile.index(piece) < len(pile) - bottom

    def room(self, place: int) -> int:
        if place == NOTHING:
            return 0
        spot = self.layout.places[place]
        piles, most = self.position.piles, len(self.position.design)
        if not spot.columns:
            return min(spot.capacity - len(piles[place]), most)
        return min(spot.capacity - len(self.contents(place)), most)

    def knowers(self, piece: int) -> Observers:
        """Those who can tell which design a piece has."""
        return self.layout.places[self.position.where[piece]].watchers | self.position.seen.get(piece, 0)

    def peek(self, piece: int) -> int:
        """The design of a piece, noting who could not have known it."""
        position, layout = self.position, self.layout
        self.hidden_from |= layout.everyone ^ (
            layout.places[position.where[piece]].watchers | position.seen.get(piece, 0)
        )
        return position.design[piece]

    def note_reveal(self, before: Observers, after: Observers) -> None:
        """Notes that something which only `before` knew is now known to `after`."""
        if after & ~before:
            self.revealed_to |= self.layout.everyone ^ before

    def listening(self) -> Numbers:
        """Finds the pieces that are in a zone where one of their hooks is active."""
        position, places, active = self.position, self.layout.places, self.program.active_zones
        return tuple(
            piece for piece, its in enumerate(position.design) if places[position.where[piece]].zone in active[its]
        )

    def type_of(self, piece: int) -> int:
        design = self.design(piece)
        if design.back in self.program.mixed_backs:
            self.peek(piece)
        return design.type

    def is_held(self, holders: Iterable[Holder], piece: int) -> bool:
        """Whether a piece's type is among the holders. The layout gives all pieces with one back the same."""
        type = self.design(piece).type
        return any(one.kind is Holding.PIECE and (not one.members or type in one.members) for one in holders)

    def stored(self, store: int, piece: int) -> int:
        cell = self.layout.cell_of.get((store, Holding.PIECE, piece))
        return NOTHING if cell is None else self.position.cells[cell]

    def controller(self, piece: int) -> int:
        if piece == NOTHING:
            return NOTHING
        position, owned = self.position, self.layout.owner_cells.get(piece)
        seat: int = position.cells[owned[1]] if owned else NOTHING
        if seat == NOTHING:
            place = self.layout.places[position.where[piece]]
            seat = self.controller(place.holder) if place.holding is _PIECE else place.seat
        return position.cells[owned[0]] if owned and seat == NOTHING else seat

    def is_eliminated(self, seat: int) -> bool:
        return seat == NOTHING or bool(self.position.cells[self.layout.store_cells[ELIMINATED][seat]])


def pieces_in(reference: Datum) -> Numbers:
    """The pieces that a reference to a piece, or to a list of them, means."""
    return reference if isinstance(reference, tuple) else (reference,)


def supply(machine: Machine, cell: int) -> int:
    if cell == NOTHING:
        return 0
    total = machine.layout.bounds[machine.layout.cells[cell].store][2]
    return UNLIMITED if total is None else total - int(sum(machine.position.cells[sharing(machine, cell)]))


def sharing(machine: Machine, cell: int) -> slice:
    """The cells that draw on the same supply. A store's cells lie together, each holder's symbols in turn."""
    store = machine.layout.cells[cell].store
    cells, symbols = machine.layout.store_cells[store], len(machine.model.stores[store].symbols) or 1
    return slice(cells[0] + (cell - cells[0]) % symbols, cells[-1] + 1, symbols)
