"""Information-set Monte Carlo tree search, in which everyone plays for their own team."""

from attrs import define, field, frozen

from boardrules.bots.bundled import Bundled
from boardrules.bots.evaluation import leads, total_of, win_or_loss
from boardrules.bots.fingerprints import ABSENT, with_number
from boardrules.bots.protocol import at_least_one
from boardrules.bots.rollouts import Memo, RolloutPolicy, is_choosing_action, new_memo
from boardrules.bots.tree import Tree, edges_of, new_tree, witnesses
from boardrules.bots.world import BotSettings, Chooser, Saved, World, imagine, waiting_instruction
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.subset import mark, release
from boardrules.engine.state.machine import Fault
from boardrules.game import Game

_ROLLOUTS_AN_ITERATION = 2
"""With one, the default is too few for rollouts of several turns to tell good moves from lucky ones."""
_TURNS_AHEAD = 3
"""With one it plays no better than `greedy`, and with five luck hides the differences between moves. So does the luck
of even three, if other phases come between them."""
_FEWEST_FOR_ALL = 16
"""Choices within effects are many, and mostly small. One among fewer moves gets only its share of the rollouts."""
_FARTHEST_UNGUIDED = 60
_PROBES = 4
_VISITS_A_MOVE = 3
"""An evaluation plays better than a node with fewer."""
_NEUTRAL = 0.5
_DECISIVE, _DISTANT = 0.9, 0.1
"""The weights of a win. If one after turns of random play were decisive, a leader would rush to end the game."""
_FINENESS = 1 << 30
"""The subset sorts only by whole numbers."""


@frozen
class Mcts(Bundled):
    """Searches a tree of moves over many imagined states.

    Attributes:
        iterations: How long it searches for a decision; each is two rollouts. With an `evaluation`, a choice within
            an effect gets no more than a sixteenth of them for each move.

    >>> from boardrules.bots import ask
    >>> state = boardrules.load("examples/tic-tac-toe").start(2)
    >>> for square in "a1", "b1", "a2", "b2":
    ...     state.play(f"mark board {square}")
    >>> ask(Mcts(iterations=40), state, seed=0, moves_made=4)
    Move('mark board a3')
    """

    iterations: int = field(default=160, validator=at_least_one)

    @property
    def name(self) -> str:
        return "mcts" if self == Mcts() else f"mcts:{self.iterations}"

    @property
    def chooser(self) -> Chooser:
        return choose_by_search

    def settings(self, game: Game, players: int) -> BotSettings:
        return BotSettings(_ROLLOUTS_AN_ITERATION * self.iterations)


