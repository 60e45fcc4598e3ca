"""Prints the CPU seconds that a bot takes over a decision, when it is asked from Python.

python tests/benchmarks/decision_time.py oasis mcts

`bots.py thinking` runs it on the released library too, so it uses only what that had.
"""

import sys
import time

import boardrules
from boardrules.bots import ask, bot_named
from boardrules.simulation import Plan

GAMES = 2


def seconds_a_decision(game, name):
    """It leaves out compiling, and decisions with only one move."""
    bot, times = bot_named(name), []
    Plan(game, 2, "greedy").play(0)
    ask(bot, game.start(2, seed=0), 0, 0)

    def timed(situation, chance):
        started = time.process_time()
        move = bot(situation, chance)
        if len(situation.moves) > 1:
            times.append(time.process_time() - started)
        return move

    for number in range(GAMES):
        Plan(game, 2, [timed, "random"], seed=1000).play(number)
    return sum(times) / len(times)


if __name__ == "__main__":
    print(seconds_a_decision(boardrules.load(sys.argv[1]), sys.argv[2]))
