"""The bot that looks a short way ahead."""

from random import Random

from attrs import frozen

from boardrules.api.moves import Move
from boardrules.bots.protocol import Situation, below
from boardrules.engine.results import _standings
from boardrules.errors import RuleError


@frozen
class Greedy:
    """Makes the move after which it stands best."""

    def __call__(self, situation: Situation, chance: Random) -> Move:
        moves, seat = situation.moves, situation.seat
        if len(moves) == 1:
            return moves[0]
        world, worths = situation.imagine(chance), []
        for index in range(len(moves)):
            state = world.copy()
            try:
                state.play(state.legal_moves()[index])
                worths.append(_standings(state._play.table())[seat])
            except RuleError:
                worths.append(())
        best = [index for index, worth in enumerate(worths) if worth == max(worths)]
        return moves[best[below(chance, len(best))]]
