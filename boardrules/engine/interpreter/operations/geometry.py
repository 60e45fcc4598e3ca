"""How slots lie: columns, rows, lines and connections."""

from collections.abc import Container
from itertools import count, takewhile

from boardrules.engine.core.grids import HEX, Lattice
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.interpreter.operations.basics import Operation
from boardrules.engine.state.layout import Place
from boardrules.engine.state.machine import Machine

_ROW, _COLUMN = range(2)
_DIRECTIONS = ((0, 1), (1, 0), (1, -1), (1, 1))
"""Down and across. Hexes have only the first three."""


def _coordinate(machine: Machine, slot: int, axis: int) -> int:
    return 0 if slot == NOTHING else machine.layout.places[slot].at[axis == _ROW]


def _slot_in_grid(machine: Machine, column: int, row: int, place: int) -> int:
    return NOTHING if place == NOTHING else machine.layout.places[place].grid.get((row, column), NOTHING)


def _slots_along(machine: Machine, number: int, place: int, axis: int) -> Numbers:
    grid = {} if place == NOTHING else machine.layout.places[place].grid
    return tuple(slot for at, slot in grid.items() if at[axis] == number)


def lines_through(spot: Place, whole: Place, lattice: Lattice) -> list[list[list[int]]]:
    """For each direction, the slots on either side of one, nearest first."""
    column, row = spot.at

    def side(down: int, across: int) -> list[int]:
        onward = ((row + step * down, column + step * across) for step in count(1))
        return [whole.grid[at] for at in takewhile(whole.grid.__contains__, onward)]

    lines = ([side(down, across), side(-down, -across)] for down, across in _DIRECTIONS[: 4 - (lattice is HEX)])
    return [list(filter(None, sides)) for sides in lines if any(sides)]


def _longest_line(machine: Machine, slot: int) -> int:
    piles, designs, places = machine.position.piles, machine.position.design, machine.layout.places
    if slot == NOTHING or not piles[slot]:
        return 0
    spot, piece, longest = places[slot], piles[slot][-1], 1
    look = designs.__getitem__ if spot.watchers == machine.layout.everyone else machine.peek
    design, controller = look(piece), machine.controller(piece)
    if spot.lines is None:
        spot.lines = lines_through(spot, places[spot.whole], machine.model.zones[spot.zone].lattice)
    for sides in spot.lines:
        length = 1
        for side in sides:
            for other in side:
                pile = piles[other]
                if not pile or look(pile[-1]) != design or machine.controller(pile[-1]) != controller:
                    break
                length += 1
        if length > longest:
            longest = length
    return longest


def _distances(
    machine: Machine, start: int, through: Container[int] | None = None, end: int = NOTHING
) -> dict[int, int]:
    """It stops once it has found `end`, so that a short way does not cost all of a large map."""
    found = {} if start == NOTHING else {start: 0}
    edge = list(found)
    for slot in edge:
        if end in found:
            break
        for near in machine.layout.places[slot].neighbours:
            if near not in found and (through is None or near in through):
                found[near] = found[slot] + 1
                edge.append(near)
    machine.count_evaluations(len(found))
    return found


OPERATIONS: dict[str, Operation] = {
    "row": lambda machine, slot: _coordinate(machine, slot, _ROW),
    "column": lambda machine, slot: _coordinate(machine, slot, _COLUMN),
    "slot in grid": _slot_in_grid,
    "whole row": lambda machine, number, place: _slots_along(machine, number, place, _ROW),
    "whole column": lambda machine, number, place: _slots_along(machine, number, place, _COLUMN),
    "line": _longest_line,
    "distance": lambda machine, start, end: _distances(machine, start, end=end).get(end, -1),
    "region": lambda machine, start, through: tuple(sorted(_distances(machine, start, set(through)))),
}
