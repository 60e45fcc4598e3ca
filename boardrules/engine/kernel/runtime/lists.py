"""Tuples as sets and as multisets. The subset has neither."""

from collections.abc import Sequence
from typing import TypeVar

from boardrules.engine.core.types import Datum, Numbers
from boardrules.engine.kernel.subset import finished, mark, release, shifted_right

_T = TypeVar("_T")
_FEW = 16
"""Up to so many, to look through them all is quicker than hashing."""
_SPREAD = 0x9E3779B97F4A7C15


def without_index(items: tuple[_T, ...], index: int) -> tuple[_T, ...]:
    if len(items) == 1:
        return ()
    return (*items[:index], *items[index + 1 :])


def without_one(items: tuple[_T, ...], one: _T) -> tuple[_T, ...]:
    return without_index(items, items.index(one)) if one in items else items


def inserted(items: tuple[_T, ...], index: int, one: _T) -> tuple[_T, ...]:
    if not items:
        return (one,)
    return (*items[:index], one, *items[index:])


def replaced(items: tuple[_T, ...], index: int, one: _T) -> tuple[_T, ...]:
    assert index < len(items)
    return (*items[:index], one, *items[index + 1 :])


def _copied(value: Datum) -> Datum:
    return tuple(_copied(member) for member in value) if isinstance(value, tuple) else value


def kept(value: Datum, used: int) -> Datum:
    """Releases the arena to a mark, but for a copy of one value."""
    start = mark()
    copy = _copied(value)
    if start - used < mark() - start:
        # The copy that is kept would run into this one.
        copy = _copied(value)
    release(used)
    return _copied(copy)


def hash_of(value: Datum) -> int:
    """Equal values have the same. Its high bits are the well-mixed ones."""
    if not isinstance(value, tuple):
        return int(value * _SPREAD)
    mixed = len(value)
    for member in value:
        mixed = (mixed ^ shifted_right(hash_of(member), 17)) * _SPREAD
    return mixed


def first_indices(keys: Sequence[Datum]) -> Numbers:
    """For each key, the index of the first that equals it."""
    if len(keys) <= _FEW:
        return tuple(next(at for at, other in enumerate(keys) if key == other) for key in keys)
    bits = len(keys).bit_length() + 1
    buckets = [-1] * (1 << bits)
    found: list[int] = []
    for index, key in enumerate(keys):
        bucket = shifted_right(hash_of(key), 64 - bits)
        while buckets[bucket] >= 0 and keys[buckets[bucket]] != key:
            bucket = bucket + 1 & len(buckets) - 1
        if buckets[bucket] < 0:
            buckets[bucket] = index
        found.append(buckets[bucket])
    return finished(found)


def different(items: tuple[_T, ...]) -> tuple[_T, ...]:
    if len(items) <= _FEW and not any(item == items[at] for end, item in enumerate(items) for at in range(end)):
        return items
    return tuple(items[index] for index, first in enumerate(first_indices(items)) if index == first)


def ascending(numbers: Sequence[int]) -> Numbers:
    """Each number once."""
    ordered = sorted(numbers)
    return tuple(number for at, number in enumerate(ordered) if not at or ordered[at - 1] != number)


def without(items: tuple[_T, ...], others: tuple[_T, ...]) -> tuple[_T, ...]:
    if len(others) <= _FEW:
        return tuple(item for item in items if item not in others)
    firsts = first_indices(others + items)
    return tuple(item for index, item in enumerate(items, len(others)) if firsts[index] >= len(others))


def minus(some: Sequence[int], others: Sequence[int]) -> Numbers:
    """One copy fewer for each of the others. Here and below, both are in ascending order, as is the result."""
    left: list[int] = []
    at = 0
    for one in some:
        while at < len(others) and others[at] < one:
            at += 1
        if at < len(others) and others[at] == one:
            at += 1
        else:
            left.append(one)
    return finished(left)


def common(some: Sequence[int], others: Sequence[int]) -> Numbers:
    """Each as often as it is in both."""
    return minus(some, minus(some, others))


def union(some: Numbers, others: Sequence[int]) -> Numbers:
    """Each as often as it is in whichever has more of it."""
    more = minus(others, some)
    return finished(sorted(some + more)) if more else some
