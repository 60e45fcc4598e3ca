"""Functions that generated code calls in play."""

from collections.abc import Container

from boardrules.engine.core.code import Draw
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.interpreter import chance
from boardrules.engine.state import knowledge
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Position


def any_listening(position: Position, designs: Container[int]) -> bool:
    return any(position.design[piece] in designs for piece in position.live)


def disturbs_hooks(machine: Machine, piece: int) -> bool:
    return piece in machine.position.live or (Holding.PIECE, piece) in machine.layout.held_places


def draw(machine: Machine, instruction: Draw, among: tuple[Datum, ...], die: int) -> Datum:
    if not among:
        return instruction.type.blank
    value = chance.seeded(machine.position, chance.stream_of(machine, instruction, among, die), among)
    if machine.position.seen and instruction.type.kind is Kind.PIECE and value >= 0:
        knowledge.stop_showing(machine, machine.position.where[value])
    return value


def draw_and_fix(machine: Machine, position: Position, place: int) -> int:
    """A `Draw` among the `loose` pieces of a place, fused with the `fix` of that piece there."""
    pile, spot = position.piles[place], machine.layout.places[place]
    top, bottom = position.ends.get(place, (0, 0))
    if spot.slot or len(pile) == top + bottom:
        return NOTHING
    index = top + chance.seeded_below(len(pile) - top - bottom, position, spot.stream)
    if position.seen:
        knowledge.stop_showing(machine, place)
    if index > top:
        position.piles[place] = pile[:top] + pile[index : index + 1] + pile[top:index] + pile[index + 1 :]
    position.ends[place] = (top + 1, bottom)
    return pile[index]
