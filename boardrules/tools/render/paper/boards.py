"""Lays out the shared board and each player's mat, at the size of the pieces that lie on them. Lengths are in mm."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from math import ceil, sqrt

from attrs import Factory, define, evolve, frozen

from boardrules import Game
from boardrules.engine.core.grids import HEX
from boardrules.engine.core.model import BOX, Holding, Zone
from boardrules.engine.describe.naming import Namer
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.engine.state.layout import UNLIMITED, Place
from boardrules.internals import rulebook_of
from boardrules.rules.checker.appearance import COLOURS
from boardrules.rules.checker.artwork import Size
from boardrules.tools.render.cards import Fact, Paragraph
from boardrules.tools.render.components import Components
from boardrules.tools.render.looks import Badge, seat_badge
from boardrules.tools.render.paper.cutouts import TOKEN, Cutout
from boardrules.tools.render.paper.tiles import bounds, cell_size, on_paper

MARGIN, _TITLE, _CAPTION, _GAP = 5, 11, 6, 5
_STEP, _STEPS, _TAB = 18, 10, 14
_LONGEST_STRIP = 12
_LONGEST_TRACK = 30
"""A longer one has a row of units and a row of tens."""
_LARGEST_TOKEN = TOKEN[0] + 2
_WITH_TEXT: Size = (58, 54)


@frozen
class Space:
    kind: str
    """`slot`, `hex`, `corner`, `pile`, `step` or `caption`."""
    badge: Badge
    x: float
    y: float
    width: float
    height: float
    facts: tuple[Fact, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()
    is_marked: bool = False
    """Whether it is the step at which a track starts."""


@frozen(eq=False)
class Board:
    badge: Badge
    size: Size
    spaces: Sequence[Space]
    markers: Sequence[tuple[Badge, Badge | None]]
    """One for each row of its tracks, with the seat whose it is."""


@define
class _Block:
    """A zone or a track, with its spaces measured from its own corner."""

    spaces: list[Space]
    line: int | None = None
    markers: list[Badge] = Factory(list)
    is_edge: bool = False
    """Whether its cards can lie along the edge of a board, which a space for each would make too large for a table."""

    @property
    def size(self) -> Size:
        return max(one.x + one.width for one in self.spaces), max(one.y + one.height for one in self.spaces)


def _captioned(badge: Badge, spaces: list[Space], line: int | None = None) -> _Block:
    left, right = min(one.x for one in spaces), max(one.x + one.width for one in spaces)
    caption = Space("caption", badge, left, 0, max(right - left, 2.2 * len(badge.name) + 8), _CAPTION)
    return _Block([caption, *(evolve(one, y=one.y + _CAPTION) for one in spaces)], line)


def boards(game: Game, components: Components, cutouts: Sequence[Cutout]) -> list[Board]:
    """`cutouts` are all the game's pieces. Zones without slots are printed only beside some that have them."""
    builder = _BlockBuilder(game, components, cutouts)
    found, navy = [], COLOURS["navy"]
    for seat in (None, *range(builder.layout.seats)):
        slotted, piles, tracks = builder.blocks(seat)
        piles, mark = piles if slotted else [], None if seat is None else seat_badge(seat)
        tabs, piles = [one for one in piles if one.is_edge], [one for one in piles if not one.is_edge]
        if mark and (slotted or tracks):
            found.append(
                _arranged(evolve(mark, name=f"Seat {seat}"), mark, [*_lines(slotted), [*piles, *tracks], tabs])
            )
        elif not mark:
            lines = [*_lines([one for one in slotted if not one.is_edge]), [*piles, *tracks]]
            found += [_arranged(Badge(game.name, navy), None, lines)] if any(lines) else []
            found += (_strip(one.spaces[0].badge, one.spaces[1:]) for one in slotted if one.is_edge)
            found += [_strip(Badge("Decks and piles", navy), [one.spaces[0] for one in tabs])] if tabs else []
    return found


def _lines(blocks: list[_Block]) -> list[list[_Block]]:
    ordered = sorted(blocks, key=lambda block: (block.line is None, block.line))
    return [list(some) for _, some in groupby(ordered, lambda block: block.line)]


def _strip(badge: Badge, tabs: Sequence[Space]) -> Board:
    """A board of one row, with cards laid along its lower edge."""
    lefts = list(accumulate((one.width for one in tabs), initial=float(MARGIN)))
    spaces = [evolve(one, x=x, y=_TITLE + 2, height=_TAB) for x, one in zip(lefts, tabs, strict=False)]
    return Board(evolve(badge, name=badge.name.capitalize()), (lefts[-1] + MARGIN, _TITLE + _TAB + 4), spaces, ())


