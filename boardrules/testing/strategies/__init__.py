"""Strategies for Hypothesis.

A play is drawn as a seed, and a mask that strikes out moves only as it shrinks. Drawing a list of moves would end most
games within a handful of decisions.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from attrs import define, evolve, field, frozen
from hypothesis import HealthCheck, Phase, currently_in_test_context, note, reject, settings
from hypothesis import strategies as st
from hypothesis.errors import FailedHealthCheck

from boardrules.engine.core import types as t
from boardrules.engine.describe.journal import Record
from boardrules.errors import UsageError
from boardrules.events import Event
from boardrules.game import Game
from boardrules.internals import raw_value, rulebook_of
from boardrules.json_data import Json
from boardrules.moves import Move
from boardrules.play.checkpoints import Settings, opening
from boardrules.state import State
from boardrules.testing.cardsmith import Card, CardGenerator
from boardrules.testing.laws.violations import replay_code
from boardrules.testing.queries import events, heard_so_far, hook_for
from boardrules.testing.strategies.scripts import MASKS, Made, Mask, Scripted, StoryNote, following, is_mutation, masked
from boardrules.testing.strategies.steering import Case, Director

Games: TypeAlias = "Game | st.SearchStrategy[Game]"
Holding: TypeAlias = Mapping[str, str | Iterable[str]]
_Play: TypeAlias = tuple[Director, State, list[Scripted], list[int] | None]
"""The director, the first state and the script of a play, and after how many moves its case held."""

SEEDS = st.integers(0, (1 << 32) - 1)
_DEALS = 20
"""How many plays `states` searches for one example before it gives that one up."""
_MOST_FRUITLESS_PLAYS = 200

unhurried = settings(
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    max_examples=25,
    phases=[phase for phase in Phase if phase is not Phase.explain],
)
"""Settings for properties of whole games: no deadline, no check on the speed of drawing, and 25 examples.

A failure is shrunk but not explained, which would play hundreds more games.
"""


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
    _reaching: tuple[str, ...] = field(default=(), repr=False)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis would list every state and move, which the story has told already."""
        printer.text(repr(self))

    @property
    def end(self) -> State:
        """The state when the game is over."""
        return self.states[-1]

    @property
    def cases(self) -> list[Event]:
        """The events that it was `reaching`, in order."""
        trace = self.end.trace()
        return [trace[at] for at in self._heard([])]

    @property
    def count(self) -> int:
        """How often its case arose. If it was not `reaching` any event, the whole play is one case."""
        return len(self._heard(None)) if self._reaching else 1

    def _heard(self, records: list[Record] | None) -> list[int]:
        return heard_so_far(self.end, [hook_for(rulebook_of(self.end.game), one) for one in self._reaching], records)

    def events(
        self, phrase: str, /, *, seat: int | None = None, within: Event | None = None, **slots: object
    ) -> list[Event]:
        """The events of the whole game that `boardrules.testing.events` finds."""
        return events(self.end, phrase, seat=seat, within=within, **slots)

    def values(self, text: str, *, seat: int = 0) -> list[Json]:
        """What an expression is for a seat at each of the `states`."""
        return [state.evaluate(text, seat=seat) for state in self.states]

    def steps(self) -> Iterator[tuple[State, Move, State]]:
        """Each move, between the states before and after it."""
        return zip(self.states, self.moves, self.states[1:], strict=False)


class ReplayNote:
    """A note that is worked out only if Hypothesis prints it."""

    def __init__(self, state: State) -> None:
        self._state = state.copy()

    def __repr__(self) -> str:
        return replay_code(self._state)


def playthroughs(
    game: Games,
    *,
    players: int | None = None,
    at: str | None = None,
    given: str | None = None,
    holding: Holding | None = None,
    reaching: str | Iterable[str] = (),
) -> st.SearchStrategy[Playthrough]:
    """Whole games of legal moves. A fault in the rules on the way raises `LawBroken`.

    Args:
        game: A game, or a strategy for games.
        players: By default, any number that the game allows.
        at: A phase to start in, as for `Game.start`.
        given: Rule text that arranges the position first.
        holding: The pieces that some seat has at one of its decisions, as for `states`.
        reaching: An event, as for `events`, or several. Play is steered until one happens, and they are its `cases`.

    >>> from hypothesis import given, settings
    >>> kuhn = boardrules.load("examples/kuhn-poker")
    >>> @settings(unhurried, max_examples=3)
    ... @given(playthroughs(kuhn))
    ... def test_zero_sum(play):
    ...     assert sum(play.end.result.scores) == 0
    >>> test_zero_sum()
    """
    return _playthroughs(_Plays(game, players, _case(at, given, holding, reaching)))


@st.composite
def _playthroughs(draw: st.DrawFn, plays: "_Plays") -> Playthrough:
    mask, (director, start, script, _) = plays.drawn(draw)
    state, kept = start.copy(), masked(script, mask)
    made = [one for one, _ in following(state, kept)]
    passed = (*(one.before for one in made), state)
    if len(kept) < len(script) and not (
        director.has_reached(state) and (not plays.case.holding or any(map(director.fits, passed)))
    ):
        reject()
    _note(start, made)
    return Playthrough(passed, tuple(one.move for one in made), plays.case.reaching)


