"""What the bots that come with the library share: each is one `Chooser`, which runs in the kernel or else in Python."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from boardrules.bots.protocol import Bot, Situation, executor_behind, origin_of
from boardrules.bots.world import BotSettings, Chooser, choose_at_random
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.stopping import interruptibly
from boardrules.engine.kernel.subset import MOST, Row
from boardrules.engine.state.machine import Fault
from boardrules.game import Game
from boardrules.moves import Move
from boardrules.play.executors import Executor
from boardrules.play.kernels import kernel_for, note_fallback

if TYPE_CHECKING:
    from boardrules.bots.kernel_world import Player
    from boardrules.engine.kernel.building import Job

_LARGEST_BRIEF_SEARCH = 200
"""Up to this size, Ctrl-C can wait for the decision."""


class Bundled(ABC):
    __slots__ = ()
    searches: ClassVar[bool] = True
    """Whether its chooser changes the world."""

    @property
    @abstractmethod
    def chooser(self) -> Chooser: ...

    @abstractmethod
    def settings(self, game: Game, players: int) -> BotSettings: ...

    def trained(self, game: Game, players: int) -> "Bundled":
        """The bot with whatever it has to learn before it plays."""
        return self

    def __call__(self, situation: Situation, chance: Random) -> Move:
        moves = situation.moves
        return moves[0] if len(moves) == 1 else moves[self._decided(situation, origin_of(chance))]

    def _decided(self, situation: Situation, origin: int) -> int:
        from boardrules.bots.python_world import PythonWorld

        executor, settings = executor_behind(situation), self.settings(situation.game, situation.players)
        # A bot that does not search has too little to do to be worth handing a position over.
        if self.searches and (index := self._decided_in_kernel(executor, settings, origin)) != NOTHING:
            return index
        try:
            return self.chooser(PythonWorld(executor), settings, RandomBits(origin))
        except Fault as fault:
            raise fault.__cause__ or fault from None

    def _decided_in_kernel(self, executor: Executor, settings: BotSettings, origin: int) -> int:
        """It is `NOTHING` if Python has to decide."""
        from boardrules.bots.kernel_world import decide

        root, (job, (player,)) = executor.root, seated([self], [settings], decide)
        if kernel := kernel_for(root.rulebook, root.settings.players, job, executor.texts):
            budget = min(MOST, root.settings.budget or executor.program.model.steps_per_move)
            try:
                args = kernel.position(executor.position), player, budget, origin
                if settings.size > _LARGEST_BRIEF_SEARCH:
                    return interruptibly(lambda: kernel.call(decide, *args))
                return kernel.call(decide, *args)
            except KernelFailure as failure:
                note_fallback(root.rulebook, failure)
        return NOTHING


class _Random(Bundled):
    searches = False

    @property
    def chooser(self) -> Chooser:
        return choose_at_random

    def settings(self, game: Game, players: int) -> BotSettings:
        return BotSettings()


def random_bot(situation: Situation, chance: Random) -> Move:
    """Any legal move, each as likely as the next.

    >>> situation = Situation(boardrules.load("examples/kuhn-poker").start(2))
    >>> random_bot(situation, Random(0)) in situation.moves
    True
    """
    return situation.moves[RandomBits(origin_of(chance)).below(len(situation.moves))]


random_bot.__name__ = "random"


def as_bundled(bot: Bot) -> Bundled | None:
    """The bot as one that the kernel can play, unless it is a user's own."""
    if bot is random_bot:
        return _Random()
    return bot if isinstance(bot, Bundled) and type(bot).__call__ is Bundled.__call__ else None


def seated(
    bots: Sequence[Bundled], settings: Sequence[BotSettings], *entries: Callable[..., object]
) -> "tuple[Job, tuple[Player, ...]]":
    """A job in which some bots can play, and each of them as an argument for its entries."""
    from boardrules.bots.kernel_world import Player, job_for

    own = [(bot.chooser, bot.searches) for bot in bots]
    choosers = tuple(sorted(set(own), key=lambda chooser: chooser[0].__qualname__))
    rows: list[Any] = [Row(choosers.index(chooser)) for chooser in own]
    return job_for(choosers, *entries), tuple(map(Player, rows, settings))
