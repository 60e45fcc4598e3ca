"""The bot that teaches itself a game."""

import json
import sys
import threading
from collections.abc import Callable
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

from attrs import Attribute, converters, evolve, field, frozen

from boardrules import user_cache
from boardrules.bots.bundled import Bundled
from boardrules.bots.world import BotSettings, Chooser
from boardrules.errors import UsageError, printable
from boardrules.game import Game
from boardrules.internals import rulebook_of
from boardrules.play.checkpoints import Settings

if TYPE_CHECKING:
    from boardrules.bots.learning.learnt import Learnt

_SHARPNESS = 4
"""In play it leans to its best moves more than it did in training, and still varies them."""
_MOST_EFFORT = 10_000
_MOST_REMEMBERED = 8
_remembered: "dict[object, Learnt]" = {}
_training = threading.RLock()
"""Threads that want the same policy wait for one of them to train it."""


def _check_effort(bot: object, setting: "Attribute[float]", value: float) -> None:
    if not (isinstance(value, int | float) and 0 < value <= _MOST_EFFORT):
        raise UsageError(f"`effort` is a number above 0 and up to {_MOST_EFFORT:,}, not {value!r}")


def _file_name(file: str | PathLike[str]) -> str:
    return fspath(file)


@frozen
class Expert(Bundled):
    """Plays by a policy that it has learnt in games against itself, from what its seat can see.

    Without a file, it trains when it first meets a game at a player count, and keeps the result in the user's cache.

    Attributes:
        file: What `boardrules train` wrote.
        effort: How much it trains, as a multiple of the usual amount.
        seed: Decides the games that it trains on.

    >>> from random import Random
    >>> from boardrules.bots import Situation
    >>> game = boardrules.load("examples/kuhn-poker")
    >>> state = game.start(2, seed=1)
    >>> Expert(effort=0.1)(Situation(state), Random(0)) in state.legal_moves()
    True
    """

    file: str | None = field(default=None, converter=converters.optional(_file_name))
    effort: float = field(default=1.0, validator=_check_effort, kw_only=True)
    seed: int = field(default=0, kw_only=True)
    _learnt: "Learnt | None" = field(default=None, kw_only=True, repr=False)
    _any_version: bool = field(default=False, kw_only=True, repr=False)
    searches: ClassVar[bool] = False  # Where it tries moves, it takes them back itself.

    def __attrs_post_init__(self) -> None:
        if self.file is not None and self._learnt is None:
            object.__setattr__(self, "_learnt", _from_file(self.file))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def name(self) -> str:
        return "expert" if self.file is None else f"expert:{self.file}"

    @property
    def chooser(self) -> Chooser:
        from boardrules.bots.learning.network import choose_by_policy

        return choose_by_policy

    def settings(self, game: Game, players: int) -> BotSettings:
        from boardrules.bots.learning.learnt import policy_for

        rulebook = rulebook_of(game)
        policy = policy_for(learnt_by(self, game, players), rulebook.program(()), rulebook.layouts[players])
        return BotSettings(_SHARPNESS, policy)

    def trained(self, game: Game, players: int, progress: Callable[[float], object] | None = None) -> "Expert":
        """The bot as it plays this game, which then plays any other version of it without training again.

        What it has learnt goes by the names of pieces, zones and actions, and by card texts. It ignores new ones.
        `progress` is told how much of any training is done, from 0 to 1. By default that is shown on a terminal.
        """
        return evolve(self, learnt=learnt_by(self, game, players, progress), any_version=True)


def learnt_by(bot: Expert, game: Game, players: int, progress: Callable[[float], object] | None = None) -> "Learnt":
    """What a bot plays a game by. It is trained now, unless that has been done."""
    rulebook, learnt = rulebook_of(game), bot._learnt  # noqa: SLF001
    players = Settings.checked(rulebook, players, bot.seed, False, False, None).players
    if learnt is not None:
        _check_suits(bot, learnt, game, players)
        return learnt
    key = (rulebook.written, rulebook.compiled, players, float(bot.effort), bot.seed)
    if found := _remembered.get(key):
        return found
    with _training:
        if not (found := _remembered.get(key)):
            found = _cached_or_trained(bot, game, players, json.dumps(key), progress or _shown_on_a_terminal(game))
            if len(_remembered) >= _MOST_REMEMBERED:
                del _remembered[next(iter(_remembered))]
            _remembered[key] = found
    return found


def _cached_or_trained(
    bot: Expert, game: Game, players: int, key: str, progress: Callable[[float], object]
) -> "Learnt":
    """The little that Python learns is not kept, so that it cannot stand in for the real thing without its warning."""
    from boardrules.bots.learning import policy_file, training

    if content := user_cache.read("expert", key):
        return policy_file.read(content, "the cache")
    learnt, in_kernel = training.train(rulebook_of(game), players, bot.effort, bot.seed, progress)
    if in_kernel:
        user_cache.write("expert", key, policy_file.written(learnt).encode())
    return learnt


def _shown_on_a_terminal(game: Game) -> Callable[[float], None]:
    def show(done: float) -> None:
        if sys.stderr is not None and sys.stderr.isatty():
            line = f"expert is learning {printable(game.name)}: {done:.0%}"
            print(f"\r{line}", end="\n" * (done >= 1), file=sys.stderr, flush=True)

    return show


def _from_file(file: str) -> "Learnt":
    from boardrules.bots.learning import policy_file

    try:
        if Path(file).exists() and not Path(file).is_file():
            raise UsageError(f"`{file}` is not a file")
        return policy_file.read(Path(file).read_bytes(), file)
    except (OSError, ValueError) as error:
        if isinstance(error, UsageError):
            raise
        reason = getattr(error, "strerror", None) or error
        raise UsageError(f"cannot read `{file}`: {reason}. `boardrules train GAME --out FILE` writes one") from None


def _check_suits(bot: Expert, learnt: "Learnt", game: Game, players: int) -> None:
    from boardrules.bots.learning.policy_file import rules_digest

    if not bot._any_version and learnt.rules != rules_digest(rulebook_of(game)):  # noqa: SLF001
        if learnt.game != game.name:
            raise UsageError(f"`{bot.name}` was trained on {learnt.game}, not on {game.name}")
        raise UsageError(
            f"`{bot.name}` was trained on other rules, expansions or options of {game.name}: train it again"
        )
    if learnt.players != players:
        raise UsageError(
            f"`{bot.name}` was trained for a player count of {learnt.players}: train one with `--players {players}`"
        )
