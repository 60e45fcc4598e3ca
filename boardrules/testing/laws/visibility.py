"""What the rules entitle each seat to see of a play, worked out without the engine's record of who knows what.

It goes by `seen by`, `secret`, `in secret` and `sealed`, and by each `reveal` and `look at` that runs. It
needs no memory of what was seen: a seat that may see the same facts in two plays has the same to remember in both.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from boardrules.engine.core import code as c
from boardrules.engine.core import types as t
from boardrules.engine.core.model import BOX, OWNER, Holding
from boardrules.engine.core.primitives import CHANGE_PRIMITIVES
from boardrules.engine.core.types import NOTHING, Datum, Kind, Observers, Type
from boardrules.engine.describe.decisions import Option
from boardrules.engine.describe.naming import Shown
from boardrules.engine.interpreter.hooks import First, pieces_named
from boardrules.engine.state.equivalence import ability_parts, named_pieces
from boardrules.engine.state.machine import Machine

_STORES = {"add": 0, "set": 0, "store": 1, "keep": 1}
"""The changes that write a cell, each with the position of that argument."""


def is_in_secret(machine: Machine) -> bool:
    """Whether the running instruction is written under `in secret`, or is called from there.

    The engine has its own answer, which is among the things being checked.
    """
    top = machine.frames[-1]
    # A question about an optional hook belongs to the hook, and not to the phrase that it hears.
    for frame in () if isinstance(top.routine.code[top.pc], c.Hear) else reversed(machine.frames):
        if frame.pc in frame.routine.secret:
            return True
        if frame.routine.role not in (c.Role.PHRASE, c.Role.ACTION, c.Role.INNER):
            break
    return False


class Sight:
    """Describes things as one observer may see them, in terms that do not depend on the engine's numbers for pieces."""

    def __init__(self, machine: Machine, shown: dict[int, Observers], observer: int) -> None:
        self._machine, self._shown, self.bit = machine, shown, 1 << observer

    def sees(self, piece: int) -> bool:
        watchers = self._machine.layout.places[self._machine.position.where[piece]].watchers
        return bool((watchers | self._shown.get(piece, 0)) & self.bit)

    def piece(self, piece: int) -> Hashable:
        """Where a piece lies, and what shows of it."""
        position = self._machine.position
        place = position.where[piece]
        depth = None if self._machine.is_loose(piece) else position.piles[place].index(piece)
        return self.place(place), depth, self._appearance(piece)

    def _appearance(self, piece: int) -> Hashable:
        machine, layout = self._machine, self._machine.layout
        back, seen = (machine.design(piece).back, machine.stored(OWNER, piece)), self.sees(piece)
        if not seen and machine.is_loose(piece):
            return back
        cells = [cell for cell in layout.held_cells.get((Holding.PIECE, piece), ()) if self.reads(cell)]
        marks = tuple(self._shallow(cell) for cell in cells)
        carried = tuple(map(self.contents, layout.held_places.get((Holding.PIECE, piece), ())))
        if not seen:
            return back, marks, carried
        naming = (cell for cell in layout.piece_variables if machine.position.cells[cell] == piece and self.reads(cell))
        return back, marks, carried, machine.position.design[piece], tuple(layout.cells[one].store for one in naming)

    def _shallow(self, cell: int) -> Hashable:
        """A cell's value, without following a piece that it names, since two pieces may name each other."""
        value = self._machine.position.cells[cell]
        if self._type(cell).kind is Kind.PIECE and value != NOTHING:
            return self._machine.position.design[value] if self.sees(value) else None
        return self.held(cell)

    def contents(self, place: int) -> Hashable:
        machine = self._machine
        loose = machine.loose(place)
        fixed = tuple(self._appearance(piece) for piece in machine.contents(place) if piece not in loose)
        return fixed, tuple(sorted(repr(self._appearance(piece)) for piece in loose))

    def place(self, place: int) -> Hashable:
        spot = self._machine.layout.places[place]
        return (spot.zone, spot.number, self._holder(spot.holder)) if spot.holding is Holding.PIECE else place

    def _holder(self, piece: int) -> Hashable:
        position = self._machine.position
        return self.place(position.where[piece]), position.design[piece] if self.sees(piece) else None

    def cell(self, cell: int) -> Hashable:
        about = self._machine.layout.cells[cell]
        return (about.store, about.symbol, self._holder(about.holder)) if about.holding is Holding.PIECE else cell

    def reads(self, cell: int) -> bool:
        """Whether the observer may see a counter or a variable. Those of a piece that is mixed in go out of sight."""
        about = self._machine.layout.cells[cell]
        lost = about.holding is Holding.PIECE and not self.sees(about.holder) and self._machine.is_loose(about.holder)
        return bool(about.watchers & self.bit) and not lost

    def _type(self, cell: int) -> Type:
        return self._machine.model.stores[self._machine.layout.cells[cell].store].type

    def held(self, cell: int) -> Hashable:
        return self.value(self._machine.position.cells[cell], self._type(cell))

    def value(self, value: Datum, type: Type) -> Hashable:
        plain: Hashable = value
        if isinstance(value, tuple):
            return tuple(self.value(item, type.inner) for item in value) if type.kind is Kind.LIST else plain
        if value == NOTHING:
            return plain
        match type.kind:
            case Kind.PIECE:
                return self.piece(value)
            case Kind.ZONE | Kind.SLOT:
                return self.place(value)
            case Kind.COUNTER | Kind.VARIABLE:
                return self.cell(value)
            case Kind.ABILITY:
                clause, holder = ability_parts(value)
                if self._machine.model.clauses[clause].of_slot:
                    return clause, self.place(holder)
                return clause if self.sees(holder) else None, self.piece(holder)
            case _:
                return plain

    def move(self, instruction: c.Instruction, option: Option, chooser: int) -> Hashable:
        """What shows of a move once it is announced."""
        own = self.bit == 1 << chooser
        if is_in_secret(self._machine) and not own:
            return None
        if isinstance(option.key, First):
            hook, _, piece, _, serial = option.key.listener
            is_named = piece in pieces_named(self._machine.frames[-1])
            return option.action, hook, serial, self._picked(piece, t.PIECE), is_named
        if not isinstance(instruction, c.Ask):
            shown = [part for part in option.words if isinstance(part, Shown)]
            named = shown if isinstance(instruction, c.Pay) else [part for part in shown[:1] if part.type == t.PIECE]
            return option.action, tuple(self.value(part.value, part.type) for part in named)
        if option.key is None:
            return option.action
        index, args = option.key
        offer = instruction.offers[index]
        if offer.secret and not own:
            # An action with no arguments has nothing but its name to keep secret.
            return offer.action if offer.parameters else None
        return index, tuple(self._picked(arg, one.type) for one, arg in zip(offer.parameters, args, strict=True))

    def _picked(self, value: Datum, type: Type) -> Hashable:
        """A move tells a piece in plain sight from its copies if a lasting hook names it, or its own is used up."""
        machine = self._machine
        if type.kind is not Kind.PIECE or value == NOTHING or machine.knowers(value) != machine.layout.everyone:
            return self.value(value, type)
        lasting = tuple(one.serial for one in machine.position.lasting if value in named_pieces(machine, one))
        used = tuple(sorted(hook for hook, piece, _, _ in machine.position.spent if piece == value))
        return (self.value(value, type), lasting, used) if lasting or used else self.value(value, type)


