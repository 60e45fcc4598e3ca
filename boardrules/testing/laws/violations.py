"""A broken law as a value, and as something to raise."""

import re
from typing import Literal, TypeAlias

from attrs import frozen

from boardrules.engine.describe.snapshots import forced_name
from boardrules.errors import Error, RuleError
from boardrules.play.history import Forced, Played, Ran, replay
from boardrules.spans import Span
from boardrules.state import State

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


def recipe(state: State, *more: str) -> str:
    """The calls that make a state, and then those for some more moves."""
    root = state._executor.root
    if root.saved_as is None or "position" in root.saved_as:
        lines = ["# from a state that was resampled or restored"]
    else:
        settings = root.settings
        keywords = {"manual_chance": settings.manual_chance, **root.saved_as}
        keywords |= {"check_invariants": settings.check_invariants, "budget": settings.budget}
        given = "".join(f", {key}={value!r}" for key, value in keywords.items() if value)
        lines = [f"state = game.start({settings.players}, seed={settings.seed}{given})"]
    again = State(replay(root, ()))
    for one in state._inputs():
        match one:
            case Played():
                lines.append(f"state.play({str(again.legal_moves()[one.option])!r})")
            case Ran():
                lines.append(f"state.run({one.text!r}, seat={one.seat})")
            case Forced():
                names = [forced_name(root.rulebook.model, one.stream, value) for value in one.values]
                lines.append(f"state.force({one.stream!r}, {names!r})")
        again._take(one)
    return "\n".join([*lines, *(f"state.play({move!r})" for move in more)])
