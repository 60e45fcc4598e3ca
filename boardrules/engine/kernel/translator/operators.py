"""Translates arithmetic, comparisons and conditions, and works out those of constants."""

import ast
import operator
from collections.abc import Callable, Sequence
from typing import Any

from boardrules.engine.kernel.translator import prelude, sequences
from boardrules.engine.kernel.translator.types import (
    BOOL,
    DATUM,
    FLOAT,
    INT,
    NAME,
    Generic,
    Items,
    TranslationError,
    Type,
    is_list,
    is_tuple,
    wasm_type,
)
from boardrules.engine.kernel.translator.values import RAW, Value, Writer, after, common_type, flag, item_type, number

_Fold = Callable[[Any, Any], Any]
_ARITHMETIC: dict[type, tuple[str, _Fold]] = {
    ast.Add: ("add", operator.add),
    ast.Sub: ("sub", operator.sub),
    ast.Mult: ("mul", operator.mul),
    ast.Div: ("div", operator.truediv),
    ast.BitAnd: ("and", operator.and_),
    ast.BitOr: ("or", operator.or_),
    ast.BitXor: ("xor", operator.xor),
    ast.LShift: ("shl", operator.lshift),
    ast.RShift: ("shr_s", operator.rshift),
    ast.FloorDiv: ("", operator.floordiv),
    ast.Mod: ("", operator.mod),
}
_COMPARISONS: dict[type, tuple[str, _Fold]] = {
    ast.Eq: ("eq", operator.eq),
    ast.NotEq: ("ne", operator.ne),
    ast.Is: ("eq", operator.eq),
    ast.IsNot: ("ne", operator.ne),
    ast.Lt: ("lt", operator.lt),
    ast.LtE: ("le", operator.le),
    ast.Gt: ("gt", operator.gt),
    ast.GtE: ("ge", operator.ge),
}
_FEW = 4


def _is_sequence(type: Type) -> bool:
    return is_tuple(type) or is_list(type)


def arithmetic(writer: Writer, op: ast.operator, left: Value, right: Value) -> Value:
    if _is_sequence(left.type) or _is_sequence(right.type):
        return _of_sequences(writer, op, left, right)
    name, fold = _ARITHMETIC[type(op)]
    wanted: Type = FLOAT if FLOAT in (left.type, right.type) or name == "div" else INT
    if left.type is BOOL and right.type is BOOL and name in ("and", "or", "xor"):
        wanted = BOOL
    left, right = writer.converted(left, wanted), writer.converted(right, wanted)
    if left.known and right.known and (right.constant or name not in ("", "div")):
        return writer.constant(fold(left.constant, right.constant), wanted)
    if not name:
        return writer.call(prelude.modulo if isinstance(op, ast.Mod) else prelude.floor_divide, [left, right])
    if wanted is INT and right.constant == 0 and name in ("add", "sub", "or", "xor"):
        return left
    return Value(f"{left.code} {right.code} {wasm_type(wanted)}.{name}", wanted)


def _of_sequences(writer: Writer, op: ast.operator, left: Value, right: Value) -> Value:
    if isinstance(op, ast.Mult):
        made, item = writer.call(prelude.repeated, [writer.view(left), right]), item_type(left.type)
    elif isinstance(op, ast.Add):
        made = writer.call(prelude.joined, [writer.view(left), writer.view(right)])
        item = common_type([item_type(one.type) for one in (left, right) if one.constant != ()])
    else:
        raise TranslationError("sequences are only added and repeated")
    made = made._replace(type=Items("tuple", item))
    return sequences.as_list(writer, made) if is_list(left.type) else made


def negated(value: Value) -> Value:
    return flag(not value.constant) if value.known else Value(f"{value.code} i32.eqz", BOOL)


