"""Each sample is run as Python and as WebAssembly, and must give the same."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import Annotated, Any, NamedTuple, TypeVar

import pytest
from attrs import define, frozen

from boardrules.bots.arithmetic import exp
from boardrules.engine.kernel.instance import Instance, KernelFailure, compiled
from boardrules.engine.kernel.subset import (
    Row,
    add_row,
    copy_of,
    dot_rows,
    finished,
    inline,
    mark,
    only_row,
    overwrite,
    release,
    shifted_right,
    static,
    table,
    wrapped,
)
from boardrules.engine.kernel.translator.translation import translate
from boardrules.engine.kernel.translator.types import Target, TranslationError
from boardrules.engine.state.machine import Fault

T = TypeVar("T")


class Pair(NamedTuple):
    left: int
    right: tuple[int, ...] = ()
    after: "Pair | None" = None


@define
class Tally:
    seen: list[float]
    count: int = 0

    def add(self, amount: float = 0.5) -> None:
        self.seen.append(amount)
        self.count += 1

    @property
    def mean(self) -> float:
        return sum(self.seen) / self.count


def arithmetic(a: int, b: int) -> tuple[int, ...]:
    bits = wrapped(a * 0x9E3779B97F4A7C15)
    return a // b, a % b, -a, ~a, abs(a), min(a, b, 3), max(a, b), a >> 1, bits, shifted_right(bits, 7), b.bit_length()


def conditions(a: int, b: int) -> tuple[int, ...]:
    return a < b <= 5, a or b, a and b, not a, a in (1, b), a not in (7, 8, 9, 10, 11), 1 if a > 0 and b > 0 else 2


def comprehensions(a: int, b: int) -> tuple[Any, ...]:
    items = tuple(range(a, a + 20))
    odd = [item * index for index, item in enumerate(items, 1) if item % 2]
    pairs = tuple((one, other) for one in items[:3] for other in reversed(items[-2:]) if one != b)
    first = next((item for item in odd if item > b), -1)
    return tuple(odd), pairs, first, any(item == b for item in items), all(odd), max(odd), min(items[:0], default=b)


def sorting(a: int, b: int) -> tuple[Any, ...]:
    items = [(index * a + b) % 17 for index in range(40)]
    by_parts = sorted(range(40), key=lambda index: (items[index] % 3, -items[index]))
    return tuple(sorted(items)), tuple(by_parts), (a, b) < (b, a), (a,) >= (a, b)


def lists(a: int, b: int) -> tuple[Any, ...]:
    waiting = [a]
    for item in waiting:
        if len(waiting) < 30:
            waiting.append(item + b)
    waiting += (1, 2)
    waiting.extend(range(3))
    waiting.remove(1)
    waiting[0], waiting[-1] = waiting[-1], waiting[0]
    taken = waiting.pop(3) + waiting.pop()
    return (*waiting[5:], taken, waiting.index(2), waiting.count(a), *[0] * b), finished(waiting) + (a,)  # noqa: RUF005


def last_of(items: Sequence[T]) -> T:
    return items[-1]


def records(a: int, b: int) -> tuple[Pair, float, bool]:
    pair = Pair(a, (b, b))
    chain = pair._replace(left=b, after=pair)
    left, right, _ = last_of([pair, chain])
    tally = Tally([])
    tally.add()
    tally.add(amount=sqrt(abs(left)) + len(right))
    return chain, tally.mean + last_of(tally.seen), chain.after == Pair(a, (b, b)) and pair.after is None


@inline
def clamped(number: int, most: int) -> int:
    if number > most:
        return most
    number += 1
    return number


def doubled(number: int) -> int:
    if number == 3:
        raise Fault("three")
    return 2 * number


def applied(function: Callable[[int], int], number: int) -> int:
    try:
        return function(number)
    except Fault:
        return -1


def control(a: int, b: int) -> tuple[int, ...]:
    state, trail = a % 3, [clamped(a, b), applied(doubled, b)]
    while True:
        match state:
            case 0:
                trail.append(0)
                state = 2
                continue
            case 1:
                trail.append(1)
                state = 3 if len(trail) > 5 else 0
            case 2:
                trail.append(2)
                state = 1
                continue
            case _:
                break
    return tuple(trail)


def rows(a: int, b: int) -> list[float]:
    matrix = [(a + at) / (b + 7 * at) for at in range(24)]
    add_row(matrix, 2, matrix, b & 1, a / 3, 8)
    add_row(matrix, 1, matrix, 1, 0.1, 8)
    return [*matrix, dot_rows(matrix, 2, matrix, b & 1, 8), exp(-b / 3)]


def row_at(row: int) -> float:
    return dot_rows([1.0] * 11, row, [2.0] * 4, 0, 4)


SAMPLES = [arithmetic, conditions, comprehensions, sorting, lists, records, control, rows]


@frozen(eq=False)
class Colour(Row):
    shade: int
    bright: bool


@frozen(eq=False)
class Settings(Row):
    stripes: bool


@define
class Level:
    height: int
    marks: Annotated[list[int], "marks"]


@define
class Tower:
    used: int
    levels: Annotated[list[Level], "levels"]


colours, settings, tower = table(Colour), only_row(Settings), static(Tower)


def outside_the_subset() -> int:
    return len({1: 2})


def shade_of(index: int) -> int:
    return outside_the_subset() if settings.stripes or not colours[index].bright else colours[index].shade


def restored(given: Tower, level: int) -> tuple[int, int, int]:
    overwrite(tower, given, given.used)
    start, kept = mark(), copy_of(tower, tower.used)
    tower.levels[level].marks[1] += 5
    changed = tower.levels[level].marks[1]
    overwrite(tower, kept, kept.used)
    release(start)
    return changed, tower.levels[level].marks[1], mark() - start


def without_end(count: int) -> int:
    return len([0] * count)


@pytest.fixture(scope="module")
def kernel():
    tables = {Colour: [Colour(0, 7, True), Colour(1, 9, True)], Settings: [Settings(0, False)]}
    target = Target(tables, {"marks": 2, "levels": 4})
    return Instance(compiled(translate(target, [*SAMPLES, row_at, shade_of, restored, without_end])), target)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_gives_what_python_does(kernel, sample):
    for a in (-7, -1, 0, 1, 2, 8, 1 << 40):
        for b in (1, 2, 3, 5):
            assert kernel.call(sample, a, b) == sample(a, b)
    assert kernel.call(arithmetic, 7, -2)[:2] == (-4, -1)


def test_a_row_that_is_not_all_there_ends_the_call(kernel):
    assert kernel.call(row_at, 1) == 8
    for row in (-1, 2):
        with pytest.raises(KernelFailure, match="row_at"):
            kernel.call(row_at, row)


def test_code_that_constants_rule_out_is_not_translated(kernel):
    assert [kernel.call(shade_of, index) for index in range(2)] == [7, 9]
    with pytest.raises(TranslationError, match="no Dict") as raised:
        translate(Target(), [outside_the_subset])
    assert "outside_the_subset" in raised.value.__notes__[0]


def test_a_static_record_is_copied_and_restored(kernel):
    assert kernel.call(restored, Tower(2, [Level(1, [1, 2]), Level(2, [3, 4])]), 1) == (9, 4, 0)


def test_an_index_out_of_range_and_a_full_memory_end_the_call_and_no_more(kernel):
    for index in (-1, 2):
        with pytest.raises(KernelFailure, match="shade_of"):
            kernel.call(shade_of, index)
    with pytest.raises(KernelFailure, match="out of memory"):
        kernel.call(without_end, 1 << 27)
    assert kernel.call(without_end, 3) == 3
