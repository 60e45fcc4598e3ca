"""The type of JSON values, and the cattrs converter through which views and saves become JSON and come back."""

from collections.abc import Callable
from types import GenericAlias
from typing import Any, TypeAlias, get_args

from attrs import fields, has
from cattrs import BaseValidationError, Converter, override, transform_error
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

Json: TypeAlias = str | int | bool | list["Json"] | dict[str, "Json"] | None
"""A value as JSON holds it. Numbers, flags and seats are themselves, and anything else goes by its name."""

_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "a mapping"}


def json_converter(**overrides: Any) -> Converter:
    """Keys have a space where attributes have `_`, defaults are left out, and no value is coerced.

    `overrides` hold for the attributes of that name in every class.
    """
    converter = Converter(unstruct_collection_overrides={tuple: list})
    for kind in (str, int, bool):
        converter.register_structure_hook(kind, exactly)
    converter.register_structure_hook_func(lambda type: type == Json, lambda value, _: value)
    converter.register_unstructure_hook_func(lambda type: type == Json, lambda value: value)

    def reader(cls: type) -> Callable[[Any, type], object]:
        read: Callable[[Any, type], object] = make_dict_structure_fn(cls, converter, **_keys(cls, overrides))
        return lambda data, _: read(exactly(data, dict), cls)

    converter.register_structure_hook_factory(has, reader)
    converter.register_unstructure_hook_factory(has, lambda cls: json_writer(cls, converter, **overrides))

    def list_reader(type: Any) -> Callable[[Any, Any], object]:
        """Left to itself, cattrs would take a text or a mapping for a list of its letters or keys."""
        as_list: Any = GenericAlias(list, get_args(type)[0])
        return lambda data, _: tuple(converter.structure(data if type(data) is tuple else exactly(data, list), as_list))

    converter.register_structure_hook_factory(lambda type: get_args(type)[1:] == (...,), list_reader)
    return converter


def json_writer(cls: type, converter: Converter, **overrides: Any) -> Callable[[Any], dict[str, Any]]:
    return make_dict_unstructure_fn(cls, converter, _cattrs_omit_if_default=True, **_keys(cls, overrides))


def _keys(cls: type, overrides: dict[str, Any]) -> dict[str, Any]:
    return {one.name: override(rename=one.name.replace("_", " ")) for one in fields(cls)} | overrides


def exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise ValueError(f"{repr(value)[:40]} is not {_KINDS[kind]}")
    return value


def mistakes(error: BaseValidationError) -> str:
    """The first few things that cattrs found wrong, each with the keys that lead to it."""

    def reason(cause: BaseException, _: type | None) -> str:
        if isinstance(cause, AttributeError):
            return "this is not a mapping"
        return "a key is missing" if isinstance(cause, KeyError) else str(cause)

    return "; ".join(
        line.replace(" @ $.", " at ").removesuffix(" @ $") for line in transform_error(error, "$", reason)[:3]
    )
