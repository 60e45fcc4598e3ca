"""OpenSpiel's own tests and algorithms, run on our games."""

import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts, minimax
from open_spiel.python.observation import make_observation

import boardrules
from boardrules.adapters import openspiel
from tests.adapters.tables import FOLDERS, after, decisions, every_game, fewest, ids, loaded, most_games, step
from tests.tiny import tiny

slow = pytest.mark.slow
Kind = pyspiel.GameType


def made(name, players=None):
    return openspiel.make(loaded(name), players or fewest(name))


def test_the_games_are_found():
    assert {"oasis", "survivalist", "grizzly-end", "kuhn-poker", "connect-four"} <= set(FOLDERS)


@most_games
def test_random_sim_test(name):
    pyspiel.random_sim_test(made(name), num_sims=1, serialize=True, verbose=False)


@slow
@every_game
def test_random_sim_test_at_every_player_count(name):
    for players in loaded(name).player_counts:
        pyspiel.random_sim_test(made(name, players), num_sims=2, serialize=True, verbose=False)


def test_cfr_solves_kuhn_poker():
    game = made("kuhn-poker")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(150):
        solver.evaluate_and_update_policy()
    average = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [average] * 2)
    assert value == pytest.approx([-1 / 18, 1 / 18], abs=1e-4)
    assert exploitability.nash_conv(game, average) < 0.003


@pytest.mark.parametrize(
    ("name", "states", "nash_conv"),
    [
        ("kuhn-poker", 6, 0.916667),
        pytest.param("goofspiel", 81, 1.416667, marks=slow),
        pytest.param("leduc-poker", 468, 4.747222, marks=slow),
    ],
)
def test_nash_conv_of_uniform_play(name, states, nash_conv):
    uniform = policy.TabularPolicy(made(name))
    assert [len(own) for own in uniform.states_per_player] == [states, states]
    assert exploitability.nash_conv(made(name), uniform) == pytest.approx(nash_conv, abs=1e-6)


class Guess(mcts.Evaluator):
    """Values every position alike, which leaves the search all its resampling and none of its rollouts."""

    def evaluate(self, state):
        return [0.0] * state.num_players()

    def prior(self, state):
        return [(action, 1 / len(state.legal_actions())) for action in state.legal_actions()]


def play_ismcts(game, evaluator, simulations, searches):
    """Plays a whole game, searching the decisions that `searches` picks. Returns how many had a real choice."""
    bot = ismcts.ISMCTSBot(game, evaluator, 2.0, simulations, random_state=np.random.RandomState(1))
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))
    state, dice, searched = game.new_initial_state(), random.Random(1), 0
    while not state.is_terminal():
        if not state.is_chance_node() and searches(state):
            searched += len(state.legal_actions()) > 1
            state.apply_action(bot.step(state))
        else:
            step(state, dice)
    assert sum(state.returns()) == pytest.approx(0)
    return searched


@pytest.mark.parametrize("name", ["oasis", "survivalist"])
def test_ismcts_plays_a_seat(name):
    assert play_ismcts(made(name), Guess(), 4, lambda state: state.current_player() == 0) > 15


@slow
@pytest.mark.parametrize("name", ["oasis", "survivalist", "grizzly-end"])
def test_ismcts_plays_every_seat_with_rollouts(name):
    rollouts = mcts.RandomRolloutEvaluator(1, np.random.RandomState(1))
    assert play_ismcts(made(name), rollouts, 3, lambda state: True) > 30


@slow
@pytest.mark.parametrize("name", ["oasis", "survivalist"])
def test_ismcts_searches_deep_enough_to_meet_its_own_nodes_again(name):
    assert play_ismcts(made(name), Guess(), 60, lambda state: True) > 30


def test_ismcts_with_its_own_sampler_calls_a_bet_with_the_king():
    game, dice = made("kuhn-poker"), np.random.RandomState(1)
    state = after(game.new_initial_state(), "draw Jack", "draw King", "bet")
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, dice), 2.0, 20, random_state=dice)
    assert state.action_to_string(bot.step(state)) == "bet"


