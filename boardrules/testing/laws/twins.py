"""Twins: two plays of a game that differ in one draw or choice, and go on as nearly alike as they can."""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from attrs import Factory, define

from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING, Datum, Kind, Observers, Type
from boardrules.engine.describe.decisions import Decision, Option, wordings
from boardrules.engine.describe.journal import Journal, Record
from boardrules.engine.describe.naming import Namer
from boardrules.engine.interpreter import chance
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.equivalence import alike
from boardrules.engine.state.machine import Frame
from boardrules.engine.state.position import CHANCE
from boardrules.internals import call_stack, executor_of, inputs_of, waiting_instruction
from boardrules.play.executors import Executor, new_executor
from boardrules.play.inputs import Forced, Input, Played, Ran
from boardrules.spans import Span
from boardrules.state import State
from boardrules.testing.laws.narration import Narration, check_follows
from boardrules.testing.laws.visibility import Fact, Observation, Origin, Sight, Write, is_in_secret
from boardrules.wording.narrator import Notes

_LONGEST_EFFECT = 40
"""How many decisions an effect is followed for, to see what comes of it."""


class Drawn(NamedTuple):
    """One draw that was made."""

    value: Datum
    type: Type
    among: Sequence[Datum]
    span: Span
    secret: bool


Steering = Callable[[Interpreter, int, Sequence[Datum], Type], Datum]
"""Decides a draw, given which one of the step it is, what it is among, and their type."""


def is_settled(executor: Executor) -> bool:
    """Whether no effect is under way, and no choice is sealed."""
    if executor.player is None:
        return True
    ask = waiting_instruction(executor)
    return isinstance(ask, c.Ask) and ask.mode is not c.Asking.EFFECT and not executor.position.sealed


@define
class Step:
    """Play from one decision to the next, and where it led."""

    executor: Executor
    number: int = -1
    input: Played | Ran | None = None
    """What began it. The first step begins by itself."""
    shown: dict[int, Observers] = Factory(dict)
    sealed: tuple[Fact, ...] = ()
    """The sealed choices that wait to be announced."""
    draws: list[Drawn] = Factory(list)
    facts: list[Fact] = Factory(list)
    writes: list[Write] = Factory(list)
    records: list[Record] = Factory(list)
    """The engine's own account of it, from which logs are made."""
    narration: Narration | None = None
    """For a twin, the notes from which stories are made, from the fork on."""

    @property
    def is_settled(self) -> bool:
        return is_settled(self.executor)

    def waits_with(self, other: "Step") -> bool:
        """Whether both wait for the same seat, at the same point of the rules."""
        one, two = self.executor, other.executor
        return one.player == two.player and call_stack(one) == call_stack(two)


