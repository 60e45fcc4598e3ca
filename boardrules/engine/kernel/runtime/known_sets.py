"""Hidden pieces whose designs an observer knows as a set."""

from boardrules.engine.core.types import Numbers, Observers
from boardrules.engine.kernel.runtime.knowledge import designs_of, least, set_least
from boardrules.engine.kernel.runtime.lists import different, minus, union, without_one
from boardrules.engine.kernel.runtime.state import (
    KnownSet,
    design_back,
    is_loose,
    knows,
    loose,
    machine,
    owner,
    position,
)
from boardrules.engine.kernel.runtime.tables import designs, game, places
from boardrules.engine.kernel.subset import finished


def note_stacking(piece: int, witnesses: Observers) -> None:
    place, back = position.where[piece], design_back(piece)
    for observer in range(game.seats + 1):
        if witnesses >> observer & 1:
            continue
        some = tuple(design for design in least(place, observer) if designs[design].back == back)
        alike = [
            other
            for other in (position.piles[place] if some else ())
            if design_back(other) == back and (is_loose(other) or not knows(observer, other))
        ]
        own = [known for known in position.known_sets if known.observer == observer]
        taken = any(other in alike for known in own for other in known.pieces)
        if alike and not taken and all(owner(other) == owner(alike[0]) for other in alike):
            position.known_sets += (KnownSet(observer, finished(sorted(alike)), some),)


def update() -> None:
    stirred, machine.stirred_places = machine.stirred_places, 0
    if any(_may_change(known, stirred) for known in position.known_sets):
        updated = [_updated(known) if _may_change(known, stirred) else known for known in position.known_sets]
        position.known_sets = tuple(known for known in updated if known.pieces and known.designs)


def _may_change(known: KnownSet, stirred: int) -> bool:
    return known.settled_in & stirred != 0 or known.settled_in == -1


def _updated(known: KnownSet) -> KnownSet:
    observer, unseen, some = known.observer, known.pieces, known.designs
    if any(knows(observer, piece) for piece in unseen):
        some = minus(some, designs_of([piece for piece in unseen if knows(observer, piece)]))
        unseen = tuple(piece for piece in unseen if not knows(observer, piece))
    spread: list[int] = []
    bits = 0
    for piece in unseen:
        if position.where[piece] not in spread:
            spread.append(position.where[piece])
            bits |= places[spread[-1]].bit
    if len(spread) == 1 and len(some) <= len(unseen):
        set_least(spread[0], observer, union(least(spread[0], observer), some))
    left = unseen
    for place in spread:
        alike = [piece for piece in loose(place) if design_back(piece) == design_back(unseen[0])]
        if _are_among(alike, unseen):
            continue
        for piece in alike:
            if piece in unseen:
                if len(some) < len(left):
                    some = minus(some, different(some))
                left = without_one(left, piece)
    return KnownSet(observer, left, some, bits if len(left) == len(unseen) else -1)


def _are_among(some: list[int], others: Numbers) -> bool:
    return len(some) <= len(others) and all(piece in others for piece in some)
