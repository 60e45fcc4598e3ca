"""Works out, from a sheet alone, the fields of its pieces and the mapping that reads it as it is."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from attrs import Factory, define

from boardrules import LoadError, UsageError
from boardrules.errors import Report, quoted
from boardrules.rules.loader.delimited import delimited_rows
from boardrules.rules.loader.encodings import decoded
from boardrules.rules.loader.file_keys import DELIMITED, WORKBOOKS, has_ending
from boardrules.rules.loader.literals import as_flag
from boardrules.rules.loader.nodes import Text
from boardrules.rules.loader.sheet_columns import Row, is_count, letters, likely_header, likely_name
from boardrules.rules.loader.sheet_mappings import OWN_KEYS, ROW_NUMBER, SheetMapping
from boardrules.rules.loader.sheets import (
    DASHES,
    TooLarge,
    Unreadable,
    as_shown,
    is_remark,
    label_of,
    telling_apart,
    total_rows,
)
from boardrules.rules.loader.workbooks import WorkbookExtract, extract_rows
from boardrules.rules.loader.yaml_documents import MAX_FILE_SIZE
from boardrules.rules.parser.vocabulary import PRONOUNS, RESERVED, WORD
from boardrules.spans import Span

_TAKEN = (
    *OWN_KEYS,
    *PRONOUNS,
    *RESERVED,
    "card",
    "deck",
    "hand",
    "table",
    "score",
    "played",
    "play",
    "player",
    "round",
)
_RENAMED = {"text": "card text", "name": "other-name", "copies": "copies-noted"}
_NOT_PRINTED = re.compile(r"(?:\w+ )?(?:notes?|comments?|to ?do|status|id)")
_WHOLE = re.compile(r"(?:0|-?[1-9][0-9]{0,8})(?:\.0)?")


@define
class Survey:
    type: str
    file: str
    """With `#` and the sheet, where a workbook has several."""
    fields: dict[str, str] = Factory(dict)
    """The declaration of each."""
    columns: dict[str, list[str]] = Factory(dict)
    ignored: list[str] = Factory(list)
    hidden: list[str] = Factory(list)
    """The fields that are the designer's own notes."""
    cells: dict[str, list[str]] = Factory(dict)
    """What each field of text holds."""
    has_names: bool = False


def survey(path: Path, tab: str = "") -> list[Survey]:
    """One for a CSV file, and one for each of a workbook's sheets that names pieces."""
    if not has_ending(path.name, (*DELIMITED, *WORKBOOKS)):
        raise UsageError(f"`{path}` is not a sheet that can be read: save it as `.csv`, `.tsv` or `.xlsx`")
    try:
        if path.stat().st_size > MAX_FILE_SIZE:
            raise UsageError(f"`{path}` is larger than {MAX_FILE_SIZE // 2**20} MiB: split it")
        data = path.read_bytes()
        files = [path.name] if has_ending(path.name, DELIMITED) else _sheets(path.name, data, tab)
    except (OSError, Unreadable, TooLarge) as error:
        cause = f"a workbook may {error}" if isinstance(error, TooLarge) else getattr(error, "strerror", error)
        raise UsageError(f"`{path}` cannot be read: {cause}") from None
    found = [one for file in files if (one := _survey(file, _rows(path.name, file, data)))]
    likely = [one for one in found if one.has_names] or found
    if not likely:
        raise UsageError(f"`{path}` has no rows under a row of headings")
    if len(likely) > 1 and not likely[0].has_names:
        raise UsageError(f"several sheets could list the cards: name one of {quoted(one.file for one in likely)}")
    for one in likely if len(likely) > 1 else ():
        one.type = _unused(f"{_word(one.file.partition('#')[2]) or 'other'}-card", [each.type for each in likely])
    return likely


def _sheets(name: str, data: bytes, tab: str) -> list[str]:
    from boardrules.rules.loader.workbook_cells import Workbook

    tabs = [tab] if tab else Workbook(data).visible
    return [f"{name}#{one}" for one in tabs] if tab or len(tabs) > 1 else [name]


def _rows(name: str, file: str, data: bytes) -> list[Row]:
    report, mapping = Report(), SheetMapping(Text("card", Span(name)), Text(file, Span(name)))
    if has_ending(name, DELIMITED):
        text, is_whole = decoded(data, name, report)
        rows, texts = delimited_rows(text, name, mapping, report) if is_whole else None, {name: text}
    else:
        extract = WorkbookExtract(data)
        extract.take(mapping, report)
        found = None if report.failed else extract_rows(extract.text(), name, mapping, report)
        rows, texts = found[0] if found else None, {}
    if report.failed or rows is None:
        raise LoadError(report.diagnostics(texts))
    return rows


