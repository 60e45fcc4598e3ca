"""Cuts long lists of pieces short, so that a game can be tried against the limits before all of it is read.

A short list keeps its first pieces and those that might pass a limit, each at its own place in the file. Pieces are
told apart by patterns, which is many times quicker than reading them. What no pattern fits is kept.
"""

import json
import re
from collections.abc import Iterator
from heapq import nlargest
from itertools import islice

from attrs import Factory, define, evolve

from boardrules.errors import Report
from boardrules.limits import MOST_PIECES, MOST_SLOTS
from boardrules.rules.loader.delimited import dialect, has_too_many_cells
from boardrules.rules.loader.file_keys import DELIMITED, WORKBOOKS, has_ending
from boardrules.rules.loader.nodes import plain
from boardrules.rules.loader.sheets import HEADER_WITHIN, MAX_CELLS, MAX_ROWS, report_too_many
from boardrules.rules.loader.sources import Abridged, Sources
from boardrules.rules.loader.yaml_documents import MAX_FILE_SIZE, has_too_many_lines, normalised
from boardrules.spans import Span

LONG_LIST = 5_000
"""Up to this many pieces, loading all of them is about as quick as a refusal should be."""

_KEPT = HEADER_WITHIN + 20
_SUSPECTS = 50
_SHORT_LINE = 100
_WHOLE = re.compile(r"([0-9]{1,18})(?:[.,]0)?")
_ITEM = re.compile(r"(?m)^( *+)- ++\{?+[\w \"'-]{1,50}+:.*+\n(?:\1 .*+\n| *+(?:#.*+)?\n)*+")
_NAME = re.compile(r"(?i)\bname[\"']?:")
_COPIES = re.compile(r"(?i)\bcopies[\"']?: *(\{[^{}\n]*\}|[^,}#\n]*)")
_MARKED = re.compile(r"[\s\[{,][&*]\w| {64}|(?:- +){16}")
_SLOTS = re.compile(r"(?i)\bslots[\"']?:(?:\s|#.*)*\Z")


@define
class _Sieve:
    """Picks the pieces of one list that are to be kept, by their places in it."""

    first: int = _KEPT
    copies: int = 0
    _count: int = 0
    _long: list[tuple[int, int]] = Factory(list)
    _by_copies: dict[str, tuple[int, int]] = Factory(dict)

    def add(self, text: str, copies: str | None) -> None:
        """`copies` is None for a row that is no piece."""
        if len(text) > _SHORT_LINE and (longest := max(map(len, text.split("\n", 1000)))) > _SHORT_LINE:
            self._long.append((longest, self._count))
        if copies is not None:
            if copies not in self._by_copies:
                whole = _WHOLE.fullmatch(copies.strip("\"' ") or "1")
                self._by_copies[copies] = (int(whole[1]) if whole else 0, self._count)
            self.copies += self._by_copies[copies][0]
        self._count += 1

    def kept(self) -> set[int]:
        worked_out = (at for number, at in self._by_copies.values() if not number)
        longest = (at for _, at in nlargest(_SUSPECTS, self._long))
        return {*range(min(self.first, self._count)), *longest, *islice(worked_out, _SUSPECTS)}


def abridged(sources: Sources, report: Report) -> Sources | None:
    """None if there is little to leave out, or if the lists alone pass a limit, which is reported."""
    texts, omitted, copies = {}, 0, 0
    for file, text in sources.files.items():
        short = sources.abridgements.pop(file, None) or _abridged(text, file, report)
        texts[file], omitted, copies = short.text, omitted + short.omitted, copies + short.copies
        if copies > MOST_PIECES and omitted:
            help = f"the most is {MOST_PIECES:,}, counting every copy"
            report.error("too-many", "with this file, the game lists too many pieces", Span(file), help)
        if report.failed:
            return None
    return Sources(texts, sources.layers) if omitted > LONG_LIST else None


def _abridged(text: str, file: str, report: Report) -> Abridged:
    if has_ending(file, WORKBOOKS):
        return _of_extract(text)
    if len(text) > MAX_FILE_SIZE:
        return Abridged(text)
    return _of_delimited(normalised(text), file, report) if has_ending(file, DELIMITED) else abridged_yaml(text)


