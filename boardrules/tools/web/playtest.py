"""The playtest panel's Fetch, which brings a piece into a game in progress."""

from boardrules import IllegalMove, UsageError
from boardrules.engine.core.model import BOX, Design, Holding, Model, Zone
from boardrules.engine.state.layout import Layout
from boardrules.errors import quoted, suggest
from boardrules.internals import layout_of, rulebook_of
from boardrules.rules.loader.nodes import plain
from boardrules.rules.parser.vocabulary import name_words
from boardrules.tools.session.match import Match

_STACKS = ("deck", "pile", "bag")


def destinations(model: Model) -> list[Zone]:
    """The zones that a player can name alone: hands, the rest of their own, and then the shared ones."""
    zones = [one for at, one in enumerate(model.zones) if at != BOX and one.holder.kind <= Holding.PLAYER]
    return sorted(zones, key=lambda zone: (zone.kind != "hand", -zone.holder.kind))


def _design(model: Model, name: str) -> Design:
    """The design with this name, or the only one whose name has it as a part."""
    having = [design for design in model.designs if plain(name) in plain(design.name)]
    found = [design for design in having if plain(design.name) == plain(name)] or having
    if not found:
        raise UsageError(f"no piece is named `{name}`: {suggest(name, (one.name for one in model.designs))}")
    if len(found) > 1:
        raise UsageError(f"`{name}` could be {quoted(design.name for design in found)}")
    return found[0]


def _usual_zone(model: Model, layout: Layout, design: Design, fitting: list[Zone]) -> str:
    """The player's first zone that names the type, or the only shared one. A hand also takes what starts in a deck."""
    copies = zip(layout.start.design, layout.homes, strict=True)
    homes = {model.zones[layout.places[home].zone].kind for index, home in copies if model.designs[index] is design}
    meant = [zone for zone in fitting if zone.holds or (zone.kind == "hand" and homes & {"deck", "hand"})]
    meant = [zone for zone in meant if zone.kind not in _STACKS] or meant
    if meant and (len(meant) == 1 or meant[0].holder.kind is Holding.PLAYER):
        return meant[0].name
    raise UsageError(f"Pick where {design.name} should go: {quoted(zone.name for zone in meant or fitting)}")


def fetch(match: Match, seat: int, piece: str, zone: str) -> str:
    model = rulebook_of(match.game).model
    design = _design(model, piece)
    fitting = [one for one in destinations(model) if not one.holds or design.type in one.holds]
    if not fitting or zone not in ("", *(one.name for one in fitting)):
        where = f"`{zone}`" if zone else "any zone that can be named here"
        raise UsageError(f"a {model.piece_types[design.type].name} cannot go in {where}")
    zone = zone or _usual_zone(model, layout_of(match.state), design, fitting)
    text = f"fetch {' '.join(map(str, name_words(design.name)))} to {zone}"
    trial = match.state.copy()
    trial.run(text, seat=seat)
    if not any(event.name == "moved" for event in trial.trace()[len(match.state.trace()) :]):
        raise IllegalMove(f"`{zone}` has no room, or has every {design.name} already")
    match.run(text, seat)
    return f"Fetched {design.name} to {zone}."
