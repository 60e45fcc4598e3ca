"""Where everything is at one player count: the numbers of places, cells and pieces."""

from functools import cached_property
from typing import Literal

from attrs import Factory, define, frozen

from boardrules.engine.core import model
from boardrules.engine.core.grids import Lattice, Orientation, Pair
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.state.position import Position

UNLIMITED = 1 << 62


@define(eq=False)
class Place:
    """One zone of one holder, or one of its slots."""

    zone: int
    label: str
    holding: Holding
    holder: int
    seat: int
    """The player whose it is, directly or through the slot that carries it."""
    watchers: Observers
    """Who sees what is in it, as bits."""
    whole: int
    """The zone's own place, which for a slot is its row or grid."""
    capacity: int = UNLIMITED
    """For a row or a grid, that of all its slots, which are the places after it."""
    ordered: bool = False
    source: int = NOTHING
    slots: tuple[int, ...] = ()
    columns: int = 0
    grid: dict[tuple[int, int], int] = Factory(dict)
    """Its slots by row and column, from 1."""
    slot: model.Slot | None = None
    number: int = 0
    at: Pair = (0, 0)
    """A slot's column and row. A corner or an edge has those of the cell that it is named after."""
    centre: int = NOTHING
    """The middle slot of a row or a grid."""
    neighbours: tuple[int, ...] = ()
    lines: list[list[list[int]]] | None = None
    """The straight lines through a slot, once they have been asked for."""
    stream: str = ""


@define(eq=False)
class MapLayout:
    """One holder's copy of a map, or of its corners or edges."""

    lattice: Lattice
    part: Literal["cells", "corners", "edges"]
    base: int
    """The place of the cells."""
    reach: int = 0
    """If it grows, how many steps from a full cell the cells are in use."""
    safe_ring: int | None = None
    """If it grows and was given no size, the last ring on which a piece still has all those cells around it."""
    points: dict[int, Pair] = Factory(dict)
    """Where each corner, or the middle of each edge, is."""
    at_point: dict[Pair, int] = Factory(dict)
    corners: dict[int, tuple[Pair, ...]] = Factory(dict)
    """The points around a cell, at the ends of an edge, or of a corner itself."""
    at_corner: dict[Pair, list[int]] = Factory(dict)
    incident: dict[int, Numbers] = Factory(dict)
    """Its slots that touch a slot of another zone, once they have been asked for."""


@frozen
class Tile:
    """A design that is laid on grids."""

    grids: frozenset[int]
    orientations: dict[int, Orientation]
    """By facing."""
    facings: Numbers
    """One for each way that it can look, the printed one first."""


@frozen
class Cover:
    """What the tiles on all maps cover in one position."""

    beyond: dict[int, Numbers]
    """The tiles that reach over a slot from another."""
    shown: dict[int, tuple[int, Numbers]]
    """The top tile over a slot, and the sides that it shows there."""
    overlaps: bool
    """Whether a tile reaches off its map, or over a slot that has no room for it."""
    stacked: bool
    """Whether it also depends on the order of the tiles in some slot."""


@define(eq=False)
class Cell:
    """One counter or variable of one holder."""

    store: int
    holding: Holding
    holder: int
    symbol: int
    watchers: Observers


@define(eq=False)
class Layout:
    """Observers are the seats and then the public, who know only what everyone does."""

    players: int
    seats: int = 0
    public: Observers = 0
    everyone: Observers = 0
    clockwise: list[tuple[int, ...]] = Factory(list)
    """All the seats, starting from each."""
    places: list[Place] = Factory(list)
    place_of: dict[tuple[int, ...], int] = Factory(dict)
    """By zone, and holder if it has one."""
    named_slots: dict[tuple[int, int], int] = Factory(dict)
    cells: list[Cell] = Factory(list)
    cell_of: dict[tuple[int, ...], int] = Factory(dict)
    """By store, holding, and the symbol and the holder if it has them."""
    store_cells: list[list[int]] = Factory(list)
    bounds: list[tuple[int, int, int | None]] = Factory(list)
    """The least, the most and the supply of each store."""
    fields: list[list[Datum]] = Factory(list)
    slot_fields: list[dict[int, Datum]] = Factory(list)
    held_cells: dict[tuple[Holding, int], list[int]] = Factory(dict)
    held_places: dict[tuple[Holding, int], list[int]] = Factory(dict)
    piece_variables: list[int] = Factory(list)
    unordered: frozenset[int] = frozenset()
    """The places whose pieces keep no order from one turn to the next."""
    marked_pieces: frozenset[int] = frozenset()
    """Those that have counters, variables or zones of their own."""
    owner_cells: dict[int, tuple[int, int]] = Factory(dict)
    """For each owned piece, the cells of its owner and its controller."""
    homes: list[int] = Factory(list)
    maps: dict[int, MapLayout] = Factory(dict)
    """By place."""
    tiles: dict[int, Tile] = Factory(dict)
    """By design."""
    overlaid: frozenset[int] = frozenset()
    """The maps on which a tile may cover several slots."""
    last_cover: tuple[tuple[Datum, ...], Cover] | None = None
    """The last that was worked out, after all that it depends on."""
    start: Position = Factory(lambda: Position([], 0, ()))

    @cached_property
    def folded_labels(self) -> list[str]:
        """The label of each place in lower case, and last an empty one, for `nothing`."""
        return [*(place.label.casefold() for place in self.places), ""]

    def observers(self, mask: Observers) -> list[int]:
        return [observer for observer in range(self.seats + 1) if mask >> observer & 1]
