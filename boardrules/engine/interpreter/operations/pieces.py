"""Pieces, their fields and their abilities."""

from collections.abc import Callable
from itertools import takewhile

from boardrules.engine.core.model import BOX, Holding
from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.interpreter.operations.basics import Operation
from boardrules.engine.interpreter.operations.places import only_place, within
from boardrules.engine.state.equivalence import ability_parts, ability_value
from boardrules.engine.state.knowledge import can_tell
from boardrules.engine.state.layout import Place
from boardrules.engine.state.machine import Machine


def _design(machine: Machine, piece: int) -> int:
    return NOTHING if piece == NOTHING else machine.peek(piece)


def _field(machine: Machine, field: int, design: int) -> Datum:
    return machine.model.fields[field].type.blank if design == NOTHING else machine.layout.fields[field][design]


def _piece_field(machine: Machine, field: int, piece: int) -> Datum:
    on_back = piece != NOTHING and machine.model.piece_types[machine.design(piece).type].back_field == field
    return _field(machine, field, machine.position.design[piece] if on_back else _design(machine, piece))


def _only_piece(machine: Machine, types: Numbers, piece: int) -> int:
    return piece if piece != NOTHING and machine.type_of(piece) in types else NOTHING


def _lies_in(answer: Callable[[int, Place], int]) -> Operation:
    def find(machine: Machine, piece: int) -> int:
        place = NOTHING if piece == NOTHING else machine.position.where[piece]
        return NOTHING if place == NOTHING else answer(place, machine.layout.places[place])

    return find


def _every_piece(machine: Machine, types: Numbers) -> Numbers:
    position = machine.position
    wanted = {design for design, its in enumerate(machine.model.designs) if its.type in types}
    if machine.program.mixed_backs:
        return tuple([piece for piece in position.pieces() if machine.type_of(piece) in types])
    return tuple([piece for piece in position.pieces() if position.design[piece] in wanted])


def _every_design(machine: Machine, types: Numbers) -> Numbers:
    """The design of every piece. Which there are is public, but while any is hidden, the order of the pieces is not."""
    position, designs = machine.position, machine.model.designs
    pieces = [piece for piece in position.pieces() if designs[position.design[piece]].type in types]
    found = [position.design[piece] for piece in pieces]
    candidates = range(len(position.design)) if machine.program.mixed_backs else pieces
    in_sight = all(machine.knowers(piece) == machine.layout.everyone for piece in candidates)
    return tuple(found if in_sight else sorted(found))


def _designs(machine: Machine, types: Numbers) -> Numbers:
    used = sorted(set(machine.layout.start.design))
    return tuple(design for design in used if machine.model.designs[design].type in types)


def _copy_in(machine: Machine, design: int, place: int) -> int:
    designs = machine.position.design
    for piece in machine.contents(place):
        if designs[piece] == design:
            return piece
    return NOTHING


def _nearest_copy(machine: Machine, design: int, destination: int) -> int:
    position, places = machine.position, machine.layout.places
    homes = {machine.layout.homes[piece] for piece, its in enumerate(machine.layout.start.design) if its == design}
    seat = places[destination].seat

    def distance(place: int) -> tuple[bool, bool, bool, int]:
        return places[place].seat not in (NOTHING, seat), place not in homes, place != BOX, place

    found = {position.where[piece] for piece, its in enumerate(position.design) if its == design}
    elsewhere = [place for place in found if not within(machine, place, (destination,))]
    return _copy_in(machine, design, min(elsewhere, key=distance, default=NOTHING))


def _abilities(machine: Machine, name: int, holder: int, clauses: tuple[int, ...]) -> Numbers:
    return tuple(ability_value(clause, holder) for clause in clauses if machine.model.clauses[clause].ability == name)


def _piece_abilities(machine: Machine, name: int, piece: int) -> Numbers:
    return (
        () if piece == NOTHING else _abilities(machine, name, piece, machine.model.designs[machine.peek(piece)].clauses)
    )


def _slot_abilities(machine: Machine, name: int, place: int) -> Numbers:
    slot = None if place == NOTHING else machine.layout.places[place].slot
    return _abilities(machine, name, place, slot.clauses if slot else ())


def _is_usable(machine: Machine, ability: int, seat: int) -> bool:
    clause, holder = ability_parts(ability)
    return ability != NOTHING and bool(machine.use(machine.model.clauses[clause].usable, seat, this=holder))


def _is_blind(machine: Machine, piece: int, seat: int) -> bool:
    return piece != NOTHING and machine.is_loose(piece) and not machine.knowers(piece) >> seat & 1


def _lookalikes(machine: Machine, piece: int, among: Numbers, seat: int) -> Numbers:
    where, back = machine.position.where, machine.design(piece).back
    alike = (other for other in among if where[other] == where[piece] and machine.design(other).back == back)
    return tuple(other for other in alike if _is_blind(machine, other, seat)) or (piece,)


def _could_be_first(machine: Machine, pieces: Numbers, destination: int) -> Numbers:
    """The first of some pieces, or all that lie with it if the order in which they are kept would show."""
    if len(pieces) < 2 or pieces[0] == NOTHING or not machine.is_loose(pieces[0]):
        return pieces[:1]
    layout, where = machine.layout, machine.position.where
    source, target = layout.places[where[pieces[0]]], None if destination == NOTHING else layout.places[destination]
    shuffled = machine.model.zones[source.zone].kind in ("deck", "bag")
    hides_order = target and target.watchers != layout.everyone and (target.ordered or target.columns or target.slot)
    if not (shuffled or (hides_order and source.watchers != layout.everyone)):
        return pieces[:1]
    return tuple(takewhile(lambda piece: where[piece] == where[pieces[0]] and machine.is_loose(piece), pieces))


OPERATIONS: dict[str, Operation] = {
    "design": _design,
    "field": _field,
    "piece field": _piece_field,
    "controller": Machine.controller,
    "zone of": _lies_in(lambda _, place: place.whole),
    "slot of": _lies_in(lambda index, place: index if place.slot else NOTHING),
    "carrier": _lies_in(lambda _, place: place.holder if place.holding is Holding.PIECE else NOTHING),
    "knows": lambda machine, seat, piece: NOTHING not in (seat, piece) and can_tell(machine, seat, piece),
    "face up": lambda machine, piece: piece != NOTHING and machine.knowers(piece) == machine.layout.everyone,
    "could be first": _could_be_first,
    "every design": _every_design,
    "designs": _designs,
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
    "only design": lambda machine, types, design: (
        design if design != NOTHING and machine.model.designs[design].type in types else NOTHING
    ),
    "is of type": lambda machine, slot, members, thing: (
        (only_place if slot else _only_piece)(machine, members, thing) != NOTHING
    ),
}
