"""Lays out maps for one player count: their cells, corners and edges, and each way that a tile can lie."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple, Protocol

from boardrules.engine.core import model
from boardrules.engine.core.grids import HEX, Lattice, Pair, letters, oriented, point, read_picture
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.state.layout import Layout, MapLayout, Place, Tile
from boardrules.errors import Report, suggest
from boardrules.limits import MOST_SLOTS

MOST_RADIUS = 49
_USUAL_RADIUS = 30
"""The most that a growing map gets without asking, since every slot takes time to load and to copy."""


class PresentSlot(NamedTuple):
    number: int
    listing: int
    """Its index among the slots that its zone lists, if it is listed."""
    name: str
    slot: model.Slot


Shape = tuple[int, list[PresentSlot]]
"""A zone's columns, and its slots."""


class _Setting(Protocol):
    def __call__(self, formula: int | None, default: Datum, /) -> Datum: ...


class _Site(NamedTuple):
    """A cell, a corner or an edge."""

    name: str
    at: Pair
    point: Pair
    corners: tuple[Pair, ...] = ()
    """A corner's own point, or the ends of an edge."""


class MapBuilder:
    def __init__(
        self,
        game: model.Model,
        copies: Sequence[int],
        report: Report,
        setting: _Setting,
        count: Callable[[int | None, int, int], int],
    ) -> None:
        self._model, self._copies, self._report = game, copies, report
        self._setting, self._count = setting, count
        self._cells = {
            index: self._cells_of(design) for index, design in enumerate(game.designs) if design.type in game.tile_types
        }
        """Those of each tile, as printed."""
        self._sites: dict[int, list[_Site]] = {}
        self._radii: dict[int, int] = {}

    def _cells_of(self, design: model.Design) -> list[Pair]:
        type = self._model.tile_types[design.type]
        try:
            return read_picture(design.notes.get("shape", "x") if type.shaped else "x", type.lattice)
        except ValueError as error:
            self._report.error("bad-value", f"the `shape` of `{design.name}` cannot be read", design.span, str(error))
            return [(1, 1)]

    def shapes(self, plain: Callable[[model.Zone], Shape]) -> list[Shape]:
        """Those of all the zones. `plain` gives that of a zone which is not a map."""
        zones, shapes = self._model.zones, dict[int, Shape]()
        for index, zone in enumerate(zones):
            if zone.map is None:
                shapes[index] = plain(zone)
            elif zone.map.base is None:
                shapes[index] = self._grid(index, zone, zone.map)
        for index, zone in enumerate(zones):
            if zone.map and (base := zone.map.base) is not None:
                if zones[base].map:
                    named = list(_around(self._sites[base], zone.lattice, zone.map.part))
                else:
                    named = list(_links(zones[base], shapes[base][1]))
                slots = self._present(index, zone, named, lambda _, before: before + 1)
                shapes[index] = max(1, len(slots)), slots
        return [shapes[index] for index in range(len(zones))]

    def _grid(self, index: int, zone: model.Zone, declared: model.Map) -> Shape:
        lattice, cells = zone.lattice, list(declared.outline)
        if declared.grows:
            radius = self._radii[index] = self._count(declared.radius, self._needed_radius(index), MOST_RADIUS)
            cells = sorted(lattice.disc(radius), key=lattice.ring)
            named = [(name := "{},{}".format(*at), _Site(name, at, point(at))) for at in cells]
            return 2 * radius + 1, self._present(index, zone, named, lambda _, before: before + 1)
        if declared.radius is not None:
            radius = self._count(declared.radius, 0, MOST_RADIUS)
            cells = [(column + radius + 1, row + radius + 1) for column, row in lattice.disc(radius)]
        elif not cells:
            across = self._count(zone.columns, 1, MOST_SLOTS)
            down = self._count(zone.rows, 1, MOST_SLOTS // max(1, across))
            cells = [(column, row) for row in range(1, down + 1) for column in range(1, across + 1)]
        columns = max((column for column, _ in cells), default=1)
        named = [(name := f"{letters(at[0] - 1)}{at[1]}", _Site(name, at, point(at))) for at in cells]
        return columns, self._present(index, zone, named, lambda site, _: (site.at[1] - 1) * columns + site.at[0])

    def _width(self, design: int) -> int:
        """The most steps from a tile's first cell to another, however it lies."""
        cells, hexes = self._cells.get(design, [(1, 1)]), self._lattice_of(design) is HEX
        apart = ((one[0] - other[0], one[1] - other[1]) for one, other in product(cells, cells))
        return max(HEX.ring(step) if hexes else abs(step[0]) + abs(step[1]) for step in apart)

    def _lattice_of(self, design: int) -> Lattice | None:
        type = self._model.tile_types.get(self._model.designs[design].type)
        return type.lattice if type else None

    def _needed_radius(self, index: int) -> int:
        """Room for all its pieces in one line, up to a limit."""
        holds = self._model.zones[index].holds
        held = (at for at, design in enumerate(self._model.designs) if not holds or design.type in holds)
        # A design that starts in a player's zone has its copies for each player.
        length = sum(self._copies[design] * (self._width(design) + 1) for design in held)
        return min(_USUAL_RADIUS, length * max(self._model.player_counts) + self._reach(index))

    def _reach(self, index: int) -> int:
        types, designs = self._model.tile_types, self._model.designs
        return 1 + max((self._width(one) for one in self._cells if index in types[designs[one].type].grids), default=0)

    def _present(
        self, index: int, zone: model.Zone, named: list[tuple[str, _Site]], number: Callable[[_Site, int], int]
    ) -> list[PresentSlot]:
        """`named` has a site under each of its names, the first of which it goes by."""
        points, listed = {name.casefold(): site.point for name, site in named}, dict[Pair, int]()
        for listing, slot in enumerate(zone.slots):
            at = points.get(" ".join(slot.name.casefold().split()))
            if at is None:
                help = suggest(
                    slot.name, list(points)[:200], f"its slots have names such as `{next(iter(points), '')}`"
                )
                self._report.error("bad-value", f"this zone has no slot `{slot.name}`", slot.span, help)
            elif listed.setdefault(at, listing) != listing:
                message = f"`{slot.name}` is the same slot as `{zone.slots[listed[at]].name}`"
                self._report.error("duplicate-name", message, slot.span, "describe it once")
        sites: dict[Pair, _Site] = {}
        for _, site in named:
            sites.setdefault(site.point, site)
        slots, self._sites[index] = list[PresentSlot](), []
        for site in sites.values():
            listing = listed.get(site.point, NOTHING)
            declared = zone.plain_slot if listing == NOTHING else zone.slots[listing]
            if declared and self._setting(declared.present, True):
                slots.append(PresentSlot(number(site, len(slots)), listing, site.name, declared))
                self._sites[index].append(site)
        return slots

    def connect(self, layout: Layout, whole: Place) -> None:
        """Gives the slots of a map their places on it, and their neighbours."""
        zone, places = self._model.zones[whole.zone], layout.places
        assert zone.map
        sites = dict(zip(whole.slots, self._sites[whole.zone], strict=True))
        base = whole.zone if zone.map.base is None else zone.map.base
        laid = layout.maps[whole.whole] = MapLayout(
            zone.lattice,
            zone.map.part,
            layout.place_of[(base,) if whole.holding is model.Holding.SHARED else (base, whole.holder)],
            reach=self._reach(base) if base in self._radii else 0,
        )
        for slot, site in sites.items():
            places[slot].at = site.at
        if zone.map.part == "cells":
            _connect_cells(layout, zone, whole)
            if zone.map.grows and zone.map.radius is None:
                laid.safe_ring = self._radii[base] - laid.reach
            return
        laid.at_point = {site.point: slot for slot, site in sites.items()}
        laid.points = {slot: site.point for slot, site in sites.items()}
        _index(laid, {slot: site.corners for slot, site in sites.items()})
        if zone.map.part == "corners":
            _connect_corners(layout, laid, self._sites[base])
            return
        for slot, site in sites.items():
            near = {other for end in site.corners for other in laid.at_corner[end]}
            places[slot].neighbours = tuple(sorted(near - {slot}))

    def finish(self, layout: Layout) -> None:
        """Does what needs all the zones and the fields of pieces."""
        for base in {laid.base for laid in layout.maps.values() if laid.part != "cells"}:
            zone, slots = self._model.zones[layout.places[base].zone], layout.places[base].slots
            laid = layout.maps.setdefault(base, MapLayout(zone.lattice, "cells", base))
            at = ((slot, layout.places[slot].at) for slot in slots)
            _index(laid, {slot: zone.lattice.corners_of(one) if zone.map else (one,) for slot, one in at})
        layout.tiles = {design: self._tile(layout, design, cells) for design, cells in self._cells.items()}
        large = {grid for one, cells in self._cells.items() if len(cells) > 1 for grid in layout.tiles[one].grids}
        layout.overlaid = frozenset(whole for whole in layout.maps if layout.places[whole].zone in large)

    def check_homes(self, layout: Layout) -> None:
        for design, home in dict(zip(layout.start.design, layout.homes, strict=True)).items():
            if len(self._cells.get(design, ())) > 1 and layout.places[home].zone in layout.tiles[design].grids:
                about, help = self._model.designs[design], "let it start elsewhere, and `put` it there in a phase"
                message = f"`{about.name}` covers several slots, so it cannot start on its map"
                self._report.error("bad-value", message, about.span, help)

    def _tile(self, layout: Layout, index: int, cells: list[Pair]) -> Tile:
        design = self._model.designs[index]
        type = self._model.tile_types[design.type]
        sides = [] if type.sides is None else self._sides(design, layout.fields[type.sides][index], len(cells))
        orientations = {
            facing: oriented(type.lattice, cells, sides, turns, flipped) for facing, turns, flipped in type.facings
        }
        printed = [
            self._cell_values(design, field, layout.fields[field][index], len(cells)) for field in type.cell_fields
        ]
        # Turned as if it were on every side, what is printed on a cell also tells one facing from another.
        by_cell = list(zip(*filter(None, printed), strict=True))
        marks = [(by_cell.index(values),) * len(type.lattice.sides) for values in by_cell]
        looks: dict[object, int] = {}
        for facing, turns, flipped in type.facings:
            marked = oriented(type.lattice, cells, marks, turns, flipped).sides
            looks.setdefault((orientations[facing].cells, orientations[facing].sides, marked), facing)
        return Tile(type.grids, orientations, tuple(looks.values()))

    def _cell_values(self, design: model.Design, field: int, written: tuple[int, ...], cells: int) -> tuple[int, ...]:
        if len(written) in (0, cells):
            return written
        message = f"`{design.name}` lists {len(written)} `{self._model.fields[field].name}`"
        self._report.error("bad-value", message, design.span, f"list {cells}, one for each cell in reading order")
        return ()

    def _sides(self, design: model.Design, written: tuple[int, ...], cells: int) -> list[tuple[int, ...]]:
        count = len(self._model.tile_types[design.type].lattice.sides)
        if len(written) == cells:
            return [(value,) * count for value in written]
        if len(written) == cells * count:
            return [written[start : start + count] for start in range(0, len(written), count)]
        help = f"list {count}, clockwise from the top, or one for all of them"
        if cells > 1:
            help = f"list one for each of its {cells} cells, or {count} for each"
        self._report.error("bad-value", f"`{design.name}` lists {len(written)} `sides`", design.span, help)
        return []


def _around(cells: list[_Site], lattice: Lattice, part: str) -> Iterator[tuple[str, _Site]]:
    """The corners or the edges of each cell, so most of them more than once."""
    for cell in cells:
        corners = lattice.corners_of(cell.at)
        if part == "corners":
            for way, at in zip(lattice.corners, corners, strict=True):
                yield f"{cell.name} {way}", _Site(f"{cell.name} {way}", cell.at, at, (at,))
            continue
        for side, (way, step) in enumerate(lattice.sides.items()):
            name = f"{cell.name} {way}"
            yield name, _Site(name, cell.at, point(cell.at, step, 3), (corners[side - 1], corners[side]))


def _links(row: model.Zone, slots: list[PresentSlot]) -> Iterator[tuple[str, _Site]]:
    """The edges of a row are the links between its neighbours, and its slots are their corners."""
    pairs = list(pairwise(slots))
    if any(slot.neighbours is not None for slot in row.slots):
        listed = {one.listing: one for one in slots}
        pairs = [(one, listed[other]) for one in slots for other in one.slot.neighbours or () if other in listed]
    for one, other in pairs:
        low, high = sorted((one.number, other.number))
        site = _Site(f"{one.name}-{other.name}", (0, 0), (low, high), ((low, 1), (high, 1)))
        yield from ((name, site) for name in (site.name, f"{other.name}-{one.name}") if low != high)


def _index(laid: MapLayout, corners: dict[int, tuple[Pair, ...]]) -> None:
    laid.corners = corners
    for slot, own in corners.items():
        for corner in own:
            laid.at_corner.setdefault(corner, []).append(slot)


def _connect_cells(layout: Layout, zone: model.Zone, whole: Place) -> None:
    places = layout.places
    grid = whole.grid = dict(sorted((places[slot].at[::-1], slot) for slot in whole.slots))
    steps = sorted(step[::-1] for step in (zone.lattice.steps if zone.diagonals else zone.lattice.sides).values())
    for (row, column), slot in grid.items():
        near = [other for down, across in steps if (other := grid.get((row + down, column + across)))]
        places[slot].neighbours = tuple(sorted(near))
    whole.centre = whole.slots[0] if zone.map and zone.map.grows and whole.slots else middle(grid, zone.lattice)


def _connect_corners(layout: Layout, laid: MapLayout, cells: list[_Site]) -> None:
    joined: dict[int, set[int]] = {slot: set() for slot in laid.corners}
    for cell in cells:
        ring = [laid.at_point.get(corner) for corner in laid.lattice.corners_of(cell.at)]
        for one, other in pairwise([*ring, ring[0]]):
            if one and other:
                joined[one].add(other)
                joined[other].add(one)
    for slot, others in joined.items():
        layout.places[slot].neighbours = tuple(sorted(others))


def middle(grid: dict[Pair, int], lattice: Lattice) -> int:
    """The slot that is nearest to the middle of them all, or the first of several."""
    rows, columns = sum(row for row, _ in grid), sum(column for _, column in grid)

    def squared_distance(at: Pair) -> int:
        down, across = at[0] * len(grid) - rows, at[1] * len(grid) - columns
        return down * down + across * across + down * across * (lattice is HEX)

    return grid[min(grid, key=squared_distance)] if grid else NOTHING
