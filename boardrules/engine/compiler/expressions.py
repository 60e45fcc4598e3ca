"""Compiles expressions. Lists that are only gone through are never built, and small functions are inlined."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial, reduce
from typing import Any, assert_never

from boardrules.engine.compiler.operations import FORMS
from boardrules.engine.compiler.source import ANYTHING, TOO_DEEP, LazyDict, Source, Term, Unit, packed
from boardrules.engine.compiler.writer import OperationWriter, Secrecy
from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.engine.interpreter.operations import checked
from boardrules.limits import MOST_EVALUATIONS

Locals = Mapping[int, Term]
Visit = Callable[[Term], None]

_LARGEST_INLINED = 120
_DEEPEST_INLINED = 14
_LONGEST = 700
"""The number of lines after which nothing more is inlined or unrolled."""
_STREAMED = ("filter", "map", "flatten")


class ExpressionWriter(OperationWriter):
    """Loops over known lists are unrolled, so long as their innermost bodies are written at most `copies` times."""

    def __init__(self, source: Source, secrecy: Secrecy, seat: Term, copies: int = 2) -> None:
        super().__init__(source, FORMS, secrecy, seat)
        self._copies = copies
        self._start = len(source.lines)
        self._inlined = 0
        self._tested: dict[str, bool] = {}
        self._as_test: dict[str, Term] = {}
        """For code that only makes 1 or 0 of a test, that test."""
        self.tally = (0, 0)
        """The depth of the innermost loop's body, and the evaluations that each time through it is sure to make."""
        self._counter, self._counts = "", 0
        """The variable in which the loops being written count evaluations, and how many lines add to it."""

    def term(self, expr: c.Expr, locals: Locals) -> Term:
        """Writes whatever must run first, and returns the value."""
        match expr:
            case c.Const():
                return self.unit.constant(expr.value)
            case c.Local():
                return locals[expr.index]
            case c.Op():
                return self._fused(expr, locals) or self.apply(expr.name, *[self.term(a, locals) for a in expr.args])
            case c.Cond():
                return self._cond(expr, self._settled(self.term(expr.test, locals)), locals)
            case c.Each():
                return self._each(expr, locals)
            case c.Use():
                if inlined := self._inline(expr, locals):
                    return self.term(*inlined)
                return self._use(expr, locals)
            case _:
                assert_never(expr)

    def _cond(self, cond: c.Cond, test: Term, locals: Locals) -> Term:
        source = self.source
        if test.known:
            return self.term(cond.then if test.value else cond.otherwise, locals)
        result, start, arms = source.fresh(), len(source.lines), []
        for holds, arm in ((True, cond.then), (False, cond.otherwise)):
            with self._branch(test, holds):
                arms.append(self.term(arm, locals))
                source.assign(result, arms[-1].code)
        if len(source.lines) == start + 4:
            del source.lines[start:]
            if arms[0].known and arms[0] == arms[1]:
                return arms[0]
            if (arms[0].value, arms[1].value) == (1, 0):
                self._as_test[f"(1 if {test.code} else 0)"] = test
            result = f"({arms[0].code} if {test.code} else {arms[1].code})"
        return arms[0].either(arms[1], result)

    def _settled(self, test: Term) -> Term:
        """A test as a constant, if a branch around it has made it. Nothing changes within an expression."""
        test = self._as_test.get(test.code, test)
        return self.unit.constant(self._tested[test.code]) if test.code in self._tested else test

    @contextmanager
    def _branch(self, test: Term, holds: bool) -> Iterator[None]:
        self._tested[test.code] = holds
        with self.source.block(f"if {test.code}" if holds else "else"):
            yield
        del self._tested[test.code]

    @property
    def _can_grow(self) -> bool:
        written = len(self.source.lines) - self._start + self._inlined // 20
        return self.source.depth <= _DEEPEST_INLINED and written < _LONGEST

    def _inline(self, use: c.Use, locals: Locals) -> tuple[c.Expr, Locals] | None:
        function = self.unit.program.functions[use.function]
        size = self.unit.cached(("size", use.function), lambda: len(c.subexpressions(function.body)))
        if function.event in self.unit.program.heard or size > _LARGEST_INLINED or not self._can_grow:
            return None
        self._inlined += size
        self.count_evaluation()
        if self.unit.watched:
            self.source.line(f"M.watch.functions.add({use.function})")
        seat, *args = (self.source.atom(self.term(part, locals)) for part in (use.seat, *use.args))
        return function.body, dict(enumerate([seat, self.unit.constant(NOTHING), self.unit.constant(0), *args]))

    def _use(self, use: c.Use, locals: Locals) -> Term:
        self.reads_secrets = True
        seat, *args = (self.term(part, locals).code for part in (use.seat, *use.args))
        function = f"{self.unit.refer(functions(self.unit))}[{use.function}]"
        return Term(self.source.call(f"{function}(M, P, {', '.join((seat, str(NOTHING), *args))})"))

    def when(self, test: Term, write: Callable[[], None]) -> None:
        if not (test := self._settled(test)).known:
            with self._branch(test, True):
                write()
        elif test.value:
            write()

    def when_true(self, expr: c.Expr, locals: Locals, write: Callable[[], None]) -> None:
        """Like `when`, but each half of an `and` is a branch of its own, so that no flag is handed up."""
        match expr:
            case c.Cond(otherwise=c.Const(0)) if self.source.depth < _DEEPEST_INLINED // 2:
                self.when_true(expr.test, locals, lambda: self.when_true(expr.then, locals, write))
            case c.Cond():
                if (test := self._settled(self.term(expr.test, locals))).known:
                    self.when_true(expr.then if test.value else expr.otherwise, locals, write)
                else:
                    self.when(self._cond(expr, test, locals), write)
            case c.Use() if inlined := self._inline(expr, locals):
                self.when_true(*inlined, write)
            case _:
                self.when(self.term(expr, locals), write)

    def each_member(self, expr: c.Expr, locals: Locals, visit: Visit, visit_all: Visit | None = None) -> None:
        """Writes a loop over a list, in which `visit` writes what is done with a member. It may be called often.

        With `visit_all`, that is given any part of the list that is already at hand, in place of a loop over it.
        """
        match expr:
            case c.Each(mode="filter" | "map" | "flatten"):
                self.each_member(expr.source, locals, partial(self._step, expr, locals, visit, visit_all))
            case c.Op("as list", (only,)):
                member = self.source.atom(self.term(only, locals))
                given = member.present or member.known
                test = self.unit.constant(member.present) if given else Term(f"{member.code} >= 0")
                self.when(test, lambda: visit(member._replace(present=True, unique=True)))
            case c.Cond() if self._copies >= 8:
                self._each_of_either(expr, locals, visit, visit_all)
            case c.Use() if inlined := self._inline(expr, locals):
                self.each_member(*inlined, visit, visit_all)
            case _ if visit_all:
                visit_all(self.term(expr, locals))
            case _:
                self.loop(self.term(expr, locals), visit)

    def _each_of_either(self, cond: c.Cond, locals: Locals, visit: Visit, visit_all: Visit | None) -> None:
        test = self._settled(self.term(cond.test, locals))
        if test.known:
            self.each_member(cond.then if test.value else cond.otherwise, locals, visit, visit_all)
            return
        for holds, arm in ((True, cond.then), (False, cond.otherwise)):
            with self._copying(2), self._branch(test, holds):
                self.each_member(arm, locals, visit, visit_all)

    @contextmanager
    def _copying(self, times: int) -> Iterator[None]:
        copies, self._copies = self._copies, self._copies // max(1, times)
        yield
        self._copies = copies

    def loop(self, members: Term, visit: Visit) -> None:
        if members.known and len(members.value) <= self._copies and self._can_grow:
            with self._copying(len(members.value)):
                for value in members.value:
                    visit(self.member(members, value)._replace(unique=members.unique))
            return
        if members.lone:
            self._visit_if_any(self.source.atom(members), visit)
            return
        source, is_outermost = self.source, not self._counter
        if is_outermost:
            self._counter, self._counts = source.let("0"), 0
        self._counted_loop(members, visit)
        if is_outermost:
            if self._counts:
                source.line(f"M.evaluations += {self._counter}")
                if source.loops:
                    source.line(f"if M.evaluations > {MOST_EVALUATIONS}: M.count_evaluations(0)")
            self._counter = ""

    def _visit_if_any(self, members: Term, visit: Visit) -> None:
        source, outer = self.source, self.tally
        with source.block(f"if {members.code}"):
            self.tally = (source.depth, 0)
            visit(members.named(source.let(f"{members.code}[0]")))
            if each := self.tally[1]:
                self._count(each)
        self.tally = outer

    def _count(self, amount: int) -> None:
        self._counts += bool(self._counter)
        self.source.line(f"{self._counter or 'M.evaluations'} += {amount}")

    def _counted_loop(self, members: Term, visit: Visit) -> None:
        """The limit is tested once in each turn of a loop that has other loops in it."""
        source, outer, counter = self.source, self.tally, self._counter
        members, is_nested = source.atom(members), source.loops > 0
        member, before = source.fresh(), source.placeholder()
        with source.block(f"for {member} in {members.code}"):
            self.tally, inside, counts = (source.depth, 0), source.placeholder(), self._counts
            visit(members.named(member))
        if self._counts > counts:
            inside.line(f"if {counter} > {MOST_EVALUATIONS}: M.count_evaluations({counter})")
        each, self.tally = self.tally[1], outer
        amount = f"len({members.code})" + f" * {each}" * (each > 1)
        if each and not is_nested:
            before.line(f"M.evaluations += {amount}")
        elif each:
            self._counts += 1
            before.line(f"{counter} += {amount}")

    def count_evaluation(self) -> None:
        """Counts what the interpreter counts here. A loop adds it up for all its members before it starts."""
        depth, each = self.tally
        if depth == self.source.depth:
            self.tally = (depth, each + 1)
        elif self.source.loops > 1:
            self._count(1)

    def _step(self, each: c.Each, locals: Locals, visit: Visit, visit_all: Visit | None, member: Term) -> None:
        self.count_evaluation()
        # A list that is a member of another has its own repeats.
        inner = {**locals, each.local: member._replace(unique=False)}
        if each.mode == "flatten":
            self.each_member(each.body, inner, lambda item: visit(item._replace(unique=False)), visit_all)
        elif each.mode == "map":
            visit(self.source.atom(self.term(each.body, inner))._replace(unique=False))
        else:
            self.when_true(each.body, inner, lambda: visit(member))

    def _each(self, each: c.Each, locals: Locals) -> Term:
        source, seen = self.source, list[Term]()
        members, keys = source.let("[]"), None if each.mode in _STREAMED else source.let("[]")

        def add(member: Term) -> None:
            seen.append(member)
            source.line(f"{members}.append({member.code})")
            if keys:
                self.count_evaluation()
                source.line(f"{keys}.append({self.term(each.body, {**locals, each.local: member}).code})")

        self.each_member(each.source if keys else each, locals, add)
        if not seen:
            return self.unit.constant(())
        gathered = f"{self.unit.refer(_KEYED[each.mode])}({members}, {keys})" if keys else f"tuple({members})"
        facts = reduce(lambda one, other: one.either(other, ""), seen)
        return facts.named(source.let(gathered))._replace(small=False)

    def _fused(self, op: c.Op, locals: Locals) -> Term | None:
        """A question about a list that is answered while going through it."""
        listed = op.args[op.name == "among"] if op.name in _FUSED else None
        if not (isinstance(listed, c.Each) and listed.mode in _STREAMED):
            return None
        source = self.source
        if op.name in ("highest", "lowest"):
            best, sign = source.let("None"), ">" if op.name == "highest" else "<"
            step = f"if {best} is None or {{0}} {sign} {best}: {best} = {{0}}"
            self.each_member(listed, locals, lambda member: source.line(step.format(member.code)))
            return Term(f"({best} or 0)")
        answer = source.let("0")
        wanted = source.atom(self.term(op.args[op.name == "has"], locals)).code if len(op.args) == 2 else ""

        def writing(pattern: str) -> Visit:
            return lambda part: source.line(pattern.format(answer=answer, wanted=wanted, part=part.code))

        one, several = _FUSED[op.name]
        self.each_member(listed, locals, writing(one), writing(several))
        if op.name == "sum":
            source.line(f"if not -1000000000 < {answer} < 1000000000: {self.unit.refer(checked)}({answer})")
        return Term(f"(not {answer})" if op.name == "empty" else answer, small=op.name != "sum")


