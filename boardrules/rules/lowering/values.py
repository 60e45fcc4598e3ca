"""Lowers values to expressions, and effects to the labels and guards of the moves that choose them."""

import re
from collections.abc import Iterable
from typing import assert_never, cast

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.conversions import ForAll, Narrow, Step, conversion
from boardrules.effects.phrases import Constant, Defined, Keyed, Phrase, Primitive, Word
from boardrules.effects.unparser import Unparser
from boardrules.engine.core import code as c
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import Kind, Type, own_currency
from boardrules.rules.lowering.builder import NOWHERE, YOU, RoutineBuilder, both, op
from boardrules.rules.lowering.maps import primitive_for
from boardrules.rules.lowering.printed import as_modified, as_printed
from boardrules.rules.parser.statements import is_drawn

ACTOR = c.PARAMETERS
"""In a hook, the seat whose event it is."""

_JOINING = {
    ("+", Kind.LIST): "join",
    ("-", Kind.LIST): "without",
    ("+", Kind.COST): "join",
    ("and", Kind.COST): "join",
}
_NARROWING = {
    Kind.SYMBOL: "symbol",
    Kind.PIECE: "piece",
    Kind.DESIGN: "design",
    Kind.ZONE: "zone",
    Kind.SLOT: "slot",
}


def lower(builder: RoutineBuilder, value: e.Value, drawing: bool = False) -> c.Expr:
    """A value as an expression. With `drawing`, instructions are first emitted for the chance that it needs."""

    def part(child: e.Value) -> c.Expr:
        return lower(builder, child, drawing and is_drawn(child, value))

    match value:
        case e.Number():
            return c.Const(value.value)
        case e.Name():
            builder.unread.discard(local := builder.local(value))
            return c.Local(local)
        case e.Pronoun():
            known = {"you": c.SEAT, "this": c.THIS, "that player": ACTOR, "that many": builder.previous}[value.word]
            return c.Const(0) if known is None else c.Local(known)
        case e.Read():
            read = _read(builder, value, [part(arg) for arg in value.args], drawing)
            return op("not", read) if value.negated else read
        case e.Operation():
            operation = _operation(value, [part(operand) for operand in value.operands])
            return _reading(builder, operation) if isinstance(operation, c.Op) else operation
        case e.Conditional():
            return c.Cond(part(value.test), part(value.then), part(value.otherwise))
        case e.Filter():
            return c.Each("filter", builder.member(value.member), part(value.source), part(value.test))
        case e.Listing():
            return op("list", *map(part, value.items))
        case e.Convert():
            found = conversion(value.value.type, value.type)
            return _convert(builder, part(value.value), found.steps if found else (), value.value.type)
        case e.Key() | e.Group() | e.Spread():
            return part(value.value)
        case _:
            assert_never(value)


def _operation(value: e.Operation, operands: list[c.Expr]) -> c.Expr:
    if joining := _JOINING.get((value.operator, value.type.kind)):
        return op(joining, *operands)
    match value.operator, operands:
        case "and", [left, right]:
            return c.Cond(left, right, c.Const(0))
        case "or", [left, right]:
            return c.Cond(left, c.Const(1), right)
        case "-", [only]:
            return op("-", c.Const(0), only)
        case "per", [left, right]:
            return per(left, right, value.operands[1].type)
        case _:
            return op(value.operator, *operands)


def per(amount: c.Expr, each: c.Expr, type: Type) -> c.Expr:
    return op("*", amount, op("count", each) if type.kind is Kind.LIST else each)


