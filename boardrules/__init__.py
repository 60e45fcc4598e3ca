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
    RuleErrorKind,
    RuleFrame,
    SaveError,
    SaveWarning,
    UsageError,
)
from boardrules.game import Game, load
from boardrules.json_data import Json
from boardrules.moves import Move
from boardrules.spans import Span
from boardrules.state import State, restore
from boardrules.views import (
    LastingView,
    PieceView,
    SeatView,
    SlotView,
    Target,
    View,
    ViewPart,
    ViewPath,
    ZoneView,
)

__all__ = [
    "CHANCE",
    "Design",
    "Diagnostic",
    "Error",
    "Event",
    "Game",
    "IllegalMove",
    "Json",
    "LastingView",
    "LoadError",
    "Move",
    "PieceView",
    "Result",
    "RuleError",
    "RuleErrorKind",
    "RuleFrame",
    "SaveError",
    "SaveWarning",
    "SeatView",
    "SlotView",
    "Span",
    "State",
    "Target",
    "UsageError",
    "View",
    "ViewPart",
    "ViewPath",
    "ZoneView",
    "effects",
    "load",
    "restore",
]
