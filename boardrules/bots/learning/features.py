"""What the deciding seat can see of a position and of each move, as sparse features. Seats count from its own.

Trained files hold these features by name, so one may be added, but none may change its meaning.
"""

from math import sqrt

from attrs import define

from boardrules.bots.learning.policy import (
    ABILITY,
    DESIGN,
    NUMBER,
    PIECE,
    PLACE,
    PLAYER,
    SYMBOL,
    TERM_BITS,
    UNKNOWN,
    UNREAD,
    Argument,
    Glossary,
    NamedCell,
    NamedOffer,
    Question,
)
from boardrules.bots.world import World, waiting_instruction
from boardrules.engine.core.code import SEAT
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime.equivalence import clause_of
from boardrules.engine.kernel.runtime.tables import ASK, HEAR, PHASE, TURN
from boardrules.engine.kernel.subset import inline

KINDS = (
    *("value", "seat", "question", "within", "argument", "size", "holds", "top", "filled", "slot holds", "amount"),
    *("is", "piece has", "offer", "offer within", "names", "named has", "lies in", "pair", "covered"),
    *("neighbours", "line", "length", "accepts", "pays", "owes"),
)
VALUE, OWN_SEAT, QUESTION, WITHIN, ARGUMENT, SIZE, HOLDS, TOP, FILLED, SLOT_HOLDS, AMOUNT = range(11)
IS, PIECE_HAS, OFFER, OFFER_WITHIN, NAMES, NAMED_HAS, LIES_IN, PAIR, COVERED = range(11, 20)
NEIGHBOURS, LINE, LENGTH, ACCEPTS, PAYS, OWES = range(20, 26)

_NONE, _NEGATIVE = UNKNOWN - 1, 128
_EXACT = 12
_LARGEST_READ = 16
"""A shared pile of more pieces tells little for the time that it takes."""
_FEW_DESIGNS = 16
_EMPTY, _OWN, _OTHER = range(3)
_LONGEST_RUN = 4


@define(eq=False)
class Sight:
    """The features of one decision."""

    world: World
    glossary: Glossary
    seat: int
    position: list[int]
    amounts: list[float]
    """How much there is of each feature of the position."""
    moves: list[int]
    ends: list[int]
    """Where the features of each move end."""
    caller: int = _NONE
    """The text that has led to the question."""


def feature(kind: int, first: int, second: int, third: int) -> int:
    return ((kind << TERM_BITS | first) << TERM_BITS | second) << TERM_BITS | third


def seen(world: World, glossary: Glossary) -> Sight:
    sight = Sight(world, glossary, world.player, [], [], [], [])
    question = _question(sight)
    _note(sight, feature(OWN_SEAT, min(sight.seat, _NONE), 0, 0), 1.0)
    _note(sight, feature(QUESTION, question.name, 0, 0), 2.0)
    _see_frames(sight)
    _see_cells(sight)
    for place in range(BOX + 1, world.place_count):
        if world.pile(place):
            _see_place(sight, place)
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
        sight.ends.append(len(sight.moves))
    return sight


@inline
def _note(sight: Sight, found: int, amount: float) -> None:
    sight.position.append(found)
    sight.amounts.append(amount)


def _name(names: Numbers, index: int) -> int:
    """Rule text that was run on a state brings things that have no name."""
    return names[index] if 0 <= index < len(names) else _NONE


def _bucket(number: int) -> int:
    """Small numbers stand for themselves, and larger ones are in two groups for each doubling."""
    size = abs(number)
    if size > _EXACT:
        bits = size.bit_length()
        size = min(2 * bits + (size >> bits - 2 & 1) + 4, 100)
    return size + _NEGATIVE * (number < 0)


def _damped(number: int) -> float:
    """It grows as the square root, up to a point."""
    size = sqrt(float(min(abs(number), 400))) / 2
    return -size if number < 0 else size


def _relative(sight: Sight, seat: int) -> int:
    if seat == NOTHING:
        return _NONE
    return min(seat - sight.seat + sight.world.game.seats * (seat < sight.seat), _NEGATIVE)


def _knows(sight: Sight, piece: int) -> bool:
    return sight.world.knowers(piece) >> sight.seat & 1 != 0


def _face(sight: Sight, piece: int) -> int:
    """The design of a piece, or else its back."""
    design = sight.world.design_of(piece)
    if _knows(sight, piece):
        return sight.glossary.designs[design]
    return sight.glossary.backs[sight.world.design(design).back]


def _side(sight: Sight, piece: int) -> int:
    """Whose a piece is seen to be."""
    if _knows(sight, piece):
        return _relative(sight, sight.world.controller(piece))
    return _relative(sight, sight.world.place(sight.world.where(piece)).seat)


