"""Turns jumps into Python's own branches and loops, keeping track of what is known of each local on the way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from attrs import Factory, define

from boardrules.engine.compiler.expressions import Expressions
from boardrules.engine.compiler.resume_points import Point, Waiting, site
from boardrules.engine.compiler.source import Gap, Source, Unit
from boardrules.engine.compiler.terms import Term
from boardrules.engine.compiler.writer import Care
from boardrules.engine.core import code as c
from boardrules.engine.core.types import Datum

_DEEPEST = 40
_MOST_LOOPS = 10
_LONGEST = 2000


@define
class Activation:
    """A frame as the compiler sees it. The last of its values is its identity."""

    index: int
    routine: c.Routine
    pc: int
    values: list[Term]
    work: Datum = None


class Path(NamedTuple):
    """One way of reaching a point, with room at its end to bring it into line with the others."""

    gap: Gap
    values: list[Term]
    owed: int


@define
class Loop:
    start: int
    end: int
    variables: dict[int, str]
    """Those that hold the locals which change from one turn of it to the next."""
    exits: list[Path] = Factory(list)


Arm = tuple[str, Callable[[], bool]]
"""The header of a branch, and what writes its body and says whether play can reach its end."""


class Flow(ABC):
    """Writes one function. It covers the frames of `chain`, of which the last is the one being written."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.source = Source(unit)
        self.chain: list[Activation] = []
        self.owed = 0
        """The steps that have been taken and not yet counted against the budget."""
        self.reached: list[tuple[int, int]] = []
        """The instructions that the watch has not yet been told of."""

    @abstractmethod
    def instruction(self, loop: Loop | None) -> int | None:
        """Writes the current instruction, and says where play goes on, if it does."""

    @property
    def frame(self) -> Activation:
        return self.chain[-1]

    def expressions(self, care: Care = "nobody") -> Expressions:
        return Expressions(self.source, care, self.frame.values[c.SEAT])

    def term(self, expr: c.Expr) -> Term:
        return self.expressions().term(expr, dict(enumerate(self.frame.values)))

    def kept(self, term: Term) -> Term:
        return term.lasting(self.source.atom(term).code)

    def assign(self, local: int | None, term: Term) -> None:
        if local is not None:
            self.frame.values[local] = self.kept(term)

    def link(self, waiting: Waiting, chain: Sequence[Activation] | None = None, below: str = "b") -> str:
        """The code of a link for the frames as they stand."""
        chain = chain or self.chain
        terms = [term for frame in chain for term in frame.values]
        stop = site(self.unit, waiting, tuple([Point(one.index, one.pc, one.work) for one in chain]), terms)
        return f"({', '.join((self.unit.refer(stop), below, *[terms[at].code for at in stop.kept]))})"

    def tell_watch(self) -> None:
        """Call after each test, since coverage tells the way that one went by what it is told next."""
        if self.reached and self.unit.watched:
            self.source.line(f"T.watch.steps.update({self.unit.refer(tuple(self.reached))})")
        self.reached = []

    def settle(self) -> None:
        """Brings the table up to date, before other code takes over."""
        self.tell_watch()
        if self.owed:
            self.source.line(f"T.steps += {self.owed}")
        self.owed = 0

    def leave(self, waiting: Waiting, statement: str, test: str | None = None) -> None:
        """Writes a statement that takes the link and returns. With a test, play goes on here unless that holds."""
        if test is None:
            self.settle()
            self.source.line(statement.format(self.link(waiting)))
            return
        owed, reached = self.owed, self.reached
        with self.source.block(f"if {test}"):
            self.leave(waiting, statement)
        self.owed, self.reached = owed, reached

    def hand_over(self, test: str | None = None) -> None:
        """Leaves the current instruction to the interpreter."""
        self.leave(Waiting.INTERPRETER, "return T.interpret({})", test)

    def walk(self, pc: int | None, until: int, loop: Loop | None = None, entered: int | None = None) -> bool:
        """Writes from one instruction up to another, and says whether play can get there."""
        starts, source, earlier = _loop_ends(self.unit, self.frame.index), self.source, -1
        while pc is not None and pc != until:
            self.frame.pc = pc
            if loop and pc == loop.end:
                self._break(loop)
                return False
            if loop and pc == loop.start and pc != entered:
                self._continue(loop)
                return False
            crowded = source.depth > _DEEPEST or source.loops > _MOST_LOOPS or len(source.lines) > _LONGEST
            if pc > until or (loop and not loop.start <= pc < loop.end) or crowded:
                self.leave(Waiting.NOTHING, "P.paused = {}; return")
                return False
            if pc in starts and pc != entered and not self._is_foregone(again=pc <= earlier):
                earlier, pc = pc, self._loop(pc, starts[pc])
            else:
                self.reached.append((self.frame.index, pc))
                earlier, pc = pc, self.instruction(loop)
            entered = None
        return pc is not None

    def _is_foregone(self, again: bool) -> bool:
        """Whether a loop is known to end here, or to have a first turn, which is then written out by itself."""
        frame, written = self.frame, len(self.source.lines)
        first, read = frame.routine.code[frame.pc], frame.routine.reads[frame.pc]
        if not (isinstance(first, c.Jump) and first.unless and first.target > frame.pc and read):
            return False
        if not all(value.known for local, value in enumerate(frame.values) if read >> local & 1):
            return False
        test = self.term(first.unless)
        del self.source.lines[written:]
        return test.known and not (test.value and again)

    def _loop(self, start: int, end: int) -> int | None:
        frame, source = self.frame, self.source
        changing = sorted({into for step in frame.routine.code[start:end] if (into := _into(step)) is not None})
        loop = Loop(start, end, {local: source.let(frame.values[local].code) for local in changing})
        for local, name in loop.variables.items():
            frame.values[local] = Term(name)
        self.settle()
        with source.block("while 1"):
            if self.walk(start, end, loop, entered=start):
                self._break(loop)
        return end if self._merge(loop.exits) else None

    def _break(self, loop: Loop) -> None:
        loop.exits.append(self._path())
        self.source.line("break")

    def _continue(self, loop: Loop) -> None:
        source, names = self.source, set(loop.variables.values())
        changed = {name: self.frame.values[local].code for local, name in loop.variables.items()}
        changed = {name: source.let(code) if code in names else code for name, code in changed.items() if code != name}
        for name, code in changed.items():
            source.assign(name, code)
        self.tell_watch()
        source.line(f"n = T.steps = T.steps + {self.owed}")
        source.line("if n > T.budget: T.spend(0)")
        source.line("continue")

    def _path(self) -> Path:
        self.tell_watch()
        return Path(self.source.gap(), self.frame.values, self.owed)

    def branch(self, *arms: Arm) -> bool:
        """Writes branches that meet again, and says whether play can get through any."""
        self.tell_watch()
        frame, paths = self.frame, []
        values, owed, pc, work = frame.values, self.owed, frame.pc, frame.work
        for header, write in arms:
            frame.values, self.owed, frame.pc, frame.work = values[:], owed, pc, work
            with self.source.block(header):
                if write():
                    paths.append(self._path())
        frame.pc, frame.work = pc, work
        return self._merge(paths)

    def either(self, test: Term, then: Callable[[], bool], otherwise: Callable[[], bool]) -> bool:
        if test.known:
            return then() if test.value else otherwise()
        return self.branch((f"if {test.code}", then), ("else", otherwise))

    def _merge(self, paths: list[Path]) -> bool:
        if not paths:
            return False
        self.owed = min(path.owed for path in paths)
        for path in paths:
            if path.owed > self.owed:
                path.gap.line(f"T.steps += {path.owed - self.owed}")
        self.frame.values = [self._meet(paths, terms) for terms in zip(*(path.values for path in paths), strict=True)]
        return True

    def _meet(self, paths: list[Path], terms: tuple[Term, ...]) -> Term:
        code = terms[0].code
        if terms.count(terms[0]) == len(terms):
            return terms[0]
        if any(term.code != code for term in terms):
            code = self.source.fresh()
            for path, term in zip(paths, terms, strict=True):
                path.gap.assign(code, term.code)
        elif terms[0].known:
            return self.unit.constant(terms[0].value)
        return reduce(lambda one, other: one.either(other, code), terms)

    def meeting(self, targets: Sequence[int], loop: Loop | None) -> int:
        """The first instruction that all ways on from this one pass, other than those that leave the loop."""
        code, pc = self.frame.routine.code, self.frame.pc + 1
        limit = loop.end if loop else len(code)
        meeting = max([pc, *(target for target in targets if target < limit)])
        while pc < meeting:
            meeting = max([meeting, *(target for target in _targets(code[pc]) if target < limit)])
            pc += 1
        return meeting


def _into(instruction: c.Instruction) -> int | None:
    return instruction.into if isinstance(instruction, c.Assign | c.Call | c.Apply | c.Draw) else None


def _targets(instruction: c.Instruction) -> Iterator[int]:
    if isinstance(instruction, c.Jump):
        yield instruction.target


def _loop_ends(unit: Unit, index: int) -> dict[int, int]:
    """For the first instruction of each loop, the one after its last."""

    def find() -> dict[int, int]:
        code = enumerate(unit.program.routines[index].code)
        return {step.target: pc + 1 for pc, step in code if isinstance(step, c.Jump) and step.target <= pc}

    return unit.once(("loops", index), find)
