"""The entry point of the pytest plugin, `boardrules.testing.plugin`.

pytest imports this in every project where the library is installed. It stands outside the package, since importing
any part of that loads the whole engine, and it does so only on meeting a YAML file in a `scenarios` folder.
"""

from pathlib import Path

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "scenario: a scenario of a boardrules game")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.parent.name != "scenarios" or {".yaml", ".yml"}.isdisjoint(map(str.lower, file_path.suffixes)):
        return None
    from boardrules.testing import plugin

    # Named with `-p` as well, it collects the file itself.
    return None if parent.config.pluginmanager.is_registered(plugin) else plugin.pytest_collect_file(file_path, parent)
