import re
from pathlib import Path

import pytest

import boardrules
from tests.games.survivalist.positions import THREATS, by_seat, by_slot, contents, reapers, sees, survivalist, value

COUNTS = range(2, 7)
FOLDER = Path(__file__).parents[3] / "games" / "survivalist"


def start(players=3, seed=1):
    return survivalist().start(players, seed=seed, check_invariants=True)


def test_s1_two_to_six_play():
    assert survivalist().player_counts == (2, 3, 4, 5, 6)
    with pytest.raises(boardrules.UsageError):
        start(1)


def test_s1_one_fate_tile_for_each_threat_lies_face_down_under_its_reapers():
    state = start()
    assert sorted(value(state, "omen of fate row")) == sorted(THREATS)
    assert reapers(state, "fate position") == [2, 2, 2, 1, 1, 1, 1]
    assert not any(sees(state, seat, "Fate of") for seat in range(3))
    assert value(state, "omen of fate row") != value(start(seed=2), "omen of fate row")


@pytest.mark.parametrize(("players", "fatigue"), [(2, 2), (3, 2), (4, 0), (6, 0)])
def test_s2_threats_get_their_printed_reapers_and_2_for_a_star(players, fatigue):
    assert reapers(start(players)) == [1, 2, 1, fatigue, 2, 2, 3]


def test_s2_with_three_players_wildlife_fatigue_and_isolation_are_starred():
    assert value(start(3), "every threat where star of it") == ["Wildlife", "Fatigue", "Isolation"]


@pytest.mark.parametrize("players", COUNTS)
def test_s3_the_valley_drop_zone_discards_and_ridge_are_laid_out(players):
    state = start(players)
    assert by_slot(state, "valley") == [1] * 3
    assert by_slot(state, "drop zone") == [1] * 5
    assert by_slot(state, "ridge") == [1] * (players + 1)
    assert value(state, "count of resource discards") == 1
    known = "count of {} where you knows it"
    seen = [value(state, known.format(zone)) for zone in ("valley", "drop zone", "ridge", "resource discards")]
    assert seen == [0, 5, players + 1, 1]


@pytest.mark.parametrize(
    ("players", "basic", "expert", "haul"), [(2, 2, 2, 3), (3, 3, 2, 4), (4, 3, 3, 4), (6, 4, 3, 5)]
)
def test_s4_item_spaces_and_the_big_haul_follow_the_player_count(players, basic, expert, haul):
    state = start(players)
    assert value(state, "tier of basic row") == ["basic"] * basic
    assert value(state, "tier of expert row") == ["expert"] * expert
    assert value(state, "risk of Big Haul") == haul


@pytest.mark.parametrize("players", COUNTS)
def test_s5_each_player_has_the_same_kit(players):
    state = start(players)
    for seat in range(players):
        assert [value(state, name, seat) for name in ("fire", "meds", "reapers", "count of secret skill")] == [1] * 4
        assert contents(state, "wounds", seat) == ["Cream", "Maroon", "Pink", "Red"]
        assert contents(state, "exposure", seat) == ["Blue"] * 4
        assert by_slot(state, "exposure", seat) == [0, 0, 0, 2, 2]
    assert value(state, "count of bag") == value(state, "count of every disc") - 8 * players


def test_s5_a_skill_card_is_random_and_seen_by_its_holder_alone():
    state = start()
    skills = by_seat(state, "first of secret skill")
    assert [[sees(state, seat, skill) for skill in skills] for seat in range(3)] == [
        [True, False, False],
        [False, True, False],
        [False, False, True],
    ]
    assert skills != by_seat(start(seed=2), "first of secret skill")


def test_s6_a_random_player_takes_the_compass_and_starts():
    states = [start(seed=seed) for seed in range(12)]
    assert {state.player for state in states} == {0, 1, 2}
    assert all(value(state, "compass") == state.player for state in states)


def test_the_stand_ins_are_a_full_set():
    state = start()
    sets = ("resource", "item where its tier is basic", "item where its tier is expert", "drop tile", "skill")
    assert [len(set(value(state, f"every {name}"))) for name in sets] == [5, 14, 12, 12, 8]
    for tier in ("basic", "expert"):
        assert set(value(state, f"protection of (every item where its tier is {tier})")) == set(THREATS)


def test_the_base_game_holds_no_word_of_the_expansion():
    files = [FOLDER / "game.yaml", *FOLDER.glob("stand-ins/*")]
    words = re.compile(r"grizzly|\bberr(y|ies)|predator|\bbears?\b|\bboars?\b|field (note|guide)|\blair|\blure", re.I)
    assert len(files) == 6
    assert [(file.name, found[0]) for file in files if (found := words.search(file.read_text("utf-8")))] == []
    assert words.search((FOLDER / "grizzly-end" / "expansion.yaml").read_text("utf-8"))
