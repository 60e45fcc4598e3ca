"""Translates what is done with tuples and lists: indexing, slices, displays, loops and comprehensions."""

import ast
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from boardrules.engine.kernel.translator import prelude
from boardrules.engine.kernel.translator.types import (
    INT,
    WORD_BYTES,
    Fixed,
    Instance,
    Items,
    TranslationError,
    Type,
    is_list,
)
from boardrules.engine.kernel.translator.values import (
    RAW,
    TRAP,
    Value,
    Writer,
    after,
    common_type,
    item_type,
    load,
    number,
)

Members = Value | tuple["Members", ...]
"""A loop's member. The pairs of `zip` and `enumerate` are never made, so they have to be unpacked."""
_FIRST_CAPACITY = 8


def _is_inner(type: Type) -> bool:
    return isinstance(type, Items) and type.kind == "inner"


def _is_table(writer: Writer, items: Value) -> bool:
    item = item_type(items.type)
    return isinstance(item, Instance) and items.known and items.constant is writer.target.tables.get(item.cls)


def slot(writer: Writer, items: Value, index: Value) -> tuple[Value, int]:
    """The address of a member, as a base and an offset. The index has been checked."""
    if isinstance(items.type, Items) and _is_inner(items.type):
        base, offset, stride = items, 0, writer.target.stride(items.type)
    else:
        base, offset, stride = writer.view(items), WORD_BYTES, WORD_BYTES
    if base.known:
        base = number(int(base.code.split()[1]) % (1 << 32))
    if index.known:
        return base, offset + stride * index.constant
    apart = f"{index.code} i64.const {stride} i64.mul"
    if base.known:
        return Value(apart, INT), base.constant + offset
    return Value(f"{base.code} {apart} i64.add", INT), offset


def member(writer: Writer, items: Value, index: Value) -> Value:
    """The member at an index that has been checked."""
    members = writer.target.members(items.type)
    item = members[index.constant] if members and index.known else item_type(items.type)
    if items.known and index.known and not _is_inner(items.type):
        return writer.constant(items.constant[index.constant], item)
    if _is_table(writer, items):
        return index._replace(type=item)
    base, offset = slot(writer, items, index)
    if isinstance(items.type, Items) and writer.target.stride(items.type) != WORD_BYTES:
        return moved(base, offset, item)
    return writer.loaded(load(base, offset), item)


def moved(address: Value, offset: int, type: Type) -> Value:
    """Something that lies inside a record."""
    if address.known:
        return number(address.constant + offset)._replace(type=type)
    return Value(f"{address.code} i64.const {offset} i64.add", type)


def checked(writer: Writer, items: Value, index: Value) -> tuple[str, Value, Value]:
    """Code that traps if an index is out of range, and the sequence and the index for use after it."""
    index, members = writer.converted(index, INT), writer.target.members(items.type)
    first, items = writer.held(items if _is_inner(items.type) or members else writer.view(items))
    length = number(len(members)) if members else writer.length(items)
    if index.known and index.constant < 0:
        back = Value(f"{length.code} {index.code} i64.add", INT)
        index = number(length.constant + index.constant) if length.known else back
    second, index = writer.held(index)
    if index.known and length.known:
        if 0 <= index.constant < length.constant:
            return first, items, index
        return "unreachable", items, writer.local(INT)
    return f"{first} {second} {index.code} {length.code} i64.ge_u {TRAP}", items, index


def subscript(writer: Writer, node: ast.Subscript) -> Value:
    if isinstance(node.slice, ast.Slice):
        return _slice(writer, node)
    items = writer.expression(node.value)
    code, items, index = checked(writer, items, writer.expression(node.slice))
    return after(code, member(writer, items, index))


def _slice(writer: Writer, node: ast.Subscript) -> Value:
    code, first, count, items = _segment(writer, node)
    made = after(code, writer.call(prelude.tuple_at, [first, count]))._replace(type=Items("tuple", item_type(items)))
    return as_list(writer, made) if is_list(items) or _is_inner(items) else made


