"""The little English grammar that sentences need."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

_IRREGULAR = {"be": "is", "have": "has"}
_UNCHANGED = ("may", "must", "can")


def with_s(word: str) -> str:
    """A plural, or a verb after `she`."""
    if re.search(r"(s|x|z|ch|sh|\bgo|do)$", word):
        return word + "es"
    return word[:-1] + "ies" if re.search(r"[^aeiou]y$", word) else word + "s"


def third_person(command: str) -> str:
    """`take your kit` as `takes their kit`."""
    verb, space, rest = command.partition(" ")
    verb = verb if verb in _UNCHANGED else _IRREGULAR.get(verb) or with_s(verb)
    return verb + space + about_them(rest)


def about_them(words: str) -> str:
    return re.sub(r"\byour\b", "their", re.sub(r"\byou (?=do|are|have|can|want)", "they ", words))


def a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def tallied(names: Iterable[str]) -> str:
    return listed(tallies(names))


def tallies(names: Iterable[str]) -> list[str]:
    """As in `3 cards` and `Ace`. A name is never made plural: `King x2`."""

    def counted(name: str, count: int) -> str:
        article, _, noun = name.partition(" ")
        return f"{count} {with_s(noun)}" if article in ("a", "an") and noun else f"{name} x{count}"

    return [name if count == 1 else counted(name, count) for name, count in Counter(names).items()]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    text = text.strip()
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")
