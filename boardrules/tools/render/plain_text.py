"""Parts of the card and table models as short plain text, for a terminal."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from boardrules.tools.render.cards import Face, Fact, Paragraph
from boardrules.tools.render.table import Contents, Piece, Track
from boardrules.tools.render.words import tally


def facts(some: Iterable[Fact]) -> list[str]:
    return [one.name if one.value is True else f"{one.name} {_value(one.value)}" for one in some]


def _value(value: object) -> str:
    return "/".join(map(_value, value)) if isinstance(value, list) else str(value)


def fields(face: Face) -> list[str]:
    """The field that shows on its back needs no name, and one that only repeats the piece's name is left out."""
    rest = (
        one for one in face.fields if one.role != "back" and str(one.value).casefold() != face.frame.name.casefold()
    )
    return [*(str(one.value) for one in face.fields if one.role == "back"), *facts(rest)]


def counts(tracks: Iterable[Track]) -> list[str]:
    """A family of counters has its name once, as in `coins (red 1, blue 0)`."""
    told = []
    for family, some in groupby(tracks, lambda track: track.look.family):
        if family:
            told.append(family + bracketed([f"{track.look.member} {track.value}" for track in some]))
        else:
            told += [f"{track.badge.name} {track.value}" for track in some]
    return told


def marks(contents: Contents) -> list[str]:
    return [*(marker.name for marker in contents.markers), *facts(contents.facts)]


def carried(contents: Contents) -> list[str]:
    """What is on a piece or a slot."""
    counters = [f"{track.badge.name} {track.value}" for track in contents.tracks if track.value]
    zones = [f"{zone.badge.name}: {labels(zone.all_pieces)}" for zone in contents.zones if zone.count]
    return counters + marks(contents) + zones


def label(piece: Piece, seat: int | None = None) -> str:
    """A piece in a few words. `seat` is the player whose zone it is in, and who need not be named again."""
    notes = [] if piece.owner is None or piece.owner == seat else [piece.names[piece.owner]]
    if piece.controller is not None and piece.controller != piece.owner:
        notes += [f"controlled by {piece.names[piece.controller]}"]
    notes += [f"{fact.name} now {_value(fact.value)}" for _, fact in piece.changes]
    return ("" if piece.face else "hidden ") + piece.badge.name + bracketed(notes + carried(piece.contents))


def labels(pieces: Iterable[Piece], seat: int | None = None) -> str:
    return tally(text for piece in pieces for text in [label(piece, seat)] * piece.copies)


def bracketed(notes: Sequence[str]) -> str:
    return f" ({', '.join(notes)})" if notes else ""


def one_line(paragraph: Paragraph) -> str:
    """Brackets stand for the indented blocks."""
    text, depth = "", 0
    for line in paragraph.lines:
        text += " (" * (line.indent - depth) if line.indent > depth else ")" * (depth - line.indent) + "; " * bool(text)
        text, depth = text + line.text, line.indent
    text += ")" * depth
    if not paragraph.heading:
        return text
    return f"{paragraph.heading.name}: " + (f"({text})" if len(paragraph.lines) > 1 else text)
