"""Plays the games of a plan, here or on workers, and gives their outcomes in order."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sized
from contextlib import closing, contextmanager
from threading import current_thread, main_thread

from boardrules.errors import UsageError
from boardrules.play.checkpoints import whole_number
from boardrules.simulation.batches import Batch, Run
from boardrules.simulation.plans import Outcome, Plan
from boardrules.simulation.totals import Totals, add_tally
from boardrules.simulation.workers import Cluster, Here, Pool, Processes, Threads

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
        workers: How many threads or processes. By default, one for each core. With 1, the caller's thread plays.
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
    with closing(batches(Run(plan, games, tallying=False), games, workers, cluster)) as played:
        for batch in played:
            yield from batch.outcomes


def _pool(run: Run, games: int, workers: int | None, cluster: str | None) -> Pool:
    from loky import cpu_count

    if cluster is not None:
        return Cluster(run, cluster)
    if (count := min(games, workers or cpu_count())) <= 1:
        return Here(run)
    return Processes(run, count) if run.needs_python else Threads(run, count)


def batches(run: Run, games: int, workers: int | None, cluster: str | None) -> Generator[Batch, None, None]:
    """They grow until each is worth sending, and shrink near the end so that no worker is left waiting."""
    waiting: deque[Callable[[], Batch]] = deque()
    given, size = 0, 1
    with closing(_pool(run, games, workers, cluster)) as pool:
        alone = isinstance(pool, Here)
        largest = (
            _LARGEST_TALLY if run.in_kernel and run.tallying else _LARGEST_BATCH if run.in_kernel or not alone else 1
        )
        while waiting or given < games:
            room = 1 if alone else _BATCHES_EACH * pool.size()
            while given < games and len(waiting) < room:
                count = max(1, min(size, (games - given) // room))
                waiting.append(pool.submit(range(given, given + count)))
                given += count
            batch = waiting.popleft()()
            size = int(min(largest, 2 * size + 1, _BATCH_SECONDS * batch.games / max(batch.seconds, 1e-6)))
            yield batch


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
        with closing(batches(Run(plan, games, tallying=each is None), games, workers, cluster)) as played:
            for batch in played:
                with deferring_ctrl_c() as interrupted:
                    _count(totals, batch, each, interrupted)
                progress(batch.games)
    except KeyboardInterrupt:
        totals.interrupted = True
    return totals


def _count(totals: Totals, batch: Batch, each: Callable[[Outcome], object] | None, interrupted: Sized) -> None:
    if batch.tally:
        add_tally(totals, batch.tally)
    for outcome in batch.outcomes:
        if interrupted and each:
            return
        totals.add(outcome)
        if each:
            each(outcome)


@contextmanager
def deferring_ctrl_c() -> Iterator[Sized]:
    """Holds back Ctrl-C, so that a game is counted either everywhere or nowhere. It gives those held back."""
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield ()
        return
    received: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield received
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if received:
        raise KeyboardInterrupt
