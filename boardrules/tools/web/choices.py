"""The legal moves as the page offers them: their order, and the clicks on the table that make each."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from attrs import frozen

from boardrules import Move, PieceView, View
from boardrules.tools.render.looks import Looks
from boardrules.tools.render.map_geometry import TileShape, tile_shape, turn_to
from boardrules.tools.render.table import TableModel
from boardrules.views import ViewPath, ZoneView

_DECLINING = ("decline", "done", "pass")
_ANSWERS = (*_DECLINING, "accept", "choose", "pay")
_MOST_APART = 3
_LONGEST_ENDING = 5


@frozen
class Choice:
    index: int
    move: Move
    targets: tuple[str, ...]
    """The keys of what it names on the table."""
    needs: tuple[str, ...]
    """The targets that tell it from the other moves, all of which must be clicked."""
    sure: bool
    """Whether those clicks could have meant nothing else. If not, the move is only shown in the list."""
    verb: str
    """Its action, if a light on a piece would not say what a click is for."""
    is_lesser: bool
    """Whether it discards, or is only a second use for some piece of the same zone."""
    column: tuple[str, ...]
    """The keys of a column's slots, if it names the one at which a piece is dropped in, or lands."""
    tile: tuple[TileShape, str] | None
    """The tile that it lays, and the CSS transform to its facing."""


def choices(table: TableModel, view: View, moves: Sequence[Move], looks: Looks) -> tuple[list[Choice], list[Choice]]:
    """The main list, and the few that are kept in sight below it: those that decline, or name nothing on the table."""
    named = [{table.key(one.paths[0]): _zone_of(one.paths[0]) for one in move.targets} for move in moves]
    named = [some or _stack_in_label(table, view, move) for move, some in zip(moves, named, strict=True)]
    shared = set.intersection(*map(set, filter(None, named))) if any(named) else set()
    actions: dict[ViewPath, dict[str, None]] = {}
    for move, targets in zip(moves, named, strict=True):
        for zone in targets.values():
            actions.setdefault(zone, {})[move.action] = None
    columns, parts = _columns(view, moves), {part.path: part for part in view.parts()}
    found, later = [], _later_actions(moves, named)
    for index, (move, targets) in enumerate(zip(moves, named, strict=True)):
        needs = tuple(key for key in targets if key not in shared) or tuple(targets)
        rivals = [list(actions[zone]) for zone in targets.values()]
        is_lesser = move.action == "discard" or any((zone, move.action) in later for zone in [*targets.values()][:1])
        choice = Choice(
            index,
            move,
            tuple(targets),
            needs,
            sure=len(needs) > 1 or all(len(actions[targets[key]]) == 1 for key in needs),
            verb=move.action if is_lesser or any(len(some) > 1 for some in rivals) else "",
            is_lesser=is_lesser,
            column=tuple(table.key(path) for one in move.targets for path in columns.get(one.paths[0], ())),
            tile=_turned_tile(move, parts, looks),
        )
        found.append(choice)
    return _split(found)


def _stack_in_label(table: TableModel, view: View, move: Move) -> dict[str, ViewPath]:
    """The shared deck or pile that an action takes from, if only its label names it: `draw from the stock`."""
    stacks = (zone for zone in view.zones.values() if zone.kind in ("deck", "pile", "bag"))
    meant = [zone for zone in stacks if move.action not in _ANSWERS and move.label.endswith(f" from the {zone.name}")]
    return {table.key(zone.path): zone.path for zone in meant}


def _later_actions(moves: Sequence[Move], named: Sequence[Mapping[str, ViewPath]]) -> set[tuple[ViewPath, str]]:
    """Each zone with the actions that some piece in it has after another action."""
    first: dict[str, str] = {}
    subjects = ((move.action, *one) for move, some in zip(moves, named, strict=True) for one in [*some.items()][:1])
    return {(zone, action) for action, key, zone in subjects if first.setdefault(key, action) != action}


def _split(found: list[Choice]) -> tuple[list[Choice], list[Choice]]:
    found.sort(key=lambda choice: (choice.move.action in _DECLINING, not choice.targets))
    apart = [one for one in found if not one.targets]
    if len(apart) > _MOST_APART or len(apart) == len(found):
        apart = [one for one in found if one.move.action in _DECLINING or len(found) == 1]
    indexes = {one.index for one in apart}
    return [one for one in found if one.index not in indexes], apart


def runs(listed: Sequence[Choice]) -> list[tuple[str, list[Choice]]]:
    """Moves that differ only in a last number, under the words that they share. The others come singly, under none."""
    found: list[tuple[str, list[Choice]]] = []
    for stem, run in groupby(listed, _stem):
        some = list(run)
        found += [(stem, some)] if stem and len(some) > 1 else [("", [one]) for one in some]
    return found


def _stem(choice: Choice) -> str:
    stem, space, last = choice.move.label.rpartition(" ")
    return stem + space if len(last) <= _LONGEST_ENDING and any(map(str.isdecimal, last)) and not choice.tile else ""


def _zone_of(path: ViewPath) -> ViewPath:
    """The innermost zone on a path, which is made of pairs such as `"zones", "hand"`. A seat is in none."""
    while path and path[-2] != "zones":
        path = path[:-2]
    return path


def _columns(view: View, moves: Sequence[Move]) -> dict[ViewPath, list[ViewPath]]:
    """The column of each slot that can be played, if those are just each column's highest empty slot, or lowest."""
    named = {target.paths[0] for move in moves for target in move.targets}
    found: dict[ViewPath, list[ViewPath]] = {}
    for zone in view.parts():
        if isinstance(zone, ZoneView) and zone.kind == "grid" and zone.columns and not zone.map:
            columns = [zone.slots[first :: zone.columns] for first in range(zone.columns)]
            empty = [[slot.path for slot in column if not slot.pieces] for column in columns]
            for end in (0, -1):
                ends = {some[end]: column for some, column in zip(empty, columns, strict=True) if some}
                if named & {slot.path for slot in zone.slots} == set(ends) and any(len(some) > 1 for some in empty):
                    found |= {path: [slot.path for slot in column] for path, column in ends.items()}
    return found


def _turned_tile(move: Move, parts: Mapping[ViewPath, object], looks: Looks) -> tuple[TileShape, str] | None:
    named = (parts.get(target.paths[0]) for target in move.targets)
    tiles = [part.tile for part in named if isinstance(part, PieceView) and part.tile]
    if len(tiles) != 1 or tiles[0].rotation or tiles[0].flipped:
        return None
    turns = (turn_to(tiles[0].cell, one) for one in move.args if isinstance(one, str))
    return next(((tile_shape(tiles[0], looks), turn) for turn in turns if turn), None)
