"""Coverage as plain data."""

from collections.abc import Mapping
from typing import Any

from attrs import asdict, field, frozen

from boardrules.spans import Span


@frozen
class Line:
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
    """What was exercised, and what was not."""

    title: str
    lines: tuple[Line, ...]
    branches: tuple[Branch, ...]
    pieces: tuple[Playable, ...]
    meetings: tuple[Meeting, ...]
    files: Mapping[str, str] = field(hash=False, repr=False)

    @property
    def missed_lines(self) -> list[Line]:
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

    def to_dict(self) -> dict[str, Any]:
        """The totals and all that was missed, as JSON-ready data."""
        return {
            name: {"covered": len(every) - len(missed), "total": len(every), "missed": list(map(_data, missed))}
            for name, (every, missed) in self._measures().items()
        }


def _data(missed: Line | Branch | Playable | Meeting) -> dict[str, Any]:
    if isinstance(missed, Line):
        return {"file": missed.file, "line": missed.line, "columns": [span.column for span in missed.missed]}
    fields = asdict(missed, recurse=False, filter=lambda key, _: key.name not in ("taken", "offered", "met"))
    return {
        key: {"file": one.file, "line": one.line, "column": one.column} if isinstance(one, Span) else one
        for key, one in fields.items()
    }
