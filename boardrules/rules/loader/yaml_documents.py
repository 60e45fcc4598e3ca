"""Reads YAML into nodes that know their positions.

The tree is built from the parser's events, because PyYAML's own loaders guess types, let the last of
two equal keys win, and put no bound on nesting or on aliases.
"""

import re
from typing import Any
from unicodedata import normalize

import yaml
from attrs import Factory, define

from boardrules.errors import Report, suggest
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.scalars import placed
from boardrules.rules.loader.syntax import report_syntax
from boardrules.spans import Span

MAX_FILE_SIZE = 16 * 2**20
MAX_LINES = 1_000_000
MAX_DEPTH = 64
MAX_ALIASED = 500_000
"""How many values the aliases of one file may stand for. Long text counts as several."""

# Beside what YAML refuses, this has the line breaks that YAML counts and editors do not.
FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")

CURLED = re.compile("\u201c[^\u201c\u201d]*\u201d|\u2018[^\u2018\u2019]*\u2019")
"""A whole value in the quotes that a word processor makes of straight ones."""

_CURLED_COLON = re.compile(
    r'(?m)(^ *+|[:-] ++)[\u201c\u201d](?=[^\u201c\u201d\n]*: )([^\u201c\u201d"\\\n]*+)[\u201c\u201d](?= *+(?:[:#]|$))'
)
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f]")
_UNSEEN = re.compile("[\ufeff\u200b\u2060\xad]")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset({"null", "~"})
_LETTERS_PER_VALUE = 32


def read_yaml(text: str, file: str, report: Report) -> Node | None:
    """The tree of a YAML file, or None if a mistake keeps it from being read."""
    if (cleaned := clean_text(text, file, report)) is None:
        return None
    if has_too_many_lines(cleaned):
        message = f"a YAML file may have at most {MAX_LINES:,} lines, commas and opening brackets together"
        report.error("file-too-large", message, Span(file), "split it, and name the parts under `include:`")
        return None
    try:
        return _document(cleaned, file, report)
    except yaml.MarkedYAMLError as error:
        # Some builds of the C parser look far enough ahead to meet a depth limit of their own first.
        if (mark := error.problem_mark) and "nesting depth" in str(error.problem):
            report.error(*_too_deep(Span(file, mark.line + 1, mark.column + 1)).args)
        else:
            report_syntax(error, cleaned.split("\n"), file, report)
    except (ValueError, OverflowError) as error:  # PyYAML without its C parser, on `"\UFFFFFFFF"`
        report.error("yaml-syntax", f"this is not valid YAML: {error}", Span(file), "check its escapes")
    except _Refusal as refusal:
        report.error(*refusal.args)
    return None


def _document(text: str, file: str, report: Report) -> Node:
    """Curled quotes are text to YAML, so it trips on a colon between them. Only then are they straightened."""
    try:
        return _Builder(text, file, report).document()
    except yaml.MarkedYAMLError:
        if (straightened := _CURLED_COLON.sub(r'\1"\2"', text)) == text:
            raise
    return _Builder(straightened, file, report).document()


def has_too_many_lines(text: str) -> bool:
    """Nearly every value follows one of these signs, and counting them is far quicker than parsing."""
    return sum(map(text.count, "\n,[{")) > MAX_LINES


def clean_text(text: str, file: str, report: Report) -> str | None:
    """A file's text `normalised`, or None if it is too long or has what no text file should."""
    if len(text) > MAX_FILE_SIZE:
        report_too_large(Span(file), report)
        return None
    text = normalised(text)
    if found := FORBIDDEN.search(text):
        message = f"the invisible character U+{ord(found.group()):04X} is not allowed"
        report.error("bad-character", message, span_after(text[: found.start()], file), "delete it")
        return None
    return text


def normalised(text: str) -> str:
    """Text without a byte-order mark, and with one kind of line ending, of space and of accented letter."""
    if not text.isascii():
        text = normalize("NFC", _ODD_SPACES.sub(" ", _UNSEEN.sub("", text)))
    return text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def span_after(before: str, file: str) -> Span:
    """The place of the character that follows the start of a file."""
    return Span(file, before.count("\n") + 1, len(before) - before.rfind("\n"))


def report_too_large(span: Span, report: Report) -> None:
    message = f"a file may hold at most {MAX_FILE_SIZE // 2**20} MiB"
    report.error("file-too-large", message, span, "split it, and name the parts under `include:`")


class _Refusal(Exception):
    """Ends the reading of a file. Its arguments are those of `Report.error`."""


def _too_deep(span: Span) -> _Refusal:
    message = f"lists and mappings may nest at most {MAX_DEPTH} deep"
    return _Refusal("too-deep", message, span, "flatten this part")


