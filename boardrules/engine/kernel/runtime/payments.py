"""Costs. A payment is planned in full before any of it is made, and no step of the plan is a dead end."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from boardrules.engine.core.code import PARAMETERS, SEAT
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum, Numbers, own_currency
from boardrules.engine.kernel.runtime.choices import check_known, chooser, put_to, take_insistence
from boardrules.engine.kernel.runtime.equivalence import unlike
from boardrules.engine.kernel.runtime.frames import enter
from boardrules.engine.kernel.runtime.listeners import applicable
from boardrules.engine.kernel.runtime.lists import different, replaced
from boardrules.engine.kernel.runtime.state import (
    DONE,
    MOVED,
    PASS,
    Frame,
    count_evaluations,
    is_loose,
    knows,
    machine,
    peek,
    position,
)
from boardrules.engine.kernel.runtime.tables import A_PIECE, cells, currencies, game, routines
from boardrules.engine.kernel.subset import finished, mark, release
from boardrules.engine.state.machine import Fault


class Amount(NamedTuple):
    currency: int
    argument: int
    amount: int


Cost: TypeAlias = tuple[Amount, ...]


class Need(NamedTuple):
    replaceable: bool
    currency: int
    argument: int
    amount: int


class Payment(NamedTuple):
    needs: tuple[Need, ...]
    plan: Cost


def _amount_in(cost: Cost, currency: int, argument: int) -> int:
    return sum(one.amount for one in cost if one.currency == currency and one.argument == argument and one.amount > 0)


def _merged(cost: Cost) -> Cost:
    """One amount for each currency and argument, and none that is not above 0."""
    if len(cost) == 1 and cost[0].amount > 0:
        return cost
    merged: Cost = ()
    for one in cost:
        if one.amount > 0 and not _amount_in(merged, one.currency, one.argument):
            merged += (one._replace(amount=_amount_in(cost, one.currency, one.argument)),)
    return merged


def reduced(cost: Cost, discount: Cost) -> Cost:
    left = [one._replace(amount=one.amount - _amount_in(discount, one.currency, one.argument)) for one in _merged(cost)]
    return tuple(one for one in left if one.amount > 0)


def _needs(cost: Cost, replaceable: bool) -> tuple[Need, ...]:
    needs = tuple(Need(replaceable, one.currency, one.argument, one.amount) for one in _merged(cost))
    return finished(sorted(needs, key=lambda need: need.currency != COUNTER_CURRENCY)) if len(needs) > 1 else needs


def _own_cell(one: Amount, seat: int) -> int:
    by_symbol = game.own_cells[own_currency(one.currency)]
    known = seat != NOTHING and one.argument + 1 < len(by_symbol) and len(by_symbol[one.argument + 1]) > 0
    return by_symbol[one.argument + 1][seat] if known else NOTHING


def _of_payer(cost: Cost, seat: int) -> Cost:
    return tuple(
        Amount(COUNTER_CURRENCY, _own_cell(one, seat), one.amount) if one.currency < COUNTER_CURRENCY else one
        for one in cost
    )


def start(cost: Cost, seat: int) -> Payment:
    return Payment(_needs(_of_payer(cost, seat), True), ())


def is_payable(cost: Cost, seat: int) -> bool:
    used = mark()
    payment = start(cost, seat)
    if len(payment.needs) == 1 and payment.needs[0].currency == COUNTER_CURRENCY and not game.paying_counter.heard:
        payable = _spare(payment.needs[0].argument) >= payment.needs[0].amount
    else:
        payable = _can_finish(payment, seat)
    release(used)
    return payable


def _after_one(needs: tuple[Need, ...]) -> tuple[Need, ...]:
    need = needs[0]
    return replaced(needs, 0, need._replace(amount=need.amount - 1)) if need.amount > 1 else needs[1:]


def _can_finish(payment: Payment, seat: int) -> bool:
    waiting = [Payment(payment.needs, ())]
    tried: list[Payment] = []
    while waiting:
        needs, settled = waiting.pop()
        amounts = _merged(settled)
        key = Payment(needs, finished(sorted(amounts)) if len(amounts) > 1 else amounts)
        if key in tried or not _can_meet(amounts, payment.plan, seat):
            continue
        if not needs:
            return True
        tried.append(key)
        count_evaluations(1)
        need = needs[0]
        for cost in _alternatives(need, seat):
            waiting.append(Payment(_after_one(needs), settled + cost))
        waiting.append(Payment(needs[1:], (*settled, Amount(need.currency, need.argument, need.amount))))
    return False


def _can_meet(amounts: Cost, plan: Cost, seat: int) -> bool:
    wanted: list[Numbers] = []
    for currency, argument, amount in amounts:
        if currency == COUNTER_CURRENCY:
            if _spare(argument) - _amount_in(plan, currency, argument) < amount:
                return False
        elif len(offered := _unpromised(currency, argument, plan, seat)) < amount:
            return False
        else:
            wanted += [offered] * amount
    if len(amounts) < 2:
        return True
    taken = [NOTHING] * len(wanted)
    return all(_match(unit, wanted, taken, []) for unit in range(len(wanted)))


def _match(unit: int, wanted: Sequence[Numbers], taken: list[int], moved: list[int]) -> bool:
    """Finds a piece for a unit, moving other units to other pieces if it must. `taken` is by unit."""
    for piece in wanted[unit]:
        if piece not in taken:
            taken[unit] = piece
            return True
    for piece in wanted[unit]:
        if piece not in moved:
            moved.append(piece)
            if _match(taken.index(piece), wanted, taken, moved):
                taken[unit] = piece
                return True
    return False


def _ways(payment: Payment, seat: int) -> list[Payment]:
    need, left = payment.needs[0], _after_one(payment.needs)
    alternatives = _alternatives(need, seat)
    ways: list[Payment] = []
    if need.currency == COUNTER_CURRENCY:
        given = Amount(COUNTER_CURRENCY, need.argument, 1 if alternatives else need.amount)
        if _spare(need.argument) - _amount_in(payment.plan, COUNTER_CURRENCY, need.argument) >= given.amount:
            ways.append(Payment(left if alternatives else payment.needs[1:], (*payment.plan, given)))
    else:
        for piece in unlike(_unpromised(need.currency, need.argument, payment.plan, seat), A_PIECE, seat, ()):
            ways.append(Payment(left, (*payment.plan, Amount(need.currency, piece, 1))))
    ways += [Payment(_needs(cost, False) + left, payment.plan) for cost in alternatives]
    return ways


def _alternatives(need: Need, seat: int) -> tuple[Cost, ...]:
    counter = need.currency == COUNTER_CURRENCY
    point = game.paying_counter if counter else currencies[need.currency].point
    if not (need.replaceable and point.heard):
        return ()
    args = (need.argument,) if counter or currencies[need.currency].has_argument else ()
    return different(tuple(_of_payer(one.value, seat) for one in applicable(point, seat, args)))


def _spare(cell: int) -> int:
    if cell == NOTHING:
        return 0
    machine.hidden_from |= game.everyone ^ cells[cell].watchers
    return int(position.cells[cell]) - max(0, cells[cell].low)


def _unpromised(currency: int, argument: int, plan: Cost, seat: int) -> Numbers:
    source: Numbers = currencies[currency].source(seat, NOTHING, argument)
    offered = tuple(
        piece
        for piece in different(source)
        if piece != NOTHING and not any(one.currency != COUNTER_CURRENCY and one.argument == piece for one in plan)
    )
    if seat != NOTHING and any(not knows(seat, piece) and is_loose(piece) for piece in offered):
        raise Fault("a cost takes pieces that the payer cannot see")
    return offered


def _keys(payment: Payment, seat: int) -> tuple[Datum, ...]:
    ways = tuple(way for way in _ways(payment, seat) if _can_finish(way, seat))
    for way in ways:
        if len(way.plan) > len(payment.plan) and way.plan[-1].currency != COUNTER_CURRENCY:
            peek(way.plan[-1].argument)
    return ways if ways else (PASS,)


def pay(frame: Frame, confirms: bool) -> int:
    """Plans the payment in a frame's `work` as far as the next real choice, and then makes it a part at a time."""
    seat, insist = frame.values[SEAT], take_insistence()
    payment: Payment = frame.work
    while payment.needs:
        machine.hidden_from, need = 0, payment.needs[0]
        forced = not confirms and need.currency == COUNTER_CURRENCY
        forced = forced and not (_alternatives(need, seat) or machine.hidden_from)
        keys = _keys(payment, seat)
        if (len(keys) > 1 or (machine.hidden_from & game.public and not forced) or insist) and seat < game.players:
            check_known(chooser(frame))
            return put_to(seat, keys)
        answer(frame, keys[0])
        if keys[0] == PASS:
            return MOVED
        payment = frame.work
    if not payment.plan:
        frame.work = 0
        return DONE
    currency, target, amount = payment.plan[0]
    frame.work = Payment((), payment.plan[1:])
    if currency == COUNTER_CURRENCY:
        taking = enter(routines[game.subtract], seat, NOTHING)
        taking.values[PARAMETERS], taking.values[PARAMETERS + 1] = amount, target
    else:
        enter(routines[currencies[currency].routine], seat, NOTHING).values[PARAMETERS] = target
    return MOVED


def answer(frame: Frame, key: Datum) -> None:
    frame.work = key
    if key == PASS:
        frame.pc = frame.routine.code[frame.pc].failed