def test_alpha_beta_finds_the_fork():
    game = made("tic-tac-toe")
    state = after(game.new_initial_state(), *(f"mark board {slot}" for slot in ("a1", "b1", "b2", "c3")))
    value, action = minimax.alpha_beta_search(game, state, maximizing_player_id=0)
    assert value == 1
    assert state.action_to_string(action) in ("mark board a2", "mark board a3")


LEDUC_CARDS = [f"draw {rank} of {suit}" for rank in ("Jack", "Queen", "King") for suit in ("Hearts", "Spades")]


def in_our_words(theirs, action):
    if theirs.get_game().get_type().short_name == "connect_four":
        return f"drop in board {'abcdefg'[action]}1"
    return LEDUC_CARDS[action] if theirs.is_chance_node() else ("fold", "call", "raise")[action]


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("connect-four", 30),
        ("leduc-poker", 600),
        pytest.param("connect-four", 1000, marks=slow),
        pytest.param("leduc-poker", 3000, marks=slow),
    ],
)
def test_move_for_move_beside_openspiels_own(name, games):
    dice, payoffs, game, peer = random.Random(1), set(), made(name), pyspiel.load_game(name.replace("-", "_"))
    for _ in range(games):
        ours, theirs = game.new_initial_state(), peer.new_initial_state()
        while not theirs.is_terminal():
            assert ours.current_player() == theirs.current_player()
            legal = ids(ours)
            assert list(legal) == [in_our_words(theirs, action) for action in theirs.legal_actions()]
            if theirs.is_chance_node():
                assert [odds for _, odds in ours.chance_outcomes()] == [odds for _, odds in theirs.chance_outcomes()]
            action = dice.choice(theirs.legal_actions())
            ours.apply_action(legal[in_our_words(theirs, action)])
            theirs.apply_action(action)
        assert ours.is_terminal()
        assert ours.returns() == theirs.returns()
        payoffs.add(ours.returns()[0])
    assert {game.min_utility(), game.max_utility()} <= payoffs


def check_resampling(game, seed, every):
    sampler = pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0)
    for count, state in enumerate(decisions(game, seed)):
        assert len(state.legal_actions()) == len(state.to_boardrules().legal_moves())
        for seat in range(game.num_players()) if count % every == 0 else ():
            seen = (state.information_state_string(seat), state.observation_tensor(seat), state.legal_actions(seat))
            twin = state.resample_from_infostate(seat, sampler)
            assert (
                twin.information_state_string(seat),
                twin.observation_tensor(seat),
                twin.legal_actions(seat),
            ) == seen
            assert twin.history() == []
            if seat == state.current_player():
                assert ids(twin) == ids(state)


@most_games
def test_states_that_a_seat_cannot_tell_apart_look_the_same(name):
    check_resampling(made(name), seed=1, every=7)


@slow
@every_game
def test_states_that_a_seat_cannot_tell_apart_look_the_same_throughout(name):
    for players in loaded(name).player_counts:
        check_resampling(made(name, players), seed=players, every=1)


def test_after_resampling_an_opponent_knows_its_new_card_and_not_the_old():
    state = after(made("kuhn-poker").new_initial_state(), "draw Jack", "draw King")
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    known = {}
    for _ in range(20):
        twin = after(state.resample_from_infostate(0, sampler), "bet")
        (card,) = twin.to_boardrules().evaluate("hand", seat=1)
        known.setdefault(card, set()).add(twin.information_state_string(1))
    assert {card: len(strings) for card, strings in known.items()} == {"Queen": 1, "King": 1}
    (queen,) = known["Queen"]
    assert "Queen" in queen and "King" not in queen and "Jack" not in queen


