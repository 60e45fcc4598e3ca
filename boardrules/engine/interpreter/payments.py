"""Costs. A payment is planned in full before any of it is made, and no step of the plan is a dead end."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from boardrules.engine.core import types as t
from boardrules.engine.core.code import Stage
from boardrules.engine.core.model import Holding
from boardrules.engine.core.program import PAYING_COUNTER
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, own_currency
from boardrules.engine.core.types import Cost as Cost
from boardrules.engine.describe.decisions import PASSING, Decision, Option, check_known, chooser
from boardrules.engine.describe.naming import Shown, Words
from boardrules.engine.interpreter.hooks import HookPoint, applicable
from boardrules.engine.state.equivalence import alike
from boardrules.engine.state.machine import Fault, Frame, Machine


class Need(NamedTuple):
    replaceable: bool
    currency: int
    argument: int
    amount: int


class Payment(NamedTuple):
    needs: tuple[Need, ...]
    plan: Cost = ()
    """What will be given up: a piece of a currency, or an amount from a counter."""


def reduced(cost: Cost, discount: Cost) -> Cost:
    amounts = Counter(_amounts(cost)) - Counter(_amounts(discount))
    return tuple((currency, argument, amount) for (currency, argument), amount in amounts.items())


def _amounts(cost: Cost) -> dict[tuple[int, int], int]:
    amounts: dict[tuple[int, int], int] = {}
    for currency, argument, amount in cost:
        if amount > 0:
            amounts[currency, argument] = amounts.get((currency, argument), 0) + amount
    return amounts


def _needs(cost: Cost, replaceable: bool) -> tuple[Need, ...]:
    """Counters come first: they are the quickest way to find that a cost cannot be paid."""
    needs = (Need(replaceable, *unit, amount) for unit, amount in _amounts(cost).items())
    return tuple(sorted(needs, key=lambda need: need.currency != COUNTER_CURRENCY))


def _of_payer(machine: Machine, cost: Cost, seat: int) -> Cost:
    """The cost with the payer's own counters named by their cells."""

    def cell(currency: int, symbol: int) -> int:
        key = (own_currency(currency), Holding.PLAYER, *([] if symbol == NOTHING else [symbol]), seat)
        return machine.layout.cell_of.get(key, NOTHING)

    return tuple(
        (COUNTER_CURRENCY, cell(currency, argument), amount)
        if currency < COUNTER_CURRENCY
        else (currency, argument, amount)
        for currency, argument, amount in cost
    )


def start(machine: Machine, cost: Cost, seat: int) -> Payment:
    return Payment(_needs(_of_payer(machine, cost, seat), replaceable=True))


def is_payable(machine: Machine, cost: Cost, seat: int) -> bool:
    payment = start(machine, cost, seat)
    match payment.needs:
        case (need,) if need.currency == COUNTER_CURRENCY and PAYING_COUNTER not in machine.program.heard:
            return _spare(machine, need.argument) >= need.amount
    return _can_finish(machine, payment, seat)


def totals(machine: Machine, cost: Cost, seat: int) -> tuple[Cost, Iterator[Cost]]:
    """A cost as it is written, and each different thing that a seat could pay for it, all in one form."""
    payment = start(machine, cost, seat)

    def different() -> Iterator[Cost]:
        found = set()
        for settled in _settlements(machine, payment, seat):
            if (total := tuple(sorted(reduced(settled, ())))) not in found:
                found.add(total)
                yield total

    return tuple(sorted(need[1:] for need in payment.needs)), different()


def _can_finish(machine: Machine, payment: Payment, seat: int) -> bool:
    return next(_settlements(machine, payment, seat), None) is not None


def _settlements(machine: Machine, payment: Payment, seat: int) -> Iterator[Cost]:
    """Tries each way to replace units by alternatives. Which piece meets which need is left to a matching."""
    waiting: list[tuple[tuple[Need, ...], Cost]] = [(payment.needs, ())]
    tried = set()
    while waiting:
        needs, settled = waiting.pop()
        amounts = _amounts(settled)
        key = (needs, frozenset(amounts.items()))
        if key in tried or not _can_meet(machine, amounts, payment.plan, seat):
            continue
        if not needs:
            yield settled
            continue
        tried.add(key)
        machine.count_evaluations()
        need, *rest = needs
        left = (need._replace(amount=need.amount - 1), *rest) if need.amount > 1 else tuple(rest)
        waiting += [(left, settled + cost) for cost in _alternatives(machine, need, seat)]
        waiting.append((tuple(rest), (*settled, need[1:])))


def _can_meet(machine: Machine, amounts: dict[tuple[int, int], int], plan: Cost, seat: int) -> bool:
    wanted: list[list[int]] = []
    for (currency, argument), amount in amounts.items():
        if currency == COUNTER_CURRENCY:
            if _spare(machine, argument) - _amounts(plan).get((currency, argument), 0) < amount:
                return False
        elif len(pieces := _unpromised(machine, Need(False, currency, argument, amount), plan, seat)) < amount:
            return False
        else:
            wanted += [pieces] * amount
    taken: dict[int, int] = {}
    return all(_match(unit, wanted, taken, set()) for unit in range(len(wanted)))


