"""What the bundled bots are written against.

A bot is a function in the kernel's subset of Python (`engine/kernel/subset.py`). It is translated with `KernelWorld` in
this protocol's place, and where the kernel cannot run, it runs as it is with a `PythonWorld`. It picks the same move.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from boardrules.bots.learning.policy import Policy
from boardrules.engine.core import code
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import Datum, Numbers, Observers
from boardrules.engine.kernel.random_bits import RandomBits, mix, nth_bits
from boardrules.engine.kernel.runtime.tables import Cell, Design, Game, Instruction, Place, Routine
from boardrules.engine.state.machine import Fault
from boardrules.engine.state.position import Hint

_MOST_REDRAWS = 20
_BOTS_STREAM = 0x626F7473


class Saved(Protocol):
    """A position that can be gone back to. It needs all that was in the arena when it was saved."""


class World(Protocol):
    """A game in progress, which is played in place. It holds secrets, so a bot asks who `knowers` and `watchers` are.

    Whatever works out rules may raise `Fault`. After one from `play` or `resample`, only `restore` is of use.
    """

    @property
    def game(self) -> Game: ...

    @property
    def player(self) -> int:
        """The seat that decides, or `NOTHING` at the end."""

    @property
    def move_count(self) -> int: ...

    def key(self, index: int) -> Datum:
        """What tells a legal move from the others: 0 to pass, or else a tuple.

        At an `Ask` it holds the offer's index and then the arguments; at a `Hear`, it is a `hooks.Queued`; and at a
        `Pay`, the `payments.Payment` that it leads to.
        """

    def start(self, bits: int) -> None:
        """Begins a new game, with no invariants checked."""

    def play(self, index: int) -> None: ...

    @property
    def work(self) -> int:
        """About how many steps and values the last move took. Python does not count them."""

    def save(self) -> Saved: ...

    def restore(self, saved: Saved) -> None: ...

    def resample(self, seat: int, bits: int) -> None:
        """Draws afresh all that a seat has not seen, and all chance to come. No invariant is checked from then on."""

    @property
    def depth(self) -> int:
        """How many frames are paused. The last is the one that asks."""

    def routine_at(self, depth: int) -> Routine: ...

    def pc_at(self, depth: int) -> int: ...

    def local_at(self, depth: int, local: int) -> Datum: ...

    def locals_at(self, depth: int) -> tuple[Datum, ...]:
        """The values of all a frame's `stored_locals`."""

    def is_secret(self, depth: int, local: int, seat: int) -> bool:
        """Whether a local was worked out from something hidden from a seat, or names a piece that has been mixed."""

    def place(self, index: int) -> Place: ...

    def cell(self, index: int) -> Cell: ...

    def design(self, index: int) -> Design: ...

    @property
    def place_count(self) -> int: ...

    def pile(self, place: int) -> Numbers: ...

    def value_in(self, cell: int) -> Datum: ...

    def design_of(self, piece: int) -> int: ...

    def where(self, piece: int) -> int: ...

    def knowers(self, piece: int) -> Observers: ...

    def hinted(self, piece: int, seat: int) -> Numbers:
        """The designs that the narrowest hint to a seat leaves possible for a piece. With no hint there are none."""

    def controller(self, piece: int) -> int: ...

    @property
    def moves_made(self) -> int: ...

    def evaluation(self, seat: int) -> int:
        """Only for a game that has one. So too for `score`."""

    def score(self, seat: int) -> int: ...

    def ranking_value(self, key: int, seat: int) -> int:
        """The value of one of `game.ranking`, by its index, with the sign that makes higher better."""

    def lineup(self) -> Numbers:
        """For each seat, the first seat of its team. It is empty in a game without teams."""

    def outcome(self, seat: int) -> int:
        """As the ranking stands: 1 for a win, 0 for a draw of all, and -1 for a loss."""


class BotSettings(NamedTuple):
    size: int = 0
    """How many samples or rollouts."""
    policy: Policy | None = None
    """What it has learnt."""


Chooser: TypeAlias = Callable[[World, BotSettings, RandomBits], int]
"""Gives the index of a legal move, where there are two or more. It may leave the world at any position."""


def stored_locals(program: Program, index: int) -> Numbers:
    """A routine's locals, but for the members of expressions' loops, which only some executors keep in its frame."""
    routine = program.routines[index]
    whole = [expression for instruction in routine.code for expression in code.expressions(instruction)]
    whole += [hook.test for hook in program.hooks if hook.routine == index and hook.test]
    members = {part.local for one in whole for part in code.subexpressions(one) if isinstance(part, code.Each)}
    return tuple(local for local in range(routine.size) if local not in members)


def decision_origin(seed: int, moves_made: int) -> int:
    """Each decision has its own stream, so that a bot plays alike after an undo or a resume."""
    return nth_bits(mix(seed ^ _BOTS_STREAM), moves_made)


def choose_at_random(world: World, settings: BotSettings, random: RandomBits) -> int:
    return random.below(world.move_count)


def narrowest_hint(hints: tuple[Hint, ...], piece: int, seat: int) -> Numbers:
    found: Numbers = ()
    for hint in hints:
        if hint.piece == piece and hint.audience >> seat & 1 and (not found or len(hint.designs) < len(found)):
            found = hint.designs
    return found


def waiting_instruction(world: World) -> Instruction:
    return world.routine_at(world.depth - 1).code[world.pc_at(world.depth - 1)]


def imagine(world: World, real: Saved, seat: int, random: RandomBits) -> bool:
    """Goes to a position that the deciding seat cannot tell from the real one. It is false if none was found.

    Play has come this far, so what is hidden is not such that the pending choice is a fault.
    """
    world.restore(real)
    count = world.move_count
    for _ in range(_MOST_REDRAWS):
        try:
            world.resample(seat, random.bits())
            if world.player == seat and world.move_count == count:
                return True
        except Fault:
            pass
        world.restore(real)
    return False
