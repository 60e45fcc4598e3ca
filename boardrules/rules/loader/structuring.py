"""Reads merged declarations into the schema's classes."""

import re
from typing import Any, assert_never

from boardrules.errors import Report, nearest, suggest
from boardrules.rules.loader.file_keys import is_empty
from boardrules.rules.loader.merge import Draft
from boardrules.rules.loader.nodes import Entries, Text
from boardrules.rules.loader.shapes import Anything, Attribute, Listing, Record, Row, Scalar, Table, attributes

# Each file's depth is bounded, but one file can hang phases under the deepest phase of another.
_MAX_DEPTH = 128
_KIND_BY_KEY = {"columns": "grid", "size": "row", "slots": "row"}
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_WHOLE_NUMBER = re.compile(r"[0-9]{1,18}|[0-9]{1,3}(?:[_,][0-9]{3}){1,5}")


def read(draft: Draft, report: Report, depth: int = 0) -> Any:
    """The value that a draft's shape calls for, or None if a mistake leaves nothing to read."""
    if depth > _MAX_DEPTH:
        report.error("too-deep", "phases nest too deeply here", draft.key.span, "flatten this part")
        return None
    match shape := draft.shape:
        case Scalar():
            return _scalar(shape, draft.key, draft.node, report) if isinstance(draft.node, Text) else None
        case Anything():
            return draft.node
        case Row():
            entries = tuple((part.key, part.node) for part in draft.parts.values() if part.node)
            return draft.node or Entries(entries, draft.key.span)
        case Listing():
            return tuple(value for _, value in _parts(draft, report, depth))
        case Table():
            return dict(_parts(draft, report, depth))
        case Record():
            return _record(shape, draft, report, depth)
        case _:
            assert_never(shape)


def _parts(draft: Draft, report: Report, depth: int) -> list[tuple[Text, Any]]:
    values = []
    for part in draft.parts.values():
        if (value := read(part, report, depth + 1)) is None:
            part.broken = True
        else:
            values.append((part.key, value))
    return values


def _record(record: Record, draft: Draft, report: Report, depth: int) -> Any:
    values = {}
    complete = True
    for key, attribute in attributes(record).items():
        part = draft.parts.get(key)
        if part and attribute.shape == Scalar(Text) and part.node and is_empty(part.node):
            part = None
        value = read(part, report, depth + 1) if part else None
        if value is None and attribute.required:
            if part is None and not draft.broken:
                _report_missing(draft, key, attribute, report)
            value = _stand_in(draft, attribute)
            complete &= value is not None
        if value is not None:
            values[attribute.name] = value
    return record.type(**values) if complete else None


def _report_missing(draft: Draft, key: str, attribute: Attribute, report: Report) -> None:
    subject = f"`{draft.key.value}`" if draft.parent else "the game"
    choices = attribute.shape.choices if isinstance(attribute.shape, Scalar) else ()
    help = f"add `{key}:` and " + (suggest("", choices) if choices else "its value")
    report.error("missing-key", f"{subject} has no `{key}`", draft.key.span, help)


def _stand_in(draft: Draft, attribute: Attribute) -> object:
    """Something to go on with, since dropping a declaration would make an error of each use of it."""
    if isinstance(attribute.shape, Scalar) and attribute.shape.choices:
        kinds = (kind for key, kind in _KIND_BY_KEY.items() if key in draft.parts)
        return next(kinds, attribute.shape.choices[0])
    if draft.parent is None:
        return Text("2", draft.key.span) if attribute.name == "players" else draft.key
    return None


def _scalar(shape: Scalar, key: Text, text: Text, report: Report) -> object:
    if shape.type is Text:
        return text
    word = text.key
    if shape.type is bool:
        if word not in _FLAGS:
            _report_value(key, text, "write `yes` or `no`", report)
        return _FLAGS.get(word)
    if shape.type is int:
        if _WHOLE_NUMBER.fullmatch(text.value.strip()):
            return int(re.sub(r"\D", "", word))
        _report_value(key, text, "write a whole number of at most 18 digits, such as `500`", report)
        return None
    if word in shape.choices:
        return word
    _report_value(key, text, suggest(word, shape.choices), report)
    return next(iter(nearest(word, shape.choices)), None)


def _report_value(key: Text, text: Text, help: str, report: Report) -> None:
    written = f"`{' '.join(text.value.split())}`" if text.value.strip() else "empty"
    report.error("bad-value", f"`{key.value}` cannot be {written}", text.span, help)
