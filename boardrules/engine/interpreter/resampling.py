"""Resampling: randomises everything that one seat has not seen.

Pieces stay where they are and trade designs. Everything is taken in an order that the seat could work out
for itself, so the outcome depends on the seed and on what it knows, never on what was really hidden.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from boardrules.engine.core.code import PARAMETERS, SEAT, Ask, Asking, Assign, Call, Draw, Expr, Instruction, Local
from boardrules.engine.core.model import BOX, OWNER, Holding
from boardrules.engine.core.types import NOTHING, Datum, Kind, Numbers, Observers
from boardrules.engine.interpreter import choices
from boardrules.engine.interpreter.chance import digest, random_below
from boardrules.engine.interpreter.hinted_deals import HintedDeal
from boardrules.engine.state import hints, knowledge, known_sets, references
from boardrules.engine.state.equivalence import named_pieces
from boardrules.engine.state.machine import Frame, Machine, pieces_in
from boardrules.engine.state.position import KnownSet, OfferKey, Tracking, hidden_from, marked

_Thing = TypeVar("_Thing")
_Appearance = tuple[int, int]
"""The back and the owner of a piece."""
_Confined = dict[int, Numbers]
"""For each piece that was dealt a design which the seat knows to be among certain pieces, those pieces."""
_MOST_DEALS = 20


class _Group(NamedTuple):
    """The pieces of one place that look alike to a seat, and the designs that it knows to be among them."""

    appearance: _Appearance
    pieces: list[int]
    known: list[int]


class _Random:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._count = 0

    def below(self, limit: int) -> int:
        self._count += 1
        return random_below(limit, self._seed, "resampling", self._count)

    def pick(self, things: Sequence[_Thing]) -> _Thing:
        return things[self.below(len(things))]

    def take(self, things: list[_Thing]) -> _Thing:
        return things.pop(self.below(len(things)))


def resample(machine: Machine, seat: int, seed: int, attempt: int = 0) -> None:
    resample_from(machine, seat, digest(f"resampled {seed}") ^ attempt)


def resample_from(machine: Machine, seat: int, bits: int) -> None:
    """The 64 bits decide the deal, and become the position's seed."""
    position = machine.position
    position.seed, position.draws, position.forced = bits, {}, ()
    position.measures = ()
    random = _Random(position.seed)
    before = position.design
    _redeal(machine, seat, random)
    _rebuild_knowledge(machine, seat)
    if position.known_sets:
        _rebuild_known_sets(machine, seat)
    if position.tracked:
        _redraw_references(machine, seat, before, random)
    _redraw_secrets(machine, seat, random)
    _redraw_sealed(machine, seat, random)
    for depth, (frame, callee) in enumerate(zip_longest(machine.frames, machine.frames[1:])):
        if frame.values[SEAT] != seat and not frame.routine.secret and machine.is_secret(depth):
            _mark_picks(frame, seat)
        _redraw_locals(machine, frame, callee, seat, random)
        frame.cause = NOTHING


def _redeal(machine: Machine, seat: int, random: _Random) -> None:
    position = machine.position
    position.hints = tuple(hint for hint in position.hints if hint.audience >> seat & 1)
    design = next((one for _ in range(_MOST_DEALS) if (one := _deal(machine, seat, random)) is not None), None)
    if design is None:
        # Only the way in which known sets were dealt can rule out the hints. Without them, the real deal is a solution.
        position.known_sets = ()
        design = _deal(machine, seat, random)
    assert design is not None
    position.design = design
    for place in position.occupied():
        if loose := machine.loose(place):
            pile, top = position.piles[place], position.ends.get(place, (0, 0))[0]
            position.piles[place] = (
                *pile[:top],
                *sorted(loose, key=design.__getitem__),
                *pile[top + len(loose) :],
            )
    position.live = machine.listening()


