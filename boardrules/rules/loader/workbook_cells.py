"""Gets the filled cells of an XLSX workbook as text, with openpyxl. Import this only when a workbook is read.

It calls openpyxl's readers for the parts that it needs, and not `load_workbook`. That fills the rectangle out to the
furthest cell, cannot tell an uncalculated formula from an empty cell, and refuses a whole workbook for one font,
filter or chart that it does not expect.
"""

import io
import re
import zipfile
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, cast
from xml.etree.ElementTree import Element, iterparse

from openpyxl.cell.text import Text as RichText
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from boardrules.rules.loader.number_formats import is_date_format, moment, shown
from boardrules.rules.loader.sheet_columns import letters
from boardrules.rules.loader.sheets import (
    LAST_COLUMN,
    MAX_CELLS,
    MAX_ROWS,
    UNCALCULATED,
    Cells,
    Marks,
    TooLarge,
    Unreadable,
)
from boardrules.rules.loader.yaml_documents import MAX_FILE_SIZE

MAX_UNPACKED = 32 * 2**20
MAX_TAGS = 3_000_000

_DEEPEST = 64
_MAIN = f"{{{SHEET_MAIN_NS}}}"
_ROW, _CELL, _TEXT, _RUN, _VALUE, _FORMULA = (_MAIN + name for name in ("row", "c", "t", "r", "v", "f"))
_DOCTYPE = re.compile(rb"(?s)(?:[^<]++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE")
# The first two are shown in the order of the reader's country. openpyxl does not know those of East Asian dates.
_FORMATS = {
    **BUILTIN_FORMATS,
    **dict.fromkeys((14, *range(27, 32), *range(34, 37), *range(50, 59)), "yyyy-mm-dd"),
    22: "yyyy-mm-dd h:mm",
    32: "h:mm",
    33: "h:mm:ss",
}
_ON = ("1", "true")
_SUM_ABOVE = re.compile(r"(?i)SUM\(\$?([A-Z]+)\$?[0-9]+:\$?\1\$?[0-9]+\)|SUBTOTAL\(.*")


class _Style(NamedTuple):
    format: str = "General"
    is_date: bool = False
    is_struck: bool = False


class _String(NamedTuple):
    text: str
    struck: frozenset[bool | None] = frozenset({None})
    """Whether each of its runs is struck out, with None for one that has its cell's font."""


_PLAIN, _NO_MARKS = _Style(), Marks()


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except TooLarge:
        raise
    except Exception as error:  # Neither zipfile nor openpyxl has one class for a damaged file.
        raise Unreadable("it is damaged, or is not an XLSX workbook") from error


class _Package:
    """The parts of a workbook's archive. Each that is read counts towards the limits."""

    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._archive.filelist}
        self._size = self._tags = 0

    def read(self, path: str) -> bytes:
        member = self._members[path.lower()]
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("other methods unpack without a bound")
        self._size += member.file_size
        if self._size > MAX_UNPACKED:
            raise TooLarge(f"unpack to at most {MAX_UNPACKED // 2**20} MiB of cells")
        with self._archive.open(member) as packed:
            data = packed.read(member.file_size)
        self._tags += data.count(b"<")
        if self._tags > MAX_TAGS:
            raise TooLarge(f"have at most {MAX_TAGS:,} XML tags, which empty but formatted cells also use")
        if _DOCTYPE.match(data.replace(b"\0", b"")):
            raise ValueError("entities expand without a bound")
        return data

    def links(self, path: str) -> dict[str, str]:
        """The paths of the parts that a part refers to, both by id and by kind."""
        links: Any = get_dependents(cast(zipfile.ZipFile, self), get_rels_path(path))  # type: ignore[no-untyped-call]
        return {name: link.Target for link in links for name in (link.Type.rpartition("/")[2], link.Id)}

    def elements(self, path: str | None, *whole: str, opening: str = "") -> Iterator[Element]:
        """Each element that is named in `whole`, and the bare start tag of each `opening`. None is kept afterwards."""
        wanted, opened, parents = {_MAIN + name for name in whole}, _MAIN + opening, list[Element]()
        for event, element in iterparse(io.BytesIO(self.read(path)), ("start", "end")) if path else ():
            if event == "end":
                parents.pop()
                if element.tag in wanted:
                    yield element
                    del parents[-1][:]
                continue
            parents.append(element)
            if len(parents) > _DEEPEST:
                raise ValueError("it nests too deeply")
            if not element.tag.startswith(_MAIN):  # Strict Open XML has the same names in another namespace.
                element.tag = _MAIN + element.tag.rpartition("}")[2]
            if element.tag == opened:
                yield Element(element.tag, element.attrib)


