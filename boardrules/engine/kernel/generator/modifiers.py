"""Writes a quick way to apply the modifiers of a value, for when all that apply only add or subtract.

Their order then does not matter, and their tests are written in line. Anything else is left to the runtime.
"""

from collections.abc import Sequence

from boardrules.engine.core import code as c
from boardrules.engine.core.program import Hook
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.generator.expressions import ExpressionSource, Scope, as_tuple
from boardrules.engine.kernel.generator.source import Code, Unit
from boardrules.engine.kernel.runtime import listeners, modifiers, state
from boardrules.engine.kernel.runtime.operations import basics


def modifying_function(unit: Unit, event: str, count: int) -> str:
    """It takes a value, the seat, the piece that the value is about, and the function's `count` arguments."""
    source, program, key = ExpressionSource(unit), unit.program, (event, c.Stage.MODIFY)
    point, args = f"points[{unit.point(*key)}]", [Code(f"v{at}", simple=True) for at in range(count)]
    in_full = f"return {source.call(modifiers.modified, 'value', point, 'seat', 'subject', as_tuple(args))}"
    source.put(f"if {source.call(modifiers.is_unusual, 'value', point)}:", [in_full])
    source.line(f"total, actor = value, {source.call(modifiers.acting_for, 'seat', 'subject')}")
    for index in program.rule_hooks.get(key, ()):
        _apply(source, program.hooks[index], "actor", str(NOTHING), args, in_full)
    on_designs = sorted({index for some in program.design_hooks.get(key, {}).values() for index in some})
    if on_designs:
        with (
            source.under("for piece in position.live:"),
            source.under(f"for hook in {point}.by_design[position.design[piece]]:"),
        ):
            source.line(f"seat_of_hook = {source.call(listeners.listening_as, 'hook', 'piece', 'actor')}")
            source.put(f"if seat_of_hook == {listeners.DEAF}:", ["continue"])
            with source.under("match hook.index:"):
                for index in on_designs:
                    with source.under(f"case {index}:"):
                        _apply(source, program.hooks[index], "seat_of_hook", "piece", args, in_full)
    source.line("return total")
    parameters = "".join(f", {arg.text}: Datum" for arg in args)
    return source.function(f"value: Datum, seat: int, subject: int{parameters}", "Datum")


def _apply(source: ExpressionSource, hook: Hook, seat: str, piece: str, args: Sequence[Code], in_full: str) -> None:
    values = [*(Code(text, simple=True) for text in (seat, piece, "1", "actor")), *args]
    scope = Scope(lambda at: values[at] if at < len(values) else source.unit.constant(NOTHING), noting=True)
    exprs = [expr for expr in (hook.test, hook.value) if expr]
    if hook.once or hook.within or not hook.value or any(map(source.unit.analysis.may_hear, exprs)):
        source.line(in_full)
        return
    with source.under(f"if {source.value(hook.test, scope).text if hook.test else True}:"):
        if hook.adjustment not in ("add", "subtract"):
            source.line(in_full)
            return
        adjust = basics.add if hook.adjustment == "add" else basics.subtract
        source.line(f"total = {source.call(adjust, 'total', source.value(hook.value, scope))}")
        if piece != str(NOTHING):
            source.line(source.call(state.peek, piece))
