"""When a variable, a name in running text or a lasting hook loses track of a piece."""

import json
import warnings

import pytest

from boardrules import RuleError, SaveWarning, restore
from boardrules.internals import position_of
from tests.tiny import play, texts, tiny

GAME = """
    name: Shell
    players: 2
    piece types: {{card: {{starts in: table, fields: {{rank: number}}}}}}
    pieces: {{card: [{{name: Ace, rank: 1}}, {{name: Two, rank: 2}}, {{name: Three, rank: 3}}]}}
    zones:
      table: area
      heap: area
      deck: deck
      sack: bag
      hand: hand
      exile: {{kind: area, seen by: nobody}}
      cups: {{kind: row, size: 3, seen by: nobody}}
    counters: {{score: {{}}}}
    variables: {{marked: card}}
    actions:
      go: {text}
      wait: do nothing
      call: {{if: {test}, do: do nothing}}
    phases:
      first: {{turns: "[seat 0]", actions: go}}
      second: {{turns: "[seat 0]", actions: [wait, call]}}
"""
MARK = "set marked to first of table"
DEALS = {
    "deck": "shuffle table into deck, deal 1 from deck to hand of seat 1",
    "sack": "move table to sack, deal 1 from sack to hand of seat 1",
}


def game(*lines, test="yes"):
    return tiny(GAME.format(text=json.dumps("\n".join(lines)), test=json.dumps(test)))


def start(*lines, test="yes", seed=1):
    return play(game(*lines, test=test).start(2, seed=seed), "go")


def guesses(state, value, *moves, seat=0):
    return [play(state.resample(seat, seed), *moves).evaluate(value, seat=0) for seed in range(30)]


@pytest.mark.parametrize("deal", DEALS.values(), ids=DEALS)
def test_a_resample_keeps_what_a_variable_names_and_redraws_where_it_lies(deal):
    states = [start(MARK, deal, seed=seed) for seed in range(8)]
    assert {state.evaluate("marked is in hand of seat 1", seat=0) for state in states} == {True, False}
    first, *others = (guesses(state, "marked is in hand of seat 1") for state in states)
    assert 3 < sum(first) < 18
    assert all(other == first for other in others)
    assert all(guesses(states[0], "marked is Ace"))


def test_a_variable_does_not_tell_a_design_that_nobody_saw():
    lines = ("shuffle table into deck, set marked to top of deck, shuffle deck", "deal 1 from deck to hand of seat 1")
    first, *others = (guesses(start(*lines, seed=seed), "rank of marked") for seed in range(6))
    assert set(first) == {1, 2, 3}
    assert all(other == first for other in others)


def test_a_piece_that_is_still_in_the_shuffled_deck_may_be_anywhere_in_it():
    state = start(MARK, "shuffle table into deck, let next be top of deck", test="marked is in deck")
    assert texts(state) == ["wait", "call"]
    assert set(guesses(state, "marked is top of deck")) == {True, False}
    assert all(guesses(state, "marked is Ace"))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "test", ["marked is in deck", "zone of marked is deck", "controller of marked is seat 1", "marked is top of deck"]
)
def test_moves_cannot_depend_on_where_a_lost_piece_lies(test, seed):
    with pytest.raises(RuleError, match="cannot see"):
        start(MARK, DEALS["deck"], test=test, seed=seed)


@pytest.mark.parametrize(
    ("lines", "test"),
    [
        ([MARK, DEALS["deck"]], "marked is not nothing"),
        ([MARK, DEALS["deck"], "reveal marked"], "marked is not in table"),
        ([MARK, "move table to hand of seat 1"], "marked is in hand of seat 1"),
        ([MARK, "move marked to cups, move table to cups"], "marked is in cups"),
        ([MARK, "move marked to exile, move exile to hand of seat 1"], "marked is in hand of seat 1"),
        ([MARK, DEALS["deck"], "set marked to top of deck"], "marked is in deck"),
        ([MARK, "move table to hand, move first of hand to exile"], "marked is not in table"),
    ],
)
def test_they_can_depend_on_what_the_player_could_follow(lines, test):
    for seed in range(4):
        assert texts(start(*lines, test=test, seed=seed)) == ["wait", "call"]


