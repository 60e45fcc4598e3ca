"""O6 to O12: turns, and playing a card."""

import pytest

from tests.games.oasis.kit import arranged, cards, migration, rest, scores, seat, slots_for, tokens, use, value
from tests.tiny import play, texts


def surface_slots(subterrain, card="Crane", surface=""):
    state = arranged(seat(hand=card, subterrain=subterrain, surface=surface))
    return [int(slot.removeprefix("surface ")) for slot in slots_for(state, card)]


def subterrain_slots(subterrain, card):
    state = arranged(seat(hand=card, subterrain=subterrain))
    return [int(slot.removeprefix("subterrain ")) for slot in slots_for(state, card)]


def test_o6_turns_go_clockwise_from_the_first_player_round_and_round():
    state = arranged(*(seat(n, hand="Fern Clam") for n in range(3)), "set first player to seat 1", players=3)
    order = []
    for move in ["play Fern in subterrain 1"] * 3 + ["play Clam in subterrain 2"] * 3:
        order.append(state.player)
        state.play(move)
    assert order == [1, 2, 0, 1, 2, 0]


def test_o6_a_turn_is_play_cycle_out_or_rest():
    state = arranged(seat(hand="Fern", subterrain="Clam Clam Clam Clam Clam"))
    assert texts(state) == ["play Fern in subterrain 6", "discard Fern to cycle out", "rest"]


def test_o6_the_game_lasts_three_years_each_until_all_have_rested():
    state, years = arranged(), []
    while not state.is_over:
        years += [value(state, "year")] * ("rest" in texts(state))
        state.play(state.legal_moves()[-1])
    assert (years, value(state, "year")) == ([1, 1, 2, 2, 3, 3], 3)


def test_o7_a_subterrain_card_goes_in_any_empty_subterrain_slot_of_your_own():
    state = arranged(seat(hand="Fern", subterrain="Clam - - Mould"), seat(1, subterrain="- Newt"))
    assert slots_for(state, "Fern") == ["subterrain 2", "subterrain 3", "subterrain 5", "subterrain 6"]
    state.play("play Fern in subterrain 5")
    assert (cards(state, "subterrain 5"), cards(state, "hand")) == (["Fern"], [])


def test_o7_decay_is_never_beside_decay():
    assert subterrain_slots("Fern - - - Mould", "Mould") == [2, 3]
    assert subterrain_slots("Mould", "Mould") == [3, 4, 5, 6]


@pytest.mark.parametrize(
    ("subterrain", "slots"),
    [
        ("Clam Newt Fern", [1]),
        ("- - Fern - Clam Newt", [5]),
        ("Clam Clam Fern", []),
        ("Newt Newt Fern", []),
        ("Clam - Fern", []),
        ("- Newt Fern", []),
        ("Clam Fern Newt", []),
        ("Clam Mould Newt", [1, 2]),
    ],
)
def test_o8_each_need_is_met_by_its_own_slot_below(subterrain, slots):
    assert surface_slots(subterrain) == slots


def test_o8_the_surface_slot_must_be_empty():
    assert surface_slots("Clam Newt Clam Newt", surface="Gnat") == [3]


def test_o8_one_card_below_cannot_meet_both_needs():
    assert surface_slots("Fern - Clam", "Gnat") == surface_slots("Mould - Clam", "Gnat") == []


def test_case_1_needs_have_sides_and_decay_meets_any():
    assert surface_slots("Newt Clam Fern") == []
    assert surface_slots("Mould Newt Fern") == [1]


def test_o9_the_bare_wild_slot_meets_a_need_on_both_sides():
    state = arranged(seat(hand="Crane Hybrid", subterrain="- Clam - Clam"), seat(1, rested=1))
    play(state, "play Crane in surface 2", "play Hybrid in surface 3")
    assert cards(state, "surface") == ["Crane", "Hybrid"]


def test_o9_once_the_wild_slot_is_covered_only_its_card_counts():
    assert surface_slots("- Clam - Newt") == [2, 3]
    assert surface_slots("- Clam Fern Newt") == []
    assert surface_slots("- Clam Newt Newt") == [2]


def test_o9_decay_may_cover_the_wild_slot_subject_to_o7():
    assert 3 in subterrain_slots("Mould", "Mould")
    assert 3 not in subterrain_slots("- Mould", "Mould")


def test_o9_reading_the_wild_slot_is_not_decay():
    assert subterrain_slots("", "Mould") == [1, 2, 3, 4, 5, 6]


