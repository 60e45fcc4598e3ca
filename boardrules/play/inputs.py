"""The inputs that a game takes, and its history. A game is its checkpoint and its history: all else is replayed."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias


class Played(NamedTuple):
    option: int
    player: int


class Ran(NamedTuple):
    text: str
    seat: int


class Forced(NamedTuple):
    stream: str
    values: tuple[int, ...]


Input: TypeAlias = Played | Ran | Forced
History: TypeAlias = "tuple[History, Input] | None"
"""A linked list, latest input first, so that copies of a state share their past."""


def inputs(history: History, since: History = None) -> list[Input] | None:
    """The inputs after an earlier point, or `None` if the history never passed that point."""
    found = []
    while history is not since:
        if history is None:
            return None
        history, last = history
        found.append(last)
    return found[::-1]


def chained(some: Iterable[Input]) -> History:
    history: History = None
    for one in some:
        history = (history, one)
    return history
