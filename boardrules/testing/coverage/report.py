"""Coverage as plain data, and as a summary in text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import asdict, field, frozen

from boardrules import report_html
from boardrules.errors import printable
from boardrules.spans import Span


@frozen
class SourceLine:
    """A line of a file that holds rule text."""

    file: str
    line: int
    ran: tuple[Span, ...]
    missed: tuple[Span, ...]
    """The statements and values on it that never ran. A line is covered if there are none."""


@frozen
class Branch:
    """One of the two ways that an `if` or a `pay` can go."""

    span: Span
    holds: bool
    taken: bool


@frozen
class Meeting:
    """A hook, and an ability, action, phase or other hook whose text can set off its event."""

    hook: str
    hook_span: Span
    source: str
    source_span: Span
    met: bool


@frozen
class Playable:
    """A design of a type that an action takes, and whether that action was ever legal with it."""

    action: str
    name: str
    span: Span
    offered: bool


@frozen
class Report:
    """What was exercised, and what was not.

    >>> from boardrules.testing.coverage import Coverage
    >>> report = Coverage(boardrules.load("examples/kuhn-poker")).report()
    >>> report.missed_lines == list(report.lines)  # nothing has been played
    True
    """

    title: str
    lines: tuple[SourceLine, ...]
    branches: tuple[Branch, ...]
    pieces: tuple[Playable, ...]
    meetings: tuple[Meeting, ...]
    files: Mapping[str, str] = field(hash=False, repr=False)

    @property
    def missed_lines(self) -> list[SourceLine]:
        return [line for line in self.lines if line.missed]

    @property
    def missed_branches(self) -> list[Branch]:
        return [branch for branch in self.branches if not branch.taken]

    @property
    def never_playable(self) -> list[Playable]:
        return [piece for piece in self.pieces if not piece.offered]

    @property
    def never_met(self) -> list[Meeting]:
        return [meeting for meeting in self.meetings if not meeting.met]

    @property
    def totals(self) -> dict[str, tuple[int, int]]:
        """For each measure, how many were covered and how many there are."""
        return {name: (len(every) - len(missed), len(every)) for name, (every, missed) in self._measures().items()}

    def _measures(self) -> dict[str, tuple[tuple[Any, ...], list[Any]]]:
        return {
            "lines": (self.lines, self.missed_lines),
            "branches": (self.branches, self.missed_branches),
            "pieces": (self.pieces, self.never_playable),
            "meetings": (self.meetings, self.never_met),
        }

    def _repr_html_(self) -> str:
        from boardrules.testing.coverage.page import to_html

        return report_html.frame(to_html(self), f"Coverage of {self.title}")

    def to_dict(self) -> dict[str, Any]:
        """The totals and all that was missed, as JSON-ready data."""
        return {
            name: {"covered": len(every) - len(missed), "total": len(every), "missed": list(map(_data, missed))}
            for name, (every, missed) in self._measures().items()
        }


def _data(missed: SourceLine | Branch | Playable | Meeting) -> dict[str, Any]:
    if isinstance(missed, SourceLine):
        return {"file": missed.file, "line": missed.line, "columns": [span.column for span in missed.missed]}
    fields = asdict(missed, recurse=False, filter=lambda key, _: key.name not in ("taken", "offered", "met"))
    return {
        key: {"file": one.file, "line": one.line, "column": one.column} if isinstance(one, Span) else one
        for key, one in fields.items()
    }


HEADINGS = {"lines": "lines run", "branches": "branches taken", "pieces": "pieces playable", "meetings": "hooks met"}


def summary(report: Report, most: int = 5) -> str:
    """Each measure, and under it the first few things that were missed.

    >>> from boardrules.testing.coverage import Coverage
    >>> report = Coverage(boardrules.load("examples/kuhn-poker")).report()
    >>> summary(report).splitlines()[0]
    'Coverage of Kuhn Poker'
    """
    missed = {"lines": _lines, "branches": _branches, "pieces": _pieces, "meetings": _meetings}
    lines = [f"Coverage of {report.title}"]
    for name, (covered, total) in report.totals.items():
        if total:
            lines.append(f"  {HEADINGS[name]:<16}{percent(covered, total):>4}  {covered:,} of {total:,}")
            some = list(missed[name](report, most))
            lines += [f"    {line}" for line in some[:most]]
            lines += [f"    and {len(some) - most} more"] * (len(some) > most)
    return "\n".join(map(printable, lines))


def percent(covered: int, total: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{100 * covered // total}%"


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, member in pairs:
        groups[key].append(member)
    return groups


def _few(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def _lines(report: Report, most: int) -> Iterator[str]:
    for file, numbers in _grouped((line.file, str(line.line)) for line in report.missed_lines).items():
        yield f"{file}: {_few(numbers, 2 * most)}"


def _branches(report: Report, most: int) -> Iterator[str]:
    ways = ((str(one.span), "never held" if one.holds else "never failed") for one in report.missed_branches)
    for place, missed in _grouped(ways).items():
        yield f"{place}: {missed[0] if len(missed) == 1 else 'never tested'}"


def _pieces(report: Report, most: int) -> Iterator[str]:
    for action, names in _grouped((piece.action, piece.name) for piece in report.never_playable).items():
        yield f"`{action}` was never legal with {_few(names, most)}"


def _meetings(report: Report, most: int) -> Iterator[str]:
    for hook, sources in _grouped((meeting.hook, meeting.source) for meeting in report.never_met).items():
        yield f"{hook} never met {_few(sources, max(1, most // 2))}"
