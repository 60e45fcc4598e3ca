"""Released saves that ran through a result which has since been corrected."""

import pytest

import boardrules
from tests.release.recordings import read

RECORDED = read("corrected-saves.json.xz")


def position(state):
    return {"player": state.player, "scores": [state.evaluate("score", seat=seat) for seat in range(3)]}


def recorded_position(name):
    return {key: RECORDED[name][key] for key in ("player", "scores")}


@pytest.mark.parametrize("name", ["lowered amount", "eliminated plays on", "delay that was run"])
def test_it_opens_at_its_position_and_says_so(name):
    with pytest.warns(boardrules.SaveWarning, match="history no longer replays"):
        state = boardrules.restore(RECORDED[name]["save"])
    assert position(state) == recorded_position(name)
    assert position(boardrules.restore(state.save())) == position(state)


@pytest.mark.filterwarnings("error::boardrules.SaveWarning")
def test_a_move_whose_lines_were_joined_still_replays():
    assert position(boardrules.restore(RECORDED["joined lines"]["save"])) == recorded_position("joined lines")


def test_it_opens_before_a_move_of_its_last_turn_that_no_longer_follows():
    with pytest.warns(boardrules.SaveWarning, match="has since been corrected.*`triumph`"):
        state = boardrules.restore(RECORDED["last turn"]["save"])
    assert state.is_over
