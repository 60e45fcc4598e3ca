"""The former home of these names. It goes when nothing imports it."""

from typing import TYPE_CHECKING

from boardrules.play.checkpoints import Checkpoint, PriorLog, at_turn, opening
from boardrules.play.executors import RETRY_ERRORS, faults, new_executor, replay
from boardrules.play.inputs import Forced, History, Input, Played, Ran, chained, inputs
from boardrules.play.settings import Settings, whole_number

if TYPE_CHECKING:
    from boardrules.play.executors import Executor
else:

    class Executor:
        def __new__(cls, *args):
            return new_executor(*args)


__all__ = [
    "RETRY_ERRORS",
    "Checkpoint",
    "Executor",
    "Forced",
    "History",
    "Input",
    "Played",
    "PriorLog",
    "Ran",
    "Settings",
    "at_turn",
    "chained",
    "faults",
    "inputs",
    "opening",
    "replay",
    "whole_number",
]
