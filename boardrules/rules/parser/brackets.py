"""Finds the brackets that text with a sum in it lacks, as in `entry n + 1 of L` or `a - b is in [1, 2]`."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

_MOST_TRIED = 16
_WORD = re.compile(r"[\w'-]*\w|\S")


def bracket_help(line: str, reads: Callable[[str], bool]) -> str | None:
    """Help with the narrowest brackets with which the line reads, if there are any."""
    fixed = next(filter(reads, islice(_bracketed(line), _MOST_TRIED)), None) if len(line) < 200 else None
    return fixed and f"a sum needs brackets here: write `{fixed.strip()}`"


def _bracketed(line: str) -> Iterator[str]:
    words = list(_WORD.finditer(line))
    operators = [at for at, word in enumerate(words) if word[0] in "+-*/"]
    for left, right in sorted(((left, right) for left in range(1, 5) for right in range(1, 5)), key=sum):
        for at in operators:
            inside = words[max(at - left, 0) : at + right + 1]
            if len(inside) == left + right + 1 and all(word[0] not in "()[],:<>=" for word in inside):
                start, end = inside[0].start(), inside[-1].end()
                yield f"{line[:start]}({line[start:end]}){line[end:]}"
