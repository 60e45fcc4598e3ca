import pytest

import boardrules
from tests.games.survivalist.positions import (
    BACKCOUNTRY,
    CAVE,
    NO_MEDS,
    THREE_REDS,
    by_seat,
    by_slot,
    contents,
    finish,
    offered,
    offers,
    pick,
    position,
    reapers,
    sees,
    select,
    survivalist,
    value,
    visit,
)

SAFE = ["Yellow"] * 6
RIDGE = "fetch [Fish, Wood, Hide] to ridge"
VALLEY = "fetch [Fish, Wood, Hide] to valley"
ITEMS = "fetch [Spear, Drying Rack] to basic row, then fetch [Log Cabin, Smokehouse] to expert row"
FULL_PACK = "fetch [Stone, Stone, Stone, Cord, Cord] to backpack"


def turn_order(state):
    order = []
    while "resolution" in state.phase:
        order += [] if state.player in order else [state.player]
        state.play(state.legal_moves()[-1])
    return order


def test_s7_selection_goes_clockwise_from_the_compass():
    state, order = position("set compass to seat 2", players=4), []
    for space in BACKCOUNTRY[:4]:
        order.append(state.player)
        select(state, space)
    assert order == [2, 3, 0, 1]


@pytest.mark.parametrize("space", BACKCOUNTRY)
def test_s7_a_backcountry_space_holds_one_player(space):
    left = [f"select {name}" for name in [*BACKCOUNTRY, "Campfire", "Clearing"] if name != space]
    assert offers(select(position(), space)) == left


@pytest.mark.parametrize("camp", ["Campfire", "Clearing"])
def test_s7_a_camp_holds_everyone_in_the_order_chosen(camp):
    state = select(position("set compass to seat 4", players=6), *[camp] * 6)
    assert turn_order(state) == [4, 5, 0, 1, 2, 3]


def test_s8_the_backcountry_resolves_from_the_top_then_the_campfire_then_the_clearing():
    state = select(position(players=5, draws=SAFE), "Clearing", "Campfire", "Far Cabin", "Lookout")
    assert contents(state, "box") == []
    assert turn_order(select(state, "Creek")) == [3, 4, 2, 1, 0]


def test_s8_a_space_that_an_expansion_adds_resolves_before_the_camps():
    state = position(game=boardrules.load("survivalist", expansions=[CAVE]))
    assert turn_order(select(state, "Campfire", "Cave")) == [1, 0]


@pytest.mark.parametrize(
    ("space", "picks", "taken"),
    [
        ("Lookout", ["gather 1", "Wood"], ["Wood"]),
        ("Switchback", ["gather 2", "Hide", "Fish"], ["Fish", "Hide"]),
        ("Big Haul", ["gather all"], ["Fish", "Hide", "Wood"]),
    ],
)
def test_s13_gathering_takes_from_a_ridge_that_does_not_refill(space, picks, taken):
    state = pick(visit(space, RIDGE, draws=SAFE), *picks, "done")
    assert (state.player, contents(state, "backpack")) == (1, taken)
    assert value(state, "count of ridge") == 3 - len(taken)


@pytest.mark.parametrize(
    ("space", "picks", "taken"),
    [
        ("Creek", ["forage 1", "valley 2"], ["Wood"]),
        ("Thicket", ["forage 2", "valley 3", "valley 1"], ["Fish", "Hide"]),
        ("Deep Woods", ["forage 3"], ["Fish", "Hide", "Wood"]),
    ],
)
def test_s14_foraging_takes_1_to_3_from_the_valley(space, picks, taken):
    state = pick(visit(space, VALLEY, draws=SAFE), *picks, "done")
    assert (state.player, contents(state, "backpack")) == (1, taken)


def test_s14_a_resource_in_the_valley_is_unseen_until_taken():
    state = pick(visit("Creek", "fill valley from resource deck"), "forage 1")
    found = value(state, "first of valley 2")
    assert offered(state, "a resource from valley 1", "a resource from valley 2", "a resource from valley 3")
    assert not any(found in str(event) for event in state.log(0))
    assert contents(pick(state, "valley 2"), "backpack") == [found]
    assert value(state, "count of valley where you knows it") == 0


def test_s15_you_may_discard_what_you_do_not_want():
    state = pick(visit("Big Haul", RIDGE, draws=SAFE), "gather all", "Fish", "Hide", "done")
    assert (contents(state, "backpack"), contents(state, "resource discards")) == (["Wood"], ["Fish", "Hide"])


