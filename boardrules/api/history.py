"""A game is its root and the inputs since. Anything else about its past is replayed from those."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from attrs import field, frozen

from boardrules.api.rulebook import Rulebook, rule_text
from boardrules.engine import snapshots
from boardrules.engine.chance import digest
from boardrules.engine.decisions import Decision
from boardrules.engine.interpreter import Interpreter
from boardrules.engine.journal import Chronicle, Event, Journal, Record
from boardrules.engine.narration import rule_error
from boardrules.engine.position import CHANCE, Goal, Position
from boardrules.engine.table import Fault
from boardrules.engine.watching import Watch
from boardrules.errors import UsageError, quoted, suggest
from boardrules.sources.nodes import plain


class Played(NamedTuple):
    option: int
    player: int


class Ran(NamedTuple):
    text: str
    seat: int


class Forced(NamedTuple):
    stream: str
    values: tuple[int, ...]


Input: TypeAlias = Played | Ran | Forced
History: TypeAlias = "tuple[History, Input] | None"


def inputs(history: History, since: History = None) -> list[Input] | None:
    """The inputs after an earlier point, or `None` if the history never passed that point."""
    found = []
    while history is not since:
        if history is None:
            return None
        history, last = history
        found.append(last)
    return found[::-1]


def chained(some: Iterable[Input]) -> History:
    history: History = None
    for one in some:
        history = (history, one)
    return history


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


@frozen(eq=False)
class Root:
    """Where a history starts: a new game, a saved position, or a resampled state."""

    rulebook: Rulebook
    settings: Settings
    position: Position
    texts: tuple[str, ...]
    saved_as: Mapping[str, Any] | None
    """How a save describes it. A resampled root, which is already at a decision, has no description."""
    earlier: "Earlier | None" = field(default=None, repr=False)


class Earlier:
    """The log that one seat had when a state was resampled for it. It is replayed only if it is read."""

    def __init__(self, seat: int, log: Callable[[], tuple[Event, ...]]) -> None:
        self.seat = seat
        self.log = cache(log)

    def __reduce__(self) -> tuple[type["Earlier"], tuple[int, Callable[[], tuple[Event, ...]]]]:
        return Earlier, (self.seat, partial(tuple, self.log()))


def _blank(rulebook: Rulebook, settings: Settings, texts: tuple[str, ...]) -> Interpreter:
    layout = rulebook.layouts[settings.players]
    table = Interpreter(rulebook.program(texts), layout, layout.start.copy())
    table.position.seed = digest(str(settings.seed))
    table.start(table.program.root)
    return table


def opening(rulebook: Rulebook, settings: Settings, at: str | None, given: str | None) -> Root:
    texts = () if given is None else (rule_text(given),)
    table, phases = _blank(rulebook, settings, texts), [plain(phase.name) for phase in rulebook.model.phases]
    if at is not None or given is not None:
        name = "game" if at is None else plain(str(at))
        if name not in phases:
            raise UsageError(f"no phase named `{at}`: {suggest(str(at), phases[1:])}")
        table.position.goal = Goal(phases.index(name), in_turn=False)
    if given is not None:
        table.start(len(table.program.routines) - 1, seat=0)
    table.pause()
    return Root(rulebook, settings, table.position, texts, {"at": at, "given": given})


def at_turn(rulebook: Rulebook, settings: Settings, turn: Mapping[str, Any]) -> Root:
    texts = tuple(turn["texts"])
    table = _blank(rulebook, settings, texts)
    snapshots.read(table, turn["position"])
    table.pause()
    return Root(rulebook, settings, table.position, texts, turn)


class Play:
    """A position with the decision that it waits for. It takes inputs, and changes in place."""

    __slots__ = ("decision", "position", "program", "root", "texts", "watch")

    def __init__(self, root: Root, position: Position, texts: tuple[str, ...]) -> None:
        self.root = root
        self.position = position
        self.texts = texts
        self.program = root.rulebook.program(texts)
        self.decision: Decision | None = None
        self.watch: Watch | None = None

    def copy(self) -> "Play":
        copy = Play.__new__(Play)
        copy.root = self.root
        copy.position = self.position.copy()
        copy.texts = self.texts
        copy.program = self.program
        copy.watch = self.watch
        copy.decision = self.decision
        return copy

    def table(self) -> Interpreter:
        settings = self.root.settings
        table = Interpreter(
            self.program, self.root.rulebook.layouts[settings.players], self.position, settings.manual_chance
        )
        table.watch = self.watch
        table.checking = settings.check_invariants
        if settings.budget is not None:
            table.budget = settings.budget
        return table

    def begin(self, table: Interpreter) -> None:
        with faults(table):
            self.decision = table.run() if self.root.saved_as else table.pending()

    def prepare(self, one: Input) -> Interpreter:
        """The table on which to `take` an input."""
        if isinstance(one, Ran):
            self.program = self.root.rulebook.program((*self.texts, one.text))
            self.texts += (one.text,)
        return self.table()

    def take(self, one: Input, table: Interpreter) -> None:
        assert self.decision
        with faults(table):
            if isinstance(one, Played):
                table.answer(self.decision, one.option)
            elif isinstance(one, Ran):
                if table.journal:
                    table.journal.note(table, "run", f"seat {one.seat} runs: {one.text}", audience=0, seat=one.seat)
                table.start(len(self.program.routines) - 1, one.seat)
            else:
                self.position.forced += tuple((one.stream, value) for value in one.values)
                if self.decision.player != CHANCE:
                    return
            self.decision = table.run()


@contextmanager
def faults(table: Interpreter) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise rule_error(table, fault) from None
    except RecursionError:
        raise rule_error(table, Fault("values are defined by each other too deeply")) from None


def replay(root: Root, some: Iterable[Input], watch: Watch | None = None) -> Play:
    play = Play(root, root.position.copy(), root.texts)
    play.watch = watch
    play.begin(play.table())
    for one in some:
        play.take(one, play.prepare(one))
    return play


class Telling:
    """A replay that keeps a journal. It never changes once shared: going further makes a new one."""

    def __init__(self, root: Root) -> None:
        self._play = Play(root, root.position.copy(), root.texts)
        self._history: History = None
        self._records: list[Record] = []
        self._chronicles: dict[int | None, Chronicle] = {}
        self._play.begin(self._recording(self._play.table()))

    def _recording(self, table: Interpreter) -> Interpreter:
        table.journal = Journal(self._records)
        return table

    def up_to(self, history: History) -> "Telling":
        some = inputs(history, self._history)
        if some is None:
            return Telling(self._play.root).up_to(history)
        if not some:
            return self
        later = Telling.__new__(Telling)
        later._play, later._history, later._records = self._play.copy(), history, self._records[:]
        later._chronicles = {observer: chronicle.copy() for observer, chronicle in self._chronicles.items()}
        for one in some:
            later._play.take(one, later._recording(later._play.prepare(one)))
        return later

    def events(self, observer: int | None) -> tuple[Event, ...]:
        chronicle = self._chronicles.setdefault(observer, Chronicle(observer))
        chronicle.extend(self._records)
        earlier = self._play.root.earlier
        before = earlier.log() if earlier and earlier.seat == observer else ()
        return (*before, *chronicle.events)
