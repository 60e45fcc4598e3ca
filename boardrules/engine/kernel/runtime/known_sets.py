"""Hidden pieces whose designs an observer knows as a set."""

from boardrules.engine.core.types import Observers
from boardrules.engine.kernel.runtime.knowledge import designs_of, least, set_least
from boardrules.engine.kernel.runtime.lists import different, minus, union, without_one
from boardrules.engine.kernel.runtime.state import design_back, is_loose, knows, loose, owner, position
from boardrules.engine.kernel.runtime.tables import designs, game
from boardrules.engine.kernel.subset import finished
from boardrules.engine.state.position import KnownSet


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
    updated = [_updated(known) for known in position.known_sets]
    position.known_sets = tuple(known for known in updated if known.pieces and known.designs)


def _updated(known: KnownSet) -> KnownSet:
    observer = known.observer
    unseen = tuple(piece for piece in known.pieces if not knows(observer, piece))
    some = minus(known.designs, designs_of([piece for piece in known.pieces if piece not in unseen]))
    spread = different(tuple(position.where[piece] for piece in unseen))
    if len(spread) == 1 and len(some) <= len(unseen):
        set_least(spread[0], observer, union(least(spread[0], observer), some))
    left = unseen
    for place in spread:
        alike = [piece for piece in loose(place) if design_back(piece) == design_back(unseen[0])]
        among_others = any(piece not in unseen for piece in alike)
        for piece in alike:
            if among_others and piece in unseen:
                if len(some) < len(left):
                    some = minus(some, different(some))
                left = without_one(left, piece)
    return KnownSet(observer, left, some)
