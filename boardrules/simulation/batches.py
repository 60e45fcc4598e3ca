"""Plays some of a plan's games: in the kernel if all its bots are bundled ones, and else in Python."""

import threading
import time
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from boardrules.bots.bundled import as_bundled, seated
from boardrules.engine.interpreter.chance import digest
from boardrules.engine.interpreter.results import result_from
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.engine.kernel.subset import wrapped
from boardrules.internals import rulebook_of
from boardrules.play.kernels import kernel_for, note_fallback
from boardrules.simulation.plans import Outcome, Plan, bots_of, played_on

if TYPE_CHECKING:
    from boardrules.bots.kernel_world import Player
    from boardrules.engine.kernel.building import Job
    from boardrules.engine.kernel.kernel import Kernel
    from boardrules.simulation.kernel_games import Played, Series, Tally

_SAMPLE = 3
"""How many games of a run are played by both the kernel and Python, and compared."""
_FEWEST_RANDOM_GAMES = 100
"""Python plays fewer in less time than a kernel takes to compile."""
_IN_PYTHON = threading.RLock()
"""A game's Python code is compiled as it is first reached, which two threads must not do at once."""


Watched: TypeAlias = "tuple[Played, object]"
"""A game, and what the plan's observer made of it if that was done in the kernel."""


class KernelObserver(Protocol):
    """Gives what an observer would, as the kernel plays. The observer's attribute `in_kernel` makes one."""

    def job(self, plain: "Job") -> "Job": ...

    def play(self, kernel: "Kernel", plan: Plan, series: "Series") -> list[Watched]: ...


class Batch(NamedTuple):
    """Each of its games is either in the tally or among the outcomes."""

    outcomes: list[Outcome]
    tally: "Tally | None"
    games: int
    seconds: float


class Run:
    """The games of one call of `simulate`, to be played on any worker. Bots that learn do so as it is made."""

    def __init__(self, plan: Plan, games: int, tallying: bool) -> None:
        self.plan, self.tallying = plan, tallying and plan.observer is None
        self._bots = [bundled for bot in bots_of(plan) if (bundled := as_bundled(bot))]
        self._settings = [bot.settings(plan.game, plan.players) for bot in self._bots]
        own = len(self._bots) < len(plan.names) or type(plan).play is not Plan.play
        worthwhile = games >= (_FEWEST_RANDOM_GAMES if set(plan.names) == {"random"} else 1)
        self.in_kernel = not own and worthwhile
        self._sample: dict[int, Watched | None] = {}
        if self.in_kernel:
            self.in_kernel = self._agrees_on(range(min(games, _SAMPLE)))

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_seated"}

    @cached_property
    def _seated(self) -> "tuple[Job, tuple[Player, ...]]":
        from boardrules.simulation.kernel_games import play_games, tally_games

        job, bots = seated(self._bots, self._settings, play_games, tally_games)
        return self._observer.job(job) if self._observer else job, bots

    @property
    def _observer(self) -> KernelObserver | None:
        make = getattr(self.plan.observer, "__dict__", {}).get("in_kernel")
        return make() if make and not hasattr(self.plan.observer, "__wrapped__") else None

    @property
    def needs_python(self) -> bool:
        """Whether every game does."""
        return not self.in_kernel or (self.plan.observer is not None and self._observer is None)

    def _kernel(self) -> "Kernel | None":
        return kernel_for(rulebook_of(self.plan.game), self.plan.players, self._seated[0]) if self.in_kernel else None

    def _series(self, kernel: "Kernel", numbers: range) -> "Series":
        from boardrules.simulation.kernel_games import Series

        bots, seed = self._seated[1], self.plan.seed + numbers.start
        seeds = range(seed, seed + len(numbers)) if kernel.manifest.features["has_draws"] else ()
        digests = tuple([wrapped(digest(str(one))) for one in seeds])
        return Series(bots, numbers.start % len(bots), wrapped(seed), len(numbers), digests)

    def _agrees_on(self, numbers: range) -> bool:
        if not (kernel := self._kernel()):
            return False
        self._sample = dict(zip(numbers, self._in_kernel(kernel, numbers), strict=True))
        for number, watched in self._sample.items():
            ours = watched and self._from_kernel(number, *watched)
            if watched and ours and ours != played_on(self.plan, number, watched[0].moves, bool(self._observer)):
                seed = self.plan.seed + number
                note_fallback(KernelFailure(f"it played seed {seed} wrongly, which is a bug in boardrules"))
                return False
        return True

    def play(self, numbers: range) -> Batch:
        started, kernel = time.perf_counter(), self._kernel()
        tally, left = self._tallied(kernel, numbers) if kernel and self.tallying else (None, [numbers])
        found = [outcome for some in left for outcome in self._outcomes(kernel, some)]
        return Batch(found, tally, len(numbers), time.perf_counter() - started)

    def _tallied(self, kernel: "Kernel", numbers: range) -> "tuple[Tally | None, list[range]]":
        """Also the games that are left for Python to put into words."""
        from boardrules.simulation.kernel_games import tally_games

        if numbers.start in self._sample:
            return None, [numbers]
        try:
            tally = kernel.call(tally_games, self._series(kernel, numbers))
        except KernelFailure:
            return None, [numbers]
        return tally, [numbers[at : at + 1] for at in tally.faulted]

    def _outcomes(self, kernel: "Kernel | None", numbers: range) -> list[Outcome]:
        if kernel is None:
            with _IN_PYTHON:
                return [self.plan.play(number) for number in numbers]
        known = [self._sample[number] for number in numbers[:_SAMPLE] if number in self._sample]
        found = []
        for number, watched in zip(numbers, known + self._in_kernel(kernel, numbers[len(known) :]), strict=True):
            outcome = self._from_kernel(number, *watched) if watched and not self.needs_python else None
            if outcome is None:
                with _IN_PYTHON:
                    outcome = played_on(self.plan, number, watched[0].moves if watched else ())
            found.append(outcome)
        return found

    def _in_kernel(self, kernel: "Kernel", numbers: range) -> "list[Watched | None]":
        """A game that the kernel gives up on is `None`."""
        from boardrules.simulation.kernel_games import play_games

        series = self._series(kernel, numbers)
        try:
            if self._observer:
                return list(self._observer.play(kernel, self.plan, series))
            return [(played, None) for played in kernel.call(play_games, series)]
        except KernelFailure as failure:
            if len(numbers) > 1:
                return [one for at in range(len(numbers)) for one in self._in_kernel(kernel, numbers[at : at + 1])]
            note_fallback(failure)
            return [None]

    def _from_kernel(self, number: int, played: "Played", observed: object) -> Outcome | None:
        """There is none for a fault, which only Python can word and save."""
        plan, rulebook = self.plan, rulebook_of(self.plan.game)
        if played.ranking is None:
            return None
        result = result_from(rulebook.model, rulebook.layouts[plan.players], *played.ranking)
        return Outcome(number, plan.seed + number, plan.seats(number), len(played.moves), result, None, observed)
