"""Compiles calls. A routine is inlined up to a limit of size, and is otherwise a function of its own."""

from abc import ABC
from collections.abc import Sequence

from boardrules.engine.compiler.flow import Activation, FlowWriter
from boardrules.engine.compiler.resume_points import Location, ResumePoint, Waiting
from boardrules.engine.compiler.source import ANYTHING, Term, Unit
from boardrules.engine.core import code as c
from boardrules.engine.core.program import ANY_PHASE, Program
from boardrules.engine.core.types import NOTHING

_SHORT = 8
_MOST_FRAMES = 12
_DEEPEST = 14
_NO_IDENTITY = Term("None", None)


def is_heard(program: Program, routine: c.Routine) -> bool:
    return routine.event in program.heard or (routine.role is c.Role.PHASE and ANY_PHASE in program.heard)


def first_pc(program: Program, routine: c.Routine) -> int:
    return c.BODY if routine.event and not is_heard(program, routine) else 0


def entry_point(unit: Unit, index: int, args: Sequence[Term], ability: int | None = None) -> ResumePoint:
    """Where a routine that is picked in play starts. Its link has the seat, an ability's holder, and the arguments."""
    key = ("entry_point", index, ability)
    if key not in unit.cache:
        routine, nothing = unit.program.routines[index], unit.constant(NOTHING)
        this, identity = (
            (nothing, _NO_IDENTITY) if ability is None else (Term("", present=True), unit.constant(ability))
        )
        terms = [ANYTHING, this, unit.constant(1), *args]
        terms += [nothing] * (routine.size - len(terms))
        unit.cache[key] = ResumePoint(
            unit, Waiting.START, (Location(index, first_pc(unit.program, routine)),), (*terms, identity)
        )
    point: ResumePoint = unit.cache[key]
    return point


class CallWriter(FlowWriter, ABC):
    def enter(self, index: int, args: Sequence[Term], identity: Term | None = None, inline: bool = True) -> Term | None:
        """Writes a call, given the routine's first locals. The result is `None` if it always pauses before its end."""
        program, constant = self.unit.program, self.unit.constant
        routine = program.routines[index]
        values = [*map(self.kept, args), *[constant(NOTHING)] * (routine.size - len(args))]
        for local in routine.required:
            values[local] = values[local]._replace(present=True)
        values.append(self.kept(identity) if identity else _NO_IDENTITY)
        callee = Activation(index, routine, first_pc(program, routine), values)
        self.pending_steps += 1
        if inline and self._can_inline(callee):
            self.chain.append(callee)
            return self.finish(callee.pc)
        link = self.source.let(self.link(Waiting.START, [callee], below=self.link(Waiting.RESULT)))
        return self.outcome(f"{link}[0].run(M, P, {link}, None, d + 1)")

    def outcome(self, call: str) -> Term:
        """Writes a call of other compiled code. If that pauses, so does this."""
        self.flush()
        result = self.source.call(call)
        self.source.line(f"if {result} is None: return")
        return Term(result)

    def _can_inline(self, callee: Activation) -> bool:
        routine, lines, limit = callee.routine, len(self.source.lines), self.unit.inline_limit
        if len(self.chain) >= _MOST_FRAMES or self.source.depth > _DEEPEST or self.source.loops > 4:
            return False
        # A turn goes with the phase that gives it, so that one function takes play from each turn to the next.
        wanted = lines < limit or routine.role is c.Role.TURN or (len(routine.code) <= _SHORT and lines < 3 * limit)
        return wanted and all(frame.index != callee.index for frame in self.chain)

    def finish(self, pc: int | None) -> Term | None:
        """Writes the rest of the current routine and takes it off the chain."""
        frame = self.frame
        last = len(frame.routine.code) - 1
        ends = self.walk(pc, last)
        if ends:
            frame.pc = last
            self.reached.append((frame.index, last))
            self.at_boundary()
        self.chain.pop()
        return frame.values[c.RESULT] if ends else None

    def at_boundary(self) -> None:
        """The start or the end of an event may lift a limit, or end a lasting hook."""
        routine = self.frame.routine
        if {routine.event, ANY_PHASE if routine.role is c.Role.PHASE else None} & self.unit.program.boundaries:
            self.fall_back("P.spent or P.lasting")


def may_pause(unit: Unit, routine: int, pc: int = 0) -> bool:
    """Whether play may stop between an instruction and the end of its routine. In doubt, it may."""
    key, code = ("last pause", routine), unit.program.routines[routine].code
    if key not in unit.cache:
        # This is the answer while the routine is looked through, in case it calls itself.
        unit.cache[key] = len(code)
        last = max((at for at, step in enumerate(code) if _pauses(unit, routine, step)), default=-1)
        for at, step in enumerate(code):
            if isinstance(step, c.Jump) and step.target <= last < at:
                last = at
        unit.cache[key] = last
    return bool(pc <= unit.cache[key])


def _pauses(unit: Unit, routine: int, instruction: c.Instruction) -> bool:
    match instruction:
        case c.Draw():
            return unit.manual_chance
        case c.Hear():
            return is_heard(unit.program, unit.program.routines[routine])
        case c.Call():
            return may_pause(unit, instruction.routine)
        case _:
            return isinstance(instruction, c.Ask | c.Pay | c.Run)
