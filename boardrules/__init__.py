"""Board games as data. `load` a game, `start` it, and `play` its `legal_moves`."""

from boardrules import effects
from boardrules.designs import Design
from boardrules.engine.describe.journal import Event
from boardrules.engine.interpreter.results import Result
from boardrules.engine.state.position import CHANCE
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
from boardrules.game import Game, load
from boardrules.moves import Move
from boardrules.spans import Span
from boardrules.state import State, View, restore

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
