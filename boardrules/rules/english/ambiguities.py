"""Shows the two readings of a sentence, and finds words that have only the one or only the other."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from boardrules.effects import nodes as e
from boardrules.effects.unparser import Unparser
from boardrules.rules.english.discourse import Discourse
from boardrules.rules.english.grammar import Edit, Parse
from boardrules.rules.english.rewording import Rewording
from boardrules.rules.english.translation import Reading, is_alike


def both_readings(d: Discourse, one: Reading, other: Reading) -> tuple[str, str]:
    """In the exact language if that is short and plain, and else in the author's words."""
    first, second = (outline(Unparser().lines(reading.effect)) for reading in (one, other))
    if not any(len(text) > 70 or re.search(r"\blet\b|[a-z][0-9]", text) for text in (first, second)):
        return f"`{first}`", f"`{second}`"
    first, second = _in_own_words(d, one, other), _in_own_words(d, other, one)
    return (first, second) if first != second else (first, "the same with another sense of a name")


def _in_own_words(d: Discourse, reading: Reading, other: Reading) -> str:
    size = len(d.tokens)
    if groups := sorted(set(_stretches(reading.parse)) - set(_stretches(other.parse))):
        start, end = max(groups, key=lambda group: group[1] - group[0])
        before, after = d.written(0, start) if start else "", d.written(end, size) if end < size else ""
        return "`" + f"{before} [{d.written(start, end)}] {after}".strip().replace(" ,", ",") + "`"
    own = [phrase for phrase in _phrases(reading.effect) if phrase not in _phrases(other.effect)]
    return f"`{d.written(0, size)}`" + (f" with `{own[0]}`" if own else "")


def _stretches(parse: Parse[Any]) -> Iterator[tuple[int, int]]:
    if parse.end > parse.start + 1:
        yield parse.start, parse.end
    parts = [part for part in parse.parts if part]
    if len(parts) > 2 and {part.category for part in parts} == {"predicate"}:
        yield parts[1].start, parse.end
    for part in parts:
        yield from _stretches(part)


def _phrases(effect: e.Effect) -> list[str]:
    return [str(node.phrase) for node in e.walk(effect) if isinstance(node, e.Do | e.Read)]


def settled(d: Discourse, readings: Sequence[Reading], rewording: Rewording) -> list[str]:
    """For each reading, if there is one, a small change to the sentence that leaves only that."""
    found: dict[int, str] = {}
    for edit in _partings(d):
        if len(found) < len(readings) and rewording.effort > 0 and (new := rewording.reading(edit)):
            for at, reading in enumerate(readings):
                if is_alike(new.effect, reading.effect) or _unlabelled(new.effect) == _unlabelled(reading.effect):
                    found.setdefault(at, rewording.text(edit))
    return [found[at] for at in sorted(found)]


def _unlabelled(effect: e.Effect) -> str:
    return re.sub(r'"[^"]*"|[()]', "", str(effect))


def _partings(d: Discourse) -> Iterator[Edit]:
    words, size = [token.word for token in d.tokens], len(d.tokens)
    for at, word in enumerate(words[1:-1], 1):
        if word == "and":
            yield from (Edit(at, at + 1, joint) for joint in (", then", ", and", "and either"))
        elif word == "or":
            yield Edit(at, at + 1, ", or")
        elif word in ("if", "unless") or words[at : at + 2] == ["for", "each"]:
            for start in [0, *(comma + 1 for comma in range(at - 1) if words[comma] == ",")][::-1]:
                effect = d.written(start, at).rstrip(",")
                yield Edit(start, size, f"{d.written(at, size)}, {effect[0].lower()}{effect[1:]}")
    if "or" in words:
        first = d.written(0, words.index("or")).rstrip(",")
        yield Edit(0, words.index("or") + 1, f"choose one: {first[:1].lower()}{first[1:]}; or")


def outline(lines: Sequence[str]) -> str:
    """Several lines as one, with brackets for their blocks."""
    text, indents = "", [0]
    for line in (*lines, ""):
        indent = len(line) - len(line.lstrip())
        while indent < indents[-1]:
            text += ")"
            indents.pop()
        if indent > indents[-1]:
            indents.append(indent)
            text += " ("
        elif text and line:
            text += "; "
        text += line.strip()
    return text
