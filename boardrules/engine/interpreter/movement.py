"""The changes that move pieces, and keep knowledge and listening hooks in step with them."""

from bisect import bisect_right
from collections.abc import Iterable

from boardrules.engine.core import types as t
from boardrules.engine.core.code import Role
from boardrules.engine.core.model import BOX, CONTROLLER, OWNER, Holding
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.naming import Namer, Shown
from boardrules.engine.state import hints, knowledge, known_sets, maps, references
from boardrules.engine.state.equivalence import named_pieces
from boardrules.engine.state.layout import Place
from boardrules.engine.state.machine import Fault, Machine

_PASSES_ON = (Role.PHRASE, Role.ACTION, Role.REPLACEMENT, Role.INNER)


def move(machine: Machine, piece: int, zone: int) -> int:
    position, places = machine.position, machine.layout.places
    origin, piles = position.where[piece], position.piles
    if places[zone].whole in machine.layout.overlaid and (zone := maps.slot_with_room(machine, piece, zone)) == NOTHING:
        return 0
    for place in places[zone].slots if places[zone].columns else (zone,):
        if len(piles[place]) < places[place].capacity or place == origin:
            break
    else:
        return 0
    spot, before = places[place], places[origin].watchers
    _check_fit(machine, piece, spot)
    changes = place != origin or not _stays_put(machine, piece, spot)
    hidden = before != machine.layout.everyone
    if hidden:
        before |= position.seen.get(piece, 0)
    witnesses = before | spot.watchers
    if machine.journal:
        back = Namer(machine, machine.layout.seats).piece(piece)
        moved = Shown(position.design[piece], t.DESIGN, "piece", witnesses, back)
        source, target = Shown(origin, t.ZONE, "from"), Shown(place, t.ZONE, "to")
        machine.journal.note(machine, "moved", moved, " moves from ", source, " to ", target)
    if machine.model.zones[spot.zone].kind == "bag":
        references.track_names(machine, (piece,))
    elif position.spent:
        references.track_used(machine, (piece,))
    if hidden:
        machine.note_reveal(before, witnesses)
        if spot.ordered and origin in position.known:
            known_sets.note_stacking(machine, piece, witnesses)
        if origin in position.known or position.seen:
            knowledge.note_leaving(machine, piece, witnesses)
    _lift(machine, piece)
    _put(machine, piece, place, spot.ordered)
    if witnesses != spot.watchers:
        knowledge.note_arriving(machine, piece, witnesses)
    if place == BOX:
        _box(machine, piece, witnesses)
    elif origin == BOX and machine.stored(OWNER, piece) == NOTHING and piece in machine.layout.marked_pieces:
        _claim(machine, piece)
    if position.tracked:
        references.note_moved(machine, piece, origin, witnesses)
    if position.known_sets and (hidden or spot.watchers != machine.layout.everyone):
        known_sets.update(machine)
    if position.hints and (hidden or spot.watchers != machine.layout.everyone):
        hints.update(machine)
    return int(changes)


def _stays_put(machine: Machine, piece: int, spot: Place) -> bool:
    """Whether a piece already lies where a move to its own place would put it."""
    pile = machine.position.piles[machine.position.where[piece]]
    if spot.slot:
        return pile[-1] == piece
    return not spot.ordered or len(pile) == 1 or (pile[0] == piece and not machine.is_loose(piece))


def _claim(machine: Machine, piece: int) -> None:
    if (cell := machine.layout.cell_of.get((OWNER, Holding.PIECE, piece))) is not None:
        machine.position.cells[cell] = machine.seat


def _box(machine: Machine, piece: int, witnesses: int) -> None:
    # Nobody mixes the box, so text can go on reading a piece that it has just removed.
    if witnesses:
        machine.position.seen[piece] = witnesses
    for carried in machine.layout.held_places.get((Holding.PIECE, piece), ()):
        for inner in machine.contents(carried):
            move(machine, inner, BOX)


