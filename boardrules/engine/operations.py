"""The primitive values. Each takes the table and its arguments, changes nothing, and accepts `nothing`."""

import operator
from collections.abc import Callable, Sequence
from typing import TypeAlias

from boardrules.core.model import BOX, CONTROLLER, EXTRA_TURNS, OWNER, Holding
from boardrules.core.types import NOTHING, Datum
from boardrules.engine import payments
from boardrules.engine.identity import ability_parts, ability_value
from boardrules.engine.knowledge import can_tell
from boardrules.engine.layout import UNLIMITED, Place
from boardrules.engine.table import Fault, Table

Operation: TypeAlias = Callable[..., Datum]
Values: TypeAlias = tuple[Datum, ...]


def checked(number: int) -> int:
    if not -(1 << 63) <= number < 1 << 63:
        raise Fault("a number has grown past 64 bits")
    return number


def _divisor(number: int) -> int:
    if not number:
        raise Fault("this divides by zero")
    return number


def _range(table: Table, low: int, high: int) -> Values:
    table.spend(max(0, high - low))
    return tuple(range(low, high + 1))


def _join(table: Table, first: Values, second: Values) -> Values:
    table.spend(len(second))
    return first + second


def _entry(_: Table, number: int, things: Sequence[Datum], blank: Datum = NOTHING) -> Datum:
    return things[number - 1] if 1 <= number <= len(things) else blank


