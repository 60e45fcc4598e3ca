"""Python values as words in the kernel's memory, and back. Constants and the arguments of a call go the same way."""

import struct
from array import array
from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from boardrules.engine.kernel.subset import LEAST, MOST, TAG, Row
from boardrules.engine.kernel.translator.types import (
    BOOL,
    DATA,
    DATUM,
    FLOAT,
    INT,
    NONE,
    WORD_BYTES,
    Generic,
    Instance,
    Items,
    Signature,
    Target,
    TranslationError,
    Type,
    is_list,
)

ARENA_TOP = 8
"""The address of the word that says where the arena's free part starts."""
STATICS = 64
CONSTANTS = 1 << 26
"""Static records lie below this address, and the arena after the constants."""
MEMORY_BYTES = 1 << 30
"""Only the pages that are touched are really taken."""


@frozen
class Word:
    """A value that is already in the kernel's memory."""

    bits: int


class Encoder:
    """Lays values out from an address on. Equal tuples are laid out once."""

    def __init__(self, target: Target, start: int, function_index: Callable[[object], int] | None = None) -> None:
        self.words = array("q")
        self._target, self._start, self._function_index = target, start, function_index
        self._laid: dict[tuple[object, Type], int] = {}

    @property
    def end(self) -> int:
        return self._start + WORD_BYTES * len(self.words)

    def place(self, words: Sequence[int]) -> int:
        """Returns their address."""
        address = self.end
        self.words.extend(words)
        return address

    def word(self, value: Any, type: Type) -> int:
        if value is None or isinstance(value, Word):
            return value.bits if value else 0
        if type is FLOAT:
            return int(struct.unpack("q", struct.pack("d", value))[0])
        if type is INT or type is BOOL:
            return int(value)
        if type is DATUM or isinstance(type, Generic):
            if isinstance(value, tuple):
                return self._tuple(value, DATA)
            if not LEAST <= value < -TAG:
                raise OverflowError(f"the kernel has no number {value}")
            return int(value)
        if isinstance(type, Signature) and self._function_index:
            return self._function_index(value)
        if isinstance(type, Instance) and not type.is_tuple:
            return int(value.index) if type.is_row else self.place(self._record(value, type.cls))
        if is_list(type):
            return self.place([self._sequence(value, type), len(value)])
        return self._tuple(value, type)

    def _tuple(self, value: Any, type: Type) -> int:
        try:
            found = self._laid.get((value, type))
        except TypeError:
            return self._sequence(value, type)
        if found is None:
            found = self._laid[value, type] = self._sequence(value, type)
        return found

    def _sequence(self, value: Sequence[Any], type: Type) -> int:
        if (members := self._target.members(type)) is not None:
            words: Sequence[int] = [self.word(one, its) for one, its in zip(value, members, strict=True)]
        elif isinstance(type, Items):
            words = self.all_words(value, type.item)
        else:
            raise TranslationError(f"{value!r} is no {type}")
        address = self.place([len(value)])
        self.words.extend(words)
        return TAG + address

    def all_words(self, values: Sequence[Any], type: Type) -> Sequence[int]:
        if type is INT or type is FLOAT:
            return array("q", array("q" if type is INT else "d", values).tobytes())
        if type is DATUM:
            # Most of a position is small numbers, which are their own words.
            return [one if one.__class__ is int and LEAST <= one <= MOST else self.word(one, type) for one in values]
        return [self.word(value, type) for value in values]

    def _record(self, value: object, cls: type, whole: bool = False) -> list[int]:
        """An inner list that ends a record is cut short where its value ends, unless it has to be `whole`."""
        words: list[int] = []
        for name, field in self._target.fields(cls).items():
            words += [0] * (field.offset // WORD_BYTES - len(words))
            part, type = getattr(value, name), field.type
            if not (isinstance(type, Items) and type.kind == "inner"):
                words.append(self.word(part, type))
            elif len(part) > self._target.sizes[type.size]:
                raise OverflowError(f"the kernel has no room for {len(part):,} {type.size}")
            elif isinstance(type.item, Instance) and self._target.stride(type) != WORD_BYTES:
                words += [word for inner in part for word in self._record(inner, type.item.cls, whole=True)]
            else:
                words += self.all_words(part, type.item)
        return words + [0] * (self._target.record_bytes(cls) // WORD_BYTES - len(words)) * whole


def decoded(target: Target, memory: memoryview, word: int, type: Type) -> Any:
    """A value from a view of the memory as words. A record may have no inner list."""
    if type is INT or type is NONE or type is BOOL:
        return word if type is INT else None if type is NONE else bool(word)
    if type is FLOAT:
        return struct.unpack("d", struct.pack("q", word))[0]
    if type is DATUM:
        return decoded(target, memory, word, DATA) if word < LEAST else word
    if isinstance(type, Instance) and type.is_row:
        return Row(word)
    if not word:
        return None
    if isinstance(type, Instance):
        at, fields = word % (1 << 32), target.fields(type.cls).values()
        return type.cls(*[decoded(target, memory, memory[(at + one.offset) // WORD_BYTES], one.type) for one in fields])
    at = (memory[word // WORD_BYTES] if is_list(type) else word) % (1 << 32) // WORD_BYTES
    words = memory[at + 1 : at + 1 + memory[at]]
    if not isinstance(type, Items):
        members = target.members(type) or ()
        return tuple(decoded(target, memory, one, its) for one, its in zip(words, members, strict=True))
    if type.item is INT or type.item is FLOAT:
        found: list[Any] = list(array("q" if type.item is INT else "d", words.tobytes()))
    else:
        found = [decoded(target, memory, one, type.item) for one in words]
    return found if type.kind == "list" else tuple(found)
