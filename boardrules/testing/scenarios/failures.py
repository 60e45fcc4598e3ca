"""What is told when a scenario fails."""

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

from boardrules.engine.describe.journal import Event
from boardrules.errors import Diagnostic, LoadError, Report, printable
from boardrules.rules.loader.nodes import Text
from boardrules.spans import Span
from boardrules.testing.scenarios.model import Scenario

_MOST_EVENTS = 40
_MOST_MOVES = 12
_RUN = re.compile(r"<run (\d+)>:(\d+):(\d+)")


@frozen
class Failure:
    """Why a scenario failed. `str` tells all of it."""

    scenario: Scenario
    diagnostics: tuple[Diagnostic, ...]
    """The step that failed, or else the mistakes that kept it from running."""
    details: tuple[str, ...] = ()
    """Expected against actual."""
    moves: tuple[str, ...] = ()
    """The moves that were made, and last the one that broke the rules, if one did."""
    trace: tuple[str, ...] = ()
    """The latest events, each indented under its cause."""

    @property
    def message(self) -> str:
        """The failure in one line."""
        return printable(f"{self.scenario.name}: {'; '.join((self.diagnostics[0].message, *self.details))}")

    def __str__(self) -> str:
        lines = [f"scenario `{self.scenario.name}` failed", *str(LoadError(self.diagnostics)).split("\n")]
        lines += [f"  {line}" for line in self.details]
        if self.moves:
            lines += ["", f"after: {'… ' * (len(self.moves) > _MOST_MOVES)}{'; '.join(self.moves[-_MOST_MOVES:])}"]
        if self.trace:
            lines += ["", "what happened, and why:", *(f"  {line}" for line in self.trace)]
        return "\n".join(map(printable, lines))


class Unmet(Exception):
    """Ends a scenario. Without a span, it is told at the step in hand."""

    def __init__(self, code: str, message: str, *details: str, span: Span | None = None, help: str = "") -> None:
        self.code, self.message, self.details, self.span, self.help = code, message, details, span, help

    def diagnostics(self, scenario: Scenario, step: Span) -> tuple[Diagnostic, ...]:
        report = Report()
        report.error(self.code, self.message, self.span or step, self.help)
        return report.diagnostics({scenario.span.file: scenario.source})


def located(texts: Sequence[Text], line: int, column: int, length: int = 1) -> Span:
    """Where a place in some texts, each starting on a new line, stands in their file."""
    for text in texts:
        rows = text.value.rstrip("\n").split("\n")
        if line <= len(rows):
            start = sum(len(row) + 1 for row in rows[: line - 1]) + column - 1
            return text.locate(start, start + length)
        line -= len(rows)
    return texts[-1].span


def relocated(error: LoadError, texts: Sequence[Text], scenario: Scenario) -> tuple[Diagnostic, ...]:
    """Mistakes in a scenario's rule text, at their places in its file."""
    if not texts:
        return error.diagnostics
    report = Report()
    for found in error.diagnostics:
        if found.severity == "error":
            report.error(found.code, found.message, located(texts, found.line, found.column, found.length), found.help)
    return report.diagnostics({scenario.span.file: scenario.source})


def with_places(line: str, runs: Sequence[Sequence[Text]]) -> str:
    """A line in which the places in text that was run are places in the scenario's file."""

    def place(found: re.Match[str]) -> str:
        run, row, column = map(int, found.groups())
        return str(located(runs[run - 1], row, column)) if 0 < run <= len(runs) else found.group()

    return _RUN.sub(place, line)


def causes(events: Sequence[Event]) -> Iterator[str]:
    """The latest events as a tree, from the outermost cause of the first."""
    shown = list(events[-_MOST_EVENTS:])
    if len(events) > len(shown):
        yield f"… {len(events) - len(shown)} earlier events"
    for event in [*_ancestors(shown[0]), *shown] if shown else ():
        yield f"{'  ' * min(len(_ancestors(event)), 16)}{event}  ({event.source})"


def _ancestors(event: Event) -> list[Event]:
    found = []
    while event.cause is not None:
        event = event.cause
        found.append(event)
    return found[::-1]
