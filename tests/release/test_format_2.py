"""Files of format 2 keep their meaning, and saves and trained bots that were made with them still open."""

import json
from functools import cache

import pytest

import boardrules
from boardrules.bots import Expert
from boardrules.simulation import Plan, simulate
from boardrules.testing import scenarios
from tests.release.recordings import (
    DESIGN_FIELDS,
    SAMPLES,
    assert_plays_as_recorded,
    assert_plays_on,
    assert_still_told,
    differences,
    fields_of,
    names_in,
    read,
)

FORMAT_2 = SAMPLES.with_name("format-2")
FOLDERS = read("pieces.json.xz", FORMAT_2)


@cache
def load_copy(folder):
    return boardrules.load(FORMAT_2 / "files" / folder)


def cases(names):
    """A quick run takes only the small game that was written for these samples."""
    assert names
    return [pytest.param(name, marks=[] if name.startswith("harbour") else [pytest.mark.ci]) for name in names]


@pytest.mark.parametrize("folder", cases(FOLDERS))
def test_a_folder_loads_with_the_same_pieces(folder):
    today = [fields_of(design, DESIGN_FIELDS) for design in load_copy(folder).pieces]
    assert list(differences(FOLDERS[folder]["pieces"], today)) == []


@pytest.mark.parametrize("folder", cases(["harbour", "harbour/old-ways", "bell-tower", "waterways"]))
def test_the_scenarios_pass(folder):
    found = scenarios.load_folder(FORMAT_2 / "files" / folder)
    assert found
    assert [str(failure) for one in found if (failure := scenarios.run(one))] == []


@pytest.mark.parametrize("name", cases(names_in("games", FORMAT_2)))
def test_the_files_play_as_recorded(name):
    recorded = read(f"games/{name}.json.xz", FORMAT_2)
    assert_plays_as_recorded(load_copy(recorded["folder"]), recorded)


@pytest.mark.filterwarnings("error::boardrules.SaveWarning")
@pytest.mark.parametrize("name", cases(names_in("saves", FORMAT_2)))
def test_a_save_opens_by_its_history_and_by_its_position(name):
    recorded = read(f"saves/{name}.json.xz", FORMAT_2)
    state = boardrules.restore(recorded["save"])
    assert_still_told(recorded["log"], state.log(0))
    assert_plays_on(state, recorded)
    with pytest.warns(boardrules.SaveWarning):
        state = boardrules.restore(json.dumps(json.loads(recorded["save"]) | {"history": ["no such move"]}))
    assert_plays_on(state, recorded)


@pytest.mark.ci
def test_a_trained_bot_still_knows_its_game():
    plan = Plan(load_copy("harbour"), 2, [Expert(FORMAT_2 / "harbour-expert.json"), "random"], seed=1)
    assert simulate(plan, 200, workers=1).bots["random"].win_rate < 0.25
