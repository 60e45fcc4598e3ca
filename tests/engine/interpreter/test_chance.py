from collections import Counter

import pytest

from boardrules import CHANCE, RuleError, UsageError
from tests.engine.sandbox import begin, known_to, outlook, run, sandbox, told, value
from tests.tiny import play, texts

CHANCES = """
    zones: {stock: {kind: deck, of: player}, sack: bag, vault: {kind: row, size: 6, seen by: nobody}}
    dice: {d6: 1 to 6, odd: [0, 0, 0, -1]}
"""


def arranged(*texts, **settings):
    return begin(sandbox(CHANCES), *texts, **settings)


def odds(state):
    return {move.args[0]: pytest.approx(chance) for move, chance in state.chance_outcomes()}


def drawn(state):
    return [event.args[0] for event in state.trace() if event.name == "drawn"]


def test_draws_follow_the_numbers_of_copies():
    game = sandbox()
    counts = Counter(value(play(game.start(2, seed=seed), "dig"), "first of hand") for seed in range(600))
    assert counts == pytest.approx({"Ace": 300, "Two": 200, "King": 100}, abs=40)


def test_a_seed_gives_the_same_draws_on_every_machine_and_release():
    assert drawn(arranged("draw 6", "repeat 6 times: roll d6", seed=7)) == [
        "Two",
        "Ace",
        "King",
        "Two",
        "Ace",
        "Ace",
        1,
        4,
        1,
        4,
        3,
        2,
    ]


def test_seeds_of_any_size_and_sign_differ():
    deals = {tuple(drawn(arranged("repeat 12 times: roll d6", seed=seed))) for seed in (0, 1, -1, 2**64, 2**64 + 1)}
    assert len(deals) == 5


def test_each_zone_and_die_has_its_own_stream():
    fill = "as each player: fetch Ace to stock, fetch Two to stock, shuffle stock"
    mine, noise = "deal 2 from stock to hand, roll d6", "deal 1 from stock to hand, roll odd, draw 1"
    for seed in range(8):
        quiet, busy = run(arranged(fill, seed=seed), mine), run(run(arranged(fill, seed=seed), noise, seat=1), mine)
        assert drawn(quiet) == drawn(busy)[-3:]


def test_more_pieces_elsewhere_leave_a_zones_draws_alone():
    larger = sandbox(CHANCES + "    pieces: {card: [{name: Abbot, copies: 5, starts in: sack}]}")
    for seed in range(5):
        assert (
            drawn(arranged("draw 6", seed=seed))
            == drawn(begin(larger, "deal 2 from sack to table, draw 6", seed=seed))[2:]
        )


def test_conditions_and_values_never_draw():
    state = arranged("if top of deck is nothing: mark 1")
    assert (value(state, "trail"), value(state, "top of deck"), drawn(state)) == (1, None, [])


def test_looking_fixes_the_top_until_the_next_shuffle():
    state = arranged("look at top 3 of deck")
    top = value(state, "top 3 of deck")
    assert [value(run(state, "deal 1 from deck to discards"), "top of discards") for _ in range(2)] == top[:2]
    assert value(state, "top 3 of deck") == top[2:]
    assert value(run(state, "shuffle deck"), "top of deck") is None


def test_pieces_put_on_the_top_and_bottom_are_drawn_first_and_last():
    for seed in range(5):
        state = arranged("fetch King to hand, put hand under deck, fetch Two to hand, move hand to deck", seed=seed)
        order = value(run(state, "deal 6 from deck to vault"), "pieces in vault")
        assert (order[0], order[-1]) == ("Two", "King")


def test_a_refill_goes_under_what_is_fixed_on_top():
    state = arranged("fetch King to hand, move deck to discards, move hand to deck", "look at top 3 of deck")
    assert value(state, "[count of top 3 of deck, rank of top of deck, count of discards]") == [3, 9, 0]


def test_a_deck_with_enough_pieces_is_not_refilled_for_having_one_at_the_bottom():
    state = arranged("fetch King to hand, deal 4 from deck to discards, put hand under deck", "look at top 2 of deck")
    assert value(state, "[count of deck, count of discards]") == [2, 4]