def test_o9_reading_the_wild_slot_works_again_once_emptied():
    state = arranged(seat(hand="Crane Grit", subterrain="- Clam Fern"), seat(1, rested=1))
    play(state, "discard Grit to cycle out", "cycle out Fern")
    assert slots_for(state, "Crane") == ["surface 2"]


def test_o10_a_migration_card_is_played_directly_and_replaced_at_once():
    state = arranged(seat(subterrain="Clam Newt"), migration("Gnat Crane Gnat", "Hybrid Moth"))
    state.play("play Crane in surface 1")
    assert value(state, "migration row") == ["Gnat", "Hybrid", "Gnat"]
    assert (cards(state, "migration deck"), cards(state, "surface"), cards(state, "hand")) == (["Moth"], ["Crane"], [])


def test_o10_a_migration_card_cannot_be_taken_in_any_other_way():
    state = arranged(seat(subterrain="Clam"), migration("Crane", "Gnat"))
    assert texts(state) == ["rest"]


def test_o10_a_card_in_the_migration_deck_cannot_be_played():
    assert texts(arranged(seat(subterrain="Clam Newt Fern"), migration("Gnat Gnat Gnat", "Crane"))) == ["rest"]


def test_o10_the_row_shrinks_once_the_migration_deck_is_out():
    state = arranged(seat(subterrain="Clam Newt"), migration("Gnat Crane Gnat"))
    assert cards(play(state, "play Crane in surface 1"), "migration row") == ["Gnat", "Gnat"]


def test_o10_reading_the_row_is_refilled_before_the_immediate_action():
    state = arranged(seat(subterrain="Fern Fern"), migration("Scout Crane Crane", "Hybrid"))
    state.play("play Scout in surface 1")
    assert texts(state) == ["use Scout (draw 1)", "decline"]
    assert value(state, "migration row") == ["Hybrid", "Crane", "Crane"]


def test_o11_the_immediate_action_may_be_taken():
    state = use(play(arranged(seat(hand="Drawer")), "play Drawer in subterrain 1"))
    play(state, "draw from surface deck", "draw from surface deck")
    assert (value(state, "count of hand"), state.player) == (2, 1)


def test_o11_a_declined_action_is_gone_for_good():
    state = arranged(seat(hand="Drawer"), seat(1, rested=1))
    play(state, "play Drawer in subterrain 1", "decline")
    assert (cards(state, "hand"), texts(state)) == ([], ["rest"])


def test_o11_a_card_may_be_played_though_its_action_is_impossible():
    state = arranged(seat(hand="Drawer"), "remove surface deck + subterrain deck")
    use(play(state, "play Drawer in subterrain 1"))
    assert (cards(state, "subterrain"), cards(state, "hand"), state.player) == (["Drawer"], [], 1)


def test_o11_reading_an_action_cannot_be_dropped_halfway():
    state = use(play(arranged(seat(hand="Looter Clam")), "play Looter in subterrain 1"))
    assert texts(state) == ["draw from surface deck", "draw from subterrain deck"]
    state.force("surface deck", ["Moth"])
    assert sorted(texts(play(state, "draw from surface deck"))) == ["discard Clam", "discard Moth"]


def test_o11_reading_an_action_does_as_much_as_it_can():
    state = arranged(seat(hand="Drawer"), "remove surface deck + subterrain deck", "fetch Clam to subterrain deck")
    use(play(state, "play Drawer in subterrain 1"))
    assert (cards(state, "hand"), state.player) == (["Clam"], 1)


def test_o12_playing_a_card_gives_no_reward_of_another_type():
    state = use(play(arranged(seat(hand="Everything")), "play Everything in subterrain 1"))
    assert (scores(state), tokens(state)) == ([11, 0], (0, 0, 0))


def test_o12_the_when_played_reward_comes_after_the_action():
    state = use(play(arranged(seat(hand="Giver")), "play Giver in subterrain 1"))
    assert scores(play(state, "token scaled")) == [1, 0]


def test_o12_reading_the_reward_comes_unasked_though_the_action_is_declined():
    state = play(arranged(seat(hand="Drawer")), "play Drawer in subterrain 1", "decline")
    assert (scores(state), state.player) == ([1, 0], 1)


def test_o12_reading_a_card_that_cycles_itself_out_still_gets_its_reward():
    state = use(play(arranged(seat(hand="Cycler", subterrain="Fern")), "play Cycler in subterrain 2"))
    state.play("cycle out Cycler")
    assert (scores(state), cards(state, "subterrain discards")) == ([2, 0], ["Cycler"])


def test_o12_resting_gives_only_the_rest_reward():
    state = rest(arranged(seat(subterrain="Everything")))
    assert (scores(state), tokens(state)) == ([1000, 0], (0, 0, 0))
