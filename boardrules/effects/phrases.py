"""Phrases: runs of words with typed slots, and what each stands for."""

from functools import cached_property
from typing import Literal, TypeAlias

from attrs import field, frozen

from boardrules.engine.core.code import Gathering
from boardrules.engine.core.types import Datum, Type
from boardrules.spans import NOWHERE, Span


@frozen
class Word:
    """A fixed word. A singular form, if it has one, comes first."""

    forms: tuple[str, ...]
    spelling: str = field(default="", eq=False)

    def __str__(self) -> str:
        return self.spelling or self.forms[-1]

    @property
    def singular(self) -> str:
        return self.forms[0] if len(self.forms) > 1 else str(self)


@frozen
class Slot:
    name: str = field(eq=False)
    type: Type
    written: str = field(default="", eq=False)

    def __str__(self) -> str:
        return f"<{self.written or self.name}>"


@frozen
class Constant:
    value: Datum


@frozen
class Primitive:
    """An operation of the engine, given `constants`, the phrase's arguments, and then `implied`."""

    name: str
    constants: tuple[Datum, ...] = ()
    implied: Literal["you", "this"] | None = None


@frozen
class Keyed:
    """Picks from, or orders, a list by the slot named `key` beside it, in which `it` is each member."""

    mode: Gathering
    primitive: str | None = None
    """If there is one, it is given the earlier arguments, and then each member paired with its key."""


@frozen
class Defined:
    """The function or routine made from a text. With `for_player`, the last argument works it out."""

    index: int
    for_player: bool = False


Meaning: TypeAlias = Constant | Primitive | Keyed | Defined


@frozen(cache_hash=True)
class Phrase:
    """A verb, a value or a phase, known by its words and the types of its slots."""

    parts: tuple[Word | Slot, ...]
    meaning: Meaning = field(repr=False)
    type: Type | None = field(default=None, eq=False, repr=False)
    """A value's type, unless it must be worked out from its text. For a verb, its result if it has one."""
    standard: bool = field(default=False, eq=False, repr=False)
    spreads: bool = field(default=False, eq=False, repr=False)
    """Whether a list in its last slot gives a list of answers."""
    printed_on: Type | None = field(default=None, eq=False, repr=False)
    """For a field that is named alone, what `this` must be."""
    span: Span = field(default=NOWHERE, eq=False, repr=False)

    def __str__(self) -> str:
        return " ".join(map(str, self.parts))

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(part for part in self.parts if isinstance(part, Slot))

    @property
    def amount(self) -> int | None:
        """Which slot says how much: the one written `<n>` or `<number>`."""
        return next((i for i, slot in enumerate(self.slots) if str(slot) in ("<n>", "<number>")), None)

    @property
    def keyed(self) -> tuple[int, int] | None:
        """Which slot speaks of `it`, and which has the list that `it` goes through."""
        if not isinstance(self.meaning, Keyed):
            return None
        return (0, 1) if self.slots[0].name == "key" else (len(self.slots) - 1, len(self.slots) - 2)

    @property
    def name(self) -> str:
        """The words before its first slot, or all its words if it starts with one."""
        words = [str(part) if isinstance(part, Word) else "\0" for part in self.parts]
        return " ".join(words).split("\0")[0].strip() or " ".join(word for word in words if word != "\0")

    @property
    def event(self) -> str:
        """Its key among events, which a game's phrase does not share with the standard one it shadows."""
        words = (part.forms[-1] if isinstance(part, Word) else f"<{part.type}>" for part in self.parts)
        return "*" * self.standard + " ".join(words)
