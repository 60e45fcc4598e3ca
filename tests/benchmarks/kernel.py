"""Measures random play in each executor, and compiling. Run it with `make bench` on an idle machine.

All is on one core and in CPU time. The ways of playing a game are timed in turn, and the best round of each is kept.
"""

import os
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pyspiel
from catanatron import Color, Game, RandomPlayer

sys.path.insert(0, str(Path(__file__).parents[2]))

import boardrules
from boardrules.internals import rulebook_of
from boardrules.simulation import Plan, simulate
from tests.benchmarks.loading import card
from tests.rule_sets import EXAMPLES, load

ROUNDS = 5
SECONDS = 0.15
KERNEL_SECONDS = 0.6
"""Longer, since each call of `simulate` also replays a few games in Python."""


def seconds(action):
    started = time.process_time()
    return action(), time.process_time() - started


def for_a_while(play):
    """Does some work again and again, and adds up what it counts."""
    done, chooser, until = 0, random.Random(0), time.monotonic() + SECONDS
    while time.monotonic() < until:
        done += play(chooser)
    return done


def from_python(game, players, chooser):
    state, decisions = game.start(players, seed=chooser.getrandbits(32), check_invariants=True), 0
    while not state.is_over:
        state.play(chooser.choice(state.legal_moves()))
        decisions += 1
    return decisions


def catanatron(chooser):
    game = Game([RandomPlayer(color) for color in Color], seed=chooser.getrandbits(32))
    game.play()
    return len(game.state.actions)


def simulating(plan, per_game=False):
    """A call of `simulate` that takes long enough to be timed, and counts its decisions or its games."""

    def play(games):
        totals = simulate(plan, games, workers=1).to_dict()
        assert totals["games"] == games
        return games if per_game else totals["moves"]["mean"] * games

    games = 200
    while seconds(partial(play, games))[1] < KERNEL_SECONDS:
        games *= 2
    return partial(play, games)


def best_rates(*plays):
    rounds = [[seconds(play) for play in plays] for _ in range(ROUNDS)]
    return [max(done / taken for done, taken in own) for own in zip(*rounds, strict=True)]


def compile_seconds(game, players):
    """What a first run takes beyond a second, with an empty cache and the game's Python already compiled."""
    from_python(game, players, random.Random(0))
    first, second = (seconds(partial(simulate, Plan(game, players), 100, workers=1))[1] for _ in range(2))
    return first - second


def compare_executors(names):
    print("| Game | Players | Interpreter | Python compiler | Kernel | To Python | To Catanatron | Compiling, s |")
    print("| --- |" + " --: |" * 7)
    for name in names:
        game = load(name)
        players, slow = max(count for count in game.player_counts if count <= 4), rulebook_of(game).interpreted()
        compiling = compile_seconds(game, players)
        loops = (partial(from_python, one, players) for one in (boardrules.Game(slow), game))
        plays = [*(partial(for_a_while, play) for play in (*loops, catanatron)), simulating(Plan(game, players))]
        interpreter, python, theirs, kernel = best_rates(*plays)
        rates = " | ".join(f"{rate:,.0f}" for rate in (interpreter, python, kernel))
        ratios = f"{kernel / python:.0f} | {kernel / theirs:.1f} | {compiling:.1f}"
        print(f"| {name.removeprefix('examples/')} | {players} | {rates} | {ratios} |", flush=True)


def compare_with_openspiel(rollouts=40_000):
    """A search of one simulation does nothing but its evaluator's rollouts from the start."""
    peer = pyspiel.load_game("connect_four")
    bot = pyspiel.MCTSBot(peer, pyspiel.RandomRolloutEvaluator(rollouts, 0), 2, 1, 100, False, 0, False)
    ours = simulating(Plan(load("examples/connect-four"), 2), per_game=True)
    mine, theirs = best_rates(ours, lambda: bot.mcts_search(peer.new_initial_state()).explore_count * rollouts)
    print(f"\nConnect four, games a second: {mine:,.0f}, and OpenSpiel in C++ {theirs:,.0f}: {mine / theirs:.2f}")


def compile_many_cards(count=5000):
    chance = random.Random(1)
    cards = {"name": "Many", "pieces": {"creature": [card(number, chance) for number in range(count)]}}
    taken = compile_seconds(boardrules.load("oasis", expansions=[cards]), 2)
    print(f"Compiling Oasis with {count:,} more cards: {taken:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["BOARDRULES_CACHE"]:
        compare_executors(sys.argv[1:] or ("oasis", "survivalist", "grizzly-end", *EXAMPLES))
        compare_with_openspiel()
        if not sys.argv[1:]:
            compile_many_cards()
