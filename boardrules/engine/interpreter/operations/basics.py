"""Numbers and lists."""

import operator
from collections.abc import Callable, Sequence
from typing import TypeAlias

from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.state.machine import Fault, Machine

Operation: TypeAlias = Callable[..., Datum]
Values: TypeAlias = tuple[Datum, ...]


def checked(number: int) -> int:
    if not -(1 << 63) <= number < 1 << 63:
        raise Fault("a number has grown past 64 bits", "arithmetic")
    return number


def _divisor(number: int) -> int:
    if not number:
        raise Fault("this divides by zero", "arithmetic")
    return number


def _range(machine: Machine, low: int, high: int) -> Values:
    machine.count_evaluations(max(0, high - low))
    return tuple(range(low, high + 1))


def _join(machine: Machine, first: Values, second: Values) -> Values:
    machine.count_evaluations(len(second))
    return first + second


def entry(_: Machine, number: int, things: Sequence[Datum], blank: Datum = NOTHING) -> Datum:
    return things[number - 1] if 1 <= number <= len(things) else blank


def _copies(machine: Machine, value: Datum, count: int) -> tuple[Datum, ...]:
    machine.count_evaluations(max(count, 0))
    return (value,) * count


OPERATIONS: dict[str, Operation] = {
    "copies": _copies,
    "+": lambda _, a, b: checked(a + b),
    "-": lambda _, a, b: checked(a - b),
    "*": lambda _, a, b: checked(a * b),
    "/": lambda _, a, b: checked(a // _divisor(b)),
    "remainder": lambda _, a, b: a % _divisor(b),
    "=": lambda _, a, b: a == b,
    "<": lambda _, a, b: a < b,
    ">": lambda _, a, b: a > b,
    "<=": lambda _, a, b: a <= b,
    ">=": lambda _, a, b: a >= b,
    "not": lambda _, flag: operator.not_(flag),
    "list": lambda _, *things: things,
    "as list": lambda _, thing: () if thing == NOTHING else (thing,),
    "range": _range,
    "join": _join,
    "without": lambda _, things, others: tuple(thing for thing in things if thing not in others),
    "without one": lambda _, things, one: (*things[: things.index(one)], *things[things.index(one) + 1 :]),
    "among": lambda _, thing, things: thing in things,
    "has": lambda _, things, thing: thing in things,
    "empty": lambda _, things: not things,
    "any": lambda _, things: bool(things),
    "count": lambda _, things: len(things),
    "sum": lambda _, numbers: checked(sum(numbers)),
    "highest": lambda _, numbers: max(numbers, default=0),
    "lowest": lambda _, numbers: min(numbers, default=0),
    "first": lambda _, things, blank=NOTHING: things[0] if things else blank,
    "last": lambda _, things, blank=NOTHING: things[-1] if things else blank,
    "entry": entry,
    "position": lambda _, thing, things: things.index(thing) + 1 if thing in things else 0,
    "different": lambda _, things: tuple(dict.fromkeys(things)),
    "reversed": lambda _, things: things[::-1],
}
