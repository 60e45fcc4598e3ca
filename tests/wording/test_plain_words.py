"""Words that would mislead a newcomer, or read like a template or a trace."""

import pytest

import boardrules
from tests.rule_sets import load
from tests.wording.test_outcomes import face, lines, with_text
from tests.wording.test_wording import after, asked, game, texts


def test_a_turn_with_nothing_to_do_has_no_count():
    day = {"repeat": 1, "turns": "players", "actions": ["buy"], "take": "up to 2"}
    state = after("fetch Kite to stall", phases={"day": day})
    assert asked(state)[0].endswith("(action 1 of up to 2).")
    state.play("buy Kite")
    assert asked(state)[0] == "There is nothing more that you can do: end your turn."


def test_a_question_in_a_repeated_phrase_says_how_many_are_left():
    state, prompts = after("repeat 3 times: gamble"), []
    for _ in range(3):
        prompts.append(asked(state)[0].partition(" (")[2])
        state.play(state.legal_moves()[0])
    assert prompts == ["2 more of 3 to gamble).", "1 more of 3 to gamble).", "the last of 3 to gamble)."]


def test_another_players_repeat_is_not_counted_as_ones_own():
    assert "(" not in asked(after("repeat 3 times: as seat 1: gamble"))[0]


@pytest.mark.parametrize(
    ("given", "labels"),
    [
        ("fetch Kite to stall", ["grab one (it can only be Kite)", "skip this"]),
        ("do nothing", ["grab one (there is no toy that you can choose)", "skip this"]),
        ("fetch [Kite, Top] to stall", ["grab one", "do not grab one"]),
    ],
)
def test_a_pick_that_will_not_be_asked_is_named(given, labels):
    assert (
        asked(after(f"{given}\nmay grab one", phrases={"grab one": "choose toy from stall: shelve toy"}))[1] == labels
    )


def test_a_pick_that_will_not_be_asked_keeps_its_secret():
    phrases = {"grab one": "choose toy from deck where its fee = 1: shelve toy"}
    assert asked(after("may grab one", phrases=phrases))[1][0] == "grab one"


def test_an_open_offer_is_declined_by_whose_it_is():
    phrases = {"gift of your choice": "cheer or shout"}
    text = "fetch Kite to stall\nmay use first of used abilities of first of stall"
    state = after(text, **with_text(used="gift of your choice"), phrases=phrases)
    assert asked(state)[1][1] == "skip the ability of Kite"


def test_an_ability_in_an_authors_words_is_told_by_what_it_does():
    rules = with_text(used="gain 2")
    rules["pieces"]["toy"].append({"name": "Top"})
    rules["wording"]["buy <toy>"] = {"move": "{toy}: {used abilities of toy}"}
    assert asked(after("fetch [Kite, Top] to stall", **rules))[1][:2] == ["Kite: win 2 prizes", "Top: nothing"]


def test_a_value_reads_as_its_author_says_and_has_no_other_words():
    rules = with_text(used="shelve wares") | {"values": {"wares": "stall + hand"}}
    rules["wording"] = {"wares": {"reads": "all that is for sale"}}
    assert face(game(**rules), "Kite") == ["used: shelve all that is for sale"]
    assert asked(after("may shelve wares", **rules))[1][0] == "shelve all that is for sale"
    with pytest.raises(boardrules.LoadError, match="only `reads`"):
        game(**rules | {"wording": {"wares": {"ask": "which?"}}})


def test_twins_in_a_row_have_their_positions_on_moves_and_on_the_table():
    toys = {"toy": [{"name": "Ball", "fee": 1, "copies": 2}, {"name": "Kite", "fee": 1}]}
    text = "fetch [Ball, Kite, Ball] to rack\nchoose gift from rack: remove gift"
    state = after(text, pieces=toys, zones={"rack": {"kind": "row", "size": 3}})
    assert asked(state)[1][::2] == [f"remove Ball from the rack, position {at}" for at in (1, 3)]
    assert state.view(0)._repr_html_().count('class="label lettered"') == 2


@pytest.mark.parametrize(
    ("wording", "said"), [({}, "The bets are now 2."), ({"bets": {"name": "run of bets"}}, "The run of bets is now 2.")]
)
def test_a_verb_agrees_with_a_counter(wording, said):
    assert lines(after("set bets to 2", counters={"bets": {}}, wording=wording))[-1] == said


def test_what_a_move_in_bulk_shows_is_one_line():
    state = after("as seat 1: fetch [Kite, Top] to hand\npass hand of players along")
    assert [text for text in lines(state, 0) if "Kite" in text] == ["Red's hand now has Kite and Top."]


def test_an_offer_of_any_number_is_told_by_what_was_done():
    phrases = {"shelve any number": "choose any number of toys from stall: shelve toy"}
    state = after("fetch Kite to stall, then shelve any number", phrases=phrases)
    state.play("shelve Kite")
    assert [text for text in texts(state.story(1)) if "shelves" in text] == ["Red shelves Kite."]


def test_a_drawn_disc_is_told_once_and_as_a_wound():
    state = load("survivalist").start(2, seed=1)
    state.run("remove bag, fetch Pink from box to bag, then draw a disc", seat=0)
    assert texts(state.story(1)[-1:])[:3] == [
        "Red draws a disc (gains a pink wound).",
        "Out comes a pink disc.",
        "Red is wounded.",
    ]


def test_the_table_names_what_it_counts():
    html = after("set gems to 3", counters={"gem(s)": {"of": "player", "supply": 4}}).view(0)._repr_html_()
    assert ">1 gem<" in html
    assert "camp: <b>2 lodges</b>" in load("examples/waterways").start(2, seed=1).view(0)._repr_html_()


def test_a_phases_marker_says_that_it_is_current():
    phases = {"day": {"turns": "players", "actions": ["wait"], "repeat": 1}}
    phases = {"tour <booth>": {"for each": "every booth", "phases": phases}}
    zones = {"lane": {"kind": "row", "slot type": "booth", "size": 2}}
    rules = {"name": "Fair", "players": 2, "zones": zones, "actions": {"wait": "do nothing"}, "phases": phases}
    assert "current booth<" in boardrules.load(rules).start(2).view(0)._repr_html_()


def test_a_disc_is_offered_with_where_it_lands():
    state = load("examples/connect-four").start(2)
    state.play("drop in board a1")
    assert lines(state)[-1] == "Red drops a disc down column 1, to a6."
    assert asked(state)[1][0] == "drop a disc down column 1, to a5"
