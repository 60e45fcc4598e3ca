"""O1 to O5, with whatever cards the game ships."""

import json

import pytest

import boardrules
from tests.games.oasis.kit import REST_TILES, arranged, bundled, cards, rest, scores, seat, value, with_test_cards
from tests.tiny import play


def layers(state, zone, seat=0):
    return sorted(value(state, f"layer of {zone}", seat))


def starters():
    return cards(bundled().start(2, seed=1, at="taking turns", given="set first player to you"), "hand")


def test_o1_one_to_five_play():
    assert bundled().player_counts == (1, 2, 3, 4, 5)
    with pytest.raises(boardrules.Error):
        bundled().start(6)


def test_o1_each_deck_has_its_own_layer_and_no_starter():
    state = bundled().start(2, seed=1)
    assert set(layers(state, "surface deck")) == {"surface"}
    assert set(layers(state, "subterrain deck")) == {"subterrain"}
    assert not set(starters()) & set(cards(state, "subterrain deck"))


@pytest.mark.parametrize("deck", ["surface deck", "subterrain deck"])
def test_o1_the_decks_are_shuffled(deck):
    drawn = set()
    for seed in range(12):
        state = with_test_cards().start(2, seed=seed, at="taking turns", given="set first player to you")
        state.run("draw 1", seat=0)
        drawn.update(cards(play(state, f"draw from {deck}"), "hand"))
    assert len(drawn) == 2


def test_o2_three_surface_cards_lie_face_up_and_four_face_down():
    state = bundled().start(2, seed=1, check_invariants=True)
    assert layers(state, "migration row") == ["surface"] * 3
    assert layers(state, "migration deck") == ["surface"] * 4
    zones = state.view(1).to_dict()["zones"]
    assert [slot["pieces"][0]["name"] for slot in zones["migration row"]["slots"]] == value(state, "migration row")
    assert not any(name in json.dumps(zones["migration deck"]) for name in cards(state, "migration deck"))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_o3_there_is_a_rest_tile_for_each_player(players):
    assert cards(bundled().start(players, seed=1), "rest tiles") == list(REST_TILES[:players])


def test_o3_rest_tiles_are_taken_from_the_1st():
    state = arranged(players=5)
    for _ in range(4):
        rest(state)
    assert [cards(state, "rest spot", n) for n in range(5)] == [*([tile] for tile in REST_TILES[:4]), []]


@pytest.mark.parametrize("players", [1, 2, 3, 4, 5])
def test_o4_each_player_has_three_starters_three_surface_cards_and_nothing_else(players):
    state = bundled().start(players, seed=1, check_invariants=True)
    for n in range(players):
        assert layers(state, "hand", n) == ["subterrain"] * 3 + ["surface"] * 3
        assert sorted(value(state, "hand where its layer is subterrain", n)) == starters()
        assert (scores(state)[n], value(state, "biome", n), value(state, "tokens", n)) == (0, [], 0)


def test_o4_reading_hands_are_secret_but_backs_are_public():
    state = bundled().start(2, seed=1)
    own, others = (state.view(n).to_dict()["seats"][0]["zones"]["hand"] for n in (0, 1))
    assert sorted(piece["name"] for piece in own["pieces"]) == cards(state, "hand")
    assert sorted(piece["back"] for piece in others["pieces"]) == ["subterrain creature"] * 3 + ["surface creature"] * 3
    assert not any(name in json.dumps(others) for name in value(state, "hand where its layer is surface"))


def test_o4_reading_a_starter_is_discarded_like_any_subterrain_card():
    state = arranged(seat(), game=bundled())
    state.run("discard hand", seat=0)
    assert cards(state, "subterrain discards") == starters()


def test_o5_the_first_player_is_random_and_starts():
    states = [with_test_cards().start(3, seed=seed) for seed in range(16)]
    assert {state.player for state in states} == {0, 1, 2}
    assert all(state.player == value(state, "first player") for state in states)


@pytest.mark.parametrize(
    ("given", "invariant"),
    [
        (seat(subterrain="Mould Mould"), "two decay cards are never side by side"),
        (seat(surface="Fern"), "every card lies in its own layer"),
        (seat(subterrain="Crane"), "every card lies in its own layer"),
        (seat(rested=1) + "\n" + seat(rested=2), "nobody holds two rest tiles"),
    ],
)
def test_an_impossible_position_breaks_an_invariant(given, invariant):
    with pytest.raises(boardrules.RuleError, match=invariant):
        arranged(given)


@pytest.mark.parametrize(
    ("change", "invariant"),
    [
        ({"zones": {"hand": {"seen by": "everyone"}}}, "dealt to a hand are secret"),
        ({"zones": {"migration deck": {"seen by": "everyone"}}}, "dealt face down"),
        ({"counters": {"token(s)": {"max": 5}}}, "more than 4 tokens"),
        ({"counters": {"token(s)": {"supply": 99}}}, "no more tokens than there are"),
    ],
)
def test_a_broken_rule_breaks_an_invariant(change, invariant):
    game = boardrules.load("oasis", expansions=[{"name": "Broken", "extends": "oasis", "change": change}])
    with pytest.raises(boardrules.RuleError, match=invariant):
        game.start(5, seed=1, check_invariants=True).run("as players: add 5 to flora tokens", seat=0)