class Workbook:
    """The names and cells of a workbook's sheets. Raises `Unreadable` or `TooLarge`."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Unreadable("it has a password, or is in the old XLS format")
        self._read: dict[str, _Grid] = {}
        with _as_unreadable():
            self._package = package = _Package(data)
            main = package.links("")["officeDocument"]
            links, sheets = package.links(main), [sheet.attrib for sheet in package.elements(main, "sheet")]
            self._paths = {one["name"]: links[one[key]] for one in sheets for key in one if key.endswith("}id")}
            self.names = list(self._paths)
            self.visible = [sheet["name"] for sheet in sheets if sheet.get("state", "visible") == "visible"]
            self._strings = [_string(text) for text in package.elements(links.get("sharedStrings"), "si")]
            self._texts = [string.text for string in self._strings]
            self._styles = _styles(package.elements(links.get("styles"), "numFmt", "fonts", "cellXfs"))
            settings = {
                key: value for one in package.elements(main, "workbookPr", "calcPr") for key, value in one.items()
            }
            self._from_1904 = settings.get("date1904") in _ON
            self._is_stale = settings.get("fullCalcOnLoad") in _ON or settings.get("calcOnSave", "1") not in _ON

    def cells(self, name: str) -> Cells:
        return self._grid(name).cells

    def marks(self, name: str) -> dict[tuple[int, int], Marks]:
        """By row from 1 and column from 0, for the few cells that have any."""
        return self._grid(name).marks

    def _grid(self, name: str) -> "_Grid":
        if name not in self._read:
            with _as_unreadable():
                self._read[name] = self._read_grid(self._paths[name])
        return self._read[name]

    def _read_grid(self, path: str) -> "_Grid":
        grid, parser = _Grid(), WorkSheetParser(io.BytesIO(), self._texts, data_only=True)
        results: dict[tuple[int, int], str] = {}
        for element in self._package.elements(path, "c", "mergeCell", opening="row"):
            if element.tag == _CELL:
                row, column, text, marks = self._cell(parser, element)
                grid.put(row, column, text, marks)
                if self._is_stale and text.strip() and element.find(_FORMULA) is not None:
                    results[row, column] = element.findtext(_VALUE) or "0"
            elif element.tag == _ROW:
                parser.parse_row(cast(Any, element))
            else:
                corners = element.attrib["ref"].split(":")
                grid.merge(*coordinate_to_tuple(corners[0]), *coordinate_to_tuple(corners[-1]))
        # A program that cannot calculate stores 0 for every formula, and asks whatever opens the file to do it.
        for row, column in results if set(results.values()) == {"0"} else ():
            grid.put(row, column, UNCALCULATED, grid.marks.pop((row, column - 1), _NO_MARKS)._replace(shown=""))
        return grid

    def _cell(self, parser: WorkSheetParser, element: Element) -> tuple[int, int, str, Marks]:
        """A cell's row, column, text and marks."""
        kind, formula = element.get("t", "n"), element.find(_FORMULA)
        if kind != "s":  # Values are asked for as they are stored: openpyxl refuses some, such as `NaN` and `true`.
            element.set("t", "str")
        cell = parser.parse_cell(element)
        text: Any = cell["value"] or ""
        style, runs, seen = self._styles.get(cell["style_id"] or 0, _PLAIN), _String("").struck, ""
        if kind == "inlineStr":
            text, runs = _string(inner) if (inner := element.find(f"{_MAIN}is")) is not None else _String("")
        elif not text:
            has_result = kind == "str" and element.find(_VALUE) is not None
            text = UNCALCULATED if formula is not None and not has_result else ""
        elif kind == "s":
            runs = self._strings[int(element.findtext(_VALUE, ""))].struck
        elif kind == "b":
            text, seen = ("yes", "TRUE") if text in _ON else ("no", "FALSE")
        elif kind == "n":
            text, seen = self._number(text, style)
        struck = {style.is_struck if run is None else run for run in runs}
        found = _SUM_ABOVE.fullmatch(formula.text or "") if formula is not None else None
        adds_up = bool(found and found[1] in (None, letters(cell["column"] - 1)))
        if not (seen or adds_up or True in struck):
            return cell["row"], cell["column"], text, _NO_MARKS
        amount = "" if True not in struck else "part" if False in struck else "all"
        return cell["row"], cell["column"], text, Marks("" if seen == text else seen, amount, adds_up)

    def _number(self, stored: str, style: _Style) -> tuple[str, str]:
        """Its value, and how it is shown if it has a format."""
        number = float(stored)
        seen = "" if style.format == _PLAIN.format else shown(number, style.format, self._from_1904)
        if style.is_date and (when := moment(number, self._from_1904)):
            return when.date().isoformat(), seen
        return stored if stored.isdecimal() else f"{number:.15g}", seen


