"""What one seat sees of a game, as typed and frozen data, and how a move points into it."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from functools import cache
from typing import Any, Literal, TypeAlias

from attrs import Factory, field, fields, frozen, resolve_types
from cattrs import BaseValidationError, Converter, override

from boardrules.errors import UsageError
from boardrules.json_data import Json, exactly, json_converter, json_writer, mistakes
from boardrules.notebook import Drawable, view_html

ViewPath: TypeAlias = tuple[str | int, ...]
"""Where a part is in a view: the keys that lead to it in `to_dict()`, as in `("seats", 0, "zones", "hand")`."""


@frozen
class MapView:
    """What kind of map a zone is. Hexes have a corner at the top, and each row is half a cell right of the last.

    >>> boardrules.load("examples/hex").start(2).view(0).zones["board"].map
    MapView(cell='hex', part='cells', grid='board', grows=False)
    """

    cell: Literal["square", "hex"]
    part: Literal["cells", "corners", "edges"]
    """What its slots are."""
    grid: str
    """The name of the zone that has the cells, among the same `zones`."""
    grows: bool = False
    """If so, it lists only the slots that are in use."""


@frozen
class TileView:
    """A tile as it lies on its map, or anywhere else as it is printed.

    >>> state = boardrules.load("examples/waterways").start(2, seed=1)
    >>> state.view(0).zones["land"].slots[0].pieces[0].tile.sides
    (('river', 'meadow', 'river', 'wood'),)
    """

    cell: Literal["square", "hex"]
    cells: tuple[tuple[int, int], ...]
    """The columns and rows that it covers, counted from the slot that it is in."""
    sides: tuple[tuple[str, ...], ...] = ()
    """For each of those, what its sides show, clockwise from north, or on a hex from northeast."""
    rotation: int = 0
    """In degrees, clockwise."""
    flipped: bool = False
    """Whether it was mirrored in the line through its first side before it was turned."""


@frozen(unsafe_hash=False)
class PieceView:
    """A piece as a seat sees it: its `name` and `type`, or if it is hidden only its `back`.

    >>> view = boardrules.load("examples/kuhn-poker").start(2, seed=1).view(0)
    >>> hidden = view.seats[1].zones["hand"].pieces[0]
    >>> hidden.name, hidden.back
    (None, 'card')
    """

    path: ViewPath = field(repr=False)
    name: str | None = None
    type: str | None = None
    back: str | None = None
    owner: int | None = None
    controller: int | None = None
    counters: Mapping[str, int] = Factory(dict)
    variables: Mapping[str, Json] = Factory(dict)
    zones: Mapping[str, "ZoneView"] = Factory(dict)
    """The zones that it carries."""
    tile: TileView | None = None
    could_be: tuple[str, ...] = ()
    """The designs that fit all the hints about it which this seat has heard. It is empty if there were none."""


@frozen(unsafe_hash=False)
class SlotView:
    """One space of a row or a grid.

    >>> view = boardrules.load("examples/tic-tac-toe").start(2).view(0)
    >>> slot = view.zones["board"].slots[0]
    >>> slot.number, slot.pieces
    (1, ())
    """

    path: ViewPath = field(repr=False)
    name: str
    number: int
    pieces: tuple[PieceView, ...]
    fields: Mapping[str, Json] = Factory(dict)
    text: str = ""
    """Its ability and hook lines."""
    neighbours: tuple[str, ...] = ()
    """The names of the slots beside it, if its zone lists them."""
    counters: Mapping[str, int] = Factory(dict)
    variables: Mapping[str, Json] = Factory(dict)
    zones: Mapping[str, "ZoneView"] = Factory(dict)
    column: int | None = None
    """Of a cell of a map, as `column of` gives it."""
    row: int | None = None
    point: tuple[float, float] | None = None
    """On a map, where its middle is drawn: rightwards and downwards, with 1 between the middles of two cells."""
    ends: tuple[tuple[float, float], ...] = ()
    """The two points between which an edge runs."""
    under: tuple[str, ...] = ()
    """The names of the slots whose tiles reach over it."""


@frozen(unsafe_hash=False)
class ZoneView:
    """A zone. A row or a grid has `columns` and `slots`, and any other kind has `pieces`.

    >>> view = boardrules.load("examples/kuhn-poker").start(2, seed=1).view(0)
    >>> hand = view.seats[0].zones["hand"]
    >>> hand.name, hand.count
    ('hand', 1)
    """

    path: ViewPath = field(repr=False)
    kind: str
    count: int
    """How many pieces it holds, those in its slots included."""
    columns: int | None = None
    slots: tuple[SlotView, ...] = ()
    pieces: tuple[PieceView, ...] = ()
    """From the top. Of those that are in no order, the ones that the seat sees come first."""
    fixed_on_top: int | None = None
    """In a deck or a pile, how many of the first pieces are in a known order."""
    fixed_at_bottom: int | None = None
    known: Mapping[str, int] = Factory(dict)
    """The least count of each design among its hidden pieces."""
    map: MapView | None = None
    """If it is a map, its slots are drawn at their `point`, and not in `columns`."""

    @property
    def name(self) -> str:
        """Its key in `zones`."""
        return str(self.path[-1])


@frozen(unsafe_hash=False)
class SeatView:
    """What is in front of one player.

    >>> seat = boardrules.load("examples/kuhn-poker").start(2, seed=1).view(0).seats[1]
    >>> seat.seat, seat.counters["stake"]
    (1, 1)
    """

    path: ViewPath = field(repr=False)
    seat: int
    automatic: bool
    eliminated: bool
    counters: Mapping[str, int]
    variables: Mapping[str, Json]
    zones: Mapping[str, ZoneView]


@frozen
class LastingView:
    """A hook that an effect has left in force, and the seat that it acts for.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> state.run("after bet: add 1 to chips", seat=1)
    >>> state.view(0).lasting
    (LastingView(seat=1, text='after bet: add 1 to chips'),)
    """

    seat: int | None
    text: str


ViewPart: TypeAlias = SeatView | ZoneView | SlotView | PieceView
"""Anything in a view that a move can point to."""


@frozen
class Target:
    """One thing that a move names, in the view of the seat that decides.

    >>> state = boardrules.load("examples/tic-tac-toe").start(2)
    >>> target = state.legal_moves()[4].targets[0]
    >>> target.kind, target.paths
    ('slot', (('zones', 'board', 'slots', 4),))
    """

    kind: Literal["piece", "slot", "zone", "seat", "ability"]
    paths: tuple[ViewPath, ...]
    """Its `path`, or that of each copy that would do as well. For an ability, that of its piece or slot."""
    ability: str | None = None
    """An ability's name."""
    text: str | None = None
    """An ability's line, as it stands in the `text` of its design or slot."""


