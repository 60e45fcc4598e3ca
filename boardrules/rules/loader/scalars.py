"""Works out where each character of a YAML scalar stands in its file."""

import re

from boardrules.rules.loader.nodes import Text
from boardrules.spans import Span

_Anchor = tuple[int, int, int]

_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*(?:\s|#.*)*)*")
_REWRITTEN = {
    "": re.compile(r"[ \t\n]+"),
    "'": re.compile(r"''|[ \t\n]+"),
    '"': re.compile(r"\\\n[ \t\n]*|\\(?:x..|u.{4}|U.{8}|.)|[ \t\n]+"),
}


def placed(value: str, style: str, written: str, start: Span) -> Text:
    """The scalar that is `written` from `start` on, with anchors wherever YAML dropped or changed text."""
    properties = _PROPERTIES.match(written)
    skipped = properties.group() if properties else ""
    line, column = _past(skipped, start.line, start.column)
    written = written[len(skipped) :]
    if style in ("|", ">"):
        anchors = _block_anchors(value, written, line)
    else:
        anchors = _flow_anchors(style, written[1:-1] if style else written, line, column + len(style))
    if not anchors:
        return Text(value, start)
    first_line = len(value.split("\n", 1)[0])
    resumes = next((offset for offset, later, _ in anchors if later > anchors[0][1]), first_line)
    length = len(value[: min(first_line, resumes)].rstrip())
    span = Span(start.file, anchors[0][1], anchors[0][2], max(1, length))
    return Text(value, span, tuple(anchors) if len(anchors) > 1 else ())


def _past(written: str, line: int, column: int) -> tuple[int, int]:
    if breaks := written.count("\n"):
        return line + breaks, len(written) - written.rindex("\n")
    return line, column + len(written)


def _block_anchors(value: str, written: str, line: int) -> list[_Anchor]:
    """Each line of a block appears in its value unchanged but for the margin, whether folded or not."""
    rows = written.split("\n")[1:]
    first_written = next((row for row in rows if row.strip(" ")), "")
    first_kept = next((row for row in value.split("\n") if row.strip(" ")), "")
    if not first_kept:
        return []
    margin = _indent(first_written) - _indent(first_kept)
    anchors: list[_Anchor] = []
    end = 0
    for number, row in enumerate(rows, line + 1):
        if (kept := row[margin:]) and (offset := value.find(kept, end)) >= 0:
            blanks = range(end + bool(anchors), offset)
            anchors += [(blank, number - (offset - blank), 1) for blank in blanks]
            anchors.append((offset, number, margin + 1))
            end = offset + len(kept)
    return anchors


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip(" "))


def _flow_anchors(style: str, written: str, line: int, column: int) -> list[_Anchor]:
    anchors = [(0, line, column)]
    offset = end = 0
    for found in _REWRITTEN[style].finditer(written):
        if not found.group().strip(" \t"):
            continue
        offset += found.start() - end + _length_in_value(found.group())
        line, column = _past(written[end : found.end()], line, column)
        end = found.end()
        if anchors[-1][0] == offset:
            anchors.pop()
        anchors.append((offset, line, column))
    return anchors


def _length_in_value(rewritten: str) -> int:
    blank_lines = rewritten.count("\n") - 1
    return blank_lines if rewritten.startswith("\\\n") else max(1, blank_lines)
