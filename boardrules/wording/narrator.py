"""An interpreter that notes each thing that happens as it would be told to each seat, and to the public."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from attrs import Factory, define, evolve

from boardrules.effects import nodes as e
from boardrules.engine.core import code as c
from boardrules.engine.core.program import GAME
from boardrules.engine.core.types import DESIGN, NOTHING, Datum, Kind, Observers
from boardrules.engine.describe.decisions import Decision, Option
from boardrules.engine.describe.journal import Journal
from boardrules.engine.describe.naming import Shown, by_its_back
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.machine import Frame, Machine
from boardrules.engine.state.position import CHANCE, Identity, hidden_from
from boardrules.events import Detail
from boardrules.play.executors import Executor
from boardrules.rules.lowering.source_map import source_map, statements_at
from boardrules.spans import Span
from boardrules.wording.changes import Movement, Transfer, is_claim, score_change, told_change, transfer
from boardrules.wording.english import about_them, third_person
from boardrules.wording.paraphrase import Paraphraser, authored
from boardrules.wording.questions import Question, heading
from boardrules.wording.scope import Scope
from boardrules.wording.speaker import Speaker

NoteKind: TypeAlias = Literal["phase", "turn", "move", "action", "step", "pick", "choice", "counter", "change"]
Telling: TypeAlias = str | Movement | None
UNNAMED = "other rules"
"""What a change of score is put down to when nothing better may be told."""
_HOOKS = (c.Role.HOOK, c.Role.REPLACEMENT)


class Note(NamedTuple):
    """One happening. A `move` is a turn's decision, and a `pick` is a choice that the next note may tell of anyway."""

    kind: NoteKind
    seat: int
    cause: int
    """The index of the note that this one is a part of."""
    tellings: tuple[Telling, ...]
    """One for each seat and one for the public, or `None` for those who are not told."""
    doubt: Observers
    """Those who cannot tell that the rules came this way."""
    why: e.Effect | None = None
    source: Span | None = None
    worded: bool = False
    announced: bool = False
    points: tuple[int, int, str, str] | None = None
    """For a change of score: the seat, the amount, what kind of thing gave it, and which piece if any."""
    stem: str = ""
    """For a step whose telling ends in the one piece that it is done to, the words before that piece."""
    transfer: Transfer | None = None
    claims: bool = False
    """Whether it gives a slot to a player."""
    reveals: bool = False
    """Whether it shows a piece to everyone."""


@define
class Notes:
    all: list[Note] = Factory(list)
    doubts: dict[int, Observers] = Factory(dict)
    """For a note of a routine, those who cannot tell which way its text has gone so far."""
    lasting: dict[int, tuple[Telling, ...]] = Factory(dict)
    """What each lasting hook does, by its serial, as each observer was told when it came into play."""

    def copy(self) -> "Notes":
        return Notes(self.all[:], dict(self.doubts), dict(self.lasting))


class _Changes(Journal):
    """Hands the engine's events to a narrator, which finds the start of each routine itself."""

    def note(self, machine: Machine, name: str, *words: str | Shown, **more: Any) -> int:
        assert isinstance(machine, Narrator)
        if more.get("kind", "event") == "event" and more.get("audience", -1):
            shown = [word for word in words if isinstance(word, Shown)]
            machine.note_change(name, shown, more.get("audience", -1), more.get("extra") or {})
        return machine.frames[-1].cause if machine.frames else NOTHING

    def add(self, machine: Machine, *more: Any, **named: Any) -> int:
        assert isinstance(machine, Narrator)
        machine.note_decision()
        return NOTHING