def abridged_yaml(text: str) -> Abridged:
    """An item that has an anchor or an alias, or that may be deep, stays."""
    found, parts, end = Abridged(text), list[str](), 0
    for run in () if len(text) > MAX_FILE_SIZE or has_too_many_lines(text) else _runs(text):
        is_slots = _SLOTS.search(text, max(0, run[0].start() - 500), run[0].start())
        sieve = _Sieve(MOST_SLOTS + 1 if is_slots else _KEPT)
        for item in run:
            sieve.add(item[0], None if is_slots else written[1] if (written := _COPIES.search(item[0])) else "")
        kept = sieve.kept()
        for at, item in enumerate(run):
            written_out = item[0]
            if not (at in kept or _may_pass_a_limit(written_out)):
                parts += (text[end : item.start()], "\n" * written_out.count("\n"))
                end, found.omitted = item.end(), found.omitted + 1
        found.copies += sieve.copies
    return evolve(found, text="".join(parts) + text[end:])


def _may_pass_a_limit(item: str) -> bool:
    is_odd = "&" in item or "*" in item or "- -" in item or " " * 64 in item
    return bool(is_odd and _MARKED.search(item)) or item.count("[") + item.count("{") > 16


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Lists whose items have names."""
    run: list[re.Match[str]] = []
    for item in _ITEM.finditer(text):
        if run and (item.start() != run[-1].end() or item[1] != run[-1][1]):
            yield run
            run = []
        if _NAME.search(item[0]):
            run.append(item)
    yield from [run] if run else ()


def _of_delimited(text: str, file: str, report: Report) -> Abridged:
    start, separator = dialect(text, file)
    sign = re.escape(separator)
    cell = rf'(?: *+"(?:[^"]++|"")*+")?+[^{sign}\n]*+'
    filled = re.compile(rf"(?m)^(?=(?:{sign}|[^\S\n])*+[^\n]){cell}(?:{sign}{cell})*+")
    rows = list(islice(filled.finditer(text, start), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS or has_too_many_cells(text, separator):
        report_too_many(Span(file), report)
        return Abridged(text)
    cells = re.compile(f"({cell})(?:{sign}|$)")
    header, column = _headings([dict(enumerate(cells.findall(row[0][:5000]))) for row in rows[:HEADER_WITHIN]])
    copies = re.compile(f"(?:{cell}{sign}){{{column or 0}}}({cell})")
    sieve = _Sieve()
    for at, row in enumerate(rows):
        written = copies.match(row[0]) if column is not None else None
        is_piece = at > header and not row[0].lstrip(f'{separator}" ').startswith("#")
        sieve.add(row[0], (written[1] if written else "") if is_piece else None)
    kept, parts, end = sieve.kept(), list[str](), 0
    for at, row in enumerate(rows):
        if at not in kept:
            # An empty cell over as many lines keeps the numbers of both lines and rows.
            breaks = row[0].count("\n")
            parts += (text[end : row.start()], '"' + "\n" * breaks + '"' if breaks else "")
            end = row.end()
    return Abridged("".join(parts) + text[end:], len(rows) - len(kept), sieve.copies)


def _of_extract(text: str) -> Abridged:
    """One that is damaged is left for its reader to tell."""
    found = Abridged(text)
    try:
        if len(text) > 4 * MAX_FILE_SIZE or text.count("[") > 2 * MAX_CELLS:
            return found
        extract = json.loads(text)
        for rows in extract["sheets"].values():
            header, column = _headings([dict(row[1:]) for row in rows[:HEADER_WITHIN]])
            sieve = _Sieve()
            for at, row in enumerate(rows):
                cells, is_piece = dict(row[1:]), at > header and not row[1][1].startswith("#")
                sieve.add(max(cells.values(), key=len), cells.get(column, "") if is_piece else None)
            kept = sieve.kept()
            found.omitted, found.copies = found.omitted + len(rows) - len(kept), found.copies + sieve.copies
            rows[:] = [rows[at] for at in sorted(kept)]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return Abridged(text)
    return evolve(found, text=json.dumps(extract))


def _headings(rows: list[dict[int, str]]) -> tuple[int, int | None]:
    """Which row has the headings, and which of its columns is `copies`."""
    keys = [{plain(cell[:100]).strip('" '): column for column, cell in row.items()} for row in rows]
    header = max(range(len(keys)), key=lambda at: len(keys[at]) * ("name" in keys[at]), default=0)
    return header, keys[header].get("copies") if keys else None
