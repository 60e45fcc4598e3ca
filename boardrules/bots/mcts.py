"""Information-set Monte Carlo tree search, with a tree for each seat.

A node is a seat's decision, known by the moves that it has witnessed since the root and by what it holds. So
nobody in the search answers a sealed choice, and everyone plays for their own team.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from math import log, sqrt
from random import Random

from attrs import Factory, define, field, frozen

from boardrules.bots.evaluation import leads, win_or_loss
from boardrules.bots.protocol import Situation, at_least_one, below
from boardrules.bots.rollouts import RolloutFault, RolloutPolicy, is_choosing_action, step, waiting_ask
from boardrules.engine.core.code import Ask, Asking
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.describe.decisions import PASS
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.layout import Layout
from boardrules.internals import executor_of, move_keys, paused_at
from boardrules.moves import Move
from boardrules.play.executors import Executor

_UNSEEN = -1


class TreeKeys:
    """Makes the keys of a search tree's nodes and edges from what one seat can see."""

    def __init__(self, layout: Layout) -> None:
        self._watchers = [place.watchers for place in layout.places]
        self._private = [
            [at for at, watchers in enumerate(self._watchers) if watchers >> seat & 1 and not watchers & layout.public]
            for seat in range(layout.players)
        ]

    def private_pieces(self, executor: Executor, seat: int) -> Hashable:
        """What the seat has in the places that not everyone sees."""
        design, piles = executor.position.design, executor.position.piles
        return tuple(tuple(design[piece] for piece in piles[place]) for place in self._private[seat])

    def moves(self, executor: Executor, seat: int) -> list[Hashable]:
        """A different key for each legal move. Pieces go by design and place, since resampling trades designs."""
        ask, where = waiting_ask(executor), paused_at(executor)
        if ask is None:
            return [(where, index, len(executor.keys)) for index in range(len(executor.keys))]
        edges = [key and (key[0], *self._arguments(executor, ask, key, seat)) for key in move_keys(executor)]
        met: Counter[Hashable] = Counter()
        found: list[Hashable] = []
        for edge in edges:
            met[edge] += 1
            found.append((where, edge, met[edge]))
        return found

    def _arguments(self, executor: Executor, ask: Ask, key: Datum, seat: int) -> Iterator[Hashable]:
        position = executor.position
        for parameter, value in zip(ask.offers[key[0]].parameters, key[1], strict=True):
            if parameter.type.kind is Kind.PIECE and value != NOTHING:
                yield position.design[value] if self._knowers(executor, value) >> seat & 1 else _UNSEEN
                yield position.where[value]
            elif parameter.type.kind is Kind.ABILITY:
                yield ability_parts(value)[0]
            elif parameter.type.kind is not Kind.LIST:
                yield value

    def _knowers(self, executor: Executor, piece: int) -> int:
        return self._watchers[executor.position.where[piece]] | executor.position.seen.get(piece, 0)

    def witnesses(self, ask: Ask | None, key: Datum, after: Executor) -> int:
        """The seats that can tell which move has just been made, as a bit mask."""
        if ask is None or key is PASS:
            return -1
        offer, seats = ask.offers[key[0]], -1
        if ask.mode is Asking.SEAL or offer.secret:
            return 0
        for parameter, value in zip(offer.parameters, key[1], strict=True):
            if parameter.type.kind is Kind.PIECE and value != NOTHING:
                seats &= self._knowers(after, value)
        return seats


_EXPLORATION = 0.45
_FARTHEST_UNGUIDED = 60
_PROBES = 4


