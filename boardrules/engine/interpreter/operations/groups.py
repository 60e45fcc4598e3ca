"""Groups: listing them, the best split into them, and picking one a member at a time.

A group is a list. Each one that is listed or tried counts against the limit of a move.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple, TypeAlias

from boardrules.engine.core.types import NOTHING, Datum, Kind, Type
from boardrules.engine.interpreter.operations.basics import Operation, Values
from boardrules.engine.state.equivalence import alike
from boardrules.engine.state.machine import Machine

Groups: TypeAlias = tuple[Values, ...]
Keyed: TypeAlias = Sequence[tuple[Datum, Datum]]
"""The members of a list, each with what was worked out about it."""

_KINDS = tuple(Kind)


def _count(machine: Machine, groups: int, size: int) -> None:
    machine.count_evaluations(groups * (1 + size // 8))


def _of_size(machine: Machine, stock: Counter[Datum], size: int) -> Iterator[Values]:
    """Each way to take so many from a stock of things. Things that are equal make no new way."""
    spare = stock.total()
    if spare == len(stock):
        _count(machine, comb(spare, size), size)
        yield from combinations(stock, size)
        return
    begun: list[Values] = [()]
    for thing, copies in stock.items():
        spare -= copies
        longer = []
        for group in begun:
            room = size - len(group)
            taken = range(min(copies, room), max(0, room - spare) - 1, -1)
            _count(machine, len(taken), size)
            longer += [group + (thing,) * number for number in taken]
        begun = longer
    yield from begun


def _from_stock(machine: Machine, sizes: Values, stock: Counter[Datum]) -> Groups:
    total = stock.total()
    return tuple(group for size in sorted(set(sizes)) if 0 <= size <= total for group in _of_size(machine, stock, size))


def _groups(machine: Machine, sizes: Values, things: Values) -> Groups:
    return _from_stock(machine, sizes, Counter(things))


def _with_repeats(machine: Machine, sizes: Values, things: Values) -> Groups:
    return _from_stock(machine, sizes, Counter(dict.fromkeys(things, max((1, *sizes)))))


def _by_key(keyed: Keyed) -> dict[Datum, list[Datum]]:
    found = defaultdict(list)
    for thing, key in keyed:
        found[key].append(thing)
    return dict(sorted(found.items()))


def _sets(machine: Machine, sizes: Values, keyed: Keyed) -> Groups:
    least = min(sizes, default=0)
    enough = (tuple(same) for same in _by_key(keyed).values() if len(same) >= least)
    return tuple(dict.fromkeys(group for same in enough for group in _groups(machine, sizes, same) if group))


def _runs(machine: Machine, sizes: Values, keyed: Keyed) -> Groups:
    by_key, wanted, found = _by_key(keyed), set(sizes), list[Values]()
    longest = max(wanted, default=0)
    for start in by_key:
        steps: list[Values] = []
        while len(steps) < longest and start + len(steps) in by_key:
            machine.count_evaluations()
            steps.append(tuple(dict.fromkeys(by_key[start + len(steps)])))
            if len(steps) in wanted:
                _count(machine, prod(map(len, steps)), len(steps))
                found += product(*steps)
    return tuple(found)


def _members(machine: Machine, groups: Groups) -> Values:
    machine.count_evaluations(sum(map(len, groups)))
    return tuple(member for group in groups for member in group)


class _Split(NamedTuple):
    worth: int
    precedence: int
    """Settles ties: each group outweighs all those that are listed after it."""
    taken: tuple[int, ...]


def _best_split(machine: Machine, things: Values, keyed: Keyed) -> Groups:
    """Finds the best way to come to each remainder, and goes on from the largest.

    A remainder is one integer, with a field of bits for the copies of each thing. The top bit of each field is
    spare, so that one subtraction shows whether a group can be taken.
    """
    stock = Counter(things)
    _count(machine, len(keyed), len(things))
    useful = [(group, worth) for group, worth in keyed if group and worth > 0 and Counter(group) <= stock]
    fields = {thing: at for at, thing in enumerate(dict.fromkeys(thing for group, _ in useful for thing in group))}
    width = max(stock.values(), default=0).bit_length() + 1
    spare = sum(1 << (width * at + width - 1) for at in fields.values())
    by_last: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for index, (group, _) in enumerate(useful):
        by_last[max(map(fields.__getitem__, group))].append((index, sum(1 << width * fields[one] for one in group)))
    whole = sum(stock[thing] << width * at for thing, at in fields.items())
    best, waiting = {whole: _Split(0, 0, ())}, [-whole]
    while left := -heappop(waiting):
        last, so_far = (left.bit_length() - 1) // width, best.pop(left)
        _count(machine, 1 + len(by_last[last]), len(useful) // 64)
        onward = [(left & (1 << width * last) - 1, so_far)]
        for index, needed in by_last[last]:
            if ((left | spare) - needed) & spare == spare:
                worth, precedence = so_far.worth + useful[index][1], so_far.precedence + (1 << len(useful) - index)
                onward.append((left - needed, _Split(worth, precedence, (*so_far.taken, index))))
        for rest, split in onward:
            if rest not in best:
                heappush(waiting, -rest)
            best[rest] = max(split, best.get(rest, split))
    return tuple(useful[index][0] for index in sorted(best[0].taken))


def _completions(
    machine: Machine, groups: Groups, picks: Values, kind: int, seat: int
) -> Iterator[tuple[Values, list[Datum]]]:
    """Each group that the picks could become, with those of its members that could be picked next.

    Copies are one move, so a pick stands for any piece that the chooser could not tell from it.
    """
    type = Type(_KINDS[kind])
    everything = dict.fromkeys((*picks, *_members(machine, groups)))
    same: dict[Datum, Hashable] = {one: some[0] for some in alike(machine, everything, type, seat) for one in some}
    exact, picked = Counter(picks), Counter(same[pick] for pick in picks)
    for group in groups:
        members = [one for one in group if one != NOTHING] if type.may_be_nothing else group
        kinds = [same[one] for one in members]
        if all(kinds.count(one) >= count for one, count in picked.items()):
            wanted = (one for one in members if kinds.count(same[one]) > picked[same[one]])
            yield group, [one for one in wanted if members.count(one) > exact[one]]


def _next_picks(machine: Machine, groups: Groups, picks: Values, kind: int, seat: int) -> Values:
    return tuple(dict.fromkeys(one for _, more in _completions(machine, groups, picks, kind, seat) for one in more))


def _picked(machine: Machine, groups: Groups, picks: Values, kind: int, seat: int) -> Groups:
    """The group that the picks make, if any: the one with those very members, or else one with copies of them."""
    made = [group for group, more in _completions(machine, groups, picks, kind, seat) if not more]
    return tuple(sorted(made, key=lambda group: Counter(group) != Counter(picks))[:1])


OPERATIONS: dict[str, Operation] = {
    "groups": _groups,
    "all groups": lambda machine, things: _groups(machine, tuple(range(1, len(things) + 1)), things),
    "groups with repeats": _with_repeats,
    "sets": _sets,
    "runs": _runs,
    "members": _members,
    "best split": _best_split,
    "next picks": _next_picks,
    "picked group": _picked,
}