def test_s15_the_limit_is_5_and_is_checked_after_the_airdrop():
    state = visit("Switchback", RIDGE, FULL_PACK, "fetch Supply Crate to drop zone A", draws=SAFE)
    state.force("resource deck", "Wood")
    pick(state, "gather 2", "Fish", "Hide", "Supply Crate", "done")
    assert value(state, "count of backpack") == 8
    assert offered(state, "Stone", "Cord", "Fish", "Hide", "Wood")
    pick(state, "Stone", "Stone", "Stone")
    assert (state.player, contents(state, "backpack")) == (1, ["Cord", "Cord", "Fish", "Hide", "Wood"])


def test_s15_the_limit_is_checked_when_you_pass_out():
    state = visit("Lookout", FULL_PACK, THREE_REDS, draws=["Red"])
    state.run("take top of resource deck", seat=0)
    pick(state, "decline", "Stone")
    assert (state.player, value(state, "count of backpack")) == (1, 5)


def test_s15_backpacks_are_public():
    state = position("deal 3 from resource deck to backpack")
    assert value(state, "count of backpack where seat 1 knows it") == 3


def test_s16_crafting_pays_the_recipe_takes_the_meds_and_leaves_the_space_empty():
    pack = "fetch [Wood, Stone, Cord, Hide] to backpack"
    state = pick(visit("Lean-to", ITEMS, pack, "add 2 to meds of first of basic row", draws=SAFE), "craft", "done")
    assert (contents(state, "gear"), value(state, "meds"), value(state, "meds of first of gear")) == (["Spear"], 3, 0)
    assert (contents(state, "backpack"), contents(state, "resource discards")) == (["Hide"], ["Cord", "Stone", "Wood"])
    assert (state.player, by_slot(state, "basic row")) == (1, [0, 1])


@pytest.mark.parametrize(
    ("space", "items"),
    [
        ("Lean-to", ["Spear", "Drying Rack"]),
        ("Old Mine", ["Log Cabin", "Smokehouse"]),
        ("Far Cabin", ["Spear", "Drying Rack", "Log Cabin", "Smokehouse"]),
    ],
)
def test_s16_a_space_crafts_from_its_own_rows(space, items):
    pack = "fetch [Wood, Wood, Fish, Fish, Stone] to backpack, then gain 1 fire"
    assert offered(pick(visit(space, ITEMS, pack, draws=SAFE), "craft"), *items)


@pytest.mark.parametrize("item", [design.name for design in survivalist().pieces if design.type == "item"])
def test_s16_every_item_costs_3_resources(item):
    state = position(f"fetch {item} to basic row", "move resource deck to backpack")
    state.run("craft first of basic row", seat=0)
    assert (contents(state, "gear"), value(state, "count of resource discards")) == ([item], 3)


@pytest.mark.parametrize(
    ("pack", "fire", "gear", "left"),
    [("Wood, Wood", 3, ["Log Cabin"], 1), ("Wood", 4, ["Log Cabin"], 0), ("Wood", 3, [], 3), ("Wood, Wood", 1, [], 1)],
)
def test_s17_2_fire_stand_for_each_missing_resource(pack, fire, gear, left):
    given = f"fetch Log Cabin to expert row, fetch [{pack}] to backpack, set fire to {fire}"
    state = pick(visit("Old Mine", given, draws=SAFE), "craft")
    while offers(state)[0].startswith("pay"):
        pick(state, "pay")
    assert (contents(state, "gear"), value(state, "fire")) == (gear, left)


def test_s17_fire_may_stand_for_a_resource_that_you_have():
    given = "fetch Log Cabin to expert row, fetch [Wood, Wood, Wood] to backpack, set fire to 2"
    state = pick(visit("Old Mine", given, draws=SAFE), "craft", "2 fire")
    assert (contents(state, "gear"), contents(state, "backpack"), value(state, "fire")) == (["Log Cabin"], ["Wood"], 0)


def test_s17_fire_beyond_4_is_lost():
    state = pick(visit("Creek", "set fire to 3, then fetch Fuel Can to drop zone A"), "decline", "Fuel Can")
    assert value(state, "fire") == 4


def test_s18_tiles_are_used_one_at_a_time_up_to_the_number_and_do_not_shift():
    state = visit("Lookout", "fetch [Matches, Bandages, First Aid Kit] to drop zone", draws=SAFE)
    pick(state, "decline", "Bandages")
    assert contents(state, "drop discards") == []
    pick(state, "Red")
    assert (contents(state, "drop discards"), by_slot(state, "drop zone")) == (["Bandages"], [1, 0, 1, 0, 0])
    assert offered(state, "Matches", "First Aid Kit", "done")
    assert (pick(state, "Matches").player, contents(state, "drop zone")) == (1, ["First Aid Kit"])


