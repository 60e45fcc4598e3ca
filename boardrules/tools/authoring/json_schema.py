"""A JSON Schema for a game's files, made from the shapes that the loader reads, so that the two cannot drift."""

import json
import re
from collections.abc import Iterable
from typing import Any, TypeAlias, assert_never

from boardrules import Game
from boardrules.rules.checker.appearance import COLOURS, ICONS, MOST, OFFSET
from boardrules.rules.loader import schema
from boardrules.rules.loader.file_keys import EDIT_KEYS, HEADER_KEYS
from boardrules.rules.loader.shapes import (
    GAME,
    PHASES,
    RANKING,
    AnyShape,
    ListShape,
    MappingShape,
    RecordShape,
    RowShape,
    ScalarShape,
    Shape,
    attributes,
)
from boardrules.tools.authoring.glossary import declarations

Schema: TypeAlias = dict[str, Any]

FILE = "boardrules.schema.json"

# The loader reads every scalar as text, where an editor's YAML sees numbers, booleans and null.
_SCALARS = ["string", "number", "boolean", "null"]
_TEXT: Schema = {"type": _SCALARS}
_NAMES: Schema = {"type": [*_SCALARS, "array"], "items": _TEXT}
_ANCHORS = {side: _TEXT | {"description": f"What this goes {side}, in place of last."} for side in ("before", "after")}
_PIECE: dict[str, Schema] = {
    "name": _TEXT,
    "copies": {"description": "How many exist: 1 when left out."},
    "starts in": {"description": "A zone, in place of its type's."},
    "text": _NAMES | {"description": "Ability and hook lines."},
    "reads": _NAMES | {"description": "What players are shown in place of its text."},
}
_SLOT: dict[str, Schema] = {"name": _TEXT, "if": {}, "capacity": {}, "neighbours": _NAMES, "text": _NAMES, **_ANCHORS}
_OF_A_FILE: dict[str, Schema] = {
    "name": _TEXT,
    "description": _TEXT,
    "format": _TEXT | {"default": 1, "description": f"The latest is {schema.FORMAT}."},
    "extends": _NAMES | {"description": "The game, and any expansions that this one depends on."},
    "include": _NAMES | {"description": "More files of this shape, inside the folder."},
    "optional": {
        "type": ["boolean", "string"],
        "description": "Whether this included file is left out when it is in an expansion's way.",
    },
    "remove": {"description": "What an expansion takes out, by name."},
    "change": {"$ref": "#"},
}
_OF_A_LOOK: dict[str, Schema] = {
    "colour": {"examples": list(COLOURS)},
    "icon": {"examples": list(ICONS)},
    "offset": {"minimum": 0, "exclusiveMaximum": 100, "pattern": f"^({OFFSET.pattern})$"},
    **{key: {"minimum": 1, "maximum": most} for key, most in MOST.items()},
}


def json_schema(game: Game | None = None) -> Schema:
    """No key is required, since files add to each other. With a game, its pieces' own keys are offered too."""
    definitions: dict[str, Schema] = {}
    keys = _keys(GAME, definitions) | {key: _OF_A_FILE[key] for key in (*HEADER_KEYS, *EDIT_KEYS)}
    keys["rules"]["type"] = ["object", "string", "null"]
    keys["pieces"] = {
        "type": ["object", "null"],
        "properties": _own_pieces(declarations(game)) if game else {},
        "additionalProperties": _pieces(_PIECE),
    }
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A boardrules game or expansion"}
    return {**head, **_closed(keys, ["object", "null"]), "definitions": definitions}


def schema_text(game: Game | None = None) -> str:
    return json.dumps(json_schema(game), indent=1) + "\n"


