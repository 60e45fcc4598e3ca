"""Picks the primitives that know of growing maps and large tiles, only where a zone may be such a map.

So every other zone keeps the plain ones, which an executor can work out before play or write inline.
"""

from boardrules.engine.core.model import Model
from boardrules.engine.core.types import Kind, Type

_GROWING = {"slots": "slots in use", "every slot": "every slot in use"}
_COVERED = {name: f"{name} with tiles" for name in ("contents", "pieces", "room", "top")}


def primitive_for(model: Model, name: str, about: Type) -> str:
    """The primitive to use in place of one that is asked about places of some type."""
    if name in _GROWING:
        growing = {index for index, zone in enumerate(model.zones) if zone.map and zone.map.grows}
        growing |= {index for index, zone in enumerate(model.zones) if zone.map and zone.map.base in growing}
        return _GROWING[name] if _may_be(about, growing) else name
    if name in _COVERED and model.tile_types:
        shaped = {design.type for design in model.designs if "shape" in design.notes}
        covered = {grid for type, tile in model.tile_types.items() if type in shaped for grid in tile.grids}
        return _COVERED[name] if _may_be(about, covered) else name
    return name


def _may_be(type: Type, zones: set[int]) -> bool:
    while type.kind in (Kind.LIST, Kind.VARIABLE):
        type = type.inner
    return bool(zones) and (not type.members or not zones.isdisjoint(type.members))
