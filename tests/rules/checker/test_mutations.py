import pytest

import boardrules
from tests.rules.checker.mutations import FOLDERS, outcome, sheet_outcome


@pytest.mark.parametrize("name", FOLDERS)
@pytest.mark.parametrize("count", [3, pytest.param(300, marks=pytest.mark.slow)])
def test_a_damaged_game_loads_or_has_its_mistakes_placed(name, count, tmp_path):
    outcomes = [outcome(name, seed, tmp_path) for seed in range(count)]
    assert any(isinstance(found, boardrules.LoadError) for found in outcomes)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("count", [6, pytest.param(300, marks=pytest.mark.slow)])
def test_a_damaged_sheet_loads_or_has_its_mistakes_placed(ending, count, tmp_path):
    outcomes = [sheet_outcome(ending, seed, tmp_path) for seed in range(count)]
    assert any(isinstance(found, boardrules.LoadError) for found in outcomes)
