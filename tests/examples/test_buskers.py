from pathlib import Path

import pytest

import boardrules
from tests.tiny import play, texts

MIME = "Mime: reveal this card, then gain 2 applause"
PICKPOCKET = "Pickpocket: discard this card, then draw 2"


@pytest.fixture(scope="module")
def game():
    return boardrules.load(Path(__file__).parents[2] / "examples" / "buskers")


def night(game, *hands, market="Fire Eater", coins=0):
    """Seat 0's first turn, with these hands."""
    given = [f"fetch [{market}] to market", f"set coins to {coins}"]
    given += [f"as seat {seat}: fetch [{hand}] to hand" for seat, hand in enumerate(hands) if hand]
    return game.start(max(len(hands), 2), seed=1, at="night", given="\n".join(given))


def names(state, zone, seat=0):
    return sorted(state.evaluate(zone, seat=seat))


def seen(state, seat):
    return state.view(seat).to_dict(), [str(event) for event in state.log(seat)]


def test_each_player_has_their_own_deck_and_sees_only_their_own_hand(game):
    state = game.start(3, seed=1)
    for seat in range(3):
        assert names(state, "deck + hand", seat) == ["Hat Passer"] * 4 + ["Whistler"] * 2
    assert state.view(0).to_dict()["seats"][1]["zones"]["hand"]["pieces"] == [{"back": "act"}] * 4


def test_the_discards_are_shuffled_in_only_when_the_deck_runs_out(game):
    state = night(game, "Juggler")
    state.run("move top 4 of deck to discards", seat=0)
    play(state, "play Juggler")
    assert state.evaluate("[count of deck, count of hand, count of discards]", seat=0) == [0, 2, 4]
    play(state, "done")
    assert state.evaluate("[count of deck, count of hand, count of discards]", seat=0) == [3, 4, 0]
    assert "Juggler" in names(state, "deck + hand")


def test_hiring_costs_coins_and_the_market_refills(game):
    state = night(game, "Organ Grinder", market="Fire Eater, Juggler", coins=2)
    assert texts(state) == ["play Organ Grinder", "done"]
    play(state, "play Organ Grinder")
    assert texts(state) == ["hire Juggler", "done"]
    play(state, "hire Juggler")
    assert names(state, "discards") == ["Juggler"]
    assert state.evaluate("[coins, count of market]", seat=0) == [1, 5]
    assert play(state, "done").evaluate("coins", seat=0) == 0


def test_a_heckle_makes_each_opponent_discard_a_card_of_their_choice(game):
    state = play(night(game, "Loudmouth, Whistler", "Juggler, Whistler", "Juggler, Whistler"), "play Loudmouth")
    play(state, "decline")
    assert (state.player, texts(state)) == (1, ["discard Whistler", "discard Juggler"])
    play(state, "discard Juggler", "decline", "discard Whistler")
    assert [names(state, "hand", seat) for seat in range(3)] == [["Whistler"], ["Whistler"], ["Juggler"]]
    assert state.player == 0


def test_a_mime_turns_away_only_its_holders_heckle(game):
    state = play(night(game, "Loudmouth", "Mime, Whistler", "Juggler, Whistler"), "play Loudmouth")
    assert (state.player, texts(state)) == (1, [MIME, "decline"])
    play(state, MIME, "decline", "discard Juggler")
    assert [names(state, "hand", seat) for seat in (1, 2)] == [["Mime", "Whistler"], ["Whistler"]]
    assert state.evaluate("applause of players", seat=0) == [2, 2, 0]
    assert state.view(0).to_dict()["seats"][1]["zones"]["hand"]["known"] == {"Mime": 1}


def test_a_mime_that_is_held_back_stays_secret(game):
    holding, lacking = (night(game, "Loudmouth", f"{act}, Whistler") for act in ("Mime", "Juggler"))
    for move in ("play Loudmouth", "decline", "discard Whistler"):
        assert seen(play(holding, move), 0) == seen(play(lacking, move), 0)
    assert names(holding, "hand", 1) == ["Mime"]


def test_a_pickpocket_answers_only_a_costly_hire(game):
    state = night(game, "", "Pickpocket", market="Fire Eater, Juggler", coins=8)
    assert play(state, "hire Juggler").player == 0
    play(state, "hire Fire Eater", PICKPOCKET, "decline")
    assert (state.evaluate("count of hand", seat=1), names(state, "discards", 1)) == (2, ["Pickpocket"])
    assert state.player == 0


def test_a_ventriloquist_plays_an_act_twice(game):
    state = play(night(game, "Ventriloquist, Fire Eater, Whistler"), "play Ventriloquist", "choose Fire Eater")
    assert state.evaluate("applause", seat=0) == 8
    assert names(state, "stage") == ["Fire Eater", "Ventriloquist"]


def test_a_doubled_ventriloquist_doubles_two_acts(game):
    state = night(game, "Ventriloquist, Ventriloquist, Fire Eater, Organ Grinder")
    play(state, "play Ventriloquist", "choose Ventriloquist", "choose Fire Eater")
    assert state.evaluate("[applause, coins]", seat=0) == [8, 4]


def prices(state):
    return [state.evaluate("price of first of market", seat=seat) for seat in (0, 1)]


def test_talent_scouts_lower_your_prices_while_on_stage_but_not_below_one(game):
    state = night(game, "Talent Scout, Talent Scout, Talent Scout", market="Juggler", coins=1)
    assert prices(state) == [3, 3]
    assert [prices(play(state, "play Talent Scout")) for _ in range(3)] == [[2, 3], [1, 3], [1, 3]]
    assert play(state.copy(), "hire Juggler").evaluate("coins", seat=0) == 0
    assert prices(play(state, "done")) == [3, 3]


def test_a_doubled_talent_scout_draws_twice_but_is_still_one_scout(game):
    state = play(night(game, "Ventriloquist, Talent Scout"), "play Ventriloquist")
    assert (state.evaluate("count of hand", seat=0), prices(state)) == (2, [4, 5])


def test_a_rainmaker_raises_the_others_prices_until_your_next_turn(game):
    state = play(night(game, "Rainmaker"), "play Rainmaker", "done")
    assert (state.player, prices(state)) == (1, [5, 6])
    assert prices(play(state, "done")) == [5, 5]


def test_a_living_statue_works_from_the_discards_and_pays_once_on_your_next_turn(game):
    state = play(night(game, "Living Statue", market="Juggler, Mime"), "play Living Statue", "done")
    state.run("gain 3 coins", seat=1)
    play(state, "hire Juggler", "done")
    assert state.evaluate("[applause, coins]", seat=0) == [1, 2]
    play(state, "done").run("gain 2 coins", seat=1)
    play(state, "hire Mime", "done")
    assert state.evaluate("[applause, coins]", seat=0) == [1, 0]


def test_a_tie_goes_to_the_smaller_troupe(game):
    state = play(night(game, "", market="Juggler", coins=3), "hire Juggler", *["done"] * 20)
    assert (state.result.scores, state.result.winners) == ((0, 0), (1,))
