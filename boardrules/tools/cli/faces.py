"""Puts pieces, their fields and their counters into words."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from rich.text import Text

from boardrules import Design
from boardrules.tools.cli.terminal import words
from boardrules.tools.render.outline import tally

Data = Mapping[str, Any]


def facts(values: Data) -> list[str]:
    """Names with their values. What is off or empty is left out."""
    return [
        name if value is True else f"{name} {_value(value)}"
        for name, value in values.items()
        if value is not False and value not in (None, "", [])
    ]


def counts(counters: Data) -> list[str]:
    """A family of counters has its name once, as in `coins (red 1, blue 0)`."""
    told = []
    for family, names in groupby(counters, lambda name: name.partition(" ")[2] or (name,)):
        members = {name: counters[name] for name in names}
        kinds = ", ".join(f"{name.partition(' ')[0]} {count}" for name, count in members.items())
        told += [f"{family} ({kinds})"] if len(members) > 1 else facts(members)
    return told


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
    """The field that shows on its back needs no name, and one that only repeats the design's name is left out."""
    on_back = {name: value for name, value in design.fields.items() if design.back.startswith(f"{value} ")}
    rest = {name: value for name, value in design.fields.items() if name not in on_back}
    rest = {name: value for name, value in rest.items() if not _is_name(value, design)}
    return printed(dict.fromkeys(map(str, on_back.values()), True) | rest, design.text)


def _is_name(value: object, design: Design) -> bool:
    return isinstance(value, str) and value.casefold() == design.name.casefold()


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
