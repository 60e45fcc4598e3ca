"""Ranks the seats to work out who won."""

from functools import lru_cache
from typing import TypeAlias

from boardrules.engine.core.model import Model
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.teams import Lineup, lineup, team_in
from boardrules.results import Result

Standings: TypeAlias = tuple[tuple[int, ...], ...]
"""By seat, and higher is better."""


def _standings(machine: Machine, teams: Lineup) -> Standings:
    """A team stands where its best member does."""
    winners, ranking, standings = machine.position.winners, machine.model.ranking, []
    for seat in range(machine.layout.seats):
        standing = [int(seat in winners)]
        for key in () if seat in winners else ranking:
            standing.append(machine.use(key.value, seat) * (1 if key.high else -1))
        standings.append(tuple(standing))
    if teams:
        return tuple(max(standings[one] for one in team_in(teams, seat)) for seat in range(len(standings)))
    return tuple(standings)


def _outcome(standings: Standings, seat: int, lost: bool) -> int:
    if lost:
        return -1
    if len(set(standings)) == 1:
        return standings[seat][0]
    return 1 if standings[seat] == max(standings) else -1


def outcome(machine: Machine, seat: int) -> int:
    standings = _standings(machine, lineup(machine))
    return 0 if seat == NOTHING else _outcome(standings, seat, NOTHING in machine.position.winners)


def result(machine: Machine) -> Result:
    model, layout, teams = machine.model, machine.layout, lineup(machine)
    standings = _standings(machine, teams)
    scores = (
        None if model.score is None else tuple([int(machine.use(model.score, seat)) for seat in range(layout.seats)])
    )
    names = tuple([key.name for key in model.ranking])
    return _ranked(standings, scores, names, layout.players, NOTHING in machine.position.winners, teams)


def result_from(
    model: Model, layout: Layout, standings: Standings, scores: Numbers, lost: bool, teams: Numbers
) -> Result:
    """From what the kernel gives, in which a seat's team goes by its first seat."""
    lineup = tuple(tuple(seat for seat, its in enumerate(teams) if its == team) for team in dict.fromkeys(teams))
    return _ranked(standings, scores or None, tuple([key.name for key in model.ranking]), layout.players, lost, lineup)


@lru_cache(maxsize=32)
def _ranked(
    standings: Standings,
    scores: tuple[int, ...] | None,
    names: tuple[str, ...],
    players: int,
    lost: bool,
    teams: Lineup,
) -> Result:
    """A short game has few endings, and working one out costs as much as several of its moves."""
    places = tuple(1 + lost + sum(other > own for other in standings) for own in standings)
    scores = scores or tuple(_outcome(standings, seat, lost) for seat in range(len(standings)))
    best, *lower = sorted(set(standings), reverse=True)
    keys = zip(("an outright win", *names), best, lower[0] if lower else (), strict=False)
    decided_by = "an outright loss" if lost else next((name for name, one, other in keys if one != other), None)
    winners = tuple(seat for seat in range(players) if places[seat] == 1)
    return Result(scores[:players], places[:players], winners, decided_by, scores[players:], places[players:], teams)
