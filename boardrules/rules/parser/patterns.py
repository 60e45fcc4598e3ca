"""Runs of words, and the ways in which a phrase's words line up with one."""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import frozen
from lark import Token

from boardrules.effects.phrases import Phrase, Slot, Word
from boardrules.rules.loader.nodes import plain
from boardrules.rules.parser.syntax import Branch, Mistake, Passage, extent
from boardrules.rules.parser.vocabulary import RESERVED, word_key
from boardrules.spans import Span

LONGEST_RUN = 50


@frozen(eq=False)
class Item:
    kind: Literal["word", "number", "quoted", "operator", "binder", "bracket"]
    word: str
    start: int
    end: int
    branch: Branch | None = None


Run: TypeAlias = tuple[Item, ...]
Fragment: TypeAlias = Run | Branch


@frozen
class Alignment:
    """The words of a run that fall in each slot of a phrase."""

    slots: tuple[Run, ...]
    negated: bool


def read_run(branch: Branch, passage: Passage) -> Run:
    run = tuple(item for child in branch.children for item in _items(child))
    if len(run) > LONGEST_RUN:
        help = "give a part of it a name, as a phrase or a value"
        raise Mistake("too-complex", f"a phrase has more than {LONGEST_RUN} words", passage.span(branch), help)
    if not run:
        raise Mistake("syntax", "there are no words here", passage.span(branch), "write a name")
    return run


def _items(child: Branch | Token) -> Iterator[Item]:
    start, end = extent(child)
    if not isinstance(child, Token):
        yield Item("bracket", "()", start, end, child)
    elif child.type in ("WORD", "NOT"):
        for found in re.finditer("[^_]+", child):
            kind: Literal["word", "number"] = "number" if re.fullmatch("[0-9]+", found[0]) else "word"
            yield Item(kind, word_key(found[0]), start + found.start(), start + found.end())
    elif child.type == "NUMBER":
        yield Item("number", str(child), start, end)
    elif child.type == "STRING":
        yield Item("quoted", f'"{plain(child[1:-1])}"', start, end)
    else:
        yield Item("binder" if child.type == "BINDER" else "operator", str(child), start, end)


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


def span_of(fragment: Fragment, passage: Passage) -> Span:
    if isinstance(fragment, tuple):
        return passage.text.locate(min(item.start for item in fragment), max(item.end for item in fragment))
    return passage.span(fragment)


def text_of(fragment: Fragment, passage: Passage) -> str:
    start, end = (fragment[0].start, fragment[-1].end) if isinstance(fragment, tuple) else extent(fragment)
    return " ".join(passage.flat[start:end].split())


def alignments(phrase: Phrase, run: Run) -> Iterator[Alignment]:
    if len(run) < len(phrase.parts):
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
        for end in range(1 if parts[1:] else len(run), len(run) - len(parts) + 2):
            yield from _align(parts[1:], run[end:], (*slots, run[:end]), negated)
    elif run[0].word in parts[0].forms:
        if words(run[:2]) in (("is", "not"), ("has", "not")) and not negated:
            yield from _align(parts[1:], run[2:], slots, True)
        else:
            yield from _align(parts[1:], run[1:], slots, negated)
