"""What a game declares, with every name resolved to a number.

Wherever a declaration has rule text, it holds the index of the function or routine made from that text.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import Literal, TypeAlias

from attrs import Factory, define, frozen

from boardrules.engine.core.grids import SQUARE, Lattice, Pair
from boardrules.engine.core.types import NOTHING, Type
from boardrules.spans import Span

Formula: TypeAlias = int
Audience: TypeAlias = Literal["everyone", "owner", "others", "nobody"]
ZoneKind: TypeAlias = Literal["deck", "pile", "bag", "hand", "area", "row", "grid"]

BOX = 0
"""The zone, and the place, of everything that is out of play."""

OWNER, CONTROLLER, ELIMINATED, EXTRA_TURNS, NEXT_TURNS = range(5)
"""The stores that every game has."""


class Holding(IntEnum):
    SHARED = 0
    PLAYER = 1
    PIECE = 2
    SLOT = 3


@frozen
class Holder:
    """What there is one of a zone, a counter or a variable for."""

    kind: Holding
    members: frozenset[int] = frozenset()


@frozen
class Field:
    name: str
    type: Type


@frozen
class PieceType:
    name: str
    checks: tuple[tuple[str, Formula], ...] = ()
    back_field: int | None = None
    fields: tuple[int, ...] = ()


@frozen
class Design:
    name: str
    type: int
    back: int
    copies: Formula
    home: Formula | None
    fields: Mapping[int, Formula]
    notes: Mapping[str, str]
    """Fields of plain text, which rules cannot read."""
    clauses: tuple[int, ...]
    hooks: tuple[int, ...]
    text: str
    span: Span
    paragraphs: tuple[tuple[str, str], ...] = ()
    """`text` in parts: each ability's name and printed effect, or an empty name and a whole hook."""


@frozen
class Clause:
    """One ability line."""

    ability: int
    routine: int
    usable: Formula
    text: str
    of_slot: bool


@frozen
class Slot:
    name: str
    present: Formula | None
    capacity: Formula | None
    neighbours: tuple[int, ...] | None
    fields: Mapping[int, Formula]
    notes: Mapping[str, str]
    clauses: tuple[int, ...]
    text: str
    span: Span
    paragraphs: tuple[tuple[str, str], ...] = ()
    """`text` in parts: each ability's name and printed effect, or an empty name and a whole hook."""


@frozen
class Map:
    """How the slots of a map lie. Its cells are those of its outline, its radius, or its zone's columns and rows."""

    lattice: Lattice
    part: Literal["cells", "corners", "edges"] = "cells"
    base: int | None = None
    """The zone whose corners or edges these are."""
    outline: tuple[Pair, ...] = ()
    radius: Formula | None = None
    grows: bool = False


@frozen
class TileType:
    """What a piece type has if it is laid on a grid."""

    lattice: Lattice
    facings: tuple[tuple[int, int, bool], ...]
    """Each way that it may face: the symbol, by how many sides it is turned, and whether it is flipped."""
    shaped: bool
    """Whether a design's note `shape` is the picture of its cells."""
    grids: frozenset[int] = frozenset()
    sides: int | None = None
    """The field that lists them."""
    cell_fields: tuple[int, ...] = ()
    """The fields that list a value for each cell."""


@frozen
class Zone:
    name: str
    kind: ZoneKind
    holder: Holder
    holds: frozenset[int]
    seen_by: Audience
    span: Span
    capacity: Formula | None = None
    refill_from: Formula | None = None
    refill_at_once: bool = False
    columns: Formula | None = None
    rows: Formula | None = None
    slots: tuple[Slot, ...] = ()
    plain_slot: Slot | None = None
    """What the slots that are only counted, not listed, are like."""
    diagonals: bool = False
    map: Map | None = None

    @property
    def lattice(self) -> Lattice:
        return self.map.lattice if self.map else SQUARE

    @property
    def slotted(self) -> bool:
        return self.kind in ("row", "grid")


def slot_label(zone: str, slot: str) -> str:
    """A slot goes by its name if that can stand alone, and else by its zone's as well."""
    return slot if len(slot) > 3 or (len(slot) == 3 and slot.isalpha()) else f"{zone} {slot}"


