"""Where the things that a move names are, in the view of the seat that decides."""

from collections.abc import Iterator
from typing import TypeAlias

from boardrules.engine.core.types import NOTHING, PIECE, Datum, Kind, Type
from boardrules.engine.describe.decisions import Decision, Option
from boardrules.engine.describe.naming import Namer, Shown
from boardrules.engine.describe.views import ViewBuilder
from boardrules.engine.state.equivalence import ability_parts, alike
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import CHANCE
from boardrules.views import PieceView, Target, ViewPath

Targets: TypeAlias = tuple[Target, ...]


def targets(machine: Machine, decision: Decision) -> tuple[Targets, ...]:
    """The targets of each move. Chance has no view, so its outcomes have none."""
    if decision.player == CHANCE:
        return ((),) * len(decision.options)
    finder = _Finder(machine, decision.player)
    return tuple(tuple(finder.of_option(option)) for option in decision.options)


class _Finder:
    def __init__(self, machine: Machine, seat: int) -> None:
        self._machine = machine
        self._seat = seat
        self._namer = Namer(machine, seat)
        self._built = ViewBuilder(machine, seat)
        self._built.view(None)
        self._copies: dict[int, tuple[ViewPath, ...]] = {}

    def of_option(self, option: Option) -> Iterator[Target]:
        for word in option.words:
            if isinstance(word, Shown) and self._namer.sees(word.watchers) and self._namer.can_place(word):
                yield from (target for target in self._of_value(word.value, word.type) if target.paths)

    def _of_value(self, value: Datum, type: Type) -> Iterator[Target]:
        """A move's text says where a hidden piece is only if it names it alone, and a target tells no more."""
        if value == NOTHING:
            return
        match type.kind:
            case Kind.PIECE:
                yield Target("piece", self._piece(value))
            case Kind.ZONE | Kind.SLOT:
                yield Target("slot" if self._machine.layout.places[value].slot else "zone", self._place(value))
            case Kind.PLAYER:
                yield Target("seat", (("seats", value),))
            case Kind.ABILITY:
                index, holder = ability_parts(value)
                clause = self._machine.model.clauses[index]
                if clause.of_slot or self._sees(holder):
                    paths = self._place(holder) if clause.of_slot else self._piece(holder)
                    yield Target("ability", paths, self._machine.model.abilities[clause.ability], clause.text)
            case Kind.LIST:
                for item in value:
                    if type.inner.kind is not Kind.PIECE or (item != NOTHING and self._sees(item)):
                        yield from self._of_value(item, type.inner)

    def _sees(self, piece: int) -> bool:
        return self._namer.sees(self._machine.knowers(piece))

    def _place(self, place: int) -> tuple[ViewPath, ...]:
        return (self._built.places[place],) if place in self._built.places else ()

    def _piece(self, piece: int) -> tuple[ViewPath, ...]:
        if piece in self._built.pieces and piece not in self._copies:
            for group in self._groups(self._machine.position.where[piece]):
                self._copies |= dict.fromkeys(group, tuple(sorted(self._built.pieces[one].path for one in group)))
        return self._copies.get(piece, ())

    def _groups(self, place: int) -> list[list[int]]:
        """Pieces in no order go together if they look alike, since the place of one among them would be a secret."""
        machine = self._machine
        loose: dict[str, list[int]] = {}
        fixed = []
        for piece in machine.position.piles[place]:
            if machine.is_loose(piece):
                loose.setdefault(_look(self._built.pieces[piece]), []).append(piece)
            else:
                fixed.append(piece)
        return [*loose.values(), *alike(machine, fixed, PIECE, self._seat)]


def _look(piece: PieceView) -> str:
    """All that is seen of a piece but for its path, which `repr` leaves out."""
    return repr(piece)
