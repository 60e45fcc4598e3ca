"""Turns the rows of a CSV file or a workbook into a list of pieces, and checks its names, totals and formulas."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

from attrs import evolve, field, frozen

from boardrules.errors import Report, quoted, suggest
from boardrules.rules.loader.nodes import Entries, Items, Text, plain
from boardrules.rules.loader.sheet_columns import (
    HEADER_WITHIN,
    Columns,
    Heading,
    Row,
    header_of,
    letters,
    near_miss,
    report_no_header,
    resolve,
    warn_of_counts,
)
from boardrules.rules.loader.sheet_mappings import ROW_NUMBER, SheetMapping
from boardrules.spans import Span

Cells: TypeAlias = dict[int, dict[int, str]]
"""The filled cells of a workbook's sheet: by row from 1, then by column from 0."""

LAST_COLUMN = 16_383
MAX_ROWS = 100_000
MAX_CELLS = 1_000_000
UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that was saved without its value."""

_SIGNS = "=+\\-@#\u2013\u2014\uff1d\uff0b\uff0d\uff20"
_NEEDS_ESCAPE = re.compile(f"(?!-[0-9]+$)'*[{_SIGNS}]")
_ESCAPED = re.compile(f"'+[{_SIGNS}]")
DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")
_REMARK = re.compile(r"#(?:$|#|\s+[^\s0-9])|```\w*$")
_TIMES = re.compile(r"[x\xd7] ?([0-9]+)|([0-9]+) ?[x\xd7]")
_WHOLE = re.compile("-?[0-9]{1,18}")
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum|summe|gesamt)(?: \w+)?:?")


HOOK_STARTS = ("before ", "after ", "instead of ", "modify ")

# A CSV file has them in its author's language, as `#BEZUG!` or `#N/D`.
_FAILED = re.compile(
    r"#[\xa1\xbf]?[^\Wa-z][^\sa-z!?]{1,15}[!?]|#(?:\w/\w|NV)|(?:Err|Fehler|Erreur|Errore?|Erro) ?:5[0-9][0-9]"
)


class Unreadable(Exception):
    """A workbook cannot be read. Its argument is the cause."""


class TooLarge(Exception):
    """A workbook passes a limit. Its argument says which."""


class Marks(NamedTuple):
    """What a workbook says of a cell besides its value."""

    shown: str = ""
    """The value as its format shows it, if that differs."""
    struck: str = ""
    """How much of it is struck out: `part` or `all`."""
    adds_up: bool = False
    """Whether it is a total of the cells above it."""


@frozen
class Marked(Text):
    marks: Marks = field(eq=False, kw_only=True)


def as_shown(cell: Text) -> Text:
    """A cell that is wanted as words, and not as a number."""
    return Text(cell.marks.shown, cell.span) if isinstance(cell, Marked) and cell.marks.shown else cell


class Escaped(Text):
    """A cell that was marked as text with a `'`, and so means just what it says."""


def escaped(value: str) -> str:
    """A cell that a spreadsheet shows as text, though it starts like a formula."""
    return f"'{value}" if _NEEDS_ESCAPE.match(value) else value


def report_too_many(span: Span, report: Report) -> None:
    message = f"a sheet may have at most {MAX_ROWS:,} filled rows and {MAX_CELLS:,} filled cells"
    report.error("file-too-large", message, span, "split it, and name the parts in files under `include:`")


def pieces_in(rows: Sequence[Row], mapping: SheetMapping, whole: Span, report: Report) -> Items | None:
    """One mapping for each row under the headings, or None if those cannot be made out."""
    rows = [row for row in rows if not is_remark(row, mapping.headings)]
    if (header := header_of(rows[:HEADER_WITHIN], mapping)) is None:
        report_no_header(rows, mapping, whole, report)
        return None
    if (columns := resolve(header, mapping, report)) is None:
        return None
    rows = [row for row in rows if row.number > header.number and row.cells != header.cells]
    rows = _without_ignored(rows, columns, mapping, report)
    _report_unheaded(rows, columns, mapping, report)
    rows = _without_totals(_named(rows, columns, mapping, report), columns, mapping, report)
    warn_of_counts(columns, rows, mapping, report)
    if not mapping.changes:
        rows = _without_repeats(rows, columns, mapping, report)
    if not rows:
        span, help = next(iter(header.cells.values())).span, "put a row for each piece under them, and save the file"
        report.warn("empty-sheet", "there is no piece under these headings", span, help)
    return Items(tuple(_piece(row, columns, mapping, is_first=row is rows[0]) for row in rows), whole)


def is_remark(row: Row, headings: Collection[str]) -> bool:
    first = next(iter(row.cells.values()))
    if not _REMARK.match(first.value):
        return False
    return len(row.cells) == 1 or (first.value != "#" and not any(cell.key in headings for cell in row.cells.values()))


def _without_ignored(rows: list[Row], columns: Columns, mapping: SheetMapping, report: Report) -> list[Row]:
    """`row 12` leaves out that row, and `row Total` those that start with that word."""
    headings = {cell.key: cell.value for cell in columns.header.cells.values()}
    for one in mapping.ignored:
        if one.key not in headings and not one.key.startswith(("row ", "column ")):
            message = f"no column is headed `{one.value}`, so this has no effect"
            report.warn("unknown-column", message, one.span, suggest(one.value, headings.values()))
    labels = {one.key[4:] for one in mapping.ignored if one.key.startswith("row ") and one.key not in headings}
    numbers = {label for label in labels if label.isdecimal()}
    words = labels - numbers
    return [row for row in rows if str(row.number) not in numbers and not (words and _first(row).key in words)]


def _first(row: Row) -> Text:
    return next(iter(row.cells.values()))


def _filled(row: Row, column: int | None) -> Text | None:
    cell = None if column is None else row.cells.get(column)
    return _contents(cell) if cell and cell.value not in DASHES else None


def _contents(cell: Text) -> Text:
    if cell.value[0] == "'" and _ESCAPED.match(cell.value):
        rest = cell.part(1, len(cell.value))
        return Escaped(rest.value, rest.span, rest.source_map)
    return cell


def _name(row: Row, columns: Columns, mapping: SheetMapping) -> Text | None:
    parts = [_filled(row, column) for column in columns.name]
    cells = [cell for cell in parts if cell]
    if not cells and (columns.name != [None] or not any(_filled(row, column) for column, _ in columns.keys)):
        return None
    if failed := next(filter(failure, cells), None):
        return failed
    if not cells:
        return Text(f"{mapping.kind.value.capitalize()} {row.number}", _first(row).span)
    if len(parts) == 1 and not isinstance(cells[0], Marked) and "\n" not in cells[0].value:
        return cells[0]
    words = (
        as_shown(cell).value if cell else str(row.number) * (at is None)
        for at, cell in zip(columns.name, parts, strict=True)
    )
    struck = next((cell.marks.struck for cell in cells if isinstance(cell, Marked)), "")
    return Marked(" ".join(" ".join(words).split()), cells[0].span, marks=Marks(struck=struck))


def _named(rows: list[Row], columns: Columns, mapping: SheetMapping, report: Report) -> list[Row]:
    """The rows of pieces. One with only an unticked box, or a number in a column that is not read, is no loss."""
    named, spare = [], []
    read = [column for column, key in columns.keys if near_miss(key.key, mapping.keys)]
    headings = {cell.key for cell in columns.header.cells.values()}
    name_headings = mapping.name_headings
    for row in rows:
        if (name := _name(row, columns, mapping)) is None:
            cells = (cell for column in read if (cell := _filled(row, column)) and cell.key not in ("no", "false"))
            spare += [(row.number, cell) for cell in [next(cells, None)] if cell]
        elif problem := failure(name):
            report.error("failed-formula", problem[0], name.span, problem[1], cause=f"{name.span.file} {problem[0]}")
        elif name.key in name_headings and len(headings & {cell.key for cell in row.cells.values()}) > 1:
            help = "give each table a sheet of its own, or the same headings in the same order"
            report.error("duplicate-key", "a second table starts here, with other headings", name.span, help)
            break
        else:
            named.append(row)
            if name.key in name_headings:
                help = f"if it is the heading of a second table, write {mapping.line(ignore=[f'row {row.number}'])}"
                report.warn("doubtful-row", f"this row is read as a piece named `{name.value}`", name.span, help)
    if spare:
        numbers = quoted((str(number) for number, _ in spare), 8).replace("`", "")
        message = (
            f"rows {numbers} have no `name`, so they are" if spare[1:] else f"row {numbers} has no `name`, so it is"
        )
        help = f"name each piece; `name: {ROW_NUMBER}` under `columns` names them all after their rows"
        report.warn("doubtful-row", f"{message} left out", spare[0][1].span, help)
    return named


def total_rows(rows: Sequence[Row], name: Collection[int | None]) -> list[tuple[Row, bool]]:
    """The rows that look like totals, each with whether it surely is one."""
    found, sums, pieces = [], Counter[int](), 0
    for row in rows:
        labels = [cell for at, cell in row.cells.items() if at in name or (None in name and cell is _first(row))]
        label = next((cell.key for cell in labels if _TOTAL.fullmatch(cell.key)), "")
        numbers = {at: int(cell.value) for at, cell in row.cells.items() if _WHOLE.fullmatch(cell.value)}
        is_last = row is rows[-1]
        # Where rows are named by their numbers, a total with no label would be a piece too.
        is_bare = is_last and None in name and len(numbers) == len(row.cells) < len(rows[0].cells)
        is_sum = bool(label or is_bare) and pieces > 1 and any(0 != one == sums[at] for at, one in numbers.items())
        is_formula = any(isinstance(cell, Marked) and cell.marks.adds_up for cell in row.cells.values())
        if (is_sum and is_last) or (is_formula and (label or is_last)):
            found.append((row, True))
        elif is_sum or is_formula or label.rstrip(":").endswith(("total", "totals")):
            found.append((row, False))
        else:
            sums.update(numbers)
            pieces += 1
    return found


def label_of(row: Row) -> str:
    """How `ignore` names a row: by its first word if it can, since rows may be put in above it."""
    return f"row {_first(row).value if _TOTAL.fullmatch(_first(row).key) else row.number}"


def _without_totals(rows: list[Row], columns: Columns, mapping: SheetMapping, report: Report) -> list[Row]:
    totals, doubtful = set(), False
    for row, is_sure in total_rows(rows, columns.name):
        span, help = _first(row).span, f"to leave it out, write {mapping.line(ignore=[label_of(row)])}"
        if is_sure:
            totals.add(row.number)
            message = "this row adds up those above it, and would be read as a piece"
            report.error("bad-value", message, span, f"{help}, or start it with `# `", cause=f"{span.file} totals")
        elif not doubtful:
            doubtful = True
            report.warn("doubtful-row", "this row looks like a total, and is read as a piece", span, help)
    return [row for row in rows if row.number not in totals]


def telling_apart(rows: Sequence[Row], name: Sequence[int], others: Sequence[int]) -> int | None:
    """The column of the shortest words that, added to those of the name, gives each row a name of its own."""
    lengths = {at: max((len(row.cells[at].value) for row in rows if at in row.cells), default=0) for at in others}
    for column in sorted(
        (at for at in others if lengths[at] <= 24), key=lambda at: (not _is_worded(rows, at), lengths[at])
    ):
        names = [[as_shown(row.cells[at]).value for at in (*name, column) if at in row.cells] for row in rows]
        if len({plain(" ".join(words)) for words in names}) == len(rows):
            return column
    return None


def _is_worded(rows: Sequence[Row], column: int) -> bool:
    """Whether each row has a word there. A number or a flag is likelier to change as the game is tuned."""
    cells = [row.cells.get(column) for row in rows]
    return all(cell and cell.value[0].isalpha() and cell.key not in ("yes", "no", "true", "false") for cell in cells)


def _without_repeats(rows: list[Row], columns: Columns, mapping: SheetMapping, report: Report) -> list[Row]:
    names = [name for row in rows if (name := _name(row, columns, mapping))]
    first: dict[str, Text] = {}
    repeats = [name for name in names if first.setdefault(name.key, name) is not name]
    if not repeats:
        return rows
    headings, parts = columns.header.cells, [column for column in columns.name if column is not None]
    others = [column for column, key in columns.keys[:50] if key.key != "copies" and column in headings]
    column = telling_apart(rows, parts, others)
    written = [headings[at].value if at in headings else f"column {letters(at)}" for at in parts]
    line = mapping.line({"name": [*written, ROW_NUMBER if column is None else headings[column].value]})
    message = f"`{repeats[0].value}` is already declared at {first[repeats[0].key].span}"
    message += f", and {len(repeats) - 1} more of the rows repeat a name" * (len(repeats) > 1)
    help = f"rename it, use `copies`, or make each name of several columns: {line}"
    report.error("already-declared", message, repeats[0].span, help)
    return [row for row, name in zip(rows, names, strict=True) if first[name.key] is name]


def _piece(row: Row, columns: Columns, mapping: SheetMapping, is_first: bool) -> Entries:
    name = _name(row, columns, mapping)
    assert name
    # The checker meets a column only in a piece, and must judge one that is empty all the way down.
    cells = ((key, _filled(row, column) or (Text("", name.span) if is_first else None)) for column, key in columns.keys)
    cells = ((key, _without_times(key, cell)) for key, cell in cells)
    heading = columns.header.cells.get(columns.name[0] or 0) or _first(columns.header)
    named = Heading("name", heading.span, mapping=mapping)
    return Entries(((named, name), *((key, cell) for key, cell in cells if cell)), name.span)


def _without_times(key: Text, cell: Text | None) -> Text | None:
    """In a column that is mapped to `copies`, `3x` and `x3` can only mean 3."""
    if cell and not isinstance(key, Heading) and key.key == "copies" and (found := _TIMES.fullmatch(cell.key)):
        return Text(found[1] or found[2], cell.span)
    return cell


def _report_unheaded(rows: list[Row], columns: Columns, mapping: SheetMapping, report: Report) -> None:
    header, unheaded = columns.header, dict[int, Text]()
    accounted = {*header.cells, *columns.settled, *columns.name}
    for row in rows:
        for column in row.cells.keys() - accounted:
            unheaded.setdefault(column, row.cells[column])
    within = sorted(column for column in unheaded if header.width is None or column < header.width)
    for column in unheaded.keys() - within:
        help = "put double quotes around a cell that has a comma or a semicolon in it, or add a heading"
        span = unheaded[column].span
        report.error("extra-cell", "this row has more cells than there are headings", span, help, f"{span.file} cells")
    if within:
        names = [f"column {letters(column)}" for column in within]
        subject = (
            f"{quoted(names)} have no headings, so they are" if within[1:] else "this column has no heading, so it is"
        )
        help = f"give each column a heading, or write {mapping.line(ignore=names[:12])}"
        report.warn("unknown-column", f"{subject} not read", unheaded[within[0]].span, help)


def hyphenated(pieces: Items, names: Collection[str]) -> Items:
    """A sheet in which a heading such as `Cycle Out` has the hyphens of the declared name that it spells."""
    spellings = {name.replace("-", " "): name for name in names}
    first = pieces.items[0] if pieces.items else None
    headings = {key.key: key for key, _ in first.entries} if isinstance(first, Entries) else {}
    meant: dict[str, Text] = {}
    for key, heading in list(headings.items()):
        if key not in names and (name := spellings.get(key.replace("-", " "))) and name not in headings:
            meant[key] = headings[name] = evolve(heading, value=name)
    if not meant:
        return pieces
    rows = (row for row in pieces.items if isinstance(row, Entries))
    renamed = (Entries(tuple((meant.get(key.key, key), cell) for key, cell in row.entries), row.span) for row in rows)
    return Items(tuple(renamed), pieces.span)


def failure(cell: Text) -> tuple[str, str] | None:
    """Why a cell's formula gave no value, and the help for that."""
    if not cell.value.startswith(("#", "Err", "Fehler")) or isinstance(cell, Escaped) or not cell.span.cell:
        return None
    if cell.value == UNCALCULATED:
        help = "open the workbook in a spreadsheet program, have it calculate everything, and save it again"
        return "this cell's formula has never been calculated", help
    if _FAILED.fullmatch(cell.value):
        help = "mend the formula; to keep text that starts with `=`, `+` or `-`, type `'` before it"
        return f"this cell's formula gives `{cell.value}`", help
    return None


