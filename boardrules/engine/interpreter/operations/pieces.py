"""Pieces, their fields and their abilities."""

from collections.abc import Callable
from itertools import takewhile

from boardrules.engine.core.model import BOX, Holding
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.interpreter.operations.basics import Operation, Values
from boardrules.engine.interpreter.operations.places import only_place, within
from boardrules.engine.state.equivalence import ability_parts, ability_value
from boardrules.engine.state.knowledge import can_tell
from boardrules.engine.state.layout import Place
from boardrules.engine.state.machine import Table


def _design(table: Table, piece: int) -> int:
    return NOTHING if piece == NOTHING else table.peek(piece)


def _field(table: Table, field: int, design: int) -> Datum:
    return table.model.fields[field].type.blank if design == NOTHING else table.layout.fields[field][design]


def _piece_field(table: Table, field: int, piece: int) -> Datum:
    on_back = piece != NOTHING and table.model.piece_types[table.design(piece).type].back_field == field
    return _field(table, field, table.position.design[piece] if on_back else _design(table, piece))


def _only_piece(table: Table, types: Values, piece: int) -> int:
    return piece if piece != NOTHING and table.type_of(piece) in types else NOTHING


def _lies_in(answer: Callable[[int, Place], int]) -> Operation:
    def find(table: Table, piece: int) -> int:
        place = NOTHING if piece == NOTHING else table.position.where[piece]
        return NOTHING if place == NOTHING else answer(place, table.layout.places[place])

    return find


def _every_piece(table: Table, types: Values) -> Values:
    position, wanted = table.position, {design for design, its in enumerate(table.model.designs) if its.type in types}
    if table.program.mixed_backs:
        return tuple([piece for pile in position.piles for piece in pile if table.type_of(piece) in types])
    return tuple([piece for pile in position.piles for piece in pile if position.design[piece] in wanted])


def _copy_in(table: Table, design: int, place: int) -> int:
    designs = table.position.design
    for piece in table.contents(place):
        if designs[piece] == design:
            return piece
    return NOTHING


def _nearest_copy(table: Table, design: int, destination: int) -> int:
    position, places = table.position, table.layout.places
    homes = {table.layout.homes[piece] for piece, its in enumerate(table.layout.start.design) if its == design}
    seat = places[destination].seat

    def distance(place: int) -> tuple[bool, bool, bool, int]:
        return places[place].seat not in (NOTHING, seat), place not in homes, place != BOX, place

    found = {position.where[piece] for piece, its in enumerate(position.design) if its == design}
    elsewhere = [place for place in found if not within(table, place, (destination,))]
    return _copy_in(table, design, min(elsewhere, key=distance, default=NOTHING))


def _abilities(table: Table, name: int, holder: int, clauses: tuple[int, ...]) -> Values:
    return tuple(ability_value(clause, holder) for clause in clauses if table.model.clauses[clause].ability == name)


def _piece_abilities(table: Table, name: int, piece: int) -> Values:
    return () if piece == NOTHING else _abilities(table, name, piece, table.model.designs[table.peek(piece)].clauses)


def _slot_abilities(table: Table, name: int, place: int) -> Values:
    slot = None if place == NOTHING else table.layout.places[place].slot
    return _abilities(table, name, place, slot.clauses if slot else ())


def _is_usable(table: Table, ability: int, seat: int) -> bool:
    clause, holder = ability_parts(ability)
    return ability != NOTHING and bool(table.use(table.model.clauses[clause].usable, seat, this=holder))


def _is_blind(table: Table, piece: int, seat: int) -> bool:
    return piece != NOTHING and table.is_loose(piece) and not table.knowers(piece) >> seat & 1


def _lookalikes(table: Table, piece: int, among: Values, seat: int) -> Values:
    where, back = table.position.where, table.design(piece).back
    alike = (other for other in among if where[other] == where[piece] and table.design(other).back == back)
    return tuple(other for other in alike if _is_blind(table, other, seat)) or (piece,)


def _could_be_first(table: Table, pieces: Values, destination: int) -> Values:
    """The first of some pieces, or all that lie with it if the order in which they are kept would show."""
    if len(pieces) < 2 or pieces[0] == NOTHING or not table.is_loose(pieces[0]):
        return pieces[:1]
    layout, where = table.layout, table.position.where
    source, target = layout.places[where[pieces[0]]], None if destination == NOTHING else layout.places[destination]
    shuffled = table.model.zones[source.zone].kind in ("deck", "bag")
    hides_order = target and target.watchers != layout.everyone and (target.ordered or target.columns or target.slot)
    if not (shuffled or (hides_order and source.watchers != layout.everyone)):
        return pieces[:1]
    return tuple(takewhile(lambda piece: where[piece] == where[pieces[0]] and table.is_loose(piece), pieces))


OPERATIONS: dict[str, Operation] = {
    "design": _design,
    "field": _field,
    "piece field": _piece_field,
    "controller": Table.controller,
    "zone of": _lies_in(lambda _, place: place.whole),
    "slot of": _lies_in(lambda index, place: index if place.slot else NOTHING),
    "carrier": _lies_in(lambda _, place: place.holder if place.holding is Holding.PIECE else NOTHING),
    "knows": lambda table, seat, piece: NOTHING not in (seat, piece) and can_tell(table, seat, piece),
    "face up": lambda table, piece: piece != NOTHING and table.knowers(piece) == table.layout.everyone,
    "could be first": _could_be_first,
    "every piece": _every_piece,
    "copy in": _copy_in,
    "nearest copy": _nearest_copy,
    "abilities": _piece_abilities,
    "slot abilities": _slot_abilities,
    "usable": _is_usable,
    "blind": _is_blind,
    "lookalikes": _lookalikes,
    "only piece": _only_piece,
    "only symbol": lambda _, symbols, symbol: symbol if symbol in symbols else NOTHING,
    "only design": lambda table, types, design: (
        design if design != NOTHING and table.model.designs[design].type in types else NOTHING
    ),
    "is of type": lambda table, slot, members, thing: (
        (only_place if slot else _only_piece)(table, members, thing) != NOTHING
    ),
}
