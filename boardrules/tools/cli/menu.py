"""Lists moves by number, and finds the ones that a player's words stand for."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from rich.text import Text

from boardrules import Move
from boardrules.tools.cli.terminal import Terminal, words

_GROUPED_FROM = 10
_MOST_LINES = 24

Numbered = tuple[int, Move]


def matching(moves: Sequence[Move], typed: str) -> list[Numbered]:
    """The move with this number or text, or else all that have its words in order. Whole words win over parts."""
    numbered = list(enumerate(moves, 1))
    if typed.isdecimal():
        return [(number, move) for number, move in numbered if str(number) == typed.lstrip("0")]
    wanted = _words(typed)
    if same := [one for one in numbered if is_text_of(one[1], typed)]:
        return same
    found = [one for one in numbered if wanted and _has(_words(one[1].text), wanted)]
    return [one for one in found if set(wanted) <= set(_words(one[1].text))] or found


def is_text_of(move: Move, typed: str) -> bool:
    return move.text.casefold().split() == typed.casefold().split()


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _has(found: Sequence[str], wanted: Sequence[str]) -> bool:
    rest = iter(found)
    return all(any(one == word if word.isdecimal() else one.startswith(word) for one in rest) for word in wanted)


def show_moves(terminal: Terminal, moves: Sequence[Numbered], whole: bool = False) -> None:
    """A long list is packed, with moves that start alike on one line. Unless `whole`, it is also cut short."""
    digits = len(str(moves[-1][0]))
    if len(moves) < _GROUPED_FROM:
        for number, move in moves:
            terminal.hang(words(f"  {number:>{digits}}) ", "bold yellow"), words(move.text))
        return
    lines = [line for _, alike in groupby(moves, _kind) for line in _packed(list(alike), terminal)]
    cut = not whole and len(lines) > _MOST_LINES
    for line in lines[: _MOST_LINES - 5] if cut else lines:
        terminal.print(line, soft_wrap=True)
    if cut:
        # The moves that end a turn or a choice tend to come last.
        terminal.say(f"  ... {len(moves)} moves in all: type some words to narrow them, or `moves` for all", "dim")
        for line in lines[-4:]:
            terminal.print(line, soft_wrap=True)


def _kind(numbered: Numbered) -> object:
    return numbered[1].action, numbered[1].args[:-1]


def _packed(moves: Sequence[Numbered], terminal: Terminal) -> list[Text]:
    # A number stays with the word before it, or it would be taken for the move's own number.
    split = [re.split(r" (?!\d)", move.text) for _, move in moves]
    columns = zip(*(text[:-1] for text in split), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns))) if len(moves) > 1 else 0
    start = " ".join(split[0][:shared])
    items = (
        Text.assemble((f"{number}) ", "bold yellow"), words(" ".join(text[shared:])))
        for (number, _), text in zip(moves, split, strict=True)
    )
    return terminal.flow(words(f"  {start}" if start else ""), items)
