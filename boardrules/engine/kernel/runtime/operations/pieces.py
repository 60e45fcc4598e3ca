"""Pieces, their fields and their abilities."""

from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.equivalence import ability_value, clause_of, holder_of
from boardrules.engine.kernel.runtime.knowledge import can_tell, designs_of
from boardrules.engine.kernel.runtime.operations.places import within
from boardrules.engine.kernel.runtime.state import (
    contents,
    design_back,
    is_loose,
    knowers,
    knows,
    peek,
    position,
    type_of,
)
from boardrules.engine.kernel.runtime.tables import clauses, designs, game, places
from boardrules.engine.kernel.subset import inline


def design(piece: int) -> int:
    return NOTHING if piece == NOTHING else peek(piece)


def design_unnoted(piece: int) -> int:
    """For where nothing asks who could have known."""
    return NOTHING if piece == NOTHING else position.design[piece]


@inline
def design_for_field(field: int, piece: int) -> int:
    """To read the field that is printed on a piece's back tells nothing."""
    if piece == NOTHING:
        return NOTHING
    return position.design[piece] if designs[position.design[piece]].back_field == field else peek(piece)


def only_piece(types: Numbers, piece: int) -> int:
    return piece if piece != NOTHING and type_of(piece) in types else NOTHING


def zone_of(piece: int) -> int:
    return NOTHING if piece == NOTHING else places[position.where[piece]].whole


def slot_of(piece: int) -> int:
    return position.where[piece] if piece != NOTHING and places[position.where[piece]].is_slot else NOTHING


def carrier(piece: int) -> int:
    return NOTHING if piece == NOTHING else places[position.where[piece]].carrier


def knows_piece(seat: int, piece: int) -> bool:
    return NOTHING not in (seat, piece) and can_tell(seat, piece)


def face_up(piece: int) -> bool:
    return piece != NOTHING and knowers(piece) == game.everyone


def every_piece(types: Numbers) -> Numbers:
    return tuple(piece for pile in position.piles for piece in pile if type_of(piece) in types)


def every_design(types: Numbers) -> Numbers:
    found = tuple(piece for pile in position.piles for piece in pile if designs[position.design[piece]].type in types)
    candidates = tuple(range(len(position.design))) if game.hides_types else found
    if all(knowers(piece) == game.everyone for piece in candidates):
        return tuple(position.design[piece] for piece in found)
    return designs_of(found)


def copy_in(wanted: int, place: int) -> int:
    return next((piece for piece in contents(place) if position.design[piece] == wanted), NOTHING)


def nearest_copy(wanted: int, destination: int) -> int:
    found = [place for place, its in zip(position.where, position.design, strict=True) if its == wanted]
    elsewhere = [place for place in found if not within(place, (destination,))]
    if not elsewhere:
        return NOTHING
    seat, homes = places[destination].seat, designs[wanted].homes
    nearest = min((places[at].seat not in (NOTHING, seat), at not in homes, at != BOX, at) for at in elsewhere)
    return copy_in(wanted, nearest[3])


def abilities(name: int, piece: int) -> Numbers:
    printed = () if piece == NOTHING else designs[peek(piece)].clauses
    return tuple(ability_value(clause, piece) for clause in printed if clauses[clause].ability == name)


def usable(ability: int, seat: int) -> bool:
    return ability != NOTHING and clauses[clause_of(ability)].usable(seat, holder_of(ability), 0) != 0


def blind(piece: int, seat: int) -> bool:
    if piece == NOTHING or not is_loose(piece):
        return False
    assert seat != NOTHING
    return not knows(seat, piece)


def lookalikes(piece: int, among: Numbers, seat: int) -> Numbers:
    place, back = position.where[piece], design_back(piece)
    unseen = tuple(other for other in among if blind(other, seat))
    return tuple(one for one in unseen if position.where[one] == place and design_back(one) == back) or (piece,)


def could_be_first(some: Numbers, destination: int) -> Numbers:
    if len(some) < 2 or some[0] == NOTHING or not is_loose(some[0]):
        return some[:1]
    source, hides_order = places[position.where[some[0]]], False
    if destination != NOTHING:
        target = places[destination]
        hides_order = target.watchers != game.everyone and (target.ordered or target.has_slots or target.is_slot)
    if not (source.shuffled or (hides_order and source.watchers != game.everyone)):
        return some[:1]
    count = 1
    while count < len(some) and some[count] != NOTHING:
        if position.where[some[count]] != source.index or not is_loose(some[count]):
            break
        count += 1
    return some[:count]
