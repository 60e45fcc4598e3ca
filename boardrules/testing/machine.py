"""A state machine that plays a game under the laws, for a subclass to add its own properties to."""

import random
from typing import ClassVar

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from boardrules.errors import UsageError
from boardrules.game import Game
from boardrules.internals import history_of
from boardrules.moves import Move, Moves
from boardrules.play.arguments import find_move
from boardrules.state import State, restore
from boardrules.testing.laws import LawBroken, Referee, check_copy_laws
from boardrules.testing.laws.referee import enforce, start_checked
from boardrules.testing.laws.violations import replay_code
from boardrules.testing.strategies import SEEDS, ReplayNote


class GameMachine(RuleBasedStateMachine):
    """Plays `game`, saving and restoring now and then, and checks the laws as it goes.

    A subclass sets `game`, and adds Hypothesis's `@invariant` and `@rule` methods about `self.state`, or
    overrides `after_move`. An invariant is checked between steps, and a step may be many moves.

    >>> class Chips(GameMachine):
    ...     game = boardrules.load("examples/kuhn-poker")
    ...     def after_move(self, before, move):
    ...         assert self.state.evaluate("sum of chips of all players", seat=0) == 0
    >>> TestChips = Chips.TestCase  # pytest collects this
    """

    game: ClassVar[Game]
    players: ClassVar[int | None] = None
    """By default, any number that the game allows."""

    def __init__(self) -> None:
        super().__init__()
        if not isinstance(getattr(self, "game", None), Game):
            raise UsageError(f"give `{type(self).__name__}` a class attribute `game`, from `boardrules.load`")
        self._referee: Referee | None = None
        self._last_saved: object = ()

    @property
    def state(self) -> State:
        """The game in progress."""
        assert self._referee
        return self._referee.state

    def after_move(self, before: State, move: Move) -> None:
        """Called after every move, with a copy of the state before it. It does nothing unless overridden."""

    def play(self, move: Move | str) -> None:
        """Makes a move under the laws. Use it in rules of your own."""
        before = self.state.copy()
        legal = before.legal_moves()
        assert self._referee and isinstance(legal, Moves)
        made = legal[find_move(legal.wordings(), move)]
        enforce(self._referee, made)
        self.after_move(before, made)

    @initialize(data=st.data(), seed=SEEDS)
    def deal(self, data: st.DataObject, seed: int) -> None:
        players = self.players or data.draw(st.sampled_from(self.game.player_counts), label="players")
        self._referee = Referee(start_checked(self.game, players, seed))
        enforce(self._referee)

    @precondition(lambda self: not self.state.is_over)
    @rule(data=st.data())
    def make_a_move(self, data: st.DataObject) -> None:
        self.play(data.draw(st.sampled_from([str(move) for move in self.state.legal_moves()]), label="move"))

    @precondition(lambda self: not self.state.is_over)
    @rule(count=st.integers(1, 60), seed=SEEDS)
    def make_random_moves(self, count: int, seed: int) -> None:
        """Without this, a run of 50 steps would never see the late part of a game."""
        chooser = random.Random(seed)
        for _ in range(count):
            if not self.state.is_over:
                self.play(chooser.choice(self.state.legal_moves()))

    @precondition(lambda self: history_of(self.state) is not self._last_saved)
    @rule(seed=SEEDS)
    def save_and_restore(self, seed: int) -> None:
        if found := check_copy_laws(self.state, seed):
            raise LawBroken(found, replay_code(self.state))
        self._referee = Referee(restore(self.state.save()))
        self._last_saved = history_of(self.state)

    @precondition(lambda self: self.state.is_over)
    @rule()
    def stay_over(self) -> None:
        """Hypothesis needs a rule that it can always take."""

    def teardown(self) -> None:
        if self._referee:
            note(ReplayNote(self.state))
