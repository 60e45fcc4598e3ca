"""Scenarios: a position, some moves and what should follow, as data beside a game's files."""

from boardrules.testing.scenarios.failures import Failure
from boardrules.testing.scenarios.model import Scenario, to_yaml
from boardrules.testing.scenarios.reading import load_file, load_folder, parse, scenario_files
from boardrules.testing.scenarios.running import Games, game_for, run

__all__ = [
    "Failure",
    "Games",
    "Scenario",
    "game_for",
    "load_file",
    "load_folder",
    "parse",
    "run",
    "scenario_files",
    "to_yaml",
]
