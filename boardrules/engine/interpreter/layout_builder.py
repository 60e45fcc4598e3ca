"""Lays a game out for one player count, and finds the mistakes that show only then."""

from collections.abc import Iterator
from typing import NoReturn, cast

from boardrules.engine.core import model
from boardrules.engine.core.code import THIS, Const, Expr, Local, Op, subexpressions
from boardrules.engine.core.grids import SQUARE, letters
from boardrules.engine.core.model import BOX, CONTROLLER, OWNER, Holder, Holding, slot_label
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.describe.naming import Namer
from boardrules.engine.interpreter import movement
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.engine.interpreter.map_builder import MapBuilder, PresentSlot, middle
from boardrules.engine.state import knowledge, references
from boardrules.engine.state.layout import UNLIMITED, Cell, Layout, Place
from boardrules.engine.state.machine import Fault, supply
from boardrules.engine.state.position import Position
from boardrules.errors import Report
from boardrules.limits import MOST_PIECES, MOST_SLOTS
from boardrules.spans import Span

MOST_CELLS = 1_000_000
MOST_AUTOMATIC = 30


class _TooEarly(Exception):
    """A setting has read something that is not laid out yet."""


class _Unavailable:
    """Stands in for what is not laid out yet, so that a setting which needs it is caught."""

    def __getattr__(self, name: str) -> NoReturn:
        raise _TooEarly

    def __getitem__(self, key: object) -> NoReturn:
        raise _TooEarly


class _Abandoned(Exception):
    """The game is too large to lay out, and that has been reported."""


def lay_out(program: Program, players: int, report: Report) -> Layout:
    """The layout for a player count. It is complete only if no error was reported."""
    builder = _LayoutBuilder(program, players, report)
    try:
        builder.lay()
    except _Abandoned:
        assert report.failed
    return builder.layout


