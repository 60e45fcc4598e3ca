"""What a cost or a gain will really come to, where that is not what the text says."""

from itertools import islice

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined
from boardrules.engine.core.types import COST, COUNTER_CURRENCY, NOTHING, Cost, Kind
from boardrules.engine.describe.naming import Shown, Words
from boardrules.engine.interpreter.payments import totals
from boardrules.engine.state.machine import supply
from boardrules.rules.lowering.source_map import source_map
from boardrules.wording.scope import Scope

_MOST_WAYS = 3
_DEEPEST = 4


def ways_to_pay(scope: Scope, cost: Shown) -> tuple[Cost, list[Cost]] | None:
    """A cost as it is written, and the first few things that the acting player could pay for it."""

    def find() -> tuple[Cost, list[Cost]]:
        written, payable = totals(scope.speaker.machine, cost.value, scope.seat)
        return written, list(islice(payable, _MOST_WAYS))

    return None if scope.seat == NOTHING or cost.type.kind is not Kind.COST else scope.tried(find)


def real_price(scope: Scope, cost: Shown) -> Words:
    """As in `1 gem`, `1 gem (or 2 coins)` or `2 coins (in place of 1 gem)`."""
    written, ways = ways_to_pay(scope, cost) or ((), [])
    if ways in ([], [written]):
        return (cost,)
    first, *others = (Shown(way, COST) for way in ways)
    other: Words = (others[0],) if len(others) == 1 else ("another way",)
    if written in ways:
        return (cost, " (or ", *other, ")")
    return (first, " (", *(("or ", *other, ", ") if others else ()), "in place of ", cost, ")")


def shortfall(scope: Scope, do: e.Do, paid: Shown | None = None) -> Words:
    """Why a verb that starts by adding to a counter will add less than it says, if it will."""
    machine, gain = scope.speaker.machine, _gain(scope, do)
    if gain is None or not scope.speaker.sees(machine.layout.cells[gain[1]].watchers):
        return ()
    amount, cell = gain
    store = machine.layout.cells[cell].store
    _, ways = (ways_to_pay(scope, paid) if paid else None) or ((), [])
    spent = (at for way in ways for currency, at, _ in way if currency == COUNTER_CURRENCY and at != NOTHING)
    if any(machine.layout.cells[at].store == store for at in spent):
        return ()
    left, most = supply(machine, cell), machine.layout.bounds[store][1]
    room = most - machine.position.cells[cell]
    if amount <= min(left, room):
        return ()
    if room <= left:
        return (f" ({f'only {room} more' if room else 'no more'} will fit: the limit is {most})",)
    return (f" (the supply has {f'only {left}' if left else 'none'} left)",)


def _gain(scope: Scope, do: e.Do) -> tuple[int, int] | None:
    """The amount and the cell, followed down through the first step of each phrase."""
    for _ in range(_DEEPEST):
        args = [one for arg in do.args if not isinstance(arg, e.Spread) and (one := scope.known(arg))]
        if do.per or len(args) < len(do.args) or not isinstance(do.phrase.meaning, Defined):
            return None
        if do.phrase.standard:
            is_add = do.phrase.name == "add" and [one.type.kind for one in args] == [Kind.NUMBER, Kind.COUNTER]
            return (args[0].value, args[1].value) if is_add and args[1].value != NOTHING else None
        scope = scope.entering(do.phrase.meaning.index, args=[one.value for one in args])
        body = source_map(scope.routine).body
        if not isinstance(first := next(iter(e.steps(body)), None) if body else None, e.Do):
            return None
        do = first
    return None
