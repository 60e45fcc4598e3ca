"""How the components of one game look at one player count. It holds nothing of any position."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from attrs import frozen

from boardrules import Design, State
from boardrules.designs import designs
from boardrules.engine.core.model import Look, Store
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.naming import cell_label
from boardrules.engine.state.layout import Cell
from boardrules.rules.loader.nodes import plain
from boardrules.tools.render.cards import Face, Faces
from boardrules.tools.render.looks import Badge, Looks

SIZES = ("token", "small", "medium", "large")
_MOST_LETTERS = {"small": 20, "medium": 64}
_SEAT_COLOURS = ("#e0523f", "#3d8fe0", "#f0c23b", "#55b463", "#b07be0", "#f08fbc", "#3fc4c4", "#e8e2d2")
_PLAIN = "#56606b"
_LONGEST_TRACK = 10_000


@frozen
class Keeping:
    """How one counter or variable is shown."""

    store: Store
    badge: Badge
    look: Look
    length: int | None
    """That of its track, if it is declared or follows from the counter's bounds."""


class Kit:
    def __init__(self, state: State) -> None:
        game, table = state.game, state._executor.machine()
        self.looks, self.faces, self.model = Looks(game), Faces(game), table.model
        self._designs = {design.name: design for design in designs(game._rulebook, state.players)}
        self._order = {name: at for at, name in enumerate(self.model.looks)}
        self.face = cache(self._face)
        by_back: defaultdict[str, list[Design]] = defaultdict(list)
        for design in self._designs.values():
            by_back[design.back].append(design)
        self.backs = {back: self.looks.back(some[0]) for back, some in by_back.items()}
        self.sizes = {back: self._size(some) for back, some in by_back.items()}
        """By back, so that a piece's size gives nothing away."""
        self._backs_of_types = {(design.type, design.back) for design in self._designs.values()}
        cells = {
            cell_label(table, at): cell
            for at, cell in enumerate(table.layout.cells)
            if not self.model.stores[cell.store].internal
        }
        self.keepings = {
            name: self._keeping(name, cell, table.layout.bounds[cell.store][1]) for name, cell in cells.items()
        }

    def _face(self, name: str) -> Face:
        return self.faces.of(self._designs[name])

    def _size(self, some: Iterable[Design]) -> str:
        return max((self._own_size(design) for design in some), key=SIZES.index)

    def _own_size(self, design: Design) -> str:
        if self.looks.shape(design) == "token":
            return "token"
        told = (self.looks.back_field(design), self.looks.declared(design.type).emblem)
        letters = len(design.text) + sum(
            len(f"{name} {value}") for name, value in design.fields.items() if name not in told
        )
        return next((size for size, most in _MOST_LETTERS.items() if letters <= most), "large")

    def room(self, holds: frozenset[int]) -> str:
        """The size of a place for these piece types, or for any."""
        types = {self.model.piece_types[index].name for index in holds}
        sizes = (self.sizes[back] for type, back in self._backs_of_types if not types or type in types)
        return max(sizes, key=SIZES.index, default="token")

    def _keeping(self, label: str, cell: Cell, high: int) -> Keeping:
        store, symbol = self.model.stores[cell.store], cell.symbol
        look = self.looks.declared(store.name)
        own = self.badge(store.name if symbol == NOTHING else self.model.symbols[symbol], look.colour)
        badge = Badge(label, own.colour, *((own.path, own.glyph) if own.has_icon else (look.path, look.glyph)))
        return Keeping(store, badge, look, look.track or (high if 0 < high <= _LONGEST_TRACK else None))

    def badge(self, name: str, otherwise: str | None = None) -> Badge:
        return self.looks.badge(name, otherwise or _PLAIN)

    def rank(self, name: str) -> int:
        """Things come in the order of their looks, and those with none last."""
        return self._order.get(plain(name), len(self._order))


def seat_badge(seat: int) -> Badge:
    return Badge(str(seat), _SEAT_COLOURS[seat % len(_SEAT_COLOURS)])
