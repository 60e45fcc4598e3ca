"""Translates calls of Python's built-in functions and of the methods of its types, and of the subset's own words."""

import ast
import math
import typing
from collections.abc import Callable, Sequence
from functools import partial

from boardrules.engine.kernel import subset
from boardrules.engine.kernel.translator import operators, prelude, sequences, vectors
from boardrules.engine.kernel.translator.memory import ARENA_TOP
from boardrules.engine.kernel.translator.types import (
    BOOL,
    DATUM,
    FLOAT,
    INT,
    NONE,
    Instance,
    Items,
    TranslationError,
    is_list,
    is_tuple,
    wasm_type,
)
from boardrules.engine.kernel.translator.values import RAW, Value, Writer, after, item_type, load, number


def _keyword(call: ast.Call, name: str) -> ast.expr | None:
    if unknown := [keyword.arg for keyword in call.keywords if keyword.arg != name]:
        raise TranslationError(f"the subset has no `{unknown[0]}=` here")
    return call.keywords[0].value if call.keywords else None


def _any_or_all(decisive: bool, writer: Writer, call: ast.Call) -> Value:
    done = writer.label()

    def test(value: Value) -> str:
        found = writer.truth(value) if decisive else operators.negated(writer.truth(value))
        return f"{found.code} if i32.const {int(decisive)} br {done} end"

    inside = sequences.for_each(writer, call.args[0], test)
    return Value(f"block {done} (result i32) {inside} i32.const {int(not decisive)} end", BOOL)


def _next(writer: Writer, call: ast.Call) -> Value:
    done, found = writer.label(), list[Value]()

    def take(value: Value) -> str:
        found.append(value)
        return f"{value.code} br {done}"

    inside = sequences.for_each(writer, call.args[0], take)
    type = found[0].type
    otherwise = writer.converted(writer.expression(call.args[1]), type).code if call.args[1:] else "unreachable"
    return Value(f"block {done} (result {wasm_type(type)}) {inside} {otherwise} end", type)


def _sum(writer: Writer, call: ast.Call) -> Value:
    totals: list[Value] = []

    def add(value: Value) -> str:
        totals.append(writer.local(FLOAT if value.type is FLOAT else INT))
        return writer.set(totals[0], operators.arithmetic(writer, ast.Add(), totals[0], value))

    inside = sequences.for_each(writer, call.args[0], add)
    return after(f"{writer.set(totals[0], number(0))} {inside}", totals[0])


def _extreme_of(most: bool, writer: Writer, *values: Value) -> Value:
    def better(one: Value, other: Value) -> Value:
        code, test = writer.held(operators.compared(writer, ast.Gt() if most else ast.Lt(), other, one))
        return after(code, operators.choice(writer, test, other, one))

    best = values[0]
    for value in values[1:]:
        best = writer.using([best, value], better)
    return best


def _extreme(most: bool, writer: Writer, call: ast.Call) -> Value:
    default = _keyword(call, "default")
    if len(call.args) > 1:
        return _extreme_of(most, writer, *map(writer.expression, call.args))
    met, bests = writer.local(BOOL), list[Value]()

    def weigh(value: Value) -> str:
        bests.append(writer.local(value.type))
        code, value = writer.held(value)
        best = operators.choice(writer, met, _extreme_of(most, writer, bests[0], value), value)
        return f"{code} {writer.set(bests[0], best)} {writer.set(met, writer.constant(True))}"

    inside = f"{writer.set(met, writer.constant(False))} {sequences.for_each(writer, call.args[0], weigh)}"
    otherwise = writer.expression(default) if default else Value("unreachable", bests[0].type)
    return after(inside, operators.choice(writer, met, bests[0], otherwise))


def _tuple(writer: Writer, call: ast.Call) -> Value:
    node = call.args[0]
    if sequences.is_lazy(node) or isinstance(node, ast.ListComp):
        return sequences.collected(writer, node)
    items = writer.expression(node)
    unchanging = is_tuple(items.type) and not (isinstance(items.type, Items) and items.type.kind == "sequence")
    return items if unchanging else sequences.copied(writer, items)


def _list(writer: Writer, call: ast.Call) -> Value:
    node = call.args[0]
    made = sequences.collected(writer, node) if sequences.is_lazy(node) else None
    return sequences.as_list(writer, made or sequences.copied(writer, writer.expression(node)))


def _sorted(writer: Writer, call: ast.Call) -> Value:
    code, items = writer.held(sequences.sequence(writer, call.args[0]))
    keys, key = items, _keyword(call, "key")
    if isinstance(key, ast.Lambda):
        outer = writer.scope.names
        writer.scope.names = outer.new_child({"<sorted>": items})
        clause = ast.comprehension(ast.Name(key.args.args[0].arg, ast.Store()), ast.Name("<sorted>"), [], 0)
        keys = sequences.collected(writer, ast.GeneratorExp(key.body, [clause]))
        writer.scope.names = outer
    if (key and not isinstance(key, ast.Lambda)) or item_type(keys.type) is FLOAT:
        raise TranslationError("a key is a `lambda` that gives integers, or tuples of them")
    made = writer.call(prelude.sorted_by, [items, keys])._replace(type=Items("tuple", item_type(items.type)))
    return sequences.as_list(writer, after(code, made))


def _cast(writer: Writer, call: ast.Call) -> Value:
    type = writer.target.type_of(writer.scope.definition.annotation(call.args[0]))
    return writer.converted(writer.expression(call.args[1]), type)


ON_SYNTAX: dict[object, Callable[[Writer, ast.Call], Value]] = {
    any: partial(_any_or_all, True),
    all: partial(_any_or_all, False),
    next: _next,
    sum: _sum,
    max: partial(_extreme, True),
    min: partial(_extreme, False),
    tuple: _tuple,
    list: _list,
    sorted: _sorted,
    bool: lambda writer, call: operators.condition(writer, call.args[0]),
    typing.cast: _cast,
}
"""The functions whose arguments are not worked out first."""


