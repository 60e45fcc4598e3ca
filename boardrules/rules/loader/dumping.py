"""Writes an expansion that a program passes as a mapping as YAML, so that its mistakes have lines."""

import os
from collections.abc import Iterator, Mapping, Sequence
from numbers import Number
from typing import Any

import yaml

from boardrules.rules.loader.yaml_documents import CURLED, FORBIDDEN, MAX_DEPTH

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_NO_FOLDING = 2**30


def dumped(expansion: Mapping[Any, Any]) -> str:
    """A mapping as YAML text. Raises `ValueError` if it holds what a file could not."""
    start = yaml.StreamStartEvent(), yaml.DocumentStartEvent()
    events = [*start, *_events(expansion, 0), yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    return str(yaml.emit(events, Dumper=_DUMPER, allow_unicode=True, width=_NO_FOLDING))


def _events(value: object, depth: int) -> Iterator[yaml.Event]:
    if depth > MAX_DEPTH:
        raise ValueError(f"it nests more than {MAX_DEPTH} deep")
    match value:
        case None:
            yield _scalar("null")
        case bool():
            yield _scalar("yes" if value else "no")
        case str() | Number() | os.PathLike():
            text = value if type(value) is str else str(value)
            yield _scalar(text, _style(text))
        case Mapping():
            yield yaml.MappingStartEvent(None, None, True, flow_style=False)
            for key, item in value.items():
                yield from _events(key, depth + 1)
                yield from _events(item, depth + 1)
            yield yaml.MappingEndEvent()
        case Sequence() if not isinstance(value, bytes | bytearray):
            yield yaml.SequenceStartEvent(None, None, True, flow_style=False)
            for item in value:
                yield from _events(item, depth + 1)
            yield yaml.SequenceEndEvent()
        case _:
            raise ValueError(f"it holds a value of type `{type(value).__name__}`")


def _style(text: str) -> str | None:
    if FORBIDDEN.search(text) or CURLED.fullmatch(text) or text in ("null", "~"):
        return '"'
    return "|" if "\n" in text else None


def _scalar(text: str, style: str | None = None) -> yaml.Event:
    return yaml.ScalarEvent(None, None, (True, True), text, style=style)
