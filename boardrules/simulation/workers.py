"""Pools of workers that play batches of games: threads or processes on this machine, or a Dask cluster."""

import os
import pickle
import signal
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from functools import lru_cache, partial
from importlib import import_module
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, Protocol

from boardrules.engine.kernel.stopping import StoppableThreads
from boardrules.errors import Error, UsageError
from boardrules.play.kernels import KernelWarning

_SECONDS_TO_CONNECT = 10
_SECONDS_IDLE = 300
_ATTEMPTS = 4
_ONE_AT_A_TIME = threading.Lock()


class WorkerError(Error):
    """Workers kept dying, or the cluster was lost.

    >>> from boardrules.simulation import Plan, simulate
    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2)
    >>> try:
    ...     totals = simulate(plan, 1)
    ... except WorkerError as error:
    ...     print(f"giving up: {error}")
    """


class Work(Protocol):
    """Numbered games. For processes or a cluster, it and what it returns have to pickle."""

    def play(self, numbers: range) -> Any: ...


class Pool(Protocol):
    def size(self) -> int: ...

    def submit(self, numbers: range) -> Callable[[], Any]:
        """Returns a function that waits for the games."""

    def close(self) -> None: ...


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Work:
    work: Work = pickle.loads(packed)
    return work


def play_batch(packed: bytes, numbers: range) -> Any:
    with _ONE_AT_A_TIME:
        work = _unpacked(packed)
    return work.play(numbers)


def _packed(work: Work) -> bytes:
    """The rules travel with it, so workers need none of the game's files."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(work))
    except (pickle.PicklingError, TypeError) as error:
        raise UsageError(f"a bot or the observer cannot be sent to workers ({error}): use one worker") from error


def _died(numbers: range) -> WorkerError:
    return WorkerError(f"workers kept dying while playing games {numbers[0]} to {numbers[-1]}")


def _start_worker(parent: Connection) -> None:
    """Leaves Ctrl-C to the parent, and exits when the parent does, even if that is killed and cleans nothing up."""

    def exit_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A batch takes any note to the parent, which gives it once.
    warnings.simplefilter("ignore", KernelWarning)
    threading.Thread(target=exit_with_parent, daemon=True).start()


class Threads:
    """For work in the kernel, which does not hold Python's lock. They start at once, and stop at once."""

    def __init__(self, work: Work, count: int) -> None:
        self._work, self._count, self._pool = work, count, StoppableThreads(count)

    def size(self) -> int:
        return self._count

    def submit(self, numbers: range) -> Callable[[], Any]:
        return self._pool.submit(partial(self._work.play, numbers)).result

    def close(self) -> None:
        self._pool.close()


class Processes:
    """When one process dies, all are replaced, and the games that were lost are played again."""

    def __init__(self, work: Work, count: int) -> None:
        self._packed, self._count = _packed(work), count
        self._futures: dict[range, Any] = {}
        self._pool = self._new_pool()

    def _new_pool(self) -> Any:
        from loky import ProcessPoolExecutor

        # Nothing is ever sent. Only this process holds the sending end, so the pipe closes when it ends.
        self._pipe = Pipe(duplex=False)
        return ProcessPoolExecutor(
            self._count, timeout=_SECONDS_IDLE, initializer=_start_worker, initargs=self._pipe[:1]
        )

    def size(self) -> int:
        return self._count

    def submit(self, numbers: range) -> Callable[[], Any]:
        try:
            self._futures[numbers] = self._pool.submit(play_batch, self._packed, numbers)
        except BrokenExecutor:
            self._futures[numbers] = None
        return partial(self._wait, numbers)

    def _wait(self, numbers: range) -> Any:
        for _ in range(_ATTEMPTS):
            future = self._futures[numbers]
            if future and not isinstance(future.exception(), BrokenExecutor):
                return self._futures.pop(numbers).result()
            self._start_again()
        raise _died(numbers)

    def _start_again(self) -> None:
        lost = [some for some, future in self._futures.items() if not future or not future.done() or future.exception()]
        self.close()
        self._pool = self._new_pool()
        for numbers in lost:
            self.submit(numbers)

    def close(self) -> None:
        # loky kills them with psutil. Without that it would need `pgrep`, and hang where there is none.
        self._pool.shutdown(kill_workers=True)
        for end in self._pipe:
            end.close()


class Cluster:
    """The scheduler itself gives a dead worker's games to another."""

    def __init__(self, work: Work, address: str) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError:
            raise UsageError("a cluster needs Dask: `pip install 'boardrules[cluster]'`") from None
        try:
            # A client that is given a malformed address takes a long time to give up.
            self._dask.comm.get_address_host_port(address)
        except (ValueError, TypeError, NotImplementedError):
            raise UsageError(f"`{address}` is not the address of a Dask scheduler: write `tcp://HOST:PORT`") from None
        self._packed = _packed(work)
        try:
            self._client = self._dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot reach a Dask scheduler at `{address}`: {error}") from None

    def size(self) -> int:
        try:
            return max(1, len(self._client.nthreads()))
        except OSError as error:
            raise WorkerError(f"the cluster was lost: {error}") from None

    def submit(self, numbers: range) -> Callable[[], Any]:
        return partial(self._wait, self._client.submit(play_batch, self._packed, numbers, pure=False), numbers)

    def _wait(self, future: Any, numbers: range) -> Any:
        try:
            batch = future.result()
        except self._dask.KilledWorker:
            raise _died(numbers) from None
        except CancelledError as error:
            raise WorkerError(f"the cluster was lost: {error}") from None
        future.release()
        return batch

    def close(self) -> None:
        self._client.close()
