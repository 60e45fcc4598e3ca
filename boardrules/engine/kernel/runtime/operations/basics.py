"""Numbers and lists."""

from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime.lists import without_index
from boardrules.engine.kernel.runtime.state import count_evaluations
from boardrules.engine.kernel.subset import LEAST, TAG, inline, shifted_right
from boardrules.engine.state.machine import Fault

_PAST_ANY_BUDGET = 1 << 61
_HALF_WORD = 1 << 31


def _checked(number: int, overflowed: bool) -> int:
    if overflowed:
        raise Fault("a number has grown past 64 bits")
    assert number >= LEAST
    return number


@inline
def add(one: int, other: int) -> int:
    total = one + other
    overflowed = (one ^ total) & (other ^ total) < 0
    return _checked(total, overflowed) if overflowed | (total < LEAST) else total


@inline
def subtract(one: int, other: int) -> int:
    rest = one - other
    overflowed = (one ^ other) & (one ^ rest) < 0
    return _checked(rest, overflowed) if overflowed | (rest < LEAST) else rest


def multiply(one: int, other: int) -> int:
    product = one * other
    if shifted_right(one + _HALF_WORD | other + _HALF_WORD, 32) == 0 or one in (0, -1):
        return _checked(product, False)
    return _checked(product, product // one != other or (product == TAG and one < 0 and other < 0))


def divide(number: int, divisor: int) -> int:
    if not divisor:
        raise Fault("this divides by zero")
    return _checked(number // divisor, False)


def remainder(number: int, divisor: int) -> int:
    if not divisor:
        raise Fault("this divides by zero")
    return number % divisor


def as_list(thing: Datum) -> tuple[Datum, ...]:
    return () if thing == NOTHING else (thing,)


def count_range(low: int, high: int) -> None:
    if high > low:
        count_evaluations(min(high - low, _PAST_ANY_BUDGET) if high - low > 0 else _PAST_ANY_BUDGET)


def number_range(low: int, high: int) -> Numbers:
    count_range(low, high)
    return tuple(range(low, high + 1)) if high >= low else ()


def copies(value: Datum, count: int) -> tuple[Datum, ...]:
    count_evaluations(max(0, min(count, _PAST_ANY_BUDGET)))
    return (value,) * count


def join(first: tuple[Datum, ...], second: tuple[Datum, ...]) -> tuple[Datum, ...]:
    count_evaluations(len(second))
    return first + second


def without_one(things: tuple[Datum, ...], one: Datum) -> tuple[Datum, ...]:
    return without_index(things, things.index(one))


def entry(number: int, things: tuple[Datum, ...], blank: Datum = NOTHING) -> Datum:
    return things[number - 1] if 1 <= number <= len(things) else blank


def position_in(thing: Datum, things: tuple[Datum, ...]) -> int:
    return next((number for number, one in enumerate(things, 1) if one == thing), 0)


def backwards(things: tuple[Datum, ...]) -> tuple[Datum, ...]:
    return tuple(reversed(things))


def best(members: tuple[Datum, ...], answers: tuple[Datum, ...], most: bool) -> tuple[Datum, ...]:
    wanted = max(answers, default=0) if most else min(answers, default=0)
    return tuple(member for member, answer in zip(members, answers, strict=True) if answer == wanted)


def in_order(members: tuple[Datum, ...], answers: tuple[Datum, ...]) -> tuple[Datum, ...]:
    return tuple(members[index] for index in sorted(range(len(members)), key=lambda index: answers[index]))