def states(
    game: Games,
    where: str | Callable[[State], object] | None = None,
    *,
    holding: Holding | None = None,
    players: int | None = None,
    at: str | None = None,
    given: str | None = None,
    reaching: str | Iterable[str] = (),
) -> st.SearchStrategy[State]:
    """States in the middle of a game, reached by legal play. They shrink toward its start.

    Args:
        game: A game, or a strategy for games.
        where: A condition in rule text, read as the seat that decides, or a function of the state.
        holding: The pieces that the seat that decides has, by where: `{"hand": ["Ace", "King"]}`. A place is
            rule text for a zone or a list of pieces. Draws and moves are steered to bring them there.
        players: By default, any number that the game allows.
        at: A phase to start in, as for `Game.start`.
        given: Rule text that arranges the position first.
        reaching: An event, as for `events`, or several. Play is steered so that one has happened.

    >>> from hypothesis import given, settings
    >>> kuhn = boardrules.load("examples/kuhn-poker")
    >>> @settings(unhurried, max_examples=3)
    ... @given(states(kuhn, holding={"hand": "King"}))
    ... def test_the_king_can_bet(state):
    ...     assert "bet" in map(str, state.legal_moves())
    >>> test_the_king_can_bet()
    """
    if isinstance(game, Game) and isinstance(where, str):
        rulebook_of(game).value(where, t.FLAG)
    return _states(_Plays(game, players, evolve(_case(at, given, holding, reaching), where=_condition(where))))


def _case(at: str | None, given: str | None, holding: Holding | None, reaching: str | Iterable[str]) -> Case:
    if not isinstance(holding, Mapping | None):
        raise UsageError(f"`holding` maps places to pieces, as in `{{'hand': ['Ace']}}`, and cannot be {holding!r}")
    if not isinstance(reaching, Iterable):
        raise UsageError(f"`reaching` is an event or a list of them, as in `'gain <n>'`, and cannot be {reaching!r}")
    wanted = {place: [some] if isinstance(some, str) else list(some) for place, some in (holding or {}).items()}
    return Case(at, given, wanted, (reaching,) if isinstance(reaching, str) else tuple(reaching))


@define
class _HealthCheck:
    """Hypothesis's `filter_too_much`, sooner and in a game's terms. Its own check would take a thousand plays."""

    found: bool = False
    searched: int = 0
    more: str = ""

    def miss(self) -> None:
        self.searched += _DEALS
        suppressed = HealthCheck.filter_too_much in settings().suppress_health_check
        if not (self.found or suppressed) and self.searched >= _MOST_FRUITLESS_PLAYS:
            raise FailedHealthCheck(
                f"no state in {self.searched} plays met `where` and `holding`{self.more}: ask for less, "
                "arrange the position with `Game.start(given=...)`, or suppress `HealthCheck.filter_too_much`"
            )


def _condition(where: str | Callable[[State], object] | None) -> Callable[[State], object]:
    if isinstance(where, str):
        return lambda state: raw_value(state, where, t.FLAG, state.player or 0)
    return (lambda state: where(state.copy())) if where else lambda state: True


class _Plays:
    """Draws plays that meet a case. It keeps the last few, since shrinking asks for one many times."""

    def __init__(self, game: Games, players: int | None, case: Case) -> None:
        self._games, self._players, self.case, self._health = (
            _games(game, players),
            players,
            case,
            _HealthCheck(more=" and `reaching`" * bool(case.reaching)),
        )
        self._search = lru_cache(maxsize=4)(self._searched)
        if isinstance(game, Game):
            Director(game, case)
            rulebook = rulebook_of(game)
            opening(rulebook, Settings(game.player_counts[0], 0, False, False, None), case.at, case.given)

    def drawn(self, draw: st.DrawFn) -> tuple[Mask, _Play]:
        game = draw(self._games)
        players, seed = self._players or draw(st.sampled_from(game.player_counts)), draw(SEEDS)
        if is_mutation(mask := draw(MASKS)):
            reject()
        return mask, self._search(game, players, seed) or reject()

    def _searched(self, game: Game, players: int, seed: int) -> _Play | None:
        director, chooser = Director(game, self.case), random.Random(seed)
        for _ in range(_DEALS):
            script, met = director.script(players, deal := chooser.randrange(1 << 32), chooser)
            if met != []:
                self._health.found = True
                return director, director.start(players, deal), script, met
        self._health.miss()
        return None


@st.composite
def _states(draw: st.DrawFn, plays: _Plays) -> State:
    mask, (director, start, script, met) = plays.drawn(draw)
    # A fraction, not an index, so that it means the same when the seed shrinks.
    fraction = draw(st.integers(0, 255))
    script = script[: met[fraction * len(met) >> 8]] if met else script
    state, kept, made = start.copy(), masked(script, mask), list[Made]()
    moves, is_left = following(state, kept), bool(kept)
    while is_left or not director.fits(state) or (len(kept) < len(script) and not director.has_reached(state)):
        one, is_left = next(moves, None) or reject()
        made.append(one)
    _note(start, made)
    return state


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


def _note(start: State, made: Sequence[Made]) -> None:
    if currently_in_test_context():
        note(StoryNote(start, made))