class Origin(NamedTuple):
    """One draw or choice of a play."""

    step: int
    draw: int | None = None
    """Which draw of the step it is, or `None` for the move that began the step."""


class Fact(NamedTuple):
    """Something that happened."""

    seen: tuple[Hashable, ...]
    """What each observer may see of it, or `None`."""
    origin: Origin | None = None
    """The draw or the choice whose outcome it tells."""


class Write(NamedTuple):
    """A value that was put in a counter or a variable which someone may not see."""

    cell: int
    value: Datum


class Observation:
    """Collects the facts of one step of a play, as a machine carries out its instructions."""

    def __init__(self, machine: Machine, shown: dict[int, Observers], observers: int) -> None:
        self._machine = machine
        self.shown = shown
        """The pieces that `reveal` and `look at` hold in someone's sight. It lasts from one step to the next."""
        self.sights = [Sight(machine, shown, observer) for observer in range(observers)]
        self.facts: list[Fact] = []
        self.writes: list[Write] = []

    def describe(self, seen: Callable[[Sight], Hashable]) -> tuple[Hashable, ...]:
        return tuple(map(seen, self.sights))

    def note(self, seen: Callable[[Sight], Hashable], origin: Origin | None = None) -> None:
        self.facts.append(Fact(self.describe(seen), origin))

    def show(self, pieces: Sequence[int], audience: Observers) -> None:
        for piece in pieces:
            if piece != NOTHING:
                self.shown[piece] = self.shown.get(piece, 0) | audience

    def stop_showing(self, place: int, keep: Observers = 0) -> None:
        for piece in self.shown:
            if self._machine.position.where[piece] == place and self._machine.is_loose(piece):
                self.shown[piece] &= keep

    def drawn(self, draw: c.Draw, value: Datum, origin: Origin) -> None:
        if draw.type.kind is Kind.PIECE and value != NOTHING:
            self.stop_showing(self._machine.position.where[value])
        seat = self._machine.seat
        audience = (0 if seat == NOTHING else 1 << seat) if is_in_secret(self._machine) else -1
        self.note(lambda sight: ("drawn", sight.value(value, draw.type)) if sight.bit & audience else None, origin)

    def chosen(self, instruction: c.Instruction, option: Option, chooser: int) -> tuple[Hashable, ...]:
        """What each observer sees of a move. Those who were shown a hand do not see which card its owner picks."""
        if isinstance(instruction, c.Ask) and option.key is not None:
            for parameter, value in zip(instruction.offers[option.key[0]].parameters, option.key[1], strict=True):
                place = self._machine.position.where[value] if parameter.type.kind is Kind.PIECE else None
                if place is not None and self._machine.layout.places[place].seat == chooser:
                    self.stop_showing(place, keep=1 << chooser)
        return self.describe(lambda sight: (chooser, sight.move(instruction, option, chooser)))

    def change(self, name: str, args: Sequence[Datum], apply: Callable[[], object]) -> None:
        """Has a primitive change made, and notes what shows of it. All but a store or a roll happen in public."""
        if name in _STORES:
            self._store(args[_STORES[name]], apply)
        elif name in ("announce", "tell"):
            apply()
            self._hint(args[0], args[1], 1 << args[2] if name == "tell" else -1)
        elif name == "roll":
            apply()
        else:
            before = self._arguments(name, args)
            self._update_shown(name, args)
            apply()
            actor = self._machine.seat if name == "turn starts" else None
            if name == "win":
                # Partners win too, which tells who they were.
                self.note(lambda _: self._machine.position.winners)
            after = self._arguments(name, args)
            self.facts.append(Fact(tuple((name, actor, *both) for both in zip(before, after, strict=True))))

    def _hint(self, pieces: Sequence[int], designs: Sequence[int], audience: Observers) -> None:
        """Everyone sees which pieces are spoken of, and only the audience hears the question and its answers."""
        design, told = self._machine.position.design, [piece for piece in pieces if piece != NOTHING]
        self.note(lambda sight: ("hint", audience, *sorted(repr(sight.piece(piece)) for piece in told)))
        self.note(
            lambda sight: (
                (frozenset(designs), frozenset((sight.piece(piece), design[piece] in designs) for piece in told))
                if sight.bit & audience
                else None
            )
        )

    def _store(self, cell: int, apply: Callable[[], object]) -> None:
        cells, layout = self._machine.position.cells, self._machine.layout
        before = cells[cell]
        apply()
        if layout.cells[cell].watchers != layout.everyone:
            self.writes.append(Write(cell, cells[cell]))
        if cells[cell] != before:
            self.note(lambda sight: (sight.cell(cell), sight.held(cell)) if sight.reads(cell) else None)

    def _arguments(self, name: str, args: Sequence[Datum]) -> tuple[Hashable, ...]:
        typed = list(zip(args, CHANGE_PRIMITIVES[name].parameters, strict=False))
        places = [place for place in (args if name == "pour" else args[0] if name == "rotate" else ()) if place >= 0]
        return self.describe(lambda sight: (*(sight.value(*arg) for arg in typed), *map(sight.contents, places)))

    def _update_shown(self, name: str, args: Sequence[Datum]) -> None:
        machine, everyone = self._machine, self._machine.layout.everyone
        match name:
            case "reveal":
                self.show(args[0], everyone)
            case "name":
                self.show(args, everyone)
            case "show":
                self.show(args[0], 1 << args[1])
            case "move":
                # Nobody mixes the box, so what is seen to go there stays in sight.
                seen = self.shown.pop(args[0], 0) | machine.layout.places[machine.position.where[args[0]]].watchers
                self.show(args[:1] if args[1] == BOX else (), seen)
            case "shuffle" | "pour" | "rotate":
                places = args[0] if name == "rotate" else args
                for piece in [piece for piece in self.shown if machine.position.where[piece] in places]:
                    del self.shown[piece]
            case "turn starts":
                self.shown.clear()
