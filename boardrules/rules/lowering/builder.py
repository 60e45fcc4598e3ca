"""Collects the code of one routine: its locals, its instructions, and jumps to places not yet written."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from attrs import Factory, define, evolve

from boardrules.effects import nodes as e
from boardrules.engine.core import code as c
from boardrules.engine.core.program import Hook, Reference, Rotation
from boardrules.engine.core.types import NOTHING, PIECE, Kind, Type
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.lowering.source_map import SourceMap
from boardrules.spans import Span


@define
class ProgramTables:
    """The parts of a program that grow while it is lowered."""

    rules: Rules
    routines: list[c.Routine]
    hooks: list[Hook]
    rotations: list[Rotation] = Factory(list)
    installs: list[c.Install] = Factory(list)
    settling: int | None = None

    def add_routine(self, routine: c.Routine) -> int:
        self.routines.append(routine)
        return len(self.routines) - 1


class RoutineBuilder:
    """Builds one routine. Until `finish`, the targets of jumps and offers are labels."""

    def __init__(
        self, tables: ProgramTables, span: Span, parameters: Iterable[e.Name] = (), this: Type | None = None
    ) -> None:
        self.tables = tables
        self.span = span
        self.this = this
        self.size = c.PARAMETERS
        self.names: dict[int, int] = {}
        self.pieces = [c.THIS] if this and this.kind is Kind.PIECE else []
        self.previous: int | None = None
        """The local that `that many` reads."""
        self.replaced: int | None = None
        """In a replacement, the local that holds its event's amount."""
        self.amounts: set[int] = set()
        """The serials of the names whose values follow that amount."""
        self.unmoved: dict[int, frozenset[int]] = {}
        """The locals for pieces that this text has named and cannot yet have moved, each with its `blind_zones`."""
        self.unread: set[int] = set()
        """Lists of picks that no text names. Tracking their pieces would only keep play in the interpreter."""
        self.references: tuple[Reference, ...] = ()
        """The pieces that it refers to, if it is a lasting hook."""
        self.designs: dict[int, int] = {}
        """In a lasting hook, for each local that names a piece, the one that has its design once it is lost."""
        self.exits: list[int] = []
        """The labels at the ends of the loops that `stop repeating` could leave."""
        self.statements: tuple[e.Effect, ...] = ()
        """Those that are being lowered, outermost first."""
        self._code: list[c.Instruction] = []
        self._statements: list[tuple[e.Effect, ...]] = []
        self._labels: list[int] = []
        self._as_blocks: list[range] = []
        self._secret: set[int] = set()
        self._piece_lists: list[int] = []
        for name in parameters:
            self.local(name)

    def format_at(self, span: Span) -> int:
        return self.tables.rules.vocabulary.format_at(span)

    def fresh(self) -> int:
        self.size += 1
        return self.size - 1

    def local(self, name: e.Name) -> int:
        if name.serial not in self.names and name.type.kind is Kind.PIECE:
            self.pieces.append(self.size)
        if name.serial not in self.names and name.type.kind is Kind.LIST and name.type.inner.kind is Kind.PIECE:
            self._piece_lists.append(self.size)
        return self.member(name)

    def member(self, name: e.Name) -> int:
        """A local that means something only within one expression."""
        if name.serial not in self.names:
            self.names[name.serial] = self.fresh()
        return self.names[name.serial]

    def emit(self, instruction: c.Instruction) -> None:
        self._code.append(instruction)
        self._statements.append(self.statements)

    def assign(self, local: int | None, value: c.Expr) -> None:
        if local is not None:
            self.emit(c.Assign(local, value, self.span))

    def keep(self, value: c.Expr) -> c.Local:
        """Works a value out now, for use later."""
        local = self.fresh()
        self.assign(local, value)
        return c.Local(local)

    def apply(self, name: str, *args: c.Expr) -> None:
        self.emit(c.Apply(name, args, None, self.span))

    def label(self) -> int:
        self._labels.append(-1)
        return len(self._labels) - 1

    def place(self, label: int) -> int:
        self._labels[label] = len(self._code)
        return label

    def jump(self, label: int, unless: c.Expr | None = None) -> None:
        self.emit(c.Jump(label, unless, self.span))

    @contextmanager
    def when(self, test: c.Expr) -> Iterator[None]:
        end = self.label()
        self.jump(end, test)
        yield
        self.place(end)

    @contextmanager
    def loop(self, test: c.Expr | None = None) -> Iterator[int]:
        """Yields the label that leaves the loop."""
        start, end, span = self.place(self.label()), self.label(), self.span
        if test:
            self.jump(end, test)
        yield end
        self.emit(c.Jump(start, None, span))
        self.place(end)

    @contextmanager
    def each(self, source: c.Expr, local: int) -> Iterator[None]:
        members, index = self.keep(source), self.keep(c.Const(0))
        with self.loop(op("<", index, op("count", members))):
            self.assign(index.index, op("+", index, c.Const(1)))
            self.assign(local, op("entry", index, members))
            yield

    @contextmanager
    def each_piece(self, source: c.Expr, local: int, destination: c.Expr) -> Iterator[None]:
        """Loops over pieces. Unordered ones are taken in a random order, wherever the order could be seen."""
        left = self.keep(source)
        with self.loop(op("any", left)):
            self.draw_next(left, local, destination)
            self.assign(left.index, op("without one", left, c.Local(local)))
            yield

    def draw_next(self, pieces: c.Expr, local: int, destination: c.Expr) -> None:
        among = self.keep(op("could be first", pieces, destination))
        self.assign(local, op("first", among))
        with self.when(op(">", op("count", among), c.Const(1))):
            self.emit(c.Draw(local, among, PIECE, None, self.span))

    @contextmanager
    def secretly(self, wanted: bool = True) -> Iterator[None]:
        """What is chosen and drawn by the code written meanwhile is told only to the acting seat."""
        start = len(self._code)
        yield
        for pc in range(start, len(self._code)) if wanted else ():
            self._secret.add(pc)
            if isinstance(ask := self._code[pc], c.Ask):
                self._code[pc] = evolve(ask, offers=tuple(evolve(offer, secret=True) for offer in ask.offers))

    @contextmanager
    def as_block(self) -> Iterator[None]:
        start = len(self._code)
        yield
        self._as_blocks.append(range(start, len(self._code)))

    @contextmanager
    def event(self) -> Iterator[None]:
        span = self.span
        self.emit(c.Hear(c.Stage.INSTEAD, span))
        self.emit(c.Hear(c.Stage.BEFORE, span))
        yield
        self.emit(c.Hear(c.Stage.AFTER, span))

    def finish(self, name: str, role: c.Role, span: Span) -> c.Routine:
        code = (*map(self._resolved, self._code), c.Return(span))
        pieces, secret = tuple(self.pieces), frozenset(self._secret)
        return c.Routine(
            name,
            role,
            code,
            self.size,
            span,
            this=self.this,
            pieces=pieces,
            references=(*pieces, *(local for local in self._piece_lists if local not in self.unread)),
            secret=secret,
            as_blocks=tuple(self._as_blocks),
            source_map=SourceMap(tuple(self._statements), self.names),
        )

    def _resolved(self, instruction: c.Instruction) -> c.Instruction:
        if isinstance(instruction, c.Jump):
            return evolve(instruction, target=self._labels[instruction.target])
        if isinstance(instruction, c.Pay):
            return evolve(instruction, failed=self._labels[instruction.failed])
        if isinstance(instruction, c.Ask):
            offers = tuple(evolve(offer, target=self._labels[offer.target]) for offer in instruction.offers)
            return evolve(instruction, offers=offers)
        return instruction


def op(name: str, *args: c.Expr) -> c.Op:
    return c.Op(name, args)


def both(*tests: c.Expr | None) -> c.Expr | None:
    """A test that holds when all those given do, trying them in order."""
    result = None
    for test in reversed([test for test in tests if test]):
        result = c.Cond(test, result, c.Const(0)) if result else test
    return result


def has_left(seat: c.Expr) -> c.Expr:
    """Whether there is a player, and they are eliminated."""
    return c.Cond(op(">", seat, c.Const(NOTHING)), op("eliminated", seat), c.Const(0))


YOU = c.Local(c.SEAT)
NOWHERE = c.Const(NOTHING)
