"""Finds the row of headings in a sheet, and settles which key each column is read as."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from attrs import Factory, define, field, frozen

from boardrules.errors import Report, nearest, quoted, suggest
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.loader.sheet_mappings import OWN_KEYS, ROW_NUMBER, SheetMapping
from boardrules.spans import Span

HEADER_WITHIN = 100
"""How many filled rows are searched for the headings."""

_BY_LETTER = re.compile(r"column ([a-z]{1,3})")
_NAMES = re.compile(r"\b(?:name|cardname|title|titel|titre|t[ií]tulo|titolo|nom|nombre|nome|naam|nazwa)\b|^card$")
_SURE_COUNT = re.compile(
    r"\b(?:cop(?:y|ies|ias|ie)|qty|qnty|qt[eéd]|quant|quantit(?:y|ies|[eéà])|anzahl|aantal|antal|cantidad|quantidade"
    r"|exemplaires|duplicates|dupes|multiplicity|frequency|freq|how many|(?:in|per) deck|to print)\b"
    r"|^\W*(?:(?:card|deck|print|total) ?)?(?:count|cnt|amount|amt)\W*$"
    r"|(?:#|\b(?:no|nr|num|number)\b\.?) ?(?:of )?cards"
)
_POSSIBLE_COUNT = re.compile(
    r"[#x\xd7n]|(?:no|nr|nb|num|number|total|cards|pcs|menge|repeat|times|print)\.?|# .*|.* count"
)
_COUNT = re.compile(r"[x\xd7]? ?([0-9]{1,9})(?:[.,]0+)? ?[x\xd7]?")
_OTHER_WORDS = dict.fromkeys(
    ("rules", "rule", "effect", "effects", "ability", "abilities", "rules text", "card text"), "text"
)


@frozen
class Row:
    number: int
    cells: dict[int, Text]
    """Those that are filled, by column from 0, without the spaces around them."""
    width: int | None = None
    """In a text file, how many cells it has, filled or not."""


@frozen
class Heading(Text):
    """A column's heading as the key of its cells. It can say how else the column could be read."""

    mapping: SheetMapping = field(eq=False, repr=False, kw_only=True)

    def line_to_read_as(self, key: str) -> str:
        return self.mapping.line({key: [self.value]})

    @property
    def line_to_ignore(self) -> str:
        return self.mapping.line(ignore=[self.value])


@define
class Columns:
    header: Row
    keys: list[tuple[int, Text]] = Factory(list)
    """Each column that is read, from left to right, with its key. The name is apart."""
    name: list[int | None] = Factory(list)
    """The columns of the name, with None for the row's number."""
    settled: set[int] = Factory(set)
    """Those that the game maps or ignores."""


@cache
def letters(column: int) -> str:
    more, letter = divmod(column, 26)
    return (letters(more - 1) if more else "") + chr(ord("A") + letter)


def header_of(rows: Iterable[Row], mapping: SheetMapping) -> Row | None:
    """The row with the most known headings, and then the fullest: a title or a second table may have `name` too."""
    rows, wanted = list(rows), mapping.headings
    needed = {heading for heading in wanted if heading != ROW_NUMBER and not _BY_LETTER.fullmatch(heading)}
    known = {*wanted, *mapping.keys, *(one.key for one in mapping.ignored)}

    def likeness(row: Row) -> tuple[int, int, int]:
        keys = {cell.key for cell in row.cells.values()}
        return len(keys & needed), len(keys & known), len(row.cells)

    best = max(rows, key=likeness, default=None)
    if best is None or likeness(best)[0]:
        return best
    return None if needed else best if likeness(best)[1] else likely_header(rows)


