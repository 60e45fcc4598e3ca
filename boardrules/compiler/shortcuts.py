"""What compiled code calls for its commonest work. Each falls back on the engine's general way."""

from collections.abc import Container, Iterable, Sequence

from boardrules.core.code import Draw
from boardrules.core.model import Holding
from boardrules.core.types import NOTHING, PIECE, Datum, Kind
from boardrules.engine import chance, knowledge
from boardrules.engine.choices import representatives
from boardrules.engine.position import Position
from boardrules.engine.table import Table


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


def uncover_one(table: Table, position: Position, place: int) -> bool:
    """Fixes the top of a wholly shuffled zone, as the standard routine would, and says whether it could."""
    pile, spot = position.piles[place], table.layout.places[place]
    if not pile or place in position.ends or position.forced or spot.slot:
        return False
    index = chance.seeded_below(len(pile), position, spot.stream)
    if position.seen:
        knowledge.stop_showing(table, place)
    if index:
        position.piles[place] = pile[index : index + 1] + pile[:index] + pile[index + 1 :]
    position.ends[place] = (1, 0)
    return True


def distinct_pieces(
    table: Table, position: Position, among: Sequence[int], seat: int, apart: tuple[int, ...]
) -> Iterable[int]:
    """One of each group of alike pieces, quickly where they are alone in a slot, or plain and in the seat's sight."""
    layout = table.layout
    if len(among) < 2 and NOTHING not in among:
        return among
    if position.lasting or position.spent or layout.piece_variables or NOTHING in among:
        return representatives(table, among, PIECE, seat, apart)
    where, design, found = position.where, position.design, dict[int, int]()
    last = alone = hidden = NOTHING
    for piece in among:
        if where[piece] != last:
            last = where[piece]
            spot = layout.places[last]
            alone = spot.capacity == 1 and bool(spot.slot)
            if not alone and (not spot.watchers >> seat & 1 or spot.slot or last in position.ends):
                return representatives(table, among, PIECE, seat, apart)
            hidden, offset = not spot.watchers & layout.public, last << 32
        if hidden and not position.seen.get(piece, 0) & layout.public:
            table.blind |= layout.public
        if alone or piece in apart:
            found[~piece] = piece
        elif piece in layout.marked_pieces:
            return representatives(table, among, PIECE, seat, apart)
        elif (key := offset + design[piece]) not in found:
            found[key] = piece
    return found.values()
