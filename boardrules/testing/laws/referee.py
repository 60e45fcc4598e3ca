"""Plays moves under all the laws."""

import random
import warnings

from boardrules.errors import RuleError, UsageError
from boardrules.game import Game
from boardrules.internals import executor_of, history_of
from boardrules.moves import Move
from boardrules.state import State
from boardrules.testing.laws.copy_checks import check_copy_laws
from boardrules.testing.laws.leak_checks import SAMPLE, TwinComparison, compare_twins
from boardrules.testing.laws.position_checks import check_position
from boardrules.testing.laws.termination import LoopDetector
from boardrules.testing.laws.violations import LawBroken, LawWarning, Violation, replay_code, violation_of

_COPY_CHECKS_A_GAME = 2


class Referee:
    """Plays on a state, in place, and checks the position laws at every decision.

    Start the state with `check_invariants=True`, or invariants for the end of a phase go unchecked.

    >>> rule = {"name": "Strict", "invariants": {"no bets": "stake = 1"}}
    >>> game = boardrules.load("examples/kuhn-poker", expansions=[rule])
    >>> referee = Referee(game.start(2, check_invariants=True))
    >>> referee.play("pass"), referee.play("bet").law
    (None, 'invariant')
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.warnings: list[Violation] = []
        """The cycles with a gain that play has gone round, one for each counter."""
        self._loops = LoopDetector(state)

    def check(self) -> Violation | None:
        """Checks the decision at hand. `play` does this itself, so call it only for the first."""
        if found := check_position(self.state) or self._loops.stall(self.state):
            return found
        cycle = self._loops.cycle(self.state)
        if cycle and all(cycle.span != known.span for known in self.warnings):
            self.warnings.append(cycle)
        return None

    def play(self, move: Move | str) -> Violation | None:
        """Makes a move and checks where it leads. If the move itself faults, the state stays before it."""
        try:
            self.state.play(move)
        except RuleError as error:
            return violation_of(error)
        return self.check()


def check_laws(subject: Game | State, *, games: int = 10, seed: int = 0) -> None:
    """Checks every law. Raises `LawBroken`, with the moves that led there, and warns with `LawWarning`.

    Args:
        subject: A game, of which random plays are checked at each player count in turn. Or a state,
            which is checked as it is and in one random play from there, and is not changed.
        games: How many plays of a game.
        seed: Decides the deals and the moves.

    >>> check_laws(boardrules.load("examples/kuhn-poker"), games=2)
    """
    chooser = random.Random(seed)
    if isinstance(subject, State):
        if found := check_position(subject) or check_copy_laws(subject, seed):
            raise LawBroken(found, replay_code(subject))
        _warn_if_idle(_play_out(subject.copy(), chooser))
        return
    if not isinstance(subject, Game) or games < 1:
        raise UsageError(f"`check_laws` takes a state, or a game and 1 or more `games`, not {subject!r} and {games}")
    compared = TwinComparison()
    for number in range(games):
        players = subject.player_counts[number % len(subject.player_counts)]
        compared += _play_out(start_checked(subject, players, chooser.randrange(1 << 32)), chooser)
    _warn_if_idle(compared)


def _warn_if_idle(compared: TwinComparison) -> None:
    """A game that keeps nothing hidden has no twins to compare. One whose twins all fault has not been checked."""
    if compared.faulted and not compared.steps:
        warnings.warn(f"leak: {compared}", LawWarning, stacklevel=3)


def start_checked(game: Game, players: int, seed: int, at: str | None = None, given: str | None = None) -> State:
    """A new game that checks its invariants. A fault in its set-up is a `LawBroken`."""
    try:
        return game.start(players, seed=seed, at=at, given=given, check_invariants=True)
    except RuleError as error:
        place = "".join(f", {key}={value!r}" for key, value in (("at", at), ("given", given)) if value)
        raise LawBroken(
            violation_of(error), f"game.start({players}, seed={seed}{place}, check_invariants=True)"
        ) from None


def play_or_raise(state: State, move: Move) -> None:
    """Makes a move. A fault in the rules is a `LawBroken`, which says how to get there."""
    try:
        state.play(move)
    except RuleError as error:
        raise LawBroken(violation_of(error), replay_code(state, str(move))) from None


def enforce(referee: Referee, move: Move | None = None) -> None:
    """Plays a move, or checks the first decision, raising and warning in place of returning."""
    state, known = referee.state, len(referee.warnings)
    before = history_of(state)
    if found := referee.play(move) if move else referee.check():
        raise LawBroken(found, replay_code(state, *([str(move)] if move and history_of(state) is before else [])))
    for cycle in referee.warnings[known:]:
        warnings.warn(str(cycle), LawWarning, stacklevel=2)


def _play_out(state: State, chooser: random.Random) -> TwinComparison:
    referee, passed = Referee(state), [state.copy()]
    enforce(referee)
    while not state.is_over:
        enforce(referee, chooser.choice(state.legal_moves()))
        passed.append(state.copy())
    for sample in chooser.sample(passed, min(len(passed), _COPY_CHECKS_A_GAME)):
        if found := check_copy_laws(sample, chooser.randrange(1 << 32)):
            raise LawBroken(found, replay_code(sample))
    compared = compare_twins(state, seed=executor_of(state).root.settings.seed, steps=SAMPLE)
    if compared.violation:
        raise LawBroken(compared.violation, replay_code(state))
    return compared
