"""Tells a piece that was picked by its back, which a lasting hook keeps, from one that text has since mixed in."""

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined
from boardrules.engine.core.model import Model
from boardrules.engine.core.types import NOTHING, Kind

_PLACES = (Kind.ZONE, Kind.SLOT)
_ANYWHERE = frozenset({NOTHING})
_MIXING = ("shuffle", "swap")


def blind_zones(model: Model, value: e.Node) -> frozenset[int]:
    """The zones from which a value may give pieces that the player cannot see. `NOTHING` stands for unknown ones."""
    if isinstance(value, e.Typed) and value.type.kind in _PLACES:
        is_own = isinstance(value, e.Read) and not value.args and not isinstance(value.phrase.meaning, Defined)
        audiences = ("everyone", "owner") if is_own else ("everyone",)
        zones = value.type.members
        return frozenset(zone for zone in zones if model.zones[zone].seen_by not in audiences) if zones else _ANYWHERE
    if isinstance(value, e.Read) and isinstance(value.phrase.meaning, Defined):
        return _ANYWHERE
    parts = [value.source] if isinstance(value, e.Filter) else [part for part in e.children(value) if _holds(part)]
    return frozenset().union(*(blind_zones(model, part) for part in parts)) if parts else _ANYWHERE


def _holds(value: e.Node) -> bool:
    if not isinstance(value, e.Typed) or isinstance(value, e.Key):
        return False
    return (value.type.inner if value.type.kind is Kind.LIST else value.type).kind in (Kind.PIECE, *_PLACES)


def may_mix_in(do: e.Do, zones: frozenset[int]) -> bool:
    """Whether a piece that is mixed in after a verb is so by its doing, given the `blind_zones` that it came from.

    One that was picked in sight can only have been moved since, by whichever verb.
    """
    if not zones:
        return True
    places = (arg.type for arg in do.args if arg.type.kind in _PLACES)
    return do.phrase.standard and do.phrase.name in _MIXING and any(place.members & zones for place in places)
