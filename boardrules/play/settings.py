"""The settings that a game is started with."""

import operator
from typing import SupportsIndex

from attrs import frozen

from boardrules.errors import UsageError, quoted
from boardrules.play.rulebook import Rulebook


def whole_number(value: SupportsIndex, name: str) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise UsageError(f"`{name}` is a whole number, not {value!r}") from None
    if number.bit_length() > 1024:
        raise UsageError(f"`{name}` has more than 1,024 bits")
    return number


@frozen
class Settings:
    players: int
    seed: int
    manual_chance: bool
    check_invariants: bool
    budget: int | None

    @classmethod
    def checked(
        cls, rulebook: Rulebook, players: int, seed: int, manual: bool, check: bool, budget: int | None
    ) -> "Settings":
        model, players = rulebook.model, whole_number(players, "players")
        if players not in model.player_counts:
            counts = quoted(map(str, model.player_counts), most=30).replace("`", "")
            raise UsageError(f"{model.name} cannot be played by {players}: the player counts are {counts}")
        budget = None if budget is None else whole_number(budget, "budget")
        if budget is not None and budget < 1:
            raise UsageError(f"`budget` is a number of steps, not {budget}")
        return cls(players, whole_number(seed, "seed"), bool(manual), bool(check), budget)
