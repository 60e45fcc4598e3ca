"""Plays a game in the interpreter and in the kernel, and compares positions, moves, resamples and results."""

from random import Random
from typing import Any

from attrs import evolve

from boardrules.engine.core import code as c
from boardrules.engine.interpreter.chance import digest
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.interpreter.resampling import resample_from
from boardrules.engine.interpreter.results import result_from
from boardrules.engine.kernel.building import Job
from boardrules.engine.kernel.kernel import load_kernel
from boardrules.engine.kernel.positions import key_of
from boardrules.engine.kernel.runtime import playing
from boardrules.engine.kernel.runtime.resampling import resample
from boardrules.engine.kernel.runtime.results import Ranking, ranking
from boardrules.engine.kernel.runtime.state import Batch, Frame, Position, position, restore
from boardrules.engine.kernel.runtime.tables import game
from boardrules.engine.kernel.subset import wrapped
from boardrules.engine.state.machine import Fault
from boardrules.errors import RuleError
from boardrules.internals import rulebook_of
from boardrules.play.checkpoints import Settings, opening
from boardrules.play.executors import RETRY_ERRORS, InterpretedExecutor, new_executor
from boardrules.play.inputs import Played, Ran

PARTS = (
    "seed", "moves", "installed", "winners", "shown", "known_sets", "hints", "tracked", "live", "measures", "former",
    "lasting", "spent", "sealed", "cells", "piles", "tops", "bottoms", "known", "design", "where", "seen", "stamps",
    "draws", "in_slots", "frames",
)  # fmt: skip
FAULTED = "a fault"


def _batch(batch: Batch | None) -> Any:
    if batch is None:
        return ()
    return batch.listening, batch.depth, tuple(_frame(frame) for frame in batch.waiting), _batch(batch.outer)


def _frame(frame: Frame) -> Any:
    work = (frame.work, frame.departed) if game.has_stage_hooks or game.has_payments else ()
    batch = _batch(frame.batch) if game.has_batches else ()
    return frame.routine, frame.pc, tuple(sorted(frame.secrets)), work, batch, tuple(frame.values[: frame.routine.size])


def _outline() -> Any:
    p, known_sets = position, tuple(known[:3] for known in position.known_sets)
    return (
        p.seed, p.moves, p.installed, p.winners, tuple(sorted(p.shown)), known_sets, p.hints,
        tuple(sorted(p.tracked)), p.live, p.measures, p.former, p.lasting, p.spent, p.sealed, tuple(p.cells),
        tuple(p.piles), tuple(p.tops), tuple(p.bottoms), tuple(p.known), tuple(p.design), tuple(p.where),
        tuple(p.seen), tuple(p.stamps), tuple(p.draws), tuple(p.in_slots),
        tuple(_frame(p.frames[depth]) for depth in range(p.depth)),
    )  # fmt: skip


def outline_of(given: Position) -> Any:
    restore(given)
    return _outline()


def play(given: Position | None, seat: int, seed: int, checking: bool, budget: int, moves: tuple[int, ...]) -> Any:
    """Each decision with its position, then the ranking at the end, or 0 for a fault."""
    found: list[Any] = []
    playing.configure(checking, budget)
    try:
        if given is None:
            playing.start(seed)
        else:
            restore(given)
            if seat >= 0:
                resample(seat, seed)
            playing.ask_again()
        found.append((position.player, position.keys, _outline()))
        for index in moves:
            if index >= len(position.keys):
                break
            playing.play(index)
            found.append((position.player, position.keys, _outline()))
        if position.player < 0:
            found.append(ranking())
    except Fault:
        found.append(0)
    return tuple(found)


def step(given: Position, index: int, checking: bool, budget: int) -> Any:
    """What follows one move, or with a negative index, what follows when the frames simply go on."""
    playing.configure(False, budget)
    restore(given)
    try:
        if index >= 0:
            playing.ask_again()
        playing.configure(checking, budget)
        if index >= 0:
            playing.play(index)
        else:
            playing.go_on()
    except Fault:
        return (0,)
    return ((position.player, position.keys, _outline()),)


JOB, STEPS = Job([play, outline_of]), Job([step, outline_of])


