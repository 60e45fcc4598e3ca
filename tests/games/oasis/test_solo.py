"""O27, and the stand-in opponent."""

import random

import pytest

import boardrules
from tests.games.oasis.kit import (
    arranged,
    bundled,
    cards,
    migration,
    rest,
    scores,
    seat,
    tokens,
    value,
    with_test_cards,
)
from tests.tiny import play

SIDES = ["normal", "hard"]


def solo(*given, side="normal", at="taking turns"):
    return arranged(*given, players=1, at=at, game=with_test_cards(side))


def test_o27_only_a_lone_player_has_an_automatic_opponent():
    automatic = [value(bundled().start(n, seed=1), "players where it is automatic") for n in range(1, 6)]
    assert automatic == [[1], [], [], [], []]


def test_o27_the_sides_are_normal_and_hard():
    assert boardrules.load("oasis").options == {"solo": "normal"}
    with pytest.raises(boardrules.Error, match="hard"):
        boardrules.load("oasis", options={"solo": "easy"})


def test_o27_reading_you_start_and_there_are_two_rest_tiles():
    for seed in range(6):
        state = bundled().start(1, seed=seed)
        assert (value(state, "first player"), cards(state, "rest tiles")) == (0, ["1st Rest", "2nd Rest"])
        assert cards(state, "hand", 1) == []


@pytest.mark.parametrize(("score", "winners"), [(19, ()), (20, ()), (21, (0,))])
def test_o27_reading_a_tie_is_not_outscoring(score, winners):
    result = solo(seat(0, score=score - 1, tokens=(1, 0, 0)), seat(1, score=20), at="final scoring").result
    assert (result.scores, result.automatic_scores, result.winners) == ((score,), (20,), winners)


@pytest.mark.parametrize(("side", "taken", "left"), [("normal", "Scout", "Hybrid"), ("hard", "Hybrid", "Scout")])
def test_o27_the_opponent_takes_a_migration_card_without_its_needs_or_action(side, taken, left):
    state = solo(seat(hand="Fern"), migration("Scout Hybrid Crane", "Moth"), side=side)
    state.play("play Fern in subterrain 1")
    assert (cards(state, "surface", 1), cards(state, "hand", 1), scores(state)) == ([taken], [], [0, 4])
    assert (cards(state, "migration row"), state.player) == (sorted([left, "Crane", "Moth"]), 0)


@pytest.mark.parametrize(("side", "gained"), [("normal", (0, 1, 0)), ("hard", (1, 1, 1))])
@pytest.mark.parametrize(("surface", "row"), [("Crane Crane Crane Dozer Gnat", "Hybrid"), ("Crane", "")])
def test_o27_it_rests_with_a_full_surface_or_an_empty_row(side, gained, surface, row):
    state = solo(seat(hand="Fern"), seat(1, surface=surface), migration(row), side=side)
    state.play("play Fern in subterrain 1")
    assert (cards(state, "rest spot", 1), value(state, "first player")) == (["1st Rest"], 1)
    assert (tokens(state, 1), cards(state, "hand", 1), scores(state)) == (gained, [], [0, 0])


def test_o27_once_rested_it_only_gains_for_waiting():
    state = play(solo(seat(hand="Fern"), seat(1, rested=1), migration("Crane")), "play Fern in subterrain 1")
    assert (scores(state), cards(state, "migration row"), tokens(state, 1)) == ([0, 1], ["Crane"], (0, 0, 0))


def test_o27_you_gain_for_waiting_while_it_plays_on():
    state = rest(solo(seat(tokens=(4, 4, 4)), migration("Crane Crane Gnat")))
    assert (value(state, "year"), scores(state)) == (2, [3 + 15, 3 * 4])


def test_o27_it_contests_the_trophies_and_then_discards_its_cards():
    state = solo(
        seat(0, subterrain="Clam Newt", rested=1), seat(1, surface="Crane Crane Gnat", rested=2), at="trophies"
    )
    assert (scores(state), cards(state, "surface", 1)) == ([5, 10], [])
    assert cards(state, "surface discards") == ["Crane", "Crane", "Gnat"]


def test_o27_it_scores_its_tile_and_tokens():
    result = solo(seat(1, tokens=(3, 3, 3), rested=1), at="final scoring").result
    assert result.automatic_scores == (4 + 9 + 10,)


@pytest.mark.parametrize("seed", range(3))
def test_o27_the_hard_side_scores_more_in_a_whole_game(seed):
    points = []
    for side in SIDES:
        state, chooser = bundled(side).start(1, seed=seed), random.Random(seed)
        while not state.is_over:
            assert state.player == 0
            state.play(chooser.choice(state.legal_moves()))
        points += state.result.automatic_scores
    assert points[0] < points[1]
