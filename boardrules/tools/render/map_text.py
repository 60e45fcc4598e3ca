"""A map, with its corners and edges, as a picture in plain characters."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from boardrules.engine.core.grids import HEX, SQUARE
from boardrules.tools.render.table import Piece, Slot, Zone

_HEX_ROW = sqrt(3) / 2


class Mark(NamedTuple):
    """A few characters, and the line and column at which they start."""

    line: int
    column: int
    text: str
    owner: int | None = None
    faint: bool = False


def picture(cells: Zone, parts: Sequence[Zone]) -> list[Mark]:
    """An owned piece is its seat's number. Any other is the start of its name, with the initial of each side."""
    assert cells.map
    tiles = [piece.tile for piece in cells.all_pieces if piece.tile]
    roomy = bool(parts) or any(tile.sides for tile in tiles)
    across = 12 if parts and cells.map.cell == "hex" else 10 if roomy else 6 if cells.map.grows else 4
    canvas = _Canvas(across, 4 if roomy else 1, cells.map.cell == "hex")
    by_name = {f"{cells.badge.name} {slot.badge.name}": slot for slot in cells.slots}
    marks = [mark for slot in cells.slots for mark in canvas.cell(slot, by_name)]
    marks += [canvas.part(slot) for zone in parts for slot in zone.slots]
    top, left = min((mark.line for mark in marks), default=0), min((mark.column for mark in marks), default=0)
    return [mark._replace(line=mark.line - top, column=mark.column - left) for mark in marks]


class _Canvas(NamedTuple):
    across: int
    """Characters from one cell to the next."""
    down: int
    hexes: bool

    def mark(self, x: float, y: float, text: str, owner: int | None = None, faint: bool = False) -> Mark:
        line = round(y / (_HEX_ROW if self.hexes else 1) * self.down)
        return Mark(line, round(x * self.across) - len(text) // 2, text, owner, faint)

    def cell(self, slot: Slot, by_name: dict[str, Slot]) -> Iterator[Mark]:
        x, y = slot.point or (0, 0)
        pieces = [*(piece for name in slot.under for piece in by_name[name].pieces), *slot.pieces]
        if not pieces:
            yield self.mark(x, y, slot.badge.name, faint=True)
            return
        text = _short(pieces[-1], self.across - 3 if self.down > 1 else self.across - 1)
        yield self.mark(x, y, text[:3] if pieces[-1].tile else text, pieces[-1].owner)
        if self.down > 1 and not (pieces[-1].tile and pieces[-1].tile.sides and not self.hexes):
            name = self.mark(x, y, slot.badge.name, faint=True)
            yield name._replace(line=name.line - 1)
        for piece in slot.pieces:
            yield from self._sides(piece, x, y)

    def _sides(self, piece: Piece, x: float, y: float) -> Iterator[Mark]:
        steps = (HEX if self.hexes else SQUARE).sides.values()
        for (column, row), sides in zip(piece.tile.cells, piece.tile.sides, strict=False) if piece.tile else ():
            for (right, below), side in zip(steps, sides, strict=True):
                dx, dy = column + 0.3 * right, row + 0.3 * below
                dx, dy = (dx + dy / 2, dy * _HEX_ROW) if self.hexes else (dx, dy)
                yield self.mark(x + dx, y + dy, side[0])

    def part(self, slot: Slot) -> Mark:
        x, y = slot.point or (0, 0)
        if slot.pieces:
            text = _short(slot.pieces[-1], 1).strip("[]")
            return self.mark(x, y, text if slot.ends else f"({text})", slot.pieces[-1].owner)
        if not slot.ends:
            return self.mark(x, y, "o" if self.hexes else "+", faint=True)
        (x1, y1), (x2, y2) = slot.ends
        stroke = "|" if x1 == x2 else "-" if y1 == y2 else "\\" if (x1 < x2) == (y1 < y2) else "/"
        return self.mark(x, y, stroke, faint=True)


def _short(piece: Piece, width: int) -> str:
    return piece.badge.name[:width] if piece.owner is None else f"[{piece.owner}]"
