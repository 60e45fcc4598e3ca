"""A broken law as a value, and as something to raise."""

import re
from typing import Literal, TypeAlias

from attrs import frozen

from boardrules.errors import Error, RuleError
from boardrules.spans import Span

Law: TypeAlias = Literal[
    "fault", "endless", "dead end", "invariant", "conservation", "bounds", "copy", "save", "leak", "cycle"
]

_INVARIANT = re.compile(r"the invariant `.*` \((.+):(\d+):(\d+)\) does not hold")
_ENDLESS = re.compile(r"(?:this move|the game) has not ended after")
_PLACE = re.compile(r"^  .*` (?:of .* )?at (.+):(\d+):(\d+)$", re.MULTILINE)


@frozen
class Violation:
    """One law that did not hold."""

    law: Law
    message: str
    span: Span | None = None
    """The line to look at, if one line is to blame."""

    @property
    def is_warning(self) -> bool:
        """A cycle with a gain may be meant, so it does not fail a test."""
        return self.law == "cycle"

    @property
    def is_overlong(self) -> bool:
        """Whether it is the whole game that has not ended, and not one move."""
        return self.law == "endless" and self.message.startswith("the game")

    def __str__(self) -> str:
        named = self.span is None or str(self.span) in self.message
        return f"{self.law}: {self.message}" + ("" if named else f" ({self.span})")


class LawBroken(Error, AssertionError):
    """A law did not hold. `violation` says which, and `story` how play got there."""

    def __init__(self, violation: Violation, story: str = "") -> None:
        super().__init__(violation, story)
        self.violation = violation
        self.story = story

    def __str__(self) -> str:
        return str(Error(f"{self.violation}\n{self.story}".rstrip()))


class LawWarning(UserWarning):
    """Some moves can be repeated for ever, with a gain each time."""


def violation_of(error: RuleError) -> Violation:
    """The law that an error in play breaks: `invariant`, `endless`, or else `fault`."""
    message = str(error)
    invariant = _INVARIANT.match(message)
    place = invariant or _PLACE.search(message)
    law: Law = "invariant" if invariant else "endless" if _ENDLESS.match(message) else "fault"
    return Violation(law, message, Span(place[1], int(place[2]), int(place[3])) if place else None)
