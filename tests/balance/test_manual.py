from pathlib import Path

import pytest

from boardrules.cli import main


@pytest.mark.slow
def test_the_manual_shows_what_grizzly_end_changes(capsys, monkeypatch, tmp_path):
    section = (Path(__file__).parents[2] / "docs/balance.md").read_text(encoding="utf-8").split("## Grizzly End")[1]
    command, shown = (fence.split("```")[0] for fence in section.split("```text\n")[1:3])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    assert main(command.split()[1:]) == 0
    assert capsys.readouterr().out.startswith(shown)
