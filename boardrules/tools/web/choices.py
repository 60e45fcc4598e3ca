"""Works out which clicks on the table make each legal move."""

from collections.abc import Sequence

from attrs import frozen

from boardrules import Move
from boardrules.tools.render.table import TableModel
from boardrules.views import ViewPath


@frozen
class Choice:
    """A legal move, as the page offers it."""

    index: int
    text: str
    targets: tuple[str, ...]
    """The keys of what it names on the table."""
    needs: tuple[str, ...]
    """The targets that tell it from the other moves, all of which must be clicked."""
    sure: bool
    """Whether those clicks could have meant nothing else. If not, the move is only shown in the list."""


def choices(table: TableModel, moves: Sequence[Move]) -> list[Choice]:
    """Moves that name nothing on the table come first, as the list is the only way to them."""
    named = [{table.key(one.paths[0]): _zone_of(one.paths[0]) for one in move.targets} for move in moves]
    shared = set.intersection(*map(set, filter(None, named))) if any(named) else set()
    actions: dict[ViewPath, set[str]] = {}
    for move, targets in zip(moves, named, strict=True):
        for zone in targets.values():
            actions.setdefault(zone, set()).add(move.action)
    found = []
    for index, targets in enumerate(named):
        needs = tuple(key for key in targets if key not in shared) or tuple(targets)
        sure = len(needs) > 1 or all(len(actions[targets[key]]) == 1 for key in needs)
        found.append(Choice(index, moves[index].text, tuple(targets), needs, sure))
    return sorted(found, key=lambda choice: bool(choice.targets))


def _zone_of(path: ViewPath) -> ViewPath:
    """The innermost zone on a path, which is made of pairs such as `"zones", "hand"`. A seat is in none."""
    while path and path[-2] != "zones":
        path = path[:-2]
    return path
