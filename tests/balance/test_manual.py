"""The commands of docs/balance.md. `python -m tests.balance.test_manual` rewrites the output that it shows."""

import io
import os
import re
import shutil
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest import mock

import pytest

from boardrules.tools.cli import main
from tests.rule_sets import ROOT

MANUAL = ROOT / "docs/balance.md"
PAGE = MANUAL.read_text(encoding="utf-8")
COMMANDS = re.findall(r"(?m)^\$ boardrules (.*)$", PAGE)
SHOWN = re.findall(r"(?s)\$ boardrules ([^\n]*)\n```\n(?:(?!```).)*```text\n(.*?)```", PAGE)
assert COMMANDS and len(SHOWN) == 2


@pytest.mark.usefixtures("shared_games")
@pytest.mark.parametrize("command", COMMANDS)
def test_the_manuals_commands_run_with_fewer_games(command, capsys, monkeypatch, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    shutil.copytree(ROOT / "games/oasis", tmp_path / "my-oasis")
    monkeypatch.chdir(tmp_path)
    quicker = ["--games=1", "--bots=random", "--jobs=1", "--seed=1"]
    quicker += ["--no-scenarios"] * command.startswith("compare")
    assert main([*command.split(), *quicker]) == 0
    assert "1 game " in capsys.readouterr().out


def excerpt(command, shown, folder):
    """The paragraphs of a command's output from the one that the manual starts with, to the notes."""
    (folder / "examples").symlink_to(ROOT / "examples")
    with chdir(folder), mock.patch.dict(os.environ, COLUMNS="80"), redirect_stdout(io.StringIO()) as printed:
        assert main(command.split()) == 0
    lines = [line.rstrip() for line in printed.getvalue().rpartition("\n\n")[0].splitlines()]
    start = next(at for at, line in enumerate(lines) if line.startswith(shown.partition(",")[0].partition("\n")[0]))
    return "\n".join(lines[start:]) + "\n"


@pytest.mark.ci
@pytest.mark.parametrize(("command", "shown"), SHOWN, ids=["report", "mend"])
def test_the_manual_shows_what_is_printed(command, shown, tmp_path):
    assert excerpt(command, shown, tmp_path) == shown


def test_the_manual_shows_the_six_cards_flagged_and_then_mended():
    (_, report), (_, mend) = SHOWN
    assert "Cistern Moss (dominant)" in report
    assert len(re.findall(r"(?m)\) dominant +[-+]\d+ \(.*\)$", mend)) == 6


if __name__ == "__main__":
    for command, shown in SHOWN:
        with tempfile.TemporaryDirectory() as folder:
            PAGE = PAGE.replace(shown, excerpt(command, shown, Path(folder)))
            for page in Path(folder).glob("*.html"):
                shutil.copy(page, ROOT / "docs/reports")
        MANUAL.write_text(PAGE, encoding="utf-8")
