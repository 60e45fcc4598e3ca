"""Writes the parts of the page. All that they tell of the game comes from the view and the log of the seat shown."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from boardrules import Error, Event, IllegalMove, State
from boardrules.templates import template
from boardrules.tools.render.components import seat_badge
from boardrules.tools.render.move_targets import KeyedViewer
from boardrules.tools.render.outline import Line, in_brief
from boardrules.tools.render.table import Stager
from boardrules.tools.web import playtest
from boardrules.tools.web.files import option_texts, option_values
from boardrules.tools.web.host import Host
from boardrules.tools.web.reasons import reasons

_RECENT = 120


@frozen
class Entry:
    number: int
    """The event's place in the seat's log."""
    line: Line
    is_news: bool


def _render(name: str, **values: Any) -> str:
    return template(f"tools/web/templates/{name}.html").render(seat_badge=seat_badge, **values)


def page() -> str:
    return _render("page")


def table(host: Host, whole_log: bool) -> str:
    match, screen = host.match, host.screen
    state, play = match.state, match.state._executor
    engine = play.machine()
    # The observer after the last seat is the public.
    viewer = KeyedViewer(engine, engine.layout.seats if screen.shown is None else screen.shown)
    view = viewer.view(play.decision)
    texts = [move.text for move in state.legal_moves()] if screen.is_asked else []
    entries = [] if screen.shown is None else _entries(state.log(screen.shown), screen.shown)
    return _render(
        "table",
        host=host,
        title=" + ".join((match.game.name, *match.game.expansions)),
        scene=Stager(screen.kit, view).scene(),
        prompt=view["prompt"],
        choices=viewer.choices(play.decision, texts) if play.decision and texts else [],
        entries=entries if whole_log else entries[-_RECENT:],
        is_cut=not whole_log and len(entries) > _RECENT,
        **_ending(state),
    )


def _entries(log: Sequence[Event], seat: int) -> list[Entry]:
    numbers = {id(event): number for number, event in enumerate(log)}
    own = (number for number, event in enumerate(log) if event.name == "decided" and event.seat == seat)
    last = max(own, default=len(log))
    return [Entry(numbers[id(line.event)], line, numbers[id(line.event)] > last) for line in in_brief(log)]


def _ending(state: State) -> dict[str, Any]:
    try:
        result, fault = state.result, ""
    except Error as error:
        result, fault = None, str(error)
    places = (*result.places, *result.automatic_places) if result else ()
    scores = (*result.scores, *result.automatic_scores) if result else ()
    return {"result": result, "fault": fault, "standings": sorted(zip(places, range(len(places)), scores, strict=True))}


def why(host: Host, number: int) -> str:
    log = host.match.state.log(host.screen.seat())
    if not 0 <= number < len(log):
        raise IllegalMove("there is no such event")
    return _render("why", reasons=reasons(log[number], host.match.game._rulebook.sources.files))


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
    model = host.match.game._rulebook.model
    return {"pieces": [design.name for design in model.designs], "zones": playtest.destinations(model)}
