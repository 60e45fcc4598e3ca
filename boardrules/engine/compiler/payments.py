"""Fast paths for costs. The ways of paying a cost are listed once, and play then only counts what a payer has."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import combinations_with_replacement, product
from math import comb, prod
from operator import ge
from typing import TypeAlias

from boardrules.engine.compiler.calls import entry_point
from boardrules.engine.compiler.expressions import ExpressionWriter
from boardrules.engine.compiler.resume_points import ResumePoint
from boardrules.engine.compiler.runtime import distinct_pieces
from boardrules.engine.compiler.source import ANYTHING, TOO_DEEP, Source, Term, Unit
from boardrules.engine.core.code import Stage
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Cost
from boardrules.engine.interpreter import payments
from boardrules.engine.interpreter.payments import Need
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Position

Way: TypeAlias = tuple[Need, ...]
Step: TypeAlias = tuple[ResumePoint, tuple[int, ...]]
"""The routine that makes a payment, and its arguments."""
_Finder: TypeAlias = Callable[[Machine, Position, int, int], tuple[int, ...]]

_MOST_WAYS = 64
_REMEMBERED = 2048


class PaymentCheck:
    """Answers questions about one cost for one seat. This base class asks the interpreter's search."""

    def __init__(self, cost: Cost, seat: int) -> None:
        self._cost = cost
        self._seat = seat

    def is_payable(self, machine: Machine, position: Position) -> bool:
        return payments.is_payable(machine, self._cost, self._seat)

    def only_step(self, machine: Machine, position: Position) -> Step | None:
        """The payment, if it plainly is a single step and leaves no choice."""
        return None


class _CountingCheck(PaymentCheck):
    """For a cost with few ways of being met, all with things that everyone sees, so that counting them is enough."""

    def __init__(self, unit: Unit, cost: Cost, seat: int, needs: Way, ways: list[Way]) -> None:
        super().__init__(cost, seat)
        self._unit, self._ways = unit, ways
        self._single = len(needs) == 1 and (needs[0].amount == 1 or len(ways) == 1)
        kinds = sorted({(need.currency, need.argument) for way in ways for need in way})
        self._cells = [cell for currency, cell in kinds if currency == COUNTER_CURRENCY]
        self._finders = [(_finder(unit, currency), argument) for currency, argument in kinds[len(self._cells) :]]
        self._least = [self._least_for(way, kinds) for way in ways]
        hooked = {*unit.program.design_hooks, *unit.program.lasting_hooks}
        self._hooked = any((payments.event_of(unit.constant_folder, need), Stage.PAYING) in hooked for need in needs)

    def _least_for(self, way: Way, kinds: list[tuple[int, int]]) -> tuple[float, ...]:
        """How much of each kind a payer must have."""
        amounts = Counter[tuple[int, int]]()
        for need in way:
            amounts[need.currency, need.argument] += need.amount
        for cell in self._cells:
            if (COUNTER_CURRENCY, cell) in amounts:
                amounts[COUNTER_CURRENCY, cell] += payments.floor(self._unit.constant_folder, cell)
        return tuple(amounts.get(kind, float("-inf")) for kind in kinds)

    def is_payable(self, machine: Machine, position: Position) -> bool:
        if self._hooked and (position.live or position.lasting):
            return super().is_payable(machine, position)
        held, pieces = [], tuple[int, ...]()
        for cell in self._cells:
            held.append(position.cells[cell])
        for find, argument in self._finders:
            found = find(machine, position, self._seat, argument)
            held.append(len(found))
            pieces += found
        for least in self._least:
            if all(map(ge, held, least)):
                # A piece that could meet two needs takes a matching.
                return not pieces or len(set(pieces)) == len(pieces) or super().is_payable(machine, position)
        return False

    def only_step(self, machine: Machine, position: Position) -> Step | None:
        if not self._single or (self._hooked and (position.live or position.lasting)):
            return None
        unit, seat = self._unit, self._seat
        found = [find(machine, position, seat, argument) for find, argument in self._finders]
        held = [*map(position.cells.__getitem__, self._cells), *map(len, found)]
        ways = [way for way, least in zip(self._ways, self._least, strict=True) if all(map(ge, held, least))]
        if len(ways) != 1 or len(ways[0]) != 1:
            return None
        _, currency, argument, amount = ways[0][0]
        if currency == COUNTER_CURRENCY:
            return entry_point(unit, unit.program.subtract, (ANYTHING, ANYTHING)), (amount, argument)
        among = found[self._finders.index((_finder(unit, currency), argument))]
        pieces = tuple(distinct_pieces(unit)(machine, position, among, seat, ()))
        routine = unit.program.model.currencies[currency].routine
        return (entry_point(unit, routine, (ANYTHING,)), pieces) if amount == len(pieces) == 1 else None