class Agreement:
    def __init__(self, executor, job=JOB):
        self.executor, root = executor, executor.root
        self.program, self.layout = self.executor.program, root.rulebook.layouts[root.settings.players]
        self.budget = root.settings.budget or self.program.model.steps_per_move
        self.kernel = load_kernel(self.program, self.layout, job, repr((root.rulebook.written, executor.texts)))

    def _parts(self, outline):
        parts = dict(zip(PARTS, outline, strict=True))
        return parts | {"frames": [self._without_members(frame) for frame in parts["frames"]]}

    def _without_members(self, frame):
        """Only the interpreter keeps the member of an expression's loop among the frame's locals."""
        routine, pc, secrets, work, batch, values = frame
        own = self.program.routines[routine]
        exprs = [expr for instruction in own.code for expr in c.expressions(instruction)]
        exprs += [hook.test for hook in self.program.hooks if hook.routine == routine and hook.test]
        members = {part.local for expr in exprs for part in c.subexpressions(expr) if isinstance(part, c.Each)}
        batch = batch and (*batch[:2], [self._without_members(one) for one in batch[2]], bool(batch[3]))
        return routine, pc, secrets, work, batch, [one for at, one in enumerate(values) if at not in members]

    def seen(self, executor):
        keys = [key_of(option.key) for option in executor.decision.options] if executor.decision else []
        outline = self.kernel.call(outline_of, self.kernel.position(executor.position))
        return -1 if executor.player is None else executor.player, keys, outline

    def _record(self, executor, begin, chance, most, visit):
        """What the interpreter shows at each decision of some random play, and the moves."""
        seen, moves = [], []
        try:
            begin()
            seen.append(self.seen(executor))
            while executor.player is not None and len(moves) < most:
                visit(executor)
                moves.append(chance.randrange(len(executor.keys)))
                played = Played(moves[-1], executor.player)
                executor.take(played, executor.prepare(played, interpreted=True))
                seen.append(self.seen(executor))
            if executor.player is None:
                seen.append(executor.result())
        except (RuleError, *RETRY_ERRORS):
            seen.append(FAULTED)
        return seen, tuple(moves)

    def compare(self, expected, found, where):
        for at, (one, other) in enumerate(zip(expected, found, strict=False)):
            place = f"{where}, after {at} moves"
            assert (one is FAULTED) == (other == 0), (
                f"{place}: only the {'kernel' if other == 0 else 'interpreter'} faults"
            )
            if isinstance(one, tuple):
                ours, theirs = self._parts(one[2]), self._parts(other[2])
                for name in PARTS:
                    assert theirs[name] == ours[name], f"{place}: {name}:\n{theirs[name]}\nand not\n{ours[name]}"
                assert (other[0], list(other[1])) == one[:2], f"{place}: the moves are {other[:2]}, not {one[:2]}"
            elif one is not FAULTED:
                assert result_from(self.program.model, self.layout, *Ranking(*other)) == one, place
        assert len(found) == len(expected), where

    def from_start(self, seed, most=10_000, pauses=0.05, ahead=12):
        """Also goes on from a share of the positions, as they are and resampled for a seat."""
        root = opening(self.executor.root.rulebook, evolve(self.executor.root.settings, seed=seed), None, None)
        executor, chance, paused = new_executor(root), Random(seed), []

        def visit(executor):
            if chance.random() < pauses:
                paused.append(executor.copy())

        expected, moves = self._record(executor, lambda: executor.begin(executor.machine(True)), chance, most, visit)
        found = self.kernel.call(play, None, -1, wrapped(digest(str(seed))), True, self.budget, moves)
        self.compare(expected, found, f"seed {seed}")
        for executor in paused:
            self.from_paused(executor, chance, ahead)
        return expected[-1]

    def from_paused(self, paused, chance, ahead=12):
        given, checking = self.kernel.position(paused.position), paused.root.settings.check_invariants
        for seat in (-1, chance.randrange(self.layout.players)):
            executor, bits = paused.copy(), chance.getrandbits(64)

            def begin(executor=executor, seat=seat, bits=bits):
                machine = executor.machine(interpreted=True)
                if seat >= 0:
                    resample_from(machine, seat, bits)
                    machine.pause()
                executor.decision = machine.pending()

            expected, moves = self._record(executor, begin, chance, ahead, lambda _: None)
            found = self.kernel.call(play, given, seat, wrapped(bits), checking, self.budget, moves)
            self.compare(expected, found, f"paused at move {paused.position.moves}, resampled for {seat}")


def check_game(game, players, seeds, budget=None, **how):
    """Returns how each game ended: its result, `FAULTED`, or else the last position."""
    root = opening(rulebook_of(game), Settings(players, 0, False, True, budget), None, None)
    agreement = Agreement(new_executor(root))
    return [agreement.from_start(seed, **how) for seed in seeds]


def shadow_interpreter(monkeypatch):
    """From now on, the kernel also takes each move and runs each text that the interpreter does, and must agree."""
    take = InterpretedExecutor.take

    def shadowed(executor, one, machine):
        root, before = executor.root, executor.position.copy()
        unusual = root.settings.manual_chance or before.forced or before.goal or machine.journal
        if unusual or not isinstance(one, Played | Ran) or type(machine) is not Interpreter:
            return take(executor, one, machine)
        if isinstance(one, Ran):
            starting = Interpreter(executor.program, machine.layout, before)
            starting.start(len(executor.program.routines) - 1, one.seat)
            starting.pause()
        agreement, budget = Agreement(executor, STEPS), machine.budget - isinstance(one, Ran)
        index = one.option if isinstance(one, Played) else -1
        found = agreement.kernel.call(step, agreement.kernel.position(before), index, machine.checking, budget)
        try:
            take(executor, one, machine)
        except RuleError:
            agreement.compare([FAULTED], found, one)
            raise
        return agreement.compare([agreement.seen(executor)], found, one)

    monkeypatch.setattr(InterpretedExecutor, "take", shadowed)