def _term(sight: Sight, reading: int, value: int) -> int:
    if reading == NUMBER:
        return _bucket(value)
    if reading == PLAYER:
        return _relative(sight, value)
    if reading == SYMBOL:
        return _name(sight.glossary.symbols, value)
    if reading == DESIGN:
        return _name(sight.glossary.designs, value)
    if reading == PLACE:
        return _name(sight.glossary.places, value)
    if value == NOTHING:
        return _NONE
    if reading == ABILITY:
        return _name(sight.glossary.clauses, clause_of(value))
    return _face(sight, value) if reading == PIECE else _NONE


def _question(sight: Sight) -> Question:
    world, routines = sight.world, sight.glossary.routines
    routine, pc = world.routine_at(world.depth - 1).index, world.pc_at(world.depth - 1)
    if routine < len(routines):
        for question in routines[routine].questions:
            if question.pc == pc:
                return question
    return Question(pc, _NONE, ())


def _see_frames(sight: Sight) -> None:
    """The phases, and the texts that the seat is itself carrying out. Another seat's may be secret."""
    world, own = sight.world, True
    for depth in reversed(range(world.depth)):
        routine, pc = world.routine_at(depth), world.pc_at(depth)
        own = own and routine.role != TURN and world.local_at(depth, SEAT) == sight.seat
        own = own and not any(start <= pc < stop for start, stop in routine.as_blocks)
        if routine.index >= len(sight.glossary.routines) or not (own or routine.role == PHASE):
            continue
        named = sight.glossary.routines[routine.index]
        _note(sight, feature(WITHIN, named.name, 0, 0), 1.0)
        if sight.caller == _NONE and depth < world.depth - 1:
            sight.caller = named.name
        for argument in named.arguments:
            if not world.is_secret(depth, argument.local, sight.seat):
                term = _term(sight, argument.reading, world.local_at(depth, argument.local))
                _note(sight, feature(ARGUMENT, argument.name, term, 0), 1.0)


def _can_read(sight: Sight, cell: NamedCell) -> bool:
    return sight.world.cell(cell.cell).watchers >> sight.seat & 1 != 0


def _see_cells(sight: Sight) -> None:
    for cell in sight.glossary.cells:
        value: int = sight.world.value_in(cell.cell)
        if value != (0 if cell.reading == NUMBER else NOTHING) and _can_read(sight, cell):
            side = _relative(sight, cell.seat)
            _note(sight, feature(IS, cell.name, side, _term(sight, cell.reading, value)), 1.0)
            if cell.reading == NUMBER:
                _note(sight, feature(AMOUNT, cell.name, side, 0), _damped(value))


def _see_place(sight: Sight, place: int) -> None:
    world, glossary = sight.world, sight.glossary
    spot, pile, name = world.place(place), world.pile(place), glossary.places[place]
    if spot.carrier != NOTHING and not _knows(sight, spot.carrier):
        return
    side = _relative(sight, spot.seat) if spot.carrier == NOTHING else _side(sight, spot.carrier)
    if spot.is_slot:
        _note(sight, feature(FILLED, name, side, _side(sight, pile[-1])), 1.0)
    if len(pile) > 1 or not spot.is_slot:
        _note(sight, feature(SIZE, name, side, 0), _damped(len(pile)))
    if spot.ordered and len(pile) > 1 and spot.watchers >> sight.seat & 1:
        _note(sight, feature(TOP, name, side, _face(sight, pile[0])), 0.5)
    if len(pile) > _LARGEST_READ and spot.seat == NOTHING:
        return
    for piece in pile:
        if _knows(sight, piece):
            _see_piece(sight, piece, place, side)


def _see_piece(sight: Sight, piece: int, place: int, side: int) -> None:
    world, glossary = sight.world, sight.glossary
    spot, design = world.place(place), glossary.designs[world.design_of(piece)]
    if len(glossary.designs) > 1:
        _note(sight, feature(HOLDS, glossary.places[spot.whole], _side(sight, piece), design), 0.5)
        if spot.is_slot and len(glossary.designs) <= _FEW_DESIGNS:
            _note(sight, feature(SLOT_HOLDS, glossary.places[place], side, design), 0.5)
    for cell in glossary.piece_cells[piece]:
        value: int = world.value_in(cell.cell)
        if value != world.cell(cell.cell).start and _can_read(sight, cell):
            term = _term(sight, cell.reading, value)
            _note(sight, feature(PIECE_HAS, cell.name, _side(sight, piece), term), 0.5)


def _see_offer(sight: Sight, name: int) -> None:
    sight.moves.append(feature(OFFER, name, 0, 0))
    sight.moves.append(feature(OFFER_WITHIN, name, sight.caller, 0))


