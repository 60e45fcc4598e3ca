"""The kinds of feature, and the terms for what the deciding seat can see. Seats count from its own.

Trained files hold features by name, so a kind may be added, but none may change its meaning.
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
    Glossary,
    NamedCell,
)
from boardrules.bots.world import World
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.equivalence import clause_of
from boardrules.engine.kernel.subset import inline

KINDS = (
    *("value", "always", "seat", "question", "within", "argument", "argument has", "size", "holds", "top", "filled"),
    *("slot holds", "amount", "is", "piece has", "mentions", "hinted", "lacks"),
    *("offer", "offer within", "names", "named has", "lies in", "pair", "covered", "neighbours", "line", "length"),
    *("accepts", "pays", "owes", "own like it", "shared like it", "shares", "may be", "wanted"),
    *("ends", "next", "fills", "allows", "fits", "top fits"),
)
"""The critic's own row, the kinds of feature that a position has, and from `offer` on, those of a move."""
VALUE, ALWAYS, OWN_SEAT, QUESTION, WITHIN, ARGUMENT, ARGUMENT_HAS, SIZE, HOLDS, TOP, FILLED = range(11)
SLOT_HOLDS, AMOUNT, IS, PIECE_HAS, MENTIONS, HINTED, LACKS = range(11, 18)
OFFER, OFFER_WITHIN, NAMES, NAMED_HAS, LIES_IN, PAIR, COVERED, NEIGHBOURS, LINE, LENGTH = range(18, 28)
ACCEPTS, PAYS, OWES, OWN_LIKE, SHARED_LIKE, SHARES, MAY_BE, WANTED = range(28, 36)
ENDS, NEXT, FILLS, ALLOWS, FITS, TOP_FITS = range(36, 42)

NO_TERM, _NEGATIVE = UNKNOWN - 1, 128
EXACT = 12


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
    own: list[int]
    """A tally of the designs of the seat's pieces, and of what they mention."""
    shared: list[int]
    """Likewise for the pieces that are nobody's."""
    mentioned: list[int]
    """The terms that the seat's pieces mention."""
    offered: list[int]
    """The shared pieces that have a cost."""
    wanted: list[int]
    """Like a tally: how near the seat is to the nearest cost that needs each thing, from 1."""
    tops: list[int]
    """The designs that lie face up on shared piles."""
    work: int = 0
    """What the rules did in moves that were tried."""
    caller: int = NO_TERM
    """The text that has led to the question."""


def feature(kind: int, first: int, second: int, third: int) -> int:
    return ((kind << TERM_BITS | first) << TERM_BITS | second) << TERM_BITS | third


@inline
def note(sight: Sight, found: int, amount: float) -> None:
    sight.position.append(found)
    sight.amounts.append(amount)


def name_in(names: Numbers, index: int) -> int:
    """Rule text that was run on a state brings things that have no name."""
    return names[index] if 0 <= index < len(names) else NO_TERM


def bucket(number: int) -> int:
    """Small numbers stand for themselves, and larger ones are in two groups for each doubling."""
    size = abs(number)
    if size > EXACT:
        bits = size.bit_length()
        size = min(2 * bits + (size >> bits - 2 & 1) + 4, 100)
    return size + _NEGATIVE * (number < 0)


def damped(number: int) -> float:
    """It grows as the square root, up to a point."""
    size = sqrt(float(min(abs(number), 400))) / 2
    return -size if number < 0 else size


def tally(sight: Sight, counts: list[int], term: int) -> int:
    return counts[sight.glossary.tally_of[term]] if sight.glossary.tally_of[term] else 0


def relative(sight: Sight, seat: int) -> int:
    if seat == NOTHING:
        return NO_TERM
    return min(seat - sight.seat + sight.world.game.seats * (seat < sight.seat), _NEGATIVE)


def knows(sight: Sight, piece: int) -> bool:
    return sight.world.knowers(piece) >> sight.seat & 1 != 0


def face(sight: Sight, piece: int) -> int:
    """The design of a piece, or else its back."""
    design = sight.world.design_of(piece)
    if knows(sight, piece):
        return sight.glossary.designs[design]
    return sight.glossary.backs[sight.world.design(design).back]


def side_of(sight: Sight, piece: int) -> int:
    """Whose a piece is seen to be."""
    if knows(sight, piece):
        return relative(sight, sight.world.controller(piece))
    return relative(sight, sight.world.place(sight.world.where(piece)).seat)


def term_for(sight: Sight, reading: int, value: int) -> int:
    if reading == NUMBER:
        return bucket(value)
    if reading == PLAYER:
        return relative(sight, value)
    if reading == SYMBOL:
        return name_in(sight.glossary.symbols, value)
    if reading == DESIGN:
        return name_in(sight.glossary.designs, value)
    if reading == PLACE:
        return name_in(sight.glossary.places, value)
    if value == NOTHING:
        return NO_TERM
    if reading == ABILITY:
        return name_in(sight.glossary.clauses, clause_of(value))
    return face(sight, value) if reading == PIECE else NO_TERM


def can_read(sight: Sight, cell: NamedCell) -> bool:
    return sight.world.cell(cell.cell).watchers >> sight.seat & 1 != 0


def cell_term(sight: Sight, cell: NamedCell) -> int:
    return term_for(sight, cell.reading, sight.world.value_in(cell.cell))
