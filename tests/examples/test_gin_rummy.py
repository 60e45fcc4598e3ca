"""`examples/gin-rummy` beside OpenSpiel's `gin_rummy`. A meld is one action there, and several picks here."""

import random
from collections import Counter

import pyspiel
import pytest

from tests.rule_sets import load
from tests.tiny import EXECUTORS

RANKS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King")
CARDS = [f"{rank} of {suit}" for suit in ("Spades", "Clubs", "Diamonds", "Hearts") for rank in RANKS]
UPCARD, STOCK, PASS, KNOCK, FIRST_MELD = range(52, 57)
PLAIN = {"take the upcard": UPCARD, "draw": STOCK, "pass": PASS, "finish": PASS}
PLAIN |= {"knock": KNOCK, "knock with the upcard": KNOCK}
THEIRS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def cards(state, zone, seat=0):
    return [CARDS.index(name) for name in state.evaluate(zone, seat=seat)]


def melds(state, before, moves, seen):
    """The moves that lead to each meld that can be reached."""
    after = state.copy()
    after.play(moves[-1])
    if laid := before - set(cards(after, "spread", state.player)):
        return {FIRST_MELD + THEIRS.meld_to_int(sorted(laid)): moves}
    found = {}
    for move in map(str, after.legal_moves()):
        assert move != "pass", "a dead end"
        if (picks := frozenset((*moves, move))) not in seen:
            seen.add(picks)
            found |= melds(after, before, (*moves, move), seen)
    return found


def choices(state):
    """Our moves, by OpenSpiel's action."""
    found = {}
    for move in state.legal_moves():
        if move.action == "meld":
            found |= melds(state, set(cards(state, "spread", state.player)), ("meld",), set())
        else:
            found[PLAIN[move.action] if move.action in PLAIN else CARDS.index(move.args[0])] = (str(move),)
    return found


def keen(actions, hand, upcard, chance):
    """Plays to knock, with enough slips to reach every rule."""
    if chance.random() < 0.1:
        return chance.choice(actions)
    if UPCARD in actions and len(actions) > 1:
        better = THEIRS.min_deadwood([*hand, *upcard]) < THEIRS.min_deadwood(hand) - 3
        return UPCARD if better else actions[1]
    if len(hand) > 10 and (KNOCK not in actions or chance.random() < 0.4):
        return min(hand, key=lambda card: THEIRS.min_deadwood([one for one in hand if one != card]))
    return chance.choice([action for action in actions if action != PASS] or actions)


def careless(actions, hand, upcard, chance):
    return chance.choice(actions)


def hoarding(actions, hand, upcard, chance):
    return UPCARD if UPCARD in actions else chance.choice(actions)


def play_beside(game, seed, policy, limit=10):
    """Plays one game in both, and returns the kinds of move that were made."""
    state, chance, made = game.start(2, seed=seed), random.Random(seed), Counter()
    other = pyspiel.load_game("gin_rummy", {"knock_card": limit}).new_initial_state()
    for card in (*cards(state, "hand", 0), *cards(state, "hand", 1), *cards(state, "discards")):
        other.apply_action(card)
    while not state.is_over:
        seat, ours = state.player, choices(state)
        assert (seat, sorted(ours)) == (other.current_player(), other.legal_actions()), (seed, str(other))
        hand = cards(state, "hand", seat)
        action = policy(sorted(ours), hand, cards(state, "top 1 of discards"), chance)
        made[next(move.action for move in state.legal_moves() if str(move) == ours[action][0])] += 1
        for move in ours[action]:
            state.play(move)
        other.apply_action(action)
        if other.is_chance_node():
            other.apply_action(*set(cards(state, "hand", seat)) - set(hand))
    assert other.is_terminal()
    assert list(state.result.scores) == other.returns()
    return made


@pytest.mark.parametrize("executor", EXECUTORS)
@pytest.mark.parametrize(("policy", "games"), [(keen, 1), (careless, 1), (hoarding, 1)])
def test_it_has_the_choices_and_results_of_openspiel(policy, games, executor):
    for seed in range(games):
        play_beside(EXECUTORS[executor](load("examples/gin-rummy")), seed, policy)


@pytest.mark.slow
def test_it_does_so_through_every_rule():
    game, made = load("examples/gin-rummy"), Counter()
    for seed in range(300):
        made += play_beside(game, seed, (keen, keen, keen, careless, hoarding)[seed % 5])
    assert made.keys() == {*PLAIN, "discard", "throw away", "meld", "lay off"}