def payment_checks(unit: Unit) -> Callable[[Cost, int], PaymentCheck]:
    return unit.cached("payment_checks", lambda: lru_cache(_REMEMBERED)(partial(_payment_check, unit)))


def _payment_check(unit: Unit, cost: Cost, seat: int) -> PaymentCheck:
    needs = payments.start(unit.constant_folder, cost, seat).needs
    try:
        # Coverage is told of the hooks and values that the interpreter's search comes to.
        ways = None if unit.watched or seat == NOTHING else _ways(unit, needs, seat)
        if ways and all(_is_public(unit, need) for way in ways for need in way):
            return _CountingCheck(unit, cost, seat, needs, ways)
    except TOO_DEEP:
        pass
    return PaymentCheck(cost, seat)


def _ways(unit: Unit, needs: Way, seat: int) -> list[Way] | None:
    """Each way to replace some units by alternatives, unless there are many or they change in play."""
    by_need = []
    for need in needs:
        others = _alternatives(unit, need, seat)
        if others is None or comb(need.amount + len(others), len(others)) > _MOST_WAYS:
            return None
        by_need.append(_replacements(need, others))
    if prod(map(len, by_need)) > _MOST_WAYS:
        return None
    return [sum(parts, ()) for parts in product(*by_need)]


def _replacements(need: Need, others: Sequence[Way]) -> list[Way]:
    return [
        sum(taken, (need._replace(amount=need.amount - count),) if count < need.amount else ())
        for count in range(need.amount + 1 if others else 1)
        for taken in combinations_with_replacement(others, count)
    ]


def _alternatives(unit: Unit, need: Need, seat: int) -> list[Way] | None:
    """Those that the rule files give, if they are constants."""
    program, event, found = unit.program, payments.event_of(unit.constant_folder, need), []
    if event in program.heard_from_hiding:
        return None
    writer = ExpressionWriter(Source(unit), "everyone", unit.constant(seat))
    locals = dict(enumerate(map(unit.constant, (seat, NOTHING, 1, seat, need.argument))))
    for index in program.rule_hooks.get((event, Stage.PAYING), ()):
        hook = program.hooks[index]
        if hook.test or hook.once or not hook.value:
            return None
        cost = writer.term(hook.value, locals)
        if writer.reads_secrets or not cost.known:
            return None
        found.append(payments.start(unit.constant_folder, cost.value, seat).needs)
    return found


def _is_public(unit: Unit, need: Need) -> bool:
    if need.currency == COUNTER_CURRENCY:
        return need.argument != NOTHING and unit.layout.cells[need.argument].watchers == unit.layout.everyone
    return _compiled_source(unit, need.currency)[1]


def _finder(unit: Unit, currency: int) -> _Finder:
    return _compiled_source(unit, currency)[0]


def _compiled_source(unit: Unit, currency: int) -> tuple[_Finder, bool]:
    """What finds a currency's pieces for a seat and an argument, and whether it lists them once and in the open."""

    def write() -> tuple[_Finder, bool]:
        source, function = Source(unit), unit.program.functions[unit.program.model.currencies[currency].source]
        seat, argument = Term(source.fresh(), present=True), Term(source.fresh())
        writer = ExpressionWriter(source, "everyone", seat)
        pieces = writer.term(function.body, dict(enumerate((seat, unit.constant(NOTHING), unit.constant(0), argument))))
        source.line(f"return {pieces.code}")
        plain = pieces.present and pieces.unique and function.event not in unit.program.heard
        return source.finish(seat.code, argument.code), plain and writer.is_in_sight(
            pieces
        ) and not writer.reads_secrets

    return unit.cached(("currency", currency), write)
