"""Writes the parts of resampling that work out a paused routine's locals, and its sealed choices, again."""

from collections import Counter

from boardrules.engine.core import code as c
from boardrules.engine.core.types import Kind
from boardrules.engine.interpreter.resampling import picks
from boardrules.engine.kernel.generator.choices import listed_keys
from boardrules.engine.kernel.generator.expressions import ExpressionSource
from boardrules.engine.kernel.generator.routines import frame_scope, locals_in
from boardrules.engine.kernel.generator.source import Code, Unit
from boardrules.engine.kernel.runtime import resampling
from boardrules.engine.kernel.translator.definitions import Generated


def sealed_options(unit: Unit, index: int) -> Generated | None:
    code = unit.program.routines[index].code
    asks = {pc: ask for pc, ask in enumerate(code) if isinstance(ask, c.Ask) and ask.mode is c.Asking.SEAL}

    def write() -> str:
        source, scope = ExpressionSource(unit), frame_scope(noting=False).given({c.SEAT: Code("seat", simple=True)})
        source.line("v = frame.values")
        for pc, ask in asks.items():
            with source.under(f"if pc == {pc}:"):
                source.line(f"return {listed_keys(source, ask, scope)}")
        source.line("return ()")
        return source.function("frame: Frame, pc: int, seat: int", "tuple[Datum, ...]")

    return unit.function(f"options_{index}", write) if asks else None


def _before_last_pause(unit: Unit, index: int) -> tuple[c.Instruction, ...]:
    code = unit.program.routines[index].code
    return code[: max((pc for pc, one in enumerate(code) if unit.analysis.leaves_at(index, one)), default=0)]


def mark_picks(unit: Unit, index: int) -> Generated:
    def write() -> str:
        source, routine = ExpressionSource(unit), unit.program.routines[index]
        for pc, instruction in enumerate(_before_last_pause(unit, index)):
            for local, _ in picks(instruction):
                source.line(source.call(resampling.mark_pick, "frame", pc, local, "seat"))
            if isinstance(instruction, c.Assign) and routine.reads[pc]:
                read = unit.constant(locals_in(routine.reads[pc]))
                source.line(source.call(resampling.mark_derived, "frame", pc, instruction.into, read, "seat"))
        return source.function("frame: Frame, seat: int", "None")

    return unit.function(f"mark_picks_{index}", write)


def redraw(unit: Unit, index: int) -> Generated:
    def write() -> str:
        source = ExpressionSource(unit)
        source.line("v = frame.values")
        with source.under("if frame.secrets:"):
            _redraw_locals(source, index)
        with source.under("if callee and callee.secrets:"):
            _redraw_arguments(source, index)
        return source.function("frame: Frame, callee: Frame | None, seat: int", "None")

    return unit.function(f"redraw_{index}", write)


def _redraw_locals(source: ExpressionSource, index: int) -> None:
    routine, scope = source.unit.program.routines[index], frame_scope(noting=False)
    picked = {local for instruction in routine.code for local, _ in picks(instruction)}
    assigned = Counter(one.into for one in routine.code if isinstance(one, c.Assign))
    repicked = source.new_list()
    for pc, instruction in enumerate(_before_last_pause(source.unit, index)):
        if isinstance(instruction, c.Assign) and instruction.into not in picked and assigned[instruction.into] == 1:
            value, is_piece = instruction.value, instruction.into in routine.pieces
            copied = f" and {value.index} in {repicked}" if is_piece and isinstance(value, c.Local) else ""
            if copied or not (is_piece or isinstance(value, c.Const)):
                unknown = source.call(resampling.is_unknown, "frame", pc, instruction.into, "seat")
                with source.under(f"if {unknown}{copied}:"):
                    source.line(f"v[{instruction.into}] = {source.value(value, scope).text}")
        for local, among in picks(instruction):
            is_piece = local in routine.pieces or (
                isinstance(instruction, c.Draw) and instruction.type.kind is Kind.PIECE
            )
            with source.under(f"if {source.call(resampling.is_unknown, 'frame', pc, local, 'seat')}:"):
                again = source.call(resampling.pick_again, "frame", local, source.value(among, scope), is_piece, "seat")
                source.put(f"if {again}:", [f"{repicked}.append({local})"])


def _redraw_arguments(source: ExpressionSource, index: int) -> None:
    unit, scope = source.unit, frame_scope(noting=False)
    for pc, call in enumerate(unit.program.routines[index].code):
        if not (isinstance(call, c.Call) and unit.analysis.leaves_at(index, call)):
            continue
        pieces = unit.program.routines[call.routine].pieces
        for local, arg in enumerate(call.args, c.PARAMETERS):
            if isinstance(arg, c.Local) or not (local in pieces or isinstance(arg, c.Const)):
                hidden = source.call(resampling.is_hidden_argument, "callee", call.routine, local, "seat")
                with source.under(f"if frame.pc == {pc} and {hidden}:"):
                    source.line(f"callee.values[{local}] = {source.value(arg, scope).text}")
