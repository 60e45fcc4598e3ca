import pytest

from boardrules import RuleError
from tests.engine.sandbox import begin, known_to, run, sandbox, told, turn_order, value
from tests.tiny import play, texts


def phased(phases, more="", **settings):
    return begin(sandbox(f"{{phases: {{{phases}}}, {more}}}"), **settings)


@pytest.mark.parametrize(
    ("phases", "trail"),
    [
        ("one: mark 1, two: mark 2", 12),
        ("one: {if: player count > 2, do: mark 1}, two: {if: player count = 2, do: mark 2}", 2),
        ("lap: {repeat: 3, do: mark lap}", 123),
        ("lap: {repeat: 0, do: mark 1}", 0),
        ("lap: {repeat: {2: 2, 3: 5}, do: mark lap}", 12),
        ("lap: {repeat: 2, do: mark 9, phases: {step: {repeat: 2, do: mark step}, rest: mark 7}}", 91279127),
        ("lap: {until: trail > 100, do: mark 1}", 111),
        ("lap: {until: trail = 0, do: mark 1}", 0),
        ("lap: {repeat: 5, until: trail > 10, do: mark lap}", 12),
        ("'lap <x: number>': {for each: '[4, 4, 6]', do: mark x}", 446),
        ("lap <player>: {for each: reversed players, do: mark position of player in players}", 21),
        ("lap <card>: {for each: table of seat 0, do: mark 1}", 0),
        ("lap: {turns: players, do: mark position of you in players, phases: {step: mark 7}}", 1727),
        ("lap: {repeat: 2, do: 'mark lap, stop lap, mark 9'}, last: mark 7", 127),
        ("lap: {phases: {one: 'mark 1, stop phase, mark 9', two: mark 2}}", 12),
        ("lap: {phases: {one: 'mark 1, stop lap', two: mark 9}}, last: mark 7", 17),
        ("lap: {turns: players, do: 'mark 1, stop turn, mark 9'}", 11),
        ("lap: {turns: players, do: 'mark 1, stop game'}, last: mark 9", 1),
    ],
)
def test_phases_run_in_order_and_as_often_as_they_say(phases, trail):
    state = phased(phases)
    assert (state.is_over, value(state, "trail")) == (True, trail)


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ("turns: players", [0, 1, 2]),
        ("turns: reversed players", [2, 1, 0]),
        ("turns: '[seat 1, seat 1, seat 0]'", [1, 1, 0]),
        ("turns: players where its score > 0", []),
        ("turns: players, repeat: 2", [0, 1, 2, 0, 1, 2]),
        ("turns: players, until: sum of score of players = 5", [0, 1, 2, 0, 1]),
        ("turns: players, repeat: 9, until: sum of score of players = 4", [0, 1, 2, 0]),
        ("turns: players, until: sum of score of players = 4, next: player before you", [0, 2, 1, 0]),
        ("turns: players, until: sum of score of players = 4, next: if score < 2 then you else nobody", [0, 0, 1, 1]),
        ("turns: players, sealed: yes, until: sum of score of players > 3", [0, 1, 2, 0, 1, 2]),
    ],
)
def test_the_order_of_turns(keys, order):
    state = phased(f"lap: {{{keys}, actions: wait}}", "actions: {wait: gain 1}", players=3)
    assert turn_order(state) == order


def test_the_order_is_worked_out_when_the_phase_starts():
    more = "actions: {wait: add 1 to score of seat 1}"
    assert turn_order(phased("lap: {repeat: 2, turns: players sorted by (0 - its score), actions: wait}", more)) == [
        0,
        1,
        1,
        0,
    ]


def test_turns_follow_the_controllers_of_a_row_of_pieces():
    game = sandbox("""
        piece types: {pawn: {owned: yes, starts in: table}}
        pieces: {pawn: [{name: Meeple}]}
        zones: {track: {kind: row, size: 4}}
        phases:
          setup: move table of seat 0 to track 4, move table of seat 1 to track 1, move table of seat 2 to track 2
          lap: {turns: track, actions: wait}
    """)
    assert turn_order(begin(game, players=3)) == [1, 2, 0]


