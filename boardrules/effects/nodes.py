"""The effect objects themselves. Two are equal when they mean the same, wherever they were written."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, TypeAlias, cast

from attrs import field, fields, frozen

from boardrules.effects.phrases import Phrase
from boardrules.engine.core.code import Stage
from boardrules.engine.core.program import Adjustment, Whose
from boardrules.engine.core.types import Type
from boardrules.spans import NOWHERE, Span


@frozen
class Node:
    """The base of all effect objects. `str` gives rule text that parses to an equal object."""

    span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)

    def __str__(self) -> str:
        from boardrules.effects.unparser import unparse

        return unparse(self)


@frozen
class Typed(Node):
    """The base of all values."""

    type: Type = field(repr=False, kw_only=True)


@frozen
class Number(Typed):
    """`3`"""

    value: int


@frozen
class Name(Typed):
    """A name that a text gave to something, such as a phrase's slot or `it`."""

    name: str
    serial: int = field(eq=False, repr=False)


@frozen
class Pronoun(Typed):
    """`you`, `this`, `that many` or `that player`"""

    word: Literal["you", "this", "that many", "that player"]
    written: str = field(default="", eq=False, repr=False)


@frozen
class Read(Typed):
    """A value phrase with its arguments: `count of hand`. With `negated`, its `is` reads `is not`."""

    phrase: Phrase
    args: tuple["Value", ...] = ()
    negated: bool = False


@frozen
class Operation(Typed):
    """`a + b`, `1 per a`, `a < b`, `a and b`, and with one operand, `not a` and `-a`."""

    operator: str
    operands: tuple["Value", ...]


@frozen
class Conditional(Typed):
    """`if a then b else c`"""

    test: "Value"
    then: "Value"
    otherwise: "Value"


@frozen
class Filter(Typed):
    """`hand where a`, or `card in hand where a`. In `card in hand` alone, the test is the number 1."""

    member: Name
    source: "Value"
    test: "Value"


@frozen
class Key(Typed):
    """A value worked out for each member of a list, as after `with most`."""

    member: Name
    value: "Value"


@frozen
class Listing(Typed):
    """`[a, b]`"""

    items: tuple["Value", ...]


@frozen
class Group(Typed):
    """`(a)`"""

    value: "Value"


@frozen
class Convert(Typed):
    """A value read as another type, as a zone is read as its pieces. It has no words of its own."""

    value: "Value"


@frozen
class Spread(Typed):
    """A list where a phrase takes one thing, so that the phrase applies to each. It has no words."""

    value: "Value"


Value: TypeAlias = (
    Number | Name | Pronoun | Read | Operation | Conditional | Filter | Key | Listing | Group | Convert | Spread
)


@frozen
class Do(Node):
    """A verb with its arguments: `draw 2`. A `per` after its last word multiplies its amount."""

    phrase: Phrase
    args: tuple[Value, ...] = ()
    per: Value | None = None
    at_once: bool = False
    """Whether it ends in `at once`, so that it is done for all of a list before any `after` hook hears it."""


@frozen
class Sequence(Node):
    """`a, then b`, or one line after another."""

    steps: tuple["Effect", ...]
    full_stop: int = field(default=0, eq=False, repr=False, kw_only=True)
    """On the line of a header in format 1, how many steps come before the first full stop, if there is one."""


@frozen
class If(Node):
    """`if a:` with or without `else:`"""

    test: Value
    body: "Effect"
    otherwise: "Effect | None" = None


@frozen
class Repeat(Node):
    """`repeat 2 times:`, `repeat while a:` or `repeat until a:`"""

    mode: Literal["times", "while", "until"]
    value: Value
    body: "Effect"


@frozen
class ForEach(Node):
    """`for each card in hand:`"""

    member: Name
    source: Value
    body: "Effect"


@frozen
class As(Node):
    """`as each opponent:`"""

    players: Value
    body: "Effect"


@frozen
class Secretly(Node):
    """`in secret:`"""

    body: "Effect"


@frozen
class Let(Node):
    """`let total be 3`"""

    name: Name
    value: Value


@frozen
class Result(Node):
    """`result is 3`"""

    value: Value


@frozen
class Choose(Node):
    """`choose card from hand`, and its forms for several picks, whose list is then `picks`."""

    member: Name
    source: Value
    quantity: Literal["one", "exactly", "up to", "any number of"] = "one"
    count: Value | None = None
    picks: Name | None = None
    optional: bool = False
    body: "Effect | None" = None
    otherwise: "Effect | None" = None


@frozen
class Labelled(Node):
    """`"Rest":` names an option."""

    label: str
    body: "Effect"


@frozen
class Either(Node):
    """`a or b`, or `choose one:` with an option on each line."""

    options: tuple["Effect", ...]


@frozen
class May(Node):
    """`may a`"""

    body: "Effect"
    otherwise: "Effect | None" = None


@frozen
class Pay(Node):
    """`pay 2 coins:`"""

    cost: Value
    body: "Effect | None" = None
    otherwise: "Effect | None" = None


@frozen
class Stop(Node):
    """`stop turn`, or with `own`, `stop your turn`"""

    event: Phrase
    own: bool = False


@frozen
class Binder(Node):
    """`<n>` in a hook's event, which binds that argument to a name."""

    name: Name
    written: str


@frozen
class Event(Node):
    """The words by which a hook names an event. With no `args`, it goes by its name alone."""

    phrase: Phrase
    args: tuple[Binder | Value, ...]


@frozen
class Adjust(Node):
    """What a modifier does: `add 1`."""

    adjustment: Adjustment
    value: Value


@frozen
class Hook(Node):
    """`after draw <n>:`, `before ...:`, `instead of ...:` or `modify ...:`"""

    stage: Stage
    whose: Whose | None
    event: Event
    body: "Effect"
    within: Event | None = None
    zones: tuple[Value, ...] = ()
    once: Phrase | None = None
    test: Value | None = None
    single_use: bool = False
    """Whether it lasts for one use, as with `next time`."""
    at: str = ""
    """Its words before the event, if it was written like `at end of your turn`."""


@frozen
class Until(Node):
    """`until end of turn:` and the hooks that last so long."""

    event: Phrase
    at_end: bool
    own: bool
    next: bool
    body: "Effect"


@frozen
class Ability(Node):
    """An ability line: its name, a colon and an effect."""

    name: str
    body: "Effect"


Effect: TypeAlias = (
    Do
    | Sequence
    | If
    | Repeat
    | ForEach
    | As
    | Secretly
    | Let
    | Result
    | Choose
    | Labelled
    | Either
    | May
    | Pay
    | Stop
    | Adjust
    | Hook
    | Until
    | Ability
)


@cache
def _inner_fields(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if each.type not in (Span, Type, Phrase, str, int, bool))


def children(node: Node) -> list[Node]:
    """The effect objects directly inside one."""
    found: list[Node] = []
    for name in _inner_fields(cast(type, type(node))):
        held = getattr(node, name)
        if isinstance(held, Node):
            found.append(held)
        elif isinstance(held, tuple):
            found += held
    return found


def walk(node: Node) -> Iterator[Node]:
    """An effect object and everything inside it."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))


def steps(effect: Effect) -> tuple[Effect, ...]:
    return effect.steps if isinstance(effect, Sequence) else (effect,)


def has_result(effect: Effect) -> bool:
    """Whether `that many` after this effect counts it, or looks past it to the one before."""
    if isinstance(effect, Choose):
        return bool(effect.body or effect.picks)
    return not isinstance(effect, Let | Result | Stop | Hook | Until | Ability | Adjust)
