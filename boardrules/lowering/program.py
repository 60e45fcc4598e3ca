"""Lowers a checked game to a program, and adds to a program the text that is run during play."""

from typing import cast

from attrs import evolve

from boardrules.checking.rules import Formula, Procedure, Rules
from boardrules.core import code as c
from boardrules.core.program import RUN, Program
from boardrules.core.types import Kind
from boardrules.effects import nodes as e
from boardrules.lowering.builder import Builder, Tables
from boardrules.lowering.effects import lower_hook, lower_text
from boardrules.lowering.hooks import event_key
from boardrules.lowering.phases import lower_phase
from boardrules.lowering.values import guard, lower, phrase_label
from boardrules.spans import Span


def lower_game(rules: Rules) -> Program:
    assert rules.root
    # The checker has numbered its routines and hooks already. Those that lowering makes go after them.
    tables = Tables(rules, cast(list[c.Routine], [None] * len(rules.procedures)), [None] * len(rules.hooks))  # type: ignore[list-item]
    for index, procedure in enumerate(rules.procedures):
        tables.routines[index] = _routine(tables, procedure)
    for index, held in enumerate(rules.hooks):
        hook = lower_hook(Builder(tables, held.hook.span, this=held.this), held.hook)
        tables.hooks[index] = evolve(hook, zones=held.zones)
    root = lower_phase(tables, rules.root)
    functions = tuple(_function(tables, formula) for formula in rules.formulas)
    return Program(
        rules.model,
        functions,
        tuple(tables.routines),
        tuple(tables.hooks),
        root,
        rules.subtract,
        rules.uncover,
        tuple(tables.rotations),
    )


def extend(program: Program, rules: Rules, effect: e.Effect, span: Span) -> Program:
    """The program with one more routine, its last, which runs an effect."""
    tables = Tables(rules, list(program.routines), list(program.hooks))
    tables.add_routine(_routine(tables, Procedure(RUN, c.Role.INNER, effect, span)))
    return evolve(program, routines=tuple(tables.routines), hooks=tuple(tables.hooks))


def lower_value(rules: Rules, value: e.Value) -> c.Function:
    return _function(Tables(rules, [], []), Formula(value, value.span))


def _routine(tables: Tables, procedure: Procedure) -> c.Routine:
    builder, phrase = Builder(tables, procedure.span, procedure.parameters, procedure.this), procedure.phrase
    locals = range(c.PARAMETERS, builder.size)
    required = tuple(local for local, name in zip(locals, procedure.parameters, strict=True) if _is_required(name))
    if phrase is None or procedure.role is c.Role.INNER:
        lower_text(builder, procedure.body, inherit=False)
        routine = builder.finish(procedure.name, procedure.role, procedure.span)
        return evolve(routine, required=required, standard=bool(phrase and phrase.standard))
    amount = None if phrase.amount is None else locals[phrase.amount]
    with builder.event():
        inherits = amount is not None and len(e.steps(procedure.body)) == 1 and e.has_result(procedure.body)
        if amount is not None and not inherits:
            builder.assign(c.RESULT, c.Local(amount))
        lower_text(builder, procedure.body, inherits)
    return evolve(
        builder.finish(phrase.name, procedure.role, procedure.span),
        label=phrase_label(phrase, locals),
        event=phrase.event,
        required=required,
        amount=amount if procedure.role is c.Role.PHRASE else None,
        standard=phrase.standard,
    )


def _is_required(name: e.Name) -> bool:
    return name.type.may_be_nothing and name.type.kind is not Kind.ANY


def _function(tables: Tables, formula: Formula) -> c.Function:
    builder, phrase = Builder(tables, formula.span, formula.parameters), formula.phrase
    if isinstance(formula.body, e.Typed):
        body = lower(builder, formula.body)
    else:
        body = guard(builder, formula.body) or c.Const(1)
    pieces = (c.PARAMETERS + index for index, name in enumerate(formula.parameters) if name.type.kind is Kind.PIECE)
    event = event_key(phrase, c.Stage.MODIFY) if phrase and not phrase.standard else None
    return c.Function(body, builder.size, formula.span, event, next(pieces, None))
