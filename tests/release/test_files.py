"""Released game files and sheets still load with the same pieces, and released scenarios still pass."""

import shutil

import pytest

import boardrules
from boardrules.testing import scenarios
from tests.release.recordings import DESIGN_FIELDS, SAMPLES, differences, fields_of, load_copy, read

FILES = SAMPLES / "files"
FOLDERS = read("pieces.json.xz")
SCENARIO_COUNTS = read("scenario-counts.json")
GAMES = scenarios.Games()
SLOW = ("survivalist", "survivalist/hot-spring", "oasis/night-tide")


def failures(some):
    assert some
    return [str(failure) for scenario in some if (failure := scenarios.run(scenario, GAMES))]


@pytest.mark.parametrize("folder", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in FOLDERS])
def test_a_folder_loads_with_the_same_pieces(folder):
    game = load_copy(folder)
    today = fields_of(game, ("name", "expansions", "options", "player_counts"))
    today["pieces"] = [fields_of(design, DESIGN_FIELDS) for design in game.pieces]
    assert list(differences(FOLDERS[folder], today)) == []


@pytest.mark.parametrize("folder", ["oasis", "survivalist/grizzly-end"])
def test_a_bundled_game_keeps_its_pieces(folder):
    """Their text may be reworded, so its meaning is left to the recorded games."""
    designs = boardrules.load(folder.split("/")[-1]).pieces
    today = {f"{design.type} {design.name}": fields_of(design, DESIGN_FIELDS) for design in designs}
    recorded = {
        f"{design['type']} {design['name']}": {key: value for key, value in design.items() if key != "text"}
        for design in FOLDERS[folder]["pieces"]
    }
    assert list(differences(recorded, today)) == []


@pytest.mark.parametrize("file", ["oasis/scenarios/year.yaml", "fair/scenarios/format-1.yaml"])
def test_a_slice_of_the_scenarios_passes(file):
    assert failures(scenarios.load_file(FILES / file)[:3]) == []


@pytest.mark.slow
@pytest.mark.parametrize("file", SCENARIO_COUNTS)
def test_every_scenario_passes(file):
    found = scenarios.load_file(FILES / file)
    assert len(found) == SCENARIO_COUNTS[file]
    assert failures(found) == []


@pytest.mark.parametrize(
    "folder",
    [
        "oasis/night-tide",
        pytest.param("survivalist/hot-spring", marks=pytest.mark.slow),
        pytest.param("survivalist/grizzly-end", marks=pytest.mark.slow),
    ],
)
def test_an_expansion_passes_its_scenarios_on_the_bundled_game(folder, tmp_path):
    """Outside the copy of its base, an expansion extends the bundled game, as a user's does."""
    moved = shutil.copytree(FILES / folder, tmp_path / folder.split("/")[-1])
    assert failures(scenarios.load_folder(moved)) == []
