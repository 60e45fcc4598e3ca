"""Plays ahead in imagined games, by the index of a move, without putting anything into words."""

from boardrules.engine.core.code import Ask, Asking
from boardrules.engine.core.types import Datum
from boardrules.engine.describe.decisions import Option
from boardrules.errors import RuleError
from boardrules.play.history import SETBACKS, Play, Played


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