class _ObservedInterpreter(Interpreter):
    """Plays one step, and notes in it each draw and what the seats may see."""

    def __init__(self, step: Step, steering: Steering | None) -> None:
        executor, settings = step.executor, step.executor.root.settings
        layout = executor.root.rulebook.layouts[settings.players]
        super().__init__(executor.program, layout, executor.position, settings.manual_chance)
        self.budget = settings.budget or self.budget
        self._into, self._steering = step, steering
        self._seen = Observation(self, step.shown, layout.seats if steering else 0)
        self._seen.facts, self._seen.writes = step.facts, step.writes
        if steering:
            self.journal = Journal(step.records)

    def answer(self, decision: Decision, index: int) -> None:
        frame, option, step = self.frames[-1], decision.options[index], self._into
        instruction = frame.routine.code[frame.pc]
        if isinstance(instruction, c.Draw):
            self._note_draw(instruction, self.evaluate(instruction.among, frame.values), option.key)
        else:
            fact = Fact(self._seen.chosen(instruction, option, decision.player), Origin(step.number))
            if decision.sealed:
                step.sealed += (fact,)
                fact = Fact(tuple(seen if seat == decision.player else None for seat, seen in enumerate(fact.seen)))
            step.facts.append(fact)
        super().answer(decision, index)

    def _step(self, frame: Frame, insist: bool = False) -> Decision | None:
        step = super()._step
        match instruction := frame.routine.code[frame.pc]:
            case c.Draw() if among := self.evaluate(instruction.among, frame.values):
                if self._steering:
                    value = self._steering(self, len(self._into.draws), among, instruction.type)
                    chance.take_drawn(self, instruction, frame, value)
                    frame.pc += 1
                elif decision := step(frame, insist):
                    return decision
                self._note_draw(instruction, among, frame.values[instruction.into])
                return None
            case c.Apply():
                if instruction.name == "unseal":
                    self._into.facts += self._into.sealed
                    self._into.sealed = ()
                args = [self.evaluate(arg, frame.values) for arg in instruction.args]
                self._seen.change(instruction.name, args, lambda: step(frame, insist))
                return None
            case c.Install():
                self._seen.note(lambda _: ("lasting", instruction.hook, frame.values[c.SEAT]))
            case c.Ask(mode=c.Asking.TURN | c.Asking.SEAL):
                self._seen.note(lambda _: ("turn", self.seat))
        return step(frame, insist)

    def _note_draw(self, draw: c.Draw, among: Sequence[Datum], value: Datum) -> None:
        self._seen.drawn(draw, value, Origin(self._into.number, len(self._into.draws)))
        self._into.draws.append(Drawn(value, draw.type, among, self.source, is_in_secret(self)))

    def _enter(self, index: int, values: list[Datum], identity: Datum = None) -> Frame:
        frame = super()._enter(index, values, identity)
        routine, holder = frame.routine, values[c.THIS]
        if routine.role in (c.Role.PHASE, c.Role.TURN):
            self._seen.note(lambda _: ("begins", index))
        elif routine.role in _TEXTS and routine.this and holder != NOTHING:
            # A piece whose own text runs is shown. That a lasting hook runs is public, and its piece is not shown.
            own = not isinstance(identity, tuple) or identity[1] == holder
            this = routine.this
            self._seen.show([holder] if own and this.kind is Kind.PIECE else [], self.layout.everyone)
            self._seen.note(lambda sight: ("text", index, sight.value(holder, this) if own else None))
        return frame

    def _pop(self) -> Frame:
        lasting = len(self.position.lasting)
        frame = super()._pop()
        if len(self.position.lasting) != lasting:
            self._seen.note(lambda _: ("lasting ends", len(self.position.lasting)))
        return frame


_TEXTS = (c.Role.ABILITY, c.Role.HOOK, c.Role.REPLACEMENT)


def _after(last: Step, one: Played | Ran | None) -> Step:
    return Step(last.executor.copy(), last.number + 1, one, dict(last.shown), last.sealed)


def _take(step: Step, one: Input | None, steering: Steering | None) -> Step:
    check_follows(step.executor, one)
    if isinstance(one, Ran):
        step.executor.prepare(one)
    machine = _ObservedInterpreter(step, steering)
    if one is None:
        step.executor.begin(machine)
    else:
        step.executor.take(one, machine)
    return step


def _steered(last: Step, one: Played | Ran | None, steering: Steering) -> Step:
    step, before = _take(_after(last, one), one, steering), last.narration or Narration(last.executor, Notes())
    step.narration = before.after(one, [draw.value for draw in step.draws])
    return step


def steps_of(state: State) -> list[Step]:
    """The checkpoint of a state, and then each step of its history. Manual chance and `force` are parts of a step."""
    root = executor_of(state).root
    steps = [Step(new_executor(root))]
    if root.saved_as is None:
        # Play starts in the middle of a turn, in which anything may have been shown.
        steps[0].shown = dict.fromkeys(range(len(root.position.design)), -1)
    steps.append(_take(_after(steps[0], None), None, None))
    for one in inputs_of(state):
        if not isinstance(one, Forced) and steps[-1].executor.player != CHANCE:
            steps.append(_after(steps[-1], one))
        elif isinstance(one, Ran):
            break
        _take(steps[-1], one, None)
    return steps[:-1] if steps[-1].executor.player == CHANCE else steps


