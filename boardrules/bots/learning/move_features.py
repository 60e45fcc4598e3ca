"""The features of each legal move, by what it names."""

from boardrules.bots.learning.policy import (
    DESIGN,
    PIECE,
    PLACE,
    UNREAD,
    Argument,
    NamedCell,
    NamedOffer,
    Question,
)
from boardrules.bots.learning.sight import (
    ACCEPTS,
    COVERED,
    FITS,
    LENGTH,
    LIES_IN,
    LINE,
    MAY_BE,
    NAMED_HAS,
    NAMES,
    NEIGHBOURS,
    NO_TERM,
    OFFER,
    OFFER_WITHIN,
    OWES,
    OWN_LIKE,
    PAIR,
    PAYS,
    SHARED_LIKE,
    SHARES,
    TOP_FITS,
    WANTED,
    Sight,
    bucket,
    can_read,
    cell_term,
    face,
    feature,
    knows,
    name_in,
    relative,
    side_of,
    tally,
    term_for,
)
from boardrules.bots.world import waiting_instruction
from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime.tables import ASK, HEAR

_MOST_POSSIBLE = 16
_EMPTY, _OWN, _OTHER = range(3)
_LONGEST_RUN = 4


def see_moves(sight: Sight, question: Question, results: list[list[int]]) -> None:
    world = sight.world
    kind = waiting_instruction(world).kind
    for index in range(world.move_count):
        key = world.key(index)
        if key == 0:
            _see_offer(sight, question.name)
        elif kind == HEAR:
            _see_hook(sight, key)
        elif kind != ASK:
            _see_payment(sight, key)
        elif question.offers:
            _see_answer(sight, question.offers[key[0]], key)
        if results:
            sight.moves.extend(results[index])
        sight.ends.append(len(sight.moves))


def _see_offer(sight: Sight, name: int) -> None:
    sight.moves.append(feature(OFFER, name, 0, 0))
    sight.moves.append(feature(OFFER_WITHIN, name, sight.caller, 0))


def _see_answer(sight: Sight, offer: NamedOffer, key: Datum) -> None:
    _see_offer(sight, offer.name)
    if not offer.parameters:
        for design in sight.tops:
            _see_fit(sight, TOP_FITS, offer.name, design)
    before = NOTHING
    for at, parameter in enumerate(offer.parameters, 1):
        if parameter.is_list:
            members: Numbers = key[at]
            sight.moves.append(feature(LENGTH, parameter.name, bucket(len(members)), 0))
            for member in members:
                _see_value(sight, parameter, member)
        elif parameter.reading != UNREAD:
            term = _see_value(sight, parameter, key[at])
            if before != NOTHING:
                sight.moves.append(feature(PAIR, parameter.name, before, term))
            before = term


def _see_value(sight: Sight, parameter: Argument, value: int) -> int:
    name, reading = parameter.name, parameter.reading
    term = term_for(sight, reading, value)
    side = relative(sight, sight.world.place(value).seat) if reading == PLACE and value != NOTHING else 0
    sight.moves.append(feature(NAMES, name, term, side))
    if value == NOTHING:
        return term
    if tally(sight, sight.own, term):
        sight.moves.append(feature(OWN_LIKE, name, bucket(tally(sight, sight.own, term)), 0))
    if tally(sight, sight.shared, term):
        sight.moves.append(feature(SHARED_LIKE, name, bucket(tally(sight, sight.shared, term)), 0))
    if tally(sight, sight.wanted, term):
        sight.moves.append(feature(WANTED, name, tally(sight, sight.wanted, term), 0))
    if reading == PIECE:
        _see_named_piece(sight, name, value)
    elif reading == PLACE:
        _see_named_place(sight, name, value)
    elif reading == DESIGN:
        _see_traits(sight, name, value)
    return term


def _see_traits(sight: Sight, name: int, design: int) -> None:
    _see_fit(sight, FITS, name, design)
    for trait in sight.glossary.traits[design]:
        sight.moves.append(feature(NAMED_HAS, name, trait, 0))
    for mention in sight.glossary.mentions[design]:
        sight.moves.append(feature(SHARES, name, mention.field, bucket(tally(sight, sight.own, mention.name))))


def _see_fit(sight: Sight, kind: int, name: int, design: int) -> None:
    """The set and the run that a design makes with the seat's own pieces."""
    if series := sight.glossary.series[design]:
        equals = sum(_has(sight, other) for other in series.equals)
        run = _run_from(sight, series.below, False) + _run_from(sight, series.above, True)
        sight.moves.append(feature(kind, name, min(equals, 2), min(run, 2)))


