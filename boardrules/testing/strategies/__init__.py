"""Strategies for Hypothesis.

A play is drawn as a few seeds. Drawing a list of moves would end most games within a handful of decisions, and
a draw for each move would have shrinking replay whole games many thousands of times.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeAlias

from attrs import define, field, frozen
from hypothesis import HealthCheck, currently_in_test_context, note, reject, settings
from hypothesis import strategies as st
from hypothesis.errors import FailedHealthCheck

from boardrules.engine.core import types as t
from boardrules.errors import UsageError
from boardrules.game import Game
from boardrules.internals import raw_value, rulebook_of
from boardrules.moves import Move
from boardrules.state import State
from boardrules.testing.cardsmith import Card, CardGenerator
from boardrules.testing.laws.referee import play_or_raise, start_checked
from boardrules.testing.laws.violations import replay_code
from boardrules.testing.strategies.gathering import Gatherer

Games: TypeAlias = "Game | st.SearchStrategy[Game]"

SEEDS = st.integers(0, (1 << 32) - 1)
_DEALS = 20
"""How many plays `states` searches for one example before it gives that one up."""
_MOST_FRUITLESS_PLAYS = 200

unhurried = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], max_examples=25)
"""Settings for properties of whole games: no deadline, no check on the speed of drawing, and 25 examples."""


@frozen
class Playthrough:
    """One game from its first decision to its end.

    >>> from hypothesis import given, settings
    >>> kuhn = boardrules.load("examples/kuhn-poker")
    >>> @settings(unhurried, max_examples=3)
    ... @given(playthroughs(kuhn))
    ... def test_every_move_is_legal(play):
    ...     assert all(move in before.legal_moves() for before, move, after in play.steps())
    >>> test_every_move_is_legal()
    """

    states: tuple[State, ...] = field(repr=False)
    """The state at each decision, and then the last."""
    moves: tuple[Move, ...] = field(repr=lambda moves: f"<{len(moves)} moves>")

    @property
    def end(self) -> State:
        """The state when the game is over."""
        return self.states[-1]

    def steps(self) -> Iterator[tuple[State, Move, State]]:
        """Each move, between the states before and after it."""
        return zip(self.states, self.moves, self.states[1:], strict=False)


class ReplayNote:
    """A note that is worked out only if Hypothesis prints it."""

    def __init__(self, state: State) -> None:
        self._state = state.copy()

    def __repr__(self) -> str:
        return replay_code(self._state)


def playthroughs(game: Games, *, players: int | None = None) -> st.SearchStrategy[Playthrough]:
    """Whole games of legal moves. A fault in the rules on the way raises `LawBroken`.

    Args:
        game: A game, or a strategy for games.
        players: By default, any number that the game allows.

    >>> from hypothesis import given, settings
    >>> kuhn = boardrules.load("examples/kuhn-poker")
    >>> @settings(unhurried, max_examples=3)
    ... @given(playthroughs(kuhn))
    ... def test_zero_sum(play):
    ...     assert sum(play.end.result.scores) == 0
    >>> test_zero_sum()
    """
    return _playthroughs(_games(game, players), players)


@st.composite
def _playthroughs(draw: st.DrawFn, games: st.SearchStrategy[Game], players: int | None) -> Playthrough:
    game = draw(games)
    state = start_checked(game, players or draw(st.sampled_from(game.player_counts)), draw(SEEDS))
    chooser, passed, moves = random.Random(draw(SEEDS)), [state.copy()], []
    while not state.is_over:
        moves.append(chooser.choice(state.legal_moves()))
        play_or_raise(state, moves[-1])
        passed.append(state.copy())
    _note(state)
    return Playthrough(tuple(passed), tuple(moves))


def states(
    game: Games,
    where: str | Callable[[State], object] | None = None,
    *,
    holding: Mapping[str, str | Iterable[str]] | None = None,
    players: int | None = None,
) -> st.SearchStrategy[State]:
    """States in the middle of a game, reached by legal play. They shrink toward its start.

    Args:
        game: A game, or a strategy for games.
        where: A condition in rule text, read as the seat that decides, or a function of the state.
        holding: The pieces that the seat that decides has, by where: `{"hand": ["Ace", "King"]}`. A place is
            rule text for a zone or a list of pieces. Draws and moves are steered to bring them there.
        players: By default, any number that the game allows.

    >>> from hypothesis import given, settings
    >>> kuhn = boardrules.load("examples/kuhn-poker")
    >>> @settings(unhurried, max_examples=3)
    ... @given(states(kuhn, holding={"hand": "King"}))
    ... def test_the_king_can_bet(state):
    ...     assert "bet" in map(str, state.legal_moves())
    >>> test_the_king_can_bet()
    """
    if not isinstance(holding, Mapping | None):
        raise UsageError(f"`holding` maps places to pieces, as in `{{'hand': ['Ace']}}`, and cannot be {holding!r}")
    wanted = {place: [some] if isinstance(some, str) else list(some) for place, some in (holding or {}).items()}
    if isinstance(game, Game):
        Gatherer(game, wanted)
        if isinstance(where, str):
            rulebook_of(game).value(where, t.FLAG)
    return _states(_games(game, players), players, _condition(where), wanted, _HealthCheck())


@define
class _HealthCheck:
    """Hypothesis's `filter_too_much`, sooner and in a game's terms. Its own check would take a thousand plays."""

    found: bool = False
    searched: int = 0

    def miss(self) -> None:
        self.searched += _DEALS
        suppressed = HealthCheck.filter_too_much in settings().suppress_health_check
        if not (self.found or suppressed) and self.searched >= _MOST_FRUITLESS_PLAYS:
            raise FailedHealthCheck(
                f"no state in {self.searched} plays met `where` and `holding`: ask for less, "
                "arrange the position with `Game.start(given=...)`, or suppress `HealthCheck.filter_too_much`"
            )


def _condition(where: str | Callable[[State], object] | None) -> Callable[[State], object]:
    if isinstance(where, str):
        return lambda state: raw_value(state, where, t.FLAG, state.player or 0)
    return (lambda state: where(state.copy())) if where else lambda state: True


@st.composite
def _states(
    draw: st.DrawFn,
    games: st.SearchStrategy[Game],
    players: int | None,
    holds: Callable[[State], object],
    wanted: Mapping[str, list[str]],
    health: _HealthCheck,
) -> State:
    game = draw(games)
    players, chooser = players or draw(st.sampled_from(game.player_counts)), random.Random(draw(SEEDS))
    gatherer = Gatherer(game, wanted)
    for _ in range(_DEALS):
        state, seat, found = start_checked(game, players, chooser.randrange(1 << 32)), chooser.randrange(players), []
        while state.player is not None:
            if gatherer.is_done(state, state.player) and holds(state):
                found.append(state.copy())
            state = gatherer.advanced(state, seat, chooser)
        if found:
            # A fraction, not an index, so that it means the same when the seed shrinks.
            state = found[draw(st.integers(0, 255)) * len(found) >> 8]
            _note(state)
            health.found = True
            return state
    health.miss()
    return reject()


def cards(
    game: Game, type: str | None = None, *, name: str = "Generated", depth: int = 2, standard: bool = True
) -> st.SearchStrategy[Card]:
    """Well-typed designs in a game's own words, for `with_cards` or the `pieces` of an expansion mapping.

    Args:
        game: The game whose words they use.
        type: A piece type. By default, that with the most designs among those with abilities or hooks.
        name: The name of the design. Two in one game need different names.
        depth: How deeply statements and values nest.
        standard: Whether to use standard verbs too, such as `move` and `eliminate`, or only the game's own.

    >>> from hypothesis import given, settings
    >>> kuhn = boardrules.load("examples/kuhn-poker")
    >>> @settings(unhurried, max_examples=3)
    ... @given(cards(kuhn, name="Joker"))
    ... def test_it_has_text(card):
    ...     assert card["name"] == "Joker" and card["text"]
    >>> test_it_has_text()
    """
    return _cards(CardGenerator(_loaded(game), type, depth=depth, standard=standard), name)


@st.composite
def _cards(draw: st.DrawFn, generator: CardGenerator, name: str) -> Card:
    return generator.card(lambda limit: draw(st.sampled_from(range(limit))), name)


def _loaded(game: object) -> Game:
    if not isinstance(game, Game):
        raise UsageError(f"a game from `boardrules.load` is needed here, not {game!r}")
    return game


def _games(game: Games, players: int | None) -> st.SearchStrategy[Game]:
    if isinstance(game, st.SearchStrategy):
        return game
    if players not in (None, *_loaded(game).player_counts):
        raise UsageError(f"{game.name} cannot be played by {players}: the player counts are {game.player_counts}")
    return st.just(game)


def _note(state: State) -> None:
    if currently_in_test_context():
        note(ReplayNote(state))