def settled(step: Step) -> Iterator[Step]:
    """Plays out the effect that is under way, declining whatever can be declined."""
    for _ in range(_LONGEST_EFFECT):
        executor = step.executor
        if step.is_settled or executor.player is None:
            return
        last = Played(len(executor.keys) - 1, executor.player)
        yield (step := _steered(step, last, lambda machine, number, among, type: among[0]))


class Fork(NamedTuple):
    """A draw or a choice that could have gone another way."""

    origin: Origin
    span: Span


def forks(steps: Sequence[Step]) -> Iterator[Fork]:
    """Each draw and choice of a play that may have been hidden from someone."""
    for at, step in enumerate(steps[1:], 1):
        before, stored = steps[at - 1].executor, any(later.writes for later in _effect_from(steps, at))
        if isinstance(step.input, Played) and before.decision and len(before.keys) > 1:
            seen = _moves_as_seen(steps[at - 1])
            if stored or before.decision.sealed or seen.count(seen[step.input.option]) > 1:
                yield Fork(Origin(step.number), before.machine().source)
        for number, draw in enumerate(step.draws):
            if len(set(draw.among)) > 1 and (stored or draw.secret or draw.type.kind is Kind.PIECE):
                yield Fork(Origin(step.number, number), draw.span)


def _effect_from(steps: Sequence[Step], at: int) -> Iterator[Step]:
    for step in steps[at : at + _LONGEST_EFFECT]:
        yield step
        if step.is_settled:
            return


