"""A released save opens whole, and plays on to the recorded result."""

import json

import pytest

import boardrules
from tests.release.recordings import (
    assert_plays_on,
    assert_still_told,
    names_in,
    read,
)

SAVES = names_in("saves")
QUICK = ("market", "goofspiel", "kuhn-poker")
CASES = [pytest.param(name, marks=[] if name.startswith(QUICK) else [pytest.mark.slow]) for name in SAVES]


@pytest.mark.filterwarnings("error::boardrules.SaveWarning")
@pytest.mark.parametrize("name", CASES)
def test_a_save_opens_with_its_history_and_plays_on(name):
    recorded = read(f"saves/{name}.json.xz")
    state = boardrules.restore(recorded["save"])
    assert_still_told(recorded["log"], state.log(0))
    assert_plays_on(state, recorded)


@pytest.mark.parametrize("name", CASES)
def test_a_save_whose_history_is_of_no_use_opens_at_its_position(name):
    """A save is replayed when it can be, so only this reads the position that the release stored."""
    recorded = read(f"saves/{name}.json.xz")
    damaged = json.dumps(json.loads(recorded["save"]) | {"history": ["no such move"]})
    with pytest.warns(boardrules.SaveWarning):
        state = boardrules.restore(damaged)
    assert_plays_on(state, recorded)
