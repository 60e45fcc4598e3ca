"""The designs that one rollout tries to bring into play together, and a measure of its progress."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from boardrules.engine.core.model import BOX, Holding
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Kind, own_currency
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.position import Position
from boardrules.play.inputs import Forced
from boardrules.play.rulebook import Rulebook

AWAY, IN_REACH, OWNED, IN_HAND, IN_PLAY = 0, 1, 2, 3, 5
LEVEL_SCORE = 16
"""The progress for one level of one target. A resource adds `_HELD` once it is held, and 1 while on offer."""
_HELD = 10
_SEVERAL = 3

Resource = int | tuple[int, int]
"""Something that pays a cost: a design, or a counter's store and symbol."""


class Proximity:
    """For one player count: how near to being in play each place is, and where copies and counters are."""

    def __init__(self, rulebook: Rulebook, players: int) -> None:
        model, layout = rulebook.model, rulebook.layouts[players]
        active = frozenset[int]().union(*rulebook.program(()).active_zones)
        self.layout = layout
        self.seats = [place.seat for place in layout.places]
        self.levels = []
        for place in layout.places:
            kind, owned = model.zones[place.zone].kind, place.seat != NOTHING
            if place.zone == BOX or kind in ("deck", "bag", "pile"):
                self.levels.append(OWNED if owned else AWAY)
            elif place.watchers != layout.everyone:
                self.levels.append(IN_HAND if owned else IN_REACH)
            else:
                self.levels.append(IN_PLAY if place.holding != Holding.SHARED or place.zone in active else IN_REACH)
        tables = [place for place, level in enumerate(self.levels) if level == IN_PLAY]
        self._tables = [[at for at in tables if self.seats[at] in (seat, NOTHING)] for seat in range(layout.seats)]
        self.resources = _resources(rulebook, layout)
        self.counter_cells = {
            ((cell.store, cell.symbol), cell.holder): at
            for at, cell in enumerate(layout.cells)
            if cell.holding == Holding.PLAYER
        }
        self.copies: dict[int, list[int]] = {}
        for piece, design in enumerate(layout.start.design):
            self.copies.setdefault(design, []).append(piece)

    def in_play(self, position: Position, seat: int) -> frozenset[int]:
        """The designs that a seat has in play, with those in play for everyone."""
        design, piles = position.design, position.piles
        return frozenset([design[piece] for place in self._tables[seat] for piece in piles[place]])


proximity_of = lru_cache(maxsize=64)(Proximity)


def _resources(rulebook: Rulebook, layout: Layout) -> dict[int, Counter[Resource]]:
    """For each design with a cost in named pieces or in the payer's counters, how many of each."""
    model, found = rulebook.model, dict[int, Counter[Resource]]()
    named = [bool(one.argument and one.argument.kind is Kind.DESIGN) for one in model.currencies]
    for field, costs in zip(model.fields, layout.fields, strict=True):
        for design, cost in enumerate(costs if field.type.kind is Kind.COST else ()):
            for currency, argument, amount in cost:
                if amount > 0 and currency < COUNTER_CURRENCY:
                    found.setdefault(design, Counter())[own_currency(currency), argument] += amount
                elif amount > 0 and currency >= 0 and named[currency] and argument >= 0:
                    found.setdefault(design, Counter())[argument] += amount
    return found


