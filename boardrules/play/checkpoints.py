"""Where a history starts: a new game, the start of a saved turn, or a resampled position."""

import operator
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from attrs import define, field, frozen

from boardrules.engine.describe import snapshots
from boardrules.engine.interpreter.chance import digest
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.position import Goal, Position
from boardrules.errors import UsageError, quoted, suggest
from boardrules.events import Event
from boardrules.play.inputs import History
from boardrules.play.rulebook import Rulebook, rule_text
from boardrules.rules.loader.nodes import plain
from boardrules.stories import StoryLine


def whole_number(value: SupportsIndex, name: str) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise UsageError(f"`{name}` is a whole number, not {value!r}") from None
    if number.bit_length() > 1024:
        raise UsageError(f"`{name}` has more than 1,024 bits")
    return number


@frozen
class Settings:
    players: int
    seed: int
    manual_chance: bool
    check_invariants: bool
    budget: int | None

    @classmethod
    def checked(
        cls, rulebook: Rulebook, players: int, seed: int, manual: bool, check: bool, budget: int | None
    ) -> "Settings":
        model, players = rulebook.model, whole_number(players, "players")
        if players not in model.player_counts:
            counts = quoted(map(str, model.player_counts), most=30).replace("`", "")
            raise UsageError(f"{model.name} cannot be played by {players}: the player counts are {counts}")
        budget = None if budget is None else whole_number(budget, "budget")
        if budget is not None and budget < 1:
            raise UsageError(f"`budget` is a number of steps, not {budget}")
        return cls(players, whole_number(seed, "seed"), bool(manual), bool(check), budget)


if TYPE_CHECKING:
    from boardrules.play.executors import Executor


class _ReplayCache(list[tuple[History, "Executor"]]):
    """Holds the earlier point of a game that was last replayed, if any. It is pickled empty."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type["_ReplayCache"], tuple[()]]:
        return _ReplayCache, ()


@define(eq=False)
class Checkpoint:
    """A position from which a history is replayed, with the rules and settings that it is played by."""

    rulebook: Rulebook
    settings: Settings
    position: Position
    texts: tuple[str, ...]
    saved_as: Mapping[str, Any] | None
    """How a save describes it. A resampled root, which is already at a decision, has no description."""
    earlier: "PriorLog | None" = field(default=None, repr=False)
    revisited: _ReplayCache = field(factory=_ReplayCache, repr=False)


class PriorStory(NamedTuple):
    lines: tuple[StoryLine, ...]
    lasting: Mapping[int, str]
    """What the seat was told of each lasting hook, by its serial."""


class PriorLog:
    """The log and the story that one seat had when a state was resampled for it. Each is replayed when it is read."""

    def __init__(self, seat: int, log: Callable[[], tuple[Event, ...]], story: Callable[[], PriorStory]) -> None:
        self.seat = seat
        self.log = cache(log)
        self.story = cache(story)

    def __reduce__(self) -> tuple[type["PriorLog"], tuple[object, ...]]:
        return PriorLog, (self.seat, partial(tuple, self.log()), partial(PriorStory, *self.story()))


def _blank(rulebook: Rulebook, settings: Settings) -> Position:
    position = rulebook.beginning(settings.players).copy()
    position.seed = digest(str(settings.seed))
    return position


def _arranging(rulebook: Rulebook, settings: Settings, texts: tuple[str, ...]) -> Interpreter:
    """The texts may have hooks that hear the game itself, so it is started under them."""
    position = _blank(rulebook, settings)
    machine = Interpreter(rulebook.program(texts), rulebook.layouts[settings.players], position, resume=False)
    machine.start(machine.program.root)
    return machine


def opening(rulebook: Rulebook, settings: Settings, at: str | None, given: str | None) -> Checkpoint:
    """A new game, which starts `at` a phase, after the rule text `given` has arranged its position."""
    described = {"at": at, "given": given}
    if at is None and given is None:
        return Checkpoint(rulebook, settings, _blank(rulebook, settings), (), described)
    texts = () if given is None else (rule_text(given),)
    machine = _arranging(rulebook, settings, texts)
    phases = [plain(phase.name) for phase in rulebook.model.phases]
    name = "game" if at is None else plain(str(at).partition("<")[0])
    if name not in phases:
        raise UsageError(f"no phase named `{at}`: {suggest(str(at), phases[1:])}")
    machine.position.goal = Goal(phases.index(name), in_turn=False)
    if given is not None:
        machine.start(len(machine.program.routines) - 1, seat=0)
    machine.pause()
    return Checkpoint(rulebook, settings, machine.position, texts, described)


def at_turn(rulebook: Rulebook, settings: Settings, turn: Mapping[str, Any]) -> Checkpoint:
    """The start of the turn that a save describes."""
    texts = tuple(turn["texts"])
    machine = _arranging(rulebook, settings, texts)
    snapshots.read(machine, turn["position"])
    machine.pause()
    return Checkpoint(rulebook, settings, machine.position, texts, turn)
