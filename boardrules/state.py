"""One play of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, cast

from attrs import evolve

from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.naming import Namer
from boardrules.engine.describe.views import ViewBuilder
from boardrules.engine.interpreter.resampling import resample
from boardrules.engine.state.position import CHANCE, Position
from boardrules.errors import IllegalMove, RuleError
from boardrules.events import Event
from boardrules.json_data import Json
from boardrules.moves import Move, Moves, moves_made
from boardrules.notebook import attached, view_html
from boardrules.play import saves
from boardrules.play.arguments import checked_seat, forcing, stream_named
from boardrules.play.checkpoints import Checkpoint, PriorLog, whole_number
from boardrules.play.executors import RETRY_ERRORS, Executor, faults, new_executor, replay
from boardrules.play.inputs import Forced, History, Input, Played, Ran, chained, inputs
from boardrules.play.log_replay import LogReplay
from boardrules.play.rulebook import rule_text
from boardrules.results import Result
from boardrules.stories import StoryLine
from boardrules.views import View
from boardrules.wording.questions import headings, prompt
from boardrules.wording.speaker import seat_names
from boardrules.wording.story import StoryReplay

if TYPE_CHECKING:
    from boardrules.game import Game

__all__ = ["State", "View", "restore"]


_played = lru_cache(maxsize=4096)(Played)
_MOST_REDRAWS = 1000
_NO_REPLAYS: Mapping[int | None, LogReplay] = {}


class State:
    """A game in progress, at a decision or at its end. Make one with `Game.start` or `restore`.

    >>> state = boardrules.load("examples/tic-tac-toe").start(2)
    >>> while not state.is_over:
    ...     state.play(state.legal_moves()[0])
    >>> state.result.winners
    (0,)
    """

    __slots__ = ("_executor", "_history", "_log_replays", "_moves", "_save_replay", "_story_replay")

    def __init__(self, play: Executor, history: History = None) -> None:
        self._executor = play
        self._history = history
        self._moves: Moves | None = None
        self._log_replays: Mapping[int | None, LogReplay] = _NO_REPLAYS
        self._save_replay: saves.SaveReplay | None = None
        self._story_replay: StoryReplay | None = None

    def __repr__(self) -> str:
        doing = "over" if self.is_over else "chance" if self.player == CHANCE else f"seat {self.player} to decide"
        return f"<State of {self._executor.program.model.name}: {', '.join((*self.phase[-1:], doing))}>"

    def _repr_html_(self) -> str | None:
        """Only what every player sees, since a notebook is shared with its outputs."""
        return view_html(self._view(self._executor.root.rulebook.layouts[self.players].seats))

    @property
    def game(self) -> "Game":
        """The rules that it is played by."""
        from boardrules.game import Game

        return Game(self._executor.root.rulebook)

    @property
    def players(self) -> int:
        """How many play, not counting automatic players."""
        return self._executor.root.settings.players

    @property
    def seed(self) -> int:
        """The seed that it was started with, or that `resample` was given. It tells every secret: no view has it.

        >>> boardrules.load("examples/kuhn-poker").start(2, seed=7).seed
        7
        """
        return self._executor.root.settings.seed

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, secret ones too, as far back as `undo` goes. `run` and `force` are not moves.

        >>> state = boardrules.load("examples/tic-tac-toe").start(2)
        >>> state.play("mark board b2")
        >>> [(move.player, move.text) for move in state.moves]
        [(0, 'mark board b2')]
        """
        return moves_made(self._executor.root, self._history)

    @property
    def player(self) -> int | None:
        """The seat that decides, `CHANCE` at a manual chance step, or `None` at the end."""
        return self._executor.player

    @property
    def phase(self) -> tuple[str, ...]:
        """The names of the phases in progress, outermost first."""
        return self._executor.machine().phases

    @property
    def headings(self) -> tuple[str, ...]:
        """The phases in progress as a player would say them, outermost first.

        >>> boardrules.load("examples/goofspiel").start(2, seed=1).headings
        ('round 1', 'bidding')
        """
        return headings(self._executor.root.rulebook, self._executor.machine(interpreted=True))

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each seat, automatic ones too, as prompts, labels and the story have it.

        >>> boardrules.load("examples/goofspiel").start(2).names
        ('Red', 'Blue')
        """
        return seat_names(self._executor.root.rulebook, self.players)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._executor.player is None

    @property
    def result(self) -> Result | None:
        """How the game ended, or `None` while it goes on."""
        return self._executor.result() if self._executor.player is None else None

    def legal_moves(self) -> Sequence[Move]:
        """The moves that can be made now, in a stable order. There is one at least, until the end.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
        >>> state.legal_moves()
        [Move('pass'), Move('bet')]
        """
        moves = self._moves
        if moves is None:
            moves = self._moves = Moves(self._executor, self._history)
        return moves

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        """At a manual chance step, each outcome with its probability. At any other time there are none.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, manual_chance=True)
        >>> state.chance_outcomes()[0]
        (Move('draw Jack'), 0.333...)
        """
        weights = self._executor.decision.weights if self._executor.player == CHANCE and self._executor.decision else ()
        total = sum(weights)
        return [(move, weight / total) for move, weight in zip(self.legal_moves(), weights, strict=False)]

    def play(self, move: Move | str) -> None:
        """Makes a move, given as itself or as its text. On `IllegalMove` or `RuleError` nothing changes.

        >>> state = boardrules.load("examples/tic-tac-toe").start(2)
        >>> state.play("mark board b2")
        >>> state.player
        1
        """
        if type(move) is Move:
            # An accessor for these would be public, and would slow every move.
            moves, index = move._moves, move._index  # noqa: SLF001
            if moves.history is self._history and moves.root is self._executor.root:
                self._take(_played(index, self._executor.player))
                return
        player, legal = self._deciding(), cast(Moves, self.legal_moves())
        if not isinstance(move, Move | str):
            raise IllegalMove(f"a move is a `Move` or its text, not {move!r}")
        self._take(Played(legal.find(str(move)), player))

    def run(self, text: str, *, seat: int) -> None:
        """Runs rule text as a seat. Its choices are the next decisions, and then play goes on where it was.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
        >>> state.run("add 2 to chips", seat=1)
        >>> state.evaluate("chips", seat=1)
        2
        """
        self._deciding()
        self._executor.root.rulebook.program((*self._executor.texts, rule_text(text)))
        self._take(Ran(text, checked_seat(self._executor, seat)))

    def force(self, zone: str, names: Iterable[str | int] | str | int) -> None:
        """Queues the next draws from a zone, by the names of pieces, or the next faces of a die.

        `zone` is rule text, read as the deciding seat: `deck`, or `deck of seat 1`.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, manual_chance=True)
        >>> state.force("deck", ["Queen", "Jack"])
        >>> state.evaluate("hand", seat=0)
        ['Queen']
        """
        stream = stream_named(self._executor, zone, max(self._deciding(), NOTHING))
        self._take(
            forcing(
                self._executor, stream, names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
            )
        )

    def _deciding(self) -> int:
        if self._executor.player is None:
            raise IllegalMove("the game is over")
        return self._executor.player

    def _take(self, one: Input) -> None:
        if self._moves is not None:
            self._moves.play = None
            self._moves = None
        try:
            self._executor.advance(one)
        except BaseException as setback:
            root, watch = self._executor.root, self._executor.watch
            self._executor = replay(root, self._inputs(), watch)
            if not isinstance(setback, RETRY_ERRORS):
                raise
            trial = self._executor.copy()
            trial.take(one, trial.prepare(one, interpreted=True))
            self._executor = trial
        self._history = (self._history, one)

    def _inputs(self) -> list[Input]:
        return inputs(self._history) or []

    def undo(self, *, seat: int | None = None, fair: bool = False) -> None:
        """Takes back the last decision or `run`, and the chance that followed.

        >>> state = boardrules.load("examples/tic-tac-toe").start(2)
        >>> state.play("mark board b2")
        >>> state.undo()
        >>> state.moves
        ()

        Args:
            seat: Goes back to before this seat's last decision, whoever has decided since.
            fair: Refuses, with `IllegalMove`, if the player has seen anything since that was hidden from
                them. Use it at a shared table, where undoing a draw would be a free look.
        """
        some = self._inputs()
        makers = [
            one.seat if isinstance(one, Ran) else CHANCE if isinstance(one, Forced) else one.player for one in some
        ]
        wanted = None if seat is None else checked_seat(self._executor, seat)
        kept = max(
            (at for at, maker in enumerate(makers) if maker != CHANCE and wanted in (None, maker)),
            default=None,
        )
        if kept is None:
            raise IllegalMove("there is no decision to take back")
        play = replay(self._executor.root, some[:kept])
        if fair and _revealed_to(play.copy(), some[kept:]) >> makers[kept] & 1:
            raise IllegalMove(
                f"seat {makers[kept]} has seen something new since then, so taking it back would be a free look"
            )
        for _ in some[kept:]:
            self._history = self._history[0] if self._history else None
        play.watch, self._executor, self._moves = self._executor.watch, play, None

    def copy(self) -> "State":
        """An independent state with the same future.

        >>> state = boardrules.load("examples/tic-tac-toe").start(2)
        >>> state.copy().play("mark board b2")
        >>> len(state.legal_moves())
        9
        """
        copy: State = State.__new__(State)
        copy._executor = self._executor.copy()
        copy._history = self._history
        copy._moves = None
        copy._log_replays = self._log_replays
        copy._save_replay = self._save_replay
        copy._story_replay = self._story_replay
        return copy

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def __reduce__(self) -> tuple[Callable[..., "State"], tuple[object, ...]]:
        play = self._executor
        return _unpickle, (play.root, play.position, play.texts, self._inputs())

    def view(self, seat: int) -> View:
        """What a seat sees now.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
        >>> [seat.zones["hand"].pieces[0].name for seat in state.view(0).seats]
        ['King', None]
        """
        return self._view(checked_seat(self._executor, seat))

    def _view(self, observer: int) -> View:
        executor, decision = self._executor, self._executor.decision
        machine, rulebook = executor.machine(interpreted=True), executor.root.rulebook
        asked = prompt(rulebook, machine, decision) if decision and decision.player == observer else None
        return attached(ViewBuilder(machine, observer).view(decision, asked), rulebook)

    def log(self, seat: int) -> Sequence[Event]:
        """Everything that a seat has seen and chosen.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
        >>> print(*state.log(1)[2:4], sep="; ")
        a card moves from deck to hand of seat 0; Queen moves from deck to hand of seat 1
        """
        return self._events(checked_seat(self._executor, seat))

    def story(self, seat: int | None) -> Sequence[StoryLine]:
        """What a seat has seen, as a person would tell it. With `None`, only what every seat has seen.

        >>> state = boardrules.load("examples/tic-tac-toe").start(2)
        >>> state.play("mark board b2")
        >>> print(state.story(1)[-1])
        Red marks b2.
        """
        observer = len(self.names) if seat is None else checked_seat(self._executor, seat)
        return self._narrated().story(observer)

    def _narrated(self) -> StoryReplay:
        self._story_replay = (self._story_replay or StoryReplay(self._executor.root)).up_to(self._history)
        return self._story_replay

    def trace(self) -> Sequence[Event]:
        """Every event, the hidden ones and the steps inside rules too.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
        >>> state.run("add 2 to chips", seat=0)
        >>> print(state.trace()[-1])
        chips of seat 0 rises by 2 to 2
        """
        return self._events(None)

    def _events(self, observer: int | None) -> tuple[Event, ...]:
        replay = (self._log_replays.get(observer) or LogReplay(self._executor.root, observer)).up_to(self._history)
        self._log_replays = {**self._log_replays, observer: replay}
        return replay.events()

    def evaluate(self, text: str, *, seat: int) -> Json:
        """The value of an expression for a seat, as JSON-ready data. It sees everything.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
        >>> state.evaluate("count of deck", seat=0)
        1
        """
        function, type = self._executor.root.rulebook.value(text)
        machine, seat = self._executor.machine(interpreted=True), checked_seat(self._executor, seat)
        with faults(machine):
            return Namer(machine, None).data(machine.work_out(function, seat), type)

    def resample(self, seat: int, seed: int) -> "State":
        """A state that this seat cannot tell from this one, with all that it has not seen drawn afresh.

        It is a new root: other seats' logs and stories start there, undo stops there, and it cannot be saved.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
        >>> state.resample(0, seed=5).view(0) == state.view(0)
        True
        """
        seat, seed = checked_seat(self._executor, seat), whole_number(seed, "seed")
        for attempt in range(_MOST_REDRAWS):
            try:
                guess = self._resampled(seat, seed, attempt)
                if self._offers_alike(guess, seat):
                    return guess
            except RuleError as error:
                # Play has come this far, so what is hidden is not such that the pending choice is a fault.
                if error.kind != "secret":
                    raise
        return self._resampled(seat, seed, _MOST_REDRAWS)

    def _offers_alike(self, guess: "State", seat: int) -> bool:
        """A choice among shown pieces sets the one that a lasting hook holds apart from its copies, so it tells."""
        position = self._executor.position
        if not (position.tracked and position.lasting and position.seen and self.player == seat):
            return True
        return list(map(str, guess.legal_moves())) == list(map(str, self.legal_moves()))

    def _resampled(self, seat: int, seed: int, attempt: int) -> "State":
        play = self._executor.copy()
        machine = play.machine()
        # A bot is given resampled states, and must not learn the real seed from them.
        settings = evolve(play.root.settings, seed=seed)
        with faults(machine):
            resample(machine, seat, seed, attempt)
        machine.pause()
        real: State = self.copy()
        earlier = PriorLog(seat, partial(real._events, seat), lambda: real._narrated().so_far(seat))
        return State(replay(Checkpoint(play.root.rulebook, settings, play.position, play.texts, None, earlier), ()))

    def save(self) -> str:
        """The game and its rules as JSON text, for `restore`.

        >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
        >>> boardrules.restore(state.save()).view(0) == state.view(0)
        True
        """
        self._save_replay = (self._save_replay or saves.SaveReplay(self._executor.root)).up_to(self._history)
        return self._save_replay.text()


def restore(text: str) -> State:
    """Opens a save, under the rules that it was played with.

    Raises `SaveError` if it cannot be read. If only its earlier history is of no use, it opens with a
    `SaveWarning`, and its log and undo start at its last turn.

    >>> state = boardrules.load("examples/tic-tac-toe").start(2)
    >>> state.play("mark board b2")
    >>> boardrules.restore(state.save()).moves
    (Move('mark board b2'),)
    """
    play, some = saves.read(text)
    return State(play, chained(some))


def _revealed_to(play: Executor, some: Iterable[Input]) -> int:
    seen = 0
    for one in some:
        machine = play.prepare(one)
        play.take(one, machine)
        seen |= machine.revealed_to
    return seen


def _unpickle(root: Checkpoint, position: Position, texts: tuple[str, ...], some: list[Input]) -> State:
    play = new_executor(root, position, texts)
    play.decision = play.machine().pending()
    return State(play, chained(some))
