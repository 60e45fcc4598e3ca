"""Trains `expert` in the background, so that the table goes on answering meanwhile."""

from collections.abc import Iterable
from contextlib import suppress
from threading import Thread, main_thread

from boardrules import Error, Game
from boardrules.bots import Bot, Expert
from boardrules.bots.expert import learnt_by
from boardrules.internals import rulebook_of


class _Abandoned(Exception):
    pass


class Trainer:
    """It trains for one game at a time, and gives up on one when it is asked for another."""

    def __init__(self) -> None:
        self._wanted: object = None
        self._thread: Thread | None = None
        self._done = 0.0

    def want(self, bots: Iterable[Bot], game: Game, players: int) -> None:
        experts = tuple(bot for bot in bots if isinstance(bot, Expert) and bot.file is None)
        wanted = (experts[0], rulebook_of(game).written, players) if experts else None
        if wanted != self._wanted:
            self._wanted, self._thread, self._done = wanted, None, 0.0
            if experts:
                self._thread = Thread(target=self._train, args=(wanted, experts[0], game, players))
                self._thread.start()

    def _train(self, wanted: object, bot: Expert, game: Game, players: int) -> None:
        def note(done: float) -> None:
            if wanted is not self._wanted or not main_thread().is_alive():
                raise _Abandoned
            self._done = done

        # An error comes again, and is shown, when the bot is asked to move. No thread can start once Python is exiting.
        with suppress(_Abandoned, Error, RuntimeError):
            learnt_by(bot, game, players, note)

    def stop(self) -> None:
        self._wanted = self._thread = None

    def progress(self, seconds: float) -> float | None:
        """How much is done, if there is still more to do after a wait."""
        if self._thread:
            self._thread.join(seconds)
        return self._done if self._thread and self._thread.is_alive() else None
