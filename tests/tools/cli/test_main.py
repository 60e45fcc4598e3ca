import errno
import io
import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest

from boardrules.tools.cli import app, main, new

ROOT = Path(__file__).parents[3]
PAGES = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("command-line.md", "expert.md"))
BLOCKS = re.findall(r"(?ms)^```console\n(.*?)^```$", PAGES)
assert BLOCKS
COMMANDS = [one.callback.__name__ for one in app.registered_commands]
COMMANDS += [f"new {one.callback.__name__}" for one in new.new.registered_commands]


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_the_manuals_examples_run(run, block):
    Path("examples").symlink_to(ROOT / "examples")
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


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_refuses_a_wrong_flag(run, command):
    status, out, _ = run(f"{command} --help")
    assert (status, f"Usage: boardrules {command} " in out) == (0, True)
    status, _, err = run(f"{command} --wrong")
    assert (status, "No such option" in err) == (2, True)


@pytest.mark.parametrize("command", ["--help", "--version", "check duel", "cards duel --json", "play duel"])
@pytest.mark.parametrize(
    ("code", "status", "told"),
    [
        (errno.EPIPE, 141, ""),
        (errno.EINVAL, 141, ""),
        (errno.ENOSPC, 2, "error: cannot write to standard output: no room\n"),
    ],
)
def test_standard_output_that_fails_gives_no_traceback(run, monkeypatch, command, code, status, told):
    class Failing(io.StringIO):
        def write(self, text):
            if super().write(text):
                raise OSError(code, "no room")

    monkeypatch.setattr("sys.stdout", Failing())
    assert run(command) == (status, "", told)
