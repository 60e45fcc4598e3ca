"""Lists moves by number, and finds the ones that a player's words stand for."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from attrs import frozen
from rich.text import Text

from boardrules import Move, State
from boardrules.engine.describe.decisions import wordings
from boardrules.internals import executor_of
from boardrules.tools.cli.terminal import Terminal, words

_GROUPED_FROM = 10
_MOST_LINES = 24


@frozen
class MenuItem:
    number: int
    move: Move
    parts: tuple[str, ...]
    """The move's text in parts: its fixed words, and each thing that it names."""


def menu(state: State) -> list[MenuItem]:
    executor = executor_of(state)
    worded = wordings(executor.machine(), executor.decision) if executor.decision else ()
    return [MenuItem(at + 1, move, worded[at].parts) for at, move in enumerate(state.legal_moves())]


def matching(items: Sequence[MenuItem], typed: str) -> list[MenuItem]:
    """The move with this number or text, or else all that have its words in order. Whole words win over parts."""
    if typed.isdecimal():
        return [item for item in items if str(item.number) == typed.lstrip("0")]
    wanted = _words(typed)
    if same := [item for item in items if is_text_of(item.move, typed)]:
        return same
    found = [item for item in items if wanted and _has(_words(item.move.text), wanted)]
    return [item for item in found if set(wanted) <= set(_words(item.move.text))] or found


def is_text_of(move: Move, typed: str) -> bool:
    return move.text.casefold().split() == typed.casefold().split()


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _has(found: Sequence[str], wanted: Sequence[str]) -> bool:
    rest = iter(found)
    return all(any(one == word if word.isdecimal() else one.startswith(word) for one in rest) for word in wanted)


def show_moves(terminal: Terminal, moves: Sequence[MenuItem], whole: bool = False) -> None:
    """A long list is packed, with moves that start alike on one line. Unless `whole`, it is also cut short."""
    digits = len(str(moves[-1].number))
    if len(moves) < _GROUPED_FROM:
        for item in moves:
            terminal.hang(words(f"  {item.number:>{digits}}) ", "bold yellow"), words(item.move.text))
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


def _kind(item: MenuItem) -> object:
    return item.move.action, item.move.args[:-1]


def _packed(items: Sequence[MenuItem], terminal: Terminal) -> list[Text]:
    """The parts that all these moves start with are written once."""
    columns = zip(*(item.parts[:-1] for item in items), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns))) if len(items) > 1 else 0
    rests = (Text.assemble((f"{item.number}) ", "bold yellow"), words("".join(item.parts[shared:]))) for item in items)
    return terminal.flow(words(f"  {''.join(items[0].parts[:shared])}".rstrip()), rests)
