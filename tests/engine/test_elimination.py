"""Leaving the game, and `stop your turn`."""

import pytest

import boardrules
from tests.engine.sandbox import begin, future, run, sandbox, turn_order, value
from tests.tiny import play, texts


def phased(phases, more="", **cards):
    return sandbox(f"{{phases: {{{phases}}}, {more}}}", **cards)


QUIT = "actions: {quit: 'eliminate you, then mark 1, then may mark 2'}"


@pytest.mark.parametrize(
    "turn",
    [
        "actions: [quit, wait], take: any number",
        "actions: [quit, wait], take: 3",
        "phases: {first: {actions: quit}, second: mark 9, third: {actions: wait}}",
        "phases: {again: {until: trail = 7, actions: quit}}",
    ],
)
def test_text_that_has_started_finishes_and_then_the_turn_ends(turn):
    state = play(begin(phased(f"round: {{turns: players, {turn}}}", QUIT), players=3), "quit", "mark 2")
    assert (state.player, value(state, "trail")) == (1, 12)


@pytest.mark.parametrize("rule", ["before turn if you is seat 1", "whenever you is seat 1 and turns taken = 1"])
def test_a_player_who_falls_as_their_turn_starts_does_nothing_in_it(rule):
    game = phased("round: {turns: players, do: mark 1, actions: wait}", f"rules: '{rule}: eliminate you'")
    state = begin(game, players=3)
    assert (turn_order(state), value(state, "trail")) == ([0, 2], 11)


def test_the_end_of_their_turn_is_heard_but_asks_them_nothing_and_cannot_make_them_win():
    rules = "rules: {a: 'after turn: mark 5', b: 'after turn: draw 1 or gain 1', c: 'after turn: win'}"
    state = begin(sandbox(rules), "eliminate you", players=3)
    assert (state.player, value(state, "trail"), texts(state)[0]) == (1, 5, "wait")


def test_a_player_who_falls_while_sealing_a_choice_is_not_asked():
    state = begin(phased("round: {turns: players, sealed: yes, actions: wait}"), "eliminate you", players=3)
    assert turn_order(state) == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "after an opponent's gain <n>: mark 1",
        "after an opponent's gain <n>: may mark 1",
        "instead of anyone's gain <n> while in hand: may mark 1",
        "at start of turn: mark 1",
        "modify anyone's bonus: add 5",
    ],
)
def test_their_pieces_hear_nothing(text):
    state = begin(sandbox("values: {bonus: 1}", Toll=text), "create Toll in table, create Toll in hand", players=3)
    run(run(state, "eliminate you, set trail to 0"), "gain bonus", seat=1)
    assert (state.player, value(state, "[trail, score]", seat=1)) == (1, [0, 1])


def test_their_pieces_hear_their_own_elimination_once():
    state = begin(sandbox(Will="after anyone's eliminate <player>: mark 1"), "create Will in table", players=3)
    assert value(run(state, "eliminate seat 0 twice, eliminate seat 1", seat=2), "trail") == 1


def test_a_waiting_hook_is_dropped_when_its_player_falls():
    game = sandbox("rules: 'after gain <n>: eliminate you'", Echo="after gain <n>: mark 1")
    assert value(begin(game, "create Echo in table, gain 1", players=3), "trail") == 0


ORDERS = {
    "rounds": "round: {repeat: 9, turns: players, actions: wait}",
    "going round": "round: {turns: players, until: turns taken = 20, actions: wait}",
    "by next": "round: {turns: players, next: player after you, until: turns taken = 20, actions: wait}",
}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("seat", [0, 1, 2])
@pytest.mark.parametrize("ending", ["your next turn", "end of your next turn"])
def test_what_waits_for_their_next_turn_ends_when_it_would_have_come(order, seat, ending):
    state = play(begin(phased(ORDERS[order], "values: {toll: 0}"), players=3), *["wait"] * seat)
    text = f"until {ending}: modify anyone's toll: add 1\nat start of your next turn: mark 1\neliminate you"
    tolls = [value(run(state, text, seat=seat), "toll")]
    tolls += [value(play(state, "wait"), "toll") for _ in range(2)]
    assert (tolls, value(state, "trail"), state.view(0).to_dict()["lasting"]) == ([1, 1, 0], 0, [])


def test_their_delayed_effects_happen_unless_they_would_ask():
    state = begin(None, "at end of turn: mark 1\nat end of turn: may mark 2\neliminate you", players=3)
    assert (state.player, value(state, "trail")) == (1, 1)


def test_a_save_keeps_what_is_waiting():
    state = begin(None, "until your next turn: after anyone's wait: mark 1\neliminate you", players=3)
    assert future(boardrules.restore(state.save())) == future(state)


FAINT = "phrases: {faint: 'mark 1, then stop your turn', stumble: 'faint, then mark 9'}"
FREE = "round: {turns: players, actions: [wait, shove], take: any number}"


@pytest.mark.parametrize(
    ("text", "player", "trail"),
    [
        ("stumble, then mark 2", 1, 1),
        ("as each opponent: stumble, then mark 9\\nmark 2", 0, 112),
        ("as each player: stumble\\nmark 2", 1, 1),
        ("as seat 1: as seat 0: stumble\\nmark 2", 1, 1),
        ("gain 1, then mark 2", 0, 12),
    ],
)
def test_stop_your_turn_stops_only_what_runs_as_that_player(text, player, trail):
    game = phased(FREE, f'{FAINT}, actions: {{shove: "{text}"}}', Envy="after an opponent's gain <n>: stumble")
    state = play(begin(game, "create Envy in table of seat 1", players=3), "shove")
    assert (state.player, value(state, "trail")) == (player, trail)


def test_a_player_is_not_asked_again_once_text_that_was_run_has_paused_and_then_eliminated_them():
    state = begin(phased("round: {repeat: 2, turns: players, actions: wait}"), players=3)
    assert play(run(state, "may eliminate you"), "eliminate you").player == 1
    assert play(state, "wait", "wait", "wait", "wait").is_over