def _check_fit(machine: Machine, piece: int, spot: Place) -> None:
    type = machine.model.designs[machine.position.design[piece]].type
    holds = machine.model.zones[spot.zone].holds
    if holds and type not in holds:
        raise Fault(f"the zone `{spot.label}` cannot hold a {machine.model.piece_types[type].name}", "placement")
    while spot.holding is Holding.PIECE:
        if spot.holder == piece:
            raise Fault("a piece cannot be put into a zone that it carries", "placement")
        spot = machine.layout.places[machine.position.where[spot.holder]]


def _lift(machine: Machine, piece: int) -> None:
    position = machine.position
    place = position.where[piece]
    pile = position.piles[place]
    index = pile.index(piece)
    position.piles[place] = pile[:index] + pile[index + 1 :]
    if place in position.ends:
        top, bottom = position.ends[place]
        _set_ends(machine, place, top - (index < top), bottom - (index >= len(pile) - bottom))
    if piece in position.live:
        _note_departure(machine, piece)


def _note_departure(machine: Machine, piece: int) -> None:
    position = machine.position
    position.live = tuple(other for other in position.live if other != piece)
    departure = (piece, machine.controller(piece), machine.layout.places[position.where[piece]].zone)
    for frame in reversed(machine.frames):
        if frame.routine.role not in _PASSES_ON:
            break
        if frame.routine.event in machine.program.heard:
            frame.departed += (departure,)


def _set_ends(machine: Machine, place: int, top: int, bottom: int) -> None:
    if top or bottom:
        machine.position.ends[place] = (top, bottom)
    else:
        machine.position.ends.pop(place, None)


def _put(machine: Machine, piece: int, place: int, on_top: bool) -> None:
    position, pile = machine.position, machine.position.piles[place]
    if machine.layout.places[place].slot:
        position.piles[place] = (*pile, piece)
    else:
        top, bottom = position.ends.get(place, (0, 0))
        if on_top:
            position.piles[place], position.ends[place] = (piece, *pile), (top + 1, bottom)
        else:
            index = bisect_right(pile, position.design[piece], top, len(pile) - bottom, key=position.design.__getitem__)
            position.piles[place] = (*pile[:index], piece, *pile[index:])
    arrive(machine, piece, place)


def arrive(machine: Machine, piece: int, place: int) -> None:
    """Records where a piece now is, and all that follows from being there."""
    position, layout, spot = machine.position, machine.layout, machine.layout.places[place]
    if piece in layout.marked_pieces:
        note_former(machine, piece, layout.places[position.where[piece]], spot)
    position.where[piece] = place
    if place == BOX and position.lasting:
        position.lasting = tuple(one for one in position.lasting if piece not in named_pieces(machine, one))
    for cell in layout.held_cells.get((Holding.PIECE, piece), ()) if piece in layout.marked_pieces else ():
        store = layout.cells[cell].store
        if store == OWNER and place != BOX:
            position.cells[cell] = spot.seat if position.cells[cell] == NOTHING else position.cells[cell]
        elif store in (OWNER, CONTROLLER):
            position.cells[cell] = NOTHING
        elif is_reset(machine, store, spot):
            position.cells[cell] = layout.start.cells[cell]
    if active := machine.program.active_zones[position.design[piece]]:
        position.stamps[piece] = position.stamps.get(piece, 0) + 1
        if spot.zone in active:
            position.live += (piece,)


def note_former(machine: Machine, piece: int, source: Place, spot: Place) -> None:
    """Remembers the counters and variables that a move is about to take from a piece, for `as it was`."""
    position, layout = machine.position, machine.layout
    for cell in layout.held_cells.get((Holding.PIECE, piece), ()):
        store = layout.cells[cell].store
        if store > CONTROLLER and not (is_reset(machine, store, source) and is_reset(machine, store, spot)):
            position.former = tuple(one for one in position.former if one[0] != cell)
            if is_reset(machine, store, spot) and position.cells[cell] != layout.start.cells[cell]:
                position.former += ((cell, position.cells[cell]),)


