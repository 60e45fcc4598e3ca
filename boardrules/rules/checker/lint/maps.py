"""Warns of text that names a cell which its grid does not have."""

from collections.abc import Iterator

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Primitive
from boardrules.engine.core.grids import Pair, letters
from boardrules.engine.core.model import Zone
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.lint.usage import LintWarning, Usage

_IN_GRID = Primitive("slot in grid")


def missing_cells(usage: Usage) -> Iterator[LintWarning]:
    rules = usage.rules
    waiting = list(usage.texts) if any(phrase.meaning == _IN_GRID for phrase in usage.read) else []
    while waiting:
        node = waiting.pop()
        waiting += e.children(node)
        match node:
            case e.Read(phrase, (e.Number(column), e.Number(row), grid)) if phrase.meaning == _IN_GRID:
                zones = [rules.model.zones[index] for index in grid.type.members]
                cells = _cells(rules, zones[0]) if len(zones) == 1 else []
                if cells and column > 0 and row > 0 and (column, row) not in cells:
                    message = f"`{zones[0].name}` has no cell `{_name((column, row))}`, so this is nothing"
                    help = f"its cells run from `{_name(cells[0])}` to `{_name(cells[-1])}`, row by row"
                    yield LintWarning("no-such-cell", message, node.span, help)


def _name(at: Pair) -> str:
    return f"{letters(at[0] - 1)}{at[1]}"


def _cells(rules: Rules, zone: Zone) -> list[Pair]:
    """In reading order, or none if they are not written out in the game's file."""

    def written(formula: int | None) -> int | None:
        text = None if formula is None else rules.formulas[formula].text
        return text.value if isinstance(text, e.Number) else None

    if zone.map and zone.map.outline:
        return list(zone.map.outline)
    if zone.map and not zone.map.grows and (radius := written(zone.map.radius)) is not None:
        return [(column + radius + 1, row + radius + 1) for column, row in zone.lattice.disc(radius)]
    columns, rows = written(zone.columns) or 0, written(zone.rows) or 0
    return [(column, row) for row in range(1, rows + 1) for column in range(1, columns + 1)]
