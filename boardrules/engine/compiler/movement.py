"""Moves a piece as the interpreter's `move` does, with all that depends on the two places worked out beforehand."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from boardrules.engine.compiler.source import LazyDict, Unit
from boardrules.engine.core.model import BOX, CONTROLLER, OWNER, Holding
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.interpreter import movement
from boardrules.engine.state import knowledge, known_sets
from boardrules.engine.state.layout import UNLIMITED
from boardrules.engine.state.position import Position

if TYPE_CHECKING:
    from boardrules.engine.compiler.machine import CompiledMachine

Mover: TypeAlias = Callable[["CompiledMachine", Position, int, int], int]
"""Takes the machine, its position, a piece and the acting seat."""


def movers(unit: Unit) -> LazyDict[LazyDict[Mover]]:
    """By where a piece is to go, and then by where it is."""
    return unit.cached("movers", lambda: LazyDict(lambda place: LazyDict(partial(_mover, unit, place))))


def _mover(unit: Unit, place: int, origin: int) -> Mover:
    spot = unit.layout.places[place]

    def general(machine: "CompiledMachine", _: Position, piece: int, seat: int) -> int:
        machine.acting = seat
        return movement.move(machine, piece, place)

    if spot.holding is Holding.PIECE or origin == BOX or unit.layout.places[origin].whole == spot.whole:
        return general
    if spot.whole in unit.layout.overlaid:
        return general
    if not spot.columns:
        return _direct(unit, place, origin, general)
    into, slots = movers(unit), [(slot, unit.layout.places[slot].capacity) for slot in spot.slots]

    def to_first_with_room(machine: "CompiledMachine", position: Position, piece: int, seat: int) -> int:
        for slot, capacity in slots:
            if len(position.piles[slot]) < capacity:
                return into[slot][origin](machine, position, piece, seat)
        return 0

    return to_first_with_room


def _unusual(unit: Unit, zone: int) -> frozenset[int]:
    """The designs that a zone does not take, or whose hooks must be told of a move."""
    holds, active = unit.program.model.zones[zone].holds, unit.program.active_zones
    designs = enumerate(unit.program.model.designs)
    return frozenset(at for at, design in designs if active[at] or (holds and design.type not in holds))


def _resets(unit: Unit, place: int, piece: int) -> tuple[int, tuple[tuple[int, Datum], ...]]:
    """The cell of a piece's owner, if arriving may give it one, and the cells that are reset, with their values."""
    layout, spot = unit.layout, unit.layout.places[place]
    owner, resets = NOTHING, []
    for cell in layout.held_cells.get((Holding.PIECE, piece), ()):
        store = layout.cells[cell].store
        if store == OWNER and place != BOX:
            owner = NOTHING if spot.seat == NOTHING else cell
        elif store in (OWNER, CONTROLLER):
            resets.append((cell, NOTHING))
        elif movement.is_reset(unit.constant_folder, store, spot):
            resets.append((cell, layout.start.cells[cell]))
    return owner, tuple(resets)


def _direct(unit: Unit, place: int, origin: int, general: Mover) -> Mover:
    """It is one long function, since a call would cost as much as any of its steps."""
    layout, source, spot = unit.layout, unit.layout.places[origin], unit.layout.places[place]
    unusual, marked = unit.cached(("unusual", spot.zone), lambda: _unusual(unit, spot.zone)), layout.marked_pieces
    resets = unit.cached(("resets", place), lambda: LazyDict(partial(_resets, unit, place)))
    capacity, boxed, watchers = 0 if spot.capacity == UNLIMITED else spot.capacity + 1, place == BOX, spot.watchers
    hidden, onlookers = source.watchers != layout.everyone, source.watchers | watchers
    secluded = hidden or watchers != layout.everyone
    from_slot, to_slot, on_top = bool(source.slot), bool(spot.slot), spot.ordered
    stacks_unseen = on_top and onlookers != layout.everyone

    def move(machine: "CompiledMachine", position: Position, piece: int, seat: int) -> int:
        piles, design, ends = position.piles, position.design[piece], position.ends
        pile, target = piles[origin], piles[place]
        if capacity and len(target) + 1 >= capacity:
            return 0
        if design in unusual or (boxed and (position.lasting or piece in marked)):
            return general(machine, position, piece, seat)
        if secluded and (position.tracked or position.hints or (stacks_unseen and origin in position.known)):
            return general(machine, position, piece, seat)
        if pile[0] == piece:
            index, piles[origin] = 0, pile[1:]
        else:
            index = pile.index(piece)
            piles[origin] = pile[:index] + pile[index + 1 :]
        loose, witnesses = not from_slot, onlookers
        if origin in ends:
            top, bottom = ends[origin]
            if index < top:
                top, loose = top - 1, False
            elif index >= len(pile) - bottom:
                bottom, loose = bottom - 1, False
            if top or bottom:
                ends[origin] = (top, bottom)
            else:
                del ends[origin]
        if hidden:
            seen = position.seen
            followed = seen.pop(piece, 0) if seen else 0
            witnesses |= followed
            if origin in position.known:
                knowledge.count_out(machine, origin, design, witnesses, -1 if loose else ~followed)
            if loose and seen:
                knowledge.stop_showing(machine, origin, witnesses)
        if to_slot:
            piles[place] = (*target, piece) if target else (piece,)
        elif on_top:
            top, bottom = ends.get(place, (0, 0))
            piles[place], ends[place] = (piece,) + target, (top + 1, bottom)  # noqa: RUF005
        elif target:
            top, bottom = ends.get(place, (0, 0))
            index = bisect_right(target, design, top, len(target) - bottom, key=position.design.__getitem__)
            piles[place] = target[:index] + (piece,) + target[index:]  # noqa: RUF005
        else:
            piles[place] = (piece,)
        position.where[piece] = place
        if piece in marked:
            cells, (owner, reset) = position.cells, resets[piece]
            if reset or position.former:
                movement.note_former(machine, piece, source, spot)
            if owner >= 0 and cells[owner] == NOTHING:
                cells[owner] = spot.seat
            for cell, value in reset:
                cells[cell] = value
        if witnesses != watchers:
            if to_slot or on_top:
                position.seen[piece] = witnesses & ~watchers
            else:
                knowledge.count_in(machine, place, design, witnesses & ~watchers)
        if boxed and witnesses:
            position.seen[piece] = witnesses
        if secluded and position.known_sets:
            known_sets.update(machine)
        return 1

    return move
