"""Small changes to a run of words, one of which may be what its author meant."""

import re
from collections.abc import Iterator

from attrs import evolve, frozen

from boardrules.errors import nearest
from boardrules.rules.parser.patterns import Item, Run

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIGITS = {"a": "1", "an": "1", **{word: str(number) for number, word in enumerate(_NUMBERS)}}
_LINKS = ("of", "to", "from", "in")


@frozen
class Mend:
    run: Run
    at: Item
    help: str


def respellings(run: Run, items: list[Item], known: set[str], cutoff: float) -> Iterator[Mend]:
    for item in items:
        close = nearest(item.word, sorted(known - {item.word}), 8, cutoff)
        # Two letters that changed places are the likeliest slip, though they do not score best.
        for word in sorted(close, key=lambda word: sorted(word) != sorted(item.word)):
            yield Mend(_replaced(run, item, evolve(item, word=word)), item, f"did you mean `{word}`?")
        if "-" in item.word and set(item.word.split("-")) <= known:
            apart = (evolve(item, word=word) for word in item.word.split("-"))
            yield Mend(_replaced(run, item, *apart), item, f"did you mean `{item.word.replace('-', ' ')}`?")


def rewordings(run: Run) -> Iterator[Mend]:
    """A number in words, a space or a word left out, or one too many: `two cards` has both the first and the last."""
    for item in run:
        if digits := _DIGITS.get(item.word):
            number = evolve(item, kind="number", word=digits)
            yield Mend(_replaced(run, item, number), item, f"write the number as `{digits}`")
            if item is run[0] and len(run) == 2:
                yield Mend((number,), item, f"write only `{digits}`")
        if item.kind == "word" and (found := re.fullmatch(r"([^\W\d]+)([0-9]{1,9})", item.word)):
            apart = (evolve(item, word=found[1]), evolve(item, kind="number", word=found[2]))
            yield Mend(_replaced(run, item, *apart), item, f"write a space: `{found[1]} {found[2]}`")
    for item in run[1:]:
        for link in _LINKS:
            linked = _replaced(run, item, Item("word", link, item.start, item.start), item)
            yield Mend(linked, item, f"write `{link}` before `{item.word}`")
    for item in reversed(run if len(run) > 1 else ()):
        if item.kind == "word":
            yield Mend(_replaced(run, item), item, f"leave out `{item.word}`")


def _replaced(run: Run, old: Item, *new: Item) -> Run:
    at = run.index(old)
    return (*run[:at], *new, *run[at + 1 :])
