"""Ends the lasting hooks that wait for an eliminated player's turn, when that turn would have come."""

from boardrules.engine.core.program import TURN
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.interpreter.hooks import keep_lasting
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Lasting


def pass_over(machine: Machine, previous: int, seat: int, order: Numbers) -> int:
    """Play goes from one seat of a phase's order to the next. Either is `NOTHING` at an end of the order."""
    if machine.position.lasting:
        passed = {other for other in _seats_between(machine, previous, seat) if other not in order} | {seat}
        passed = {other for other in passed if other != NOTHING and machine.is_eliminated(other)}
        if passed:
            lasting = machine.position.lasting
            keep_lasting(machine, (one for one in lasting if not (one.seat in passed and _awaits_turn(machine, one))))
    return 1


def _seats_between(machine: Machine, previous: int, seat: int) -> list[int]:
    """A list such as `players` leaves the eliminated out, so their places in it are found from where they sit."""
    seats = machine.layout.seats
    if seat == NOTHING:
        return list(range(seats))
    if previous == NOTHING:
        ways = [list(range(seat))]
    else:
        ways = [
            [(previous + way * step) % seats for step in range(1, way * (seat - previous) % seats)] for way in (1, -1)
        ]
    return next((way for way in ways if all(map(machine.is_eliminated, way))), [])


def _awaits_turn(machine: Machine, lasting: Lasting) -> bool:
    hook = machine.program.hooks[lasting.hook]
    return bool(lasting.until and lasting.until.own) or (
        lasting.single_use and hook.event == TURN and hook.whose == "own"
    )
