"""Who won."""

from attrs import frozen

from boardrules.core.types import NOTHING
from boardrules.engine.table import Table


@frozen
class Result:
    """How a game ended. Automatic players take places, so a game may end with no winner among the seats."""

    scores: tuple[int, ...]
    """By seat."""
    places: tuple[int, ...]
    """By seat, from 1. Players who are equal on every key share a place."""
    winners: tuple[int, ...]
    decided_by: str | None
    """The ranking key that parted the winners from the next best, if anyone came lower."""
    automatic_scores: tuple[int, ...] = ()
    automatic_places: tuple[int, ...] = ()


def _standings(table: Table) -> list[tuple[int, ...]]:
    def standing(seat: int) -> tuple[int, ...]:
        if seat in table.position.winners:
            return (1,)
        return (0, *(table.use(key.value, seat) * (1 if key.high else -1) for key in table.model.ranking))

    return [standing(seat) for seat in range(table.layout.seats)]


def outcome(table: Table, seat: int) -> int:
    standings = _standings(table)
    if seat == NOTHING or len(set(standings)) == 1:
        return int(seat in table.position.winners)
    return 1 if standings[seat] == max(standings) else -1


def result(table: Table) -> Result:
    model, players, standings = table.model, table.layout.players, _standings(table)
    places = tuple(1 + sum(other > own for other in standings) for own in standings)
    seats = range(table.layout.seats)
    scores = tuple(outcome(table, seat) if model.score is None else int(table.use(model.score, seat)) for seat in seats)
    best, *lower = sorted(set(standings), reverse=True)
    keys = zip(("an outright win", *(key.name for key in model.ranking)), best, lower[0] if lower else (), strict=False)
    decided_by = next((name for name, one, other in keys if one != other), None)
    winners = tuple(seat for seat in range(players) if places[seat] == 1)
    return Result(scores[:players], places[:players], winners, decided_by, scores[players:], places[players:])
