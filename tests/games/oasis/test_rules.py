"""What the scenarios in games/oasis/scenarios cannot say, and that they cover the game."""

import random
from functools import cache

import pytest

import boardrules
from boardrules.testing import scenarios
from boardrules.testing.coverage import Coverage
from tests.games.oasis.kit import bundled, cards, value
from tests.tiny import play


@cache
def written():
    return scenarios.load_folder("oasis")


@pytest.mark.ci
def test_the_scenarios_alone_cover_every_line_branch_card_and_hook():
    coverage, games = Coverage(bundled()), scenarios.Games()
    assert [str(failure) for one in written() if (failure := coverage.run(one, games, saves=False))] == []
    measures = coverage.report().to_dict()
    assert {name: measure["missed"] for name, measure in measures.items() if measure["missed"]} == {}
    assert measures["lines"]["total"] > 200


def test_each_card_has_a_scenario_of_its_name():
    assert {design.name for design in bundled().pieces if design.type == "creature"} <= {one.name for one in written()}


def test_o1_one_to_five_play():
    assert bundled().player_counts == (1, 2, 3, 4, 5)
    with pytest.raises(boardrules.Error):
        bundled().start(6)


@pytest.mark.parametrize("deck", ["surface deck", "subterrain deck"])
def test_o1_the_decks_are_shuffled(deck):
    drawn = set()
    for seed in range(12):
        state = bundled().start(2, seed=seed, at="taking turns", given="set first player to you, remove hand")
        state.run("draw 1", seat=0)
        drawn.update(cards(play(state, f"draw from {deck}"), "hand"))
    assert len(drawn) > 6


def test_o5_the_first_player_is_random_and_starts():
    states = [bundled().start(3, seed=seed) for seed in range(16)]
    assert {state.player for state in states} == {0, 1, 2}
    assert all(state.player == value(state, "first player") for state in states)


def test_o4_reading_the_backs_of_a_hand_are_public():
    hand = bundled().start(2, seed=1).view(1).to_dict()["seats"][0]["zones"]["hand"]
    assert sorted(piece["back"] for piece in hand["pieces"]) == ["subterrain creature"] * 3 + ["surface creature"] * 3


def test_o27_reading_you_start_whatever_the_seed():
    assert {value(bundled().start(1, seed=seed), "first player") for seed in range(6)} == {0}


def test_o27_the_sides_are_normal_and_hard():
    assert boardrules.load("oasis").options == {"solo": "normal"}
    with pytest.raises(boardrules.Error, match="hard"):
        boardrules.load("oasis", options={"solo": "easy"})


@pytest.mark.parametrize("seed", range(3))
def test_o27_the_hard_side_scores_more_in_a_whole_game(seed):
    points = []
    for side in ("normal", "hard"):
        state, chooser = bundled(side).start(1, seed=seed), random.Random(seed)
        while not state.is_over:
            assert state.player == 0
            state.play(chooser.choice(state.legal_moves()))
        points += state.result.automatic_scores
    assert points[0] < points[1]