def _see_answer(sight: Sight, offer: NamedOffer, key: Datum) -> None:
    _see_offer(sight, offer.name)
    before = NOTHING
    for at, parameter in enumerate(offer.parameters, 1):
        if parameter.is_list:
            members: Numbers = key[at]
            sight.moves.append(feature(LENGTH, parameter.name, _bucket(len(members)), 0))
            for member in members:
                _see_value(sight, parameter, member)
        elif parameter.reading != UNREAD:
            term = _see_value(sight, parameter, key[at])
            if before != NOTHING:
                sight.moves.append(feature(PAIR, parameter.name, before, term))
            before = term


def _see_value(sight: Sight, parameter: Argument, value: int) -> int:
    name, reading = parameter.name, parameter.reading
    term = _term(sight, reading, value)
    side = _relative(sight, sight.world.place(value).seat) if reading == PLACE and value != NOTHING else 0
    sight.moves.append(feature(NAMES, name, term, side))
    if value == NOTHING:
        return term
    if reading == PIECE:
        _see_named_piece(sight, name, value)
    elif reading == PLACE:
        _see_named_place(sight, name, value)
    elif reading == DESIGN:
        _see_traits(sight, name, value)
    return term


def _see_traits(sight: Sight, name: int, design: int) -> None:
    for trait in sight.glossary.traits[design]:
        sight.moves.append(feature(NAMED_HAS, name, trait, 0))


def _see_named_piece(sight: Sight, name: int, piece: int) -> None:
    world = sight.world
    sight.moves.append(feature(LIES_IN, name, sight.glossary.places[world.where(piece)], _side(sight, piece)))
    if _knows(sight, piece):
        _see_traits(sight, name, world.design_of(piece))
        for cell in sight.glossary.piece_cells[piece]:
            if _can_read(sight, cell):
                term = _term(sight, cell.reading, world.value_in(cell.cell))
                sight.moves.append(feature(NAMED_HAS, name, cell.name, term))


def _see_named_place(sight: Sight, name: int, place: int) -> None:
    spot, pile = sight.world.place(place), sight.world.pile(place)
    if not spot.is_slot:
        sight.moves.append(feature(LENGTH, name, _bucket(len(pile)), 0))
        return
    if pile:
        sight.moves.append(feature(COVERED, name, _face(sight, pile[-1]), _side(sight, pile[-1])))
    own = other = 0
    for neighbour in spot.neighbours:
        look = _look(sight, neighbour)
        own, other = own + (look == _OWN), other + (look == _OTHER)
    if spot.neighbours:
        sight.moves.append(feature(NEIGHBOURS, name, _bucket(own), _bucket(other)))
    for sides in spot.lines:
        first, second = _run(sight, sides[0]), _run(sight, sides[1]) if len(sides) > 1 else 0
        sight.moves.append(feature(LINE, name, min(first, second), max(first, second)))


def _look(sight: Sight, slot: int) -> int:
    pile = sight.world.pile(slot)
    if not pile:
        return _EMPTY
    return _OWN if _side(sight, pile[-1]) == 0 else _OTHER


def _run(sight: Sight, slots: Numbers) -> int:
    """In three decimal digits: how the nearest slots look, how many look so, and whether an empty one follows."""
    look, length = _look(sight, slots[0]), 1
    while length < min(len(slots), _LONGEST_RUN) and _look(sight, slots[length]) == look:
        length += 1
    return 100 * look + 10 * length + (length < len(slots) and _look(sight, slots[length]) == _EMPTY)


def _see_hook(sight: Sight, queued: Datum) -> None:
    listener = queued[0]
    name = _name(sight.glossary.hooks, listener[0]) if listener != 0 else _NONE
    sight.moves.append(feature(ACCEPTS, name, queued[1], 0))


def _see_payment(sight: Sight, payment: Datum) -> None:
    """All the ways to go on have the same beginning, so its last part and what is still owed tell them apart."""
    needs, plan = payment[0], payment[1]
    if len(plan) > 0:
        currency, target = plan[-1][0], plan[-1][1]
        paid = _face(sight, target) if currency >= 0 else _cell_name(sight, target)
        sight.moves.append(feature(PAYS, paid, 0, 0))
    if len(needs) > 0:
        owed = _cell_name(sight, needs[0][2]) if needs[0][1] < 0 else _NONE
        sight.moves.append(feature(OWES, owed, _bucket(needs[0][3]), needs[0][0]))


def _cell_name(sight: Sight, cell: int) -> int:
    return next((one.name for one in sight.glossary.cells if one.cell == cell), _NONE)