def unary(writer: Writer, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return negated(condition(writer, node.operand))
    value = writer.expression(node.operand)
    if isinstance(node.op, ast.Invert):
        return arithmetic(writer, ast.BitXor(), value, number(-1))
    if value.type is FLOAT:
        return writer.constant(-value.constant) if value.known else Value(f"{value.code} f64.neg", FLOAT)
    return arithmetic(writer, ast.Sub(), number(0), value)


def _may_be_tuple(value: Value) -> bool:
    if value.known:
        return isinstance(value.constant, tuple)
    return value.type is DATUM or isinstance(value.type, Generic) or _is_sequence(value.type)


def _word(writer: Writer, value: Value) -> Value:
    return writer.converted(writer.view(value) if is_list(value.type) else value, RAW)


def compared(writer: Writer, op: ast.cmpop, left: Value, right: Value) -> Value:
    if isinstance(op, ast.In | ast.NotIn):
        found = _contains(writer, right, left)
        return found if isinstance(op, ast.In) else negated(found)
    name, fold = _COMPARISONS[type(op)]
    if left.known and right.known:
        return flag(fold(left.constant, right.constant))
    if NAME in (left.type, right.type):
        raise TranslationError("a function can be compared only if it is a constant")
    if _may_be_tuple(left) and _may_be_tuple(right) and not isinstance(op, ast.Is | ast.IsNot):
        left, right = _word(writer, left), _word(writer, right)
        if name in ("eq", "ne"):
            found = writer.call(prelude.equal, [left, right])
        else:
            order = -1 if name in ("gt", "le") else 1
            found = writer.using([left, right], lambda *both: writer.call(prelude.less, both[::order]))
        return negated(found) if name in ("ne", "le", "ge") else found
    wanted = FLOAT if FLOAT in (left.type, right.type) else RAW
    signed = "_s" if wanted is RAW and name not in ("eq", "ne") else ""
    left, right = writer.converted(left, wanted), writer.converted(right, wanted)
    return Value(f"{left.code} {right.code} {wasm_type(wanted)}.{name}{signed}", BOOL)


def index_in(writer: Writer, items: Value, wanted: Value) -> Value:
    """It is -1 where there is none."""
    deep = _may_be_tuple(wanted) and _may_be_tuple(Value("", item_type(items.type)))
    return writer.call(prelude.find if deep else prelude.find_word, [writer.view(items), _word(writer, wanted)])


def _contains(writer: Writer, items: Value, wanted: Value) -> Value:
    if items.known and wanted.known:
        return flag(wanted.constant in items.constant)
    if items.known and len(items.constant) <= _FEW and all(isinstance(one, int) for one in items.constant):

        def among(held: Value) -> Value:
            tests = [f"{held.code} i64.const {int(one)} i64.eq i32.or" for one in items.constant]
            return Value(" ".join(["i32.const 0", *tests]), BOOL)

        return writer.using([writer.converted(wanted, RAW)], among)
    found = writer.using([wanted], lambda held: index_in(writer, items, held))
    return Value(f"{found.code} i64.const 0 i64.ge_s", BOOL)


def comparison(writer: Writer, node: ast.Compare) -> Value:
    left = writer.expression(node.left)
    if len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn):
        return _membership(writer, node, left)
    return _chain(writer, left, node.ops, node.comparators)


def _membership(writer: Writer, node: ast.Compare, left: Value) -> Value:
    among = node.comparators[0]
    if not isinstance(among, ast.Tuple) or any(isinstance(part, ast.Starred) for part in among.elts):
        return compared(writer, node.ops[0], left, sequences.sequence(writer, among))

    def any_equal(held: Value) -> Value:
        found = flag(False)
        for part in among.elts:
            found = arithmetic(writer, ast.BitOr(), found, compared(writer, ast.Eq(), held, writer.expression(part)))
        return found

    found = writer.using([left], any_equal)
    return found if isinstance(node.ops[0], ast.In) else negated(found)


def _chain(writer: Writer, left: Value, ops: Sequence[ast.cmpop], nodes: Sequence[ast.expr]) -> Value:
    right = writer.expression(nodes[0])
    if len(ops) == 1:
        return compared(writer, ops[0], left, right)

    def both(first: Value, middle: Value) -> Value:
        rest = _chain(writer, middle, ops[1:], nodes[1:])
        return choice(writer, compared(writer, ops[0], first, middle), rest, flag(False))

    return writer.using([left, right], both)


def choice(writer: Writer, test: Value, then: Value, otherwise: Value) -> Value:
    if test.known:
        return then if test.constant else otherwise
    type = common_type([then.type, otherwise.type])
    then, otherwise = writer.converted(then, type), writer.converted(otherwise, type)
    if then.stable and otherwise.stable and test.stable:
        return Value(f"{then.code} {otherwise.code} {test.code} select", type)
    return Value(f"{test.code} if (result {wasm_type(type)}) {then.code} else {otherwise.code} end", type)


def conditional(writer: Writer, node: ast.IfExp) -> Value:
    test = condition(writer, node.test)
    if test.known:
        return writer.expression(node.body if test.constant else node.orelse)
    return choice(writer, test, writer.expression(node.body), writer.expression(node.orelse))


def condition(writer: Writer, node: ast.expr) -> Value:
    """Whether something is true, where its own value is not needed."""
    if isinstance(node, ast.BoolOp):
        return _logical(writer, isinstance(node.op, ast.And), node.values, lambda part: condition(writer, part))
    return writer.truth(writer.expression(node))


def logical(writer: Writer, node: ast.BoolOp) -> Value:
    return _logical(writer, isinstance(node.op, ast.And), node.values, writer.expression)


def _logical(writer: Writer, is_and: bool, nodes: Sequence[ast.expr], translate: Callable[[ast.expr], Value]) -> Value:
    effects, first = writer.effects, translate(nodes[0])
    if len(nodes) == 1 or (first.known and bool(first.constant) != is_and):
        return first
    pure, rest = writer.effects == effects, _logical(writer, is_and, nodes[1:], translate)
    if first.known:
        return rest
    if first.type is BOOL and rest.type is BOOL:
        if rest.known and (rest.constant == is_and or pure):
            return first if rest.constant == is_and else rest
        return choice(writer, first, *((rest, flag(False)) if is_and else (flag(True), rest)))
    code, held = writer.held(first)
    return after(code, choice(writer, writer.truth(held), *((rest, held) if is_and else (held, rest))))
