"""Measures how strong the bots are, how deadly Survivalist is, and how simulation scales.

python tests/benchmarks/bots.py strength --games 200
python tests/benchmarks/bots.py expert --games 400     # it trains afresh for each game
python tests/benchmarks/bots.py survival --games 100   # of two players, and as many players at each other count
python tests/benchmarks/bots.py solo --games 1000
python tests/benchmarks/bots.py thinking               # beside the released bots, which it takes from git
python tests/benchmarks/bots.py workers                # on a machine that is otherwise idle
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

from released import RELEASED, ROOT, released_checkout

import boardrules
from boardrules.balance.estimates import Sums
from boardrules.balance.wording import amount, percent
from boardrules.bots import Expert
from boardrules.bots.learning.training import train
from boardrules.internals import rulebook_of
from boardrules.simulation import Plan, outcomes, simulate

GAMES = ("oasis", "survivalist")
PAIRS = ("mcts,random", "mcts,greedy", "greedy,random")


def seconds_a_decision(folder, game, name):
    """With the library that is in a folder."""
    program = Path(__file__).resolve().with_name("decision_time.py")
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return float(subprocess.check_output([sys.executable, program, game, name], cwd=folder, env=environment))


def strength(given):
    """Ctrl-C ends a row with the games so far."""
    print("| Game | Bot | Against | Games | Wins | 95% interval | Mean scores |")
    print("| --- | --- | --- | --: | --: | --: | --: |")
    for game in map(boardrules.load, given.game or GAMES):
        for pair in given.pair or PAIRS:
            bot, rival = pair.split(",")
            totals = simulate(Plan(game, 2, [bot, rival], seed=given.seed), given.games, workers=given.workers)
            own, other = totals.bots[bot].to_dict(), totals.bots[rival].to_dict()
            if totals.finished:
                cells = (game.name, f"`{bot}`", f"`{rival}`", totals.finished, f"{own['win_rate']:.0%}")
                interval = "{:.0%} to {:.0%}".format(*own["interval"])
                print(
                    f"| {cells[0]}",
                    *cells[1:],
                    interval,
                    f"{own['mean_score']:.1f} to {other['mean_score']:.1f} |",
                    sep=" | ",
                    flush=True,
                )
            if totals.faulted:
                print(f"{totals.faulted} games faulted", flush=True)


def expert(given):
    """Training includes compiling the learner's kernel, unless that is in the cache."""
    print("| Game | Training games | CPU seconds | Against `random` | Against `greedy` | 95% interval | Mean scores |")
    print("| --- | --: | --: | --: | --: | --: | --: |")
    for name in given.game or ("oasis", "grizzly-end", "examples/buskers"):
        game, started = boardrules.load(name), time.process_time()
        learnt, _ = train(rulebook_of(game), 2, 1, 0, lambda _: None)
        seconds, bot = time.process_time() - started, Expert(learnt=learnt)
        easy, hard = (
            simulate(Plan(game, 2, [bot, rival], seed=given.seed), given.games, workers=given.workers).to_dict()["bots"]
            for rival in ("random", "greedy")
        )
        own, rates = hard["expert"], (f"{one['expert']['win_rate']:.1%}" for one in (easy, hard))
        cells = (f"{learnt.games:,}", f"{seconds:.0f}", *rates, "{:.0%} to {:.0%}".format(*own["interval"]))
        scores = f"{own['mean_score']:.1f} to {hard['greedy']['mean_score']:.1f}"
        print(f"| {name}", *cells, scores, sep=" | ", end=" |\n", flush=True)


def survival(given):
    """Players at one table share their luck, so the intervals are over games."""
    print("| Players | Games | Reach the fifth threat | Survive all seven | Threats survived |")
    print("| --: | --: | --: | --: | --: |")
    for game in map(boardrules.load, given.game or ["survivalist"]):
        for players in given.players or game.player_counts:
            games, later, whole, mean = max(2, 2 * given.games // players), Sums(), Sums(), Sums()
            for outcome in outcomes(Plan(game, players, "greedy", seed=given.seed), games, workers=given.workers):
                scores = outcome.result.scores
                later.add(fmean(score >= 4 for score in scores))
                whole.add(fmean(score == 7 for score in scores))
                mean.add(fmean(scores))
            cells = (percent(later.mean(games)), percent(whole.mean(games)), amount(mean.mean(games)))
            print(f"| {players} | {games}", *cells, sep=" | ", end=" |\n", flush=True)


def solo(given):
    print("| Oasis, alone against | Games | `greedy` wins |")
    print("| --- | --: | --: |")
    for level in ("normal", "hard"):
        plan = Plan(boardrules.load("oasis", options={"solo": level}), 1, "greedy", seed=given.seed)
        seat = simulate(plan, given.games, workers=given.workers).seats[0]
        low, high = (round(100 * end) for end in seat.interval)
        print(f"| `solo={level}` | {seat.games:,} | {seat.win_rate:.0%} ({low} to {high}) |", flush=True)


def thinking(given):
    print(f"| Game | Bot | ms a decision | At {RELEASED} | Times as fast |")
    print("| --- | --- | --: | --: | --: |")
    with released_checkout() as released:
        for game in given.game or GAMES:
            for name in ("greedy", "mcts"):
                now, then = (seconds_a_decision(folder, game, name) for folder in (ROOT, released))
                print(f"| {game} | `{name}` | {1000 * now:.1f} | {1000 * then:.1f} | {then / now:.1f} |", flush=True)


def workers(given):
    """Starting the workers counts, and compiling does not."""
    plan, seconds, totals = Plan(boardrules.load("oasis"), 2, ["greedy", "random"], seed=given.seed), [], []
    simulate(plan, 1)
    for count in (1, 2):
        started = time.perf_counter()
        totals.append(simulate(plan, given.games, workers=count).to_dict())
        seconds.append(time.perf_counter() - started)
        print(f"{given.games} games on {count}: {seconds[-1]:.1f} s")
    print(f"Two workers are {seconds[0] / seconds[1]:.2f} times as fast. Same results: {totals[0] == totals[1]}")


def main():
    measures = {measure.__name__: measure for measure in (strength, expert, survival, solo, thinking, workers)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--game", action="append")
    parser.add_argument("--players", type=int, action="append")
    parser.add_argument("--pair", action="append", metavar="BOT,RIVAL")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    measures[given.measure](given)


if __name__ == "__main__":
    main()
