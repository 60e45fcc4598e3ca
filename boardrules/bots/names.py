"""The bots that come with the library, by name."""

import re
from collections.abc import Callable

from boardrules.bots.bundled import random_bot
from boardrules.bots.expert import Expert
from boardrules.bots.greedy import Greedy
from boardrules.bots.mcts import Mcts
from boardrules.bots.protocol import Bot
from boardrules.errors import UsageError, suggest

_SIZED: dict[str, Callable[..., Bot]] = {"greedy": Greedy, "mcts": Mcts}
NAMES = ("random", *_SIZED, "expert")


def bot_named(name: str, *others: str) -> Bot:
    """`random`, `greedy`, `mcts` or `expert`; or with a size, as in `mcts:500`, or a trained file, as in `expert:FILE`.

    `others` are names that the caller would also have taken, for the suggestion in the `UsageError`.

    >>> bot_named("mcts:500")
    Mcts(iterations=500)
    """
    kind, colon, size = name.partition(":")
    if kind not in NAMES:
        raise UsageError(f"no bot named `{name}`: {suggest(kind, [*others, *NAMES])}")
    if kind == "expert":
        if colon and not size:
            raise UsageError("no bot named `expert:`: name a file that `boardrules train` wrote, or drop the `:`")
        return Expert(size or None)
    if not colon:
        return _SIZED[kind]() if kind in _SIZED else random_bot
    if kind not in _SIZED or not re.fullmatch("[1-9][0-9]{0,8}", size):
        raise UsageError(f"no bot named `{name}`: `greedy` and `mcts` take a number from 1, as in `mcts:500`")
    return _SIZED[kind](int(size))
