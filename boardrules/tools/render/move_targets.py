"""Ties moves to the things on the table that they name, so that they can be made by clicking."""

import json
from collections.abc import Iterator, Sequence

from attrs import frozen

from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.decisions import Decision, Option
from boardrules.engine.describe.naming import Shown
from boardrules.engine.describe.views import Data, Viewer
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.machine import Machine


@frozen
class Choice:
    """A legal move, as the page offers it."""

    index: int
    text: str
    targets: tuple[str, ...]
    needs: tuple[str, ...]
    """The targets that tell it from the other moves, all of which must be clicked."""
    sure: bool
    """Whether those clicks could have meant nothing else. If not, the move is only shown in the list."""


@frozen
class _Target:
    key: str
    zone: int = NOTHING


class KeyedViewer(Viewer):
    """Gives each zone, slot and piece of a view a `key`.

    The engine's number for a piece would tell what it is. So pieces are keyed by their place and by what this
    seat sees of them, and those that look alike there share a key.
    """

    def __init__(self, machine: Machine, seat: int) -> None:
        super().__init__(machine, seat)
        self._looks: dict[tuple[int, str], str] = {}
        self._keys: dict[int, str] = {}

    def zone(self, place: int) -> Data:
        return super().zone(place) | {"key": _place_key(place), "zone": self._machine.layout.places[place].zone}

    def slot(self, place: int) -> Data:
        return super().slot(place) | {"key": _place_key(place)}

    def piece(self, piece: int) -> Data:
        seen = super().piece(piece)
        look = (self._machine.position.where[piece], json.dumps(seen))
        self._keys[piece] = key = self._looks.setdefault(look, f"p{len(self._looks)}")
        return seen | {"key": key}

    def choices(self, decision: Decision, texts: Sequence[str]) -> list[Choice]:
        """Call after `view`. Moves that name nothing on the table come first, as the list is the only way to them."""
        named = [tuple(dict.fromkeys(self._targets(option))) for option in decision.options]
        shared = set.intersection(*map(set, filter(None, named))) if any(named) else set()
        actions: dict[int, set[str]] = {}
        for option, targets in zip(decision.options, named, strict=True):
            for target in targets:
                actions.setdefault(target.zone, set()).add(option.action)
        found = []
        for index, targets in enumerate(named):
            needs = [target for target in targets if target not in shared] or targets
            sure = len(needs) > 1 or all(len(actions[target.zone]) == 1 for target in needs)
            found.append(Choice(index, texts[index], _keys(targets), _keys(needs), sure))
        return sorted(found, key=lambda choice: bool(choice.targets))

    def _targets(self, option: Option) -> Iterator[_Target]:
        machine = self._machine
        for part in option.words:
            if not (isinstance(part, Shown) and self._namer.sees(part.watchers)) or part.value == NOTHING:
                continue
            kind, value = part.type.kind, part.value
            if kind is Kind.ABILITY:
                clause, value = ability_parts(value)
                kind = Kind.SLOT if machine.model.clauses[clause].of_slot else Kind.PIECE
            if kind is Kind.PIECE and value in self._keys:
                yield _Target(self._keys[value], machine.layout.places[machine.position.where[value]].whole)
            elif kind in (Kind.ZONE, Kind.SLOT):
                yield _Target(_place_key(value), machine.layout.places[value].whole)
            elif kind is Kind.PLAYER:
                yield _Target(seat_key(value))


def seat_key(seat: int) -> str:
    return f"s{seat}"


def _place_key(place: int) -> str:
    return f"z{place}"


def _keys(targets: Sequence[_Target]) -> tuple[str, ...]:
    return tuple(target.key for target in targets)