def _has(sight: Sight, design: int) -> bool:
    return design != NOTHING and tally(sight, sight.own, sight.glossary.designs[design]) > 0


def _run_from(sight: Sight, design: int, upwards: bool) -> int:
    if not _has(sight, design):
        return 0
    series = sight.glossary.series[design]
    return 1 + (series is not None and _has(sight, series.above if upwards else series.below))


def _see_named_piece(sight: Sight, name: int, piece: int) -> None:
    world = sight.world
    sight.moves.append(feature(LIES_IN, name, sight.glossary.places[world.where(piece)], side_of(sight, piece)))
    if knows(sight, piece):
        _see_traits(sight, name, world.design_of(piece))
        _see_named_cells(sight, name, sight.glossary.piece_cells[piece])
    elif world.game.has_hints and (possible := world.hinted(piece, sight.seat)):
        sight.moves.append(feature(MAY_BE, name, bucket(len(possible)), 0))
        for design in possible[:_MOST_POSSIBLE]:
            sight.moves.append(feature(MAY_BE, name, bucket(len(possible)), sight.glossary.designs[design]))


def _see_named_cells(sight: Sight, name: int, cells: tuple[NamedCell, ...]) -> None:
    for cell in cells:
        if can_read(sight, cell):
            sight.moves.append(feature(NAMED_HAS, name, cell.name, cell_term(sight, cell)))


def _see_named_place(sight: Sight, name: int, place: int) -> None:
    spot, pile = sight.world.place(place), sight.world.pile(place)
    if not spot.is_slot:
        sight.moves.append(feature(LENGTH, name, bucket(len(pile)), 0))
        return
    if pile:
        sight.moves.append(feature(COVERED, name, face(sight, pile[-1]), side_of(sight, pile[-1])))
    _see_named_cells(sight, name, sight.glossary.slot_cells[place])
    see_surroundings(sight, name, place, sight.moves)


def see_surroundings(sight: Sight, name: int, slot: int, found: list[int]) -> None:
    spot = sight.world.place(slot)
    own = other = 0
    for neighbour in spot.neighbours:
        look = _look(sight, neighbour)
        own, other = own + (look == _OWN), other + (look == _OTHER)
    if spot.neighbours:
        found.append(feature(NEIGHBOURS, name, bucket(own), bucket(other)))
    for sides in spot.lines:
        first, second = _run(sight, sides[0]), _run(sight, sides[1]) if len(sides) > 1 else 0
        found.append(feature(LINE, name, min(first, second), max(first, second)))


def _look(sight: Sight, slot: int) -> int:
    pile = sight.world.pile(slot)
    if not pile:
        return _EMPTY
    return _OWN if side_of(sight, pile[-1]) == 0 else _OTHER


def _run(sight: Sight, slots: Numbers) -> int:
    """In three decimal digits: how the nearest slots look, how many look so, and whether an empty one follows."""
    look, length = _look(sight, slots[0]), 1
    while length < min(len(slots), _LONGEST_RUN) and _look(sight, slots[length]) == look:
        length += 1
    return 100 * look + 10 * length + (length < len(slots) and _look(sight, slots[length]) == _EMPTY)


def _see_hook(sight: Sight, queued: Datum) -> None:
    listener = queued[0]
    name = name_in(sight.glossary.hooks, listener[0]) if listener != 0 else NO_TERM
    sight.moves.append(feature(ACCEPTS, name, queued[1], 0))


def _see_payment(sight: Sight, payment: Datum) -> None:
    """All the ways to go on have the same beginning, so its last part and what is still owed tell them apart."""
    needs, plan = payment[0], payment[1]
    if len(plan) > 0:
        currency, target = plan[-1][0], plan[-1][1]
        paid = face(sight, target) if currency >= 0 else _cell_name(sight, target)
        sight.moves.append(feature(PAYS, paid, 0, 0))
    if len(needs) > 0:
        owed = _cell_name(sight, needs[0][2]) if needs[0][1] < 0 else NO_TERM
        sight.moves.append(feature(OWES, owed, bucket(needs[0][3]), needs[0][0]))


def _cell_name(sight: Sight, cell: int) -> int:
    return next((one.name for one in sight.glossary.cells if one.cell == cell), NO_TERM)
