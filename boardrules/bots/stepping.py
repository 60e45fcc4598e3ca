"""Plays ahead in imagined games, by the index of a move, without putting anything into words."""

from random import Random

from boardrules.api.history import SETBACKS, Play, Played
from boardrules.bots.appraisal import glance
from boardrules.bots.protocol import below
from boardrules.core.code import Ask, Asking
from boardrules.core.types import Datum
from boardrules.engine.decisions import Option
from boardrules.errors import RuleError

_MOST_WEIGHED = 12


class DeadEnd(Exception):
    """An imagined game faulted. It may be one that could never arise, so this tells nothing about the move."""


def step(play: Play, index: int) -> None:
    assert play.player is not None
    try:
        play.advance(Played(index, play.player))
    except (*SETBACKS, RuleError):
        raise DeadEnd from None


def asking(play: Play) -> Ask | None:
    """The instruction that waits for a move, unless it is a payment or a hook's."""
    routine, pc = play.position.stack[-1][:2]
    instruction = play.program.routines[routine].code[pc]
    return instruction if isinstance(instruction, Ask) else None


def at_turn(play: Play) -> bool:
    """Whether the decision is among actions, and not a choice within an effect."""
    ask = asking(play)
    return ask is not None and ask.mode is not Asking.EFFECT


def keys(play: Play) -> list[Datum]:
    found = play.keys
    return found if isinstance(found, list) else [key.key if isinstance(key, Option) else key for key in found]


def best_next(play: Play, chance: Random) -> Play:
    """The position after the move that at once does most for the deciding seat. `play` is used up."""
    seat, count = play.player, len(play.keys)
    assert seat is not None
    if count == 1:
        step(play, 0)
        return play
    first, tried = below(chance, count), []
    for offset in range(min(count, _MOST_WEIGHED)):
        after = play.copy()
        step(after, (first + offset) % count)
        tried.append((glance(after, seat), after))
    return max(tried, key=lambda one: one[0])[1]


class Whims:
    """Random moves that stay the same from one line of play to the next, so that lines differ less by luck."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._likings: dict[tuple[int | None, int], dict[Datum, float]] = {}

    def pick(self, play: Play, nth: int) -> int:
        """The deciding seat's move, when it is the `nth` that the others have made in this line."""
        if not isinstance(play.keys, list):
            return below(self._chance, len(play.keys))
        likings = self._likings.setdefault((play.player, nth), {})
        liked = [likings.get(key) or likings.setdefault(key, self._chance.random()) for key in play.keys]
        return liked.index(max(liked))
