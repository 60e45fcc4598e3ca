"""A checked game: its declarations, and the effect objects that they refer to by index."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from attrs import Factory, define, frozen

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Phrase
from boardrules.engine.core.code import Role
from boardrules.engine.core.model import Model
from boardrules.engine.core.types import Type
from boardrules.rules.english.reading import English
from boardrules.rules.parser.vocabulary import Vocabulary
from boardrules.spans import Span


@frozen(eq=False)
class LazyEffect:
    """An ability that has been checked, but whose own effect objects are made only if something needs them.

    It has no hook in it, so lowering it adds nothing else to the program.
    """

    prototype: e.Effect
    """The same effect but for its numbers and places, shared by all that are worded alike."""
    _instantiate: Callable[[], e.Effect]

    @cached_property
    def effect(self) -> e.Effect:
        return self._instantiate()


@frozen
class Formula:
    """A value to be made a function. An effect stands for the condition under which it can start."""

    text: e.Value | e.Effect | LazyEffect
    span: Span
    parameters: tuple[e.Name, ...] = ()
    phrase: Phrase | None = None

    @property
    def body(self) -> e.Value | e.Effect:
        return self.text.effect if isinstance(self.text, LazyEffect) else self.text


@frozen
class Procedure:
    """An effect to be made a routine."""

    name: str
    role: Role
    text: e.Effect | LazyEffect
    span: Span
    parameters: tuple[e.Name, ...] = ()
    phrase: Phrase | None = None
    this: Type | None = None

    @property
    def body(self) -> e.Effect:
        return self.text.effect if isinstance(self.text, LazyEffect) else self.text


@frozen
class StandingHook:
    hook: e.Hook
    this: Type | None = None
    zones: frozenset[int] = frozenset()


@frozen
class Action:
    phrase: Phrase
    procedure: int
    parameters: tuple[tuple[e.Name, e.Value], ...]
    test: e.Value | None
    cost: e.Value | None
    secret: bool
    shown: bool = False


@frozen
class Turns:
    """How a phase gives turns, and the stores that hold how far it has come."""

    players: e.Value
    next: e.Value | None
    sealed: bool
    order: int
    position: int
    seat: int
    interrupted: int
    """During a turn out of order, 2 more than the seat that had the last one in order. At other times, 0."""


@frozen
class Members:
    """What a phase repeats for, the store of that list, and the variable that holds each in turn."""

    source: e.Value
    store: int
    variable: int


@frozen
class Phase:
    index: int
    phrase: Phrase
    count: int | None = None
    test: e.Value | None = None
    repeat: e.Value | None = None
    members: Members | None = None
    until: e.Value | None = None
    turns: Turns | None = None
    do: e.Effect | None = None
    actions: tuple[Action, ...] = ()
    take: Literal["exactly", "up to", "any number"] = "exactly"
    take_count: e.Value | None = None
    phases: tuple["Phase", ...] = ()
    secret: bool = False
    """Whether the others are not told which of its actions is taken."""


@define
class Rules:
    model: Model
    vocabulary: Vocabulary
    formulas: list[Formula] = Factory(list)
    procedures: list[Procedure] = Factory(list)
    hooks: list[StandingHook] = Factory(list)
    root: Phase | None = None
    english: English | None = None
    """None for the standard phrases, which are all in the exact language."""
    chosen_order: bool = False
    """Whether players pick the order of their own hooks."""
    uncover: int = 0
    """The procedure that draws the top of a shuffled zone."""
    unearth: int = 0
    """The one that draws its bottom."""
    subtract: int = 0
