"""Deals new designs to the pieces that a seat has not seen, in agreement with all that it knows of them."""

from typing import NamedTuple

from attrs import define

from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.runtime.knowledge import designs_of, least
from boardrules.engine.kernel.runtime.lists import common, different, minus
from boardrules.engine.kernel.runtime.state import KnownSet, design_back, is_loose, knows, owner, position
from boardrules.engine.kernel.runtime.tables import game, pieces, places
from boardrules.engine.kernel.subset import finished

_SWAPS = 24


@define(eq=False)
class _Pool:
    """The designs that are left to be dealt to the pieces of one appearance, and the pieces that may get any."""

    appearance: int
    designs: list[int]
    free: list[int]
    unseen: list[int]


class _Group(NamedTuple):
    """The pieces of one place that look alike to a seat, and the designs that it knows to be among them."""

    pool: _Pool
    pieces: list[int]
    known: list[int]


@define(eq=False)
class Deal:
    seat: int
    random: RandomBits
    design: list[int]
    confined: list[Numbers]
    """For each piece that was dealt a design which the seat knows to be among certain pieces, those pieces."""

    def take(self, things: list[int]) -> int:
        return things.pop(self.random.below(len(things)))


def _appearance(piece: int) -> int:
    return design_back(piece) * (game.seats + 1) + owner(piece) + 1


def _pointed_to() -> Numbers:
    frames = [position.frames[depth] for depth in range(position.depth)]
    found: list[int] = [frame.values[local] for frame in frames for local in frame.routine.pieces]
    found += [position.cells[cell] for cell in game.piece_variables]
    for lasting in position.lasting:
        found += [lasting.this, *(lasting.captured[capture] for capture in lasting.hook.named_captures)]
    return different(finished(found))


def _order(piece: int, pointed: Numbers) -> Datum:
    if not is_loose(piece):
        return NOTHING, ()
    rank = pointed.index(piece) if piece in pointed else len(pointed)
    return rank, tuple(position.cells[cell] for cell in pieces[piece].cells)


def _unseen(place: int, seat: int, pointed: Numbers) -> list[int]:
    found = [piece for piece in position.piles[place] if not knows(seat, piece)]
    plain = not position.bottoms[place] and not any(piece in pointed or pieces[piece].marked for piece in found)
    return found if plain else sorted(found, key=lambda piece: _order(piece, pointed))


def _unlocated(place: int, seat: int, alike: list[int], designs: Numbers) -> list[int]:
    counted, holder = least(place, seat), owner(alike[0])
    if not counted:
        return []
    pile = position.piles[place]
    located = [piece for piece in pile if (is_loose(piece) if knows(seat, piece) else owner(piece) < holder)]
    return list(common(minus(counted, designs_of(located)), designs))


def _pool(pools: list[_Pool], appearance: int) -> _Pool:
    for pool in pools:
        if pool.appearance == appearance:
            return pool
    pools.append(_Pool(appearance, [], [], []))
    return pools[-1]


def _groups(seat: int, pools: list[_Pool]) -> list[_Group]:
    pointed = _pointed_to()
    groups: list[_Group] = []
    for spot in places:
        if spot.watchers >> seat & 1 or not position.piles[spot.index]:
            continue
        unseen = _unseen(spot.index, seat, pointed)
        while unseen:
            appearance = min(_appearance(piece) for piece in unseen)
            alike = [piece for piece in unseen if _appearance(piece) == appearance]
            unseen = [piece for piece in unseen if _appearance(piece) != appearance]
            pool, designs = _pool(pools, appearance), designs_of(alike)
            groups.append(_Group(pool, alike, _unlocated(spot.index, seat, alike, designs)))
            pool.designs += designs
            pool.unseen += alike
    return groups


