"""Rewrites numbers, flags and lists, as people and spreadsheets type them, into rule text."""

import re
from decimal import Decimal

from boardrules.errors import Report
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.yaml_documents import read_yaml

_WHOLE = re.compile(r"\+?(-?[0-9]+)(?:[.,](?:0{1,2}|0{4,})|\.)?")
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]{1,15})?[eE][+-]?[0-9]{1,2}")
_BRACKETED = re.compile(r"\([0-9]+\)")
_WIDE_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:[.,' ][0-9]{3})+")
_SURELY_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:(?:['\u2019 \u2009\u202f][0-9]{3})+|([.,])[0-9]{3}(?:\1[0-9]{3})+)")
"""No fraction is written with a space, an apostrophe, or the same mark twice."""
_FRACTION = re.compile(r"-?[0-9]*[.,][0-9]+")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}|[0-9]{1,2}-[A-Z][a-z]{2}")
_RANGE = re.compile("[0-9]+[-\u2013/][0-9]+")
_FLAGS = {
    **dict.fromkeys(("yes", "true", "y", "x", "1", "1.0", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}"), "yes"),
    **dict.fromkeys(("no", "false", "n", "0", "0.0"), "no"),
    # A spreadsheet writes its own flags to a CSV file in its user's language.
    **dict.fromkeys(("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), "yes"),
    **dict.fromkeys(("falsch", "faux", "falso", "onwaar"), "no"),
}
_PLAIN_LIST = re.compile(r"(?i)(?!if\b)[\w\s',;-]*")


def as_number(text: Text, report: Report) -> Text | None:
    """None if it is not clear which whole number is meant."""
    written = text.value.strip().translate(_WIDE_DIGITS)
    if _EXPONENT.fullmatch(written):
        written = f"{Decimal(written).normalize():f}"
    elif _SURELY_GROUPED.fullmatch(written):
        written = _ungrouped(written)
    if whole := _WHOLE.fullmatch(written):
        return text if whole[1] == text.value else Text(whole[1], text.span)
    if _GROUPED.fullmatch(written):
        why, help = "could be a fraction or thousands", f"for thousands, write `{_ungrouped(written)}`"
    elif _DATE.fullmatch(written):
        why, help = "is a date", "a spreadsheet turns `2-4` into a date: format the cell as a number, and type one"
    elif _FRACTION.fullmatch(written):
        why, help = "is not a whole number", "write a whole number"
    elif text.span.cell and _BRACKETED.fullmatch(written):
        why, help = "could be a negative number, as accounts write them", "write it with `-`, or without the brackets"
    elif text.span.cell and _RANGE.fullmatch(written):
        why, help = "could be a range or a sum", "write one number, or one for each player count: `{2: 1, 3-4: 2}`"
    else:
        return text
    column = text.span.cell.rpartition(", ")[2]
    report.error(
        "bad-value", f"`{written}` {why}", text.span, help, cause=column and f"{text.span.file} {column} {why}"
    )
    return None


def _ungrouped(written: str) -> str:
    return re.sub("[^-0-9]", "", written)


def as_flag(text: Text) -> Text:
    return Text(_FLAGS[text.key], text.span) if text.key in _FLAGS else text


def as_list(text: Text) -> Text:
    """In a cell, semicolons and line breaks part plain words as commas do."""
    if text.span.cell and _PLAIN_LIST.fullmatch(text.value):
        return Text(re.sub("[;\n]", ",", text.value), text.span, text.source_map)
    return text


def unfolded(cell: Text, report: Report) -> Node | None:
    """A cell holds a setting by player count as YAML does, in braces. None if that cannot be read."""
    if not (cell.span.cell and cell.value.startswith("{")):
        return cell
    mistakes = Report()
    tree = read_yaml(cell.value, cell.span.file, mistakes)
    if tree is None or mistakes.failed:
        help = "write one value for each player count, as in `{2: 1, 3-4: 2}`"
        report.error("bad-value", "what is in these braces cannot be read", cell.span, help)
        return None
    return _placed(tree, cell)


def _placed(node: Node, cell: Text) -> Node:
    match node:
        case Text():
            return _within(node, cell)
        case Items():
            return Items(tuple(_placed(item, cell) for item in node.items), cell.span)
        case Entries():
            return Entries(tuple((_within(key, cell), _placed(value, cell)) for key, value in node.entries), cell.span)


def _within(text: Text, cell: Text) -> Text:
    start = sum(len(line) + 1 for line in cell.value.split("\n")[: text.span.line - 1]) + text.span.column - 1
    return Text(text.value, cell.locate(start, start + text.span.length))
