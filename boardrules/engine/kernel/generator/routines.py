"""Writes routines.

Each is a function of its frame, which it takes up at `frame.pc`. A call is a native call. When a callee has to wait
for a move, or the frames change in any other way, all return to the main loop, which goes on at the top frame.
"""

from typing import assert_never

from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING, Kind, Numbers
from boardrules.engine.kernel.generator.choices import listed_keys
from boardrules.engine.kernel.generator.expressions import ExpressionSource, Scope, as_tuple
from boardrules.engine.kernel.generator.primitives import CHANGES
from boardrules.engine.kernel.generator.source import Code, Unit
from boardrules.engine.kernel.runtime import chance, choices, frames, hooks, lasting, payments, playing, secrets, state
from boardrules.engine.kernel.runtime.probes import WATCHED_CHANGES, note_change
from boardrules.engine.kernel.translator.definitions import Generated


def frame_scope(noting: bool) -> Scope:
    return Scope(lambda index: Code(f"v[{index}]", simple=True), noting)


def locals_in(bits: int) -> Numbers:
    return tuple(local for local in range(bits.bit_length()) if bits >> local & 1)


def routine_function(unit: Unit, index: int) -> Generated:
    return unit.function(f"routine_{index}", lambda: _RoutineSource(unit, index).text())


def _keeps_secrets(unit: Unit, index: int) -> bool:
    """Secrets are read only by a choice, by resampling, and when a piece is stored."""
    return unit.analysis.reached[index] or bool(unit.layout.piece_variables)


def _start(unit: Unit, index: int, count: int, direct: bool) -> str:
    """A function that starts a routine, given the seat, and each argument with those from whom it is hidden."""
    source, routine, noting = ExpressionSource(unit), unit.program.routines[index], _keeps_secrets(unit, index)
    given = range(c.PARAMETERS, c.PARAMETERS + count)
    for local in routine.required:
        source.put(f"if v{local} == {NOTHING}:", ["machine.result = 0", "return DONE"])
    source.line(f"frame = {source.call(frames.push, f'routines[{index}]', 'seat', NOTHING)}")
    for local in range(c.PARAMETERS, routine.size):
        source.line(f"frame.values[{local}] = {f'v{local}' if local in given else NOTHING}")
    for local in given if noting else ():
        source.line(source.call(secrets.mark_secret, "frame", local, f"hidden{local}"))
    source.line(f"return {routine_function(unit, index).name}(frame)" if direct else "return MOVED")
    parameters = (f", v{local}: Datum{f', hidden{local}: int' * noting}" for local in given)
    return source.function(f"seat: int{''.join(parameters)}", "int")


