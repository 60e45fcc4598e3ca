"""The model of the table: a view, arranged for drawing. It is built from what one seat knows, so it tells no secret."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from urllib.parse import quote

from attrs import Factory, evolve, frozen

from boardrules import State, View
from boardrules.engine.core.types import Kind
from boardrules.json_data import Json
from boardrules.rules.loader.nodes import plain
from boardrules.tools.render.cards import Face, Fact, Paragraph
from boardrules.tools.render.components import Components, StoreLook
from boardrules.tools.render.current_values import CurrentValues, current_values
from boardrules.tools.render.hints import summary
from boardrules.tools.render.looks import Badge, seat_badge
from boardrules.tools.render.map_geometry import Box, Network, TileShape, angle, around, borders, network, tile_shape
from boardrules.tools.render.words import tally
from boardrules.views import LastingView, MapView, PieceView, SeatView, SlotView, TileView, ViewPath, ZoneView
from boardrules.wording.english import with_s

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

    @property
    def noun(self) -> str:
        """Its name after its value."""
        return self.look.singular if self.value == 1 and self.look.singular else self.badge.name


@frozen
class Contents:
    """What lies on a piece, a slot, a player's mat or the table."""

    tracks: tuple[Track, ...] = ()
    markers: tuple[Badge, ...] = ()
    """The shared variables whose value is this player or slot."""
    facts: tuple[Fact, ...] = ()
    zones: tuple["Zone", ...] = ()
    players: tuple[tuple[str, Badge], ...] = ()
    """Each of its variables that holds a player, with that player."""
    captions: Mapping[str, str] = Factory(dict)
    """The words for each of those, as in `Red is owner`."""

    @property
    def claimed_by(self) -> Badge | None:
        return self.players[0][1] if self.players else None

    @property
    def families(self) -> list[tuple[str, list[Track]]]:
        """Its tracks, with those that differ only by an icon under one name. The others come singly, under none."""
        runs = groupby(self.tracks, lambda track: track.look.family if track.badge.has_icon else "")
        return [(name, list(tracks)) for name, tracks in runs]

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
    shape: TileShape | None = None
    changes: tuple[tuple[str, Fact], ...] = ()
    """Each printed field that is now otherwise, with the value that stands for it."""
    whose: str = ""
    """The name of the player of `seat_mark`."""
    names: Sequence[str] = ()
    """Those of all the seats."""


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

    @property
    def angle(self) -> int:
        return angle(*self.ends) if self.ends else 0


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
    parts: tuple["Zone", ...] = ()
    """The zones of its edges and corners, which are drawn on it."""
    network: Network | None = None
    """For a row whose slots list their neighbours."""
    sides: tuple[tuple[Badge | None, str, tuple[Piece, ...]], ...] = ()
    """For a shared area of players' pieces: each player's, under their name, with those of the seat shown last."""
    borders: tuple["Border", ...] = ()
    called: str = ""
    """What players call it, if not by its name."""
    counted: str = ""
    """What its count is of, if it holds only players' tokens of one type, which show no name."""

    @property
    def box(self) -> Box:
        return around(self.map.cell if self.map else "square", _middles(self.slots, self.columns))

    @property
    def legend(self) -> list[Badge]:
        """What the sides of its tiles show."""
        return list(dict.fromkeys(one.shows for piece in self.all_pieces if piece.shape for one in piece.shape.wedges))

    @property
    def twins(self) -> set[str]:
        """The names that are in several of its slots, so that a move has to give the slot."""
        names = Counter(name for slot in self.slots for name in {piece.badge.name for piece in slot.pieces})
        return {name for name, count in names.items() if count > 1}

    @property
    def all_pieces(self) -> list[Piece]:
        return [*self.pieces, *(piece for slot in self.slots for piece in slot.pieces)]


@frozen
class Border:
    """The outer sides of a grid that are one player's."""

    badge: Badge
    """It has the player's name."""
    slots: tuple[str, ...]
    path: str


@frozen
class Mat:
    seat: int
    key: str
    badge: Badge
    name: str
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
    lasting: tuple[str, ...]
    """A sentence for each lasting hook."""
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


def build_table(
    components: Components, view: View, current: CurrentValues | None = None, names: Sequence[str] = ()
) -> TableModel:
    """Without `current`, cards are as they are printed. Without `names`, players go by their seats."""
    return _TableBuilder(components, view, current or CurrentValues(), names).table()


