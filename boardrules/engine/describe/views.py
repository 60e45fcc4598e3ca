"""What one seat sees of a position, built as a `View`."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NoReturn

from attrs import evolve

from boardrules.engine.core.model import BOX, CONTROLLER, OWNER, Holder, Holding
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.maps import located, map_view, shown_slots, tile_view
from boardrules.engine.describe.naming import Namer, cell_label
from boardrules.engine.state import hints, knowledge
from boardrules.engine.state.machine import Machine, supply
from boardrules.engine.state.position import CHANCE
from boardrules.json_data import Json
from boardrules.views import LastingView, PieceView, SeatView, SlotView, View, ViewPath, ZoneView

_Held = tuple[dict[str, int], dict[str, Json], dict[str, ZoneView]]


class ViewBuilder:
    """Builds one seat's view. The seat after the last is the public, who see only what everyone does."""

    def __init__(self, machine: Machine, seat: int) -> None:
        self._machine = machine
        self._seat = seat
        self._namer = Namer(machine, seat)
        self.pieces: dict[int, PieceView] = {}
        """Each piece that has been put in the view, by the engine's number for it, which is a secret."""
        self.places: dict[int, ViewPath] = {}
        """The path of each zone and slot that has been put in the view."""

    def view(self, decision: Decision | None, prompt: str | None = None) -> View:
        machine, seat = self._machine, self._seat
        player: int | Literal["chance"] | None = None
        if decision:
            player = "chance" if decision.player == CHANCE else decision.player
        counters, variables, zones = self._held(Holding.SHARED, NOTHING, ())
        return View(
            game=machine.model.name,
            seat=seat,
            phase=machine.phases,
            repetitions=self._repetitions(),
            player=player,
            prompt=prompt,
            counters=counters,
            variables=variables,
            zones=zones,
            supplies=self._supplies(),
            seats=tuple(self._player(other) for other in range(machine.layout.seats)),
            lasting=tuple(
                LastingView(_seat_or_none(one.seat), machine.program.hooks[one.hook].text)
                for one in machine.position.lasting
            ),
        )

    def _repetitions(self) -> dict[str, int]:
        machine, running = self._machine, self._machine.phases
        counted = (phase for phase in machine.model.phases if phase.count is not None and phase.name in running)
        return {
            phase.name: machine.position.cells[machine.layout.store_cells[phase.count or 0][0]] for phase in counted
        }

    def _supplies(self) -> dict[str, int]:
        machine = self._machine
        limited = (index for index, store in enumerate(machine.model.stores) if store.supply is not None)
        cells = (
            cell
            for index in limited
            for cell in machine.layout.store_cells[index][: len(machine.model.stores[index].symbols) or 1]
        )
        return {cell_label(machine, cell): supply(machine, cell) for cell in cells}

    def _player(self, seat: int) -> SeatView:
        machine, path = self._machine, ("seats", seat)
        automatic = seat >= machine.layout.players
        return SeatView(path, seat, automatic, machine.is_eliminated(seat), *self._held(Holding.PLAYER, seat, path))

    def _held(self, holding: Holding, holder: int, path: ViewPath) -> _Held:
        """The counters, variables and zones of the table, a player, a slot or a piece."""
        machine, layout = self._machine, self._machine.layout
        counters: dict[str, int] = {}
        variables: dict[str, Json] = {}
        zones: dict[str, ZoneView] = {}
        for cell in layout.held_cells.get((holding, holder), ()):
            about = layout.cells[cell]
            store = machine.model.stores[about.store]
            listed = about.store not in (OWNER, CONTROLLER) and not store.internal
            if listed and self._namer.sees(about.watchers) and self._has(store.holders, holding, holder):
                if store.counts:
                    counters[cell_label(machine, cell)] = int(machine.position.cells[cell])
                else:
                    variables[cell_label(machine, cell)] = self._namer.data(machine.position.cells[cell], store.type)
        for place in layout.held_places.get((holding, holder), ()):
            spot = layout.places[place]
            if self._has([machine.model.zones[spot.zone].holder], holding, holder):
                zones[spot.label] = self._zone(place, (*path, "zones", spot.label))
        return counters, variables, zones

    def _has(self, holders: Iterable[Holder], holding: Holding, holder: int) -> bool:
        """A hidden piece is shown with all that it might have, since what it lacks would tell its type."""
        unknown = holding is not Holding.PIECE or not self._namer.sees(self._machine.knowers(holder))
        return unknown or self._machine.is_held(holders, holder)

    def _zone(self, place: int, path: ViewPath) -> ZoneView:
        machine, spot = self._machine, self._machine.layout.places[place]
        self.places[place] = path
        kind, count = "box" if place == BOX else machine.model.zones[spot.zone].kind, len(machine.contents(place))
        if map := map_view(machine, place):
            shown = enumerate(shown_slots(machine, place, self._seat))
            slots = tuple(located(machine, slot, self._slot(slot, (*path, "slots", index))) for index, slot in shown)
            return ZoneView(path, kind, count, spot.columns, slots, map=map)
        if spot.columns:
            slots = tuple(self._slot(slot, (*path, "slots", index)) for index, slot in enumerate(spot.slots))
            return ZoneView(path, kind, count, spot.columns, slots)
        pile, (top, bottom) = machine.position.piles[place], machine.position.ends.get(place, (0, 0))
        loose = sorted(machine.loose(place), key=lambda piece: not self._namer.sees(machine.knowers(piece)))
        known = knowledge.least(machine, place, self._seat)
        return ZoneView(
            path,
            kind,
            count,
            pieces=self._pile((*pile[:top], *loose, *pile[len(pile) - bottom :]), path),
            fixed_on_top=top if spot.ordered else None,
            fixed_at_bottom=bottom if spot.ordered else None,
            known=dict(Counter(machine.model.designs[design].name for design in known)) if known else {},
        )

    def _slot(self, place: int, path: ViewPath) -> SlotView:
        machine, spot = self._machine, self._machine.layout.places[place]
        assert spot.slot
        self.places[place] = path
        declared = (
            (machine.model.fields[field], machine.layout.slot_fields[field][place]) for field in spot.slot.fields
        )
        fields = {field.name: self._namer.data(value, field.type) for field, value in declared}
        listed = any(slot.neighbours is not None for slot in machine.model.zones[spot.zone].slots)
        return SlotView(
            path,
            spot.label,
            spot.number,
            self._pile(machine.position.piles[place], path),
            fields | dict(spot.slot.notes),
            spot.slot.text,
            tuple(machine.layout.places[near].label for near in spot.neighbours) if listed else (),
            *self._held(Holding.SLOT, place, path),
        )

    def _pile(self, pieces: tuple[int, ...], path: ViewPath) -> tuple[PieceView, ...]:
        seen = tuple([self.piece(piece, (*path, "pieces", index)) for index, piece in enumerate(pieces)])
        self.pieces.update(zip(pieces, seen, strict=True))
        return seen

    def piece(self, piece: int, path: ViewPath) -> PieceView:
        machine, seen = self._machine, self._piece(piece, path)
        if machine.position.hints and (designs := hints.could_be(machine, piece, self._seat)):
            return evolve(seen, could_be=tuple(machine.model.designs[design].name for design in designs))
        return seen

    def _piece(self, piece: int, path: ViewPath) -> PieceView:
        machine, design = self._machine, self._machine.design(piece)
        marked = piece in machine.layout.marked_pieces
        if not self._namer.sees(machine.knowers(piece)):
            back = machine.model.backs[design.back]
            if machine.is_loose(piece):
                return _bare_piece(path, None, None, back, None, None)
            return PieceView(path, None, None, back, None, None, *self._held(Holding.PIECE, piece, path))
        owner, controller = (
            _seat_or_none(machine.stored(OWNER, piece)),
            _seat_or_none(machine.stored(CONTROLLER, piece)),
        )
        face = (path, design.name, machine.model.piece_types[design.type].name, None, owner, controller)
        if not marked:
            return _bare_piece(*face)
        return PieceView(*face, *self._held(Holding.PIECE, piece, path), tile=tile_view(machine, piece))


class _Empty(dict[str, Any]):
    """An empty mapping that stays empty, so that views can share it."""

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("a view cannot be changed")

    __setitem__ = __ior__ = setdefault = update = _refuse


@lru_cache(maxsize=8192)
def _bare_piece(
    path: ViewPath, name: str | None, type: str | None, back: str | None, owner: int | None, controller: int | None
) -> PieceView:
    """Most pieces hold nothing and lie where one like them lay a move ago, and making them is most of a view's cost."""
    return PieceView(path, name, type, back, owner, controller, _Empty(), _Empty(), _Empty())


def _seat_or_none(seat: int) -> int | None:
    return None if seat == NOTHING else seat
