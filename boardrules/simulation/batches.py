"""Plays some of a plan's games: first in the kernel if it can, and then in Python whatever that has left."""

import threading
import time
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from boardrules.bots.bundled import as_bundled, random_bot, seated
from boardrules.engine.core.types import Numbers
from boardrules.engine.interpreter.chance import digest
from boardrules.engine.interpreter.results import result_from
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.engine.kernel.subset import wrapped
from boardrules.internals import rulebook_of
from boardrules.play.kernels import Note, fallback_note, kernel_or_failure, take_note
from boardrules.simulation.plans import Outcome, Plan, bots_of, played_on, with_trained_bots

if TYPE_CHECKING:
    from boardrules.bots.kernel_world import Player
    from boardrules.engine.kernel.building import Job
    from boardrules.engine.kernel.kernel import Kernel
    from boardrules.simulation.kernel_games import Played, Series, Tally

SAMPLE = 3
"""How many of a run's first games Python plays again, to check the kernel."""
_FEWEST_RANDOM_GAMES = 100
"""Python plays fewer in less time than a kernel takes to compile."""
_IN_PYTHON = threading.RLock()
"""A game's Python code is compiled as it is first reached, which two threads of a worker must not do at once."""

Watched: TypeAlias = "tuple[Played, object]"
"""A game, and what the plan's observer made of it if that was done in the kernel."""


class KernelObserver(Protocol):
    """Gives what an observer would, as the kernel plays. The observer's attribute `in_kernel` makes one."""

    def job(self, plain: "Job") -> "Job": ...

    def play(self, kernel: "Kernel", plan: Plan, series: "Series") -> list[Watched]: ...


class Replay(NamedTuple):
    """A game that Python has to play: to word its fault, to observe it, to check it, or in the kernel's place."""

    number: int
    moves: Numbers = ()
    """The indices of those that the bots have chosen already."""
    expected: Outcome | None = None
    """What it came to in the kernel, unless that was a fault."""


class Batch(NamedTuple):
    """Each of its games is either in the tally or in the list, which is in order."""

    numbers: range
    games: list[Outcome | Replay]
    tally: "Tally | None"
    seconds: float
    given_up: int = 0
    """How many the kernel could not play."""
    note: Note | None = None


class KernelGames:
    """The kernel's part of a run. It runs none of the game's Python, so any number of threads can share it."""

    def __init__(self, plan: Plan, tallying: bool) -> None:
        self._plan, self.tallying = plan, tallying and plan.observer is None

    def __reduce__(self) -> tuple[object, ...]:
        return KernelGames, (self._plan, self.tallying)

    @cached_property
    def _observer(self) -> KernelObserver | None:
        make = getattr(self._plan.observer, "__dict__", {}).get("in_kernel")
        return make() if make and not hasattr(self._plan.observer, "__wrapped__") else None

    @property
    def is_observed_in_python(self) -> bool:
        return self._plan.observer is not None and self._observer is None

    @cached_property
    def _seated(self) -> "tuple[Job, tuple[Player, ...]]":
        from boardrules.simulation.kernel_games import play_games, tally_games

        plan = self._plan
        bots = [bundled for bot in bots_of(plan) if (bundled := as_bundled(bot))]
        job, players = seated(bots, [bot.settings(plan.game, plan.players) for bot in bots], play_games, tally_games)
        return self._observer.job(job) if self._observer else job, players

    def kernel(self) -> "Kernel | KernelFailure":
        """This thread's. The first call compiles it."""
        return kernel_or_failure(rulebook_of(self._plan.game), self._plan.players, self._seated[0])

    def play(self, numbers: range) -> Batch:
        kernel, started, failures = self.kernel(), time.perf_counter(), list[KernelFailure]()
        if isinstance(kernel, KernelFailure):
            return Batch(numbers, list(map(Replay, numbers)), None, 0.0, len(numbers), Note(str(kernel)))
        tally = self._tally(kernel, numbers) if self.tallying and numbers.start >= SAMPLE else None
        left = [numbers] if tally is None else [numbers[at : at + 1] for at in tally.faulted]
        games = [game for some in left for game in self._games(kernel, some, failures)]
        note = Note(str(failures[0])) if failures else None
        return Batch(numbers, games, tally, time.perf_counter() - started, len(failures), note)

    def _series(self, kernel: "Kernel", numbers: range) -> "Series":
        from boardrules.simulation.kernel_games import Series

        bots, seed = self._seated[1], self._plan.seed + numbers.start
        seeds = range(seed, seed + len(numbers)) if kernel.manifest.features["has_draws"] else ()
        digests = tuple([wrapped(digest(str(one))) for one in seeds])
        return Series(bots, numbers.start % len(bots), wrapped(seed), len(numbers), digests)

    def _tally(self, kernel: "Kernel", numbers: range) -> "Tally | None":
        from boardrules.simulation.kernel_games import tally_games

        try:
            return kernel.call(tally_games, self._series(kernel, numbers))
        except KernelFailure:
            return None

    def _games(self, kernel: "Kernel", numbers: range, failures: list[KernelFailure]) -> list[Outcome | Replay]:
        """A failure ends a whole call, so the games are then played in halves, until its own is found."""
        try:
            watched = self._watched(kernel, self._series(kernel, numbers))
        except KernelFailure as failure:
            if half := len(numbers) // 2:
                return self._games(kernel, numbers[:half], failures) + self._games(kernel, numbers[half:], failures)
            failures.append(failure)
            return [Replay(numbers.start)]
        return [self._game(number, *one) for number, one in zip(numbers, watched, strict=True)]

    def _watched(self, kernel: "Kernel", series: "Series") -> list[Watched]:
        from boardrules.simulation.kernel_games import play_games

        if self._observer:
            return self._observer.play(kernel, self._plan, series)
        return [(played, None) for played in kernel.call(play_games, series)]

    def _game(self, number: int, played: "Played", observed: object) -> Outcome | Replay:
        plan, rulebook = self._plan, rulebook_of(self._plan.game)
        if played.ranking is None:
            return Replay(number, played.moves)
        result = result_from(rulebook.model, rulebook.layouts[plan.players], *played.ranking)
        outcome = Outcome(number, plan.seed + number, plan.seats(number), len(played.moves), result, None, observed)
        return Replay(number, played.moves, outcome) if number < SAMPLE or self.is_observed_in_python else outcome


