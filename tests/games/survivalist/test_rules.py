"""What the scenarios of Survivalist and Grizzly End cannot say, and that they cover both."""

import re
from functools import cache

import pytest

import boardrules
from boardrules.testing import scenarios
from boardrules.testing.coverage import Coverage
from tests.rule_sets import ROOT, load

FOLDER = ROOT / "games" / "survivalist"
written = cache(scenarios.load_folder)


@pytest.mark.parametrize(
    ("name", "least"), [pytest.param("survivalist", 150, marks=pytest.mark.ci), ("grizzly-end", 20)]
)
def test_its_own_scenarios_alone_cover_every_line_and_branch(name, least):
    coverage, games = Coverage(load(name)), scenarios.Games()
    assert [str(failure) for one in written(name) if (failure := coverage.run(one, games, saves=False))] == []
    report = coverage.report(only=name)
    assert (report.missed_lines, report.missed_branches) == ([], [])
    assert len(report.lines) > least


def test_each_rule_has_a_scenario_of_its_number():
    for name, letter, count in (("survivalist", "S", 28), ("grizzly-end", "G", 7)):
        numbers = {int(number) for one in written(name) for number in re.findall(rf"\b{letter}(\d+) ", one.name)}
        assert numbers == set(range(1, count + 1))


def test_each_card_tile_note_and_predator_has_a_scenario_of_its_name():
    names = [one.name for one in (*written("survivalist"), *written("grizzly-end"))]
    kinds = ("item", "skill", "drop tile", "field note", "predator")
    designs = [design.name for design in load("grizzly-end").pieces if design.type in kinds]
    assert len(designs) == 56
    assert [design for design in designs if not any(design in name for name in names)] == []


def test_s1_two_to_six_play():
    assert load("survivalist").player_counts == (2, 3, 4, 5, 6)
    with pytest.raises(boardrules.UsageError):
        load("survivalist").start(1)


def test_s1_s5_s6_the_fate_row_the_skills_and_the_compass_go_by_chance():
    states = [load("survivalist").start(3, seed=seed) for seed in range(12)]
    for text in ("omen of fate row", "pieces in secret skill of players"):
        assert states[1].evaluate(text, seat=0) != states[2].evaluate(text, seat=0)
    assert {state.player for state in states} == {0, 1, 2}
    assert all(state.evaluate("compass", seat=0) == state.player for state in states)


def test_s1_s5_no_view_or_log_names_a_fate_tile_or_the_skill_of_another():
    state = load("survivalist").start(3, seed=1)
    skills = state.evaluate("pieces in secret skill of players", seat=0)
    for seat in range(3):
        shown = str([state.view(seat).to_dict(), *map(str, state.log(seat))])
        assert [name for name in ("Fate of", *skills) if name in shown] == [skills[seat]]


def test_s16_every_recipe_is_3_resources():
    items = [one for one in written("survivalist") if one.span.file.endswith("items.yaml")]
    paid = [step.texts for one in items for step in one.steps if step.subject and "discards" in step.subject.value]
    assert [len(resources) for resources in paid] == [3] * 26


def test_g1_one_seed_sets_up_the_same_base_game_with_the_expansion():
    base, expanded = (load(name).start(3, seed=5).view(0).to_dict() for name in ("survivalist", "grizzly-end"))
    for zone in ("ridge", "drop zone", "basic row", "expert row", "fate row", "bag"):
        assert expanded["zones"][zone] == base["zones"][zone]
    assert expanded["player"] == base["player"]


def test_the_base_game_holds_no_word_of_the_expansion():
    files = [FOLDER / "game.yaml", *FOLDER.glob("stand-ins/*"), *FOLDER.glob("scenarios/*")]
    words = re.compile(r"grizzly|\bberr(y|ies)|predator|\bbears?\b|\bboars?\b|field (note|guide)|\blair|\blure", re.I)
    assert len(files) > 6
    assert [(file.name, found[0]) for file in files if (found := words.search(file.read_text("utf-8")))] == []
    assert words.search((FOLDER / "grizzly-end" / "expansion.yaml").read_text("utf-8"))
