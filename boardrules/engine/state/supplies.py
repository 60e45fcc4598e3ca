"""The limited supplies that counters draw on."""

from boardrules.engine.core.types import NOTHING
from boardrules.engine.state.layout import UNLIMITED
from boardrules.engine.state.machine import Table


def supply(table: Table, cell: int) -> int:
    if cell == NOTHING:
        return 0
    total = table.layout.bounds[table.layout.cells[cell].store][2]
    return UNLIMITED if total is None else total - int(sum(table.position.cells[sharing(table, cell)]))


def sharing(table: Table, cell: int) -> slice:
    """The cells that draw on the same supply. A store's cells lie together, each holder's symbols in turn."""
    store = table.layout.cells[cell].store
    cells, symbols = table.layout.store_cells[store], len(table.model.stores[store].symbols) or 1
    return slice(cells[0] + (cell - cells[0]) % symbols, cells[-1] + 1, symbols)
