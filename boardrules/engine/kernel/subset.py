"""The subset of Python in which the kernel is written, and the few words that it adds.

A value is one 64-bit word, and its annotation says what it is:

| Annotation | In memory |
| --- | --- |
| `int`, `bool`, `float` | The number. Integer arithmetic wraps, and a number may not be below `LEAST`. |
| `tuple[...]`, a `NamedTuple` | A tagged pointer to a length and the members. `==` and `<` go by the members. |
| `list[T]` | A pointer to such a tuple, which has room to grow. Either passes as a `Sequence[T]`. |
| `Datum` | A number or a tuple, which `isinstance(value, tuple)` tells apart. |
| Any other class | A pointer to its annotated fields. A field of `Annotated[list[T], "size"]` lies inside it. |
| A `Row` | Its index in a constant table. |
| `Callable[...]` | An index in the table of functions. |
| `T \\| None` | As `T`, with 0 for `None`. So `T` is no number and no `Row`. |

There are no strings, dicts, sets, closures or generator functions. There are comprehensions, slices, unpacking, `match`
on integers, methods and properties, and the usual built-in functions, as `translator/builtin_calls.py` lists them. A
negative index must be a constant. `raise Fault(...)` can be caught by `try`. Any other error, such as a failed
`assert`, an index out of range or a full memory, ends the whole call into the kernel.

Nothing is freed by itself: memory is taken from one arena, and `release` gives back all that was taken since a `mark`.

Whatever is constant for a game is folded, and a function that is then never called is not translated. So
`if game.has_hints:` costs nothing in a game without them.

Code that uses no table and no static record, such as a bot, also runs as ordinary Python with the same results.
"""

from collections.abc import Callable
from copy import copy
from typing import Literal, TypeVar, cast

from attrs import frozen

_T = TypeVar("_T")
_Row = TypeVar("_Row", bound="Row")
_Function = TypeVar("_Function", bound=Callable[..., object])

TAG = -(1 << 63)
"""Added to the address of a tuple."""
LEAST = TAG + (1 << 32)
"""The least number. Every word below it is a tuple."""
MOST = -TAG - 1


@frozen
class Row:
    """A row of a constant table. Reading a field is one load from a column, or none if all rows agree.

    Outside the kernel, a bare `Row` can stand for the row with its index.
    """

    index: int


@frozen(eq=False)
class Placeholder:
    """A global name that has its value only once a game is translated."""

    kind: Literal["table", "only row", "static"]
    cls: type


def table(cls: type[_Row]) -> tuple[_Row, ...]:
    """All the rows of a class."""
    return cast("tuple[_Row, ...]", Placeholder("table", cls))


def only_row(cls: type[_Row]) -> _Row:
    """The row of a table that has one, whose fields are therefore constants."""
    return cast("_Row", Placeholder("only row", cls))


def static(cls: type[_T]) -> _T:
    """A record at a fixed address. It starts as zeros."""
    return cast("_T", Placeholder("static", cls))


def inline(function: _Function) -> _Function:
    """Translates a function again at each call, with its constant arguments. One that only returns always is."""
    vars(function)["inlined"] = True
    return function


def mark() -> int:
    """How much of the arena is in use."""
    return 0


def release(mark: int) -> None:
    """Frees all that was made since a mark. Nothing older may point to it, nor may an older list have grown."""


def finished(items: list[_T]) -> tuple[_T, ...]:
    """A list that will not change again, as a tuple, with no copy."""
    return tuple(items)


def copy_of(record: _T, used: int) -> _T:
    """A shallow copy of a record that ends in an inner list, of which only the first few members are `used`."""
    return copy(record)


def overwrite(record: _T, source: _T, used: int) -> None:
    """Makes such a record the same as another."""
    raise NotImplementedError("this is only for the kernel's own records")


def wrapped(number: int) -> int:
    """A sum, product or left shift as the kernel has it, in 64 bits with a sign."""
    return (number - TAG) % (1 << 64) + TAG


def shifted_right(bits: int, by: int) -> int:
    """A shift that brings in zeros, whatever the sign."""
    return wrapped(bits % (1 << 64) >> by)


def add_row(into: list[float], row: int, source: list[float], its_row: int, times: float, width: int) -> None:
    """Adds a multiple of one matrix's row to another's, by vector instructions. `width` is a constant multiple of 4."""
    start, other = row * width, source[its_row * width : (its_row + 1) * width]
    pairs = zip(into[start : start + width], other, strict=True)
    into[start : start + width] = [own + times * theirs for own, theirs in pairs]


def dot_rows(first: list[float], row: int, second: list[float], its_row: int, width: int) -> float:
    """The dot product of two such rows. It is summed in four lanes, which decides how it is rounded."""
    lanes, start, its_start = [0.0] * 4, row * width, its_row * width
    for at in range(width):
        lanes[at & 3] += first[start + at] * second[its_start + at]
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
