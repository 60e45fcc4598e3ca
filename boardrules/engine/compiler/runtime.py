"""What compiled code calls for its commonest work. Each falls back on the engine's general way."""

from collections.abc import Container

from boardrules.engine.core.code import Draw
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import Datum, Kind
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


def uncover_one(machine: Machine, position: Position, place: int) -> bool:
    """Fixes the top of a wholly shuffled zone, as the standard routine would, and says whether it could."""
    pile, spot = position.piles[place], machine.layout.places[place]
    if not pile or place in position.ends or position.forced or spot.slot:
        return False
    index = chance.seeded_below(len(pile), position, spot.stream)
    if position.seen:
        knowledge.stop_showing(machine, place)
    if index:
        position.piles[place] = pile[index : index + 1] + pile[:index] + pile[index + 1 :]
    position.ends[place] = (1, 0)
    return True