def _deal(machine: Machine, seat: int, random: _Random) -> Numbers | None:
    """A design for each piece, or `None` if this attempt cannot be made to agree with the seat's hints."""
    position, pointed = machine.position, _pointed_to(machine)
    design, confined = list(position.design), _Confined()
    free: dict[_Appearance, list[int]] = defaultdict(list)
    pool: dict[_Appearance, list[int]] = defaultdict(list)
    groups = []
    for place in position.occupied():
        for appearance, pieces in sorted(_unseen(machine, place, seat, pointed).items()):
            designs = sorted(design[piece] for piece in pieces)
            groups.append(_Group(appearance, pieces, _unlocated(machine, place, seat, appearance, designs)))
            pool[appearance] += designs
    unseen = [(group.appearance, piece) for group in groups for piece in group.pieces] if position.hints else []
    for known_set in position.known_sets:
        if known_set.observer == seat:
            confined |= _deal_known_set(known_set, groups, pool, design, random)
    for appearance, pieces, known in groups:
        among = tuple(pieces)
        for one in known:
            if pieces and one in pool[appearance]:
                pool[appearance].remove(one)
                piece = random.take(pieces)
                design[piece], confined[piece] = one, among
        free[appearance] += pieces
    for appearance, pieces in sorted(free.items()):
        designs = sorted(pool[appearance])
        for piece in pieces:
            design[piece] = random.take(designs)
    return _with_hints(machine, seat, unseen, design, confined, random) if unseen else tuple(design)


def _with_hints(
    machine: Machine,
    seat: int,
    unseen: list[tuple[_Appearance, int]],
    design: list[int],
    confined: _Confined,
    random: _Random,
) -> Numbers | None:
    allowed = {hint.piece: hints.could_be(machine, hint.piece, seat) for hint in machine.position.hints}
    dealt: dict[int, int] = {}
    for appearance in sorted({appearance for appearance, piece in unseen if piece in allowed}):
        pieces = [piece for its, piece in unseen if its == appearance]
        if (designs := HintedDeal(pieces, design, allowed, confined, random.below).designs()) is None:
            return None
        dealt |= designs
    return tuple(dealt.get(piece, its) for piece, its in enumerate(design))


def _deal_known_set(
    known: KnownSet, groups: list[_Group], pool: dict[_Appearance, list[int]], design: list[int], random: _Random
) -> _Confined:
    """Gives a known set's designs to its pieces, and takes both out of what is left to be dealt."""
    members = [(group, piece) for group in groups for piece in group.pieces if piece in known.pieces]
    if not members:
        return {}
    beside = {piece: tuple(other for its, other in members if its is group) for group, piece in members}
    confined = _Confined()
    left = pool[members[0][0].appearance]
    available = Counter(left)
    if len(known.designs) > len(members):
        # Some of these designs have left the set, and the seat may have learnt where they went.
        elsewhere = (group for group in groups if all(group is not holder for holder, _ in members))
        available -= Counter(one for group in elsewhere for one in group.known)
    designs = sorted((Counter(known.designs) & available).elements())
    while members and designs:
        (group, piece), one = random.take(members), random.take(designs)
        design[piece], confined[piece] = one, beside[piece]
        left.remove(one)
        group.pieces.remove(piece)
        if one in group.known:
            group.known.remove(one)
    return confined


def _rebuild_known_sets(machine: Machine, seat: int) -> None:
    """The others keep the known sets that everyone knows of."""
    position, public = machine.position, machine.layout.seats
    common = [known for known in position.known_sets if known.observer == public]
    position.known_sets = (
        *(known for known in position.known_sets if known.observer == seat),
        *(known._replace(observer=other) for other in range(public + 1) if other != seat for known in common),
    )
    known_sets.update(machine)


def _redraw_references(machine: Machine, seat: int, before: Numbers, random: _Random) -> None:
    """A reference to a piece that the seat could not point to goes to any piece that it might be."""
    position, layout = machine.position, machine.layout
    named = (piece for frame, local in references.tracked_names(machine) for piece in pieces_in(frame.values[local]))
    tracked = [piece for piece in dict.fromkeys((*references.held(machine), *named)) if piece in position.tracked]
    unmarked = references.unmarked(machine)

    def could_mean(piece: int, other: int) -> bool:
        """Whether, for all that the seat sees of the other piece, it could be the one that is referred to."""
        sight = layout.places[position.where[other]].watchers if piece in unmarked else machine.knowers(other)
        return not sight >> seat & 1

    mixed = [piece for piece in tracked if position.tracked[piece].mixed >> seat & 1 and could_mean(piece, piece)]
    taken = set(tracked) - set(mixed)
    targets, others = dict[int, int](), layout.everyone ^ 1 << seat
    # Those of which more is known go first, so that the others cannot take their only places.
    for piece in sorted(mixed, key=lambda one: [mask >> seat & 1 for mask in _doubts(position.tracked[one])]):
        known, alike = position.tracked[piece], machine.program.same_back[before[piece]]
        found = [other for other in position.pieces() if position.design[other] in alike]
        found = [other for other in found if other not in taken and could_mean(piece, other)]
        if not known.lost >> seat & 1:
            found = [other for other in found if position.where[other] == position.where[piece]]
        if known.named >> seat & 1:
            found = [other for other in found if position.design[other] == before[piece]] or found
        targets[piece] = random.pick([other for other in found if position.where[other] != BOX] or found or [piece])
        taken.add(targets[piece])
        position.tracked[piece] = Tracking(*(mask & 1 << seat | others * (mask >> layout.seats) for mask in known))
    references.redirect(machine, targets)
    references.track(machine, targets.values())