class _LayoutBuilder(Evaluator):
    def __init__(self, program: Program, players: int, report: Report) -> None:
        super().__init__(program, Layout(players), cast(Position, _Unavailable()))
        self._report = report
        self._fields_read: dict[int, set[int] | None] = {}
        self._settings: dict[tuple[int, int, Datum], Datum] = {}

    def lay(self) -> None:
        layout, model = self.layout, self.model
        layout.place_of = layout.cell_of = layout.fields = cast(Datum, _Unavailable())
        layout.seats = layout.players + self._count(model.automatic_players, 0, MOST_AUTOMATIC)
        layout.public, layout.everyone = 1 << layout.seats, (2 << layout.seats) - 1
        layout.clockwise = [(*range(first, layout.seats), *range(first)) for first in range(layout.seats)]
        counts = {formula: self._count(formula, 1, MOST_PIECES) for formula in {one.copies for one in model.designs}}
        copies = [counts[design.copies] for design in model.designs]
        self._maps = MapBuilder(model, copies, self._report, self._setting, self._count)
        homes = self._lay_places(self._maps.shapes(self._shape), copies)
        self._maps.finish(layout)
        self._count_cells()
        self._lay_cells()
        layout.unordered = frozenset(index for index, place in enumerate(layout.places) if not place.ordered)
        held = (*layout.held_cells, *layout.held_places)
        layout.marked_pieces = frozenset(holder for holding, holder in held if holding is Holding.PIECE)
        layout.owner_cells = {
            layout.cells[cell].holder: (cell, layout.cell_of[CONTROLLER, Holding.PIECE, layout.cells[cell].holder])
            for cell in layout.store_cells[OWNER]
        }
        self.position = layout.start
        self._deal(homes)
        self._maps.check_homes(layout)

    def _error(self, message: str, span: Span, help: str) -> None:
        self._report.error("bad-value", message, span, help)

    def _refuse(self, things: str, span: Span, most: int) -> NoReturn:
        self._report.error("too-many", f"the game has too many {things}", span, f"the most is {most:,}")
        raise _Abandoned

    def _setting(self, formula: int | None, default: Datum, seat: int = NOTHING, this: int = NOTHING) -> Datum:
        if formula is None:
            return default
        self.evaluations, span = 0, self.program.functions[formula].span
        try:
            return self.use(formula, seat, this=this)
        except _TooEarly:
            self._error(
                "this depends on how play goes",
                span,
                "it may depend only on `player count` and options, not on a value that some text modifies",
            )
        except Fault as fault:
            self._error(str(fault), span, f"check it for a player count of {self.layout.players}")
        return default

    def _count(self, formula: int | None, default: int, most: int) -> int:
        count: int = self._setting(formula, default)
        if formula is not None and not 0 <= count <= most:
            code, span = "bad-value" if count < 0 else "too-many", self.program.functions[formula].span
            self._report.error(code, f"this comes to {count}", span, f"it must be from 0 to {most:,}")
            return default
        return count

    def _shape(self, zone: model.Zone) -> tuple[int, list[PresentSlot]]:
        """A zone's columns, and its slots at this player count."""
        listed = {slot.name.casefold(): index for index, slot in enumerate(zone.slots)}
        columns, names = len(zone.slots), [slot.name for slot in zone.slots]
        if zone.plain_slot:
            columns = self._count(zone.columns, 1, MOST_SLOTS)
            rows = self._count(zone.rows, 1, MOST_SLOTS // max(1, columns))
            cells = (divmod(index, columns) for index in range(columns * rows))
            names = [f"{letters(column)}{row + 1}" if zone.kind == "grid" else str(column + 1) for row, column in cells]
            for slot in zone.slots:
                if not slot.name.isdigit() if zone.kind == "row" else slot.name.casefold() not in names:
                    help = "a row with a `size` numbers its slots, and a grid names them as in `b3`"
                    self._error(f"this zone has no slot `{slot.name}`", slot.span, help)
        slots: list[PresentSlot] = []
        for number, name in enumerate(names, 1):
            index = listed.get(name.casefold(), NOTHING)
            declared = zone.slots[index] if index != NOTHING else zone.plain_slot
            if declared and self._setting(declared.present, True):
                slots.append(PresentSlot(number if zone.kind == "grid" else len(slots) + 1, index, name, declared))
        return max(1, columns) if zone.slotted else 0, slots

    def _holders(self, holder: Holder) -> Iterator[int]:
        layout, designs = self.layout, self.model.designs
        if holder.kind is Holding.SHARED:
            yield NOTHING
        elif holder.kind is Holding.PLAYER:
            yield from range(layout.seats)
        elif holder.kind is Holding.PIECE:
            # Resampling trades designs among pieces with one back, so each of those needs all that any has.
            backs = {design.back for design in designs if not holder.members or design.type in holder.members}
            pieces = enumerate(layout.start.design)
            yield from (piece for piece, design in pieces if designs[design].back in backs)
        else:
            places = list(enumerate(layout.places))
            yield from (
                index for index, place in places if place.slot and (not holder.members or place.zone in holder.members)
            )

    def _lay_places(self, shapes: list[tuple[int, list[PresentSlot]]], copies: list[int]) -> list[int]:
        """Zones that pieces and slots carry come last, since where pieces start decides how many there are."""
        layout = self.layout
        layout.place_of = {}
        for kinds in ((Holding.SHARED, Holding.PLAYER), (Holding.PIECE,), (Holding.SLOT,)):
            for index, zone in enumerate(self.model.zones):
                for holder in self._holders(zone.holder) if zone.holder.kind in kinds else ():
                    self._add_zone(index, holder, *shapes[index])
            if Holding.SHARED in kinds:
                self._lay_fields()
                homes = self._lay_pieces(copies)
        self._finish_places()
        return homes

    def _add_zone(self, index: int, holder: int, columns: int, slots: list[PresentSlot]) -> None:
        layout, zone, whole = self.layout, self.model.zones[index], len(self.layout.places)
        if whole + len(slots) > MOST_PIECES:
            self._refuse("zones and slots", zone.span, MOST_PIECES)
        holding = zone.holder.kind
        seat = (
            holder if holding is Holding.PLAYER else layout.places[holder].seat if holding is Holding.SLOT else NOTHING
        )
        watchers = self._watchers(zone.seen_by, seat)
        capacity = self._count(zone.capacity, 1 if columns else UNLIMITED, UNLIMITED)
        ordered = zone.kind in ("deck", "pile")
        place = Place(index, zone.name, holding, holder, seat, watchers, whole, capacity, ordered, columns=columns)
        place.slots = tuple(range(whole + 1, whole + 1 + len(slots)))
        layout.places.append(place)
        layout.place_of[(index,) if holding is Holding.SHARED else (index, holder)] = whole
        layout.held_places.setdefault((holding, holder), []).append(whole)
        for number, listing, name, slot in slots:
            layout.named_slots[whole, listing] = len(layout.places)
            label = f"{zone.name} {name}" if zone.map else slot_label(zone.name, name)
            room = self._count(slot.capacity, capacity, UNLIMITED)
            layout.places.append(
                Place(index, label, holding, holder, seat, watchers, whole, room, slot=slot, number=number)
            )

    def _watchers(self, seen_by: model.Audience, seat: int) -> int:
        if seen_by == "everyone":
            return self.layout.everyone
        if seen_by == "others" and seat != NOTHING:
            return (1 << self.layout.seats) - 1 ^ 1 << seat
        return 1 << seat if seen_by == "owner" and seat != NOTHING else 0

    def _lay_fields(self) -> None:
        designs, fields = self.model.designs, self.model.fields
        formulas = dict.fromkeys((field, formula) for design in designs for field, formula in design.fields.items())
        values = {(field, formula): self._setting(formula, fields[field].type.blank) for field, formula in formulas}
        columns = self.layout.fields = [[field.type.blank] * len(designs) for field in fields]
        for index, design in enumerate(designs):
            for printed in design.fields.items():
                columns[printed[0]][index] = values[printed]

    def _of_design(self, formula: int | None, default: Datum, seat: int, design: int) -> Datum:
        """A setting that reads only a design's fields is worked out once for all that print the same."""
        if formula is None:
            return default
        if formula not in self._fields_read:
            self._fields_read[formula] = _fields_read(self.program.functions[formula].body)
        read = self._fields_read[formula]
        key = (formula, seat, design if read is None else tuple([self.layout.fields[one][design] for one in read]))
        if key not in self._settings:
            self._settings[key] = self._setting(formula, default, seat, design)
        return self._settings[key]

    def _lay_pieces(self, copies: list[int]) -> list[int]:
        """A design that starts in a player's zone has its copies for each player."""
        designs, homes = list[int](), list[int]()
        for index, design in enumerate(self.model.designs):
            for text, check in self.model.piece_types[design.type].checks:
                if not self._of_design(check, True, NOTHING, index):
                    help = f"see the check at {self.program.functions[check].span}"
                    self._report.error("failed-check", f"`{design.name}` fails the check `{text}`", design.span, help)
            places = dict.fromkeys(self._of_design(design.home, BOX, seat, index) for seat in range(self.layout.seats))
            for place in places:
                designs += [index] * copies[index]
                homes += [BOX if place == NOTHING else place] * copies[index]
            if len(designs) > MOST_PIECES:
                self._refuse("pieces", design.span, MOST_PIECES)
        self.layout.start = Position([], 0, tuple(designs))
        return homes

    def _finish_places(self) -> None:
        layout, fields = self.layout, self.model.fields
        layout.slot_fields = [{} for _ in fields]
        for index, place in enumerate(layout.places):
            zone, whole = self.model.zones[place.zone], layout.places[place.whole]
            place.stream = Namer(self, None).place(place.whole) if place.holding <= Holding.PLAYER else zone.name
            if place.slot:
                for field, formula in place.slot.fields.items():
                    layout.slot_fields[field][index] = self._setting(formula, fields[field].type.blank, place.seat)
            else:
                place.source = self._setting(zone.refill_from, NOTHING, place.seat)
                if zone.map:
                    self._maps.connect(layout, whole)
                else:
                    _connect(layout, zone, whole)
                if place.columns:
                    place.capacity = sum(layout.places[slot].capacity for slot in place.slots)

    def _count_cells(self) -> None:
        total = 0
        for store in self.model.stores:
            total += sum(1 for each in store.holders for _ in self._holders(each)) * (len(store.symbols) or 1)
            if total > MOST_CELLS:
                self._refuse("counters and variables, counting one for each holder", store.span, MOST_CELLS)

    def _lay_cells(self) -> None:
        layout, cells = self.layout, list[Datum]()
        cell_of = {}
        for index, store in enumerate(self.model.stores):
            bounds = (
                self._setting(store.low, 0),
                self._setting(store.high, 1 << 63),
                self._setting(store.supply, None),
            )
            layout.bounds.append(bounds)
            layout.store_cells.append([])
            for holding, holder in ((each.kind, one) for each in store.holders for one in self._holders(each)):
                seat = holder if holding is Holding.PLAYER else NOTHING
                start = self._setting(store.start, max(bounds[0], 0) if store.counts else store.type.blank, seat)
                if store.counts and not bounds[0] <= start <= bounds[1]:
                    self._error(
                        f"`{store.name}` starts at {start}, outside its bounds",
                        store.span,
                        "change its `start`, `min` or `max`",
                    )
                for symbol in store.symbols or (NOTHING,):
                    cell_of[index, holding, *(key for key in (symbol, holder) if key != NOTHING)] = len(cells)
                    layout.store_cells[index].append(len(cells))
                    layout.held_cells.setdefault((holding, holder), []).append(len(cells))
                    layout.cells.append(Cell(index, holding, holder, symbol, self._watchers(store.seen_by, seat)))
                    cells.append(start)
            if store.type.kind is Kind.PIECE:
                layout.piece_variables += layout.store_cells[index]
        layout.cell_of, layout.start = cell_of, Position(cells, len(layout.places), layout.start.design)

    def _deal(self, homes: list[int]) -> None:
        layout, position = self.layout, self.position
        piles: dict[int, list[int]] = {}
        for piece, home in enumerate(homes):
            place = self._starting_place(piece, home, piles)
            piles.setdefault(place, []).append(piece)
            layout.homes.append(place)
            movement.arrive(self, piece, place)
        for place, pieces in piles.items():
            position.piles[place], kind = tuple(pieces), self.model.zones[layout.places[place].zone].kind
            if kind == "pile":
                position.ends[place] = (len(pieces), 0)
            if kind in ("hand", "area"):
                knowledge.know_only(self, place, [[position.design[piece] for piece in pieces]] * (layout.seats + 1))
            elif kind not in ("deck", "bag") and layout.places[place].watchers != layout.everyone:
                position.seen.update(dict.fromkeys(pieces, layout.everyone & ~layout.places[place].watchers))
        references.track(self, references.held(self))
        for store, cells in zip(self.model.stores, layout.store_cells, strict=True):
            if store.supply is not None and any(supply(self, cell) < 0 for cell in cells[: len(store.symbols) or 1]):
                self._error(f"`{store.name}` starts with more than its supply", store.span, "raise its `supply`")

    def _starting_place(self, piece: int, home: int, piles: dict[int, list[int]]) -> int:
        places, design = self.layout.places, self.design(piece)
        holds = self.model.zones[places[home].zone].holds
        spaces = places[home].slots if places[home].columns else (home,)
        place = next((space for space in spaces if len(piles.get(space, ())) < places[space].capacity), None)
        if place is None or (holds and design.type not in holds):
            why = "has no room for" if place is None else "does not hold pieces like"
            self._error(f"`{places[home].label}` {why} `{design.name}`", design.span, "change where it `starts in`")
            return BOX
        return place


def _fields_read(body: Expr) -> set[int] | None:
    """The fields of `this` that an expression reads, or `None` if it uses `this` in some other way."""
    parts, this = subexpressions(body), Local(THIS)
    fields = [part.args[0] for part in parts if isinstance(part, Op) and part.name == "field" and part.args[1] == this]
    return {field.value for field in fields if isinstance(field, Const)} if len(fields) == parts.count(this) else None


def _connect(layout: Layout, zone: model.Zone, whole: Place) -> None:
    """Slots that list their neighbours are joined both ways. Otherwise neighbours go by position."""
    places = layout.places
    cells = ((divmod(places[slot].number - 1, whole.columns), slot) for slot in whole.slots)
    at = whole.grid = {(row + 1, column + 1): slot for (row, column), slot in cells}
    whole.centre = middle(at, SQUARE)
    for (row, column), slot in at.items():
        places[slot].at = column, row
    joined: dict[int, set[int]] = {slot: set() for slot in whole.slots}
    if any(slot.neighbours is not None for slot in zone.slots):
        for slot in whole.slots:
            declared = places[slot].slot
            for listing in (declared and declared.neighbours) or ():
                if (other := layout.named_slots.get((whole.whole, listing))) is not None:
                    joined[slot].add(other)
                    joined[other].add(slot)
    else:
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0)] + [(1, 1), (1, -1), (-1, 1), (-1, -1)] * zone.diagonals
        for (row, column), slot in at.items():
            joined[slot].update(at[near] for down, across in steps if (near := (row + down, column + across)) in at)
    for slot, others in joined.items():
        places[slot].neighbours = tuple(sorted(others))
