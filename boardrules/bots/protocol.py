"""What a bot is, what it is told, and how it is asked."""

from collections.abc import Sequence
from random import Random
from typing import Any, Protocol

from attrs import Attribute, evolve

from boardrules.bots.world import decision_origin
from boardrules.engine.kernel.subset import wrapped
from boardrules.engine.state.position import CHANCE
from boardrules.errors import IllegalMove, UsageError
from boardrules.events import Event
from boardrules.game import Game
from boardrules.internals import executor_of, is_taken_from
from boardrules.moves import Move
from boardrules.play.executors import Executor
from boardrules.state import State, View


class Situation:
    """All that the deciding seat knows. It is good for one decision.

    >>> situation = Situation(boardrules.load("examples/kuhn-poker").start(2, seed=1))
    >>> situation.seat, situation.moves
    (0, [Move('pass'), Move('bet')])
    """

    __slots__ = ("_state", "moves", "seat")

    def __init__(self, state: State) -> None:
        if state.player is None or state.player == CHANCE:
            raise IllegalMove("the game is over" if state.is_over else "it is for chance to decide, not for a seat")
        self._state = state
        self.seat: int = state.player
        """The seat that decides."""
        self.moves: Sequence[Move] = state.legal_moves()
        """The legal moves. Every imagined state has the same, in the same order."""

    @property
    def game(self) -> Game:
        """The rules."""
        return self._state.game

    @property
    def players(self) -> int:
        """How many play, not counting automatic players."""
        return self._state.players

    def view(self) -> View:
        """What the seat sees now."""
        return self._state.view(self.seat)

    def log(self) -> Sequence[Event]:
        """Everything that the seat has seen and chosen."""
        return self._state.log(self.seat)

    def imagine(self, chance: Random) -> State:
        """A state to play ahead in, with all that the seat has not seen drawn afresh.

        It makes its own draws, and checks no invariants.
        """
        executor = executor_of(self._state.resample(self.seat, below(chance, 1 << 48))).copy()
        settings = evolve(executor.root.settings, seed=0, manual_chance=False, check_invariants=False)
        executor.root, executor.watch = evolve(executor.root, settings=settings), None
        return State(executor)


def executor_behind(situation: Situation) -> Executor:
    """The real game, which a bundled bot reads only as its seat may."""
    return executor_of(situation._state)  # noqa: SLF001


class Bot(Protocol):
    """Any function or object that can be called like this.

    >>> def bold(situation, chance):
    ...     return "bet"
    >>> ask(bold, boardrules.load("examples/kuhn-poker").start(2), seed=0, moves_made=0)
    Move('bet')
    """

    def __call__(self, situation: Situation, chance: Random, /) -> Move | str:
        """One of `situation.moves`, or its text. Take all randomness from `chance`, so that games repeat."""


class _Chance(Random):
    """One decision's. The bundled bots take 64 bits from it that the kernel can work out as well."""

    def __new__(cls, seed: int, moves_made: int) -> "_Chance":
        return super().__new__(cls)

    def __init__(self, seed: int, moves_made: int) -> None:
        super().__init__(f"bot {seed} {moves_made}")
        self.origins = [decision_origin(wrapped(seed), moves_made)]

    def __reduce__(self) -> tuple[Any, ...]:
        return Random, (), self.getstate()


def origin_of(chance: Random) -> int:
    """The start of a bundled bot's stream of random bits."""
    return chance.origins.pop() if isinstance(chance, _Chance) and chance.origins else below(chance, 1 << 53)


def ask(bot: Bot, state: State, seed: int, moves_made: int) -> Move:
    """The move that a bot makes for the deciding seat.

    Each decision has its own chance, apart from the deal's, so a bot plays alike after an undo or a resume.

    >>> from boardrules.bots import random_bot
    >>> state = boardrules.load("examples/tic-tac-toe").start(2)
    >>> ask(random_bot, state, seed=0, moves_made=0) in state.legal_moves()
    True
    """
    situation = Situation(state)
    legal = situation.moves
    answer = bot(situation, _Chance(seed, moves_made))
    if isinstance(answer, Move) and is_taken_from(answer, legal):
        return answer
    for move in legal if isinstance(answer, Move | str) else ():
        if move.text == str(answer):
            return move
    raise UsageError(f"the bot `{name_of(bot)}` answered {answer!r}, which is not one of `situation.moves`")


def name_of(bot: Bot) -> str:
    return str(getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__))


def below(chance: Random, limit: int) -> int:
    # Only `random()` is promised to give the same numbers in every version of Python.
    return int(chance.random() * limit)


def at_least_one(bot: object, setting: "Attribute[int]", value: int) -> None:
    if not isinstance(value, int) or value < 1:
        raise UsageError(f"`{setting.name}` is a whole number from 1, not {value!r}")
