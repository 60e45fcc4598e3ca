"""Plays the games of a plan, here or on workers, and gives their outcomes in order."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, TypeAlias

from boardrules.engine.kernel.instance import KernelFailure
from boardrules.errors import UsageError
from boardrules.internals import rulebook_of
from boardrules.play.checkpoints import whole_number
from boardrules.play.kernels import fallback_note, note_fallback
from boardrules.simulation.batches import SAMPLE, Batch, Replay, Run
from boardrules.simulation.plans import Outcome, Plan
from boardrules.simulation.totals import Totals, add_tally
from boardrules.simulation.workers import Cluster, Pool, Processes, Threads

if TYPE_CHECKING:
    from boardrules.simulation.kernel_games import Tally

_Results: TypeAlias = "Generator[Outcome | Tally, None, None]"
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 100
_LARGEST_TALLY = 20_000
_BATCHES_EACH = 4


def outcomes(
    plan: Plan, games: int, *, workers: int | None = None, cluster: str | None = None
) -> Generator[Outcome, None, None]:
    """The outcome of each game, in order. Only a few are held at a time, and closing it stops the workers.

    Args:
        plan: What to play.
        games: How many games.
        workers: How many threads or processes. By default, one for each core. With 1, a bot or an observer of
            your own runs in the caller's thread.
        cluster: The address of a Dask scheduler, whose workers then play.

    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2, seed=10)
    >>> [outcome.seed for outcome in outcomes(plan, 3, workers=1)]
    [10, 11, 12]
    """
    _check(games, workers, cluster)
    return _outcomes(plan, games, workers, cluster)


def _check(games: int, workers: int | None, cluster: str | None) -> None:
    if whole_number(games, "games") < 0:
        raise UsageError(f"`games` cannot be {games}")
    if workers is not None and whole_number(workers, "workers") < 1:
        raise UsageError(f"`workers` is 1 or more, not {workers}")
    if workers is not None and cluster is not None:
        raise UsageError("a cluster has its own workers: give either `workers` or `cluster`")


def _outcomes(plan: Plan, games: int, workers: int | None, cluster: str | None) -> Generator[Outcome, None, None]:
    with closing(_results(Run(plan, games, tallying=False), games, workers, cluster)) as results:
        yield from (one for one in results if isinstance(one, Outcome))


def _results(run: Run, games: int, workers: int | None, cluster: str | None) -> _Results:
    """Nothing of the kernel's is given until its sample has been checked. If that fails, Python starts afresh."""
    if run.in_kernel and cluster is None and isinstance(failure := run.in_kernel.kernel(), KernelFailure):
        note_fallback(rulebook_of(run.plan.game), failure)
        run.leave_kernel()
    if run.in_kernel:
        with closing(_batches(run, games, workers, cluster)) as batches:
            if sample := _checked_sample(run, batches):
                yield from sample
                yield from _contents(run, batches)
                return
        run.leave_kernel()
    with closing(_batches(run, games, workers, cluster)) as batches:
        yield from _contents(run, batches)


def _checked_sample(run: Run, batches: Iterator[Batch]) -> list[Outcome] | None:
    """The first outcomes, unless the kernel was wrong in one of those games or could play none."""
    sample: list[Outcome] = []
    given_up = 0
    for batch in batches:
        sample += run.outcomes(batch)
        given_up += batch.given_up
        if len(sample) >= SAMPLE:
            break
    note = fallback_note(rulebook_of(run.plan.game))
    return None if (note and note.is_wrong) or given_up >= SAMPLE else sample


def _contents(run: Run, batches: Iterator[Batch]) -> "Iterator[Outcome | Tally]":
    for batch in batches:
        yield from run.outcomes(batch)
        if batch.tally:
            yield batch.tally


def _pool(run: Run, count: int, cluster: str | None) -> Pool:
    """Even a lone worker in the kernel is a thread, so that the caller's can take Ctrl-C."""
    if cluster is not None:
        return Cluster(run, cluster)
    if run.in_kernel and (count <= 1 or not run.in_kernel.is_observed_in_python):
        return Threads(run.in_kernel, count)
    return Processes(run, count)


def _batches(run: Run, games: int, workers: int | None, cluster: str | None) -> Generator[Batch, None, None]:
    """They grow until each is worth sending, and shrink near the end so that no worker is left waiting."""
    count = min(games, workers or _cores())
    alone = cluster is None and count <= 1
    if alone and not run.in_kernel:
        yield from (Batch(range(number, number + 1), [Replay(number)], None, 0.0) for number in range(games))
        return
    largest = _LARGEST_TALLY if run.in_kernel and run.in_kernel.tallying else _LARGEST_BATCH
    waiting: deque[Callable[[], Batch]] = deque()
    given, size = 0, 1
    with closing(_pool(run, count, cluster)) as pool:
        while waiting or given < games:
            room = 1 if alone else _BATCHES_EACH * pool.size()
            while given < games and len(waiting) < room:
                numbers = range(given, given + max(1, min(size, (games - given) // room)))
                waiting.append(pool.submit(numbers))
                given = numbers.stop
            batch = waiting.popleft()()
            size = int(min(largest, 2 * size + 1, _BATCH_SECONDS * len(batch.numbers) / max(batch.seconds, 1e-6)))
            yield batch


def _cores() -> int:
    from loky import cpu_count

    return int(cpu_count())


def simulate(
    plan: Plan,
    games: int,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    each: Callable[[Outcome], object] | None = None,
) -> Totals:
    """Plays games, and returns their totals. After Ctrl-C, it returns those so far, marked `interrupted`.

    `each` is called in this process with every outcome, in order. The other arguments are those of `outcomes`.

    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2)
    >>> simulate(plan, 20, workers=1).finished
    20
    """
    return simulate_with_progress(plan, games, workers, cluster, each, lambda _: None)


def simulate_with_progress(
    plan: Plan,
    games: int,
    workers: int | None,
    cluster: str | None,
    each: Callable[[Outcome], object] | None,
    progress: Callable[[int], object],
) -> Totals:
    """`progress` is told how many more games have been played. Unlike `each`, it lets the kernel keep the totals."""
    _check(games, workers, cluster)
    totals = Totals(plan)
    try:
        with closing(_results(Run(plan, games, tallying=each is None), games, workers, cluster)) as results:
            for one in results:
                with deferring_ctrl_c():
                    count = _count(totals, one, each)
                progress(count)
    except KeyboardInterrupt:
        totals.interrupted = True
    return totals


def _count(totals: Totals, one: "Outcome | Tally", each: Callable[[Outcome], object] | None) -> int:
    """Gives the number of games."""
    if not isinstance(one, Outcome):
        add_tally(totals, one)
        return sum(one.games)
    totals.add(one)
    if each:
        each(one)
    return 1


@contextmanager
def deferring_ctrl_c() -> Iterator[None]:
    """Holds back Ctrl-C, so that a game is counted either everywhere or nowhere."""
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    received: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if received:
        raise KeyboardInterrupt
