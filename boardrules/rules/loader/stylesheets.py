"""Reads a designer's CSS into text that fetches nothing and cannot leave its `<style>` element."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tinycss2

from boardrules.errors import Report
from boardrules.rules.loader.pictures import Unusable, contents, data_url, find_file, find_picture
from boardrules.spans import Span

_FONTS = {".ttf": "font/ttf", ".otf": "font/otf", ".woff": "font/woff", ".woff2": "font/woff2"}
_TAKE_ADDRESSES = ("image-set", "-webkit-image-set", "image", "src")
"""Functions in which a plain string is an address."""
_DEEPEST = 64


def read_stylesheet(path: Path, top: Path, file: str, report: Report) -> str:
    """Each `url()` becomes the contents of a picture or a font in the folder `top`."""
    rules, _ = tinycss2.parse_stylesheet_bytes(contents(path), skip_comments=True)
    for siblings, at in _nodes(rules):
        node = siblings[at]
        try:
            if (address := _address(node)) is not None and not address.startswith("#"):
                embedded = _embedded(address, top, str(path.parent))
                siblings[at] = tinycss2.parse_one_component_value(f'url("{embedded}")')
        except Unusable as error:
            code, message, help = error.args
            report.error(code, message, Span(file, node.source_line, node.source_column), help)
    return "" if report.failed else str(tinycss2.serialize(rules)).replace("</", "<\\/")


def _nodes(rules: list[Any]) -> Iterator[tuple[list[Any], int]]:
    """Every node at any depth, as its list and its place there."""
    waiting = [(rules, 0)]
    while waiting:
        siblings, depth = waiting.pop()
        for at, node in enumerate(siblings):
            if depth > _DEEPEST:
                siblings[at] = tinycss2.ast.ParseError(
                    node.source_line, node.source_column, "deep", "it nests too deeply"
                )
            else:
                waiting += (
                    (inner, depth + 1)
                    for part in ("prelude", "content", "arguments")
                    if (inner := getattr(node, part, None))
                )
            yield siblings, at


def _address(node: Any) -> str | None:
    """What a `url()` names. Raises `Unusable` for a mistake, and for any other way to fetch."""
    keyword = node.lower_at_keyword if node.type == "at-rule" else node.lower_value if node.type == "at-keyword" else ""
    if node.type == "error":
        raise Unusable("bad-value", f"this is not CSS: {node.message}", "check the quotes and brackets before it")
    if keyword == "import":
        raise Unusable("outside-folder", "a stylesheet cannot use `@import`", "list each file under `stylesheets`")
    if node.type == "function" and node.lower_name in _TAKE_ADDRESSES:
        raise Unusable("outside-folder", f"a stylesheet cannot use `{node.name}()`", "name one file with `url()`")
    if node.type == "function" and node.lower_name == "url":
        return next((str(one.value) for one in node.arguments if one.type == "string"), "")
    return str(node.value) if node.type == "url" else None


def _embedded(address: str, top: Path, start: str) -> str:
    if font := _FONTS.get(Path(address).suffix.lower()):
        return data_url(font, contents(find_file(address, top, [start])))
    return find_picture(address, top, [start]).data_url
