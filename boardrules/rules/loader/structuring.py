"""Structures merged declarations into the schema's classes, with cattrs.

No hook raises. One that meets a mistake reports it and returns a stand-in, or None for the class or collection around
it to replace or leave out. So all mistakes are found in one pass.
"""

import re
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, override

from boardrules.errors import Report, nearest, suggest
from boardrules.rules.loader import schema
from boardrules.rules.loader.file_keys import is_empty
from boardrules.rules.loader.merge import MergeNode
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.shapes import Attribute, RecordShape, ScalarShape, attributes

# Each file's depth is bounded, but one file can hang phases under the deepest phase of another.
_MAX_DEPTH = 128
_KIND_BY_KEY = {"columns": "grid", "size": "row", "slots": "row"}
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_WHOLE_NUMBER = re.compile(r"[0-9]{1,18}|[0-9]{1,3}(?:[_,][0-9]{3}){1,5}")


def structure(root: MergeNode, report: Report) -> schema.GameFile | None:
    """The declarations under the root of a merge, without those that a mistake has spoiled."""
    return _CONVERTER.structure(_Input(root, report), schema.GameFile)


@attrs.define
class _Input:
    """What every hook is given: a node with its positions, and where to report its mistakes."""

    merged: MergeNode
    report: Report
    depth: int = 0

    def parts(self) -> dict[str, "_Input"]:
        if self.depth < _MAX_DEPTH:
            return {name: _Input(part, self.report, self.depth + 1) for name, part in self.merged.parts.items()}
        for part in self.merged.parts.values():
            self.report.error("too-deep", "phases nest too deeply here", part.key.span, "flatten this part")
        return {}

    def reject(self, text: Text, help: str) -> None:
        written = f"`{' '.join(text.value.split())}`" if text.value.strip() else "empty"
        self.report.error("bad-value", f"`{self.merged.key.value}` cannot be {written}", text.span, help)


def _text(given: _Input, _: object = None) -> Text | None:
    return given.merged.node if isinstance(given.merged.node, Text) else None


def _flag(given: _Input, _: object) -> bool | None:
    if (text := _text(given)) and text.key not in _FLAGS:
        given.reject(text, "write `yes` or `no`")
    return _FLAGS.get(text.key) if text else None


def _whole_number(given: _Input, _: object) -> int | None:
    if text := _text(given):
        if _WHOLE_NUMBER.fullmatch(text.value.strip()):
            return int(re.sub(r"\D", "", text.key))
        given.reject(text, "write a whole number of at most 18 digits, such as `500`")
    return None


def _choice(given: _Input, literal: object) -> str | None:
    text, choices = _text(given), get_args(literal)
    if text is None or text.key in choices:
        return text.key if text else None
    given.reject(text, suggest(text.key, choices))
    return next(iter(nearest(text.key, choices)), None)


def _row(given: _Input, _: object) -> Node:
    merged = given.merged
    return merged.node or Entries(
        tuple((one.key, one.node) for one in merged.parts.values() if one.node), merged.key.span
    )


def _members(given: _Input, member: Any) -> list[tuple[Text, Any]]:
    hook, members = _CONVERTER.get_structure_hook(member), []
    for part in given.parts().values():
        if (value := hook(part, member)) is None:
            part.merged.broken = True
        else:
            members.append((part.merged.key, value))
    return members


def _record_hook(cls: type) -> Callable[[_Input, object], object]:
    known = attributes(RecordShape(cls))
    keys: dict[str, Any] = {each.name: override(omit=True) for each in attrs.fields(cls)}
    keys |= {attribute.name: override(rename=key) for key, attribute in known.items()}
    generated: Callable[[Any, Any], object] = make_dict_structure_fn(attrs.resolve_types(cls), _CONVERTER, **keys)

    def hook(given: _Input, _: object) -> object:
        parts = {key: part for key, part in given.parts().items() if not _is_blank(part.merged)}
        for key, attribute in known.items():
            if attribute.required and key not in parts:
                parts[key] = _missing(given, key, attribute)
        record = generated(parts, cls)
        values = {known[key].name: getattr(record, known[key].name) for key in parts}
        if all(value is not None for value in values.values()):
            return record
        for attribute in known.values():
            if attribute.required and values[attribute.name] is None:
                values[attribute.name] = _stand_in(given.merged, attribute)
                if values[attribute.name] is None:
                    return None
        return cls(**{name: value for name, value in values.items() if value is not None})

    return hook


def _is_blank(merged: MergeNode) -> bool:
    return merged.node is not None and is_empty(merged.node) and merged.shape == ScalarShape(Text)


def _missing(whole: _Input, key: str, attribute: Attribute) -> _Input:
    """Reports a required key that is not there, and gives an input that has no value."""
    merged = whole.merged
    if not merged.broken:
        subject = f"`{merged.key.value}`" if merged.parent else "the game"
        choices = attribute.shape.choices if isinstance(attribute.shape, ScalarShape) else ()
        help = f"add `{key}:` and " + (suggest("", choices) if choices else "its value")
        whole.report.error("missing-key", f"{subject} has no `{key}`", merged.key.span, help)
    return _Input(MergeNode(merged.key, attribute.shape), whole.report)


def _stand_in(merged: MergeNode, attribute: Attribute) -> object:
    """Something to go on with, since dropping a declaration would make an error of each use of it."""
    if isinstance(attribute.shape, ScalarShape) and attribute.shape.choices:
        kinds = (kind for key, kind in _KIND_BY_KEY.items() if key in merged.parts)
        return next(kinds, attribute.shape.choices[0])
    if merged.parent is None:
        return Text("2", merged.key.span) if attribute.name == "players" else merged.key
    return None


def _is_a(origin: object) -> Callable[[object], bool]:
    return lambda hint: get_origin(hint) is origin


def _mapping(given: _Input, hint: object) -> dict[Text, object]:
    return dict(_members(given, get_args(hint)[1]))


def _list(given: _Input, hint: object) -> tuple[object, ...]:
    return tuple(value for _, value in _members(given, get_args(hint)[0]))


_CONVERTER = Converter(detailed_validation=False)
_CONVERTER.register_structure_hook_factory(attrs.has, _record_hook)
_CONVERTER.register_structure_hook(Text, _text)
_CONVERTER.register_structure_hook(bool, _flag)
_CONVERTER.register_structure_hook(int, _whole_number)
_CONVERTER.register_structure_hook(Entries, _row)
_CONVERTER.register_structure_hook_func(_is_a(Literal), _choice)
_CONVERTER.register_structure_hook_func(_is_a(dict), _mapping)
_CONVERTER.register_structure_hook_func(_is_a(tuple), _list)
# A setting may be any node, and is passed on as it was written.
_CONVERTER.register_structure_hook_func(lambda hint: Items in get_args(hint), lambda given, _: given.merged.node)