@frozen
class Store:
    """A counter or a variable."""

    name: str
    type: Type
    holders: tuple[Holder, ...]
    span: Span
    symbols: tuple[int, ...] = ()
    start: Formula | None = None
    low: Formula | None = None
    high: Formula | None = None
    supply: Formula | None = None
    seen_by: Audience = "everyone"
    counts: bool = False
    singular: str = ""
    kept_in: frozenset[int] = frozenset()
    """The zones outside which a piece's own is reset, if not only in the box."""
    internal: bool = False
    """Kept by the engine, so that logs and views leave it out."""


@frozen
class Die:
    name: str
    faces: tuple[int, ...]


@frozen
class Currency:
    name: str
    event: str
    source: Formula
    routine: int
    argument: Type | None
    singular: str = ""


@frozen
class Phase:
    name: str
    path: tuple[int, ...]
    """The phases that enclose it, outermost first, and then itself."""
    count: int | None
    """The store that counts its repetitions, if it repeats."""
    turns_taken: int | None = None


@frozen
class RankingKey:
    name: str
    value: Formula
    high: bool


@frozen
class Teams:
    """Seats whose `key` is the same win together. With no key, all who are not automatic do."""

    key: Formula | None
    may_be_nothing: bool = False
    """If so, a seat whose key is `nothing` plays alone."""


@frozen
class Invariant:
    name: str
    holds: Formula
    """Its condition, or with `never`, its number."""
    phase: int | None
    span: Span
    never: int = 0
    """1 if the number may not rise from one decision to the next, and -1 if it may not fall."""
    during: int | None = None
    """The phase that both those decisions must lie in."""
    hook: int | None = None
    """The hook that hears the event which it forbids."""


@frozen
class Look:
    colour: str | None = None
    """As `#rrggbb`."""
    path: str | None = None
    """An icon as SVG path data, to be stroked on a grid of 24 by 24."""
    glyph: str | None = None
    """An icon as users' text."""
    emblem: str | None = None
    """The field whose values are the picture on pieces of this type."""
    shape: Literal["card", "token"] | None = None
    hidden: bool = False
    """Book-keeping, which is left off cards and the table."""
    line: int | None = None
    """Zones with the same line lie side by side."""
    columns: int | None = None
    offset: float = 0
    """How many slots' widths a row is moved to the right."""
    track: int | None = None
    """The length of a counter's track."""


@define
class Model:
    """Filled in by the checker, and never changed afterwards."""

    name: str
    player_counts: tuple[int, ...] = ()
    automatic_players: Formula | None = None
    symbols: list[str] = Factory(list)
    abilities: list[str] = Factory(list)
    backs: list[str] = Factory(list)
    fields: list[Field] = Factory(list)
    piece_types: list[PieceType] = Factory(list)
    designs: list[Design] = Factory(list)
    clauses: list[Clause] = Factory(list)
    zones: list[Zone] = Factory(list)
    stores: list[Store] = Factory(list)
    dice: list[Die] = Factory(list)
    directions: dict[int, str] = Factory(dict)
    """North, east and the other directions, by their symbols, in a game with a grid."""
    tile_types: dict[int, TileType] = Factory(dict)
    """By piece type."""
    facing_store: int = NOTHING
    currencies: list[Currency] = Factory(list)
    phases: list[Phase] = Factory(list)
    rules: list[int] = Factory(list)
    ranking: list[RankingKey] = Factory(list)
    teams: Teams | None = None
    score: Formula | None = None
    evaluation: Formula | None = None
    payoff: Literal["place", "score"] = "place"
    payoff_range: tuple[int, int] | None = None
    zero_sum: bool = False
    invariants: list[Invariant] = Factory(list)
    looks: dict[str, Look] = Factory(dict)
    """By each plain spelling of a name."""
    shown_values: dict[str, Formula] = Factory(dict)
    """Numbers that are shown beside each player's counters, by their labels."""
    borders: dict[str, Formula] = Factory(dict)
    """For a grid, the slots whose outer sides are drawn in each player's colour."""
    moves_per_game: int = 0
    steps_per_move: int = 0
    endless_phases: frozenset[str] = frozenset()
    """Those that players may keep going for ever."""
