"""Turns the rows of a CSV file or a workbook into a list of pieces, and checks its headings and failed formulas.

Columns go by their headings, never by their order.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from attrs import frozen

from boardrules.errors import Report, nearest, quoted
from boardrules.rules.loader.nodes import Entries, Items, Text
from boardrules.spans import Span

Cells: TypeAlias = dict[int, dict[int, str]]
"""The filled cells of a workbook's sheet: by row from 1, then by column from 0."""

LAST_COLUMN = 16_383
MAX_ROWS = 100_000
MAX_CELLS = 1_000_000
HEADER_WITHIN = 100
"""How many filled rows are searched for the headings."""
UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that was saved without its value."""

_SIGNS = "=+\\-@#\u2013\u2014\uff1d\uff0b\uff0d\uff20"
_NEEDS_ESCAPE = re.compile(f"(?!-[0-9]+$)'*[{_SIGNS}]")
_ESCAPED = re.compile(f"'+[{_SIGNS}]")
_DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")
_REMARK = re.compile(r"#(?:$|#|\s+[^\s0-9])|```\w*$")
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum|summe|gesamt)(?: \w+)?:?")


HOOK_STARTS = ("before ", "after ", "instead of ", "modify ")

# A CSV file has them in its author's language, as `#BEZUG!` or `#N/D`.
_FAILED = re.compile(
    r"#[\xa1\xbf]?[^\Wa-z][^\sa-z!?]{1,15}[!?]|#(?:\w/\w|NV)|(?:Err|Fehler|Erreur|Errore?|Erro) ?:5[0-9][0-9]"
)
_OTHER_WORDS = {
    **dict.fromkeys(("qty", "quantity", "count", "amount", "number", "copy"), "copies"),
    **dict.fromkeys(("rules", "rule", "effect", "effects", "ability", "abilities", "rules text", "card text"), "text"),
}


class Unreadable(Exception):
    """A workbook cannot be read. Its argument is the cause."""


class TooLarge(Exception):
    """A workbook passes a limit. Its argument says which."""


@frozen
class Row:
    number: int
    cells: dict[int, Text]
    """Those that are filled, by column from 0, without the spaces around them."""
    width: int | None = None
    """In a text file, how many cells it has, filled or not."""


class Escaped(Text):
    """A cell that was marked as text with a `'`, and so means just what it says."""


def escaped(value: str) -> str:
    """A cell that a spreadsheet shows as text, though it starts like a formula."""
    return f"'{value}" if _NEEDS_ESCAPE.match(value) else value


@cache
def letters(column: int) -> str:
    more, letter = divmod(column, 26)
    return (letters(more - 1) if more else "") + chr(ord("A") + letter)


def report_too_many(span: Span, report: Report) -> None:
    message = f"a sheet may have at most {MAX_ROWS:,} filled rows and {MAX_CELLS:,} filled cells"
    report.error("file-too-large", message, span, "split it, and name the parts in files under `include:`")


def header_of(rows: Iterable[Row]) -> Row | None:
    """The fullest row that has `name`, since a title above it may have that word too."""
    named = (row for row in rows if any(cell.key == "name" for cell in row.cells.values()))
    return max(named, key=lambda row: len(row.cells), default=None)


def pieces_in(rows: Sequence[Row], whole: Span, report: Report) -> Items | None:
    """One mapping for each row under the headings, or None if those cannot be made out."""
    rows = [row for row in rows if not _is_remark(row)]
    if (header := header_of(rows[:HEADER_WITHIN])) is None:
        _report_no_header(rows, whole, report)
        return None
    headings, unheaded = _headings(header, report), set[int]()
    pieces: list[Entries] = []
    for row in rows:
        if row.number <= header.number or row.cells == header.cells:
            continue
        for column in row.cells.keys() - header.cells.keys() - unheaded:
            unheaded.add(column)
            _report_unheaded(row.cells[column], header.width is not None and column >= header.width, report)
        if piece := _piece(row, headings, is_first=not pieces):
            pieces.append(piece)
    if len(pieces) > 2 and _is_total(pieces[-1], pieces[:-1]):
        help = "start the row with `# ` to leave it out; if it is a piece, move it up"
        report.error(
            "bad-value", "this row adds up those above it, and would be read as a piece", pieces.pop().span, help
        )
    if not pieces:
        help = "put a row for each piece under them, and save the file"
        report.warn("empty-sheet", "there is no piece under these headings", next(iter(headings.values())).span, help)
    return Items(tuple(pieces), whole)


def _is_total(last: Entries, others: Sequence[Entries]) -> bool:
    def number(piece: Entries, key: str) -> int:
        cell = piece.get(key)
        return int(cell.value) if isinstance(cell, Text) and re.fullmatch("-?[0-9]{1,18}", cell.value) else 0

    name = last.get("name")
    if not (isinstance(name, Text) and _TOTAL.fullmatch(name.key)):
        return False
    keys = (key.key for key, _ in last.entries)
    return any(0 != number(last, key) == sum(number(piece, key) for piece in others) for key in keys)


def _is_remark(row: Row) -> bool:
    first = next(iter(row.cells.values()))
    return bool(_REMARK.match(first.value)) and (len(row.cells) == 1 or (first.value != "#" and not header_of([row])))


def _headings(header: Row, report: Report) -> dict[int, Text]:
    headings: dict[int, Text] = {}
    seen: dict[str, Text] = {}
    for column, heading in header.cells.items():
        if heading.value.startswith("#"):
            continue
        if (first := seen.setdefault(heading.key, heading)) is heading:
            headings[column] = heading
        else:
            message = f"`{heading.value}` is already the heading at {first.span.cell}"
            help = "join the two columns, or put `#` before one heading to leave it out"
            report.error("duplicate-key", message, heading.span, help)
    return headings


def _piece(row: Row, headings: dict[int, Text], is_first: bool) -> Entries | None:
    entries = [
        (headings[column], _contents(cell, headings[column]))
        for column, cell in row.cells.items()
        if column in headings and cell.value not in _DASHES
    ]
    if not entries:
        return None
    span = entries[0][1].span
    if is_first:
        # The checker meets a column only in a piece, and must judge one that is empty all the way down.
        given = {key.key: cell for key, cell in entries}
        entries = [(key, given.get(key.key) or Text("", span)) for key in headings.values()]
    return Entries(tuple(entries), span)


def _contents(cell: Text, heading: Text) -> Text:
    if _ESCAPED.match(cell.value):
        rest = cell.part(1, len(cell.value))
        cell = Escaped(rest.value, rest.span, rest.source_map)
    if "\n" in cell.value and heading.key == "name":
        return Text(" ".join(cell.value.split()), cell.span)
    return cell


def _report_unheaded(cell: Text, is_beyond: bool, report: Report) -> None:
    if is_beyond:
        help = "put double quotes around a cell that has a comma or a semicolon in it, or add a heading"
        report.error("extra-cell", "this row has more cells than there are headings", cell.span, help)
    else:
        help = "give it a heading; one that starts with `#` is for notes"
        report.warn("unknown-column", "this column has no heading, so it is not read", cell.span, help)


def _report_no_header(rows: Sequence[Row], whole: Span, report: Report) -> None:
    cells = [cell for row in rows[:HEADER_WITHIN] for cell in list(row.cells.values())[:HEADER_WITHIN]]
    close = (
        cell for cell in cells if len(cell.value) < 30 and ("name" in cell.key or nearest("name", [cell.key], 1, 0.75))
    )
    if meant := next(close, None):
        span, help = meant.span, f"if `{meant.value}` holds the names, change it to `name`"
    else:
        span, help = cells[0].span if cells else whole, "put a row of headings above the pieces, with `name` among them"
    report.error("missing-header", "no column is headed `name`", span, help)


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


def hyphenated(pieces: Items, names: Collection[str]) -> Items:
    """A sheet in which a heading such as `Cycle Out` has the hyphens of the declared name that it spells."""
    spellings = {name.replace("-", " "): name for name in names}
    first = pieces.items[0] if pieces.items else None
    headings = {key.key: key for key, _ in first.entries} if isinstance(first, Entries) else {}
    meant: dict[str, Text] = {}
    for key, heading in list(headings.items()):
        if key not in names and (name := spellings.get(key.replace("-", " "))) and name not in headings:
            meant[key] = headings[name] = Text(name, heading.span)
    if not meant:
        return pieces
    rows = (row for row in pieces.items if isinstance(row, Entries))
    renamed = (Entries(tuple((meant.get(key.key, key), cell) for key, cell in row.entries), row.span) for row in rows)
    return Items(tuple(renamed), pieces.span)


def warn_of_column(heading: Text, known: Sequence[str], report: Report) -> None:
    meant = _OTHER_WORDS.get(heading.key) or next(iter(nearest(heading.key, known, 1, 0.7)), None)
    help = f"did you mean `{meant}`? If not," if meant else f"the columns are {quoted(known)};"
    message = f"the column `{heading.value}` is not read"
    report.warn("unknown-column", message, heading.span, f"{help} put `#` before its heading to mark it as notes")


def without_failures(entry: Entries, known: Sequence[str], report: Report) -> tuple[Entries, list[str]]:
    """A row without the cells whose formulas gave no value, and their keys. As rule text, `#REF!` is a comment."""
    failed = []
    for key, cell in entry.entries:
        if not isinstance(cell, Text) or not cell.value.startswith(("#", "Err", "Fehler")):
            continue
        if isinstance(cell, Escaped) or not cell.span.cell or key.key not in known:
            continue
        if cell.value == UNCALCULATED:
            help = "open the workbook in a spreadsheet program, and save it again"
            report.error("failed-formula", "this cell's formula has never been calculated", cell.span, help)
        elif _FAILED.fullmatch(cell.value):
            help = "mend the formula; to keep text that starts with `=`, `+` or `-`, type `'` before it"
            report.error("failed-formula", f"this cell's formula gives `{cell.value}`", cell.span, help)
        else:
            continue
        failed.append(key.key)
    kept = Entries(tuple(pair for pair in entry.entries if pair[0].key not in failed), entry.span) if failed else entry
    return kept, failed
