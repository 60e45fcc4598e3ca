"""Reads each wording of card text once.

A large set says the same few things with other numbers, and parsing is most of the time that it takes to load.
Each card still gets effect objects of its own, since traces and coverage point at the card's own words, but for an
ability that waits until it is used.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeAlias

from attrs import fields, frozen

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Word
from boardrules.effects.printing import Printer
from boardrules.engine.core import types as t
from boardrules.errors import Report
from boardrules.rules.checker.checked_game import Reprint
from boardrules.rules.checker.suggestions import placeholder
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.scope import Scope
from boardrules.rules.parser.statements import Lines
from boardrules.spans import Span

_Plate: TypeAlias = Callable[[Text], Any]
"""Makes a part of an effect object for a text with the wording that it was made from."""
_Blanks: TypeAlias = set[tuple[int, int]]

_PROOF = "<proof>"
_LONGEST = 1000
_FIRST_BLANK = 0xD800
"""No file may have the 2,048 characters from here on."""
# The words around a 1 are printed in the singular, so it is part of the wording.
_NUMBER = re.compile(r"(?<!\w)(?:[1-9][0-9]{1,8}|[02-9])(?!\w)")
_WORD = re.compile(r"[^\W_]+")


@frozen
class Line:
    """An ability or a hook of one card."""

    proof: e.Effect
    """The line, perhaps with another card's numbers and places."""
    span: Span
    printed: str
    brief: str
    """For an ability, what it does, on one line."""
    printed_body: str
    """An ability's effect without its name, or the whole of any other line."""
    held: e.Effect | Reprint
    """An ability's effect, or the whole of any other line."""


class Reprints:
    """For use once every name has been declared."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._wordings: dict[str, str] = {}
        self._proofs: dict[tuple[str, t.Type, Lines], e.Effect | None] = {}
        self._plates: dict[tuple[str, t.Type, str | None], list[_LinePlate] | None] = {}

    def lines(self, text: Text, this: t.Type, ability: str | None = None) -> list[Line]:
        """The text of one ability, or without that, any lines."""
        if plates := self._plates_for(text, this, ability):
            return [plate.line(text) for plate in plates]
        if (mistake := placeholder(text)) and not self._reader.vocabulary.verbs.named(text.key.split()):
            self._reader.report.error(*mistake.details)
            return []
        effect = self._reader.effect(text, Scope(this=this), "effects" if ability else "standing")
        lines = [e.Ability(ability, effect, span=text.span)] if ability else e.steps(effect)
        return [Line(line, line.span, *_printed(line, Printer()), _held(line)) for line in lines]

    def _plates_for(self, text: Text, this: t.Type, ability: str | None) -> "list[_LinePlate] | None":
        if len(text.value) > _LONGEST or "\0" in text.value:
            return None
        if (wording := self._wordings.get(text.value)) is None:
            wording = self._wordings[text.value] = self._wording(text)
        if (key := (wording, this, ability)) not in self._plates:
            blanks = {found.span() for found in re.finditer("\0+", wording)}
            read: tuple[str, t.Type, Lines] = (wording, this, "effects" if ability else "standing")
            if read not in self._proofs:
                self._proofs[read] = self._proof(text.value, blanks, *read[1:])
            proof = self._proofs[read]
            lines = proof and ([e.Ability(ability, proof)] if ability else e.steps(proof))
            self._plates[key] = [_LinePlate(line, blanks) for line in lines] if lines else None
        return self._plates[key]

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

    def _proof(self, value: str, blanks: _Blanks, this: t.Type, allowed: Lines) -> e.Effect | None:
        """None if the text has something to report, or a number that does more than count."""
        if self._reader.vocabulary.lost:
            return None
        remarks = Report()
        # Without anchors, a span's column is its offset in the text.
        proof = Text(value, Span(_PROOF, 1, 1, len(value)))
        effect = Reader(self._reader.rules, remarks, fresh=False).effect(proof, Scope(this=this), allowed)
        counts = {_stretch(node.span) for node in e.walk(effect) if _is_written_number(node)}
        return effect if blanks <= counts and not remarks.diagnostics({}) else None


class _LinePlate:
    def __init__(self, proof: e.Effect, blanks: _Blanks) -> None:
        self._proof, self._blanks = proof, blanks
        escapes = {ord("{"): "{{", ord("}"): "}}"}
        escapes |= {_FIRST_BLANK + at: f"{{0[{at}]}}" for blank in blanks for at in range(*blank)}
        self._formats = [text.translate(escapes) for text in _printed(proof, _BlankPrinter(blanks))]
        """Formats that take their digits from a card's text."""
        self._can_wait = not any(isinstance(node, e.Hook) for node in e.walk(proof))

    def line(self, text: Text) -> Line:
        proof = self._proof
        span = text.locate(*_stretch(proof.span)) if proof.span.file == _PROOF else text.span
        held = Reprint(_held(proof), partial(self._print, text)) if self._can_wait else self._print(text)
        printed, brief, body = [each.format(text.value) for each in self._formats]
        return Line(proof, span, printed, brief, body, held)

    @cached_property
    def _plate(self) -> _Plate | None:
        return _plate_of(_held(self._proof), self._blanks)

    def _print(self, text: Text) -> e.Effect:
        return self._plate(text) if self._plate else _held(self._proof)


class _BlankPrinter(Printer):
    """For each blank digit it prints a character that says where that is in the text."""

    def __init__(self, blanks: _Blanks) -> None:
        super().__init__()
        self._blanks = blanks

    def value(self, value: e.Value, singular: bool = False) -> str:
        if _is_written_number(value) and _stretch(value.span) in self._blanks:
            return "".join(chr(_FIRST_BLANK + at) for at in range(*_stretch(value.span)))
        return super().value(value, singular)


def _printed(line: e.Effect, printer: Printer) -> tuple[str, str, str]:
    whole = "\n".join(printer.lines(line))
    if isinstance(line, e.Ability):
        return whole, printer.one_line(line.body), "\n".join(printer.lines(line.body))
    return whole, "", whole


def _held(line: e.Effect) -> e.Effect:
    return line.body if isinstance(line, e.Ability) else line


def _is_written_number(node: e.Node) -> bool:
    return isinstance(node, e.Number) and node.span.file == _PROOF


def _stretch(span: Span) -> tuple[int, int]:
    return span.column - 1, span.column - 1 + span.length


def _plate_of(part: object, blanks: _Blanks) -> _Plate | None:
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