_FOUND = ("if {part} == {wanted}: {answer} = 1", "if {wanted} in {part}: {answer} = 1")
_FUSED = {
    "count": ("{answer} += 1", "{answer} += len({part})"),
    "sum": ("{answer} += {part}", "{answer} += sum({part})"),
    "any": ("{answer} = 1", "if {part}: {answer} = 1"),
    "empty": ("{answer} = 1", "if {part}: {answer} = 1"),
    "has": _FOUND,
    "among": _FOUND,
    "highest": ("", ""),
    "lowest": ("", ""),
}
"""What each question does with one member, and with several."""


def _best(pick: Callable[..., int], members: list[Any], keys: list[int]) -> tuple[Any, ...]:
    if len(keys) < 2:
        return tuple(members)
    best = pick(keys)
    if keys.count(best) == 1:
        return (members[keys.index(best)],)
    return tuple([member for member, key in zip(members, keys, strict=True) if key == best])


def _sorted(members: list[Any], keys: list[int]) -> tuple[Any, ...]:
    return tuple([members[at] for at in sorted(range(len(keys)), key=keys.__getitem__)])


_KEYED = {"most": partial(_best, max), "least": partial(_best, min), "sort": _sorted}


def compile_expression(unit: Unit, expr: c.Expr) -> Callable[..., Any]:
    """A function of the machine, its position and a frame's values."""
    source, read = Source(unit), c.locals_read(expr)
    locals = {index: Term(source.let(f"v[{index}]")) for index in range(read.bit_length())}
    source.line(f"return {ExpressionWriter(source, 'everyone', ANYTHING, copies=8).term(expr, locals).code}")
    return source.finish("v")


