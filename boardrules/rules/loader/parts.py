"""Splits a node into the named parts that its shape calls for, with shorthands written out."""

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from attrs import evolve, frozen

from boardrules.errors import Report, nearest, suggest
from boardrules.rules.loader.file_keys import EDIT_KEYS, HEADER_KEYS, is_empty
from boardrules.rules.loader.nodes import Entries, Items, Node, Text, plain
from boardrules.rules.loader.shapes import (
    GAME,
    PHASES,
    RANKING,
    AnyShape,
    Attribute,
    ListShape,
    MappingShape,
    RecordShape,
    RowShape,
    ScalarShape,
    Shape,
    attributes,
)

_SIDES = ("before", "after")
_BETWEEN_COMMAS = re.compile(r"[^,\s](?:[^,]*[^,\s])?")
_SURELY_MEANT = 0.8


@frozen
class Anchor:
    after: bool
    target: Text


@frozen
class Part:
    key: Text
    """Empty for a piece or slot that has no name."""
    shape: Shape
    node: Node
    anchor: Anchor | None = None


def name_in(shape: Shape, key: Text) -> str:
    """The name by which a part of this shape is found."""
    return (plain(key.value.partition("<")[0]) or key.key) if shape == PHASES else key.key


def comma_separated(text: Text) -> list[Text]:
    return [text.part(*found.span()) for found in _BETWEEN_COMMAS.finditer(text.value)]


def fits(part: Part, report: Report) -> bool:
    """Whether a part is the kind of node that its shape calls for. If not, that is reported."""
    node, shape = part.node, part.shape
    match shape:
        case AnyShape():
            return True
        case ScalarShape() if not isinstance(node, Text):
            wanted, help = "text", "put text that has `: ` or brackets in quotes, or in a `|` block"
            if isinstance(node, Items):
                help = "write it without dashes or `[ ]`: on one line with commas, or on several after `|`"
        case ListShape() if isinstance(node, Entries):
            wanted, help = "a list", "start each item with `- `"
        case RowShape() | MappingShape() | RecordShape() if not (isinstance(node, Entries) or is_empty(node)):
            if isinstance(shape, RecordShape) and isinstance(node, Text) and hasattr(shape.type, "shorthand"):
                return True
            wanted, help = "a mapping", "write `key: value` lines below it, indented and without dashes"
            if isinstance(shape, RecordShape):
                help = suggest("", attributes(shape)).replace("choose", "give it keys", 1)
                if isinstance(node, Items) and getattr(shape.type, "shorthand", "") == "do":
                    help = "write `|` after the key, and its effects on the lines below without dashes"
        case _:
            return True
    found = {Text: "text", Items: "a list", Entries: "a mapping"}[type(node)]
    subject = f"`{part.key.value}`" if part.key.value else "this item"
    report.error("wrong-shape", f"{subject} must be {wanted}, not {found}", node.span, help)
    return False


def parts_of(whole: Part, report: Report) -> Iterable[Part]:
    """The parts of a node that `fits` its shape."""
    shape, node = whole.shape, whole.node
    entries = node.entries if isinstance(node, Entries) else ()
    match shape:
        case ScalarShape() | AnyShape():
            return ()
        case RowShape():
            return [Part(key, AnyShape(), value) for key, value in entries]
        case MappingShape():
            parts = [Part(key, shape.item, value) for key, value in entries]
            return [_without_anchor(part, report) for part in parts] if shape in (PHASES, RANKING) else parts
        case ListShape():
            items = comma_separated(node) if isinstance(node, Text) else getattr(node, "items", ())
            return filter(None, (_item(shape, item, report) for item in items))
        case RecordShape():
            if isinstance(node, Text) and not is_empty(node):
                entries = ((Text(plain(vars(shape.type)["shorthand"]), node.span), node),)
            return _attributes(shape, entries, report)
        case _:
            assert_never(shape)


def _attributes(record: RecordShape, entries: tuple[tuple[Text, Node], ...], report: Report) -> Iterator[Part]:
    known = attributes(record)
    given = {key.key for key, _ in entries}
    for key, node in entries:
        if key.key in known:
            yield Part(key, known[key.key].shape, node)
            continue
        message = f"there is no key `{key.value}` here"
        if by_value := [name for name in known if name not in given and _is_choice(node, known[name])]:
            report.error("unknown-key", message, key.span, f"did you mean `{by_value[0]}`?")
            given.add(by_value[0])
            yield Part(Text(by_value[0], key.span), known[by_value[0]].shape, node)
            continue
        report.error("unknown-key", message, key.span, _advice(record, key, node))
        # Reading a plain typo as what was meant spares an error at every use of what it declares.
        for meant in nearest(key.key, known):
            surely = nearest(key.key, [meant], 1, _SURELY_MEANT) or key.key.split()[1:] == meant.split()[1:] != []
            if meant not in given and (known[meant].required or surely):
                given.add(meant)
                yield Part(Text(meant, key.span), known[meant].shape, node)


def _is_choice(node: Node, attribute: Attribute) -> bool:
    return isinstance(node, Text) and isinstance(attribute.shape, ScalarShape) and node.key in attribute.shape.choices


def _advice(record: RecordShape, key: Text, node: Node) -> str:
    keys = list(attributes(record))
    if record == GAME:
        keys += [*HEADER_KEYS, *EDIT_KEYS]
        if key.key in keys:
            return f"`{key.key}` belongs at the top of a file"
    elif record in (PHASES.item, RANKING.item):
        keys += _SIDES
    return lone_key_advice(key, node, keys) or suggest(key.key, keys)


def lone_key_advice(key: Text, node: Node, known: list[str]) -> str:
    """Inside `{ }`, YAML takes any stray words for a key that has no value."""
    if not is_empty(node):
        return ""
    for name in known:
        if key.key.startswith((f"{name}:", f"{name} ")):
            return f"write a colon and a space after `{name}`"
    return suggest(key.key, known, "inside `{ }` a comma ends a value: put the value in quotes, or a list in `[ ]`")


def _item(listing: ListShape, node: Node, report: Report) -> Part | None:
    if is_empty(node):
        report.error("wrong-shape", "this item is empty", node.span, "fill it in, or delete it")
        return None
    name = node.get("name") if isinstance(node, Entries) else node
    part = Part(name if isinstance(name, Text) else Text("", node.span), listing.item, node)
    if listing.anchored:
        part = _without_anchor(part, report)
    if isinstance(listing.item, RowShape):
        if isinstance(node, Text):
            part = evolve(part, node=Entries(((Text("name", node.span), node),), node.span))
    elif isinstance(part.node, Entries) and part.key.value and len(part.node.entries) == 1:
        part = evolve(part, node=part.key)
    return part if fits(part, report) else None


def _without_anchor(part: Part, report: Report) -> Part:
    if not isinstance(part.node, Entries):
        return part
    anchor = None
    kept = []
    for key, node in part.node.entries:
        if key.key not in _SIDES:
            kept.append((key, node))
        elif anchor:
            report.error("bad-anchor", "both `before` and `after` are given", key.span, "keep one of them")
        elif not isinstance(node, Text) or is_empty(node):
            report.error("bad-anchor", f"`{key.value}` takes one name", key.span, f"write `{key.key}: NAME`")
        else:
            anchor = Anchor(key.key == "after", node)
    return Part(part.key, part.shape, Entries(tuple(kept), part.node.span), anchor)
