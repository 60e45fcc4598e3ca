"""Draws afresh all that one seat has not seen.

Pieces stay where they are and trade designs. Everything is taken in an order that the seat could work out
for itself, so the outcome depends on the seed and on what it knows, never on what was really hidden.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeVar

from boardrules.core.code import Ask, Asking
from boardrules.core.model import OWNER
from boardrules.core.types import NOTHING, Datum, Kind
from boardrules.engine import choices, knowledge
from boardrules.engine.chance import digest, random_below
from boardrules.engine.table import Table

_Thing = TypeVar("_Thing")
_Look = tuple[int, int]
"""The back and the owner of a piece."""


class _Dice:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._count = 0

    def below(self, limit: int) -> int:
        self._count += 1
        return random_below(limit, self._seed, "resampling", self._count)

    def pick(self, things: Sequence[_Thing]) -> _Thing:
        return things[self.below(len(things))]

    def take(self, things: list[_Thing]) -> _Thing:
        return things.pop(self.below(len(things)))


def resample(table: Table, seat: int, seed: int) -> None:
    position = table.position
    position.seed, position.draws, position.forced = digest(f"resampled {seed}"), {}, ()
    dice = _Dice(position.seed)
    _redeal(table, seat, dice)
    _rebuild_knowledge(table, seat)
    _redraw_secrets(table, seat, dice)
    _redraw_sealed(table, seat, dice)
    for frame in table.frames:
        frame.cause = NOTHING


def _redeal(table: Table, seat: int, dice: _Dice) -> None:
    position = table.position
    design = list(position.design)
    free: dict[_Look, list[int]] = defaultdict(list)
    pool: dict[_Look, list[int]] = defaultdict(list)
    for place in range(len(position.piles)):
        for look, pieces in sorted(_unseen(table, place, seat).items()):
            designs = sorted(design[piece] for piece in pieces)
            for known in _unlocated(table, place, seat, look, designs):
                designs.remove(known)
                design[dice.take(pieces)] = known
            free[look] += pieces
            pool[look] += designs
    for look, pieces in sorted(free.items()):
        designs = sorted(pool[look])
        for piece in pieces:
            design[piece] = dice.take(designs)
    position.design = tuple(design)
    for place, pile in enumerate(position.piles):
        if loose := table.loose(place):
            top = position.ends.get(place, (0, 0))[0]
            position.piles[place] = (
                *pile[:top],
                *sorted(loose, key=design.__getitem__),
                *pile[top + len(loose) :],
            )
    position.live = table.listening()


def _unseen(table: Table, place: int, seat: int) -> dict[_Look, list[int]]:
    found: dict[_Look, list[int]] = defaultdict(list)
    if not table.layout.places[place].watchers >> seat & 1:
        for piece in table.position.piles[place]:
            if not table.knowers(piece) >> seat & 1:
                found[table.design(piece).back, table.stored(OWNER, piece)].append(piece)
    return found


def _unlocated(table: Table, place: int, seat: int, look: _Look, designs: list[int]) -> list[int]:
    """The designs that a seat knows to be among some pieces that look alike, without knowing which they are."""
    position = table.position
    counted = Counter(knowledge.least(table, place, seat))
    for piece in position.piles[place] if counted else ():
        seen, owner = table.knowers(piece) >> seat & 1, table.stored(OWNER, piece)
        if (seen and table.is_loose(piece)) or (not seen and owner < look[1]):
            counted[position.design[piece]] -= 1
    return sorted((counted & Counter(designs)).elements())


def _rebuild_knowledge(table: Table, seat: int) -> None:
    """The others keep what everyone knows, and know the new designs of whatever they can point to."""
    position, public = table.position, table.layout.seats
    for place in {*position.known, *(position.where[piece] for piece in position.seen)}:
        common = Counter(knowledge.known_in(table, place, public))
        for other in table.layout.observers(~(table.layout.places[place].watchers | 1 << seat | 1 << public)):
            pointed = [piece for piece in position.piles[place] if table.knowers(piece) >> other & 1]
            fixed = Counter(position.design[piece] for piece in pointed if not table.is_loose(piece))
            shown = Counter(position.design[piece] for piece in pointed if table.is_loose(piece))
            knowledge.set_least(table, place, other, ((common - fixed) | shown).elements())


def _redraw_secrets(table: Table, seat: int, dice: _Dice) -> None:
    layout = table.layout
    for index, cell in enumerate(layout.cells):
        if not cell.watchers >> seat & 1:
            low, high, _ = layout.bounds[cell.store]
            counts = table.model.stores[cell.store].counts
            table.position.cells[index] = (
                low + dice.below(high - low + 1) if counts else dice.pick(_range(table, cell.store))
            )


def _range(table: Table, store: int) -> Sequence[Datum]:
    type = table.model.stores[store].type
    if type.kind is Kind.DESIGN:
        found = [
            index for index, design in enumerate(table.model.designs) if not type.members or design.type in type.members
        ]
    elif type.kind is Kind.SLOT:
        found = [
            slot
            for place in table.layout.places
            if not type.members or place.zone in type.members
            for slot in place.slots
        ]
    else:
        found = sorted(type.members or range(table.layout.seats if type.kind is Kind.PLAYER else 2))
    return found or [NOTHING]


def _redraw_sealed(table: Table, seat: int, dice: _Dice) -> None:
    for frame in table.frames:
        ask = frame.routine.code[frame.pc]
        if isinstance(ask, Ask) and ask.mode is Asking.SEAL:
            table.position.sealed = tuple(
                (other, key if other == seat else dice.pick(choices.options(table, ask, frame, other)).key)
                for other, key in table.position.sealed
            )