def _schema(shape: Shape, definitions: dict[str, Schema]) -> Schema:
    match shape:
        case AnyShape():
            return {}
        case ScalarShape():
            return _scalar(shape)
        case RowShape() | ListShape(item=RowShape()):
            return _rows(_SLOT)
        case ListShape():
            item = _closed({"name": _TEXT, **_ANCHORS}, ["object", *_SCALARS])
            definitions["Item"] = item
            return {"type": [*_SCALARS, "array"], "items": {"$ref": "#/definitions/Item"}}
        case MappingShape():
            return {"type": ["object", "null"], "additionalProperties": _schema(shape.item, definitions)}
        case RecordShape():
            if (name := shape.type.__name__) not in definitions:
                definitions[name] = {}  # A phase holds phases.
                definitions[name] = _record(shape, definitions)
            return {"$ref": f"#/definitions/{name}"}
        case _:
            assert_never(shape)


def _scalar(shape: ScalarShape) -> Schema:
    if shape.type is bool:
        return {"anyOf": [{"enum": ["yes", "no", True, False]}, _spelt(("yes", "no", "true", "false"))]}
    if shape.choices:
        return {"anyOf": [{"enum": list(shape.choices)}, _spelt(shape.choices)]}
    return {"type": ["integer", "string"], "pattern": "^[0-9_,]+$"} if shape.type is int else dict(_TEXT)


def _record(record: RecordShape, definitions: dict[str, Schema]) -> Schema:
    keys = _keys(record, definitions) | (_ANCHORS if record in (PHASES.item, RANKING.item) else {})
    shorthand = getattr(record.type, "shorthand", "").rstrip("_")
    made = _closed(keys, ["object", *_SCALARS] if shorthand else ["object", "null"])
    if "anyOf" in keys.get(shorthand, ()):
        made |= {"if": {"type": "string"}, "then": keys[shorthand]}
    return made | ({"description": record.type.__doc__} if record.type.__doc__ else {})


def _keys(record: RecordShape, definitions: dict[str, Schema]) -> dict[str, Schema]:
    keys = {key: _schema(attribute.shape, definitions) for key, attribute in attributes(record).items()}
    for key, more in _OF_A_LOOK.items() if record.type is schema.Look else ():
        keys[key] |= more
    return keys


def _closed(keys: dict[str, Schema], types: list[str]) -> Schema:
    """A key in another letter case, or with underscores, is allowed as it is by the loader, though not looked into."""
    spellings = {_spelt([*keys, "<<"])["pattern"]: True}
    return {"type": types, "properties": keys, "patternProperties": spellings, "additionalProperties": False}


def _spelt(names: Iterable[str]) -> Schema:
    """The patterns of JSON Schema have no flag for ignoring case."""
    either = re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", "|".join(names))
    return {"type": "string", "pattern": f"^({either.replace(' ', '[ _]+')})$"}


def _rows(keys: dict[str, Schema]) -> Schema:
    """Rows stay open, since any file may declare more fields."""
    return {"type": [*_SCALARS, "array"], "items": {"type": ["object", *_SCALARS], "properties": keys}}


def _pieces(keys: dict[str, Schema]) -> Schema:
    """A list, the name of a file, or a sheet with its mapping."""
    sheet = {
        "sheet": _TEXT | {"description": "A `.csv`, `.tsv` or `.xlsx` file in the folder."},
        "columns": {"type": ["object", "null"], "additionalProperties": _NAMES, "description": "Each key's heading."},
        "ignore": _NAMES | {"description": "Headings, or `column C` or `row 9`, to leave out."},
    }
    return _rows(keys) | _closed(sheet, [*_SCALARS, "array", "object"])


def _own_pieces(game: schema.GameFile) -> dict[str, Schema]:
    types = {name.key: declared for name, declared in game.piece_types.items()}
    values = {name.key: [value.value for value in listed] for name, listed in game.enumerations.items()}

    def keys(declared: schema.PieceType) -> dict[str, Schema]:
        found = dict(keys(types[declared.kind_of.key]) if declared.kind_of else _PIECE)
        for name, field in declared.fields.items():
            offered = values.get(field.type.key.removeprefix("list of "))
            found[name.key] = {"description": f"A field: {field.type.key}."}
            found[name.key] |= {"examples": offered, "items": {"examples": offered}} if offered else {}
        return found | {name.key: _NAMES | {"description": "An ability, in rule text."} for name in declared.abilities}

    return {name: _pieces(keys(declared)) for name, declared in types.items()}