def _doubts(known: Tracking) -> tuple[Observers, Observers]:
    return ~known.named, known.lost


def _pointed_to(machine: Machine) -> dict[int, int]:
    """The pieces that something in play refers to, numbered in an order that does not depend on their designs."""
    pieces = [frame.values[local] for frame in machine.frames for local in frame.routine.pieces]
    pieces += [machine.position.cells[cell] for cell in machine.layout.piece_variables]
    pieces += [
        piece for lasting in machine.position.lasting for piece in (lasting.this, *named_pieces(machine, lasting))
    ]
    return {piece: rank for rank, piece in enumerate(dict.fromkeys(pieces))}


def _unseen(machine: Machine, place: int, seat: int, pointed: dict[int, int]) -> dict[_Appearance, list[int]]:
    def order(piece: int) -> tuple[int, list[Datum]]:
        if not machine.is_loose(piece):
            return -1, []
        cells = machine.layout.held_cells.get((Holding.PIECE, piece), ())
        return pointed.get(piece, len(pointed)), [machine.position.cells[cell] for cell in cells]

    found: dict[_Appearance, list[int]] = defaultdict(list)
    if not machine.layout.places[place].watchers >> seat & 1:
        for piece in sorted(machine.position.piles[place], key=order):
            if not machine.knowers(piece) >> seat & 1:
                found[machine.design(piece).back, machine.stored(OWNER, piece)].append(piece)
    return found


def _unlocated(machine: Machine, place: int, seat: int, appearance: _Appearance, designs: list[int]) -> list[int]:
    """The designs that a seat knows to be among some pieces that look alike, without knowing which they are."""
    position = machine.position
    counted = Counter(knowledge.least(machine, place, seat))
    for piece in position.piles[place] if counted else ():
        seen, owner = machine.knowers(piece) >> seat & 1, machine.stored(OWNER, piece)
        if (seen and machine.is_loose(piece)) or (not seen and owner < appearance[1]):
            counted[position.design[piece]] -= 1
    return sorted((counted & Counter(designs)).elements())


def _rebuild_knowledge(machine: Machine, seat: int) -> None:
    """The others keep what everyone knows, and know the new designs of whatever they can point to."""
    position, public = machine.position, machine.layout.seats
    for place in {*position.known, *(position.where[piece] for piece in position.seen)}:
        common = Counter(knowledge.known_in(machine, place, public))
        for other in machine.layout.observers(~(machine.layout.places[place].watchers | 1 << seat | 1 << public)):
            pointed = [piece for piece in position.piles[place] if machine.knowers(piece) >> other & 1]
            fixed = Counter(position.design[piece] for piece in pointed if not machine.is_loose(piece))
            shown = Counter(position.design[piece] for piece in pointed if machine.is_loose(piece))
            knowledge.set_least(machine, place, other, ((common - fixed) | shown).elements())


def _redraw_secrets(machine: Machine, seat: int, random: _Random) -> None:
    layout = machine.layout
    for index, cell in enumerate(layout.cells):
        if not cell.watchers >> seat & 1:
            low, high, _ = layout.bounds[cell.store]
            counts = machine.model.stores[cell.store].counts
            machine.position.cells[index] = (
                low + random.below(high - low + 1) if counts else random.pick(possible_values(machine, cell.store))
            )


def possible_values(machine: Machine, store: int) -> Sequence[int]:
    type = machine.model.stores[store].type
    if type.kind is Kind.DESIGN:
        found = [
            index
            for index, design in enumerate(machine.model.designs)
            if not type.members or design.type in type.members
        ]
    elif type.kind is Kind.SLOT:
        found = [
            slot
            for place in machine.layout.places
            if not type.members or place.zone in type.members
            for slot in place.slots
        ]
    else:
        found = sorted(type.members or range(machine.layout.seats if type.kind is Kind.PLAYER else 2))
    return found or [NOTHING]


