"""Every released command still takes its flags and arguments, and `--json` still has its keys."""

import json
import re

import pytest

from tests.release.recordings import SAMPLES, read
from tests.release.surface import key_paths, run_command

COMMANDS = read("commands.json")
REPORTS = read("json-keys.json")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_flags_and_arguments(command):
    recorded = COMMANDS[command]
    # Flags are parsed before help is shown, so an unknown one, or one that takes its value differently, is refused.
    asking = [*command.split()[1:], "--help"]
    assert [switch for switch in recorded["switches"] if run_command(*asking, switch)[0]] == []
    status, shown = run_command(*asking, *(f"{flag}=1" for flag in recorded["options"]))
    assert status == 0
    usage = re.search(r"\[OPTIONS\](.*?)\n\s*\n", shown, re.DOTALL)[1].split()
    required = [not word.startswith("[") for word in usage]
    old = [argument["required"] for argument in recorded["arguments"]]
    assert len(required) >= len(old)
    assert sum(required) <= sum(old)


@pytest.mark.parametrize("call", REPORTS)
def test_a_report_keeps_its_exit_status_and_keys(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, output = run_command(*(word.format(files=SAMPLES / "files") for word in call.split()))
    assert status == REPORTS[call]["status"]
    assert sorted(set(REPORTS[call]["keys"]) - key_paths(json.loads(output))) == []
