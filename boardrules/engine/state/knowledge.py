"""What each observer knows of hidden pieces. It changes only by what they saw.

A piece whose position is fixed is known or not, to each observer. Among loose pieces, an observer knows
only a least count of each design, so that nothing can be followed into a hand and out again.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from boardrules.engine.core.types import Observers
from boardrules.engine.state.machine import Machine

Least = tuple[int, ...]
"""The designs that one observer knows a place to hold, each as often as it must be there."""
Known = tuple[Least, ...]
"""By observer."""

_REMEMBERED = 4096


def least(machine: Machine, place: int, observer: int) -> Least:
    known = machine.position.known.get(place)
    return known[observer] if known else ()


def set_least(machine: Machine, place: int, observer: int, designs: Iterable[int]) -> None:
    counts = list(machine.position.known.get(place) or [()] * (machine.layout.seats + 1))
    counts[observer] = tuple(sorted(designs))
    _set_known(machine, place, tuple(counts))


def _set_known(machine: Machine, place: int, known: Known) -> None:
    if any(known):
        machine.position.known[place] = known
    else:
        machine.position.known.pop(place, None)


def _kept_out(machine: Machine, place: int) -> list[int]:
    return machine.layout.observers(~machine.layout.places[place].watchers)


def without(designs: Least, gone: Iterable[int]) -> list[int]:
    """One fewer of each that is gone, where there is one."""
    left = list(designs)
    for design in gone:
        if design in left:
            left.remove(design)
    return left


def note_leaving(machine: Machine, piece: int, witnesses: Observers) -> None:
    """Call before a piece leaves a hidden place."""
    position, place = machine.position, machine.position.where[piece]
    loose = machine.is_loose(piece)
    followed = position.seen.pop(piece, 0)
    if place in position.known:
        count_out(machine, place, position.design[piece], witnesses, -1 if loose else ~followed)
    if loose and position.seen:
        stop_showing(machine, place, keep=witnesses)


def count_out(machine: Machine, place: int, design: int, witnesses: Observers, unaware: Observers) -> None:
    """A piece has left a place, in which the `unaware` could not point to it."""
    known = _less(
        machine.position.known[place], design, machine.program.same_back[design], witnesses & unaware, unaware
    )
    _set_known(machine, place, known)


@lru_cache(maxsize=_REMEMBERED)
def _less(known: Known, design: int, alike: frozenset[int], witnesses: Observers, unaware: Observers) -> Known:
    """Those who did not see which piece left can count on one fewer of everything that it might have been."""
    return tuple(
        tuple(without(some, [design] if witnesses >> who & 1 else alike.intersection(some)))
        if unaware >> who & 1
        else some
        for who, some in enumerate(known)
    )


@lru_cache(maxsize=_REMEMBERED)
def _more(known: Known, design: int, witnesses: Observers) -> Known:
    return tuple(tuple(sorted((*some, design))) if witnesses >> who & 1 else some for who, some in enumerate(known))


def note_arriving(machine: Machine, piece: int, witnesses: Observers) -> None:
    """Call once a piece is in its new place."""
    position, place = machine.position, machine.position.where[piece]
    unseen = witnesses & ~machine.layout.places[place].watchers
    if unseen and not machine.is_loose(piece):
        position.seen[piece] = unseen
    elif unseen:
        count_in(machine, place, position.design[piece], unseen)


def count_in(machine: Machine, place: int, design: int, witnesses: Observers) -> None:
    known = machine.position.known
    known[place] = _more(known.get(place) or ((),) * (machine.layout.seats + 1), design, witnesses)


def note_shown(machine: Machine, pieces: Iterable[int], audience: Observers, fresh: bool = True) -> None:
    position, loose = machine.position, dict[int, int]()
    for piece in dict.fromkeys(pieces):
        place, before = position.where[piece], machine.knowers(piece)
        machine.note_reveal(before, audience * fresh)
        if newly := audience & ~before:
            position.seen[piece] = position.seen.get(piece, 0) | newly
            if machine.is_loose(piece):
                loose[place] = loose.get(place, 0) | newly
            elif known := position.known.get(place):
                _set_known(machine, place, _less(known, position.design[piece], frozenset(), newly, newly))
    for place, observers in loose.items():
        marks = ((piece, seen) for piece, seen in position.seen.items() if position.where[piece] == place)
        shown = tuple((position.design[piece], seen & observers) for piece, seen in marks if machine.is_loose(piece))
        known = position.known.get(place) or ((),) * (machine.layout.seats + 1)
        position.known[place] = _at_least(known, shown)


@lru_cache(maxsize=_REMEMBERED)
def _at_least(known: Known, shown: tuple[tuple[int, int], ...]) -> Known:
    return tuple(
        tuple(sorted((Counter(some) | Counter(design for design, seen in shown if seen >> who & 1)).elements()))
        for who, some in enumerate(known)
    )


def stop_showing(machine: Machine, place: int, keep: Observers = 0) -> None:
    """Loose pieces that were being looked at go back among the others, except for those who `keep` watch."""
    seen, where = machine.position.seen, machine.position.where
    for piece in tuple(seen):
        if where[piece] == place and machine.is_loose(piece):
            seen[piece] &= keep
            if not seen[piece]:
                del seen[piece]


def stop_showing_anything(machine: Machine) -> None:
    seen, where, places = machine.position.seen, machine.position.where, machine.layout.places
    for piece in tuple(seen):
        if not places[where[piece]].slot and machine.is_loose(piece):
            del seen[piece]


def known_in(machine: Machine, place: int, observer: int) -> list[int]:
    """Every design that an observer knows a place to hold, wherever in it."""
    spot, design = machine.layout.places[place], machine.position.design
    pieces = machine.contents(place)
    if spot.watchers >> observer & 1:
        return [design[piece] for piece in pieces]
    pointed = (piece for piece in pieces if machine.position.seen.get(piece, 0) >> observer & 1)
    return [
        *least(machine, place, observer),
        *(design[piece] for piece in pointed if not machine.is_loose(piece)),
    ]


def know_only(machine: Machine, place: int, designs: list[list[int]]) -> None:
    """After pieces were mixed, each observer knows some designs to be in a place, and no more."""
    for piece in machine.loose(place):
        machine.position.seen.pop(piece, None)
    for observer in _kept_out(machine, place):
        set_least(machine, place, observer, designs[observer])


def can_tell(machine: Machine, observer: int, piece: int) -> bool:
    """Whether an observer sees a piece, or knows that its place holds one like it."""
    machine.peek(piece)
    place, design = machine.position.where[piece], machine.position.design[piece]
    return bool(machine.knowers(piece) >> observer & 1) or (
        machine.is_loose(piece) and design in least(machine, place, observer)
    )
