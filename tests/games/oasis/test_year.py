"""O20 to O24: resting, and the end of a year."""

import pytest

from tests.games.oasis.kit import IMPRINTS, REST_TILES, arranged, cards, migration, rest, scores, seat, tokens, value
from tests.tiny import play, texts


def after_trophies(*seats):
    return scores(arranged(*seats, players=len(seats), at="trophies"))


def test_o20_resting_takes_a_tile_scores_the_rest_rewards_of_the_biome_and_draws_5():
    state = arranged(seat(hand="Sleeper", subterrain="Sleeper Sleeper", surface="Dozer"), seat(1, subterrain="Sleeper"))
    state.play("rest")
    assert (cards(state, "rest spot"), scores(state)) == (["1st Rest"], [9, 0])
    play(state, *["draw from surface deck"] * 5)
    assert (value(state, "count of hand"), state.player) == (6, 1)


def test_o20_only_the_first_to_rest_takes_the_marker():
    state = rest(play(arranged(seat(hand="Fern"), players=3), "play Fern in subterrain 1"))
    assert value(state, "first player") == 1
    assert value(rest(state), "first player") == 1


def test_o20_the_marker_does_not_change_this_years_order():
    state = arranged(seat(hand="Fern Clam"), seat(2, hand="Fern"), players=3)
    rest(play(state, "play Fern in subterrain 1"))
    assert state.player == 2
    assert play(state, "play Fern in subterrain 1").player == 0


def test_o20_a_rester_discards_down_to_8_after_drawing():
    state = rest(arranged(seat(hand="Fern Clam Newt Mould Crane")))
    assert (value(state, "count of hand"), state.player) == (10, 0)
    play(state, "discard Fern", "discard Crane")
    assert (value(state, "count of hand"), state.player) == (8, 1)


def test_o20_there_is_no_hand_limit_at_other_times():
    state = arranged(seat(hand="Fern " * 6 + "Clam " * 6))
    state.play("play Fern in subterrain 1")
    assert (value(state, "count of hand"), state.player) == (11, 1)


def test_o20_with_nothing_else_possible_you_must_rest():
    assert texts(arranged(seat(hand="Crane"), migration("Gnat Moth Hybrid"))) == ["rest"]


def test_o21_a_rested_player_takes_no_action_and_gains_1_for_each_turn():
    state = rest(arranged(seat(1, hand="Fern Clam")))
    for waited, move in enumerate(["play Fern in subterrain 1", "play Clam in subterrain 2"]):
        assert (state.player, scores(state)) == (1, [waited, 0])
        state.play(move)
    assert (state.player, scores(state)) == (1, [2, 0])


def test_case_4_waiting_ends_with_the_last_rest():
    state = rest(arranged(seat(1, hand="Fern"), seat(2, hand="Fern Clam"), players=3))
    rest(play(state, "play Fern in subterrain 1", "play Fern in subterrain 1"))
    rest(play(state, "play Clam in subterrain 2"))
    waited = [0, 0, 0]
    for event in state.trace():
        if event.name == "trophies":
            break
        if event.name == "gain":
            waited[event.seat] += event.args[0]
    assert (waited, sum(scores(state))) == ([2, 1, 0], 3 + 3 * 5)


def test_o22_the_most_of_each_imprint_gains_5():
    assert after_trophies(
        seat(0, subterrain="Clam Clam Fern", score=50, rested=3),
        seat(1, subterrain="Clam", surface="Crane Gnat", tokens=(0, 0, 1), score=20, rested=2),
        seat(2, subterrain="Mould - Mould", rested=1),
    ) == [55, 30, 0]


def test_o22_a_tie_goes_to_the_fewest_points_among_the_tied():
    assert after_trophies(
        seat(0, tokens=(1, 1, 1), score=40, rested=1), seat(1, tokens=(1, 1, 1), score=20, rested=3), seat(2, rested=2)
    ) == [40, 35, 0]


@pytest.mark.parametrize(("tiles", "expected"), [((1, 2), [10, 5]), ((2, 1), [5, 10])])
def test_o22_then_to_the_earlier_rester(tiles, expected):
    assert after_trophies(*(seat(n, tokens=(1, 1, 1), rested=tile) for n, tile in enumerate(tiles))) == expected


def test_o22_reading_shelled_comes_first_then_scaled_then_flora():
    state = arranged(seat(0, rested=1), seat(1, rested=2), at="trophies")
    assert [event.args for event in state.trace() if event.name == "win the"] == [(kind,) for kind in IMPRINTS]


def test_o22_reading_a_tie_at_zero_is_a_tie_like_any_other():
    assert after_trophies(seat(0, score=30, rested=1), seat(1, rested=2)) == [30, 15]


