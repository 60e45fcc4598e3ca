"""What each observer knows of hidden pieces. It changes only by what they saw.

A piece whose position is fixed is known or not, to each observer. Among loose pieces, an observer knows
only a least count of each design, so that nothing can be followed into a hand and out again.
"""

from collections import Counter
from collections.abc import Iterable

from boardrules.engine.table import Table

Least = tuple[int, ...]


def least(table: Table, place: int, observer: int) -> Least:
    known = table.position.known.get(place)
    return known[observer] if known else ()


def set_least(table: Table, place: int, observer: int, designs: Iterable[int]) -> None:
    known = table.position.known
    counts = list(known.get(place) or [()] * (table.layout.seats + 1))
    counts[observer] = tuple(sorted(designs))
    if any(counts):
        known[place] = tuple(counts)
    else:
        known.pop(place, None)


def _kept_out(table: Table, place: int, mask: int = -1) -> list[int]:
    return table.layout.observers(mask & ~table.layout.places[place].watchers)


def _without(designs: Least, gone: Iterable[int]) -> list[int]:
    left = list(designs)
    for design in gone:
        if design in left:
            left.remove(design)
    return left


def note_leaving(table: Table, piece: int, witnesses: int) -> None:
    """Call before a piece leaves its place."""
    position, place = table.position, table.position.where[piece]
    loose, design = table.is_loose(piece), position.design[piece]
    followed = position.seen.pop(piece, 0)
    if place in position.known:
        back = table.model.designs[design].back
        for observer in _kept_out(table, place, -1 if loose else ~followed):
            known = least(table, place, observer)
            might_be = [other for other in set(known) if table.model.designs[other].back == back]
            if might_be:
                set_least(
                    table,
                    place,
                    observer,
                    _without(known, [design] if witnesses >> observer & 1 else might_be),
                )
    if loose:
        stop_showing(table, place, keep=witnesses)


def note_arriving(table: Table, piece: int, witnesses: int) -> None:
    """Call once a piece is in its new place."""
    place = table.position.where[piece]
    unseen = witnesses & ~table.layout.places[place].watchers
    if unseen and not table.is_loose(piece):
        table.position.seen[piece] = unseen
    elif unseen:
        for observer in table.layout.observers(unseen):
            set_least(table, place, observer, (*least(table, place, observer), table.position.design[piece]))


def note_shown(table: Table, pieces: Iterable[int], audience: int, fresh: bool = True) -> None:
    position = table.position
    places = set()
    for piece in dict.fromkeys(pieces):
        place = position.where[piece]
        table.note_glimpse(table.knowers(piece), audience * fresh)
        for observer in _kept_out(table, place, audience & ~position.seen.get(piece, 0)):
            position.seen[piece] = position.seen.get(piece, 0) | 1 << observer
            if table.is_loose(piece):
                places.add((place, observer))
            else:
                set_least(table, place, observer, _without(least(table, place, observer), [position.design[piece]]))
    for place, observer in places:
        shown = Counter(position.design[piece] for piece in table.loose(place) if table.knowers(piece) >> observer & 1)
        set_least(table, place, observer, (Counter(least(table, place, observer)) | shown).elements())


def stop_showing(table: Table, place: int, keep: int = 0) -> None:
    """Loose pieces that were being looked at go back among the others, except for those who `keep` watch."""
    seen, where = table.position.seen, table.position.where
    for piece in [piece for piece in seen if where[piece] == place and table.is_loose(piece)]:
        seen[piece] &= keep
        if not seen[piece]:
            del seen[piece]


def stop_showing_anything(table: Table) -> None:
    for place in {table.position.where[piece] for piece in table.position.seen}:
        stop_showing(table, place)


def known_in(table: Table, place: int, observer: int) -> list[int]:
    """Every design that an observer knows a place to hold, wherever in it."""
    spot, design = table.layout.places[place], table.position.design
    pieces = table.contents(place)
    if spot.watchers >> observer & 1:
        return [design[piece] for piece in pieces]
    pointed = (piece for piece in pieces if table.position.seen.get(piece, 0) >> observer & 1)
    return [
        *least(table, place, observer),
        *(design[piece] for piece in pointed if not table.is_loose(piece)),
    ]


def know_only(table: Table, place: int, designs: list[list[int]]) -> None:
    """After pieces were mixed, each observer knows some designs to be in a place, and no more."""
    for piece in table.loose(place):
        table.position.seen.pop(piece, None)
    for observer in _kept_out(table, place):
        set_least(table, place, observer, designs[observer])


def can_tell(table: Table, observer: int, piece: int) -> bool:
    """Whether an observer sees a piece, or knows that its place holds one like it."""
    table.peek(piece)
    place, design = table.position.where[piece], table.position.design[piece]
    return bool(table.knowers(piece) >> observer & 1) or (
        table.is_loose(piece) and design in least(table, place, observer)
    )
