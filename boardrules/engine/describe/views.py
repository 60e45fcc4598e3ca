"""What one seat sees of a position, as JSON-ready data."""

from collections import Counter
from collections.abc import Iterable

from boardrules.engine.core.model import BOX, CONTROLLER, OWNER, Holder, Holding
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.naming import Json, Namer, cell_label
from boardrules.engine.describe.narration import prompt
from boardrules.engine.state import knowledge
from boardrules.engine.state.machine import Table
from boardrules.engine.state.position import CHANCE
from boardrules.engine.state.supplies import supply

Data = dict[str, Json]


class Viewer:
    def __init__(self, table: Table, seat: int) -> None:
        self._table = table
        self._seat = seat
        self._namer = Namer(table, seat)

    def view(self, decision: Decision | None) -> Data:
        table, seat = self._table, self._seat
        player: Json = decision and ("chance" if decision.player == CHANCE else decision.player)
        return {
            "game": table.model.name,
            "seat": seat,
            "phase": list(table.phases),
            "repetitions": self._repetitions(),
            "player": player,
            "prompt": prompt(table, decision.prompt, seat) if decision and player == seat else None,
            **self._held(Holding.SHARED, NOTHING),
            "supplies": self._supplies(),
            "seats": [self._player(other) for other in range(table.layout.seats)],
            "lasting": [
                {
                    "seat": None if one.seat == NOTHING else one.seat,
                    "text": table.program.hooks[one.hook].text,
                }
                for one in table.position.lasting
            ],
        }

    def _repetitions(self) -> Data:
        table, running = self._table, self._table.phases
        counted = (phase for phase in table.model.phases if phase.count is not None and phase.name in running)
        return {phase.name: table.position.cells[table.layout.store_cells[phase.count or 0][0]] for phase in counted}

    def _supplies(self) -> Data:
        table = self._table
        limited = (index for index, store in enumerate(table.model.stores) if store.supply is not None)
        cells = (
            cell
            for index in limited
            for cell in table.layout.store_cells[index][: len(table.model.stores[index].symbols) or 1]
        )
        return {cell_label(table, cell): supply(table, cell) for cell in cells}

    def _player(self, seat: int) -> Data:
        table = self._table
        status: Data = {
            "seat": seat,
            "automatic": seat >= table.layout.players,
            "eliminated": table.is_eliminated(seat),
        }
        return status | self._held(Holding.PLAYER, seat)

    def _held(self, holding: Holding, holder: int) -> Data:
        table, layout = self._table, self._table.layout
        counters: Data = {}
        variables: Data = {}
        for cell in layout.held_cells.get((holding, holder), ()):
            about = layout.cells[cell]
            store = table.model.stores[about.store]
            listed = about.store not in (OWNER, CONTROLLER) and not store.internal
            if listed and self._namer.sees(about.watchers) and self._has(store.holders, holding, holder):
                value = self._namer.data(table.position.cells[cell], store.type)
                (counters if store.counts else variables)[cell_label(table, cell)] = value
        zones: Data = {
            layout.places[place].label: self.zone(place)
            for place in layout.held_places.get((holding, holder), ())
            if self._has([table.model.zones[layout.places[place].zone].holder], holding, holder)
        }
        return {"counters": counters, "variables": variables, "zones": zones}

    def _has(self, holders: Iterable[Holder], holding: Holding, holder: int) -> bool:
        unknown = holding is not Holding.PIECE or not self._namer.sees(self._table.knowers(holder))
        return unknown or self._table.is_held(holders, holder)

    def _extras(self, holding: Holding, holder: int) -> Data:
        return {key: value for key, value in self._held(holding, holder).items() if value}

    def zone(self, place: int) -> Data:
        table, spot = self._table, self._table.layout.places[place]
        zone: Data = {
            "kind": "box" if place == BOX else table.model.zones[spot.zone].kind,
            "count": len(table.contents(place)),
        }
        if spot.columns:
            return zone | {"columns": spot.columns, "slots": [self.slot(slot) for slot in spot.slots]}
        pile, (top, bottom) = table.position.piles[place], table.position.ends.get(place, (0, 0))
        loose = sorted(table.loose(place), key=lambda piece: not self._namer.sees(table.knowers(piece)))
        zone["pieces"] = [self.piece(piece) for piece in (*pile[:top], *loose, *pile[len(pile) - bottom :])]
        if spot.ordered:
            zone |= {"fixed on top": top, "fixed at bottom": bottom}
        if known := knowledge.least(table, place, self._seat):
            zone["known"] = dict(Counter(table.model.designs[design].name for design in known))
        return zone

    def slot(self, place: int) -> Data:
        table, spot = self._table, self._table.layout.places[place]
        assert spot.slot
        declared = ((table.model.fields[field], table.layout.slot_fields[field][place]) for field in spot.slot.fields)
        fields: Data = {field.name: self._namer.data(value, field.type) for field, value in declared}
        slot: Data = {
            "name": spot.label,
            "number": spot.number,
            "pieces": [self.piece(piece) for piece in table.position.piles[place]],
        }
        printed: Data = {"fields": fields | dict(spot.slot.notes), "text": spot.slot.text}
        if any(slot.neighbours is not None for slot in table.model.zones[spot.zone].slots):
            printed["neighbours"] = [table.layout.places[near].label for near in spot.neighbours]
        return slot | {key: value for key, value in printed.items() if value} | self._extras(Holding.SLOT, place)

    def piece(self, piece: int) -> Data:
        table, design = self._table, self._table.design(piece)
        if not self._namer.sees(table.knowers(piece)):
            back: Data = {"back": table.model.backs[design.back]}
            return back if table.is_loose(piece) else back | self._extras(Holding.PIECE, piece)
        face: Data = {"name": design.name, "type": table.model.piece_types[design.type].name}
        for key, store in (("owner", OWNER), ("controller", CONTROLLER)):
            if table.stored(store, piece) != NOTHING:
                face[key] = table.stored(store, piece)
        return face | self._extras(Holding.PIECE, piece)