def _string(element: Element) -> _String:
    """A string without the fonts of its runs, and without the reading aid that may follow it."""
    if len(element) == 1 and element[0].tag == _TEXT:  # Most strings, and many times quicker.
        return _String(unescape(element[0].text or ""))
    fonts = [run.find(f"{_MAIN}rPr") for run in element.findall(_RUN) if run.findtext(_TEXT, "").strip()]
    struck = frozenset(None if font is None else _is_struck(font) for font in fonts)
    for parent in (element, *element):
        parent[:] = [child for child in parent if child.tag in (_TEXT, _RUN)]
    text: Any = RichText.from_tree(cast(Any, element))
    return _String(unescape(text.content), struck or frozenset({None}))


def _is_struck(font: Element) -> bool:
    return any(strike.get("val", "1") in _ON for strike in font.findall(f"{_MAIN}strike"))


def _styles(elements: Iterator[Element]) -> dict[int, _Style]:
    formats, struck, styles = dict(_FORMATS), set[int](), dict[int, _Style]()
    for element in elements:
        if element.tag == f"{_MAIN}fonts":
            struck = {index for index, font in enumerate(element) if _is_struck(font)}
        elif element.tag == f"{_MAIN}cellXfs":
            for index, style in enumerate(element.findall(f"{_MAIN}xf")):
                code = formats.get(int(style.get("numFmtId", 0)), _PLAIN.format)
                styles[index] = _Style(code, is_date_format(code), int(style.get("fontId", 0)) in struck)
        else:  # One that comes after the styles belongs to conditional formatting, and is never looked up.
            formats[int(element.attrib["numFmtId"])] = element.attrib["formatCode"]
    return styles


class _Grid:
    """The filled cells of one sheet, within the limits. Its methods count columns from 1, as openpyxl does."""

    def __init__(self) -> None:
        self.cells: Cells = {}
        self.marks: dict[tuple[int, int], Marks] = {}
        self._count = self._letters = 0

    def put(self, row: int, column: int, text: str, marks: Marks) -> None:
        if not text.strip():
            return
        if row < 1 or column - 1 > LAST_COLUMN:
            raise ValueError("a cell is outside the sheet")
        self.cells.setdefault(row, {})[column - 1] = text
        if marks != _NO_MARKS:
            self.marks[row, column - 1] = marks
        self._count, self._letters = self._count + 1, self._letters + len(text) + len(marks.shown)
        if self._count > MAX_CELLS or len(self.cells) > MAX_ROWS:
            raise TooLarge(f"have at most {MAX_ROWS:,} filled rows and {MAX_CELLS:,} filled cells in a sheet")
        if self._letters > MAX_FILE_SIZE // 2:
            raise TooLarge(f"have at most {MAX_FILE_SIZE // 2**21} MiB of text in a sheet")

    @cached_property
    def _columns(self) -> list[int]:
        """Those that have anything in them. Merges are listed after all cells."""
        return sorted(column + 1 for column in set[int]().union(*self.cells.values()))

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        """A lone cell that is merged across others' columns is a title. One over several rows says the same of each."""
        if not (text := self.cells.get(top, {}).get(left - 1)):
            return
        if len(self.cells[top]) == 1 and bisect(self._columns, right) > bisect(self._columns, left):
            del self.cells[top]
        else:
            for row in range(top + 1, bottom + 1):
                self.put(row, left, text, self.marks.get((top, left - 1), _NO_MARKS))
