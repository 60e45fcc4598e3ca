"""The bot that looks a short way ahead."""

from random import Random

from attrs import field, frozen

from boardrules.api.history import Play
from boardrules.api.moves import Move
from boardrules.bots.appraisal import standing
from boardrules.bots.protocol import Situation, at_least_one, below
from boardrules.bots.stepping import DeadEnd, Whims, at_turn, best_next, step

_FARTHEST = 24


@frozen
class Greedy:
    """Makes the move after which it stands best.

    It follows an action until its own next turn, and a choice within an effect until its choices run out.

    Attributes:
        samples: In how many imagined states it tries each move.
    """

    samples: int = field(default=1, validator=at_least_one)

    @property
    def name(self) -> str:
        return "greedy" if self == Greedy() else f"greedy:{self.samples}"

    def __call__(self, situation: Situation, chance: Random) -> Move:
        moves = situation.moves
        if len(moves) == 1:
            return moves[0]
        totals = [0.0] * len(moves)
        for _ in range(self.samples):
            world, whims = situation.imagine(chance)._play, Whims(chance)
            for index in range(len(moves)):
                try:
                    end = _followed(world, index, whims, chance)
                except DeadEnd:
                    end = world
                totals[index] += standing(end, situation.seat)
        most = max(totals)
        best = [index for index, total in enumerate(totals) if total == most]
        return moves[best[below(chance, len(best))]]


def _followed(world: Play, index: int, whims: Whims, chance: Random) -> Play:
    seat, whole_turn, play, others = world.player, at_turn(world), world.copy(), 0
    step(play, index)
    for _ in range(_FARTHEST):
        if play.player is None or (at_turn(play) if play.player == seat else not whole_turn):
            break
        if play.player != seat:
            step(play, whims.pick(play, others))
            others += 1
        else:
            play = best_next(play, chance)
    return play