def _read(builder: RoutineBuilder, read: e.Read, args: list[c.Expr], drawing: bool) -> c.Expr:
    meaning = read.phrase.meaning
    if read.args and isinstance(read.args[-1], e.Spread):
        member = builder.fresh()
        one = _meaning(builder, read, [*args[:-1], c.Local(member)])
        one, args[-1] = _by_design(as_printed(builder.tables.rules, one, args[-1]), args[-1])
        if (builder.tables.rules.vocabulary.type_of(read.phrase) or read.type).kind is Kind.LIST:
            return c.Each("flatten", member, args[-1], one)
        if read.type.inner.may_be_nothing:
            return c.Each("flatten", member, args[-1], op("as list", one))
        return c.Each("map", member, args[-1], one)
    if isinstance(meaning, Primitive) and meaning.name in ("random", "throw"):
        drawn, die = builder.fresh(), args[0] if meaning.name == "throw" else None
        builder.emit(c.Draw(drawn, op("faces", die) if die else args[0], read.type, die, builder.span))
        if die:
            builder.apply("roll", c.Local(drawn), die)
        return c.Local(drawn)
    if meaning == Primitive("all"):
        some = args[0]
        failing = (
            evolve(some, body=op("not", some.body))
            if isinstance(some, c.Each) and some.mode == "filter"
            else c.Const(())
        )
        return op("empty", failing)
    if drawing and meaning in (Primitive("first"), Primitive("last")) and read.type.kind is Kind.PIECE:
        first = builder.fresh()
        builder.draw_next(args[0] if meaning == Primitive("first") else op("reversed", args[0]), first, NOWHERE)
        return c.Local(first)
    if drawing and isinstance(meaning, Primitive) and meaning.name in ("top", "top several"):
        depth = args[0] if meaning.name == "top several" else c.Const(1)
        builder.emit(c.Call(builder.tables.rules.uncover, (depth, args[-1]), None, builder.span))
    if drawing and meaning == Primitive("bottom") and builder.format_at(read.span) > 1:
        builder.emit(c.Call(builder.tables.rules.unearth, (args[0],), None, builder.span))
    return _meaning(builder, read, args)


def _by_design(about: c.Expr, pieces: c.Expr) -> tuple[c.Expr, c.Expr]:
    """What is printed on `every card` is public wherever the cards lie, so it is read from their designs."""
    match about, pieces:
        case c.Op("design", (member,)), c.Op("every piece", types):
            return member, op("every design", *types)
        case c.Op("piece field", args), c.Op("every piece", types):
            return op("field", *args), op("every design", *types)
        case _:
            return about, pieces


def _meaning(builder: RoutineBuilder, read: e.Read, args: list[c.Expr]) -> c.Expr:
    match meaning := read.phrase.meaning:
        case Constant():
            return c.Const(meaning.value)
        case Primitive(name="counter cost") if own := _own_counter(args[1]):
            return op("cost", c.Const(own_currency(own[0])), args[0], *own[1])
        case Primitive():
            implied: list[c.Expr] = [YOU if meaning.implied == "you" else c.Local(c.THIS)] if meaning.implied else []
            if meaning.name in ("first", "last", "entry") and not read.type.may_be_nothing:
                implied = [c.Const(read.type.blank)]
            about = read.args[-1].type if read.args else read.type
            name = primitive_for(builder.tables.rules.model, meaning.name, about)
            return _reading(builder, op(name, *map(c.Const, meaning.constants), *args, *implied))
        case Keyed(primitive=str(name)):
            member = builder.member(cast(e.Key, read.args[-1]).member)
            return op(name, *args[:-2], c.Each("map", member, args[-2], op("list", c.Local(member), args[-1])))
        case Keyed(mode="flatten") if read.phrase.slots[1].type.kind is Kind.NUMBER:
            # `weighted by`: a number flattens into so many copies of the member.
            member = builder.member(cast(e.Key, read.args[1]).member)
            return c.Each("flatten", member, args[0], op("copies", c.Local(member), args[1]))
        case Keyed():
            at = 1 if isinstance(read.args[1], e.Key) else 0
            return c.Each(meaning.mode, builder.member(cast(e.Key, read.args[at]).member), args[1 - at], args[at])
        case Defined(for_player=True):
            return c.Use(meaning.index, args[-1], tuple(args[:-1]))
        case Defined():
            return c.Use(meaning.index, YOU, tuple(args))
        case _:
            assert_never(meaning)