def is_reset(machine: Machine, store: int, spot: Place) -> bool:
    """Whether a piece loses its own counter or variable by arriving in a place."""
    return (not spot.watchers and not spot.slot) or spot.zone not in (
        machine.model.stores[store].kept_in or (spot.zone,)
    )


def sink(machine: Machine, piece: int) -> int:
    """Moves a piece to the bottom of the deck or pile that it is in."""
    position, place = machine.position, machine.position.where[piece]
    pile, (top, bottom) = position.piles[place], position.ends.get(place, (0, 0))
    if piece not in pile[:top]:
        return 0
    position.piles[place] = (*(other for other in pile if other != piece), piece)
    _set_ends(machine, place, top - 1, bottom + 1)
    if machine.journal:
        machine.journal.note(machine, "sunk", Shown(piece, t.PIECE), " goes to the bottom of ", Shown(place, t.ZONE))
    return 1


def fix(machine: Machine, piece: int, place: int) -> int:
    """Makes a loose piece the next one down from those already fixed on top. Nobody learns which it is."""
    if piece == NOTHING:
        return 0
    position = machine.position
    pile, (top, bottom) = position.piles[place], position.ends.get(place, (0, 0))
    if position.seen:
        knowledge.stop_showing(machine, place)
    index = pile.index(piece)
    position.piles[place] = (*pile[:top], piece, *pile[top:index], *pile[index + 1 :])
    _set_ends(machine, place, top + 1, bottom)
    return 1


def fix_under(machine: Machine, piece: int, place: int) -> int:
    """Makes a loose piece the bottom one, in a place that has none fixed there. Nobody learns which it is."""
    if piece == NOTHING:
        return 0
    position = machine.position
    if position.seen:
        knowledge.stop_showing(machine, place)
    position.piles[place] = (*(other for other in position.piles[place] if other != piece), piece)
    _set_ends(machine, place, position.ends.get(place, (0, 0))[0], 1)
    return 1


def _knowledge_of(machine: Machine, place: int) -> list[list[int]]:
    return [knowledge.known_in(machine, place, observer) for observer in range(machine.layout.seats + 1)]


def _check_loose(machine: Machine, place: int) -> None:
    spot = machine.layout.places[place]
    if spot.columns or spot.slot:
        raise Fault(
            f"`{spot.label}` has slots, so it cannot be shuffled: shuffle its pieces into a deck and deal them",
            "placement",
        )


def mix(machine: Machine, place: int, shuffled: bool = False) -> None:
    position, known = machine.position, _knowledge_of(machine, place)
    position.ends.pop(place, None)
    position.piles[place] = tuple(sorted(position.piles[place], key=position.design.__getitem__))
    knowledge.know_only(machine, place, known)
    _note_mixed(machine, (place,), shuffled)


def _note_mixed(machine: Machine, places: Iterable[int], shuffled: bool = False) -> None:
    for place in places if machine.position.tracked else ():
        references.note_placed(machine, machine.contents(place), shuffled)
    if machine.position.known_sets:
        known_sets.update(machine)
    if machine.position.hints:
        hints.update(machine)


def shuffle(machine: Machine, place: int) -> int:
    _check_loose(machine, place)
    references.track_names(machine, machine.contents(place))
    mix(machine, place, shuffled=True)
    if machine.journal:
        machine.journal.note(machine, "shuffled", Shown(place, t.ZONE), " is shuffled")
    return 1


def _take_all(machine: Machine, place: int) -> tuple[int, ...]:
    """Empties a place. Its pieces are nowhere until they are put down."""
    position, pieces = machine.position, machine.contents(place)
    for piece in pieces:
        position.seen.pop(piece, None)
        if piece in position.live:
            _note_departure(machine, piece)
    for emptied in machine.layout.places[place].slots or (place,):
        position.piles[emptied] = ()
        position.ends.pop(emptied, None)
    position.known.pop(place, None)
    return pieces


