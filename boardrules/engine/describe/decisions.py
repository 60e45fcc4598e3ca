"""A pause in play: who is asked, and the moves that they may make."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from boardrules.engine.core.model import CONTROLLER, Holding
from boardrules.engine.core.types import NOTHING, PLAYER, Datum, Kind
from boardrules.engine.describe.naming import Namer, Shown, Words, cell_label
from boardrules.engine.state.machine import Fault, Machine
from boardrules.engine.state.position import CHANCE
from boardrules.json_data import Json

PASS = None
"""The key of the move that is left when there is nothing to choose."""


class Option(NamedTuple):
    key: Datum
    """What the paused instruction needs in order to go on."""
    action: str
    words: Words
    secret: bool = False


class Decision(NamedTuple):
    player: int
    prompt: Words
    options: Sequence[Option]
    weights: tuple[int, ...] = ()
    sealed: bool = False


PASSING = Option(PASS, "pass", ("pass",))
DECLINING = Option(PASS, "decline", ("decline",))


class Wording(NamedTuple):
    """A move in words."""

    text: str
    action: str
    args: tuple[Json, ...]
    parts: tuple[str, ...] = ()
    """The text in pieces, one for each of the option's words."""
    former: str = ""
    """The text with the place of a lost piece, as releases that told that secret gave it. `play` still takes it."""


def chooser(machine: Machine) -> int:
    if machine.seat == NOTHING:
        raise Fault("there is a choice to make, and no player is acting", "no-player")
    return machine.seat


def check_known(machine: Machine, seat: int) -> None:
    """Call after working out a seat's options, since they would tell it whatever went into them."""
    if machine.hidden_from >> seat & 1 and seat < machine.layout.players:
        if machine.unseen_hook:
            hook, piece = machine.program.hooks[machine.unseen_hook[0]], machine.unseen_hook[1]
            place = Namer(machine, None).place(machine.position.where[piece])
            raise Fault(
                f"what seat {seat} may choose depends on something that it cannot see: `{hook.header}` of "
                f"{machine.design(piece).name} ({hook.span}) applies from {place}; "
                "let it apply only where the piece is face up",
                "secret",
            )
        raise Fault(
            f"what seat {seat} may choose depends on something that it cannot see: "
            "`look at` it first, or name the value with `let` while it can be seen",
            "secret",
        )


def wordings(machine: Machine, decision: Decision, namer: Namer | None = None) -> tuple[Wording, ...]:
    """Each move is named in the fewest words that tell it from the others."""
    namer = namer or Namer(machine, None if decision.player == CHANCE else decision.player, decision.player)
    options = tuple(decision.options)
    if not machine.position.tracked or (unplaced := tuple(_unplaced(namer, one) for one in options)) == options:
        return _wordings(machine, namer, options)
    pairs = zip(_wordings(machine, namer, unplaced), _wordings(machine, namer, options), strict=True)
    return tuple(told._replace(args=placed.args, former=placed.text) for told, placed in pairs)


def _unplaced(namer: Namer, option: Option) -> Option:
    """An option with only the back of each piece that the chooser has lost, so that nothing says where it lies."""
    words = (
        namer.piece(part.value) if isinstance(part, Shown) and not namer.can_place(part) else part
        for part in option.words
    )
    return option._replace(words=tuple(words))


def _wordings(machine: Machine, namer: Namer, options: tuple[Option, ...]) -> tuple[Wording, ...]:
    rivals: dict[tuple[str, int, str], dict[int, str]] = defaultdict(dict)
    for option in options:
        for index, piece in _pieces(option):
            rivals[option.action, index, namer.piece(piece)][piece] = ""
    names = {
        (action, index, piece): name + qualifier
        for (action, index, name), alike in rivals.items()
        for piece, qualifier in _qualifiers(machine, namer, list(alike)).items()
    }
    worded = []
    for option in options:
        words = list(option.words)
        for index, piece in _pieces(option):
            words[index] = names[option.action, index, piece]
        worded.append([word if isinstance(word, str) else namer.sentence((word,)) for word in words])
    found = []
    for parts, suffix, option in zip(worded, _suffixes(map("".join, worded)), options, strict=True):
        parts[-1:] = ["".join(parts[-1:]) + suffix]
        found.append(Wording("".join(parts), option.action, namer.arguments(option.words), tuple(parts)))
    return tuple(found)


def _pieces(option: Option) -> list[tuple[int, int]]:
    """Each piece that an option names, after its index among the words."""
    shown = ((index, part) for index, part in enumerate(option.words) if isinstance(part, Shown))
    return [(index, part.value) for index, part in shown if part.type.kind is Kind.PIECE and part.value != NOTHING]


def _qualifiers(machine: Machine, namer: Namer, pieces: list[int]) -> dict[int, str]:
    """What tells apart pieces that go by one name: where they are, and then whatever else differs."""
    where, hidden = machine.position.where, not namer.sees(machine.knowers(pieces[0]))
    if len(pieces) == 1 and not hidden:
        return {pieces[0]: ""}
    placed = hidden or len({where[piece] for piece in pieces}) > 1
    features = {piece: [] if hidden else _features(machine, namer, piece) for piece in pieces}
    shared: dict[int, set[str]] = {}
    for piece in pieces:
        shared.setdefault(where[piece], set(features[piece])).intersection_update(features[piece])
    qualifiers = {}
    for piece in pieces:
        telling = [feature for feature in features[piece] if feature not in shared[where[piece]]]
        place = f" from {namer.place(where[piece])}" if placed else ""
        qualifiers[piece] = place + (f" ({', '.join(telling)})" if telling else "")
    return qualifiers


def _features(machine: Machine, namer: Namer, piece: int) -> list[str]:
    layout, controller = machine.layout, machine.controller(piece)
    features = [] if controller == NOTHING else [f"{namer.text(controller, PLAYER)}'s"]
    for cell in layout.held_cells.get((Holding.PIECE, piece), ()):
        about, value = layout.cells[cell], machine.position.cells[cell]
        store = machine.model.stores[about.store]
        if about.store > CONTROLLER and namer.sees(about.watchers) and value != store.type.blank:
            label = cell_label(machine, cell, one=value == 1)
            features.append(f"{value} {label}" if store.counts else namer.variable(label, value, store.type))
    carried = layout.held_places.get((Holding.PIECE, piece), ())
    return features + [f"with {namer.piece(inner)}" for place in carried for inner in machine.contents(place)]


def _suffixes(texts: Iterable[str]) -> Iterator[str]:
    """What each text needs after it to be unique: nothing, or a number."""
    taken: set[str] = set()
    for text in texts:
        suffix, number = "", 1
        while (text + suffix).casefold() in taken:
            number += 1
            suffix = f" #{number}"
        taken.add((text + suffix).casefold())
        yield suffix
