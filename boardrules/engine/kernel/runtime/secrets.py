"""Which locals were worked out from something hidden, and from whom."""

from boardrules.engine.core.types import Numbers, Observers
from boardrules.engine.kernel.runtime.state import Frame, Secret, Tracking, knowers, pieces_in, position
from boardrules.engine.kernel.runtime.tables import game
from boardrules.engine.kernel.subset import inline
from boardrules.engine.state.position import TRACKED


def hidden_from(frame: Frame, local: int) -> Observers:
    return next((secret.observers for secret in frame.secrets if secret.local == local), 0)


def any_hidden_from(frame: Frame, locals: Numbers) -> Observers:
    hidden = 0
    for secret in frame.secrets:
        if secret.local in locals:
            hidden |= secret.observers
    return hidden


@inline
def mark_secret(frame: Frame, local: int, observers: Observers) -> None:
    """One local is now hidden from exactly these observers."""
    if observers | len(frame.secrets):
        _mark(frame, local, observers)


def _mark(frame: Frame, local: int, observers: Observers) -> None:
    if hidden_from(frame, local):
        frame.secrets = tuple(secret for secret in frame.secrets if secret.local != local)
    if observers:
        frame.secrets += (Secret(local, observers),)


def tracking(piece: int) -> Tracking | None:
    for known in position.tracked:
        if known.piece == piece:
            return known
    return None


def lost_to(piece: int) -> Observers:
    known = tracking(piece)
    return known.lost & ~knowers(piece) if known else 0


def names_lost_to(frame: Frame, locals: Numbers) -> Observers:
    lost = 0
    for local, observers in frame.secrets if game.has_tracking else ():
        if observers & TRACKED and local in locals and local in frame.routine.references:
            for piece in pieces_in(frame.values[local]):
                lost |= lost_to(piece)
    return lost


def unknown_to(frame: Frame, locals: Numbers) -> Observers:
    """Those who could not work out a value from some locals."""
    return _unknown_to(frame, locals) if frame.secrets else 0


def _unknown_to(frame: Frame, locals: Numbers) -> Observers:
    hidden = any_hidden_from(frame, locals)
    return hidden | names_lost_to(frame, locals) if hidden & TRACKED else hidden
