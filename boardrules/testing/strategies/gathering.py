"""Steers legal play until a seat has some named pieces. It forces only draws that chance could have made."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from boardrules.engine.core import types as t
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import NOTHING
from boardrules.errors import RuleError, UsageError, suggest
from boardrules.game import Game
from boardrules.internals import executor_of, layout_of, position_of, raw_value, rulebook_of, take_input
from boardrules.moves import Move
from boardrules.play.inputs import Forced
from boardrules.rules.loader.nodes import plain
from boardrules.state import State
from boardrules.testing.laws.referee import play_or_raise

_PIECES = t.list_of(t.PIECE)
_TRIED = 12
"""How many moves are compared at a decision."""
_LOST, _HIDDEN, _ON_OFFER, _HELD, _THERE = 0, 2, 3, 5, 8


class Gatherer:
    """Picks moves and draws that bring the wanted designs to the wanted places."""

    def __init__(self, game: Game, wanted: Mapping[str, Sequence[str]]) -> None:
        names = [design.name for design in rulebook_of(game).model.designs]
        numbers = {plain(name): number for number, name in enumerate(names)}
        for place, some in wanted.items():
            rulebook_of(game).value(place, _PIECES)
            for name in some:
                if plain(name) not in numbers:
                    raise UsageError(f"no piece is named `{name}`: {suggest(name, names)}")
        self._wanted = {place: Counter(numbers[plain(name)] for name in some) for place, some in wanted.items()}

    def _missing(self, state: State, seat: int) -> tuple[Counter[int], set[int]]:
        """The designs that are not yet where they are wanted, and the pieces that are."""
        missing, arrived, design = Counter[int](), set[int](), position_of(state).design
        for place, wanted in self._wanted.items():
            pieces = raw_value(state, place, _PIECES, seat)
            missing += wanted - Counter(design[piece] for piece in pieces)
            arrived.update(piece for piece in pieces if design[piece] in wanted)
        return missing, arrived

    def is_done(self, state: State, seat: int) -> bool:
        return not self._missing(state, seat)[0]

    def _nearest(self, state: State, seat: int) -> list[tuple[int, int]]:
        """For each piece that is missing, how near the best copy is, and which piece that is."""
        (missing, arrived), machine = self._missing(state, seat), executor_of(state).machine()

        def nearness(piece: int) -> int:
            place = machine.layout.places[machine.position.where[piece]]
            if place.seat != NOTHING:
                return _HELD if place.seat == seat else _LOST
            if place.zone == BOX or machine.model.zones[place.zone].kind == "pile":
                return _LOST
            return _ON_OFFER if place.watchers else _HIDDEN

        found = []
        for design, count in missing.items():
            copies = [piece for piece, its in enumerate(machine.position.design) if its == design]
            ranked = sorted(((nearness(piece), piece) for piece in copies if piece not in arrived), reverse=True)
            found += (ranked + [(_LOST, NOTHING)] * count)[:count]
        return found

    def _distance(self, state: State, seat: int) -> int:
        return sum(_THERE - nearness for nearness, _ in self._nearest(state, seat))

    def advanced(self, state: State, seat: int, chooser: random.Random) -> State:
        """The state after one more move: that which brings the pieces nearest, or once they are there, any."""
        legal, nearest = state.legal_moves(), self._nearest(state, seat) if self._wanted else []
        if not nearest:
            play_or_raise(state, chooser.choice(legal))
            return state
        position, places = position_of(state), layout_of(state).places
        hidden = [piece for nearness, piece in nearest if nearness == _HIDDEN]
        draws = [(places[position.where[piece]].stream, position.design[piece]) for piece in hidden]
        trials = []
        for move in chooser.sample(legal, min(len(legal), _TRIED)):
            trials.append(state.copy())
            play_or_raise(trials[-1], move)
            if draws and position_of(trials[-1]).draws != position.draws:
                trials += _with_draws(state, move, draws)
        return min(trials, key=lambda trial: self._distance(trial, seat))


def _with_draws(state: State, move: Move, draws: Iterable[tuple[str, int]]) -> list[State]:
    """The state after a move with as many of some draws forced as it makes, if it makes any."""
    queue = list(draws)
    while queue:
        trial = state.copy()
        for stream, design in queue:
            take_input(trial, Forced(stream, (design,)))
        try:
            trial.play(move)
        except RuleError:
            return []
        if not position_of(trial).forced:
            return [trial]
        # A draw that is left waiting would bind the future of the example.
        for unused in position_of(trial).forced:
            del queue[len(queue) - 1 - queue[::-1].index(unused)]
    return []
