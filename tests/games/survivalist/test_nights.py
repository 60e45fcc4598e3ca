from tests.games.survivalist.positions import (
    THREATS,
    WHOLE_TABLE,
    by_seat,
    by_slot,
    contents,
    finish,
    offered,
    pick,
    position,
    reapers,
    rest_a_round,
    sees,
    select,
    survivalist,
    value,
    with_skill,
)

BOARD = ("ridge", "valley", "drop zone", "basic row", "expert row")
LAST_ROUND = "set round to 8, then set moon to 8"


def test_s20_the_moon_advances_the_compass_passes_and_the_spaces_are_free_again():
    state = finish(select(position(players=3), "Creek", "Campfire", "Campfire"), "resolution")
    assert (value(state, "moon"), value(state, "compass"), state.player) == (2, 1, 1)
    assert len(state.legal_moves()) == 11
    assert by_seat(state, "count of tent") == [1, 1, 1]


def test_s20_the_leftmost_hidden_fate_tile_is_revealed_and_sends_all_its_reapers():
    state = position(WHOLE_TABLE)
    expected, above = reapers(state), reapers(state, "fate position")
    omens = value(state, "omen of fate row")
    for night, omen in enumerate(omens):
        rest_a_round(state)
        expected[THREATS.index(omen)] += above[night]
        above[night] = 0
        assert (reapers(state), reapers(state, "fate position")) == (expected, above)
        assert by_seat(state, "omen of (fate row where you knows it)") == [omens[: night + 1]] * 2


def test_s20_a_fate_tile_that_everyone_has_peeked_at_is_still_revealed_in_its_turn():
    state = rest_a_round(position(WHOLE_TABLE, "as each player: look at fate row 1"))
    assert reapers(state, "fate position") == [0, 2, 2, 1, 1, 1, 1]


def test_s20_items_get_a_med_before_crafted_ones_are_replaced():
    state = rest_a_round(position("fetch Spear to basic row 2, then fetch Canoe to expert row 1"))
    assert value(state, "meds of items on offer") == [0, 1, 1, 0]


def test_s20_the_ridge_and_drop_zone_are_replaced_but_only_emptied_valley_places_refill():
    state = position("fetch [Hide, Hide] to ridge, fetch Stone to valley 2, fetch [Radio, Flare] to drop zone")
    state.force("resource deck", ["Fish", "Fish", "Fish", "Wood", "Cord"])
    state.force("drop deck", ["Matches"] * 3 + ["Blanket"] * 2)
    rest_a_round(state)
    assert (value(state, "pieces in ridge"), contents(state, "resource discards")) == (["Fish"] * 3, ["Hide"] * 2)
    assert value(state, "pieces in valley") == ["Wood", "Stone", "Cord"]
    assert value(state, "pieces in drop zone") == ["Matches"] * 3 + ["Blanket"] * 2
    assert contents(state, "drop discards") == ["Flare", "Radio"]


def test_s20_empty_piles_refill_from_their_discards_but_an_item_deck_does_not():
    given = "move resource deck to resource discards, move drop deck to drop discards, remove top 13 of basic deck"
    state = rest_a_round(position(given))
    assert [by_slot(state, zone) for zone in BOARD] == [[1] * 3, [1] * 3, [1] * 5, [1, 0], [1, 1]]
    assert contents(state, "resource discards") == contents(state, "drop discards") == []


def test_s21_there_are_8_rounds_and_the_moon_ends_on_10():
    state, moons = survivalist().start(2, seed=3), []
    while "round" in state.phase:
        moons.append(value(state, "moon"))
        rest_a_round(state)
    assert (moons, value(state, "moon")) == ([1, 2, 3, 4, 5, 6, 7, 8], 10)


def test_s21_rounds_8_and_9_end_with_the_moon_and_the_compass_but_no_bed_down():
    pause = f"as seat 1: {with_skill('Scavenger')}, fetch Wood to backpack"
    state = position(WHOLE_TABLE, LAST_ROUND, pause, "as each player: gain 1 lucky break", players=3)

    def board():
        meds = value(state, "sum of meds of items on offer")
        return [value(state, f"pieces in {zone}") for zone in BOARD], reapers(state), meds

    before = board()
    rest_a_round(state)
    assert (state.phase[0], value(state, "moon"), value(state, "compass"), board()) == ("skills", 9, 1, before)
    finish(state, "skills")
    assert (value(state, "moon"), value(state, "compass"), state.player, board()) == (10, 2, 2, before)


def test_s22_skills_are_revealed_in_turn_from_the_compass():
    state = position("as each player: gain 3 fire", "set compass to seat 2", at="skills", players=3)
    for seat, shown in [(2, [0, 0, 1]), (0, [1, 0, 1]), (1, [1, 1, 1])]:
        assert (state.player, by_seat(state, "count of revealed skill")) == (seat, shown)
        pick(state, "done")


def test_s22_a_revealed_skill_is_seen_by_all():
    state = position("as each player: gain 3 fire", at="skills")
    mine, theirs = value(state, "first of revealed skill"), value(state, "first of secret skill", 1)
    assert (sees(state, 1, mine), sees(state, 0, theirs)) == (True, False)


def test_s22_each_exchange_is_made_at_most_once_in_any_order():
    state = position(with_skill("Angler"), "fetch [Fish, Fish, Cord, Cord, Fish] to backpack", at="skills")
    assert offered(state, "gain 1 lucky break", "gain 1 med", "done")
    assert offered(pick(state, "gain 1 med"), "gain 1 lucky break", "done")
    pick(state, "gain 1 lucky break")
    assert (value(state, "meds"), value(state, "lucky breaks")) == (2, 1)
    assert (contents(state, "backpack"), "skills" in state.phase) == (["Cord", "Fish"], False)


def test_s22_exchanges_are_optional():
    state = pick(position(with_skill("Angler"), "fetch Cord to backpack", at="skills"), "done")
    assert (value(state, "meds"), contents(state, "backpack")) == (1, ["Cord"])


def test_s22_fire_stands_in_for_a_named_resource_and_for_any():
    for skill in ("Angler", "Scavenger"):
        pack = "[Fish]" if skill == "Angler" else "[Hide, Hide]"
        state = position(with_skill(skill), f"fetch {pack} to backpack, then gain 1 fire", at="skills")
        pick(state, "gain 1 lucky break", "2 fire")
        assert (value(state, "lucky breaks"), value(state, "fire"), contents(state, "backpack")) == (1, 0, [])


def test_case_4_an_item_crafted_in_round_4_brings_3_meds_and_its_replacement_has_none():
    state = position("fetch Log Cabin to expert row", WHOLE_TABLE, "fetch [Wood, Wood, Wood] to backpack")
    for _ in range(3):
        rest_a_round(state)
    state.force("bag", ["Yellow", "Yellow"])
    pick(select(state, "Clearing", "Old Mine"), "craft")
    assert (contents(state, "gear"), value(state, "meds")) == (["Log Cabin"], 1 + 3)
    finish(state, "resolution")
    assert (value(state, "round"), value(state, "meds of expert row")) == (5, [0, 4])
