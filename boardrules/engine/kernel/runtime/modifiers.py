"""Applies the modifiers that hooks put on a function's value."""

from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.kernel.runtime.listeners import applicable, has_lasting_hook
from boardrules.engine.kernel.runtime.lists import without
from boardrules.engine.kernel.runtime.operations.basics import add, multiply, subtract
from boardrules.engine.kernel.runtime.payments import reduced
from boardrules.engine.kernel.runtime.state import controller, machine
from boardrules.engine.kernel.runtime.tables import Point

ADJUSTMENTS = ("set to", "add", "subtract", "multiply by", "at least", "at most")
"""In the order in which they are made."""
_SET_TO, _ADD, _SUBTRACT, _MULTIPLY, _AT_LEAST, _AT_MOST = range(len(ADJUSTMENTS))


def acting_for(seat: int, subject: int) -> int:
    """A value about a piece belongs to its controller."""
    holder = controller(subject)
    return seat if holder == NOTHING else holder


def is_unusual(value: Datum, point: Point) -> bool:
    """Whether it takes more than the generated code does to modify a value."""
    return isinstance(value, tuple) or has_lasting_hook(point) or len(machine.working_out) > 0


def modified(value: Datum, point: Point, seat: int, subject: int, args: tuple[Datum, ...]) -> Datum:
    seat = acting_for(seat, subject)
    for listener, amount in applicable(point, seat, args):
        value = _adjusted(value, listener.hook.adjustment, amount)
    return value


def _adjusted(value: Datum, adjustment: int, amount: Datum) -> Datum:
    if adjustment == _SET_TO:
        return amount
    if isinstance(value, tuple):
        assert adjustment in (_ADD, _SUBTRACT)
        if adjustment == _ADD:
            return (*value, *amount)
        return reduced(value, amount) if any(isinstance(item, tuple) for item in value) else without(value, amount)
    if adjustment in (_ADD, _SUBTRACT):
        return add(value, amount) if adjustment == _ADD else subtract(value, amount)
    if adjustment == _MULTIPLY:
        return multiply(value, amount)
    return max(int(value), int(amount)) if adjustment == _AT_LEAST else min(int(value), int(amount))
