"""Turns jumps into Python's own branches and loops, keeping track of what is known of each local on the way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from attrs import Factory, define

from boardrules.engine.compiler.expressions import ExpressionWriter
from boardrules.engine.compiler.resume_points import Location, Waiting, resume_point
from boardrules.engine.compiler.source import Placeholder, Source, Term, Unit
from boardrules.engine.compiler.writer import Secrecy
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
    """One way of reaching a join. Its placeholder takes the assignments that make its locals agree with the others'."""

    placeholder: Placeholder
    values: list[Term]
    pending_steps: int


@define
class Loop:
    start: int
    end: int
    variables: dict[int, str]
    """Those that hold the locals which change from one iteration to the next."""
    exits: list[Path] = Factory(list)


Arm = tuple[str, Callable[[], bool]]
"""The header of a branch, and what writes its body and says whether play can reach its end."""


class FlowWriter(ABC):
    """Writes one function. It covers the frames of `chain`, of which the last is the one being written."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.source = Source(unit)
        self.chain: list[Activation] = []
        self.pending_steps = 0
        """The steps that have been taken and not yet counted against the budget."""
        self.reached: list[tuple[int, int]] = []
        """The instructions that the watch has not yet been told of."""

    @abstractmethod
    def instruction(self, loop: Loop | None) -> int | None:
        """Writes the current instruction, and says where play goes on, if it does."""

    @property
    def frame(self) -> Activation:
        return self.chain[-1]

    def expressions(self, secrecy: Secrecy = "nobody") -> ExpressionWriter:
        return ExpressionWriter(self.source, secrecy, self.frame.values[c.SEAT])

    def term(self, expr: c.Expr) -> Term:
        return self.expressions().term(expr, dict(enumerate(self.frame.values)))

    def kept(self, term: Term) -> Term:
        return term.stable(self.source.atom(term).code)

    def assign(self, local: int | None, term: Term) -> None:
        if local is not None:
            self.frame.values[local] = self.kept(term)

    def link(self, waiting: Waiting, chain: Sequence[Activation] | None = None, below: str = "b") -> str:
        """The code of a link for the frames as they stand."""
        chain = chain or self.chain
        terms = [term for frame in chain for term in frame.values]
        stop = resume_point(self.unit, waiting, tuple([Location(one.index, one.pc, one.work) for one in chain]), terms)
        return f"({', '.join((self.unit.refer(stop), below, *[terms[at].code for at in stop.kept]))})"

    def flush_coverage(self) -> None:
        """Call it after each test: coverage infers which branch was taken from the instruction that it gets next."""
        if self.reached and self.unit.watched:
            self.source.line(f"M.watch.steps.update({self.unit.refer(tuple(self.reached))})")
        self.reached = []

    def flush(self) -> None:
        """Tells the machine of the steps taken and the instructions reached, before other code takes over."""
        self.flush_coverage()
        if self.pending_steps:
            self.source.line(f"M.steps += {self.pending_steps}")
        self.pending_steps = 0

    def leave(self, waiting: Waiting, statement: str, test: str | None = None) -> None:
        """Writes a statement that takes the link and returns. With a test, play goes on here unless that holds."""
        if test is None:
            self.flush()
            self.source.line(statement.format(self.link(waiting)))
            return
        pending_steps, reached = self.pending_steps, self.reached
        with self.source.block(f"if {test}"):
            self.leave(waiting, statement)
        self.pending_steps, self.reached = pending_steps, reached

    def fall_back(self, test: str | None = None) -> None:
        """Leaves the current instruction to the interpreter."""
        self.leave(Waiting.INTERPRETER, "return M.interpret({})", test)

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
            if pc in starts and pc != entered and not self._can_peel(again=pc <= earlier):
                earlier, pc = pc, self._loop(pc, starts[pc])
            else:
                self.reached.append((self.frame.index, pc))
                earlier, pc = pc, self.instruction(loop)
            entered = None
        return pc is not None

    def _can_peel(self, again: bool) -> bool:
        """Whether a loop's test is a constant here, so that it ends or its first iteration can be peeled off."""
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
        self.flush()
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
        self.flush_coverage()
        source.line(f"n = M.steps = M.steps + {self.pending_steps}")
        source.line("if n > M.budget: M.count_steps(0)")
        source.line("continue")

    def _path(self) -> Path:
        self.flush_coverage()
        return Path(self.source.placeholder(), self.frame.values, self.pending_steps)

    def branch(self, *arms: Arm) -> bool:
        """Writes branches that meet again, and says whether play can get through any."""
        self.flush_coverage()
        frame, paths = self.frame, []
        values, pending_steps, pc, work = frame.values, self.pending_steps, frame.pc, frame.work
        for header, write in arms:
            frame.values, self.pending_steps, frame.pc, frame.work = values[:], pending_steps, pc, work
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
        self.pending_steps = min(path.pending_steps for path in paths)
        for path in paths:
            if path.pending_steps > self.pending_steps:
                path.placeholder.line(f"M.steps += {path.pending_steps - self.pending_steps}")
        self.frame.values = [self._meet(paths, terms) for terms in zip(*(path.values for path in paths), strict=True)]
        return True

    def _meet(self, paths: list[Path], terms: tuple[Term, ...]) -> Term:
        code = terms[0].code
        if terms.count(terms[0]) == len(terms):
            return terms[0]
        if any(term.code != code for term in terms):
            code = self.source.fresh()
            for path, term in zip(paths, terms, strict=True):
                path.placeholder.assign(code, term.code)
        elif terms[0].known:
            return self.unit.constant(terms[0].value)
        return reduce(lambda one, other: one.either(other, code), terms)

    def join(self, targets: Sequence[int], loop: Loop | None) -> int:
        """The first instruction that every path from this one reaches, apart from paths that leave the loop."""
        code, pc = self.frame.routine.code, self.frame.pc + 1
        limit = loop.end if loop else len(code)
        join = max([pc, *(target for target in targets if target < limit)])
        while pc < join:
            join = max([join, *(target for target in _targets(code[pc]) if target < limit)])
            pc += 1
        return join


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

    return unit.cached(("loops", index), find)
