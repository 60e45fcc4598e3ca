"""Finds the values that a card cannot modify, because the table is laid out by them before play."""

from collections.abc import Iterator

from boardrules.effects import Read, walk
from boardrules.effects.phrases import Defined
from boardrules.engine.core.model import Model
from boardrules.rules.checker.checked_game import Rules


def settled_before_play(rules: Rules) -> set[int]:
    """The formulas of the game's settings, and all that those read."""
    waiting, found = [formula for formula in _settings(rules.model) if formula is not None], set[int]()
    while waiting:
        if (formula := waiting.pop()) not in found:
            found.add(formula)
            meanings = (node.phrase.meaning for node in walk(rules.formulas[formula].body) if isinstance(node, Read))
            waiting += (meaning.index for meaning in meanings if isinstance(meaning, Defined))
    return found


def _settings(model: Model) -> Iterator[int | None]:
    yield model.automatic_players
    yield from (check for type in model.piece_types for _, check in type.checks)
    for design in model.designs:
        yield from (design.copies, design.home, *design.fields.values())
    for store in model.stores:
        yield from (store.start, store.low, store.high, store.supply)
    for zone in model.zones:
        yield from (zone.capacity, zone.columns, zone.rows, zone.refill_from)
        for slot in filter(None, (*zone.slots, zone.plain_slot)):
            yield from (slot.present, slot.capacity, *slot.fields.values())
