"""Writes the parts of the page. All that they tell of the game comes from the view and the log of the seat shown."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from attrs import frozen

from boardrules import Error, Event, IllegalMove, Span, State
from boardrules.internals import public_view, rulebook_of
from boardrules.templates import template
from boardrules.tools.render.current_values import current_values
from boardrules.tools.render.looks import seat_badge
from boardrules.tools.render.outline import OutlineEntry, in_brief, standings
from boardrules.tools.render.table import build_table
from boardrules.tools.render.words import option_texts, title
from boardrules.tools.session.savefiles import HUMAN
from boardrules.tools.web import playtest
from boardrules.tools.web.choices import choices
from boardrules.tools.web.game_files import option_values
from boardrules.tools.web.host import Host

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


_RECENT = 120


@frozen
class LogEntry:
    number: int
    """The event's place in the seat's log."""
    line: OutlineEntry
    is_news: bool


def _render(name: str, **values: Any) -> str:
    return template(f"tools/web/templates/{name}.html").render(seat_badge=seat_badge, **values)


def page() -> str:
    return _render("page")


def table(host: Host, whole_log: bool) -> str:
    match, screen = host.match, host.screen
    state, seating = match.state, match.seating
    view = public_view(state) if screen.shown is None else state.view(screen.shown)
    names = [f"seat {seat.seat}" for seat in view.seats]
    model = build_table(screen.components, view, current_values(state, view.seat), names)
    listed, apart = choices(model, view, state.legal_moves() if screen.is_asked else [], screen.components.looks)
    players = [("you" if len(seating.people) == 1 else "person") if name == HUMAN else name for name in seating.names]
    entries = [] if screen.shown is None else _entries(state.log(screen.shown), screen.shown)
    return _render(
        "table",
        host=host,
        title=title(match.game),
        options=option_texts(match.game),
        table=model,
        images=screen.components.looks.artwork.pictures.values(),
        players=players + ["automatic"] * (len(view.seats) - len(players)),
        prompt=view.prompt,
        names=names,
        families=[
            (name, len([*some])) for name, some in groupby(one.look.family for one in model.mats[0].contents.tracks)
        ],
        choices=listed,
        apart=apart,
        entries=entries if whole_log else entries[-_RECENT:],
        is_cut=not whole_log and len(entries) > _RECENT,
        **_ending(state),
    )


def _entries(log: Sequence[Event], seat: int) -> list[LogEntry]:
    numbers = {id(event): number for number, event in enumerate(log)}
    own = (number for number, event in enumerate(log) if event.name == "decided" and event.seat == seat)
    last = max(own, default=len(log))
    return [LogEntry(numbers[id(line.event)], line, numbers[id(line.event)] > last) for line in in_brief(log)]


def _ending(state: State) -> dict[str, Any]:
    try:
        result, fault = state.result, ""
    except Error as error:
        result, fault = None, str(error)
    return {"result": result, "fault": fault, "standings": standings(result) if result else []}


def why(host: Host, number: int) -> str:
    log = host.match.state.log(host.screen.seat())
    if not 0 <= number < len(log):
        raise IllegalMove("there is no such event")
    return _render("why", reasons=reasons(log[number], rulebook_of(host.match.game).sources.files))


def new_game(host: Host) -> str:
    game, names = host.files.game, host.match.seating.names
    seats = [name if name in host.players else "random" for name in names]
    return _render(
        "new-game",
        counts=game.player_counts,
        count=len(names) if len(names) in game.player_counts else game.player_counts[0],
        seats=(seats + ["random"] * game.player_counts[-1])[: game.player_counts[-1]],
        players=host.players,
        options=option_texts(game),
        values=option_values(game),
    )


def names(host: Host) -> dict[str, list[str]]:
    """What can be fetched, and where to. These are the rules' own lists, whatever the position."""
    model = rulebook_of(host.match.game).model
    zones = [zone.name for zone in playtest.destinations(model)]
    return {"pieces": [design.name for design in model.designs], "zones": zones}
