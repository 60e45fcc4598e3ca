"""Heuristic values of an imagined position, in the subset. A fault in the game's `evaluation` is raised."""

from boardrules.bots.world import World
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.state.machine import Fault

_DECISIVE = 1e6
_NEXT_KEY = 1 / 256
"""The weight of a ranking key beside the one before it."""


def _value(world: World, seat: int) -> float:
    """By the game's evaluation, or else by its ranking."""
    if world.game.evaluation is not None:
        return float(world.evaluation(seat))
    value, weight = 0.0, 1.0
    try:
        if world.game.plays_for_score:
            return float(world.score(seat))
        for key in range(len(world.game.ranking)):
            value += world.ranking_value(key, seat) * weight
            weight *= _NEXT_KEY
    except Fault:
        # A ranking need only make sense at the end.
        pass
    return value


def _teams(world: World) -> Numbers:
    """The lineup of an imagined position, in which hidden roles are guesses."""
    if world.game.has_teams:
        try:
            return world.lineup()
        except Fault:
            # Like a ranking, `team` need only make sense at the end.
            pass
    return ()


def _team_value(world: World, teams: Numbers, team: int) -> float:
    """A team is ranked by its best member, and shares a score."""
    values = [_value(world, seat) for seat, its in enumerate(teams) if its == team]
    if world.game.evaluation is None and not world.game.plays_for_score:
        return max(values)
    return total_of(values) / len(values)


def total_of(values: list[float]) -> float:
    """Unlike `sum`, it rounds alike in the kernel and in every version of Python."""
    total = 0.0
    for value in values:
        total += value
    return total


def leads(world: World) -> list[float]:
    """For each seat, its value less the mean of its rivals'. The best rival's alone would swing more by luck."""
    teams = _teams(world)
    if not teams:
        return _ahead_of_the_rest([_value(world, seat) for seat in range(world.game.seats)])
    firsts = [seat for seat, team in enumerate(teams) if seat == team]
    by_team = _ahead_of_the_rest([_team_value(world, teams, team) for team in firsts])
    return [by_team[firsts.index(team)] for team in teams]


def _ahead_of_the_rest(values: list[float]) -> list[float]:
    total, rivals = total_of(values), max(1, len(values) - 1)
    return [value - (total - value) / rivals for value in values]


def win_or_loss(world: World, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 for a draw, and in a game that goes on or is played for score."""
    if world.player != NOTHING or world.game.plays_for_score:
        return 0
    try:
        return world.outcome(seat)
    except Fault:
        return 0


def relative_value(world: World, seat: int) -> float:
    """A seat's lead over its rivals. A win or a loss outweighs any lead."""
    return leads(world)[seat] + _DECISIVE * win_or_loss(world, seat)


def own_value(world: World, seat: int) -> float:
    """A seat's value without regard to its rivals, which is cheaper than `relative_value`."""
    teams = _teams(world)
    value = _team_value(world, teams, teams[seat]) if teams else _value(world, seat)
    return value + _DECISIVE * win_or_loss(world, seat)