@frozen(unsafe_hash=False)
class View(Drawable):
    """What one seat sees at one moment. Two views are equal if they show the same.

    >>> view = boardrules.load("examples/kuhn-poker").start(2, seed=1).view(0)
    >>> view.player, view.seats[0].zones["hand"].pieces[0].name
    (0, 'King')
    """

    game: str
    seat: int
    """Whose view it is."""
    phase: tuple[str, ...]
    """The phases in progress, outermost first."""
    repetitions: Mapping[str, int]
    """The count of each phase in progress that repeats."""
    player: int | Literal["chance"] | None
    """Who decides, or `None` at the end."""
    prompt: str | None
    """What is asked, if it is this seat that decides."""
    counters: Mapping[str, int]
    variables: Mapping[str, Json]
    zones: Mapping[str, ZoneView]
    supplies: Mapping[str, int]
    """How many are left of each counter that has a limited supply."""
    seats: tuple[SeatView, ...]
    lasting: tuple[LastingView, ...]

    def _repr_html_(self) -> str | None:
        return view_html(self)

    def parts(self) -> Iterator[ViewPart]:
        """Every zone, slot, piece and seat, each before what it holds.

        >>> view = boardrules.load("examples/tic-tac-toe").start(2).view(0)
        >>> sum(isinstance(part, boardrules.SlotView) for part in view.parts())
        9
        """
        outermost: tuple[ViewPart, ...] = (*self.zones.values(), *self.seats)
        for part in outermost:
            yield from _parts(part)

    def find(self, target: Target) -> tuple[ViewPart, ...]:
        """The parts that a target points to: one, or several copies of a piece.

        >>> state = boardrules.load("examples/tic-tac-toe").start(2)
        >>> [slot.number for slot in state.view(0).find(state.legal_moves()[4].targets[0])]
        [5]
        """
        return tuple(part for part in self.parts() if part.path in target.paths)

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON-ready data. Keys have a space for `_`, and parts leave out what they do not have.

        >>> view = boardrules.load("examples/kuhn-poker").start(2, seed=1).view(0)
        >>> view.to_dict()["seats"][1]["zones"]["hand"]["pieces"]
        [{'back': 'card'}]
        """
        data: dict[str, Any] = _writer().unstructure(self)
        return data

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> "View":
        """Reads what `to_dict` gave, as on the far side of a network. Raises `UsageError` for anything else.

        >>> view = boardrules.load("examples/kuhn-poker").start(2, seed=1).view(0)
        >>> boardrules.View.from_dict(view.to_dict()) == view
        True
        """
        if not isinstance(data, Mapping):
            raise UsageError(f"a view is read from a mapping, not from {type(data).__name__}")
        try:
            return _reader().structure(_with_paths(data, ()), View)
        except BaseValidationError as error:
            raise UsageError(f"this is not a view: {mistakes(error)}") from None


def _parts(part: ViewPart) -> Iterator[ViewPart]:
    yield part
    held: tuple[ViewPart, ...] = (*part.slots, *part.pieces) if isinstance(part, ZoneView) else (*part.zones.values(),)
    for inner in (*part.pieces, *held) if isinstance(part, SlotView) else held:
        yield from _parts(inner)


def _with_paths(data: object, path: ViewPath) -> object:
    """Gives each part of a view's dictionary the `path` that `to_dict` leaves out."""
    if not isinstance(data, Mapping):
        return data
    found = {**data, "path": path}
    if isinstance(zones := data.get("zones"), Mapping):
        found["zones"] = {name: _with_paths(zone, (*path, "zones", name)) for name, zone in zones.items()}
    for key in ("seats", "slots", "pieces"):
        if isinstance(parts := data.get(key), list | tuple):
            found[key] = [_with_paths(part, (*path, key, index)) for index, part in enumerate(parts)]
    return found


