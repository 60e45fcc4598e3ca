"""What each observer knows of hidden pieces: who sees each, and the least counts."""

from collections.abc import Sequence

from boardrules.engine.core.types import Numbers, Observers
from boardrules.engine.kernel.runtime.lists import different, inserted, union, without_one
from boardrules.engine.kernel.runtime.state import (
    Known,
    contents,
    is_loose,
    knowers,
    knows,
    loose,
    note_change,
    peek,
    position,
)
from boardrules.engine.kernel.runtime.tables import designs, game, places
from boardrules.engine.kernel.subset import finished, inline


@inline
def set_seen(piece: int, observers: Observers) -> None:
    if position.seen[piece] != observers:
        _change_seen(piece, observers)


def _change_seen(piece: int, observers: Observers) -> None:
    if not observers:
        position.shown = without_one(position.shown, piece)
    elif not position.seen[piece]:
        position.shown += (piece,)
    position.seen[piece] = observers
    note_change(position.where[piece])


def least(place: int, observer: int) -> Numbers:
    known = position.known[place]
    return known[observer] if known else ()


def _set_known(place: int, known: Known) -> None:
    position.known[place] = known if any(known) else ()
    note_change(place)


def set_least(place: int, observer: int, some: Numbers) -> None:
    """The designs are in ascending order."""
    if some != least(place, observer):
        _set_known(place, tuple(some if who == observer else least(place, who) for who in range(game.seats + 1)))


def note_leaving(piece: int, witnesses: Observers) -> None:
    place, followed, was_loose = position.where[piece], position.seen[piece], is_loose(piece)
    set_seen(piece, 0)
    if position.known[place]:
        _count_out(place, position.design[piece], witnesses, -1 if was_loose else ~followed)
    if was_loose and position.shown:
        stop_showing(place, witnesses)


def _count_out(place: int, design: int, witnesses: Observers, unaware: Observers) -> None:
    known = position.known[place]
    _set_known(
        place,
        tuple(
            _less(some, design, witnesses >> who & 1 != 0) if some and unaware >> who & 1 else some
            for who, some in enumerate(known)
        ),
    )


def _less(some: Numbers, design: int, witnessed: bool) -> Numbers:
    """Those who did not see which piece left can count on one fewer of everything that it might have been."""
    if witnessed:
        return without_one(some, design)
    back = designs[design].back
    return tuple(one for at, one in enumerate(some) if designs[one].back != back or (at > 0 and some[at - 1] == one))


def note_arriving(piece: int, witnesses: Observers) -> None:
    place, design = position.where[piece], position.design[piece]
    unseen = witnesses & ~places[place].watchers
    if unseen and not is_loose(piece):
        set_seen(piece, unseen)
    elif unseen:
        position.known[place] = tuple(
            _more(least(place, who), design) if unseen >> who & 1 else least(place, who)
            for who in range(game.seats + 1)
        )


def _more(some: Numbers, design: int) -> Numbers:
    return inserted(some, sum(one < design for one in some), design)


def note_shown(shown: Numbers, audience: Observers) -> None:
    among_loose: list[tuple[int, Observers]] = []
    for piece in shown:
        place, newly = position.where[piece], audience & ~knowers(piece)
        if newly:
            set_seen(piece, position.seen[piece] | newly)
            if is_loose(piece):
                among_loose.append((place, newly))
            elif position.known[place]:
                _count_out(place, position.design[piece], newly, newly)
    for place in different(tuple(place for place, _ in among_loose)):
        observers = 0
        for other, newly in among_loose:
            observers |= newly if other == place else 0
        marked = tuple(piece for piece in loose(place) if position.seen[piece] & observers)
        position.known[place] = tuple(
            union(least(place, who), [position.design[one] for one in marked if position.seen[one] >> who & 1])
            if observers >> who & 1
            else least(place, who)
            for who in range(game.seats + 1)
        )


def stop_showing(place: int, keep: Observers) -> None:
    for piece in position.shown:
        if position.where[piece] == place and is_loose(piece):
            set_seen(piece, position.seen[piece] & keep)


def stop_showing_anything() -> None:
    for piece in position.shown:
        if is_loose(piece):
            set_seen(piece, 0)


def known_in(place: int, observer: int) -> Numbers:
    """Every design that an observer knows a place to hold, in ascending order."""
    if places[place].watchers >> observer & 1:
        return designs_of(contents(place))
    pointed = [piece for piece in contents(place) if position.seen[piece] >> observer & 1 and not is_loose(piece)]
    return finished(sorted(least(place, observer) + designs_of(pointed))) if pointed else least(place, observer)


def designs_of(some: Sequence[int]) -> Numbers:
    """In ascending order."""
    return finished(sorted(position.design[piece] for piece in some))


def knowledge_of(place: int) -> Known:
    """`known_in` for each observer. All who watch the place share one answer."""
    watchers = places[place].watchers
    everything = designs_of(contents(place)) if watchers else ()
    return tuple(everything if watchers >> who & 1 else known_in(place, who) for who in range(game.seats + 1))


def know_only(place: int, known: Known) -> None:
    for piece in loose(place) if position.shown else ():
        set_seen(piece, 0)
    watchers = places[place].watchers
    _set_known(place, tuple(least(place, who) if watchers >> who & 1 else some for who, some in enumerate(known)))


def can_tell(observer: int, piece: int) -> bool:
    design = peek(piece)
    return knows(observer, piece) or (is_loose(piece) and design in least(position.where[piece], observer))
