"""Searches among slots: regions, shortest paths and longest trails. Each step counts against the limit of a move."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import TypeAlias

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.interpreter.operations.basics import Operation
from boardrules.engine.state.machine import Machine

_Ways: TypeAlias = Mapping[Hashable, Sequence[tuple[int, Hashable]]]
"""From each node, every way on: the slot that it uses up, and the node that it leads to."""


def _reach(machine: Machine, starts: Sequence[int], through: Collection[int]) -> dict[int, int]:
    """Each slot that can be reached, nearest first, with the one before it."""
    before = dict.fromkeys((start for start in starts if start != NOTHING), NOTHING)
    waiting = list(before)
    for slot in waiting:
        for near in machine.layout.places[slot].neighbours:
            if near in through and near not in before:
                before[near] = slot
                waiting.append(near)
    machine.count_evaluations(len(before))
    return before


def _path(machine: Machine, starts: Numbers, ends: Numbers, through: Numbers) -> Numbers:
    before, goals = _reach(machine, starts, set(through)), set(ends)
    path = [next((slot for slot in before if slot in goals), NOTHING)]
    while path[-1] != NOTHING:
        path.append(before[path[-1]])
    return tuple(reversed(path[:-1]))


def _region_starts(machine: Machine, slots: Numbers) -> Numbers:
    left, starts = set(slots) - {NOTHING}, []
    for slot in slots:
        if slot in left:
            starts.append(slot)
            left.difference_update(_reach(machine, (slot,), left))
    return tuple(starts)


def _longest_trail(machine: Machine, slots: Numbers, blocked: Numbers = ()) -> int:
    """Edges are walked from corner to corner, so that a trail cannot fork. Other slots are stepped on."""
    layout, longest = machine.layout, 0
    by_zone: dict[int, set[int]] = defaultdict(set)
    for slot in set(slots) - {NOTHING}:
        by_zone[layout.places[slot].whole].add(slot)
    for whole, own in sorted(by_zone.items()):
        laid = layout.maps.get(whole)
        edges = laid is not None and laid.part == "edges"
        stops = _corners_among(machine, whole, blocked) if edges else set()
        own.difference_update(blocked)
        for start in _region_starts(machine, tuple(sorted(own))):
            region = sorted(_reach(machine, (start,), own))
            if len(region) > longest:
                ways = _along_edges(machine, region) if edges else _over_slots(machine, region)
                longest = max(longest, _search(machine, ways, stops, len(region)))
    return longest


def _corners_among(machine: Machine, edges: int, slots: Numbers) -> set[Hashable]:
    """The points of those slots that are corners of the same map as some edges."""
    maps, found = machine.layout.maps, set[Hashable]()
    for slot in slots:
        laid = None if slot == NOTHING else maps.get(machine.layout.places[slot].whole)
        if laid and laid.base == maps[edges].base and len(laid.corners[slot]) == 1:
            found.update(laid.corners[slot])
    return found


def _along_edges(machine: Machine, edges: list[int]) -> _Ways:
    ends = machine.layout.maps[machine.layout.places[edges[0]].whole].corners
    ways: dict[Hashable, list[tuple[int, Hashable]]] = defaultdict(list)
    for edge in edges:
        one, other = ends[edge]
        ways[one].append((edge, other))
        ways[other].append((edge, one))
    # A trail that uses every edge starts where an odd number meet, and finding one ends the search.
    first = [way for _, onward in sorted(ways.items(), key=lambda node: len(node[1]) % 2 == 0) for way in onward]
    return {**ways, None: first}


def _over_slots(machine: Machine, slots: list[int]) -> _Ways:
    places, among = machine.layout.places, set(slots)
    ways: dict[Hashable, list[tuple[int, Hashable]]] = {
        slot: [(near, near) for near in places[slot].neighbours if near in among] for slot in slots
    }
    return {**ways, None: [(slot, slot) for slot in sorted(slots, key=lambda slot: len(ways[slot]))]}


def _search(machine: Machine, ways: _Ways, stops: set[Hashable], most: int) -> int:
    """The most ways that can be taken in a row, from the node `None`, with none twice and none after a stop."""
    longest, used, stack = 0, dict[int, None](), [iter(ways[None])]
    while stack and longest < most:
        slot, node = next((way for way in stack[-1] if way[0] not in used), (NOTHING, None))
        if slot == NOTHING:
            stack.pop()
            if used:
                used.popitem()
            continue
        machine.count_evaluations()
        used[slot] = None
        longest = max(longest, len(used))
        stack.append(iter(() if node in stops else ways[node]))
    return longest


OPERATIONS: dict[str, Operation] = {"path": _path, "region starts": _region_starts, "trail": _longest_trail}
