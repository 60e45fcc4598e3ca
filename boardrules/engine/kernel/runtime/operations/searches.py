"""Searches among slots: regions, shortest paths and longest trails. Each step counts against the limit of a move."""

from typing import NamedTuple

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.lists import ascending, different
from boardrules.engine.kernel.runtime.maps import sites
from boardrules.engine.kernel.runtime.state import count_evaluations
from boardrules.engine.kernel.runtime.tables import places
from boardrules.engine.kernel.subset import finished


class _Way(NamedTuple):
    """The slot that it uses up and the node that it leads to, each by its index in one search."""

    slot: int
    node: int


def _mask(slots: Numbers) -> list[bool]:
    """For each place, whether it is among some."""
    mask = [False] * len(places)
    for slot in slots:
        if slot != NOTHING:
            mask[slot] = True
    return mask


def _reach(starts: Numbers, unvisited: list[bool], before: list[int], end: int = NOTHING) -> list[int]:
    """Each slot that can be reached, nearest first. If `before` is not empty, it gets the one before each."""
    found = [start for start in different(starts) if start != NOTHING]
    for start in found:
        unvisited[start] = False
    for slot in found:
        if end != NOTHING and not unvisited[end]:
            break
        for near in places[slot].neighbours:
            if unvisited[near]:
                unvisited[near] = False
                found.append(near)
                if before:
                    before[near] = slot
    count_evaluations(len(found))
    return found


def _way_back(end: int, before: list[int]) -> Numbers:
    way = [end]
    while before[way[-1]] != NOTHING:
        way.append(before[way[-1]])
    return tuple(reversed(way))


def distance(start: int, end: int) -> int:
    before = [NOTHING] * len(places)
    return len(_way_back(end, before)) - 1 if end in _reach((start,), [True] * len(places), before, end) else -1


def region(start: int, through: Numbers) -> Numbers:
    return ascending(_reach((start,), _mask(through), []))


def path(starts: Numbers, ends: Numbers, through: Numbers) -> Numbers:
    before = [NOTHING] * len(places)
    end = next((slot for slot in _reach(starts, _mask(through), before) if slot in ends), NOTHING)
    return () if end == NOTHING else _way_back(end, before)


def region_starts(slots: Numbers) -> Numbers:
    unvisited = _mask(slots)
    return tuple(slot for slot in slots if slot != NOTHING and unvisited[slot] and _reach((slot,), unvisited, []))


def longest_trail(slots: Numbers, blocked: Numbers = ()) -> int:
    longest, free = 0, ascending([slot for slot in slots if slot != NOTHING and slot not in blocked])
    unvisited = _mask(free)
    for start in region_starts(free):
        joined = ascending(_reach((start,), unvisited, []))
        if len(joined) > longest:
            longest = max(longest, _along_edges(joined, blocked) if sites[start].is_edges else _over_slots(joined))
    return longest


def _along_edges(edges: Numbers, blocked: Numbers) -> int:
    """Edges are walked from corner to corner, so that a trail cannot fork."""
    points = different(tuple(point for edge in edges for point in sites[edge].points))
    ways = [
        tuple(
            _Way(at, points.index(sites[edge].points[1 - end]))
            for at, edge in enumerate(edges)
            for end in range(2)
            if sites[edge].points[end] == point
        )
        for point in points
    ]
    first = tuple(way for onward in sorted(ways, key=lambda onward: len(onward) % 2 == 0) for way in onward)
    for slot in blocked:
        corner = slot != NOTHING and sites[slot].base == sites[edges[0]].base and len(sites[slot].points) == 1
        if corner and sites[slot].points[0] in points:
            ways[points.index(sites[slot].points[0])] = ()
    return _search(finished(ways), first, [False] * len(edges), 0)


def _over_slots(slots: Numbers) -> int:
    beside = [[slots.index(near) for near in places[slot].neighbours if near in slots] for slot in slots]
    ways = tuple(tuple(_Way(at, at) for at in some) for some in beside)
    first = tuple(_Way(at, at) for at in sorted(range(len(slots)), key=lambda at: len(ways[at])))
    return _search(ways, first, [False] * len(slots), 0)


def _search(ways: tuple[tuple[_Way, ...], ...], onward: tuple[_Way, ...], used: list[bool], length: int) -> int:
    """The most ways that can be taken in a row with none twice, after so many."""
    longest = length
    for slot, node in onward:
        if not used[slot] and longest < len(used):
            count_evaluations(1)
            used[slot] = True
            longest = max(longest, _search(ways, ways[node], used, length + 1))
            used[slot] = False
    return longest
