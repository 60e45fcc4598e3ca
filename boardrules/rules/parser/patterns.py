"""Runs of words, and the ways in which a phrase's words line up with one."""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import frozen
from lark import Token

from boardrules.effects.phrases import Phrase, Slot, Word
from boardrules.rules.loader.nodes import plain
from boardrules.rules.parser.syntax import Branch, Mistake, RuleText, extent
from boardrules.rules.parser.vocabulary import RESERVED, word_key
from boardrules.spans import Span

LONGEST_RUN = 50


@frozen(eq=False)
class RunItem:
    """One word, number, operator or bracketed part of a run."""

    kind: Literal["word", "number", "quoted", "operator", "binder", "bracket"]
    word: str
    start: int
    end: int
    branch: Branch | None = None


Run: TypeAlias = tuple[RunItem, ...]
Fragment: TypeAlias = Run | Branch


@frozen
class Alignment:
    """The words of a run that fall in each slot of a phrase."""

    slots: tuple[Run, ...]
    negated: bool


def read_run(branch: Branch, rule_text: RuleText) -> Run:
    run = tuple(item for child in branch.children for item in _items(child))
    if len(run) > LONGEST_RUN:
        help = "give a part of it a name, as a phrase or a value"
        raise Mistake("too-complex", f"a phrase has more than {LONGEST_RUN} words", rule_text.span(branch), help)
    if not run:
        raise Mistake("syntax", "there are no words here", rule_text.span(branch), "write a name")
    return run


def _items(child: Branch | Token) -> Iterator[RunItem]:
    start, end = extent(child)
    if not isinstance(child, Token):
        yield RunItem("bracket", "()", start, end, child)
    elif child.type in ("WORD", "NOT") and child.isalpha():
        yield RunItem("word", word_key(child), start, end)
    elif child.type in ("WORD", "NOT"):
        for found in re.finditer("[^_]+", child):
            kind: Literal["word", "number"] = "number" if re.fullmatch("[0-9]+", found[0]) else "word"
            yield RunItem(kind, word_key(found[0]), start + found.start(), start + found.end())
    elif child.type == "NUMBER":
        yield RunItem("number", str(child), start, end)
    elif child.type == "STRING":
        yield RunItem("quoted", f'"{plain(child[1:-1])}"', start, end)
    else:
        yield RunItem("binder" if child.type == "BINDER" else "operator", str(child), start, end)


def words(run: Run) -> tuple[str, ...]:
    return tuple([item.word for item in run])


def starts_with(run: Run, opening: str) -> bool:
    wanted = tuple(opening.split())
    return len(run) > len(wanted) and words(run[: len(wanted)]) == wanted


def has_operators(run: Run) -> bool:
    """Whether the grammar must find its shape before it can be read as a value."""
    return any(
        item.kind == "operator" or (item.word in RESERVED and (item.word != "not" or not index))
        for index, item in enumerate(run)
    )


def span_of(fragment: Fragment, rule_text: RuleText) -> Span:
    if isinstance(fragment, tuple):
        return rule_text.text.locate(min(item.start for item in fragment), max(item.end for item in fragment))
    return rule_text.span(fragment)


def text_of(fragment: Fragment, rule_text: RuleText) -> str:
    start, end = (fragment[0].start, fragment[-1].end) if isinstance(fragment, tuple) else extent(fragment)
    return " ".join(rule_text.flat[start:end].split())


def alignments(phrase: Phrase, run: Run) -> Iterator[Alignment]:
    first = phrase.parts[0]
    if len(run) < len(phrase.parts) or (isinstance(first, Word) and run[0].word not in first.forms):
        return
    present = {item.word for item in run}
    for part in phrase.parts:
        if isinstance(part, Word) and present.isdisjoint(part.forms):
            return
    yield from _align(phrase.parts, run, (), False)


def _align(parts: tuple[Word | Slot, ...], run: Run, slots: tuple[Run, ...], negated: bool) -> Iterator[Alignment]:
    if not parts or len(run) < len(parts):
        if not parts and not run:
            yield Alignment(slots, negated)
    elif isinstance(parts[0], Slot):
        rest = parts[1:]
        following = rest[0].forms if rest and isinstance(rest[0], Word) else None
        for end in range(1 if rest else len(run), len(run) - len(parts) + 2):
            if following is None or run[end].word in following:
                yield from _align(rest, run[end:], (*slots, run[:end]), negated)
    elif run[0].word in parts[0].forms:
        if words(run[:2]) in (("is", "not"), ("has", "not")) and not negated:
            yield from _align(parts[1:], run[2:], slots, True)
        else:
            yield from _align(parts[1:], run[1:], slots, negated)
