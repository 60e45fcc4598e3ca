"""Checks an invariant again only if something that it read last time has changed."""

from typing import Annotated

from attrs import define

from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime.state import cell_bit, machine, position
from boardrules.engine.kernel.runtime.tables import places
from boardrules.engine.kernel.subset import inline, static
from boardrules.engine.state.machine import Fault


@define(eq=False)
class _Reads:
    """Places and cells, as bits."""

    places: int
    cells: int


@define(eq=False)
class _Checks:
    """One for each invariant and seat."""

    last: Annotated[list[_Reads], "checks"]


_checks, _reading = static(_Checks), static(_Reads)


@inline
def is_due(check: int) -> bool:
    """If so, what is read from now on is noted."""
    last = _checks.last[check]
    changed = last.places & machine.changed_places | last.cells & machine.changed_cells
    if not changed and last.cells != -1 and machine.changed_cells != -1:
        return False
    _reading.places = _reading.cells = 0
    return True


@inline
def note_checked(check: int) -> None:
    last = _checks.last[check]
    last.places, last.cells = _reading.places, _reading.cells


@inline
def note_all_checked() -> None:
    machine.changed_places, machine.changed_cells = 0, 0


@inline
def reading_place(place: int) -> int:
    if place != NOTHING:
        _reading.places |= places[place].bit
    return place


@inline
def reading_piece(piece: int) -> int:
    """Where it is, or who knows it."""
    if piece != NOTHING:
        _reading.places |= places[position.where[piece]].bit
    return piece


@inline
def reading_cell(cell: int) -> int:
    _reading.cells |= cell_bit(cell)
    return cell


@inline
def reading_places() -> None:
    _reading.places = -1


@inline
def reading_anything() -> None:
    """For what is not followed, such as hooks. The invariant is then always due."""
    _reading.cells = -1


def is_in_phase(phase: int) -> bool:
    return any(position.frames[depth].routine.phase == phase for depth in range(position.depth))


def compare_measures(now: tuple[Datum, ...], directions: Numbers) -> None:
    """Checks the invariants that compare a number with what it was at the decision before."""
    for before, after, never in zip(position.measures, now, directions, strict=False):
        taken = not (isinstance(before, tuple) or isinstance(after, tuple))
        if taken and (after > before if never > 0 else after < before):
            raise Fault("a number has gone the wrong way")
    position.measures = now
