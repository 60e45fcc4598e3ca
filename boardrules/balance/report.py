"""The balance report: running sums over games, which take the same room however many there are."""

from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import fmean

from boardrules.balance.cards import Cards, smallest_gap
from boardrules.balance.causes import Causes, Progress, measure_causes
from boardrules.balance.estimates import Figures, Sums, rate
from boardrules.balance.page import BalanceReport
from boardrules.balance.sources import Source
from boardrules.errors import UsageError
from boardrules.simulation import Outcome, Plan, Totals, simulate
from boardrules.simulation.totals import win_shares

TIE = "nothing: all tied"


def points_each(outcome: Outcome) -> dict[Source, float]:
    """What each source gave a player, on average."""
    points: Counter[Source] = Counter()
    for activity in outcome.observed:
        points.update(activity.points)
    return {source: total / len(outcome.seats) for source, total in points.items() if total}


def caveats(plan: Plan, by_experiment: bool = False) -> list[str]:
    seen = "Being played and winning is not cause and effect: a player who is already ahead may play a card more often."
    return [
        f"These figures describe play by these bots: {', '.join(dict.fromkeys(plan.names))}. People play differently.",
        *[seen] * (not by_experiment),
        "Intervals are at 95%. Flags are corrected for the number of things tested, and intervals are not.",
    ]


class Balance:
    """Gathers a balance report from the outcomes of a plan whose observer is `observe`.

    >>> from boardrules.balance import observe
    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2, observer=observe)
    >>> balance = Balance(plan)
    >>> balance.add(plan.play(0))
    >>> balance.to_dict()["games"]
    1
    """

    def __init__(self, plan: Plan) -> None:
        if plan.observer is None:
            raise UsageError("a balance report needs a plan with `observer=boardrules.balance.observe`")
        self.totals = Totals(plan)
        self._cards = Cards(plan.game.pieces, plan.players)
        self._scores: Counter[int] = Counter()
        self._winning: Counter[int] = Counter()
        self._lengths: Counter[int] = Counter()
        self._deciders: Counter[str] = Counter()
        self._points: defaultdict[Source, Sums] = defaultdict(Sums)
        self._mean_score, self._mean_length = Sums(), Sums()
        self._together = True
        self._causes = Causes(left_out="that takes an experiment, which `--balance` adds")

    def add(self, outcome: Outcome) -> None:
        """Counts one more game."""
        self.totals.add(outcome)
        if (result := outcome.result) is None:
            return
        shares = win_shares(result)
        self._together = self._together and len(set(shares[: len(outcome.seats)])) == 1
        self._cards.add(outcome.seats, shares, outcome.observed)
        self._cards.note_teams(result.teams)
        self._scores.update(result.scores)
        self._winning.update(result.scores[seat] for seat in result.winners)
        self._lengths[outcome.moves] += 1
        self._deciders[result.decided_by or TIE] += 1
        self._mean_score.add(fmean(result.scores))
        self._mean_length.add(outcome.moves)
        for source, points in points_each(outcome).items():
            self._points[source].add(points)

    def experiment(
        self, *, workers: int | None = None, cluster: str | None = None, progress: Progress | None = None
    ) -> None:
        """Plays more games, with cards withheld, to measure what each causes. Call it once all the games are added.

        It plays up to 40 for each of those. `progress` is told what is being done, and how much of it, from 0 to 1.
        """
        self._causes = measure_causes(self.totals, self._together, workers, cluster, progress or (lambda *_: None))

    def to_dict(self) -> Figures:
        """The totals of the simulation, with the report under `balance`, as JSON-ready data."""
        games, causes = self.totals.finished, self._causes
        cards = self._cards.rows(causes.cards)
        points = sorted(self._points.items(), key=lambda item: (-abs(item[1].total), item[0]))
        report = {
            "notes": caveats(self.totals.plan, bool(causes.cards)),
            "scores": {
                "mean": self._mean_score.mean(games),
                "counts": sorted(self._scores.items()),
                "winners": sorted(self._winning.items()),
            },
            "length": {"mean": self._mean_length.mean(games), "counts": sorted(self._lengths.items())},
            "decided_by": [{"key": key} | rate(count / games, games) for key, count in self._deciders.most_common()],
            "points": [{"kind": kind, "source": name} | sums.mean(games) for (kind, name), sums in points],
            "cards": cards,
            "smallest_gap": causes.smallest_gap if causes.cards else smallest_gap(cards),
            "experiment": causes.to_dict(cards, self.totals.plan.game.pieces),
        }
        return BalanceReport(self.totals.to_dict(), balance=report)


def measure(
    plan: Plan,
    games: int,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    each: Callable[[Outcome], object] | None = None,
    experiment: bool = True,
) -> Figures:
    """Plays games as `simulate` does, and returns their balance report. The plan's observer must be `observe`.

    With `experiment`, it goes on to measure what each card causes, as `Balance.experiment` does.

    >>> from boardrules.balance import observe
    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2, observer=observe)
    >>> report = measure(plan, 20, workers=1)
    >>> report["games"], report["balance"]["scores"]["mean"]["value"]
    (20, 0.0)
    """
    balance = Balance(plan)

    def count(outcome: Outcome) -> None:
        balance.add(outcome)
        if each:
            each(outcome)

    balance.totals.interrupted = simulate(plan, games, workers=workers, cluster=cluster, each=count).interrupted
    if experiment:
        balance.experiment(workers=workers, cluster=cluster)
    return balance.to_dict()