def _reading(builder: RoutineBuilder, read: c.Op) -> c.Expr:
    """A primitive, adjusted for what stays known of a piece whose place is not: its design, and that there is one."""
    modified = as_modified(builder.tables.rules, read)
    match read:
        case c.Op("design" | "piece field", (*field, c.Local(index) | c.Op("only piece", (_, c.Local(index))))) if (
            index in builder.designs
        ):
            design = c.Local(builder.designs[index])
            return c.Cond(op("=", c.Local(index), NOWHERE), op("field", *field, design) if field else design, modified)
        case c.Op("=", (c.Op("recall", cell), other) | (other, c.Op("recall", cell))) if other == NOWHERE:
            return op("unset", *cell) if _holds_piece(builder, cell[0]) else read
        case _:
            return modified


def _holds_piece(builder: RoutineBuilder, cell: c.Expr) -> bool:
    match cell:
        case c.Op("cell", (c.Const(store), *_)):
            return builder.tables.rules.model.stores[store].type.kind is Kind.PIECE
        case _:
            return False


def _own_counter(cell: c.Expr) -> tuple[int, list[c.Expr]] | None:
    """A cost in `coins` is in the coins of whoever pays it, so that it can be printed on a card."""
    match cell:
        case c.Op("cell", (c.Const(store), c.Const(Holding.PLAYER), *symbol, c.Local(c.SEAT))):
            return store, symbol
        case _:
            return None


def _convert(builder: RoutineBuilder, expr: c.Expr, steps: Iterable[Step], source: Type) -> c.Expr:
    for step in steps:
        match step:
            case str():
                expr = _reading(builder, op(primitive_for(builder.tables.rules.model, step, source), expr))
            case Narrow():
                expr = narrow(expr, step.type)
            case ForAll():
                member = builder.fresh()
                one = _convert(builder, c.Local(member), step.steps, source)
                if isinstance(step.steps[-1], Narrow):
                    expr = c.Each("flatten", member, expr, op("as list", one))
                else:
                    expr = c.Each("flatten" if step.flatten else "map", member, expr, one)
            case _:
                assert_never(step)
    return expr


def narrow(expr: c.Expr, type: Type) -> c.Expr:
    return op(f"only {_NARROWING[type.kind]}", c.Const(tuple(sorted(type.members))), expr)


def guard(builder: RoutineBuilder, effect: e.Effect) -> c.Expr | None:
    """What must hold for an effect to be worth offering: the `if` that is all of it, or the `pay` it starts with."""
    first = next(iter(e.steps(effect)), None)
    match first:
        case e.Labelled():
            return guard(builder, first.body)
        case e.If(otherwise=None) if first is effect:
            return both(lower(builder, first.test), guard(builder, first.body))
        case e.Pay(otherwise=None):
            return op("payable", lower(builder, first.cost), YOU)
        case _:
            return None


def effect_label(builder: RoutineBuilder, effect: e.Effect) -> c.Label:
    """An effect's own words, with the values of the names in it left to be filled in."""
    if isinstance(effect, e.Labelled):
        return (effect.label,)
    if isinstance(effect, e.If) and not effect.otherwise:
        return effect_label(builder, effect.body)
    mentions: list[c.Mention] = []

    def spell(name: e.Name) -> str:
        if name.serial not in builder.names or name.type.kind is Kind.LIST:
            return name.name
        mentions.append(c.Mention(builder.names[name.serial], name.type, name.name))
        return f"\0{len(mentions) - 1}\0"

    parts = re.split("\0([0-9]+)\0", Unparser(spell).brief(effect))
    return tuple(mentions[int(part)] if index % 2 else part for index, part in enumerate(parts) if part)


def phrase_label(phrase: Phrase, locals: Iterable[int]) -> c.Label:
    remaining, label = iter(locals), list[str | c.Mention | c.Plural]()
    for part in phrase.parts:
        if not isinstance(part, Word):
            label += [" ", c.Mention(next(remaining), part.type, part.name)]
        else:
            label += [" ", c.Plural(part.forms[0], str(part)) if len(part.forms) > 1 else str(part)]
    return tuple(label[1:])