def likely_header(rows: Sequence[Row]) -> Row | None:
    """With no heading to go by: a row of words with one such as `Title`, or else the first as wide as the table."""
    rows = rows[:HEADER_WITHIN]
    widths = sorted(map(_width, rows))
    usual = max(widths[len(widths) // 2], min(2, widths[-1])) if rows else 0
    early = [row for row in rows if 2 * len(row.cells) > usual][:5]
    named = [row for row in early if likely_name(row) is not None and not _numbers_in(row)]
    worded = [row for row in early if 2 * _numbers_in(row) < len(row.cells)]
    # A line such as `Name, Pond` above the table is narrower than the headings.
    fullest = max((len(row.cells) for row in early), default=0)
    wide = (row for row in worded if 4 * len(row.cells) > 3 * fullest and not _numbers_in(row))
    return (
        max(named, key=lambda row: len(row.cells), default=None) or next(wide, None) or next(iter(worded or rows), None)
    )


def _width(row: Row) -> int:
    """How many cells it has before a gap, past which a second table may stand."""
    return next((at for at, (one, other) in enumerate(pairwise(row.cells), 1) if other - one > 1), len(row.cells))


def _numbers_in(row: Row) -> int:
    return sum(
        not any(map(str.isalpha, cell.value)) and any(map(str.isdigit, cell.value)) for cell in row.cells.values()
    )


def likely_name(header: Row) -> int | None:
    """The column whose heading is most like `name`."""
    keys = {column: cell.key for column, cell in header.cells.items() if len(cell.value) < 30}
    exact = (column for word in ("name", "card name", "title", "card title") for column in keys if keys[column] == word)
    files = re.compile("file|image|art|picture|icon|set|deck")
    worded = (column for column, key in keys.items() if _NAMES.search(key) and not files.search(key))
    close = (column for column, key in keys.items() if nearest("name", [key], 1, 0.76) or _is_typo(key, "name"))
    return next((column for some in (exact, worded, close) for column in some), None)


def report_no_header(rows: Sequence[Row], mapping: SheetMapping, whole: Span, report: Report) -> None:
    header = likely_header(rows)
    if header and mapping.name_headings != {"name"}:
        resolve(header, mapping, report)
        return
    if header and (column := likely_name(header)) is not None:
        meant = header.cells[column]
        span, help = meant.span, f"if `{meant.value}` holds the names, write {mapping.line({'name': [meant.value]})}"
    elif header:
        span, line = next(iter(header.cells.values())).span, mapping.line({"name": [ROW_NUMBER]})
        help = f"say which of the headings holds the names, or number the pieces, as in {line}"
    else:
        span, help = whole, "the sheet is empty: put in a row of headings, with `name` among them, and save it"
    report.error("missing-header", "no column is headed `name`", span, help)


def resolve(header: Row, mapping: SheetMapping, report: Report) -> Columns | None:
    """None if a column that is asked for cannot be found."""
    columns, is_whole = Columns(header), True
    for written in mapping.ignored:
        columns.settled.update(_matches(header, written))
    ignored = set(columns.settled)
    for key, headings in mapping.columns.items():
        for written in headings:
            found = _matches(header, written)
            found = [column for column in found if column not in ignored] or found
            if key.key == "name" and written.key == ROW_NUMBER and not found:
                columns.name.append(None)
            elif len(found) != 1:
                _report_unmatched(header, written, found, report)
                is_whole = False
            elif key.key == "name":
                columns.name += found
            else:
                columns.keys.append((found[0], key))
                columns.settled.add(found[0])
    _add_unmapped(columns, mapping, report)
    columns.keys.sort(key=lambda pair: pair[0])
    if is_whole and not columns.name:
        report_no_header([header], mapping, Span(next(iter(header.cells.values())).span.file), report)
    return columns if is_whole and columns.name else None


def _matches(header: Row, written: Text) -> list[int]:
    found = [column for column, cell in header.cells.items() if plain(cell.value.removeprefix("'")) == written.key]
    if not found and (lettered := _BY_LETTER.fullmatch(written.key)):
        return [sum((ord(letter) - 96) * 26**place for place, letter in enumerate(lettered[1][::-1])) - 1]
    return found or [column for column, cell in header.cells.items() if cell.key == written.key]


def _report_unmatched(header: Row, written: Text, found: list[int], report: Report) -> None:
    if found:
        ways = [f"column {letters(column)}" for column in found]
        help = f"say which, with one of {quoted(ways)} in place of the heading"
        report.error("duplicate-key", f"several columns are headed `{written.value}`", written.span, help)
    else:
        help = suggest(written.value, (" ".join(cell.value.split()) for cell in header.cells.values()))
        report.error("missing-header", f"no column is headed `{written.value}`", written.span, help)


def _add_unmapped(columns: Columns, mapping: SheetMapping, report: Report) -> None:
    """Other columns go by their own headings. A part of the name does too, if a field is called so."""
    mapped, seen, parts = {key.key for key in mapping.columns}, dict[str, Text](), set(columns.name)
    for column, cell in columns.header.cells.items():
        heading = Heading(cell.value, cell.span, cell.source_map, mapping=mapping)
        if column in columns.settled or cell.value.startswith("#"):
            continue
        if column in parts and (cell.key in (*OWN_KEYS, *mapped) or cell.key not in mapping.keys):
            continue
        if cell.key in mapped:
            message = f"the column `{cell.value}` is not read, since `columns` takes `{cell.key}` from another"
            report.warn("unknown-column", message, cell.span, f"map it to a field, or write {heading.line_to_ignore}")
        elif (first := seen.setdefault(cell.key, cell)) is not cell:
            message = f"`{cell.value}` is already the heading at {first.span.cell}"
            help = f"leave one out with {mapping.line(ignore=[f'column {letters(column)}'])}, or map it by that letter"
            report.error("duplicate-key", message, cell.span, help)
        elif cell.key == "name":
            columns.name.append(column)
        else:
            columns.keys.append((column, heading))


def is_count(heading: Text, cells: Sequence[Text], surely: bool = False) -> bool:
    """Whether a column looks like how many there are of each piece, and not like their serial numbers."""
    if not cells or len(heading.value) > 60:
        return False
    if _SURE_COUNT.search(heading.key):  # Whatever their form, as in `3.00E+00` or `{2: 1, 3: 2}`.
        return 2 * sum(any(map(str.isdigit, cell.value)) for cell in cells) >= len(cells)
    numbers = [int(found[1]) for cell in cells if (found := _COUNT.fullmatch(cell.key))]
    if 2 * len(numbers) < len(cells):
        return False
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    is_serial = (steps <= {1} and (numbers[0] == 1 or len(numbers) > 2)) or len(set(numbers)) == len(numbers) > 5
    is_possible = _POSSIBLE_COUNT.fullmatch(heading.key) and (len(heading.key) < 3 or heading.key[0] != "#")
    return not surely and not is_serial and bool(is_possible) and max(numbers) < 1000


def warn_of_counts(columns: Columns, rows: Sequence[Row], mapping: SheetMapping, report: Report) -> None:
    """Without a column of copies there is one of each piece, which nobody might notice."""
    if any(near_miss(key.key, mapping.keys) == "copies" for _, key in columns.keys):
        return
    for column, heading in columns.header.cells.items():
        cells, is_field = [row.cells[column] for row in rows if column in row.cells], heading.key in mapping.keys
        if column in columns.settled or column in columns.name or not is_count(heading, cells, surely=is_field):
            continue
        other = f"`{heading.key}: {heading.value}` under `columns`" if is_field else "its heading under `ignore`"
        help = f"did you mean `copies`? Write {mapping.line({'copies': [heading.value]})}; if not, put {other}"
        message = f"the column `{heading.value}` is not read as copies, so there is one of each piece"
        report.warn("unknown-column", message, heading.span, help)
        if not is_field:
            columns.keys = [pair for pair in columns.keys if pair[0] != column]


@lru_cache(maxsize=256)
def near_miss(key: str, known: tuple[str, ...]) -> str | None:
    """The key that a heading was surely meant to be. Short words need the second test: `rset` is unlike `rest`."""
    bare = re.sub(r"\(.*\)|[\W\d]", "", key[:200])
    close = nearest(key, known, 1, 0.8) or [name for name in known if _is_typo(bare, re.sub(r"\W", "", name))]
    return next(iter(close), None)


def _is_typo(written: str, meant: str) -> bool:
    """Whether one letter was added, dropped or changed, or two were swapped."""
    if written == meant or min(len(written), len(meant)) < 3:
        return written == meant
    at = next((at for at, pair in enumerate(zip(written, meant, strict=False)) if pair[0] != pair[1]), None)
    if at is None:
        return abs(len(written) - len(meant)) == 1
    one, other = written[at:], meant[at:]
    changed = one[1:] == other[1:] and len(meant) > 3
    return changed or one[1:] == other or one == other[1:] or one[1::-1] + one[2:] == other


def column_advice(heading: Text, known: Sequence[str], meant: str | None = None) -> str:
    """Help for a column whose heading is none of a type's keys."""
    meant = meant or _OTHER_WORDS.get(heading.key) or next(iter(nearest(heading.key, known, 1, 0.7)), None)
    start = f"did you mean `{meant}`?" if meant else f"the columns are {quoted(known)}."
    if not isinstance(heading, Heading):
        return f"{start} If not, put `#` before its heading to mark it as notes"
    mapped = f" To read it, write {heading.line_to_read_as(meant or 'FIELD')}."
    return f"{start}{mapped} To leave it out, put `#` before its heading, or write {heading.line_to_ignore}"
