import re
import shutil

import pytest

from boardrules.tools.cli import main
from tests.rule_sets import ROOT

PAGE = (ROOT / "docs/balance.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"(?m)^\$ boardrules (.*)$", PAGE)
assert COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manuals_commands_run_with_fewer_games(command, capsys, monkeypatch, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    shutil.copytree(ROOT / "games/oasis", tmp_path / "my-oasis")
    monkeypatch.chdir(tmp_path)
    quicker = ["--games=1", "--jobs=1", "--seed=1", *["--no-scenarios"] * command.startswith("compare")]
    assert main([*command.split(), *quicker]) == 0
    assert "1 game " in capsys.readouterr().out


@pytest.mark.slow
def test_the_manual_shows_what_grizzly_end_changes(capsys, monkeypatch, tmp_path):
    command, shown = re.search(r"(?s)## Grizzly End.*?\$ (.*?)\n```.*?```text\n(.*?)```", PAGE).groups()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    assert main(command.split()[1:]) == 0
    assert capsys.readouterr().out.startswith(shown)
