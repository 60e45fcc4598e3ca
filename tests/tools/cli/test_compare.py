import json
from pathlib import Path

import pytest

SCENARIOS = """
- name: nobody starts with points
  players: 2
  expect: [score = 0]
- name: two cards each
  players: 2
  expect: [count of hand = 2]
- name: wrong all along
  players: 2
  expect: [score = 99]
"""
QUICK = "--seed 1 --jobs 1 --games"


@pytest.fixture(autouse=True)
def an_expansion_and_scenarios(in_a_folder_with_a_game):
    for folder in ("gift", "duel/scenarios"):
        Path(folder).mkdir()
    Path("gift/expansion.yaml").write_text('name: Gift\nextends: duel\nrules: "after setup: as players: gain 3"\n')
    Path("duel/scenarios/start.yaml").write_text(SCENARIOS)


def test_it_tells_what_an_expansion_changes_and_breaks(run):
    status, out, _ = run(f"compare duel --with gift {QUICK} 30 --report gift.html")
    assert status == 0
    assert "+3.00 (+3.00 to +3.00)" in next(line for line in out.splitlines() if line.startswith("score: mean"))
    assert "Of 3 base scenarios, no longer passing: 1\n  duel/scenarios/start.yaml:2: nobody starts with" in out
    assert "Failing without the change too: 1" in out
    assert "Base scenarios that no longer pass: 1 of 3" in Path("gift.html").read_text(encoding="utf-8")


def test_two_versions_of_a_folder(run):
    Path("next").mkdir()
    text = Path("duel/game.yaml").read_text()
    Path("next/game.yaml").write_text(text.replace("played: gain 1}", "played: gain 50}").replace("deal 2", "deal 3"))
    found = json.loads(run(f"compare duel next {QUICK} 5 --json").out)
    assert [(card["name"], card["status"]) for card in found["cards"]] == [("Ant", "changed")]
    assert [one["name"] for one in found["scenarios"]["broken"]] == ["two cards each"]


def test_a_game_against_itself(run):
    status, out, _ = run(f"compare duel duel {QUICK} 20")
    assert status == 0 and "Nothing changed beyond noise." in out and "no longer passing: none" in out


def test_an_option_is_for_both_sides_and_a_change_for_the_second(run):
    found = json.loads(run(f"compare duel --option bonus=2 --change bonus=5 {QUICK} 2 --no-scenarios --json").out)
    assert [found[side]["options"] for side in ("before", "after")] == [{"bonus": 2}, {"bonus": 5}]
    assert run(f"compare duel --change bonus=5 {QUICK} 1 --no-scenarios").out.startswith("Duel, bonus=5 against")


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("compare duel", "nothing to compare with"),
        ("compare duel duel --report nowhere/page.html", "cannot write to `nowhere/page.html`"),
        ("simulate duel --report nowhere/page.html", "cannot write to `nowhere/page.html`"),
    ],
)
def test_wrong_calls(run, command, told):
    status, _, err = run(command)
    assert status == 2 and told in err


def test_simulate_adds_the_report(run):
    status, out, _ = run(f"simulate duel {QUICK} 10 --report duel.json")
    assert status == 0 and "effect on winning" in out and "not cause and effect" in out
    written = json.loads(Path("duel.json").read_text())
    assert written["games"] == 10 and len(written["balance"]["cards"]) == 9
    assert json.loads(run(f"simulate duel {QUICK} 10 --balance --json").out)["balance"] == written["balance"]


def test_a_report_is_by_expert_unless_bots_are_named(run):
    found = json.loads(run("simulate duel --games 25 --seed 1 --balance --json").out)
    assert list(found["bots"]) == ["expert"] and found["balance"]["experiment"]["bot"] == "expert"
    assert "No bots were named, so expert played" in run("simulate duel --games 25 --seed 1 --balance").out
    assert list(json.loads(run("simulate duel --games 2 --json").out)["bots"]) == ["random"]
    assert list(json.loads(run("compare duel --with gift --games 2 --json").out)["after"]["bots"]) == ["random"]
    assert "After, expert leans on" in run("compare duel --with gift --games 100 --seed 1 --balance").out
