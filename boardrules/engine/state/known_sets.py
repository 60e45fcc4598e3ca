"""Knowledge of hidden pieces as a set, such as two known cards that were shuffled and put on top of a deck.

Such a set starts when a piece goes unseen onto a deck or pile, from a place of which an observer knew something. It
lasts while they could point to its pieces, though not tell them apart.
"""

from collections import Counter
from collections.abc import Iterator

from boardrules.engine.core.model import OWNER
from boardrules.engine.core.types import Observers
from boardrules.engine.state import knowledge
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import KnownSet


def note_stacking(machine: Machine, piece: int, witnesses: Observers) -> None:
    """Call before a piece leaves a hidden place for the top of a deck or pile."""
    position, place = machine.position, machine.position.where[piece]
    alike = machine.program.same_back[position.design[piece]]
    for observer in machine.layout.observers(~witnesses):
        designs = tuple(design for design in knowledge.least(machine, place, observer) if design in alike)
        pieces = [
            other
            for other in (position.piles[place] if designs else ())
            if position.design[other] in alike
            and (machine.is_loose(other) or not machine.knowers(other) >> observer & 1)
        ]
        taken = {other for known in position.known_sets if known.observer == observer for other in known.pieces}
        if len({machine.stored(OWNER, other) for other in pieces}) == 1 and taken.isdisjoint(pieces):
            position.known_sets += (KnownSet(observer, tuple(sorted(pieces)), designs),)


def update(machine: Machine) -> None:
    """Call after pieces have been moved, mixed or shown."""
    updated = (_updated(machine, known) for known in machine.position.known_sets)
    machine.position.known_sets = tuple(known for known in updated if known.pieces and known.designs)


def _updated(machine: Machine, known: KnownSet) -> KnownSet:
    position, observer = machine.position, known.observer
    seen = [piece for piece in known.pieces if machine.knowers(piece) >> observer & 1]
    pieces = [piece for piece in known.pieces if piece not in seen]
    designs = Counter(known.designs) - Counter(position.design[piece] for piece in seen)
    places = {position.where[piece] for piece in pieces}
    if len(places) == 1 and designs.total() <= len(pieces):
        least = Counter(knowledge.least(machine, min(places), observer))
        knowledge.set_least(machine, min(places), observer, (least | designs).elements())
    for piece in list(_among_others(machine, pieces, places)):
        if designs.total() < len(pieces):
            designs -= Counter(set(designs))
        pieces.remove(piece)
    return KnownSet(observer, tuple(pieces), tuple(sorted(designs.elements())))


def _among_others(machine: Machine, pieces: list[int], places: set[int]) -> Iterator[int]:
    """Those of a known set's pieces that lie in no order with others that look like them."""
    design = machine.position.design
    for place in places:
        alike = machine.program.same_back[design[pieces[0]]]
        loose = {piece for piece in machine.loose(place) if design[piece] in alike}
        if not loose.issubset(pieces):
            yield from loose.intersection(pieces)
