"""Which values are the same for all purposes, so that they make one move."""

from collections.abc import Sequence

from boardrules.engine.core.types import NOTHING, Datum, Numbers
from boardrules.engine.kernel.runtime.lists import first_indices
from boardrules.engine.kernel.runtime.state import contents, design_back, is_loose, knowers, knows, position
from boardrules.engine.kernel.runtime.tables import A_PIECE, AN_ABILITY, PLAIN, cells, clauses, game, pieces
from boardrules.engine.kernel.subset import finished, inline

_HOLDER_BITS = 24
_PLACE_BITS = 32


def ability_value(clause: int, holder: int) -> int:
    return (clause << _HOLDER_BITS) + holder


def clause_of(ability: int) -> int:
    return ability >> _HOLDER_BITS


def holder_of(ability: int) -> int:
    return ability & (1 << _HOLDER_BITS) - 1


def _singled_out(apart: Numbers) -> Numbers:
    if not (game.piece_variables or (game.has_limits and position.spent) or position.lasting):
        return apart
    found = [*apart, *(position.cells[cell] for cell in game.piece_variables), *(use.piece for use in position.spent)]
    for lasting in position.lasting if game.has_lasting_hooks else ():
        found += [lasting.captured[capture] for capture in lasting.hook.named_captures]
        found += [piece for capture in lasting.hook.listed_captures for piece in lasting.captured[capture]]
        if lasting.hook.this_is_piece:
            found.append(lasting.this)
    return finished(found)


@inline
def move_keys(values: tuple[Datum, ...], kind: int, observer: int, apart: Numbers) -> tuple[Datum, ...]:
    """A key for each value, which is equal for those that an observer could swap for each other."""
    if kind == PLAIN:
        return values
    special = _singled_out(apart)
    if kind == AN_ABILITY:
        return tuple(_ability_key(value, observer, special) for value in values)
    return tuple(_piece_key(value, observer, special) for value in values)


def _is_by_back(key: Datum) -> bool:
    return not isinstance(key, tuple) and key < NOTHING


def unlike(values: tuple[Datum, ...], kind: int, observer: int, apart: Numbers) -> tuple[Datum, ...]:
    """The first of each group of values that are alike. Pieces that are known only by their backs come last."""
    if len(values) < 2:
        return values
    keys = move_keys(values, kind, observer, apart)
    firsts = first_indices(keys)
    if kind == A_PIECE and any(_is_by_back(key) for key in keys):
        order = sorted([at for at, first in enumerate(firsts) if at == first], key=lambda at: _is_by_back(keys[at]))
        return tuple(values[at] for at in order)
    return tuple(values[at] for at, first in enumerate(firsts) if at == first)


def _ability_key(ability: int, observer: int, special: Numbers) -> Datum:
    if ability == NOTHING or clauses[clause_of(ability)].of_slot:
        return ability
    return clause_of(ability), _piece_key(holder_of(ability), observer, special)


def _piece_key(piece: int, observer: int, special: Numbers) -> Datum:
    """A piece that stands for itself, or else a place and what shows of a piece there. A back is negative."""
    if piece == NOTHING:
        return piece
    if not is_loose(piece):
        return _first_alike(piece, observer, special)
    place = position.where[piece] + 1 << _PLACE_BITS
    if not knows(observer, piece):
        return -place - design_back(piece)
    if piece in special:
        return piece
    return (place, _features(piece, observer)) if pieces[piece].marked else place + position.design[piece]


def _first_alike(piece: int, observer: int, special: Numbers) -> int:
    pile = position.piles[position.where[piece]]
    index = pile.index(piece)
    if index and _is_open(piece, special):
        look = _features(piece, observer)
        while index and _is_open(pile[index - 1], special) and _features(pile[index - 1], observer) == look:
            index -= 1
    return pile[index]


def _is_open(piece: int, special: Sequence[int]) -> bool:
    return knowers(piece) == game.everyone and piece not in special and not is_loose(piece)


def _features(piece: int, observer: int) -> Datum:
    if not knows(observer, piece):
        return -1 - piece
    own = pieces[piece]
    if not own.marked:
        return position.design[piece]
    visible = tuple(position.cells[cell] for cell in own.cells if cells[cell].watchers >> observer & 1)
    carried = tuple(tuple(_features(inner, observer) for inner in contents(place)) for place in own.places)
    return position.design[piece], visible, carried