class Narrator(Interpreter):
    def __init__(self, play: Executor, notes: Notes) -> None:
        self._rulebook, settings = play.root.rulebook, play.root.settings
        super().__init__(play.program, self._rulebook.layouts[settings.players], play.position, settings.manual_chance)
        self.budget = settings.budget or self.budget
        self.journal, self._notes = _Changes([]), notes
        self._entered: Frame | None = None
        self._answered: tuple[Decision, Option] | None = None

    def _enter(self, index: int, values: list[Datum], identity: Identity = None) -> Frame:
        self._entered = super()._enter(index, values, identity)
        return self._entered

    def _step(self, frame: Frame, insist: bool = False) -> Decision | None:
        if frame is self._entered:
            # Only now does the frame know which of its arguments are secrets.
            self._entered = None
            self._note_start(frame)
        step = frame.routine.code[frame.pc]
        test = step.unless if isinstance(step, c.Jump) and not frame.routine.standard else None
        if test and statements_at(frame.routine, frame.pc) and (hidden := self._unknown(frame, test)):
            self._notes.doubts[frame.cause] = self._notes.doubts.get(frame.cause, 0) | hidden
        if isinstance(step, c.Install):
            self._note_lasting(frame)
        return self._carry_out(frame, insist)

    def _carry_out(self, frame: Frame, insist: bool) -> Decision | None:
        return super()._step(frame, insist)

    def answer(self, decision: Decision, index: int) -> None:
        self._answered = None if decision.player == CHANCE else (decision, decision.options[index])
        super().answer(decision, index)

    def _unknown(self, frame: Frame, test: c.Expr) -> Observers:
        speaker = Speaker(self._rulebook, self, None)
        Scope.of(speaker, frame).evaluated(test)
        return ~speaker.knowers & self.layout.everyone

    def _add(self, kind: NoteKind, seat: int, tell: Callable[[Speaker], Telling], audience: int, **more: Any) -> int:
        """What is told to one who sees all serves everyone who sees as much as went into it."""
        speaker = Speaker(self._rulebook, self, None, seat)
        whole, tellings = tell(speaker), list[Telling]()
        for observer in range(self.layout.seats + 1):
            if not audience >> observer & 1:
                tellings.append(None)
            else:
                sees_all = speaker.knowers >> observer & 1
                tellings.append(whole if sees_all else tell(Speaker(self._rulebook, self, observer, seat)))
        cause = self.frames[-1].cause if self.frames else NOTHING
        self._notes.all.append(Note(kind, seat, cause, tuple(tellings), **more))
        return len(self._notes.all) - 1

    def _doubt(self, depth: int) -> Observers:
        """Those who cannot tell that the frame at a depth has reached its present instruction."""
        if depth < 0:
            return 0
        frame = self.frames[depth]
        actor = frame.values[c.SEAT]
        others = self.layout.everyone ^ (0 if actor == NOTHING else 1 << actor)
        is_rule = statements_at(frame.routine, frame.pc) or frame.routine.role not in (c.Role.TURN, c.Role.PHASE)
        return self._notes.doubts.get(frame.cause, 0) * bool(is_rule) | others * self.is_secret(depth)

    def _why(self, depth: int) -> tuple[e.Effect | None, Span | None]:
        """The statement that called for what is happening, and not one in a phrase that only stands for it."""
        for frame in reversed(self.frames[: depth + 1]):
            routine, enclosing = frame.routine, statements_at(frame.routine, frame.pc)
            if not routine.standard and not _is_alias(routine):
                return (enclosing[-1], enclosing[-1].span) if enclosing else (None, None)
        return None, None

    def _note_start(self, frame: Frame) -> None:
        routine, depth = frame.routine, len(self.frames) - 1
        if routine.standard or routine.role is c.Role.INNER or self.position.goal is not None:
            return
        if routine.event == GAME:
            return
        scope = Scope.of(Speaker(self._rulebook, self, None), frame)
        entry, holder = scope.entry(), scope.holder()
        is_open = bool(holder) or routine.role in (c.Role.PHASE, c.Role.TURN)
        doubt = 0 if is_open else self._doubt(depth - 1)
        if routine.role in _HOOKS and not holder and isinstance(frame.identity, tuple):
            test = self.program.hooks[frame.identity[0]].test
            doubt |= self._unknown(frame, test) if test else 0
        kinds: dict[c.Role, NoteKind] = {c.Role.PHASE: "phase", c.Role.TURN: "turn", c.Role.ACTION: "action"}
        why, source = self._why(depth - 1)
        frame.cause = self._add(
            kinds.get(routine.role, "step"),
            scope.seat,
            lambda speaker: _told_start(Scope.of(speaker, frame)),
            ~doubt,
            doubt=self._doubt(depth - 1),
            why=why,
            source=source,
            worded=bool(holder or (entry and entry.tell)),
            announced=bool(entry and entry.announced),
            stem="" if holder or (entry and entry.tell) else _stem(scope),
        )
        if doubt:
            self._notes.doubts[frame.cause] = doubt

    def _note_lasting(self, frame: Frame) -> None:
        """It is worded now, while the frame still says which of the names that it keeps are secrets."""
        *around, hook = statements_at(frame.routine, frame.pc)
        until = hook if isinstance(hook, e.Until) else next((one for one in around if isinstance(one, e.Until)), None)
        span = frame.routine.code[frame.pc].span
        hook = next(one for one in e.walk(hook) if isinstance(one, e.Hook) and one.span == span)
        depth, seat = len(self.frames) - 1, frame.values[c.SEAT]

        def tell(speaker: Speaker) -> str:
            scope = Scope.of(speaker, frame)
            words = Paraphraser(scope, current=False).effect(evolve(until, body=hook) if until else hook)
            does, holder = about_them(speaker.sentence(words)), speaker.impersonal().sentence(scope.holder())
            whose = "an effect" if seat == NOTHING else f"{speaker.whose(seat)} effect"
            return f"{holder or whose} is in force: {does}"

        why, source = self._why(depth)
        at = self._add("change", seat, tell, -1, doubt=self._doubt(depth), why=why, source=source)
        self._notes.lasting[self.position.installed + 1] = self._notes.all[at].tellings

    def note_change(self, name: str, shown: list[Shown], audience: int, extra: Mapping[str, Detail]) -> None:
        if name in ("triggered", "hooked") or self.position.goal is not None:
            return
        depth = len(self.frames) - 1
        why, source = self._why(depth)
        scored = score_change(self, name, shown)
        reveals = name == "shown" and "to" in extra and extra["to"].value is None
        self._add(
            "counter" if name in ("raised", "lowered") else "change",
            self.seat,
            lambda speaker: told_change(speaker.impersonal(), name, shown, extra),
            audience,
            doubt=self._doubt(depth),
            why=why,
            source=source,
            announced=name == "eliminated",
            points=scored and (*scored, *self._giver()),
            transfer=None if scored else transfer(Speaker(self._rulebook, self, None), name, shown),
            claims=name == "stored" and is_claim(self, shown),
            reveals=reveals,
        )
        if name == "moved" and self.frames[-1].routine.name == "move":
            self._name_in_hindsight(shown[0])
        elif reveals and self.frames[-1].routine.name == "reveal":
            back = by_its_back(self.model.backs[self.design(shown[0].value).back])
            self._name_in_hindsight(Shown(self.position.design[shown[0].value], DESIGN, cover=back))

    def _name_in_hindsight(self, moved: Shown) -> None:
        """`plays a card` becomes `plays Ace` once the card is seen, if the text passed that very card on."""
        speaker, notes, local = Speaker(self._rulebook, self, None), self._notes.all, c.PARAMETERS
        if moved.cover == self.model.designs[moved.value].name:
            return
        for depth in reversed(range(len(self.frames) - 1)):
            frame = self.frames[depth]
            call = frame.routine.code[frame.pc]
            passed = call.args[local - c.PARAMETERS] if isinstance(call, c.Call) else None
            if isinstance(passed, c.Op) and passed.name in ("only piece", "as list"):
                passed = passed.args[-1]
            if not isinstance(passed, c.Local):
                return
            local, is_turn = passed.index, frame.routine.role in (c.Role.TURN, c.Role.PHASE)
            if is_turn and not statements_at(frame.routine, frame.pc):
                at = next((at for at in reversed(range(len(notes))) if notes[at].kind == "move"), NOTHING)
                at = at if at > frame.cause else NOTHING
            elif any(isinstance(part, c.Mention) and part.local == local for part in frame.routine.label):
                at = NOTHING if frame.routine.standard or is_turn else frame.cause
            else:
                return
            knowers = moved.watchers & ~self._doubt(depth) & ~hidden_from(frame.secrets, 1 << local)
            if at != NOTHING:
                notes[at] = _renamed(notes[at], moved.cover, speaker.design(moved.value), knowers)
            if is_turn:
                return
            moved = moved._replace(watchers=knowers)

    def _giver(self) -> tuple[str, str]:
        """What a change of score is put down to, in words that the public may read."""
        public = Speaker(self._rulebook, self, self.layout.seats, self.seat)
        for depth, frame in reversed(list(enumerate(self.frames))):
            routine, scope = frame.routine, Scope.of(public, frame)
            if routine.standard or routine.role is c.Role.INNER:
                continue
            if self._doubt(depth) & self.layout.public:
                break
            entry = scope.entry()
            if scope.holder():
                kind = f"{routine.name} abilities" if routine.role is c.Role.ABILITY else "other card text"
                return (entry and entry.name) or kind, public.sentence(scope.holder())
            if entry and entry.name:
                return entry.name, ""
            if routine.role in _HOOKS:
                return self._rulebook.wording.rule_names.get(routine.span, UNNAMED), ""
            enclosing = statements_at(routine, frame.pc)
            if routine.role in (c.Role.PHASE, c.Role.TURN) and enclosing:
                if not isinstance(enclosing[-1], e.Do) or enclosing[-1].phrase.standard:
                    phase = next(one for one in reversed(self.frames) if one.routine.role is c.Role.PHASE)
                    return phase.routine.name, ""
                return about_them(public.sentence(Paraphraser(scope, current=False).effect(enclosing[-1]))), ""
            if routine.role in (c.Role.PHASE, c.Role.TURN):
                break
            if not _is_alias(routine):
                return about_them(public.sentence(scope.heading())), ""
        return UNNAMED, ""

    def note_decision(self) -> None:
        assert self._answered
        decision, option = self._answered
        question = Question(Speaker(self._rulebook, self, None), decision)
        if not isinstance(question.instruction, c.Ask) or option.key is None:
            return
        seat, untold = decision.player, decision.sealed or self.in_secret

        def tell(speaker: Speaker) -> str:
            name = speaker.names[seat]
            if (untold or option.secret) and not speaker.sees(1 << seat):
                return (
                    f"{name} {'decides' if untold or not question.is_turn else third_person(option.action)} in secret"
                )
            own = Question(speaker, decision)
            if option.action == "decline" and (declined := own.declined()):
                return f"{name} declines to {about_them(declined)}"
            label = speaker.sentence(own.label(option))
            if decision.sealed:
                return f"{name} chooses, in secret, to {about_them(label)}"
            is_pick = option.action == "choose" and isinstance(question.statement, e.Choose)
            is_plain = question.is_turn or option.action == "done" or (is_pick and "," not in label)
            if label.startswith("do not ") or (is_plain and label.partition(" ")[0].islower()):
                return f"{name} {third_person(label)}"
            return f"{name} chooses{' to' if label[:1].islower() else ':'} {about_them(label)}"

        acts = question.is_turn and option.action != "done" and not decision.sealed
        is_told_next = option.action in ("choose", "accept") and _is_one_verb(question, option)
        why, source = self._why(len(self.frames) - 1)
        kind: NoteKind = "move" if acts else "pick" if is_told_next else "choice"
        self._add(kind, seat, tell, -1, doubt=self._doubt(len(self.frames) - 1), why=why, source=source)


