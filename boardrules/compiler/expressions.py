"""Compiles expressions. Lists that are only gone through are never built, and small functions are inlined."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, assert_never

from boardrules.compiler.primitives import Care, Primitives
from boardrules.compiler.source import Source, Term, Unit
from boardrules.core import code as c
from boardrules.core.types import NOTHING

Locals = Mapping[int, Term]
Visit = Callable[[Term], None]

_LARGEST_INLINED = 120
_DEEPEST_INLINED = 14
_UNCOUNTED_LOOPS = 4


class Expressions(Primitives):
    _inlined = 0

    def term(self, expr: c.Expr, locals: Locals) -> Term:
        """Writes whatever must run first, and returns the value."""
        match expr:
            case c.Const():
                return self.unit.constant(expr.value)
            case c.Local():
                return locals[expr.index]
            case c.Op():
                return self._fused(expr, locals) or self.apply(expr.name, [self.term(arg, locals) for arg in expr.args])
            case c.Cond():
                return self._cond(expr, locals)
            case c.Each():
                return self._each(expr, locals)
            case c.Use():
                if inlined := self._inline(expr, locals):
                    return self.term(*inlined)
                return self._use(expr, locals)
            case _:
                assert_never(expr)

    def _cond(self, cond: c.Cond, locals: Locals) -> Term:
        test, source = self.term(cond.test, locals), self.source
        if test.known:
            return self.term(cond.then if test.value else cond.otherwise, locals)
        result, start, arms = source.fresh(), len(source.lines), []
        for header, arm in ((f"if {test.code}", cond.then), ("else", cond.otherwise)):
            with source.block(header):
                arms.append(self.term(arm, locals))
                source.line(f"{result} = {arms[-1].code}")
        if len(source.lines) == start + 4:
            del source.lines[start:]
            result = f"({arms[0].code} if {test.code} else {arms[1].code})"
        return arms[0].either(arms[1], result)

    def _inline(self, use: c.Use, locals: Locals) -> tuple[c.Expr, Locals] | None:
        function = self.unit.program.functions[use.function]
        size = len(c.subexpressions(function.body))
        crowded = self.source.depth > _DEEPEST_INLINED or self._inlined > 20 * _LARGEST_INLINED
        if function.event in self.unit.program.heard or size > _LARGEST_INLINED or crowded:
            return None
        self._inlined += size
        if self.unit.watched:
            self.source.line(f"T.watch.functions.add({use.function})")
        seat, *args = (self.source.atom(self.term(part, locals)) for part in (use.seat, *use.args))
        return function.body, dict(enumerate([seat, self.unit.constant(NOTHING), self.unit.constant(0), *args]))

    def _use(self, use: c.Use, locals: Locals) -> Term:
        self.peeked = True
        args = ", ".join(self.term(part, locals).code for part in (use.seat, *use.args))
        return Term(self.source.let(f"T.use({use.function}, {args})"))

    def each_member(self, expr: c.Expr, locals: Locals, visit: Visit) -> None:
        """Writes a loop over a list, in which `visit` writes what is done with a member."""
        match expr:
            case c.Each(mode="filter" | "map" | "flatten"):
                self.each_member(expr.source, locals, partial(self._step, expr, locals, visit))
            case c.Op("as list", (only,)):
                member = self.source.atom(self.term(only, locals))
                with self.source.block("if 1" if member.sure else f"if {member.code} >= 0"):
                    visit(member._replace(sure=True))
            case c.Op("contents", (where,)):
                self._each_piece(self.term(where, locals), visit)
            case c.Use() if inlined := self._inline(expr, locals):
                self.each_member(*inlined, visit)
            case _:
                self.loop(self.term(expr, locals), visit)

    def _each_piece(self, place: Term, visit: Visit) -> None:
        if place.slot or not self.all_zones(place, lambda zone: zone.slotted):
            self.loop(self.apply("contents", [place]), visit)
        else:
            self.loop(self.apply("slots", [place]), lambda slot: self.loop(self.apply("contents", [slot]), visit))

    def loop(self, members: Term, visit: Visit) -> None:
        member = self.source.fresh()
        with self.source.block(f"for {member} in {members.code}"):
            if self.source.loops > _UNCOUNTED_LOOPS:
                self.source.line("T.work()")
            visit(members.named(member))

    def _step(self, each: c.Each, locals: Locals, visit: Visit, member: Term) -> None:
        inner = {**locals, each.local: member}
        if each.mode == "flatten":
            self.each_member(each.body, inner, lambda item: visit(item._replace(unique=False)))
        elif each.mode == "map":
            visit(self.source.atom(self.term(each.body, inner))._replace(unique=False))
        else:
            with self.source.block(f"if {self.term(each.body, inner).code}"):
                visit(member)

    def _each(self, each: c.Each, locals: Locals) -> Term:
        source, seen = self.source, list[Term]()
        members = source.let("[]")

        def add(member: Term) -> None:
            seen.append(member)
            source.line(f"{members}.append({member.code})")
            if keys:
                source.line(f"{keys}.append({self.term(each.body, {**locals, each.local: member}).code})")

        keys = source.let("[]") if each.mode in ("most", "least", "sort") else None
        self.each_member(each.source if keys else each, locals, add)
        gathered = f"{self.unit.refer(_KEYED[each.mode])}({members}, {keys})" if keys else f"tuple({members})"
        return seen[0].named(source.let(gathered))

    def _fused(self, op: c.Op, locals: Locals) -> Term | None:
        """A question about a list that is answered while going through it."""
        listed = op.args[op.name == "among"] if op.name in ("count", "any", "empty", "has", "among") else None
        if not (isinstance(listed, c.Each) and listed.mode in ("filter", "map", "flatten")):
            return None
        source, count = self.source, self.source.let("0")
        if len(op.args) == 2:
            wanted = source.atom(self.term(op.args[op.name == "has"], locals)).code
            self.each_member(listed, locals, lambda member: source.line(f"if {member.code} == {wanted}: {count} = 1"))
        else:
            self.each_member(listed, locals, lambda _: source.line(f"{count} {'+=' if op.name == 'count' else '='} 1"))
        return Term(f"(not {count})" if op.name == "empty" else count)


def _best(pick: Callable[..., int], members: list[Any], keys: list[int]) -> tuple[Any, ...]:
    best = pick(keys, default=0)
    return tuple([member for member, key in zip(members, keys, strict=True) if key == best])


def _sorted(members: list[Any], keys: list[int]) -> tuple[Any, ...]:
    return tuple([members[at] for at in sorted(range(len(keys)), key=keys.__getitem__)])


_KEYED = {"most": partial(_best, max), "least": partial(_best, min), "sort": _sorted}


def compile_expression(unit: Unit, expr: c.Expr, care: Care = "everyone") -> Callable[..., Any]:
    """A function of the table and a frame's values, as `Table.evaluate` is."""
    source, read = Source(unit), c.locals_read(expr)
    locals = {index: Term(f"v[{index}]") for index in range(read.bit_length())}
    source.line(f"return {Expressions(source, care, '').term(expr, locals).code}")
    return source.finish("value", "v")
