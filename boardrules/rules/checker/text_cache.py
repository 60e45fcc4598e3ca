"""Parses each wording of card text once, where a wording is a text apart from its numbers.

A large set says the same few things with other numbers, and parsing is most of the time that it takes to load. The
effect parsed from a wording is its prototype. Each card gets a copy with its own numbers and spans, since traces and
coverage point at the card's own words. The copy of an ability is made only when it is first needed.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeAlias

from attrs import fields, frozen

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Word
from boardrules.effects.unparser import Unparser
from boardrules.engine.core import types as t
from boardrules.errors import Report
from boardrules.rules.checker.checked_game import LazyEffect
from boardrules.rules.checker.text_reader import Reader, placeholder
from boardrules.rules.english.reading import Read
from boardrules.rules.loader.nodes import Text
from boardrules.rules.loader.schema import FORMAT
from boardrules.rules.parser.statements import TopLevel
from boardrules.rules.parser.vocabulary import Scope
from boardrules.spans import Span

_Factory: TypeAlias = Callable[[Text], Any]
"""Copies a part of a prototype, with the numbers and spans of a text of the same wording."""
_Blanks: TypeAlias = set[tuple[int, int]]

_PROTOTYPES = {f"<prototype of format {number}>": number for number in range(1, FORMAT + 1)}
"""The files that prototypes are said to be in, with their formats."""
_LONGEST = 1000
_FIRST_BLANK = 0xD800
"""No file may have the 2,048 characters from here on."""
# The words around a 1 are printed in the singular, and having 0 is not having at least 0: both are part of the wording.
_NUMBER = re.compile(r"(?<!\w)(?:[1-9][0-9]{1,8}|[2-9])(?!\w)")
_WORD = re.compile(r"[^\W_]+")


@frozen
class CheckedLine:
    """An ability or a hook of one card."""

    prototype: e.Effect
    """The line, perhaps with another card's numbers and places."""
    span: Span
    printed: str
    brief: str
    """For an ability, what it does, on one line."""
    printed_body: str
    """An ability's effect without its name, or the whole of any other line."""
    held: e.Effect | LazyEffect
    """An ability's effect, or the whole of any other line."""
    is_english: bool = False
    """Whether its text has card English, so that players are shown the author's words."""