class _RoutineSource(ExpressionSource):
    def __init__(self, unit: Unit, index: int) -> None:
        super().__init__(unit)
        self._index, self._routine = index, unit.program.routines[index]
        self._heard, self._noting = unit.analysis.is_heard(self._routine), _keeps_secrets(unit, index)
        self._scope = frame_scope(noting=False)
        self._labels = [c.BODY if self._routine.event and not self._heard else 0]

    def text(self) -> str:
        code, written = self._routine.code, dict[int, tuple[list[str], bool]]()
        self._labels += [block.stop for block in self._routine.as_blocks]
        for pc in self._labels:
            onward = True
            while onward and pc not in written:
                with self.aside() as block:
                    onward = self._instruction(pc, code[pc])
                written[pc] = block.counted, onward
                pc += 1
        self.line("v, pc = frame.values, frame.pc")
        with self.under("while True:"), self.under("match pc:"):
            for label in sorted(set(self._labels)):
                with self.under(f"case {label}:"):
                    self._case(label, written)
            self.put("case _:", ["raise AssertionError"])
        return self.function("frame: Frame", "int")

    def _case(self, pc: int, written: dict[int, tuple[list[str], bool]]) -> None:
        while True:
            lines, onward = written[pc]
            self.block.lines += lines
            pc += 1
            if not onward or pc in self._labels:
                self.block.lines += [f"pc = {pc}", "continue"] * onward
                return

    def _go_to(self, target: int) -> list[str]:
        self._labels.append(target)
        return [f"pc = {target}", "continue"]

    def _instruction(self, pc: int, instruction: c.Instruction) -> bool:
        """Returns whether the next instruction may follow."""
        if not isinstance(instruction, c.Jump | c.Assign | c.Return | c.Hear):
            self.line(f"frame.pc = {pc}")
        if self.unit.analysis.leaves_at(self._index, instruction):
            self._labels += _resume_points(self._routine, pc)
        match instruction:
            case c.Jump():
                return self._jump(pc, instruction)
            case c.Assign():
                value, hidden = self._derived(instruction.value, self._noting)
                self.line(f"v[{instruction.into}] = {value.text}")
                self.block.lines += [self.call(secrets.mark_secret, "frame", instruction.into, hidden)] * self._noting
            case c.Call():
                self._call(instruction)
            case c.Apply():
                self._apply(pc, instruction)
            case c.Hear():
                self._hear(pc, instruction)
            case c.Draw():
                self._draw(pc, instruction)
            case c.Ask():
                self._ask(pc, instruction)
            case c.Run():
                self.line(f"return {self.call(playing.run_ability, 'frame', self._plain(instruction.ability))}")
            case c.Pay():
                with self.under("if frame.work == 0:"):
                    self.line(f"frame.work = {self.call(payments.start, self._plain(instruction.cost), 'v[0]')}")
                self._unless_done(self.call(payments.pay, "frame", instruction.confirms))
            case c.Install():
                self._install(instruction)
            case c.Stop():
                events = self.unit.constant(tuple(self.unit.events[event] for event in sorted(instruction.events)))
                self.put(
                    f"if {self.call(frames.stop_own if instruction.own else frames.stop, events)}:", ["return MOVED"]
                )
            case c.Return():
                self.block.lines += [self.call(frames.leave, "frame", self._heard, f"v[{c.RESULT}]"), "return DONE"]
            case _:
                assert_never(instruction)
        return not isinstance(instruction, c.Ask | c.Run | c.Return)

    def _plain(self, expr: c.Expr) -> Code:
        return self.value(expr, self._scope)

    def _unless_done(self, status: str) -> None:
        self.line(f"status = {status}")
        self.put("if status != DONE:", ["return status"])

    def _jump(self, pc: int, jump: c.Jump) -> bool:
        unless = jump.unless
        test = self.freeing(lambda: self._plain(unless)) if unless else self.unit.constant(0)
        if test.constant:
            return True
        lines = [self.call(state.count_step)] * (jump.target <= pc) + self._go_to(jump.target)
        if test.constant is None:
            self.put(f"if not {test.text}:", lines)
        else:
            self.block.lines += lines
        return test.constant is None

    def _derived(self, expr: c.Expr, noting: bool) -> tuple[Code, Code]:
        """A value, and those who could not have worked it out."""
        read = self.unit.constant(locals_in(c.locals_read(expr)))
        hidden = Code(self.call(secrets.unknown_to, "frame", read)) if read.constant else self.unit.constant(0)
        if not noting or isinstance(expr, c.Local | c.Const):
            return self.freeing(lambda: self._plain(expr), may_be_list=True), hidden
        self.line(f"machine.hidden_from = {hidden.text}")
        value = self.named(self.freeing(lambda: self.value(expr, frame_scope(noting=True)), may_be_list=True))
        return value, self.named(Code("machine.hidden_from"))

    def _call(self, call: c.Call) -> None:
        unit, noting, args = self.unit, _keeps_secrets(self.unit, call.routine), ["v[0]"]
        for arg in call.args:
            value, hidden = self._derived(arg, noting)
            args += [self.named(value).text, *[hidden.text] * noting]
        direct = (self._index, call.routine) not in unit.analysis.recursive_calls
        name = f"{'call' if direct else 'start'}_{call.routine}_{len(call.args)}"
        unit.function(name, lambda: _start(unit, call.routine, len(call.args), direct))
        if unit.analysis.leaves_at(self._index, call):
            self._unless_done(f"{name}({', '.join(args)})")
        else:
            self.line(f"{name}({', '.join(args)})")
        if call.into is not None:
            self.line(f"v[{call.into}] = machine.result")

    def _apply(self, pc: int, apply: c.Apply) -> None:
        args = [self._plain(arg) for arg in apply.args]
        if self.unit.notes_changes and apply.name in WATCHED_CHANGES:
            args = [self.named(arg) for arg in args]
            piece = args[0] if apply.name == "move" else NOTHING
            achieved = self.call(note_change, self.call(CHANGES[apply.name], *args), piece)
        else:
            achieved = self.call(CHANGES[apply.name], *args)
        if apply.name == "release batch":
            self.line(f"v[{apply.into}] = {achieved}")
            self.put(f"if v[{apply.into}]:", [f"frame.pc = {pc + 1}", "return MOVED"])
        else:
            self.line(achieved if apply.into is None else f"v[{apply.into}] = {achieved}")

    def _hear(self, pc: int, hear: c.Hear) -> None:
        if self._heard:
            self.line(f"frame.pc = {pc}")
            self._unless_done(
                self.call(hooks.hear, "frame", f"routines[{self._index}]", list(c.Stage).index(hear.stage))
            )

    def _draw(self, pc: int, draw: c.Draw) -> None:
        among, unit = self.named(self._plain(draw.among)), self.unit
        with self.under(f"if len({among.text}):"):
            stream = Code(str(unit.streams[f"a random {draw.type}"]))
            if draw.die:
                dice = unit.program.model.dice
                by_die = unit.constant(tuple(unit.streams[die.name] for die in dice))
                stream = Code(f"{by_die.text}[{self._plain(draw.die).text}]")
            pick = chance.draw_piece if draw.type.kind is Kind.PIECE else chance.draw
            self.line(f"v[{draw.into}] = {self.call(pick, among, stream)}")
            if pc in self._routine.secret:
                self.line(self.call(secrets.mark_secret, "frame", draw.into, self.call(state.others)))
        self.put("else:", [f"v[{draw.into}] = {draw.type.blank}"])

    def _ask(self, pc: int, ask: c.Ask) -> None:
        self.line(f"seat = {self.call(choices.chooser, 'frame')}")
        if ask.mode is not c.Asking.EFFECT:
            self.put(f"if {self.call(state.is_eliminated, 'seat')}:", self._go_to(pc + 1))
        if ask.mode is c.Asking.OPEN:
            self.line(
                self.call(choices.take, "frame", f"frame.routine.code[{pc}]", self.call(choices.sealed_key, "seat"))
            )
        else:
            read = self._routine.reads[pc]
            own = sum({1 << parameter.local for offer in ask.offers for parameter in offer.parameters})
            listed = (self.unit.constant(locals_in(bits)) for bits in (read, read & ~own))
            self.line(self.call(choices.start_listing, "frame", *listed))
            with self.under("if True:"):
                keys = listed_keys(self, ask, frame_scope(noting=True))
            self.put(f"if {self.call(choices.ask, 'frame', 'seat', keys)} == ASKED:", ["return ASKED"])
        self.block.lines += ["pc = frame.pc", "continue"]

    def _install(self, install: c.Install) -> None:
        until, captured = install.until, as_tuple([self._plain(expr) for expr in install.captured])
        ending = until and self.call(state.Ending, self.unit.events[until.event], until.at_end, until.own, until.next)
        self.line(
            self.call(lasting.install, "frame", f"hooks[{install.hook}]", captured, str(ending), install.single_use)
        )


def _resume_points(routine: c.Routine, pc: int) -> list[int]:
    match instruction := routine.code[pc]:
        case c.Ask():
            return [pc, pc + 1, *(offer.target for offer in instruction.offers)]
        case c.Pay():
            return [pc, instruction.failed]
        case c.Hear():
            return [pc, len(routine.code) - 1]
        case c.Stop():
            return []
    return [pc + 1]
