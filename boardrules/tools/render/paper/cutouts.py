"""What there is to cut out: every copy of a piece that any player count uses, and the counters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from boardrules import Design, Game
from boardrules.designs import designs as designs_at
from boardrules.engine.core.model import Holding, Store
from boardrules.engine.core.types import Kind
from boardrules.internals import rulebook_of
from boardrules.rules.checker.artwork import SIZES, Size
from boardrules.tools.render.cards import Face, FaceBuilder
from boardrules.tools.render.components import Components, StoreLook
from boardrules.tools.render.looks import Badge, seat_badge
from boardrules.tools.render.paper.tiles import TileDrawing, tile_drawings

TOKEN: Size = (23, 23)
"""With the margin around the disc."""
LOOSE_COUNTERS = 20
"""How many are printed of a counter that lies on pieces or slots, and has no `supply`."""
_MOST_COUNTERS = 200


@frozen(eq=False)
class Cutout:
    """Some copies that look the same."""

    face: Face
    size: Size
    copies: int
    seat: Badge | None = None
    counts: str = ""
    """The player counts that use it, as in `3+`, unless all do."""
    design: Design | None = None
    tile: TileDrawing | None = None

    @property
    def is_token(self) -> bool:
        """Tiles count as tokens."""
        return self.face.shape == "token" or self.tile is not None

    @property
    def badge(self) -> Badge:
        """A player's token is in their colour, as it is at the table."""
        if not self.is_token:
            return self.face.frame
        own = evolve(self.face.picture[0], image=self.face.frame.image)
        return evolve(own, colour=self.seat.colour) if self.seat else own

    @property
    def back(self) -> Badge:
        return evolve(self.face.back, colour=self.seat.colour) if self.seat and self.is_token else self.face.back

    @property
    def label(self) -> str:
        marks = ", ".join(filter(None, (f"seat {self.seat.name}" if self.seat else "", self.counts)))
        return f"{self.face.frame.name} ({marks})" if marks else self.face.frame.name


def pieces(game: Game, designs: Sequence[Design], size: Size | None = None) -> list[Cutout]:
    rulebook, builder = rulebook_of(game), FaceBuilder(game)
    numbers: defaultdict[str, defaultdict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for players, layout in rulebook.layouts.items():
        for index, home in zip(layout.start.design, layout.homes, strict=True):
            numbers[rulebook.model.designs[index].name][max(layout.places[home].seat, -1)][players] += 1
    versions, tiles, found = _versions(game), tile_drawings(rulebook, builder.looks), []
    for design in designs:
        for seat, copies in sorted(numbers[design.name].items()):
            possible = [players for players, layout in rulebook.layouts.items() if seat < layout.seats]
            for counts, number in _by_counts(copies):
                face = builder.face(_for_counts(design, versions, counts))
                own = size or builder.looks.size(design) or SIZES["poker"]
                mark = "" if counts == possible else count_words(counts, game.player_counts)
                seated = seat_badge(seat) if seat >= 0 else None
                # A tile with rule text needs the room of a card.
                tile = None if face.paragraphs else tiles.get(design.name)
                own = tile.size if tile else TOKEN if face.shape == "token" else own
                found.append(Cutout(face, own, number, seated, mark, design, tile))
    return found


def _by_counts(copies: Counter[int]) -> Iterator[tuple[list[int], int]]:
    """The copies of a design in groups, each with the player counts that use it."""
    below = 0
    for level in sorted(set(copies.values())):
        yield sorted(players for players, number in copies.items() if number >= level), level - below
        below = level


def _versions(game: Game) -> dict[int, dict[str, Design]]:
    """The designs at each player count, if any field depends on it."""
    rulebook = rulebook_of(game)
    first, *others = rulebook.layouts.values()
    if all(other.fields == first.fields for other in others):
        return {}
    return {players: {one.name: one for one in designs_at(rulebook, players)} for players in rulebook.layouts}


def _for_counts(design: Design, versions: dict[int, dict[str, Design]], counts: list[int]) -> Design:
    """A field that differs among the player counts that use a copy says all its values."""
    fields = dict(design.fields)
    for name in design.fields if versions else ():
        using: dict[str, list[int]] = {}
        for players in counts:
            fields[name] = value = versions[players][design.name].fields[name]
            words = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
            using.setdefault(("no", "yes")[value] if isinstance(value, bool) else words, []).append(players)
        if len(using) > 1:
            fields[name] = "; ".join(
                f"{words} ({count_words(some, [*versions])} players)" for words, some in using.items()
            )
    return evolve(design, fields=fields) if versions else design


def count_words(counts: Sequence[int], possible: Sequence[int]) -> str:
    """As in `3+`, `2-4` or `2, 5`."""
    if list(counts) != list(range(counts[0], counts[-1] + 1)) or len(counts) == 1:
        return ", ".join(map(str, counts))
    return f"{counts[0]}+" if counts[-1] == possible[-1] else f"{counts[0]}-{counts[-1]}"


def _is_marker(store: Store, look: StoreLook) -> bool:
    """Whether a variable is a token that is passed around: one for a player, or one with an icon for a slot."""
    is_shared = [holder.kind for holder in store.holders] == [Holding.SHARED]
    return is_shared and (look.kind is Kind.PLAYER or (look.kind is Kind.SLOT and look.badge.has_icon))


def counters(game: Game, components: Components, markers: Iterable[tuple[Badge, Badge | None]]) -> list[Cutout]:
    """Tokens for the counters that have no track, for who or what is marked, and the `markers` of the tracks."""
    rulebook, found = rulebook_of(game), Counter[tuple[Badge, Badge | None]](markers)
    bounds = rulebook.layouts[game.player_counts[-1]].bounds
    for store, (_, _, supply) in zip(rulebook.model.stores, bounds, strict=True):
        looks = [look for look in components.stores.values() if (look.family or look.badge.name) == store.name]
        is_loose = any(holder.kind in (Holding.PIECE, Holding.SLOT) for holder in store.holders)
        for look in (look for look in looks if not look.hidden and not store.internal):
            if store.counts and (supply is not None or is_loose):
                found[look.badge, None] += min(LOOSE_COUNTERS if supply is None else supply, _MOST_COUNTERS)
            elif not store.counts and _is_marker(store, look):
                found[look.badge, None] += 1
    return [
        Cutout(Face(badge, badge, "token", "", (), (), (), ""), TOKEN, number, seat)
        for (badge, seat), number in found.items()
        if number > 0
    ]
