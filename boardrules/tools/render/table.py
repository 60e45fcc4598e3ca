"""Arranges a view for drawing. It is given the view and the game's looks, and never the position."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from attrs import evolve, frozen

from boardrules.engine.core.types import Kind
from boardrules.tools.render.cards import Face, Facts, Paragraph
from boardrules.tools.render.components import Kit, seat_badge
from boardrules.tools.render.looks import Badge
from boardrules.tools.render.move_targets import seat_key
from boardrules.tools.render.outline import tally

Data = Mapping[str, Any]

_STACKS = ("deck", "pile", "bag", "box")
_LONGEST_RUN = 4


@frozen
class Track:
    badge: Badge
    value: int
    length: int


@frozen
class Load:
    """What lies on a piece, a slot, a player's mat or the table."""

    tracks: tuple[Track, ...]
    markers: tuple[Badge, ...]
    facts: Facts
    zones: tuple["Zone", ...]

    @property
    def lines(self) -> list[list["Zone"]]:
        """The zones that are given a `line`."""
        placed = sorted((zone for zone in self.zones if zone.line), key=lambda zone: zone.line or 0)
        return [list(zones) for _, zones in groupby(placed, lambda zone: zone.line)]

    @property
    def rest(self) -> list["Zone"]:
        return [zone for zone in self.zones if not zone.line and not zone.is_in_hand]

    @property
    def hands(self) -> list["Zone"]:
        return [zone for zone in self.zones if not zone.line and zone.is_in_hand]


@frozen
class Piece:
    key: str
    size: str
    badge: Badge
    face: Face | None
    copies: int
    owner: Badge | None
    load: Load


@frozen
class Slot:
    key: str
    badge: Badge
    is_named: bool
    facts: Facts
    paragraphs: tuple[Paragraph, ...]
    pieces: tuple[Piece, ...]
    load: Load


@frozen
class Zone:
    key: str
    badge: Badge
    kind: str
    """`stack`, `spread`, `row` or `grid`."""
    count: int
    room: str
    line: int | None
    columns: int | None
    offset: float
    pieces: tuple[Piece, ...]
    slots: tuple[Slot, ...]
    known: str
    is_in_hand: bool
    """It is a hand of the seat shown."""


@frozen
class Mat:
    seat: int
    key: str
    badge: Badge
    automatic: bool
    eliminated: bool
    load: Load


@frozen
class Scene:
    phases: tuple[str, ...]
    shared: Load
    box: Zone
    supplies: tuple[tuple[Badge, int], ...]
    lasting: tuple[Data, ...]
    mats: tuple[Mat, ...]
    """From the seat that is shown, clockwise."""


