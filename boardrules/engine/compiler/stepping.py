"""A machine for long replays that keep a journal: it has real frames, and runs compiled blocks within each.

A block is the jumps, assignments, changes and idle stages from one instruction up to the next call or return, or up
to anything that it leaves to the interpreter. Its changes are the interpreter's own, so they are journalled alike.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from boardrules.engine.compiler.calls import first_pc, is_heard
from boardrules.engine.compiler.expressions import ExpressionWriter
from boardrules.engine.compiler.machine import CompiledMachine
from boardrules.engine.compiler.source import ANYTHING, TOO_DEEP, LazyDict, Source, Term, Unit
from boardrules.engine.compiler.writer import Secrecy
from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.narration import note_start
from boardrules.engine.interpreter.changes import CHANGES
from boardrules.engine.state.machine import Frame
from boardrules.engine.state.position import Position

Block: TypeAlias = Callable[["SteppingMachine", Position, Frame, list[Datum]], bool]
"""Moves a frame on. It gives `True` unless the instruction that the frame is then at is for the interpreter."""

_LONGEST = 24
_STARTS_FRAMES = "release batch"


class SteppingMachine(CompiledMachine):
    """It keeps its frames from one move to the next, so the position has them only after `finish`.

    It is only for inputs that have been played before, since it does not count every step against the limits.
    """

    def __init__(self, machine: CompiledMachine) -> None:
        """Takes over from another machine."""
        super().__init__(machine.unit, machine.program, machine.position)
        self._blocks = _blocks(machine.unit)
        self.frames, self.running, self.budget = machine.frames, machine.running, machine.budget

    def pause(self) -> None:
        self.evaluations = 0

    def finish(self) -> None:
        super().pause()

    def _step(self, frame: Frame, insist: bool = False) -> Decision | None:
        frames, position, blocks = self.frames, self.position, self._blocks
        if position.goal is None and not insist:
            while not frame.secrets and blocks[frame.index][frame.pc](self, position, frame, frame.values):
                if not frames:
                    return None
                frame = frames[-1]
        return super()._step(frame, insist)

    def enter_unheard(self, caller: Frame, index: int, pc: int, values: list[Datum]) -> None:
        """Like `_enter`, outside a batch, for a routine that no hook names."""
        frame = Frame(self.program, index, values, caller.cause)
        frame.pc, frame.cause = pc, note_start(self, frame)
        self.frames.append(frame)


def _blocks(unit: Unit) -> LazyDict[LazyDict[Block]]:
    """By routine, and then by the instruction at which each starts."""
    return unit.cached("blocks", lambda: LazyDict(lambda index: LazyDict(partial(_compiled, unit, index))))


def _interpreted(*_: object) -> bool:
    return False


def _compiled(unit: Unit, index: int, pc: int) -> Block:
    """Text that `run` added is used once, and is not worth compiling."""
    if index >= len(unit.program.routines) or not _is_compiled(unit.program.routines[index].code[pc]):
        return _interpreted
    try:
        return _BlockWriter(unit, unit.program.routines[index]).write(pc)
    except TOO_DEEP:
        return _interpreted


def _is_compiled(instruction: c.Instruction) -> bool:
    if isinstance(instruction, c.Apply):
        return instruction.name != _STARTS_FRAMES
    return isinstance(instruction, c.Jump | c.Assign | c.Call | c.Hear | c.Return)


class _BlockWriter:
    """Writes a function of the frame `F` and its values `v`."""

    def __init__(self, unit: Unit, routine: c.Routine) -> None:
        self._unit, self._routine, self._source = unit, routine, Source(unit)

    def write(self, start: int) -> Block:
        code, pc = self._routine.code, start
        for _ in range(_LONGEST):
            if not _is_compiled(code[pc]):
                self._leave(pc, done=False)
                break
            if (onward := self._instruction(code[pc], pc)) is None:
                break
            pc = onward
        else:
            self._leave(pc)
        return self._source.finish("F", "v")

    def _leave(self, pc: int, done: bool = True) -> None:
        self._source.line(f"F.pc = {pc}; return {done}")

    def _terms(self, exprs: tuple[c.Expr, ...], pc: int, secrecy: Secrecy = "nobody") -> list[Term]:
        """With any secrecy, values that turn out to be secret are left to the interpreter."""
        source, read = self._source, self._routine.reads[pc]
        start, writer = source.placeholder(), ExpressionWriter(source, secrecy, ANYTHING, copies=8)
        locals = {index: Term(source.let(f"v[{index}]")) for index in range(read.bit_length())}
        terms = [source.atom(writer.term(expr, locals)) for expr in exprs]
        if secrecy != "nobody" and writer.reads_secrets:
            start.line("M.hidden_from = 0")
            with source.block("if M.hidden_from"):
                self._leave(pc, done=False)
        return terms

    def _instruction(self, instruction: c.Instruction, pc: int) -> int | None:
        """Writes one, and says where the block goes on, if it does."""
        match instruction:
            case c.Jump():
                return self._jump(instruction, pc)
            case c.Assign():
                (value,) = self._terms((instruction.value,), pc, "everyone")
                self._source.line(f"v[{instruction.into}] = {value.code}")
                return pc + 1
            case c.Apply():
                return self._apply(instruction, pc)
            case c.Hear():
                return self._hear(instruction.stage, pc)
            case c.Call():
                self._call(instruction, pc)
            case _:
                self._return()
        return None

    def _jump(self, jump: c.Jump, pc: int) -> int | None:
        if jump.unless is None and jump.target > pc:
            return jump.target
        test = self._terms((jump.unless,), pc)[0].code if jump.unless else "0"
        with self._source.block(f"if not {test}"):
            self._leave(jump.target)
        return pc + 1 if jump.unless else None

    def _apply(self, apply: c.Apply, pc: int) -> int:
        source, args = self._source, [term.code for term in self._terms(apply.args, pc)]
        into = "" if apply.into is None else f"v[{apply.into}] = "
        if apply.name == "keep" and not (into or self._unit.layout.piece_variables):
            source.line(f"cells[{args[1]}] = {args[0]}")
        else:
            source.line(f"F.pc = {pc}; {into}{self._unit.refer(CHANGES[apply.name])}(M, {', '.join(args)})")
            with source.block("if F.secrets"):
                self._leave(pc + 1)
        return pc + 1

    def _hear(self, stage: c.Stage, pc: int) -> int | None:
        """Passes over a stage at which no hook can be listening, and no limit or lasting hook can end."""
        program, key = self._unit.program, (self._routine.event or "", stage)
        if not is_heard(program, self._routine):
            return pc + 1
        if key in program.rule_hooks or key in program.optional_hooks:
            self._leave(pc, done=False)
            return None
        busy = "F.work is not None or F.batch or P.lasting or P.spent"
        with self._source.block(f"if {busy}" + " or P.live or F.departed" * (key in program.design_hooks)):
            self._leave(pc, done=False)
        return pc + 1

    def _call(self, call: c.Call, pc: int) -> None:
        source, args, program = self._source, self._terms(call.args, pc, "everyone"), self._unit.program
        callee = program.routines[call.routine]
        missing = [f"{args[local - c.PARAMETERS].code} == {NOTHING}" for local in callee.required]
        with source.block(f"if {' or '.join(('F.batch', *missing))}"):
            self._leave(pc, done=False)
        values = [f"v[{c.SEAT}]", str(NOTHING), "1", *(arg.code for arg in args)]
        listed = f"[{', '.join(values + [str(NOTHING)] * (callee.size - len(values)))}]"
        if is_heard(program, callee):
            source.line(f"F.pc = {pc}; M._enter({call.routine}, {listed})")
        else:
            source.line(f"F.pc = {pc}; M.enter_unheard(F, {call.routine}, {first_pc(program, callee)}, {listed})")
        source.line("return True")

    def _return(self) -> None:
        routine, source = self._routine, self._source
        if not (is_heard(self._unit.program, routine) or routine.role is c.Role.REPLACEMENT):
            with source.block("if not F.batch and len(M.frames) > 1"):
                source.line(f"M.frames.pop(); M._resume(v[{c.RESULT}], {self._unit.refer(routine.role)}); return True")
        source.line(f"M._leave(v[{c.RESULT}]); return True")
