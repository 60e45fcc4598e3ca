"""The limited supplies that counters draw on."""

from boardrules.engine.core.types import NOTHING
from boardrules.engine.state.layout import UNLIMITED
from boardrules.engine.state.machine import Machine


def supply(machine: Machine, cell: int) -> int:
    if cell == NOTHING:
        return 0
    total = machine.layout.bounds[machine.layout.cells[cell].store][2]
    return UNLIMITED if total is None else total - int(sum(machine.position.cells[sharing(machine, cell)]))


def sharing(machine: Machine, cell: int) -> slice:
    """The cells that draw on the same supply. A store's cells lie together, each holder's symbols in turn."""
    store = machine.layout.cells[cell].store
    cells, symbols = machine.layout.store_cells[store], len(machine.model.stores[store].symbols) or 1
    return slice(cells[0] + (cell - cells[0]) % symbols, cells[-1] + 1, symbols)