def test_a_seat_remembers_what_it_was_asked():
    game = tiny("""
        name: Tell
        players: 1
        piece types: {card: {fields: {rank: number}, starts in: deck}}
        pieces: {card: [{name: Low, rank: 1}, {name: High, rank: 2}]}
        zones: {deck: deck, aside: bag}
        counters: {coins: {of: player}}
        phases:
          play: |
            deal 1 from deck to aside
            as players:
              if sum of rank of aside = 1: may add 1 to coins
              else: may add 2 to coins
        ranking: {coins: {most: coins}}
    """)
    start = openspiel.make(game, 1).new_initial_state()
    low, high = after(start, "draw Low", "decline"), after(start, "draw High", "decline")
    assert list(map(str, low.to_boardrules().log(0))) == list(map(str, high.to_boardrules().log(0)))
    assert low.information_state_string(0) != high.information_state_string(0)


@pytest.mark.parametrize(
    ("name", "chance", "information"),
    [
        ("tic-tac-toe", Kind.ChanceMode.DETERMINISTIC, Kind.Information.PERFECT_INFORMATION),
        ("connect-four", Kind.ChanceMode.DETERMINISTIC, Kind.Information.PERFECT_INFORMATION),
        ("kuhn-poker", Kind.ChanceMode.EXPLICIT_STOCHASTIC, Kind.Information.IMPERFECT_INFORMATION),
    ],
)
def test_game_types(name, chance, information):
    kind = made(name).get_type()
    assert (kind.chance_mode, kind.information, kind.utility) == (chance, information, Kind.Utility.ZERO_SUM)


def test_a_shuffled_pile_in_plain_sight_is_chance_without_secrets():
    game = tiny("""
        name: Open
        players: 1
        piece types: {card: {starts in: stack}}
        pieces: {card: [{name: Ace}, {name: Two, copies: 3}]}
        zones: {stack: pile, out: pile}
        phases: {play: "shuffle stack, then deal 1 from stack to out"}
    """)
    spiel = openspiel.make(game, 1)
    assert spiel.get_type().chance_mode == Kind.ChanceMode.EXPLICIT_STOCHASTIC
    assert spiel.get_type().information == Kind.Information.PERFECT_INFORMATION
    assert [odds for _, odds in spiel.new_initial_state().chance_outcomes()] == [0.25, 0.75]


def test_a_clone_goes_its_own_way_and_an_illegal_action_changes_nothing():
    state = after(made("kuhn-poker").new_initial_state(), "draw Jack", "draw King")
    before = (str(state), state.history())
    for other in (state.clone(), copy.deepcopy(state)):
        other.apply_action(1)
    with pytest.raises(boardrules.IllegalMove, match="action 7 is not legal now: choose from `0: pass`, `1: bet`"):
        state.apply_action(7)
    assert (str(state), state.history()) == before


def test_a_state_pickles_into_another_process():
    state = after(made("kuhn-poker").new_initial_state(), "draw Jack", "draw King", "bet")
    script = "import pickle, sys; s = pickle.load(sys.stdin.buffer); s.apply_action(1); print(s.history(), s.returns())"
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, check=True)
    assert done.stdout.decode().strip() == "[0, 2, 1, 1] [-2.0, 2.0]"


def test_a_game_loads_by_its_string_once_it_is_made():
    game = made("kuhn-poker")
    assert pyspiel.load_game(str(game)) is game is openspiel.make(boardrules.load(FOLDERS["kuhn-poker"]), 2)
    with pytest.raises(boardrules.UsageError, match="call `make` first"):
        pyspiel.load_game("boardrules(rules=unheard_of)")


@pytest.mark.parametrize(
    "wanted",
    [
        {"private_info": pyspiel.PrivateInfoType.ALL_PLAYERS},
        {"private_info": pyspiel.PrivateInfoType.NONE},
        {"public_info": False},
    ],
)
def test_an_unsupported_observer_is_none(wanted):
    assert make_observation(made("kuhn-poker"), pyspiel.IIGObservationType(perfect_recall=False, **wanted)) is None


def test_an_observer_takes_no_parameters():
    with pytest.raises(boardrules.UsageError, match="was given `depth`"):
        make_observation(made("kuhn-poker"), params={"depth": 2})
