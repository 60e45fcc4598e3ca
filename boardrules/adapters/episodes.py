"""What both adapters share: a game's encoding as ids, features and payoffs, and one play of it in those terms."""

import json
import operator
from collections.abc import Callable
from functools import cached_property, lru_cache
from hashlib import blake2b
from math import inf, isclose
from statistics import fmean
from typing import NamedTuple, SupportsIndex

from boardrules.adapters.action_ids import MOST_IDS, Numbering
from boardrules.adapters.observations import Features
from boardrules.engine.core.model import Model
from boardrules.engine.describe.narration import prompt
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import CHANCE
from boardrules.engine.state.teams import team_in
from boardrules.errors import IllegalMove, RuleError, UsageError, quoted
from boardrules.game import Game
from boardrules.internals import executor_of, play_index, position_of, rulebook_of
from boardrules.moves import Move
from boardrules.play.arguments import checked_seat
from boardrules.play.checkpoints import Settings
from boardrules.results import Result
from boardrules.rules.checker.lint.usage import Usage
from boardrules.rules.checker.reach import DECLARE, does, names_nobody
from boardrules.state import State

_SHORT_GAME, _REMEMBERED = 16, 20_000
NUMBERS = range(101)
"""What a chosen number may be, unless its rule or the caller says otherwise."""


class Payoffs:
    """Turns results into payoffs, by place or by score.

    A score with no declared range is unbounded. With one seat a place says nothing, so the score counts.
    Where the rules can say that nobody wins, all may win or lose together, so payoffs by place do not sum to zero.
    Nor need they with teams, whose members all get the same.
    """

    def __init__(self, model: Model, layout: Layout, all_may_lose: bool = False) -> None:
        self._players, self._all_may_lose = layout.players, all_may_lose
        self._by_place = model.payoff == "place" and layout.seats > 1
        self.least, self.most = (-1.0, 1.0) if self._by_place else map(float, model.payoff_range or (-inf, inf))
        self.identical = model.teams is not None and model.teams.key is None
        by_design = self._by_place and model.teams is None
        self.zero_sum = (not all_may_lose if by_design else model.zero_sum) and layout.seats == layout.players

    def of(self, result: Result) -> list[float]:
        if self._by_place and result.teams:
            return self._by_team_place(result)
        if self._by_place:
            places = (*result.places, *result.automatic_places)
            if 1 not in places:
                return [0.0 if self.zero_sum else -1.0] * self._players
            if self._all_may_lose and set(places) == {1}:
                return [1.0] * self._players
            return [sum((other > own) - (other < own) for other in places) / (len(places) - 1) for own in result.places]
        scores: list[int] = list(result.scores)
        if not all(self.least <= score <= self.most for score in scores):
            bounds = f"from {self.least:g} to {self.most:g}"
            raise RuleError(f"the scores are {scores}, but `payoff` says {bounds}", kind="payoff")
        if self.zero_sum and sum(scores) != 0:
            raise RuleError(f"the scores are {scores}, but `payoff` says that they sum to zero", kind="payoff")
        if result.teams:
            scores += result.automatic_scores
            return [fmean(scores[one] for one in team_in(result.teams, seat)) for seat in range(self._players)]
        return list(map(float, scores))

    def _by_team_place(self, result: Result) -> list[float]:
        """Each team is compared with the other teams. One that has no rival has simply won or lost."""
        places = (*result.places, *result.automatic_places)
        teams = [places[team[0]] for team in result.teams]
        if 1 not in teams or len(teams) == 1:
            payoffs = [1.0 if 1 in teams else -1.0] * self._players
        else:
            beaten = (sum((other > own) - (other < own) for other in teams) for own in result.places)
            payoffs = [count / (len(teams) - 1) for count in beaten]
        if self.zero_sum and not isclose(sum(payoffs), 0, abs_tol=1e-9):
            raise RuleError(f"the teams get {payoffs}, but `payoff` says that this sums to zero", kind="payoff")
        return payoffs

    def unfinished(self) -> list[float]:
        """For a game that reaches its limit of moves: zero, or the payoff nearest to it."""
        return [min(max(0.0, self.least), self.most)] * self._players


def _all_may_lose(game: Game) -> bool:
    return any(does(use, DECLARE) and names_nobody(use) for use in Usage(rulebook_of(game).rules).certain)


class Encoding:
    """The ids, features and payoffs of a game at one player count. Make one with `encode`."""

    def __init__(self, game: Game, players: int, numbers: range, key: str) -> None:
        self.game, self.players, self.numbers, self.key = game, players, numbers, key
        self.program, layout = rulebook_of(game).program(()), rulebook_of(game).layouts[players]
        self.numbering = Numbering(self.program, layout, numbers)
        self.features = Features(self.program, layout, self.numbering.terms)
        self.payoffs = Payoffs(self.program.model, layout, _all_may_lose(game))
        # Tabular solvers walk the whole tree again and again, and only a short game has a tree that they can walk.
        is_short = self.program.model.moves_per_game <= _SHORT_GAME
        self.cached_after = lru_cache(_REMEMBERED if is_short else 0)(Episode.after)

    def __reduce__(self) -> tuple[Callable[..., "Encoding"], tuple[object, ...]]:
        return encode, (self.game, self.players, self.numbers)

    def start(self, seed: int = 0, manual_chance: bool = False) -> "Episode":
        state = self.game.start(self.players, seed=seed, manual_chance=manual_chance)
        return Episode(self, state, (_Memory(),) * self.players, "")


