from tests.games.survivalist.positions import (
    NO_MEDS,
    THREE_REDS,
    by_slot,
    contents,
    finish,
    offered,
    offers,
    pick,
    position,
    select,
    value,
    visit,
)

SUPPLIES = "fetch [Fish, Wood, Hide] to ridge, then fetch Matches to drop zone A"


def in_bag(state, colour):
    return contents(state, "bag").count(colour)


def test_s9_risk_comes_first_then_the_action_then_the_airdrop():
    state = visit("Lookout", SUPPLIES, draws=["Blue"])
    assert offered(state, "exposure A", "exposure B", "exposure C")
    assert offered(pick(state, "exposure C"), "gather 1", "decline")
    assert offered(pick(state, "gather 1", "Fish"), "Matches", "done")


def test_s9_declining_the_action_keeps_the_risk_and_the_airdrop():
    state = pick(visit("Lookout", SUPPLIES, draws=["Red"]), "decline", "Matches")
    assert (value(state, "red wounds"), value(state, "fire"), contents(state, "backpack")) == (2, 2, [])


def test_s9_the_risk_is_drawn_when_the_action_cannot_be_done():
    state = visit("Old Mine", "fill the item spaces", draws=["Red", "Pink"])
    assert value(state, "count of wounds") == 6
    assert contents(finish(state, "resolution"), "gear") == []


def test_s10_a_space_draws_its_number_of_discs_and_four_colours_wound():
    state = visit("Deep Woods", draws=["Pink", "Cream", "Maroon", "Red"])
    assert contents(state, "wounds") == ["Cream", "Cream", "Maroon", "Maroon", "Pink", "Pink", "Red"]


def test_s10_yellow_does_nothing_and_leaves_the_game():
    state = visit("Lookout", draws=["Yellow"])
    assert contents(state, "box") == ["Yellow"]
    assert (value(state, "count of wounds"), value(state, "count of exposure")) == (4, 4)


def test_s10_discs_come_one_at_a_time_and_you_choose_a_letter_with_room():
    state = visit("Deep Woods", draws=["Blue", "Blue", "Blue"])
    assert in_bag(state, "Blue") == in_bag(position(), "Blue") - 1
    assert offered(pick(state, "exposure B", "exposure B"), "exposure A", "exposure C")
    assert by_slot(pick(state, "exposure A"), "exposure") == [1, 2, 0, 2, 2]


def test_s11_passing_out_ends_the_turn_with_no_more_discs_no_action_and_no_airdrop():
    state = visit("Switchback", SUPPLIES, THREE_REDS, NO_MEDS, draws=["Red", "Pink"])
    assert state.player == 1
    assert (value(state, "red wounds"), value(state, "pink wounds")) == (3, 1)
    assert contents(state, "bag") == contents(position(THREE_REDS), "bag")
    assert (value(state, "count of ridge"), value(state, "count of drop zone")) == (3, 1)


def test_s11_after_passing_out_you_play_the_next_round_as_usual():
    state = finish(visit("Lookout", THREE_REDS, NO_MEDS, draws=["Red"]), "resolution")
    select(state, "Campfire", "Creek")
    assert (value(state, "round"), state.player) == (2, 0)
    assert offered(state, "forage 1", "decline")


def test_s12_a_med_may_be_kept():
    state = visit("Lookout", THREE_REDS, draws=["Red"])
    assert offered(state, "pay 1 med", "decline")
    assert (pick(state, "decline").player, value(state, "meds")) == (1, 1)


def test_s12_meds_run_out():
    state = pick(visit("Lookout", THREE_REDS, draws=["Red", "Red"]), "pay 1 med")
    assert (state.player, value(state, "meds"), value(state, "red wounds")) == (1, 0, 3)


def test_s12_a_med_also_answers_an_eleventh_freeze_disc():
    frozen = "repeat 6 times: fetch Blue from bag to exposure"
    state = pick(visit("Lookout", frozen, draws=["Blue", "Pink"]), "pay 1 med")
    assert (value(state, "count of exposure"), value(state, "pink wounds")) == (10, 2)
    assert offered(state, "gather 1", "decline")


def test_s20_an_empty_bag_ends_a_draw():
    state = visit("Deep Woods", "remove bag, then create Red in bag")
    assert value(state, "count of wounds") == 5
    assert offered(state, "forage 3", "decline")


def test_case_1_the_third_red_disc_from_setup_knocks_you_out():
    safe = visit("Deep Woods", draws=["Red", "Red", "Yellow"])
    assert offered(safe, "forage 3", "decline")
    out = pick(visit("Deep Woods", draws=["Red", "Red", "Red"]), "decline")
    assert (out.player, value(out, "red wounds"), value(out, "meds")) == (1, 3, 1)


def test_case_1_the_seventh_blue_disc_from_setup_knocks_you_out():
    state = position(draws=["Blue"] * 7)
    state.run("risk 6", seat=0)
    while "exposure" in offers(state)[0]:
        pick(state, "exposure")
    assert (by_slot(state, "exposure"), state.player) == ([2] * 5, 0)
    assert offered(select(state, "Lookout", "Clearing"), "pay 1 med", "decline")
    assert (pick(state, "decline").player, value(state, "count of exposure")) == (1, 10)


def test_case_2_two_meds_return_two_reds_and_the_draw_goes_on():
    given = THREE_REDS, "gain 1 med"
    state = visit("Switchback", *given, draws=["Red", "Red", "Yellow", "Blue"])
    pick(state, "pay 1 med", "pay 1 med", "exposure A")
    assert in_bag(state, "Red") == in_bag(position(*given), "Red")
    assert contents(state, "box") == ["Yellow"]
    assert (by_slot(state, "exposure"), value(state, "meds")) == ([1, 0, 0, 2, 2], 0)
    assert offered(state, "gather 2", "decline")