def as_list(writer: Writer, made: Value) -> Value:
    """A list around a tuple that nothing else points to."""
    listed = writer.using([made], lambda held: writer.call(prelude.list_around, [held, writer.length(held)]))
    return Value(listed.code, Items("list", item_type(made.type)), fresh=True)


def copied(writer: Writer, items: Value) -> Value:
    """A tuple with the same members, which nothing else points to."""
    if items.fresh:
        return Value(load(items), Items("tuple", item_type(items.type)))

    def copy(held: Value) -> Value:
        return writer.call(prelude.tuple_at, [moved(*slot(writer, held, number(0)), INT), writer.length(held)])

    return writer.using([items], copy)._replace(type=Items("tuple", item_type(items.type)))


def new_tuple(writer: Writer, values: Sequence[Value], types: Sequence[Type], type: Type, shared: bool = True) -> Value:
    if shared and all(value.known and value.code and not _is_static(value) for value in values):
        members = tuple(writer.converted(value, its).constant for value, its in zip(values, types, strict=True))
        return writer.constant(type.cls(*members) if isinstance(type, Instance) else members, type)
    held = [writer.held(writer.converted(value, its)) for value, its in zip(values, types, strict=True)]
    start, made = writer.held(writer.call(prelude.new_tuple, [number(len(values))]))
    stores = (writer.stored(made, WORD_BYTES * at, one, one.type) for at, (_, one) in enumerate(held, 1))
    return Value(" ".join((*(code for code, _ in held), start, *stores, made.code)), type)


def _is_static(value: Value) -> bool:
    return isinstance(value.type, Instance) and isinstance(value.constant, int)


def display(writer: Writer, node: ast.Tuple | ast.List) -> Value:
    if any(isinstance(part, ast.Starred) for part in node.elts):
        made = _starred(writer, node.elts)
        return as_list(writer, made) if isinstance(node, ast.List) else made
    values = [writer.expression(part) for part in node.elts]
    types = [value.type for value in values]
    if isinstance(node, ast.Tuple):
        return new_tuple(writer, values, types, Fixed(tuple(types)))
    item = common_type(types)
    if not values:
        return Value(writer.call(prelude.new_list, [number(_FIRST_CAPACITY)]).code, Items("list", item), fresh=True)
    return as_list(writer, new_tuple(writer, values, [item] * len(values), Items("tuple", item), shared=False))


def _starred(writer: Writer, parts: Sequence[ast.expr]) -> Value:
    """A new tuple, which is made at its full length. A slice in it is copied straight from its source."""
    codes, segments, types = [], list[tuple[Value, Value | None]](), []
    for part in parts:
        if isinstance(part, ast.Starred):
            code, first, count, items = _segment(writer, part.value)
            types += [item_type(items)] * (count.constant != 0)
            segments += [(first, count)] * (count.constant != 0)
        else:
            code, value = writer.held(writer.expression(part), copy=True)
            types.append(value.type)
            segments.append((value, None))
        codes.append(code)
    length = reduce(_sum, (count or number(1) for _, count in segments), number(0))
    start, made = writer.held(writer.call(prelude.new_tuple, [length]))
    at, item = writer.local(INT), common_type(types)
    codes += [start, writer.set(at, writer.converted(made, RAW))]
    for value, several in segments:
        if several:
            codes.append(writer.set(at, writer.call(prelude.copy_after, [at, value, several])))
        else:
            codes += [writer.stored(at, WORD_BYTES, value, item), writer.set(at, _sum(at, number(WORD_BYTES)))]
    return Value(" ".join([*codes, made.code]), Items("tuple", item))


def _segment(writer: Writer, node: ast.expr) -> tuple[str, Value, Value, Type]:
    """Code to run first, the address and the number of some members that lie in a row, and their sequence's type."""
    bounds = node.slice if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice) else None
    items = writer.expression(node.value) if bounds and isinstance(node, ast.Subscript) else sequence(writer, node)
    type = items.type
    code, items = writer.held(items if _is_inner(type) else writer.view(items), copy=True)
    start, stop = number(0), writer.length(items)
    if bounds and bounds.step:
        raise TranslationError("a slice has no step: use `reversed`")
    if bounds and bounds.lower:
        more, start = writer.held(writer.call(prelude.clamped, [writer.expression(bounds.lower), stop]), copy=True)
        code += f" {more}"
    if bounds and bounds.upper:
        stop = writer.call(prelude.clamped, [writer.expression(bounds.upper), stop])
    span = _sum(stop, start, "sub")
    more, count = writer.held(writer.call(max, [span, number(0)]) if bounds and bounds.lower and bounds.upper else span)
    return f"{code} {more}", moved(*slot(writer, items, start), INT), count, type


