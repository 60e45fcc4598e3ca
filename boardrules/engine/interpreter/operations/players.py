"""Players, phases and dice."""

from boardrules.engine.core.code import Stage
from boardrules.engine.core.model import ELIMINATED
from boardrules.engine.core.program import SETTLING
from boardrules.engine.core.types import NOTHING
from boardrules.engine.interpreter.hooks import Occasion, bindings, listeners
from boardrules.engine.interpreter.operations.basics import Operation, Values
from boardrules.engine.interpreter.results import outcome
from boardrules.engine.state.machine import Table


def _players_from(table: Table, first: int) -> Values:
    cells, flags, first = table.position.cells, table.layout.store_cells[ELIMINATED], max(first, 0)
    seats = table.layout.clockwise[first]
    return tuple([seat for seat in seats if not cells[flags[seat]]]) if any(cells[flags[0] : flags[-1] + 1]) else seats


def _neighbouring_player(table: Table, seat: int, direction: int) -> int:
    seats = table.layout.seats
    order = ((seat + direction * step) % seats for step in range(1, seats + 1))
    return NOTHING if seat == NOTHING else next((other for other in order if not table.is_eliminated(other)), NOTHING)


def _on_the_way(table: Table, phase: int) -> bool:
    goal = table.position.goal
    return goal is None or phase in table.model.phases[goal.phase].path


def rotation_cells(table: Table) -> tuple[int, ...] | None:
    """The cells of the order, the position and the turn of the nearest running phase that gives turns."""
    for rotation in table.program.rotations:
        cells = tuple(
            table.layout.store_cells[store][0] for store in (rotation.order, rotation.position, rotation.turn)
        )
        if table.position.cells[cells[2]]:
            return cells
    return None


def _turns_taken(table: Table) -> int:
    cells = rotation_cells(table)
    return table.position.cells[cells[2]] - 1 if cells else 0


def _still_in(table: Table) -> Values:
    cells = rotation_cells(table)
    order = dict.fromkeys(table.position.cells[cells[0]] if cells else ())
    return tuple(seat for seat in order if not table.is_eliminated(seat))


def _is_unsettled(table: Table) -> bool:
    if SETTLING not in table.program.heard or table.position.goal is not None:
        return False
    occasions = (Occasion(SETTLING, Stage.AFTER, seat, ()) for seat in _players_from(table, 0))
    return any(bindings(table, one, occasion) for occasion in occasions for one in listeners(table, occasion))


OPERATIONS: dict[str, Operation] = {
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
    "outcome": outcome,
    "turns taken": _turns_taken,
    "still in": _still_in,
    "unsettled": _is_unsettled,
    "entering": lambda table: table.position.goal is not None,
    "arranging": lambda table: table.position.goal is not None and not table.position.goal.in_turn,
    "on the way": _on_the_way,
    "faces": lambda table, die: () if die == NOTHING else table.model.dice[die].faces,
}
