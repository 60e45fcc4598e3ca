"""Who wins together, and who has won."""

from typing import NamedTuple, TypeAlias

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.lists import first_indices
from boardrules.engine.kernel.runtime.state import machine, position
from boardrules.engine.kernel.runtime.tables import game

Standings: TypeAlias = tuple[Numbers, ...]
"""By seat, and higher is better."""


class Ranking(NamedTuple):
    """All that a `Result` is made from."""

    standings: Standings
    scores: Numbers
    """Empty in a game without a score."""
    lost: bool
    teams: Numbers


def lineup() -> Numbers:
    """For each seat, the first seat of its team. It is empty in a game without teams."""
    if not game.has_teams:
        return ()
    if game.team_key is None:
        return tuple(seat if seat >= game.players else 0 for seat in range(game.seats))
    keys = [game.team_key(seat, NOTHING, 0) for seat in range(game.seats)]
    return first_indices(
        [(key, seat if game.may_play_alone and key == NOTHING else 0) for seat, key in enumerate(keys)]
    )


def team_of(seat: int) -> Numbers:
    teams = lineup()
    if seat == NOTHING or not teams:
        return () if seat == NOTHING else (seat,)
    return tuple(other for other, team in enumerate(teams) if team == teams[seat])


def with_partners(seats: Numbers) -> Numbers:
    teams = lineup()
    return tuple(other for other, team in enumerate(teams) if any(teams[seat] == team for seat in seats))


def _standing(seat: int) -> Numbers:
    if seat in position.winners:
        return (1,)
    return (0, *(key.value(seat, NOTHING, 0) * key.sign for key in game.ranking))


def standings(teams: Numbers) -> Standings:
    """A team stands where its best member does."""
    own = tuple(_standing(seat) for seat in range(game.seats))
    if not game.has_teams:
        return own
    return tuple(max(one for one, other in zip(own, teams, strict=True) if other == team) for team in teams)


def outcome_in(found: Standings, seat: int) -> int:
    if NOTHING in position.winners:
        return -1
    if all(one == found[0] for one in found):
        return found[seat][0]
    return -1 if any(one > found[seat] for one in found) else 1


def outcome(seat: int) -> int:
    found = standings(lineup())
    return 0 if seat == NOTHING else outcome_in(found, seat)


def ranking() -> Ranking:
    machine.evaluations = 0
    teams = lineup()
    found = standings(teams)
    scores = tuple(game.score(seat, NOTHING, 0) for seat in range(game.seats)) if game.score is not None else ()
    return Ranking(found, scores, NOTHING in position.winners, teams)