def appended(writer: Writer, items: Value, value: Value, type: Type) -> str:
    word = writer.converted(writer.converted(value, type), RAW)
    return writer.call(prelude.append, [writer.converted(items, RAW), word]).code


class Cursor(NamedTuple):
    """Something that a loop can go through by index."""

    setup: str
    length: Value
    member: Callable[[Value], Members]
    grows: bool = False
    """Whether the loop may lengthen it."""


def cursor(writer: Writer, node: ast.expr) -> Cursor:
    name = node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None
    if isinstance(node, ast.Call) and name in _CURSORS:
        return _CURSORS[name](writer, *node.args)
    items = collected(writer, node) if isinstance(node, ast.GeneratorExp) else writer.expression(node)
    grows = is_list(items.type) and not items.fresh
    setup, items = writer.held(items if grows or _is_inner(items.type) else writer.view(items), copy=True)
    measure, length = ("", writer.length(items)) if grows else writer.held(writer.length(items))
    return Cursor(f"{setup} {measure}", length, lambda index: member(writer, items, index), grows)


def _sum(one: Value, other: Value, operation: str = "add") -> Value:
    if one.known and other.known:
        return number(one.constant + other.constant * (1 if operation == "add" else -1))
    return one if other.constant == 0 else Value(f"{one.code} {other.code} i64.{operation}", INT)


def _range(writer: Writer, *nodes: ast.expr) -> Cursor:
    bounds = [writer.converted(writer.expression(node), INT) for node in nodes]
    start, stop, step = (*([number(0)] if len(bounds) == 1 else []), *bounds, number(1))[:3]
    if step.constant not in (1, -1):
        raise TranslationError("the step of a range is 1 or -1")
    first, start = writer.held(start, copy=True)
    span = _sum(stop, start, "sub") if step.constant == 1 else _sum(start, stop, "sub")
    second, length = writer.held(writer.call(max, [span, number(0)]), copy=True)
    return Cursor(f"{first} {second}", length, lambda index: _sum(start, index, "add" if step.constant == 1 else "sub"))


def _enumerate(writer: Writer, node: ast.expr, first: ast.expr | None = None) -> Cursor:
    inner, start = cursor(writer, node), writer.expression(first) if first else number(0)
    return inner._replace(member=lambda index: (_sum(index, start), inner.member(index)))


def _zip(writer: Writer, *nodes: ast.expr) -> Cursor:
    inners = [cursor(writer, node) for node in nodes]
    measure, length = writer.held(writer.call(min, [inner.length for inner in inners]))
    setup = " ".join((*(inner.setup for inner in inners), measure))
    return Cursor(setup, length, lambda index: tuple(inner.member(index) for inner in inners))


def _reversed(writer: Writer, node: ast.expr) -> Cursor:
    inner = cursor(writer, node)
    measure, length = writer.held(inner.length)
    last = _sum(length, number(1), "sub")
    return Cursor(f"{inner.setup} {measure}", length, lambda index: inner.member(_sum(last, index, "sub")))


_CURSORS: dict[str | None, Callable[..., Cursor]] = {
    "range": _range,
    "enumerate": _enumerate,
    "zip": _zip,
    "reversed": _reversed,
}


def unpacked(writer: Writer, target: ast.expr, members: Members) -> str:
    if isinstance(members, Value):
        return writer.assign(target, members)
    if not isinstance(target, ast.Tuple):
        raise TranslationError("the pairs of `zip` and `enumerate` have to be unpacked")
    return " ".join(unpacked(writer, part, one) for part, one in zip(target.elts, members, strict=True))


