"""Prompts, labels and stories, in a tiny game."""

import pickle

import pytest

import boardrules
from boardrules.internals import in_force
from boardrules.testing import compare_twins
from tests.rule_sets import ROOT, load


def game(**more):
    rules = {
        "name": "Fair",
        "format": 2,
        "players": 2,
        "piece types": {"toy": {"fields": {"fee": "number"}, "starts in": "deck"}},
        "pieces": {"toy": [{"name": name, "fee": fee} for fee, name in enumerate(["Kite", "Drum", "Top", "Yoyo"], 1)]},
        "zones": {"deck": "deck", "hand": "hand", "stall": "area", "shelf": {"kind": "area", "of": "player"}},
        "counters": {
            "coin(s)": {"of": "player", "start": 3},
            "score": {"of": "player"},
            "code": {"of": "player", "seen by": "owner", "max": 2},
        },
        "phrases": {
            "gain <n>": "add n to score",
            "shelve <toy>": "move toy to shelf",
            "tidy <n>": "choose n things from hand: shelve thing",
            "gamble": "may pay 1 coin: gain 2\nelse: faint",
            "faint": "subtract 1 from coins",
            "cheer": "add 1 to coins",
            "shout": "add 1 to coins",
        },
        "actions": {
            "buy <toy>": {"choose": {"toy": "stall"}, "cost": "(fee of toy) coins", "do": "shelve toy"},
            "wait": "do nothing",
        },
        "phases": {"day": {"repeat": 1, "turns": "players", "actions": ["buy", "wait"]}},
        "ranking": {"points": {"most": "score"}, "savings": {"most": "coins"}},
    }
    for key, value in more.items():
        rules[key] = rules.get(key, {}) | value if isinstance(value, dict) else value
    return boardrules.load(rules)


def after(text, **more):
    state = game(**more).start(2, seed=1)
    state.run(text, seat=0)
    return state


def asked(state):
    return state.view(state.player).prompt, [move.label for move in state.legal_moves()]


def unfolded(story):
    return [one for line in story for one in (line, *unfolded(line.details))]


def texts(story):
    return [line.text for line in unfolded(story)]


def test_a_move_shows_its_price():
    state = after("fetch Drum to stall")
    assert asked(state) == ("Your turn: buy a toy or wait.", ["buy Drum for 2 coins", "wait"])
    assert str(state.legal_moves()[0]) == "buy Drum"
    assert pickle.loads(pickle.dumps(state.legal_moves()[0])).label == "buy Drum for 2 coins"


def test_a_move_says_whose_piece_it_means():
    state = after(
        "fetch Kite to shelf\nas seat 1: fetch Top to shelf\nchoose gift from pieces in shelf of players: remove gift"
    )
    assert asked(state) == ("Day 1: remove a toy.", ["remove Kite", "remove Blue's Top"])


def test_copies_in_a_pile_are_told_apart():
    balls = {"toy": [{"name": "Ball", "fee": 1, "copies": 2}, {"name": "Kite", "fee": 1}]}
    text = "fetch [Ball, Kite, Ball] to heap\nchoose gift from heap: remove gift"
    state = after(text, pieces=balls, zones={"heap": "pile"})
    assert asked(state)[1] == ["remove Ball", "remove Kite", "remove Ball (copy 2)"]


def test_a_prompt_counts_the_picks():
    state = after("deal 3 from deck to hand, then tidy 2")
    assert asked(state)[0] == "Tidy 2: shelve a toy (1 of 2)."
    state.play(state.legal_moves()[0])
    assert asked(state)[0] == "Tidy 2: shelve a toy (2 of 2)."


def test_declining_says_what_it_leads_to():
    assert asked(after("gamble")) == ("Gamble: pay 1 coin to gain 2, or faint.", ["pay 1 coin to gain 2", "faint"])


def test_a_group_is_picked_a_member_at_a_time():
    state = after("fetch [Kite, Top, Drum] to hand\nchoose pair from groups of 2 from hand: shelve pair")
    state.play("choose Kite")
    prompt, labels = asked(state)
    assert prompt.endswith("make a group, one toy at a time; so far you have picked Kite.")
    assert sorted(labels) == ["pick Drum", "pick Top"]
    assert texts(state.story(1))[-1] == "Red picks a toy."


def test_hooks_are_put_in_order_by_what_they_do():
    state = after("next time gain <n>: cheer\nnext time gain <n>: faint\ngain 1", **{"hook order": "chosen"})
    prompt = "After you gain 1: several of your effects apply, so choose which comes first."
    assert asked(state) == (prompt, ["first cheer", "first faint"])


def test_a_team_wins_by_its_best_member():
    state = game(players=4, team="remainder of (position of you in all players) by 2").start(4, seed=1)
    state.run("as seat 2: gain 5\nas seat 3: gain 4", seat=0)
    while not state.is_over:
        state.play("wait")
    assert str(state.story(0)[-1]) == "Red and Yellow share the win on points, 5 to 4."


