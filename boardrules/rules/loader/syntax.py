"""Turns YAML's complaints into a position and advice that a designer can act on."""

import re

import yaml

from boardrules.errors import Report
from boardrules.spans import Span

_QUOTE_IT = "put the whole value in quotes, or write `|` after the key and the text on the lines below"
_ALIGN_IT = "indent the keys of one mapping, and the dashes of one list, by the same number of spaces"
_INNER_COLON = re.compile(r"\s*(?:- +)*[^\s:#][^:#]*: +[^\s\"'\[{].*?:(?: |$)")
_TYPED_SLOT = re.compile(r"[^:\"']*<[^<>:]*: [^<>]*>")
_ROUND = re.compile(r"^[^:]*: +\([\w ]+: ")
_SIGN_FIRST = re.compile(r"\s*(?:- +)*[^\s:#][^:#]*: +(?P<sign>[-?@`%*&!|>\"'\[{,])")


def report_syntax(error: yaml.MarkedYAMLError, lines: list[str], file: str, report: Report) -> None:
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
