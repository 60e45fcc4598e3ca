"""The changes that move pieces, and keep knowledge and listening hooks in step with them."""

from bisect import bisect_right

from boardrules.engine.core import types as t
from boardrules.engine.core.code import Role
from boardrules.engine.core.model import BOX, CONTROLLER, OWNER, Holding
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.naming import Namer, Shown
from boardrules.engine.state import knowledge
from boardrules.engine.state.equivalence import named_pieces
from boardrules.engine.state.layout import Place
from boardrules.engine.state.machine import Fault, Table

_PASSES_ON = (Role.PHRASE, Role.ACTION, Role.REPLACEMENT, Role.INNER)


def move(table: Table, piece: int, zone: int) -> int:
    position, places = table.position, table.layout.places
    origin, piles = position.where[piece], position.piles
    for place in places[zone].slots if places[zone].columns else (zone,):
        if len(piles[place]) < places[place].capacity or place == origin:
            break
    else:
        return 0
    spot, before = places[place], places[origin].watchers
    _check_fit(table, piece, spot)
    hidden = before != table.layout.everyone
    if hidden:
        before |= position.seen.get(piece, 0)
    witnesses = before | spot.watchers
    if table.journal:
        back = Namer(table, table.layout.seats).piece(piece)
        moved = Shown(position.design[piece], t.DESIGN, witnesses, back)
        table.journal.note(table, "moved", moved, " moves from ", Shown(origin, t.ZONE), " to ", Shown(place, t.ZONE))
    if hidden:
        table.note_glimpse(before, witnesses)
        if origin in position.known or position.seen:
            knowledge.note_leaving(table, piece, witnesses)
    _lift(table, piece)
    _put(table, piece, place, spot.ordered)
    if witnesses != spot.watchers:
        knowledge.note_arriving(table, piece, witnesses)
    if place == BOX:
        _box(table, piece, witnesses)
    elif origin == BOX and table.stored(OWNER, piece) == NOTHING and piece in table.layout.marked_pieces:
        _claim(table, piece)
    return 1


def _claim(table: Table, piece: int) -> None:
    if (cell := table.layout.cell_of.get((OWNER, Holding.PIECE, piece))) is not None:
        table.position.cells[cell] = table.seat


def _box(table: Table, piece: int, witnesses: int) -> None:
    # Nobody mixes the box, so text can go on reading a piece that it has just removed.
    if witnesses:
        table.position.seen[piece] = witnesses
    for carried in table.layout.held_places.get((Holding.PIECE, piece), ()):
        for inner in table.contents(carried):
            move(table, inner, BOX)


def _check_fit(table: Table, piece: int, spot: Place) -> None:
    type = table.model.designs[table.position.design[piece]].type
    holds = table.model.zones[spot.zone].holds
    if holds and type not in holds:
        raise Fault(f"the zone `{spot.label}` cannot hold a {table.model.piece_types[type].name}")
    while spot.holding is Holding.PIECE:
        if spot.holder == piece:
            raise Fault("a piece cannot be put into a zone that it carries")
        spot = table.layout.places[table.position.where[spot.holder]]


def _lift(table: Table, piece: int) -> None:
    position = table.position
    place = position.where[piece]
    pile = position.piles[place]
    index = pile.index(piece)
    position.piles[place] = pile[:index] + pile[index + 1 :]
    if place in position.ends:
        top, bottom = position.ends[place]
        _set_ends(table, place, top - (index < top), bottom - (index >= len(pile) - bottom))
    if piece in position.live:
        _note_departure(table, piece)


def _note_departure(table: Table, piece: int) -> None:
    position = table.position
    position.live = tuple(other for other in position.live if other != piece)
    departure = (piece, table.controller(piece), table.layout.places[position.where[piece]].zone)
    for frame in reversed(table.frames):
        if frame.routine.role not in _PASSES_ON:
            break
        if frame.routine.event in table.program.heard:
            frame.departed += (departure,)


