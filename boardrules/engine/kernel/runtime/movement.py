"""The changes that move pieces, and keep knowledge and listening hooks in step with them."""

from boardrules.engine.core.model import BOX, CONTROLLER, OWNER
from boardrules.engine.core.types import NOTHING, Numbers, Observers
from boardrules.engine.kernel.runtime import hints, knowledge, known_sets, maps, references
from boardrules.engine.kernel.runtime.lists import different, inserted, without_index, without_one
from boardrules.engine.kernel.runtime.state import (
    Departure,
    Known,
    acting_seat,
    contents,
    controller,
    count_evaluations,
    count_in,
    forget_cover,
    is_loose,
    knowers,
    loose,
    machine,
    note_change,
    position,
    room,
    set_cell,
)
from boardrules.engine.kernel.runtime.tables import (
    ACTION,
    INNER,
    PHRASE,
    REPLACEMENT,
    Cell,
    Place,
    cells,
    designs,
    game,
    pieces,
    places,
)
from boardrules.engine.kernel.subset import finished, inline
from boardrules.engine.state.machine import Fault


def move(piece: int, zone: int) -> int:
    origin = position.where[piece]
    place = _with_room(maps.slot_with_room(piece, zone) if game.has_overlays else zone, origin)
    if place == NOTHING:
        return 0
    spot, before = places[place], places[origin].watchers
    _check_fit(piece, spot)
    changes = place != origin or not _stays_put(piece, spot)
    hidden, witnesses = before != game.everyone, before | position.seen[piece] | spot.watchers
    if spot.is_bag:
        references.track_names((piece,))
    elif game.has_limits and position.spent:
        references.track_used((piece,))
    if hidden and game.has_known_sets and spot.ordered and position.known[origin]:
        known_sets.note_stacking(piece, witnesses)
    if hidden and (position.known[origin] or position.shown):
        knowledge.note_leaving(piece, witnesses)
    _lift(piece)
    _put(piece, spot, spot.ordered)
    if witnesses != spot.watchers:
        knowledge.note_arriving(piece, witnesses)
    if place == BOX:
        _box(piece, witnesses)
    elif origin == BOX and (cell := pieces[piece].owner_cell) != NOTHING and position.cells[cell] == NOTHING:
        set_cell(cell, acting_seat())
    if game.has_tracking and position.tracked:
        references.note_moved(piece, origin, witnesses)
    if hidden or spot.watchers != game.everyone:
        update_sets_and_hints()
    return changes


@inline
def update_sets_and_hints() -> None:
    if game.has_known_sets and position.known_sets:
        known_sets.update()
    if game.has_hints and position.hints:
        hints.update()


@inline
def _with_room(zone: int, origin: int) -> int:
    if game.has_overlays and zone == NOTHING:
        return NOTHING
    if places[zone].has_slots:
        return next((slot for slot in places[zone].slots if _has_room(slot, origin)), NOTHING)
    return zone if _has_room(zone, origin) else NOTHING


def _has_room(place: int, origin: int) -> bool:
    return len(position.piles[place]) < places[place].capacity or place == origin


def _stays_put(piece: int, spot: Place) -> bool:
    pile = position.piles[spot.index]
    if spot.is_slot:
        return pile[-1] == piece
    return not spot.ordered or len(pile) == 1 or (pile[0] == piece and not is_loose(piece))


def _box(piece: int, witnesses: Observers) -> None:
    if witnesses:
        knowledge.set_seen(piece, witnesses)
    for carried in pieces[piece].places:
        for inner in contents(carried):
            move(inner, BOX)


@inline
def _check_fit(piece: int, spot: Place) -> None:
    if spot.holds and designs[position.design[piece]].type not in spot.holds:
        raise Fault("the zone cannot hold this")
    while spot.carrier != NOTHING:
        if spot.carrier == piece:
            raise Fault("a piece cannot be put into a zone that it carries")
        spot = places[position.where[spot.carrier]]


def _lift(piece: int) -> None:
    place = position.where[piece]
    pile = position.piles[place]
    index = pile.index(piece)
    position.piles[place] = without_index(pile, index)
    position.tops[place] -= index < position.tops[place]
    position.bottoms[place] -= index >= len(pile) - position.bottoms[place]
    if game.has_piece_hooks and piece in position.live:
        _note_departure(piece)


