"""The trees of an information-set search, one for each seat, in the subset.

A node is a seat's decision, known by the moves that it has witnessed since the root and by what it holds. So
nobody in the search answers a sealed choice. An arm is one move at one node.
"""

from math import sqrt

from attrs import define

from boardrules.bots.fingerprints import ABSENT, Table, new_table, with_number
from boardrules.bots.rollouts import paused_at, with_move
from boardrules.bots.world import World
from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.runtime.state import PASS
from boardrules.engine.kernel.runtime.tables import A_PIECE, ASK, SEAL, Instruction

_EXPLORATION = 0.45
_MOST_ROWS = 1 << 21
_EVERYONE = -1
_LOG_OF_TWO = 0.6931471805599453


@define(eq=False)
class Tree:
    """Nodes and arms are rows of one table."""

    world: World
    private: list[Numbers]
    """For each seat, the places that it sees and the public does not."""
    rows: Table
    visits: list[int]
    """For an arm, how often its move has been legal, which in a game of hidden things is not every time."""
    tries: list[int]
    totals: list[float]

    def visit(self, path: int) -> int:
        """The row of the deciding seat's node, or `ABSENT` if the tree is full."""
        world = self.world
        node = with_number(path, world.player)
        for place in self.private[world.player]:
            for piece in world.pile(place):
                node = with_number(node, world.design_of(piece))
            node = with_number(node, NOTHING)
        if (row := self.rows.add(node)) != ABSENT:
            self.visits[row] += 1
        return row

    def arm(self, node: int, edge: int) -> int:
        """Its row, or `ABSENT` if the tree is full."""
        return self.rows.add(with_number(edge, node))

    def select(self, node: int, edges: list[int], random: RandomBits) -> int:
        """The index of a move that has not been tried, or else of the one with the highest upper confidence bound."""
        untried: list[int] = []
        best, highest = 0, -1.0
        for index, edge in enumerate(edges):
            arm = self.rows.find(with_number(edge, node))
            if arm == ABSENT or not self.tries[arm]:
                untried.append(index)
                continue
            self.visits[arm] += 1
            tries = self.tries[arm]
            bound = self.totals[arm] / tries + _EXPLORATION * sqrt(_log(self.visits[arm] + 1) / tries)
            if bound > highest:
                best, highest = index, bound
        return untried[random.below(len(untried))] if untried else best

    def reward(self, arm: int, amount: float) -> None:
        self.tries[arm] += 1
        self.totals[arm] += amount


def new_tree(world: World, rollouts: int) -> Tree:
    """An iteration adds at most a node and an arm, and the last round of a search may go over its share."""
    private = [
        tuple(place for place in range(world.place_count) if _is_private(world, place, seat))
        for seat in range(world.game.players)
    ]
    size = min(_MOST_ROWS, 4 * rollouts)
    return Tree(world, private, new_table(size), [0] * size, [0] * size, [0.0] * size)


def _is_private(world: World, place: int, seat: int) -> bool:
    return world.place(place).watchers & (world.game.public | 1 << seat) == 1 << seat


def _log(number: int) -> float:
    """The natural logarithm, to about five places."""
    power = number.bit_length() - 1
    ratio = (number - (1 << power)) / (number + (1 << power))
    square = ratio * ratio
    return power * _LOG_OF_TWO + 2 * ratio * (1 + square * (1 / 3 + square * (1 / 5 + square / 7)))


def edges_of(world: World) -> list[int]:
    """A different fingerprint for each legal move."""
    question, edges = with_number(0, paused_at(world, world.depth - 1)), new_table(world.move_count)
    for index in range(world.move_count):
        edge = with_move(question, world, index)
        while edges.find(edge) != ABSENT:
            edge = with_number(edge, 0)
        edges.add(edge)
    return edges.fingerprints


def witnesses(world: World, instruction: Instruction, key: Datum) -> Observers:
    """The seats that can tell which move has just been made."""
    if instruction.kind != ASK:
        return _EVERYONE
    if instruction.mode == SEAL or (key != PASS and instruction.offers[key[0]].secret):
        return 0
    seats = _EVERYONE
    if key != PASS:
        for at, parameter in enumerate(instruction.offers[key[0]].parameters, 1):
            if parameter.kind == A_PIECE and key[at] != NOTHING:
                seats &= world.knowers(key[at])
    return seats
