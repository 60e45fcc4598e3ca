"""Plays the experiment's games and adds them up, in the kernel's subset of Python.

A *lot* is a random set of cards that a seat goes without. *Twins* are two games from one seed: in the second, each lot
has moved on by one seat. A lot's result is the mean of its two, less that of all lots, which takes out the luck of the
seat and some of the deal's. Where all win or lose together, each twin has one lot for the whole table.

A *term* is a card or a pair of cards. Lots are random, so the terms' regressors are uncorrelated, and least squares
needs only a few sums for each.
"""

from typing import NamedTuple

from attrs import define

from boardrules.balance import withholding
from boardrules.balance.withholding import DEALT, OFFERED, ONE_IN, OWNED, is_withheld, treatment
from boardrules.bots.kernel_world import Player, chosen
from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.random_bits import RandomBits, mix, nth_bits
from boardrules.engine.kernel.runtime import playing
from boardrules.engine.kernel.runtime.results import Ranking, lineup, ranking
from boardrules.engine.kernel.runtime.state import position
from boardrules.engine.kernel.runtime.tables import designs, game
from boardrules.engine.kernel.subset import mark, release
from boardrules.engine.state.machine import Fault

WIN, MARGIN = range(2)
"""The measures of a result."""
MEASURES = 2
_LOTS_STREAM, _LAPSES_STREAM = 0x6C6F7473, 0x6C617073


class Table(NamedTuple):
    """What all the games of an experiment share."""

    bot: Player
    together: bool
    sign: int
    """-1 if the lowest score wins."""
    tested: Numbers
    ways: int
    patience: int


class Terms(NamedTuple):
    first: Numbers
    second: Numbers
    """`NOTHING` for a single card."""
    expected: tuple[float, ...]
    """By term and measure, an effect that earlier games found. It is taken out, as noise for the other terms."""


@define
class Sums:
    """`squares` is by term; `products` and `variances` are by term and measure; and the counts are by design."""

    squares: list[float]
    products: list[float]
    variances: list[float]
    came_up: list[int]
    dealt: list[int]
    offered: list[int]
    owned: list[int]
    allowed: list[int]
    copies: list[int]
    """Those that came up when it was `allowed`."""
    spread: list[float]
    """By measure, the sum of the squares of the lots' results."""
    twins: int = 0
    faulted: int = 0
    work: int = 0


def _result(table: Table, ending: Ranking, seat: int, measure: int) -> float:
    """A seat's share of the win, or its side's mean score less that of the others."""
    side = [_is_partner(table, ending.teams, seat, other) for other in range(game.seats)]
    if measure == WIN:
        best = max(ending.standings)
        first = [other for other in range(game.seats) if ending.standings[other] == best and not ending.lost]
        return (seat in first) / max(1, sum(not ending.teams or ending.teams[other] == other for other in first))
    own, rivals, partners = 0.0, 0.0, sum(side)
    for other, score in enumerate(ending.scores):
        own, rivals = own + 1.0 * score * side[other], rivals + 1.0 * score * (not side[other])
    return table.sign * (own / partners - rivals / max(1, game.seats - partners))


def _is_partner(table: Table, teams: Numbers, seat: int, other: int) -> bool:
    if table.together:
        return other < game.players
    return other == seat or (len(teams) > 0 and teams[other] == teams[seat])


def _play(table: Table, seed: int, rival: Player, lapses: int, own: int) -> Ranking | None:
    """The table's bot has the seat `own` and its team. A rival with `lapses` moves at random once in so many."""
    # An invariant may count the cards, and a seat that starts with others would break it to no harm.
    playing.configure(False, game.steps_per_move)
    chance = RandomBits(mix(seed ^ _LAPSES_STREAM))
    try:
        playing.start(mix(seed))
        teams = lineup()
        while position.player != NOTHING:
            treatment.is_real = False
            is_own = own != NOTHING and _is_partner(table, teams, own, position.player)
            if not is_own and lapses and not chance.below(lapses):
                index = chance.below(len(position.keys))
            else:
                index = chosen(table.bot if is_own else rival, seed, position.moves)
            treatment.is_real = True
            playing.play(index)
        return ranking()
    except Fault:
        return None


@define
class _Twins:
    """By lot: its results, and for each game that it was in, each card's regressor."""

    results: list[float]
    regressors: list[float]
    lots: int
    games_each: int