def _copied(values: Mapping[str, Json], _: object = None) -> dict[str, Json]:
    return {name: deepcopy(value) if isinstance(value, list) else value for name, value in values.items()}


@cache
def _reader() -> Converter:
    resolve_types(SlotView)
    resolve_types(PieceView)
    values = override(struct_hook=_copied)
    converter = json_converter(variables=values, fields=values, path=override(struct_hook=lambda path, _: path))
    converter.register_structure_hook_func(
        lambda type: type == fields(View).player.type,
        lambda player, _: player if player in (None, "chance") else exactly(player, int),
    )
    return converter


@cache
def _writer() -> Converter:
    resolve_types(SlotView)
    resolve_types(PieceView)
    values = override(unstruct_hook=_copied)
    converter = json_converter(variables=values, fields=values, path=override(omit=True))

    def zone_writer(cls: type) -> Callable[[ZoneView], dict[str, Any]]:
        """An empty zone still lists its pieces. Only one that has slots does not."""
        write = json_writer(cls, converter, path=override(omit=True), pieces=override(omit_if_default=False))
        return lambda zone: {key: value for key, value in write(zone).items() if key != "pieces" or not zone.columns}

    converter.register_unstructure_hook_factory(lambda type: type is ZoneView, zone_writer)
    return converter
