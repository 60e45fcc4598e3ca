"""Randomises everything that one seat has not seen. From the same seed, it gives what the interpreter's does."""

from boardrules.engine.core.code import SEAT
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.kernel.random_bits import RandomBits, mix
from boardrules.engine.kernel.runtime import knowledge, known_sets, references
from boardrules.engine.kernel.runtime.dealing import deal
from boardrules.engine.kernel.runtime.lists import different, minus, union
from boardrules.engine.kernel.runtime.movement import by_design
from boardrules.engine.kernel.runtime.secrets import any_hidden_from, hidden_from, mark_secret, tracking
from boardrules.engine.kernel.runtime.state import (
    PASS,
    Frame,
    Tracking,
    design_back,
    is_loose,
    knows,
    loose,
    note_anything_changed,
    pieces_in,
    position,
)
from boardrules.engine.kernel.runtime.tables import ACTION, INNER, PHRASE, SEAL, cells, designs, game, places
from boardrules.engine.kernel.subset import finished, static
from boardrules.engine.state.position import TRACKED

_MOST_DEALS = 20

random = static(RandomBits)


def resample(seat: int, seed: int) -> None:
    """The seed becomes the position's. The decision that it waits for has to be asked again."""
    position.seed, position.measures = seed, ()
    for stream in range(len(position.draws)):
        position.draws[stream] = 0
    random.origin, random.count = mix(seed ^ game.resampling_digest), 1
    before = tuple(position.design)
    _redeal(seat)
    note_anything_changed()
    _rebuild_knowledge(seat)
    if game.has_known_sets and position.known_sets:
        _rebuild_known_sets(seat)
    if game.has_tracking and position.tracked:
        _redraw_references(seat, before)
    _redraw_secrets(seat)
    note_anything_changed()
    if game.has_sealed_choices and position.sealed:
        _redraw_sealed(seat)
    for depth in range(position.depth):
        frame = position.frames[depth]
        routine = frame.routine
        if game.has_secret_texts and frame.values[SEAT] != seat and not routine.has_secrets and _is_secret(depth):
            assert routine.mark_picks
            routine.mark_picks(frame, seat)
        assert routine.redraw
        routine.redraw(frame, position.frames[depth + 1] if depth + 1 < position.depth else None, seat)


def _pick(things: tuple[Datum, ...]) -> Datum:
    return things[random.below(len(things))]


def _redeal(seat: int) -> None:
    position.hints = tuple(hint for hint in position.hints if hint.audience >> seat & 1)
    dealt, deals = deal(seat, random), 1
    while game.has_hints and dealt is None and deals <= _MOST_DEALS:
        if deals == _MOST_DEALS:
            position.known_sets = ()
        dealt, deals = deal(seat, random), deals + 1
    assert dealt is not None
    for piece, design in enumerate(dealt):
        position.design[piece] = design
    for spot in places:
        if not spot.watchers >> seat & 1 and len(unordered := loose(spot.index)) > 1:
            pile, top = position.piles[spot.index], position.tops[spot.index]
            position.piles[spot.index] = pile[:top] + by_design(unordered) + pile[top + len(unordered) :]
    if game.has_piece_hooks:
        position.live = tuple(
            piece for piece, its in enumerate(dealt) if places[position.where[piece]].zone in designs[its].active_zones
        )


def _rebuild_knowledge(seat: int) -> None:
    for spot in places:
        place = spot.index
        shown = tuple(piece for piece in position.shown if position.where[piece] == place)
        if not (position.known[place] or shown):
            continue
        common = knowledge.known_in(place, game.seats)
        for other in range(game.seats):
            if other != seat and not spot.watchers >> other & 1:
                pointed = [piece for piece in shown if knows(other, piece)]
                fixed = knowledge.designs_of([piece for piece in pointed if not is_loose(piece)])
                among_loose = knowledge.designs_of([piece for piece in pointed if is_loose(piece)])
                knowledge.set_least(place, other, union(minus(common, fixed), among_loose))


def _rebuild_known_sets(seat: int) -> None:
    common = [known for known in position.known_sets if known.observer == game.seats]
    position.known_sets = (
        *(known for known in position.known_sets if known.observer == seat),
        *(
            known._replace(observer=other, settled_in=-1)
            for other in range(game.seats + 1)
            if other != seat
            for known in common
        ),
    )
    known_sets.update()


def _tracked_names() -> list[tuple[Frame, int]]:
    frames = [position.frames[depth] for depth in range(position.depth)]
    return [
        (frame, local)
        for frame in frames
        for local, observers in sorted(frame.secrets)
        if observers & TRACKED and local in frame.routine.references
    ]


def _could_mean(other: int, seat: int, unmarked: bool) -> bool:
    return not (places[position.where[other]].watchers >> seat & 1 if unmarked else knows(seat, other))


def _as_public(mask: Observers, seat: int) -> Observers:
    """The others come to know what the public does."""
    return mask & 1 << seat | (game.everyone ^ 1 << seat) * (mask >> game.seats)


