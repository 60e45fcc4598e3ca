"""A broken law as a value, and as something to raise."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from boardrules.engine.describe.snapshots import forced_name
from boardrules.errors import Error, RuleError, RuleErrorKind
from boardrules.internals import executor_of, inputs_of, take_input
from boardrules.play.executors import replay
from boardrules.play.inputs import Forced, Played, Ran
from boardrules.spans import Span
from boardrules.state import State

Law: TypeAlias = Literal[
    "fault",
    "endless",
    "dead end",
    "invariant",
    "conservation",
    "bounds",
    "copy",
    "save",
    "leak",
    "cycle",
    "loop",
    "order",
    "same play",
]

_LAWS: dict[RuleErrorKind, Law] = {"invariant": "invariant", "endless-move": "endless", "endless-game": "endless"}


@frozen
class Violation:
    """One law that did not hold.

    >>> print(Violation("bounds", "gold is -1", Span("game.yaml", 12, 3)))
    bounds: gold is -1 (game.yaml:12:3)
    """

    law: Law
    message: str
    span: Span | None = None
    """The line to look at, if one line is to blame."""
    error: RuleError | None = field(default=None, kw_only=True, eq=False, repr=False)
    """The error behind it, if play raised one."""

    @property
    def is_warning(self) -> bool:
        """A cycle in a turn, or an order that matters, may be meant, so it does not fail a test."""
        return self.law in ("cycle", "order")

    @property
    def is_overlong(self) -> bool:
        """Whether it is the whole game that has not ended, and not one move."""
        return self.error is not None and self.error.kind == "endless-game"

    def __str__(self) -> str:
        named = self.span is None or self.error is not None or self.law in ("loop", "order")
        return f"{self.law}: {self.message}" + ("" if named else f" ({self.span})")


class LawBroken(Error, AssertionError):
    """A law did not hold. `violation` says which, and `story` how play got there.

    >>> from boardrules.testing import check_laws
    >>> rule = {"name": "Strict", "invariants": {"no bets": "stake = 1"}}
    >>> game = boardrules.load("examples/kuhn-poker", expansions=[rule])
    >>> try:
    ...     check_laws(game)
    ... except LawBroken as broken:
    ...     print(broken.violation.error.invariant)
    no bets
    """

    def __init__(self, violation: Violation, story: str = "") -> None:
        super().__init__(violation, story)
        self.violation = violation
        self.story = story

    def __str__(self) -> str:
        return str(Error(f"{self.violation}\n{self.story}".rstrip()))


class LawWarning(UserWarning):
    """Some moves can be repeated for ever, with a gain each time; or the `leak` law had no twins to compare.

    >>> import warnings
    >>> from boardrules.testing import check_laws
    >>> with warnings.catch_warnings(action="error", category=LawWarning):  # a cycle now fails the check
    ...     check_laws(boardrules.load("examples/kuhn-poker"), games=1)
    """


def violation_of(error: RuleError) -> Violation:
    """The law that an error in play breaks: `invariant`, `endless`, or else `fault`."""
    return Violation(_LAWS.get(error.kind, "fault"), str(error), error.span, error=error)


def replay_code(state: State, *more: str) -> str:
    """Python code that rebuilds a state from its game, and then plays some more moves."""
    root = executor_of(state).root
    if root.saved_as is None or "position" in root.saved_as:
        lines = ["# from a state that was resampled or restored"]
    else:
        settings = root.settings
        keywords = {"manual_chance": settings.manual_chance, **root.saved_as}
        keywords |= {"check_invariants": settings.check_invariants, "budget": settings.budget}
        given = "".join(f", {key}={value!r}" for key, value in keywords.items() if value)
        lines = [f"state = game.start({settings.players}, seed={settings.seed}{given})"]
    again = State(replay(root, ()))
    for one in inputs_of(state):
        match one:
            case Played():
                lines.append(f"state.play({str(again.legal_moves()[one.option])!r})")
            case Ran():
                lines.append(f"state.run({one.text!r}, seat={one.seat})")
            case Forced():
                names = [forced_name(root.rulebook.model, one.stream, value) for value in one.values]
                lines.append(f"state.force({one.stream!r}, {names!r})")
        take_input(again, one)
    return "\n".join([*lines, *(f"state.play({move!r})" for move in more)])