def without_failures(
    entry: Entries, known: Sequence[str], words: Collection[str], report: Report
) -> tuple[Entries, list[str]]:
    """A row without the cells that have no clear value, and their keys. As rule text, `#REF!` is a comment.

    `words` are the keys whose cells are only printed.
    """
    failed = []
    for key, cell in entry.entries:
        if not isinstance(cell, Text):
            continue
        if (problem := failure(cell)) and key.key in known:
            cause = f"{cell.span.file} {'' if cell.value == UNCALCULATED else key.key} {cell.value}"
            report.error("failed-formula", problem[0], cell.span, problem[1], cause)
            failed.append(key.key)
        elif isinstance(cell, Marked) and cell.marks.struck == "part" and key.key in known and key.key not in words:
            message, help = "part of this cell is struck out", "delete that part, or take the line off it"
            report.error("struck-out", message, cell.span, help, cause=f"{cell.span.file} {message}")
            failed.append(key.key)
    kept = Entries(tuple(pair for pair in entry.entries if pair[0].key not in failed), entry.span) if failed else entry
    return kept, failed


def warn_of_struck(entries: Sequence[Entries], known: Sequence[str], words: Collection[str], report: Report) -> None:
    """One warning for the struck-out cells that `without_failures` lets through."""
    cells = [
        cell
        for entry in entries
        for key, cell in entry.entries
        if isinstance(cell, Marked) and cell.marks.struck and key.key in known
        if cell.marks.struck == "all" or key.key in words
    ]
    if cells:
        message = "struck-out text is read like any other" + f", here and in {len(cells) - 1} more" * (len(cells) > 1)
        help = f"delete it, or take the line off it; `ignore: [row {cells[0].span.line}]` leaves a whole row out"
        report.warn("struck-out", message, cells[0].span, help)