@pytest.mark.parametrize("deal", DEALS.values(), ids=DEALS)
def test_a_name_in_running_text_keeps_its_piece_but_not_where_it_lies(deal):
    lines = ("let card be first of table", deal, "may do nothing")
    lines += ("add rank of card to score, add 10 to score if card is in hand of seat 1",)
    first, *others = (guesses(start(*lines, seed=seed), "score", "decline") for seed in range(6))
    assert set(first) == {1, 11}
    assert all(other == first for other in others)
    with pytest.raises(RuleError, match="cannot see"):
        start(*lines[:2], "may: if card is in hand of seat 1: win")


@pytest.mark.parametrize("naming", ["let card be first of table", f"{MARK}, let card be marked"])
def test_a_move_does_not_say_where_a_lost_piece_lies(naming):
    def seen(seed):
        state = start(naming, DEALS["deck"], "deal 1 from deck to cups", "remove card or do nothing", seed=seed)
        moves = [(str(move), move.targets) for move in state.legal_moves()]
        places = {"deck": "deck", "cups": "cups 1", "hand of seat 1": "hand of seat 1"}
        [place] = [label for zone, label in places.items() if "Ace" in state.evaluate(f"pieces in {zone}", seat=0)]
        old = f"remove a card from {place}"
        return moves, [event.text for event in play(state, old).log(1) if event.name == "decided"][-1]

    first, *others = map(seen, range(8))
    assert all(other[0] == first[0] for other in others)
    assert all("from" not in told for _, told in others)


def test_so_do_the_pieces_of_a_named_list():
    lines = ("let cards be table where rank of it < 3", DEALS["deck"])
    rest = ("may do nothing", "add count of (cards where it is in hand of seat 1) to score")
    first, *others = (guesses(start(*lines, *rest, seed=seed), "score", "decline") for seed in range(6))
    assert set(first) == {0, 1}
    assert all(other == first for other in others)
    with pytest.raises(RuleError, match="cannot see"):
        start(*lines, "choose card from cards: remove card")


def test_a_hook_that_is_used_up_stays_so_in_a_resample_wherever_its_piece_is_dealt():
    charm = tiny("""
        name: Charm
        players: 2
        piece types: {card: {starts in: table, active in: table}}
        pieces: {card: [{name: Charm, text: "after go once a game: add 1 to score"}, {name: Blank, copies: 2}]}
        zones: {table: area, deck: deck, hand: hand}
        counters: {score: {}}
        actions:
          go: do nothing
          hide: shuffle table into deck, deal 1 from deck to hand of seat 1
          gather: move deck to table, move hand of seat 1 to table
        phases: {round: {turns: "[seat 0]", take: 4, actions: [go, hide, gather]}}
    """)
    assert set(guesses(play(charm.start(2, seed=1), "go", "hide"), "score", "gather", "go")) == {1}


def test_a_save_keeps_who_has_lost_track():
    state = start(MARK, DEALS["deck"])
    with warnings.catch_warnings(action="ignore", category=SaveWarning):
        stored = restore(json.dumps(json.loads(state.save()) | {"history": None}))
    assert position_of(stored).tracked == position_of(state).tracked
    assert guesses(stored, "marked is in deck") == guesses(state, "marked is in deck")


DELAY = "at end of turn: move card to heap, add rank of card to score"


@pytest.mark.parametrize("order", [1, -1], ids=["delayed first", "delayed last"])
@pytest.mark.parametrize(
    ("move", "followed"),
    [
        ("shuffle card into deck", False),
        ("move card to sack", False),
        ("shuffle table into deck", False),
        ("move table to hand of seat 1", False),
        ("move table to hand", True),
        ("move card to hand of seat 1", False),
        ("move card to deck, deal 1 from deck to hand of seat 1", False),
        ("move card to hand, swap hand with hand of seat 1", False),
        ("move card to deck", True),
        ("move card to hand", True),
        ("move card to cups", True),
        ("move card to exile", True),
    ],
)
def test_a_lasting_hook_loses_a_piece_that_is_mixed_in_for_its_player_and_keeps_its_fields(move, followed, order):
    state = start("let card be last of table", *[DELAY, move][::order])
    assert state.evaluate("count of heap", seat=0) == followed
    assert state.evaluate("score", seat=0) == 3


