"""Who wins together. It is worked out from the position, so in a resample it is only as true as the resample."""

from typing import TypeAlias

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.state.machine import Machine

Lineup: TypeAlias = tuple[Numbers, ...]
"""The seats of each team, in order of their first seats. One who plays alone is a team of one."""


def lineup(machine: Machine) -> Lineup:
    """It is empty in a game without teams."""
    teams, layout = machine.model.teams, machine.layout
    if teams is None:
        return ()
    if teams.key is None:
        return (tuple(range(layout.players)), *((seat,) for seat in range(layout.players, layout.seats)))
    found: dict[tuple[int, int], list[int]] = {}
    for seat in range(layout.seats):
        key = machine.use(teams.key, seat)
        alone = teams.may_be_nothing and key == NOTHING
        found.setdefault((key, seat if alone else NOTHING), []).append(seat)
    return tuple(map(tuple, found.values()))


def team_in(teams: Lineup, seat: int) -> Numbers:
    return next((team for team in teams if seat in team), () if seat == NOTHING else (seat,))


def team_of(machine: Machine, seat: int) -> Numbers:
    return team_in(lineup(machine), seat)


def with_partners(machine: Machine, seats: Numbers) -> Numbers:
    if machine.model.teams is None:
        return seats
    return tuple(sorted(seat for team in lineup(machine) if any(one in seats for one in team) for seat in team))
