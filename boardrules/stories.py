"""A game as a person would tell it. `State.story` gives these."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from boardrules.spans import Span

LineKind: TypeAlias = Literal["heading", "move", "event", "result"]


@frozen
class StoryLine:
    """One sentence of a story, with its details folded beneath it. `str(line)` is the sentence.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> state.play("bet")
    >>> line = state.story(1)[-1]
    >>> print(line, "/", line.details[0], "/", line.details[0].why)
    Red bets. / Red's stake rises by 1 to 2. / add 1 to stake
    """

    text: str
    kind: LineKind
    """The `heading` of a phase, a player's `move`, any other `event`, or a part of the `result`."""
    seat: int | None = None
    """The player who was acting, or whose result it is."""
    details: tuple["StoryLine", ...] = field(default=(), repr=False)
    why: str = field(default="", repr=False)
    """The line of the rules that called for it. It is empty if there is none, or if it would tell a secret."""
    source: Span | None = field(default=None, repr=False)
    """Where that line stands."""

    def __str__(self) -> str:
        return self.text
