"""The position, as one block of memory at a fixed address, and the questions that all the rest asks of it.

Its tuples lie in the arena and never change, so a copy of the block is a copy of the game.
"""

from typing import Annotated, NamedTuple, TypeAlias

from attrs import define, frozen

from boardrules.engine.core.code import SEAT
from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.kernel.runtime.tables import Hook, Routine, designs, game, pieces, places
from boardrules.engine.kernel.subset import Row, copy_of, finished, inline, only_row, overwrite, static
from boardrules.engine.state.machine import Fault
from boardrules.engine.state.position import Hint

DONE, ASKED, MOVED = range(3)
"""How an instruction or a routine ends: play goes on after it, waits for a move, or goes on at the top frame."""
PASS = 0
"""The key of passing or declining. Every other key is a tuple."""

Known: TypeAlias = tuple[Numbers, ...]
"""For each observer, the designs that a place must hold. It is empty if nobody knows of any."""


class Secret(NamedTuple):
    local: int
    observers: Observers


class Departure(NamedTuple):
    piece: int
    seat: int
    zone: int


class Use(NamedTuple):
    hook: Hook
    piece: int
    seat: int
    serial: int


class Ending(NamedTuple):
    event: int
    at_end: bool
    own: bool
    next: bool


class Lasting(NamedTuple):
    serial: int
    hook: Hook
    seat: int
    this: int
    captured: tuple[Datum, ...]
    until: Ending | None
    single_use: bool


class Tracking(NamedTuple):
    piece: int
    named: Observers
    mixed: Observers
    lost: Observers


class KnownSet(NamedTuple):
    observer: int
    pieces: Numbers
    designs: Numbers
    settled_in: int = -1
    """The bits of the places in which something must happen for it to change."""


class Batch(NamedTuple):
    listening: tuple[Departure, ...]
    depth: int
    waiting: tuple["Frame", ...]
    outer: "Batch | None"


@define(eq=False)
class Frame:
    routine: Routine
    pc: int
    secrets: tuple[Secret, ...]
    work: Datum
    """The hooks that are waiting, or the payment that is being made, or else 0."""
    departed: tuple[Departure, ...]
    identity: Use | None
    """Only for a replacement."""
    batch: Batch | None
    values: Annotated[list[Datum], "locals"]


@define(eq=False)
class Position:
    """As the interpreter's, with the decision that it waits for."""

    player: int
    """The seat that decides, or `NOTHING` at the end."""
    keys: tuple[Datum, ...]
    """One for each legal move. At an `Ask` it is the index of an offer and then the arguments."""
    seed: int
    moves: int
    installed: int
    winners: Numbers
    shown: Numbers
    """The pieces whose `seen` is not 0."""
    known_sets: tuple[KnownSet, ...]
    hints: tuple[Hint, ...]
    tracked: tuple[Tracking, ...]
    live: Numbers
    measures: tuple[Datum, ...]
    """A number that was not taken is an empty tuple."""
    former: tuple[tuple[int, Datum], ...]
    lasting: tuple[Lasting, ...]
    spent: tuple[Use, ...]
    """In ascending order."""
    sealed: tuple[tuple[int, Datum], ...]
    depth: int
    cells: Annotated[list[Datum], "cells"]
    piles: Annotated[list[Numbers], "places"]
    tops: Annotated[list[int], "places"]
    bottoms: Annotated[list[int], "places"]
    known: Annotated[list[Known], "places"]
    in_slots: Annotated[list[int], "rows and grids"]
    """How many pieces each holds."""
    design: Annotated[list[int], "pieces"]
    where: Annotated[list[int], "pieces"]
    seen: Annotated[list[Observers], "pieces"]
    stamps: Annotated[list[int], "stamps"]
    draws: Annotated[list[int], "streams"]
    frames: Annotated[list[Frame], "frames"]


@define(eq=False)
class Machine:
    """What lasts no longer than a move, and the settings."""

    hidden_from: Observers
    steps: int
    evaluations: int
    budget: int
    most_evaluations: int
    checking: bool
    insist: bool
    """Whether the next instruction asks its question again, even if there is only one answer."""
    result: int
    """That of the routine that has just returned."""
    changed_places: int
    changed_cells: int
    """The bits of those that have changed since the invariants were checked."""
    stirred_places: int
    """The bits of those that have changed since the known sets were brought up to date."""
    ordered_for_now: bool
    """Whether pieces may have been fixed in a place that keeps no order from one turn to the next."""
    cover_known: bool
    """Whether no piece has moved or turned since it was worked out what the tiles cover."""
    working_out: tuple[Datum, ...]
    """The listeners whose values are being worked out."""


@frozen(eq=False)
class Beginning(Row):
    position: Position
    """Before a game's first step."""


position, machine, beginning = static(Position), static(Machine), only_row(Beginning)