def functions(unit: Unit) -> LazyDict[Callable[..., Datum]]:
    """Each takes the machine, its position, a seat, `this` and its arguments. It is compiled on its first call."""

    def first_call(index: int, *given: Datum) -> Datum:
        try:
            made = compile_function(unit, index, len(given) - 4)
        except TOO_DEEP:
            made = partial(_interpreted, index)
        functions(unit)[index] = made
        return made(*given)

    return unit.cached("functions", lambda: LazyDict(lambda index: partial(first_call, index)))


def _interpreted(index: int, machine: Evaluator, _: object, seat: int, this: int, *args: Datum) -> Datum:
    return Evaluator.use(machine, index, seat, *args, this=this)


def compile_function(unit: Unit, index: int, count: int) -> Callable[..., Datum]:
    """Compiles one of the program's functions, which takes `count` arguments."""
    source, program, function = Source(unit), unit.program, unit.program.functions[index]
    seat, this, *args = (Term(source.fresh()) for _ in range(count + 2))
    source.line("n = M.evaluations = M.evaluations + 1")
    source.line(f"if n > {MOST_EVALUATIONS}: M.count_evaluations(0)")
    if unit.watched:
        source.line(f"M.watch.functions.add({index})")
    locals = dict(enumerate([seat, this, unit.constant(0), *args]))
    value = source.atom(ExpressionWriter(source, "everyone", seat, copies=8).term(function.body, locals)).code
    if function.event in program.heard:
        always = (function.event, c.Stage.MODIFY) in program.rule_hooks or function.event in program.heard_from_hiding
        modified = f"M.modified({value}, {unit.refer(function)}, {seat.code}, {packed(args)}, {this.code})"
        source.line(f"return {modified}" if always else f"if P.live or P.lasting: return {modified}")
    source.line(f"return {value}")
    return source.finish(*(term.code for term in (seat, this, *args)))
