"""Plays many fair, random games in the kernel, to meet rare positions that the few steered games do not."""

from collections.abc import Sequence
from typing import NamedTuple

from boardrules.game import Game
from boardrules.simulation.batches import SAMPLE, KernelGames, Replay
from boardrules.simulation.plans import Plan
from boardrules.testing.choices import choices
from boardrules.testing.search.rollouts import Deal, Effort, Rollout

_FIRST_BATCH, _GROWTH = 4, 3
"""Batches start small, since each game of a faulty set may run to the limit of a move or of a game."""


class RandomGames(NamedTuple):
    """How many games were played, and the first that faulted."""

    played: int
    deal: Deal | None = None
    moves: Sequence[int] = ()


def play_random_games(game: Game, players: int, seed: int, most_games: int, most_moves: int) -> RandomGames:
    """Stops at the first fault or broken invariant. It plays none if the kernel cannot play this game."""
    games = KernelGames(Plan(game, players, "random", seed=seed), tallying=True)
    played, moves, size = 0, 0, _FIRST_BATCH
    while size > 0:
        # The first few numbers are not tallied, as a simulation checks those in Python.
        batch = games.play(range(SAMPLE + played, SAMPLE + played + size))
        for one in batch.games:
            if isinstance(one, Replay) and one.moves and one.expected is None:
                return RandomGames(one.number - SAMPLE + 1, Deal(game, players, seed + one.number), one.moves)
        if batch.tally is None:
            break
        played, moves = played + size, moves + batch.tally.moves
        size = min(_GROWTH * size, most_games - played, (most_moves - moves) * played // max(moves, 1))
    return RandomGames(played)


def replayed(deal: Deal, moves: Sequence[int], steps: int) -> Rollout:
    """The same game in Python, up to the first law that it breaks."""
    rollout = Rollout(deal, Effort(0, steps))
    for index in moves:
        if not rollout.goes_on or index >= len(offered := choices(rollout.state)):
            break
        rollout.take(rollout.attempt(index), offered[index])
    return rollout
