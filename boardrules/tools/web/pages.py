"""Writes the parts of the page. All that they tell of the game comes from the view and the story of the seat shown."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from boardrules import Error, Game, Span, State, StoryLine
from boardrules.internals import is_within_an_effect, public_view, rulebook_of
from boardrules.rules.loader.nodes import plain
from boardrules.templates import template
from boardrules.tools.render.looks import seat_badge
from boardrules.tools.render.outline import standings
from boardrules.tools.render.table import table_of
from boardrules.tools.render.words import option_texts, title
from boardrules.tools.session.savefiles import HUMAN, LONGEST_NAME
from boardrules.tools.web import playtest
from boardrules.tools.web.choices import choices, runs
from boardrules.tools.web.game_files import option_values, usual_options
from boardrules.tools.web.host import Host
from boardrules.wording.speaker import seat_names

_RECENT = 120


def _render(name: str, **values: Any) -> str:
    return template(f"tools/web/templates/{name}.html").render(seat_badge=seat_badge, **values)


def page() -> str:
    return _render("page")


def table(host: Host, whole_log: bool) -> str:
    match, screen = host.match, host.screen
    state, seating = match.state, match.seating
    view = public_view(state) if screen.shown is None else state.view(screen.shown)
    model = table_of(screen.components, state, view)
    listed, apart = choices(model, view, state.legal_moves() if screen.is_asked else [], screen.components.looks)
    players = [("you" if len(seating.people) == 1 else "") if name == HUMAN else name for name in seating.names]
    story = state.story(screen.shown)
    first = 0 if whole_log else max(0, len(story) - _RECENT)
    return _render(
        "table",
        host=host,
        title=title(match.game),
        options=_telling_options(match.game),
        table=model,
        images=screen.components.looks.artwork.pictures.values(),
        players=players + ["automatic"] * (len(view.seats) - len(players)),
        prompt=view.prompt,
        names=state.names,
        families=[
            (name, len([*some])) for name, some in groupby(one.look.family for one in model.mats[0].contents.tracks)
        ],
        choices=listed,
        runs=runs(listed),
        goes_on=screen.is_asked and is_within_an_effect(state),
        apart=apart,
        story=list(enumerate(story))[first:],
        last_move=_last_move(story, screen.shown),
        place=_place,
        **_ending(state),
    )


@lru_cache(maxsize=1)
def _telling_options(game: Game) -> dict[str, str]:
    """A variant that was left as it comes says nothing, and may not even apply at this number of players."""
    usual = usual_options(game) if game.options else {}
    return {name: value for name, value in option_texts(game).items() if plain(value) != usual.get(name)}


def _last_move(story: Sequence[StoryLine], seat: int | None) -> int:
    """The place of a seat's last move. What follows is news to them."""
    return max((at for at, line in enumerate(story) if line.kind == "move" and line.seat == seat), default=len(story))


def _place(span: Span | None) -> str:
    if span is None or span.file.startswith("<"):
        return ""
    return f"{span.file}, {span.cell}" if span.cell else f"{span.file}:{span.line}"


def _ending(state: State) -> dict[str, Any]:
    try:
        result, fault = state.result, ""
    except Error as error:
        result, fault = None, str(error)
    return {"result": result, "fault": fault, "standings": standings(result) if result else []}


def new_game(host: Host) -> str:
    game, names = host.files.game, host.match.seating.names
    seats = [name if name in host.players else "random" for name in names]
    return _render(
        "new-game",
        counts=game.player_counts,
        count=len(names) if len(names) in game.player_counts else game.player_counts[0],
        seats=(seats + ["random"] * game.player_counts[-1])[: game.player_counts[-1]],
        usual=_usual_names(game),
        called=(*host.match.seating.called, *[""] * game.player_counts[-1]),
        longest=LONGEST_NAME,
        players=host.players,
        options=option_texts(game),
        values=option_values(game),
    )


def _usual_names(game: Game) -> tuple[str, ...]:
    return seat_names(rulebook_of(game), game.player_counts[-1])


def names(host: Host) -> dict[str, list[str]]:
    """What can be fetched, and where to. These are the rules' own lists, whatever the position."""
    model = rulebook_of(host.match.game).model
    zones = [zone.name for zone in playtest.destinations(model)]
    return {"pieces": [design.name for design in model.designs], "zones": zones}