class Stager:
    def __init__(self, kit: Kit, view: Data) -> None:
        self._kit = kit
        self._view = view
        self._markers: dict[tuple[Kind, object], list[Badge]] = {}
        """Shared variables that point at a player or a slot lie there."""
        variables: dict[str, object] = {}
        zones = {name: zone for name, zone in view["zones"].items() if zone["kind"] != "box"}
        self._shared = {"zones": zones, "variables": variables, "counters": self._without_phases(view["counters"])}
        for name, value in self._without_phases(view["variables"]).items():
            keeping = kit.keepings[name]
            if keeping.store.type.kind not in (Kind.PLAYER, Kind.SLOT):
                variables[name] = value
            elif not keeping.look.hidden:
                self._markers.setdefault((keeping.store.type.kind, value), []).append(keeping.badge)

    def _without_phases(self, values: Data) -> Data:
        phases = {phase.name for phase in self._kit.model.phases if phase.count is not None}
        return {name: value for name, value in values.items() if name not in phases}

    def scene(self) -> Scene:
        view, kit = self._view, self._kit
        counts, seats = view["repetitions"], view["seats"]
        return Scene(
            tuple(
                f"{name} {counts[name]}" if name in counts and "<" not in name else self._named(name)
                for name in view["phase"]
            ),
            self._load(self._shared),
            self._zone("box", view["zones"]["box"], None),
            tuple((kit.keepings[name].badge, count) for name, count in view["supplies"].items()),
            tuple(view["lasting"]),
            tuple(map(self._mat, seats[view["seat"] :] + seats[: view["seat"]])),
        )

    def _named(self, phase: str) -> str:
        """As in `score Hearts` for the phase `score <suit>`."""
        before, _, rest = phase.partition("<")
        slot, _, after = rest.partition(">")
        return f"{before}{self._view['variables'].get(slot.partition(':')[0].strip(), slot)}{after}"

    def _mat(self, player: Data) -> Mat:
        seat = player["seat"]
        load = self._load(player, seat, self._markers.get((Kind.PLAYER, seat), ()))
        return Mat(seat, seat_key(seat), seat_badge(seat), player["automatic"], player["eliminated"], load)

    def _load(self, holder: Data, seat: int | None = None, markers: Iterable[Badge] = ()) -> Load:
        kit = self._kit
        counters = {
            name: value for name, value in holder.get("counters", {}).items() if not kit.keepings[name].look.hidden
        }
        variables = {name: self._value(name, value) for name, value in holder.get("variables", {}).items()}
        named = sorted(holder.get("zones", {}).items(), key=lambda item: kit.rank(item[0]))
        zones = [self._zone(name, zone, seat) for name, zone in named if self._is_shown(name, zone)]
        return Load(
            tuple(self._track(name, value) for name, value in counters.items()),
            tuple(markers),
            kit.faces.facts(variables),
            tuple(zones),
        )

    def _value(self, name: str, value: object) -> object:
        return (
            f"seat {value}" if value is not None and self._kit.keepings[name].store.type.kind is Kind.PLAYER else value
        )

    def _is_shown(self, name: str, zone: Data) -> bool:
        """A zone that is declared `hidden` comes into sight while it holds something."""
        return bool(zone["count"]) or not self._kit.looks.declared(name).hidden

    def _track(self, name: str, value: int) -> Track:
        """A track with no end has the same length for all players: the next ten above the leader."""
        keeping = self._kit.keepings[name]
        most = max(value, *(seat["counters"].get(name, 0) for seat in self._view["seats"]))
        length = keeping.length if keeping.length and most <= keeping.length else max(10, most + -most % 10)
        return Track(keeping.badge, value, length)

    def _zone(self, name: str, zone: Data, seat: int | None) -> Zone:
        kit, look = self._kit, self._kit.looks.declared(name)
        kind = "stack" if zone["kind"] in _STACKS else zone["kind"] if "slots" in zone else "spread"
        known = tally(design for design, count in zone.get("known", {}).items() for _ in range(count))
        return Zone(
            key=zone["key"],
            badge=kit.badge(name),
            kind=kind,
            count=zone["count"],
            room=kit.room(kit.model.zones[zone["zone"]].holds),
            line=look.line,
            columns=zone["columns"] if kind == "grid" else look.columns,
            offset=look.offset,
            pieces=self._pieces(zone.get("pieces", ()), seat, 1 if kind == "stack" else _LONGEST_RUN),
            slots=tuple(self._slot(name, slot, seat) for slot in zone.get("slots", ())),
            known=known,
            is_in_hand=zone["kind"] == "hand" and seat == self._view["seat"],
        )

    def _slot(self, zone: str, slot: Data, seat: int | None) -> Slot:
        kit, short = self._kit, slot["name"].removeprefix(f"{zone} ")
        badge = evolve(kit.badge(slot["name"], kit.looks.declared(zone).colour), name=short)
        links = [name.removeprefix(f"{zone} ") for name in slot.get("neighbours", ())]
        fields = {name: value for name, value in slot.get("fields", {}).items() if value}
        return Slot(
            slot["key"],
            badge,
            short == slot["name"] or "text" in slot,
            kit.faces.facts(fields | {"next to": links}),
            kit.faces.paragraphs(slot.get("text", ""), badge),
            self._pieces(slot["pieces"], seat, _LONGEST_RUN),
            self._load(slot, seat, self._markers.get((Kind.SLOT, slot["name"]), ()) if seat is None else ()),
        )

    def _pieces(self, pieces: Sequence[Data], seat: int | None, longest_run: int) -> tuple[Piece, ...]:
        """A longer run of pieces that look alike is drawn once, with its number."""
        found: list[Piece] = []
        for _, alike in groupby(pieces, lambda piece: piece["key"]):
            first, *more = alike
            piece = self._piece(first, seat)
            found += [evolve(piece, copies=len(more) + 1)] if len(more) >= longest_run else [piece] * (len(more) + 1)
        return tuple(found)

    def _piece(self, piece: Data, seat: int | None) -> Piece:
        kit, load = self._kit, self._load(piece, seat)
        if "name" not in piece:
            return Piece(piece["key"], kit.sizes[piece["back"]], kit.backs[piece["back"]], None, 1, None, load)
        face, whose = kit.face(piece["name"]), piece.get("controller", piece.get("owner"))
        size = kit.sizes[face.back.name]
        if size == "token":
            colour = face.picture[0].colour if whose is None else seat_badge(whose).colour
            badge = evolve(face.picture[0], name=face.frame.name, colour=colour)
            return Piece(piece["key"], size, badge, face, 1, None if whose is None else seat_badge(whose), load)
        return Piece(
            piece["key"], size, face.frame, face, 1, None if whose in (None, seat) else seat_badge(whose), load
        )
