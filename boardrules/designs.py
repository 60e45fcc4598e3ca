"""The designs of a game's pieces, as programs see them."""

from collections.abc import Mapping

from attrs import field, frozen

from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.naming import Json, Namer
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.play.rulebook import Rulebook
from boardrules.spans import Span


@frozen
class Design:
    """What all copies of a piece have printed on them. Numbers are those of the greatest player count."""

    name: str
    type: str
    copies: int
    """How many there are, or for a design that starts in a player's zone, how many each player has."""
    back: str
    fields: Mapping[str, Json] = field(hash=False)
    text: str
    """Its ability and hook lines, in the form that `str` gives an effect object."""
    source: Span = field(eq=False, repr=False)


def designs(rulebook: Rulebook, players: int | None = None) -> tuple[Design, ...]:
    model, layout = rulebook.model, rulebook.layouts[players or rulebook.model.player_counts[-1]]
    machine = Evaluator(rulebook.program(()), layout, layout.start)
    namer, found = Namer(machine, None), []
    for index, design in enumerate(model.designs):
        machine.evaluations, type = 0, model.piece_types[design.type]
        fields = {
            model.fields[one].name: namer.data(layout.fields[one][index], model.fields[one].type) for one in type.fields
        }
        copies, back = machine.use(design.copies, NOTHING), model.backs[design.back]
        found.append(
            Design(design.name, type.name, copies, back, fields | dict(design.notes), design.text, design.span)
        )
    return tuple(found)
