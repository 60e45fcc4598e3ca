"""Whether a game comes to an end."""

import random

from boardrules.play.history import Played
from boardrules.state import State


def play_on(state: State, most: int | None = None) -> int:
    """Makes uniform moves in place, as the game's seed decides, and tells how many.

    It stops at the end or after `most`. A game that passes its own limit raises `RuleError`, as ever.
    """
    chooser, made = random.Random(state._play.root.settings.seed), 0
    while state.player is not None and made != most:
        state._take(Played(int(chooser.random() * len(state._play.keys)), state.player))
        made += 1
    return made