class TargetSet:
    """The target designs. With `together`, one seat should have them all, and otherwise anyone several of each.

    With `apart`, two seats should each have them.
    Gathering the resources that pay for one of them counts as progress too.
    """

    def __init__(self, proximity: Proximity, designs: Sequence[int], together: bool, apart: bool = False) -> None:
        self._apart = apart
        self.proximity = proximity
        self.designs = frozenset(designs)
        self._copies = {design: proximity.copies[design] for design in designs if design in proximity.copies}
        self._seats = range(proximity.layout.players) if together else ()
        self._wanted = {
            one: 1 if together else min(2 if apart else _SEVERAL, len(some)) for one, some in self._copies.items()
        }
        self._resources = {
            one: proximity.resources[one] for one in self._copies if together and one in proximity.resources
        }
        self.resources = frozenset[Resource]().union(*self._resources.values())
        self.complete = LEVEL_SCORE * IN_PLAY * sum(self._wanted.values())
        self.complete += _HELD * sum(some.total() for some in self._resources.values())

    def score(self, position: Position) -> int:
        """A score that rises as the targets come nearer to being in play, up to `complete`."""
        if self._seats:
            return max(self.seat_scores(position))
        levels, where = self.proximity.levels, position.where
        if self._apart:
            return LEVEL_SCORE * sum(self._held_apart(position, copies) for copies in self._copies.values())
        ranked = (sorted([levels[where[piece]] for piece in copies]) for copies in self._copies.values())
        return LEVEL_SCORE * sum(sum(some[-_SEVERAL:]) for some in ranked)

    def _held_apart(self, position: Position, copies: Sequence[int]) -> int:
        places = sorted((position.where[piece] for piece in copies), key=self.proximity.levels.__getitem__)
        nearest = {self.proximity.seats[place]: self.proximity.levels[place] for place in places}
        return sum(sorted(nearest.values())[-2:])

    def seat_scores(self, position: Position) -> list[int]:
        """How near each seat is to having them all."""
        nearness = self._nearness(position)
        totals = [LEVEL_SCORE * sum(near.values()) for near in nearness]
        if self._resources:
            for seat, near in enumerate(nearness):
                totals[seat] += _HELD * sum(
                    some.total() for one, some in self._resources.items() if near[one] == IN_PLAY
                )
                for resource, count in self._due(near).items():
                    held, offered = self._stock(position, resource, seat)
                    totals[seat] += _HELD * min(held, count) + max(0, min(offered, count - held))
        return totals

    def can_pay(self, position: Position, seat: int) -> bool:
        """Whether a seat has all the resources for a target that is on offer."""
        if not self._resources or seat not in self._seats:
            return False
        near = self._nearness(position)[seat]
        return any(
            all(self._stock(position, resource, seat)[0] >= count for resource, count in some.items())
            for one, some in self._resources.items()
            if AWAY < near[one] < IN_PLAY
        )

    def _nearness(self, position: Position) -> list[dict[int, int]]:
        """For each seat, the level of the nearest copy of each design."""
        levels, seats, where = self.proximity.levels, self.proximity.seats, position.where
        shared, owned = dict.fromkeys(self._copies, AWAY), []
        for design, copies in self._copies.items():
            for piece in copies:
                if (level := levels[place := where[piece]]) > shared[design]:
                    if seats[place] == NOTHING:
                        shared[design] = level
                    elif seats[place] in self._seats:
                        owned.append((seats[place], design, level))
        found = [shared.copy() for _ in self._seats]
        for seat, design, level in owned:
            found[seat][design] = max(level, found[seat][design])
        return found

    def _due(self, near: dict[int, int]) -> Counter[Resource]:
        """The resources for the next two targets that are on offer, since a seat can seldom hold more."""
        return sum([some for one, some in self._resources.items() if AWAY < near[one] < IN_PLAY][:2], Counter())

    def _stock(self, position: Position, resource: Resource, seat: int) -> tuple[int, int]:
        """How many a seat holds, and how many are on offer to anyone."""
        if isinstance(resource, tuple):
            cell = self.proximity.counter_cells.get((resource, seat))
            return 0 if cell is None else position.cells[cell], 0
        levels, seats, where = self.proximity.levels, self.proximity.seats, position.where
        whose = [seats[place] for piece in self.proximity.copies.get(resource, ()) if levels[place := where[piece]]]
        return whose.count(seat), whose.count(NOTHING)

    def wanted_draws(self, before: Position, after: Position) -> tuple[Forced, ...]:
        """Draws that would have brought targets out, in place of the first that chance made between two positions."""
        if before.draws == after.draws or not self._copies:
            return ()
        places, wanted = self.proximity.layout.places, dict[str, list[int]]()
        for design in (*self._lacking(before), *self._lacking_resources(before)):
            streams = Counter(places[before.where[piece]].stream for piece in self.proximity.copies.get(design, ()))
            for stream, copies in streams.items():
                some = wanted.get(stream, [])
                if after.draws.get(stream, 0) - before.draws.get(stream, 0) > len(some) and some.count(design) < copies:
                    wanted[stream] = [*some, design]
        return tuple(Forced(stream, tuple(designs)) for stream, designs in wanted.items())

    def _lacking(self, position: Position) -> list[int]:
        """The designs that are out of reach of the seat that has most of them."""
        levels, seats, where = self.proximity.levels, self.proximity.seats, position.where
        holders = {
            design: [seats[where[piece]] for piece in copies if levels[where[piece]] >= IN_HAND]
            for design, copies in self._copies.items()
        }
        lacks = ([one for one, whose in holders.items() if {seat, NOTHING}.isdisjoint(whose)] for seat in self._seats)
        short = [one for one, whose in holders.items() for _ in range(self._wanted[one] - len(whose))]
        return min(lacks, key=len, default=list(dict.fromkeys(short)) if self._apart else short)

    def _lacking_resources(self, position: Position) -> list[int]:
        if not self._resources:
            return []
        seat_scores = self.seat_scores(position)
        seat = seat_scores.index(max(seat_scores))
        # Set-up has yet to put anything on offer.
        due = self._due(self._nearness(position)[seat] if position.draws else dict.fromkeys(self._resources, IN_REACH))
        pieces = [one for one in due if isinstance(one, int)]
        return [one for one in pieces for _ in range(due[one] - self._stock(position, one, seat)[0])]
