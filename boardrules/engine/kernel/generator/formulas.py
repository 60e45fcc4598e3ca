"""Writes the values that the runtime asks for: a game's formulas, the tests of its hooks, and its invariants."""

from boardrules.engine.core import code as c
from boardrules.engine.core.model import Invariant
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.generator.expressions import ExpressionSource, Scope, as_tuple
from boardrules.engine.kernel.generator.routines import frame_scope
from boardrules.engine.kernel.generator.source import Code, Unit
from boardrules.engine.kernel.runtime import invariants as checks
from boardrules.engine.kernel.translator.definitions import Generated


def formula(unit: Unit, index: int, noting: bool, has_argument: bool = False) -> Generated:
    def write() -> str:
        source = ExpressionSource(unit)
        args = [Code(name, simple=True) for name in ("seat", "this", "argument")[: 2 + has_argument]]
        value = source.freeing(lambda: source.work_out(index, args, frame_scope(noting)), may_be_list=True)
        source.line(f"return {value.text}")
        return source.function("seat: int, this: int, argument: Datum", "Datum")

    return unit.function(f"formula_{index}{'_noting' * noting}{'_of' * has_argument}", write)


def hook_value(unit: Unit, name: str, expr: c.Expr | None) -> Generated | None:
    def write() -> str:
        assert expr
        source = ExpressionSource(unit)
        source.line(f"return {source.value(expr, frame_scope(noting=True)).text}")
        return source.function("v: list[Datum]", "Datum")

    return unit.function(name, write) if expr else None


def invariants(unit: Unit) -> Generated:
    def write() -> str:
        source, declared = ExpressionSource(unit), unit.program.model.invariants
        for index, invariant in enumerate(declared):
            if not invariant.never:
                with source.under(f"if phase == {NOTHING if invariant.phase is None else invariant.phase}:"):
                    _check(source, invariant, index * unit.layout.seats)
        source.put(f"if phase == {NOTHING}:", [source.call(checks.note_all_checked)])
        if measured := [invariant for invariant in declared if invariant.never]:
            with source.under(f"if phase == {NOTHING}:"):
                _compare(source, measured)
        return source.function("phase: int", "None")

    return unit.function("check_invariants", write)


def _check(source: ExpressionSource, invariant: Invariant, first_check: int) -> None:
    """One that is the same for every seat is checked once."""
    unit, watching, check = source.unit, invariant.phase is None, f"{first_check} + seat"
    seats = unit.layout.seats if unit.analysis.reads_seat(invariant.holds) else 1
    args, scope = [Code("seat", simple=True), unit.constant(NOTHING)], Scope(unit.constant, False, watching)
    due = source.call(checks.is_due, check) if watching else "True"
    with source.under(f"for seat in range({seats}):"), source.under(f"if {due}:"):
        holds = source.freeing(lambda: source.work_out(invariant.holds, args, scope))
        source.put(f"if not {holds.text}:", ["raise Fault"])
        if watching:
            source.line(source.call(checks.note_checked, check))


def _compare(source: ExpressionSource, measured: list[Invariant]) -> None:
    unit, now = source.unit, []
    for invariant in measured:
        name = formula(unit, invariant.holds, noting=False).name
        running = "True" if invariant.during is None else source.call(checks.is_in_phase, invariant.during)
        now += [Code(f"({name}({seat}, {NOTHING}, 0) if {running} else ())") for seat in range(unit.layout.seats)]
    directions = tuple(invariant.never for invariant in measured for _ in range(unit.layout.seats))
    source.line(source.call(checks.compare_measures, as_tuple(now), unit.constant(directions)))
