"""A seed and the released move texts still give the same decisions, views, sentences and result."""

from functools import cache

import pytest

import boardrules
from tests.release.recordings import (
    SAMPLES,
    assert_plays_as_recorded,
    load_copy,
    names_in,
    play_recorded,
    read,
)

GAMES = names_in("games")
BUNDLED = ("oasis", "survivalist", "grizzly-end")
EXPANSIONS = {"night-tide": "oasis", "hot-spring": "survivalist", "grizzly-end": "survivalist"}
LONG = (*BUNDLED, *EXPANSIONS, "buskers", "kiln", "skerries")

# A correction: with three players Isolation started with 3 reapers, where the rules give it 2.
ISOLATION_AS_RELEASED = {"change": {"zones": {"threats": {"slots": [{"name": "Isolation", "printed reapers": 1}]}}}}


def cases(games, quick):
    """Of the long games, only those named are played in a quick run."""
    slow = [name for name in games if name.startswith(LONG) and name not in quick]
    return [pytest.param(name, marks=[pytest.mark.slow] * (name in slow)) for name in games]


@cache
def load_bundled(players, name, *expansions, **options):
    undone = [ISOLATION_AS_RELEASED] * (name != "oasis" and players == 3)
    return boardrules.load(name, expansions=[*expansions, *undone], options=options)


@pytest.mark.parametrize("name", cases(GAMES, quick=()))
def test_the_released_files_play_as_recorded(name):
    recorded = read(f"games/{name}.json.xz")
    assert_plays_as_recorded(load_copy(recorded["folder"], **recorded["options"]), recorded)


@pytest.mark.parametrize(
    "name", cases([name for name in GAMES if name.startswith(BUNDLED)], quick=("oasis-2", "grizzly-end-2"))
)
def test_a_bundled_game_plays_as_recorded(name):
    recorded = read(f"games/{name}.json.xz")
    assert_plays_as_recorded(
        load_bundled(recorded["players"], recorded["folder"].split("/")[-1], **recorded["options"]), recorded
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in GAMES if name.startswith(tuple(EXPANSIONS))])
def test_a_released_expansion_plays_as_recorded_on_the_bundled_game(name):
    recorded = read(f"games/{name}.json.xz")
    base = recorded["folder"].split("/")[0]
    assert_plays_as_recorded(load_bundled(recorded["players"], base, SAMPLES / "files" / recorded["folder"]), recorded)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_play_takes_the_texts_of_moves_that_were_not_made(name):
    recorded = read(f"games/{name}.json.xz")
    state = load_copy(recorded["folder"], **recorded["options"]).start(recorded["players"], seed=recorded["seed"])
    for decision in recorded["decisions"]:
        for text in decision["others"]:
            state.copy().play(text)
        play_recorded(state, [decision])
    assert state.is_over
