import pytest

from tests.engine.sandbox import begin, known_to, run, sandbox, told, turn_order, value
from tests.tiny import play, texts


def ruled(*hooks, more="", players=2, **cards):
    lines = "".join(f"  {hook}\n" for hook in hooks)
    return begin(sandbox(f"{more}\nrules: |\n{lines}" if hooks else more, **cards), players=players)


def holding(text, zone="table", **settings):
    return run(ruled(Relic=text, **settings), f"fetch Relic to {zone}")


def test_the_stages_are_instead_before_the_event_and_after():
    state = ruled(
        "after ring: mark 4", "before ring: mark 2", "instead of ring: mark 1, ring", more="phrases: {ring: mark 3}"
    )
    assert value(run(state, "ring"), "trail") == 1234


def test_a_replaced_event_is_not_heard():
    state = ruled("instead of gain: mark 1", "instead of gain: mark 2", "before gain: mark 3", "after gain: mark 4")
    assert value(run(state, "gain 1"), "[trail, score]") == [1, 0]


def test_others_may_take_what_a_replacement_does_and_its_result_is_passed_on():
    state = ruled("instead of gain <n>: gain n + 1", "instead of gain <n>: gain n * 3")
    assert value(run(state, "gain 1, mark that many"), "[score, trail]") == [6, 6]


def test_rules_come_first_then_pieces_by_place_then_lasting_hooks_from_the_oldest():
    state = ruled(
        "after gain: mark 1",
        more="zones: {lane: {kind: row, size: 2, of: player}}",
        Left="after gain while in lane: mark 2",
        Right="after gain while in lane: mark 3",
    )
    run(state, "next time gain: mark 4", "next time gain: mark 5")
    run(state, "fetch Right to slot 2 of lane, fetch Left to slot 1 of lane", "gain 1")
    assert value(state, "trail") == 12345


def test_a_stage_collects_its_hooks_when_it_starts():
    state = run(ruled("after gain: fetch Relic to table", Relic="after gain: mark 1"), "gain 1")
    assert value(state, "trail") == 0
    assert value(run(state, "gain 1"), "trail") == 1


def test_each_condition_is_tested_when_its_turn_comes():
    state = ruled("after gain: mark 1", "after gain if trail = 0: mark 9", "after gain if trail = 1: mark 2")
    assert value(run(state, "gain 1"), "trail") == 12


def test_before_hears_the_amount_asked_and_after_the_amount_achieved():
    state = ruled("before draw <n>: mark n", "after draw <n>: mark n")
    assert value(run(state, "draw 8"), "trail") == 86
    assert value(run(state, "draw 2"), "trail") == 862
    assert value(run(state, "draw 0"), "trail") == 862


def test_a_verb_with_per_is_one_event():
    assert value(run(ruled("after gain <n>: mark n"), "gain 1 per deck"), "trail") == 6


def test_a_hook_names_values_designs_and_zones_in_its_slots():
    state = ruled("after gain 2: mark 1", "after discard King: mark 2", "after move <card> to table: mark rank of card")
    run(state, "gain 1, gain 2, fetch Ace to hand, fetch King to hand, discard hand, move top of discards to table")
    assert value(state, "trail") == 129


@pytest.mark.parametrize(("whose", "trail"), [("", 1), ("your ", 1), ("an opponent's ", 2), ("anyone's ", 12)])
def test_whose_events_a_piece_hears(whose, trail):
    state = holding(f"after {whose}gain <n>: mark n")
    assert value(run(run(state, "gain 1"), "gain 2", seat=1), "trail") == trail


def test_a_pieces_hook_runs_as_its_controller_and_a_rules_as_the_actor():
    state = ruled("after draw: gain 1", Relic="after an opponent's draw: gain 10 + count of hand of that player")
    assert value(run(run(state, "fetch Relic to table"), "draw 2", seat=1), "[score, score of seat 1]") == [12, 1]


def test_a_piece_that_nobody_controls_hears_everyone_and_runs_as_the_actor():
    state = holding("after draw while in discards: gain 1", "discards")
    assert value(run(state, "draw 1", seat=1), "[score, score of seat 1]") == [0, 1]


def test_while_in_takes_the_place_of_active_in():
    state = holding("after gain while in discards or hand: mark 1")
    steps = ["gain 1", "move table to hand, gain 1", "discard hand, gain 1"]
    assert [value(run(state, step), "trail") for step in steps] == [0, 1, 11]


