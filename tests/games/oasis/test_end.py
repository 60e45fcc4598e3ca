"""O25 and O26: final scoring, and who wins."""

import pytest

from tests.games.oasis.kit import arranged, scores, seat


def ended(*seats):
    return arranged(*seats, players=max(2, len(seats)), at="final scoring").result


def test_o25_the_last_rest_tile_scores_its_points():
    assert ended(*(seat(n, score=10, rested=5 - n) for n in range(5))).scores == (10, 11, 12, 13, 14)


@pytest.mark.parametrize(("year", "expected"), [(1, [0, 0]), (2, [0, 0]), (3, [4 + 1, 3])])
def test_o25_tiles_and_tokens_score_only_after_year_3s_flood(year, expected):
    state = arranged(f"set year to {year}", seat(0, subterrain="Seed", rested=1), seat(1, rested=2), at="the flood")
    assert scores(state) == expected


@pytest.mark.parametrize(
    ("tokens", "points"),
    [
        ((0, 0, 0), 0),
        ((3, 0, 2), 5),
        ((1, 1, 1), 3 + 3),
        ((3, 2, 3), 8 + 6),
        ((3, 3, 3), 9 + 10),
        ((0, 4, 0), 4 + 5),
        ((4, 4, 4), 12 + 15 + 15),
    ],
)
def test_o25_tokens_score_each_for_the_deepest_row_alone_and_for_columns(tokens, points):
    assert ended(seat(0, subterrain="Fern Clam Newt", tokens=tokens)).scores == (points, 0)


def test_case_6_tokens_4_4_and_2_score_26():
    assert ended(seat(0, tokens=(4, 4, 2))).scores == (26, 0)


def test_o26_most_points_wins():
    result = ended(seat(0, score=10, tokens=(2, 0, 0)), seat(1, score=13, subterrain="Fern"))
    assert (result.winners, result.decided_by) == ((1,), "points")


def test_o26_then_most_tokens():
    result = ended(seat(0, score=12), seat(1, score=10, tokens=(1, 1, 0), subterrain="Fern"))
    assert (result.scores, result.winners, result.decided_by) == ((12, 12), (1,), "tokens")


def test_o26_then_fewest_cards_in_the_biome():
    result = ended(seat(0, surface="Crane Gnat"), seat(1, hand="Fern Fern Fern", subterrain="Fern"))
    assert (result.winners, result.decided_by) == ((1,), "cards in the biome")


def test_o26_otherwise_the_win_is_shared():
    result = ended(seat(0, score=5, subterrain="Fern"), seat(1, score=4), seat(2, score=5, surface="Crane"))
    assert (result.winners, result.places) == ((0, 2), (1, 3, 1))


def test_o26_scores_have_no_upper_limit():
    assert ended(seat(0, score=1_000_000, rested=1)).scores == (1_000_004, 0)
