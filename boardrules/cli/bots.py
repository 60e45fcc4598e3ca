"""The players that the computer can be."""

from collections.abc import Callable
from random import Random

from boardrules import Move, State, UsageError
from boardrules.errors import suggest

Bot = Callable[[State, Random], Move]


def _random(state: State, chance: Random) -> Move:
    moves = state.legal_moves()
    # Only `random()` is promised to give the same numbers in every version of Python.
    return moves[int(chance.random() * len(moves))]


_BOTS: dict[str, Bot] = {"random": _random}


def bot_named(name: str, *others: str) -> Bot:
    """`others` are the names that the caller would also have taken."""
    if name not in _BOTS:
        raise UsageError(f"no bot named `{name}`: {suggest(name, [*others, *_BOTS])}")
    return _BOTS[name]


def ask(bot: Bot, state: State, seed: int, moves_made: int) -> Move:
    """Each decision has its own chance, apart from the deal's, so a bot plays alike after an undo or a resume."""
    return bot(state, Random(f"bot {seed} {moves_made}"))
