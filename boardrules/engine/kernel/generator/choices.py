"""Writes the code that lists the moves at an `Ask`."""

from collections.abc import Sequence

from boardrules.engine.core import code as c
from boardrules.engine.core.primitives import VALUE_PRIMITIVES
from boardrules.engine.core.types import Kind, Type
from boardrules.engine.kernel.generator.expressions import ExpressionSource, Scope, as_tuple
from boardrules.engine.kernel.generator.source import Code, Unit
from boardrules.engine.kernel.runtime import choices
from boardrules.engine.kernel.runtime.tables import A_PIECE, AN_ABILITY, PLAIN


def move_kind(type: Type) -> int:
    return {Kind.PIECE: A_PIECE, Kind.ABILITY: AN_ABILITY}.get(type.kind, PLAIN)


def listed_keys(source: ExpressionSource, ask: c.Ask, scope: Scope) -> str:
    """The scope has the seat that chooses."""
    keys, apart = source.new_list(), [scope.local(local) for local in ask.apart]
    for index, offer in enumerate(ask.offers):
        _fillings(source, offer, scope, keys, [source.unit.constant(index)], apart)
    return f"finished({keys})"


def _fillings(
    source: ExpressionSource, offer: c.Offer, scope: Scope, keys: str, key: Sequence[Code], apart: Sequence[Code]
) -> None:
    if len(key) > len(offer.parameters):
        test = offer.test
        legal = source.freeing(lambda: source.value(test, scope)).text if test else "True"
        source.put(f"if {legal}:", [f"{keys}.append({as_tuple(key)})"])
        return
    parameter = offer.parameters[len(key) - 1]
    kind = move_kind(parameter.type)

    def go_on(member: Code) -> None:
        member = source.named(member)
        pieces = [*apart, member] if kind == A_PIECE else apart
        _fillings(source, offer, scope.given({parameter.local: member}), keys, [*key, member], pieces)

    def count_and_go_on(member: Code) -> None:
        source.block.evaluations += 1
        go_on(member)

    if kind == PLAIN and _is_distinct(source.unit, parameter.among):
        source.each(parameter.among, scope, count_and_go_on)
        return
    among, may_be_nothing = source.value(parameter.among, scope), parameter.type.may_be_nothing
    different = source.call(choices.representatives, among, kind, may_be_nothing, scope.local(c.SEAT), as_tuple(apart))
    with source.looping(), source.under(f"for {(name := source.temporary())} in {different}:"):
        go_on(source.variable(name))


def _is_distinct(unit: Unit, expr: c.Expr, callers: tuple[int, ...] = ()) -> bool:
    """Whether a list has no repeats, and is without `nothing`."""
    match expr:
        case c.Op():
            return VALUE_PRIMITIVES[expr.name].distinct
        case c.Cond():
            return _is_distinct(unit, expr.then, callers) and _is_distinct(unit, expr.otherwise, callers)
        case c.Each():
            return expr.mode not in ("map", "flatten") and _is_distinct(unit, expr.source, callers)
        case c.Use() if expr.function not in callers:
            function = unit.program.functions[expr.function]
            plain = not unit.analysis.is_modified(function)
            return plain and _is_distinct(unit, function.body, (*callers, expr.function))
    return False
