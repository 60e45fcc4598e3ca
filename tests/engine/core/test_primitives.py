"""The table of primitives agrees with all that implements or names one."""

import inspect
import random
from functools import partial

import pytest
import yaml

from boardrules.effects.phrases import Primitive
from boardrules.engine.compiler.changes import CHANGE_FORMS
from boardrules.engine.compiler.operations import FORMS
from boardrules.engine.core import code as c
from boardrules.engine.core.primitives import CHANGE_PRIMITIVES, SPECIAL_FORMS, VALUE_PRIMITIVES, Reads
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.interpreter.changes import CHANGES
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.engine.interpreter.operations import OPERATIONS
from boardrules.internals import rulebook_of
from boardrules.rules.checker.standard_phrases import standard
from tests.rule_sets import BUNDLED, EXAMPLES, ROOT, load
from tests.tiny import EXECUTORS


def test_the_interpreter_implements_exactly_these():
    assert OPERATIONS.keys() == VALUE_PRIMITIVES.keys()
    assert CHANGES.keys() == CHANGE_PRIMITIVES.keys()
    assert SPECIAL_FORMS.isdisjoint({*VALUE_PRIMITIVES, *CHANGE_PRIMITIVES})


@pytest.mark.parametrize(
    ("functions", "specs"),
    [
        (OPERATIONS, VALUE_PRIMITIVES),
        (FORMS, VALUE_PRIMITIVES),
        (CHANGES, CHANGE_PRIMITIVES),
        (CHANGE_FORMS, CHANGE_PRIMITIVES),
    ],
    ids=["interpreted values", "inline values", "interpreted changes", "inline changes"],
)
def test_each_implementation_takes_the_arguments_of_its_signature(functions, specs):
    for name, function in functions.items():
        for count in filter(specs[name].accepts, range(6)):
            inspect.signature(function).bind("the machine or writer", *range(count))


def test_each_standard_phrase_names_a_primitive_with_as_many_parameters():
    for section, entries in yaml.safe_load((ROOT / "grammar/phrases.yaml").read_text(encoding="utf-8")).items():
        specs = CHANGE_PRIMITIVES if section.endswith("verbs") else VALUE_PRIMITIVES
        for pattern, entry in entries.items():
            if "primitive" in entry and entry["primitive"] not in SPECIAL_FORMS:
                assert specs[entry["primitive"]].accepts(pattern.count("<") + ("implied" in entry)), pattern


def test_each_standard_value_has_the_types_of_its_primitive():
    for phrase in standard().values:
        if isinstance(phrase.meaning, Primitive) and phrase.meaning.name not in SPECIAL_FORMS:
            spec, slots = VALUE_PRIMITIVES[phrase.meaning.name], [slot.type for slot in phrase.slots]
            assert (phrase.type, *slots) == (spec.result, *spec.parameters[: len(slots)]), phrase


@pytest.mark.parametrize("name", BUNDLED + EXAMPLES)
def test_lowering_emits_only_primitives_with_their_arguments(name):
    program = rulebook_of(load(name)).program(())
    steps = [step for routine in program.routines for step in routine.code]
    exprs = [expr for step in steps for expr in c.expressions(step)] + [one.body for one in program.functions]
    exprs += [expr for hook in program.hooks for expr in (hook.test, hook.value) if expr]
    for part in (*steps, *(part for expr in exprs for part in c.subexpressions(expr))):
        if isinstance(part, c.Op | c.Apply):
            specs = VALUE_PRIMITIVES if isinstance(part, c.Op) else CHANGE_PRIMITIVES
            assert specs[part.name].accepts(len(part.args)), part


def checked_call(name, operation, machine, *args):
    spec, earlier, machine.hidden_from = VALUE_PRIMITIVES[name], machine.hidden_from, 0
    value = operation(machine, *args)
    assert spec.reads is Reads.SECRETS or not machine.hidden_from, name
    machine.hidden_from |= earlier
    if spec.reads is Reads.LAYOUT:
        assert value == operation(Evaluator(machine.program, machine.layout, position=None), *args), name
    if spec.result.kind is not Kind.ANY:
        assert isinstance(value, tuple) == (spec.result.kind in (Kind.LIST, Kind.COST)), name
    if spec.distinct:
        assert len({*value} - {NOTHING}) == len(value), name
    if spec.picks_from is not None and spec.result.kind is Kind.LIST:
        assert {*value} <= {*args[spec.picks_from]}, name
    return value


@pytest.mark.parametrize("name", BUNDLED + EXAMPLES)
def test_the_properties_hold_in_play(name, monkeypatch):
    game, chooser = EXECUTORS["interpreted"](load(name)), random.Random(1)
    for primitive, operation in OPERATIONS.items():
        monkeypatch.setitem(OPERATIONS, primitive, partial(checked_call, primitive, operation))
    state = game.start(game.player_counts[0], seed=1)
    for _ in range(30):
        if not state.is_over:
            state.play(chooser.choice(state.legal_moves()))
