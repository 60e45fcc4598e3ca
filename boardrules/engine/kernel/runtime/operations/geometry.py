"""How slots lie: lines and connections."""

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.state import controller, count_evaluations, peek, position
from boardrules.engine.kernel.runtime.tables import game, places
from boardrules.engine.kernel.subset import finished


def longest_line(slot: int) -> int:
    if slot == NOTHING or not position.piles[slot]:
        return 0
    piece, longest = position.piles[slot][-1], 1
    design, seat, hidden = peek(piece), controller(piece), places[slot].watchers != game.everyone
    for sides in places[slot].lines:
        longest = max(longest, 1 + sum(_run(side, design, seat, hidden) for side in sides))
    return longest


def reach(starts: Numbers, through: list[bool], before: list[int]) -> list[int]:
    """Each slot that can be reached, nearest first. Both lists are by place: `before` gets the one before each."""
    found: list[int] = []
    for start in starts:
        if start != NOTHING and start not in found:
            found.append(start)
            through[start] = False
    for slot in found:
        for near in places[slot].neighbours:
            if through[near]:
                through[near] = False
                found.append(near)
                if before:
                    before[near] = slot
    count_evaluations(len(found))
    return found


def as_mask(slots: Numbers) -> list[bool]:
    """For each place, whether it is among some."""
    mask = [False] * len(places)
    for slot in slots:
        if slot != NOTHING:
            mask[slot] = True
    return mask


def distance(start: int, end: int) -> int:
    before, steps = [NOTHING] * len(places), 0
    if end not in reach((start,), [True] * len(places), before):
        return -1
    while end != start:
        end, steps = before[end], steps + 1
    return steps


def region(start: int, through: Numbers) -> Numbers:
    return finished(sorted(reach((start,), as_mask(through), [])))


def _run(side: Numbers, design: int, seat: int, hidden: bool) -> int:
    for length, slot in enumerate(side):
        pile = position.piles[slot]
        if not pile or (peek(pile[-1]) if hidden else position.design[pile[-1]]) != design:
            return length
        if controller(pile[-1]) != seat:
            return length
    return len(side)
