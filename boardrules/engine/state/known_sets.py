"""Knowledge of hidden pieces as a set, such as two known cards that were shuffled and put on top of a deck.

Such a set starts when a piece goes unseen onto a deck or pile, from a place of which an observer knew something. It
lasts while they could point to its pieces, though not tell them apart.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from boardrules.engine.core.model import OWNER
from boardrules.engine.core.types import Numbers, Observers
from boardrules.engine.state import knowledge
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import KnownSet


def note_stacking(machine: Machine, piece: int, witnesses: Observers) -> None:
    """Call before a piece leaves a hidden place for the top of a deck or pile."""
    position, place = machine.position, machine.position.where[piece]
    alike = machine.program.same_back[position.design[piece]]
    holding = sum({1 << known.observer for known in position.known_sets if piece in known.pieces})
    for observer in machine.layout.observers(~(witnesses | holding)):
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


class _Whereabouts(NamedTuple):
    """How some pieces lie. Most observers have a set of the same pieces, so it is worked out once for them all."""

    places: set[int]
    seen: list[tuple[int, Observers]]
    """Pieces with some of those who know them. A piece may come twice."""
    among_others: list[int]
    """The pieces that lie in no order with others that look like them."""


def update(machine: Machine) -> None:
    """Call after pieces have been moved, mixed or shown."""
    found: dict[Numbers, _Whereabouts] = {}
    updated = []
    for known in machine.position.known_sets:
        lie = found.get(known.pieces) or found.setdefault(known.pieces, _whereabouts(machine, known.pieces))
        now = _updated(machine, known, found) if lie.seen or lie.among_others or len(lie.places) == 1 else known
        if now.pieces and now.designs:
            updated.append(now)
    machine.position.known_sets = tuple(updated)


def _updated(machine: Machine, known: KnownSet, found: dict[Numbers, _Whereabouts]) -> KnownSet:
    observer, pieces, designs = known
    lie = found[pieces]
    if lie.seen and (seen := {piece for piece, knowers in lie.seen if knowers >> observer & 1}):
        pieces = tuple(knowledge.without(pieces, seen))
        designs = tuple(knowledge.without(designs, [machine.position.design[piece] for piece in seen]))
        lie = found.get(pieces) or found.setdefault(pieces, _whereabouts(machine, pieces))
    if len(lie.places) == 1 and len(designs) <= len(pieces):
        (place,) = lie.places
        least = knowledge.least(machine, place, observer)
        if least != designs:
            knowledge.set_least(machine, place, observer, [*least, *knowledge.without(designs, least)])
    for piece in lie.among_others:
        if len(designs) < len(pieces):
            designs = tuple(knowledge.without(designs, set(designs)))
        pieces = tuple(knowledge.without(pieces, (piece,)))
    return known if pieces is known.pieces else KnownSet(observer, pieces, designs)


@lru_cache(maxsize=256)
def _members(pieces: Numbers) -> tuple[frozenset[int], Callable[[Sequence[int]], Iterable[int]]]:
    """Some pieces as a set, and a quick way to pick their entries out of a table."""
    return frozenset(pieces), itemgetter(*pieces, pieces[0]) if pieces else lambda _: ()


def _whereabouts(machine: Machine, pieces: Numbers) -> _Whereabouts:
    position, (members, pick) = machine.position, _members(pieces)
    places, design = set(pick(position.where)), position.design
    seen = [(piece, knowers) for piece, knowers in position.seen.items() if piece in members] if position.seen else []
    among_others: list[int] = []
    for place in places:
        pile = position.piles[place]
        if watchers := machine.layout.places[place].watchers:
            seen += [(piece, watchers) for piece in pile if piece in members]
        if not members.issuperset(pile):
            alike = machine.program.same_back[design[pieces[0]]]
            loose = [piece for piece in machine.loose(place) if design[piece] in alike]
            if not members.issuperset(loose):
                among_others += [piece for piece in loose if piece in members]
    return _Whereabouts(places, seen, among_others)
