"""Tells once that a sheet's column does not hold what its heading was taken for, in place of once for each row."""

import re
from collections.abc import Iterable

from boardrules.errors import Report
from boardrules.rules.loader.nodes import Entries, Text
from boardrules.rules.loader.sheet_columns import Heading
from boardrules.rules.loader.sheets import HOOK_STARTS
from boardrules.spans import Span

_FEWEST = 3
_TOLD_ONCE = ("failed-formula", "struck-out")


def join_errors(pieces: Iterable[Entries], abilities: Iterable[str], report: Report) -> None:
    """Where most cells of a column have an error, keeps the first, with help on reading the column as plain text."""
    columns: dict[tuple[Span, str], tuple[Text, list[Text]]] = {}
    for piece in pieces if report.failed else ():
        for key, cell in piece.entries:
            if isinstance(cell, Text) and cell.span.cell and cell.value and key.key != "name":
                columns.setdefault((key.span, key.key), (key, []))[1].append(cell)
    failed = {(found.file, found.cell) for found in report.errors if found.code not in _TOLD_ONCE}
    starts = "|".join([*HOOK_STARTS, *(f"{re.escape(name)}:" for name in abilities)])
    for key, cells in columns.values():
        wrong = [cell for cell in cells if (cell.span.file, cell.span.cell) in failed]
        is_prose = key.key == "text" and not all(re.match(starts, cell.key) for cell in wrong)
        if 2 * len(wrong) >= len(cells) and (is_prose or len(wrong) >= _FEWEST):
            report.join({(cell.span.file, cell.span.cell) for cell in wrong}, _help(key))


def _help(key: Text) -> str:
    if key.key in ("copies", "starts in"):
        return ""
    if key.key != "text":
        return f"if the column is only to be printed, declare it under `fields` as `{key.key}: text`"
    line = key.line_to_read_as("flavour") if isinstance(key, Heading) else "`flavour` for `text` under `columns`"
    return f"if the column is prose, give the type the field `flavour: text`, and write {line}"
