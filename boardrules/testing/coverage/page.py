"""Coverage as one HTML page that needs nothing else."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from boardrules.spans import Span
from boardrules.templates import template
from boardrules.testing.coverage.report import HEADINGS, Report, SourceLine, percent


class _Row(NamedTuple):
    number: int
    status: str
    parts: list[tuple[bool, str]]
    """Stretches of the line, and whether each is text that never ran."""
    notes: Sequence[str]


class _File(NamedTuple):
    name: str
    covered: int
    total: int
    rows: list[_Row]


def to_html(report: Report) -> str:
    """The files, annotated line by line, under lists of all that was missed.

    >>> from boardrules.testing.coverage import Coverage
    >>> report = Coverage(boardrules.load("examples/kuhn-poker")).report()
    >>> "never ran" in to_html(report)
    True
    """
    shown = list(_files(report))
    numbers = {file.name: number for number, file in enumerate(shown)}

    def link(span: Span | SourceLine) -> str:
        return f"#f{numbers[span.file]}-{span.line}" if span.file in numbers else ""

    page = template("testing/coverage/page.html")
    return page.render(report=report, files=shown, headings=HEADINGS, percent=percent, link=link)


def _files(report: Report) -> Iterator[_File]:
    notes: dict[tuple[str, int], list[str]] = defaultdict(list)
    for branch in report.missed_branches:
        notes[branch.span.file, branch.span.line].append("never held" if branch.holds else "never failed")
    for piece in report.never_playable:
        notes[piece.span.file, piece.span.line].append(f"“{piece.action}” never legal")
    for name, text in report.files.items():
        lines = {line.line: line for line in report.lines if line.file == name}
        rows = [
            _row(number, written, lines.get(number), notes.get((name, number), []))
            for number, written in enumerate(text.rstrip("\n").split("\n"), 1)
        ]
        if any(row.status != "plain" for row in rows):
            yield _File(name, sum(not line.missed for line in lines.values()), len(lines), rows)


def _row(number: int, written: str, line: SourceLine | None, notes: Sequence[str]) -> _Row:
    if line is None:
        return _Row(number, "partly" if notes else "plain", [(False, written)], notes)
    if not line.ran:
        return _Row(number, "missed", [(False, written)], ["never ran"])
    in_text = (span for span in line.missed if not span.within)
    marked = {column for span in in_text for column in range(span.column, span.column + span.length)}
    stretches = groupby(enumerate(written, 1), lambda letter: letter[0] in marked)
    parts = [(missed, "".join(letter for _, letter in some)) for missed, some in stretches]
    notes = [*["partly ran"] * bool(line.missed), *notes]
    return _Row(number, "partly" if notes else "ran", parts, notes)
