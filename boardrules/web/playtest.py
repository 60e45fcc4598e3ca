"""Bends a game in progress to try something out, and keeps what came of it."""

from itertools import count
from pathlib import Path
from typing import Any

from boardrules import IllegalMove, State, UsageError
from boardrules.core.model import BOX, Holding, Model
from boardrules.errors import suggest
from boardrules.language.vocabulary import name_words
from boardrules.playing.match import Match
from boardrules.playing.scripts import as_scenario, script_of
from boardrules.sources.nodes import plain
from boardrules.testing.scenarios import to_yaml


def destinations(model: Model) -> list[str]:
    """The zones that a player can name alone: hands, the rest of their own, and then the shared ones."""
    zones = [one for at, one in enumerate(model.zones) if at != BOX and one.holder.kind <= Holding.PLAYER]
    return [zone.name for zone in sorted(zones, key=lambda zone: (zone.kind != "hand", -zone.holder.kind))]


def fetch(match: Match, seat: int, piece: str, zone: str) -> None:
    model = match.game._rulebook.model
    design = next((design for design in model.designs if plain(design.name) == plain(piece)), None)
    if design is None:
        raise UsageError(f"no piece is named `{piece}`: {suggest(piece, (one.name for one in model.designs))}")
    fitting = [one.name for one in model.zones if not one.holds or design.type in one.holds]
    fitting = [name for name in destinations(model) if name in fitting]
    if not fitting or zone not in ("", *fitting):
        where = f"`{zone}`" if zone else "any zone that can be named here"
        raise UsageError(f"a {model.piece_types[design.type].name} cannot go in {where}")
    zone = zone or fitting[0]
    text = f"fetch {' '.join(map(str, name_words(design.name)))} to {zone}"
    trial = match.state.copy()
    trial.run(text, seat=seat)
    if not any(event.name == "moved" for event in trial.trace()[len(match.state.trace()) :]):
        raise IllegalMove(f"`{zone}` has no room, or has every {design.name} already")
    match.run(text, seat)


def export(state: State, name: str, home: Path | None) -> Path:
    """Writes a new file among the scenarios of `home`, or else in the working directory."""
    game, folder = state.game, home / "scenarios" if home else Path()
    others = [
        layer.folder for layer in game._rulebook.sources.layers[1:] if not home or layer.folder != home.resolve().name
    ]
    scenario = {"name": name.strip() or "a position from a playtest", "with": others, "options": game.options}
    text = to_yaml(scenario | as_scenario(script_of(state)) | {"expect": _expectations(state)})
    try:
        folder.mkdir(exist_ok=True)
        path = next(path for number in count(1) if not (path := folder / f"playtest-{number}.yaml").exists())
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise UsageError(f"cannot write a scenario in `{folder}`: {error.strerror}") from None
    return path


def _expectations(state: State) -> list[dict[str, Any]]:
    """Who decides, and each player's counters: a start for the designer to edit."""
    counters = ((seat, state.view(seat).to_dict()["seats"][seat]["counters"]) for seat in range(state.players))
    return [
        {"player": "nobody" if state.is_over else state.player},
        *({"seat": seat, "values": values} for seat, values in counters if values),
    ]
