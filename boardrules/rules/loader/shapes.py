"""The shape that a file must give each part of the schema, derived from the schema's annotations."""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs
from attrs import evolve, frozen

from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Entries, Items, Text, plain


@frozen
class ScalarShape:
    type: type
    choices: tuple[str, ...] = ()


@frozen
class AnyShape:
    """A node that is passed on as it was written."""


@frozen
class RowShape:
    """A piece or a slot: a mapping that is known by its `name`, and whose keys the game declares."""


@frozen
class ListShape:
    item: "Shape"
    anchored: bool = True
    role: Literal["refers", "declares", "repeats"] = "refers"


@frozen
class MappingShape:
    """A mapping from names that the game chooses."""

    item: "Shape"


@frozen
class RecordShape:
    """A mapping with the keys of a schema class."""

    type: type


Shape: TypeAlias = ScalarShape | AnyShape | RowShape | ListShape | MappingShape | RecordShape

GAME = RecordShape(schema.GameFile)
PHASES = MappingShape(RecordShape(schema.Phase))
RANKING = MappingShape(RecordShape(schema.RankingKey))


@frozen
class Attribute:
    name: str
    shape: Shape
    required: bool


# What annotations cannot say. A piece may well have a field called `after`, so pieces take no anchors.
_LISTINGS: Mapping[str, Mapping[str, Any]] = {
    "pieces": {"anchored": False, "role": "declares"},
    "slots": {"role": "declares"},
    "enumerations": {"role": "declares"},
    "abilities": {"role": "declares"},
    "dice": {"role": "repeats"},
}


@cache
def attributes(record: RecordShape) -> Mapping[str, Attribute]:
    """A schema class's attributes, by their keys in a file."""
    hints = get_type_hints(record.type)
    return {
        plain(each.name): Attribute(each.name, _shape(hints[each.name], each.name), each.default is attrs.NOTHING)
        for each in attrs.fields(record.type)
        if each.metadata.get("key", True)
    }


def _shape(hint: Any, attribute: str) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        (only, *_) = (argument for argument in arguments if argument is not NoneType)
        return AnyShape() if Items in arguments else _shape(only, attribute)
    if origin is Literal:
        return ScalarShape(str, arguments)
    if origin is tuple:
        return evolve(ListShape(_shape(arguments[0], attribute)), **_LISTINGS.get(attribute, {}))
    if origin is dict:
        return MappingShape(_shape(arguments[1], attribute))
    if hint is Entries:
        return RowShape()
    return ScalarShape(hint) if hint in (Text, bool, int) else RecordShape(hint)
