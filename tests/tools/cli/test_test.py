import json
import re
import shlex
from pathlib import Path

import pytest

from boardrules.tools.cli import test as test_command

ROOT = Path(__file__).parents[3]
FAULTY = ("played: gain 9", "played: gain 9 / 0")
TEST = "test duel --seed 1 --budget 600"


def write(file, text):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(text, encoding="utf-8")


def test_a_sound_game_passes_with_its_coverage(run):
    write("duel/scenarios/one.yaml", "- {name: fishing, players: 2, moves: [fish], expect: count of hand = 3}")
    status, out, err = run(f"{TEST} --html page.html")
    assert (status, err) == (0, "Wrote page.html\n")
    assert out.startswith("Duel, seed 1\nScenarios: 1 of 1 passed\nSearch: ")
    assert re.search(r"pieces playable +100%  9 of 9", out)
    assert "gain 9" in Path("page.html").read_text(encoding="utf-8")


def test_json_has_the_relevant_moves(run, write_game):
    write_game(FAULTY, ("{1: 1, 2-3: 0}", "0"))
    status, out, err = run(f"{TEST} --json")
    data = json.loads(out)
    assert (status, err, data["passed"]) == (1, "", False)
    (failure,) = data["failures"]
    assert (failure["moves"], failure["pieces"], failure["players"]) == (["play Yak"], ["Yak"], 1)
    assert (failure["file"], failure["line"]) == ("duel/game.yaml", 18)


def test_a_scenario_file_with_nothing_in_it_is_warned_of(run):
    write("duel/scenarios/later.yaml", "# to do\n")
    status, out, _ = run("test duel --budget 0")
    assert status == 0
    assert "warning: `duel/scenarios/later.yaml` has no scenario in it" in out


def test_progress_shows_in_a_pipe_unless_the_run_is_brief(run, monkeypatch):
    assert run("test duel --seed 1 --budget 40").err == ""
    monkeypatch.setitem(test_command._BRIEF, "Searching", 40)
    status, out, err = run("test duel --seed 1 --budget 40 --json")
    assert (status, json.loads(out)["passed"], err.splitlines()[-1]) == (0, True, "Searching: 100%")


def test_a_failing_scenario_is_a_failure(run):
    write("duel/scenarios/one.yaml", "- {name: fishing, players: 2, moves: [fish], expect: count of hand = 4}")
    status, out, _ = run("test duel --budget 0 --json")
    (failure,) = json.loads(out)["failures"]
    assert (status, failure["moves"]) == (1, ["fish"])
    assert failure["message"].startswith("fishing: expected `count of hand = 4`")


def test_the_written_scenario_fails_until_the_rule_is_fixed(run, write_game):
    write_game(FAULTY)
    assert "duel/scenarios/found-1.yaml" in run(f"{TEST} --write duel/scenarios").err
    assert "Scenarios: 0 of 1 passed" in run("test duel --budget 0").out
    write_game()
    assert "Scenarios: 1 of 1 passed" in run("test duel --budget 0").out


def test_a_written_scenario_names_the_expansions_that_it_needs(run):
    write("pests/expansion.yaml", "name: Pests\nextends: duel\nrules: 'after fish: gain 1 / 0'")
    assert run(f"{TEST} --with pests --write duel/scenarios").status == 1
    assert "with: [pests]" in Path("duel/scenarios/found-1.yaml").read_text(encoding="utf-8")
    assert "Scenarios: 0 of 1 passed" in run("test duel --with pests --budget 0").out


@pytest.mark.parametrize(
    ("flags", "message"),
    [("--write duel/game.yaml", "exists already"), ("--html none/page.html", "cannot write to"), ("--budget -1", "")],
)
def test_wrong_calls(run, flags, message):
    status, out, err = run(f"test duel {flags}")
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.ci
def test_the_guide_goes_from_a_suspicion_to_a_fix(run):
    guide = (ROOT / "docs/finding-faults.md").read_text(encoding="utf-8")
    cards, suspicion, fix = re.findall(r"(?ms)^```yaml\n(.*?)^```$", guide)
    command, told = re.search(r"(?ms)^```text\n\$ boardrules (.*?)\n(.*?)^```$", guide).groups()
    write("drought/expansion.yaml", cards + suspicion)
    assert run(shlex.split(command))[:2] == (1, told)
    assert "Scenarios: 0 of 1 passed" in run("test drought --budget 0").out
    write("drought/expansion.yaml", cards + suspicion + fix)
    assert "Scenarios: 1 of 1 passed" in run("test drought --budget 0").out


def test_a_scenario_file_in_a_doubtful_encoding_is_warned_of_once(run):
    Path("duel/scenarios").mkdir()
    cases = "".join(f"  - {{name: café {at}, players: 2, expect: {{player: 0}}}}\n" for at in (1, 2))
    Path("duel/scenarios/old.yaml").write_bytes(f"scenarios:\n{cases}".encode("cp1252"))
    status, _, err = run("test duel --budget 0")
    assert (status, err.count("warning[")) == (0, 1)
    assert len(json.loads(run("test duel --budget 0 --json").out)["diagnostics"]) == 1
