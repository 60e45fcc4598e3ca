"""The `World` of the kernel, and the functions through which bots decide and play whole games there."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import define, frozen

from boardrules.bots.world import BotSettings, Chooser, Saved, World, decision_origin, narrowest_hint, stored_locals
from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.kernel.building import Job
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.runtime import playing, results, state
from boardrules.engine.kernel.runtime.resampling import resample
from boardrules.engine.kernel.runtime.secrets import hidden_from
from boardrules.engine.kernel.runtime.state import Position, machine, position
from boardrules.engine.kernel.runtime.tables import Cell, Design, Game, Place, Routine, cells, designs, game, places
from boardrules.engine.kernel.stopping import check_stop
from boardrules.engine.kernel.subset import Row, inline, mark, release, static, table
from boardrules.engine.state.machine import Fault
from boardrules.engine.state.position import TRACKED

if TYPE_CHECKING:
    from boardrules.engine.kernel.generator.source import Unit


@frozen(eq=False)
class _Locals(Row):
    """Of the routine with the same index, if it can pause."""

    stored: Numbers


_locals = table(_Locals)


@define
class KernelWorld:
    """The kernel has one position, so this holds nothing."""

    @property
    def game(self) -> Game:
        return game

    @property
    def player(self) -> int:
        return position.player

    @property
    def move_count(self) -> int:
        return len(position.keys)

    def key(self, index: int) -> Datum:
        return position.keys[index]

    def start(self, bits: int) -> None:
        playing.configure(False, game.steps_per_move)
        machine.evaluations = 0
        playing.start(bits)

    @property
    def work(self) -> int:
        return machine.steps + machine.evaluations

    def play(self, index: int) -> None:
        return playing.play(index)

    def save(self) -> Position:
        return state.snapshot()

    def restore(self, saved: Position) -> None:
        check_stop()
        state.restore(saved)

    def resample(self, seat: int, bits: int) -> None:
        machine.checking, machine.evaluations = False, 0
        resample(seat, bits)
        playing.ask_again()

    @property
    def depth(self) -> int:
        return position.depth

    def routine_at(self, depth: int) -> Routine:
        return position.frames[depth].routine

    def pc_at(self, depth: int) -> int:
        return position.frames[depth].pc

    def local_at(self, depth: int, local: int) -> Datum:
        return position.frames[depth].values[local]

    def locals_at(self, depth: int) -> tuple[Datum, ...]:
        frame = position.frames[depth]
        return tuple(frame.values[local] for local in _locals[frame.routine.index].stored)

    def is_secret(self, depth: int, local: int, seat: int) -> bool:
        return hidden_from(position.frames[depth], local) & (TRACKED | 1 << seat) != 0

    def place(self, index: int) -> Place:
        return places[index]

    def cell(self, index: int) -> Cell:
        return cells[index]

    def design(self, index: int) -> Design:
        return designs[index]

    @property
    def place_count(self) -> int:
        return len(places)

    def pile(self, place: int) -> Numbers:
        return position.piles[place]

    def value_in(self, cell: int) -> Datum:
        return position.cells[cell]

    def design_of(self, piece: int) -> int:
        return position.design[piece]

    def where(self, piece: int) -> int:
        return position.where[piece]

    def knowers(self, piece: int) -> Observers:
        return state.knowers(piece)

    def hinted(self, piece: int, seat: int) -> Numbers:
        return narrowest_hint(position.hints, piece, seat) if game.has_hints else ()

    def controller(self, piece: int) -> int:
        return state.controller(piece)

    @property
    def moves_made(self) -> int:
        return position.moves

    def evaluation(self, seat: int) -> int:
        assert game.evaluation is not None
        _start_value()
        return int(game.evaluation(seat, NOTHING, 0))

    def score(self, seat: int) -> int:
        assert game.score is not None
        _start_value()
        return int(game.score(seat, NOTHING, 0))

    def ranking_value(self, key: int, seat: int) -> int:
        _start_value()
        return int(game.ranking[key].value(seat, NOTHING, 0)) * game.ranking[key].sign

    def lineup(self) -> Numbers:
        _start_value()
        return results.lineup()

    def outcome(self, seat: int) -> int:
        _start_value()
        return results.outcome(seat)


@inline
def _start_value() -> None:
    """Each value has the whole limit to itself, and the last may have ended in a fault."""
    machine.evaluations, machine.working_out = 0, ()


@frozen(eq=False)
class Strategy(Row):
    choose: Chooser
    searches: bool
    """Whether it changes the world."""


class Player(NamedTuple):
    strategy: Strategy
    settings: BotSettings


world, strategies, _random = static(KernelWorld), table(Strategy), static(RandomBits)
SUBSTITUTES: dict[type, type] = {World: KernelWorld, Saved: Position}


@inline
def chosen(player: Player, seed: int, moves_made: int) -> int:
    """The move that a bot makes in a real game, which is then as it was."""
    check_stop()
    if len(position.keys) == 1:
        return 0
    used, checking, strategy = mark(), machine.checking, player.strategy
    real = state.snapshot() if strategy.searches else position
    _random.origin, _random.count = decision_origin(seed, moves_made), 0
    as_world: Any = world
    index = strategy.choose(as_world, player.settings, _random)
    if strategy.searches:
        state.restore(real)
    machine.checking = checking
    release(used)
    return index


def decide(paused: Position, player: Player, budget: int, origin: int) -> int:
    """The move that a bot makes in a position from Python, or `NOTHING` at a fault, which only Python can word."""
    state.restore(paused)
    playing.configure(False, budget)
    as_world: Any = world
    try:
        playing.ask_again()
        return player.strategy.choose(as_world, player.settings, RandomBits(origin))
    except Fault:
        return NOTHING


def _rows_of_locals(unit: "Unit") -> Sequence[_Locals]:
    program, pauses = unit.program, unit.analysis.reached
    return [_Locals(at, stored_locals(program, at) if pauses.get(at) else ()) for at in range(len(program.routines))]


@cache
def job_for(choosers: tuple[tuple[Chooser, bool], ...], *entries: Callable[..., object]) -> Job:
    """A job in which the strategies are these choosers, each with whether it searches."""

    def rows(_: object) -> Sequence[Strategy]:
        return [Strategy(index, *chooser) for index, chooser in enumerate(choosers)]

    name = " ".join(choose.__qualname__ for choose, _ in choosers)
    return Job(entries, SUBSTITUTES, {Strategy: rows, _Locals: _rows_of_locals}, name)
