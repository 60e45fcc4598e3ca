"""Short rollouts through an imagined state, in which one seat chooses greedily and the others at random."""

from collections import Counter
from collections.abc import Hashable
from random import Random

from boardrules.bots.evaluation import own_value
from boardrules.bots.protocol import Situation, below
from boardrules.engine.core.code import Ask, Asking
from boardrules.engine.core.types import Datum
from boardrules.errors import RuleError
from boardrules.internals import move_keys, paused_at, waiting_instruction
from boardrules.play.executors import RETRY_ERRORS, Executor
from boardrules.play.inputs import Played

_MOVES_A_SEAT = 16
_MOST_WEIGHED = 12
_MOST_PURSUED = 4
_FEWEST_ALIKE = 3
_DEEPEST = 3


class RolloutFault(Exception):
    """An imagined game faulted. It may be one that could never arise, so this tells nothing about the move."""


def step(executor: Executor, index: int) -> None:
    """Plays the legal move with this index."""
    assert executor.player is not None
    try:
        executor.advance(Played(index, executor.player))
    except (*RETRY_ERRORS, RuleError):
        raise RolloutFault from None


def waiting_ask(executor: Executor) -> Ask | None:
    """The instruction that waits for a move, unless it is a payment or a hook's."""
    instruction = waiting_instruction(executor)
    return instruction if isinstance(instruction, Ask) else None


def is_choosing_action(executor: Executor) -> bool:
    """Whether the decision is among actions, and not a choice within an effect."""
    ask = waiting_ask(executor)
    return ask is not None and ask.mode is not Asking.EFFECT


class RolloutPolicy:
    """The policy for the rollouts from one imagined state.

    A choice that comes up in several rollouts is made alike in each, which saves work and lowers their variance.
    """

    def __init__(self, situation: Situation, chance: Random) -> None:
        self._seat, self._chance = situation.seat, chance
        self._farthest = _MOVES_A_SEAT * max(2, situation.players)
        self._priorities: dict[tuple[int | None, int], dict[Datum, float]] = {}
        self._gains: dict[Hashable, dict[Datum, float]] = {}
        """For a question in the rules, with the values around it, what each answer gained when it was tried."""
        self._indifferent: set[Hashable] = set()
        """The questions to which several answers all came to the same."""

    def roll_out(self, executor: Executor, to_next_turn: bool) -> Executor:
        """Plays on until the seat's own choices run out, or else until its next turn. It may change `executor`.

        A rival's second turn ends the rollout too. Otherwise a seat that sits out would be judged far later than one
        that plays on, after much more luck.
        """
        moves: Counter[int] = Counter()
        had_turn = {self._seat}
        for _ in range(self._farthest):
            if self._is_choosing(executor):
                executor = self._chosen(executor, _DEEPEST)
                continue
            if (seat := executor.player) is None or not to_next_turn:
                break
            if is_choosing_action(executor):
                if seat in had_turn:
                    break
                had_turn.add(seat)
            moves[seat] += 1
            step(executor, self._random_move(executor, moves[seat]))
        return executor

    def _is_choosing(self, executor: Executor) -> bool:
        return executor.player == self._seat and not is_choosing_action(executor)

    def _random_move(self, executor: Executor, nth: int) -> int:
        """A random move for another seat's `nth` decision, by priorities that all the rollouts share."""
        if not isinstance(executor.keys, list):
            return below(self._chance, len(executor.keys))
        priorities = self._priorities.setdefault((executor.player, nth), {})
        ranked = [priorities.get(key) or priorities.setdefault(key, self._chance.random()) for key in executor.keys]
        return ranked.index(max(ranked))

    def _chosen(self, executor: Executor, depth: int) -> Executor:
        """The position after the choice that does most for the seat. It may change `executor`."""
        stack, options = executor.position.stack, move_keys(executor)
        place, first = tuple([(frame.routine, frame.pc) for frame in stack]), below(self._chance, len(options))
        if len(options) == 1 or place in self._indifferent:
            step(executor, 0)
            return executor
        gains = self._gains.setdefault((place, stack[-1].values), {})
        weighed = [(first + offset) % len(options) for offset in range(min(len(options), _MOST_WEIGHED))]
        tried: dict[int, Executor] = {}
        if unknown := [index for index in weighed if options[index] not in gains]:
            before = own_value(executor, self._seat)
            for index in unknown:
                deeper = depth - 1 if len(tried) < _MOST_PURSUED else 0
                tried[index], gains[options[index]] = self._tried(executor, index, before, deeper)
            if len(unknown) >= _FEWEST_ALIKE and len(set(gains.values())) == 1:
                self._indifferent.add(place)
        best = max(weighed, key=lambda index: gains[options[index]])
        if best not in tried:
            step(executor, best)
        return tried.get(best, executor)

    def _tried(self, executor: Executor, index: int, before: float, depth: int) -> tuple[Executor, float]:
        """Where a choice leads, and what it gains. Taking up an action often only leads to the choice of how."""
        step(after := executor.copy(), index)
        gain, asked = own_value(after, self._seat) - before, paused_at(executor)
        while depth and not gain and self._is_choosing(after) and paused_at(after) != asked:
            after, depth = self._chosen(after, depth), depth - 1
            gain = own_value(after, self._seat) - before
        return after, gain