def choose_by_search(world: World, settings: BotSettings, random: RandomBits) -> int:
    """Successive halving at the root, where only the last choice matters. All moves meet the same imagined states."""
    count, rollouts = world.move_count, settings.size
    if world.game.evaluation is not None and not is_choosing_action(world):
        rollouts = min(rollouts, max(count, rollouts * count // _FEWEST_FOR_ALL))
    tree, later, baseline = new_tree(world, rollouts), new_memo(is_general=True), [0.0] * world.game.seats
    search = _Search(world, world.save(), world.player, random, tree, later, [0.0] * count, baseline)
    search.calibrate()
    left = sorted(range(count), key=lambda _: random.below(_FINENESS))[:rollouts]
    while len(left) > 1:
        rounds_to_go = (len(left) - 1).bit_length()
        for _ in range(max(1, rollouts // rounds_to_go // len(left))):
            search.try_each(left)
            rollouts -= len(left)
        left = sorted(left, key=lambda index: -int(search.totals[index] * _FINENESS))
        left = left[: (len(left) + 1) // 2 if rollouts > 0 else 1]
    return left[0]


def _phase_of(world: World) -> int:
    """The innermost that is running."""
    phase = NOTHING
    for depth in range(world.depth):
        if world.routine_at(depth).phase != NOTHING:
            phase = world.routine_at(depth).phase
    return phase


@define(eq=False)
class _Search:
    """The search for one decision."""

    world: World
    real: Saved
    seat: int
    random: RandomBits
    tree: Tree
    later: Memo
    totals: list[float]
    """The rewards of each legal move."""
    baseline: list[float]
    """The lead that each seat usually comes to."""
    scale: float = 1.0
    turns_ahead: int = _TURNS_AHEAD

    def _new_policy(self) -> RolloutPolicy:
        return RolloutPolicy(self.world, self.seat, self.random, new_memo(is_general=False), self.later)

    def calibrate(self) -> None:
        """Sets the baseline and the scale of rewards from a few rollouts."""
        world = self.world
        if world.game.evaluation is not None and all(self._leaves_phase(RandomBits(n)) for n in range(_PROBES)):
            self.turns_ahead = 1
        found: list[list[float]] = []
        for _ in range(_PROBES):
            if imagine(world, self.real, self.seat, self.random):
                policy = self._new_policy()
                try:
                    policy.play(self.random.below(world.move_count))
                    self._play_out(policy)
                    found.append(leads(world))
                except Fault:
                    if not policy.playing:
                        raise
        if found:
            self.baseline = [total_of([one[seat] for one in found]) / len(found) for seat in range(world.game.seats)]
            spread = total_of([abs(one[self.seat] - self.baseline[self.seat]) for one in found]) / len(found)
            self.scale = max(1.0, 2 * spread)

    def _leaves_phase(self, random: RandomBits) -> bool:
        """Whether, in one random line of play, another phase asks something before the seat's next turn."""
        world = self.world
        if not imagine(world, self.real, self.seat, random):
            return False
        phase = _phase_of(world)
        for _ in range(_FARTHEST_UNGUIDED):
            try:
                world.play(random.below(world.move_count))
            except Fault:
                return False
            if world.player != NOTHING and _phase_of(world) != phase:
                return True
            if world.player == NOTHING or (world.player == self.seat and is_choosing_action(world)):
                return False
        return False

    def try_each(self, moves: list[int]) -> None:
        """Makes a rollout for each of some legal moves, in one imagined state."""
        used = mark()
        if imagine(self.world, self.real, self.seat, self.random):
            start, policy = self.world.save(), self._new_policy()
            for index in moves:
                before = mark()
                policy.restore(start)
                self.totals[index] += self._iterate(policy, index)
                release(before)
        release(used)

    def _iterate(self, policy: RolloutPolicy, index: int) -> float:
        paths = [0] * self.world.game.players
        taken: list[tuple[int, int]] = []
        try:
            self._play_observed(policy, index, index + 1, paths)
            self._descend(policy, paths, taken)
            weight = self._play_out(policy)
        except Fault:
            if not policy.playing:
                raise
            return _NEUTRAL
        rewards = self._rewards(weight)
        for seat, arm in taken:
            self.tree.reward(arm, rewards[seat])
        return rewards[self.seat]

    def _descend(self, policy: RolloutPolicy, paths: list[int], taken: list[tuple[int, int]]) -> None:
        """Goes down the tree until a move is tried for the first time, or a node has too few visits to be used."""
        world, tree = self.world, self.tree
        while (seat := world.player) != NOTHING:
            if world.move_count == 1 and not is_choosing_action(world):
                policy.play(0)
                continue
            node, fewest = tree.visit(paths[seat]), 0 if world.game.evaluation is None else _VISITS_A_MOVE
            if node == ABSENT or tree.visits[node] <= fewest * world.move_count:
                return
            edges = edges_of(world)
            index = tree.select(node, edges, self.random)
            if (arm := tree.arm(node, edges[index])) == ABSENT:
                return
            taken.append((seat, arm))
            self._play_observed(policy, index, edges[index], paths)
            if not tree.tries[arm]:
                return

    def _play_observed(self, policy: RolloutPolicy, index: int, edge: int, paths: list[int]) -> None:
        """Makes a move, and extends each seat's path in the tree by what that seat saw of it."""
        world = self.world
        mover, instruction, key = world.player, waiting_instruction(world), world.key(index)
        policy.play(index)
        saw = witnesses(world, instruction, key) | 1 << mover
        for seat in range(len(paths)):
            paths[seat] = with_number(with_number(paths[seat], mover), edge if saw >> seat & 1 else 0)

    def _play_out(self, policy: RolloutPolicy) -> float:
        """With an evaluation, for a few turns. Without, at random for a long way. It gives the weight of a win."""
        world = self.world
        if world.game.evaluation is not None:
            policy.roll_out(taken := policy.turns_so_far(), 1)
            if world.player == NOTHING:
                return _DECISIVE
            policy.roll_out(taken, self.turns_ahead)
            return _DISTANT
        for _ in range(_FARTHEST_UNGUIDED):
            if world.player == NOTHING:
                break
            policy.play(self.random.below(world.move_count))
        return _DECISIVE

    def _rewards(self, weight: float) -> list[float]:
        """From 0 to 1 for each seat. A win or a loss has this weight, and the lead has the rest."""
        rewards = leads(self.world)
        for seat, usual in enumerate(self.baseline):
            gain = (rewards[seat] - usual) / (abs(rewards[seat] - usual) + self.scale)
            ending = win_or_loss(self.world, seat)
            rewards[seat] = _NEUTRAL * (1 + (weight * ending + (1 - weight) * gain if ending else gain))
        return rewards
