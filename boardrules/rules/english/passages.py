"""Finds the lines of a text that are card English, and reads them in their places among the others."""

import itertools
import re
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from attrs import define, evolve, fields

from boardrules.effects import nodes as e
from boardrules.engine.core import types as t
from boardrules.errors import Report
from boardrules.limits import LIMIT_CODES
from boardrules.rules.english.descriptions import own_tests
from boardrules.rules.english.discourse import Discourse
from boardrules.rules.english.grammar import ENGLISH, Chart, Misfit, TooLong
from boardrules.rules.english.lexicon import Lexicon, fits
from boardrules.rules.english.reading import Read
from boardrules.rules.english.steps import all_of
from boardrules.rules.english.tokens import BULLET, INDENT, NEW_LINE, Token, tokenize
from boardrules.rules.english.translation import LONGEST_SENTENCE, Translator, Unread, complete, goes_on
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.brackets import bracket_help
from boardrules.rules.parser.statements import NO_EFFECT, StatementParser, TopLevel
from boardrules.rules.parser.syntax import LONGEST_LINE, Mistake, RuleText
from boardrules.rules.parser.vocabulary import Scope, new_name
from boardrules.spans import Span

if TYPE_CHECKING:
    from boardrules.rules.english.reading import English
    from boardrules.rules.english.refusals import Advice

_MOST_PASSES = 4
_MOST_LINES = 40
_MOST_ADVISED = 100
_MOST_REMEMBERED = 1000
_CODE = re.compile(
    r"(?i)[][<>=*]|^(?:after|before|instead of|if) [^,]*:.*[^.]$|\bwhere\b"
    r"|^\W*(?:let|as|modify|repeat|result|stop|else)\b|\bof (?:it|you)\b|\b(?:count|any|first|sum) of\b"
)
_PROSE = re.compile(
    r"(?i)\b(?:an?|the|your|their|they|when|each (?:other|time|player|opponent)"
    r"|(?<!choose )one|two|three|four|five|any number|up to|[0-9] cards?|you (?!may))\b(?!'s)|[a-z]\.\s*$"
)


@define
class _Passage:
    """Whole lines of a text, at one indent, with the blocks under them."""

    start: int
    end: int
    is_differing: bool = False
    """Whether the exact language reads it, and it is card English only by its format."""
    mistake: Mistake | None = None
    unread: tuple[Hashable, Translator, Unread] | None = None
    """Why it had no reading when it was last tried, and in what setting."""
    is_read: bool = False
    is_prose: bool = False
    """Whether it looks like English, so that a mistake is told as one of English and not of the exact language."""


