"""Laws that hold in every game, checked on seeded random play."""

import json
import pickle
import random
from collections import Counter

import pytest

import boardrules
from boardrules.internals import executor_of
from boardrules.testing.laws.twins import is_settled
from tests.rule_sets import BUNDLED, EXAMPLES, load, random_moves


def tables(names):
    """Each player count compiles anew, so a quick run has only the fewest and the most players."""
    counts = {name: load(name).player_counts for name in names}
    return [
        pytest.param(name, players, marks=[pytest.mark.slow] * (players in counts[name][1:-1]))
        for name in names
        for players in counts[name]
    ]


def census(state):
    """How many of each design there are, in all the zones together."""
    position = state._executor.position
    placed = [(piece, place) for place, pile in enumerate(position.piles) for piece in pile]
    assert sorted(placed) == list(enumerate(position.where))
    return Counter(position.design[piece] for piece, _ in placed)


def outlook(state):
    return state.player, state.legal_moves(), state.view(state.player or 0), state.result


def without_history(save):
    """Forces a save to open from the position that it stores."""
    data = json.loads(save)
    if data["turn"] is None:
        return boardrules.restore(save)
    with pytest.warns(boardrules.SaveWarning):
        return boardrules.restore(json.dumps(data | {"history": ["no such move"]}))


def check_game(game, players, seed, check_invariants=False, forks=2):
    """Forks a game in each way, by turns at the start of a turn and in the middle of an effect, and plays on alike."""
    state, chooser = game.start(players, seed=seed, check_invariants=check_invariants), random.Random(seed)
    pieces, picks, copies = census(state), [], []
    while not state.is_over:
        copies.append((len(picks), state.copy()))
        picks.append(chooser.randrange(len(state.legal_moves())))
        state.play(state.legal_moves()[picks[-1]])
    assert census(state) == pieces
    # Only a game whose text says so can end with no winner, and its places then start at 2.
    best = min(state.result.places + state.result.automatic_places)
    assert best == 1 or (best == 2 and game.name == "Bell Tower")
    chooser.shuffle(copies)
    in_effect, end = 0, outlook(state)
    for wanted in [bool((seed + count) % 2) for count in range(forks)]:
        at, copy = next((fork for fork in copies if is_in_effect(fork[1]) == wanted), copies[0])
        in_effect += is_in_effect(copy)
        save = copy.save()
        ways = [boardrules.restore(save), without_history(save), pickle.loads(pickle.dumps(copy)), copy.copy()]
        now = outlook(copy)
        assert all(outlook(fork) == now for fork in ways)
        assert census(copy) == pieces
        for fork in ways:
            for pick in picks[at:]:
                fork.play(fork.legal_moves()[pick])
            assert outlook(fork) == end
    return in_effect


def is_in_effect(state):
    return not is_settled(executor_of(state))


@pytest.mark.parametrize(("name", "players"), tables(BUNDLED + EXAMPLES))
def test_a_game_finishes_and_plays_on_identically_after_a_copy_or_a_save(name, players):
    in_effect = check_game(load(name), players, seed=players, check_invariants=True)
    assert in_effect or name not in BUNDLED


def test_the_hard_solo_game_does_too():
    assert check_game(load("oasis", solo="hard"), 1, seed=1, check_invariants=True)


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(20))
@pytest.mark.parametrize("name", BUNDLED)
def test_a_thousand_games_of_each(name, batch):
    for seed in range(batch * 50, batch * 50 + 50):
        options = {"solo": ("normal", "hard")[seed // 10 % 2]} if name == "oasis" else {}
        game = load(name, **options)
        check_game(
            game, game.player_counts[seed % len(game.player_counts)], seed, check_invariants=seed % 7 == 0, forks=1
        )


@pytest.mark.parametrize("name", BUNDLED + EXAMPLES)
def test_no_seat_can_tell_a_state_from_its_resamples(name):
    game = load(name)
    players = game.player_counts[min(1, len(game.player_counts) - 1)]
    state, chooser = game.start(players, seed=5), random.Random(5)
    for count, _ in enumerate(random_moves(state, 5)):
        if count < 8 or count % 7 == 0:
            seat = chooser.randrange(players)
            other = state.resample(seat, count)
            assert (other.player, other.view(seat), other.log(seat)) == (
                state.player,
                state.view(seat),
                state.log(seat),
            )
            assert state.player != seat or other.legal_moves() == state.legal_moves()
            assert census(other) == census(state)
            assert outlook(other.resample(seat, 1)) == outlook(state.resample(seat, 1))
            for _ in zip(range(6), random_moves(other, count), strict=False):
                assert other.legal_moves()
