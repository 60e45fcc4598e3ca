import pytest

from boardrules import RuleError
from tests.engine.sandbox import begin, run, sandbox, value
from tests.tiny import play, texts

ZONES = """
    piece types:
      ship: {owned: yes, starts in: dock}
    pieces:
      ship: [{name: Sloop, copies: 2}]
    zones:
      stack: pile
      sack: bag
      tray: {kind: area, capacity: 2}
      market: {kind: row, size: 3}
      shop: {kind: row, size: 2, refill: {from: deck, when: at once}}
      bins: {kind: row, size: 2, capacity: 2}
      board: {kind: grid, columns: 3, rows: 2}
      field: {kind: grid, columns: 3, rows: 3, diagonals: yes}
      dock: {kind: area, of: player, holds: ship}
      hold: {kind: area, of: ship}
      shelf: {kind: pile, of: market slot}
      road:
        kind: row
        fields: {toll: {type: number, default: 1}}
        abilities: [visited]
        slots:
          - {name: Gate, neighbours: [Tower], visited: gain toll}
          - {name: Mill, if: player count > 2}
          - {name: Tower, toll: 4, capacity: 2, visited: gain toll * 2}
    counters:
      damage: {of: ship}
"""


def arranged(*texts, **settings):
    return begin(sandbox(ZONES), *texts, **settings)


def shown(state, seat, zone):
    view = state.view(seat).to_dict()
    pieces = (view["zones"] | view["seats"][0]["zones"])[zone]["pieces"]
    return [piece.get("name") for piece in pieces]


@pytest.mark.parametrize(
    ("zone", "to_owner", "to_others"),
    [
        ("deck", None, None),
        ("sack", None, None),
        ("hand", "King", None),
        ("stack", "King", "King"),
        ("table", "King", "King"),
    ],
)
def test_each_kind_of_zone_has_its_audience(zone, to_owner, to_others):
    state = arranged("remove deck, fetch King to sack, shuffle sack", f"move top of sack to {zone}")
    assert (shown(state, 0, zone), shown(state, 1, zone)) == ([to_owner], [to_others])


@pytest.mark.parametrize(
    ("audience", "seen"), [("everyone", ["King", "King"]), ("owner", ["King", None]), ("nobody", [None, None])]
)
def test_seen_by_overrides_the_kind(audience, seen):
    state = begin(sandbox(f"zones: {{hand: {{kind: hand, seen by: {audience}}}}}"))
    state.force("deck", "King")
    play(state, "dig")
    assert shown(state, 0, "hand") + shown(state, 1, "hand") == seen


def test_a_pile_starts_as_listed_and_takes_pieces_on_top():
    game = sandbox("pieces: {card: [{name: Zed, starts in: discards}, {name: Bee, starts in: discards}]}")
    state = begin(game, "fetch King to discards")
    assert value(state, "discards") == ["King", "Zed", "Bee"]
    assert value(state, "[top of discards, bottom of discards]") == ["King", "Bee"]


def test_an_area_forgets_the_order_of_arrival():
    one, other = arranged("fetch King to tray, fetch Ace to tray"), arranged("fetch Ace to tray, fetch King to tray")
    assert shown(one, 0, "tray") == shown(other, 0, "tray") == ["Ace", "King"]


def test_a_design_that_starts_in_a_players_zone_has_its_copies_for_each():
    assert value(arranged(players=3), "each count of dock of it over players") == [2, 2, 2]


def test_copies_depend_on_the_player_count():
    game = sandbox("pieces: {card: [{name: Joker, copies: {2: 1, 3: 4}}, {name: Blank, copies: player count * 2}]}")
    assert [value(begin(game, players=count), "count of deck") for count in (2, 3)] == [11, 16]


def test_a_full_zone_takes_nothing_more():
    state = arranged("deal 5 from deck to tray, gain that many", "draw 1, move hand to tray, mark that many + 1")
    assert value(state, "[score, trail, count of tray, room in tray]") == [2, 1, 2, 0]
    assert value(state, "[tray is full, market is full]") == [True, False]


def test_a_zone_refuses_a_type_that_it_does_not_hold():
    with pytest.raises(RuleError, match="`dock` cannot hold a card"):
        arranged("move first of every card to zone of first of dock")


def test_a_row_fills_its_first_slot_with_room():
    state = arranged("fetch King to market 2, fetch Ace to market, fetch Two to market")
    assert value(state, "pieces in market") == ["Ace", "King", "Two"]
    assert value(state, "slot of first of (market where its rank = 9)") == "market 2"
    assert value(state, "zone of first of market is market")


def test_a_slot_keeps_its_pieces_in_order_of_arrival():
    state = arranged("fetch King to bins, fetch Ace to bins, fetch Two to bins")
    assert value(state, "pieces in bins 1") == ["King", "Ace"]
    assert value(state, "[top of bins 1, bottom of bins 1, top of bins 2]") == ["Ace", "King", "Two"]


