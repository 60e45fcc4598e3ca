"""Choosing, rolling and acting in secret."""

import json

import pytest

from boardrules import RuleError
from boardrules.testing.laws.copy_checks import check_secrecy
from tests.tiny import play, texts, tiny

GAME = """
    name: Safe
    players: 2
    piece types: {{card: {{starts in: table, fields: {{rank: number}}}}}}
    pieces: {{card: [{{name: Ace, rank: 1}}, {{name: Two, rank: 2}}, {{name: Three, rank: 3}}]}}
    zones: {{table: area}}
    dice: {{d3: 1 to 3}}
    counters: {{score: {{of: player}}, code: {{of: player, seen by: owner, max: 3}}}}
    phrases:
      ponder: "as seat 1: may add 1 to score"
      dial: "choose n from 1 to 3, ponder, set code to n, add n to score"
    actions:
      go: {text}
    phases: {{round: {{repeat: 2, turns: players, actions: go}}}}
"""


def start(text, **settings):
    return play(tiny(GAME.format(text=json.dumps(text))).start(2, seed=1, **settings), "go")


def told(state, seat):
    return [(event.text, event.args, event.action, dict(event.details)) for event in state.log(seat)]


def after_each_move(state):
    return [play(state.copy(), move) for move in texts(state)]


@pytest.mark.parametrize(
    "text",
    [
        "choose n from 1 to 3: set code to n",
        "may set code to 2",
        "set code to 1 or set code to 2",
        "choose card from table: set code to rank of card",
        "set code to a roll of d3",
        "roll d3, then set code to that many",
        "set code to a random one of 1 to 3",
        "dial",
    ],
)
def test_the_others_are_not_told_what_is_chosen_or_rolled_in_secret(text):
    first, *others = after_each_move(start(f"in secret: {text}", manual_chance=True))
    assert others
    for other in others:
        assert told(other, 1) == told(first, 1)
        assert other.view(1) == first.view(1)
        assert told(other, 0) != told(first, 0)


def test_a_choice_after_the_block_is_told():
    state = play(start("in secret: may set code to 2\nmay add 1 to score"), "decline", "decline")
    assert [event.text for event in state.log(1)][-3:-1] == [
        "seat 0 decides: something in secret",
        "seat 0 decides: decline",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "in secret: choose n from 1 to 3, ponder, add n to score",
        "in secret: let n be a roll of d3, ponder, add n to score",
        "in secret: choose card from table, ponder, add rank of card to score",
        "in secret: dial",
    ],
)
def test_a_resample_redraws_a_secret_pick_that_a_paused_effect_holds(text):
    def scores(state):
        guesses = (play(state.resample(1, seed), "decline") for seed in range(20))
        return [guess.view(1).seats[0].counters["score"] for guess in guesses]

    first, *others = map(scores, after_each_move(start(text, manual_chance=True)))
    assert set(first) == {1, 2, 3}
    assert others == [first, first]


def test_an_answer_to_a_hook_that_a_secret_effect_sets_off_is_told():
    rule = "    rules: {bonus: 'after ponder: may add 2 to score'}\n"
    state = play(tiny(GAME.format(text="'in secret: ponder'") + rule).start(2), "go", "decline", "add 2 to score")
    assert "seat 0 decides: add 2 to score" in [event.text for event in state.log(1)]


def test_a_secret_block_reads_back_as_it_was_written():
    game = tiny(GAME.format(text="dial"))
    assert str(game.parse("In secret: roll d3")) == "in secret: roll d3"


def test_an_ability_keeps_the_name_in_secret():
    game = tiny("""
        name: Old
        players: 1
        piece types: {card: {abilities: [in secret], starts in: table}}
        pieces: {card: [{name: Spy, text: "in secret: add 1 to score"}]}
        zones: {table: area}
        counters: {score: {}}
        phases: {setup: trigger in secret of first of table}
    """)
    assert game.start(1).view(0).counters["score"] == 1


MISSION = """
    name: Mission
    players: 2
    counters: {{failures: {{seen by: nobody, max: 2}}, tally: {{}}}}
    actions: {{support: do nothing, sabotage: add 1 to failures, wait: do nothing}}
    phases:
      mission: {{turns: "[seat 0]", sealed: {sealed}, secret: yes, actions: [support, sabotage]}}
      debrief: {{turns: players, actions: wait}}
"""


@pytest.mark.parametrize("sealed", ["yes", "no"])
def test_a_secret_phase_hides_which_action_was_taken(sealed):
    one, other = after_each_move(tiny(MISSION.format(sealed=sealed)).start(2))
    assert told(one, 1) == told(other, 1)
    assert "seat 0 decides: sabotage" in [event.text for event in other.log(0)]


def test_a_resample_redraws_a_secret_sealed_answer_that_is_yet_to_be_carried_out():
    game = tiny("""
        name: Bids
        players: 2
        counters: {score: {of: player}}
        actions:
          bid <n>: {choose: {n: 1 to 3}, secret: yes, do: "may add n to score"}
        phases: {auction: {turns: players, sealed: yes, actions: bid}}
    """)

    def guesses(bid):
        state = play(game.start(2), "bid 1", bid)
        return [texts(play(state.resample(0, seed), "decline"))[0] for seed in range(20)]

    assert guesses("bid 2") == guesses("bid 3")
    assert len(set(guesses("bid 2"))) == 3


CURSE = """
    name: Curse
    players: 2
    piece types: {card: {starts in: deck}}
    pieces: {card: [{name: Curse, text: "modify anyone's reach while in deck: set to 1"}, {name: Blank}]}
    zones: {deck: deck, hand: hand}
    values: {reach: 2}
    actions: {step <n>: {choose: {n: 1 to reach}, do: do nothing}}
    phases:
      setup: "as seat 1: deal 1 from deck to hand"
      play: {turns: players, actions: step}
"""


def test_the_error_for_a_hidden_modifier_names_its_card():
    with pytest.raises(RuleError, match=r"`modify anyone's reach while in deck` of Curse .* from deck"):
        play(tiny(CURSE).start(2, manual_chance=True), "draw Blank")


def test_a_resample_is_never_a_deal_that_would_have_been_a_fault():
    state = play(tiny(CURSE).start(2, manual_chance=True), "draw Curse")
    assert all(texts(state.resample(0, seed)) == ["step 1", "step 2"] for seed in range(10))
    assert check_secrecy(state) is None
