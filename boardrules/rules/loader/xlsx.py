"""Reads the cells of an XLSX workbook as text.

Libraries give an empty cell for `#REF!` and for a formula that was never calculated, which would drop a rule in
silence, or they fill the whole rectangle out to the furthest cell. This keeps only filled cells, and counts them.
"""

import io
import posixpath
import re
import zipfile
import zlib
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache, cached_property
from typing import TypeAlias
from xml.parsers import expat

from boardrules.rules.loader.sheets import MAX_CELLS, MAX_ROWS, UNCALCULATED
from boardrules.rules.loader.yaml_documents import MAX_FILE_SIZE

Cells: TypeAlias = dict[int, dict[int, str]]
"""By row from 1, then by column from 0."""
Attributes: TypeAlias = dict[str, str]

MAX_UNPACKED = 32 * 2**20
MAX_TAGS = 3_000_000
LAST_COLUMN = 16_383

_DEEPEST = 64
_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_PROLOGUE = re.compile(rb"""(?i)<\?xml version=.1\.0.(?: encoding=.utf-8.)?(?: standalone=.\w+.)? *\?>|<[a-z]""")
_PLAIN_TEXT = rb'<t(?: xml:space="preserve")?>([^<&]*+)</t>'
_PLAIN_STRING = re.compile(rb"<si>%b</si>" % _PLAIN_TEXT)
_PLAIN_CELL = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?: s="([0-9]+)")?(?:(?: t="([ns])")?(?:/>|><v>([^<&]++)</v></c>)'
    rb'| t="inlineStr"><is>%b</is></c>)' % _PLAIN_TEXT
)
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_DATE_FORMATS = frozenset(map(str, (*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59))))
_LITERALS = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].')


class Unreadable(Exception):
    """Its argument is the cause."""


class TooLarge(Exception):
    """Its argument is the limit that was passed."""


@contextmanager
def _damage_told() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, ValueError, RuntimeError):
        raise Unreadable("it is damaged, or is not an XLSX workbook") from None