def test_case_5_each_trophy_is_scored_before_the_next_is_judged():
    tied = {"tokens": (2, 2, 2)}
    assert after_trophies(seat(0, score=20, rested=2, **tied), seat(1, score=22, rested=1, **tied)) == [30, 27]


@pytest.mark.parametrize(("tile", "retain"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_o23_the_rest_tile_limits_the_cards_kept(tile, retain):
    state = arranged(seat(subterrain="Fern Clam Newt Mould", surface="Crane", rested=tile), at="the flood")
    play(state, *["keep Clam", "keep Newt"][:retain])
    assert state.phase[-1] == "taking turns"
    assert (cards(state, "subterrain"), cards(state, "surface")) == (["Clam", "Newt"][:retain], ["Crane"])
    assert value(state, "count of subterrain discards") == 4 - retain


def test_o23_fewer_may_be_kept():
    state = arranged(seat(subterrain="Fern Clam", rested=4), at="the flood")
    assert cards(play(state.copy(), "done"), "subterrain") == []
    assert cards(play(state, "keep Fern", "done"), "subterrain") == ["Fern"]


def test_o23_only_the_flood_rewards_of_removed_cards_resolve():
    state = arranged(seat(hand="Seed", subterrain="Seed Seed Everything Prize Pearl", rested=2), at="the flood")
    state.play("keep Seed from subterrain 1")
    assert (tokens(state), scores(state)) == ((0, 1, 1), [0, 0])


def test_o23_reading_players_flood_in_rest_order():
    state = arranged(
        seat(0, subterrain="Seed", tokens=(0, 0, 3), rested=3),
        seat(1, tokens=(0, 0, 4), rested=1),
        seat(2, subterrain="Seed", rested=2),
        seat(3, tokens=(0, 0, 4), rested=4),
        players=4,
        at="the flood",
    )
    assert state.player == 2
    assert play(state, "done").player == 0
    state.play("done")
    assert (tokens(state, 2), tokens(state, 0)) == ((0, 0, 1), (0, 0, 3))


def test_o23_reading_kept_cards_stay_in_place():
    state = play(arranged(seat(subterrain="Fern - - - Clam", rested=2), at="the flood"), "keep Clam")
    assert cards(state, "subterrain 5") == ["Clam"]


@pytest.mark.parametrize("year", [1, 2])
def test_o24_tiles_return_and_the_migration_is_dealt_anew(year):
    old = migration("Crane Crane Hybrid", "Scout Dozer")
    state = arranged(f"set year to {year}", seat(0, rested=2), seat(1, rested=1), old, at="renewal")
    assert (value(state, "year"), cards(state, "rest tiles")) == (year + 1, list(REST_TILES))
    assert cards(state, "surface discards") == ["Crane", "Crane", "Dozer", "Hybrid", "Scout"]
    assert [value(state, f"count of {zone}") for zone in ("migration row", "migration deck")] == [3, 4]
    assert value(state, "count of surface deck") == 40 - 7


def test_o24_nothing_is_renewed_after_year_3():
    state = arranged("set year to 3", seat(0, rested=1), seat(1, rested=2), migration("Crane"), at="the flood")
    assert (state.is_over, cards(state, "migration row"), cards(state, "rest spot")) == (True, ["Crane"], ["1st Rest"])


def test_o24_the_markers_holder_starts():
    state = arranged(seat(0, hand="Fern"), players=3)
    rest(rest(rest(play(state, "play Fern in subterrain 1")))).play("done")
    assert (value(state, "year"), state.player) == (2, 1)


def test_o24_reading_hands_tokens_and_the_biome_carry_over():
    kept = seat(hand="Newt Gnat", subterrain="Clam", surface="Crane", tokens=(1, 2, 3), score=9, rested=2)
    state = play(arranged(kept, seat(1, rested=1), at="the flood"), "keep Clam")
    assert (value(state, "year"), cards(state, "hand"), value(state, "biome")) == (
        2,
        ["Gnat", "Newt"],
        ["Clam", "Crane"],
    )
    assert (tokens(state), scores(state)) == ((1, 2, 3), [9, 0])


@pytest.mark.parametrize(("discards", "row", "deck"), [(0, 2, 0), (3, 3, 2), (8, 3, 4)])
def test_o24_reading_a_short_deck_is_refilled_and_the_row_is_dealt_first(discards, row, deck):
    short = ["remove surface deck", "fetch Crane to surface deck", *["fetch Hybrid to surface discards"] * discards]
    state = arranged(*short, migration("Scout"), at="renewal")
    assert (value(state, "count of migration row"), value(state, "count of migration deck")) == (row, deck)
    assert value(state, "first of migration row") == "Crane"