class TextCache:
    """Gives the checked lines of cards' texts. Use it only once every name has been declared."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._wordings: dict[str, str] = {}
        self._prototypes: dict[tuple[str, t.Type, TopLevel, int], Read | None] = {}
        self._factories: dict[tuple[str, t.Type, str | None, int], list[_LineFactory] | None] = {}
        reader.vocabulary.formats.update(_PROTOTYPES)

    def lines(self, text: Text, this: t.Type, ability: str | None = None) -> list[CheckedLine]:
        """The text of one ability, or without that, any lines."""
        if factories := self._factories_for(text, this, ability):
            return [factory.line(text) for factory in factories]
        if (mistake := placeholder(text)) and not self._reader.vocabulary.verbs.named(text.key.split()):
            self._reader.report.error(*mistake.details)
            return []
        read = self._reader.read(text, Scope(this=this), "effects" if ability else "standing")
        lines = [e.Ability(ability, read.effect, span=text.span)] if ability else e.steps(read.effect)
        return [
            CheckedLine(line, line.span, *_printed(line, Unparser()), _held(line), read.is_english) for line in lines
        ]

    def _factories_for(self, text: Text, this: t.Type, ability: str | None) -> "list[_LineFactory] | None":
        if len(text.value) > _LONGEST or "\0" in text.value:
            return None
        if (wording := self._wordings.get(text.value)) is None:
            wording = self._wordings[text.value] = self._wording(text)
        format = self._reader.vocabulary.format_at(text.span)
        if (key := (wording, this, ability, format)) not in self._factories:
            blanks = {found.span() for found in re.finditer("\0+", wording)}
            read: tuple[str, t.Type, TopLevel, int] = (wording, this, "effects" if ability else "standing", format)
            if read not in self._prototypes:
                self._prototypes[read] = self._prototype(text.value, blanks, *read[1:])
            prototype = self._prototypes[read]
            lines = prototype and ([e.Ability(ability, prototype.effect)] if ability else e.steps(prototype.effect))
            is_english = bool(prototype and prototype.is_english)
            self._factories[key] = [_LineFactory(line, blanks, is_english) for line in lines] if lines else None
        return self._factories[key]

    def _wording(self, text: Text) -> str:
        """The text with NULs, which no rule text has, for the digits of each number that can only be a number."""
        words = {*_WORD.findall(text.key), ""}

        def blanked(found: re.Match[str]) -> str:
            is_in_name = found[0] in self._companions and not words.isdisjoint(self._companions[found[0]])
            return found[0] if is_in_name else "\0" * len(found[0])

        return _NUMBER.sub(blanked, text.value)

    @cached_property
    def _companions(self) -> dict[str, set[str]]:
        """For each number inside a name or a phrase, other words of it, one of which is in any text that uses it."""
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

    def _prototype(self, value: str, blanks: _Blanks, this: t.Type, allowed: TopLevel, format: int) -> Read | None:
        """Parses a wording. None if it has a diagnostic, or a number that is not just a literal value."""
        if self._reader.vocabulary.lost:
            return None
        remarks = Report()
        # Without a source map, a span's column is its offset in the text.
        prototype = Text(value, Span(list(_PROTOTYPES)[format - 1], 1, 1, len(value)))
        read = Reader(self._reader.rules, remarks, fresh=False).read(prototype, Scope(this=this), allowed)
        if read.is_english and blanks and any(isinstance(node, e.Labelled) for node in e.walk(read.effect)):
            return None  # An option is labelled with the author's words, numbers and all.
        counts = {_stretch(node.span) for node in e.walk(read.effect) if _is_written_number(node)}
        return read if blanks <= counts and not remarks.diagnostics({}) else None


class _LineFactory:
    def __init__(self, prototype: e.Effect, blanks: _Blanks, is_english: bool) -> None:
        self._prototype, self._blanks, self._is_english = prototype, blanks, is_english
        escapes = {ord("{"): "{{", ord("}"): "}}"}
        escapes |= {_FIRST_BLANK + at: f"{{0[{at}]}}" for blank in blanks for at in range(*blank)}
        self._formats = [text.translate(escapes) for text in _printed(prototype, _BlankUnparser(blanks))]
        """Formats that take their digits from a card's text."""
        self._can_wait = not any(isinstance(node, e.Hook) for node in e.walk(prototype))

    def line(self, text: Text) -> CheckedLine:
        prototype = self._prototype
        span = text.locate(*_stretch(prototype.span)) if prototype.span.file in _PROTOTYPES else text.span
        held = (
            LazyEffect(_held(prototype), partial(self._instantiate, text))
            if self._can_wait
            else self._instantiate(text)
        )
        printed, brief, body = [each.format(text.value) for each in self._formats]
        return CheckedLine(prototype, span, printed, brief, body, held, self._is_english)

    @cached_property
    def _factory(self) -> _Factory | None:
        return _factory_of(_held(self._prototype), self._blanks)

    def _instantiate(self, text: Text) -> e.Effect:
        return self._factory(text) if self._factory else _held(self._prototype)


class _BlankUnparser(Unparser):
    """For each blank digit it prints a character that says where that is in the text."""

    def __init__(self, blanks: _Blanks) -> None:
        super().__init__()
        self._blanks = blanks

    def value(self, value: e.Value, singular: bool = False) -> str:
        if _is_written_number(value) and _stretch(value.span) in self._blanks:
            return "".join(chr(_FIRST_BLANK + at) for at in range(*_stretch(value.span)))
        return super().value(value, singular)


def _printed(line: e.Effect, unparser: Unparser) -> tuple[str, str, str]:
    whole = "\n".join(unparser.lines(line))
    if isinstance(line, e.Ability):
        return whole, unparser.brief(line.body), "\n".join(unparser.lines(line.body))
    return whole, "", whole


def _held(line: e.Effect) -> e.Effect:
    return line.body if isinstance(line, e.Ability) else line


def _is_written_number(node: e.Node) -> bool:
    return isinstance(node, e.Number) and node.span.file in _PROTOTYPES


def _stretch(span: Span) -> tuple[int, int]:
    return span.column - 1, span.column - 1 + span.length


def _factory_of(part: object, blanks: _Blanks) -> _Factory | None:
    """A function that copies a part of a prototype for a card, or None if it is the same on every card."""
    if isinstance(part, Span):
        start, end = _stretch(part)
        return (lambda text: text.locate(start, end)) if part.file in _PROTOTYPES else None
    if isinstance(part, tuple):
        items = [(_factory_of(item, blanks), item) for item in part]
        if not any(factory for factory, _ in items):
            return None
        return lambda text: tuple([factory(text) if factory else item for factory, item in items])
    if not isinstance(part, e.Node):
        return None
    make, same = type(part), {each.name: getattr(part, each.name) for each in fields(type(part))}
    factories = {name: factory for name, value in same.items() if (factory := _factory_of(value, blanks))}
    if _is_written_number(part) and _stretch(part.span) in blanks:
        digits = slice(*_stretch(part.span))
        factories["value"] = lambda text: int(text.value[digits])
    if not factories:
        return None

    def make_node(text: Text) -> e.Node:
        values = same.copy()
        for name, factory in factories.items():
            values[name] = factory(text)
        return make(**values)

    return make_node
