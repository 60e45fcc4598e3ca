"""Compiles a routine to one Python function, which calls those of other routines directly.

It returns its result, or `None` if it has stopped: then it and each caller add their frames to `T.stopped`.
Its `pc` counts halves, so that the odd number after an instruction's is where it goes on from a call or an answer.
"""

from collections.abc import Callable
from typing import Any, assert_never

from boardrules.compiler import shortcuts
from boardrules.compiler.expressions import Expressions
from boardrules.compiler.primitives import Care
from boardrules.compiler.source import Source, Term, Unit
from boardrules.core import code as c
from boardrules.core.program import ANY_PHASE, RUN, Hook
from boardrules.core.types import NOTHING, Kind
from boardrules.engine import choices
from boardrules.engine.changes import CHANGES
from boardrules.engine.listening import Listener

_NEEDS_FRAMES = {"unseal": "1", "pour": "P.live", "rotate": "P.live"}
_ONLY_IF = {
    "phase starts": "0",
    "phase ends": "T.checking",
    "roll": "0",
    "turn starts": "P.seen or T.at_turn_start or not T.layout.unordered.isdisjoint(P.ends)",
}


def routine_name(unit: Unit, index: int) -> str:
    return unit.lazily(f"r{index}", lambda: _Routine(unit, index).compile())


def entries(unit: Unit, index: int) -> frozenset[int]:
    """Where a routine's function can be entered. From anywhere else, the interpreter steps on to one of these."""
    if (unit.program.routines[index].name, unit.program.routines[index].role) == (RUN, c.Role.INNER):
        # It sits on top of a paused instruction, which must not take its result for an answer.
        return frozenset()
    if index not in unit.entries:
        starts = {0}
        for pc, instruction in enumerate(unit.program.routines[index].code):
            if isinstance(instruction, c.Jump):
                starts |= {2 * instruction.target, 2 * pc + 2}
            elif isinstance(instruction, c.Call | c.Run):
                starts |= {2 * pc + 1}
            elif isinstance(instruction, c.Ask):
                starts |= {2 * pc + 1, 2 * pc + 2, *(2 * offer.target for offer in instruction.offers)}
            elif isinstance(instruction, c.Hear) and unit.program.routines[index].event in unit.program.heard:
                starts |= {2 * pc + 2}
        unit.entries[index] = frozenset(starts)
    return unit.entries[index]


