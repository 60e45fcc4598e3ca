"""Words that say what a move will really do, and what it did."""

import pytest

import boardrules
from boardrules.tools.render.cards import FaceBuilder
from boardrules.tools.render.plain_text import one_line
from tests.rule_sets import ROOT, load
from tests.wording.test_wording import after, asked, game, texts

GEMS = {"gem(s)": {"of": "player", "max": 3, "supply": 4}}


def lines(state, seat=1):
    return [str(line) for line in state.story(seat)]


@pytest.mark.parametrize(
    ("gems", "coins", "amount", "price"),
    [
        (1, 0, 1, "1 gem"),
        (0, 2, 1, "2 coins (in place of 1 gem)"),
        (1, 2, 1, "1 gem (or 2 coins)"),
        (1, 2, 2, "2 coins and 1 gem (in place of 2 gems)"),
        (2, 4, 2, "2 gems (or another way)"),
    ],
)
def test_a_price_is_the_one_that_will_be_paid(gems, coins, amount, price):
    more = {"counters": GEMS, "rules": {"change": "instead of paying gems: may pay 2 coins"}}
    given = f"set gems to {gems}, then set coins to {coins}"
    assert asked(after(f"{given}\nmay pay {amount} gems: cheer", **more))[1][0] == f"pay {price} to cheer"
    state = after(given, actions={"wait": {"cost": f"{amount} gems", "do": "cheer"}}, **more)
    assert asked(state)[1] == [f"wait for {price}"]


@pytest.mark.parametrize(
    ("own", "others", "offer", "label"),
    [
        (0, 0, "mine 2", "mine 2"),
        (0, 3, "mine 2", "mine 2 (the supply has only 1 left)"),
        (1, 3, "pay 1 coin: mine 2", "pay 1 coin to mine 2 (the supply has none left)"),
        (3, 0, "mine 2", "mine 2 (no more will fit: the limit is 3)"),
        (3, 0, "pay 2 gems: mine 2", "pay 2 gems to mine 2"),
    ],
)
def test_a_gain_that_will_be_cut_short_says_so(own, others, offer, label):
    text = f"set gems to {own}, then set gems of seat 1 to {others}\nmay {offer}"
    assert asked(after(text, counters=GEMS, phrases={"mine <n>": "add n to gems"}))[1][0] == label


def test_a_supply_is_drawn_above_the_zones():
    html = after("set gems to 3, then set gems of seat 1 to 1", counters=GEMS).view(0)._repr_html_()
    assert html.index("no gems") < html.index('class="caption"')


def face(rules, name):
    return [one_line(one) for one in FaceBuilder(rules).face(rules.piece(name)).paragraphs]


def with_text(**kite):
    return {
        "piece types": {"toy": {"abilities": ["used"], "starts in": "deck"}},
        "pieces": {"toy": [{"name": "Kite", **kite}]},
        "actions": {"buy <toy>": {"choose": {"toy": "stall"}, "do": "shelve toy"}},
        "wording": {"gain <n>": {"reads": "win <n> prize(s)"}},
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("gain 1, then gain 12", "win 1 prize, then win 12 prizes"),
        ("gain 2 per coin", "win 2 prizes per coin"),
        ("cheer, then gain that many + 1", "cheer, then win that many prizes plus 1"),
        ("gain count of hand", "gain count of hand"),
        ("shelve top of deck", "shelve the top of the deck"),
    ],
)
def test_a_card_has_a_phrase_as_it_reads(text, words):
    phrases = {"cheer": "add 1 to coins, then result is that many"}
    assert face(game(**with_text(used=text), phrases=phrases), "Kite") == [f"used: {words}"]


def test_a_move_has_a_phrase_as_it_reads_and_its_text_does_not():
    state = after("gain 1 per coin or gain 1", wording={"gain <n>": {"reads": "win <n> prize(s)"}})
    assert asked(state)[1] == ["win 1 prize per coin (you have 3)", "win 1 prize"]
    assert str(state.legal_moves()[1]) == "gain 1"


