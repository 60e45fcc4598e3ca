"""What one seat sees of a position, as JSON-ready data."""

from collections import Counter
from collections.abc import Iterable

from boardrules.engine.core.model import BOX, CONTROLLER, OWNER, Holder, Holding
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.naming import Json, Namer, cell_label
from boardrules.engine.describe.narration import prompt
from boardrules.engine.state import knowledge
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import CHANCE
from boardrules.engine.state.supplies import supply

Data = dict[str, Json]


class Viewer:
    def __init__(self, machine: Machine, seat: int) -> None:
        self._machine = machine
        self._seat = seat
        self._namer = Namer(machine, seat)

    def view(self, decision: Decision | None) -> Data:
        machine, seat = self._machine, self._seat
        player: Json = decision and ("chance" if decision.player == CHANCE else decision.player)
        return {
            "game": machine.model.name,
            "seat": seat,
            "phase": list(machine.phases),
            "repetitions": self._repetitions(),
            "player": player,
            "prompt": prompt(machine, decision.prompt, seat) if decision and player == seat else None,
            **self._held(Holding.SHARED, NOTHING),
            "supplies": self._supplies(),
            "seats": [self._player(other) for other in range(machine.layout.seats)],
            "lasting": [
                {
                    "seat": None if one.seat == NOTHING else one.seat,
                    "text": machine.program.hooks[one.hook].text,
                }
                for one in machine.position.lasting
            ],
        }

    def _repetitions(self) -> Data:
        machine, running = self._machine, self._machine.phases
        counted = (phase for phase in machine.model.phases if phase.count is not None and phase.name in running)
        return {
            phase.name: machine.position.cells[machine.layout.store_cells[phase.count or 0][0]] for phase in counted
        }

    def _supplies(self) -> Data:
        machine = self._machine
        limited = (index for index, store in enumerate(machine.model.stores) if store.supply is not None)
        cells = (
            cell
            for index in limited
            for cell in machine.layout.store_cells[index][: len(machine.model.stores[index].symbols) or 1]
        )
        return {cell_label(machine, cell): supply(machine, cell) for cell in cells}

    def _player(self, seat: int) -> Data:
        machine = self._machine
        status: Data = {
            "seat": seat,
            "automatic": seat >= machine.layout.players,
            "eliminated": machine.is_eliminated(seat),
        }
        return status | self._held(Holding.PLAYER, seat)

    def _held(self, holding: Holding, holder: int) -> Data:
        machine, layout = self._machine, self._machine.layout
        counters: Data = {}
        variables: Data = {}
        for cell in layout.held_cells.get((holding, holder), ()):
            about = layout.cells[cell]
            store = machine.model.stores[about.store]
            listed = about.store not in (OWNER, CONTROLLER) and not store.internal
            if listed and self._namer.sees(about.watchers) and self._has(store.holders, holding, holder):
                value = self._namer.data(machine.position.cells[cell], store.type)
                (counters if store.counts else variables)[cell_label(machine, cell)] = value
        zones: Data = {
            layout.places[place].label: self.zone(place)
            for place in layout.held_places.get((holding, holder), ())
            if self._has([machine.model.zones[layout.places[place].zone].holder], holding, holder)
        }
        return {"counters": counters, "variables": variables, "zones": zones}

    def _has(self, holders: Iterable[Holder], holding: Holding, holder: int) -> bool:
        unknown = holding is not Holding.PIECE or not self._namer.sees(self._machine.knowers(holder))
        return unknown or self._machine.is_held(holders, holder)

    def _extras(self, holding: Holding, holder: int) -> Data:
        return {key: value for key, value in self._held(holding, holder).items() if value}

    def zone(self, place: int) -> Data:
        machine, spot = self._machine, self._machine.layout.places[place]
        zone: Data = {
            "kind": "box" if place == BOX else machine.model.zones[spot.zone].kind,
            "count": len(machine.contents(place)),
        }
        if spot.columns:
            return zone | {"columns": spot.columns, "slots": [self.slot(slot) for slot in spot.slots]}
        pile, (top, bottom) = machine.position.piles[place], machine.position.ends.get(place, (0, 0))
        loose = sorted(machine.loose(place), key=lambda piece: not self._namer.sees(machine.knowers(piece)))
        zone["pieces"] = [self.piece(piece) for piece in (*pile[:top], *loose, *pile[len(pile) - bottom :])]
        if spot.ordered:
            zone |= {"fixed on top": top, "fixed at bottom": bottom}
        if known := knowledge.least(machine, place, self._seat):
            zone["known"] = dict(Counter(machine.model.designs[design].name for design in known))
        return zone

    def slot(self, place: int) -> Data:
        machine, spot = self._machine, self._machine.layout.places[place]
        assert spot.slot
        declared = (
            (machine.model.fields[field], machine.layout.slot_fields[field][place]) for field in spot.slot.fields
        )
        fields: Data = {field.name: self._namer.data(value, field.type) for field, value in declared}
        slot: Data = {
            "name": spot.label,
            "number": spot.number,
            "pieces": [self.piece(piece) for piece in machine.position.piles[place]],
        }
        printed: Data = {"fields": fields | dict(spot.slot.notes), "text": spot.slot.text}
        if any(slot.neighbours is not None for slot in machine.model.zones[spot.zone].slots):
            printed["neighbours"] = [machine.layout.places[near].label for near in spot.neighbours]
        return slot | {key: value for key, value in printed.items() if value} | self._extras(Holding.SLOT, place)

    def piece(self, piece: int) -> Data:
        machine, design = self._machine, self._machine.design(piece)
        if not self._namer.sees(machine.knowers(piece)):
            back: Data = {"back": machine.model.backs[design.back]}
            return back if machine.is_loose(piece) else back | self._extras(Holding.PIECE, piece)
        face: Data = {"name": design.name, "type": machine.model.piece_types[design.type].name}
        for key, store in (("owner", OWNER), ("controller", CONTROLLER)):
            if machine.stored(store, piece) != NOTHING:
                face[key] = machine.stored(store, piece)
        return face | self._extras(Holding.PIECE, piece)
