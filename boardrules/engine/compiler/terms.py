"""What the compiler knows of a value before play."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from boardrules.engine.core.types import Datum

_UNKNOWN: Any = object()
_NONE = frozenset[int]()


class Term(NamedTuple):
    """A Python expression with no effects, and what is known of its value, or of a list's members."""

    code: str
    value: Datum = _UNKNOWN
    present: bool = False
    """It is not `nothing`."""
    zones: frozenset[int] = _NONE
    """The zones that a place may be of. None are listed if that is not known."""
    slot: bool | None = None
    """Whether a place is a slot, if that is known."""
    store: int | None = None
    unique: bool = False
    """A list has no repeats."""
    small: bool = False
    """A number is so far from 64 bits that the sum or product of two such fits."""
    piece_zones: frozenset[int] = _NONE
    """The zones that a piece may lie in."""
    own: bool = False
    """Such of those zones as belong to a player are the acting seat's."""
    items: "tuple[Term, ...] | None" = None
    """The members of a list whose length is known."""

    @property
    def known(self) -> bool:
        return self.value is not _UNKNOWN

    def named(self, code: str) -> "Term":
        """Another expression, of unknown value, of which the same facts hold."""
        return Term(code, _UNKNOWN, *self[2:-1])

    def stable(self, code: str) -> "Term":
        """The term with only the facts that stay true when pieces have moved and another seat acts."""
        return Term(code, *self[1:-3])

    def either(self, other: "Term", code: str) -> "Term":
        """What is known of a value that may be this one or the other."""
        return Term(
            code,
            _UNKNOWN,
            self.present and other.present,
            self.zones | other.zones if self.zones and other.zones else _NONE,
            self.slot if self.slot == other.slot else None,
            self.store if self.store == other.store else None,
            self.unique and other.unique,
            self.small and other.small,
            self.piece_zones | other.piece_zones if self.piece_zones and other.piece_zones else _NONE,
            self.own and other.own,
        )


ANYTHING = Term("")


def packed(terms: Iterable[Term]) -> str:
    """The code of a tuple."""
    return f"({''.join(term.code + ', ' for term in terms)})"
