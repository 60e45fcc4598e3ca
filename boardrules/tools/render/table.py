"""The model of the table: a view, arranged for drawing. It is built from the view alone, so it can tell no secret."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby
from urllib.parse import quote

from attrs import evolve, frozen

from boardrules import View
from boardrules.engine.core.types import Kind
from boardrules.json_data import Json
from boardrules.tools.render.cards import Face, Fact, Paragraph
from boardrules.tools.render.components import Components, StoreLook
from boardrules.tools.render.looks import Badge, seat_badge
from boardrules.tools.render.words import tally
from boardrules.views import LastingView, MapView, PieceView, SeatView, SlotView, TileView, ViewPath, ZoneView

_STACKS = ("deck", "pile", "bag", "box")
_LONGEST_RUN = 4


@frozen
class Track:
    """A counter, or its supply."""

    look: StoreLook
    value: int
    length: int

    @property
    def badge(self) -> Badge:
        return self.look.badge


@frozen
class Contents:
    """What lies on a piece, a slot, a player's mat or the table."""

    tracks: tuple[Track, ...] = ()
    markers: tuple[Badge, ...] = ()
    """The shared variables whose value is this player or slot."""
    facts: tuple[Fact, ...] = ()
    zones: tuple["Zone", ...] = ()

    @property
    def lines(self) -> list[list["Zone"]]:
        """The zones that are given a `line`."""
        placed = sorted((zone for zone in self.zones if zone.line), key=lambda zone: zone.line or 0)
        return [list(zones) for _, zones in groupby(placed, lambda zone: zone.line)]

    @property
    def rest(self) -> list["Zone"]:
        return [zone for zone in self.zones if not zone.line and not zone.is_own_hand]

    @property
    def hands(self) -> list["Zone"]:
        return [zone for zone in self.zones if not zone.line and zone.is_own_hand]


@frozen
class Piece:
    key: str
    size: str
    badge: Badge
    """It has the piece's name, or that of its back if it is hidden."""
    face: Face | None
    contents: Contents
    copies: int = 1
    owner: int | None = None
    controller: int | None = None
    seat_mark: Badge | None = None
    """Whose it is, where that needs showing."""
    tile: TileView | None = None


@frozen
class Slot:
    key: str
    badge: Badge
    """It has the slot's name, without that of its zone."""
    is_named: bool
    """Whether it has a name or text of its own, and is more than a numbered space."""
    facts: tuple[Fact, ...]
    paragraphs: tuple[Paragraph, ...]
    pieces: tuple[Piece, ...]
    contents: Contents
    point: tuple[float, float] | None = None
    ends: tuple[tuple[float, float], ...] = ()
    under: tuple[str, ...] = ()


@frozen
class Zone:
    key: str
    badge: Badge
    kind: str
    """As it is declared, or `box`."""
    form: str
    """How it is drawn: as a `stack`, a `spread`, a `row` or a `grid`."""
    count: int
    room: str
    """The size of a place in it."""
    line: int | None
    columns: int | None
    offset: float
    pieces: tuple[Piece, ...]
    slots: tuple[Slot, ...]
    has_fixed_top: bool
    """Whether the first of its pieces is known to be the top one."""
    known: str
    """What is known to be among its hidden pieces."""
    is_own_hand: bool
    map: MapView | None = None

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        """For each cell of a map, by its key, its row and the half column in which it starts, from 1."""
        points = {slot.key: slot.point for slot in self.slots if slot.point and self.form == "grid"}
        rows, left = sorted({y for _, y in points.values()}), min((x for x, _ in points.values()), default=0)
        return {key: (rows.index(y) + 1, round(2 * (x - left)) + 1) for key, (x, y) in points.items()}

    @property
    def all_pieces(self) -> list[Piece]:
        return [*self.pieces, *(piece for slot in self.slots for piece in slot.pieces)]


@frozen
class Mat:
    seat: int
    key: str
    badge: Badge
    automatic: bool
    eliminated: bool
    contents: Contents


