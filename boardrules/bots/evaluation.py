"""How well each seat stands in an imagined position."""

from collections.abc import Iterable

from boardrules.engine.core.model import Model, RankingKey
from boardrules.engine.interpreter.results import outcome
from boardrules.engine.state.machine import Machine
from boardrules.play.executors import RETRY_ERRORS, Executor, faults

_DECISIVE = 1e6
_NEXT_KEY = 1 / 256
"""The weight of a ranking key beside the one before it."""


def _worths(play: Executor, seats: Iterable[int]) -> list[float]:
    """By the game's evaluation, or else by the ranking."""
    machine = play.value_machine()
    evaluation = machine.model.evaluation
    if evaluation is None:
        return [_ranked(machine, seat) for seat in seats]
    with faults(machine):
        return [machine.use(evaluation, seat) for seat in seats]


def leads(play: Executor) -> list[float]:
    """For each seat, its worth less the mean of its rivals'. The best rival's alone would swing more by luck."""
    worths = _worths(play, range(play.root.rulebook.layouts[play.root.settings.players].seats))
    if len(worths) == 1:
        return worths
    total = sum(worths)
    return [worth - (total - worth) / (len(worths) - 1) for worth in worths]


def _is_for_score(model: Model) -> bool:
    return model.payoff == "score" and model.score is not None


def _keys(model: Model) -> list[RankingKey]:
    return (
        [RankingKey("score", model.score, high=True)]
        if model.score is not None and _is_for_score(model)
        else model.ranking
    )


def _ranked(machine: Machine, seat: int) -> float:
    worth, weight = 0.0, 1.0
    for key in _keys(machine.model):
        try:
            worth += machine.use(key.value, seat) * (weight if key.high else -weight)
        except RETRY_ERRORS:
            # A ranking need only make sense at the end.
            return worth
        weight *= _NEXT_KEY
    return worth


def verdict(play: Executor, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 for a draw, and in a game that goes on or is played for score."""
    if play.player is not None or _is_for_score(play.program.model):
        return 0
    try:
        return outcome(play.machine(), seat)
    except RETRY_ERRORS:
        return 0


def standing(play: Executor, seat: int) -> float:
    """A seat's lead, beside which a win or a loss is overwhelming."""
    return leads(play)[seat] + _DECISIVE * verdict(play, seat)


def glance(play: Executor, seat: int) -> float:
    """Like `standing`, but cheaper, since it leaves the rivals out."""
    return _worths(play, (seat,))[0] + _DECISIVE * verdict(play, seat)
