"""What compiled code calls for its commonest work. Each falls back on the engine's general way."""

from collections.abc import Container, Sequence

from boardrules.core.code import Draw
from boardrules.core.model import Holding
from boardrules.core.types import NOTHING, Datum, Kind, Type
from boardrules.engine import chance, knowledge, moving
from boardrules.engine.choices import representatives
from boardrules.engine.position import Position
from boardrules.engine.table import Table

PLAIN_FRAME = (None, (), None, NOTHING)
"""The work, departures, identity and cause of a frame that has none."""


def any_listening(position: Position, designs: Container[int]) -> bool:
    return any(position.design[piece] in designs for piece in position.live)


def disturbs_hooks(table: Table, piece: int) -> bool:
    return piece in table.position.live or (Holding.PIECE, piece) in table.layout.held_places


def draw(table: Table, instruction: Draw, among: tuple[Datum, ...], die: int) -> Datum:
    if not among:
        return instruction.type.blank
    value = chance.seeded(table.position, chance.stream_of(table, instruction, among, die), among)
    if table.position.seen and instruction.type.kind is Kind.PIECE and value >= 0:
        knowledge.stop_showing(table, table.position.where[value])
    return value


def uncover_one(table: Table, place: int) -> bool:
    """Fixes the top of a wholly shuffled zone, as the standard routine would, and says whether it could."""
    position = table.position
    pile = position.piles[place]
    if not pile or place in position.ends or position.forced or table.layout.places[place].slot:
        return False
    moving.fix(table, chance.seeded(position, table.layout.places[place].stream, pile), place)
    return True


def distinct(table: Table, among: Sequence[Datum], type: Type, seat: int, apart: tuple[int, ...]) -> Sequence[Datum]:
    """One of each group of alike values, quickly where pieces are plain and in the seat's sight."""
    position, layout = table.position, table.layout
    if type.kind is not Kind.PIECE or position.lasting or position.spent or layout.piece_variables:
        return representatives(table, among, type, seat, apart)
    where, design, places, found = position.where, position.design, layout.places, dict[object, int]()
    watchers = -1
    for piece in among:
        place = where[piece]
        spot = places[place]
        watchers &= spot.watchers
        if piece < 0 or not watchers >> seat & 1:
            return representatives(table, among, type, seat, apart)
        if spot.capacity == 1 or piece in apart:
            found.setdefault(piece, piece)
        elif spot.slot or place in position.ends or piece in layout.marked_pieces:
            return representatives(table, among, type, seat, apart)
        else:
            found.setdefault((place, design[piece]), piece)
    if len(among) > 1 and not watchers & layout.public:
        if position.seen:
            return representatives(table, among, type, seat, apart)
        table.blind |= layout.public
    return tuple(found.values())