def _redraw_sealed(machine: Machine, seat: int, random: _Random) -> None:
    """Redraws the others' sealed answers: all of each until they are opened, and then what is still secret of it."""
    for frame in machine.frames if machine.position.sealed else ():
        for pc, ask in enumerate(frame.routine.code[: frame.pc + 1]):
            if isinstance(ask, Ask) and ask.mode is Asking.SEAL:
                whole = pc == frame.pc or pc in frame.routine.secret
                machine.position.sealed = tuple(
                    (other, key if other == seat else _redrawn_answer(machine, ask, frame, other, key, whole, random))
                    for other, key in machine.position.sealed
                )


def _redrawn_answer(
    machine: Machine, ask: Ask, frame: Frame, seat: int, key: OfferKey, whole: bool, random: _Random
) -> OfferKey:
    if not (whole or (key and ask.offers[key[0]].secret)):
        return key
    keys: list[OfferKey] = [option.key for option in choices.options(machine, ask, frame, seat)]
    return random.pick([other for other in keys if whole or (other and key and other[0] == key[0])] or [key])


def _mark_picks(frame: Frame, seat: int) -> None:
    """Marks as secret what a phrase has chosen and drawn, which play does not do when only its caller is secret."""
    for pc, instruction in enumerate(frame.routine.code[: frame.pc]):
        locals = [local for local, _ in picks(instruction)]
        if isinstance(instruction, Assign) and hidden_from(frame.secrets, frame.routine.reads[pc]) >> seat & 1:
            locals.append(instruction.into)
        for local in locals:
            frame.secrets = marked(frame.secrets, local, hidden_from(frame.secrets, 1 << local) | 1 << seat)


def picks(instruction: Instruction) -> list[tuple[int, Expr]]:
    """Each local that an instruction has a player or chance fill, with the list that it is filled from."""
    if isinstance(instruction, Ask):
        return [(parameter.local, parameter.among) for offer in instruction.offers for parameter in offer.parameters]
    return [(instruction.into, instruction.among)] if isinstance(instruction, Draw) else []


def _redraw_locals(machine: Machine, frame: Frame, callee: Frame | None, seat: int, random: _Random) -> None:
    """Names for what the seat does not know are worked out again, where it is plain how they came about."""
    unknown = {local for local, observers in frame.secrets if observers >> seat & 1}
    code, pieces, repicked = frame.routine.code, frame.routine.pieces, set[int]()
    picked = {local for instruction in code for local, _ in picks(instruction)} if unknown else set()
    for instruction in code[: frame.pc] if unknown else ():
        if isinstance(instruction, Assign) and instruction.into in unknown - picked:
            copied = isinstance(instruction.value, Local) and instruction.value.index in repicked
            once = sum(isinstance(other, Assign) and other.into == instruction.into for other in code) == 1
            if once and (copied or instruction.into not in pieces):
                frame.values[instruction.into] = machine.evaluate(instruction.value, frame.values)
        for local, source in picks(instruction):
            among = machine.evaluate(source, frame.values) if local in unknown else ()
            is_piece = local in pieces or (isinstance(instruction, Draw) and instruction.type.kind is Kind.PIECE)
            if among and (not is_piece or _could_be_another(machine, frame.values[local], among, seat)):
                frame.values[local] = random.pick(among)
                repicked.add(local)
    if callee and isinstance(call := code[frame.pc], Call) and call.routine == callee.index:
        for local, arg in enumerate(call.args, PARAMETERS):
            if not hidden_from(callee.secrets, 1 << local) >> seat & 1:
                continue
            if local not in callee.routine.pieces or isinstance(arg, Local):
                callee.values[local] = machine.evaluate(arg, frame.values)


def _could_be_another(machine: Machine, piece: int, among: Sequence[int], seat: int) -> bool:
    """Whether a piece that was picked in secret has done nothing since to stand out from the others."""
    if piece not in among:
        return False
    watchers = machine.layout.places[machine.position.where[piece]].watchers
    return bool(watchers >> seat & 1) or not (machine.is_loose(piece) or machine.knowers(piece) >> seat & 1)