@define
class _Builder:
    text: str
    file: str
    report: Report
    loader: Any = None
    anchored: dict[str, tuple[Node, int, int]] = Factory(dict)
    """By anchor: the node, how many values it holds, and how deep it is."""
    size: int = 0
    aliased: int = 0
    deepest: int = 0

    def document(self) -> Node:
        self.loader = _LOADER(self.text)
        self.loader.get_event()
        if isinstance(self.loader.get_event(), yaml.StreamEndEvent):
            return Text("", Span(self.file))
        node = self._node(self.loader.get_event(), 0)
        self.loader.get_event()
        if isinstance(event := self.loader.get_event(), yaml.DocumentStartEvent):
            raise _Refusal("yaml-syntax", "a file holds one document", self._span(event, 3), "delete `---`")
        return node

    def _span(self, event: Any, length: int = 1) -> Span:
        return Span(self.file, event.start_mark.line + 1, event.start_mark.column + 1, length)

    def _node(self, event: Any, depth: int) -> Node:
        if type(event) is yaml.AliasEvent:
            return self._alias(event, depth)
        if event.anchor is None:
            return self._content(event, depth)
        size, deepest, self.deepest = self.size, self.deepest, depth
        node = self._content(event, depth)
        self.anchored[event.anchor] = node, self.size - size, self.deepest - depth
        self.deepest = max(deepest, self.deepest)
        return node

    def _content(self, event: Any, depth: int) -> Node:
        if event.tag is not None:
            help = "if the `!` is part of the text, put the text in quotes"
            self.report.error("yaml-tag", "YAML tags have no meaning here", self._span(event), help)
        if type(event) is yaml.ScalarEvent:
            return self._scalar(event)
        self.size += 1
        self._reach(depth + 1, event)
        if type(event) is yaml.MappingStartEvent:
            return self._mapping(event, depth + 1)
        items = []
        while type(item := self.loader.get_event()) is not yaml.SequenceEndEvent:
            items.append(self._node(item, depth + 1))
        return Items(tuple(items), self._span(event))

    def _reach(self, depth: int, event: Any) -> None:
        if depth > MAX_DEPTH:
            raise _too_deep(self._span(event))
        self.deepest = max(self.deepest, depth)

    def _scalar(self, event: Any) -> Text:
        value, start, end = event.value, event.start_mark, event.end_mark
        self.size += 1 + len(value) // _LETTERS_PER_VALUE
        span = Span(self.file, start.line + 1, start.column + 1, len(value) or 1)
        if not event.style:
            if value in _NULLS:
                return Text("", span)
            if not value.isascii() and CURLED.fullmatch(value):
                return placed(value, "", self.text[start.index : end.index], span).part(1, len(value) - 1)
            if not value or (start.line == end.line and end.column - start.column == len(value)):
                return Text(value, span)
        return placed(value, event.style or "", self.text[start.index : end.index], span)

    def _alias(self, event: Any, depth: int) -> Node:
        span = self._span(event, len(event.anchor) + 1)
        if event.anchor not in self.anchored:
            help = suggest(event.anchor, self.anchored, "if the `*` is part of the text, put it in quotes")
            raise _Refusal("unknown-alias", f"nothing complete above is marked `&{event.anchor}`", span, help)
        node, size, height = self.anchored[event.anchor]
        self._reach(depth + height, event)
        self.size += size
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            message = f"the aliases of a file may stand for at most {MAX_ALIASED:,} values"
            raise _Refusal("too-many-aliases", message, span, "repeat less, or split the file")
        return node

    def _mapping(self, start: Any, depth: int) -> Entries:
        entries: dict[str, tuple[Text, Node]] = {}
        while type(event := self.loader.get_event()) is not yaml.MappingEndEvent:
            key = self._node(event, depth)
            value = self._node(self.loader.get_event(), depth)
            if not isinstance(key, Text):
                self.report.error("wrong-shape", "a key must be text", key.span, "put it in quotes")
                continue
            if not key.value:  # A key is a name even if it spells `null`.
                key = Text(getattr(event, "value", ""), key.span)
            if (name := key.key) in entries:
                entries[name] = entries[name][0], self._repeated(*entries[name], key, value, depth)
            else:
                entries[name] = key, value
        span = next(iter(entries.values()))[0].span if entries else self._span(start)
        if "<<" in entries:
            self._inherit(entries, *entries.pop("<<"))
        return Entries(tuple(entries.values()), span)

    def _repeated(self, first: Text, kept: Node, key: Text, value: Node, depth: int) -> Node:
        """What a second section declares is kept as well, which spares an error at each use of it."""
        help = "keep one of them, or rename the other"
        if depth == 1 and isinstance(kept, Entries) and isinstance(value, Entries):
            help, taken = "move the lines below this one to the first", {name.key for name, _ in kept.entries}
            kept = Entries((*kept.entries, *(pair for pair in value.entries if pair[0].key not in taken)), kept.span)
        self.report.error("duplicate-key", f"`{key.value}` is already given at {first.span}", key.span, help)
        return kept

    def _inherit(self, entries: dict[str, tuple[Text, Node]], key: Text, inherited: Node) -> None:
        for source in inherited.items if isinstance(inherited, Items) else (inherited,):
            if not isinstance(source, Entries):
                self.report.error("wrong-shape", "`<<` takes a mapping", key.span, "write `<<: *name`")
                continue
            for entry in source.entries:
                entries.setdefault(entry[0].key, entry)
