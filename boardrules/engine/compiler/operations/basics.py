"""Numbers and lists."""

from functools import partial

from boardrules.engine.compiler.source import Term, packed
from boardrules.engine.compiler.writer import Form, OperationWriter
from boardrules.engine.core.types import NOTHING
from boardrules.engine.interpreter.operations import checked

NEAR = 1_000_000_000
"""Python compares numbers below this most quickly, so only those beyond it are checked in full."""
_FEW = 64


def _plain(pattern: str, _: OperationWriter, *args: Term) -> Term:
    return Term(pattern.format(*(arg.code for arg in args)))


def _arithmetic(sign: str, writer: OperationWriter, left: Term, right: Term) -> Term:
    if sign != "*" and right.value == 0:
        return left
    if (sign, left.value) in (("+", 0), ("*", 1)):
        return right
    code = f"{left.code} {sign} {right.code}"
    if left.small and right.small:
        return Term(f"({code})")
    number = writer.source.let(code)
    within = f"{-NEAR} < {number} < {NEAR}"
    if sign != "*" and right.known:
        within = f"{number} < {NEAR}" if (sign == "+") == (right.value > 0) else f"{number} > {-NEAR}"
    writer.source.line(f"if not {within}: {writer.unit.refer(checked)}({number})")
    return Term(number)


def _list(writer: OperationWriter, *items: Term) -> Term:
    items = tuple(map(writer.source.atom, items))
    return Term(packed(items), present=all(item.present for item in items), items=items)


def _as_list(writer: OperationWriter, thing: Term) -> Term:
    thing = writer.source.atom(thing)
    listed = thing.named(writer.or_blank(thing, f"({thing.code},)", ()))
    return listed._replace(present=True, unique=True, small=False, items=(thing,) if thing.present else None)


def _join(writer: OperationWriter, first: Term, second: Term) -> Term:
    if first.value == () or second.value == ():
        return second if first.value == () else first
    if first.known and second.known and len(first.value) < _FEW:
        return writer.member(first.either(second, ""), first.value + second.value)
    # Only a list that may have repeats can be doubled again and again, which the engine puts a limit on.
    short = second.unique or second.items is not None
    joined = f"({first.code} + {second.code})" if short else writer.call("join", first, second).code
    return first.either(second, joined)._replace(unique=False)


def _without(writer: OperationWriter, things: Term, others: Term) -> Term:
    if others.value == ():
        return things
    things, others = writer.source.atom(things), writer.source.atom(others)
    return Term(f"({writer.general('without', things, others)} if {others.code} else {things.code})")


def _without_one(writer: OperationWriter, things: Term, one: Term) -> Term:
    things, one = writer.source.atom(things), writer.source.atom(one)
    general = writer.general("without one", things, one)
    return Term(f"({things.code}[1:] if {things.code}[0] == {one.code} else {general})")


def _end(index: int, writer: OperationWriter, things: Term, blank: Term | None = None) -> Term:
    listed = writer.source.atom(things).code
    return Term(f"({listed}[{index}] if {listed} else {blank.code if blank else NOTHING})")


def entry(writer: OperationWriter, number: Term, things: Term, blank: Term | None = None) -> Term:
    at, listed = writer.source.atom(number).code, writer.source.atom(things).code
    length = len(things.value) if things.known else f"len({listed})"
    return Term(f"({listed}[{at} - 1] if 0 < {at} <= {length} else {blank.code if blank else NOTHING})")


def _extreme(function: str, sign: str, writer: OperationWriter, numbers: Term) -> Term:
    if numbers.items and len(numbers.items) == 2:
        one, other = (item.code for item in numbers.items)
        return Term(f"({one} if {one} {sign} {other} else {other})")
    listed = writer.source.atom(numbers).code
    return Term(f"({function}({listed}) if {listed} else 0)")


FORMS: dict[str, Form] = {
    **{sign: partial(_arithmetic, sign) for sign in "+-*"},
    **{sign: partial(_plain, f"({{0}} {sign} {{1}})") for sign in ("<", ">", "<=", ">=")},
    "=": partial(_plain, "({0} == {1})"),
    "not": partial(_plain, "(not {0})"),
    "among": partial(_plain, "({0} in {1})"),
    "has": partial(_plain, "({1} in {0})"),
    "empty": partial(_plain, "(not {0})"),
    "any": partial(_plain, "(not not {0})"),
    "count": partial(_plain, "len({0})"),
    "list": _list,
    "as list": _as_list,
    "join": _join,
    "without": _without,
    "without one": _without_one,
    "first": partial(_end, 0),
    "last": partial(_end, -1),
    "entry": entry,
    "highest": partial(_extreme, "max", ">"),
    "lowest": partial(_extreme, "min", "<"),
}
