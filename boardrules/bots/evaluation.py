"""How well each seat stands in an imagined position."""

from collections.abc import Iterable

from boardrules.engine.core.model import Model, RankingKey
from boardrules.engine.interpreter.results import outcome
from boardrules.engine.state.machine import Table
from boardrules.play.history import SETBACKS, Play, faults

_DECISIVE = 1e6
_NEXT_KEY = 1 / 256
"""The weight of a ranking key beside the one before it."""


def _worths(play: Play, seats: Iterable[int]) -> list[float]:
    """By the game's evaluation, or else by the ranking."""
    # Taking up the paused frames costs as much as a move, and few games' values look at them.
    table = play._new_runner() if play.root.rulebook.can_race(play.program) else play.table()
    evaluation = table.model.evaluation
    if evaluation is None:
        return [_ranked(table, seat) for seat in seats]
    with faults(table):
        return [table.use(evaluation, seat) for seat in seats]


def leads(play: Play) -> list[float]:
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


def _ranked(table: Table, seat: int) -> float:
    worth, weight = 0.0, 1.0
    for key in _keys(table.model):
        try:
            worth += table.use(key.value, seat) * (weight if key.high else -weight)
        except SETBACKS:
            # A ranking need only make sense at the end.
            return worth
        weight *= _NEXT_KEY
    return worth


def verdict(play: Play, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 for a draw, and in a game that goes on or is played for score."""
    if play.player is not None or _is_for_score(play.program.model):
        return 0
    try:
        return outcome(play.table(), seat)
    except SETBACKS:
        return 0


def standing(play: Play, seat: int) -> float:
    """A seat's lead, beside which a win or a loss is overwhelming."""
    return leads(play)[seat] + _DECISIVE * verdict(play, seat)


def glance(play: Play, seat: int) -> float:
    """Like `standing`, but cheaper, since it leaves the rivals out."""
    return _worths(play, (seat,))[0] + _DECISIVE * verdict(play, seat)
