"""Starts a game, takes a move, and runs routines until someone has to decide."""

from boardrules.engine.core.code import SEAT
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.runtime import choices, hooks, payments
from boardrules.engine.kernel.runtime.changes import show_source
from boardrules.engine.kernel.runtime.equivalence import clause_of, holder_of
from boardrules.engine.kernel.runtime.frames import enter, resume
from boardrules.engine.kernel.runtime.state import (
    ASKED,
    DONE,
    MOVED,
    Frame,
    beginning,
    count_evaluations,
    machine,
    position,
    restore,
    top_frame,
)
from boardrules.engine.kernel.runtime.tables import ASK, HEAR, clauses, game, routines
from boardrules.engine.state.machine import Fault
from boardrules.limits import MOST_EVALUATIONS


def configure(checking: bool, budget: int) -> None:
    """Sets whether invariants are checked, and the steps that a move may take."""
    machine.checking, machine.budget, machine.most_evaluations = checking, budget, max(budget, MOST_EVALUATIONS)


def start(seed: int) -> None:
    """Plays a new game to its first decision. The seed is a position's: the digest of the one that users give."""
    restore(beginning.position)
    position.seed = seed
    go_on()


def go_on() -> None:
    """Plays from a position that waits for no move to the next decision."""
    machine.steps = machine.evaluations = 0
    _run(machine.checking)


def ask_again() -> None:
    """Works out the decision that the position waits for. Its invariants were checked when play came to it."""
    machine.insist = True
    machine.steps = machine.evaluations = 0
    _run(False)
    machine.insist = False


def play(index: int) -> None:
    """Makes the legal move with this index. After a `Fault`, the position is of no further use."""
    frame, key = top_frame(), position.keys[index]
    instruction = frame.routine.code[frame.pc]
    machine.steps = machine.evaluations = 0
    position.moves += 1
    if position.moves > game.moves_per_game:
        raise Fault("the game has not ended")
    if instruction.kind == ASK:
        choices.answer(frame, instruction, key)
    elif game.has_stage_hooks and instruction.kind == HEAR:
        hooks.answer(frame, instruction.mode, key)
    elif game.has_payments:
        payments.answer(frame, key)
    _run(machine.checking)


def _run(checking: bool) -> None:
    status = MOVED
    while status != ASKED and position.depth:
        frame = top_frame()
        routine = frame.routine
        assert routine.run
        status = routine.run(frame)
        if status == DONE:
            resume(routine)
    if status != ASKED:
        position.player, position.keys = NOTHING, ()
    if checking:
        game.check_invariants(NOTHING)
    count_evaluations(0)


def run_ability(frame: Frame, ability: int) -> int:
    clause, holder = clauses[clause_of(ability)], holder_of(ability)
    show_source(NOTHING if clause.of_slot else holder)
    enter(routines[clause.routine], frame.values[SEAT], holder)
    return MOVED