def deal(seat: int, random: RandomBits) -> list[int] | None:
    """A design for each piece, or `None` if this attempt cannot be made to agree with the seat's hints."""
    pools: list[_Pool] = []
    groups, nowhere = _groups(seat, pools), position.shown[:0]
    made = Deal(seat, random, list(position.design), [nowhere] * (len(position.design) * game.has_hints))
    for known_set in position.known_sets if game.has_known_sets else ():
        if known_set.observer == seat:
            _deal_known_set(made, known_set, groups)
    for group in groups:
        among = tuple(group.pieces)
        for one in group.known:
            if group.pieces and one in group.pool.designs:
                group.pool.designs.remove(one)
                _give(made, made.take(group.pieces), one, among)
        group.pool.free += group.pieces
    pools = sorted(pools, key=lambda pool: pool.appearance)
    for pool in pools:
        designs = sorted(pool.designs)
        for piece in pool.free:
            made.design[piece] = made.take(designs)
    return None if game.has_hints and not all(_fit_hints(made, pool.unseen) for pool in pools) else made.design


def _give(made: Deal, piece: int, design: int, among: Numbers) -> None:
    made.design[piece] = design
    if game.has_hints:
        made.confined[piece] = among


def _deal_known_set(made: Deal, known: KnownSet, groups: list[_Group]) -> None:
    members = [(at, piece) for at, group in enumerate(groups) for piece in group.pieces if piece in known.pieces]
    if not members:
        return
    beside = [tuple(piece for its, piece in members if its == at) for at in range(len(groups))]
    left = groups[members[0][0]].pool.designs
    available = finished(sorted(left))
    if len(known.designs) > len(members):
        elsewhere = [one for at, group in enumerate(groups) if not beside[at] for one in group.known]
        available = minus(available, sorted(elsewhere))
    designs = list(common(known.designs, available))
    while members and designs:
        at, piece = members.pop(made.random.below(len(members)))
        one = made.take(designs)
        _give(made, piece, one, beside[at])
        left.remove(one)
        groups[at].pieces.remove(piece)
        if one in groups[at].known:
            groups[at].known.remove(one)


def _is_hinted(piece: int) -> bool:
    return any(hint.piece == piece for hint in position.hints)


def _fits(made: Deal, piece: int, copy: int) -> bool:
    """A copy goes by the piece that it was first dealt to. Only the seat's own hints are left in the position."""
    allowed = all(made.design[copy] in hint.designs for hint in position.hints if hint.piece == piece)
    return allowed and (not made.confined[copy] or piece in made.confined[copy])


def _fit_hints(made: Deal, alike: list[int]) -> bool:
    """Rearranges the deal to some pieces as a bipartite matching, and evens out its bias by random swaps."""
    hinted = [piece for piece in alike if _is_hinted(piece)]
    if not hinted:
        return True
    holder = [NOTHING] * len(made.design)
    for piece in alike:
        holder[piece] = piece if _fits(made, piece, piece) else NOTHING
    if not all(_augment(made, alike, holder, piece) for piece in alike if not _fits(made, piece, piece)):
        return False
    held = [NOTHING] * len(made.design)
    for copy in alike:
        held[holder[copy]] = copy
    for piece in hinted * _SWAPS:
        other = alike[made.random.below(len(alike))]
        if _fits(made, piece, held[other]) and _fits(made, other, held[piece]):
            held[piece], held[other] = held[other], held[piece]
    for piece, design in zip(alike, [made.design[held[piece]] for piece in alike], strict=True):
        made.design[piece] = design
    return True


def _augment(made: Deal, alike: list[int], holder: list[int], start: int) -> bool:
    copies = sorted(alike, key=lambda _: made.random.below(1 << 30))
    free = [copy for copy in copies if holder[copy] == NOTHING]
    gives, gives_to = [NOTHING] * len(holder), [NOTHING] * len(holder)
    waiting = [start]
    for piece in waiting:
        if (found := next((copy for copy in free if _fits(made, piece, copy)), NOTHING)) != NOTHING:
            holder[found] = taker = piece
            while taker != start:
                copy, taker = gives[taker], gives_to[taker]
                holder[copy] = taker
            return True
        for copy in copies:
            if holder[copy] != NOTHING and gives[holder[copy]] == NOTHING and _fits(made, piece, copy):
                gives[holder[copy]], gives_to[holder[copy]] = copy, piece
                waiting.append(holder[copy])
    return False
