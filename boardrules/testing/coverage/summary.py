"""Coverage in a few lines, for a terminal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from boardrules.errors import printable
from boardrules.testing.coverage.report import Report

HEADINGS = {"lines": "lines run", "branches": "branches taken", "pieces": "pieces playable", "meetings": "hooks met"}


def summary(report: Report, most: int = 5) -> str:
    """Each measure, and under it the first few things that were missed."""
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
