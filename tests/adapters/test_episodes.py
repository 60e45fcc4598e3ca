from math import inf

import pyspiel
import pytest

import boardrules
from boardrules.adapters import openspiel
from tests.tiny import tiny


def ended(points, payoff="place", automatic=0):
    game = tiny(f"""
        name: Fixed
        players: {len(points) - automatic}
        automatic players: {automatic}
        counters: {{points: {{of: player, min: -9}}}}
        phases: {{play: "{", ".join(f"add {n} to points of seat {seat}" for seat, n in enumerate(points))}"}}
        ranking: {{points: {{most: points}}}}
        payoff: {payoff}
    """)
    return openspiel.make(game, len(points) - automatic).new_initial_state()


def traits(state):
    game = state.get_game()
    return game.min_utility(), game.max_utility(), game.get_type().utility == pyspiel.GameType.Utility.ZERO_SUM


@pytest.mark.parametrize(
    ("points", "payoffs"),
    [
        ((1, 2), [-1, 1]),
        ((2, 2), [0, 0]),
        ((3, 1, 2), [1, -1, 0]),
        ((3, 3, 1), [0.5, 0.5, -1]),
        ((4, 2, 2, 2), [1, -1 / 3, -1 / 3, -1 / 3]),
    ],
)
def test_places_pay_from_one_to_minus_one_and_are_averaged_when_shared(points, payoffs):
    assert ended(points).returns() == pytest.approx(payoffs)
    assert traits(ended(points)) == (-1, 1, True)


def test_automatic_seats_take_places_but_are_not_players():
    state = ended((1, 3, 3), automatic=1)
    assert state.returns() == [-1, 0.5]
    assert traits(state) == (-1, 1, False)


def test_a_score_with_no_declared_range_is_unbounded():
    state = ended((5, 2), "score")
    assert state.returns() == [5, 2]
    assert traits(state) == (-inf, inf, False)


def test_a_lone_seat_is_paid_its_score():
    assert ended((7,)).returns() == [7]


def test_a_declared_range_and_sum_are_passed_on_and_checked():
    declared = "{by: score, least: -2, most: 2, zero sum: yes}"
    assert traits(ended((2, -2), declared)) == (-2, 2, True)
    assert ended((2, -2), declared).returns() == [2, -2]
    with pytest.raises(boardrules.RuleError, match=r"the scores are \[3, -3\], but `payoff` says from -2 to 2"):
        ended((3, -3), declared).returns()
    with pytest.raises(boardrules.RuleError, match="sum to zero"):
        ended((1, 0), declared).returns()