class Run:
    """The games of one call of `simulate`, to be played on any worker. Bots that learn do so as it is made."""

    def __init__(self, plan: Plan, games: int, tallying: bool) -> None:
        self.plan = with_trained_bots(plan) if games else plan
        self.in_kernel = KernelGames(self.plan, tallying) if _suits_kernel(plan, games) else None
        self._note: Note | None = None

    def leave_kernel(self) -> None:
        """Python plays all games from now on. If the kernel was wrong, no worker's bots ask it either."""
        self.in_kernel, self._note = None, fallback_note(rulebook_of(self.plan.game))

    def play(self, numbers: range) -> Batch:
        """Plays them to their outcomes, and passes on what this process has noted."""
        rulebook, untouched = rulebook_of(self.plan.game), Batch(numbers, list(map(Replay, numbers)), None, 0.0)
        take_note(rulebook, self._note)
        batch = self.in_kernel.play(numbers) if self.in_kernel else untouched
        with _IN_PYTHON:
            started = time.perf_counter()
            games: list[Outcome | Replay] = list(self.outcomes(batch))
            seconds = batch.seconds + time.perf_counter() - started
        return batch._replace(games=games, seconds=seconds, note=fallback_note(rulebook))

    def outcomes(self, batch: Batch) -> Iterator[Outcome]:
        """Those of the games that are not in its tally. Python plays each only when it is wanted."""
        take_note(rulebook_of(self.plan.game), batch.note)
        for game in batch.games:
            yield game if isinstance(game, Outcome) else self._replayed(game)

    def _replayed(self, replay: Replay) -> Outcome:
        number, moves, expected = replay
        if not (moves or expected):
            return self.plan.play(number)
        outcome = played_on(self.plan, number, moves, checking=number < SAMPLE)
        if not self._is_as_expected(outcome, expected):
            reason = f"it played seed {outcome.seed} wrongly, which is a bug in boardrules"
            take_note(rulebook_of(self.plan.game), Note(reason, is_wrong=True))
        return outcome

    def _is_as_expected(self, outcome: Outcome, expected: Outcome | None) -> bool:
        if expected is None:
            return outcome.fault is not None
        if self.in_kernel and self.in_kernel.is_observed_in_python:
            return (outcome.moves, outcome.result) == (expected.moves, expected.result)
        return outcome == expected


def _suits_kernel(plan: Plan, games: int) -> bool:
    bots, is_plain = bots_of(plan), type(plan).play is Plan.play and type(plan).seats is Plan.seats
    fewest = _FEWEST_RANDOM_GAMES if all(bot is random_bot for bot in bots) else 1
    return rulebook_of(plan.game).compiled and is_plain and games >= fewest and all(map(as_bundled, bots))