def test_an_author_words_a_choice_and_a_key_moment():
    wording = {
        "players": {"name": ["Ann", "Bo"]},
        "gamble": {"ask": "You have {coins} coins: dare you?", "move": "dare", "decline": "back away"},
        "faint": {"announce": "{you} keels over"},
    }
    state = after("gamble", wording=wording)
    assert asked(state) == ("You have 3 coins: dare you?", ["dare", "back away"])
    state.play("decline")
    assert [str(line) for line in state.story(1)[-2:]] == ["Ann gambles (loses 1 coin).", "Ann keels over."]


@pytest.mark.parametrize(("move", "inner"), [("idle", "cheer"), (["idle", "hooray"], "hooray")])
def test_an_actions_label_is_not_that_of_a_choice_inside_it(move, inner):
    state = game(actions={"wait": "may cheer"}, wording={"wait": {"move": move}}).start(2)
    assert asked(state)[1] == ["idle"]
    state.play("wait")
    assert asked(state)[1][0] == inner


def test_words_that_would_tell_a_secret_are_not_used():
    state = after("set code to 2, then gamble", wording={"gamble": "{you} gambles on {code}"})
    state.play("decline")
    assert [str(state.story(seat)[-1]) for seat in (0, 1, None)] == ["Red gambles on 2.", *["Red gambles."] * 2]


def test_an_author_picks_between_words_but_not_by_a_secret():
    wording = {"cheer": "{you} is {if coins > 3}very {if code = 1}sly{else}rich{end}{else}poor{end}"}
    state = after("cheer, then set code to 1, then shout, then cheer", wording=wording)
    assert [text for text in texts(state.story(0)) if " is " in text and "code" not in text] == [
        "Red is poor.",
        "Red is very sly.",
    ]
    assert [text for text in texts(state.story(1)) if " is " in text and "code" not in text] == ["Red is poor."]


@pytest.mark.parametrize("changed", ["may pay 2 meds: heal 9", "do nothing"])
def test_an_expansion_that_changes_a_text_drops_its_words(changed):
    phrases = {"resolve <disc>": changed, "heal <n>": "do nothing"}
    state = boardrules.load("survivalist", expansions=[{"name": "Mild", "change": {"phrases": phrases}}]).start(2)
    state.run("gain 2 meds, then draw a disc", seat=0)
    assert "pass out" not in str(asked(state))


@pytest.mark.parametrize(("times", "keeps"), [("twice", True), ("3 times", False)])
def test_a_piece_that_is_given_the_text_it_had_keeps_its_words(times, keeps):
    act = {"name": "Ventriloquist", "fee": 1, "perform": f"choose act from hand: play act {times}"}
    again = {"name": "Again", "change": {"pieces": {"act": [act]}}}
    state = boardrules.load(ROOT / "examples/buskers", expansions=[again]).start(2, seed=1)
    state.run("fetch Ventriloquist to hand, then fetch Mime to hand", seat=0)
    state.play("play Ventriloquist")
    assert (asked(state)[0] == "Ventriloquist: choose an act from your hand to play twice.") == keeps


def test_an_expansion_may_take_away_what_the_table_showed():
    variant = {"name": "Plain", "counters": {"boxes": {"of": "player"}}}
    assert (
        boardrules.load(ROOT / "examples/dots-and-boxes", expansions=[variant]).start(2).evaluate("boxes", seat=0) == 0
    )


def test_survivalist_names_the_wound_that_is_one_too_many():
    state = load("survivalist").start(2, seed=1)
    state.run(
        "fetch [Maroon, Maroon] from bag to wounds, fetch Maroon from bag to drawn disc, resolve drawn disc", seat=0
    )
    assert asked(state)[0] == "A fourth maroon wound: pay 1 med to draw again, or pass out."


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "until your next turn: after an opponent's buy <toy>: gain 1",
            "until their next turn, after an opponent buys a toy, gain 1",
        ),
        (
            "until end of day: instead of anyone's shelve <toy>: do nothing",
            "until the end of the day, whenever anyone would shelve a toy, do nothing instead",
        ),
        ("let prize be coins\nnext time cheer: gain prize", "the next time Red cheers, gain 3"),
        ("at start of your next turn: faint", "at the start of their next turn, faint"),
    ],
)
def test_a_lasting_hook_is_a_sentence(text, said):
    assert in_force(after(text), 1) == (f"Red's effect is in force: {said}.",)


def test_a_lasting_hook_keeps_the_secret_that_it_holds():
    state = after("set code to 2\nlet prize be code\nnext time cheer: gain prize")
    assert [in_force(state, seat)[0].rpartition(", ")[2] for seat in (0, 1)] == ["gain 2.", "gain a number."]


