"""Keeps one kind of check to a share of as much work as the search has done."""

from collections import Counter
from collections.abc import Hashable

from boardrules.testing.search.rollouts import Effort

_HEAD_START = 2000
"""A check gets its share of so many moves more than the search has tried, so that a short run has some of it."""


class Ration:
    def __init__(self, effort: Effort, share: float) -> None:
        self._effort, self._share, self._spent = effort, share, 0
        self._tries = Counter[Hashable]()

    def has_room(self, part: float = 1.0) -> bool:
        return self._spent <= part * self._share * (self._effort.spent + _HEAD_START)

    def allows(self, key: Hashable, tries: int, part: float = 1.0) -> bool:
        """Whether to try something that gets so many tries, and only a part of the share. If so, it counts as tried."""
        if not self.has_room(part) or self._tries[key] >= tries:
            return False
        self._tries[key] += 1
        return True

    def charge(self, moves: int) -> None:
        self._spent += moves
