"""The playtest panel: fetches a piece into a game in progress, and exports the game as a scenario."""

import json
from pathlib import Path
from typing import Any

from boardrules import IllegalMove, State, UsageError
from boardrules.engine.core.model import BOX, Design, Holding, Model
from boardrules.errors import quoted, suggest
from boardrules.internals import rulebook_of
from boardrules.rules.loader.discovery import main_file_at
from boardrules.rules.loader.nodes import plain
from boardrules.rules.parser.vocabulary import name_words
from boardrules.testing.scenarios import to_yaml
from boardrules.tools.output_files import unused_path, write_files
from boardrules.tools.session.match import Match
from boardrules.tools.session.scripts import as_scenario, script_of


def destinations(model: Model) -> list[str]:
    """The zones that a player can name alone: hands, the rest of their own, and then the shared ones."""
    zones = [one for at, one in enumerate(model.zones) if at != BOX and one.holder.kind <= Holding.PLAYER]
    return [zone.name for zone in sorted(zones, key=lambda zone: (zone.kind != "hand", -zone.holder.kind))]


def _design(model: Model, name: str) -> Design:
    """The design with this name, or the only one whose name has it as a part."""
    having = [design for design in model.designs if plain(name) in plain(design.name)]
    found = [design for design in having if plain(design.name) == plain(name)] or having
    if not found:
        raise UsageError(f"no piece is named `{name}`: {suggest(name, (one.name for one in model.designs))}")
    if len(found) > 1:
        raise UsageError(f"`{name}` could be {quoted(design.name for design in found)}")
    return found[0]


def fetch(match: Match, seat: int, piece: str, zone: str) -> str:
    model = rulebook_of(match.game).model
    design = _design(model, piece)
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
    return f"Fetched {design.name} to {zone}."


def export(state: State, name: str, home: Path | None) -> Path:
    """Writes a new file among the scenarios of `home`. With no home, an expansion that changes nothing holds them."""
    base, *expansions = (layer.folder for layer in rulebook_of(state.game).sources.layers)
    folder = (home or Path(f"{Path(base).name}-playtests")) / "scenarios"
    others = [one for one in expansions if one != folder.parent.resolve().name]
    scenario = {"name": name.strip() or "a position from a playtest", "with": others, "options": state.game.options}
    text = to_yaml(scenario | as_scenario(script_of(state)) | {"expect": _expectations(state)})
    path = unused_path(folder, "playtest", ".yaml")
    header = f"name: Playtests\nextends: {json.dumps(base, ensure_ascii=False)}\n"
    expansion = {} if main_file_at(folder.parent) else {folder.parent / "expansion.yaml": header}
    write_files({path: text} | expansion, make_folders=True)
    return path


def _expectations(state: State) -> list[dict[str, Any]]:
    """Who decides, and each player's counters: a start for the designer to edit."""
    counters = ((seat, dict(state.view(seat).seats[seat].counters)) for seat in range(state.players))
    return [
        {"player": "nobody" if state.is_over else state.player},
        *({"seat": seat, "values": values} for seat, values in counters if values),
    ]
