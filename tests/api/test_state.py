import copy
import json
import pickle

import pytest

from boardrules import CHANCE, IllegalMove, LoadError, RuleError, UsageError
from tests.api.voyage import voyage_states
from tests.engine.sandbox import begin, future, outlook, run, sandbox, told, turn_order, value
from tests.tiny import play, texts


def everything(state):
    return outlook(state), state.trace(), future(state)


@pytest.mark.parametrize("seed", range(4))
def test_an_unfinished_game_has_moves_with_distinct_texts_and_json_ready_views(seed):
    *during, end = voyage_states(seed, players=3, manual_chance=seed == 0)
    for state in during:
        assert len(set(texts(state))) == len(texts(state)) > 0
        data = [state.view(1).to_dict(), [list(move.args) for move in state.legal_moves()]]
        assert json.loads(json.dumps(data)) == data
        assert (state.is_over, state.result) == (False, None)
    assert (end.is_over, end.player, end.phase, texts(end), end.chance_outcomes()) == (True, None, (), [], [])


def test_a_move_has_its_action_and_arguments():
    move = begin(None, "fetch King to hand").legal_moves()[-1]
    assert (str(move), move.action, move.args) == ("play King", "play", ("King",))


def test_a_move_is_taken_as_itself_or_as_text_in_any_case():
    state = begin(None, "fetch King to hand")
    ends = [outlook(play(state.copy(), move)) for move in (state.legal_moves()[-1], "play King", " PLAY  king ")]
    assert ends == [ends[0]] * 3 != [outlook(state)] * 3


@pytest.mark.parametrize(
    "move", [0, None, b"wait", ["wait"], "", "wait\x1b[2J", "x" * 100_000], ids=lambda move: repr(move)[:12]
)
def test_what_is_not_a_move_is_refused_in_a_few_plain_words(move):
    state = begin()
    with pytest.raises(IllegalMove) as raised:
        state.play(move)
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) < 400
    assert outlook(state) == outlook(begin())


def test_nothing_more_can_be_done_at_the_end_but_undo():
    state = begin()
    turn_order(state)
    for request in (lambda: state.play("wait"), lambda: run(state, "gain 1"), lambda: state.force("deck", "Ace")):
        with pytest.raises(IllegalMove, match="over"):
            request()
    state.undo()
    assert (state.player, state.result) == (1, None)


def test_a_view_is_of_its_moment_and_cannot_be_changed_from_outside():
    state = begin()
    view = state.view(0)
    view.to_dict()["seats"].clear()
    assert view == begin().view(0) != play(state, "dig").view(0)


@pytest.mark.parametrize("seat", [2, -1, CHANCE, None, "0", 0.0])
def test_a_seat_that_nobody_has_is_a_usage_error(seat):
    state = begin()
    requests = [state.view, state.log, lambda seat: state.resample(seat, 1)]
    requests += [lambda seat: state.run("gain 1", seat=seat), lambda seat: state.evaluate("score", seat=seat)]
    for request in requests:
        with pytest.raises(UsageError, match="seat"):
            request(seat)


@pytest.mark.parametrize("wrong", [None, 1.5, ["deck"], b"deck"], ids=repr)
@pytest.mark.parametrize("name", ["run", "evaluate", "force", "names", "resample"])
def test_an_argument_of_the_wrong_type_is_a_usage_error(name, wrong):
    state = begin()
    requests = {
        "run": lambda: state.run(wrong, seat=0),
        "evaluate": lambda: state.evaluate(wrong, seat=0),
        "force": lambda: state.force(wrong, "Ace"),
        "names": lambda: state.force("deck", wrong),
        "resample": lambda: state.resample(0, wrong),
    }
    with pytest.raises(UsageError):
        requests[name]()
    assert state.save() == begin().save()


@pytest.mark.parametrize("clone", [lambda state: state.copy(), copy.copy, copy.deepcopy])
def test_a_copy_is_independent(clone):
    state = begin(None, "draw 3", "choose card from hand, discard card")
    before, other = everything(state), clone(state)
    assert everything(other) == before
    run(play(other, texts(other)[0]), "next time wait: gain 1").force("deck", "King")
    assert everything(state) == before


@pytest.mark.parametrize("manual_chance", [False, True])
def test_a_state_pickles_at_every_step(manual_chance):
    states = list(voyage_states(4, manual_chance=manual_chance))
    for step, state in enumerate(states):
        other = pickle.loads(pickle.dumps(state))
        assert outlook(other) == outlook(state)
        if step % 10 == 0:
            assert everything(other) == everything(state)


def test_a_state_with_a_long_history_pickles():
    state = play(begin(sandbox("phases: {round: {repeat: 900, turns: players, actions: wait}}")), *["wait"] * 1500)
    other = pickle.loads(pickle.dumps(state))
    other.undo()
    assert (other.player, value(other, "round")) == (1, 750)