def test_a_row_that_refills_at_once_fills_the_gap():
    state = arranged("refill shop")
    state.force("deck", "Ace")
    run(state, "move shop 1 to hand")
    assert value(state, "[count of shop, count of deck]") == [2, 3]
    assert value(state, "pieces in shop 1") == ["Ace"]


@pytest.mark.parametrize(
    ("slot", "neighbours"),
    [
        ("market 1", ["market 2"]),
        ("market 2", ["market 1", "market 3"]),
        ("board c1", ["board b1", "board c2"]),
        ("board b2", ["board b1", "board a2", "board c2"]),
        ("field a1", ["field b1", "field a2", "field b2"]),
        ("Gate", ["Tower"]),
        ("Tower", ["Gate"]),
        ("Mill", []),
    ],
)
def test_neighbours(slot, neighbours):
    assert value(arranged(players=3), f"neighbours of {slot}") == neighbours


def test_a_slot_may_be_present_only_at_some_player_counts():
    assert value(arranged(), "slots of road") == ["Gate", "Tower"]
    assert value(arranged(), "number of Tower") == 2
    assert value(arranged(players=3), "slots of road") == ["Gate", "Mill", "Tower"]
    assert value(arranged("fetch King to Mill"), "count of deck") == 6


def test_slots_have_fields_abilities_and_capacities():
    state = arranged("trigger visited of Gate, trigger visited of Tower")
    assert value(state, "[score, room in Gate, room in Tower]") == [9, 1, 2]


def test_empty_slots_are_separate_moves():
    assert texts(arranged("choose slot from market: gain 1")) == [f"choose market {n}" for n in (1, 2, 3)]


def test_a_slot_carries_a_zone():
    state = arranged("fetch King to shelf of market 2")
    assert value(state, "each count of shelf of it over slots of market") == [0, 1, 0]
    assert value(state, "market is empty")


def test_a_carried_zone_goes_with_its_carrier_and_its_controller():
    state = arranged("let boat be first of dock\nfetch King to hold of boat\nmove boat to dock of seat 1")
    king = "(first of every card where its rank = 9)"
    assert value(state, f"[controller of {king}, owner of carrier of {king}]") == [1, 0]
    assert value(state, f"carrier of {king} is in dock of seat 1")


def test_a_piece_cannot_go_into_what_it_carries():
    state = arranged("let outer be first of dock\nmove last of dock to hold of outer")
    with pytest.raises(RuleError, match="zone that it carries"):
        run(state, "let outer be first of dock\nmove outer to hold of first of hold of outer")


def test_a_piece_that_returns_to_the_box_is_reset():
    state = arranged("add 3 to damage of first of dock, fetch King to hold of first of dock, remove dock")
    run(state, "repeat 3 times: create Sloop in dock", seat=1)
    assert value(state, "[count of dock, sum of damage of dock]", seat=1) == [4, 0]
    assert value(state, "none of dock where its owner is not you", seat=1)
    assert value(state, "pieces in hold of dock", seat=1) == []


def test_control_lasts_until_the_piece_next_moves():
    state = arranged("move first of dock to tray")
    steps = ["do nothing", "give control of first of tray to seat 1", "move tray to tray"]
    assert [value(run(state, step), "controller of first of tray") for step in steps] == [0, 1, 0]


@pytest.mark.parametrize(
    ("difference", "moves"),
    [
        ("do nothing", 1),
        ("add 1 to damage of first of dock", 2),
        ("fetch King to hold of first of dock", 2),
        ("set owner of first of dock to seat 1", 2),
        ("let boat be first of dock\nnext time gain: remove boat", 2),
    ],
)
def test_copies_are_one_move_unless_something_tells_them_apart(difference, moves):
    state = arranged(difference, "may choose boat from dock: remove boat")
    assert len(set(texts(state)) - {"decline"}) == moves


def test_copies_in_slots_never_merge():
    state = arranged("fetch Ace to market, fetch Ace to market", "choose card from market, discard card")
    assert texts(state) == ["choose Ace from market 1", "choose Ace from market 2"]
    assert value(play(state, "choose Ace from market 2"), "market 2 is empty")


def test_swapping_two_piles_keeps_the_order_of_each():
    state = arranged("fetch Ace to stack, fetch King to stack, fetch Two to discards", "swap stack with discards")
    assert value(state, "[top of discards, bottom of discards, top of stack]") == ["King", "Ace", "Two"]


@pytest.mark.parametrize("text", ["shuffle market", "swap market 1 with tray", "shuffle deck into tray"])
def test_what_a_zone_cannot_do_is_a_rule_error(text):
    with pytest.raises(RuleError, match=r"slots|no room"):
        arranged(text)
