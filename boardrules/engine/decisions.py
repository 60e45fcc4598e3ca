"""A pause in play: who is asked, and the moves that they may make."""

from collections import Counter
from typing import NamedTuple

from attrs import field, frozen

from boardrules.core.model import Holding
from boardrules.core.types import NOTHING, Datum, Kind
from boardrules.engine.naming import Json, Namer, Shown, Words, cell_label
from boardrules.engine.position import CHANCE
from boardrules.engine.table import Fault, Table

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
    options: tuple[Option, ...]
    weights: tuple[int, ...] = ()
    sealed: bool = False


PASSING = Option(PASS, "pass", ("pass",))
DECLINING = Option(PASS, "decline", ("decline",))


@frozen
class Move:
    """A legal move. `str(move)` is unique among the legal moves, and `State.play` takes it too."""

    text: str
    action: str = field(repr=False)
    """An action's name, or within an effect `choose`, `accept`, `decline`, `done`, `pay`, `pass` or `draw`."""
    args: tuple[Json, ...] = field(repr=False, hash=False)
    """What it names, as JSON-ready data."""

    def __str__(self) -> str:
        return self.text


def chooser(table: Table) -> int:
    if table.seat == NOTHING:
        raise Fault("there is a choice to make, and no player is acting")
    return table.seat


def check_known(table: Table, seat: int) -> None:
    """Call after working out a seat's options, since they would tell it whatever went into them."""
    if table.blind >> seat & 1 and seat < table.layout.players:
        raise Fault(f"what seat {seat} may choose depends on something that it cannot see: `look at` it first")


def moves(table: Table, decision: Decision) -> tuple[Move, ...]:
    """Each move is named in the fewest words that tell it from the others."""
    observer = None if decision.player == CHANCE else decision.player
    namer, options = Namer(table, observer, decision.player), decision.options
    texts = [namer.sentence(option.words, _has_hidden(table, namer, option)) for option in options]
    for index in _repeated(texts):
        texts[index] = namer.sentence(options[index].words, placed=True)
    for index in _repeated(texts):
        texts[index] += _features(table, namer, options[index])
    return tuple(
        Move(text, option.action, namer.arguments(option.words))
        for text, option in zip(_numbered(texts), options, strict=True)
    )


def _repeated(texts: list[str]) -> list[int]:
    counts = Counter(text.casefold() for text in texts)
    return [index for index, text in enumerate(texts) if counts[text.casefold()] > 1]


def _pieces(option: Option) -> list[int]:
    shown = (part for part in option.words if isinstance(part, Shown))
    return [part.value for part in shown if part.type.kind is Kind.PIECE and part.value != NOTHING]


def _has_hidden(table: Table, namer: Namer, option: Option) -> bool:
    return not all(namer.sees(table.knowers(piece)) for piece in _pieces(option))


def _features(table: Table, namer: Namer, option: Option) -> str:
    layout, cells = table.layout, table.position.cells
    features = [
        f"{cell_label(table, cell)} {namer.text(cells[cell], table.model.stores[layout.cells[cell].store].type)}"
        for piece in _pieces(option)
        if namer.sees(table.knowers(piece))
        for cell in layout.held_cells.get((Holding.PIECE, piece), ())
        if namer.sees(layout.cells[cell].watchers)
        and cells[cell] != table.model.stores[layout.cells[cell].store].type.blank
    ]
    return f" ({', '.join(features)})" if features else ""


def _numbered(texts: list[str]) -> list[str]:
    taken: set[str] = set()
    numbered = []
    for text in texts:
        unique, number = text, 1
        while unique.casefold() in taken:
            number += 1
            unique = f"{text} #{number}"
        taken.add(unique.casefold())
        numbered.append(unique)
    return numbered


def note_choice(table: Table, decision: Decision, index: int) -> int:
    """Records a move, and returns the record's index. The others are told only what they saw of it."""
    assert table.journal
    move, option, seat = moves(table, decision)[index], decision.options[index], decision.player
    tellings = []
    for observer in (*range(table.layout.seats), None):
        namer, args = Namer(table, observer, seat), move.args
        if observer in (seat, None):
            text = move.text
        elif option.action == "accept" and not all(namer.sees(table.knowers(piece)) for piece in _pieces(option)):
            text, args = "accept", ()
        elif decision.sealed or option.secret:
            text, args = "something in secret" if decision.sealed else f"{option.action} in secret", ()
        else:
            on_show = option.action != "accept" and not all(map(table.is_loose, _pieces(option)))
            text = namer.sentence(option.words, placed=on_show)
            args = namer.arguments(option.words)
        tellings.append((f"seat {seat} decides: {text}", args))
    return table.journal.add(table, "decided", tuple(tellings), seat)
