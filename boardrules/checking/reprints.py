"""Reads each wording of card text once.

A large set says the same few things with other numbers, and parsing is most of the time that it takes to load.
Each card still gets effect objects of its own, since traces and coverage point at the card's own words.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeAlias

from attrs import fields

from boardrules.checking.reader import Reader
from boardrules.core import types as t
from boardrules.effects import nodes as e
from boardrules.effects.phrases import Word
from boardrules.errors import Report
from boardrules.language.scope import Scope
from boardrules.language.statements import Lines
from boardrules.sources.nodes import Text
from boardrules.spans import Span

_Plate: TypeAlias = Callable[[Text], Any]
"""Makes a part of an effect object for a text with the wording that it was made from."""

_PROOF = "<proof>"
_LONGEST = 1000
_NUMBER = re.compile(r"(?<!\w)[0-9]{1,9}(?!\w)")
_WORD = re.compile(r"[^\W_]+")


class Reprints:
    """For use once every name has been declared."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._plates: dict[tuple[str, t.Type, Lines], _Plate | None] = {}

    def effect(self, text: Text, this: t.Type, allowed: Lines) -> e.Effect:
        """What `Reader.effect` gives."""
        if len(text.value) > _LONGEST or "\0" in text.value:
            return self._reader.effect(text, Scope(this=this), allowed)
        key = (self._wording(text), this, allowed)
        if key not in self._plates:
            self._plates[key] = self._plate(text.value, key[0], this, allowed)
        if plate := self._plates[key]:
            effect: e.Effect = plate(text)
            return effect
        return self._reader.effect(text, Scope(this=this), allowed)

    def _wording(self, text: Text) -> str:
        """The text with NULs, which no rule text has, for the digits of each number that can only be a number."""
        words = {*_WORD.findall(text.key), ""}

        def blanked(found: re.Match[str]) -> str:
            is_in_name = found[0] in self._companions and not words.isdisjoint(self._companions[found[0]])
            return found[0] if is_in_name else "\0" * len(found[0])

        return _NUMBER.sub(blanked, text.value)

    @cached_property
    def _companions(self) -> dict[str, set[str]]:
        """For each number that is a word of a name or a phrase, words of which one is there whenever that is used."""
        vocabulary, found = self._reader.vocabulary, defaultdict[str, set[str]](set)
        for book in (vocabulary.values, vocabulary.verbs, vocabulary.events, vocabulary.payments):
            for phrase in book.phrases:
                words = [part.forms for part in phrase.parts if isinstance(part, Word)]
                for number in (form for forms in words for form in forms if form.isdigit()):
                    plain = (
                        forms for forms in words if all(form.isalpha() and form not in ("is", "has") for form in forms)
                    )
                    found[number].update(next(plain, ("",)))
        return found

    def _plate(self, value: str, wording: str, this: t.Type, allowed: Lines) -> _Plate | None:
        """None if the text has something to report, or a number that does more than count."""
        if self._reader.vocabulary.lost:
            return None
        remarks = Report()
        # Without anchors, a span's column is its offset in the text.
        proof = Text(value, Span(_PROOF, 1, 1, len(value)))
        effect = Reader(self._reader.rules, remarks, fresh=False).effect(proof, Scope(this=this), allowed)
        blanks = {found.span() for found in re.finditer("\0+", wording)}
        counts = {_stretch(node.span) for node in e.walk(effect) if _is_written_number(node)}
        if remarks.diagnostics({}) or not blanks <= counts:
            return None
        return _plate_of(effect, blanks) or (lambda text: effect)


def _is_written_number(node: e.Node) -> bool:
    return isinstance(node, e.Number) and node.span.file == _PROOF


def _stretch(span: Span) -> tuple[int, int]:
    return span.column - 1, span.column - 1 + span.length


def _plate_of(part: object, blanks: set[tuple[int, int]]) -> _Plate | None:
    """None for a part that is the same on every card."""
    if isinstance(part, Span):
        start, end = _stretch(part)
        return (lambda text: text.locate(start, end)) if part.file == _PROOF else None
    if isinstance(part, tuple):
        items = [(_plate_of(item, blanks), item) for item in part]
        if not any(plate for plate, _ in items):
            return None
        return lambda text: tuple([plate(text) if plate else item for plate, item in items])
    if not isinstance(part, e.Node):
        return None
    make, same = type(part), {each.name: getattr(part, each.name) for each in fields(type(part))}
    plates = {name: plate for name, value in same.items() if (plate := _plate_of(value, blanks))}
    if _is_written_number(part) and _stretch(part.span) in blanks:
        digits = slice(*_stretch(part.span))
        plates["value"] = lambda text: int(text.value[digits])
    if not plates:
        return None

    def print_node(text: Text) -> e.Node:
        values = same.copy()
        for name, plate in plates.items():
            values[name] = plate(text)
        return make(**values)

    return print_node
