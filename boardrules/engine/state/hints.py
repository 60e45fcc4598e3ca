"""What observers have been told about pieces that they cannot see. A hint lasts while its piece can be pointed to."""

from boardrules.engine.core.types import Numbers, Observers
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import Hint


def stands_apart(machine: Machine, piece: int) -> bool:
    """Whether anyone could point to a piece: it lies in a fixed order, or beside no other with the same back."""
    if not machine.is_loose(piece):
        return True
    design = machine.position.design
    alike = machine.program.same_back[design[piece]]
    return sum(design[other] in alike for other in machine.loose(machine.position.where[piece])) == 1


def add(machine: Machine, piece: int, audience: Observers, designs: frozenset[int]) -> None:
    """Notes that an audience knows a piece to have one of some designs."""
    position = machine.position
    earlier = [hint for hint in position.hints if (hint.piece, hint.audience) == (piece, audience)]
    narrowed = Hint(piece, audience, tuple(sorted(designs.intersection(*(hint.designs for hint in earlier)))))
    position.hints = tuple(sorted((*(hint for hint in position.hints if hint not in earlier), narrowed)))


def update(machine: Machine) -> None:
    """Call after pieces have been moved, mixed or shown."""
    machine.position.hints = tuple(
        hint
        for hint in machine.position.hints
        if machine.knowers(hint.piece) != machine.layout.everyone and stands_apart(machine, hint.piece)
    )


def could_be(machine: Machine, piece: int, observer: int) -> Numbers:
    """The designs that fit all that an observer was told of a piece, or none if they were told nothing."""
    heard = [hint.designs for hint in machine.position.hints if hint.piece == piece and hint.audience >> observer & 1]
    return tuple(sorted(set(heard[0]).intersection(*heard[1:]))) if heard else ()