def _set_ends(table: Table, place: int, top: int, bottom: int) -> None:
    if top or bottom:
        table.position.ends[place] = (top, bottom)
    else:
        table.position.ends.pop(place, None)


def _put(table: Table, piece: int, place: int, on_top: bool) -> None:
    position, pile = table.position, table.position.piles[place]
    if table.layout.places[place].slot:
        position.piles[place] = (*pile, piece)
    else:
        top, bottom = position.ends.get(place, (0, 0))
        if on_top:
            position.piles[place], position.ends[place] = (piece, *pile), (top + 1, bottom)
        else:
            index = bisect_right(pile, position.design[piece], top, len(pile) - bottom, key=position.design.__getitem__)
            position.piles[place] = (*pile[:index], piece, *pile[index:])
    arrive(table, piece, place)


def arrive(table: Table, piece: int, place: int) -> None:
    """Records where a piece now is, and all that follows from being there."""
    position, layout, spot = table.position, table.layout, table.layout.places[place]
    position.where[piece] = place
    if place == BOX and position.lasting:
        position.lasting = tuple(one for one in position.lasting if piece not in named_pieces(table, one))
    for cell in layout.held_cells.get((Holding.PIECE, piece), ()) if piece in layout.marked_pieces else ():
        store = layout.cells[cell].store
        if store == OWNER and place != BOX:
            position.cells[cell] = spot.seat if position.cells[cell] == NOTHING else position.cells[cell]
        elif store in (OWNER, CONTROLLER):
            position.cells[cell] = NOTHING
        elif is_reset(table, store, spot):
            position.cells[cell] = layout.start.cells[cell]
    if active := table.program.active_zones[position.design[piece]]:
        position.stamps[piece] = position.stamps.get(piece, 0) + 1
        if spot.zone in active:
            position.live += (piece,)


def is_reset(table: Table, store: int, spot: Place) -> bool:
    """Whether a piece loses its own counter or variable by arriving in a place."""
    return (not spot.watchers and not spot.slot) or spot.zone not in (table.model.stores[store].kept_in or (spot.zone,))


def sink(table: Table, piece: int) -> int:
    """Moves a piece to the bottom of the deck or pile that it is in."""
    position, place = table.position, table.position.where[piece]
    pile, (top, bottom) = position.piles[place], position.ends.get(place, (0, 0))
    if piece not in pile[:top]:
        return 0
    position.piles[place] = (*(other for other in pile if other != piece), piece)
    _set_ends(table, place, top - 1, bottom + 1)
    if table.journal:
        table.journal.note(table, "sunk", Shown(piece, t.PIECE), " goes to the bottom of ", Shown(place, t.ZONE))
    return 1


def fix(table: Table, piece: int, place: int) -> int:
    """Makes a loose piece the next one down from those already fixed on top. Nobody learns which it is."""
    if piece == NOTHING:
        return 0
    position = table.position
    pile, (top, bottom) = position.piles[place], position.ends.get(place, (0, 0))
    if position.seen:
        knowledge.stop_showing(table, place)
    index = pile.index(piece)
    position.piles[place] = (*pile[:top], piece, *pile[top:index], *pile[index + 1 :])
    _set_ends(table, place, top + 1, bottom)
    return 1


def _knowledge_of(table: Table, place: int) -> list[list[int]]:
    return [knowledge.known_in(table, place, observer) for observer in range(table.layout.seats + 1)]


def _check_loose(table: Table, place: int) -> None:
    spot = table.layout.places[place]
    if spot.columns or spot.slot:
        raise Fault(f"`{spot.label}` has slots, so it cannot be shuffled: shuffle its pieces into a deck and deal them")


def mix(table: Table, place: int) -> None:
    position, known = table.position, _knowledge_of(table, place)
    position.ends.pop(place, None)
    position.piles[place] = tuple(sorted(position.piles[place], key=position.design.__getitem__))
    knowledge.know_only(table, place, known)


