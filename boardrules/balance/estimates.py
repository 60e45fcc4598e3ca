"""Intervals and tests. All intervals are at 95%."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import Any, TypeVar

from attrs import define

from boardrules.simulation.totals import wilson

ALPHA = 0.05
"""The chance of any false alarm among all the tests of one kind in a report."""
_NORMAL = NormalDist()
Z = _NORMAL.inv_cdf(1 - ALPHA / 2)

Figures = dict[str, Any]
_Key = TypeVar("_Key")


def rate(share: float, games: int) -> Figures:
    """Seats at one table are not independent, so the interval counts games."""
    return {"value": share, "interval": list(wilson(share * games, games))}


def around(value: float, error: float) -> Figures:
    return {"value": value, "interval": [value - Z * error, value + Z * error]}


def two_sided(z: float) -> float:
    return 2 * _NORMAL.cdf(-abs(z))


def beyond_noise(tests: int) -> float:
    """How many standard errors out the most extreme of so many figures must be."""
    return _NORMAL.inv_cdf(1 - ALPHA / 2 / tests)


def chance_below(share: float, games: int, limit: float) -> float:
    """The chance of a rate as low as `share` if it were really `limit`, by Chernoff's bound: never too small."""
    if share >= limit:
        return 1.0
    return float(((limit / share if share else 1) ** share * ((1 - limit) / (1 - share)) ** (1 - share)) ** games)


def holm(chances: Mapping[_Key, float]) -> dict[_Key, float]:
    """P-values corrected for how many there are, by Holm's method."""
    corrected, floor = {}, 0.0
    for rank, key in enumerate(sorted(chances, key=chances.__getitem__)):
        corrected[key] = floor = min(1.0, max(floor, chances[key] * (len(chances) - rank)))
    return corrected


@define
class Sums:
    """A figure that each game has. Games for which nothing was added count as 0."""

    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.total += value
        self.squares += value * value

    def spread(self, count: int) -> float:
        """The sum of squared distances from the mean."""
        return max(0.0, self.squares - self.total**2 / count)

    def mean(self, games: int) -> Figures:
        if games < 2:
            return {"value": self.total, "interval": None}
        return around(self.total / games, sqrt(self.spread(games) / (games - 1) / games))
