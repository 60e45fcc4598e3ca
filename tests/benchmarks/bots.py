"""Measures how strong the bots are, and how simulation scales. Run it on a machine that is otherwise idle.

python tests/benchmarks/bots.py strength --games 200
python tests/benchmarks/bots.py workers
"""

import argparse
import time

import boardrules
from boardrules.bots import bot_named
from boardrules.simulation import Plan, simulate

GAMES = ("oasis", "survivalist")
PAIRS = ("mcts,random", "mcts,greedy", "greedy,random")


def seconds_a_decision(game, name):
    """CPU time over one game, leaving out decisions with only one move."""
    bot, times = bot_named(name), []

    def timed(situation, chance):
        started = time.process_time()
        move = bot(situation, chance)
        if len(situation.moves) > 1:
            times.append(time.process_time() - started)
        return move

    Plan(game, 2, [timed, "random"]).play(0)
    return sum(times) / len(times)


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
                )
            if totals.faulted:
                print(f"{totals.faulted} games faulted", flush=True)


def thinking(given):
    for game in map(boardrules.load, given.game or GAMES):
        for name in ("greedy", "mcts"):
            print(f"{game.name}, {name}: {seconds_a_decision(game, name):.3f} s a decision")


def workers(given):
    """Starting the workers counts."""
    plan, seconds, totals = Plan(boardrules.load("oasis"), 2, ["greedy", "random"], seed=given.seed), [], []
    for count in (1, 2):
        started = time.perf_counter()
        totals.append(simulate(plan, given.games, workers=count).to_dict())
        seconds.append(time.perf_counter() - started)
        print(f"{given.games} games on {count}: {seconds[-1]:.1f} s")
    print(f"Two workers are {seconds[0] / seconds[1]:.2f} times as fast. Same results: {totals[0] == totals[1]}")


def main():
    measures = {measure.__name__: measure for measure in (strength, thinking, workers)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--game", action="append")
    parser.add_argument("--pair", action="append", metavar="BOT,RIVAL")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    measures[given.measure](given)


if __name__ == "__main__":
    main()
