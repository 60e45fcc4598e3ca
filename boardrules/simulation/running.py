"""Plays the games of a plan, here or on workers, and gives their outcomes in order."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from threading import current_thread, main_thread

from boardrules.errors import UsageError
from boardrules.play.checkpoints import whole_number
from boardrules.simulation.plans import Outcome, Plan
from boardrules.simulation.totals import Totals
from boardrules.simulation.workers import Batch, Cluster, Pool, Processes

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 100
_BATCHES_EACH = 4


def outcomes(
    plan: Plan, games: int, *, workers: int | None = None, cluster: str | None = None
) -> Generator[Outcome, None, None]:
    """The outcome of each game, in order. Only a few are held at a time, and closing it stops the workers.

    Args:
        plan: What to play.
        games: How many games.
        workers: How many processes. By default, one for each core. With 1, this process plays.
        cluster: The address of a Dask scheduler, whose workers then play.

    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2, seed=10)
    >>> [outcome.seed for outcome in outcomes(plan, 3, workers=1)]
    [10, 11, 12]
    """
    if whole_number(games, "games") < 0:
        raise UsageError(f"`games` cannot be {games}")
    if workers is not None and whole_number(workers, "workers") < 1:
        raise UsageError(f"`workers` is 1 or more, not {workers}")
    if workers is not None and cluster is not None:
        raise UsageError("a cluster has its own workers: give either `workers` or `cluster`")
    return _outcomes(plan, games, workers, cluster)


def _outcomes(plan: Plan, games: int, workers: int | None, cluster: str | None) -> Generator[Outcome, None, None]:
    from loky import cpu_count

    count = min(games, workers or cpu_count())
    if cluster is None and count <= 1:
        yield from map(plan.play, range(games))
        return
    pool: Pool = Processes(plan, count) if cluster is None else Cluster(plan, cluster)
    with closing(pool):
        yield from _in_batches(pool, games)


def _in_batches(pool: Pool, games: int) -> Iterator[Outcome]:
    """Batches grow until each is worth sending, and shrink near the end so that no worker is left waiting."""
    waiting: deque[Callable[[], Batch]] = deque()
    given, size = 0, 1
    while waiting or given < games:
        room = _BATCHES_EACH * pool.size()
        while given < games and len(waiting) < room:
            count = max(1, min(size, (games - given) // room))
            waiting.append(pool.submit(range(given, given + count)))
            given += count
        played, seconds = waiting.popleft()()
        size = int(min(_LARGEST_BATCH, 2 * size + 1, _BATCH_SECONDS * len(played) / max(seconds, 1e-6)))
        yield from played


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
    totals = Totals(plan)
    try:
        with closing(outcomes(plan, games, workers=workers, cluster=cluster)) as played:
            for outcome in played:
                with deferring_ctrl_c():
                    totals.add(outcome)
                    if each:
                        each(outcome)
    except KeyboardInterrupt:
        totals.interrupted = True
    return totals


@contextmanager
def deferring_ctrl_c() -> Iterator[None]:
    """Holds back Ctrl-C, so that a game is counted either everywhere or nowhere."""
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    received = []
    signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if received:
        raise KeyboardInterrupt
