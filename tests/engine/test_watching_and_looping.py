"""`whenever`, `at end of`, `stop repeating`, `sit out` and actions that show their pieces."""

import pytest

import boardrules
from tests.tiny import play, texts, tiny

GAME = """
    name: Embers
    players: 3
    piece types: {card: {fields: {rank: number}, starts in: hand}}
    pieces: {card: [{name: Ace, rank: 1}, {name: Two, rank: 2}]}
    zones: {hand: hand, vault: {kind: hand}}
    counters: {heat: {of: player}, ash: {of: player}}
    actions:
      wait: do nothing
      stoke: add 7 to heat, then add heat to ash
      leave: sit out
      bury <card>: {choose: {card: hand}, shown: yes, do: move card to vault}
    phases:
      round: {turns: players, until: turns taken = 9, actions: [wait, stoke, leave, bury]}
    rules: "whenever heat >= 3: subtract 3 from heat"
"""


def start():
    return tiny(GAME).start(3, seed=1)


def test_whenever_waits_for_the_effect_and_runs_until_it_is_false():
    state = play(start(), "stoke")
    assert state.evaluate("[heat, ash]", seat=0) == [1, 7]


def test_whenever_watches_every_player():
    state = start()
    state.run("add 4 to heat of seat 2", seat=0)
    assert play(state, "wait").evaluate("heat", seat=2) == 1


def test_a_whenever_that_stays_true_is_an_endless_chain():
    state = tiny(GAME).start(3, seed=1, budget=500)
    state.run("whenever ash = 0: add 1 to heat", seat=0)
    with pytest.raises(boardrules.RuleError, match="has not ended"):
        state.play("wait")


def test_at_end_of_turn_in_an_effect_happens_once_whoever_has_the_turn():
    state = start()
    state.run("do nothing, then if yes: at end of turn: add 1 to ash", seat=1)
    assert [play(state, "wait").evaluate("ash", seat=1) for _ in range(3)] == [1, 1, 1]


def test_at_start_of_your_turn_happens_once_in_text_that_is_run():
    state = start()
    state.run("at start of your turn: add 1 to ash\nat start of your next turn: add 10 to ash", seat=1)
    assert [play(state, "wait").evaluate("ash", seat=1) for _ in range(4)] == [11, 11, 11, 11]


def test_stop_repeating_leaves_the_nearest_loop_as_the_same_player():
    state = start()
    state.run(
        "repeat 2 times:\n  repeat 9 times:\n    add 1 to ash\n    as seat 2: stop repeating\nadd 10 to ash", seat=0
    )
    assert state.evaluate("ash of players", seat=0) == [12, 0, 0]


def test_stop_repeating_needs_a_loop():
    with pytest.raises(boardrules.LoadError, match="nothing is repeating"):
        tiny(GAME).parse("repeat 2 times: next time turn: stop repeating")


@pytest.mark.parametrize(
    "text", ["whenever heat > 1: may wait", "at end of your turn if heat > 1: wait", "repeat while yes: stop repeating"]
)
def test_these_print_as_they_are_written(text):
    assert str(tiny(GAME).parse(text)) == text


def test_who_sits_out_gets_no_more_turns_and_the_phase_ends_with_the_last():
    state = start()
    assert [play(state, move).player for move in ("leave", "wait", "leave", "wait", "leave")] == [1, 2, 1, 1, None]


def test_a_shown_action_shows_its_piece():
    state = start()
    assert "bury Ace" in texts(state)
    assert "Ace in hand of seat 0 is shown to everyone" in map(str, play(state, "bury Ace").log(1))
