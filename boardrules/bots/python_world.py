"""The `World` of an executor, for where the kernel cannot run."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from attrs import evolve

from boardrules.bots.world import narrowest_hint, stored_locals
from boardrules.engine.core.program import Program
from boardrules.engine.core.types import NOTHING, Datum, Numbers, Observers
from boardrules.engine.describe.decisions import Option
from boardrules.engine.interpreter.resampling import resample_from
from boardrules.engine.interpreter.results import outcome
from boardrules.engine.kernel.generator.source import Unit
from boardrules.engine.kernel.positions import key_of
from boardrules.engine.kernel.runtime.tables import Cell, Design, Game, Place, Routine
from boardrules.engine.kernel.tabulation import tabulate
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Fault, Machine
from boardrules.engine.state.position import TRACKED, PausedFrame
from boardrules.engine.state.teams import lineup, team_in
from boardrules.errors import RuleError
from boardrules.play.checkpoints import opening
from boardrules.play.executors import Executor, faults, new_executor
from boardrules.play.inputs import Played

_Value = TypeVar("_Value")


@lru_cache(maxsize=4)
def _tables(program: Program, layout: Layout) -> dict[type, Sequence[Any]]:
    return tabulate(Unit(program, layout))


_stored_locals = lru_cache(maxsize=1024)(stored_locals)


class PythonWorld:
    """See `World`. It works on a copy of the executor."""

    def __init__(self, executor: Executor) -> None:
        root, self._executor = executor.root, executor.copy()
        settings = evolve(root.settings, seed=0, manual_chance=False, check_invariants=False)
        self._executor.root, self._executor.watch = evolve(root, settings=settings), None
        self._layout = root.rulebook.layouts[settings.players]
        self._tables = _tables(executor.program, self._layout)
        self._frames: Sequence[PausedFrame] | None = None
        self.game: Game = self._tables[Game][0]
        self.place_count = len(self._layout.places)

    @property
    def player(self) -> int:
        return NOTHING if self._executor.player is None else self._executor.player

    @property
    def move_count(self) -> int:
        return len(self._executor.keys)

    def key(self, index: int) -> Datum:
        key = self._executor.keys[index]
        return _as_datum(key_of(key.key if isinstance(key, Option) else key))

    def start(self, bits: int) -> None:
        root = opening(self._executor.root.rulebook, self._executor.root.settings, None, None)
        root.position.seed = bits % (1 << 64)
        self._executor, self._frames = new_executor(root), None
        _faulting(lambda: self._executor.advance(None))

    @property
    def work(self) -> int:
        return 0

    def play(self, index: int) -> None:
        self._frames = None
        _faulting(lambda: self._executor.advance(Played(index, self.player)))

    def save(self) -> Any:
        return self._executor.copy()

    def restore(self, saved: Any) -> None:
        self._executor, self._frames = saved.copy(), None

    def resample(self, seat: int, bits: int) -> None:
        machine, self._frames = self._executor.machine(), None
        _faulting(lambda: resample_from(machine, seat, bits % (1 << 64)))
        machine.pause()
        # Compiled code holds on to parts of the position that resampling replaces.
        self._executor = self._executor.copy()
        self._executor.decision = _faulting(self._executor.machine().pending)

    def _stack(self) -> Sequence[PausedFrame]:
        if self._frames is None:
            self._frames = self._executor.position.stack
        return self._frames

    @property
    def depth(self) -> int:
        return len(self._stack())

    def routine_at(self, depth: int) -> Routine:
        routine: Routine = self._tables[Routine][self._stack()[depth].routine]
        return routine

    def pc_at(self, depth: int) -> int:
        return self._stack()[depth].pc

    def local_at(self, depth: int, local: int) -> Datum:
        return self._stack()[depth].values[local]

    def locals_at(self, depth: int) -> tuple[Datum, ...]:
        frame = self._stack()[depth]
        stored = _stored_locals(self._executor.program, frame.routine)
        return tuple(_as_datum(frame.values[local]) for local in stored)

    def is_secret(self, depth: int, local: int, seat: int) -> bool:
        return dict(self._stack()[depth].secrets).get(local, 0) & (TRACKED | 1 << seat) != 0

    def place(self, index: int) -> Place:
        place: Place = self._tables[Place][index]
        return place

    def cell(self, index: int) -> Cell:
        cell: Cell = self._tables[Cell][index]
        return cell

    def design(self, index: int) -> Design:
        design: Design = self._tables[Design][index]
        return design

    def pile(self, place: int) -> Numbers:
        return self._executor.position.piles[place]

    def value_in(self, cell: int) -> Datum:
        return self._executor.position.cells[cell]

    def design_of(self, piece: int) -> int:
        return self._executor.position.design[piece]

    def where(self, piece: int) -> int:
        return self._executor.position.where[piece]

    def knowers(self, piece: int) -> Observers:
        return self._layout.places[self.where(piece)].watchers | self._executor.position.seen.get(piece, 0)

    def hinted(self, piece: int, seat: int) -> Numbers:
        return narrowest_hint(self._executor.position.hints, piece, seat)

    def controller(self, piece: int) -> int:
        return self._executor.value_machine().controller(piece)

    @property
    def moves_made(self) -> int:
        return self._executor.position.moves

    def _worked_out(self, value: Callable[[Machine], _Value]) -> _Value:
        machine = self._executor.value_machine()
        try:
            with faults(machine):
                return value(machine)
        except RuleError as error:
            raise Fault(str(error)) from error

    def _use(self, formula: int | None, seat: int) -> int:
        assert formula is not None
        return int(self._worked_out(lambda machine: machine.use(formula, seat)))

    def evaluation(self, seat: int) -> int:
        return self._use(self._executor.program.model.evaluation, seat)

    def score(self, seat: int) -> int:
        return self._use(self._executor.program.model.score, seat)

    def ranking_value(self, key: int, seat: int) -> int:
        return self._use(self._executor.program.model.ranking[key].value, seat) * self.game.ranking[key].sign

    def lineup(self) -> Numbers:
        teams = self._worked_out(lineup)
        return tuple(team_in(teams, seat)[0] for seat in range(self._layout.seats) if teams)

    def outcome(self, seat: int) -> int:
        return self._worked_out(lambda machine: outcome(machine, seat))


def _as_datum(value: Datum) -> Datum:
    return tuple(map(_as_datum, value)) if isinstance(value, tuple) else int(value)


def _faulting(act: Callable[[], _Value]) -> _Value:
    """Every way in which the rules can go wrong is a `Fault`, as in the kernel."""
    try:
        return act()
    except (RuleError, RecursionError) as error:
        raise Fault(str(error)) from error
