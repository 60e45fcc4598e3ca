"""Describes what is running: as events when routines start and moves are made, in prompts, and in errors."""

from collections import Counter
from functools import partial

from boardrules.engine.core import types as t
from boardrules.engine.core.code import SEAT, THIS, Mention, Role, Routine
from boardrules.engine.core.types import NOTHING
from boardrules.engine.describe.decisions import Decision, Wording
from boardrules.engine.describe.journal import Account, account
from boardrules.engine.describe.naming import Namer, Shown, Words, by_its_back, fill, plain
from boardrules.engine.describe.wording_lookup import wording
from boardrules.engine.state.machine import BrokenInvariant, Fault, Frame, Machine, OverBudget
from boardrules.errors import RuleError, RuleFrame

_MOST_NAMED = 6
_UNTRACED = (Role.INNER,)
_UNLOGGED = (Role.PHRASE, Role.INNER, Role.ACTION)
"""The routines whose starts no seat is told of."""


def _holder(frame: Frame) -> Words:
    this = frame.routine.this
    return (Shown(frame.values[THIS], this),) if this and frame.values[THIS] != NOTHING else ()


def _lost_holder(machine: Machine, frame: Frame) -> Words:
    """The piece that a lasting hook came from and has lost track of, which every seat knows only by its back."""
    local = machine.program.hooks[frame.identity[0]].this_design if isinstance(frame.identity, tuple) else None
    if local is None or (design := frame.values[local]) == NOTHING:
        return ()
    return (Shown(design, t.DESIGN, "piece", 0, by_its_back(machine.model.backs[machine.model.designs[design].back])),)


def note_start(machine: Machine, frame: Frame) -> int:
    """Records a frame that is about to be pushed, and returns the cause of all that it does."""
    routine, seat = frame.routine, frame.values[SEAT]
    assert machine.journal
    if routine.role in (_UNTRACED if machine.journal.tells(None) else _UNLOGGED):
        return frame.cause
    if machine.position.goal is not None and routine.role in (Role.PHASE, Role.TURN):
        return frame.cause
    words, holder = fill(routine.label, frame.values), _holder(frame)
    note = partial(machine.journal.note, machine, seat=seat, source=None if routine.event else routine.span)
    match routine.role:
        case Role.PHASE:
            count = _repetition(machine, frame, words)
            ending, extra = (" begins", {}) if count is None else (f" {count} begins", {"repetition": plain(count)})
            return note(routine.name, *words, ending, kind="phase", pattern=_pattern(routine), extra=extra)
        case Role.TURN:
            return note(routine.name, f"seat {seat} has a turn", kind="turn")
        case Role.ABILITY:
            assert isinstance(frame.identity, int)
            text = machine.model.clauses[frame.identity].text
            extra = {"ability": plain(routine.name), "text": plain(text)}
            return note("triggered", *holder, f" triggers its {routine.name}: {text}", extra=extra)
        case Role.HOOK | Role.REPLACEMENT:
            holder = holder or _lost_holder(machine, frame)
            words = (*(holder or ("a rule",)), f" applies, {routine.name}")
            return note("hooked", *words, audience=-1 if holder else 0, extra={"hook": plain(routine.name)})
        case _:
            lead = "the game does: " if seat == NOTHING else f"seat {seat} does: "
            words = _typed(machine, words)
            return note(routine.name, *words, audience=0, kind="step", lead=lead, pattern=_pattern(routine))


def _pattern(routine: Routine) -> str:
    return "".join(
        part if isinstance(part, str) else f"<{part.name}>" if isinstance(part, Mention) else part.several
        for part in routine.label
    )


def _typed(machine: Machine, words: Words) -> Words:
    """A value of any type is one that is being put in a variable, and has that variable's type."""
    cells = [part.value for part in words if isinstance(part, Shown) and part.type.kind is t.Kind.VARIABLE]
    held = machine.model.stores[machine.layout.cells[cells[0]].store].type if cells else t.ANY
    return tuple(part._replace(type=held) if isinstance(part, Shown) and part.type == t.ANY else part for part in words)


def _repetition(machine: Machine, frame: Frame, words: Words) -> int | None:
    """Which time this is of a phase that repeats, unless its own slots tell the times apart."""
    phase = machine.model.phases[frame.routine.phase or 0]
    if phase.count is None or any(isinstance(part, Shown) for part in words):
        return None
    return int(machine.position.cells[machine.layout.store_cells[phase.count][0]])


def own_wording(machine: Machine, decision: Decision, index: int) -> Wording | None:
    """A move as its maker reads it, if the journal keeps that. It may take wording all the others."""
    journal = machine.journal
    return (
        wording(machine, decision, index)
        if journal and (journal.tells(decision.player) or journal.tells(None))
        else None
    )


def note_choice(machine: Machine, decision: Decision, index: int, move: Wording | None) -> None:
    """Records a move. The other seats are told only what they saw of it."""
    journal = machine.journal
    assert journal
    option, seat = decision.options[index], decision.player
    lead, action = f"seat {seat} decides: ", option.action
    untold = decision.sealed or machine.in_secret
    shown = [part for part in option.words if isinstance(part, Shown) and part.type.kind is t.Kind.PIECE]
    pieces = [part.value for part in shown if part.value != NOTHING]

    def told(phrase: str, action: str | None) -> Account:
        return Account(lead + phrase, (), {}, phrase, action)

    def seen_by(namer: Namer) -> Account:
        if action == "accept" and not all(namer.sees(machine.knowers(piece)) for piece in pieces):
            return told(action, action)
        if untold or option.secret:
            return told("something in secret", None) if untold else told(f"{action} in secret", action)
        seen = account(namer, option.words, lead, action)
        placed = (part.value for part in shown if part.value != NOTHING and namer.can_place(part))
        if action == "accept" or all(map(machine.is_loose, placed)):
            return seen
        phrase = namer.sentence(option.words, placed=True)
        return seen._replace(text=lead + phrase, phrase=phrase)

    own = None
    if move:
        details = account(Namer(machine, seat, seat), option.words).details if move.args else {}
        own = Account(lead + move.text, move.args, details, move.text, action)
    accounts = [
        own if other == seat else seen_by(Namer(machine, other, seat)) if journal.tells(other) else None
        for other in range(machine.layout.seats)
    ]
    journal.add(machine, "decided", (*accounts, own), seat)


def note_run(machine: Machine, seat: int, text: str) -> None:
    """Records rule text that the caller has run."""
    if machine.journal:
        machine.journal.note(machine, "run", text, lead=f"seat {seat} runs: ", audience=0, seat=seat)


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
