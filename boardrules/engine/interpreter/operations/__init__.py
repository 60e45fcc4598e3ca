"""The primitive values. Each takes the machine and its arguments, changes nothing, and accepts `nothing`."""

from boardrules.engine.interpreter.operations import (
    basics,
    geometry,
    groups,
    maps,
    pieces,
    places,
    players,
    searches,
    stores,
)
from boardrules.engine.interpreter.operations.basics import checked

__all__ = ["OPERATIONS", "checked"]

OPERATIONS = {
    name: operation
    for family in (basics, geometry, groups, maps, pieces, places, players, searches, stores)
    for name, operation in family.OPERATIONS.items()
}
