"""The example expansions, alone and beside others."""

from itertools import permutations

import pytest

import boardrules
from boardrules.testing import scenarios
from tests.rule_sets import ROOT, played_out

NIGHT_TIDE, HOT_SPRING = ROOT / "examples/night-tide", ROOT / "examples/hot-spring"
SCENARIOS = [scenario for folder in (NIGHT_TIDE, HOT_SPRING) for scenario in scenarios.load_folder(folder)]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_scenarios(scenario):
    assert scenarios.run(scenario) is None


@pytest.mark.parametrize(
    "folder", [NIGHT_TIDE, HOT_SPRING, ROOT / "examples/dry-season"], ids=lambda folder: folder.name
)
def test_it_has_no_warnings_and_plays_to_the_end(folder):
    game = boardrules.load(folder)
    assert not game.warnings
    assert played_out(game.start(2, seed=1, check_invariants=True), 1).is_over


def test_the_new_space_gets_its_berry_in_either_order():
    saves = set()
    for listed in permutations([HOT_SPRING, "grizzly-end"]):
        state = boardrules.load("survivalist", expansions=listed).start(3, seed=2)
        assert state.evaluate("berries of Hot Spring", seat=0) == 1
        saves.add(played_out(state, 2).save())
    assert len(saves) == 1
