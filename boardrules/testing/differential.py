"""Plays a game with and without an expansion, move for move and draw for draw."""

import random
from collections.abc import Iterator

from boardrules.engine.core.model import BOX, Holding
from boardrules.engine.describe.naming import Namer
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import CHANCE
from boardrules.errors import UsageError, quoted
from boardrules.game import Game
from boardrules.internals import executor_of, layout_of, rulebook_of
from boardrules.moves import Move
from boardrules.state import State
from boardrules.testing.choices import choices, most_passive
from boardrules.testing.laws.referee import play_or_raise
from boardrules.testing.laws.violations import LawBroken, Violation
from boardrules.testing.properties import require_cases

_MOST_EXTRA = 200
"""An expansion that asks so many things in a row has taken the game over."""
_LAST_MOVES = 8


def check_same_play(game: Game, expanded: Game, *, games: int = 10, cases: int = 0, seed: int = 0) -> None:
    """Checks that an expansion changes nothing as long as nobody uses it. Raises `LawBroken` if it does.

    Each play makes the same moves and draws in both, and declines whatever else the expansion asks. Every move of the
    game must stay legal, and its own counters, variables, pieces and result must stay the same.

    Args:
        game: The game alone.
        expanded: The game with the expansion.
        games: How many plays, at each player count in turn.
        cases: How often the expansion must have offered a move or a draw that was not taken.
        seed: Decides the deals and the moves.

    >>> shout = {"name": "Loud", "actions": {"shout": "add 1 to chips"}, "phases": {"betting": {"actions": ["shout"]}}}
    >>> kuhn = boardrules.load("examples/kuhn-poker")
    >>> check_same_play(kuhn, boardrules.load("examples/kuhn-poker", expansions=[shout]), games=2, cases=4)
    the case arose ... times in 2 plays
    """
    if not (isinstance(game, Game) and isinstance(expanded, Game)) or game.name != expanded.name or games < 1:
        raise UsageError("`check_same_play` takes a game, the same game with an expansion, and 1 or more `games`")
    chooser, counts = random.Random(seed), [count for count in game.player_counts if count in expanded.player_counts]
    if not counts:
        raise UsageError("the game and the expansion have no player count in common")
    plays = (_Pair(game, expanded, counts[number % len(counts)], chooser) for number in range(games))
    require_cases(sum(pair.play() for pair in plays), games, cases)


class _Pair:
    def __init__(self, game: Game, expanded: Game, players: int, chooser: random.Random) -> None:
        # A few plays, at several player counts, do not repay compiling.
        self._plain, self._other = (
            Game(rulebook_of(one).interpreted()).start(players, seed=0, manual_chance=True) for one in (game, expanded)
        )
        self._chooser, self._files = chooser, rulebook_of(game).sources.files
        self._designs = {design.name for design in game.pieces}
        self._made: list[str] = []
        self._declined = 0
        cells, places = _labels(self._other)
        own_cells, own_places = _labels(self._plain)
        self._cells = [(name, at, cells[name]) for name, at in own_cells.items() if name in cells]
        self._places = [(name, at, places[name]) for name, at in own_places.items() if name in places]

    def play(self) -> int:
        """Plays to the end, and returns how often the expansion was turned down."""
        plain, other = self._plain, self._other
        while not plain.is_over:
            self._catch_up(texts := {*map(str, plain.legal_moves())})
            self._declined += len(other.legal_moves()) > len(texts)
            move = self._pick(plain)
            if plain.player != CHANCE:
                self._compare()
                self._made.append(f"seat {plain.player}: {move}")
            play_or_raise(plain, move)
            play_or_raise(other, next(one for one in other.legal_moves() if str(one) == str(move)))
        self._catch_up(None)
        self._compare()
        assert plain.result and other.result
        if (one := (plain.result.scores, plain.result.places)) != (two := (other.result.scores, other.result.places)):
            raise self._broken(f"the scores and places are {one} without it, and {two} with it")
        return self._declined

    def _pick(self, state: State) -> Move:
        outcomes = state.chance_outcomes()
        if not outcomes:
            return self._chooser.choice(state.legal_moves())
        return self._chooser.choices([move for move, _ in outcomes], [weight for _, weight in outcomes])[0]

    def _catch_up(self, texts: set[str] | None) -> None:
        """Answers what only the expansion asks, until it offers these moves, or with `None`, has ended."""
        other, legal = self._other, set[str]()
        for _ in range(_MOST_EXTRA):
            if other.is_over:
                break
            legal = {*map(str, other.legal_moves())}
            is_added = executor_of(other).machine().source.file not in self._files
            if texts and other.player == self._plain.player and (legal == texts or (legal > texts and not is_added)):
                return
            if not is_added and other.player != CHANCE and texts and legal & texts - {"decline", "done", "pass"}:
                break
            self._declined += 1
            own = (move for move in other.legal_moves() if move.args and move.args[0] in self._designs)
            passive = other.legal_moves()[most_passive(choices(other), frozenset())]
            is_shared_draw = other.player == CHANCE and not is_added
            play_or_raise(
                other,
                next(own, passive) if is_shared_draw else self._pick(other) if other.player == CHANCE else passive,
            )
        if texts:
            raise self._broken(f"{quoted(sorted(texts - legal or texts))} can come next without it, and not with it")
        if not other.is_over:
            raise self._broken("the game is over without it, and goes on with it")

    def _compare(self) -> None:
        for name, one, other in self._facts():
            if one != other:
                raise self._broken(f"{name} is {one} without it, and {other} with it")

    def _facts(self) -> Iterator[tuple[str, object, object]]:
        machines = [executor_of(state).machine() for state in (self._plain, self._other)]
        for name, *cells in self._cells:
            one, other = (_value(machine, cell) for machine, cell in zip(machines, cells, strict=True))
            yield name, one, other
        for name, *places in self._places:
            piles = (
                [machine.design(one).name for one in machine.position.piles[at]]
                for machine, at in zip(machines, places, strict=True)
            )
            one, other = (sorted(filter(self._designs.__contains__, pile)) for pile in piles)
            yield name, one, other

    def _broken(self, difference: str) -> LawBroken:
        added = (event for event in reversed(self._other.trace()) if event.source.file not in self._files)
        last = next(
            (event for event in added if event.source.file in rulebook_of(self._other.game).sources.files), None
        )
        lines = [f"The expansion last did this: {last} ({last.source})"] if last else []
        lines += [f"With {self._plain.players} players, after:", *(f"  {one}" for one in self._made[-_LAST_MOVES:])]
        return LawBroken(Violation("same play", f"the expansion is never used, yet {difference}"), "\n".join(lines))


def _value(machine: Machine, cell: int) -> object:
    store, value = machine.model.stores[machine.layout.cells[cell].store], machine.position.cells[cell]
    return value if store.counts else Namer(machine, None).text(value, store.type)


def _labels(state: State) -> tuple[dict[str, int], dict[str, int]]:
    """The cells and the places by name, but for the box, the engine's own cells, and all that lies on a piece."""
    machine, layout = executor_of(state).machine(), layout_of(state)
    namer, stores = Namer(machine, None), machine.model.stores
    cells = (
        at for at, one in enumerate(layout.cells) if one.holding is not Holding.PIECE and not stores[one.store].internal
    )
    places = (at for at, one in enumerate(layout.places) if one.holding is not Holding.PIECE and one.zone != BOX)
    return {namer.cell(at): at for at in cells}, {namer.place(at): at for at in places}
