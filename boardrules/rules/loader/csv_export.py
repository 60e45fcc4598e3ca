"""Writes pieces as CSV that loads back equal, in their authors' own words."""

import csv
import io
import json
import re
from textwrap import indent

from boardrules.errors import Report, UsageError, suggest
from boardrules.rules.loader import schema
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.nodes import Entries, Items, Node, Text, plain
from boardrules.rules.loader.sheets import as_shown, escaped
from boardrules.rules.loader.sources import Sources


def csv_text(sources: Sources, piece_type: str) -> str:
    """The designs of one type, from sources that have been checked."""
    game = declare(sources, Report())
    assert game
    types, wanted = {name.key: declared for name, declared in game.piece_types.items()}, plain(str(piece_type))
    if wanted not in types:
        raise UsageError(f"no piece type named `{piece_type}`: {suggest(wanted, types)}")
    lineage = _lineage(types, wanted)
    fields = {name.key: field for each in lineage for name, field in each.fields.items()}
    abilities = list(dict.fromkeys(name.key for each in lineage for name in each.abilities))
    settings = ["name", "copies", "starts in", *fields]
    entries = [entry for name, listed in game.pieces.items() if name.key == wanted for entry in listed]
    rows = [_settings(entry, settings, fields) | _rule_text(entry, abilities) for entry in entries]
    if not any(row.get("starts in") for row in rows):
        settings.remove("starts in")
    columns, written = [*settings, *abilities, "text"], io.StringIO()
    lines = [columns, *([escaped(row.get(column, "")) for column in columns] for row in rows)]
    csv.writer(written).writerows(lines)
    return written.getvalue()


def _lineage(types: dict[str, schema.PieceType], name: str) -> list[schema.PieceType]:
    parent = types[name].kind_of
    return [*(_lineage(types, parent.key) if parent else ()), types[name]]


def _settings(entry: Entries, keys: list[str], fields: dict[str, schema.Field]) -> dict[str, str]:
    row = {}
    for key, node in entry.entries:
        if key.key == "name" or (key.key in fields and fields[key.key].type.key == "text"):
            row[key.key] = ", ".join(_texts(as_shown(node) if isinstance(node, Text) else node))
        elif key.key in keys:
            row[key.key] = _setting(node)
    return row | {"copies": row.get("copies") or "1"}


def _setting(node: Node) -> str:
    match node:
        case Text():
            # Without the spaces, a spreadsheet would make a date of `4-2`.
            return re.sub(r"^([0-9]+)([-/])([0-9]+)$", r"\1 \2 \3", node.value.strip())
        case Items():
            return ", ".join(map(_member, node.items)) or "[]"
        case Entries():
            return _flow(node)


def _member(node: Node) -> str:
    if isinstance(node, Items):
        return f"[{', '.join(map(_member, node.items))}]"
    written = _setting(node)
    return f'"{written}"' if re.fullmatch(r'[^"([{]*[,;][^"([{]*', written) else written


def _flow(node: Node) -> str:
    match node:
        case Text():
            value = node.value.strip()
            return value if re.fullmatch(r"\w[\w -]*", value) else json.dumps(value, ensure_ascii=False)
        case Items():
            return f"[{', '.join(map(_flow, node.items))}]"
        case Entries():
            return "{" + ", ".join(f"{_flow(key)}: {_flow(value)}" for key, value in node.entries) + "}"


def _rule_text(entry: Entries, abilities: list[str]) -> dict[str, str]:
    """A design's rule text by column. An ability that its column would put out of order goes under `text`."""
    row, lines, ahead = {}, [], abilities
    for key, node in entry.entries:
        for text in _texts(node) if key.key in (*abilities, "text") else ():
            if key.key == "text":
                lines.append(text)
            elif key.key in ahead and not lines:
                row[key.key], ahead = text, ahead[ahead.index(key.key) + 1 :]
            else:
                lines.append(f"{key.key}:\n{indent(text, '  ')}")
    return row | {"text": "\n".join(lines)}


def _texts(node: Node) -> list[str]:
    parts = node.items if isinstance(node, Items) else (node,)
    return [part.value.strip() for part in parts if isinstance(part, Text) and part.value.strip()]
