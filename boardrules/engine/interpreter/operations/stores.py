"""Counters, variables and costs."""

from boardrules.engine.core.model import CONTROLLER, EXTRA_TURNS, OWNER, Holding
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum
from boardrules.engine.interpreter import payments
from boardrules.engine.interpreter.operations.basics import Operation, checked
from boardrules.engine.state.layout import UNLIMITED
from boardrules.engine.state.machine import Table
from boardrules.engine.state.supplies import supply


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


def _headroom(table: Table, cell: int, source: int) -> int:
    """How much a counter can take from another. What they share a supply of goes back to it on the way."""
    about, giver = table.layout.cells[cell], table.layout.cells[source]
    shared = (about.store, about.symbol) == (giver.store, giver.symbol)
    room = table.layout.bounds[about.store][1] - int(_read(table, cell))
    return min(room, UNLIMITED if shared else supply(table, cell))


OPERATIONS: dict[str, Operation] = {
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
    "counter cost": lambda _, amount, cell: ((COUNTER_CURRENCY, cell, amount),),
    "payable": payments.is_payable,
}
