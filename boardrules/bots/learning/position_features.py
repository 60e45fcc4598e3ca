"""The features of a position."""

from boardrules.bots.learning.policy import (
    NUMBER,
    PLACE,
    UNKNOWN,
    Argument,
    Question,
)
from boardrules.bots.learning.sight import (
    ALWAYS,
    AMOUNT,
    ARGUMENT,
    ARGUMENT_HAS,
    EXACT,
    FILLED,
    HINTED,
    HOLDS,
    IS,
    LACKS,
    MENTIONS,
    NO_TERM,
    OWN_SEAT,
    PIECE_HAS,
    QUESTION,
    SIZE,
    SLOT_HOLDS,
    TOP,
    WITHIN,
    Sight,
    bucket,
    can_read,
    cell_term,
    damped,
    face,
    feature,
    knows,
    note,
    relative,
    side_of,
    tally,
    term_for,
)
from boardrules.engine.core.code import SEAT
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.runtime.tables import PHASE, TURN

_LARGEST_READ = 16
"""A shared pile of more pieces tells little for the time that it takes."""
_FEW_DESIGNS = 16


def see_position(sight: Sight, question: Question) -> None:
    world = sight.world
    note(sight, feature(ALWAYS, 0, 0, 0), 1.0)
    note(sight, feature(OWN_SEAT, min(sight.seat, NO_TERM), 0, 0), 1.0)
    note(sight, feature(QUESTION, question.name, 0, 0), 2.0)
    _see_cells(sight)
    for place in range(BOX + 1, world.place_count):
        if world.pile(place):
            _see_place(sight, place)
    for term in sight.mentioned:
        note(sight, feature(MENTIONS, term, 0, 0), damped(tally(sight, sight.own, term)) * 1.5)
    for piece in sight.offered:
        _see_cost(sight, piece)
    _see_frames(sight)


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
        note(sight, feature(WITHIN, named.name, 0, 0), 1.0)
        if sight.caller == NO_TERM and depth < world.depth - 1:
            sight.caller = named.name
        for argument in named.arguments:
            if not world.is_secret(depth, argument.local, sight.seat):
                _see_argument(sight, argument, world.local_at(depth, argument.local))


def _see_argument(sight: Sight, argument: Argument, value: int) -> None:
    term = term_for(sight, argument.reading, value)
    note(sight, feature(ARGUMENT, argument.name, term, 0), 1.0)
    if term > UNKNOWN:
        note(sight, feature(ARGUMENT_HAS, argument.name, NO_TERM, bucket(tally(sight, sight.own, term))), 1.0)
    if argument.reading == PLACE and value != NOTHING:
        for cell in sight.glossary.slot_cells[value]:
            if can_read(sight, cell):
                note(sight, feature(ARGUMENT_HAS, argument.name, cell.name, cell_term(sight, cell)), 1.0)


def _see_cells(sight: Sight) -> None:
    for cell in sight.glossary.cells:
        value: int = sight.world.value_in(cell.cell)
        if value != (0 if cell.reading == NUMBER else NOTHING) and can_read(sight, cell):
            side = relative(sight, cell.seat)
            if cell.reading != NUMBER or not cell.of_slot:
                note(sight, feature(IS, cell.name, side, term_for(sight, cell.reading, value)), 1.0)
            if cell.reading == NUMBER:
                note(sight, feature(AMOUNT, cell.name, side, 0), damped(value))


def _see_place(sight: Sight, place: int) -> None:
    world, glossary = sight.world, sight.glossary
    spot, pile, name = world.place(place), world.pile(place), glossary.places[place]
    if spot.carrier != NOTHING and not knows(sight, spot.carrier):
        return
    side = relative(sight, spot.seat) if spot.carrier == NOTHING else side_of(sight, spot.carrier)
    if spot.is_slot:
        note(sight, feature(FILLED, name, side, side_of(sight, pile[-1])), 1.0)
    if len(pile) > 1 or not spot.is_slot:
        note(sight, feature(SIZE, name, side, 0), damped(len(pile)))
    if spot.ordered and not spot.is_slot and spot.watchers >> sight.seat & 1:
        note(sight, feature(TOP, name, side, face(sight, pile[0])), 1.0)
        if spot.seat == NOTHING:
            sight.tops.append(world.design_of(pile[0]))
    if len(pile) > _LARGEST_READ and spot.seat == NOTHING:
        return
    for piece in pile:
        if knows(sight, piece):
            _see_piece(sight, piece, place, side)
        if world.game.has_hints and (possible := world.hinted(piece, sight.seat)):
            note(sight, feature(HINTED, name, side, bucket(len(possible))), 1.0)


def _see_piece(sight: Sight, piece: int, place: int, side: int) -> None:
    world, glossary = sight.world, sight.glossary
    spot, design = world.place(place), glossary.designs[world.design_of(piece)]
    whose = side_of(sight, piece)
    if whose == 0 or (whose == NO_TERM and (spot.is_slot or not spot.ordered)):
        _count_mentions(sight, piece, whose == 0)
    if len(glossary.designs) > 1:
        note(sight, feature(HOLDS, glossary.places[spot.whole], whose, design), 0.5)
        if spot.is_slot and len(glossary.designs) <= _FEW_DESIGNS:
            note(sight, feature(SLOT_HOLDS, glossary.places[place], side, design), 0.5)
    for cell in glossary.piece_cells[piece]:
        value: int = world.value_in(cell.cell)
        if value != world.cell(cell.cell).start and can_read(sight, cell):
            term = term_for(sight, cell.reading, value)
            note(sight, feature(PIECE_HAS, cell.name, whose, term), 0.5)


def _count_mentions(sight: Sight, piece: int, is_own: bool) -> None:
    counts, design = sight.own if is_own else sight.shared, sight.world.design_of(piece)
    counts[sight.glossary.tally_of[sight.glossary.designs[design]]] += 1
    for mention in sight.glossary.mentions[design]:
        if not mention.needed:
            counts[sight.glossary.tally_of[mention.name]] += 1
            if is_own and mention.name not in sight.mentioned:
                sight.mentioned.append(mention.name)
        elif not is_own and piece not in sight.offered:
            sight.offered.append(piece)


def _see_cost(sight: Sight, piece: int) -> None:
    """How much the seat lacks of what a piece costs."""
    world, glossary = sight.world, sight.glossary
    mentions = glossary.mentions[world.design_of(piece)]
    lack = min(EXACT, sum(max(0, one.needed - tally(sight, sight.own, one.name)) for one in mentions))
    note(sight, feature(LACKS, glossary.places[world.place(world.where(piece)).whole], lack, 0), 1.0)
    for one in mentions:
        if one.needed:
            spare, at = tally(sight, sight.own, one.name) - one.needed, glossary.tally_of[one.name]
            nearness = 3 * (EXACT - lack) + 1 + (spare <= 0) + (spare < 0)
            sight.wanted[at] = max(sight.wanted[at], nearness)
