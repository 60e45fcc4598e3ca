"""Static types. In play, every value is a small integer or a tuple of values."""

from enum import Enum
from typing import Any, TypeAlias

from attrs import field, frozen

Datum: TypeAlias = Any
"""A value of any static type, as a local or a variable holds it. That type, not its Python class, says what it is."""

Numbers: TypeAlias = tuple[int, ...]
"""A list of pieces, places, seats or other things that go by number."""

Observers: TypeAlias = int
"""A set of observers, with a bit for each seat and then one for the public."""

Cost: TypeAlias = tuple[tuple[int, int, int], ...]
"""Amounts, each as currency, argument and how many."""

NOTHING = -1
"""No player, piece, place, design or symbol."""


COUNTER_CURRENCY = -1
"""The currency whose argument is a counter's cell."""


def own_currency(store: int) -> int:
    """The currency of the payer's own counter, whose argument is a symbol if it has one. Its own inverse."""
    return -2 - store


class Kind(Enum):
    NUMBER = "number"
    FLAG = "flag"
    PLAYER = "player"
    SYMBOL = "symbol"
    PIECE = "piece"
    DESIGN = "design"
    ZONE = "zone"
    SLOT = "slot"
    COUNTER = "counter"
    VARIABLE = "variable"
    COST = "cost"
    ABILITY = "ability"
    ABILITY_NAME = "ability name"
    DIE = "die"
    LIST = "list"
    TEXT = "text"
    NOTHING = "nothing"
    ANY = "any"


@frozen(cache_hash=True)
class Type:
    kind: Kind
    members: frozenset[int] = frozenset()
    """The symbols, piece types or zones that a value may be among. Empty means any."""
    item: "Type | None" = None
    """What a list or a variable holds, or the pieces that a zone or a slot holds."""
    name: str = field(default="", eq=False)

    def __str__(self) -> str:
        if self.name:
            return self.name
        if self.is_group:
            return f"group of {self.item}"
        return f"{self.kind.value} of {self.item}" if self.kind in _WRAPPERS else self.kind.value

    @property
    def inner(self) -> "Type":
        return self.item or PIECE

    @property
    def is_group(self) -> bool:
        return self.kind is Kind.LIST and bool(self.members)

    @property
    def may_be_nothing(self) -> bool:
        return self.kind not in (Kind.NUMBER, Kind.FLAG, Kind.LIST, Kind.COST)

    @property
    def blank(self) -> int | tuple[()]:
        """The value of this type that stands in where there is none."""
        if self.kind in (Kind.LIST, Kind.COST):
            return ()
        return NOTHING if self.may_be_nothing else 0


_WRAPPERS = (Kind.LIST, Kind.VARIABLE)

NUMBER = Type(Kind.NUMBER)
FLAG = Type(Kind.FLAG, name="condition")
PLAYER = Type(Kind.PLAYER)
PIECE = Type(Kind.PIECE)
DESIGN = Type(Kind.DESIGN)
ZONE = Type(Kind.ZONE)
SLOT = Type(Kind.SLOT)
COUNTER = Type(Kind.COUNTER)
COST = Type(Kind.COST)
ABILITY = Type(Kind.ABILITY)
ABILITY_NAME = Type(Kind.ABILITY_NAME)
DIE = Type(Kind.DIE)
TEXT = Type(Kind.TEXT)
NO_TYPE = Type(Kind.NOTHING)
ANY = Type(Kind.ANY)


def list_of(item: Type) -> Type:
    return Type(Kind.LIST, item=item)


def group_of(item: Type) -> Type:
    """A list that is chosen a member at a time. Its `members` are only a mark, which other lists lack."""
    return Type(Kind.LIST, frozenset({0}), item)


def variable_of(item: Type) -> Type:
    return Type(Kind.VARIABLE, item=item)


def design_of(piece: Type) -> Type:
    return Type(Kind.DESIGN, piece.members, name=f"{piece} design" if piece.name else "")
