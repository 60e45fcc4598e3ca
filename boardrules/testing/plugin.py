"""A pytest plugin that collects `scenarios/*.yaml` beside a game or an expansion.

pytest loads it in every project where the library is installed, so it imports the rest only on meeting a scenario file.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from boardrules.testing.scenarios import Games, Scenario

_GAMES: "pytest.StashKey[Games]" = pytest.StashKey()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "scenario: a scenario of a boardrules game")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    folder = file_path.parent
    if folder.name != "scenarios" or {".yaml", ".yml"}.isdisjoint(map(str.lower, file_path.suffixes)):
        return None
    from boardrules.rules.loader.discovery import is_scenario_file, main_file_at

    is_ours = is_scenario_file(file_path) and main_file_at(folder.parent)
    return ScenarioFile.from_parent(parent, path=file_path) if is_ours else None


@cache
def _beside(folder: Path, root: Path) -> Sequence[Path]:
    from boardrules.rules.loader.discovery import beside

    return beside(folder, root)


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from boardrules.errors import LoadError, printable
        from boardrules.testing.scenarios import load_file

        try:
            scenarios = load_file(self.path, _beside(self.path.parent.parent, self.config.rootpath))
        except LoadError as error:
            raise self.CollectError(str(error)) from None
        if not scenarios:
            self.warn(UserWarning(printable(f"`{self.path.name}` has no scenario in it, so it tests nothing")))
        for warning in scenarios[0].warnings if scenarios else ():
            self.warn(UserWarning(str(warning)))
        for scenario in scenarios:
            yield ScenarioItem.from_parent(self, name=printable(scenario.name), scenario=scenario)


class ScenarioItem(pytest.Item):
    def __init__(self, *, scenario: "Scenario", **rest: Any) -> None:
        super().__init__(**rest)
        self.scenario = scenario
        self.add_marker("scenario")

    def runtest(self) -> None:
        from boardrules.testing.scenarios import Games, run

        if failure := run(self.scenario, self.config.stash.setdefault(_GAMES, Games())):
            pytest.fail(str(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.scenario.span.line - 1, self.name
