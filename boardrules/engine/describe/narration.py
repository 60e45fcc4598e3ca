"""Puts routines into words: as events when they start, as the context of a question, and in faults."""

from collections import Counter

from boardrules.engine.core import types as t
from boardrules.engine.core.code import SEAT, THIS, Role
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.journal import EventKind
from boardrules.engine.describe.naming import Namer, Shown, Words, fill
from boardrules.engine.state.machine import BrokenInvariant, Fault, Frame, Machine, OverBudget
from boardrules.errors import RuleError, RuleFrame

_MOST_NAMED = 6
_KINDS: dict[Role, EventKind] = {Role.PHASE: "phase", Role.TURN: "turn", Role.PHRASE: "step", Role.ACTION: "step"}


def _holder(frame: Frame) -> Words:
    this = frame.routine.this
    return (Shown(frame.values[THIS], this),) if this and frame.values[THIS] != NOTHING else ()


def note_start(machine: Machine, frame: Frame) -> int:
    """Records a frame that is about to be pushed, and returns the cause of all that it does."""
    routine, seat, holder = frame.routine, frame.values[SEAT], _holder(frame)
    assert machine.journal
    words, audience = fill(routine.label, frame.values), -1
    match routine.role:
        case Role.INNER:
            return frame.cause
        case Role.PHASE | Role.TURN if machine.position.goal is not None:
            return frame.cause
        case Role.PHASE:
            words = (*words, _repetition(machine, frame), " begins")
        case Role.TURN:
            words = (f"seat {seat} has a turn",)
        case Role.ABILITY:
            words = (*holder, f" triggers its {routine.name}: {machine.model.clauses[frame.identity].text}")
        case Role.HOOK | Role.REPLACEMENT:
            words, audience = (*(holder or ("a rule",)), f" applies, {routine.name}"), -1 if holder else 0
        case Role.PHRASE | Role.ACTION:
            words, audience = (
                ("the game does: " if seat == NOTHING else f"seat {seat} does: ", *_typed(machine, words)),
                0,
            )
    name = routine.name if routine.event else "triggered" if routine.role is Role.ABILITY else "hooked"
    source = None if routine.event else routine.span
    return machine.journal.note(
        machine, name, *words, audience=audience, seat=seat, source=source, kind=_KINDS.get(routine.role, "event")
    )


def _typed(machine: Machine, words: Words) -> Words:
    """A value of any type is one that is being put in a variable, and has that variable's type."""
    cells = [part.value for part in words if isinstance(part, Shown) and part.type.kind is t.Kind.VARIABLE]
    held = machine.model.stores[machine.layout.cells[cells[0]].store].type if cells else t.ANY
    return tuple(part._replace(type=held) if isinstance(part, Shown) and part.type == t.ANY else part for part in words)


def _repetition(machine: Machine, frame: Frame) -> str:
    phase = machine.model.phases[frame.routine.phase or 0]
    if phase.count is None or any(isinstance(part, Shown) for part in fill(frame.routine.label, frame.values)):
        return ""
    return f" {machine.position.cells[machine.layout.store_cells[phase.count][0]]}"


def prompt(machine: Machine, question: Words, seat: int) -> str:
    """A question, after the pieces and phrases that led to it."""
    namer, steps = Namer(machine, seat, seat), list[str]()
    for frame in reversed(machine.frames):
        routine = frame.routine
        if routine.role in (Role.TURN, Role.PHASE) or len(steps) == 2:
            break
        if holder := _holder(frame):
            steps.append(namer.sentence(holder))
        elif routine.event and not routine.standard and not steps:
            steps.append(namer.sentence(fill(routine.label, frame.values, frame.secrets)))
    return ": ".join([*reversed(steps), namer.sentence(question)])


def rule_error(machine: Machine, fault: Fault) -> RuleError:
    """Says where a fault arose. Pieces whose text is running have been shown, so naming them leaks nothing."""
    counts: Counter[RuleFrame] = Counter()
    by_wording: dict[str, RuleFrame] = {}  # Spans that start together and differ in length are one line of the error.
    for frame in machine.frames:
        routine = frame.routine
        if not routine.standard and (routine.phase is None or routine.event or frame is machine.frames[-1]):
            found = _rule_frame(machine, frame)
            counts[by_wording.setdefault(str(found), found)] += 1
    repeated = [frame for frame, count in counts.most_common(_MOST_NAMED) if count > 2]
    if isinstance(fault, OverBudget) and repeated:
        return RuleError(str(fault), kind=fault.kind, frames=repeated, is_cycle=True)
    frames = list(reversed(counts))[:_MOST_NAMED]
    if isinstance(fault, BrokenInvariant):
        broken = fault.invariant
        return RuleError(kind=fault.kind, span=broken.span, frames=frames, invariant=broken.name, seat=fault.seat)
    return RuleError(str(fault), kind=fault.kind, frames=frames)


def _rule_frame(machine: Machine, frame: Frame) -> RuleFrame:
    routine, holder = frame.routine, frame.values[THIS]
    span = routine.code[frame.pc].span
    if not routine.this or holder == NOTHING:
        return RuleFrame(routine.name, span)
    if routine.this.kind is t.Kind.PIECE:
        return RuleFrame(routine.name, span, piece=machine.design(holder).name)
    return RuleFrame(routine.name, span, slot=machine.layout.places[holder].label)
