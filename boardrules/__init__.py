"""Board games as data. `load` a game, `start` it, and `play` its `legal_moves`.

Each name is imported when it is first used, so that importing one part of the package does not load the whole engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardrules import effects
    from boardrules.designs import Design
    from boardrules.engine.state.position import CHANCE
    from boardrules.errors import (
        Diagnostic,
        Error,
        IllegalMove,
        LoadError,
        RuleError,
        RuleFrame,
        SaveError,
        SaveWarning,
        UsageError,
    )
    from boardrules.events import Detail, Event
    from boardrules.game import Game, load
    from boardrules.json_data import Json
    from boardrules.moves import Move
    from boardrules.results import Result
    from boardrules.spans import Span
    from boardrules.state import State, restore
    from boardrules.stories import StoryLine
    from boardrules.views import (
        PieceView,
        SeatView,
        SlotView,
        Target,
        View,
        ViewPart,
        ZoneView,
    )

__all__ = [
    "CHANCE",
    "Design",
    "Detail",
    "Diagnostic",
    "Error",
    "Event",
    "Game",
    "IllegalMove",
    "Json",
    "LoadError",
    "Move",
    "PieceView",
    "Result",
    "RuleError",
    "RuleFrame",
    "SaveError",
    "SaveWarning",
    "SeatView",
    "SlotView",
    "Span",
    "State",
    "StoryLine",
    "Target",
    "UsageError",
    "View",
    "ViewPart",
    "ZoneView",
    "effects",
    "load",
    "restore",
]

_NAMES = {
    "designs": "Design",
    "events": "Detail Event",
    "results": "Result",
    "engine.state.position": "CHANCE",
    "errors": "Diagnostic Error IllegalMove LoadError RuleError RuleFrame SaveError SaveWarning UsageError",
    "game": "Game load",
    "json_data": "Json",
    "moves": "Move",
    "spans": "Span",
    "state": "State restore",
    "stories": "StoryLine",
    "views": "PieceView SeatView SlotView Target View ViewPart ZoneView",
}
"""The public names, by the module that defines them."""

# Type checkers must not see this, or they would accept any name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "effects" or name in _NAMES:
            return import_module(f"{__name__}.{name}")
        for module, names in _NAMES.items():
            if name in names.split():
                with import_module(f"{__name__}.rules.loader.garbage_collection").uncollected():
                    found = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
