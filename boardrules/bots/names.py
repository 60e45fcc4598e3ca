"""The bots that come with the library, by name."""

from random import Random

from boardrules.api.moves import Move
from boardrules.bots.greedy import Greedy
from boardrules.bots.protocol import Bot, Situation, below
from boardrules.errors import UsageError, suggest


def random_bot(situation: Situation, chance: Random) -> Move:
    """Any legal move, each as likely as the next."""
    return situation.moves[below(chance, len(situation.moves))]


_BOTS: dict[str, Bot] = {"random": random_bot, "greedy": Greedy()}
NAMES = tuple(_BOTS)


def bot_named(name: str, *others: str) -> Bot:
    """A bundled bot. `others` are names that the caller would also have taken, for the error's suggestion."""
    if name not in _BOTS:
        raise UsageError(f"no bot named `{name}`: {suggest(name, [*others, *_BOTS])}")
    return _BOTS[name]
