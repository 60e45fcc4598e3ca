"""Data from users' files, with its positions. Scalars stay text until a declaration says what they are."""

from bisect import bisect_right
from functools import lru_cache
from typing import TypeAlias
from unicodedata import normalize

from attrs import field, frozen

from boardrules.spans import Span


@frozen
class Text:
    """A scalar. An empty one stands for a key with no value."""

    value: str
    span: Span = field(eq=False)
    source_map: tuple[tuple[int, int, int], ...] = field(default=(), eq=False)
    """`(offset, line, column)` wherever the value resumes in the file; none if it runs on from `span`."""

    def locate(self, start: int, end: int) -> Span:
        """Where the characters from `start` to `end` of the value stand in the file."""
        span, length = self.span, max(1, len(self.value[start:end].split("\n", 1)[0]))
        if span.within:
            return Span(span.file, span.line, span.column, length, span.cell, (span.within[0], span.within[1] + start))
        source_map = self.source_map or ((0, span.line, span.column),)
        offset, line, column = source_map[max(0, bisect_right(source_map, start, key=lambda a: a[0]) - 1)]
        return Span(span.file, line, column + start - offset, length, span.cell)

    def part(self, start: int, end: int) -> "Text":
        """A stretch of the value, which still knows where it stands."""
        span = self.locate(start, end)
        later = tuple((at - start, line, column) for at, line, column in self.source_map if start < at < end)
        return Text(self.value[start:end], span, ((0, span.line, span.column), *later) if later else ())

    @property
    def key(self) -> str:
        return plain(self.value)


@frozen
class Items:
    """A list."""

    items: tuple["Node", ...]
    span: Span = field(eq=False)


@frozen
class Entries:
    """A mapping, in the order written. No two keys have the same plain form."""

    entries: tuple[tuple[Text, "Node"], ...]
    span: Span = field(eq=False)

    def get(self, key: str) -> "Node | None":
        for name, value in self.entries:
            if plain(name.value) == key:
                return value
        return None


Node: TypeAlias = Text | Items | Entries


_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""Keyboards for Chinese, Japanese and Korean type Latin letters at twice the width."""


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """The form in which names are compared: letter case and width, underscores and spacing do not count."""
    name = name if name.isascii() else normalize("NFC", name.translate(_NARROWED))
    return " ".join(name.replace("_", " ").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").casefold().split())


def loose_text(value: str, file: str) -> Text:
    """Text that a program passes in, as if it were the whole of a file."""
    source_map, offset = [], 0
    for number, line in enumerate(value.split("\n"), 1):
        source_map.append((offset, number, 1))
        offset += len(line) + 1
    return Text(value, Span(file, 1, 1, max(1, len(value.split("\n", 1)[0]))), tuple(source_map))
