import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest

from boardrules.tools.cli import main

ROOT = Path(__file__).parents[3]
BLOCKS = re.findall(r"(?ms)^```console\n(.*?)^```$", (ROOT / "docs/command-line.md").read_text("utf-8"))
assert BLOCKS


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_the_manuals_examples_run(run, block):
    for line in block.splitlines():
        status, out, err = run(shlex.split(line.removeprefix("$ boardrules ")), "1", "table all", "1")
        assert status == 0, err
        assert out


def test_the_demo_plays_all_three_rule_sets_to_the_end(capsys):
    runpy.run_path(str(ROOT / "examples/demo.py"), run_name="__main__")
    out = capsys.readouterr().out
    assert re.findall(r"(?m)^(.*): 3 players", out) == ["Oasis", "Survivalist", "Survivalist with Grizzly End"]
    assert out.count("Won by seat") == 3


def test_the_help_cuts_no_summary_short_and_the_version_is_the_projects(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert (main(["--help"]), main(["new", "--help"]), main(["--version"])) == (0, 0, 0)
    told = capsys.readouterr().out
    assert not re.search(r"\w\.\.\.$", told, re.MULTILINE)
    assert told.endswith(f"boardrules {tomllib.loads((ROOT / 'pyproject.toml').read_text())['project']['version']}\n")
