"""Gives the things of a game the names by which a policy knows them, so that it can also play other versions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from boardrules.bots.learning import policy as p
from boardrules.engine.core import code as c
from boardrules.engine.core.model import CONTROLLER, Holding, Model
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum, Kind, Numbers, Type
from boardrules.engine.kernel.generator.analysis import Analysis
from boardrules.engine.state.layout import Layout

_READINGS = {
    Kind.NUMBER: p.NUMBER,
    Kind.FLAG: p.NUMBER,
    Kind.PLAYER: p.PLAYER,
    Kind.SYMBOL: p.SYMBOL,
    Kind.PIECE: p.PIECE,
    Kind.DESIGN: p.DESIGN,
    Kind.ZONE: p.PLACE,
    Kind.SLOT: p.PLACE,
    Kind.ABILITY: p.ABILITY,
}
_MOST_TRAITS = 8
_MOST_EQUALS = 12
_MOST_NAMES = (1 << p.TERM_BITS) - p.FIRST_NAME


def glossary_for(program: Program, layout: Layout, names: Sequence[str]) -> p.Glossary:
    """For a policy that has learnt these names."""
    terms = {name: term for term, name in enumerate(names, p.FIRST_NAME)}
    return _Namer(program, layout, lambda name: terms.get(name, p.UNKNOWN)).glossary(len(names))


def names_in(program: Program, layout: Layout) -> tuple[str, ...]:
    """The names that are worth learning. A trait is so only if it tells some designs from others."""
    found: dict[str, None] = {}
    namer = _Namer(program, layout, lambda name: found.setdefault(name) or p.UNKNOWN)
    namer.glossary(0)
    designs = range(len(program.model.designs))
    traits = Counter(trait for design in designs for trait in set(namer.traits(design)))
    return tuple(name for name in found if traits[name] not in (1, len(designs) or 1))[:_MOST_NAMES]


def _has_chance(program: Program) -> bool:
    """To take the top of any zone is a draw, in case it is shuffled, so that one tells nothing."""
    routines = (program.routines[index] for index in Analysis(program).reached if index != program.uncover)
    shuffled = any(zone.kind in ("deck", "bag") for zone in program.model.zones)
    return shuffled or any(isinstance(one, c.Draw) for routine in routines for one in routine.code)


def _series(model: Model, layout: Layout) -> tuple[p.Series | None, ...]:
    """A design with several numbers goes by the first that puts it in a series."""
    found: dict[int, p.Series] = {}
    for field in (at for at, one in enumerate(model.fields) if one.type.kind is Kind.NUMBER):
        designs: dict[tuple[object, int], int] = {}
        for index, design in enumerate(model.designs):
            if field in (fields := model.piece_types[design.type].fields):
                rest = design.type, design.text, *(layout.fields[other][index] for other in fields if other != field)
                designs[rest, layout.fields[field][index]] = index
        by_number, sides = defaultdict(list), {}
        for (kind, number), index in designs.items():
            below, above = (designs.get((kind, number + step), NOTHING) for step in (-1, 1))
            if below != NOTHING or above != NOTHING:
                by_number[number].append(index)
                sides[index] = below, above, number
        for index, (below, above, number) in sides.items():
            equals = tuple(other for other in by_number[number][:_MOST_EQUALS] if other != index)
            found.setdefault(index, p.Series(below, above, equals))
    return tuple(map(found.get, range(len(model.designs))))


def _spelt(label: c.Label) -> str:
    parts = (f"<{part.name}>" if isinstance(part, c.Mention) else getattr(part, "one", part) for part in label)
    return " ".join(" ".join(map(str, parts)).split())


class _Namer:
    def __init__(self, program: Program, layout: Layout, term: Callable[[str], int]) -> None:
        self._program, self._model, self._layout, self._term = program, program.model, layout, term
        self._texts = {clause.routine: clause.text for clause in self._model.clauses}
        self._texts |= {hook.routine: hook.text for hook in program.hooks if hook.routine is not None}

    def glossary(self, names: int) -> p.Glossary:
        model, layout, term = self._model, self._layout, self._term
        owned = [layout.held_cells.get((Holding.PIECE, piece), ()) for piece in range(len(layout.start.design))]
        unowned = [at for at, cell in enumerate(layout.cells) if cell.holding is not Holding.PIECE]
        of_slots = [layout.held_cells.get((Holding.SLOT, place), ()) for place in range(len(layout.places))]
        designs = tuple(term(design.name) for design in model.designs)
        mentions = tuple(map(self._mentions, range(len(designs))))
        counted = {*designs, *(one.name for some in mentions for one in some)} - {p.UNKNOWN}
        tallied = {term: at for at, term in enumerate(sorted(counted), 1)}
        return p.Glossary(
            places=tuple(term(place.label) for place in layout.places),
            designs=designs,
            traits=tuple(map(self._known_traits, range(len(model.designs)))),
            mentions=mentions,
            series=_series(model, layout),
            backs=tuple(term(f"back: {back}") for back in model.backs),
            symbols=tuple(map(term, model.symbols)),
            clauses=tuple(term(clause.text) for clause in model.clauses),
            hooks=tuple(term(hook.text) for hook in self._program.hooks),
            routines=tuple(map(self._routine, range(len(self._program.routines)))),
            cells=self._cells(unowned, with_slot=True),
            piece_cells=tuple(map(self._cells, owned)),
            slot_cells=tuple(map(self._cells, of_slots)),
            tally_of=[tallied.get(term, 0) for term in range(p.FIRST_NAME + names)],
            tally_size=len(tallied) + 1,
            has_chance=_has_chance(self._program),
        )

    def traits(self, index: int) -> Iterator[str]:
        model, design = self._model, self._model.designs[index]
        for clause in map(model.clauses.__getitem__, design.clauses):
            yield f"has {model.abilities[clause.ability]}: {clause.text}"
        yield from (f"has {self._program.hooks[hook].text}" for hook in design.hooks)
        yield f"is a {model.piece_types[design.type].name}"
        yield from dict.fromkeys(f"has {field}: {value}" for field, value, _ in self._fields(index))

    def _fields(self, design: int) -> Iterator[tuple[str, str | int, int]]:
        """Each member of a list or a cost comes by itself. Last is how many of it a cost needs."""
        for index in self._model.piece_types[self._model.designs[design].type].fields:
            field = self._model.fields[index]
            yield from ((field.name, *one) for one in self._members(self._layout.fields[index][design], field.type))

    def _members(self, value: Datum, type: Type) -> Iterator[tuple[str | int, int]]:
        model = self._model
        match type.kind:
            case Kind.LIST:
                yield from (one for member in value for one in self._members(member, type.inner))
            case Kind.COST:
                for currency, argument, amount in value:
                    if currency >= 0 and (its_type := model.currencies[currency].argument):
                        yield from ((one, amount) for one, _ in self._members(argument, its_type))
            case Kind.NUMBER | Kind.FLAG:
                yield int(value), 0
            case Kind.SYMBOL if value != NOTHING:
                yield model.symbols[value], 0
            case Kind.DESIGN if value != NOTHING:
                yield model.designs[value].name, 0
            case Kind.SLOT if value != NOTHING:
                yield self._layout.places[value].label, 0

    def _mentions(self, design: int) -> tuple[p.Mention, ...]:
        named = [(field, value, needed) for field, value, needed in self._fields(design) if isinstance(value, str)]
        return tuple(
            p.Mention(self._term(field), self._term(value), needed) for field, value, needed in named[:_MOST_TRAITS]
        )

    def _known_traits(self, design: int) -> Numbers:
        return tuple([term for term in map(self._term, self.traits(design)) if term != p.UNKNOWN][:_MOST_TRAITS])

    def _cells(self, indices: Sequence[int], with_slot: bool = False) -> tuple[p.NamedCell, ...]:
        found = []
        for index in indices:
            cell = self._layout.cells[index]
            store = self._model.stores[cell.store]
            # A variable may go on naming a piece that has been mixed among others, and so give away where it is.
            if cell.store <= CONTROLLER or (reading := _READINGS.get(store.type.kind, p.PIECE)) == p.PIECE:
                continue
            name = store.name if cell.symbol == NOTHING else f"{self._model.symbols[cell.symbol]} {store.name}"
            seat = cell.holder if cell.holding is Holding.PLAYER else NOTHING
            if cell.holding is Holding.SLOT and with_slot:
                slot = self._layout.places[cell.holder]
                name, seat = f"{name} of {slot.label}", slot.seat
            found.append(p.NamedCell(index, self._term(name), reading, seat, cell.holding is Holding.SLOT))
        return tuple(found)

    def _argument(self, name: str, type: Type, local: int) -> p.Argument:
        reading = _READINGS.get((type.inner if type.kind is Kind.LIST else type).kind, p.UNREAD)
        return p.Argument(self._term(name), reading, local, type.kind is Kind.LIST and reading != p.UNREAD)

    def _routine(self, index: int) -> p.NamedRoutine:
        routine = self._program.routines[index]
        name = self._texts.get(index) or _spelt(routine.label) or routine.name
        mentions = [part for part in routine.label if isinstance(part, c.Mention) and part.type.kind in _READINGS]
        asking = [(pc, one) for pc, one in enumerate(routine.code) if isinstance(one, c.Ask | c.Pay | c.Hear)]
        numbers = {pc: number for number, pc in enumerate((pc for pc, one in asking if isinstance(one, c.Ask)), 1)}
        return p.NamedRoutine(
            self._term(name),
            tuple(self._argument(f"{name} / {one.name}", one.type, one.local) for one in mentions),
            tuple(
                self._question(pc, f"{name} / choice {numbers[pc]}", one)
                if isinstance(one, c.Ask)
                else p.Question(pc, self._term("paying" if isinstance(one, c.Pay) else f"{one.stage.value} {name}"), ())
                for pc, one in asking
                if not isinstance(one, c.Hear) or routine.event in self._program.heard
            ),
        )

    def _question(self, pc: int, name: str, ask: c.Ask) -> p.Question:
        """An action goes by its own name wherever it is offered, and another choice by its place in its text."""
        offers = []
        for number, offer in enumerate(ask.offers, 1):
            own = f"{name} / option {number}" if ask.mode is c.Asking.EFFECT else _spelt(offer.label) or offer.action
            parameters = enumerate(offer.parameters, 1)
            arguments = tuple(self._argument(f"{own} / {at}", one.type, one.local) for at, one in parameters)
            offers.append(p.NamedOffer(self._term(own), arguments))
        return p.Question(pc, self._term(name), tuple(offers))