def _note_departure(piece: int) -> None:
    position.live = tuple(other for other in position.live if other != piece)
    departure = Departure(piece, controller(piece), places[position.where[piece]].zone)
    for depth in reversed(range(position.depth)):
        frame = position.frames[depth]
        if frame.routine.role not in (PHRASE, ACTION, REPLACEMENT, INNER):
            break
        if frame.routine.awaited:
            frame.departed += (departure,)


def _put(piece: int, spot: Place, on_top: bool) -> None:
    place = spot.index
    pile = position.piles[place]
    index = len(pile)
    if on_top and not spot.is_slot:
        index = 0
        position.tops[place] += 1
    elif not spot.is_slot:
        index -= position.bottoms[place]
        while index > position.tops[place] and position.design[pile[index - 1]] > position.design[piece]:
            index -= 1
    position.piles[place] = inserted(pile, index, piece)
    _arrive(piece, spot)


@inline
def _arrive(piece: int, spot: Place) -> None:
    source, position.where[piece] = places[position.where[piece]], spot.index
    forget_cover()
    _count(source, -1)
    _count(spot, 1)
    if game.has_lasting_hooks and spot.index == BOX:
        position.lasting = tuple(
            one for one in position.lasting if all(one.captured[at] != piece for at in one.hook.named_captures)
        )
    for cell in pieces[piece].cells:
        _carry(cells[cell], source, spot)
    if game.has_piece_hooks and (active := designs[position.design[piece]].active_zones):
        position.stamps[piece] += 1
        if spot.zone in active:
            position.live += (piece,)


@inline
def _count(spot: Place, change: int) -> None:
    note_change(spot.index)
    if spot.is_slot:
        position.in_slots[spot.row_or_grid] += change


@inline
def _carry(cell: Cell, source: Place, spot: Place) -> None:
    """What becomes of a piece's own counter or variable when it moves."""
    if cell.store == OWNER and spot.index != BOX:
        if position.cells[cell.index] == NOTHING:
            set_cell(cell.index, spot.seat)
    elif cell.store <= CONTROLLER:
        set_cell(cell.index, NOTHING)
    else:
        _note_former(cell, source, spot)
        if _is_reset(cell, spot):
            set_cell(cell.index, cell.start)


def _note_former(cell: Cell, source: Place, spot: Place) -> None:
    if not (_is_reset(cell, source) and _is_reset(cell, spot)):
        if position.former:
            position.former = tuple(one for one in position.former if one[0] != cell.index)
        if _is_reset(cell, spot) and position.cells[cell.index] != cell.start:
            position.former += ((cell.index, position.cells[cell.index]),)


def _is_reset(cell: Cell, spot: Place) -> bool:
    return (not spot.watchers and not spot.is_slot) or (len(cell.kept_in) > 0 and spot.zone not in cell.kept_in)


def sink(piece: int) -> int:
    place = position.where[piece]
    pile = position.piles[place]
    if pile.index(piece) >= position.tops[place]:
        return 0
    position.piles[place] = (*without_one(pile, piece), piece)
    position.tops[place] -= 1
    position.bottoms[place] += 1
    note_change(place)
    return 1


def fix(piece: int, place: int) -> int:
    if piece == NOTHING:
        return 0
    if position.shown:
        knowledge.stop_showing(place, 0)
    pile, top = position.piles[place], position.tops[place]
    index = pile.index(piece)
    if index != top:
        position.piles[place] = (*pile[:top], piece, *pile[top:index], *pile[index + 1 :])
    position.tops[place] = top + 1
    machine.ordered_for_now |= not places[place].ordered
    note_change(place)
    return 1


def fix_under(piece: int, place: int) -> int:
    if piece == NOTHING:
        return 0
    knowledge.stop_showing(place, 0)
    position.piles[place] = (*without_one(position.piles[place], piece), piece)
    position.bottoms[place] = 1
    machine.ordered_for_now |= not places[place].ordered
    note_change(place)
    return 1


