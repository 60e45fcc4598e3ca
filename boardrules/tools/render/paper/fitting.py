"""Picks type sizes at which a face fits its card. The page has no script, so this is worked out beforehand.

Lengths are in points and follow `sheets.css`. Widths are upper bounds for Arial and the fonts that share its metrics.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from unicodedata import east_asian_width

from attrs import frozen

from boardrules.rules.checker.artwork import Size
from boardrules.tools.render.cards import Face, Fact, Mention, Paragraph

LEGIBLE = 5.0

_POINTS = 72 / 25.4
_POKER = 63.5, 88.9
_FRAME = 32, 68
"""What the rim, the name and the foot take of a card's width and height."""
_LEAST_EMBLEM, _LEAST_IMAGE = 52, 96
_LEADING = 1.3
_ICON = 1.9
"""With room for its name to be bold."""
_PIXEL = 0.75
"""A browser draws no line thinner than this."""
_NAME_HEIGHT = 25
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
    scale: float = 1
    """A card is laid out at about the area of a poker card, and then drawn this many times as large."""


def fit(face: Face, card: Size = _POKER) -> Fit:
    """The picture gives way before the text gets small."""
    scale = round(min(math.sqrt(card[0] * card[1] / math.prod(_POKER)), card[0] / 50, card[1] / 50), 4)
    width, height = (side * _POINTS / scale - frame for side, frame in zip(card, _FRAME, strict=True))
    name = _largest(13, 3, lambda size: _rows(face.frame.name, (width - 2) / size / _BOLD) * size * 1.1 <= _NAME_HEIGHT)

    def largest(most: float, least: float, picture: float) -> float | None:
        emblems = face.emblems if face.frame.image or not picture else ()
        mentions = tuple(part for emblem in emblems for part in (Mention(emblem), "  "))
        facts = [*face.facts, *([Fact(face.emblem_field, None, mentions)] if emblems else ())]
        notes = [f"{note.label.upper()}  {note.text}".strip() for note in face.notes]
        return _largest(
            most, least, lambda size: _height(facts, face.paragraphs, notes, width, size) <= height - picture
        )

    small = min(10, max(7, 6 / scale))
    text = largest(10, small, _LEAST_IMAGE) if face.frame.image else None
    if text := text or largest(small if face.frame.image else 10, small - bool(face.frame.image), _LEAST_EMBLEM):
        return Fit(name or 3, text, True, bool(name), scale)
    text = largest(small, 2.5, 0)
    return Fit(name or 3, text or 2.5, False, bool(name and text), scale)


def fit_space(facts: Sequence[Fact], paragraphs: Sequence[Paragraph], space: Size) -> float:
    """The type size of what is printed on a slot of a board."""
    width, height = space[0] * _POINTS - 18, space[1] * _POINTS - 28
    return _largest(10, 3, lambda size: _height(facts, paragraphs, (), width, size) <= height) or 3


def fit_token(name: str) -> float:
    return _largest(7, 2.5, lambda size: _rows(name, _TOKEN_WIDTH / size / _BOLD) * size <= _TOKEN_HEIGHT) or 2.5


def _largest(most: float, least: float, fits: Callable[[float], bool]) -> float | None:
    return next(filter(fits, (quarters / 4 for quarters in range(int(most * 4), int(least * 4) - 1, -1))), None)


def _height(
    facts: Sequence[Fact], paragraphs: Sequence[Paragraph], notes: Sequence[str], points: float, size: float
) -> float:
    width = points / size
    ems = 0.7
    for fact in facts:
        ems += _rows_of((fact.name.upper(), "  ", *fact.words), width / _BOLD) * _LEADING + 0.5
    for paragraph in paragraphs:
        heading = None if paragraph.continues else paragraph.heading
        ems += 0.45 + (_rows(heading.name.upper(), width - 3) * 1.3 if heading else 0.35)
        ems += sum(_rows_of(line.words, width - min(line.indent, 8) * 0.8) for line in paragraph.lines) * _LEADING
    ems += sum(_rows(note, width) * _LEADING + 0.3 for note in notes)
    dividers = len(facts) + sum(paragraph.continues or not paragraph.heading for paragraph in paragraphs)
    return ems * size + dividers * _PIXEL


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
