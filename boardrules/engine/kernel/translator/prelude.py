"""What the subset's own syntax is translated into: tuples, lists and division, written in the subset.

This is the only code that handles addresses. It is never run as Python.
"""

from collections.abc import Sequence
from typing import Any

from boardrules.engine.kernel.subset import LEAST, TAG, finished, inline
from boardrules.engine.kernel.translator.memory import ARENA_TOP

_SHORT_COPY = 48
"""A longer copy is worth a call out of WebAssembly."""
_SHORT_SORT = 20


def load(address: Any, offset: int) -> Any:
    raise NotImplementedError


def store(address: Any, offset: int, word: Any) -> None:
    raise NotImplementedError


def copy_bytes(to: int, source: int, count: int) -> None:
    raise NotImplementedError


def copy_two_words(to: int, source: int) -> None:
    raise NotImplementedError


def word_of(value: object) -> int:
    raise NotImplementedError


def truncated_divide(number: int, divisor: int) -> int:
    raise NotImplementedError


def truncated_remainder(number: int, divisor: int) -> int:
    raise NotImplementedError


@inline
def allocate(size: int) -> int:
    """Nothing checks for room: writing past the end of the memory is a trap."""
    address: int = load(ARENA_TOP, 0)
    store(ARENA_TOP, 0, address + size)
    return address


@inline
def new_tuple(length: int) -> Any:
    address = allocate(8 + 8 * length)
    store(address, 0, length)
    return TAG + address


def copy_words(to: int, source: int, count: int) -> None:
    if count > _SHORT_COPY:
        copy_bytes(to, source, 8 * count)
        return
    for index in range(count):
        store(to + 8 * index, 0, load(source + 8 * index, 0))


@inline
def copy_after(last: int, source: int, count: int) -> int:
    """Adds to the newest tuple, after which one more word may be spoilt. Returns the address of its new last word."""
    end = last + 8 * count
    if count > _SHORT_COPY:
        copy_bytes(last + 8, source, 8 * count)
    else:
        while last < end:
            copy_two_words(last + 8, source)
            last, source = last + 16, source + 16
    return end


def tuple_at(address: int, count: int) -> Any:
    made = new_tuple(count)
    copy_after(made, address, count)
    return made


def clamped(index: int, length: int) -> int:
    """One end of a slice."""
    return max(0, index + length) if index < 0 else min(index, length)


def joined(first: Sequence[Any], second: Sequence[Any]) -> Any:
    made = new_tuple(len(first) + len(second))
    copy_after(copy_after(made, word_of(first) + 8, len(first)), word_of(second) + 8, len(second))
    return made


def repeated(items: Sequence[Any], times: int) -> Any:
    done, total = len(items), len(items) * max(0, times)
    made = new_tuple(total)
    if done == 1:
        item = items[0]
        for index in range(total):
            store(made + 8 * index, 8, item)
        return made
    copy_after(made, word_of(items) + 8, min(done, total))
    while done < total:
        copy_after(made + 8 * done, made + 8, min(done, total - done))
        done *= 2
    return made


def equal(one: Any, other: Any) -> bool:
    return word_of(one) == word_of(other) or (word_of(one) < LEAST and _equal_tuples(one, other))


def _equal_tuples(one: Any, other: Any) -> bool:
    if word_of(other) >= LEAST or len(one) != len(other):
        return False
    return all(equal(mine, theirs) for mine, theirs in zip(one, other, strict=True))


def less(one: Any, other: Any) -> bool:
    return _less_tuple(one, other) if word_of(one) < LEAST else word_of(one) < word_of(other)


def _less_tuple(one: Any, other: Any) -> bool:
    for mine, theirs in zip(one, other, strict=False):
        if not equal(mine, theirs):
            return less(mine, theirs)
    return len(one) < len(other)


@inline
def find_word(items: Sequence[Any], wanted: int) -> int:
    """Its index, or -1."""
    for index, item in enumerate(items):
        if word_of(item) == wanted:
            return index
    return -1


