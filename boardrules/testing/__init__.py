"""Tests of how rules interact: the laws that every game obeys, and strategies for Hypothesis.

Each name is imported when it is first used, since pytest imports this package for its plugin in every project.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boardrules.testing.cardsmith import with_cards
    from boardrules.testing.differential import check_same_play
    from boardrules.testing.laws import (
        LawBroken,
        LawWarning,
        Referee,
        TwinComparison,
        Violation,
        check_laws,
        compare_twins,
    )
    from boardrules.testing.machine import GameMachine
    from boardrules.testing.properties import TooFewCases, for_all
    from boardrules.testing.queries import events
    from boardrules.testing.strategies import Playthrough, cards, playthroughs, states, unhurried

__all__ = [
    "GameMachine",
    "LawBroken",
    "LawWarning",
    "Playthrough",
    "Referee",
    "TooFewCases",
    "TwinComparison",
    "Violation",
    "cards",
    "check_laws",
    "check_same_play",
    "compare_twins",
    "events",
    "for_all",
    "playthroughs",
    "states",
    "unhurried",
    "with_cards",
]

_MODULES = {
    "GameMachine": "machine",
    "with_cards": "cardsmith",
    "check_same_play": "differential",
    "events": "queries",
    **dict.fromkeys(("TooFewCases", "for_all"), "properties"),
    **dict.fromkeys(("LawBroken", "LawWarning", "Referee", "Violation", "check_laws"), "laws"),
    **dict.fromkeys(("TwinComparison", "compare_twins"), "laws"),
    **dict.fromkeys(("Playthrough", "cards", "playthroughs", "states", "unhurried"), "strategies"),
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_MODULES]
