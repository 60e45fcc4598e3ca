"""Board games as data. `load` a game, `start` it, and `play` its `legal_moves`."""

from boardrules import effects
from boardrules.api.designs import Design
from boardrules.api.game import Game, load
from boardrules.api.moves import Move
from boardrules.api.state import State, View, restore
from boardrules.engine.journal import Event
from boardrules.engine.position import CHANCE
from boardrules.engine.results import Result
from boardrules.errors import (
    Diagnostic,
    Error,
    IllegalMove,
    LoadError,
    RuleError,
    SaveError,
    SaveWarning,
    UsageError,
)
from boardrules.spans import Span

__all__ = [
    "CHANCE",
    "Design",
    "Diagnostic",
    "Error",
    "Event",
    "Game",
    "IllegalMove",
    "LoadError",
    "Move",
    "Result",
    "RuleError",
    "SaveError",
    "SaveWarning",
    "Span",
    "State",
    "UsageError",
    "View",
    "effects",
    "load",
    "restore",
]
