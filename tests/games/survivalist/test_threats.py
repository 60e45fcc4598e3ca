import pytest

from tests.games.survivalist.positions import (
    NO_MEDS,
    THREATS,
    THREE_REDS,
    by_seat,
    contents,
    finish,
    offered,
    pick,
    position,
    rest_a_round,
    round_10,
    select,
    value,
)

DOOMED = f"{THREE_REDS}, {NO_MEDS}"
LUCKY = "as each player: gain 1 lucky break"


def decisions(state):
    """Who is asked at each threat, when nobody spends anything."""
    asked = []
    while not state.is_over:
        asked.append((value(state, "threat"), state.player))
        pick(state, "decline")
    return asked


def test_s23_everyone_faces_each_threat_in_track_order_from_a_compass_that_passes():
    expected = [(threat, (first + step) % 3) for first, threat in enumerate(THREATS) for step in range(3)]
    assert decisions(round_10(LUCKY, players=3)) == expected


def test_s23_the_compass_and_the_turns_pass_over_the_eliminated():
    given = LUCKY, f"as seat 1: {DOOMED}", "add 1 to reapers of Hunger"
    state = round_10(*given, players=3, draws=["Yellow", "Yellow", "Red", "Yellow", "Yellow"])
    assert value(pick(state, "decline", "decline", "decline"), "compass") == 2
    assert decisions(state)[:4] == [("Wildlife", 2), ("Wildlife", 0), ("Storm", 0), ("Storm", 2)]


def test_s24_an_item_protects_its_holder_from_its_threats_and_is_not_used_up():
    given = "fetch Hunting Bow to gear", "add 1 to reapers of [Hunger, Wildlife, Storm]"
    state = round_10(*given, draws=["Red", "Red", "Pink", "Pink", "Cream", "Cream", "Maroon", "Maroon"])
    assert state.is_over
    assert by_seat(state, "[red wounds, pink wounds, cream wounds, maroon wounds]") == [[1, 1, 3, 1], [3, 3, 1, 3]]
    assert contents(state, "gear") == ["Hunting Bow"]


def test_s25_a_lucky_break_is_discarded_to_skip_one_threat():
    state = round_10("gain 1 lucky break", "add 1 to reapers of [Hunger, Wildlife]", draws=["Yellow"] * 2 + ["Red"] * 4)
    assert offered(state, "pay 1 lucky break", "decline")
    assert value(state, "count of bag") == value(position(), "count of bag")
    pick(state, "lucky break")
    assert (value(state, "lucky breaks"), value(state, "red wounds"), state.result.scores) == (0, 3, (7, 7))


def test_s25_a_protected_player_is_not_asked_for_a_lucky_break():
    state = round_10("gain 1 lucky break, then fetch Hunting Bow to gear")
    assert decisions(state) == [(threat, 0) for threat in THREATS[2:]]


def test_s26_you_draw_2_discs_for_each_reaper():
    draws = ["Red", "Pink", "Yellow", "Cream", "Blue", "Maroon", "Red"]
    state = pick(
        round_10("add 3 to reapers of Hunger", "as seat 1: fetch Fish Trap to gear", draws=draws), "exposure A"
    )
    assert (state.is_over, value(state, "count of wounds"), value(state, "count of exposure")) == (True, 8, 5)


@pytest.mark.parametrize(("answer", "survived"), [("pay 1 med", 7), ("decline", 0)])
def test_s26_a_disc_that_would_knock_you_out_eliminates_you_unless_you_spend_a_med(answer, survived):
    state = pick(round_10(THREE_REDS, "add 1 to reapers of Hunger", draws=["Red", *["Yellow"] * 4]), answer)
    assert (value(state, "you are eliminated"), state.result.scores) == (survived == 0, (survived, 7))
    assert value(state, "red wounds") == 3


def test_s27_the_last_one_alive_plays_on_and_most_threats_survived_wins():
    given = f"as each player: {DOOMED}", "add 1 to reapers of [Wildlife, Isolation]", "as seat 1: fetch Spear to gear"
    result = round_10(*given, "fetch Canoe to gear", draws=["Red", "Red"]).result
    assert (result.scores, result.winners, result.decided_by) == ((1, 5), (1,), "threats survived")


def test_s27_the_game_ends_when_everyone_is_eliminated_and_those_at_one_threat_tie():
    state = round_10(f"as each player: {DOOMED}", "add 1 to reapers of Storm", draws=["Red", "Red"])
    assert (state.result.scores, state.result.places) == ((2, 2), (1, 1))
    assert not any("Fatigue" in str(event) for event in state.log(0))


@pytest.mark.parametrize(
    ("given", "winner"),
    [
        ("fetch Spear to gear", 0),
        ("fetch Red from bag to wounds", 1),
        ("fetch Blue from bag to exposure", 1),
        ("fetch [Spear, Hammock] to gear, then fetch [Red, Pink] from bag to wounds", 0),
    ],
)
def test_s28_ties_go_to_stars_less_wounds_and_freeze_discs(given, winner):
    result = round_10(given).result
    assert (result.scores, result.winners, result.decided_by) == ((7, 7), (winner,), "stars less discs")


def test_s28_then_to_whoever_selected_latest_in_round_1():
    state = position("set compass to seat 1", "remove bag", players=3)
    finish(select(state, "Clearing", "Campfire", "Campfire"), "resolution")
    while not state.is_over:
        if value(state, "round") == 8:
            state.run("as each player: remove wounds + exposure", seat=0)
            state.run("remove bag", seat=0)
        rest_a_round(state)
    assert (state.result.places, state.result.decided_by) == ((1, 3, 2), "latest in round 1")


def test_case_5_the_last_two_fall_at_threat_5_and_the_better_board_wins():
    a = f"as seat 1: {DOOMED}, fetch Blue from bag to exposure, fetch [Canoe, Fur Parka] to gear"
    b = f"{DOOMED}, return exposure D, fetch [Hunting Bow, Hammock] to gear"
    state = round_10(a, b, "add 1 to reapers of Sickness", draws=["Red", "Red"])
    assert by_seat(state, "[sum of stars of gear, count of (wounds + exposure)]") == [[5, 8], [7, 11]]
    falls = [str(event) for event in state.log(0) if "eliminated" in str(event)]
    assert falls == ["seat 0 is eliminated", "seat 1 is eliminated"]
    assert (state.result.scores, state.result.winners) == ((4, 4), (0,))