def table_of(components: Components, state: State, view: View) -> TableModel:
    """The table as the one whose view it is sees it now, with names and current values."""
    return build_table(components, view, current_values(state, view.seat), state.names)


def _key(path: ViewPath) -> str:
    return "/".join(quote(str(step), safe="", errors="replace") for step in path)


class _TableBuilder:
    def __init__(self, components: Components, view: View, current: CurrentValues, names: Sequence[str]) -> None:
        self._current = current
        self._names = names or [f"seat {seat.seat}" for seat in view.seats]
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
            lasting=self._current.lasting or tuple(map(self._lasting, view.lasting)),
            mats=tuple(map(self._mat, view.seats[view.seat :] + view.seats[: view.seat])),
            copy_of=self._copy_of,
        )

    def _lasting(self, hook: LastingView) -> str:
        return f"In force{'' if hook.seat is None else f' for {self._names[hook.seat]}'}: {hook.text}"

    def _place_marker(self, name: str, value: Json) -> bool:
        """Puts a shared variable on its player or slot, if it can. Returns whether it is now shown somewhere."""
        look = self._components.stores[name]
        if look.kind in (Kind.PLAYER, Kind.SLOT) and (look.kind, value) in self._markers and not look.hidden:
            is_of_a_phase = name in self._components.phase_variables
            caption = self._components.called.get(name) or "current " * is_of_a_phase + look.badge.name
            self._markers[look.kind, value].append(evolve(look.badge, name=caption))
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
        numbers = self._current.numbers
        shown = self._measured(self._components.shown_values, numbers.get(seat.seat, {}), [*numbers.values()])
        contents = evolve(contents, tracks=contents.tracks + shown)
        badge, name = seat_badge(seat.seat), self._names[seat.seat]
        return Mat(seat.seat, _key(seat.path), badge, name, seat.automatic, seat.eliminated, contents)

    def _contents(
        self, holder: View | SeatView | SlotView | PieceView, seat: int | None, markers: Sequence[Badge] = ()
    ) -> Contents:
        """`seat` is the player on whose mat it lies. A `hidden` zone shows while it holds something."""
        components = self._components
        variables = {name: value for name, value in holder.variables.items() if not components.stores[name].hidden}
        players = {
            name: value
            for name, value in variables.items()
            if isinstance(value, int) and components.stores[name].kind is Kind.PLAYER
        }
        if isinstance(holder, PieceView) and holder.could_be:
            variables["hints say"] = summary(holder.could_be, components.faces)
        zones = (
            zone
            for zone in holder.zones.values()
            if zone.count or zone.map or not components.looks.declared(zone.name).hidden
        )
        drawn = [self._zone(zone, seat) for zone in sorted(zones, key=lambda zone: components.rank(zone.name))]
        return Contents(
            self._tracks(holder.counters),
            tuple(markers),
            components.builder.facts(variables | {name: self._names[one] for name, one in players.items()}),
            tuple(_with_parts(zone, drawn) for zone in drawn),
            tuple((name, seat_badge(one)) for name, one in players.items()),
            {name: self._caption(name, self._names[one]) for name, one in players.items()},
        )

    def _caption(self, variable: str, player: str) -> str:
        called = self._components.called.get(variable)
        return f"{player}'s {called}" if called else f"{player} is {variable}"

    def _tracks(self, counters: Mapping[str, int]) -> tuple[Track, ...]:
        return self._measured(self._components.stores, counters, [seat.counters for seat in self._view.seats])

    @staticmethod
    def _measured(
        looks: Mapping[str, StoreLook], counters: Mapping[str, int], everyones: Sequence[Mapping[str, int]]
    ) -> tuple[Track, ...]:
        """A track with no end has the same length for all players: the next ten above the leader."""
        tracks = []
        for name, value in counters.items():
            look = looks[name]
            most = max(value, *(one.get(name, 0) for one in everyones))
            length = look.length if look.length and most <= look.length else max(10, most + -most % 10)
            tracks += [] if look.hidden else [Track(look, value, length)]
        return tuple(tracks)

    def _zone(self, zone: ZoneView, seat: int | None) -> Zone:
        components, look = self._components, self._components.looks.declared(zone.name)
        form = "stack" if zone.kind in _STACKS else zone.kind if zone.columns else "spread"
        pieces = self._pieces(zone.pieces, seat, 1 if form == "stack" else _LONGEST_RUN)
        is_linked = not zone.map and any(slot.neighbours for slot in zone.slots)
        drawn = Zone(
            key=_key(zone.path),
            badge=components.badge(zone.name),
            kind=zone.kind,
            form=form,
            count=zone.count,
            room=components.rooms[zone.name],
            line=look.line,
            columns=zone.columns if form == "grid" else look.columns,
            offset=look.offset,
            pieces=pieces,
            slots=tuple(self._slot(zone.name, slot, seat) for slot in zone.slots),
            has_fixed_top=bool(zone.fixed_on_top),
            known=tally(Counter(zone.known).elements()),
            is_own_hand=zone.kind == "hand" and seat == self._view.seat,
            map=zone.map,
            network=network({slot.name: slot.neighbours for slot in zone.slots}) if is_linked else None,
            sides=self._sides(pieces) if form == "spread" and len(zone.path) == 2 else (),
            called=components.called.get(zone.name, ""),
            counted=self._counted(zone, pieces),
        )
        return evolve(drawn, borders=self._borders(zone, drawn)) if form == "grid" else drawn

    def _counted(self, zone: ZoneView, pieces: Sequence[Piece]) -> str:
        types = {
            self._components.type_of(one.badge.name) if one.size == "token" and one.seat_mark else "" for one in pieces
        }
        noun = types.pop() if len(types) == 1 else ""
        if not noun or noun in (self._components.called.get(zone.name) or zone.name):
            return ""
        return noun if zone.count == 1 else with_s(noun)

    def _borders(self, zone: ZoneView, drawn: Zone) -> tuple[Border, ...]:
        claims = self._current.borders.get(plain(zone.name), {})
        at = dict(zip((slot.name for slot in zone.slots), _middles(drawn.slots, drawn.columns), strict=True))
        own = {seat: [name for name in names if name in at] for seat, names in claims.items()}
        points = {seat: [at[name] for name in names] for seat, names in own.items()}
        return tuple(
            Border(
                evolve(seat_badge(seat), name=self._names[seat]),
                tuple(name.removeprefix(f"{zone.name} ") for name in own[seat]),
                path,
            )
            for seat, path in borders(zone.map.cell if zone.map else "square", [*at.values()], points).items()
        )

    def _sides(self, pieces: Sequence[Piece]) -> tuple[tuple[Badge | None, str, tuple[Piece, ...]], ...]:
        if not any(piece.seat_mark for piece in pieces):
            return ()
        seats = sorted(range(len(self._view.seats)), key=lambda seat: seat == self._view.seat)
        sides = [(None, ""), *((seat_badge(seat), self._names[seat]) for seat in seats)]
        found = ((mark, name, tuple(one for one in pieces if one.seat_mark == mark)) for mark, name in sides)
        return tuple(side for side in found if side[2])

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
            self._copy_of[one.path] = firsts.setdefault(repr((one, self._current.changes.get(one.path))), one).path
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
        if piece.tile:
            # Its drawing shows which way it faces.
            contents = evolve(contents, facts=tuple(fact for fact in contents.facts if fact.name != "facing"))
        face, whose = components.faces[piece.name], piece.owner if piece.controller is None else piece.controller
        size, badge, mark = components.sizes[face.back.name], face.frame, None if whose is None else seat_badge(whose)
        if size == "token":
            badge = evolve(face.picture[0], name=piece.name, colour=(mark or face.picture[0]).colour)
        elif whose == seat:
            mark = None
        return evolve(
            Piece(key, size, badge, face, contents, 1, piece.owner, piece.controller, mark, piece.tile),
            shape=tile_shape(piece.tile, components.looks) if piece.tile else None,
            changes=tuple(
                (one.field, fact)
                for one in self._current.changes.get(piece.path, ())
                for fact in components.builder.facts({one.field: _or_none(one.value)})
            ),
            whose="" if whose is None or mark is None else self._names[whose],
            names=self._names,
        )


def _middles(slots: Sequence[Slot], columns: int | None) -> list[tuple[float, float]]:
    """The slots of a plain grid have no points, and lie row by row."""
    return [slot.point or (at % (columns or 1), at // (columns or 1)) for at, slot in enumerate(slots)]


def _or_none(value: Json) -> Json:
    """A fact that is off or empty is left out, but a change to that must be told."""
    return "no" if value is False else "none" if value in (None, "", []) else value


def _with_parts(zone: Zone, beside: Sequence[Zone]) -> Zone:
    parts = (one for one in beside if one.map and one.map.part != "cells" and one.map.grid == zone.badge.name)
    return evolve(zone, parts=tuple(parts)) if zone.map else zone
