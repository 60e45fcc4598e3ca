"""The reference interpreter: runs routines until someone has to decide, or the game is over."""

from collections.abc import Hashable
from itertools import pairwise
from typing import assert_never

from boardrules.engine.core import code as c
from boardrules.engine.core.program import ANY_PHASE, Program
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum
from boardrules.engine.describe import narration
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.naming import plain
from boardrules.engine.interpreter import chance, choices, hooks, payments, simultaneous
from boardrules.engine.interpreter.changes import CHANGES, check_invariants, show
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.engine.interpreter.hooks import use_key
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Fault, Frame, OverBudget
from boardrules.engine.state.position import CHANCE, Identity, Position, marked
from boardrules.limits import DEEPEST_CHAIN, STEPS_FOR_A_LINK

_CALLS = (c.Call, c.Run)


class Interpreter(Evaluator):
    """Works on a position in place. After a fault, that position is of no further use."""

    def __init__(
        self, program: Program, layout: Layout, position: Position, manual_chance: bool = False, resume: bool = True
    ) -> None:
        super().__init__(program, layout, position)
        self._manual_chance = manual_chance
        if resume:
            self.resume()

    def resume(self) -> None:
        program = self.program
        for paused in self.position.stack:
            self.push(Frame.resumed(program, paused))

    def start(self, routine: int, seat: int = NOTHING) -> None:
        """Puts a routine on top of whatever is paused."""
        self._enter(routine, [seat, NOTHING, 1])

    def pause(self) -> None:
        self.position.stack = tuple(frame.paused() for frame in self.frames)

    def run(self) -> Decision | None:
        """Goes on to the next decision. `None` means that the game is over."""
        decision = None
        while self.frames and decision is None:
            decision = self._step(self.frames[-1])
        self.pause()
        position = self.position
        position.steps = self.steps if decision and decision.player == CHANCE else 0
        if position.goal is not None and decision is None:
            raise Fault(
                f"play never reached the phase `{self.model.phases[position.goal.phase].name}`", "unreached-phase"
            )
        if self.checking and position.goal is None and not (decision and decision.player == CHANCE):
            check_invariants(self, None)
        return decision

    def pending(self) -> Decision | None:
        """Asks again whatever the paused instruction was asking."""
        return (self._step(self.frames[-1], insist=True) or self.run()) if self.frames else None

    def count_move(self, moves: int = 1) -> None:
        self.position.moves += moves
        if self.position.moves > self.model.moves_per_game:
            most = self.model.moves_per_game
            raise Fault(f"the game has not ended after {most:,} moves, the most that it declares", "endless-game")

    def answer(self, decision: Decision, index: int) -> None:
        frame, key = self.frames[-1], decision.options[index].key
        instruction, self.steps = frame.routine.code[frame.pc], self.position.steps
        if decision.player != CHANCE:
            self.count_move()
            # The chooser's own words for the move are those that it had when it was offered.
            move = narration.own_wording(self, decision, index)
            if isinstance(instruction, c.Ask):
                choices.conceal(self, instruction, key)
            if self.journal:
                narration.note_choice(self, decision, index, move)
        match instruction:
            case c.Ask():
                choices.take(self, instruction, frame, key)
            case c.Draw():
                chance.take_drawn(self, instruction, frame, key)
                frame.pc += 1
            case c.Hear():
                if call := hooks.answer(self, frame, instruction.stage, key):
                    self._run_hook(call)
            case _:
                frame.work = key
                if frame.work is None and isinstance(instruction, c.Pay):
                    frame.pc = instruction.failed

    def _step(self, frame: Frame, insist: bool = False) -> Decision | None:
        values = frame.values
        if self.watch:
            self.watch.steps.add((frame.index, frame.pc))
        match instruction := frame.routine.code[frame.pc]:
            case c.Jump():
                if instruction.unless is None or not self.evaluate(instruction.unless, values):
                    if instruction.target <= frame.pc:
                        self.count_steps()
                    frame.pc = instruction.target
                    return None
            case c.Assign():
                values[instruction.into], hidden = self.derive(instruction.value, frame)
                frame.secrets = marked(frame.secrets, instruction.into, hidden)
            case c.Call():
                self._call(frame, instruction)
                return None
            case c.Hear():
                return self._hear(frame, instruction.stage, insist)
            case c.Return():
                self._leave(values[c.RESULT])
                return None
            case c.Apply():
                achieved = CHANGES[instruction.name](self, *[self.evaluate(arg, values) for arg in instruction.args])
                if instruction.into is not None:
                    values[instruction.into] = achieved
            case c.Ask():
                return choices.ask(self, instruction, frame, insist)
            case c.Draw():
                if decision := chance.draw_or_ask(self, instruction, frame, self._manual_chance, insist):
                    return decision
            case c.Run():
                self._run_ability(*ability_parts(self.evaluate(instruction.ability, values)))
                return None
            case c.Pay():
                return self._pay(frame, instruction, insist)
            case c.Install():
                hooks.install(self, instruction, frame)
            case c.Stop():
                if (
                    self._stop_acting()
                    if instruction.own and not self._is_own_turn()
                    else self._stop(instruction.events)
                ):
                    return None
            case _:
                assert_never(instruction)
        frame.pc += 1
        return None

    def _call(self, caller: Frame, call: c.Call) -> None:
        values, secrets = [caller.values[c.SEAT], NOTHING, 1], tuple[tuple[int, int], ...]()
        for arg in call.args:
            value, hidden = self.derive(arg, caller)
            secrets = marked(secrets, len(values), hidden)
            values.append(value)
        if any(values[local] == NOTHING for local in self.program.routines[call.routine].required):
            self._resume(0, c.Role.PHRASE)
        else:
            self._enter(call.routine, values).secrets = secrets

    def _enter(self, index: int, values: list[Datum], identity: Identity = None) -> Frame:
        self.count_steps()
        if (depth := len(self.frames)) >= DEEPEST_CHAIN and depth >= self.budget // STEPS_FOR_A_LINK:
            raise OverBudget(f"this move has not ended after starting {depth:,} events, one inside another")
        frame = Frame(self.program, index, values, self.frames[-1].cause if self.frames else NOTHING)
        frame.identity, routine = identity, frame.routine
        values += [NOTHING] * (routine.size - len(values))
        if self.frames and self.frames[-1].batch:
            frame.batch = simultaneous.inherited(self.frames[-1], routine.role)
        if routine.event and not self._is_heard(routine):
            frame.pc = c.BODY
        if self.journal:
            frame.cause = narration.note_start(self, frame)
        self.push(frame)
        return frame

    def _is_heard(self, routine: c.Routine) -> bool:
        heard = self.program.heard
        listened = routine.event in heard or (routine.role is c.Role.PHASE and ANY_PHASE in heard)
        return listened and self.position.goal is None

    def _running_key(self, frame: Frame) -> Hashable:
        """The key under which a frame is found among those running, if anything looks for it."""
        routine = frame.routine
        if routine.role is c.Role.REPLACEMENT:
            return frame.identity
        return routine.event if routine.event in self.program.heard else None

    def push(self, frame: Frame) -> None:
        self.frames.append(frame)
        if key := self._running_key(frame):
            self.running.setdefault(key, []).append(frame)

    def _pop(self) -> Frame:
        frame = self.frames.pop()
        if key := self._running_key(frame):
            self.running[key].pop()
        if frame.routine.event and self._is_heard(frame.routine):
            hooks.note_boundary(self, frame, at_end=True)
        return frame

    def _leave(self, result: int) -> None:
        ended = self._pop()
        if self.frames:
            simultaneous.hand_back(ended, self.frames[-1])
            self._resume(result, ended.routine.role)

    def _resume(self, result: int, ended: c.Role) -> None:
        """Gives a result to the frame that was waiting for it. An instruction that loops is simply run again."""
        frame = self.frames[-1]
        instruction = frame.routine.code[frame.pc]
        if isinstance(instruction, _CALLS):
            if isinstance(instruction, c.Call) and instruction.into is not None:
                frame.values[instruction.into] = result
            frame.pc += 1
        elif ended is c.Role.REPLACEMENT:
            frame.values[c.RESULT], frame.work, frame.pc = result, None, len(frame.routine.code) - 1

    def _stop(self, events: frozenset[str]) -> bool:
        depth = next(
            (depth for depth, frame in enumerate(reversed(self.frames)) if frame.routine.event in events),
            None,
        )
        if depth is None:
            return False
        if self.journal:
            name = self.frames[-1 - depth].routine.name
            self.journal.note(self, "stopped", f"{name} is cut short", audience=0, extra={"event": plain(name)})
        for _ in range(depth):
            self._pop()
        self._leave(0)
        return True

    def _is_own_turn(self) -> bool:
        """The frame of the phase has the turn's seat, which an `as` may have changed in the turn's own."""
        givers = [phase for phase, turn in pairwise(self.frames) if turn.routine.role is c.Role.TURN]
        return bool(givers) and givers[-1].values[c.SEAT] == self.seat

    def _stop_acting(self) -> bool:
        """Ends the nearest `as` block, or the hook or text that made the acting player act."""
        for depth, (frame, caller) in enumerate(pairwise(reversed(self.frames))):
            block = next((block for block in frame.routine.as_blocks if frame.pc in block), None)
            if block or caller.values[c.SEAT] != self.seat:
                for _ in range(depth):
                    self._pop()
                if block:
                    frame.pc, frame.work = block.stop, None
                    simultaneous.abandon(frame)
                else:
                    self._leave(0)
                return True
        return False

    def _hear(self, frame: Frame, stage: c.Stage, insist: bool) -> Decision | None:
        now = self._is_heard(frame.routine) and not (stage is c.Stage.AFTER and simultaneous.put_off(frame))
        call = hooks.hear(self, frame, stage, insist) if now else None
        if isinstance(call, hooks.HookCall):
            self._run_hook(call)
            return None
        frame.pc += call is None
        return call

    def _run_hook(self, call: hooks.HookCall) -> None:
        listener, values = call
        routine = self.program.hooks[listener.hook].routine
        assert routine is not None
        if self.watch:
            outer = (
                frame for frame in reversed(self.frames) if frame.routine.role not in (c.Role.PHRASE, c.Role.INNER)
            )
            self.watch.meetings.add((listener.hook, next(outer, self.frames[0]).index))
        self._show_source(listener.piece)
        self._enter(routine, values, use_key(listener, values[c.PARAMETERS]))

    def _run_ability(self, index: int, holder: int) -> None:
        clause = self.model.clauses[index]
        self._show_source(NOTHING if clause.of_slot else holder)
        self._enter(clause.routine, [self.seat, holder, 1], index)

    def _show_source(self, piece: int) -> None:
        """Nobody could check a hidden piece's text, so using it shows it."""
        if piece != NOTHING and self.knowers(piece) != self.layout.everyone:
            show(self, (piece,), self.layout.everyone)

    def _pay(self, frame: Frame, pay: c.Pay, insist: bool) -> Decision | None:
        if frame.work is None:
            frame.work = payments.start(self, self.evaluate(pay.cost, frame.values), self.seat)
        if decision := payments.plan(self, frame, insist, pay.confirms):
            return decision
        if not isinstance(frame.work, payments.Payment):
            frame.pc = pay.failed
            return None
        if not frame.work.plan:
            frame.work, frame.pc = None, frame.pc + 1
            return None
        (currency, target, amount), *rest = frame.work.plan
        frame.work = payments.Payment((), tuple(rest))
        if currency == COUNTER_CURRENCY:
            self._enter(self.program.subtract, [self.seat, NOTHING, 1, amount, target])
        else:
            self._enter(self.model.currencies[currency].routine, [self.seat, NOTHING, 1, target])
        return None
