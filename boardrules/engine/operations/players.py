"""Players, phases and dice."""

from boardrules.core.types import NOTHING
from boardrules.engine.operations.basics import Operation, Values
from boardrules.engine.results import outcome
from boardrules.engine.table import Table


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


def _turns_taken(table: Table) -> int:
    phases = (table.model.phases[frame.routine.phase or 0] for frame in reversed(table.frames))
    store = next((phase.turns_taken for phase in phases if phase.turns_taken is not None), None)
    return 0 if store is None else int(table.position.cells[table.layout.store_cells[store][0]])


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
    "entering": lambda table: table.position.goal is not None,
    "on the way": _on_the_way,
    "faces": lambda table, die: () if die == NOTHING else table.model.dice[die].faces,
}
