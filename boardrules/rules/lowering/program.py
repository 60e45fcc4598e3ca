"""Lowers a checked game to a program, and adds to a program the text that is run during play."""

from collections.abc import Iterator
from typing import Any, cast

from attrs import evolve, fields

from boardrules.effects import nodes as e
from boardrules.engine.core import code as c
from boardrules.engine.core.program import RUN, Program
from boardrules.engine.core.types import Kind
from boardrules.rules.checker.checked_game import Formula, LazyEffect, Procedure, Rules
from boardrules.rules.lowering.builder import ProgramTables, RoutineBuilder
from boardrules.rules.lowering.effects import lower_hook, lower_text
from boardrules.rules.lowering.hooks import event_key
from boardrules.rules.lowering.phases import lower_phase
from boardrules.rules.lowering.values import guard, lower, phrase_label
from boardrules.spans import Span

_ALWAYS = c.Const(1)


def lower_game(rules: Rules) -> Program:
    assert rules.root
    # The checker has numbered its routines and hooks already. Those that lowering makes go after them.
    tables = ProgramTables(rules, cast(list[c.Routine], [None] * len(rules.procedures)), [None] * len(rules.hooks))  # type: ignore[list-item]
    for index, procedure in enumerate(rules.procedures):
        waits = isinstance(procedure.text, LazyEffect)
        tables.routines[index] = _LazyRoutine(tables, procedure) if waits else lower_routine(tables, procedure)
    for index, held in enumerate(rules.hooks):
        hook = lower_hook(RoutineBuilder(tables, held.hook.span, this=held.this), held.hook)
        tables.hooks[index] = evolve(hook, zones=held.zones)
    _forbid_events(tables)
    root = lower_phase(tables, rules.root)
    functions = tuple(_functions(tables))
    return Program(
        rules.model,
        functions,
        tuple(tables.routines),
        tuple(tables.hooks),
        root,
        rules.subtract,
        rules.uncover,
        tuple(tables.rotations),
        tuple(tables.installs),
        rules.chosen_order,
    )


def _forbid_events(tables: ProgramTables) -> None:
    """Has the hook of each `never` invariant break that invariant, which rule text has no words for."""
    for index, invariant in enumerate(tables.rules.model.invariants):
        if invariant.hook is not None and (at := tables.hooks[invariant.hook].routine) is not None:
            code = c.Apply("forbid", (c.Const(index),), None, invariant.span), c.Return(invariant.span)
            tables.routines[at] = evolve(tables.routines[at], code=code, standard=True)


def extend(program: Program, rules: Rules, effect: e.Effect, span: Span) -> Program:
    """The program with one more routine, its last, which runs an effect."""
    tables = ProgramTables(rules, list(program.routines), list(program.hooks))
    # This text is an effect, so its `at end of turn:` happens once.
    steps = [
        evolve(step, single_use=True) if isinstance(step, e.Hook) and step.at else step for step in e.steps(effect)
    ]
    body = e.Sequence(tuple(steps), span=effect.span) if len(steps) != 1 else steps[0]
    tables.add_routine(lower_routine(tables, Procedure(RUN, c.Role.INNER, body, span)))
    installs = (*program.installs, *tables.installs)
    return evolve(program, routines=tuple(tables.routines), hooks=tuple(tables.hooks), installs=installs)


def lower_value(rules: Rules, value: e.Value) -> c.Function:
    return _function(ProgramTables(rules, [], []), Formula(value, value.span))


class _LazyRoutine(c.Routine):
    """A card's ability, lowered when more than its heading is first asked for. Of a large set, play reaches few."""

    __slots__ = ("_source",)
    _source: tuple[ProgramTables, Procedure]

    def __init__(self, tables: ProgramTables, procedure: Procedure) -> None:
        object.__setattr__(self, "_source", (tables, procedure))
        object.__setattr__(self, "event", None)
        for name in ("name", "role", "span", "this"):
            object.__setattr__(self, name, getattr(procedure, name))

    def __getattr__(self, name: str) -> Any:
        names = [field.name for field in fields(c.Routine)]
        if name not in names:
            return cast(Any, super()).__getattr__(name)
        lowered = lower_routine(*self._source)
        for each in names:
            object.__setattr__(self, each, getattr(lowered, each))
        return getattr(lowered, name)


def lower_routine(tables: ProgramTables, procedure: Procedure) -> c.Routine:
    builder, phrase = RoutineBuilder(tables, procedure.span, procedure.parameters, procedure.this), procedure.phrase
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


def _functions(tables: ProgramTables) -> Iterator[c.Function]:
    """Lowers every formula. An ability's guard is usually just true, which its prototype shows without a copy."""
    always: dict[int, c.Function | None] = {}
    for formula in tables.rules.formulas:
        shared = None
        if isinstance(lazy := formula.text, LazyEffect):
            if id(lazy.prototype) not in always:
                function = _function(tables, Formula(lazy.prototype, formula.span))
                always[id(lazy.prototype)] = function if function.body is _ALWAYS else None
            shared = always[id(lazy.prototype)]
        yield c.Function(shared.body, shared.size, formula.span) if shared else _function(tables, formula)


def _function(tables: ProgramTables, formula: Formula) -> c.Function:
    builder, phrase = RoutineBuilder(tables, formula.span, formula.parameters), formula.phrase
    if isinstance(formula.body, e.Typed):
        body = lower(builder, formula.body)
    else:
        body = guard(builder, formula.body) or _ALWAYS
    pieces = (c.PARAMETERS + index for index, name in enumerate(formula.parameters) if name.type.kind is Kind.PIECE)
    event = event_key(phrase, c.Stage.MODIFY) if phrase and not phrase.standard else None
    return c.Function(body, builder.size, formula.span, event, next(pieces, None))