def test_a_piece_hears_its_own_arrival():
    state = play(holding("after play this card: gain 2", "hand"), "play Relic")
    assert value(state, "score") == 2


def test_within_requires_and_binds_the_nearest_enclosing_event():
    more = "phrases: {'quest <level: number>': 'if level > 1: quest level - 1\n\ngain 1'}"
    state = ruled("after gain within quest <level>: mark level", more=more)
    assert value(run(state, "gain 1, quest 2"), "trail") == 12


def test_actions_turns_phases_and_the_game_are_events():
    hooks = ["before game: mark 1", "before round: mark 2", "before turn: mark 3", "after wait: mark 4"]
    hooks += ["after turn: mark 5", "after round: mark 6", "after game: mark 7"]
    state = ruled(*hooks, more="phases: {round: {turns: players, actions: wait}}")
    turn_order(state)
    assert value(state, "trail") == 1234534567


def test_a_phase_is_everyones_event():
    state = run(ruled(Relic="after round: gain 1"), "fetch Relic to table of seat 1")
    turn_order(state)
    assert state.result.scores == (0, 3)


def test_a_turn_can_be_replaced():
    assert turn_order(run(ruled(), "next time instead of turn: gain 1", seat=1)) == [0, 0, 1, 0, 1]


@pytest.mark.parametrize(("limit", "times"), [("turn", 6), ("round", 3), ("phase", 3), ("game", 1)])
def test_once_is_for_each_piece(limit, times):
    state = holding(f"after anyone's gain once a {limit}: add 1 to trail", more="actions: {wait: 'gain 1, gain 1'}")
    turn_order(run(state, "fetch Relic to table"))
    assert value(state, "trail") == 2 * times


def test_once_under_a_rule_is_for_each_player():
    state = ruled("after gain once a game: mark 1")
    assert value(run(state, "repeat 2 times: as each player: gain 1"), "trail") == 11


def test_stop_skips_the_after_hooks_of_all_that_it_ends():
    hooks = ["after outer: mark 9", "after inner: mark 8", "after wait: mark 3"]
    more = "phrases: {outer: 'inner, mark 7', inner: 'mark 1, stop outer'}\nactions: {wait: 'outer, mark 2'}"
    assert value(play(ruled(*hooks, more=more), "wait"), "trail") == 123


def test_a_before_hook_can_stop_its_event_and_stop_outside_it_does_nothing():
    state = ruled("before gain: stop gain", "before gain: mark 9")
    assert value(run(state, "gain 3, mark that many + 1", "stop draw, mark 2"), "[score, trail]") == [0, 12]


def test_text_that_has_started_finishes_wherever_its_piece_goes():
    state = holding("played: remove this card, gain 1\nplayed: gain 2", "hand")
    assert value(play(state, "play Relic"), "[score, count of table]") == [3, 0]


def test_triggering_a_hidden_piece_runs_as_the_actor_and_shows_it():
    game = sandbox("pieces: {card: [{name: Relic, played: gain rank, rank: 4}]}")
    state = begin(game)
    state.force("deck", "Relic")
    run(run(state, "draw 1"), "trigger played of hand of seat 0", seat=1)
    assert value(state, "[score, score of seat 1]") == [0, 4]
    assert "Relic in hand of seat 0 is shown to everyone" in told(state, 1)


def test_a_declined_optional_hook_is_not_used_and_replaces_nothing():
    state = run(holding("instead of gain <n> once a game: may draw n"), "gain 2")
    assert texts(state) == ["Relic: draw 2", "decline"]
    play(run(play(state, "decline"), "gain 1"), "Relic: draw 1")
    assert value(run(state, "gain 4"), "[score, count of hand]") == [6, 1]


def test_an_optional_hook_asks_its_controller_out_of_turn():
    state = run(run(ruled(Relic="after an opponent's wait: may gain 1"), "fetch Relic to table", seat=1))
    assert play(state, "wait").player == 1
    assert value(play(state, "Relic: gain 1"), "score of seat 1") == 1


def test_an_optional_hook_that_cannot_be_paid_is_not_offered():
    state = run(holding("after draw: may pay 2 score: mark 1"), "draw 1")
    assert "wait" in texts(state)
    assert len(texts(run(state, "gain 2, draw 1"))) == 2


