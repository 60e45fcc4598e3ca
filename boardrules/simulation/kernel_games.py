"""Whole games between bundled bots, written in the kernel's subset of Python."""

from typing import NamedTuple

from attrs import define

from boardrules.bots.kernel_world import Player, chosen
from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime import playing
from boardrules.engine.kernel.runtime.lists import kept
from boardrules.engine.kernel.runtime.operations.basics import add
from boardrules.engine.kernel.runtime.results import Ranking, outcome_in, ranking
from boardrules.engine.kernel.runtime.state import position
from boardrules.engine.kernel.runtime.tables import game
from boardrules.engine.kernel.subset import finished, inline, mark, release
from boardrules.engine.state.machine import Fault


class Series(NamedTuple):
    """Some games in a row. In each, the bots move on by one seat."""

    bots: tuple[Player, ...]
    rotation: int
    """The bot in the first seat of the first game."""
    seed: int
    games: int
    digests: Numbers
    """The seed of each game's position. There are none for a game without chance."""


class Played(NamedTuple):
    moves: Numbers
    ranking: Ranking | None
    """There is none if the game faulted, which it did at its last move or in its result."""


@define
class Tally:
    """What some games have come to. The lists are by the bot in the first seat, and then by seat."""

    games: list[int]
    scores: list[int]
    wins: list[int]
    """And then by how many teams shared the win, from 1."""
    faulted: list[int]
    """Their numbers in the series. They are not counted."""
    moves: int = 0
    shortest: int = 0
    longest: int = 0


@inline
def play_game(series: Series, number: int, moves: list[int] | None) -> Ranking | None:
    playing.configure(True, game.steps_per_move)
    try:
        playing.start(series.digests[number] if game.has_draws else 0)
        seats = [series.bots[(series.rotation + number + seat) % len(series.bots)] for seat in range(game.players)]
        while position.player != NOTHING:
            index = chosen(seats[position.player], series.seed + number, position.moves)
            if moves is not None:
                moves.append(index)
            playing.play(index)
        return ranking()
    except Fault:
        return None


def play_games(series: Series) -> list[Played]:
    played = [Played((), None)] * series.games
    for number in range(series.games):
        used = mark()
        moves: list[int] = []
        ending = play_game(series, number, moves)
        whole: Datum = Played(finished(moves), ending)
        played[number] = kept(whole, used)
    return played


def tally_games(series: Series) -> Tally:
    rotations, seats = len(series.bots), game.seats
    tally = Tally([0] * rotations, [0] * (rotations * seats), [0] * (rotations * seats * seats), [])
    for number in range(series.games):
        used = mark()
        ending = play_game(series, number, None)
        if ending:
            _count(tally, (series.rotation + number) % rotations, ending)
        release(used)
        if not ending:
            tally.faulted.append(number)
    return tally


def _count(tally: Tally, rotation: int, ending: Ranking) -> None:
    standings, moves = ending.standings, position.moves
    best = max(standings)
    first = [seat for seat, standing in enumerate(standings) if standing == best and not ending.lost]
    sharers = sum(not ending.teams or ending.teams[seat] == seat for seat in first)
    for seat in range(game.seats):
        at = rotation * game.seats + seat
        tally.scores[at] = add(tally.scores[at], ending.scores[seat] if ending.scores else outcome_in(standings, seat))
        if seat in first:
            tally.wins[at * game.seats + sharers - 1] += 1
    tally.shortest = min(tally.shortest, moves) if any(tally.games) else moves
    tally.longest, tally.moves = max(tally.longest, moves), tally.moves + moves
    tally.games[rotation] += 1