@frozen
class Mcts:
    """Searches a tree of moves over many imagined states.

    Attributes:
        iterations: How many rollouts it makes for a decision.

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

    def __call__(self, situation: Situation, chance: Random) -> Move:
        moves = situation.moves
        return moves[0] if len(moves) == 1 else moves[_Search(situation, chance).best(self.iterations)]


@define
class _Arm:
    """The statistics of one move at one node."""

    tries: int = 0
    total: float = 0
    offers: int = 0
    """How often the move was legal, which in a game of hidden things is not every time."""

    def upper_bound(self) -> float:
        return self.total / self.tries + _EXPLORATION * sqrt(log(self.offers) / self.tries)


@define
class _Node:
    visits: int = 0
    arms: dict[Hashable, _Arm] = Factory(lambda: defaultdict(_Arm))


class _Search:
    """The search for one decision. A world is one imagined state: a determinization."""

    def __init__(self, situation: Situation, chance: Random) -> None:
        self._situation, self._seat, self._chance = situation, situation.seat, chance
        self._worlds: list[tuple[Executor, RolloutPolicy]] = []
        start = self._world(0)[0]
        self._keys = TreeKeys(start.root.rulebook.layouts[situation.players])
        self._guided = start.program.model.evaluation is not None
        self._nodes: dict[Hashable, _Node] = defaultdict(_Node)
        self._paths: dict[Hashable, int] = {}
        self._baseline, self._scale = leads(start), 1.0
        self._calibrate(start)

    def _world(self, number: int) -> tuple[Executor, RolloutPolicy]:
        if number == len(self._worlds):
            world = executor_of(self._situation.imagine(self._chance))
            self._worlds.append((world, RolloutPolicy(self._situation, self._chance)))
        return self._worlds[number]

    def _calibrate(self, start: Executor) -> None:
        """Sets the baseline and the scale of rewards from a few rollouts."""
        found = []
        for _ in range(_PROBES):
            executor = start.copy()
            try:
                step(executor, below(self._chance, len(executor.keys)))
                found.append(leads(self._played_out(executor, RolloutPolicy(self._situation, self._chance))))
            except RolloutFault:
                continue
        if found:
            self._baseline = [sum(column) / len(found) for column in zip(*found, strict=True)]
            spread = sum(abs(one[self._seat] - self._baseline[self._seat]) for one in found) / len(found)
            self._scale = max(1.0, 2 * spread)

    def best(self, iterations: int) -> int:
        """Successive halving at the root, where only the last choice matters. All moves meet the same worlds."""
        count = len(self._situation.moves)
        left = sorted(range(count), key=lambda _: self._chance.random())[:iterations]
        totals, number = [0.0] * count, 0
        while len(left) > 1:
            rounds_to_go = (len(left) - 1).bit_length()
            for _ in range(max(1, iterations // rounds_to_go // len(left))):
                for index in left:
                    totals[index] += self._iterate(*self._world(number), index)
                number, iterations = number + 1, iterations - len(left)
            left.sort(key=lambda index: -totals[index])
            del left[(len(left) + 1) // 2 if iterations > 0 else 1 :]
        return left[0]

    def _iterate(self, world: Executor, policy: RolloutPolicy, index: int) -> float:
        executor, paths = world.copy(), [0] * self._situation.players
        taken: list[tuple[int, _Arm]] = []
        try:
            self._play_observed(executor, index, index, paths)
            executor = self._played_out(self._descended(executor, paths, taken), policy)
        except RolloutFault:
            return 0.5
        rewards = self._rewards(executor)
        for seat, arm in taken:
            arm.tries += 1
            arm.total += rewards[seat]
        return rewards[self._seat]

    def _descended(self, executor: Executor, paths: list[int], taken: list[tuple[int, _Arm]]) -> Executor:
        """Goes down the tree until a move is tried for the first time, or a node has too few visits to be used."""
        while (seat := executor.player) is not None:
            if len(executor.keys) == 1 and not is_choosing_action(executor):
                step(executor, 0)
                continue
            node = self._nodes[seat, paths[seat], self._keys.private_pieces(executor, seat)]
            node.visits += 1
            # An evaluation plays better than a tree that has hardly been tried.
            if node.visits <= self._guided * 3 * len(executor.keys):
                break
            edges = self._keys.moves(executor, seat)
            arms = [node.arms[edge] for edge in edges]
            for arm in arms:
                arm.offers += 1
            untried = [index for index, arm in enumerate(arms) if not arm.tries]
            if untried:
                index = untried[below(self._chance, len(untried))]
            else:
                index = max(range(len(arms)), key=lambda index: arms[index].upper_bound())
            taken.append((seat, arms[index]))
            self._play_observed(executor, index, edges[index], paths)
            if untried:
                break
        return executor

    def _play_observed(self, executor: Executor, index: int, edge: Hashable, paths: list[int]) -> None:
        """Makes a move, and extends each seat's path in the tree by what that seat saw of it."""
        mover, ask, key = executor.player, waiting_ask(executor), move_keys(executor)[index]
        step(executor, index)
        witnesses = self._keys.witnesses(ask, key, executor)
        for seat, path in enumerate(paths):
            seen = edge if seat == mover or witnesses >> seat & 1 else None
            paths[seat] = self._paths.setdefault((path, mover, seen), len(self._paths) + 1)

    def _played_out(self, executor: Executor, policy: RolloutPolicy) -> Executor:
        """With an evaluation, until the searching seat's next turn. Without, at random for a long way."""
        if self._guided:
            return policy.roll_out(executor, to_next_turn=True)
        for _ in range(_FARTHEST_UNGUIDED):
            if executor.player is None:
                break
            step(executor, below(self._chance, len(executor.keys)))
        return executor

    def _rewards(self, executor: Executor) -> list[float]:
        """From 0 to 1 for each seat. In a game that is won or lost, the lead only breaks ties."""
        rewards = []
        for seat, (lead, usual) in enumerate(zip(leads(executor), self._baseline, strict=True)):
            gain = (lead - usual) / (abs(lead - usual) + self._scale)
            ending = win_or_loss(executor, seat)
            rewards.append(0.5 + (0.45 * ending + 0.05 * gain if ending else 0.5 * gain))
        return rewards