@pytest.mark.parametrize(
    "text",
    ["move deck to vault", "move first of deck to vault", "draw 6, move hand to vault"],
    ids=["all", "first", "hand"],
)
def test_hidden_pieces_without_an_order_do_not_come_out_in_the_order_of_the_file(text):
    assert len({value(arranged(text, seed=seed), "top of vault 1") for seed in range(12)}) > 1


def test_manual_chance_gives_one_outcome_for_each_design_with_its_odds():
    state = play(arranged(manual_chance=True), "dig")
    assert (state.player, odds(state)) == (CHANCE, {"Ace": 3 / 6, "Two": 2 / 6, "King": 1 / 6})
    play(state, "draw King", "dig")
    assert odds(state) == {"Ace": 3 / 5, "Two": 2 / 5}
    assert (value(state, "hand"), play(state, "draw Ace").chance_outcomes()) == (["King"], [])


def test_manual_chance_covers_dice_and_random_members():
    state = arranged("roll odd, mark that many + 5, gain a random one of [1, 2]", manual_chance=True)
    assert odds(state) == {0: 3 / 4, -1: 1 / 4}
    assert odds(play(state, "draw -1")) == {1: 1 / 2, 2: 1 / 2}
    assert value(play(state, "draw 2"), "[trail, score]") == [4, 2]


def test_a_manual_draw_shows_no_more_than_a_seeded_one():
    manual, seeded = play(arranged(manual_chance=True), "dig", "draw King"), arranged()
    seeded.force("deck", "King")
    play(seeded, "dig")
    assert [known_to(manual, seat) for seat in (0, 1)] == [known_to(seeded, seat) for seat in (0, 1)]


def test_picking_a_piece_by_its_back_is_left_to_chance():
    state = arranged("fetch Ace to hand, fetch Ace to hand, fetch King to hand", manual_chance=True)
    run(state, "choose card from hand of seat 0, move card to hand", seat=1)
    assert texts(state) == ["choose a card from hand of seat 0"]
    assert odds(play(state, texts(state)[0])) == {"Ace": 2 / 3, "King": 1 / 3}


def test_an_endless_loop_through_manual_chance_meets_the_budget():
    state = arranged("repeat while yes: roll d6", manual_chance=True, budget=100)
    with pytest.raises(RuleError, match="100 steps"):
        play(state, *["draw 1"] * 100)


def test_force_queues_draws_and_rolls():
    state = arranged()
    state.force("deck", ["King", "two"])
    state.force("Deck", "Two")
    state.force("d6", [6, "1"])
    assert drawn(run(state, "roll d6, draw 3, roll d6")) == [6, "King", "Two", "Two", 1]


def test_force_names_a_players_zone_as_the_deciding_seat_would():
    state = arranged("as each player: fetch Ace to stock, fetch Two to stock, shuffle stock")
    state.force("stock", "Two")
    state.force("stock of seat 1", "Ace")
    assert drawn(run(state, "as each player: deal 1 from stock to hand")) == ["Two", "Ace"]


def test_force_reaches_through_a_refill_and_answers_a_manual_step():
    state = play(arranged("shuffle deck into discards", manual_chance=True), "dig")
    state.force("deck", "King")
    assert (state.player, value(state, "hand")) == (1, ["King"])


def test_force_is_in_nobodys_view_or_log():
    state = arranged()
    before = outlook(state), told(state, 0)
    state.force("deck", "King")
    assert (outlook(state), told(state, 0)) == before


def test_a_forced_piece_that_is_not_there_is_an_error_that_can_be_taken_back():
    state = arranged("fetch King to table")
    state.force("deck", "King")
    with pytest.raises(RuleError, match="`King` was forced"):
        state.play("dig")
    state.undo()
    assert value(play(state, "dig"), "count of hand") == 1


@pytest.mark.parametrize(("zone", "name", "help"), [("deck", "Kign", "`King`"), ("d6", 7, "`6`")])
def test_force_checks_its_names(zone, name, help):
    with pytest.raises(UsageError, match=help):
        arranged().force(zone, [name])
