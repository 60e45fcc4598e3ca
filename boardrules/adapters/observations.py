"""What one seat sees, as a fixed number of named numbers. Nothing goes in that its view leaves out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from boardrules.adapters.action_ids import reachable
from boardrules.adapters.slot_ranks import Ranking
from boardrules.adapters.terms import Terms
from boardrules.engine.core import code as c
from boardrules.engine.core.model import CONTROLLER, OWNER, Holding
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.state import hints, knowledge
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import CHANCE

_LARGEST = 1 << 63
_SHOWN = "shown"

Path: TypeAlias = tuple[str, ...]
_Reading: TypeAlias = tuple[Path, int]


class Bounds(NamedTuple):
    low: int = 0
    high: int = 1


_Feature: TypeAlias = tuple[Path, Bounds]
_UNBOUNDED = Bounds(0, _LARGEST)


class Features:
    """Each feature is a count, a counter's value, or 0 or 1. Seats are counted from the observer."""

    def __init__(self, program: Program, layout: Layout, terms: Terms) -> None:
        self._program, self._model, self._layout, self._terms = program, program.model, layout, terms
        stores = self._model.stores
        shown = [cell for cell, about in enumerate(layout.cells) if not stores[about.store].internal]
        self._piece_cells: dict[int, list[int]] = {}
        self._cells: list[list[tuple[Path, int]]] = [[] for _ in range(layout.players)]
        for cell in filter(terms.ranks.cell_has_term, shown):
            about = layout.cells[cell]
            if about.holding is Holding.PIECE and about.watchers:
                self._piece_cells.setdefault(about.holder, []).append(cell)
            for seat, cells in enumerate(self._cells):
                if not self._is_carried(about.holding, about.holder) and about.watchers >> seat & 1:
                    cells.append(((terms.cell(cell, seat),), cell))
        steps = (step for index in reachable(program) for step in program.routines[index].code)
        self._has_hints = any(isinstance(step, c.Apply) and step.name in ("announce", "tell") for step in steps)
        bounds: dict[Path, Bounds] = {}
        for path, (low, high) in self._declare():
            before = bounds.get(path, Bounds())
            bounds[path] = Bounds(min(low, before.low), max(high, before.high))
        self._index = {path: index for index, path in enumerate(bounds)}
        self.names = tuple(": ".join(path) for path in bounds)
        self.bounds = tuple(bounds.values())

    def _is_carried(self, holding: Holding, holder: int) -> bool:
        if holding is Holding.SLOT:
            return self._is_carried(self._layout.places[holder].holding, self._layout.places[holder].holder)
        return holding is Holding.PIECE

    def _has_features(self, place: int) -> bool:
        spot = self._layout.places[place]
        return not (spot.columns or self._is_carried(spot.holding, spot.holder))

    def _declare(self) -> Iterator[_Feature]:
        layout, seats = self._layout, self._terms.seats[0]
        yield from ((("you are", f"seat {seat}"), Bounds()) for seat in range(layout.players))
        yield from ((("deciding", name), Bounds()) for name in (*seats[: layout.players], "chance"))
        yield from ((("eliminated", name), Bounds()) for name in seats)
        for phase in self._model.phases[1:]:
            yield ("phase", phase.name), Bounds()
            if phase.count is not None:
                yield ("repetition", phase.name), _UNBOUNDED
        yield from self._declare_rules()
        for path, cell in self._cells[0]:
            yield from self._declare_cell(path, cell)
        for place in filter(self._has_features, self._terms.places[0]):
            yield from self._declare_place(place)
        for slot in self._terms.ranks.rank_of:
            for key, _ in self._whereabouts(slot):
                yield (self._terms.places[0][slot], key), Bounds() if key == _SHOWN else Bounds(-_LARGEST, _LARGEST)

    def _whereabouts(self, slot: int) -> Iterable[tuple[str, int]]:
        """A rank does not say where a slot is. Corners and edges lie at whole sixths of a cell."""
        spot = self._layout.places[slot]
        point = self._layout.maps[spot.whole].points.get(slot)
        keys = ("column in sixths", "row in sixths") if point else ("column", "row")
        return (_SHOWN, 1), *zip(keys, point or spot.at, strict=True)

    def _declare_rules(self) -> Iterator[_Feature]:
        program = self._program
        routines = [program.routines[index] for index in reachable(program)]
        for step in (step for routine in routines for step in routine.code):
            if isinstance(step, c.Ask | c.Pay):
                yield ("asked", _question(step)), Bounds()
            elif isinstance(step, c.Install):
                for name in (*self._terms.seats[0], "nobody"):
                    yield ("lasting", name, program.hooks[step.hook].text), _UNBOUNDED
        if any(hook.offer for hook in program.hooks):
            yield ("asked", _REACT), Bounds()
        if program.chosen_order:
            yield ("asked", _ORDER), Bounds()
        for routine in routines:
            if routine.event and not routine.standard and routine.role not in (c.Role.TURN, c.Role.PHASE):
                yield ("asked within", routine.name), Bounds()
        holders = (design.name for design in self._model.designs if design.clauses or design.hooks)
        slots = (name for name, spot in self._terms.named_places() if spot.slot and spot.slot.clauses)
        yield from ((("asked by", name), Bounds(0, 2)) for name in (*holders, *slots))

    def _declare_cell(self, path: Path, cell: int, holders: int = 1) -> Iterator[_Feature]:
        index = self._layout.cells[cell].store
        store, (low, high, supply) = self._model.stores[index], self._layout.bounds[index]
        if store.counts:
            high = high if supply is None or low < 0 else min(high, supply)
            yield path, Bounds(max(low * holders, -_LARGEST), min(high * holders, _LARGEST))
        elif store.type.kind is Kind.NUMBER:
            yield path, Bounds(-_LARGEST, _LARGEST)
        elif store.type.kind is Kind.FLAG:
            yield path, Bounds(0, holders)
        else:
            yield from (((*path, term), Bounds(0, holders)) for term in self._terms.capacities(store.type))

    def _declare_place(self, place: int) -> Iterator[_Feature]:
        spot, terms = self._layout.places[place], self._terms
        name, holds = terms.places[0][place], self._model.zones[spot.zone].holds
        hidden = not spot.watchers & 1
        for face, copies in terms.faces(holds, hidden).items():
            yield (name, face), Bounds(0, min(copies, spot.capacity))
        for face, copies in terms.faces(holds, hidden=False).items():
            if hidden:
                yield (name, "known to hold", face), Bounds(0, copies)
            if spot.ordered:
                yield (name, "on top", face), Bounds()
        designs = set(terms.designs(holds))
        pieces = [piece for piece, design in enumerate(self._layout.start.design) if design in designs]
        yield from self._declare_carried(name, pieces, min(len(pieces), spot.capacity))
        if self._has_hints and spot.watchers != self._layout.everyone:
            most = Bounds(0, min(len(pieces), spot.capacity))
            yield from (((name, "could be", self._model.designs[design].name), most) for design in sorted(designs))

    def _declare_carried(self, name: str, pieces: Iterable[int], holders: int) -> Iterator[_Feature]:
        """What pieces carry is added up for each place, and so is exact in a slot that holds one."""
        layout, terms = self._layout, self._terms
        cells, places = dict[tuple[int, int], int](), dict[str, int]()
        for piece in pieces:
            for cell in self._piece_cells.get(piece, ()):
                cells[layout.cells[cell].store, layout.cells[cell].symbol] = cell
            places.update((terms.places[0][one], one) for one in layout.held_places.get((Holding.PIECE, piece), ()))
        for cell in cells.values():
            yield from self._declare_cell((name, "pieces with", terms.store(cell)), cell, holders)
        for carried, place in places.items():
            spot = layout.places[place]
            faces = terms.faces(self._model.zones[spot.zone].holds, hidden=spot.watchers != layout.everyone)
            yield from (((name, carried, face), Bounds(0, copies)) for face, copies in faces.items())

    def observe(self, machine: Machine, decision: Decision | None, seat: int) -> dict[int, int]:
        """The features that are not zero, by their indices."""
        readings, ranking = [*self._course(machine, decision, seat)], Ranking(self._terms.ranks, machine, seat)
        if decision and decision.player == seat:
            readings += self._prompt(ranking, decision)
        for path, named in self._cells[seat]:
            if (cell := ranking.cell_behind(named)) != NOTHING:
                readings += self._cell(ranking, path, cell)
        for place in filter(self._has_features, machine.position.occupied()):
            readings += self._place(ranking, place, seat)
        for stand_in, slot in ranking.slots.items():
            readings += (((self._terms.places[seat][stand_in], key), at) for key, at in self._whereabouts(slot))
        totals: Counter[int] = Counter()
        for path, amount in readings:
            totals[self._index[path]] += amount
        return {index: total for index, total in totals.items() if total}

    def _course(self, machine: Machine, decision: Decision | None, seat: int) -> Iterator[_Reading]:
        names = self._terms.seats[seat]
        yield ("you are", f"seat {seat}"), 1
        if decision:
            yield ("deciding", "chance" if decision.player == CHANCE else names[decision.player]), 1
        yield from ((("eliminated", name), 1) for other, name in enumerate(names) if machine.is_eliminated(other))
        running = machine.phases
        yield from ((("phase", name), 1) for name in running)
        for phase in self._model.phases:
            if phase.count is not None and phase.name in running:
                yield ("repetition", phase.name), machine.position.cells[self._layout.store_cells[phase.count][0]]
        for one in machine.position.lasting:
            yield (
                ("lasting", "nobody" if one.seat == NOTHING else names[one.seat], machine.program.hooks[one.hook].text),
                1,
            )

    def _prompt(self, ranking: Ranking, decision: Decision) -> Iterator[_Reading]:
        """The question, and the same two steps that led to it as a view's prompt names."""
        top, steps = ranking.machine.frames[-1], 0
        step = top.routine.code[top.pc]
        is_ordering = isinstance(step, c.Hear) and decision.options[0].action == "first"
        yield ("asked", _ORDER if is_ordering else _question(step)), 1
        for frame in reversed(ranking.machine.frames):
            routine, holder = frame.routine, frame.values[c.THIS]
            if routine.role in (c.Role.TURN, c.Role.PHASE) or steps == 2:
                break
            if routine.this and holder != NOTHING:
                steps += 1
                path = ("asked by", self._terms.term(ranking, holder, routine.this))
                # A piece that has gone out of sight since its text began has no feature.
                yield from [(path, 1)] * (path in self._index)
            elif routine.event and not routine.standard and not steps:
                steps += 1
                yield ("asked within", routine.name), 1

    def _cell(self, ranking: Ranking, path: Path, cell: int) -> Iterator[_Reading]:
        value, type = ranking.machine.position.cells[cell], self._model.stores[self._layout.cells[cell].store].type
        if type.kind in (Kind.NUMBER, Kind.FLAG):
            yield path, int(value)
        elif type.may_be_nothing and value != NOTHING:
            yield (*path, self._terms.term(ranking, value, type)), 1

    def _place(self, ranking: Ranking, place: int, seat: int) -> Iterator[_Reading]:
        terms, machine = self._terms, ranking.machine
        position, name = machine.position, terms.place(ranking, place)
        pile = position.piles[place]
        for piece in pile:
            yield (name, terms.face(machine, piece, seat)), 1
            for design in hints.could_be(machine, piece, seat) if position.hints else ():
                # A design with the same back that this zone does not hold has no feature.
                path = (name, "could be", self._model.designs[design].name)
                yield from [(path, 1)] * (path in self._index)
            if piece in self._piece_cells or (Holding.PIECE, piece) in self._layout.held_places:
                yield from self._carried(ranking, name, piece, seat)
        for design in knowledge.least(machine, place, seat):
            yield (name, "known to hold", self._model.designs[design].name), 1
        if (
            self._layout.places[place].ordered
            and position.ends.get(place, (0, 0))[0]
            and machine.knowers(pile[0]) >> seat & 1
        ):
            yield (name, "on top", machine.design(pile[0]).name), 1

    def _carried(self, ranking: Ranking, name: str, piece: int, seat: int) -> Iterator[_Reading]:
        machine = ranking.machine
        layout, terms, seen = self._layout, self._terms, machine.knowers(piece) >> seat & 1
        if not seen and machine.is_loose(piece):
            return
        for cell in self._piece_cells.get(piece, ()):
            about = layout.cells[cell]
            if about.watchers >> seat & 1 and (seen or about.store not in (OWNER, CONTROLLER)):
                yield from self._cell(ranking, (name, "pieces with", terms.store(cell)), cell)
        for place in layout.held_places.get((Holding.PIECE, piece), ()):
            for inner in machine.contents(place):
                yield (name, terms.places[seat][place], terms.face(machine, inner, seat)), 1


_REACT, _ORDER = "whether to react", "which hook goes first"


def _question(step: c.Instruction) -> str:
    if isinstance(step, c.Ask):
        return "".join(word for word in step.prompt if isinstance(word, str))
    return "pay" if isinstance(step, c.Pay) else _REACT
