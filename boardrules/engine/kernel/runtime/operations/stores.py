"""Counters, variables and costs."""

from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime.operations.basics import add
from boardrules.engine.kernel.runtime.secrets import lost_to
from boardrules.engine.kernel.runtime.state import is_loose, machine, peek, position
from boardrules.engine.kernel.runtime.tables import cells, game
from boardrules.engine.kernel.subset import MOST, inline
from boardrules.engine.state.layout import UNLIMITED
from boardrules.engine.state.position import TRACKED


def read_unnoted(cell: int, blank: Datum = 0) -> Datum:
    """For where nothing asks who could have known, or everyone can."""
    return blank if cell == NOTHING else position.cells[cell]


@inline
def read(cell: int, blank: Datum = 0) -> Datum:
    if cell == NOTHING:
        return blank
    about = cells[cell]
    machine.hidden_from |= game.everyone ^ about.watchers
    if about.piece != NOTHING:
        _note_holder(about.piece)
    return position.cells[cell]


def _note_holder(piece: int) -> None:
    if is_loose(piece):
        peek(piece)


def recall(cell: int) -> Datum:
    value = read(cell, NOTHING)
    if game.piece_variables and cell != NOTHING and cells[cell].names_piece and (lost := lost_to(value)):
        machine.hidden_from |= lost | TRACKED
    return value


def unset(cell: int) -> bool:
    return bool(read(cell, NOTHING) == NOTHING)


def former(cell: int, blank: int = 0) -> Datum:
    now = read(cell, blank)
    return next((value for lost, value in position.former if lost == cell), now)


def former_value(cell: int) -> Datum:
    return former(cell, NOTHING)


def total(family: Numbers) -> int:
    found = 0
    for cell in family:
        found = add(found, read(cell))
    return found


def supply(cell: int) -> int:
    if cell == NOTHING:
        return 0
    about = cells[cell]
    return about.supply - sum(position.cells[other] for other in about.sharing) if about.sharing else UNLIMITED


def headroom(cell: int, source: int) -> int:
    about, giver = cells[cell], cells[source]
    shared = about.store == giver.store and about.symbol == giver.symbol
    held: int = read(cell)
    spare = about.high - held if held >= 0 or about.high < MOST + held else MOST
    return min(spare, UNLIMITED if shared else supply(cell))


def cost(currency: int, amount: int, argument: int = NOTHING) -> tuple[tuple[int, int, int], ...]:
    return ((currency, argument, amount),)


def counter_cost(amount: int, cell: int) -> tuple[tuple[int, int, int], ...]:
    return ((COUNTER_CURRENCY, cell, amount),)