def loop(writer: Writer, through: Cursor, body: Callable[[Members], str]) -> str:
    """The cursor's own setup is left to the caller."""
    index, done, again, onward = writer.local(INT), writer.label(), writer.label(), writer.label()
    writer.scope.loops.append((done, onward))
    inside = body(through.member(index))
    writer.scope.loops.pop()
    if through.length.constant == 0:
        return ""
    start = f"{writer.set(index, number(0))} block {done} {through.length.code} i64.eqz br_if {done}"
    step = f"{writer.set(index, _sum(index, number(1)))} {index.code} {through.length.code} i64.lt_s br_if {again}"
    return f"{start} loop {again} block {onward} {inside} end {step} end end"


def for_each(writer: Writer, node: ast.expr, consume: Callable[[Value], str]) -> str:
    """A loop that gives each member to some code. A comprehension builds nothing."""
    first, through = start_of(writer, node)
    return f"{first.setup} {through(consume)}"


def start_of(writer: Writer, node: ast.expr) -> tuple[Cursor, Callable[[Callable[[Value], str]], str]]:
    """The outermost cursor of something to go through, and a function that writes the loop after its setup."""
    if not isinstance(node, ast.GeneratorExp | ast.ListComp):
        only = cursor(writer, node)
        return only, lambda consume: loop(writer, only, lambda members: consume(_single(members)))
    first = cursor(writer, node.generators[0].iter)

    def through(consume: Callable[[Value], str]) -> str:
        outer = writer.scope.names
        writer.scope.names = outer.new_child()
        code = _clauses(writer, first, node.generators, lambda: consume(writer.expression(node.elt)))
        writer.scope.names = outer
        return code

    return first, through


def _single(members: Members) -> Value:
    if not isinstance(members, Value):
        raise TranslationError("the pairs of `zip` and `enumerate` have to be unpacked")
    return members


def _clauses(writer: Writer, through: Cursor, clauses: Sequence[ast.comprehension], body: Callable[[], str]) -> str:
    def inside(members: Members) -> str:
        code = unpacked(writer, clauses[0].target, members)
        for node in clauses[0].ifs:
            test = writer.condition(node)
            code += f" {test.code} i32.eqz br_if {writer.scope.loops[-1][1]}"
        if len(clauses) == 1:
            return f"{code} {body()}"
        inner = cursor(writer, clauses[1].iter)
        return f"{code} {inner.setup} {_clauses(writer, inner, clauses[1:], body)}"

    return loop(writer, through, inside)


def collected(writer: Writer, node: ast.expr) -> Value:
    """A new tuple of all that a loop would go through."""
    first, through = start_of(writer, node)
    types: list[Type] = []
    if first.grows or (isinstance(node, ast.GeneratorExp | ast.ListComp) and len(node.generators) > 1):
        start, items = writer.held(writer.call(prelude.new_list, [number(_FIRST_CAPACITY)]))
        inside = through(lambda value: types.append(value.type) or appended(writer, items, value, value.type))  # type: ignore[func-returns-value]
        return Value(f"{first.setup} {start} {inside} {load(items)}", Items("tuple", types[0]))
    start, made = writer.held(writer.call(prelude.new_tuple, [first.length]))
    count = writer.local(INT)

    def store(value: Value) -> str:
        types.append(value.type)
        code, value = writer.held(value)
        stored = writer.stored(*slot(writer, made, count), value, value.type)
        return f"{code} {stored} {writer.set(count, _sum(count, number(1)))}"

    inside = f"{writer.set(count, number(0))} {through(store)} {writer.stored(made, 0, count, INT)}"
    return Value(f"{first.setup} {start} {inside} {made.code}", Items("tuple", types[0]))


def is_lazy(node: ast.expr) -> bool:
    """Whether something can be gone through, but is no value."""
    name = node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None
    return isinstance(node, ast.GeneratorExp) or name in _CURSORS


def sequence(writer: Writer, node: ast.expr) -> Value:
    """Anything that can be gone through, as a tuple that may change."""
    value = collected(writer, node) if is_lazy(node) else writer.expression(node)
    return writer.view(copied(writer, value) if _is_inner(value.type) else value)
