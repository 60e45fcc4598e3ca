"""What a report's experiment found, or why there was none. `experiment.py` runs it."""

from collections.abc import Callable, Sequence

from attrs import Factory, define

from boardrules.balance.estimates import Figures
from boardrules.bots.bundled import as_bundled
from boardrules.designs import Design
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.simulation import Totals
from boardrules.simulation.plans import bots_of

GAMES_FOR_EACH = 40
"""The most games of experiment for each ordinary game of a report."""
FEWEST_GAMES = 25
"""With fewer ordinary games, the experiment could find nothing."""

Progress = Callable[[str, float], object]


@define
class Causes:
    left_out: str | None = None
    """Why no card was measured, if the experiment was not run."""
    bot: str | None = None
    together: bool = False
    games: int = 0
    faulted: int = 0
    judged_by: str = "win"
    cards: dict[int, Figures] = Factory(dict)
    """By design, for those that were measured."""
    came_up: Sequence[int] = ()
    tokens: set[str] = Factory(set)
    """The backs of pieces that were not withheld, since they are not cards."""
    smallest_gap: float | None = None
    pairs: list[Figures] = Factory(list)
    pairs_screened: int = 0
    skill: list[Figures] = Factory(list)
    notes: list[str] = Factory(list)

    def _reliance(self, row: Figures) -> float:
        """What a card adds over all games, and not only those in which it comes up."""
        return float(row["caused"][self.judged_by]["value"] * row["caused"]["came_up"])

    def _why_not_measured(self, row: Figures, came_up: bool) -> str:
        if row["deck"] in self.tokens:
            return "tokens, with no text or numbers"
        return "came up too seldom" if came_up else "never dealt or offered to a player in place of another card"

    def to_dict(self, rows: Sequence[Figures], designs: Sequence[Design]) -> Figures:
        """The effects of single cards are in their `rows`."""
        came_up = {(one.type, one.name) for one, times in zip(designs, self.came_up, strict=False) if times}
        missed = [row for row in rows if not row["caused"] and not self.left_out]
        strong = [row for row in rows if row["caused"] and row["flag"] == "dominant" and row["played"]]
        return {
            "left_out": self.left_out,
            "bot": self.bot,
            "together": self.together,
            "games": self.games,
            "faulted": self.faulted,
            "judged_by": self.judged_by,
            "leans_on": [row["name"] for row in sorted(strong, key=self._reliance, reverse=True)],
            "not_measured": [
                {"name": row["name"], "reason": self._why_not_measured(row, (row["type"], row["name"]) in came_up)}
                for row in missed
            ],
            "pairs": self.pairs,
            "pairs_screened": self.pairs_screened,
            "skill": self.skill,
            "notes": self.notes,
        }


def measure_causes(
    totals: Totals, together: bool, workers: int | None, cluster: str | None, progress: Progress
) -> Causes:
    """The bot that did best in the ordinary games takes every seat. After Ctrl-C, the totals are `interrupted`."""
    from boardrules.balance.experiment import Baseline, Experiment
    from boardrules.balance.trials import Workers

    plan, games = totals.plan, totals.finished
    if totals.interrupted or games < FEWEST_GAMES:
        return Causes("the run was interrupted" if totals.interrupted else f"it needs {FEWEST_GAMES} games or more")
    bots = {name: bundled for name, bot in zip(plan.names, bots_of(plan), strict=True) if (bundled := as_bundled(bot))}
    if not bots:
        return Causes("it is played in the kernel, where only the bundled bots run")
    name = max(bots, key=lambda name: totals.bots[name].win_rate or 0)
    longest, faulted = totals.to_dict()["moves"]["max"], totals.faulted / (games + totals.faulted)
    baseline = Baseline(games, together, totals.seats[0].win_rate or 0, longest, faulted)
    found = Causes(bot=name, together=together)
    try:
        experiment = Experiment(
            plan.game, plan.players, bots[name], plan.seed, baseline, Workers(workers, cluster), progress
        )
        experiment.run(GAMES_FOR_EACH * games, found)
    except KernelFailure as failure:
        return Causes(f"it needs the kernel, which cannot play this game: {failure}")
    except KeyboardInterrupt:
        totals.interrupted = True
        return found if found.games else Causes("the run was interrupted")
    return found