def test_a_resample_goes_on_with_its_seats_story():
    state = after("deal 1 from deck to hand\nnext time cheer: gain 1")
    twin = pickle.loads(pickle.dumps(state.resample(1, seed=4)))
    assert (twin.story(1), in_force(twin, 1), twin.story(0)) == (state.story(1), in_force(state, 1), ())
    twin.play("wait")
    assert texts(twin.story(1)) == [*texts(state.story(1)), "Red waits."]


def test_a_hint_is_told_by_what_it_says():
    state = load("examples/bell-tower").start(2, seed=1)
    state.play("call iron to seat 1")
    has = [name.startswith("Iron") for name in state.evaluate("pieces in beam", seat=1)]
    assert texts(state.story(1))[-3:] == [
        f"A hint says that a bell in Blue's beam {at} {'has' if one else 'does not have'} metal iron."
        for at, one in enumerate(has, 1)
    ]


def test_the_same_step_done_to_several_pieces_is_one_line():
    assert str(after("fetch [Kite, Top] to stall, then shelve stall").story(1)[-1]) == "Red shelves Kite and Top."


def test_a_branch_on_a_secret_is_not_told():
    phrases = {"react": "if code = 1: cheer\nelse: shout"}
    one, other = (after(f"set code to {code}, then react", phrases=phrases) for code in (1, 2))
    assert one.story(1) == other.story(1)
    assert "Red gains 1 coin (now 4)." in texts(one.story(1))
    assert [line.why for line in unfolded(one.story(0))][-1] == "add 1 to coins"


def test_a_hidden_card_is_named_once_it_is_played():
    state = after("fetch Kite to hand, then fetch Top to hand, then tidy 1")
    state.play("shelve Kite")
    assert "Red shelves Kite." in texts(state.story(1))
    assert ["Top" in " ".join(texts(state.story(seat))) for seat in (0, 1, None)] == [True, False, False]


def test_a_piece_is_not_taken_for_the_player_of_its_name():
    state = after("fetch Kite to stall, then shelve stall", wording={"players": {"name": ["Kite", "Bo"]}})
    assert "Kite shelves a kite toy." in texts(state.story(1))


def test_why_quotes_the_line_that_called_for_it():
    assert after("gain 1 per coin").story(1)[-1].why == "gain 1 per coin"


def test_the_end_splits_each_score_and_breaks_the_tie():
    state = after("gamble\nas seat 1: gain 2")
    for _ in range(3):
        state.play(state.legal_moves()[0])
    red = next(line for line in state.story(0) if line.kind == "result" and line.seat == 0)
    assert texts([red]) == ["Red's points: 2.", "Gamble: +2"]
    verdict = 'Blue and Red are level on points (2 each), so "savings" decides: Blue wins, 3 to 2.'
    assert str(state.story(0)[-1]) == verdict


def test_a_tie_for_a_lower_place_is_explained_too():
    state = game(players=3).start(3, seed=1)
    state.run("gain 5\nas seat 2: cheer", seat=0)
    while not state.is_over:
        state.play("wait")
    assert str(state.story(0)[-2]) == 'Yellow is ahead of Blue on "savings", 4 to 3.'


def test_a_story_follows_undo_and_copies():
    state = game().start(2, seed=1)
    before, copy = state.story(0), state.copy()
    state.play("wait")
    assert (str(state.story(0)[-1]), copy.story(0)) == ("Red waits.", before)
    state.undo()
    assert state.story(0) == before


@pytest.mark.parametrize(
    ("wording", "said"),
    [
        ({"gambel": "x"}, "did you mean `gamble`"),
        ({"gamble": "{you"}, "has no partner"),
        ({"gamble": "{if coins > 1}rich"}, "has no end"),
        ({"gamble": "{coinz}"}, "coinz"),
        ({"gamble": {"ask": ["one", "two"]}}, "which has 1"),
        ({"players": {"name": ["Ann", "ann"]}}, "a name of their own"),
    ],
)
def test_a_mistake_in_wording_is_reported(wording, said):
    with pytest.raises(boardrules.LoadError, match=said):
        game(wording=wording)


def hidden(machine):
    return " ".join(machine.design(piece).name for piece in machine.contents(1))


@pytest.mark.parametrize(
    ("where", "leaking", "said"),
    [
        ("wording.narrator.told_change", lambda speaker, *_: hidden(speaker.machine), "its story has"),
        ("moves.labels", lambda _, machine, decision: [hidden(machine)] * len(decision.options), "labels of moves"),
    ],
)
def test_the_leak_law_compares_stories_and_labels(monkeypatch, where, leaking, said):
    state = after("deal 1 from deck to hand")
    state.play("wait")
    assert compare_twins(state)
    monkeypatch.setattr(f"boardrules.{where}", leaking)
    assert said in str(compare_twins(state).violation)