def _redraw_references(seat: int, before: Numbers) -> None:
    named = tuple(piece for frame, local in _tracked_names() for piece in pieces_in(frame.values[local]))
    tracked = [known for piece in different(references.held() + named) if (known := tracking(piece))]
    unmarked = references.unmarked()
    mixed = [one for one in tracked if one.mixed >> seat & 1 and _could_mean(one.piece, seat, one.piece in unmarked)]
    taken = [one.piece for one in tracked if one not in mixed]
    targets: list[tuple[int, int]] = []
    for known in sorted(mixed, key=lambda one: (~one.named >> seat & 1, one.lost >> seat & 1)):
        piece, back = known.piece, designs[before[known.piece]].back
        found = tuple(other for pile in position.piles for other in pile if design_back(other) == back)
        found = tuple(other for other in found if other not in taken and _could_mean(other, seat, piece in unmarked))
        if not known.lost >> seat & 1:
            found = tuple(other for other in found if position.where[other] == position.where[piece])
        if known.named >> seat & 1:
            found = tuple(other for other in found if position.design[other] == before[piece]) or found
        taken.append(_pick(tuple(other for other in found if position.where[other] != BOX) or found or (piece,)))
        targets.append((piece, taken[-1]))
        masks = (_as_public(known.named, seat), _as_public(known.mixed, seat), _as_public(known.lost, seat))
        references.set_tracking(Tracking(piece, masks[0], masks[1], masks[2]))
    _redirect(finished(targets))
    for _, target in targets:
        references.track(target)


def _target(value: Datum, targets: tuple[tuple[int, int], ...]) -> Datum:
    if isinstance(value, tuple):
        return tuple(_target(one, targets) for one in value)
    return next((target for piece, target in targets if piece == value), value)


def _redirect(targets: tuple[tuple[int, int], ...]) -> None:
    for cell in game.piece_variables:
        position.cells[cell] = _target(position.cells[cell], targets)
    lasting = list(position.lasting)
    for at, one in enumerate(position.lasting):
        for reference in one.hook.references:
            value = _target(references.value_of(one, reference), targets)
            lasting[at] = references.with_value(lasting[at], reference.capture, value)
    position.lasting = finished(lasting)
    spent = [use._replace(piece=_target(use.piece, targets)) for use in position.spent]
    position.spent = different(finished(sorted(spent)))
    for frame, local in _tracked_names():
        frame.values[local] = _target(frame.values[local], targets)
    moved = [known for known in position.tracked if any(piece == known.piece for piece, _ in targets)]
    position.tracked = tuple(known for known in position.tracked if known not in moved)
    for known in moved:
        references.set_tracking(known._replace(piece=_target(known.piece, targets)))


def _redraw_secrets(seat: int) -> None:
    for index in game.secret_cells:
        cell = cells[index]
        if not cell.watchers >> seat & 1:
            assert not cell.counts or cell.high - cell.low + 1 > 0
            position.cells[index] = (
                cell.low + random.below(cell.high - cell.low + 1) if cell.counts else _pick(cell.possible)
            )


def _redraw_sealed(seat: int) -> None:
    for depth in range(position.depth):
        frame = position.frames[depth]
        for pc, ask in enumerate(frame.routine.code[: frame.pc + 1]):
            if ask.offers and ask.mode == SEAL:
                position.sealed = tuple(
                    (other, key if other == seat else _redrawn_answer(frame, pc, other, key))
                    for other, key in position.sealed
                )


def _redrawn_answer(frame: Frame, pc: int, seat: int, key: Datum) -> Datum:
    ask = frame.routine.code[pc]
    whole = pc == frame.pc or ask.secret
    if not (whole or (key != PASS and ask.offers[key[0]].secret)):
        return key
    assert frame.routine.options
    keys = frame.routine.options(frame, pc, seat) or (PASS,)
    return _pick(tuple(other for other in keys if whole or (other != PASS and other[0] == key[0])) or (key,))


def _is_secret(depth: int) -> bool:
    for outer in range(depth, -1, -1):
        frame = position.frames[outer]
        if frame.routine.code[frame.pc].secret:
            return True
        if frame.routine.role not in (PHRASE, ACTION, INNER):
            break
    return False


def mark_pick(frame: Frame, pc: int, local: int, seat: int) -> None:
    """Here and below, `pc` is the instruction that gave the local its value, if the frame has come so far."""
    if pc < frame.pc:
        mark_secret(frame, local, hidden_from(frame, local) | 1 << seat)


def mark_derived(frame: Frame, pc: int, local: int, read: Numbers, seat: int) -> None:
    if any_hidden_from(frame, read) >> seat & 1:
        mark_pick(frame, pc, local, seat)


def is_unknown(frame: Frame, pc: int, local: int, seat: int) -> bool:
    if pc >= frame.pc:
        return False
    return hidden_from(frame, local) >> seat & 1 != 0


def is_hidden_argument(callee: Frame, routine: int, local: int, seat: int) -> bool:
    if callee.routine.index != routine:
        return False
    return hidden_from(callee, local) >> seat & 1 != 0


def pick_again(frame: Frame, local: int, among: tuple[Datum, ...], is_piece: bool, seat: int) -> bool:
    if not among or (is_piece and not _could_be_another(frame.values[local], among, seat)):
        return False
    frame.values[local] = _pick(among)
    return True


def _could_be_another(piece: int, among: Numbers, seat: int) -> bool:
    if piece == NOTHING or piece not in among:
        return False
    return places[position.where[piece]].watchers >> seat & 1 != 0 or not (is_loose(piece) or knows(seat, piece))
