"""The few designs that one play tries to bring together, and how near they are to that."""

from collections.abc import Sequence
from functools import lru_cache

from boardrules.api.history import Forced
from boardrules.api.rulebook import Rulebook
from boardrules.core.model import BOX
from boardrules.core.types import NOTHING
from boardrules.engine.position import Position

AWAY, IN_REACH, IN_HAND, IN_PLAY = 0, 1, 2, 4
_SEVERAL = 3


class Terrain:
    """What each place means for a piece, at one player count."""

    def __init__(self, rulebook: Rulebook, players: int) -> None:
        model, layout = rulebook.model, rulebook.layouts[players]
        active = frozenset[int]().union(*rulebook.program(()).active_zones)
        self.layout = layout
        self.seats = [place.seat for place in layout.places]
        self.levels = []
        for place in layout.places:
            kind, owned = model.zones[place.zone].kind, place.seat != NOTHING
            if place.zone == BOX or kind in ("deck", "bag", "pile"):
                self.levels.append(IN_REACH if owned else AWAY)
            elif place.watchers != layout.everyone:
                self.levels.append(IN_HAND if owned else IN_REACH)
            else:
                self.levels.append(IN_PLAY if owned or place.zone in active else IN_REACH)
        tables = [place for place, level in enumerate(self.levels) if level == IN_PLAY]
        self._tables = [[at for at in tables if self.seats[at] in (seat, NOTHING)] for seat in range(layout.seats)]
        self.copies: dict[int, list[int]] = {}
        for piece, design in enumerate(layout.start.design):
            self.copies.setdefault(design, []).append(piece)

    def company(self, position: Position, seat: int) -> frozenset[int]:
        """The designs that a seat has in play, with those in play for everyone."""
        design, piles = position.design, position.piles
        return frozenset([design[piece] for place in self._tables[seat] for piece in piles[place]])


terrain_of = lru_cache(maxsize=64)(Terrain)


class Cast:
    """With `together`, one seat should have them all. Otherwise several copies of each should be out, with anyone."""

    def __init__(self, terrain: Terrain, designs: Sequence[int], together: bool) -> None:
        self.terrain = terrain
        self.designs = frozenset(designs)
        self._copies = {design: terrain.copies[design] for design in designs if design in terrain.copies}
        self._seats = range(terrain.layout.players) if together else ()
        self._wanted = {one: 1 if together else min(_SEVERAL, len(some)) for one, some in self._copies.items()}
        self.complete = IN_PLAY * sum(self._wanted.values())

    def standing(self, position: Position) -> int:
        """Rises as they come nearer to being in play, up to `complete`."""
        levels, seats, where = self.terrain.levels, self.terrain.seats, position.where
        if not self._seats:
            ranked = (sorted([levels[where[piece]] for piece in copies]) for copies in self._copies.values())
            return sum(sum(some[-_SEVERAL:]) for some in ranked)
        everyone, ahead = 0, {NOTHING: 0}
        for copies in self._copies.values():
            nearest = {NOTHING: AWAY}
            for piece in copies:
                if levels[place := where[piece]] > nearest.get(seats[place], AWAY):
                    nearest[seats[place]] = levels[place]
            everyone += (shared := nearest[NOTHING])
            for seat, level in nearest.items():
                if level > shared and seat in self._seats:
                    ahead[seat] = ahead.get(seat, 0) + level - shared
        return everyone + max(ahead.values())

    def wishes(self, before: Position, after: Position) -> tuple[Forced, ...]:
        """Draws that would have brought them out, in place of the first that chance made between two positions."""
        if before.draws == after.draws:
            return ()
        places, wished = self.terrain.layout.places, dict[str, list[int]]()
        for design in self._lacking(before):
            for stream in dict.fromkeys(places[before.where[piece]].stream for piece in self._copies[design]):
                if after.draws.get(stream, 0) - before.draws.get(stream, 0) > len(wished.get(stream, ())):
                    wished.setdefault(stream, []).append(design)
        return tuple(Forced(stream, tuple(designs)) for stream, designs in wished.items())

    def _lacking(self, position: Position) -> list[int]:
        """The designs that are out of reach of the seat that has most of them."""
        levels, seats, where = self.terrain.levels, self.terrain.seats, position.where
        holders = {
            design: [seats[where[piece]] for piece in copies if levels[where[piece]] >= IN_HAND]
            for design, copies in self._copies.items()
        }
        lacks = ([one for one, whose in holders.items() if {seat, NOTHING}.isdisjoint(whose)] for seat in self._seats)
        return min(lacks, key=len, default=[one for one, whose in holders.items() if len(whose) < self._wanted[one]])
