"""Players, phases and dice."""

from boardrules.engine.core.code import Stage
from boardrules.engine.core.model import ELIMINATED
from boardrules.engine.core.program import SETTLING
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.interpreter.hooks import HookPoint, bindings, listeners
from boardrules.engine.interpreter.operations.basics import Operation
from boardrules.engine.interpreter.results import outcome
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.teams import team_of


def _players_from(machine: Machine, first: int) -> Numbers:
    cells, flags, first = machine.position.cells, machine.layout.store_cells[ELIMINATED], max(first, 0)
    seats = machine.layout.clockwise[first]
    return tuple([seat for seat in seats if not cells[flags[seat]]]) if any(cells[flags[0] : flags[-1] + 1]) else seats


def _neighbouring_player(machine: Machine, seat: int, direction: int) -> int:
    seats = machine.layout.seats
    order = ((seat + direction * step) % seats for step in range(1, seats + 1))
    return NOTHING if seat == NOTHING else next((other for other in order if not machine.is_eliminated(other)), NOTHING)


def _on_the_way(machine: Machine, phase: int) -> bool:
    goal = machine.position.goal
    return goal is None or phase in machine.model.phases[goal.phase].path


def rotation_cells(machine: Machine) -> tuple[int, ...] | None:
    """The cells of the order, the position and the turn of the nearest running phase that gives turns."""
    for rotation in machine.program.rotations:
        cells = tuple(
            machine.layout.store_cells[store][0] for store in (rotation.order, rotation.position, rotation.turn)
        )
        if machine.position.cells[cells[2]]:
            return cells
    return None


def _turns_taken(machine: Machine) -> int:
    cells = rotation_cells(machine)
    return machine.position.cells[cells[2]] - 1 if cells else 0


def _still_in(machine: Machine) -> Numbers:
    cells = rotation_cells(machine)
    order = dict.fromkeys(machine.position.cells[cells[0]] if cells else ())
    return tuple(seat for seat in order if not machine.is_eliminated(seat))


def _is_unsettled(machine: Machine) -> bool:
    if SETTLING not in machine.program.heard or machine.position.goal is not None:
        return False
    points = (HookPoint(SETTLING, Stage.AFTER, seat, (1,)) for seat in _players_from(machine, 0))
    return any(bindings(machine, one, point) for point in points for one in listeners(machine, point))


def _contenders(machine: Machine) -> Numbers:
    """The players who meet a `whenever` that may end the game with a win."""
    points = (HookPoint(SETTLING, Stage.AFTER, seat, (1,)) for seat in _players_from(machine, 0))
    hooks = machine.program.hooks
    return tuple(
        point.actor
        for point in points
        if any(hooks[one.hook].wins and bindings(machine, one, point) for one in listeners(machine, point))
    )


OPERATIONS: dict[str, Operation] = {
    "players": lambda machine: _players_from(machine, 0),
    "players from": _players_from,
    "all players": lambda machine: tuple(range(machine.layout.seats)),
    "player after": lambda machine, seat: _neighbouring_player(machine, seat, 1),
    "player before": lambda machine, seat: _neighbouring_player(machine, seat, -1),
    "seat": lambda machine, number: number if 0 <= number < machine.layout.seats else NOTHING,
    "player count": lambda machine: machine.layout.players,
    "eliminated": Machine.is_eliminated,
    "automatic": lambda machine, seat: seat >= machine.layout.players,
    "anyone left": lambda machine, seats: not all(map(machine.is_eliminated, seats)),
    "team": team_of,
    "outcome": outcome,
    "turns taken": _turns_taken,
    "still in": _still_in,
    "contenders": _contenders,
    "decided": lambda machine: bool(machine.position.winners),
    "unsettled": _is_unsettled,
    "entering": lambda machine: machine.position.goal is not None,
    "arranging": lambda machine: machine.position.goal is not None and not machine.position.goal.in_turn,
    "on the way": _on_the_way,
    "faces": lambda machine, die: () if die == NOTHING else machine.model.dice[die].faces,
}
