"""A plan for a series of games, and the outcome of one of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy, deepcopy
from typing import Any

from attrs import frozen

from boardrules.bots import Bot, ask, bot_named, random_bot
from boardrules.bots.bundled import Bundled
from boardrules.bots.protocol import name_of
from boardrules.errors import RuleError, UsageError
from boardrules.game import Game
from boardrules.internals import rulebook_of
from boardrules.play.checkpoints import Settings
from boardrules.results import Result
from boardrules.state import State

Observer = Callable[[State], Any]
Bots = str | Iterable[str | Bot | tuple[str, str | Bot]] | Mapping[str, str | Bot]


@frozen
class Fault:
    """How the rules went wrong in a game.

    >>> rule = {"name": "Strict", "invariants": {"no bets": "stake = 1"}}
    >>> game = boardrules.load("examples/kuhn-poker", expansions=[rule])
    >>> Plan(game, 2, lambda situation, chance: "bet").play(0).fault.move
    'bet'
    """

    message: str
    save: str | None
    """The game just before, for `restore`. There is none if it faulted in starting."""
    move: str | None
    """The move that faults from there. There is none if it was the start or the result that faulted."""


@frozen
class Outcome:
    """One game. It has either a `result` or a `fault`.

    >>> outcome = Plan(boardrules.load("examples/kuhn-poker"), 2, seed=10).play(3)
    >>> outcome.seed, sum(outcome.result.scores), outcome.fault
    (13, 0, None)
    """

    number: int
    seed: int
    seats: tuple[str, ...]
    """The name of the bot in each seat."""
    moves: int
    result: Result | None
    fault: Fault | None = None
    observed: Any = None
    """What the plan's observer made of the finished game."""


class Plan:
    """A series of games. Game `k`, from 0, has the seed `seed + k`, and the bots moved on by `k` seats.

    Args:
        game: The rules.
        players: How many play.
        bots: Bots or the names of bundled ones. To name one yourself, give a pair of a name and the bot, or a mapping.
        seed: Decides all chance, the bots' too.
        observer: Is given each finished state, in the worker that played it, and returns something small
            that pickles.

    >>> plan = Plan(boardrules.load("examples/kuhn-poker"), 2, ["greedy", "random"])
    >>> plan.seats(0), plan.seats(1)
    (('greedy', 'random'), ('random', 'greedy'))
    """

    def __init__(
        self, game: Game, players: int, bots: Bots = "random", *, seed: int = 0, observer: Observer | None = None
    ) -> None:
        if not isinstance(game, Game):
            raise UsageError(f"`game` is what `load` returns, not {game!r}")
        settings = Settings.checked(rulebook_of(game), players, seed, False, True, None)
        self.game, self.players, self.seed, self.observer = game, settings.players, settings.seed, observer
        named = _named(bots)
        self.names = tuple(name for name, _ in named)
        self._bots = dict(named)
        if clash := next((name for name, bot in named if bot != self._bots[name]), None):
            raise UsageError(f"two different bots are named `{clash}`: give a mapping from names to bots")

    def seats(self, number: int) -> tuple[str, ...]:
        """The name of the bot in each seat of a game."""
        return tuple(self.names[(seat + number) % len(self.names)] for seat in range(self.players))

    def play(self, number: int) -> Outcome:
        """Plays one of the games here and now, with invariants checked."""
        return played_on(self, number, ())


def bots_of(plan: Plan) -> list[Bot]:
    """One for each of its names."""
    return [plan._bots[name] for name in plan.names]  # noqa: SLF001


def with_trained_bots(plan: Plan) -> Plan:
    """The same games, by bots that carry what they have learnt, so that no worker has to train them."""
    named = dict(zip(plan.names, bots_of(plan), strict=True))
    trained = {name: bot.trained(plan.game, plan.players) for name, bot in named.items() if isinstance(bot, Bundled)}
    if all(bot is named[name] for name, bot in trained.items()):
        return plan
    plan = copy(plan)
    plan._bots = named | trained  # noqa: SLF001
    return plan


def played_on(plan: Plan, number: int, known: Sequence[int], checking: bool = False) -> Outcome:
    """One of a plan's games, whose first moves have been chosen already, by their indices.

    When `checking`, `random` picks again, which shows up a kernel that counted other legal moves.
    """
    seed, seats, named = plan.seed + number, plan.seats(number), dict(zip(plan.names, bots_of(plan), strict=True))
    # What a bot remembers must reach neither another seat nor another game.
    bots = [deepcopy(named[name]) for name in seats]
    state, move, moves = None, None, 0
    try:
        state = plan.game.start(plan.players, seed=seed, check_invariants=True)
        while (seat := state.player) is not None:
            legal = state.legal_moves()
            chosen = moves < len(known) and known[moves] < len(legal) and not (checking and bots[seat] is random_bot)
            move = legal[known[moves]] if chosen else ask(bots[seat], state, seed, moves)
            state.play(move)
            move, moves = None, moves + 1
        result = state.result
    except RuleError as error:
        fault = Fault(str(error), state.save() if state else None, move.text if move else None)
        return Outcome(number, seed, seats, moves, None, fault)
    return Outcome(number, seed, seats, moves, result, None, plan.observer(state) if plan.observer else None)


def _with_name(entry: object) -> tuple[str, Bot]:
    name, bot = entry if isinstance(entry, tuple) and len(entry) == 2 and isinstance(entry[0], str) else (None, entry)
    if isinstance(bot, str):
        return bot if name is None else name, bot_named(bot)
    if not callable(bot):
        raise UsageError(f"a bot is a name, or a function of a situation and a `Random`, not {bot!r}")
    return name_of(bot) if name is None else name, bot


def _named(bots: Bots) -> list[tuple[str, Bot]]:
    listed = bots.items() if isinstance(bots, Mapping) else [bots] if isinstance(bots, str) or callable(bots) else bots
    named = [_with_name(entry) for entry in listed]
    if not named:
        raise UsageError("there are no bots to play: name one, such as `random`")
    return named
