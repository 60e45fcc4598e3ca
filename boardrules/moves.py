"""Legal moves. Putting them into words costs more than playing them, so it waits until someone reads one."""

from collections.abc import Iterator, Sequence
from typing import overload

from boardrules.engine.describe.decisions import Wording, wordings
from boardrules.engine.describe.targets import Targets, targets
from boardrules.engine.describe.wording_lookup import wording
from boardrules.json_data import Json
from boardrules.play.arguments import find_move
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import Executor
from boardrules.play.inputs import History, Played
from boardrules.play.log_replay import revisit
from boardrules.play.move_texts import index_among
from boardrules.views import Target, ViewPart
from boardrules.wording.questions import labels

_new = object.__new__
_SINGLY = 32
"""Moves are worded singly up to one in so many, and so many in all. Whoever reads more is probably reading all."""


class Move:
    """A legal move. `str(move)` is unique among the legal moves, and `State.play` takes it too.

    >>> move = boardrules.load("examples/tic-tac-toe").start(2).legal_moves()[4]
    >>> move.text, move.action, move.args
    ('mark board b2', 'mark', ('board b2',))
    """

    __slots__ = ("_index", "_moves")

    def __init__(self, moves: "Moves", index: int) -> None:
        self._moves = moves
        self._index = index

    @property
    def _wording(self) -> Wording:
        return self._moves.wording(self._index)

    @property
    def player(self) -> int | None:
        """The seat whose move it is, or `CHANCE`."""
        return self._moves.player

    @property
    def action(self) -> str:
        """An action's name, or within an effect `choose`, `accept`, `decline`, `done`, `pay`, `pass` or `draw`."""
        return self._wording.action

    @property
    def args(self) -> tuple[Json, ...]:
        """What it names, as JSON-ready data."""
        return self._wording.args

    @property
    def targets(self) -> tuple[Target, ...]:
        """The pieces, slots, zones, seats and abilities that it names, in the view of the seat that decides.

        They come in the order of its text. What is not on the table, such as a number, is only in `args`.
        """
        return self._moves.targets()[self._index]

    def points_to(self, part: ViewPart) -> bool:
        """Whether a part of the deciding seat's view is among its `targets`, so that a click on it could mean it.

        >>> state = boardrules.load("examples/tic-tac-toe").start(2)
        >>> centre = state.view(0).zones["board"].slots[4]
        >>> [move for move in state.legal_moves() if move.points_to(centre)]
        [Move('mark board b2')]
        """
        return any(part.path in target.paths for target in self.targets)

    @property
    def text(self) -> str:
        """The same as `str(move)`."""
        return self._wording.text

    @property
    def label(self) -> str:
        """The move in words for a person, with its price and whose piece it means. No two legal moves share one.

        >>> state = boardrules.load("examples/buskers").start(2, seed=1)
        >>> state.legal_moves()[-1].text, state.legal_moves()[-1].label
        ('done', 'end your turn')
        """
        return self._moves.labels()[self._index]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move({self.text!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return (self.text, self.action, self.args) == (other.text, other.action, other.args)

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (_worded((self._wording,), (self.targets,), self.player, (self.label,)), 0)


class Moves(Sequence[Move]):
    """The moves at one point of a history. `play` is that point for as long as its state stays there."""

    __slots__ = ("_count", "_labels", "_singly", "_targets", "_wordings", "history", "play", "player", "root")

    def __init__(self, play: Executor, history: History) -> None:
        self.root: Checkpoint | None = play.root
        self.history = history
        self.play: Executor | None = play
        self.player = play.player
        self._count = len(play.keys)
        self._wordings: tuple[Wording, ...] | None = None
        self._targets: tuple[Targets, ...] | None = None

    @classmethod
    def detached(
        cls,
        root: Checkpoint | None,
        history: History,
        player: int | None,
        worded: tuple[Wording, ...] | None = None,
        pointed: tuple[Targets, ...] | None = None,
    ) -> "Moves":
        """The moves at a point where no state is. Without their wordings, they only stand behind a `Move`."""
        moves: Moves = cls.__new__(cls)
        moves.root, moves.history, moves.play, moves.player = root, history, None, player
        moves._count, moves._wordings, moves._targets = len(worded or ()), worded, pointed
        return moves

    def _executor(self) -> Executor:
        assert self.root
        return self.play or revisit(self.root, self.history)

    def targets(self) -> tuple[Targets, ...]:
        if self._targets is None:
            play = self._executor()
            self._targets = targets(play.machine(), play.decision) if play.decision else ()
        return self._targets

    def labels(self) -> tuple[str, ...]:
        # Set only here, so that the moves of a quick game do not pay for it.
        if not hasattr(self, "_labels"):
            play = self._executor()
            found = labels(play.root.rulebook, play.machine(interpreted=True), play.decision) if play.decision else ()
            self._labels: tuple[str, ...] = found
        return self._labels

    def wording(self, index: int) -> Wording:
        if self._wordings is not None or 0 < self._count < _SINGLY:
            return self.wordings()[index]
        # Set only here, so that the moves of a quick game do not pay for it.
        singly: dict[int, Wording] = getattr(self, "_singly", {})
        if index not in singly:
            if len(singly) > min(self._count // _SINGLY, _SINGLY):
                return self.wordings()[index]
            play = self._executor()
            assert play.decision
            singly[index], self._singly = wording(play.machine(), play.decision, index), singly
        return singly[index]

    def find(self, text: str) -> int:
        """The index of the move with this text. Raises `IllegalMove` if there is none."""
        if self._wordings is None and self._count >= _SINGLY:
            return index_among(self._executor(), text)
        return find_move(self.wordings(), text)

    def wordings(self) -> tuple[Wording, ...]:
        if self._wordings is None:
            play = self._executor()
            self._wordings = wordings(play.machine(), play.decision) if play.decision else ()
        return self._wordings

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Move: ...

    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...

    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if type(index) is int and 0 <= index < self._count:
            move = _new(Move)  # This is twice as quick as calling the class.
            move._moves, move._index = self, index  # noqa: SLF001
            return move
        chosen = range(self._count)[index]
        return Move(self, chosen) if isinstance(chosen, int) else [Move(self, one) for one in chosen]

    def __iter__(self) -> Iterator[Move]:
        return iter([Move(self, index) for index in range(self._count)])

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Moves | list | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[object, ...]:
        return _worded, (self.wordings(), self.targets(), self.player, self.labels())


def _worded(
    some: tuple[Wording, ...],
    pointed: tuple[Targets, ...] = (),
    player: int | None = None,
    labelled: tuple[str, ...] = (),
) -> Moves:
    """Unpickles moves, which then belong to no state."""
    moves = Moves.detached(None, None, player, some, pointed or ((),) * len(some))
    moves._labels = labelled or tuple(one.text for one in some)  # noqa: SLF001
    return moves


def moves_made(root: Checkpoint, history: History) -> tuple[Move, ...]:
    """The moves of a history, in order. Nothing is replayed until one is read."""
    made = []
    while history:
        history, last = history
        if isinstance(last, Played):
            made.append(Move(Moves.detached(root, history, last.player), last.option))
    return tuple(reversed(made))
