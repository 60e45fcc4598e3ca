"""Compares two rule sets: which figures differ beyond noise on the same seeds, and which scenarios break."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from math import sqrt
from statistics import fmean

from attrs import Factory, define, evolve

from boardrules.balance.causes import Progress
from boardrules.balance.estimates import ALPHA, Figures, Sums, holm, two_sided
from boardrules.balance.observation import observe
from boardrules.balance.page import BalanceReport
from boardrules.balance.report import TIE, Balance, points_each
from boardrules.game import Game
from boardrules.simulation import Outcome, Plan, outcomes
from boardrules.simulation.plans import Bots
from boardrules.simulation.running import deferring_ctrl_c
from boardrules.simulation.totals import win_shares
from boardrules.testing import scenarios
from boardrules.testing.scenarios.reading import game_folder

_RATES = ("win rate", "decided by", "played")

Figure = tuple[str, str]
"""What is measured, and of what."""


@define
class _Pairs:
    before: float = 0
    change: Sums = Factory(Sums)

    def z(self) -> float:
        """If nothing has changed, each difference was as likely to have the other sign. For rates, McNemar's test."""
        return self.change.total / sqrt(self.change.squares) if self.change.squares else 0.0


def compare(
    before: Game,
    after: Game,
    players: int,
    games: int,
    bots: Bots = "random",
    *,
    seed: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
    each: Callable[[], object] | None = None,
    experiment: bool | Progress = False,
) -> Figures:
    """Plays both on the same seeds with the same bots, and tells what changed, as JSON-ready data.

    `each` is called after each pair of games. After Ctrl-C, it gives the pairs so far, marked `interrupted`.
    With `experiment`, it also measures what each card causes on both sides. If that is a function, it is the `progress`
    of `Balance.experiment`.

    >>> game = boardrules.load("examples/kuhn-poker")
    >>> compare(game, game, players=2, games=10, workers=1)["changes"]
    []
    """
    bots = list(bots) if isinstance(bots, Iterator) else bots
    plans = [Plan(game, players, bots, seed=seed, observer=observe) for game in (before, after)]
    first, second = (outcomes(plan, games, workers=workers, cluster=cluster) for plan in plans)
    comparison = _Comparison(*plans)
    try:
        with closing(first), closing(second):
            for old, new in zip(first, second, strict=True):
                with deferring_ctrl_c():
                    comparison.add(old, new)
                    if each:
                        each()
    except KeyboardInterrupt:
        comparison.before.totals.interrupted = comparison.after.totals.interrupted = True
    for side in (comparison.before, comparison.after) if experiment else ():
        side.totals.interrupted = comparison.before.totals.interrupted
        side.experiment(workers=workers, cluster=cluster, progress=experiment if callable(experiment) else None)
    return comparison.to_dict()


class _Comparison:
    def __init__(self, before: Plan, after: Plan) -> None:
        self.before, self.after = Balance(before), Balance(after)
        self._old, self._new = before.game, after.game
        self._shared = {one.name for one in self._old.pieces} & {one.name for one in self._new.pieces}
        self._pairs: defaultdict[Figure, _Pairs] = defaultdict(_Pairs)
        self._games = 0

    def add(self, old: Outcome, new: Outcome) -> None:
        self.before.add(old)
        self.after.add(new)
        if old.fault or new.fault:
            return
        self._games += 1
        before, after = dict(self._figures(old, self._old)), dict(self._figures(new, self._new))
        for figure in before | after:
            self._pairs[figure].before += before.get(figure, 0)
            self._pairs[figure].change.add(after.get(figure, 0) - before.get(figure, 0))

    def _figures(self, outcome: Outcome, game: Game) -> Iterator[tuple[Figure, float]]:
        result, bots = outcome.result, outcome.seats
        assert result
        wins, names = win_shares(result), self.after.totals.plan.names
        yield from ((("win rate", f"seat {seat}"), win) for seat, win in enumerate(wins))
        for name in dict.fromkeys(bots) if len(set(names)) > 1 else ():
            # A bot has more seats in some games than in others, so this is against its usual number.
            usual = len(bots) * names.count(name) / len(names)
            yield ("win rate", name), sum(win for win, bot in zip(wins, bots, strict=False) if bot == name) / usual
        yield ("score", "mean"), fmean(result.scores)
        yield ("score", "best less worst"), max(result.scores) - min(result.scores)
        if result.automatic_scores:
            yield ("score", "automatic players"), fmean(result.automatic_scores)
        yield ("length", "moves"), outcome.moves
        yield ("decided by", result.decided_by or TIE), 1
        yield from ((("points from", name), points) for (_, name), points in points_each(outcome).items())
        played = [{game.pieces[at].name for at in activity.laid | activity.used} for activity in outcome.observed]
        for name in sorted(self._shared & set[str]().union(*played)):
            yield ("played", name), fmean(name in some for some in played)

    def _changes(self) -> list[Figures]:
        chances, games = holm({figure: two_sided(pairs.z()) for figure, pairs in self._pairs.items()}), self._games
        return [
            {
                "measure": measure,
                "of": subject,
                "is_rate": measure in _RATES,
                "before": pairs.before / games,
                "after": (pairs.before + pairs.change.total) / games,
                "change": pairs.change.mean(games),
                "p": chances[measure, subject],
            }
            for (measure, subject), pairs in sorted(self._pairs.items(), key=lambda item: (-abs(item[1].z()), item[0]))
        ]

    def to_dict(self) -> Figures:
        before, after, figures = self.before.to_dict(), self.after.to_dict(), self._changes()
        old, new = ({(one.type, one.name): one for one in game.pieces} for game in (self._old, self._new))
        fresh = {key: "changed" if key in old else "new" for key, one in new.items() if one != old.get(key)}
        rows = ((row, fresh.get((row["type"], row["name"]))) for row in after["balance"]["cards"])
        earlier = {(row["type"], row["name"]): row for row in before["balance"]["cards"]}
        report = {
            "games": self._games,
            "interrupted": after["interrupted"],
            "notes": after["balance"]["notes"],
            "changes": [figure for figure in figures if figure["p"] < ALPHA],
            "within_noise": [figure for figure in figures if figure["p"] >= ALPHA],
            "cards": [
                row | {"status": status, "before": earlier.get((row["type"], row["name"]))}
                for row, status in rows
                if status
            ],
            "removed": [name for type, name in old if (type, name) not in new],
            "before": before,
            "after": after,
        }
        return BalanceReport(report)


def broken_scenarios(before: str, after: str, expansions: Sequence[str], options: Mapping[str, object]) -> Figures:
    """Runs the scenarios of `before` on `after` with the expansions, and with options that only it has changed.

    One that fails on `before` as well is not the change's doing, and is only counted.
    """
    listed, folder = scenarios.load_folder(before, expansions), game_folder(after)
    old, new = scenarios.Games(), scenarios.Games(expansions=expansions, options=options)
    failed = ((one, scenarios.run(evolve(one, folder=folder), new, saves=False)) for one in listed)
    failures = [(one, failure) for one, failure in failed if failure]
    broken = [
        {"name": one.name, "file": one.span.file, "line": one.span.line, "message": failure.message}
        for one, failure in failures
        if not scenarios.run(one, old, saves=False)
    ]
    return {"run": len(listed), "broken": broken, "already_failing": len(failures) - len(broken)}