def test_s18_one_freeze_disc_bars_a_letter_for_its_player_alone():
    tiles = "fetch [Matches, Bandages, First Aid Kit, Radio, Flare] to drop zone"
    state = select(position(tiles, draws=["Blue"]), "Lookout", "Creek")
    assert offered(pick(state, "exposure B", "decline"), "Matches", "First Aid Kit", "done")
    assert offered(pick(state, "done", "decline"), "Matches", "Bandages", "First Aid Kit", "done")


def test_s18_the_bar_is_checked_at_each_pick():
    state = visit(
        "Lookout", "fetch Blanket to drop zone A, fetch Radio to drop zone D, fetch Flare to drop zone E", draws=SAFE
    )
    assert offered(pick(state, "decline"), "Blanket", "done")
    assert offered(pick(state, "Blanket", "exposure E", "exposure E"), "Flare", "done")


@pytest.mark.parametrize(
    ("tile", "picks", "changed", "expected"),
    [
        ("Supply Crate", [], "count of backpack", 1),
        ("Big Crate", [], "count of backpack", 2),
        ("Salvage", [], "pieces in backpack", ["Hide"]),
        ("Matches", [], "fire", 2),
        ("Fuel Can", [], "fire", 3),
        ("First Aid Kit", [], "meds", 2),
        ("Bandages", ["Pink"], "pink wounds", 0),
        ("Blanket", ["exposure D", "exposure E"], "count of exposure", 2),
        ("Hot Meal", ["gain 1 fire"], "fire", 2),
        ("Flare", ["Storm"], "[reapers of Winter, reapers of Storm]", [1, 1]),
        ("Bad Omen", ["Winter"], "[reapers of Winter, reapers]", [3, 0]),
    ],
)
def test_s18_drop_tiles_give_what_they_say(tile, picks, changed, expected):
    given = f"fetch {tile} to drop zone A, fetch [Fish, Hide] to resource discards, add 2 to reapers of Winter"
    assert value(pick(visit("Creek", given), "decline", tile, *picks), changed) == expected


def test_s18_your_reaper_can_be_placed_only_once():
    state = pick(visit("Creek", "fetch Bad Omen to drop zone A, then set reapers to 0"), "decline", "Bad Omen")
    assert (state.player, reapers(state)) == (1, [0] * 7)


def test_s18_a_look_at_a_fate_tile_is_private():
    state = visit("Creek", "lay out the fate row, then fetch Radio to drop zone A")
    tile = value(pick(state, "decline", "Radio", "fate row 4"), "first of fate row 4")
    assert [sees(state, seat, tile) for seat in (0, 1)] == [True, False]
    assert value(state, "count of fate row where you knows it") == 1


@pytest.mark.parametrize(
    ("camp", "picks", "wounds", "exposure"),
    [
        ("Campfire", ["Pink", "exposure E", "exposure D", "exposure D"], ["Cream", "Maroon", "Red"], [0, 0, 0, 0, 1]),
        ("Clearing", ["Red", "Cream", "exposure E"], ["Maroon", "Pink"], [0, 0, 0, 2, 1]),
    ],
)
def test_s19_a_camp_returns_discs_of_your_choice_and_gives_nothing_else(camp, picks, wounds, exposure):
    state = visit(camp, "lay out the supplies")
    assert offered(state, "Red", "Pink", "Cream", "Maroon")
    assert pick(state, *picks).player == 1
    assert (contents(state, "wounds"), by_slot(state, "exposure")) == (wounds, exposure)
    assert value(state, "count of bag") == value(position(), "count of bag") + len(picks)
    assert (contents(state, "backpack"), contents(state, "drop discards")) == ([], [])


def test_s19_you_return_as_many_as_you_can():
    state = visit("Campfire", "return wounds, return exposure D, return first of exposure E")
    assert (state.player, value(state, "count of exposure")) == (1, 0)


@pytest.mark.parametrize(
    ("draws", "picks", "held"),
    [(SAFE, ["gather 2", "Fish", "Wood", "done"], [2, 2, 0]), (["Red", *SAFE], [], [4, 0, 0])],
)
def test_case_3_gathering_all_takes_what_the_space_above_left(draws, picks, held):
    given = "fetch [Fish, Wood, Hide, Cord] to ridge", f"as seat 1: {THREE_REDS}, {NO_MEDS}"
    state = select(position(*given, players=3, draws=draws), "Big Haul", "Switchback", "Clearing")
    pick(state, *picks, "gather all")
    assert by_seat(finish(state, "resolution"), "count of backpack") == held