class Workbook:
    """Raises `Unreadable` or `TooLarge`."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Unreadable("it has a password, or is in the old XLS format")
        self._size = self._tags = 0
        self._read: dict[str, Cells] = {}
        with _damage_told():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._members = {member.filename.replace("\\", "/").lower(): member for member in self._archive.filelist}
            main = next(iter(path for _, kind, path in self._links("") if kind == "officeDocument"), "")
            links, sheets = self._links(main), self._elements(main, "sheet")
            paths, parts = {id: path for id, _, path in links}, {kind: path for _, kind, path in links}
            self._paths = {sheet["name"]: paths[_link_of(sheet)] for sheet in sheets}
            self.visible = [sheet["name"] for sheet in sheets if sheet.get("state", "visible") == "visible"]
            self._strings = self._shared(parts["sharedStrings"]) if "sharedStrings" in parts else []
            self._dates = self._date_styles(parts["styles"]) if "styles" in parts else set[str]()

    @property
    def names(self) -> list[str]:
        return list(self._paths)

    def cells(self, name: str) -> Cells:
        if name not in self._read:
            with _damage_told():
                sheet = _Sheet(self._strings, self._dates)
                self._parse(self._paths[name], sheet.start, sheet.end, _PLAIN_CELL, sheet.plain)
                self._read[name] = sheet.cells
        return self._read[name]

    def _unpacked(self, path: str) -> bytes:
        member = self._members[path.lower()]
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError
        self._size += member.file_size
        if self._size > MAX_UNPACKED:
            raise TooLarge(f"unpack to at most {MAX_UNPACKED // 2**20} MiB of cells")
        with self._archive.open(member) as packed:
            data = packed.read(member.file_size)
        self._tags += data.count(b"<")
        if self._tags > MAX_TAGS:
            raise TooLarge(f"have at most {MAX_TAGS:,} XML tags, which empty but formatted cells also use")
        return data

    def _parse(
        self,
        path: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str, str], None],
        plain: re.Pattern[bytes] | None = None,
        take: Callable[[re.Match[bytes]], None] = lambda found: None,
    ) -> None:
        """Tells each element by its name without a prefix, and at its end the text that it holds.

        Elements that match `plain` go to `take` whole, which is several times quicker.
        """
        text: list[str] = []
        depth = 0

        def opened(name: str, attributes: Attributes) -> None:
            nonlocal depth
            if (depth := depth + 1) > _DEEPEST:
                raise ValueError
            text.clear()
            start(name.rpartition(":")[2], attributes)

        def closed(name: str) -> None:
            nonlocal depth
            depth -= 1
            end(name.rpartition(":")[2], "".join(text))
            text.clear()

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text.append, _refuse_entities
        data, done = self._unpacked(path), 0
        for found in plain.finditer(data) if plain and _is_ordinary(data) else ():
            if found.start() > done:
                parser.Parse(data[done : found.start()], False)
            take(found)
            done = found.end()
        parser.Parse(data[done:], True)

    def _elements(self, path: str, wanted: str) -> list[Attributes]:
        found: list[Attributes] = []
        self._parse(path, lambda name, each: found.append(each) if name == wanted else None, lambda name, text: None)
        return found

    def _links(self, path: str) -> list[tuple[str, str, str]]:
        """The id, kind and path of each part that a part refers to."""
        folder, name = posixpath.split(path)
        return [
            (
                link["Id"],
                link["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for link in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        ]

    def _shared(self, path: str) -> list[str]:
        strings, runs = list[str](), _Runs()

        def end(name: str, text: str) -> None:
            if name == "si":
                strings.append(runs.take())
            else:
                runs.end(name, text)

        self._parse(
            path, lambda name, _: None, end, _PLAIN_STRING, lambda found: strings.append(_unescaped(found[1].decode()))
        )
        return strings

    def _date_styles(self, path: str) -> set[str]:
        formats, styles, dates = set(_DATE_FORMATS), list[str](), set[str]()

        def start(name: str, attributes: Attributes) -> None:
            if name == "numFmt" and re.search("(?i)[ymdhs]", _LITERALS.sub("", attributes["formatCode"][:255])):
                formats.add(attributes["numFmtId"])
            elif name == "cellXfs":
                styles.clear()
            elif name == "xf":
                styles.append(attributes.get("numFmtId", "0"))

        def end(name: str, text: str) -> None:
            if name == "cellXfs":
                dates.update(str(index) for index, format in enumerate(styles) if format in formats)

        self._parse(path, start, end)
        return dates


def _is_ordinary(xml: bytes) -> bool:
    """Whether it is UTF-8, and every `<` in it starts a tag."""
    return bool(_PROLOGUE.match(xml)) and b"<!" not in xml and xml.find(b"<?", 1) < 0


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def _refuse_entities(*declaration: object) -> None:
    raise ValueError


def _link_of(sheet: Attributes) -> str:
    return next((value for key, value in sheet.items() if key.endswith(":id")), "")


class _Runs:
    """Text whose stretches are formatted differently. A reading aid, which follows it, is not part of it."""

    def __init__(self) -> None:
        self._runs: list[str] = []

    def end(self, name: str, text: str) -> None:
        if name == "t":
            self._runs.append(text)
        elif name == "rPh":
            del self._runs[-1:]

    def take(self) -> str:
        text, self._runs = "".join(self._runs), []
        return _unescaped(text)


class _Sheet:
    def __init__(self, strings: list[str], dates: set[str]) -> None:
        self.cells: Cells = {}
        self._strings, self._dates, self._runs = strings, dates, _Runs()
        self._row = self._column = self._count = self._letters = 0
        self._cell: Attributes = {}
        self._value: str | None = None
        self._is_formula = False

    def start(self, name: str, attributes: Attributes) -> None:
        if name == "c":
            self._cell, self._value, self._is_formula = attributes, None, False
            self._row, self._column = _place(attributes["r"]) if "r" in attributes else (self._row, self._column + 1)
        elif name == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
        elif name == "mergeCell":
            self._merge(*attributes["ref"].partition(":")[::2])

    def end(self, name: str, text: str) -> None:
        if name == "v":
            self._value = text
        elif name == "c":
            if (shown := self._shown()).strip():
                self._put(self._row, self._column, shown)
        elif name == "f":
            self._is_formula = True
        else:
            self._runs.end(name, text)

    def plain(self, cell: re.Match[bytes]) -> None:
        column, row, style, kind, value, text = cell.groups()
        self._row, self._column = int(row), _column(column)
        if text:
            shown = _unescaped(text.decode())
        elif value:
            shown = (
                self._strings[int(value)] if kind == b"s" else self._number(value.decode(), style and style.decode())
            )
        else:
            return
        if shown.strip():
            self._put(self._row, self._column, shown)

    def _shown(self) -> str:
        kind, value = self._cell.get("t", "n"), self._value
        if kind == "inlineStr":
            return self._runs.take()
        if not value:
            return UNCALCULATED if self._is_formula and (value is None or kind != "str") else ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "yes" if value in ("1", "true") else "no"
        if kind != "n":
            return value
        return self._number(value, self._cell.get("s"))

    def _number(self, value: str, style: object) -> str:
        number = float(value)
        if style in self._dates and 0 <= number < 2_900_000:
            return (date(1899, 12, 30) + timedelta(number)).isoformat()
        return value if value.isdecimal() else f"{number:.15g}"

    def _put(self, row: int, column: int, text: str) -> None:
        if row < 1 or not 0 <= column <= LAST_COLUMN:
            raise ValueError
        self.cells.setdefault(row, {})[column] = text
        self._count, self._letters = self._count + 1, self._letters + len(text)
        if self._count > MAX_CELLS or len(self.cells) > MAX_ROWS:
            raise TooLarge(f"have at most {MAX_ROWS:,} filled rows and {MAX_CELLS:,} filled cells in a sheet")
        if self._letters > MAX_FILE_SIZE // 2:
            raise TooLarge(f"have at most {MAX_FILE_SIZE // 2**21} MiB of text in a sheet")

    @cached_property
    def _columns(self) -> list[int]:
        """Those that have anything in them. Merges are listed after all cells."""
        return sorted(set[int]().union(*self.cells.values()))

    def _merge(self, first: str, last: str) -> None:
        """A lone cell that is merged across others' columns is a title. One over several rows says the same of each."""
        (top, column), (bottom, right) = _place(first), _place(last or first)
        if not (text := self.cells.get(top, {}).get(column)):
            return
        if len(self.cells[top]) == 1 and bisect(self._columns, right) > bisect(self._columns, column):
            del self.cells[top]
        else:
            for row in range(top + 1, bottom + 1):
                self._put(row, column, text)


def _place(reference: str) -> tuple[int, int]:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError
    return int(found[2]), _column(found[1].encode())


@cache
def _column(letters: bytes) -> int:
    column = 0
    for letter in letters:
        column = column * 26 + letter - 64
    return column - 1