def test_it_loses_pieces_from_a_list_one_by_one():
    lines = ("let cards be pieces in table", "at end of turn: move cards to heap", "shuffle first of table into deck")
    assert start(*lines).evaluate("count of heap", seat=0) == 2


def test_it_keeps_a_piece_that_was_picked_by_its_back():
    state = start("move table to hand of seat 1, choose card from hand of seat 1", DELAY)
    while texts(state) != ["wait", "call"]:
        state.play(texts(state)[0])
    assert state.evaluate("count of heap", seat=0) == 1


@pytest.mark.parametrize(
    ("owner", "then", "followed"),
    [
        ("", "shuffle hand into deck", False),
        (" of seat 1", "shuffle hand of seat 1 into deck", False),
        (" of seat 1", "shuffle deck, add 1 to score", True),
    ],
)
def test_a_piece_is_lost_if_its_zone_is_shuffled_before_the_hook_starts(owner, then, followed):
    state = start(f"move table to hand{owner}, choose card from hand{owner}", then, DELAY)
    while texts(state) != ["wait", "call"]:
        state.play(texts(state)[0])
    assert state.evaluate("count of heap", seat=0) == followed


def test_a_delay_on_a_card_loses_the_card_itself_and_a_save_remembers_that():
    ghost = tiny("""
        name: Ghost
        players: 2
        piece types: {card: {starts in: table, abilities: [played], fields: {rank: number}}}
        pieces:
          card: [{name: Ghost, rank: 4, played: "at start of your next turn: remove this card, add rank to score"}]
        zones: {table: area, deck: deck}
        counters: {score: {}}
        actions: {go: "trigger played of table, shuffle table into deck"}
        phases: {round: {repeat: 2, turns: players, actions: go}}
    """)
    state = play(ghost.start(2), "go")
    with warnings.catch_warnings(action="ignore", category=SaveWarning):
        stored = restore(json.dumps(json.loads(state.save()) | {"history": None}))
    for one in (state, stored):
        assert play(one, "go").evaluate("[count of deck, score]", seat=0) == [1, 4]
    assert "a card applies, at start of your next turn" in [event.text for event in state.log(1)]


HELD = """
    name: Held
    players: 2
    piece types: {card: {starts in: deck}}
    pieces: {card: [{name: Ant, copies: 2}, {name: Bat}]}
    zones: {deck: deck, hand: hand, heap: area}
    actions: {wait: do nothing}
    phases:
      setup: "as seat 1: deal 3 from deck to hand"
      hold: {turns: "[seat 1]", do: "choose card from hand: at end of last: move card to heap", actions: wait}
      last: {turns: "[seat 0]", do: "%s", actions: wait}
"""


def held_then(text, chosen):
    return play(tiny(HELD % text).start(2, seed=1), f"choose {chosen}", "wait")


@pytest.mark.parametrize("showing", ["look at hand of seat 1", "reveal (hand of seat 1 where it is Bat)"])
def test_a_shown_card_does_not_tell_whether_a_lasting_hook_holds_it(showing):
    one, other = (guesses(held_then(showing, chosen), "first of heap", "wait") for chosen in ("Ant", "Bat"))
    assert one == other
    assert set(one) == {"Ant", "Bat"}
    assert set(guesses(held_then(showing, "Bat"), "first of heap", "wait", seat=1)) == {"Bat"}


@pytest.mark.parametrize("chosen", ["Ant", "Bat"])
def test_a_resample_keeps_a_choice_among_shown_cards_of_which_a_lasting_hook_holds_one(chosen):
    state = held_then("look at hand of seat 1, choose card from hand of seat 1: move card to deck", chosen)
    assert all(texts(state.resample(0, seed)) == texts(state) for seed in range(10))
