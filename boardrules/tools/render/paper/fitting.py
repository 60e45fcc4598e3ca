"""Picks type sizes at which a face fits its card. The page has no script, so this is worked out beforehand.

Lengths are in points and follow `sheets.css`. Widths are upper bounds for Arial and the fonts that share its metrics.
"""

import math
from collections.abc import Callable, Iterable
from unicodedata import east_asian_width

from attrs import frozen

from boardrules.tools.render.cards import Face, Mention

LEGIBLE = 5.0

_WIDTH = 148
_HEIGHT = 184
"""Between the name and the foot."""
_LEAST_PICTURE = 52
_LEADING = 1.3
_ICON = 1.9
"""With room for its name to be bold."""
_NAME_WIDTH, _NAME_HEIGHT = 146, 25
_TOKEN_WIDTH, _TOKEN_HEIGHT = 38, 14
_BOLD = 1.1
_WIDTHS = {
    letter: width
    for letters, width in (
        ("ijl'|", 0.26),
        (" ftI.,:;!/[]", 0.29),
        ('r()-"', 0.36),
        ("abcdeghknopqsuvxyz0123456789+=<>?*", 0.57),
        ("wABCDEFGHJKLNOPQRSTUVXYZ", 0.78),
        ("mM", 0.84),
    )
    for letter in letters
}


@frozen
class Fit:
    name: float
    text: float
    has_picture: bool
    is_whole: bool
    """Whether nothing is cut off."""


def fit(face: Face) -> Fit:
    """The picture gives way before the text gets small."""
    name = _largest(13, 3, lambda size: _rows(face.frame.name, _NAME_WIDTH / size / _BOLD) * size * 1.1 <= _NAME_HEIGHT)
    if text := _largest(10, 7, lambda size: _height(face, size) <= _HEIGHT - _LEAST_PICTURE):
        return Fit(name or 3, text, True, bool(name))
    text = _largest(7, 2.5, lambda size: _height(face, size) + _emblems_height(face, size) <= _HEIGHT)
    return Fit(name or 3, text or 2.5, False, bool(name and text))


def fit_token(name: str) -> float:
    return _largest(7, 2.5, lambda size: _rows(name, _TOKEN_WIDTH / size / _BOLD) * size <= _TOKEN_HEIGHT) or 2.5


def _largest(most: float, least: float, fits: Callable[[float], bool]) -> float | None:
    return next(filter(fits, (quarters / 4 for quarters in range(int(most * 4), int(least * 4) - 1, -1))), None)


def _height(face: Face, size: float) -> float:
    width = _WIDTH / size
    ems = 0.7
    for fact in face.facts:
        ems += _rows_of((fact.name.upper(), "  ", *fact.words), width / _BOLD) * _LEADING + 0.5
    for paragraph in face.paragraphs:
        heading = None if paragraph.continues else paragraph.heading
        ems += 0.45 + (_rows(heading.name.upper(), width - 3) * 1.3 if heading else 0.35)
        ems += sum(_rows_of(line.words, width - min(line.indent, 8) * 0.8) for line in paragraph.lines) * _LEADING
    ems += sum(_rows(note, width) * _LEADING + 0.3 for note in face.notes)
    return ems * size


def _emblems_height(face: Face, size: float) -> float:
    words: list[str | Mention] = [part for emblem in face.emblems for part in (Mention(emblem), "  ")]
    return (
        (_rows_of([face.emblem_field.upper(), "  ", *words], _WIDTH / size / _BOLD) * _LEADING + 0.5) * size
        if words
        else 0
    )


def _rows_of(words: Iterable[str | Mention], width: float) -> int:
    parts = (one if isinstance(one, str) else f"{one.amount}\0{one.badge.name}".replace(" ", ".") for one in words)
    return _rows("".join(parts), width)


def _rows(text: str, width: float) -> int:
    """How many lines of so many ems the text takes."""
    rows, used = 1, 0.0
    for word in text.split(" "):
        length = sum(map(_letter_width, word))
        if used and used + length > width:
            rows, used = rows + 1, 0
        if length > width:
            rows += math.ceil(length / max(1, width - 1.3)) - 1
            length = width
        used += length + _WIDTHS[" "]
    return rows


def _letter_width(letter: str) -> float:
    if letter == "\0":
        return _ICON
    return _WIDTHS.get(letter) or (1.3 if east_asian_width(letter) in "WF" else 1.02)