AMBUSH = """
    pieces:
      card:
        - name: Ambush
          copies: 2
          text: "after an opponent's wait while in hand: may discard this card, then gain 3"
"""


def dealt(*cards):
    state = begin(sandbox(AMBUSH), players=3)
    state.force("deck", cards)
    return play(run(state, f"draw {len(cards)}", seat=2), "wait")


def test_a_hidden_optional_hook_asks_whoever_might_hold_it():
    armed, unarmed = dealt("Ambush"), dealt("Ace")
    assert (armed.player, unarmed.player) == (2, 2)
    assert (len(texts(armed)), texts(unarmed)) == (2, ["decline"])
    assert known_to(armed, 0) == known_to(unarmed, 0)
    assert known_to(play(armed, "decline"), 0) == known_to(play(unarmed, "decline"), 0)
    assert armed.player == 1


def test_a_used_hidden_hook_does_not_tell_whether_there_is_another():
    two, one = dealt("Ambush", "Ambush"), dealt("Ambush", "Ace")
    for state in (two, one):
        state.play(state.legal_moves()[0])
    assert known_to(two, 0) == known_to(one, 0)
    two.play(two.legal_moves()[0])
    assert (value(two, "score of seat 2"), two.player) == (6, 1)


def test_modifiers_apply_in_a_fixed_order_however_they_are_listed():
    hooks = [f"modify reach: {how}" for how in ("multiply by 3", "subtract 1", "add 4", "set to 2")]
    more = "values: {reach: 50}"
    assert value(ruled(*hooks, more=more), "reach") == 15
    assert value(ruled("modify reach: at least 20", *hooks, more=more), "reach") == 20
    assert value(ruled("modify reach: at most 9", "modify reach: at least 20", *hooks, more=more), "reach") == 9


def test_a_modifier_is_worked_out_afresh_for_the_player_who_asks():
    state = holding("modify an opponent's reach if score of that player > 1: add score", more="values: {reach: 5}")
    run(state, "gain 3")
    assert value(state, "[reach, reach of seat 1]") == [5, 5]
    assert value(run(state, "gain 2", seat=1), "[reach, reach of seat 1]") == [5, 8]


def test_a_value_about_a_piece_belongs_to_its_controller():
    state = holding("modify power of <card>: add 1", more="values: {power of <card>: rank of card}")
    run(state, "fetch King to table, fetch Two to table of seat 1")
    assert value(state, "[highest of power of table of seat 0, power of first of table]", seat=1) == [10, 2]


def test_a_modifier_that_reads_its_own_value_does_not_see_itself():
    assert value(ruled("modify reach: add reach", more="values: {reach: 5}"), "reach") == 10


@pytest.mark.parametrize(
    ("ending", "turns"),
    [
        ("end of turn", 1),
        ("end of your turn", 1),
        ("turn", 1),
        ("your next turn", 2),
        ("end of your next turn", 3),
        ("end of round", 2),
        ("end of phase", 2),
        ("round", 2),
        ("end of game", 6),
    ],
)
def test_how_long_until_lasts(ending, turns):
    state = begin(None, f"until {ending}: after anyone's wait: gain 1")
    turn_order(state)
    assert state.result.scores == (turns, 0)


def test_a_lasting_hook_keeps_its_names_and_outlives_its_piece():
    text = "played:\n  let bonus be count of deck\n  next time draw: gain bonus\n  remove this card"
    state = play(holding(text, "hand"), "play Relic")
    assert [hook["seat"] for hook in state.view(1).to_dict()["lasting"]] == [0]
    run(run(state, "draw 1", seat=1), "draw 1, draw 1")
    assert (value(state, "[score, score of seat 1]"), state.view(1).to_dict()["lasting"]) == ([6, 0], [])


def test_a_lasting_modifier_ends():
    state = run(ruled(more="values: {reach: 5}"), "until your next turn: modify reach: add 1")
    assert [value(play(state, "wait"), "reach") for _ in range(2)] == [6, 5]


def test_a_declined_next_time_waits_for_the_next():
    state = play(begin(None, "next time draw: may gain 1", "draw 1"), "decline")
    assert value(run(play(run(state, "draw 1"), "gain 1"), "draw 1"), "score") == 1
    assert "wait" in texts(state)
