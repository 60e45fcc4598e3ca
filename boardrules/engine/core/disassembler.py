"""Writes core code as text for people to read. Nothing reads it back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import assert_never

from boardrules.engine.core import code as c
from boardrules.engine.core import primitives as p
from boardrules.engine.core import types as t
from boardrules.engine.core.model import Holding
from boardrules.engine.core.program import Program

_INFIX = ("+", "-", "*", "/", "=", "<", ">", "<=", ">=")


def _local(index: int) -> str:
    return ("you", "this", "result")[index] if index < c.PARAMETERS else f"v{index}"


def _into(index: int | None) -> str:
    return "" if index is None else f"{_local(index)} = "


def _label(label: c.Label) -> str:
    parts = (f"<{_local(one.local)}>" if isinstance(one, c.Mention) else one for one in label)
    return "".join(part.several if isinstance(part, c.Plural) else part for part in parts)


class Disassembler:
    """Each method gives a heading, and then indented lines. The core keeps no names of functions, so they are given."""

    def __init__(self, program: Program, function_names: Mapping[int, str]) -> None:
        self._program = program
        self._function_names = function_names
        model = program.model
        self._names: dict[str, Sequence[str]] = {
            p.ZONE_INDEX.name: [zone.name for zone in model.zones],
            p.STORE_INDEX.name: [store.name for store in model.stores],
            p.FIELD_INDEX.name: [field.name for field in model.fields],
            p.PHASE_INDEX.name: [phase.name for phase in model.phases],
            p.HOLDING.name: [holding.name.lower() for holding in Holding],
            str(t.DESIGN): [design.name for design in model.designs],
            str(t.ABILITY_NAME): model.abilities,
            str(t.DIE): [die.name for die in model.dice],
        }

    def routine_name(self, index: int) -> str:
        """With its number, since several routines can have one name."""
        return f"`{self._program.routines[index].name}`#{index}"

    def function_name(self, index: int) -> str:
        return f"`{self._function_names.get(index, 'value')}`#{index}"

    def routine(self, index: int) -> Iterator[str]:
        routine = self._program.routines[index]
        yield f"{routine.role.value} {self.routine_name(index)}" + (f": {_label(routine.label)}" * bool(routine.label))
        for pc, instruction in enumerate(routine.code):
            yield f"{pc:4}  {self._instruction(instruction)}"
            if isinstance(instruction, c.Ask):
                yield from (f"        {self._offer(offer)}" for offer in instruction.offers)

    def function(self, index: int) -> Iterator[str]:
        yield f"function {self.function_name(index)}"
        yield f"      {self._expression(self._program.functions[index].body)}"

    def hook(self, index: int) -> Iterator[str]:
        hook = self._program.hooks[index]
        yield f"hook #{index}: {hook.header}"
        yield f"      {hook.stage.value} `{hook.event}`, for {hook.whose}"
        if hook.test:
            yield f"      if {self._expression(hook.test)}"
        if hook.value:
            yield f"      {hook.adjustment or 'pay'} {self._expression(hook.value)}"
        if hook.routine is not None:
            yield f"      call {self.routine_name(hook.routine)}"

    def _instruction(self, step: c.Instruction) -> str:
        match step:
            case c.Assign():
                return _into(step.into) + self._expression(step.value)
            case c.Jump():
                return f"jump {step.target}" + (f" unless {self._expression(step.unless)}" if step.unless else "")
            case c.Call():
                return f"{_into(step.into)}call {self.routine_name(step.routine)}({self._arguments(step.args)})"
            case c.Run():
                return f"run {self._expression(step.ability)}"
            case c.Apply():
                return f"{_into(step.into)}apply {self._primitive(step.name, step.args, p.CHANGE_PRIMITIVES)}"
            case c.Draw():
                return f"{_into(step.into)}draw from {self._expression(step.among)}"
            case c.Ask():
                return f"ask ({step.mode.name.lower()}) `{_label(step.prompt)}`"
            case c.Pay():
                return f"pay {self._expression(step.cost)}, or jump {step.failed}"
            case c.Hear():
                return f"hear {step.stage.value}"
            case c.Install():
                until = f" until `{step.until.event}` {'ends' if step.until.at_end else 'starts'}" if step.until else ""
                return f"install hook #{step.hook}({self._arguments(step.captured)}){until}"
            case c.Stop():
                return f"stop {', '.join(sorted(step.events))}"
            case c.Return():
                return "return result"
            case _:
                assert_never(step)

    def _offer(self, offer: c.Offer) -> str:
        ranges = "".join(f" for {_local(one.local)} in {self._expression(one.among)}" for one in offer.parameters)
        test = f" if {self._expression(offer.test)}" if offer.test else ""
        return f"offer `{_label(offer.label)}`{ranges}{test}: jump {offer.target}"

    def _expression(self, expr: c.Expr, type: t.Type | None = None) -> str:
        show = self._expression
        match expr:
            case c.Const(int(value)) if 0 <= value < len(names := self._names.get(str(type), ())):
                return f"`{names[value]}`"
            case c.Const():
                return str(expr.value)
            case c.Local():
                return _local(expr.index)
            case c.Op() if expr.name in _INFIX:
                return f"({f' {expr.name} '.join(map(show, expr.args))})"
            case c.Op():
                return self._primitive(expr.name, expr.args, p.VALUE_PRIMITIVES)
            case c.Cond():
                return f"(if {show(expr.test)} then {show(expr.then)} else {show(expr.otherwise)})"
            case c.Each():
                return f"{expr.mode}({_local(expr.local)} in {show(expr.source)}: {show(expr.body)})"
            case c.Use():
                return f"use {self.function_name(expr.function)}({self._arguments((expr.seat, *expr.args))})"
            case _:
                assert_never(expr)

    def _arguments(self, args: Iterable[c.Expr]) -> str:
        return ", ".join(map(self._expression, args))

    def _primitive(self, name: str, args: Sequence[c.Expr], specs: Mapping[str, p.PrimitiveSpec]) -> str:
        typed = zip_longest(args, specs[name].parameters[: len(args)])
        return f"{name.replace(' ', '_')}({', '.join(self._expression(arg, type) for arg, type in typed)})"
