"""Zones and slots."""

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.state import contents, count_in, is_loose, position
from boardrules.engine.kernel.runtime.tables import places
from boardrules.engine.state.layout import UNLIMITED


def fixed(place: int) -> int:
    if places[place].is_slot or places[place].has_slots:
        return count_in(place)
    count, top = len(position.piles[place]), position.tops[place]
    return count if top + position.bottoms[place] == count else top


def top_several(count: int, place: int) -> Numbers:
    if place == NOTHING:
        return ()
    pile, taken = contents(place), min(count, fixed(place))
    return tuple(pile[len(pile) - 1 - at if places[place].is_slot else at] for at in range(taken))


def top(place: int) -> int:
    if place == NOTHING:
        return NOTHING
    if places[place].has_slots:
        return next((piece for slot in places[place].slots for piece in position.piles[slot]), NOTHING)
    pile = position.piles[place]
    if places[place].is_slot:
        return pile[-1] if pile else NOTHING
    return pile[0] if fixed(place) else NOTHING


def bottom(place: int) -> int:
    pile = contents(place)
    last = NOTHING if not pile else pile[0] if places[place].is_slot else pile[-1]
    return NOTHING if last == NOTHING or is_loose(last) else last


def slot_at(number: int, place: int) -> int:
    return places[place].slots[number - 1] if place != NOTHING and 1 <= number <= len(places[place].slots) else NOTHING


def wants_refilling(place: int) -> bool:
    spot = places[place]
    return spot.refills_at_once and (spot.has_slots or spot.capacity < UNLIMITED or not position.piles[place])


def within(place: int, among: Numbers) -> bool:
    return place in among or (place != NOTHING and places[place].whole in among)