def test_turns_within_a_turn_give_the_seat_back():
    state = phased("lap: {turns: players, phases: {ask: {turns: opponents, actions: wait}, close: gain 1}}", players=3)
    assert state.phase == ("lap", "ask")
    assert turn_order(state) == [1, 2, 2, 0, 0, 1]
    assert state.result.scores == (1, 1, 1)


@pytest.mark.parametrize(
    ("take", "moves", "offered"),
    [
        ("2", ["wait", "wait"], ["wait"]),
        ("up to 2", ["wait", "wait"], ["wait", "done"]),
        ("up to 2", ["done"], ["wait", "done"]),
        ("any number", ["wait"] * 5 + ["done"], ["wait", "done"]),
    ],
)
def test_how_many_actions_a_turn_takes(take, moves, offered):
    state = phased(f"lap: {{turns: players, actions: wait, take: {take}}}")
    for move in moves:
        assert (state.player, texts(state)) == (0, offered)
        state.play(move)
    assert state.player == 1


def test_a_turn_does_its_effect_then_its_actions_then_its_phases():
    state = phased(
        "lap: {turns: '[seat 0]', do: mark 1, actions: wait, phases: {tidy: mark 3}}", "actions: {wait: mark 2}"
    )
    assert value(play(state, "wait"), "trail") == 123


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("give you an extra turn", [0, 0, 1, 2]),
        ("give seat 2 an extra turn, give seat 2 an extra turn", [0, 1, 2, 2, 2]),
        ("eliminate seat 1", [0, 2]),
        ("give seat 1 an extra turn, eliminate seat 1", [0, 2]),
        ("stop turn", [1, 2]),
    ],
)
def test_extra_turns_and_elimination(text, order):
    assert turn_order(run(phased("lap: {turns: players, actions: wait}", players=3), text)) == order


def test_an_eliminated_player_named_by_next_is_passed_over():
    phases = "lap: {turns: players, until: sum of score of all players = 3, next: seat 1, actions: wait}"
    state = run(phased(phases, "actions: {wait: gain 1}", players=3, budget=500), "eliminate seat 1")
    assert turn_order(state) == [0, 2, 2]


@pytest.mark.parametrize("keys", ["", ", next: you"])
def test_turns_end_when_everyone_is_eliminated(keys):
    state = phased(
        f"lap: {{turns: players, until: trail = 1, actions: wait{keys}}}", "actions: {wait: eliminate you}", budget=500
    )
    assert turn_order(state) == [0, 1]


def test_an_eliminated_player_is_still_ranked():
    state = begin(None, "gain 3, eliminate you")
    assert turn_order(state) == [1, 1, 1]
    assert state.result.winners == (0,)


def test_an_automatic_player_takes_first_moves_and_is_ranked():
    more = "automatic players: {2: 1, 3: 0}, actions: {wait: gain 2 or gain 1}"
    state = phased("lap: {turns: players, actions: [wait, dig]}", more)
    assert value(state, "[player count, count of players]") == [2, 3]
    assert value(state, "players where it is automatic") == [2]
    result = play(state, "wait", "gain 1", "dig").result
    assert (result.scores, result.automatic_scores, result.places, result.winners) == ((1, 0), (2,), (2, 3), ())


SEALED = """
    actions:
      bid <n>: {choose: {n: 1 to 3}, do: mark n}
      hide <n>: {choose: {n: 1 to 3}, secret: yes, do: do nothing}
      splurge: {cost: 2 pot, do: gain 5}
      quit: stop auction
    counters: {pot: {start: 3}}
    phases:
      auction: {repeat: 2, turns: players, sealed: yes, actions: [bid, hide, splurge, quit]}
"""


def test_sealed_choices_stay_secret_until_all_have_chosen():
    low, high = (play(begin(sandbox(SEALED), players=3), move, "bid 2") for move in ("bid 1", "splurge"))
    assert known_to(low, 2) == known_to(high, 2)
    assert value(low, "trail") == 0
    assert value(play(low, "bid 3"), "trail") == 123
    assert "seat 0 chose: bid 1" in told(low, 2)