def test_the_choices_of_run_come_next_and_then_play_goes_on_where_it_was():
    state = run(begin(None, "gain 1 or gain 2"), "mark 1 or mark 2", seat=1)
    assert (state.player, texts(state)) == (1, ["mark 1", "mark 2"])
    assert (play(state, "mark 2").player, texts(state)) == (0, ["gain 1", "gain 2"])
    assert (texts(play(state, "gain 1")), value(state, "[trail, score]")) == (["wait", "dig"], [2, 1])


def test_a_waiting_choice_is_asked_afresh_after_run():
    state = begin(
        None, "fetch Ace to hand, fetch Two to hand", "choose card from hand, discard card", "fetch King to hand"
    )
    assert texts(state) == ["choose Ace", "choose Two", "choose King"]


def test_run_in_the_middle_of_a_payment_cannot_make_it_partial():
    game = sandbox("costs: {card(s): {from: table, paid by: discard it}}")
    state = begin(game, "fetch Ace to table, fetch Two to table, fetch King to table", "pay 2 cards: gain 5")
    run(play(state, "pay King"), "remove table where its rank < 9")
    assert value(state, "[score, count of table]") == [0, 1]


def test_hooks_hear_run_and_a_hook_that_is_run_lasts_for_the_game():
    state = begin(None, "after wait: gain 1", "after gain: mark 1", "gain 5")
    turn_order(state)
    assert value(state, "[score, trail]") == [8, 1111]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("darw 1", LoadError),
        ("played: gain 1", LoadError),
        ("discard this card", LoadError),
        ("draw 1, gain 1 / 0", RuleError),
    ],
)
def test_run_changes_nothing_when_it_fails(text, error):
    state = begin(None, "draw 1")
    before = everything(state), state.save()
    with pytest.raises(error):
        state.run(text, seat=0)
    assert (everything(state), state.save()) == before
    assert value(run(state, "gain 1"), "score") == 1


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("2 + 3 * 4", 14),
        ("not score > 0 and (yes or no)", True),
        ("if score > 0 then red else blue", "blue"),
        ("you", 1),
        ("hand of seat 0", ["King"]),
        ("suit of hand of seat 0", ["blue"]),
        ("score of players", [0, 0]),
        ("every suit", ["red", "blue"]),
        ("first of hand of seat 0 is a card", True),
        ("top of discards", None),
    ],
)
def test_evaluate_sees_everything_and_changes_nothing(text, answer):
    state = begin(None, "fetch King to hand")
    before = state.save()
    found = state.evaluate(text, seat=1)
    assert (found, type(found), state.save()) == (answer, type(answer), before)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("socre", LoadError),
        ("", LoadError),
        ("draw 1", LoadError),
        ("a random one of deck", LoadError),
        ("that many", LoadError),
        ("1 / 0", RuleError),
    ],
)
def test_evaluate_reports_mistakes(text, error):
    with pytest.raises(error):
        begin().evaluate(text, seat=0)


def test_undo_retraces_a_whole_game():
    *earlier, state = voyage_states(6)
    for expected in reversed(earlier):
        state.undo()
        assert (outlook(state), told(state, 0)) == (outlook(expected), told(expected, 0))
    with pytest.raises(IllegalMove, match="no decision"):
        state.undo()


def test_undo_does_not_change_the_luck_or_a_copy():
    state = play(begin(), "dig")
    other, before = state.copy(), everything(state)
    state.undo()
    assert everything(other) == before == everything(play(state, "dig"))


def test_undo_takes_back_run_and_the_chance_that_followed_a_decision():
    state = play(begin(None, "next time draw: gain 1", manual_chance=True), "dig", "draw King")
    state.undo()
    assert (state.player, value(state, "[count of hand, score]")) == (0, [0, 0])
    state.undo()
    assert value(play(state, "dig", "draw King"), "score") == 0


def test_undo_for_a_seat_goes_back_past_the_others():
    state = play(begin(players=3), "dig", "dig", "wait")
    state.undo(seat=1)
    assert outlook(state) == outlook(play(begin(players=3), "dig"))
    with pytest.raises(IllegalMove):
        state.undo(seat=2)


@pytest.mark.parametrize(
    ("text", "fair"),
    [
        ("gain 1", True),
        ("put top of deck under deck", True),
        ("as seat 1: draw 1", False),
        ("look at top of deck", False),
        ("deal 1 from deck to discards", False),
        ("gain a random one of [1, 2]", False),
        ("swap hand with deck", False),
    ],
)
def test_a_fair_undo_is_refused_once_something_hidden_from_the_player_has_been_seen(text, fair):
    state = begin(None, text)
    if fair:
        state.undo(fair=True)
    else:
        with pytest.raises(IllegalMove, match="free look"):
            state.undo(fair=True)
    assert (state.save() == begin().save()) == fair
