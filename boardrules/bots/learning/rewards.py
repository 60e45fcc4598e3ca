"""What a learner plays for: to win, and to do well in what the game ranks players by.

A win alone says little about any one of a hundred decisions, so most of the reward is for the ranking, as far as that
has been seen to decide who wins.
"""

from math import sqrt

from attrs import define

from boardrules.bots.world import World
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.random_bits import mix
from boardrules.engine.kernel.subset import wrapped
from boardrules.engine.state.machine import Fault

_MEMORY = 500
"""Over about how many games the scales are averaged."""
_LEAST_SHARE = 0.05
_LEAST_WIN = 0.2
"""What a win is worth beside a usual lead, where the ranking decides every game."""
_RIVALS = 0.5
"""What a rival's gain costs, beside one's own. At 1, the rivals' luck would hide more of what a decision did."""


@define(eq=False)
class Scales:
    """What the ends of games have shown about each measure, which is a ranking key or else the score."""

    squares: list[float]
    """The mean square of a seat's lead."""
    shares: list[float]
    """How often the measures before it left a tie."""
    trust: float = 1.0
    """How much more often a winner was ahead by the measures than behind."""
    games: int = 0
    wins: int = 0


def _by_score(world: World) -> bool:
    return world.game.score is not None and (world.game.plays_for_score or len(world.game.ranking) == 0)


def _measures(world: World) -> int:
    return 1 if _by_score(world) else len(world.game.ranking)


def _value(world: World, measure: int, seat: int) -> int:
    return world.score(seat) if _by_score(world) else world.ranking_value(measure, seat)


def _lead(world: World, measure: int, seat: int, teams: Numbers, rivals: float) -> float:
    """The mean of the seat's team, less a share of that of its rivals if it has any."""
    own, others, partners = 0.0, 0.0, 0
    for other in range(world.game.seats):
        value = float(_value(world, measure, other))
        if other == seat or (len(teams) > 0 and teams[other] == teams[seat]):
            own, partners = own + value, partners + 1
        else:
            others += value
    return own / partners - rivals * others / max(1, world.game.seats - partners)


def standing(world: World, scales: Scales, seat: int) -> float:
    """How well a seat is doing as things stand, in usual leads. It may raise `Fault`."""
    total, teams = 0.0, world.lineup()
    for measure in range(_measures(world)):
        if (share := scales.shares[measure] * scales.trust) > _LEAST_SHARE:
            total += share * _lead(world, measure, seat, teams, _RIVALS) / sqrt(scales.squares[measure] + 1)
    return total


def is_level(world: World, seat: int) -> bool:
    """Whether the first measure has nothing to say yet of how a seat is doing."""
    try:
        return _measures(world) == 0 or _lead(world, 0, seat, world.lineup(), 1.0) == 0
    except Fault:
        return True


def final_reward(world: World, scales: Scales, seat: int) -> float:
    if world.game.plays_for_score:
        return standing(world, scales, seat)
    trust = max(0.0, scales.trust) if _measures(world) else 0.0
    return standing(world, scales, seat) + world.outcome(seat) * (1 - (1 - _LEAST_WIN) * trust)


def ending_of(world: World) -> int:
    """A hash of all that the rewards depend on. It is 0 for a game that has not ended."""
    found = 0
    for seat in range(world.game.seats if world.player == NOTHING else 0):
        found = mix(wrapped(found + world.outcome(seat) + 2))
        for measure in range(_measures(world)):
            found = mix(wrapped(found + _value(world, measure, seat)))
    return found


def note_ending(world: World, scales: Scales) -> None:
    scales.games += 1
    seat, teams = scales.games % world.game.seats, world.lineup()
    rate, deciding = 1 / min(scales.games, _MEMORY), 0.0
    for measure in range(_measures(world)):
        lead = _lead(world, measure, seat, teams, 1.0)
        scales.squares[measure] += rate * (lead * lead - scales.squares[measure])
        scales.shares[measure] += rate * (float(deciding == 0) - scales.shares[measure])
        deciding = lead if deciding == 0 else deciding
    if not world.game.plays_for_score and world.outcome(seat) > 0 and _has_a_loser(world):
        scales.wins += 1
        scales.trust += (float(deciding > 0) - float(deciding < 0) - scales.trust) / min(scales.wins, _MEMORY)


def _has_a_loser(world: World) -> bool:
    return any(world.outcome(seat) < 0 for seat in range(world.game.seats))
