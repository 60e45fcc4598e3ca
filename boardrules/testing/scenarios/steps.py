"""Reads the entries of `moves` and `expect`."""

import re
from collections.abc import Iterable, Iterator

from attrs import frozen

from boardrules.errors import Report, suggest
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.spans import NOWHERE
from boardrules.testing.scenarios.model import Step

_SINGLE = ("run", "error", "player", "phase")
_EACH = ("play", "legal", "illegal", "sees", "cannot see", "not told", "laws")
_WHOLE = ("only", "happened", "told", "play on")
_KEYED = ("draws", "values", "holds", "result")
_KEYS = (*_SINGLE, *_EACH, *_WHOLE, *_KEYED, "expect", "seat")
_RESULT = ("scores", "places", "winners", "decided by", "automatic scores", "automatic places")


@frozen
class StepReader:
    report: Report

    def steps(self, node: Node | None, bare: str, seat: int = 0) -> Iterator[Step]:
        """`bare` is the kind of step that plain text stands for."""
        for item in listed(node):
            if isinstance(item, Entries):
                yield from self._mapping(item, seat)
            elif text := self.text(item):
                yield Step(bare, (text,), text.span, seat)

    def _mapping(self, node: Entries, seat: int) -> Iterator[Step]:
        seat = self.number(node.get("seat"), seat)
        if [key.key for key, _ in node.entries] in ([], ["seat"]):
            self.report.error("missing-key", "this step does nothing", node.span, "add a key such as `expect`")
        for key, value in self.known(node, _KEYS, "if this is a move or a condition, put it in quotes"):
            if key.key not in ("only", "play on") and not listed(value):
                self.report.error("wrong-shape", f"`{key.value}` is empty", key.span, "fill it in, or delete it")
            elif key.key == "expect":
                yield from self.steps(value, "expect", seat)
            elif key.key in _KEYED:
                yield from self.keyed(key.key, value, seat)
            elif key.key in _WHOLE:
                yield Step(key.key, self.texts(value), key.span, seat)
            elif key.key != "seat":
                texts = self.texts(value) if key.key in _EACH else filter(None, [self.text(value)])
                yield from (Step(key.key, (text,), text.span, seat) for text in texts)

    def keyed(self, kind: str, node: Node | None, seat: int = 0) -> Iterator[Step]:
        mapping = self.mapping(node)
        for key, value in self.known(mapping, _RESULT) if kind == "result" else mapping.entries:
            yield Step(kind, self.texts(value), key.span, seat, key)

    def known(self, node: Entries, keys: Iterable[str], otherwise: str = "") -> Iterator[tuple[Text, Node]]:
        for key, value in node.entries:
            if key.key in keys:
                yield key, value
            else:
                help = suggest(key.value, keys, otherwise)
                self.report.error("unknown-key", f"there is no key `{key.value}` here", key.span, help)

    def mapping(self, node: Node | None) -> Entries:
        if isinstance(node, Entries):
            return node
        if node is not None and listed(node):
            self.report.error("wrong-shape", "this must be a mapping", node.span, "write `key: value`")
        return Entries((), node.span if node else NOWHERE)

    def text(self, node: Node | None) -> Text | None:
        if node is None or (isinstance(node, Text) and node.value.strip()):
            return node
        help = "text with a colon, a comma or brackets may need quotes"
        self.report.error("wrong-shape", "there must be text here", node.span, help)
        return None

    def texts(self, node: Node | None) -> tuple[Text, ...]:
        return tuple(filter(None, map(self.text, listed(node))))

    def number(self, node: Node | None, default: int) -> int:
        if isinstance(node, Text) and re.fullmatch("-?[0-9]{1,300}", node.value.strip()):
            return int(node.value)
        if node is not None:
            self.report.error("wrong-shape", "this must be a whole number", node.span, "write one, such as `2`")
        return default


def listed(node: Node | None) -> tuple[Node, ...]:
    """One thing stands for a list of one."""
    if isinstance(node, Items):
        return node.items
    return () if node is None or (isinstance(node, Text) and not node.value) else (node,)