def shuffle(table: Table, place: int) -> int:
    _check_loose(table, place)
    mix(table, place)
    if table.journal:
        table.journal.note(table, "shuffled", Shown(place, t.ZONE), " is shuffled")
    return 1


def _take_all(table: Table, place: int) -> tuple[int, ...]:
    """Empties a place. Its pieces are nowhere until they are put down."""
    pieces = table.contents(place)
    for piece in pieces:
        table.position.seen.pop(piece, None)
        _lift(table, piece)
    table.position.known.pop(place, None)
    return pieces


def pour(table: Table, source: int, place: int) -> int:
    """Moves everything in among the loose pieces of another place, under those fixed on top of it."""
    _check_loose(table, place)
    if source in (NOTHING, place) or not table.contents(source):
        return 0
    if len(table.contents(source)) > table.room(place):
        raise Fault(f"`{table.layout.places[place].label}` has no room for all these pieces: deal them instead")
    if not table.loose(place):
        _set_ends(table, place, len(table.position.piles[place]), 0)
    known, followed = (
        _knowledge_of(table, source),
        {piece: table.knowers(piece) for piece in table.contents(source)},
    )
    pieces = _take_all(table, source)
    _put_all(table, pieces, place)
    knowledge.know_only(table, place, [[*some, *knowledge.least(table, place, who)] for who, some in enumerate(known)])
    _note_bulk(table, source, place, followed)
    return len(pieces)


def _put_all(table: Table, pieces: tuple[int, ...], place: int) -> None:
    table.work(len(pieces))
    for piece in pieces:
        _check_fit(table, piece, table.layout.places[place])
        _put(table, piece, place, on_top=False)


def rotate(table: Table, listed: tuple[int, ...]) -> int:
    """All that each place holds goes to the next, and the last one's to the first, in a single step."""
    places, ring = table.layout.places, [place for place in dict.fromkeys(listed) if place != NOTHING]
    if any(places[place].columns for place in ring) or len({bool(places[place].slot) for place in ring}) > 1:
        raise Fault("this needs only slots, or only zones without slots")
    steps = list(zip(ring, [*ring[1:], *ring[:1]], strict=True))
    if len(ring) < 2 or any(len(table.contents(source)) > places[place].capacity for source, place in steps):
        return 0
    known = {place: _knowledge_of(table, place) for place in ring}
    followed = {piece: table.knowers(piece) for place in ring for piece in table.contents(place)}
    stacked = {place for place in ring if not table.loose(place)}
    held = {place: _take_all(table, place) for place in ring}
    for source, place in steps:
        _put_all(table, held[source], place)
        if places[place].slot or (source in stacked and places[place].ordered):
            table.position.piles[place] = held[source]
            _set_ends(table, place, 0 if places[place].slot else len(held[source]), 0)
            _keep_following(table, place, followed, known[source])
        else:
            knowledge.know_only(table, place, known[source])
        _note_bulk(table, source, place, followed)
    return 1


def _keep_following(table: Table, place: int, followed: dict[int, int], known: list[list[int]]) -> None:
    """Pieces that keep their order can still be pointed to by whoever could before."""
    knowledge.know_only(table, place, known)
    for piece in table.position.piles[place]:
        knowledge.note_shown(table, (piece,), followed[piece], fresh=False)


def _note_bulk(table: Table, source: int, place: int, before: dict[int, int]) -> None:
    """What a move in bulk brings into someone's sight belongs in their log."""
    if table.journal:
        table.journal.note(table, "poured", "all of ", Shown(source, t.ZONE), " goes into ", Shown(place, t.ZONE))
    for piece in table.contents(place):
        newly = table.knowers(piece) & ~before.get(piece, -1)
        table.note_glimpse(before.get(piece, -1), newly)
        if table.journal and newly:
            words = (Shown(piece, t.PIECE), " is seen in ", Shown(place, t.ZONE))
            table.journal.note(table, "shown", *words, audience=newly)
