"""Runs the experiment's games on workers, in blocks whose bounds and order do not depend on the workers."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache, cached_property
from typing import Any, NamedTuple

from attrs import evolve

from boardrules.balance import withholding
from boardrules.balance.twins import play_match, play_twins
from boardrules.bots.bundled import Bundled, seated
from boardrules.bots.kernel_world import Player
from boardrules.engine.kernel.building import Job
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.engine.kernel.kernel import Kernel
from boardrules.engine.kernel.stopping import interruptibly
from boardrules.engine.kernel.subset import wrapped
from boardrules.game import Game
from boardrules.internals import rulebook_of
from boardrules.play.kernels import kernel_or_failure
from boardrules.simulation.workers import Cluster, Pool, Threads

_WAITING_EACH = 3


@cache
def _probed(job: Job) -> Job:
    return evolve(job, tables={**job.tables, **withholding.TABLES}, probes=withholding.PROBES)


class Cast:
    """A game with the bots that its experiment needs. The first is the one whose play is measured."""

    def __init__(self, game: Game, players: int, bots: Sequence[Bundled]) -> None:
        self.game, self.players, self._bots = game, players, bots
        self._settings = [bot.settings(game, players) for bot in bots]

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_seated"}

    @cached_property
    def _seated(self) -> tuple[Job, tuple[Player, ...]]:
        job, players = seated(self._bots, self._settings, play_twins, play_match)
        return _probed(job), players

    def player(self, index: int) -> Player:
        return self._seated[1][index]

    def kernel(self) -> Kernel:
        """This thread's. It raises `KernelFailure` if there can be none."""
        found = kernel_or_failure(rulebook_of(self.game), self.players, self._seated[0])
        if isinstance(found, KernelFailure):
            raise found
        return found


class Blocks(NamedTuple):
    """Calls of an entry of `twins.py`, whose last two parameters are a first seed and a count."""

    cast: Cast
    entry: Callable[..., Any]
    args: tuple[object, ...]
    seed: int

    def first(self, count: int) -> Any:
        """What the first few seeds come to, on this machine."""
        return interruptibly(lambda: self.play(range(count)))

    def play(self, numbers: range) -> Any:
        return self.cast.kernel().call(self.entry, *self.args, wrapped(self.seed + numbers.start), len(numbers))


class Workers(NamedTuple):
    threads: int | None
    cluster: str | None

    def results(self, blocks: Blocks, count: int, size: int) -> Iterator[Any]:
        """What each block of so many seeds comes to, in order."""
        waiting: deque[Callable[[], Any]] = deque()
        with closing(self._pool(blocks, -(-count // size))) as pool:
            room = _WAITING_EACH * pool.size()
            for start in range(0, count, size):
                waiting.append(pool.submit(range(start, min(count, start + size))))
                if len(waiting) >= room:
                    yield waiting.popleft()()
            while waiting:
                yield waiting.popleft()()

    def _pool(self, blocks: Blocks, most: int) -> Pool:
        from loky import cpu_count

        if self.cluster is not None:
            return Cluster(blocks, self.cluster)
        # Even one worker is a thread, since Ctrl-C cannot reach the main thread while it is in the kernel.
        return Threads(blocks, max(1, min(most, self.threads or cpu_count())))
