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
from datetime import date, timedelta
from functools import cached_property
from typing import Any, cast
from xml.etree.ElementTree import Element, iterparse

from openpyxl.cell.text import Text as RichText
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from boardrules.rules.loader.sheets import LAST_COLUMN, MAX_CELLS, MAX_ROWS, UNCALCULATED, Cells, TooLarge, Unreadable
from boardrules.rules.loader.yaml_documents import MAX_FILE_SIZE

MAX_UNPACKED = 32 * 2**20
MAX_TAGS = 3_000_000

_DEEPEST = 64
_MAIN = f"{{{SHEET_MAIN_NS}}}"
_ROW, _CELL, _TEXT, _RUN = (_MAIN + name for name in ("row", "c", "t", "r"))
_DOCTYPE = re.compile(rb"(?s)(?:[^<]++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE")
# openpyxl does not know the built-in formats of East Asian dates.
_DATE_FORMATS = frozenset((*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)))
_LITERALS = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].')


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
        self._read: dict[str, Cells] = {}
        with _as_unreadable():
            self._package = package = _Package(data)
            main = package.links("")["officeDocument"]
            links, sheets = package.links(main), [sheet.attrib for sheet in package.elements(main, "sheet")]
            self._paths = {one["name"]: links[one[key]] for one in sheets for key in one if key.endswith("}id")}
            self.names = list(self._paths)
            self.visible = [sheet["name"] for sheet in sheets if sheet.get("state", "visible") == "visible"]
            self._strings = [_plain_text(text) for text in package.elements(links.get("sharedStrings"), "si")]
            self._date_styles = _date_styles(package.elements(links.get("styles"), "numFmt", "cellXfs"))

    def cells(self, name: str) -> Cells:
        if name not in self._read:
            with _as_unreadable():
                self._read[name] = self._cells(self._paths[name])
        return self._read[name]

    def _cells(self, path: str) -> Cells:
        grid, parser = _Grid(), WorkSheetParser(io.BytesIO(), self._strings, data_only=True)
        for element in self._package.elements(path, "c", "mergeCell", opening="row"):
            if element.tag == _CELL:
                grid.put(*self._cell(parser, element))
            elif element.tag == _ROW:
                parser.parse_row(cast(Any, element))
            else:
                corners = element.attrib["ref"].split(":")
                grid.merge(*coordinate_to_tuple(corners[0]), *coordinate_to_tuple(corners[-1]))
        return grid.cells

    def _cell(self, parser: WorkSheetParser, element: Element) -> tuple[int, int, str]:
        """A cell's row, column and text."""
        kind = element.get("t", "n")
        if kind != "s":  # Values are asked for as they are stored: openpyxl refuses some, such as `NaN` and `true`.
            element.set("t", "str")
        cell = parser.parse_cell(element)
        text: Any = cell["value"] or ""
        if kind == "inlineStr":
            text = "".join(map(_plain_text, element.findall(f"{_MAIN}is")))
        elif not text:
            has_result = kind == "str" and element.find(f"{_MAIN}v") is not None
            text = UNCALCULATED if element.find(f"{_MAIN}f") is not None and not has_result else ""
        elif kind == "b":
            text = "yes" if text in ("1", "true") else "no"
        elif kind == "n":
            text = _number(text, cell["style_id"] in self._date_styles)
        return cell["row"], cell["column"], text


def _plain_text(element: Element) -> str:
    """A string without the fonts of its runs, and without the reading aid that may follow it."""
    if len(element) == 1 and element[0].tag == _TEXT:  # Most strings, and many times quicker.
        return unescape(element[0].text or "")
    for parent in (element, *element):
        parent[:] = [child for child in parent if child.tag in (_TEXT, _RUN)]
    text: Any = RichText.from_tree(cast(Any, element))
    return unescape(text.content)


def _date_styles(elements: Iterator[Element]) -> set[int]:
    formats, styles = set(_DATE_FORMATS), list[int]()
    for element in elements:
        if element.tag == f"{_MAIN}cellXfs":
            styles = [int(style.get("numFmtId", 0)) for style in element.findall(f"{_MAIN}xf")]
        elif re.search("(?i)[ymdhs]", _LITERALS.sub("", element.attrib["formatCode"][:255])) and not styles:
            # A format that comes after the styles belongs to conditional formatting.
            formats.add(int(element.attrib["numFmtId"]))
    return {index for index, format in enumerate(styles) if format in formats}


def _number(stored: str, is_date: bool) -> str:
    number = float(stored)
    if is_date and 0 <= number < 2_900_000:
        return (date(1899, 12, 30) + timedelta(number)).isoformat()
    return stored if stored.isdecimal() else f"{number:.15g}"


class _Grid:
    """The filled cells of one sheet, within the limits. Its methods count columns from 1, as openpyxl does."""

    def __init__(self) -> None:
        self.cells: Cells = {}
        self._count = self._letters = 0

    def put(self, row: int, column: int, text: str) -> None:
        if not text.strip():
            return
        if row < 1 or column - 1 > LAST_COLUMN:
            raise ValueError("a cell is outside the sheet")
        self.cells.setdefault(row, {})[column - 1] = text
        self._count, self._letters = self._count + 1, self._letters + len(text)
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
                self.put(row, left, text)
