"""What each player is paid when a game ends."""

from math import inf

from boardrules.engine.core.model import Model
from boardrules.engine.interpreter.results import Result
from boardrules.engine.state.layout import Layout
from boardrules.errors import RuleError


class Payoffs:
    """A score with no declared range is unbounded. With one seat a place says nothing, so the score counts."""

    def __init__(self, model: Model, layout: Layout) -> None:
        self._players = layout.players
        self._by_place = model.payoff == "place" and layout.seats > 1
        self.least, self.most = (-1.0, 1.0) if self._by_place else map(float, model.payoff_range or (-inf, inf))
        self.zero_sum = (self._by_place or model.zero_sum) and layout.seats == layout.players

    def of(self, result: Result) -> list[float]:
        if self._by_place:
            places = (*result.places, *result.automatic_places)
            return [sum((other > own) - (other < own) for other in places) / (len(places) - 1) for own in result.places]
        scores: list[int] = list(result.scores)
        if not all(self.least <= score <= self.most for score in scores):
            raise RuleError(f"the scores are {scores}, but `payoff` says from {self.least:g} to {self.most:g}")
        if self.zero_sum and sum(scores) != 0:
            raise RuleError(f"the scores are {scores}, but `payoff` says that they sum to zero")
        return list(map(float, scores))

    def unfinished(self) -> list[float]:
        """For a game that reaches its limit of moves: zero, or the payoff nearest to it."""
        return [min(max(0.0, self.least), self.most)] * self._players
