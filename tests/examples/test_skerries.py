from pathlib import Path

import pytest

import boardrules
from tests.tiny import play, texts


@pytest.fixture(scope="module")
def game():
    return boardrules.load(Path(__file__).parents[2] / "examples" / "skerries")


def start(game, at, *given, players=3, **settings):
    """With the boats at Fairhaven, and the pilot in seat 0."""
    lines = ("as each player: move shipyard to Fairhaven", "set pilot to seat 0", *given)
    return game.start(players, seed=1, at=at, given="\n".join(lines), **settings)


def draft(game):
    hands = ("Wool, Nets, Salt", "Hay, Timber, Candles", "Letters, Lamp Oil, Wool")
    return start(game, "draft", *(f"as seat {seat}: fetch [{hand}] to hand" for seat, hand in enumerate(hands)))


def each(state, zone):
    return [sorted(state.evaluate(zone, seat=seat)) for seat in range(state.players)]


def seen(state, seat):
    return state.view(seat).to_dict(), [str(event) for event in state.log(seat)]


def test_picks_are_loaded_together_and_then_the_hands_pass(game):
    state = play(draft(game), "load Wool", "load Hay")
    assert each(state, "hold") == [[], [], []]
    play(state, "load Letters")
    assert each(state, "hold") == [["Wool"], ["Hay"], ["Letters"]]
    assert each(state, "hand") == [["Lamp Oil", "Wool"], ["Nets", "Salt"], ["Candles", "Timber"]]


def test_later_seats_cannot_tell_what_was_picked(game):
    one, other = play(draft(game), "load Wool"), play(draft(game), "load Salt")
    assert [seen(one, seat) == seen(other, seat) for seat in range(3)] == [False, True, True]


def test_you_remember_the_hand_that_you_passed_and_know_no_other(game):
    state = play(draft(game), "load Wool", "load Hay", "load Letters")
    _, passed, unseen = (seat["zones"]["hand"] for seat in state.view(0).to_dict()["seats"])
    assert passed["known"] == {"Nets": 1, "Salt": 1}
    assert (unseen["pieces"], unseen.get("known")) == ([{"back": "cargo"}] * 2, None)
    guesses = [each(state.resample(0, seed), "hand") for seed in range(8)]
    assert all(hands[1] == ["Nets", "Salt"] for hands in guesses)
    assert len({tuple(hands[2]) for hands in guesses}) > 1


def test_the_highest_bidder_alone_pays_and_sails_first(game):
    state = start(game, "auction", "set coins to 2")
    assert texts(state) == ["bid 0", "bid 1", "bid 2"]
    play(state, "bid 2", "bid 4", "bid 3")
    assert state.evaluate("coins of players", seat=0) == [2, 1, 5]
    assert (state.phase[-1], state.player) == ("sailing", 1)


def test_a_tied_bid_goes_to_the_seat_furthest_after_the_pilot(game):
    state = play(start(game, "auction", "set pilot to seat 1"), "bid 3", "bid 3", "bid 3")
    assert state.evaluate("coins of players", seat=0) == [2, 5, 5]


def test_bids_are_secret_until_the_last_is_in(game):
    low, high = (play(start(game, "auction"), bid, "bid 2") for bid in ("bid 0", "bid 5"))
    assert [seen(low, seat) == seen(high, seat) for seat in range(3)] == [False, True, True]
    assert len({play(high.resample(2, seed), "bid 0").evaluate("offer", seat=0) for seed in range(8)}) > 1
    assert "seat 0 chose: bid 5" in seen(play(high, "bid 0"), 2)[1]


def test_the_wind_die_has_its_odds_and_is_rolled_once_for_all(game):
    state = start(game, "voyage", manual_chance=True)
    assert [odds for _, odds in state.chance_outcomes()] == pytest.approx([2 / 6, 3 / 6, 1 / 6])
    play(state, state.legal_moves()[2])
    for _ in range(3):
        assert state.evaluate("wind", seat=0) == 3
        play(state, "sail to Fairhaven", "decline")
    assert state.player == boardrules.CHANCE


def test_boats_follow_the_map_and_the_pilot_goes_one_step_more(game):
    state = start(game, "sailing", "set wind to 1")
    near = {"Fairhaven", "Gull Rock", "Kelp Sound", "Sheepholm"}
    assert set(texts(state)) == {f"sail to {name}" for name in near | {"North Stack", "Old Chapel", "Wrack End"}}
    play(state, "sail to Wrack End", "decline")
    assert set(texts(state)) == {f"sail to {name}" for name in near}
    assert state.evaluate("your island", seat=0) == "Wrack End"


def test_only_the_cargo_for_this_port_is_delivered(game):
    state = start(game, "sailing", "set wind to 1", "fetch [Letters, Letters, Wool] to hold")
    state.force("wind die", [3, 1])
    play(state, "sail to North Stack", "decline")
    assert state.evaluate("coins", seat=0) == 5 + (2 + 3) + (2 + 1)
    assert each(state, "hold")[0] == ["Wool"]


def test_an_island_has_room_for_one_beacon(game):
    state = play(start(game, "sailing", "set wind to 1"), "sail to Sheepholm")
    play(state, state.legal_moves()[0], "sail to Sheepholm")
    assert state.player == 2
    assert state.evaluate("coins of players", seat=0) == [4, 5, 5]
    assert each(state, "your beacons") == [["Sheepholm"], [], []]


def test_only_the_largest_connected_group_of_beacons_scores(game):
    beacons = "light [Gull Rock, North Stack, Far Light, Sheepholm]", "as seat 1: light [Fairhaven, Old Chapel]"
    assert start(game, "homecoming", *beacons).result.scores == (5 + 6, 5 + 2, 5)