def _check_loose(place: int) -> None:
    if places[place].has_slots or places[place].is_slot:
        raise Fault("a zone with slots cannot be shuffled")


def by_design(some: Numbers) -> Numbers:
    return finished(sorted(some, key=lambda piece: position.design[piece]))


def mix(place: int, shuffled: bool) -> None:
    known = knowledge.knowledge_of(place)
    if position.tops[place] | position.bottoms[place]:
        position.tops[place] = position.bottoms[place] = 0
        position.piles[place] = by_design(position.piles[place])
    knowledge.know_only(place, known)
    _note_mixed((place,), shuffled)


def _note_mixed(mixed: Numbers, shuffled: bool) -> None:
    for place in mixed if game.has_tracking and position.tracked else ():
        references.note_placed(contents(place), shuffled)
    update_sets_and_hints()


def shuffle(place: int) -> int:
    _check_loose(place)
    if game.has_tracking:
        references.track_names(contents(place))
    mix(place, True)
    return 1


def _take_all(place: int) -> Numbers:
    """Empties a place. Its pieces are nowhere until they are put down."""
    taken = contents(place)
    for piece in taken:
        knowledge.set_seen(piece, 0)
        position.piles[position.where[piece]] = ()
        if game.has_piece_hooks and piece in position.live:
            _note_departure(piece)
    position.known[place] = ()
    note_change(place)
    position.tops[place] = position.bottoms[place] = 0
    return taken


def _put_all(taken: Numbers, place: int) -> None:
    count_evaluations(len(taken))
    spot, pile = places[place], position.piles[place]
    for piece in taken:
        _check_fit(piece, spot)
        _arrive(piece, spot)
    top, end = position.tops[place], len(pile) - position.bottoms[place]
    position.piles[place] = pile + taken if spot.is_slot else pile[:top] + by_design(pile[top:end] + taken) + pile[end:]


def pour(source: int, place: int) -> int:
    _check_loose(place)
    if source in (NOTHING, place) or not count_in(source):
        return 0
    if count_in(source) > room(place):
        raise Fault("there is no room for all these pieces")
    if not loose(place):
        position.tops[place], position.bottoms[place] = len(position.piles[place]), 0
        machine.ordered_for_now |= not places[place].ordered
    known = knowledge.knowledge_of(source)
    if game.has_tracking:
        references.track_names(contents(source))
    taken = _take_all(source)
    _put_all(taken, place)
    knowledge.know_only(place, tuple(_with_least(some, place, who) for who, some in enumerate(known)))
    _note_mixed((place,), False)
    return len(taken)


def _with_least(some: Numbers, place: int, observer: int) -> Numbers:
    more = knowledge.least(place, observer)
    return finished(sorted(some + more)) if more else some


def rotate(listed: Numbers) -> int:
    ring = tuple(place for place in different(listed) if place != NOTHING)
    if any(places[place].has_slots or places[place].is_slot != places[ring[0]].is_slot for place in ring):
        raise Fault("this needs only slots, or only zones without slots")
    onward = ring[1:] + ring[:1]
    if len(ring) < 2 or any(count_in(one) > places[other].capacity for one, other in zip(ring, onward, strict=True)):
        return 0
    known = [knowledge.knowledge_of(place) for place in ring]
    followed = [tuple(knowers(piece) for piece in contents(place)) for place in ring]
    if game.has_tracking:
        references.track_names(tuple(piece for place in ring for piece in contents(place)))
    stacked = [not loose(place) for place in ring]
    held = [_take_all(place) for place in ring]
    for at, place in enumerate(onward):
        _put_all(held[at], place)
        if places[place].is_slot or (stacked[at] and places[place].ordered):
            _keep_following(place, held[at], followed[at], known[at])
        else:
            knowledge.know_only(place, known[at])
    _note_mixed(ring, False)
    if game.has_overlays:
        maps.check_no_overlap()
    return 1


def _keep_following(place: int, pile: Numbers, followed: tuple[Observers, ...], known: Known) -> None:
    position.piles[place], position.tops[place] = pile, 0 if places[place].is_slot else len(pile)
    knowledge.know_only(place, known)
    for piece, observers in zip(pile, followed, strict=True):
        knowledge.note_shown((piece,), observers)