class _Routine:
    def __init__(self, unit: Unit, index: int) -> None:
        self._unit = unit
        self._index = index
        self._routine = unit.program.routines[index]
        self._source = Source(unit)
        required = self._routine.required
        self._locals = {local: Term(f"v{local}", sure=local in required) for local in range(self._routine.size)}
        self._pc = 0

    def compile(self) -> Callable[..., Any]:
        try:
            return self._write()
        except (SyntaxError, RecursionError):
            # Text that nests more deeply than Python allows is left to the interpreter.
            self._source = Source(self._unit)
            self._source.line(f"T.stopped.append(({self._index}, 0, {self._values()}, ()) + x)")
            self._unit.entries[self._index] = frozenset()
            return self._finish()

    def _finish(self) -> Callable[..., Any]:
        defaults = ("-1", "-1", "1", *["-1"] * (self._routine.size - c.PARAMETERS))
        return self._source.finish(
            f"r{self._index}", "pc, x, " + ", ".join(f"v{at}={blank}" for at, blank in enumerate(defaults))
        )

    def _values(self) -> str:
        return f"({', '.join(f'v{local}' for local in self._locals)})"

    def _write(self) -> Callable[..., Any]:
        source, code = self._source, self._routine.code
        starts = sorted(entries(self._unit, self._index))
        with source.block("while 1"):
            for start, end in zip(starts, [*starts[1:], 2 * len(code)], strict=True):
                with source.block(f"if pc <= {start}"):
                    self._block(start, end)
        source.line(f"T.stopped.append(({self._index}, pc, {self._values()}, ()) + x)")
        return self._finish()

    def _block(self, start: int, end: int) -> None:
        code = self._routine.code
        if self._unit.watched:
            steps = tuple((self._index, pc) for pc in range((start + 1) // 2, (end + 1) // 2))
            self._source.line(f"T.watch.steps.update({self._unit.refer(steps)})")
        for half in range(start, end):
            self._pc, instruction = half // 2, code[half // 2]
            if half % 2 == 0:
                self._instruction(instruction)
            elif isinstance(instruction, c.Ask):
                self._answered(instruction)
            elif isinstance(instruction, c.Call) and instruction.into is not None:
                self._source.line(f"v{instruction.into} = T.result if pc == {half} else r")

    def _stop(self, test: str = "1") -> None:
        """Stops at this instruction if a test holds, for the interpreter to carry it out or for a pause."""
        with self._source.block(f"if {test}"):
            self._source.line(f"pc = {self._pc}; break")

    def _term(self, expr: c.Expr) -> str:
        return Expressions(self._source, "nobody", "v0").term(expr, self._locals).code

    def _public(self, exprs: tuple[c.Expr, ...]) -> list[Term]:
        """Values for locals. The interpreter keeps track of any that come from a secret."""
        source, at = self._source, len(self._source.lines)
        expressions = Expressions(source, "everyone", "v0")
        terms = [expressions.term(expr, self._locals) for expr in exprs]
        if expressions.peeked:
            source.lines.insert(at, " " * source.depth + "T.blind = 0")
            self._stop("T.blind")
        return terms

    def _instruction(self, instruction: c.Instruction) -> None:
        source = self._source
        match instruction:
            case c.Assign():
                source.line(f"v{instruction.into} = {self._public((instruction.value,))[0].code}")
            case c.Jump():
                with source.block(f"if not {self._term(instruction.unless)}" if instruction.unless else "if 1"):
                    self._jump(instruction.target, counted=True)
            case c.Call():
                self._call(instruction)
            case c.Run():
                ability = source.let(self._term(instruction.ability))
                self._enter(f"T.run_ability({ability}, v0)")
            case c.Apply():
                self._apply(instruction)
            case c.Draw():
                self._draw(instruction)
            case c.Ask():
                self._ask(instruction)
            case c.Hear():
                self._hear(instruction.stage)
            case c.Return():
                self._at_boundary()
                source.line("return v2")
            case c.Pay() | c.Install() | c.Stop():
                self._stop()
            case _:
                assert_never(instruction)

    def _jump(self, target: int, counted: bool = False) -> None:
        if target > self._pc:
            self._source.line(f"pc = {2 * target}")
            return
        if counted:
            self._stop("T.fuel <= 0")
            self._source.line("T.fuel -= 1")
        self._source.line(f"pc = {2 * target}; continue")

    def _call(self, call: c.Call) -> None:
        source, callee = self._source, self._unit.program.routines[call.routine]
        args = [source.atom(term) for term in self._public(call.args)]
        doubtful = (args[local - c.PARAMETERS] for local in callee.required)
        given = " and ".join(f"{arg.code} >= 0" for arg in doubtful if not arg.sure)
        listed = "".join(f", {arg.code}" for arg in args)
        opening = "if"
        if call.routine == self._unit.program.uncover and args[0].code == "1" and not self._unit.manual_chance:
            # The routine would have spent a step on being called, and one on its loop.
            uncover, opening = self._unit.refer(shortcuts.uncover_one), "elif"
            source.line(f"if {given or 1} and {uncover}(T, {args[1].code}): T.fuel -= 2")
        with source.block(f"{opening} {given or 1}"):
            tail = self._unit.refer(shortcuts.PLAIN_FRAME)
            self._enter(f"{routine_name(self._unit, call.routine)}(T, 0, {tail}, v0, -1, 1{listed})")
        if given:
            source.line("else: r = 0")

    def _enter(self, call: str) -> None:
        self._stop("T.fuel <= 0")
        self._source.line("T.fuel -= 1")
        self._source.line(f"r = {call}")
        self._stop("r is None")

    def _apply(self, apply: c.Apply) -> None:
        source, name = self._source, apply.name
        if name in _NEEDS_FRAMES:
            self._stop(_NEEDS_FRAMES[name])
        args = [self._term(arg) for arg in apply.args]
        into = "" if apply.into is None else f"v{apply.into} = "
        if name == "keep" or (name == "store" and not into):
            source.line(f"{source.part('cells')}[{args[1]}] = {args[0]}")
            return
        if name == "move":
            self._stop(f"P.live and {self._unit.refer(shortcuts.disturbs_hooks)}(T, {args[0]})")
            source.line("T.acting = v0")
        with source.block(f"if {_ONLY_IF.get(name, 1)}"):
            source.line(f"{into}{self._unit.refer(CHANGES[name])}(T, {', '.join(args)})")

    def _draw(self, draw: c.Draw) -> None:
        self._stop("1" if self._unit.manual_chance else "P.forced")
        die = self._term(draw.die) if draw.die else NOTHING
        among, shortcut = self._term(draw.among), self._unit.refer(shortcuts.draw)
        self._source.line(f"v{draw.into} = {shortcut}(T, {self._unit.refer(draw)}, {among}, {die})")

    def _ask(self, ask: c.Ask) -> None:
        source = self._source
        if ask.mode in (c.Asking.SEAL, c.Asking.OPEN) or any(offer.secret for offer in ask.offers):
            self._stop()
            return
        self._stop(f"not 0 <= v0 < {self._unit.layout.players}")
        source.line("keys = []; T.blind = 0")
        care: Care = "everyone" if ask.mode is c.Asking.EFFECT else "seat"
        for index, offer in enumerate(ask.offers):
            apart = [f"v{local}" for local in ask.apart]
            self._fillings(Expressions(source, care, "v0"), index, offer, self._locals, [], apart)
        self._stop("T.blind >> v0 & 1")
        with source.block("if T.blind or len(keys) > 1" if ask.mode is c.Asking.EFFECT else "if 1"):
            source.line("T.keys = keys or [None]")
            self._stop()
        source.line("T.key = keys[0] if keys else None")

    def _fillings(
        self,
        expressions: Expressions,
        index: int,
        offer: c.Offer,
        locals: dict[int, Term],
        args: list[str],
        apart: list[str],
    ) -> None:
        source = self._source
        if len(args) == len(offer.parameters):
            with source.block(f"if {expressions.term(offer.test, locals).code if offer.test else 1}"):
                source.line(f"keys.append(({index}, ({''.join(arg + ', ' for arg in args)})))")
            return
        parameter = offer.parameters[len(args)]
        pieces = parameter.type.kind is Kind.PIECE

        def visit(value: Term) -> None:
            inner = locals | {parameter.local: value}
            self._fillings(expressions, index, offer, inner, [*args, value.code], apart + [value.code] * pieces)

        among = expressions.term(parameter.among, locals)
        if pieces or parameter.type.kind is Kind.ABILITY or not (among.sure and among.unique):
            shortcut, type = self._unit.refer(shortcuts.distinct), self._unit.refer(parameter.type)
            code = f"{shortcut}(T, {among.code}, {type}, v0, ({''.join(one + ', ' for one in apart)}))"
            among = among.named(code)._replace(sure=parameter.type.may_be_nothing)
        expressions.loop(among, visit)

    def _answered(self, ask: c.Ask) -> None:
        source = self._source
        source.line("key = T.key")
        if any(parameter.type.kind is Kind.PIECE for offer in ask.offers for parameter in offer.parameters):
            conceal = f"{self._unit.refer(choices.conceal)}(T, {self._unit.refer(ask)}, key)"
            source.line(f"if P.seen: T.acting = v0; {conceal}")
        source.line("if key is None: pass")
        for index, offer in enumerate(ask.offers):
            with source.block(f"elif key[0] == {index}"):
                if offer.parameters:
                    source.line(f"{''.join(f'v{parameter.local}, ' for parameter in offer.parameters)}= key[1]")
                self._jump(offer.target)

    def _at_boundary(self) -> None:
        events = {self._routine.event, ANY_PHASE if self._routine.role is c.Role.PHASE else None}
        if events & self._unit.program.boundaries:
            self._stop("P.spent or P.lasting")

    def _hear(self, stage: c.Stage) -> None:
        """Stops only if some hook may apply."""
        program, key = self._unit.program, (self._routine.event or "", stage)
        if stage is c.Stage.BEFORE:
            self._at_boundary()
        if key in program.optional_hooks:
            self._stop()
        if key in program.design_hooks:
            designs = self._unit.refer(program.design_hooks[key])
            self._stop(f"x[1] or P.live and {self._unit.refer(shortcuts.any_listening)}(P, {designs})")
        if key in program.lasting_hooks:
            self._stop("P.lasting")
        hooks = program.rule_hooks.get(key, [])
        plain = not any(
            program.hooks[one].once or program.hooks[one].within or program.hooks[one].offer for one in hooks
        )
        if hooks and plain and stage is not c.Stage.INSTEAD and not self._unit.watched:
            self._run_rules(hooks, stage)
        else:
            for index in hooks:
                hook = program.hooks[index]
                self._stop("1" if hook.offer or hook.within_size else self._applies(hook))

    def _run_rules(self, hooks: list[int], stage: c.Stage) -> None:
        source, routine = self._source, self._routine
        loud = c.RESULT if stage is c.Stage.AFTER and routine.role is c.Role.PHRASE else routine.amount
        self._stop("T.fuel <= 0")
        with source.block("if 1" if loud is None else f"if v{loud}"):
            for position, index in enumerate(hooks, 1):
                hook = self._unit.program.hooks[index]
                name, tail = routine_name(self._unit, hook.routine or 0), self._unit.refer(shortcuts.PLAIN_FRAME)
                waiting = self._unit.refer(tuple(Listener(later, NOTHING) for later in hooks[position:]))
                with source.block(f"if {self._applies(hook)}"):
                    source.line("T.fuel -= 1")
                    args = ", ".join(term.code for term in self._heard(hook))
                    with source.block(f"if {name}(T, 0, {tail}, {args}) is None"):
                        source.line(f"x = ({waiting}, *x[1:]); pc = {self._pc}; break")

    def _heard(self, hook: Hook) -> list[Term]:
        """The first locals of a rule's hook."""
        routine, seat = self._routine, self._locals[c.SEAT]
        slots = [part.local for part in routine.label if isinstance(part, c.Mention)]
        achieved = routine.amount if hook.stage is c.Stage.AFTER else None
        args = (self._locals[c.RESULT if local == achieved else local] for local in slots)
        return [seat, self._unit.constant(NOTHING), self._unit.constant(1), seat, *args]

    def _applies(self, hook: Hook) -> str:
        locals = dict(enumerate(self._heard(hook)))
        return Expressions(self._source, "nobody", "v0").term(hook.test, locals).code if hook.test else "1"
