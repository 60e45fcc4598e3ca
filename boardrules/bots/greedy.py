"""The greedy bot: a one-move lookahead."""

from random import Random

from attrs import field, frozen

from boardrules.bots.evaluation import relative_value
from boardrules.bots.protocol import Situation, at_least_one, below
from boardrules.bots.rollouts import RolloutFault, RolloutPolicy, is_choosing_action, step
from boardrules.internals import executor_of
from boardrules.moves import Move
from boardrules.play.executors import Executor

_NEAR_THE_END = 3
"""How many times as many samples it takes with the end in sight, where one lucky win would outweigh all else."""


@frozen
class Greedy:
    """Makes the move after which it stands best.

    It follows an action until its own next turn, and a choice within an effect until its choices run out.

    Attributes:
        samples: In how many imagined states it tries each move.

    >>> from boardrules.bots import ask
    >>> state = boardrules.load("examples/tic-tac-toe").start(2)
    >>> for square in "a1", "b1", "a2", "b2":
    ...     state.play(f"mark board {square}")
    >>> ask(Greedy(), state, seed=0, moves_made=4)
    Move('mark board a3')
    """

    samples: int = field(default=1, validator=at_least_one)

    @property
    def name(self) -> str:
        return "greedy" if self == Greedy() else f"greedy:{self.samples}"

    def __call__(self, situation: Situation, chance: Random) -> Move:
        moves = situation.moves
        if len(moves) == 1:
            return moves[0]
        ends = [_ends(situation, chance) for _ in range(self.samples)]
        if any(end.player is None for end in ends[0]):
            ends += [_ends(situation, chance) for _ in range((_NEAR_THE_END - 1) * self.samples)]
        totals = [sum(relative_value(end, situation.seat) for end in some) for some in zip(*ends, strict=True)]
        most = max(totals)
        best = [index for index, total in enumerate(totals) if total == most]
        return moves[best[below(chance, len(best))]]


def _ends(situation: Situation, chance: Random) -> list[Executor]:
    """The position that each legal move leads to in one imagined state."""
    world, policy, ends = executor_of(situation.imagine(chance)), RolloutPolicy(situation, chance), []
    for index in range(len(situation.moves)):
        try:
            step(executor := world.copy(), index)
            ends.append(policy.roll_out(executor, to_next_turn=is_choosing_action(world)))
        except RolloutFault:
            ends.append(world)
    return ends