_ENCODINGS: dict[str, Encoding] = {}


def encode(game: Game, players: int, numbers: range) -> Encoding:
    """Equal rules share one encoding, since every unpickled state asks for its own."""
    if not isinstance(game, Game):
        raise UsageError(f"`game` is what `boardrules.load` returns, not {game!r}")
    if not isinstance(numbers, range) or not numbers or numbers[MOST_IDS:]:
        raise UsageError(f"`numbers` is a range of 1 to {MOST_IDS:,} numbers, such as `range(500)`, not {numbers!r}")
    players = Settings.checked(rulebook_of(game), players, 0, False, False, None).players
    written = json.dumps([rulebook_of(game).sources.to_data(), game.options, players, repr(numbers)])
    key = blake2b(written.encode(), digest_size=8).hexdigest()
    if key not in _ENCODINGS:
        _ENCODINGS[key] = Encoding(game, players, numbers, key)
    return _ENCODINGS[key]


class _Memory(NamedTuple):
    """What a seat knows that its log does not say."""

    opening: State | None = None
    """Where its log starts, if that is not the start of the game."""
    questions: tuple[str, ...] = ()
    """What it has been asked. A hidden fact can decide that, and a log has only the answers."""


class Episode:
    """One point of one play. It never changes, so that copies are free and share what has been worked out."""

    def __init__(self, encoding: Encoding, state: State, memories: tuple[_Memory, ...], path: str) -> None:
        self.encoding = encoding
        self.state = state
        self.path = path
        self._memories = memories
        self._information: dict[int, str] = {}
        self.is_cut_short = not state.is_over and (
            state.player != CHANCE and position_of(state).moves >= encoding.program.model.moves_per_game
        )
        self.player = None if self.is_cut_short else state.player

    def __deepcopy__(self, memo: object) -> "Episode":
        return self

    def __reduce__(self) -> tuple[type["Episode"], tuple[object, ...]]:
        return Episode, (self.encoding, self.state, self._memories, self.path)

    def _machine(self) -> Machine:
        return executor_of(self.state).machine()

    @cached_property
    def _options(self) -> dict[int, int]:
        """The index among the legal moves of each legal id, by ascending id."""
        decision = executor_of(self.state).decision
        if decision is None or self.is_cut_short:
            return {}
        ids = self.encoding.numbering.ids(self._machine(), decision)
        return dict(sorted(zip(ids, range(len(ids)), strict=True)))

    @cached_property
    def _question(self) -> str:
        decision = executor_of(self.state).decision
        assert decision
        return f"asked: {prompt(self._machine(), decision.prompt, decision.player)} {self.ids()}"

    def ids(self) -> list[int]:
        return list(self._options)

    def moves(self) -> dict[int, Move]:
        legal = self.state.legal_moves()
        return {id: legal[index] for id, index in self._options.items()}

    def move(self, id: int) -> Move | None:
        return self.state.legal_moves()[self._options[id]] if id in self._options else None

    def chances(self) -> list[tuple[int, float]]:
        decision = executor_of(self.state).decision
        if decision is None or decision.player != CHANCE:
            return []
        total = sum(decision.weights)
        return [(id, decision.weights[index] / total) for id, index in self._options.items()]

    def after(self, action: SupportsIndex) -> "Episode":
        if self.player is None:
            raise IllegalMove("the game is over")
        id, memories = self._legal(action), list(self._memories)
        if self.player != CHANCE:
            opening, questions = memories[self.player]
            memories[self.player] = _Memory(opening, (*questions, self._question))
        state = self.state.copy()
        play_index(state, self._options[id])
        return Episode(self.encoding, state, tuple(memories), f"{self.path} {id}")

    def _legal(self, action: SupportsIndex) -> int:
        try:
            id = operator.index(action)
        except TypeError:
            raise IllegalMove(f"an action is a whole number, not {action!r}") from None
        if id not in self._options:
            legal = quoted(f"{other}: {move}" for other, move in self.moves().items())
            raise IllegalMove(f"action {id} is not legal now: choose from {legal}")
        return id

    @cached_property
    def payoffs(self) -> list[float]:
        if self.is_cut_short:
            return self.encoding.payoffs.unfinished()
        result = self.state.result
        return self.encoding.payoffs.of(result) if result else [0.0] * self.encoding.players

    def observation(self, seat: int) -> dict[int, int]:
        executor = executor_of(self.state)
        return self.encoding.features.observe(self._machine(), executor.decision, checked_seat(executor, seat))

    def view(self, seat: int) -> str:
        return _view(self.state, seat)

    def information_state(self, seat: int) -> str:
        if seat not in self._information:
            self._information[seat] = self._recall(seat)
        return self._information[seat]

    def _recall(self, seat: int) -> str:
        log = [event.text for event in self.state.log(seat)]
        opening, questions = self._memories[seat]
        start = [f"found: {_view(opening, seat)}"] if opening else []
        now = [self._question] if self.player == seat else []
        return "\n".join([f"seat {seat}", *start, *log, *questions, *now])

    def resampled(self, seat: int, seed: int) -> "Episode":
        """A resample for one seat. The other seats' logs restart there, so their views stand in for their past."""
        state = self.state.resample(seat, seed)
        memories = tuple(own if other == seat else _Memory(state) for other, own in enumerate(self._memories))
        return Episode(self.encoding, state, memories, f"{self.path} resampled({seat}, {seed})")


def _view(state: State, seat: int) -> str:
    return json.dumps(state.view(seat).to_dict(), ensure_ascii=False)