_NUMBERS_AND_LISTS: dict[str, Operation] = {
    "+": lambda _, a, b: checked(a + b),
    "-": lambda _, a, b: checked(a - b),
    "*": lambda _, a, b: checked(a * b),
    "/": lambda _, a, b: checked(a // _divisor(b)),
    "remainder": lambda _, a, b: a % _divisor(b),
    "=": lambda _, a, b: a == b,
    "<": lambda _, a, b: a < b,
    ">": lambda _, a, b: a > b,
    "<=": lambda _, a, b: a <= b,
    ">=": lambda _, a, b: a >= b,
    "not": lambda _, flag: operator.not_(flag),
    "list": lambda _, *things: things,
    "as list": lambda _, thing: () if thing == NOTHING else (thing,),
    "range": _range,
    "join": _join,
    "without": lambda _, things, others: tuple(thing for thing in things if thing not in others),
    "among": lambda _, thing, things: thing in things,
    "has": lambda _, things, thing: thing in things,
    "empty": lambda _, things: not things,
    "any": lambda _, things: bool(things),
    "count": lambda _, things: len(things),
    "sum": lambda _, numbers: checked(sum(numbers)),
    "highest": lambda _, numbers: max(numbers, default=0),
    "lowest": lambda _, numbers: min(numbers, default=0),
    "first": lambda _, things, blank=NOTHING: things[0] if things else blank,
    "last": lambda _, things, blank=NOTHING: things[-1] if things else blank,
    "entry": _entry,
    "position": lambda _, thing, things: things.index(thing) + 1 if thing in things else 0,
    "different": lambda _, things: tuple(dict.fromkeys(things)),
    "reversed": lambda _, things: things[::-1],
}


def _players_from(table: Table, first: int) -> Values:
    seats = table.layout.seats
    order = ((max(first, 0) + step) % seats for step in range(seats))
    return tuple(seat for seat in order if not table.is_eliminated(seat))


def _neighbouring_player(table: Table, seat: int, direction: int) -> int:
    seats = table.layout.seats
    order = ((seat + direction * step) % seats for step in range(1, seats + 1))
    return NOTHING if seat == NOTHING else next((other for other in order if not table.is_eliminated(other)), NOTHING)


def _on_the_way(table: Table, phase: int) -> bool:
    goal = table.position.goal
    return goal is None or phase in table.model.phases[goal.phase].path


_PLAYERS_AND_PHASES: dict[str, Operation] = {
    "players": lambda table: _players_from(table, 0),
    "players from": _players_from,
    "all players": lambda table: tuple(range(table.layout.seats)),
    "player after": lambda table, seat: _neighbouring_player(table, seat, 1),
    "player before": lambda table, seat: _neighbouring_player(table, seat, -1),
    "seat": lambda table, number: number if 0 <= number < table.layout.seats else NOTHING,
    "player count": lambda table: table.layout.players,
    "eliminated": lambda table, seat: table.is_eliminated(seat),
    "automatic": lambda table, seat: seat >= table.layout.players,
    "anyone left": lambda table, seats: not all(map(table.is_eliminated, seats)),
    "entering": lambda table: table.position.goal is not None,
    "on the way": _on_the_way,
    "faces": lambda table, die: () if die == NOTHING else table.model.dice[die].faces,
}


def _read(table: Table, cell: int, blank: int = 0) -> Datum:
    if cell == NOTHING:
        return blank
    about = table.layout.cells[cell]
    table.blind |= table.layout.everyone ^ about.watchers
    if about.holding is Holding.PIECE and about.store > CONTROLLER and table.is_loose(about.holder):
        table.peek(about.holder)
    return table.position.cells[cell]


def _cell(table: Table, *key: int) -> int:
    return table.layout.cell_of.get(key, NOTHING)


def _total(table: Table, store: int, holding: int, *holder: int) -> int:
    cells = (_cell(table, store, holding, symbol, *holder) for symbol in table.model.stores[store].symbols)
    return checked(sum(_read(table, cell) for cell in cells))


def supply(table: Table, cell: int) -> int:
    if cell == NOTHING:
        return 0
    layout, about = table.layout, table.layout.cells[cell]
    total = layout.bounds[about.store][2]
    if total is None:
        return UNLIMITED
    alike = (other for other in layout.store_cells[about.store] if layout.cells[other].symbol == about.symbol)
    return total - sum(int(table.position.cells[other]) for other in alike)


def _headroom(table: Table, cell: int) -> int:
    if cell == NOTHING:
        return 0
    return min(UNLIMITED, table.layout.bounds[table.layout.cells[cell].store][1] - int(_read(table, cell)))


_STORES_AND_COSTS: dict[str, Operation] = {
    "cell": _cell,
    "read": _read,
    "recall": lambda table, cell: _read(table, cell, NOTHING),
    "total": _total,
    "supply": supply,
    "headroom": _headroom,
    "owner": lambda table, piece: _cell(table, OWNER, Holding.PIECE, piece),
    "control": lambda table, piece: _cell(table, CONTROLLER, Holding.PIECE, piece),
    "extra turns": lambda table, seat: _cell(table, EXTRA_TURNS, Holding.PLAYER, seat),
    "cost": lambda _, currency, amount, argument=NOTHING: ((currency, argument, amount),),
    "counter cost": lambda _, amount, cell: ((payments.COUNTER, cell, amount),),
    "payable": payments.is_payable,
}


def _about(answer: Callable[[Place], Datum], blank: Datum = NOTHING) -> Operation:
    return lambda table, place: blank if place == NOTHING else answer(table.layout.places[place])


def _top(table: Table, count: int, place: int) -> Values:
    if place == NOTHING:
        return ()
    spot, pile = table.layout.places[place], table.contents(place)
    return (pile[::-1] if spot.slot else pile)[: max(0, min(count, _fixed(table, place)))]


def _fixed(table: Table, place: int) -> int:
    spot, count = table.layout.places[place], len(table.contents(place))
    return count if spot.slot or spot.columns or not table.loose(place) else table.position.ends.get(place, (0, 0))[0]


def _bottom(table: Table, place: int) -> int:
    pile = table.contents(place)
    last = pile[0 if table.layout.places[place].slot else -1] if pile else NOTHING
    return NOTHING if last == NOTHING or table.is_loose(last) else last


def _slot_at(table: Table, number: int, place: int) -> int:
    slots = () if place == NOTHING else table.layout.places[place].slots
    return int(_entry(table, number, slots))


def _slot_in_grid(table: Table, column: int, row: int, place: int) -> int:
    columns = 0 if place == NOTHING else table.layout.places[place].columns
    if not 1 <= column <= columns:
        return NOTHING
    number, places = (row - 1) * columns + column, table.layout.places
    return next((slot for slot in places[place].slots if places[slot].number == number), NOTHING)


def _coordinate(table: Table, slot: int, axis: int) -> int:
    if slot == NOTHING:
        return 0
    spot = table.layout.places[slot]
    return divmod(spot.number - 1, table.layout.places[spot.whole].columns)[axis] + 1


def _place(table: Table, *key: int) -> int:
    return table.layout.place_of.get(key, NOTHING)


def _is_limited(table: Table, place: int) -> bool:
    spot = table.layout.places[place]
    return bool(spot.columns) or spot.capacity < UNLIMITED


def _wants_refilling(table: Table, place: int) -> bool:
    at_once = table.model.zones[table.layout.places[place].zone].refill_at_once
    return at_once and (_is_limited(table, place) or not table.position.piles[place])


def _only_place(table: Table, zones: Values, place: int, slot: bool = False) -> int:
    spot = None if place == NOTHING else table.layout.places[place]
    return place if spot and (not zones or spot.zone in zones) and (spot.slot or not slot) else NOTHING


def _within(table: Table, place: int, places: Values) -> bool:
    return place in places or (place != NOTHING and table.layout.places[place].whole in places)


def _slot_field(table: Table, field: int, slot: int) -> Datum:
    return table.layout.slot_fields[field].get(slot, table.model.fields[field].type.blank)


_PLACES: dict[str, Operation] = {
    "place": _place,
    "contents": lambda table, place: table.contents(place),
    "pieces": lambda table, places: tuple(piece for place in places for piece in table.contents(place)),
    "loose": lambda table, place: table.loose(place),
    "room": lambda table, place: table.room(place),
    "fixed": _fixed,
    "top several": _top,
    "top": lambda table, place: _entry(table, 1, _top(table, 1, place)),
    "bottom": _bottom,
    "source": _about(lambda place: place.source),
    "limited": _is_limited,
    "wants refilling": _wants_refilling,
    "slots": _about(lambda place: place.slots, ()),
    "neighbours": _about(lambda place: place.neighbours, ()),
    "slot number": _about(lambda place: place.number, 0),
    "row": lambda table, slot: _coordinate(table, slot, 0),
    "column": lambda table, slot: _coordinate(table, slot, 1),
    "slot at": _slot_at,
    "slot in grid": _slot_in_grid,
    "numbered slot": lambda table, zone, number, *holder: _slot_at(table, number, _place(table, zone, *holder)),
    "named slot": lambda table, zone, index, *holder: table.layout.named_slots.get(
        (_place(table, zone, *holder), index), NOTHING
    ),
    "every slot": lambda table, zones: tuple(
        slot for place in table.layout.places if place.zone in zones for slot in place.slots
    ),
    "slot field": _slot_field,
    "only zone": _only_place,
    "only slot": lambda table, zones, place: _only_place(table, zones, place, slot=True),
    "within": _within,
}


def _design(table: Table, piece: int) -> int:
    return NOTHING if piece == NOTHING else table.peek(piece)


def _field(table: Table, field: int, design: int) -> Datum:
    return table.model.fields[field].type.blank if design == NOTHING else table.layout.fields[field][design]


def _piece_field(table: Table, field: int, piece: int) -> Datum:
    on_back = piece != NOTHING and table.model.piece_types[table.design(piece).type].back_field == field
    return _field(table, field, table.position.design[piece] if on_back else _design(table, piece))


def _only_piece(table: Table, types: Values, piece: int) -> int:
    return piece if piece != NOTHING and table.design(piece).type in types else NOTHING


def _lies_in(answer: Callable[[int, Place], int]) -> Operation:
    def find(table: Table, piece: int) -> int:
        place = NOTHING if piece == NOTHING else table.position.where[piece]
        return NOTHING if place == NOTHING else answer(place, table.layout.places[place])

    return find


def _every_piece(table: Table, types: Values) -> Values:
    return tuple(piece for pile in table.position.piles for piece in pile if table.design(piece).type in types)


def _copy_in(table: Table, design: int, place: int) -> int:
    return next((piece for piece in table.contents(place) if table.position.design[piece] == design), NOTHING)


def _nearest_copy(table: Table, design: int, destination: int) -> int:
    position, places = table.position, table.layout.places
    homes = {table.layout.homes[piece] for piece, its in enumerate(table.layout.start.design) if its == design}
    seat = places[destination].seat

    def distance(place: int) -> tuple[bool, bool, bool, int]:
        return places[place].seat not in (NOTHING, seat), place not in homes, place != BOX, place

    found = {position.where[piece] for piece, its in enumerate(position.design) if its == design}
    elsewhere = [place for place in found if not _within(table, place, (destination,))]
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


_PIECES: dict[str, Operation] = {
    "design": _design,
    "field": _field,
    "piece field": _piece_field,
    "controller": lambda table, piece: table.controller(piece),
    "zone of": _lies_in(lambda _, place: place.whole),
    "slot of": _lies_in(lambda index, place: index if place.slot else NOTHING),
    "carrier": _lies_in(lambda _, place: place.holder if place.holding is Holding.PIECE else NOTHING),
    "knows": lambda table, seat, piece: NOTHING not in (seat, piece) and can_tell(table, seat, piece),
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
        (_only_place if slot else _only_piece)(table, members, thing) != NOTHING
    ),
}

OPERATIONS = _NUMBERS_AND_LISTS | _PLAYERS_AND_PHASES | _STORES_AND_COSTS | _PLACES | _PIECES
