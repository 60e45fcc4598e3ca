"""Heuristic values of an imagined position, for each seat."""

from collections.abc import Iterable
from statistics import fmean

from boardrules.engine.core.model import Model, RankingKey
from boardrules.engine.interpreter.results import outcome
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.teams import Lineup, lineup, team_in
from boardrules.play.executors import RETRY_ERRORS, Executor, faults

_DECISIVE = 1e6
_NEXT_KEY = 1 / 256
"""The weight of a ranking key beside the one before it."""


def _values(executor: Executor, seats: Iterable[int]) -> list[float]:
    """The value of the position to each seat, by the game's evaluation, or else by its ranking."""
    machine = executor.value_machine()
    evaluation = machine.model.evaluation
    if evaluation is None:
        return [_ranked(machine, seat) for seat in seats]
    with faults(machine):
        return [machine.use(evaluation, seat) for seat in seats]


def leads(executor: Executor) -> list[float]:
    """For each seat, its value less the mean of its rivals'. The best rival's alone would swing more by luck."""
    values = _values(executor, range(executor.root.rulebook.layouts[executor.root.settings.players].seats))
    if teams := _teams(executor):
        return _team_leads(executor.program.model, values, teams)
    if len(values) == 1:
        return values
    total = sum(values)
    return [value - (total - value) / (len(values) - 1) for value in values]


def _teams(executor: Executor) -> Lineup:
    """The teams of an imagined position, in which hidden roles are guesses."""
    if executor.program.model.teams is None:
        return ()
    try:
        return lineup(executor.value_machine())
    except RETRY_ERRORS:
        # Like a ranking, `team` need only make sense at the end.
        return ()


def _pooled(model: Model, values: list[float]) -> float:
    """A team's value from its members'. It is ranked by its best, and shares a score."""
    return max(values) if model.evaluation is None and not _is_for_score(model) else fmean(values)


def _team_leads(model: Model, values: list[float], teams: Lineup) -> list[float]:
    pooled = {team: _pooled(model, [values[seat] for seat in team]) for team in teams}
    total, rivals = sum(pooled.values()), max(1, len(teams) - 1)
    own = (pooled[team_in(teams, seat)] for seat in range(len(values)))
    return [value - (total - value) / rivals for value in own]


def _is_for_score(model: Model) -> bool:
    return model.payoff == "score" and model.score is not None


def _keys(model: Model) -> list[RankingKey]:
    return (
        [RankingKey("score", model.score, high=True)]
        if model.score is not None and _is_for_score(model)
        else model.ranking
    )


def _ranked(machine: Machine, seat: int) -> float:
    value, weight = 0.0, 1.0
    for key in _keys(machine.model):
        try:
            value += machine.use(key.value, seat) * (weight if key.high else -weight)
        except RETRY_ERRORS:
            # A ranking need only make sense at the end.
            return value
        weight *= _NEXT_KEY
    return value


def win_or_loss(executor: Executor, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 for a draw, and in a game that goes on or is played for score."""
    if executor.player is not None or _is_for_score(executor.program.model):
        return 0
    try:
        return outcome(executor.machine(), seat)
    except RETRY_ERRORS:
        return 0


def relative_value(executor: Executor, seat: int) -> float:
    """A seat's lead over its rivals. A win or a loss outweighs any lead."""
    return leads(executor)[seat] + _DECISIVE * win_or_loss(executor, seat)


def own_value(executor: Executor, seat: int) -> float:
    """A seat's value without regard to its rivals, which is cheaper than `relative_value`."""
    if teams := _teams(executor):
        value = _pooled(executor.program.model, _values(executor, team_in(teams, seat)))
    else:
        value = _values(executor, (seat,))[0]
    return value + _DECISIVE * win_or_loss(executor, seat)
