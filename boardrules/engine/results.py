"""Who won."""

from attrs import frozen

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


def result(table: Table) -> Result:
    model, seats, players = table.model, range(table.layout.seats), table.layout.players
    keys = [tuple(table.use(key.value, seat) * (1 if key.high else -1) for key in model.ranking) for seat in seats]
    places = [1 + sum(other > own for other in keys) for own in keys]
    scores = [0 if model.score is None else int(table.use(model.score, seat)) for seat in seats]
    best, *lower = sorted(set(keys), reverse=True)
    parted = (
        (key.name for key, one, other in zip(model.ranking, best, lower[0], strict=True) if one != other)
        if lower
        else ()
    )
    winners = tuple(seat for seat in range(players) if places[seat] == 1)
    return Result(
        tuple(scores[:players]),
        tuple(places[:players]),
        winners,
        next(iter(parted), None),
        tuple(scores[players:]),
    )