def _int(writer: Writer, value: Value) -> Value:
    return Value(f"{value.code} i64.trunc_f64_s", INT) if value.type is FLOAT else writer.converted(value, INT)


def _abs(writer: Writer, value: Value) -> Value:
    if value.type is FLOAT:
        return Value(f"{value.code} f64.abs", FLOAT)
    return writer.using(
        [writer.converted(value, INT)],
        lambda held: _extreme_of(True, writer, held, operators.arithmetic(writer, ast.Sub(), number(0), held)),
    )


def _isinstance(writer: Writer, value: Value, cls: Value) -> Value:
    if cls.constant is not tuple:
        raise TranslationError("`isinstance` tells only a tuple from a number")
    if value.known:
        return writer.constant(isinstance(value.constant, tuple))
    return Value(f"{writer.converted(value, RAW).code} i64.const {subset.LEAST} i64.lt_s", BOOL)


def _instruction(name: str, writer: Writer, *values: Value) -> Value:
    return Value(" ".join([*(writer.converted(value, INT).code for value in values), name]), INT)


def _copy_bytes(writer: Writer, *values: Value) -> Value:
    writer.effects += 1
    return Value(" ".join([*(f"{value.code} i32.wrap_i64" for value in values), "memory.copy"]), NONE)


def _copy_two_words(writer: Writer, to: Value, source: Value) -> Value:
    writer.effects += 1
    return Value(f"{to.code} i32.wrap_i64 {source.code} i32.wrap_i64 v128.load v128.store", NONE)


def _used_bytes(writer: Writer, record: Value, used: Value) -> Value:
    assert isinstance(record.type, Instance)
    last = list(writer.target.fields(record.type.cls).values())[-1]
    if not (isinstance(last.type, Items) and last.type.kind == "inner"):
        raise TranslationError(f"{record.type} does not end in an inner list")
    members = operators.arithmetic(writer, ast.Mult(), used, number(writer.target.stride(last.type)))
    return operators.arithmetic(writer, ast.Add(), members, number(last.offset))


def _copy_of(writer: Writer, record: Value, used: Value) -> Value:
    return writer.call(prelude.copied, [record, _used_bytes(writer, record, used)])._replace(type=record.type)


ON_VALUES: dict[object, Callable[..., Value]] = {
    len: Writer.length,
    int: _int,
    float: lambda writer, value: writer.converted(value, FLOAT),
    abs: _abs,
    max: partial(_extreme_of, True),
    min: partial(_extreme_of, False),
    isinstance: _isinstance,
    math.sqrt: lambda writer, value: Value(f"{writer.converted(value, FLOAT).code} f64.sqrt", FLOAT),
    subset.mark: lambda _: Value(load(number(ARENA_TOP)), INT),
    subset.release: lambda writer, mark: Value(writer.stored(number(ARENA_TOP), 0, mark, INT), NONE),
    subset.finished: lambda _, items: Value(load(items), Items("tuple", item_type(items.type))),
    subset.copy_of: _copy_of,
    subset.overwrite: lambda writer, to, source, used: _copy_bytes(writer, to, source, _used_bytes(writer, to, used)),
    subset.wrapped: lambda writer, value: writer.converted(value, INT),
    subset.shifted_right: partial(_instruction, "i64.shr_u"),
    subset.add_row: vectors.add_row,
    subset.dot_rows: vectors.dot_rows,
    prelude.load: lambda _, address, offset: Value(load(address, offset.constant), DATUM),
    prelude.store: lambda writer, at, offset, word: Value(writer.stored(at, offset.constant, word, RAW), NONE),
    prelude.copy_bytes: _copy_bytes,
    prelude.copy_two_words: _copy_two_words,
    prelude.word_of: lambda writer, value: Value(writer.converted(value, RAW).code, INT, stable=value.stable),
    prelude.truncated_divide: partial(_instruction, "i64.div_s"),
    prelude.truncated_remainder: partial(_instruction, "i64.rem_s"),
}


def method(writer: Writer, subject: Value, name: str, nodes: Sequence[ast.expr]) -> Value:
    """A method of a number, a tuple or a list."""
    if name in ("bit_count", "bit_length"):
        bits = writer.converted(subject, INT).code
        return Value(f"{bits} i64.popcnt" if name == "bit_count" else f"i64.const 64 {bits} i64.clz i64.sub", INT)
    if name == "extend" and is_list(subject.type):
        return writer.call(prelude.extend, [writer.converted(subject, RAW), sequences.sequence(writer, nodes[0])])
    args, item = [writer.expression(node) for node in nodes], item_type(subject.type)
    match name:
        case "index":
            return writer.call(prelude.present, [operators.index_in(writer, subject, args[0])])
        case "count":
            return writer.call(prelude.count, [writer.view(subject), writer.converted(args[0], RAW)])
        case "append" if is_list(subject.type):
            return Value(sequences.appended(writer, subject, args[0], item), NONE)
        case "pop" if is_list(subject.type):
            popped = writer.call(prelude.pop, [writer.converted(subject, RAW), *(args or [number(-1)])])
            return writer.loaded(popped.code, item)
        case "remove" if is_list(subject.type):

            def remove(items: Value) -> Value:
                index = writer.call(prelude.present, [operators.index_in(writer, items, args[0])])
                return Value(f"{writer.call(prelude.pop, [writer.converted(items, RAW), index]).code} drop", NONE)

            return writer.using([subject], remove)
    raise TranslationError(f"the subset has no method `{name}` of {subject.type}")
