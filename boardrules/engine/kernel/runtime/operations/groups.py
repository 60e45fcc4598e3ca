"""Groups: listing them, the best split into them, and picking one a member at a time."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from boardrules.engine.core.types import NOTHING, Datum, Kind, Numbers, Type
from boardrules.engine.kernel.runtime.equivalence import move_keys
from boardrules.engine.kernel.runtime.lists import ascending, different, first_indices, replaced
from boardrules.engine.kernel.runtime.state import count_evaluations
from boardrules.engine.kernel.runtime.tables import A_PIECE, AN_ABILITY, PLAIN
from boardrules.engine.kernel.subset import finished

Values: TypeAlias = tuple[Datum, ...]
Groups: TypeAlias = tuple[Values, ...]
Keyed: TypeAlias = tuple[tuple[Datum, int], ...]

_MOVE_KINDS = tuple({Kind.PIECE: A_PIECE, Kind.ABILITY: AN_ABILITY}.get(kind, PLAIN) for kind in Kind)
_MAY_BE_NOTHING = tuple(Type(kind).may_be_nothing for kind in Kind)
_PAST_ANY_BUDGET = 1 << 40
_DIGIT_BITS = 48


class _Stock(NamedTuple):
    things: Values
    copies: Numbers


def _count(groups: int, size: int) -> None:
    count_evaluations(min(groups, _PAST_ANY_BUDGET) * (1 + (size >> 3)))


def _stock_of(things: Values) -> _Stock:
    kinds = different(things)
    return _Stock(
        kinds, tuple(things.count(thing) for thing in kinds) if len(kinds) < len(things) else (1,) * len(kinds)
    )


def _ways_to_choose(size: int, count: int) -> int:
    ways = 1
    for taken in range(min(size, count - size)):
        ways = ways * (count - taken) // (taken + 1) if ways < _PAST_ANY_BUDGET else ways
    return ways


def _extend(found: list[Values], stock: _Stock, begun: Values, at: int, spare: int, size: int, counts: bool) -> None:
    """Adds each way to fill a group from the things from `at` on, of which there are `spare` in all."""
    while len(begun) < size:
        room, spare = size - len(begun), spare - stock.copies[at]
        most, least = min(stock.copies[at], room), max(0, room - spare)
        _count((most - least + 1) * counts, size)
        for number in range(most, max(least, 1) - 1, -1):
            _extend(found, stock, begun + (stock.things[at],) * number, at + 1, spare, size, counts)
        if least:
            return
        at += 1
    _count((len(stock.things) - at) * counts, size)
    found.append(begun)


def _from_stock(sizes: Numbers, stock: _Stock) -> Groups:
    found: list[Values] = []
    total = sum(stock.copies)
    for size in ascending(sizes):
        if 0 <= size <= total:
            if total == len(stock.things):
                _count(_ways_to_choose(size, total), size)
            _extend(found, stock, (), 0, total, size, total != len(stock.things))
    return finished(found)


def groups(sizes: Numbers, things: Values) -> Groups:
    return _from_stock(sizes, _stock_of(things))


def all_groups(things: Values) -> Groups:
    return groups(tuple(range(1, len(things) + 1)), things)


def groups_with_repeats(sizes: Numbers, things: Values) -> Groups:
    kinds = different(things)
    return _from_stock(sizes, _Stock(kinds, (max(1, max(sizes, default=1)),) * len(kinds)))


def _with_key(keyed: Keyed, wanted: Datum) -> Values:
    return tuple(thing for thing, key in keyed if key == wanted)


def sets(sizes: Numbers, keyed: tuple[tuple[Datum, Datum], ...]) -> Groups:
    found: list[Values] = []
    least = min(sizes, default=0)
    for key in sorted(different(tuple(key for _, key in keyed))):
        if len(same := _with_key(keyed, key)) >= least:
            found += [group for group in groups(sizes, same) if group]
    return different(finished(found))


def runs(sizes: Numbers, keyed: Keyed) -> Groups:
    found: list[Values] = []
    keys, longest = ascending([key for _, key in keyed]), max(sizes, default=0)
    steps = [different(_with_key(keyed, key)) for key in keys]
    for first, start in enumerate(keys):
        length, ways = 0, 1
        while length < longest and first + length < len(keys) and keys[first + length] == start + length:
            count_evaluations(1)
            length, ways = length + 1, min(ways * len(steps[first + length]), _PAST_ANY_BUDGET)
            if length in sizes:
                _count(ways, length)
                found += _product(steps[first : first + length])
    return finished(found)


def _product(steps: Sequence[Values]) -> Groups:
    begun: Groups = ((),)
    for step in steps:
        begun = tuple(group + (thing,) for group in begun for thing in step)  # noqa: RUF005
    return begun


def members(some: Groups) -> Values:
    count_evaluations(sum(len(group) for group in some))
    return tuple(member for group in some for member in group)


class _Split(NamedTuple):
    """A way to come to a remainder. Of two with the same remainder, the greater is the better."""

    left: Numbers
    """The copies of each thing, the one that was met last coming first."""
    worth: int
    precedence: Numbers
    """The digits of a long number that settles ties: each group outweighs all those that are listed after it."""
    taken: Numbers


def _with_precedence(digits: Numbers, power: int) -> Numbers:
    at, carry = len(digits) - 1 - power // _DIGIT_BITS, 1 << power % _DIGIT_BITS
    while carry:
        total = digits[at] + carry
        digits, carry, at = replaced(digits, at, total & (1 << _DIGIT_BITS) - 1), total >> _DIGIT_BITS, at - 1
    return digits


def _offer(waiting: list[_Split], split: _Split) -> None:
    """Keeps the best split for each remainder, in ascending order of the remainders."""
    low, high = 0, len(waiting)
    while low < high:
        middle = low + high >> 1
        low, high = (middle + 1, high) if waiting[middle].left < split.left else (low, middle)
    if low < len(waiting) and waiting[low].left == split.left:
        waiting[low] = max(waiting[low], split)
        return
    waiting.append(split)
    for at in range(len(waiting) - 1, low, -1):
        waiting[at] = waiting[at - 1]
    waiting[low] = split


def best_split(things: Values, keyed: tuple[tuple[Values, int], ...]) -> Groups:
    _count(len(keyed), len(things))
    useful = [
        (group, worth)
        for group, worth in keyed
        if group and worth > 0 and all(group.count(thing) <= things.count(thing) for thing in group)
    ]
    if not useful:
        return ()
    fields = tuple(reversed(different(tuple(thing for group, _ in useful for thing in group))))
    needs = [tuple(group.count(thing) for thing in fields) for group, _ in useful]
    firsts = [min(fields.index(thing) for thing in group) for group, _ in useful]
    waiting = [_Split(tuple(things.count(thing) for thing in fields), 0, (0,) * (len(useful) // _DIGIT_BITS + 2), ())]
    while any((so_far := waiting.pop()).left):
        first = next(at for at, copies in enumerate(so_far.left) if copies)
        _count(1 + firsts.count(first), len(useful) >> 6)
        _offer(waiting, so_far._replace(left=replaced(so_far.left, first, 0)))
        for index, needed in enumerate(needs):
            if firsts[index] == first and all(have >= need for have, need in zip(so_far.left, needed, strict=True)):
                left = tuple(have - need for have, need in zip(so_far.left, needed, strict=True))
                precedence = _with_precedence(so_far.precedence, len(useful) - index)
                _offer(waiting, _Split(left, so_far.worth + useful[index][1], precedence, (*so_far.taken, index)))
    return tuple(useful[index][0] for index in sorted(so_far.taken))


class _Completion(NamedTuple):
    group: Values
    more: Values
    """Those of its members that could be picked next."""


def _completions(some: Groups, picks: Values, kind: int, seat: int) -> list[_Completion]:
    everything = different(picks + members(some))
    same = first_indices(move_keys(everything, _MOVE_KINDS[kind], seat, ()))
    picked = tuple(same[everything.index(pick)] for pick in picks)
    found: list[_Completion] = []
    for group in some:
        real = tuple(one for one in group if one != NOTHING) if _MAY_BE_NOTHING[kind] else group
        kinds = tuple(same[everything.index(one)] for one in real)
        if all(kinds.count(one) >= picked.count(one) for one in picked):
            wanted = [one for one, its in zip(real, kinds, strict=True) if kinds.count(its) > picked.count(its)]
            found.append(_Completion(group, tuple(one for one in wanted if real.count(one) > picks.count(one))))
    return found


def next_picks(some: Groups, picks: Values, kind: int, seat: int) -> Values:
    return different(tuple(one for completion in _completions(some, picks, kind, seat) for one in completion.more))


def picked_group(some: Groups, picks: Values, kind: int, seat: int) -> Groups:
    made = tuple(completion.group for completion in _completions(some, picks, kind, seat) if not completion.more)
    exact = tuple(
        group
        for group in made
        if len(group) == len(picks) and all(group.count(one) == picks.count(one) for one in group)
    )
    return (exact or made)[:1]