def test_a_secret_action_keeps_its_arguments_when_it_is_unsealed():
    one, three = (play(begin(sandbox(SEALED)), move, "bid 2") for move in ("hide 1", "hide 3"))
    assert known_to(one, 1) == known_to(three, 1)
    assert known_to(one, 0) != known_to(three, 0)


def test_a_sealed_choice_that_has_become_too_dear_does_nothing():
    assert value(play(begin(sandbox(SEALED)), "splurge", "splurge"), "[score, score of seat 1, pot]") == [5, 0, 1]


def test_a_sealed_choice_of_a_piece_that_has_since_been_taken_does_nothing():
    phases = "setup: fetch King to hand of seat 1, lap: {turns: players, sealed: yes, actions: [play, dig]}"
    state = play(phased(phases, "actions: {dig: move hand of seat 1 to hand}"), "dig", "play King")
    assert value(state, "hand") == ["King"]


def test_stopping_a_sealed_phase_forgets_its_choices():
    state = play(begin(sandbox(SEALED)), "quit", "bid 1", "bid 2", "bid 3")
    assert value(state, "trail") == 23
    assert [line for line in told(state, 0) if " chose: " in line][2:] == ["seat 0 chose: bid 2", "seat 1 chose: bid 3"]


def test_a_player_who_sits_out_gets_no_more_turns_in_that_phase():
    more = "actions: {wait: 'gain 1, sit out if score > position of you in players'}"
    state = phased("day: {repeat: 2, phases: {lap: {turns: players, until: no, actions: wait}}}", more)
    assert turn_order(state) == [0, 1, 0, 1, 1, 0, 1]


def test_turns_taken_counts_the_turns_that_have_ended_in_this_run():
    state = phased(
        "day: {repeat: 2, phases: {lap: {turns: players, until: turns taken = 3, do: mark turns taken + 1}}}"
    )
    assert value(state, "trail") == 123123


@pytest.mark.parametrize(
    ("text", "places", "decided_by"),
    [
        ("gain 2, as seat 1: gain 1", (1, 2, 3), "points"),
        ("draw 1\nas [seat 0, seat 1]: gain 1", (2, 1, 3), "cards"),
        ("as seat 2: draw 1", (1, 1, 3), "cards"),
        ("do nothing", (1, 1, 1), None),
    ],
)
def test_ranking_goes_key_by_key(text, places, decided_by):
    state = begin(sandbox("ranking: {points: {most: score}, cards: {least: count of hand}}"), text, players=3)
    assert state.result is None
    result = run(state, "stop game").result
    assert (result.places, result.decided_by) == (places, decided_by)


def test_the_score_is_the_first_key_unless_it_is_declared():
    least = "ranking: {debt: {least: score}}"
    assert begin(sandbox(least), "gain 2, stop game").result.scores == (2, 0)
    assert begin(sandbox(least + "\nscore: 10 - score"), "gain 2, stop game").result.scores == (8, 10)


INVARIANTS = """
    invariants:
      light hands: count of hand < 2
      nobody scores: {holds: score = 0, at end of: round}
      no peeking: none of card in hand where any of rival in opponents where rival knows card
"""


def test_an_invariant_must_hold_for_each_player_at_every_decision():
    state = play(begin(sandbox(INVARIANTS), check_invariants=True), "wait", "dig", "wait")
    with pytest.raises(RuleError, match=r"`light hands`.*game.yaml:\d+.*seat 1"):
        state.play("dig")
    assert value(run(state, "draw 2, discard hand"), "count of discards") == 2


def test_an_invariant_for_the_end_of_a_phase_may_be_broken_until_then():
    state = play(begin(sandbox(INVARIANTS), "gain 1", check_invariants=True), "wait")
    with pytest.raises(RuleError, match="nobody scores"):
        state.play("wait")


def test_an_invariant_can_ask_what_a_player_knows():
    state = begin(sandbox(INVARIANTS), "draw 1", check_invariants=True)
    with pytest.raises(RuleError, match="no peeking"):
        run(state, "show hand to seat 1")


def test_invariants_are_checked_only_on_request():
    assert value(begin(sandbox(INVARIANTS), "draw 2"), "count of hand") == 2