def _play_twins(table: Table, seed: int, twins: _Twins, sums: Sums) -> bool:
    """It is false if either game faulted."""
    count, origin = len(designs), mix(seed ^ _LOTS_STREAM)
    for twin in range(2):
        used = mark()
        lots = [twin if table.together else (seat + twin) % game.players for seat in range(game.players)]
        withholding.begin([nth_bits(origin, lot) for lot in lots], origin)
        ending = _play(table, seed, table.bot, 0, NOTHING)
        if ending is None:
            return False
        for seat, lot in enumerate(lots):
            at = (lot * twins.games_each + twin % twins.games_each) * count
            for design in range(count):
                if treatment.came_up[seat * count + design] and table.tested[design]:
                    twins.regressors[at + design] = 1 / ONE_IN - is_withheld(seat, design)
                    _count(sums, seat, design)
            for measure in range(MEASURES):
                share = game.players if table.together else 2
                twins.results[lot * MEASURES + measure] += _result(table, ending, seat, measure) / share
        release(used)
    return True


def _count(sums: Sums, seat: int, design: int) -> None:
    at = seat * len(designs) + design
    way, allowed = treatment.came_up[at], not is_withheld(seat, design)
    sums.came_up[design] += 1
    sums.dealt[design] += way == DEALT
    sums.offered[design] += way == OFFERED
    sums.owned[design] += way == OWNED
    sums.allowed[design] += allowed
    sums.copies[design] += allowed * treatment.copies[at]


def _regressors(twins: _Twins, terms: Terms) -> list[float]:
    """By term and lot: the lot's own, less the mean of the other lots'."""
    lots, count = twins.lots, len(designs)
    found = [0.0] * (len(terms.first) * lots)
    for term, first in enumerate(terms.first):
        second, total = terms.second[term], 0.0
        for lot in range(lots):
            for played in range(lot * twins.games_each, (lot + 1) * twins.games_each):
                other = 1.0 if second == NOTHING else twins.regressors[played * count + second]
                found[term * lots + lot] += twins.regressors[played * count + first] * other / twins.games_each
            total += found[term * lots + lot]
        for at in range(term * lots, (term + 1) * lots):
            found[at] = (found[at] * lots - total) / (lots - 1)
    return found


def _add(table: Table, twins: _Twins, terms: Terms, sums: Sums) -> None:
    lots, regressors = twins.lots, _regressors(twins, terms)
    for measure in range(MEASURES):
        mean = sum(twins.results[lot * MEASURES + measure] for lot in range(lots)) / lots
        left = [(twins.results[lot * MEASURES + measure] - mean) * (1 + table.together) for lot in range(lots)]
        sums.spread[measure] += sum(one * one for one in left) / lots
        for term in range(len(terms.first)):
            for lot in range(lots):
                left[lot] -= terms.expected[term * MEASURES + measure] * regressors[term * lots + lot]
        for term in range(len(terms.first)):
            product, square = 0.0, 0.0
            for lot in range(lots):
                regressor = regressors[term * lots + lot]
                product, square = product + regressor * left[lot], square + regressor * regressor
            at = term * MEASURES + measure
            sums.products[at] += product + terms.expected[at] * square
            # The lots of one pair of twins are not independent, so their products are squared as one.
            sums.variances[at] += product * product
            sums.squares[term] += square * (measure == WIN)


def play_twins(table: Table, terms: Terms, seed: int, count: int) -> Sums:
    """One pair of twins for each seed from this one on."""
    cards, wide = len(designs), len(terms.first) * MEASURES
    sums = Sums(
        [0.0] * len(terms.first), [0.0] * wide, [0.0] * wide,
        [0] * cards, [0] * cards, [0] * cards, [0] * cards, [0] * cards, [0] * cards, [0.0] * MEASURES,
    )  # fmt: skip
    treatment.tested, treatment.ways, treatment.patience, treatment.work = table.tested, table.ways, table.patience, 0
    lots, each = 2 if table.together else game.players, 1 if table.together else 2
    for number in range(count):
        used = mark()
        twins = _Twins([0.0] * (lots * MEASURES), [0.0] * (lots * each * cards), lots, each)
        if _play_twins(table, seed + number, twins, sums):
            _add(table, twins, terms, sums)
            sums.twins += 1
        else:
            sums.faulted += 1
        release(used)
    sums.work = treatment.work
    return sums


@define
class Match:
    games: int = 0
    wins: float = 0.0
    margins: float = 0.0
    squares: float = 0.0
    """Of the margins."""
    work: int = 0


def play_match(table: Table, rival: Player, lapses: int, seed: int, count: int) -> Match:
    """How the table's bot does against a rival in all other seats; or where all win together, how the rival does."""
    match = Match()
    treatment.tested, treatment.ways, treatment.work = table.tested, 0, 0
    for number in range(count):
        used, seat = mark(), (seed + number) % game.players
        withholding.begin([0] * game.players, 0)
        if ending := _play(table, seed + number, rival, lapses, NOTHING if table.together else seat):
            margin = _result(table, ending, seat, MARGIN)
            match.games, match.wins = match.games + 1, match.wins + _result(table, ending, seat, WIN)
            match.margins, match.squares = match.margins + margin, match.squares + margin * margin
        release(used)
    match.work = treatment.work
    return match