def _survey(file: str, rows: list[Row]) -> Survey | None:
    rows = [row for row in rows if not is_remark(row, ()) or (len(row.cells) > 1 and likely_name(row) is not None)]
    header = likely_header(rows)
    rows = [row for row in rows if header and row.number > header.number and row.cells != header.cells]
    if not header or not rows:
        return None
    filled = {column for row in rows for column in row.cells}
    table = _own_columns(header, filled)
    name = likely_name(Row(header.number, {column: header.cells[column] for column in table if column in filled}))
    found = Survey("card", file, has_names=name is not None)
    found.ignored += (_reference(header, column) for column in sorted({*filled, *header.cells} - {*table}))
    unnamed = [row for row in rows if name is not None and name not in row.cells]
    found.ignored += dict.fromkeys(label for row in unnamed if (label := label_of(row)) != f"row {row.number}")
    rows = [row for row in rows if (name in row.cells if name is not None else row.cells.keys() & table)]
    totals = {row.number: row for row, is_sure in total_rows(rows, [name]) if is_sure}
    found.ignored += dict.fromkeys(map(label_of, totals.values()))
    rows = [row for row in rows if row.number not in totals]
    cells = {
        at: [row.cells[at] for row in rows if at in row.cells and row.cells[at].value not in DASHES] for at in table
    }
    counts = [
        column
        for column in table
        if column != name and (header.cells[column].key == "copies" or is_count(header.cells[column], cells[column]))
    ]
    copies = min(counts, key=lambda at: _rank(header.cells[at], cells[at]), default=None)
    others = [column for column in table if column not in (name, copies) and header.cells[column].value[0] != "#"]
    found.columns["name"] = _name(header, rows, name, [column for column in others if cells[column]])
    if copies is not None:
        found.columns["copies"] = [_reference(header, copies)]
    for column in others:
        _add_field(found, header, column, cells[column])
    return found


def _rank(heading: Text, cells: Sequence[Text]) -> tuple[bool, bool]:
    """A sort key for columns that could be the copies."""
    return heading.key != "copies", not is_count(heading, cells, surely=True)


def _own_columns(header: Row, filled: set[int]) -> list[int]:
    """Those with headings, but for a second table: that stands past an empty column, and repeats a heading."""
    columns = list(header.cells)
    for at, column in enumerate(columns):
        if at and column - 1 not in filled and column - 1 not in header.cells:
            left, right = ({header.cells[one].key for one in side} for side in (columns[:at], columns[at:]))
            if left & right:
                return columns[:at]
    return columns


def _reference(header: Row, column: int) -> str:
    heading = header.cells.get(column)
    is_unique = heading and sum(other.key == heading.key for other in header.cells.values()) == 1
    return heading.value if heading and is_unique else f"column {letters(column)}"


def _name(header: Row, rows: list[Row], name: int | None, others: list[int]) -> list[str]:
    if name is None:
        first = others[0] if others else None
        is_full = first is not None and all(
            first in row.cells and not row.cells[first].key[:1].isdigit() for row in rows
        )
        name = telling_apart(rows, [], others[:1]) if is_full else None
        return [ROW_NUMBER if name is None else _reference(header, name)]
    if len({as_shown(row.cells[name]).key for row in rows}) == len(rows):
        return [_reference(header, name)]
    second = telling_apart(rows, [name], others[:50])
    return [_reference(header, name), ROW_NUMBER if second is None else _reference(header, second)]


def _add_field(found: Survey, header: Row, column: int, cells: list[Text]) -> None:
    heading, reference = header.cells[column], _reference(header, column)
    if found.columns["name"] == [reference]:
        return
    word = _RENAMED.get(heading.key) or _word(heading.key) or f"column-{letters(column).lower()}"
    others = [cell.key for at, cell in header.cells.items() if at != column and cell.key != heading.key]
    field = _unused(f"{word}-value" if word in _TAKEN else word, [*found.fields, *others])
    if field != heading.key or reference != heading.value or is_count(heading, cells, surely=True):
        found.columns[field] = [reference]
    if cells and all(_WHOLE.fullmatch(as_shown(cell).value) and _WHOLE.fullmatch(cell.value) for cell in cells):
        found.fields[field] = "{type: number, default: 0}"
    elif any(cell.key != "x" for cell in cells) and all(
        as_flag(cell).key in ("yes", "no") and not cell.key[0].isdigit() for cell in cells
    ):
        found.fields[field] = "flag"
    else:
        found.fields[field], found.cells[field] = "text", [cell.value for cell in cells]
    found.hidden += [field] * bool(_NOT_PRINTED.fullmatch(heading.key))


def _word(heading: str) -> str:
    """A heading as a name that rule text can use."""
    words = re.findall(r"[^\W_]+", re.sub(r"[\W_]+(?=\d)", "", heading.casefold()))[:6]
    name = ("-" if RESERVED.intersection(words) else " ").join(words)
    name = f"value{name}" if name[:1].isdigit() else name
    return name if all(map(WORD.fullmatch, name.split())) else ""


def _unused(word: str, taken: Sequence[str]) -> str:
    return next(name for number in count(1) if (name := f"{word}{number}" if number > 1 else word) not in taken)
