"""The report of a failed scenario, with places in its rule text mapped to places in its file."""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from boardrules.errors import Diagnostic, LoadError, Report, printable
from boardrules.events import Event
from boardrules.rules.loader.nodes import Text
from boardrules.spans import Span
from boardrules.testing.scenarios.model import Scenario

_MOST_EVENTS = 40
_MOST_MOVES = 12


@frozen
class Failure:
    """Why a scenario failed. `str` tells all of it.

    >>> from boardrules.testing.scenarios import parse, run
    >>> (scenario,) = parse("- {name: a bet, players: 2, moves: bet, expect: stake = 5}", "examples/kuhn-poker")
    >>> run(scenario).message
    'a bet: expected `stake = 5`; `stake` is 2'
    """

    scenario: Scenario
    diagnostics: tuple[Diagnostic, ...]
    """The step that failed, or else the mistakes that kept it from running."""
    details: tuple[str, ...] = ()
    """Expected against actual."""
    moves: tuple[str, ...] = ()
    """The moves that were made, and last the one that broke the rules, if one did."""
    trace: tuple[str, ...] = ()
    """The latest events, each indented under its cause."""
    waiting: str = ""
    """The choice that play had stopped at, if that was in the middle of an effect."""

    @property
    def message(self) -> str:
        """The failure in one line."""
        return printable(f"{self.scenario.name}: {'; '.join((self.diagnostics[0].message, *self.details))}")

    def __str__(self) -> str:
        lines = [f"scenario `{self.scenario.name}` failed", *str(LoadError(self.diagnostics)).split("\n")]
        lines += [f"  {line}" for line in self.details]
        lines += [f"  {self.waiting}"] * bool(self.waiting)
        if self.moves:
            lines += ["", f"after: {'… ' * (len(self.moves) > _MOST_MOVES)}{'; '.join(self.moves[-_MOST_MOVES:])}"]
        if self.trace:
            lines += ["", "what happened, and why:", *(f"  {line}" for line in self.trace)]
        return "\n".join(map(printable, lines))


class Unmet(Exception):
    """A step failed. Without a span, it is reported at the current step."""

    def __init__(self, code: str, message: str, *details: str, span: Span | None = None, help: str = "") -> None:
        self.code, self.message, self.details, self.span, self.help = code, message, details, span, help

    def diagnostics(self, scenario: Scenario, step: Span) -> tuple[Diagnostic, ...]:
        report = Report()
        report.error(self.code, self.message, self.span or step, self.help)
        return report.diagnostics({scenario.span.file: scenario.source})


def located(texts: Sequence[Text], line: int, column: int, length: int = 1) -> Span:
    """The span in a scenario's file of a line and column in some of its texts, joined by line breaks."""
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


def in_file(span: Span, runs: Sequence[Sequence[Text]]) -> Span:
    """A place in rule text that a scenario ran, as a place in its file. Any other span stays as it is."""
    texts = next((texts for number, texts in enumerate(runs, 1) if span.file == f"<run {number}>"), None)
    return located(texts, span.line, span.column, span.length) if texts else span


def causes(events: Sequence[Event], relocate: Callable[[Span], Span]) -> Iterator[str]:
    """The latest events as a tree, from the outermost cause of the first."""
    shown = list(events[-_MOST_EVENTS:])
    if len(events) > len(shown):
        yield f"… {len(events) - len(shown)} earlier events"
    for event in [*_ancestors(shown[0]), *shown] if shown else ():
        yield f"{'  ' * min(len(_ancestors(event)), 16)}{event}  ({relocate(event.source)})"


def _ancestors(event: Event) -> list[Event]:
    found = []
    while event.cause is not None:
        event = event.cause
        found.append(event)
    return found[::-1]