class Twins:
    """Plays a history again from a fork, beside a twin in which that went another way."""

    def __init__(self, steps: Sequence[Step], fork: Fork, chooser: random.Random) -> None:
        self._steps, self.fork, self._random = steps, fork, chooser
        self._swapped: dict[int, int] = {}
        """The two pieces that the fork tells apart. Where the real play takes one, the twin may take the other."""
        self.outcomes: tuple[str, str] | None = None
        """What was drawn or chosen in each, once they have differed."""
        self.is_number = False
        """Whether they differ in a number, which a counter could hold."""
        self.same_action = True
        self.actor = NOTHING
        """The seat that chose or drew."""

    def __iter__(self) -> Iterator[tuple[Step, Step]]:
        """Each step of both, for as long as the twin can follow. A fault in either raises `RuleError`."""
        at = self.fork.origin.step
        start = self._steps[at]
        # Choices that were sealed before the fork are the same in both, so they need no announcing.
        real = twin = Step(start.executor, start.number, shown=start.shown)
        for script in self._steps[at + 1 :]:
            one = script.input
            if isinstance(one, Played):
                if twin.executor.player != one.player:
                    return
                forking = self.fork.origin == Origin(script.number)
                option = (self._other_move if forking else self._same_move)(real, twin, one)
                if option is None:
                    return
                one = Played(option, one.player)
            elif one and twin.executor.player is None:
                return
            real = _steered(real, script.input, self._replaying(script))
            twin = _steered(twin, one, self._following(script))
            if self.outcomes is None:
                return
            yield real, twin

    @staticmethod
    def _replaying(script: Step) -> Steering:
        return lambda machine, number, among, type: script.draws[number].value

    def _following(self, script: Step) -> Steering:
        def steer(machine: Interpreter, number: int, among: Sequence[Datum], type: Type) -> Datum:
            if number >= len(script.draws) or script.draws[number].type != type:
                return among[0]
            value = script.draws[number].value
            if self.fork.origin == Origin(script.number, number):
                return self._other_draw(machine, script.draws[number:], among)
            if type.kind is not Kind.PIECE:
                return value if value in among else among[0]
            design = machine.position.design
            wanted: list[int] = [value, self._swapped.get(int(value), int(value))]
            copies = [piece for one in wanted for piece in among if design[piece] == design[one]]
            return next(piece for piece in (*wanted, *copies, *among) if piece in among)

        return steer

    def _other_draw(self, machine: Interpreter, draws: Sequence[Drawn], among: Sequence[Datum]) -> Datum:
        """Another outcome of the first of some draws. A piece that the rest leave alone lets them stay the same."""
        value, type = draws[0].value, draws[0].type
        others = [group[0] for group in alike(machine, among, type, None) if value not in group]
        if type.kind is Kind.PIECE:
            back = machine.design(value).back
            others = [piece for piece in others if machine.design(piece).back == back] or others
            taken = {draw.value for draw in draws if draw.type.kind is Kind.PIECE}
            others = [piece for piece in others if piece not in taken] or others
        if not others:
            return value
        other, namer = self._random.choice(others), Namer(machine, None)
        self._swapped = {value: other, other: value} if type.kind is Kind.PIECE else {}
        self.is_number, self.actor = type.kind is Kind.NUMBER, machine.seat
        self.outcomes = f"chance gives {namer.text(value, type)}", namer.text(other, type)
        return other

    def _other_move(self, real: Step, twin: Step, made: Played) -> int | None:
        """Another move: one that looks the same to the others if there is one, or else one of the same action."""
        decision, machine = real.executor.decision, real.executor.machine()
        assert decision
        options, seen = decision.options, _moves_as_seen(real)
        rest = [index for index in range(len(options)) if index != made.option]
        same_action = [index for index in rest if _offer(options[index]) == _offer(options[made.option])]
        others = [index for index in rest if seen[index] == seen[made.option]] or same_action
        if decision.sealed and (not others or self._random.random() < 0.5):
            others = rest
        if not others:
            return None
        other, worded = self._random.choice(others), wordings(machine, decision)
        self.same_action, self.actor = other in same_action, made.player
        ask = waiting_instruction(real.executor)
        for type, one, two in _differing(ask, options[made.option], options[other]) if self.same_action else ():
            self.is_number |= type.kind is Kind.NUMBER
            self._swapped |= {one: two, two: one} if type.kind is Kind.PIECE else {}
        self.outcomes = f"seat {made.player} chooses `{worded[made.option].text}`", f"`{worded[other].text}`"
        return other

    def _same_move(self, real: Step, twin: Step, made: Played) -> int | None:
        """The twin's nearest move to the real one: the same to its maker, or else the same to everyone else."""
        for observer in (made.player, None):
            wanted, offered = _moves_as_seen(real, observer)[made.option], _moves_as_seen(twin, observer)
            if wanted in offered:
                return made.option if offered[made.option : made.option + 1] == [wanted] else offered.index(wanted)
        return None


def _offer(option: Option) -> Hashable:
    """Which of an `Ask`'s offers a move is of, or else its action."""
    is_offer = type(option.key) is tuple and isinstance(option.key[0], int)
    return (option.action, option.key[0]) if is_offer else option.action


def _differing(ask: c.Instruction, one: Option, other: Option) -> Iterator[tuple[Type, Datum, Datum]]:
    """The arguments in which two moves of one offer differ."""
    if isinstance(ask, c.Ask) and one.key and other.key:
        for parameter, first, second in zip(ask.offers[one.key[0]].parameters, one.key[1], other.key[1], strict=True):
            if first != second:
                yield parameter.type, first, second


def _moves_as_seen(step: Step, observer: int | None = None) -> list[Hashable]:
    """How each legal move would look to a seat, or to someone with no seat."""
    executor = step.executor
    machine, decision, instruction = executor.machine(), executor.decision, waiting_instruction(executor)
    assert decision
    sight = Sight(machine, {}, machine.layout.seats if observer is None else observer)
    return [sight.move(instruction, option, decision.player) for option in decision.options]
