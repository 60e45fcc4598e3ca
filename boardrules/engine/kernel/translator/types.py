"""The static types of the subset, read from annotations, and where a record's fields lie."""

import collections.abc
import typing
from collections.abc import Mapping, Sequence
from enum import Enum, IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias

from attrs import Factory, define, frozen

from boardrules.engine.kernel.subset import Row

WORD_BYTES = 8


class TranslationError(Exception):
    """Code is outside the subset. This is a mistake in the library, never in a game."""


class Basic(Enum):
    INT = "int"
    BOOL = "bool"
    FLOAT = "float"
    DATUM = "Datum"
    NONE = "None"
    NAME = "a module, class or function"


INT, BOOL, FLOAT, DATUM, NONE, NAME = Basic


@frozen
class Generic:
    """A type variable. Its values pass as bare words."""

    name: str


@frozen(cache_hash=True)
class Items:
    """A sequence of one type. An `inner` one lies inside a record, and its `size` is named."""

    kind: Literal["tuple", "list", "sequence", "inner"]
    item: "Type"
    size: str = ""


@frozen
class Fixed:
    """A tuple whose members each have their own type."""

    members: tuple["Type", ...]


@frozen
class Instance:
    cls: type

    @property
    def is_row(self) -> bool:
        return issubclass(self.cls, Row)

    @property
    def is_tuple(self) -> bool:
        return issubclass(self.cls, tuple)


@frozen
class Signature:
    parameters: tuple["Type", ...]
    result: "Type"


Type: TypeAlias = Basic | Generic | Items | Fixed | Instance | Signature

DATA = Items("tuple", DATUM)
VIEW = Items("sequence", DATUM)
_BASIC: dict[object, Type] = {int: INT, bool: BOOL, float: FLOAT, Any: DATUM, None: NONE, NoneType: NONE}


def wasm_type(type: Type) -> str:
    return "i32" if type is BOOL else "f64" if type is FLOAT else "i64"


def is_tuple(type: Type) -> bool:
    if isinstance(type, Items):
        return type.kind in ("tuple", "sequence")
    return isinstance(type, Fixed) or (isinstance(type, Instance) and type.is_tuple)


def is_list(type: Type) -> bool:
    return isinstance(type, Items) and type.kind == "list"


@cache
def _annotations(cls: type) -> dict[str, object]:
    hints = typing.get_type_hints(cls, include_extras=True)
    return {name: hint for name, hint in hints.items() if typing.get_origin(hint) is not typing.ClassVar}


@frozen
class Field:
    type: Type
    offset: int


@define
class Target:
    """What is particular to one translation.

    Attributes:
        tables: The rows of each class of `Row`.
        sizes: The length of the inner lists, by the names in their annotations.
        substitutes: The class that stands for each protocol.
    """

    tables: Mapping[type, Sequence[Row]] = Factory(dict)
    sizes: Mapping[str, int] = Factory(dict)
    substitutes: Mapping[type, type] = Factory(dict)
    _types: dict[object, Type] = Factory(dict)
    _fields: dict[type, dict[str, Field]] = Factory(dict)

    def type_of(self, annotation: Any) -> Type:
        if annotation not in self._types:
            self._types[annotation] = self._read(annotation)
        return self._types[annotation]

    def _read(self, annotation: Any) -> Type:
        origin, args = typing.get_origin(annotation), typing.get_args(annotation)
        if annotation in _BASIC:
            return _BASIC[annotation]
        if isinstance(annotation, typing.TypeVar):
            return Generic(annotation.__name__)
        if origin is typing.Annotated:
            return Items("inner", self.type_of(typing.get_args(args[0])[0]), args[1])
        if origin in (UnionType, typing.Union) and len(args) == 2 and args[1] is NoneType:
            inner = self.type_of(args[0])
            if not isinstance(inner, Basic) and not (isinstance(inner, Instance) and inner.is_row):
                return inner
        elif origin is tuple:
            return Items("tuple", self.type_of(args[0])) if ... in args else Fixed(tuple(map(self.type_of, args)))
        elif origin in (list, collections.abc.Sequence):
            return Items("list" if origin is list else "sequence", self.type_of(args[0]))
        elif origin is collections.abc.Callable:
            return Signature(tuple(map(self.type_of, args[0])), self.type_of(args[1]))
        elif isinstance(annotation, type) and annotation.__module__ != "builtins":
            return INT if issubclass(annotation, IntEnum) else Instance(self.substitutes.get(annotation, annotation))
        raise TranslationError(f"the subset has no type {annotation}")

    def fields(self, cls: type) -> dict[str, Field]:
        """Those of a named tuple come after its length."""
        if cls not in self._fields:
            found, offset = {}, WORD_BYTES * issubclass(cls, tuple)
            for name, annotation in _annotations(cls).items():
                found[name] = Field(self.type_of(annotation), offset)
                offset += self.bytes_of(found[name].type)
            self._fields[cls] = found
        return self._fields[cls]

    def members(self, type: Type) -> tuple[Type, ...] | None:
        """The type of each member of a tuple whose length is part of its type."""
        if isinstance(type, Instance) and type.is_tuple:
            return tuple(field.type for field in self.fields(type.cls).values())
        return type.members if isinstance(type, Fixed) else None

    def bytes_of(self, type: Type) -> int:
        """The room that a field takes."""
        inner = isinstance(type, Items) and type.kind == "inner"
        return self.sizes[type.size] * self.stride(type) if inner and isinstance(type, Items) else WORD_BYTES

    def stride(self, items: Items) -> int:
        """The room that each member takes. Records lie inside an inner list, and are only pointed to by others."""
        item = items.item
        if items.kind == "inner" and isinstance(item, Instance) and not (item.is_row or item.is_tuple):
            return self.record_bytes(item.cls)
        return WORD_BYTES

    def record_bytes(self, cls: type) -> int:
        return sum(self.bytes_of(field.type) for field in self.fields(cls).values())


def bind(wanted: Type, given: Type, found: dict[Generic, Type]) -> None:
    """Notes what the type variables of a parameter stand for."""
    if isinstance(wanted, Generic):
        found.setdefault(wanted, given)
    elif isinstance(wanted, Items):
        members = set(given.members) if isinstance(given, Fixed) else ()
        item = given.item if isinstance(given, Items) else next(iter(members)) if len(members) == 1 else DATUM
        bind(wanted.item, item, found)


def substituted(type: Type, found: Mapping[Generic, Type]) -> Type:
    if isinstance(type, Items):
        return Items(type.kind, substituted(type.item, found), type.size)
    return found.get(type, DATUM) if isinstance(type, Generic) else type
