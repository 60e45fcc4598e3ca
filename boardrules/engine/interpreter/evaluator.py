"""Evaluates expressions and functions, and applies the modifiers that hooks put on them."""

from typing import assert_never

from boardrules.engine.core import code as c
from boardrules.engine.core.program import Adjustment
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.interpreter.hooks import HookPoint, applicable
from boardrules.engine.interpreter.operations import OPERATIONS, checked
from boardrules.engine.interpreter.payments import reduced
from boardrules.engine.state.machine import Machine

_ORDER: dict[Adjustment | None, int] = {
    "set to": 0,
    "add": 1,
    "subtract": 2,
    "multiply by": 3,
    "at least": 4,
    "at most": 5,
}


class Evaluator(Machine):
    def evaluate(self, expr: c.Expr, values: list[Datum]) -> Datum:
        match expr:
            case c.Op():
                return OPERATIONS[expr.name](self, *[self.evaluate(arg, values) for arg in expr.args])
            case c.Local():
                return values[expr.index]
            case c.Const():
                return expr.value
            case c.Cond():
                return self.evaluate(expr.then if self.evaluate(expr.test, values) else expr.otherwise, values)
            case c.Use():
                args = [self.evaluate(arg, values) for arg in expr.args]
                return self.use(expr.function, self.evaluate(expr.seat, values), *args)
            case c.Each():
                return self._each(expr, values)
            case _:
                assert_never(expr)

    def _each(self, each: c.Each, values: list[Datum]) -> Datum:
        members, answers = self.evaluate(each.source, values), []
        self.count_evaluations(len(members))
        for values[each.local] in members:
            answers.append(self.evaluate(each.body, values))
        pairs = zip(members, answers, strict=True)
        match each.mode:
            case "filter":
                return tuple(member for member, answer in pairs if answer)
            case "map":
                return tuple(answers)
            case "flatten":
                return tuple(item for answer in answers for item in answer)
            case "most" | "least":
                best = (max if each.mode == "most" else min)(answers, default=0)
                return tuple(member for member, answer in pairs if answer == best)
            case "sort":
                return tuple(member for member, _ in sorted(pairs, key=lambda pair: pair[1]))
            case _:
                assert_never(each.mode)

    def use(self, function: int, seat: int, *args: Datum, this: int = NOTHING) -> Datum:
        if self.watch:
            self.watch.functions.add(function)
        return self.work_out(self.program.functions[function], seat, args, this)

    def work_out(self, function: c.Function, seat: int, args: tuple[Datum, ...] = (), this: int = NOTHING) -> Datum:
        self.count_evaluations()
        values = [seat, this, 0, *args]
        values += [NOTHING] * (function.size - len(values))
        value = self.evaluate(function.body, values)
        if function.event is None or function.event not in self.program.heard:
            return value
        return self.modified(value, function, seat, args, this)

    def modified(self, value: Datum, function: c.Function, seat: int, args: tuple[Datum, ...], this: int) -> Datum:
        assert function.event
        subject = NOTHING if function.subject is None else (seat, this, 0, *args)[function.subject]
        if (controller := self.controller(subject)) != NOTHING:
            seat = controller
        modifiers = applicable(self, HookPoint(function.event, c.Stage.MODIFY, seat, args))
        for hook, amount in sorted(modifiers, key=lambda modifier: _ORDER[modifier[0].adjustment]):
            value = _adjusted(value, hook.adjustment, amount)
        return value


def _adjusted(value: Datum, adjustment: Adjustment | None, amount: Datum) -> Datum:
    listed = isinstance(value, tuple)
    match adjustment:
        case "add":
            return value + amount if listed else checked(value + amount)
        case "subtract" if listed:
            is_cost = any(isinstance(item, tuple) for item in value)
            return reduced(value, amount) if is_cost else tuple(item for item in value if item not in amount)
        case "subtract":
            return checked(value - amount)
        case "multiply by":
            return checked(value * amount)
        case "at least":
            return max(value, amount)
        case "at most":
            return min(value, amount)
        case _:
            return amount