def _renamed(note: Note, back: str, name: str, knowers: Observers) -> Note:
    tellings = (
        one.replace(back, name) if isinstance(one, str) and knowers >> seat & 1 and one.count(back) == 1 else one
        for seat, one in enumerate(note.tellings)
    )
    return note._replace(tellings=tuple(tellings))


def _is_one_verb(question: Question, option: Option) -> bool:
    statement = question.statement
    if isinstance(statement, e.Either):
        return isinstance(statement.options[option.key[0]], e.Do)
    return bool(question.verb) or (isinstance(statement, e.May) and isinstance(statement.body, e.Do))


def _is_alias(routine: c.Routine) -> bool:
    """Whether it is a phrase that only passes its amount on, as `gain <n>` does."""
    return routine.amount is not None and isinstance(source_map(routine).body, e.Do)


def _stem(scope: Scope) -> str:
    *words, last = scope.routine.label or ("",)
    is_piece = isinstance(last, c.Mention) and last.type.kind is Kind.PIECE
    if not (is_piece and words and all(isinstance(word, str) for word in words)):
        return ""
    return f"{_doer(scope)} {third_person(''.join(map(str, words)))}"


def _doer(scope: Scope) -> str:
    return "the game" if scope.seat == NOTHING else scope.speaker.names[scope.seat]


def _told_start(scope: Scope) -> str | None:
    routine, speaker, entry = scope.routine, scope.speaker, scope.entry()
    if routine.role is c.Role.PHASE:
        return heading(scope)
    if routine.amount is not None and scope.evaluated(c.Local(routine.amount)) == 0:
        return None
    if entry and (told := authored(scope, entry.tell)):
        return speaker.sentence(told)
    if holder := scope.holder():
        does = about_them(speaker.sentence(Paraphraser(scope).effect(source_map(routine).body)))
        return f"{speaker.impersonal().sentence(holder)} takes effect: {does or 'nothing happens'}"
    if routine.role is c.Role.TURN or not routine.event:
        return None
    does = speaker.sentence(scope.heading())
    if routine.role is c.Role.PHRASE and re.search(r"\b(any number|up to \d)", does):
        # That is what was on offer. Its details say what was done.
        return None
    return f"{_doer(scope)} {third_person(does)}"