def snapshot() -> Position:
    return copy_of(position, position.depth)


def restore(saved: Position) -> None:
    overwrite(position, saved, saved.depth)
    machine.working_out, machine.insist, machine.evaluations = (), False, 0
    note_anything_changed()


def note_anything_changed() -> None:
    machine.changed_places = machine.changed_cells = machine.stirred_places = -1
    machine.ordered_for_now = True
    forget_cover()


@inline
def note_change(place: int) -> None:
    """Call whenever a place's pieces, their order, or what is known of them changes."""
    if game.has_invariants:
        machine.changed_places |= places[place].bit
    if game.has_known_sets:
        machine.stirred_places |= places[place].bit


def cell_bit(cell: int) -> int:
    return 1 << (cell & 63)


@inline
def set_cell(cell: int, value: Datum) -> None:
    position.cells[cell] = value
    if game.has_invariants:
        machine.changed_cells |= cell_bit(cell)


@inline
def forget_cover() -> None:
    if game.has_tiles:
        machine.cover_known = False


def top_frame() -> Frame:
    return position.frames[position.depth - 1]


def acting_seat() -> int:
    return int(top_frame().values[SEAT]) if position.depth else NOTHING


def others() -> Observers:
    """Every observer but the acting seat."""
    seat = acting_seat()
    return game.everyone if seat == NOTHING else game.everyone ^ 1 << seat


@inline
def count_evaluations(amount: int) -> None:
    machine.evaluations += amount
    if machine.evaluations > machine.most_evaluations:
        raise Fault("too many values")


@inline
def count_step() -> None:
    machine.steps += 1
    if machine.steps > machine.budget:
        raise Fault("too many steps")


def design_back(piece: int) -> int:
    return designs[position.design[piece]].back


@inline
def contents(place: int) -> Numbers:
    if place == NOTHING:
        return ()
    return _in_slots(place) if places[place].has_slots else position.piles[place]


def _in_slots(place: int) -> Numbers:
    found, count = [NOTHING] * count_in(place), 0
    for slot in places[place].slots:
        for piece in position.piles[slot]:
            found[count], count = piece, count + 1
    return finished(found)


@inline
def count_in(place: int) -> int:
    if place == NOTHING:
        return 0
    return position.in_slots[places[place].row_or_grid] if places[place].has_slots else len(position.piles[place])


def loose(place: int) -> Numbers:
    if place == NOTHING or places[place].is_slot:
        return ()
    pile, top, bottom = position.piles[place], position.tops[place], position.bottoms[place]
    return pile[top : len(pile) - bottom] if top | bottom else pile


@inline
def is_loose(piece: int) -> bool:
    place = position.where[piece]
    if position.tops[place] | position.bottoms[place]:
        return _lies_between_ends(piece, place)
    return not places[place].is_slot


def _lies_between_ends(piece: int, place: int) -> bool:
    pile, top, bottom = position.piles[place], position.tops[place], position.bottoms[place]
    return top + bottom < len(pile) and top <= pile.index(piece) < len(pile) - bottom


def room(place: int) -> int:
    return 0 if place == NOTHING else min(places[place].capacity - count_in(place), len(position.design))


def knowers(piece: int) -> Observers:
    return places[position.where[piece]].watchers | position.seen[piece]


def knows(observer: int, piece: int) -> bool:
    return knowers(piece) >> observer & 1 != 0


@inline
def peek(piece: int) -> int:
    machine.hidden_from |= game.everyone ^ knowers(piece)
    return position.design[piece]


@inline
def type_of(piece: int) -> int:
    design = designs[position.design[piece]]
    if design.hides_type:
        peek(piece)
    return design.type


def owner(piece: int) -> int:
    cell = pieces[piece].owner_cell
    return NOTHING if cell == NOTHING else int(position.cells[cell])


@inline
def controller(piece: int) -> int:
    if piece == NOTHING:
        return NOTHING
    cell = pieces[piece].control_cell
    seat: int = NOTHING if cell == NOTHING else position.cells[cell]
    if seat == NOTHING:
        spot = places[position.where[piece]]
        seat = spot.seat if spot.carrier == NOTHING else _controller_of_carrier(spot.carrier)
    return position.cells[pieces[piece].owner_cell] if seat == NOTHING and cell != NOTHING else seat


def _controller_of_carrier(piece: int) -> int:
    assert piece != NOTHING
    return controller(piece)


def is_eliminated(seat: int) -> bool:
    return seat == NOTHING or (game.can_eliminate and position.cells[game.eliminated_cells[seat]] != 0)


def pieces_in(reference: Datum) -> Numbers:
    """The pieces that a reference to a piece, or to a list of them, means."""
    found: Numbers = reference if isinstance(reference, tuple) else (reference,)
    return found
