"""Straight lines of slots."""

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.state import controller, peek, position
from boardrules.engine.kernel.runtime.tables import game, places
from boardrules.engine.kernel.subset import inline


def longest_line(slot: int) -> int:
    if slot == NOTHING or not position.piles[slot]:
        return 0
    piece, longest = position.piles[slot][-1], 1
    design, seat, hidden = peek(piece), controller(piece), places[slot].watchers != game.everyone
    for sides in places[slot].lines:
        longest = max(longest, 1 + sum(_run(side, design, seat, hidden) for side in sides))
    return longest


@inline
def _run(side: Numbers, design: int, seat: int, hidden: bool) -> int:
    for length, slot in enumerate(side):
        pile = position.piles[slot]
        if not pile:
            return length
        piece = pile[-1]
        if (peek(piece) if hidden else position.design[piece]) != design or controller(piece) != seat:
            return length
    return len(side)
