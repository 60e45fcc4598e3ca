"""Gives the things of a game the names by which a policy knows them, so that it can also play other versions."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from boardrules.bots.learning import policy as p
from boardrules.engine.core import code as c
from boardrules.engine.core.model import CONTROLLER, Holding
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum, Kind, Numbers, Type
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
_MOST_NAMES = (1 << p.TERM_BITS) - p.FIRST_NAME


def glossary_for(program: Program, layout: Layout, names: Sequence[str]) -> p.Glossary:
    """For a policy that has learnt these names."""
    terms = {name: term for term, name in enumerate(names, p.FIRST_NAME)}
    return _Namer(program, layout, lambda name: terms.get(name, p.UNKNOWN)).glossary()


def names_in(program: Program, layout: Layout) -> tuple[str, ...]:
    """The names that are worth learning. A trait is so only if it tells some designs from others."""
    found: dict[str, None] = {}
    namer = _Namer(program, layout, lambda name: found.setdefault(name) or p.UNKNOWN)
    namer.glossary()
    designs = range(len(program.model.designs))
    traits = Counter(trait for design in designs for trait in set(namer.traits(design)))
    return tuple(name for name in found if traits[name] not in (1, len(designs) or 1))[:_MOST_NAMES]


def _spelt(label: c.Label) -> str:
    parts = (f"<{part.name}>" if isinstance(part, c.Mention) else getattr(part, "one", part) for part in label)
    return " ".join(" ".join(map(str, parts)).split())


class _Namer:
    def __init__(self, program: Program, layout: Layout, term: Callable[[str], int]) -> None:
        self._program, self._model, self._layout, self._term = program, program.model, layout, term
        self._texts = {clause.routine: clause.text for clause in self._model.clauses}
        self._texts |= {hook.routine: hook.text for hook in program.hooks if hook.routine is not None}

    def glossary(self) -> p.Glossary:
        model, layout, term = self._model, self._layout, self._term
        owned = [layout.held_cells.get((Holding.PIECE, piece), ()) for piece in range(len(layout.start.design))]
        return p.Glossary(
            places=tuple(term(place.label) for place in layout.places),
            designs=tuple(term(design.name) for design in model.designs),
            traits=tuple(map(self._known_traits, range(len(model.designs)))),
            backs=tuple(term(f"back: {back}") for back in model.backs),
            symbols=tuple(map(term, model.symbols)),
            clauses=tuple(term(clause.text) for clause in model.clauses),
            hooks=tuple(term(hook.text) for hook in self._program.hooks),
            routines=tuple(map(self._routine, range(len(self._program.routines)))),
            cells=self._cells([at for at, cell in enumerate(layout.cells) if cell.holding is not Holding.PIECE]),
            piece_cells=tuple(map(self._cells, owned)),
        )

    def traits(self, index: int) -> Iterator[str]:
        model, design = self._model, self._model.designs[index]
        for clause in map(model.clauses.__getitem__, design.clauses):
            yield f"has {model.abilities[clause.ability]}: {clause.text}"
        yield from (f"has {self._program.hooks[hook].text}" for hook in design.hooks)
        yield f"is a {model.piece_types[design.type].name}"
        for field in model.piece_types[design.type].fields:
            name, type = model.fields[field].name, model.fields[field].type
            if value := self._written(self._layout.fields[field][index], type):
                yield f"has {name}: {value}"

    def _written(self, value: Datum, type: Type) -> str:
        if type.kind is Kind.LIST:
            return ", ".join(filter(None, (self._written(member, type.inner) for member in value)))
        if type.kind is Kind.SYMBOL and value != NOTHING:
            return self._model.symbols[value]
        return str(int(value)) if type.kind in (Kind.NUMBER, Kind.FLAG) else ""

    def _known_traits(self, design: int) -> Numbers:
        return tuple([term for term in map(self._term, self.traits(design)) if term != p.UNKNOWN][:_MOST_TRAITS])

    def _cells(self, indices: Sequence[int]) -> tuple[p.NamedCell, ...]:
        found = []
        for index in indices:
            cell = self._layout.cells[index]
            store = self._model.stores[cell.store]
            # A variable may go on naming a piece that has been mixed among others, and so give away where it is.
            if cell.store <= CONTROLLER or (reading := _READINGS.get(store.type.kind, p.PIECE)) == p.PIECE:
                continue
            name = store.name if cell.symbol == NOTHING else f"{self._model.symbols[cell.symbol]} {store.name}"
            seat = cell.holder if cell.holding is Holding.PLAYER else NOTHING
            if cell.holding is Holding.SLOT:
                slot = self._layout.places[cell.holder]
                name, seat = f"{name} of {slot.label}", slot.seat
            found.append(p.NamedCell(index, self._term(name), reading, seat))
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
