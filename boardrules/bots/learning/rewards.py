"""What a learner plays for: to win, and to lead by as much as it can in what the game ranks players by."""

from math import sqrt

from attrs import define

from boardrules.bots.world import World
from boardrules.engine.core.types import Numbers

_MEMORY = 500
"""Over about how many games the scales are averaged."""
_LEAST_SHARE = 0.05
_WIN = 0.5
"""What a win is worth beside a usual lead."""


@define(eq=False)
class Scales:
    """What the ends of games have shown about each measure, which is a ranking key or else the score."""

    squares: list[float]
    """The mean square of a seat's lead."""
    shares: list[float]
    """How often the measures before it left a tie."""
    games: int = 0


def _by_score(world: World) -> bool:
    return world.game.score is not None and (world.game.plays_for_score or len(world.game.ranking) == 0)


def _measures(world: World) -> int:
    return 1 if _by_score(world) else len(world.game.ranking)


def _lead(world: World, measure: int, seat: int, teams: Numbers) -> float:
    """The mean of the seat's team, less that of its rivals if it has any."""
    own, others, partners = 0.0, 0.0, 0
    for other in range(world.game.seats):
        value = float(world.score(other) if _by_score(world) else world.ranking_value(measure, other))
        if other == seat or (len(teams) > 0 and teams[other] == teams[seat]):
            own, partners = own + value, partners + 1
        else:
            others += value
    return own / partners - others / max(1, world.game.seats - partners)


def standing(world: World, scales: Scales, seat: int) -> float:
    """A seat's lead as things stand, where 1 is usual at the end. It may raise `Fault`."""
    total, teams = 0.0, world.lineup()
    for measure in range(_measures(world)):
        if scales.shares[measure] > _LEAST_SHARE:
            total += scales.shares[measure] * _lead(world, measure, seat, teams) / sqrt(scales.squares[measure] + 1)
    return total


def final_reward(world: World, scales: Scales, seat: int) -> float:
    if world.game.plays_for_score:
        return standing(world, scales, seat)
    return standing(world, scales, seat) + world.outcome(seat) * (_WIN if _measures(world) else 1.0)


def note_ending(world: World, scales: Scales) -> None:
    scales.games += 1
    rate, tied, teams = 1 / min(scales.games, _MEMORY), True, world.lineup()
    for measure in range(_measures(world)):
        lead = _lead(world, measure, scales.games % world.game.players, teams)
        scales.squares[measure] += rate * (lead * lead - scales.squares[measure])
        scales.shares[measure] += rate * (float(tied) - scales.shares[measure])
        tied = tied and lead == 0
