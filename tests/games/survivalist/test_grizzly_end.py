from functools import partial

import pytest

import boardrules
from tests.games.survivalist import positions
from tests.games.survivalist.positions import (
    CAVE,
    NO_MEDS,
    THREATS,
    THREE_REDS,
    by_seat,
    contents,
    finish,
    offered,
    pick,
    rest_a_round,
    select,
    survivalist,
    value,
    with_skill,
)

GAME = survivalist("grizzly-end")
position = partial(positions.position, "scatter the berries", game=GAME)
round_10 = partial(positions.round_10, game=GAME)

BEAR = "fetch Bear to lair of Hunger"
SHELTERED = "as seat 1: fetch Fish Trap to gear"
CHEAP_NOTES = ["Healing Moss", "Sunny Ledge", "Dry Tinder", "Weather Signs"]


def berries_on_the_board(state):
    return value(state, "berries of every space")


def test_g1_the_base_game_is_set_up_as_ever():
    base, expanded = (game.start(3, seed=5).view(0).to_dict() for game in (survivalist(), GAME))
    for zone in ("ridge", "drop zone", "basic row", "expert row", "fate row", "bag"):
        assert expanded["zones"][zone] == base["zones"][zone]
    assert expanded["player"] == base["player"]


@pytest.mark.parametrize(("players", "bears", "boars"), [(2, 1, 2), (3, 1, 2), (4, 2, 3), (6, 2, 3)])
def test_g1_the_card_the_notes_and_the_guide_are_laid_out(players, bears, boars):
    state = GAME.start(players, seed=1, check_invariants=True)
    assert contents(state, "grizzly end card") == ["Bear"] * bears + ["Boar"] * boars
    assert by_seat(state, "count of open notes where you knows it") == [8] * players
    assert value(state, "field guide") == "Clearing"


def test_g2_every_space_has_one_berry():
    state = GAME.start(3, seed=1)
    assert (berries_on_the_board(state), by_seat(state, "berries")) == ([1] * 11, [0, 0, 0])


@pytest.mark.parametrize("name", ["A Cave", "Yonder Cave"])
def test_g2_so_does_a_space_of_another_expansion_whichever_applies_first(name):
    state = boardrules.load("survivalist", expansions=["grizzly-end", {**CAVE, "name": name}]).start(2, seed=1)
    assert berries_on_the_board(state) == [1] * 12
    seat = state.player
    assert value(select(state, "Cave"), "berries", seat) == 1


def test_g2_berries_never_refill():
    state = rest_a_round(rest_a_round(position()))
    assert (value(state, "berries of Campfire"), by_seat(state, "berries")) == (0, [1, 0])


def test_g3_a_berry_is_taken_on_selecting_and_the_risk_is_drawn_as_usual():
    state = select(position(draws=["Red"]), "Lookout")
    assert (value(state, "berries"), berries_on_the_board(state)) == (1, [0] + [1] * 10)
    assert value(select(state, "Creek"), "red wounds") == 2


def test_g3_only_the_first_visitor_of_a_round_takes_one():
    state = rest_a_round(position("add 2 to berries of Campfire"))
    assert by_seat(state, "berries") == [1, 0]
    assert by_seat(rest_a_round(state), "berries") == [1, 1]


def test_g3_a_berry_is_kept_if_you_pass_out():
    state = select(position(THREE_REDS, NO_MEDS, draws=["Red"]), "Lookout", "Creek")
    assert (state.player, value(state, "berries")) == (1, 1)


def test_g3_a_berry_can_be_spent_at_once():
    assert offered(select(position(), "Clearing"), *CHEAP_NOTES, "decline")


def test_g4_one_note_is_paid_for_resolved_at_once_and_removed():
    state = pick(select(position("add 3 to berries"), "Clearing"), "Willow Bark")
    assert (value(state, "berries"), value(state, "meds"), contents(state, "box")) == (2, 3, ["Willow Bark"])
    assert (value(state, "field guide"), state.player, state.phase[-1]) == ("Campfire", 1, "selection")


def test_g4_the_space_still_does_its_own_work():
    state = select(pick(select(position(), "Clearing"), "Dry Tinder"), "Creek")
    assert value(finish(state, "resolution"), "[count of wounds, count of exposure]") == [2, 3]


def test_g4_notes_are_sold_only_where_the_guide_is():
    state = select(position("add 3 to berries"), "Campfire")
    assert (state.player, value(state, "berries")) == (1, 4)


def test_g4_the_guide_stays_until_someone_buys():
    state = pick(select(position("as seat 1: add 1 to berries", players=3), "Clearing"), "decline")
    assert value(state, "field guide") == "Clearing"
    assert offered(select(state, "Clearing"), *CHEAP_NOTES, "decline")


@pytest.mark.parametrize(
    ("note", "picks", "changed", "expected"),
    [
        ("Healing Moss", ["Red", "Pink"], "count of wounds", 2),
        ("Sunny Ledge", ["exposure D", "exposure E", "exposure E"], "count of exposure", 1),
        ("Dry Tinder", [], "fire", 3),
        ("Weather Signs", ["fate row 1", "fate row 2", "fate row 7"], "count of fate row where you knows it", 3),
        ("Hidden Cache", [], "count of backpack", 3),
        ("Game Trail", ["Storm", "Winter", "Storm"], "reapers of Storm", 2),
        ("Secret Pass", [], "lucky breaks", 1),
    ],
)
def test_g4_field_notes_give_what_they_say(note, picks, changed, expected):
    state = position("add 2 to berries, lay out the fate row, add 2 to reapers of Winter")
    assert value(pick(select(state, "Clearing"), note, *picks), changed) == expected


