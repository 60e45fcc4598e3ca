"""Ends calls into the kernel from another thread. Python sees no Ctrl-C while it is in one."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import TypeVar

from boardrules.engine.kernel.translator.prelude import load
from boardrules.engine.kernel.translator.types import WORD_BYTES

_Result = TypeVar("_Result")
_FLAG = 16
"""The address of a word that is not 0 once the call has to end."""
_this_thread = threading.local()


class Stopped(Exception):
    """Nobody is waiting for the result any more."""


def check_stop() -> None:
    """In the subset, for loops that may be long."""
    assert not load(_FLAG, 0)


class StoppableThreads:
    """A pool of threads whose calls into the kernel end when it is closed."""

    def __init__(self, count: int) -> None:
        self._pool = ThreadPoolExecutor(count, initializer=setattr, initargs=(_this_thread, "pool", self))
        self._lock, self._closed = threading.Lock(), False
        self._in_use: dict[int, memoryview] = {}

    def submit(self, work: Callable[[], _Result]) -> "Future[_Result]":
        return self._pool.submit(work)

    @contextmanager
    def calling(self, memory: memoryview) -> Iterator[None]:
        with self._lock:
            if self._closed:
                raise Stopped
            self._in_use[threading.get_ident()] = memory
        try:
            yield
        finally:
            with self._lock:
                del self._in_use[threading.get_ident()]
                memory[_FLAG // WORD_BYTES] = 0
            if self._closed:
                raise Stopped

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for memory in self._in_use.values():
                memory[_FLAG // WORD_BYTES] = 1
        self._pool.shutdown(cancel_futures=True)


def stoppably(memory: memoryview, call: Callable[[], _Result]) -> _Result:
    """Makes a call into the kernel that has this memory. On a thread of `StoppableThreads`, it may raise `Stopped`."""
    if (pool := getattr(_this_thread, "pool", None)) is None:
        return call()
    with pool.calling(memory):
        return call()


def interruptibly(work: Callable[[], _Result]) -> _Result:
    """Does some work in the kernel on another thread, so that this one can take Ctrl-C."""
    with closing(StoppableThreads(1)) as threads:
        return threads.submit(work).result()
