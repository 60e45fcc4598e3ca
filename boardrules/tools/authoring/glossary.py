"""A game's own words: what each stands for as its author wrote it, and where."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs
from attrs import frozen

from boardrules import Game, Span
from boardrules.errors import Report
from boardrules.internals import rulebook_of
from boardrules.rules.loader import schema
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.nodes import Entries, Items, Text, plain

_SECTIONS = {
    "phrases": "verb",
    "values": "value",
    "actions": "action",
    "costs": "cost",
    "piece_types": "piece type",
    "enumerations": "enumeration",
    "zones": "zone",
    "counters": "counter",
    "variables": "variable",
    "dice": "die",
    "options": "option",
}
KINDS = tuple(_SECTIONS.values())


@frozen
class Entry:
    kind: str
    name: str
    meaning: str
    source: Span | None
    """None for what is built in."""

    def to_dict(self) -> dict[str, str | int | None]:
        file, line = (self.source.file, self.source.line) if self.source else (None, None)
        return {"kind": self.kind, "name": self.name, "meaning": self.meaning, "file": file, "line": line}


def declarations(game: Game) -> schema.GameFile:
    declared = declare(rulebook_of(game).sources, Report())
    assert declared
    return declared


def glossary(declared: schema.GameFile) -> list[Entry]:
    """Everything that rule text can name, but for pieces and slots."""
    entries = list(_abilities(declared))
    for section, kind in _SECTIONS.items():
        for name, what in getattr(declared, section).items():
            entries.append(Entry(kind, name.value, _written(what), name.span))
    return [*entries, *_phases(declared.phases)]


def members(declared: schema.GameFile) -> Iterator[Entry]:
    """The names that are declared inside others."""
    listed = {name: option.values for name, option in declared.options.items()} | declared.enumerations
    for enumeration, values in listed.items():
        yield from (Entry(enumeration.value, value.value, "", value.span) for value in values)
    for _, holder in (*declared.piece_types.items(), *declared.zones.items()):
        assert isinstance(holder, schema.PieceType | schema.Zone)
        yield from (Entry("field", name.value, field.type.value, name.span) for name, field in holder.fields.items())
    for type, rows in (*declared.pieces.items(), *((zone.slot_type, zone.slots) for zone in declared.zones.values())):
        for row in rows:
            if isinstance(name := row.get("name"), Text):
                rest = Entries(tuple(entry for entry in row.entries if entry[0].key != "name"), row.span)
                yield Entry(type.value if type else "slot", name.value, _lines(dict(rest.entries)), name.span)


def _abilities(declared: schema.GameFile) -> Iterator[Entry]:
    for name, type in declared.piece_types.items():
        yield from (Entry("ability", one.value, f"of: {name.value}", one.span) for one in type.abilities)
    for name, zone in declared.zones.items():
        yield from (Entry("ability", one.value, f"of: slots of {name.value}", one.span) for one in zone.abilities)


def _phases(phases: Mapping[Text, schema.Phase]) -> Iterator[Entry]:
    for name, phase in phases.items():
        inner = f"phases: {', '.join(one.value for one in phase.phases)}" if phase.phases else ""
        yield Entry("phase", name.value, f"{_written(attrs.evolve(phase, phases={}))}\n{inner}".strip(), name.span)
        yield from _phases(phase.phases)


def _written(what: object) -> str:
    """A declaration, much as a file has it."""
    match what:
        case Text():
            return what.value.strip()
        case Items():
            return _written(what.items)
        case Entries():
            return _written(dict(what.entries))
        case tuple():
            return ", ".join(_written(one.get("name") if isinstance(one, Entries) else one) for one in what)
        case dict():
            return "{" + ", ".join(f"{_written(key)}: {_brief(one)}" for key, one in what.items()) + "}"
        case bool():
            return "yes" if what else "no"
        case _:
            return _lines(_given(what)) if attrs.has(type(what)) else str(what)


def _given(record: Any) -> dict[object, object]:
    values = ((key, getattr(record, key.name)) for key in attrs.fields(type(record)))
    return {plain(key.name): value for key, value in values if value and value != key.default}


def _brief(what: object) -> str:
    return _written(what.type) if isinstance(what, schema.Field) else "; ".join(_written(what).split("\n"))


def _lines(keys: Mapping[object, object]) -> str:
    lines = []
    for key, value in keys.items():
        text = _written(value)
        lines.append(f"{_written(key)}:" + (f"\n{text}".replace("\n", "\n  ") if "\n" in text else f" {text}"))
    return "\n".join(lines)
