"""The greedy bot: a one-move lookahead."""

from attrs import field, frozen

from boardrules.bots.bundled import Bundled
from boardrules.bots.evaluation import relative_value
from boardrules.bots.protocol import at_least_one
from boardrules.bots.rollouts import RolloutPolicy, is_choosing_action, new_memo
from boardrules.bots.world import BotSettings, Chooser, Saved, World, imagine
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.subset import mark, release
from boardrules.engine.state.machine import Fault
from boardrules.game import Game

_NEAR_THE_END = 3
"""How many times as many samples it takes with the end in sight, where one lucky win would outweigh all else."""


@frozen
class Greedy(Bundled):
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

    @property
    def chooser(self) -> Chooser:
        return choose_greedily

    def settings(self, game: Game, players: int) -> BotSettings:
        return BotSettings(self.samples)


def choose_greedily(world: World, settings: BotSettings, random: RandomBits) -> int:
    real, seat, totals = world.save(), world.player, [0.0] * world.move_count
    samples = settings.size * (_NEAR_THE_END if _sample(world, real, seat, random, totals) else 1)
    for _ in range(samples - 1):
        _sample(world, real, seat, random, totals)
    most = max(totals)
    best = [index for index, total in enumerate(totals) if total == most]
    return best[random.below(len(best))]


def _sample(world: World, real: Saved, seat: int, random: RandomBits, totals: list[float]) -> bool:
    """Adds what each legal move is worth in one imagined state. It tells whether any led to the end of the game."""
    used, ended = mark(), False
    if imagine(world, real, seat, random):
        start, turns, memo = world.save(), int(is_choosing_action(world)), new_memo(is_general=False)
        policy = RolloutPolicy(world, seat, random, memo, memo)
        for index in range(len(totals)):
            before = mark()
            policy.restore(start)
            try:
                policy.play(index)
                policy.roll_out(policy.turns_so_far(), turns)
            except Fault:
                if not policy.playing:
                    raise
                policy.restore(start)
            totals[index] += relative_value(world, seat)
            ended = ended or world.player == NOTHING
            release(before)
    release(used)
    return ended