@pytest.mark.parametrize(
    ("wording", "said"),
    [
        ({"gain <n>": {"reads": "win <m>"}}, "own slots"),
        ({"gain <n>": {"reads": "win"}}, "own slots"),
        ({"Kite": {"reads": "fly"}}, "only a phrase"),
        ({"stall": {"ask": "which?"}}, "only a `name`"),
    ],
)
def test_a_mistake_in_reads_or_a_name_is_reported(wording, said):
    with pytest.raises(boardrules.LoadError, match=said):
        game(wording=wording)


def test_an_expansion_that_changes_a_card_drops_what_it_read():
    def spark(change):
        variant = {"name": "Hot", "change": {"pieces": {"spell": [{"name": "Spark", **change}]}}}
        return face(boardrules.load(ROOT / "examples/kiln", expansions=[variant]), "Spark")

    assert spark({"firing": 2}) == ["Deal 2 damage to an enemy creature or kiln."]
    assert spark({"played": "draw 2"}) == ["played: draw 2 cards"]


def test_zones_and_counters_go_by_their_names_for_players():
    wording = {"stall": {"name": "shop window"}, "coins": {"name": "penny/pence"}}
    told = texts(after("fetch Kite to stall, then cheer", wording=wording).story(0))
    assert told[-2:] == ["Kite goes from the deck to the shop window.", "Red gains 1 penny (now 4)."]


def test_a_piece_that_is_not_in_hand_says_where_it_is():
    actions = {"buy <toy>": {"choose": {"toy": "hand + stall"}, "do": "shelve toy"}}
    state = after("fetch Kite to hand, then fetch Top to stall", actions=actions)
    assert asked(state)[1] == ["buy Kite", "buy Top from the stall", "wait"]


def test_a_flag_tells_pieces_apart_by_its_name_alone():
    state = after(
        "fetch [Ball, Ball] to stall, then set worn of first of stall to yes",
        pieces={"toy": [{"name": "Ball", "fee": 1, "copies": 2}]},
        variables={"worn": {"type": "flag", "of": "toy"}},
    )
    assert "buy Ball (worn) for 1 coin" in asked(state)[1]
    assert "buy Ball (worn: yes)" in map(str, state.legal_moves())


def test_a_phrase_of_phrases_is_told_with_what_it_came_to_and_no_secret():
    phrases = {"roam": "shelve stall, deal 1 from deck to hand, cheer, faint, faint, gain 2, then add 1 to code"}
    state = after("fetch Kite to stall, then roam", phrases=phrases)
    assert lines(state)[-1] == "Red roams (gains Kite and a toy; loses 1 coin; scores 2)."


def test_what_the_game_awards_is_told():
    state = load("examples/goofspiel").start(2)
    for bid in ("Two", "One", "Three", "Three"):
        state.play(f"bid {bid}")
    assert {"Gold goes from the prizes to Red's winnings.", "Silver from the prizes leaves the game."} < {*lines(state)}


def test_another_players_answer_is_told():
    state = game(actions={"wait": "as opponents: may cheer"}).start(2)
    state.play("wait")
    state.play("decline")
    assert lines(state)[-2:] == ["Red waits.", "Blue declines to cheer."]


def test_a_slot_that_a_player_gets_is_told():
    state = load("examples/dots-and-boxes").start(2)
    for _ in range(4):
        state.play(next(move for move in state.legal_moves() if move.label.endswith("a1")))
    assert lines(state)[-1] == "Blue now has a box at a1."


def test_a_piece_is_named_once_it_is_revealed():
    state = load("examples/bell-tower").start(2, seed=1, at="ringing", given="fetch Iron 2 to beam 1")
    state.play(state.legal_moves()[0])
    assert lines(state, 0)[-1] == "Red rings Iron 2."
