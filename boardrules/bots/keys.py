"""What a seat can tell of moves and positions, in terms that hold from one imagined state to the next."""

from collections import Counter
from collections.abc import Hashable, Iterator

from boardrules.bots.rollouts import asking
from boardrules.engine.core.code import Ask, Asking
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.describe.decisions import PASS
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.layout import Layout
from boardrules.internals import move_keys, paused_at
from boardrules.play.executors import Executor

_UNSEEN = -1


class Signs:
    def __init__(self, layout: Layout) -> None:
        self._watchers = [place.watchers for place in layout.places]
        self._private = [
            [at for at, watchers in enumerate(self._watchers) if watchers >> seat & 1 and not watchers & layout.public]
            for seat in range(layout.players)
        ]

    def holding(self, play: Executor, seat: int) -> Hashable:
        """What the seat has in the places that not everyone sees."""
        design, piles = play.position.design, play.position.piles
        return tuple(tuple(design[piece] for piece in piles[place]) for place in self._private[seat])

    def moves(self, play: Executor, seat: int) -> list[Hashable]:
        """A different sign for each legal move. Pieces go by design and place, since resampling trades designs."""
        ask, where = asking(play), paused_at(play)
        if ask is None:
            return [(where, index, len(play.keys)) for index in range(len(play.keys))]
        signs = [key and (key[0], *self._arguments(play, ask, key, seat)) for key in move_keys(play)]
        met: Counter[Hashable] = Counter()
        found: list[Hashable] = []
        for sign in signs:
            met[sign] += 1
            found.append((where, sign, met[sign]))
        return found

    def _arguments(self, play: Executor, ask: Ask, key: Datum, seat: int) -> Iterator[Hashable]:
        position = play.position
        for parameter, value in zip(ask.offers[key[0]].parameters, key[1], strict=True):
            if parameter.type.kind is Kind.PIECE and value != NOTHING:
                yield position.design[value] if self._knowers(play, value) >> seat & 1 else _UNSEEN
                yield position.where[value]
            elif parameter.type.kind is Kind.ABILITY:
                yield ability_parts(value)[0]
            elif parameter.type.kind is not Kind.LIST:
                yield value

    def _knowers(self, play: Executor, piece: int) -> int:
        return self._watchers[play.position.where[piece]] | play.position.seen.get(piece, 0)

    def witnesses(self, ask: Ask | None, key: Datum, after: Executor) -> int:
        """Who can tell, as bits, which move has just been made."""
        if ask is None or key is PASS:
            return -1
        offer, seats = ask.offers[key[0]], -1
        if ask.mode is Asking.SEAL or offer.secret:
            return 0
        for parameter, value in zip(offer.parameters, key[1], strict=True):
            if parameter.type.kind is Kind.PIECE and value != NOTHING:
                seats &= self._knowers(after, value)
        return seats