def _match(unit: int, wanted: list[list[int]], taken: dict[int, int], moved: set[int]) -> bool:
    """Finds a piece for a unit, moving other units to other pieces if it must."""
    for piece in sorted(wanted[unit], key=taken.__contains__):
        if piece not in moved:
            moved.add(piece)
            if piece not in taken or _match(taken[piece], wanted, taken, moved):
                taken[piece] = unit
                return True
    return False


def _ways(machine: Machine, payment: Payment, seat: int) -> Iterator[tuple[Payment, Words]]:
    """Each way to meet the first unit that is needed, or all of it where there is only one way."""
    need, *rest = payment.needs
    alternatives = _alternatives(machine, need, seat)
    left = (need._replace(amount=need.amount - 1), *rest) if need.amount > 1 else tuple(rest)
    if need.currency == COUNTER_CURRENCY:
        amount = 1 if alternatives else need.amount
        if _spare(machine, need.argument) - _amounts(payment.plan).get((COUNTER_CURRENCY, need.argument), 0) >= amount:
            given = (COUNTER_CURRENCY, need.argument, amount)
            yield (
                Payment(left if alternatives else tuple(rest), (*payment.plan, given)),
                (Shown((given,), t.COST),),
            )
    else:
        pieces = _unpromised(machine, need, payment.plan, seat)
        for piece, *_ in alike(machine, pieces, t.PIECE, seat):
            yield Payment(left, (*payment.plan, (need.currency, piece, 1))), (Shown(piece, t.PIECE),)
    for cost in alternatives:
        words = (Shown(cost, t.COST), " instead of ", Shown(((need.currency, need.argument, 1),), t.COST))
        yield Payment((*_needs(cost, replaceable=False), *left), payment.plan), words


def event_of(machine: Machine, need: Need) -> str:
    """The event that a hook names in order to offer something in a need's place."""
    return PAYING_COUNTER if need.currency == COUNTER_CURRENCY else machine.model.currencies[need.currency].event


def _alternatives(machine: Machine, need: Need, seat: int) -> list[Cost]:
    event = event_of(machine, need)
    if not need.replaceable or event not in machine.program.heard:
        return []
    args = (need.argument,) if event == PAYING_COUNTER or machine.model.currencies[need.currency].argument else ()
    return list(
        dict.fromkeys(
            _of_payer(machine, cost, seat)
            for _, cost in applicable(machine, HookPoint(event, Stage.PAYING, seat, args))
        )
    )


def floor(machine: Machine, cell: int) -> int:
    """What a payment must leave in a counter."""
    return max(0, machine.layout.bounds[machine.layout.cells[cell].store][0])


def _spare(machine: Machine, cell: int) -> int:
    if cell == NOTHING:
        return 0
    machine.hidden_from |= machine.layout.everyone ^ machine.layout.cells[cell].watchers
    return int(machine.position.cells[cell]) - floor(machine, cell)


def _unpromised(machine: Machine, need: Need, plan: Cost, seat: int) -> list[int]:
    currency = machine.model.currencies[need.currency]
    promised = {NOTHING, *(target for kind, target, _ in plan if kind != COUNTER_CURRENCY)}
    source = machine.use(currency.source, seat, *([need.argument] if currency.argument else []))
    pieces = [piece for piece in dict.fromkeys(source) if piece not in promised]
    if seat != NOTHING and any(machine.is_loose(piece) and not machine.knowers(piece) >> seat & 1 for piece in pieces):
        raise Fault(f"the cost `{currency.name}` takes pieces that the payer cannot see", "secret")
    return pieces


def _has_one_way(machine: Machine, need: Need, seat: int) -> bool:
    """Whether everyone can tell that a need is met from its counter or not at all."""
    return need.currency == COUNTER_CURRENCY and not (_alternatives(machine, need, seat) or machine.hidden_from)


def plan(machine: Machine, frame: Frame, insist: bool, confirms: bool) -> Decision | None:
    """Plans the payment in a frame's `work` as far as the next real choice.

    Each option's key is the payment that it leads to. Passing, with `None`, fails the payment, and is offered
    only if the position was changed in the middle of it.
    """
    while isinstance(frame.work, Payment) and frame.work.needs:
        seat, machine.hidden_from = machine.seat, 0
        machine.unseen_hook = None
        forced = not confirms and _has_one_way(machine, frame.work.needs[0], seat)
        ways = [way for way in _ways(machine, frame.work, seat) if _can_finish(machine, way[0], seat)]
        for part in (words[0] for _, words in ways):
            if isinstance(part, Shown) and part.type is t.PIECE:
                machine.peek(part.value)
        options = tuple(Option(onward, "pay", ("pay ", *words)) for onward, words in ways) or (PASSING,)
        if (
            len(options) > 1 or (machine.hidden_from & machine.layout.public and not forced) or insist
        ) and seat < machine.layout.players:
            check_known(machine, chooser(machine))
            return Decision(seat, ("pay",), options)
        frame.work = options[0].key
    return None
