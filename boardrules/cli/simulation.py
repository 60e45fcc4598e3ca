"""Plays games between bots, and keeps the totals."""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, define

from boardrules import Game, Result, RuleError, State
from boardrules.cli.bots import ask, bot_named

_FAULTS_KEPT = 100


def play_out(game: Game, names: Sequence[str], seed: int) -> tuple[State, int]:
    """A whole game, with a bot's name for each seat, and how many moves it took."""
    bots = [bot_named(name) for name in names]
    state, moves = game.start(len(bots), seed=seed, check_invariants=True), 0
    while (seat := state.player) is not None:
        state.play(ask(bots[seat], state, seed, moves))
        moves += 1
    return state, moves


@define
class Record:
    """How a seat or a bot has done. A bot with two seats in a game has played twice."""

    played: int = 0
    wins: float = 0
    score: int = 0

    def add(self, result: Result, seat: int) -> None:
        places = (*result.places, *result.automatic_places)
        self.played += 1
        self.wins += (places[seat] == 1) / places.count(1)
        self.score += (*result.scores, *result.automatic_scores)[seat]

    def to_dict(self) -> dict[str, Any]:
        return {
            "played": self.played,
            "wins": self.wins,
            "win_rate": self.wins / self.played if self.played else None,
            "mean_score": self.score / self.played if self.played else None,
        }


@define
class Simulation:
    """Game number `k`, from 0, has the seed `seed + k`, and the bots moved on by `k` seats."""

    game: Game
    players: int
    names: Sequence[str]
    seed: int
    finished: int = 0
    faulted: int = 0
    _faults: list[dict[str, Any]] = Factory(list)
    _by_seat: dict[int, Record] = Factory(dict)
    _by_bot: dict[str, Record] = Factory(dict)
    _moves: int = 0
    _shortest: int | None = None
    _longest: int | None = None

    def play_next(self) -> None:
        number = self.finished + self.faulted
        names = [self.names[(seat + number) % len(self.names)] for seat in range(self.players)]
        try:
            state, moves = play_out(self.game, names, self.seed + number)
            result = state.result
        except RuleError as error:
            self.faulted += 1
            if len(self._faults) < _FAULTS_KEPT:
                self._faults.append({"seed": self.seed + number, "seats": names, "message": str(error)})
            return
        assert result
        for seat in range(self.players + len(result.automatic_places)):
            self._by_seat.setdefault(seat, Record()).add(result, seat)
        for seat, name in enumerate(names):
            self._by_bot.setdefault(name, Record()).add(result, seat)
        self.finished += 1
        self._moves += moves
        self._shortest = moves if self._shortest is None else min(moves, self._shortest)
        self._longest = max(moves, self._longest or 0)

    def to_dict(self) -> dict[str, Any]:
        count = max(self.players, len(self._by_seat))
        seats = [{"seat": seat} | self._by_seat.get(seat, Record()).to_dict() for seat in range(count)]
        mean = self._moves / self.finished if self.finished else None
        return {
            "game": self.game.name,
            "expansions": self.game.expansions,
            "options": self.game.options,
            "players": self.players,
            "seed": self.seed,
            "games": self.finished,
            "seats": seats[: self.players],
            "automatic": seats[self.players :],
            "bots": {name: self._by_bot.get(name, Record()).to_dict() for name in self.names},
            "moves": {"mean": mean, "min": self._shortest, "max": self._longest},
            "faulted": self.faulted,
            "faults": self._faults,
        }