def test_g4_s15_the_backpack_limit_ends_a_selecting_turn_too():
    state = select(position("add 1 to berries, then fetch [Hide, Hide, Hide] to backpack"), "Clearing")
    assert value(pick(state, "Hidden Cache"), "count of backpack") == 6
    assert (pick(state, "Hide").player, value(state, "count of backpack")) == (1, 5)


def test_g5_after_the_exchanges_a_predator_is_bought_and_put_on_any_threat():
    state = position(with_skill("Angler"), "fetch Cord to backpack, then add 5 to berries", at="skills")
    assert offered(state, "gain 1 med", "done")
    assert offered(pick(state, "done"), "Bear", "Boar", "done")
    assert offered(pick(state, "Bear"), *THREATS)
    assert (contents(pick(state, "Storm"), "lair of Storm"), value(state, "berries")) == (["Bear"], 2)
    assert offered(state, "Boar", "done")


def test_g5_only_a_predator_that_you_can_pay_for_is_offered():
    assert offered(position("add 2 to berries", at="skills"), "Boar", "done")


def test_g5_you_may_buy_several_while_the_tokens_last():
    state = position("as each player: add 9 to berries", at="skills")
    assert offered(pick(state, "Boar", "Winter", "Boar", "Winter"), "Bear", "done")
    assert (pick(state, "done").player, by_seat(state, "berries")) == (1, [5, 9])
    assert offered(state, "Bear", "done")


def test_g5_penalties_add_up():
    boars = "fetch [Boar, Boar] to lair of Hunger, then gain 2 meds"
    state = round_10(BEAR, boars, SHELTERED, draws=["Yellow"] * 7)
    assert (contents(state, "box").count("Yellow"), value(state, "meds")) == (4 + 1 + 1, 1)


def test_g6_protection_ignores_reapers_and_predators():
    state = round_10(BEAR, SHELTERED, "add 2 to reapers of Hunger, then fetch Canoe to gear")
    assert (state.is_over, value(state, "count of bag")) == (True, value(position(), "count of bag"))


def test_g6_the_reapers_come_first_and_then_the_penalty():
    given = "fetch Boar to lair of Hunger, then add 1 to reapers of Hunger"
    state = round_10(given, SHELTERED, draws=["Red", "Blue", "Pink"])
    assert value(state, "meds") == 1
    pick(state, "exposure A")
    assert (value(state, "meds"), value(state, "pink wounds"), state.result.scores) == (0, 2, (7, 7))


def test_g6_a_predator_strikes_whoever_placed_it_on_a_threat_with_no_reapers():
    state = position("add 3 to berries", SHELTERED, at="skills", draws=["Red", "Pink", "Cream", "Maroon"])
    assert by_seat(pick(state, "Bear", "Hunger"), "count of wounds") == [8, 4]


def test_g6_a_lucky_break_skips_the_predators():
    state = pick(round_10(BEAR, SHELTERED, "gain 1 lucky break"), "lucky break")
    assert (state.result.scores, value(state, "count of bag")) == ((7, 7), value(position(), "count of bag"))


def test_g6_a_player_whom_the_reapers_eliminate_suffers_no_penalty():
    given = "fetch Boar to lair of Hunger, then add 1 to reapers of Hunger"
    state = pick(round_10(given, SHELTERED, THREE_REDS, draws=["Red", "Pink"]), "decline")
    assert (state.result.scores, value(state, "meds"), value(state, "pink wounds")) == ((0, 7), 1, 1)


@pytest.mark.parametrize(("answer", "survived"), [("pay 1 med", 7), ("decline", 0)])
def test_g6_the_discs_of_a_penalty_can_eliminate_and_meds_answer_them(answer, survived):
    state = pick(round_10(BEAR, SHELTERED, THREE_REDS, draws=["Red", *["Yellow"] * 4]), answer)
    assert state.result.scores == (survived, 7)


def test_g7_winning_and_ties_are_unchanged_and_berries_count_for_nothing():
    given = "fetch Spear to gear, remove grizzly end card, add 5 to berries of seat 1"
    result = round_10(given).result
    assert (result.scores, result.winners, result.decided_by) == ((7, 7), (0,), "stars less discs")
    assert round_10("remove grizzly end card, then add 5 to berries").result.places == (1, 1)


def test_case_6_the_guide_moves_after_a_purchase_so_the_next_player_may_buy_too():
    state = pick(select(position(), "Clearing"), "Dry Tinder")
    assert offered(select(state, "Campfire"), "Healing Moss", "Sunny Ledge", "Weather Signs", "decline")
    pick(state, "Healing Moss", "Red", "Pink")
    assert (contents(state, "box"), value(state, "field guide")) == (["Dry Tinder", "Healing Moss"], "Clearing")