def find(items: Sequence[Any], wanted: Any) -> int:
    if word_of(wanted) >= LEAST:
        return find_word(items, wanted)
    return next((index for index, item in enumerate(items) if equal(wanted, item)), -1)


def present(index: int) -> int:
    assert index >= 0
    return index


def count(items: Sequence[Any], wanted: Any) -> int:
    return sum(equal(wanted, item) for item in items)


@inline
def list_around(buffer: Any, capacity: int) -> Any:
    address = allocate(16)
    store(address, 0, buffer)
    store(address, 8, capacity)
    return address


@inline
def new_list(capacity: int) -> Any:
    buffer = new_tuple(capacity)
    store(buffer, 0, 0)
    return list_around(buffer, capacity)


def _grow(items: int, needed: int) -> None:
    old, capacity = load(items, 0), 2 * needed + 4
    buffer = new_tuple(capacity)
    copy_after(buffer - 8, old, len(old) + 1)
    store(items, 0, buffer)
    store(items, 8, capacity)


@inline
def append(items: int, item: Any) -> None:
    length: int = load(load(items, 0), 0)
    if length == word_of(load(items, 8)):
        _grow(items, length)
    buffer = load(items, 0)
    store(buffer + 8 * length, 8, item)
    store(buffer, 0, length + 1)


def extend(items: int, more: Sequence[Any]) -> None:
    length, added = len(load(items, 0)), len(more)
    if length + added > word_of(load(items, 8)):
        _grow(items, length + added)
    copy_words(load(items, 0) + 8 + 8 * length, word_of(more) + 8, added)
    store(load(items, 0), 0, length + added)


def pop(items: int, index: int) -> Any:
    buffer = load(items, 0)
    length = len(buffer)
    index += length * (index < 0)
    item = buffer[index]
    copy_words(buffer + 8 + 8 * index, buffer + 16 + 8 * index, length - 1 - index)
    store(buffer, 0, length - 1)
    return item


def sorted_by(items: Sequence[Any], keys: Sequence[Any]) -> Any:
    """A stable merge sort."""
    if len(items) <= _SHORT_SORT and word_of(items) == word_of(keys):
        ordered = list(items)
        _insertion_sort(ordered, (), 0, len(items))
        return finished(ordered)
    order = list(range(len(items)))
    _sort(order, keys, 0, len(order))
    return tuple(items[index] for index in order)


@inline
def _insertion_sort(order: list[Any], keys: Sequence[Any], start: int, stop: int) -> None:
    """With no keys, the members are their own."""
    for end in range(start + 1, stop):
        moved, at = order[end], end
        key = keys[moved] if keys else moved
        while at > start and less(key, keys[order[at - 1]] if keys else order[at - 1]):
            order[at], at = order[at - 1], at - 1
        order[at] = moved


def _sort(order: list[int], keys: Sequence[Any], start: int, stop: int) -> None:
    if stop - start <= _SHORT_SORT:
        _insertion_sort(order, keys, start, stop)
        return
    right = (start + stop) // 2
    _sort(order, keys, start, right)
    _sort(order, keys, right, stop)
    for moved in order[start:right]:
        while right < stop and less(keys[order[right]], keys[moved]):
            order[start], start, right = order[right], start + 1, right + 1
        order[start], start = moved, start + 1


@inline
def floor_divide(number: int, divisor: int) -> int:
    rest = truncated_remainder(number, divisor)
    return truncated_divide(number, divisor) - (rest != 0 and rest ^ divisor < 0)


@inline
def modulo(number: int, divisor: int) -> int:
    rest = truncated_remainder(number, divisor)
    return rest + divisor if rest != 0 and rest ^ divisor < 0 else rest


def copied(record: int, size: int) -> Any:
    address = allocate(size)
    copy_after(address - 8, record, size >> 3)
    return address
