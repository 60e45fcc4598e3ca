"""Checks what a caller asks of a state, before anything changes."""

from collections.abc import Iterable, Sequence

from boardrules.effects.unparser import flattened
from boardrules.engine.core import types as t
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.decisions import Wording
from boardrules.errors import IllegalMove, UsageError, nearest, printable, quoted, suggest
from boardrules.play.checkpoints import whole_number
from boardrules.play.executors import Executor, faults
from boardrules.play.inputs import Forced
from boardrules.rules.loader.nodes import plain


def find_move(legal: Sequence[Wording], move: object) -> int:
    """The index of the move whose text is `str(move)`, in any letter case."""
    text = str(move)
    texts = [one.text for one in legal]
    if text in texts:
        return texts.index(text)
    alike = [index for index, one in enumerate(texts) if plain(text) in (plain(one), plain(flattened(one)))]
    alike = alike or [index for index, one in enumerate(legal) if one.former and plain(one.former) == plain(text)]
    if len(alike) == 1:
        return alike[0]
    close = nearest(text, texts, 3, 0)
    raise IllegalMove(printable(f"`{text[:200]}` is not a legal move now; the nearest are {quoted(close)}"))


def checked_seat(play: Executor, seat: int) -> int:
    seats, seat = play.root.rulebook.layouts[play.root.settings.players].seats, whole_number(seat, "seat")
    if not 0 <= seat < seats:
        raise UsageError(f"there is no seat {seat}: the seats are 0 to {seats - 1}")
    return seat


def stream_named(play: Executor, zone: str, seat: int) -> str:
    """The stream of a die, or of a zone as a seat would name it."""
    dice = {plain(die.name): die.name for die in play.program.model.dice}
    if plain(str(zone)) in dice:
        return dice[plain(zone)]
    machine = play.machine(interpreted=True)
    with faults(machine):
        place = machine.work_out(play.root.rulebook.value(zone, t.ZONE)[0], seat)
    if place == NOTHING:
        raise UsageError(f"`{zone}` names no zone now: say whose it is, as in `{zone} of seat 0`")
    return machine.layout.places[place].stream


def forcing(play: Executor, stream: str, names: Iterable[str | int]) -> Forced:
    model, layout = play.program.model, play.root.rulebook.layouts[play.root.settings.players]
    if stream not in (*(die.name for die in model.dice), *(place.stream for place in layout.places)):
        raise UsageError(f"no zone or die is named `{stream}`")
    die = next((die for die in model.dice if die.name == stream), None)
    known = (
        {str(face): face for face in die.faces}
        if die
        else {design.name: index for index, design in enumerate(model.designs)}
    )
    by_key, values = {plain(name): value for name, value in known.items()}, []
    for name in map(str, names):
        if plain(name) not in by_key:
            raise UsageError(f"no {'face of the die' if die else 'piece'} is named `{name}`: {suggest(name, known)}")
        values.append(by_key[plain(name)])
    return Forced(stream, tuple(values))