@frozen
class TableModel:
    game: str
    seat: int
    """Whose view it is. The public's comes after the last seat."""
    phases: tuple[str, ...]
    shared: Contents
    box: Zone
    supplies: tuple[Track, ...]
    lasting: tuple[LastingView, ...]
    mats: tuple[Mat, ...]
    """From the seat that is shown, clockwise."""
    copy_of: Mapping[ViewPath, ViewPath]
    """For each piece, the first in its place that looks the same."""

    def key(self, path: ViewPath) -> str:
        """The `key` of what is drawn for a part of the view, such as one that a move points to."""
        first: ViewPath = ()
        for step in path:
            first = self.copy_of.get((*first, step), (*first, step))
        return _key(first)


def build_table(components: Components, view: View) -> TableModel:
    return _TableBuilder(components, view).table()


def _key(path: ViewPath) -> str:
    return "/".join(quote(str(step), safe="", errors="replace") for step in path)


class _TableBuilder:
    def __init__(self, components: Components, view: View) -> None:
        self._components = components
        self._view = view
        self._copy_of: dict[ViewPath, ViewPath] = {}
        places: set[tuple[Kind, Json]] = {(Kind.PLAYER, seat.seat) for seat in view.seats}
        places |= {(Kind.SLOT, slot.name) for zone in view.zones.values() for slot in zone.slots}
        self._markers: dict[tuple[Kind, Json], list[Badge]] = {place: [] for place in places}

    def table(self) -> TableModel:
        view = self._view
        shared = evolve(
            view,
            counters={name: one for name, one in view.counters.items() if name not in self._components.counted_phases},
            variables={name: one for name, one in view.variables.items() if not self._place_marker(name, one)},
            zones={name: zone for name, zone in view.zones.items() if zone.kind != "box"},
        )
        return TableModel(
            game=view.game,
            seat=view.seat,
            phases=tuple(map(self._phase, view.phase)),
            shared=self._contents(shared, None),
            box=self._zone(view.zones["box"], None),
            supplies=self._tracks(view.supplies),
            lasting=view.lasting,
            mats=tuple(map(self._mat, view.seats[view.seat :] + view.seats[: view.seat])),
            copy_of=self._copy_of,
        )

    def _place_marker(self, name: str, value: Json) -> bool:
        """Puts a shared variable on its player or slot, if it can. Returns whether it is now shown somewhere."""
        look = self._components.stores[name]
        if look.kind in (Kind.PLAYER, Kind.SLOT) and (look.kind, value) in self._markers and not look.hidden:
            self._markers[look.kind, value].append(look.badge)
            return True
        return name in self._components.counted_phases

    def _phase(self, name: str) -> str:
        """As in `round 2`, or `score Hearts` for the phase that is declared as `score <suit>`."""
        before, _, rest = name.partition("<")
        slot, _, after = rest.partition(">")
        if not slot and name in self._view.repetitions:
            return f"{name} {self._view.repetitions[name]}"
        return f"{before}{self._view.variables.get(slot.partition(':')[0].strip(), slot)}{after}"

    def _mat(self, seat: SeatView) -> Mat:
        contents = self._contents(seat, seat.seat, self._markers[Kind.PLAYER, seat.seat])
        return Mat(seat.seat, _key(seat.path), seat_badge(seat.seat), seat.automatic, seat.eliminated, contents)

    def _contents(
        self, holder: View | SeatView | SlotView | PieceView, seat: int | None, markers: Sequence[Badge] = ()
    ) -> Contents:
        """`seat` is the player on whose mat it lies. A `hidden` zone shows while it holds something."""
        components = self._components
        variables = {
            name: f"seat {value}" if value is not None and look.kind is Kind.PLAYER else value
            for name, value in holder.variables.items()
            if not (look := components.stores[name]).hidden
        }
        zones = (
            zone for zone in holder.zones.values() if zone.count or not components.looks.declared(zone.name).hidden
        )
        return Contents(
            self._tracks(holder.counters),
            tuple(markers),
            components.builder.facts(variables),
            tuple(self._zone(zone, seat) for zone in sorted(zones, key=lambda zone: components.rank(zone.name))),
        )

    def _tracks(self, counters: Mapping[str, int]) -> tuple[Track, ...]:
        """A track with no end has the same length for all players: the next ten above the leader."""
        tracks = []
        for name, value in counters.items():
            look = self._components.stores[name]
            most = max(value, *(seat.counters.get(name, 0) for seat in self._view.seats))
            length = look.length if look.length and most <= look.length else max(10, most + -most % 10)
            tracks += [] if look.hidden else [Track(look, value, length)]
        return tuple(tracks)

    def _zone(self, zone: ZoneView, seat: int | None) -> Zone:
        components, look = self._components, self._components.looks.declared(zone.name)
        form = "stack" if zone.kind in _STACKS else zone.kind if zone.columns else "spread"
        return Zone(
            key=_key(zone.path),
            badge=components.badge(zone.name),
            kind=zone.kind,
            form=form,
            count=zone.count,
            room=components.rooms[zone.name],
            line=look.line,
            columns=zone.columns if form == "grid" else look.columns,
            offset=look.offset,
            pieces=self._pieces(zone.pieces, seat, 1 if form == "stack" else _LONGEST_RUN),
            slots=tuple(self._slot(zone.name, slot, seat) for slot in zone.slots),
            has_fixed_top=bool(zone.fixed_on_top),
            known=tally(Counter(zone.known).elements()),
            is_own_hand=zone.kind == "hand" and seat == self._view.seat,
            map=zone.map,
        )

    def _slot(self, zone: str, slot: SlotView, seat: int | None) -> Slot:
        components, name = self._components, slot.name.removeprefix(f"{zone} ")
        badge = evolve(components.badge(slot.name, components.looks.declared(zone).colour), name=name)
        neighbours: list[Json] = [other.removeprefix(f"{zone} ") for other in slot.neighbours]
        under: list[Json] = [other.removeprefix(f"{zone} ") for other in slot.under]
        return Slot(
            key=_key(slot.path),
            badge=badge,
            is_named=name == slot.name or bool(slot.text) or (len(name) > 4 and name[-1].isalpha()),
            facts=components.builder.facts(
                {**slot.fields, "next to": neighbours} | ({"under": under} if under else {})
            ),
            paragraphs=components.builder.paragraphs(slot.text, badge),
            pieces=self._pieces(slot.pieces, seat, _LONGEST_RUN),
            contents=self._contents(slot, seat, self._markers.get((Kind.SLOT, slot.name), ())),
            point=slot.point,
            ends=slot.ends,
            under=slot.under,
        )

    def _pieces(self, pieces: Sequence[PieceView], seat: int | None, longest_run: int) -> tuple[Piece, ...]:
        """Pieces that look the same share a key. A run of them longer than `longest_run` is drawn once."""
        firsts: dict[str, PieceView] = {}
        for one in pieces:
            # The `repr` of a piece has all that is seen of it, and not its path.
            self._copy_of[one.path] = firsts.setdefault(repr(one), one).path
        drawn = {one.path: self._piece(one, seat) for one in firsts.values()}
        found: list[Piece] = []
        for path, run in groupby(self._copy_of[one.path] for one in pieces):
            count = len(list(run))
            found += [evolve(drawn[path], copies=count)] if count > longest_run else [drawn[path]] * count
        return tuple(found)

    def _piece(self, piece: PieceView, seat: int | None) -> Piece:
        components, key, contents = self._components, _key(piece.path), self._contents(piece, seat)
        if piece.name is None:
            return Piece(key, components.sizes[piece.back or ""], components.backs[piece.back or ""], None, contents)
        face, whose = components.faces[piece.name], piece.owner if piece.controller is None else piece.controller
        size, badge, mark = components.sizes[face.back.name], face.frame, None if whose is None else seat_badge(whose)
        if size == "token":
            badge = evolve(face.picture[0], name=piece.name, colour=(mark or face.picture[0]).colour)
        elif whose == seat:
            mark = None
        return Piece(key, size, badge, face, contents, 1, piece.owner, piece.controller, mark, piece.tile)