class Passages:
    def __init__(self, english: "English") -> None:
        self._vocabulary = english.vocabulary
        self._lexicon = complete(Lexicon(english.game, english.words, english.vocabulary, english.model))
        self._advice: dict[Hashable, Advice] = {}

    def read(self, text: Text, scope: Scope, allowed: TopLevel, report: Report, differing: Sequence[int]) -> Read:
        """A mistake can hide those of later lines, so the lines that fail are looked for more than once."""
        source, offsets = RuleText(text).lines, set(differing)
        # Without a source map, a span's column is its offset in the text.
        flat = Text(text.value, Span(text.span.file, 1, 1))
        passages: list[_Passage] = []
        for attempt in range(_MOST_PASSES):
            self._parse(flat, source, passages, scope, allowed, trial := Report())
            failing = {found.column - 1 for found in trial.errors if found.code != "ambiguous"}
            new = {at for at in failing if not any(each.start <= at < each.end for each in passages)} - offsets
            if (attempt and not new) or trial.has(LIMIT_CODES) or source.count("\n") > 50 * _MOST_LINES:
                break
            offsets |= new
            passages = list(_passages(source, sorted(offsets), differing))[:_MOST_LINES]
        kept = [each for each in passages if each.is_read or each.is_prose or (each.is_differing and each.mistake)]
        if not kept and len(passages) == 1 and (mistake := self._lacking_brackets(text, passages[0], scope, allowed)):
            report.error(*mistake.details)
            return Read(NO_EFFECT)
        effect = self._parse(text, source, kept, scope, allowed, report)
        return self.with_adjectives(Read(effect, bool(kept)), text, report)

    def _lacking_brackets(self, text: Text, passage: _Passage, scope: Scope, allowed: TopLevel) -> Mistake | None:
        line = text.value[passage.start : passage.end].partition("\n")[0]
        before, after = text.value[: passage.start], text.value[passage.start + len(line) :]

        def reads(fixed: str) -> bool:
            StatementParser(Text(before + fixed + after, text.span), self._vocabulary, trial := Report()).read(
                scope, allowed
            )
            return not trial.failed

        help, span = bracket_help(line, reads), text.locate(passage.start, passage.start + len(line))
        return Mistake("wrong-type", "a phrase binds tighter than an operator", span, help) if help else None

    def _parse(
        self, text: Text, source: str, passages: Sequence[_Passage], scope: Scope, allowed: TopLevel, report: Report
    ) -> e.Effect:
        value = text.value
        for each in passages:
            value = (
                value[: each.start] + "_" + re.sub(r"[^\n]", " ", value[each.start + 1 : each.end]) + value[each.end :]
            )
        readers = {each.start: partial(self._passage, text, source, each) for each in passages}
        return StatementParser(evolve(text, value=value), self._vocabulary, report, readers).read(scope, allowed)

    def _passage(self, text: Text, source: str, passage: _Passage, scope: Scope, allowed: TopLevel) -> e.Effect:
        setting = (
            source,
            passage.start,
            allowed,
            scope.this,
            tuple((name.name, name.type) for name in scope.names.values()),
        )
        if passage.unread and passage.unread[0] == setting and (passage.is_prose or passage.is_differing):
            raise self._mistake(*passage.unread, text)
        translator = Translator(self._lexicon, text, source, scope, allowed)
        written, span = source[passage.start : passage.end], text.locate(passage.start, passage.end)
        try:
            effect = translator.read(list(_lines(source, passage, span)))
            passage.is_read = True
            return effect
        except Unread as unread:
            passage.is_prose = not _CODE.search(written) and bool(
                _PROSE.search(written) or (unread.is_grammatical and written[0].isupper())
            )
            passage.is_prose &= not self._vocabulary.is_lost(token.word for token in unread.discourse.tokens)
            is_told = (passage.is_prose or passage.is_differing) and passage.mistake
            passage.unread = (setting, translator, unread)
            passage.mistake = self._mistake(*passage.unread, text) if is_told else Mistake("syntax", "", span, "")
        except (TooLong, RecursionError):
            passage.is_prose = not _CODE.search(written) and bool(_PROSE.search(written))
            passage.mistake = Mistake(
                "too-complex", "this sentence can be read in too many ways", span, "write it as several"
            )
        except Mistake as mistake:
            passage.mistake = mistake
        raise passage.mistake

    def _mistake(self, setting: Hashable, translator: Translator, unread: Unread, text: Text) -> Mistake:
        """A text is read more than once, and the search for help is the slowest part of refusing it."""
        from boardrules.rules.english.refusals import Refusal

        if (advice := self._advice.get(setting)) is None:
            # A sheet with hundreds of refusals must not take minutes. Text that is given in play comes one at a time.
            is_thorough = text.span.file not in self._vocabulary.formats or len(self._advice) < _MOST_ADVISED
            advice = Refusal(translator, unread, is_thorough).advice()
            if len(self._advice) < _MOST_REMEMBERED:
                self._advice[setting] = advice
        return Mistake(advice.code, advice.message, text.locate(advice.start, advice.end), advice.help)

    def with_adjectives(self, read: Read, text: Text, report: Report) -> Read:
        """In `for each red card in hand:` the exact language has only a name, and card English an adjective."""
        effect = self._filtered(read.effect, text, report)
        assert not isinstance(effect, e.Typed)
        return read if effect is read.effect else Read(effect, is_english=True)  # type: ignore[arg-type]

    def _filtered(self, node: e.Node, text: Text, report: Report) -> e.Node:
        changes: dict[str, object] = {}
        for field in fields(type(node)):
            held = getattr(node, field.name)
            parts = held if isinstance(held, tuple) else (held,)
            if field.name in ("steps", "options", "body", "otherwise") and held and not isinstance(node, e.Typed):
                new = tuple(self._filtered(part, text, report) for part in parts)
                if any(one is not other for one, other in zip(new, parts, strict=True)):
                    changes[field.name] = new if isinstance(held, tuple) else new[0]
        if isinstance(node, e.ForEach | e.Choose) and (source := self._described(node)):
            if self._vocabulary.format_at(text.span) > 1:
                changes["source"] = source
            else:
                help = f"for only those, write `{source}`, or `format: 2`; for all, use a name of one word"
                report.warn(
                    "reads-differently",
                    f"`{node.member.name}` is only a name here, and picks out nothing",
                    node.span,
                    help,
                )
        return evolve(node, **changes) if changes else node  # type: ignore[arg-type]

    def _described(self, node: e.ForEach | e.Choose) -> e.Value | None:
        tokens = tokenize(node.member.name)
        if len(tokens) < 2 or any(isinstance(inner, e.Filter) for inner in e.walk(node.source)):
            return None
        discourse = Discourse(self._lexicon, Scope(), node.member.name, tokens)
        for parse in sorted(
            Chart(tokens, (ENGLISH, self._lexicon.grammar)).whole("head"), key=lambda parse: parse.cost
        ):
            try:
                description = parse(discourse)
            except Misfit:
                continue
            if not (tests := own_tests(description)) or not fits(description.type, node.member.type):
                return None
            it = new_name("it", node.member.type)
            test = self._lexicon.value(all_of(tests), t.FLAG, Scope().testing(it))
            source = node.source
            if test and isinstance(source, e.Convert):
                source = evolve(source, value=e.Group(source.value, type=source.value.type))
            elif test:
                source = e.Group(source, type=source.type)
            return test and e.Filter(it, source, _placed(test, node.span), type=source.type, span=source.span)
        return None


