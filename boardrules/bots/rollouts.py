"""Quick lines of play through one imagined state: one seat does its best, and the others move at random."""

from collections import Counter
from collections.abc import Hashable
from random import Random

from boardrules.bots.evaluation import glance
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


class DeadEnd(Exception):
    """An imagined game faulted. It may be one that could never arise, so this tells nothing about the move."""


def step(play: Executor, index: int) -> None:
    assert play.player is not None
    try:
        play.advance(Played(index, play.player))
    except (*RETRY_ERRORS, RuleError):
        raise DeadEnd from None


def asking(play: Executor) -> Ask | None:
    """The instruction that waits for a move, unless it is a payment or a hook's."""
    instruction = waiting_instruction(play)
    return instruction if isinstance(instruction, Ask) else None


def at_turn(play: Executor) -> bool:
    """Whether the decision is among actions, and not a choice within an effect."""
    ask = asking(play)
    return ask is not None and ask.mode is not Asking.EFFECT


class Lines:
    """A choice that comes up in several lines is made alike in each, so they cost less and differ less by luck."""

    def __init__(self, situation: Situation, chance: Random) -> None:
        self._seat, self._chance = situation.seat, chance
        self._farthest = _MOVES_A_SEAT * max(2, situation.players)
        self._likings: dict[tuple[int | None, int], dict[Datum, float]] = {}
        self._gains: dict[Hashable, dict[Datum, float]] = {}
        """For a question in the rules, with the values around it, what each answer gained when it was tried."""
        self._idle: set[Hashable] = set()
        """The questions to which several answers all came to the same."""

    def followed(self, play: Executor, to_next_turn: bool) -> Executor:
        """Plays on until the seat's own choices run out, or else until its next turn. `play` is used up.

        A rival's second turn ends the line too. Else a seat that sits out would be judged far later than one that
        plays on, after much more luck.
        """
        moves: Counter[int] = Counter()
        had_turn = {self._seat}
        for _ in range(self._farthest):
            if self._is_choosing(play):
                play = self._chosen(play, _DEEPEST)
                continue
            if (seat := play.player) is None or not to_next_turn:
                break
            if at_turn(play):
                if seat in had_turn:
                    break
                had_turn.add(seat)
            moves[seat] += 1
            step(play, self._whim(play, moves[seat]))
        return play

    def _is_choosing(self, play: Executor) -> bool:
        return play.player == self._seat and not at_turn(play)

    def _whim(self, play: Executor, nth: int) -> int:
        """Another seat's move, when it is that seat's `nth` in this line."""
        if not isinstance(play.keys, list):
            return below(self._chance, len(play.keys))
        likings = self._likings.setdefault((play.player, nth), {})
        liked = [likings.get(key) or likings.setdefault(key, self._chance.random()) for key in play.keys]
        return liked.index(max(liked))

    def _chosen(self, play: Executor, depth: int) -> Executor:
        """The position after the choice that does most for the seat. `play` is used up."""
        stack, options = play.position.stack, move_keys(play)
        place, first = tuple([(frame.routine, frame.pc) for frame in stack]), below(self._chance, len(options))
        if len(options) == 1 or place in self._idle:
            step(play, 0)
            return play
        gains = self._gains.setdefault((place, stack[-1].values), {})
        weighed = [(first + offset) % len(options) for offset in range(min(len(options), _MOST_WEIGHED))]
        tried: dict[int, Executor] = {}
        if unknown := [index for index in weighed if options[index] not in gains]:
            before = glance(play, self._seat)
            for index in unknown:
                deeper = depth - 1 if len(tried) < _MOST_PURSUED else 0
                tried[index], gains[options[index]] = self._tried(play, index, before, deeper)
            if len(unknown) >= _FEWEST_ALIKE and len(set(gains.values())) == 1:
                self._idle.add(place)
        best = max(weighed, key=lambda index: gains[options[index]])
        if best not in tried:
            step(play, best)
        return tried.get(best, play)

    def _tried(self, play: Executor, index: int, before: float, depth: int) -> tuple[Executor, float]:
        """Where a choice leads, and what it gains. Taking up an action often only leads to the choice of how."""
        step(after := play.copy(), index)
        gain, asked = glance(after, self._seat) - before, paused_at(play)
        while depth and not gain and self._is_choosing(after) and paused_at(after) != asked:
            after, depth = self._chosen(after, depth), depth - 1
            gain = glance(after, self._seat) - before
        return after, gain