def pour(machine: Machine, source: int, place: int) -> int:
    """Moves everything in among the loose pieces of another place, under those fixed on top of it."""
    _check_loose(machine, place)
    if source in (NOTHING, place) or not machine.contents(source):
        return 0
    if len(machine.contents(source)) > machine.room(place):
        raise Fault(
            f"`{machine.layout.places[place].label}` has no room for all these pieces: deal them instead", "placement"
        )
    if not machine.loose(place):
        _set_ends(machine, place, len(machine.position.piles[place]), 0)
    known = _knowledge_of(machine, source)
    followed = {piece: machine.knowers(piece) for piece in machine.contents(source)}
    references.track_names(machine, followed)
    pieces = _take_all(machine, source)
    _put_all(machine, pieces, place)
    knowledge.know_only(
        machine, place, [[*some, *knowledge.least(machine, place, who)] for who, some in enumerate(known)]
    )
    _note_bulk(machine, source, place, followed)
    _note_mixed(machine, (place,))
    return len(pieces)


def _put_all(machine: Machine, pieces: tuple[int, ...], place: int) -> None:
    machine.count_evaluations(len(pieces))
    for piece in pieces:
        _check_fit(machine, piece, machine.layout.places[place])
        _put(machine, piece, place, on_top=False)


def rotate(machine: Machine, listed: tuple[int, ...]) -> int:
    """All that each place holds goes to the next, and the last one's to the first, in a single step."""
    places, ring = machine.layout.places, [place for place in dict.fromkeys(listed) if place != NOTHING]
    if any(places[place].columns for place in ring) or len({bool(places[place].slot) for place in ring}) > 1:
        raise Fault("this needs only slots, or only zones without slots", "placement")
    steps = list(zip(ring, [*ring[1:], *ring[:1]], strict=True))
    if len(ring) < 2 or any(len(machine.contents(source)) > places[place].capacity for source, place in steps):
        return 0
    known = {place: _knowledge_of(machine, place) for place in ring}
    followed = {piece: machine.knowers(piece) for place in ring for piece in machine.contents(place)}
    references.track_names(machine, followed)
    stacked = {place for place in ring if not machine.loose(place)}
    held = {place: _take_all(machine, place) for place in ring}
    for source, place in steps:
        _put_all(machine, held[source], place)
        if places[place].slot or (source in stacked and places[place].ordered):
            machine.position.piles[place] = held[source]
            _set_ends(machine, place, 0 if places[place].slot else len(held[source]), 0)
            _keep_following(machine, place, followed, known[source])
        else:
            knowledge.know_only(machine, place, known[source])
        _note_bulk(machine, source, place, followed)
    _note_mixed(machine, ring)
    maps.check_no_overlap(machine)
    return 1


def _keep_following(machine: Machine, place: int, followed: dict[int, int], known: list[list[int]]) -> None:
    """Pieces that keep their order can still be pointed to by whoever could before."""
    knowledge.know_only(machine, place, known)
    for piece in machine.position.piles[place]:
        knowledge.note_shown(machine, (piece,), followed[piece], fresh=False)


def _note_bulk(machine: Machine, source: int, place: int, before: dict[int, int]) -> None:
    """What a move in bulk brings into someone's sight belongs in their log."""
    if machine.journal:
        origin, target = Shown(source, t.ZONE, "from"), Shown(place, t.ZONE, "to")
        machine.journal.note(machine, "poured", "all of ", origin, " goes into ", target)
    spot, seen = machine.layout.places[place], machine.position.seen
    for piece in [piece for piece in machine.contents(place) if spot.watchers or piece in seen]:
        newly = machine.knowers(piece) & ~before.get(piece, -1)
        machine.note_reveal(before.get(piece, -1), newly)
        if machine.journal and newly:
            words = (Shown(piece, t.PIECE), " is seen in ", Shown(place, t.ZONE))
            machine.journal.note(machine, "shown", *words, audience=newly)
