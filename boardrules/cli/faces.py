"""Puts pieces, their fields and their counters into words."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.text import Text

from boardrules import Design
from boardrules.cli.story import tally
from boardrules.cli.terminal import words

Data = Mapping[str, Any]


def facts(values: Data) -> list[str]:
    """Names with their values. What is off or empty is left out."""
    return [
        name if value is True else f"{name} {_value(value)}"
        for name, value in values.items()
        if value is not False and value not in (None, "", [])
    ]


def _value(value: object) -> str:
    return "/".join(map(_value, value)) if isinstance(value, list) else str(value)


def carried(holder: Data) -> list[str]:
    """What is on a piece or a slot."""
    counters = {name: count for name, count in holder.get("counters", {}).items() if count}
    zones = [f"{name}: {labels(pieces_in(zone))}" for name, zone in holder.get("zones", {}).items() if zone["count"]]
    return facts(counters) + facts(holder.get("variables", {})) + zones


def label(piece: Data, seat: int | None = None) -> str:
    """A piece in a few words. `seat` is the player whose zone it is in, and who need not be named again."""
    notes = carried(piece)
    owner, controller = piece.get("owner"), piece.get("controller")
    if controller not in (None, owner):
        notes.insert(0, f"controlled by seat {controller}")
    if owner not in (None, seat):
        notes.insert(0, f"seat {owner}")
    return (piece.get("name") or f"hidden {piece['back']}") + (f" ({', '.join(notes)})" if notes else "")


def labels(pieces: Iterable[Data], seat: int | None = None) -> str:
    return tally(label(piece, seat) for piece in pieces)


def pieces_in(zone: Data) -> list[Data]:
    return [piece for place in zone.get("slots", [zone]) for piece in place["pieces"]]


def printed(fields: Data, text: str) -> Text:
    """Fields and then rule text, run together."""
    parts = [words(", ".join(facts(fields)), "green"), words(_one_line(text))]
    return Text(" | ").join(part for part in parts if part)


def face(design: Design) -> Text:
    return printed(design.fields, design.text)


def _one_line(text: str) -> str:
    """Brackets stand for the indented blocks, and `|` parts the outermost lines."""
    line, indents = "", [0]
    for row in filter(str.strip, text.split("\n")):
        indent = len(row) - len(row.lstrip())
        while indent < indents[-1]:
            line += ")"
            indents.pop()
        if indent > indents[-1]:
            line += " ("
            indents.append(indent)
        elif line:
            line += "; " if indent else " | "
        line += row.strip()
    return line + ")" * (len(indents) - 1)
