"""Bots as they are named on the command line: a bundled one, or `FILE.py:NAME`."""

import runpy
from collections.abc import Iterable
from pathlib import Path
from typing import cast

from boardrules import UsageError
from boardrules.bots import Bot, bot_named
from boardrules.errors import suggest


def is_in_file(name: str) -> bool:
    return ".py:" in name or name.endswith(".py")


def load_bot(name: str, *others: str) -> Bot:
    """This may run a file, so the name must be one that the user typed. `others` are as for `bot_named`."""
    if not is_in_file(name):
        return bot_named(name, *others)
    if name.endswith(".py"):
        raise UsageError(f"say which bot in `{name}`, as in `{name}:my_bot`")
    file, _, wanted = name.rpartition(":")
    if not Path(file).is_file():
        raise UsageError(f"there is no file `{file}` to take the bot `{wanted}` from")
    # Since no worker could import it by this name, its code is sent to them.
    defined = runpy.run_path(file, run_name="boardrules_own_bots")
    found = defined.get(wanted)
    if not callable(found):
        known = [key for key, value in defined.items() if callable(value) and not key.startswith("_")]
        raise UsageError(f"`{file}` has no bot named `{wanted}`: {suggest(wanted, known)}")
    return cast(Bot, found() if isinstance(found, type) else found)


def load_bots(names: Iterable[str]) -> list[tuple[str, Bot]]:
    """Each name with its bot, as a `Plan` takes them."""
    listed = list(names)
    bots = {name: load_bot(name) for name in dict.fromkeys(listed)}
    return [(name, bots[name]) for name in listed]
