"""Counters, variables and costs."""

from boardrules.engine.core.model import CONTROLLER, EXTRA_TURNS, OWNER, Holding
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum
from boardrules.engine.interpreter import payments
from boardrules.engine.interpreter.operations.basics import Operation, checked
from boardrules.engine.state.layout import UNLIMITED
from boardrules.engine.state.machine import Machine, supply
from boardrules.engine.state.position import TRACKED


def _read(machine: Machine, cell: int, blank: int = 0) -> Datum:
    if cell == NOTHING:
        return blank
    about = machine.layout.cells[cell]
    machine.hidden_from |= machine.layout.everyone ^ about.watchers
    if about.holding is Holding.PIECE and about.store > CONTROLLER and machine.is_loose(about.holder):
        machine.peek(about.holder)
    return machine.position.cells[cell]


def _former(machine: Machine, cell: int, blank: int = 0) -> Datum:
    return dict(machine.position.former).get(cell, _read(machine, cell, blank))


def _recall(machine: Machine, cell: int) -> Datum:
    value = _read(machine, cell, NOTHING)
    if machine.position.tracked and cell in machine.layout.piece_variables and (lost := machine.lost_to(value)):
        machine.hidden_from |= lost | TRACKED
    return value


def _cell(machine: Machine, *key: int) -> int:
    return machine.layout.cell_of.get(key, NOTHING)


def _total(machine: Machine, store: int, holding: int, *holder: int) -> int:
    cells = (_cell(machine, store, holding, symbol, *holder) for symbol in machine.model.stores[store].symbols)
    return checked(sum(_read(machine, cell) for cell in cells))


def _headroom(machine: Machine, cell: int, source: int) -> int:
    """How much a counter can take from another. What they share a supply of goes back to it on the way."""
    about, giver = machine.layout.cells[cell], machine.layout.cells[source]
    shared = (about.store, about.symbol) == (giver.store, giver.symbol)
    room = machine.layout.bounds[about.store][1] - int(_read(machine, cell))
    return min(room, UNLIMITED if shared else supply(machine, cell))


OPERATIONS: dict[str, Operation] = {
    "cell": _cell,
    "read": _read,
    "recall": _recall,
    "unset": lambda machine, cell: _read(machine, cell, NOTHING) == NOTHING,
    "former": _former,
    "former value": lambda machine, cell: _former(machine, cell, NOTHING),
    "total": _total,
    "supply": supply,
    "headroom": _headroom,
    "owner": lambda machine, piece: _cell(machine, OWNER, Holding.PIECE, piece),
    "control": lambda machine, piece: _cell(machine, CONTROLLER, Holding.PIECE, piece),
    "extra turns": lambda machine, seat: _cell(machine, EXTRA_TURNS, Holding.PLAYER, seat),
    "cost": lambda _, currency, amount, argument=NOTHING: ((currency, argument, amount),),
    "counter cost": lambda _, amount, cell: ((COUNTER_CURRENCY, cell, amount),),
    "payable": payments.is_payable,
}
