"""Keys for moves and information sets, which are the same in every state that a seat cannot tell apart."""

from collections import Counter
from collections.abc import Hashable, Iterator

from boardrules.bots.rollouts import waiting_ask
from boardrules.engine.core.code import Ask, Asking
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.describe.decisions import PASS
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.layout import Layout
from boardrules.internals import move_keys, paused_at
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
