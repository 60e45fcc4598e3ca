"""The change that tells an audience whether each of some pieces has one of some designs."""

from boardrules.engine.core import types as t
from boardrules.engine.core.types import NOTHING, Numbers, Observers
from boardrules.engine.describe.naming import Shown
from boardrules.engine.state import hints
from boardrules.engine.state.machine import Fault, Machine


def tell(machine: Machine, pieces: Numbers, designs: Numbers, audience: Observers) -> int:
    """The result is how many pieces were spoken of, since how many of them match may be a secret."""
    position, asked = machine.position, frozenset(designs) - {NOTHING}
    told = sorted({*pieces} - {NOTHING}, key=lambda piece: _public_order(machine, piece))
    machine.count_evaluations(len(told))
    for piece in told:
        _check_apart(machine, piece, audience)
        design = position.design[piece]
        alike = machine.program.same_back[design].intersection(machine.layout.start.design)
        hints.add(machine, piece, audience, alike & asked if design in asked else alike - asked)
        machine.note_reveal(machine.knowers(piece), audience)
        if machine.journal:
            _narrate(machine, piece, asked, audience)
    hints.update(machine)
    return len(told)


def _public_order(machine: Machine, piece: int) -> tuple[int, int, int, int]:
    """Loose pieces are kept in the order of their designs, which must not show."""
    position, place = machine.position, machine.position.where[piece]
    depth = NOTHING if machine.is_loose(piece) else position.piles[place].index(piece)
    return place, depth, machine.design(piece).back, position.design[piece]


def _check_apart(machine: Machine, piece: int, audience: Observers) -> None:
    spot = machine.layout.places[machine.position.where[piece]]
    if audience & ~spot.watchers and not hints.stands_apart(machine, piece):
        raise Fault(
            f"the pieces in `{spot.label}` lie in no order, so a hint cannot point to one: "
            "make it a `row`, or speak of the `top` of a deck",
            "placement",
        )


def _narrate(machine: Machine, piece: int, asked: frozenset[int], audience: Observers) -> None:
    assert machine.journal
    listener = "everyone" if audience == machine.layout.everyone else f"seat {audience.bit_length() - 1}"
    machine.journal.note(
        machine,
        "told",
        f"{listener} is told whether ",
        Shown(piece, t.PIECE),
        " in ",
        Shown(machine.position.where[piece], t.ZONE),
        " is one of ",
        Shown(tuple(sorted(asked)), t.list_of(t.DESIGN), "designs", audience, "some designs"),
        ": ",
        Shown(machine.position.design[piece] in asked, t.FLAG, "answer", audience, "the answer is secret"),
    )