def _arranged(badge: Badge, seat: Badge | None, lines: list[list[_Block]]) -> Board:
    """The blocks of a line stand side by side while there is room."""
    blocks = [block for line in lines for block in line]
    widest = max(_STEP * _STEPS, *(block.size[0] for block in blocks))
    spaces: list[Space] = []
    x = y = bottom = 0.0
    for line in lines:
        x, y = 0, bottom
        for block in line:
            width, height = block.size
            if x + width > widest + 0.01:
                x, y = 0, bottom
            spaces += (evolve(one, x=one.x + x + MARGIN, y=one.y + y + _TITLE + 3) for one in block.spaces)
            x, bottom = x + width + _GAP, max(bottom, y + height + 3)
    size = max(one.x + one.width for one in spaces) + MARGIN, bottom + _TITLE + MARGIN
    return Board(badge, size, spaces, [(marker, seat) for block in blocks for marker in block.markers])


class _BlockBuilder:
    def __init__(self, game: Game, components: Components, cutouts: Sequence[Cutout]) -> None:
        rulebook = rulebook_of(game)
        self._rulebook = rulebook
        self._model, self._components = rulebook.model, components
        self.layout = rulebook.layouts[game.player_counts[-1]]
        self._namer = Namer(Evaluator(rulebook.program(()), self.layout, self.layout.start), None)
        self._sizes = {(one.design.type, one.size) for one in cutouts if one.design}

    def blocks(self, seat: int | None) -> tuple[list[_Block], list[_Block], list[_Block]]:
        """The zones with slots, the other zones and the tracks of a seat, or the shared ones."""
        holding, slotted, piles = Holding.SHARED if seat is None else Holding.PLAYER, [], []
        for index, place in enumerate(self.layout.places):
            zone = self._model.zones[place.zone]
            if index == BOX or place.whole != index or place.holding is not holding or seat not in (None, place.seat):
                continue
            if zone.kind == "hand" or self._components.looks.declared(zone.name).hidden:
                continue
            if zone.map and self._model.zones[place.zone if zone.map.base is None else zone.map.base].map:
                slotted += self._map(zone, place)
            elif place.slots:
                slotted.append(self._slotted(zone, place))
            elif zone.kind != "bag":
                width, height = self._room(zone)
                badge = self._components.badge(zone.name)
                is_edge = height > _LARGEST_TOKEN
                space = Space("pile", badge, 0, _CAPTION * (not is_edge), max(width, 36), _TAB if is_edge else 36)
                piles.append(_Block([space], is_edge=is_edge))
        return slotted, piles, list(self._tracks(holding, seat))

    def _room(self, zone: Zone) -> Size:
        types = {self._model.piece_types[index].name for index in zone.holds}
        sizes = [size for type, size in self._sizes if not types or type in types] or [TOKEN]
        return max(width for width, _ in sizes) + 2, max(height for _, height in sizes) + 2

    def _slotted(self, zone: Zone, place: Place) -> _Block:
        look, badge = self._components.looks.declared(zone.name), self._components.badge(zone.name)
        spaces = {index: self._slot(index, badge) for index in place.slots}
        width, height = self._room(zone)
        if max(width, height) <= _LARGEST_TOKEN:
            most = max(
                (cap for index in place.slots if (cap := self.layout.places[index].capacity) < UNLIMITED), default=1
            )
            across = ceil(sqrt(min(max(most, 1), 6)))
            width, height = 21 * across + 2, 21 * ceil(min(max(most, 1), 6) / across) + 2
        if any(one.paragraphs or len(one.facts) > 1 or len(one.badge.name) > 8 for one in spaces.values()):
            is_for_cards = bool(zone.holds) and height > 50
            width, height = (width, height) if is_for_cards else _WITH_TEXT
        columns = look.columns or (len(spaces) if len(spaces) * width <= 420 else max(1, int(400 // width)))
        cells = (
            {index: (row - 1, column - 1) for (row, column), index in place.grid.items()} if zone.kind != "row" else {}
        )
        placed = [
            evolve(space, x=(column + look.offset) * width, y=row * height, width=width, height=height)
            for at, (index, space) in enumerate(spaces.items())
            for row, column in [cells.get(index, divmod(at, columns))]
        ]
        is_plain = zone.kind == "row" and not look.columns and not any(one.facts or one.paragraphs for one in placed)
        is_edge = (
            is_plain and height > _WITH_TEXT[1] and place.holding is Holding.SHARED and len(placed) <= _LONGEST_STRIP
        )
        return evolve(_captioned(badge, placed, look.line), is_edge=is_edge)

    def _map(self, zone: Zone, place: Place) -> list[_Block]:
        """Its cells, with its corners on them. One that grows needs no board, and edges are the lines of the cells."""
        if not zone.map or zone.map.base is not None or zone.map.grows or not place.slots:
            return []
        layout, lattice, badge = self.layout, zone.lattice, self._components.badge(zone.name)
        size, spaces = cell_size(self._rulebook, place.zone), list[Space]()
        is_tiled = any(place.zone in tile.grids for tile in layout.tiles.values())
        parts = [(whole, laid) for whole, laid in layout.maps.items() if laid.base == place.whole != whole]
        if lattice is not HEX and not is_tiled and not parts:
            return [self._slotted(zone, place)]
        slots = {index: self._slot(index, badge) for index in place.slots}
        if not is_tiled and any(one.paragraphs for one in slots.values()):
            size = _WITH_TEXT[0]
        for index, space in slots.items():
            (x, y), (width, height) = bounds(on_paper(lattice, lattice.corners_of(layout.places[index].at), size))
            spaces.append(evolve(space, kind="hex" if lattice is HEX else "slot", x=x, y=y, width=width, height=height))
        for whole, laid in parts:
            for index, at in laid.points.items():
                space = self._slot(index, self._components.badge(self._model.zones[layout.places[whole].zone].name))
                ((x, y),), side = on_paper(lattice, [at], size), 22 if space.facts or space.paragraphs else 6
                if laid.part == "corners" or side > 6:
                    spaces.append(evolve(space, kind="corner", x=x - side / 2, y=y - side / 2, width=side, height=side))
        (left, top), _ = bounds((one.x, one.y) for one in spaces)
        spaces = [evolve(one, x=one.x - left, y=one.y - top) for one in spaces]
        return [_captioned(badge, spaces, self._components.looks.declared(zone.name).line)]

    def _slot(self, index: int, zone: Badge) -> Space:
        place, builder, fields = self.layout.places[index], self._components.builder, self._model.fields
        slot = place.slot
        assert slot
        values = {
            fields[one].name: self._namer.data(self.layout.slot_fields[one][index], fields[one].type)
            for one in slot.fields
            if index in self.layout.slot_fields[one]
        }
        values |= slot.notes
        if any(other.neighbours is not None for other in self._model.zones[place.zone].slots):
            values["next to"] = [self._slot_name(self.layout.places[other]) for other in place.neighbours]
        look = builder.looks.badge(place.label, zone.colour)
        badge, facts = (
            evolve(look, name=self._slot_name(place)),
            tuple(one for one in builder.facts(values) if one.value),
        )
        return Space("slot", badge, 0, 0, 0, 0, facts, builder.paragraphs(slot.text, badge))

    def _slot_name(self, place: Place) -> str:
        return (place.slot.name if place.slot else "") or place.label.rpartition(" ")[2]

    def _tracks(self, holding: Holding, seat: int | None) -> Iterator[_Block]:
        """For the counters that are not printed as tokens."""
        for index, cell in enumerate(self.layout.cells):
            store, (low, _, supply) = self._model.stores[cell.store], self.layout.bounds[cell.store]
            if cell.holding is not holding or seat not in (None, cell.holder) or store.internal or not store.counts:
                continue
            is_loose = any(holder.kind in (Holding.PIECE, Holding.SLOT) for holder in store.holders)
            member = self._model.symbols[cell.symbol] if store.symbols else ""
            look = self._components.stores[f"{member} {store.name}".lstrip()]
            if supply is None and not is_loose and not look.hidden:
                start = self.layout.start.cells[index]
                yield _track(
                    look.badge,
                    low if -_LONGEST_TRACK < low < 0 else 0,
                    look.length,
                    start if isinstance(start, int) else 0,
                )


def _track(badge: Badge, low: int, high: int | None, start: int) -> _Block:
    if high is not None and high - low <= _LONGEST_TRACK:
        steps, starts, rows = list(range(low, high + 1)), [start - low], 1
    else:
        rows = min(len(str(max(high or 0, start, 10))), 5)
        steps = [digit * 10**row for row in range(rows) for digit in range(10)]
        starts = [10 * row + start // 10**row % 10 for row in range(rows)]
    # Eleven steps, as from 0 to 10, are squeezed into one row.
    across = _STEPS + (len(steps) == _STEPS + 1)
    width = _STEP * _STEPS / across
    spaces = [
        Space(
            "step",
            evolve(badge, name=str(step)),
            at % across * width,
            at // across * _STEP,
            width,
            _STEP,
            is_marked=at in starts,
        )
        for at, step in enumerate(steps)
    ]
    return evolve(_captioned(badge, spaces), markers=[badge] * rows)
