import json
import pickle
import random

import attrs
import pytest

import boardrules
from boardrules import PieceView, UsageError, View
from tests.api.voyage import VOYAGE, sample_state, voyage_states
from tests.engine.sandbox import begin, run
from tests.rule_sets import load
from tests.tiny import play, tiny


@pytest.fixture(scope="module")
def states():
    return [sample_state(), *voyage_states(1, 3), *list(voyage_states(2, manual_chance=True))[::5]]


def assert_same(typed, data):
    if attrs.has(type(typed)):
        for key, value in data.items():
            assert_same(getattr(typed, key.replace(" ", "_")), value)
    elif isinstance(data, dict):
        assert list(typed) == list(data)
        for key, value in data.items():
            assert_same(typed[key], value)
    elif isinstance(data, list):
        for one, value in zip(typed, data, strict=True):
            assert_same(one, value)
    else:
        assert typed == data


def pointed(state, text):
    view, move = state.view(state.player), next(move for move in state.legal_moves() if move.text == text)
    return [(target.kind, [part.path for part in view.find(target)]) for target in move.targets]


def test_every_key_is_an_attribute_and_a_view_reads_back_from_json(states):
    for state in states[::3]:
        view = state.view(1)
        assert_same(view, view.to_dict())
        assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view == pickle.loads(pickle.dumps(view))


def test_a_path_leads_to_its_part(states):
    view = states[0].view(0)
    whole = view.to_dict()
    for part in view.parts():
        data = whole
        for key in part.path:
            data = data[key]
        assert_same(part, data)
    assert len({part.path for part in view.parts()}) == len(list(view.parts())) > 20


def test_a_view_is_frozen_and_has_no_hidden_name_and_no_seed():
    state = tiny(VOYAGE).start(2, seed=987654321)
    view = state.view(0)
    assert {(piece.name, piece.type, piece.back) for piece in view.seats[1].zones["hand"].pieces} == {
        (None, None, "card")
    }
    assert view.prompt and state.view(1).prompt is None
    assert not hasattr(view, "seed") and "987654321" not in repr(view) + json.dumps(view.to_dict())
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        view.seat = 1
    view.to_dict()["seats"][0]["counters"].clear()
    assert view == state.view(0) != state.view(1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seat": "0"}, "'0' is not a whole number at seat"),
        ({"phase": "leg"}, "not a list"),
        ({"seats": [{}]}, "seats"),
    ],
)
def test_what_is_not_a_view_is_refused(changes, message):
    with pytest.raises(UsageError, match=message):
        View.from_dict(sample_state().view(0).to_dict() | changes)


def test_targets_are_what_the_arguments_name(states):
    pieces = 0
    for state in (state for state in states if state.player not in (None, boardrules.CHANCE)):
        view = state.view(state.player)
        for move in state.legal_moves():
            for target in move.targets:
                assert [part.path for part in view.find(target)] == list(target.paths) != []
                for piece in view.find(target) if target.kind == "piece" else ():
                    assert (piece.name or f"a {piece.back}") in move.args and move.points_to(piece)
                    pieces += 1
    assert pieces > 50


def test_targets_tell_no_secret(states):
    for state in (state for state in states if state.player not in (None, boardrules.CHANCE)):
        for seed in range(2):
            guess = state.resample(state.player, seed)
            assert [move.targets for move in guess.legal_moves()] == [move.targets for move in state.legal_moves()]


def test_a_move_points_to_every_copy_that_would_do_and_to_no_other():
    given = "fetch Gull to hand, fetch Wind to hand, fetch Gull to hand, fetch Gull to table, set captain to you"
    state = tiny(VOYAGE).start(2, seed=1, at="sailing", given=given)
    move = next(move for move in state.legal_moves() if move.text == "play Gull")
    lit = [part for part in state.view(0).parts() if move.points_to(part)]
    assert [(part.name, part.path[3]) for part in lit] == [("Gull", "hand")] * 2


def test_a_hidden_card_in_a_hand_is_any_of_them():
    state = run(begin(None, "as seat 1: draw 3"), "may choose card from hand of seat 1: move card to discards")
    hand = state.view(0).seats[1].zones["hand"].pieces
    assert state.legal_moves()[0].targets[0].paths == tuple(piece.path for piece in hand)


def test_moves_point_to_seats_and_zones():
    state = run(begin(players=3), "choose player from opponents: gain 1")
    assert pointed(state, "choose seat 2") == [("seat", [("seats", 2)])]
    state = run(begin(), "choose zone from [deck, hand]: gain 1")
    assert pointed(state, "choose hand") == [("zone", [("seats", 0, "zones", "hand")])]


def test_a_move_points_to_an_ability_by_its_holder_name_and_line():
    game = load("survivalist")
    state, dice = game.start(2, seed=1), random.Random(1)
    while not (found := [one for move in state.legal_moves() for one in move.targets if one.kind == "ability"]):
        state.play(dice.choice(state.legal_moves()))
    holder = state.view(state.player).find(found[0])[0]
    text = game.piece(holder.name).text if isinstance(holder, PieceView) else holder.text
    assert f"{found[0].ability}: {found[0].text}" in text


def test_a_move_keeps_its_targets_once_played_or_pickled():
    state = load("examples/tic-tac-toe").start(2)
    move = state.legal_moves()[4]
    state.play(move)
    assert move.targets[0].paths == (("zones", "board", "slots", 4),)
    again = pickle.loads(pickle.dumps(move))
    assert (again.targets, again.player, state.moves[0].targets) == (move.targets, 0, move.targets)


def test_the_seed_and_the_moves_so_far_replay_a_game():
    state = tiny(VOYAGE).start(2)
    while not state.is_over:
        state.play(state.legal_moves()[-1])
    again = tiny(VOYAGE).start(2, seed=state.seed)
    for move in state.moves:
        assert move.player == again.player
        again.play(move)
    assert again.trace() == state.trace()
    opened = boardrules.restore(state.save())
    assert (opened.seed, opened.moves) == (state.seed, state.moves)


def test_the_moves_so_far_leave_out_text_that_was_run_and_what_was_undone():
    state = play(run(play(begin(), "dig"), "gain 1"), "wait", "dig")
    state.undo()
    assert [move.text for move in state.moves] == ["dig", "wait"]


def test_a_resampled_state_does_not_tell_the_real_seed():
    guess = play(begin(), "dig").resample(0, seed=77)
    assert (guess.seed, guess.moves) == (77, ())
