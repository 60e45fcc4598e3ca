"""Players and phases."""

from boardrules.engine.core.types import NOTHING, Numbers
from boardrules.engine.kernel.runtime.changes import running_rotation
from boardrules.engine.kernel.runtime.listeners import Occasion, bindings, is_listened_to, listeners
from boardrules.engine.kernel.runtime.lists import different
from boardrules.engine.kernel.runtime.state import is_eliminated, position
from boardrules.engine.kernel.runtime.tables import game
from boardrules.engine.kernel.subset import mark, release


def players_from(first: int) -> Numbers:
    return _remaining(game.clockwise[max(first, 0)]) if game.can_eliminate else game.clockwise[max(first, 0)]


def _remaining(seats: Numbers) -> Numbers:
    return tuple(seat for seat in seats if not is_eliminated(seat))


def players() -> Numbers:
    return players_from(0)


def _neighbour(seat: int, direction: int) -> int:
    for step in range(1, 0 if seat == NOTHING else game.seats + 1):
        if not is_eliminated(other := (seat + direction * step) % game.seats):
            return other
    return NOTHING


def player_after(seat: int) -> int:
    return _neighbour(seat, 1)


def player_before(seat: int) -> int:
    return _neighbour(seat, -1)


def seat_numbered(number: int) -> int:
    return number if 0 <= number < game.seats else NOTHING


def anyone_left(seats: Numbers) -> bool:
    return not all(is_eliminated(seat) for seat in seats)


def turns_taken() -> int:
    rotation = running_rotation()
    return int(position.cells[rotation.turn]) - 1 if rotation else 0


def still_in() -> Numbers:
    rotation = running_rotation()
    return _remaining(different(position.cells[rotation.order])) if rotation else ()


def decided() -> bool:
    return len(position.winners) > 0


def _meets(seat: int, only_wins: bool) -> bool:
    """Whether a player meets a `whenever`."""
    used = mark()
    occasion = Occasion(game.settling, seat, (1,))
    met = any((one.hook.wins or not only_wins) and bindings(one, occasion) is not None for one in listeners(occasion))
    release(used)
    return met


def unsettled() -> bool:
    return game.settling.heard and is_listened_to(game.settling) and _anyone_meets()


def _anyone_meets() -> bool:
    return any(_meets(seat, False) for seat in players())


def contenders() -> Numbers:
    return tuple(seat for seat in players() if _meets(seat, True))
