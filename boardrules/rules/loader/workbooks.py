"""Finds the sheets that are meant in a workbook, and keeps them as text, so that a save can carry them.

That text is JSON. `sheets` has the filled cells of each sheet in use, as `[row, [column, text], ...]`, and `chosen`
says which of them each mention of the workbook means. `marks` has some cells' row, column and `Marks`.
"""

import json
from itertools import islice
from typing import TYPE_CHECKING, Any

from attrs import Factory, define

from boardrules.errors import Report, quoted, suggest
from boardrules.rules.loader.file_keys import sheet_named
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.loader.sheet_columns import HEADER_WITHIN, Row, letters
from boardrules.rules.loader.sheet_mappings import SheetMapping
from boardrules.rules.loader.sheets import (
    LAST_COLUMN,
    MAX_CELLS,
    MAX_ROWS,
    Cells,
    Marked,
    Marks,
    TooLarge,
    Unreadable,
    report_too_many,
)
from boardrules.rules.loader.yaml_documents import FORBIDDEN, MAX_FILE_SIZE, normalised, report_too_large
from boardrules.spans import Span

if TYPE_CHECKING:
    from boardrules.rules.loader.workbook_cells import Workbook


@define
class WorkbookExtract:
    """The sheets of one workbook that a game uses. The others stay out of its saves."""

    _data: bytes | None
    _workbook: "Workbook | None" = None
    _chosen: dict[str, str] = Factory(dict)
    _sheets: dict[str, Cells] = Factory(dict)
    _marks: dict[str, list[list[object]]] = Factory(dict)

    def take(self, mapping: SheetMapping, report: Report) -> None:
        """Adds the sheet that a reference means."""
        # openpyxl takes longer to import than most games take to load.
        from boardrules.rules.loader.workbook_cells import Workbook

        kind, reference = mapping.kind, mapping.file
        if self._data is None:
            return
        try:
            self._workbook = self._workbook or Workbook(self._data)
            if (name := _choose(self._workbook, mapping, report)) is not None:
                self._sheets[name] = self._workbook.cells(name)
                if marks := self._workbook.marks(name):
                    self._marks[name] = [[*place, *some] for place, some in marks.items()]
                self._chosen[_mention(kind, reference)] = name
        except Unreadable as error:
            self._data, help = None, "open it, and save it again as an `.xlsx` workbook without a password"
            report.error("bad-workbook", f"this workbook cannot be read: {error}", reference.span, help)
        except TooLarge as error:
            self._data, help = None, "copy the pieces to a new workbook, or split them among several"
            report.error("file-too-large", f"a workbook may {error}", reference.span, help)

    def text(self) -> str:
        sheets = {name: [[row, *cells[row].items()] for row in sorted(cells)] for name, cells in self._sheets.items()}
        return json.dumps(
            {"chosen": self._chosen, "sheets": sheets} | ({"marks": self._marks} if self._marks else {}),
            separators=(",", ":"),
        )


def _mention(kind: Text, reference: Text) -> str:
    return f"{kind.key}#{sheet_named(reference)}"


def _choose(workbook: "Workbook", mapping: SheetMapping, report: Report) -> str | None:
    """The sheet named after `#`, or else after the piece type, or else the only one that lists anything."""
    names, kind, reference = workbook.names, mapping.kind, mapping.file
    if asked := sheet_named(reference):
        if (found := next((name for name in names if plain(name) == plain(asked)), None)) is None:
            report.error("unknown-sheet", f"there is no sheet `{asked}`", reference.span, suggest(asked, names))
        return found
    spellings = (kind.key, f"{kind.key}s", f"{kind.key}es", f"{kind.key[:-1]}ies")
    named = [name for name in workbook.visible if plain(name) in spellings]
    filled = [] if named else [name for name in workbook.visible if workbook.cells(name)]
    found_in = {name: _headings_in(workbook.cells(name), mapping) for name in filled}
    likely = named or [name for name in filled if 0 < found_in[name] == max(found_in.values())] or (filled or names)[:1]
    if len(likely) == 1:
        return likely[0]
    if not likely:
        raise Unreadable("it has no sheets")
    help = f"say which, as in `{reference.value.strip()}#{likely[0]}`"
    report.error("unknown-sheet", f"several sheets could list `{kind.value}`: {quoted(likely)}", reference.span, help)
    return None


def _headings_in(cells: Cells, mapping: SheetMapping) -> int:
    texts = (plain(text) for row in islice(cells.values(), HEADER_WITHIN) for text in row.values())
    return len(mapping.headings.intersection(texts))


def extract_rows(text: str, file: str, mapping: SheetMapping, report: Report) -> tuple[list[Row], Span] | None:
    """The filled rows of one sheet of an extract, and its place. None if a mistake keeps it from being read."""
    if len(text) > 4 * MAX_FILE_SIZE:
        report_too_large(Span(file), report)
        return None
    if text.count("[") > 3 * MAX_CELLS:
        report_too_many(Span(file), report)
        return None
    try:
        extract = json.loads(text)
        name = extract["chosen"][_mention(mapping.kind, mapping.file)]
        sheet = _cells(extract["sheets"][name])
        marks = dict(map(_marks, dict(extract.get("marks", {})).get(name, ())))
    except (ValueError, TypeError, LookupError, RecursionError):
        report.error("bad-workbook", "the copy of this workbook is damaged", Span(file), "load the game's folder")
        return None
    rows = [_row(number, cells, marks, file, name, report) for number, cells in sheet.items()]
    return [row for row in rows if row.cells], Span(file, 1, 1, 1, f"sheet `{name}`", ("", 0))


def _cells(rows: Any) -> Cells:
    """The cells of one sheet of an extract, validated, since a save may have been edited."""
    found: Cells = {number: dict(cells) for number, *cells in rows}
    for number, row in found.items():
        if type(number) is not int or len(found) > MAX_ROWS:
            raise ValueError
        if not all(type(at) is int and 0 <= at <= LAST_COLUMN and type(text) is str for at, text in row.items()):
            raise ValueError
    return found


def _marks(data: object) -> tuple[tuple[int, int], Marks]:
    match data:
        case [int(row), int(column), str(shown), str(struck), bool(adds_up)]:
            return (row, column), Marks(FORBIDDEN.sub("", normalised(shown)).strip(), struck, adds_up)
    raise ValueError


def _row(
    number: int, cells: dict[int, str], marks: dict[tuple[int, int], Marks], file: str, sheet: str, report: Report
) -> Row:
    texts = {}
    for column, written in cells.items():
        if value := normalised(written).strip():
            place = f"sheet `{sheet}`, row {number}, column {letters(column)}"
            text = texts[column] = Text(value, Span(file, number, column + 1, len(value), place, (value, 0)))
            if marks and (number, column) in marks:
                texts[column] = Marked(value, text.span, marks=marks[number, column])
            if found := FORBIDDEN.search(value):
                message = f"the invisible character U+{ord(found[0]):04X} is not allowed"
                report.error("bad-character", message, text.locate(*found.span()), "delete it")
    return Row(number, texts)
