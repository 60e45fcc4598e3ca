"""What observers have been told about pieces that they cannot see."""

from boardrules.engine.core.types import NOTHING, Numbers, Observers
from boardrules.engine.kernel.runtime.lists import common, different
from boardrules.engine.kernel.runtime.state import count_evaluations, design_back, is_loose, knowers, loose, position
from boardrules.engine.kernel.runtime.tables import designs, game, places
from boardrules.engine.kernel.subset import finished
from boardrules.engine.state.machine import Fault
from boardrules.engine.state.position import Hint


def _stands_apart(piece: int) -> bool:
    if not is_loose(piece):
        return True
    return sum(design_back(other) == design_back(piece) for other in loose(position.where[piece])) == 1


def tell(some: Numbers, asked: Numbers, audience: Observers) -> int:
    told = tuple(piece for piece in different(some) if piece != NOTHING)
    count_evaluations(len(told))
    for piece in told:
        if audience & ~places[position.where[piece]].watchers and not _stands_apart(piece):
            raise Fault("a hint cannot point to a piece that lies in no order")
        back, answer = design_back(piece), position.design[piece] in asked
        fits = tuple(one.index for one in designs if one.back == back and one.homes and (one.index in asked) == answer)
        _add(piece, audience, fits)
    update()
    return len(told)


def _add(piece: int, audience: Observers, fits: Numbers) -> None:
    kept: list[Hint] = []
    for hint in position.hints:
        if hint.piece == piece and hint.audience == audience:
            fits = common(fits, hint.designs)
        else:
            kept.append(hint)
    kept.append(Hint(piece, audience, fits))
    position.hints = finished(sorted(kept))


def update() -> None:
    position.hints = tuple(
        hint for hint in position.hints if knowers(hint.piece) != game.everyone and _stands_apart(hint.piece)
    )
