"""Why something happened, from the log of one seat and the text of the rules."""

from collections.abc import Iterator, Mapping

from attrs import frozen

from boardrules import Event, Span

_LONGEST = 240


@frozen
class Reason:
    event: str
    place: str
    heading: str
    """The declaration that the line is a part of."""
    line: str


def reasons(event: Event, files: Mapping[str, str]) -> Iterator[Reason]:
    """The event, and then each cause that the seat saw, out to the nearest phase."""
    cause: Event | None = event
    while cause:
        yield Reason(cause.text, *_quoted(cause.source, files))
        cause = None if cause.kind == "phase" else cause.cause


def _quoted(span: Span, files: Mapping[str, str]) -> tuple[str, str, str]:
    place = f"{span.file}, {span.cell}" if span.cell else f"{span.file}:{span.line}"
    if span.within:
        return place, "", span.within[0][:_LONGEST]
    lines = files.get(span.file, "").split("\n")[: span.line]
    if span.file not in files:
        return "text that was run" if span.file.startswith("<run") else "", "", ""
    if span.cell:
        return place, "", lines[-1][span.column - 1 :][: min(span.length, _LONGEST)]
    return place, _heading(lines), lines[-1].strip()[:_LONGEST]


def _heading(lines: list[str]) -> str:
    """The nearest line above the last that is indented less, unless that is one of the file's own keys."""
    depth = _indent(lines[-1])
    above = (line for line in reversed(lines) if line.strip() and not line.lstrip().startswith("#"))
    found = next((line for line in above if _indent(line) < depth), "")
    return found.strip()[:_LONGEST] if _indent(found) else ""


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
