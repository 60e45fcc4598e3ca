"""Reads CSV and TSV. The `csv` module cannot say where a cell stands, and passes over a quote that is never closed."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from boardrules.errors import Report
from boardrules.rules.loader.nodes import Text
from boardrules.rules.loader.sheet_columns import HEADER_WITHIN, Row, header_of, letters, likely_header
from boardrules.rules.loader.sheet_mappings import SheetMapping
from boardrules.rules.loader.sheets import MAX_CELLS, MAX_ROWS, report_too_many
from boardrules.rules.loader.yaml_documents import clean_text
from boardrules.spans import Span

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'(?i)"?sep=([^\w\n" ])"?[,;\t ]*\n')
_SAMPLE = 50_000
_RESUMES = re.compile(r'\n|""')


def delimited_rows(text: str, file: str, mapping: SheetMapping, report: Report) -> list[Row] | None:
    """The filled rows of a file, or None if a mistake keeps it from being read."""
    if (cleaned := clean_text(text, file, report)) is None:
        return None
    start, separator = _dialect(cleaned, file, mapping)
    body = cleaned[start:]
    if _has_too_many_rows(body, separator) or _has_too_many_cells(body, separator):
        report_too_many(Span(file), report)
        return None
    unclosed: list[Span] = []
    rows = list(_rows(body, separator, file, 2 if start else 1, unclosed))
    if unclosed:
        help = 'close it where the cell ends; a quote inside a quoted cell is written twice, as `""`'
        report.error("csv-syntax", "this quote is not closed at the end of a cell", unclosed[0], help)
        return None
    return rows


def _dialect(text: str, file: str, mapping: SheetMapping) -> tuple[int, str]:
    """Where the rows start, and the sign between their cells."""
    declared = _DECLARED.match(text)
    return (declared.end(), declared[1]) if declared else (0, _separator(text[:_SAMPLE], file, mapping))


def _separator(sample: str, file: str, mapping: SheetMapping) -> str:
    """The separator that gives the most headings. Counting signs would be misled by the commas of rule text."""

    def headings(separator: str) -> tuple[int, int]:
        rows = list(islice(_rows(sample, separator, file, 1, []), HEADER_WITHIN))
        found = header_of(rows, mapping)
        if found and (known := {cell.key for cell in found.cells.values()} & mapping.headings):
            return len(known), len(found.cells)
        # With no heading to go by, it is the one that parts the most rows evenly.
        header = likely_header(rows)
        return 0, sum(row.width == header.width != 1 for row in rows) if header else 0

    usual = "\t" if file.lower().endswith(".tsv") else ","
    return max(usual + _SEPARATORS, key=headings)


def _has_too_many_rows(text: str, separator: str) -> bool:
    rows = re.finditer(rf'(?=[^{re.escape(separator)}\s])(?:[^"\n]++|"[^"]*+"|")++', text)
    return text.count("\n") >= MAX_ROWS and any(islice(rows, MAX_ROWS, None))


def _has_too_many_cells(text: str, separator: str) -> bool:
    sign = re.escape(separator)
    cells = re.finditer(rf'"(?:[^"]++|"")*+"|[^{sign}\s][^{sign}\n]*+', text)
    return text.count(separator) + text.count("\n") >= MAX_CELLS and any(islice(cells, MAX_CELLS, None))


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    sign = re.escape(separator)
    ends = rf"(?= *+(?:[{sign}\n]|\Z))"
    quoted = rf'"((?:[^"]++|"")*+)"{ends}'
    # A word processor curls the quotes. They only count as quotes where they hold a cell together.
    curled = rf"\u201c([^\u201c\u201d{sign}\n]*+{sign}[^\u201c\u201d\n]*+)\u201d{ends}"
    return re.compile(rf"([{sign}\s]*+)(?:{quoted}|{curled}|([^{sign}\n]++)|\Z)")


def _rows(text: str, separator: str, file: str, line: int, unclosed: list[Span]) -> Iterator[Row]:
    number, column, line_start, cells = 1, 0, 0, dict[int, Text]()
    for found in _cell_pattern(separator).finditer(text + "\n"):
        gap, kind = found[1], found.lastindex or 1
        if breaks := gap.count("\n"):
            if cells:
                yield Row(number, cells, column + gap.count(separator, 0, gap.index("\n")) + 1)
            number, line, column, cells = number + breaks, line + breaks, 0, {}
            line_start = found.start() + gap.rindex("\n") + 1
        if kind == 1:
            return
        column += gap.count(separator, gap.rfind("\n") + 1)
        written, place = found[kind], f"row {number}, column {letters(column)}"
        span = Span(file, line, found.start(kind) - line_start + 1, len(written.rstrip()) or 1, place)
        if kind == 4:
            if written[0] == '"' and written.count('"') % 2:
                unclosed.append(Span(file, line, span.column, 1, place))
            cells[column] = Text(written.rstrip(), span)
            continue
        if written.strip():
            cells[column] = _unquoted(written, span)
        if "\n" in written:
            line, line_start = line + written.count("\n"), found.start(kind) + written.rindex("\n") + 1


def _unquoted(written: str, start: Span) -> Text:
    if not _RESUMES.search(written) and not written[0].isspace():
        return Text(written.rstrip(), start)
    source_map, line, margin = [(0, start.line, start.column)], start.line, -start.column
    dropped = 0
    for found in _RESUMES.finditer(written):
        if found[0] == "\n":
            line, margin = line + 1, found.start()
        else:
            dropped += 1
        source_map.append((found.end() - dropped, line, found.end() - margin))
    value = written.replace('""', '"')
    return Text(value, start, tuple(source_map)).part(len(value) - len(value.lstrip()), len(value.rstrip()))
