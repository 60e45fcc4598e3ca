"""Turns the experiment's sums into effects with intervals, and flags the cards and pairs that stand out."""

from collections import defaultdict
from collections.abc import Sequence
from math import pi, sqrt
from operator import add
from statistics import fmean, median
from typing import Any, NamedTuple

from attrs import astuple

from boardrules.balance.cards import CAUSED_GAP
from boardrules.balance.estimates import ALPHA, Figures, around, beyond_noise, holm, two_sided
from boardrules.balance.twins import MARGIN, MEASURES, WIN, Sums
from boardrules.designs import Design

FEWEST_TIMES = 100
"""How often a card must come up to be measured."""
_SPREADS = 0.1
"""Where wins hardly vary, the gap in margin that is flagged, in standard deviations. It is 4 points at even odds."""
_LOPSIDED = 0.05
_SMALLEST_DECK = 3
"""Of two cards, neither is the odd one."""
_ALPHA = ALPHA / 2
"""For cards, and again for pairs."""


class Estimate(NamedTuple):
    value: float
    error: float

    @property
    def z(self) -> float:
        return self.value / self.error if self.error else 0.0


def added(first: Sums, second: Sums) -> Sums:
    """Only the terms that both have are kept. The single cards come first, so that drops the pairs."""
    pairs = zip(astuple(first, recurse=False), astuple(second, recurse=False), strict=True)
    totals: list[Any] = [list(map(add, one, other)) if isinstance(one, list) else one + other for one, other in pairs]
    return Sums(*totals)


def estimate(sums: Sums, term: int, measure: int) -> Estimate:
    at, square = term * MEASURES + measure, sums.squares[term]
    if not square:
        return Estimate(0.0, 0.0)
    # Rounding alone must not look like an effect where every game has the same result.
    return Estimate(round(sums.products[at] / square, 12), max(1e-9, sqrt(sums.variances[at]) / square))


def expected(sums: Sums, term: int) -> list[float]:
    """By measure, an effect shrunk towards 0, and to 0 if it may be noise."""
    found = (estimate(sums, term, measure) for measure in range(MEASURES))
    return [one.value * (1 - 4 / one.z**2) if abs(one.z) > 2 else 0.0 for one in found]


class Scale(NamedTuple):
    """The measure by which the size of an effect is judged, and the least that counts."""

    measure: int
    least: float
    has_margin: bool

    def chance(self, gaps: Sequence[Estimate]) -> float:
        """Either measure may show that there is a gap, if it agrees with the other on its direction."""
        size = gaps[self.measure].value
        return min(1.0, MEASURES * min(two_sided(gap.z) if gap.value * size > 0 else 1.0 for gap in gaps))

    def figures(self, effects: Sequence[Estimate]) -> Figures:
        return {"win": around(*effects[WIN]), "margin": around(*effects[MARGIN]) if self.has_margin else None}


def scale_of(sums: Sums, win_rate: float, together: bool) -> Scale:
    """A table that nearly always wins, or nearly never, shows what a card does only in its score."""
    spread = sqrt(sums.spread[MARGIN] / sums.twins)
    lopsided = min(win_rate, 1 - win_rate) < _LOPSIDED if together else not sums.spread[WIN]
    return Scale(MARGIN, _SPREADS * spread, True) if lopsided and spread else Scale(WIN, CAUSED_GAP, bool(spread))


def _way(sums: Sums, design: int) -> str:
    counts = {"started with": sums.owned[design], "dealt": sums.dealt[design], "offered": sums.offered[design]}
    return " or ".join(way for way, count in counts.items() if count * 10 >= sums.came_up[design])


def card_effects(sums: Sums, designs: Sequence[Design], players: int, scale: Scale) -> dict[int, Figures]:
    """For each design that came up often enough. The term of a design is its index."""
    measured = [at for at in range(len(designs)) if sums.came_up[at] >= FEWEST_TIMES and sums.allowed[at]]
    decks: defaultdict[tuple[str, bool], list[int]] = defaultdict(list)
    for at in measured:
        decks[designs[at].back, sums.owned[at] * 2 > sums.came_up[at]].append(at)
    gaps = {at: gap for deck in decks.values() if len(deck) >= _SMALLEST_DECK for at, gap in _gaps(sums, deck).items()}
    chances, found = holm({at: scale.chance(gap) for at, gap in gaps.items()}), {}
    for at in measured:
        found[at] = scale.figures([estimate(sums, at, measure) for measure in range(MEASURES)]) | {
            "way": _way(sums, at),
            "came_up": sums.came_up[at] / (2 * (sums.twins + sums.faulted) * players),
        }
        found[at] |= dict.fromkeys(("gap", "error", "p", "flag"))
    for at, chance in chances.items():
        gap = gaps[at][scale.measure]
        flag = ("dominant" if gap.value > 0 else "weak") if chance < _ALPHA and abs(gap.value) >= scale.least else None
        found[at] |= {"gap": around(*gap), "error": gap.error, "p": chance, "flag": flag}
    return found


def _gaps(sums: Sums, deck: Sequence[int]) -> dict[int, list[Estimate]]:
    """How far each card is from what as many copies of its deck's median card would do."""
    copies, found = [sums.copies[at] / sums.allowed[at] for at in deck], {at: list[Estimate]() for at in deck}
    for measure in range(MEASURES):
        effects = [estimate(sums, at, measure) for at in deck]
        typical = median(one.value / count for one, count in zip(effects, copies, strict=True))
        doubt = pi / 2 * fmean(one.error / count for one, count in zip(effects, copies, strict=True)) ** 2 / len(deck)
        for at, one, count in zip(deck, effects, copies, strict=True):
            found[at].append(Estimate(one.value - typical * count, sqrt(one.error**2 + doubt * count**2)))
    return found


def smallest_gap(cards: Sequence[Figures], scale: Scale) -> float | None:
    """About the least gap in a typical card's win rate that would be flagged, even without the margin's help."""
    errors = [card["error"] for card in cards if card["gap"]]
    if not errors or scale.measure != WIN:
        return None
    return max(CAUSED_GAP, beyond_noise(2 * MEASURES * len(errors)) * median(errors))


def promise(sums: Sums, term: int) -> float:
    """How much a pair looks like being worth more together."""
    return sum(estimate(sums, term, measure).z for measure in range(MEASURES))


def pair_effects(sums: Sums, first_term: int, names: Sequence[list[str]], scale: Scale) -> list[Figures]:
    """What each pair adds to the sum of its cards' effects, the greatest first. The sums must not have picked them."""
    terms = range(first_term, first_term + len(names))
    effects = [[estimate(sums, term, measure) for measure in range(MEASURES)] for term in terms]
    chances, found = holm(dict(enumerate(map(scale.chance, effects)))), []
    for at in sorted(range(len(names)), key=lambda at: -effects[at][scale.measure].value):
        is_flagged = chances[at] < _ALPHA and effects[at][scale.measure].value >= scale.least
        found.append(
            {
                "cards": names[at],
                **scale.figures(effects[at]),
                "p": chances[at],
                "flag": "together" if is_flagged else None,
            }
        )
    return sorted(found, key=lambda pair: not pair["flag"])
