"""Reads YAML into nodes that know their positions, explains its syntax errors, and writes mappings as YAML.

The tree is built from the parser's events, because PyYAML's own loaders guess types, let the last of
two equal keys win, and put no bound on nesting or on aliases. The limits and the clean-up that hold for
every text file are here too.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from numbers import Number
from typing import Any
from unicodedata import normalize

import yaml
from attrs import Factory, define

from boardrules.errors import Report, suggest
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.spans import Span

_SourceMapEntry = tuple[int, int, int]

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
    if _has_too_many_lines(cleaned):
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
            _report_syntax(error, cleaned.split("\n"), file, report)
    except (ValueError, OverflowError) as error:  # PyYAML without its C parser, on `"\UFFFFFFFF"`
        report.error("yaml-syntax", f"this is not valid YAML: {error}", Span(file), "check its escapes")
    except _Refusal as refusal:
        report.error(*refusal.args)
    return None


def _document(text: str, file: str, report: Report) -> Node:
    """Parses a file. If a colon between curled quotes makes that fail, they are straightened for a second try."""
    try:
        return _TreeBuilder(text, file, report).document()
    except yaml.MarkedYAMLError:
        if (straightened := _CURLED_COLON.sub(r'\1"\2"', text)) == text:
            raise
    return _TreeBuilder(straightened, file, report).document()


def _has_too_many_lines(text: str) -> bool:
    """Bounds the number of values without parsing: nearly every value follows one of the signs counted."""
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
class _TreeBuilder:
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
        self._note_depth(depth + 1, event)
        if type(event) is yaml.MappingStartEvent:
            return self._mapping(event, depth + 1)
        items = []
        while type(item := self.loader.get_event()) is not yaml.SequenceEndEvent:
            items.append(self._node(item, depth + 1))
        return Items(tuple(items), self._span(event))

    def _note_depth(self, depth: int, event: Any) -> None:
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
                return _located_scalar(value, "", self.text[start.index : end.index], span).part(1, len(value) - 1)
            if not value or (start.line == end.line and end.column - start.column == len(value)):
                return Text(value, span)
        return _located_scalar(value, event.style or "", self.text[start.index : end.index], span)

    def _alias(self, event: Any, depth: int) -> Node:
        span = self._span(event, len(event.anchor) + 1)
        if event.anchor not in self.anchored:
            help = suggest(event.anchor, self.anchored, "if the `*` is part of the text, put it in quotes")
            raise _Refusal("unknown-alias", f"nothing complete above is marked `&{event.anchor}`", span, help)
        node, size, height = self.anchored[event.anchor]
        self._note_depth(depth + height, event)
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


_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*(?:\s|#.*)*)*")
_REWRITTEN = {
    "": re.compile(r"[ \t\n]+"),
    "'": re.compile(r"''|[ \t\n]+"),
    '"': re.compile(r"\\\n[ \t\n]*|\\(?:x..|u.{4}|U.{8}|.)|[ \t\n]+"),
}


def _located_scalar(value: str, style: str, written: str, start: Span) -> Text:
    """The scalar that is `written` from `start` on, with a source map entry wherever YAML dropped or changed text."""
    properties = _PROPERTIES.match(written)
    skipped = properties.group() if properties else ""
    line, column = _past(skipped, start.line, start.column)
    written = written[len(skipped) :]
    if style in ("|", ">"):
        source_map = _block_source_map(value, written, line)
    else:
        source_map = _flow_source_map(style, written[1:-1] if style else written, line, column + len(style))
    if not source_map:
        return Text(value, start)
    first_line = len(value.split("\n", 1)[0])
    resumes = next((offset for offset, later, _ in source_map if later > source_map[0][1]), first_line)
    length = len(value[: min(first_line, resumes)].rstrip())
    span = Span(start.file, source_map[0][1], source_map[0][2], max(1, length))
    return Text(value, span, tuple(source_map) if len(source_map) > 1 else ())


def _past(written: str, line: int, column: int) -> tuple[int, int]:
    if breaks := written.count("\n"):
        return line + breaks, len(written) - written.rindex("\n")
    return line, column + len(written)


def _block_source_map(value: str, written: str, line: int) -> list[_SourceMapEntry]:
    """Each line of a block appears in its value unchanged but for the margin, whether folded or not."""
    rows = written.split("\n")[1:]
    first_written = next((row for row in rows if row.strip(" ")), "")
    first_kept = next((row for row in value.split("\n") if row.strip(" ")), "")
    if not first_kept:
        return []
    margin = _indent(first_written) - _indent(first_kept)
    source_map: list[_SourceMapEntry] = []
    end = 0
    for number, row in enumerate(rows, line + 1):
        if (kept := row[margin:]) and (offset := value.find(kept, end)) >= 0:
            blanks = range(end + bool(source_map), offset)
            source_map += [(blank, number - (offset - blank), 1) for blank in blanks]
            source_map.append((offset, number, margin + 1))
            end = offset + len(kept)
    return source_map


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip(" "))


def _flow_source_map(style: str, written: str, line: int, column: int) -> list[_SourceMapEntry]:
    source_map = [(0, line, column)]
    offset = end = 0
    for found in _REWRITTEN[style].finditer(written):
        if not found.group().strip(" \t"):
            continue
        offset += found.start() - end + _length_in_value(found.group())
        line, column = _past(written[end : found.end()], line, column)
        end = found.end()
        if source_map[-1][0] == offset:
            source_map.pop()
        source_map.append((offset, line, column))
    return source_map


def _length_in_value(rewritten: str) -> int:
    blank_lines = rewritten.count("\n") - 1
    return blank_lines if rewritten.startswith("\\\n") else max(1, blank_lines)


_QUOTE_IT = "put the whole value in quotes, or write `|` after the key and the text on the lines below"
_ALIGN_IT = "indent the keys of one mapping, and the dashes of one list, by the same number of spaces"
_INNER_COLON = re.compile(r"\s*(?:- +)*[^\s:#][^:#]*: +[^\s\"'\[{].*?:(?: |$)")
_TYPED_SLOT = re.compile(r"[^:\"']*<[^<>:]*: [^<>]*>")
_ROUND = re.compile(r"^[^:]*: +\([\w ]+: ")
_SIGN_FIRST = re.compile(r"\s*(?:- +)*[^\s:#][^:#]*: +(?P<sign>[-?@`%*&!|>\"'\[{,])")


def _report_syntax(error: yaml.MarkedYAMLError, lines: list[str], file: str, report: Report) -> None:
    problem, context = error.problem or "this cannot be read", error.context or ""
    # What was left open is noticed lines later, but has to be mended where it starts.
    left_open = any(word in context for word in ("simple key", "flow sequence", "flow mapping")) or (
        "quoted scalar" in context and "escape" not in problem
    )
    mark = (error.context_mark if left_open else None) or error.problem_mark
    line = min(mark.line, len(lines) - 1) if mark else 0
    column = mark.column if mark else 0
    message, help = _explained(problem, context, lines[line], column)
    report.error("yaml-syntax", message, Span(file, line + 1, column + 1), help)


def _explained(problem: str, context: str, line: str, column: int) -> tuple[str, str]:
    margin = line[: len(line) - len(line.lstrip())]
    if "\t" in margin or line[column : column + 1] == "\t":
        return "YAML does not allow a tab here", "indent with spaces, not tabs"
    if line.lstrip().startswith("```"):
        return "this line is Markdown, not YAML", "delete it, and the one that closes it"
    if line.startswith("{\\rtf"):
        return "this file is rich text, not YAML", "save it as plain text; in TextEdit, choose `Make Plain Text`"
    if "escape" in problem or "hex" in problem:
        return "a backslash in double quotes starts an escape", "use single quotes, or double the backslash"
    if "quoted scalar" in context:
        return "this quote is never closed", "close it where the text ends"
    if "flow sequence" in context or "flow mapping" in context:
        closer = "]" if "sequence" in context else "}"
        return (
            f"this bracket is not closed by `{closer}` where expected",
            "separate its items with commas, and put quotes around any that has a comma, colon or bracket",
        )
    if "simple key" in context:
        return "this line is not a `key: value` pair", "put `: ` after the key, or indent text that runs on"
    if "mapping values" in problem:
        if _TYPED_SLOT.match(line):
            return (
                "a key cannot hold `: ` unless it is quoted",
                'put the key in quotes, as in `"give <target: player>":`',
            )
        if _ROUND.search(line):
            return "round brackets do not hold keys", "write `{` and `}` in their place"
        if _INNER_COLON.match(line):
            return "a value cannot hold `: ` unless it is quoted", _QUOTE_IT
        return (
            "this key is inside the text that starts on an earlier line",
            "check the indentation and the `: ` above; text of several lines needs `|` after its key",
        )
    if line[:column].rstrip().endswith("}"):
        return "this follows a `}` that has ended the value", "start a new line here, or move it inside the braces"
    if column > len(margin) and (found := _SIGN_FIRST.match(line)):
        return f"YAML gives a meaning to the `{found['sign']}` that starts this value", _QUOTE_IT
    if "block" in context and column == len(margin):
        return "this line does not line up with those above it", _ALIGN_IT
    return f"this is not valid YAML: {problem}", _QUOTE_IT


_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_NO_FOLDING = 2**30


def dumped(mapping: Mapping[Any, Any]) -> str:
    """A mapping as YAML text. Raises `ValueError` if it holds what a file could not."""
    start = yaml.StreamStartEvent(), yaml.DocumentStartEvent()
    events = [*start, *_events(mapping, 0), yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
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