def _placed(value: e.Value, span: Span) -> e.Value:
    return evolve(value, span=span)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _passages(source: str, offsets: Sequence[int], differing: Sequence[int]) -> Iterator[_Passage]:
    """Lines that follow each other make one passage, so that `it` and `if you do` can look back."""
    lines = [found for found in re.finditer(r"[^\n]+", source) if found[0].strip()]
    current, at = None, 0
    while at < len(lines):
        line, end = lines[at], at + 1
        while end < len(lines) and (
            _indent(lines[end][0]) > _indent(line[0]) or _continues(lines[end][0], line[0], offsets, lines[end])
        ):
            end += 1
        is_english = any(line.start() <= offset <= line.end() for offset in offsets) or any(
            _continues(later[0], line[0], offsets, later) for later in lines[at + 1 : end]
        )
        if not is_english:
            yield from filter(None, [current])
            current, at = None, at + 1
            continue
        start, stop = line.start() + _indent(line[0]), lines[end - 1].end()
        is_option = _is_option(lines, at)
        if current and (is_option or _indent(source[source.rfind("\n", 0, current.start) + 1 :]) != _indent(line[0])):
            yield current
            current = None
        current = evolve(current, end=stop) if current else _Passage(start, stop)
        current.is_differing |= any(start <= offset < stop for offset in differing)
        at = end
    yield from filter(None, [current])


def _continues(line: str, above: str, offsets: Sequence[int], found: re.Match[str]) -> bool:
    tokens = tokenize(line)
    is_failing = any(found.start() <= offset <= found.end() for offset in offsets)
    is_exact_else = re.match(r"(?i) *(?:else|otherwise)(?: if .*)?:", line)
    return bool(tokens) and is_failing and not is_exact_else and _indent(line) >= _indent(above) and goes_on(tokens)


def _is_option(lines: Sequence[re.Match[str]], at: int) -> bool:
    header = next((line[0] for line in reversed(lines[:at]) if _indent(line[0]) < _indent(lines[at][0])), "")
    return header.strip().casefold().endswith("choose one:")


def _lines(source: str, passage: _Passage, span: Span) -> Iterator[list[Token]]:
    """Each line of a passage as tokens, with its block and any line that goes on from it."""
    first = source.rfind("\n", 0, passage.start) + 1
    current: list[Token] = []
    indents = {passage.start - first}
    for found in re.compile(r"[^\n]+").finditer(source, first, passage.end):
        if not (tokens := tokenize(source, *found.span())):
            continue
        indent = _indent(found[0])
        mark = partial(Token, start=tokens[0].start, end=tokens[0].start + 1)
        is_menu = ["choose", "one"] in ([a.word, b.word] for a, b in itertools.pairwise(current))
        if len(indents := indents | {indent}) > 2 or len(found[0]) > LONGEST_LINE:
            raise Mistake("too-complex", "card English has one level of blocks", span, "write it as sentences")
        if not current or tokens[0].word == BULLET:
            current += tokens
        elif indent > min(indents):
            marks = [BULLET] if is_menu else [NEW_LINE] if any(token.word == INDENT for token in current) else [INDENT]
            current += [*map(mark, marks), *tokens] if current[-1].word == ":" or marks != [INDENT] else tokens
        elif goes_on(tokens):
            current += [*([] if current[-1].word == "." else [mark(".")]), *tokens]
        else:
            yield _bounded(current, span)
            current = tokens
    yield _bounded(current, span)


def _bounded(tokens: list[Token], span: Span) -> list[Token]:
    if not any(token.word != "." for token in tokens):
        raise Mistake("syntax", "there are no words here", span, "write a sentence")
    if len(tokens) > 3 * LONGEST_SENTENCE:
        raise TooLong
    return tokens
