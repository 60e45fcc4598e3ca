"""Writes expressions. Constants are folded, small functions are inlined, and lists are fused into loops."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias, assert_never

from boardrules.engine.core import code as c
from boardrules.engine.core.model import CONTROLLER, OWNER, Holding
from boardrules.engine.core.primitives import VALUE_PRIMITIVES, Reads
from boardrules.engine.core.program import SETTLING
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.interpreter.operations import OPERATIONS
from boardrules.engine.kernel.generator.lookups import lookup
from boardrules.engine.kernel.generator.primitives import (
    CONSTANTS,
    FUNCTIONS,
    OPERATORS,
    READ_ANY_PLACE,
    READ_THROUGH_LAST,
    TABLES,
    UNCHANGING,
)
from boardrules.engine.kernel.generator.source import Code, Source, Unit
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.engine.kernel.runtime import invariants, listeners, state
from boardrules.engine.kernel.runtime.operations import basics, pieces, places, stores
from boardrules.engine.kernel.translator.definitions import Generated
from boardrules.engine.state.machine import Fault

Consumer: TypeAlias = Callable[[Code], None]
"""Writes what is done with one member of a list."""

REDUCTIONS = frozenset({"count", "any", "empty", "sum", "highest", "lowest", "first", "last", "among", "has"})
COMPOUNDS = frozenset({"list", "pieces", "piece field", "is of type", "numbered slot", "total"})
"""With `REDUCTIONS`, the primitives that are written out here."""
_INLINED_NODES = 24
_DEEPEST_INLINING = 4
_LONGEST_TEXT = 160
_COSTLY = frozenset({"join", "without", "pieces", "payable", "touching", "frontier", "region", "path", "every piece"})
_BUILDS = (Kind.LIST, Kind.COST)


class Scope(NamedTuple):
    local: Callable[[int], Code]
    noting: bool
    """Whether it matters who could not have worked the value out."""
    watching: bool = False
    """Whether to note the places and cells that are read, for an invariant."""
    inlining: tuple[int, ...] = ()

    def given(self, values: Mapping[int, Code]) -> "Scope":
        return self._replace(local=lambda index: values.get(index) or self.local(index))


class ExpressionSource(Source):
    def value(self, expr: c.Expr, scope: Scope) -> Code:
        depth = self._hoistable_to(expr, scope)
        return self._value(expr, scope) if depth is None else self.hoisted(depth, lambda: self._value(expr, scope))

    def _hoistable_to(self, expr: c.Expr, scope: Scope) -> int | None:
        """The outermost loop that does not change a value, if there is one and the value is worth keeping."""
        if not self.loops or isinstance(expr, c.Local | c.Const):
            return None
        parts = c.subexpressions(expr)
        depth = max((scope.local(part.index).depth for part in parts if isinstance(part, c.Local)), default=0)
        costly = any(isinstance(part, c.Each | c.Use) or getattr(part, "name", "") in _COSTLY for part in parts)
        return depth if costly and depth < len(self.loops) else None

    def _value(self, expr: c.Expr, scope: Scope) -> Code:
        match expr:
            case c.Local():
                return scope.local(expr.index)
            case c.Const():
                return self.unit.constant(expr.value)
            case c.Op():
                code = self._operation(expr, scope)
                return self.named(code) if len(code.text) > _LONGEST_TEXT else code
            case c.Cond():
                return self._conditional(expr, scope)
            case c.Use():
                args = [self.value(part, scope) for part in (expr.seat, c.Const(NOTHING), *expr.args)]
                return self.use(expr.function, args, scope)
            case c.Each():
                return self._gathered(expr, scope)
            case _:
                assert_never(expr)

    def _conditional(self, expr: c.Cond, scope: Scope) -> Code:
        test = self.value(expr.test, scope)
        if test.constant is not None:
            return self.value(expr.then if test.constant else expr.otherwise, scope)
        with self.aside() as first:
            then = self.value(expr.then, scope)
        with self.aside() as second:
            otherwise = self.value(expr.otherwise, scope)
        if not (first.counted or second.counted):
            return Code(f"({then.text} if {test.text} else {otherwise.text})")
        name = self.temporary()
        self.line(f"{name}: Datum = 0")
        self.put(f"if {test.text}:", [*first.counted, f"{name} = {then.text}"])
        self.put("else:", [*second.counted, f"{name} = {otherwise.text}"])
        return self.variable(name)

    def use(self, index: int, args: Sequence[Code], scope: Scope) -> Code:
        """A function's value. Its arguments start with the seat and `this`."""
        if self._is_inlined(index, scope):
            return self.work_out(index, args, scope)
        name = value_function(self.unit, index, len(args), scope).name
        self.allocations += 1
        return Code(f"{name}({', '.join(arg.text for arg in args)})")

    def _is_inlined(self, index: int, scope: Scope) -> bool:
        small = len(c.subexpressions(self.unit.program.functions[index].body)) <= _INLINED_NODES
        return small and index not in scope.inlining and len(scope.inlining) < _DEEPEST_INLINING

    def _inside(self, index: int, args: Sequence[Code], scope: Scope) -> Scope:
        self.block.evaluations += 1
        values = [*args[:2], self.unit.constant(0), *args[2:]]
        nothing = self.unit.constant(NOTHING)
        return scope._replace(
            local=lambda at: values[at] if at < len(values) else nothing, inlining=(*scope.inlining, index)
        )

    def work_out(self, index: int, args: Sequence[Code], scope: Scope) -> Code:
        function, args = self.unit.program.functions[index], [self.named(arg) for arg in args]
        inner = self._inside(index, args, scope)
        value = self.value(function.body, inner)
        if not self.unit.analysis.is_modified(function):
            return value
        if scope.watching:
            self.line(self.call(invariants.reading_anything))
        name, point = self.temporary(), f"points[{self.unit.point(function.event, c.Stage.MODIFY)}]"
        subject = NOTHING if function.subject is None else inner.local(function.subject).text
        modify = _modifying(self.unit, function.event or "", len(args) - 2)
        changed = f"{modify}({name}, {args[0].text}, {subject}, {', '.join(arg.text for arg in args[2:])})"
        self.line(f"{name}: Datum = {value.text}")
        self.put(f"if {self.call(listeners.may_apply, point)}:", [f"{name} = {changed}"])
        self.allocations += 1
        return self.variable(name)

    def _operation(self, op: c.Op, scope: Scope) -> Code:
        name, unit = op.name, self.unit
        if name in REDUCTIONS:
            return self._reduction(op, scope)
        if name == "pieces":
            return self._built(op, scope)
        if name in CONSTANTS or (name == "unsettled" and SETTLING not in unit.program.heard):
            return unit.constant(CONSTANTS.get(name, False))
        if name == "players" and "eliminate" not in unit.analysis.changes:
            return unit.constant(unit.layout.clockwise[0])
        args = self._arguments(op, scope)
        if name in ("read", "recall") and not (scope.noting and self._may_be_secret(op.args[0])):
            return Code(self.call(stores.read_unnoted, *args, *[NOTHING] * (name == "recall")))
        return self._applied(name, args, scope)

    def _arguments(self, op: c.Op, scope: Scope) -> list[Code]:
        return self._watched(op.name, [self.value(arg, scope) for arg in op.args], scope)

    def _watched(self, name: str, args: list[Code], scope: Scope) -> list[Code]:
        if not scope.watching or VALUE_PRIMITIVES[name].reads is Reads.LAYOUT or name in UNCHANGING:
            return args
        if name in READ_THROUGH_LAST:
            return [*args[:-1], Code(self.call(READ_THROUGH_LAST[name], args[-1]))]
        self.line(self.call(invariants.reading_places if name in READ_ANY_PLACE else invariants.reading_anything))
        return args

    def _may_be_secret(self, cell: c.Expr) -> bool:
        if isinstance(cell, c.Op) and cell.name in ("owner", "control"):
            cell = c.Op("cell", (c.Const(OWNER if cell.name == "owner" else CONTROLLER),))
        if not (isinstance(cell, c.Op) and cell.name == "cell" and isinstance(store := cell.args[0], c.Const)):
            return True
        layout = self.unit.layout
        return self.unit.program.model.stores[store.value].type.kind is Kind.PIECE or any(
            one.watchers != layout.everyone or (one.holding is Holding.PIECE and one.store > CONTROLLER)
            for one in map(layout.cells.__getitem__, layout.store_cells[store.value])
        )

    def _applied(self, name: str, args: Sequence[Code], scope: Scope) -> Code:
        unit, spec = self.unit, VALUE_PRIMITIVES[name]
        if spec.reads is Reads.LAYOUT and all(arg.constant is not None for arg in args):
            with suppress(Fault, ValueError):
                return unit.constant(OPERATIONS[name](unit.machine, *(arg.constant for arg in args)))
        if name in TABLES:
            return lookup(unit, name, args)
        if name in OPERATORS:
            return Code(OPERATORS[name].format(*(arg.text for arg in args)))
        self.allocations += spec.result.kind in _BUILDS and name != "contents"
        match name, args:
            case "list", _:
                return Code(as_tuple(args))
            case "design", [piece] if not scope.noting:
                return Code(self.call(pieces.design_unnoted, piece))
            case "piece field", [field, piece]:
                design = self.call(pieces.design_for_field, field, piece) if scope.noting else None
                return lookup(unit, "field", [field, Code(design or self.call(pieces.design_unnoted, piece))])
            case "is of type", [slot, *rest]:
                return Code(
                    f"({self._applied('only zone' if slot.constant else 'only piece', rest, scope).text} != -1)"
                )
            case "numbered slot", [zone, number, *holder]:
                return Code(self.call(places.slot_at, number, lookup(unit, "place", [zone, *holder])))
            case "total", _:
                return Code(self.call(stores.total, lookup(unit, "family", args)))
        if name not in FUNCTIONS:
            raise KernelFailure(f"it does not have the primitive `{name}`")
        return Code(self.call(FUNCTIONS[name], *args))

    def _reduction(self, op: c.Op, scope: Scope) -> Code:
        name, (things, *rest) = op.name, op.args[:: -1 if op.name == "among" else 1]
        others = [self.value(arg, scope) for arg in rest]
        if isinstance(things, c.Op) and things.name in ("contents", "join") and name in ("count", "any", "empty"):
            count = self._count(things, scope).text
            return Code({"count": count, "any": f"({count} > 0)", "empty": f"({count} == 0)"}[name])
        if (
            isinstance(things, c.Op)
            and things.name == "list"
            and len(things.args) > 1
            and name in ("highest", "lowest")
        ):
            numbers = ", ".join(f"int({self.value(arg, scope).text})" for arg in things.args)
            return Code(f"{'max' if name == 'highest' else 'min'}({numbers})")
        if self._is_fused(things, scope):
            return self._folded(name, lambda consume: self.each(things, scope, consume), others)
        whole = self.value(things, scope)
        if all(one.constant is not None for one in (whole, *others)):
            given = [one.constant for one in (whole, *others)][:: -1 if name == "among" else 1]
            with suppress(Fault):
                return self.unit.constant(OPERATIONS[name](self.unit.machine, *given))
        return self._of_whole(name, whole, others)

    def _count(self, things: c.Expr, scope: Scope) -> Code:
        match things:
            case c.Op(name="contents"):
                (place,) = self._arguments(things, scope)
                return Code(f"len({self._contents(place).text})" if place.slots else self.call(state.count_in, place))
            case c.Op(name="join", args=[first, second]):
                added = self.named(self._count(second, scope))
                self.line(self.call(state.count_evaluations, added))
                return Code(f"({self._count(first, scope).text} + {added.text})")
        return self._reduction(c.Op("count", (things,)), scope)

    def _of_whole(self, name: str, whole: Code, others: Sequence[Code]) -> Code:
        match name:
            case "count" | "any" | "empty":
                return Code(f"(len({whole.text}){ {'count': '', 'any': ' > 0', 'empty': ' == 0'}[name] })")
            case "among" | "has":
                return Code(f"({others[0].text} in {whole.text})")
            case "first" | "last":
                whole = self.named(whole)
                return Code(self.call(basics.entry, 1 if name == "first" else f"len({whole.text})", whole, *others))
        return self._folded(name, lambda consume: self._through(whole, consume), others)

    def _folded(self, name: str, loop: Callable[[Consumer], None], others: Sequence[Code]) -> Code:
        """Every member is gone through, as in the interpreter, since a later one may be a fault or a secret."""
        found, met = self.temporary(), self.temporary()
        other = self.named(others[0]).text if others else NOTHING
        start, step = {
            "count": ("0", "{found} += 1"),
            "any": ("False", "{found} = True"),
            "empty": ("True", "{found} = False"),
            "sum": ("0", f"{{found}} = {self.call(basics.add, '{found}', '{member}')}"),
            "highest": ("0", "{found}, {met} = max({found}, int({member})) if {met} else int({member}), True"),
            "lowest": ("0", "{found}, {met} = min({found}, int({member})) if {met} else int({member}), True"),
            "first": (other, "{found}, {met} = {found} if {met} else {member}, True"),
            "last": (other, "{found} = {member}"),
        }.get(name, ("False", f"{{found}} |= {{member}} == {other}"))
        self.line(f"{found}{': Datum' * (name in ('first', 'last'))} = {start}")
        if "{met}" in step:
            self.line(f"{met} = False")
        loop(lambda member: self.line(step.format(found=found, met=met, member=self.named(member).text)))
        return self.variable(found)

    def _is_fused(self, expr: c.Expr, scope: Scope) -> bool:
        """Whether a list is quicker to go through than to make."""
        return self._hoistable_to(expr, scope) is None and self._can_be_fused(expr, scope)

    def _can_be_fused(self, expr: c.Expr, scope: Scope) -> bool:
        match expr:
            case c.Each():
                return expr.mode in ("filter", "map", "flatten")
            case c.Op():
                return expr.name in ("pieces", "range", "as list")
            case c.Use() if self._is_inlined(expr.function, scope):
                function = self.unit.program.functions[expr.function]
                inner = scope._replace(inlining=(*scope.inlining, expr.function))
                return not self.unit.analysis.is_modified(function) and self._can_be_fused(function.body, inner)
        return False

    def each(self, expr: c.Expr, scope: Scope, consume: Consumer) -> None:
        """Writes a loop through a list, without making the list where that can be avoided."""
        match expr if self._is_fused(expr, scope) else None:
            case c.Each() as each:
                self.each(each.source, scope, lambda member: self._stage(each, member, scope, consume))
            case c.Use() as use:
                args = [self.named(self.value(part, scope)) for part in (use.seat, c.Const(NOTHING), *use.args)]
                self.each(
                    self.unit.program.functions[use.function].body, self._inside(use.function, args, scope), consume
                )
            case c.Op(name="pieces", args=[zones]):
                self.each(zones, scope, lambda place: self._in_place(place, scope, consume))
            case c.Op(name="as list", args=[only]):
                member = self.named(self.value(only, scope))
                with self.under(f"if {member.text} != {NOTHING}:"):
                    consume(member)
            case c.Op(args=[low, high]):
                first, last = (self.named(self.value(bound, scope)).text for bound in (low, high))
                self.line(self.call(basics.count_range, first, last))
                with self.looping(), self.under(f"for {(number := self.temporary())} in range({first}, {last} + 1):"):
                    consume(self.variable(number))
            case _ if isinstance(expr, c.Op) and expr.name == "contents":
                self._in_place(self.value(expr.args[0], scope), scope, consume)
            case _:
                self._through(self.value(expr, scope), consume)

    def _stage(self, each: c.Each, member: Code, scope: Scope, consume: Consumer) -> None:
        self.block.evaluations += 1
        member = self.named(member)
        inner = scope.given({each.local: member})
        if each.mode == "flatten":
            self.each(each.body, inner, consume)
        elif each.mode == "map":
            consume(self.value(each.body, inner))
        else:
            with self.under(f"if {self.value(each.body, inner).text}:"):
                consume(member)

    def _in_place(self, place: Code, scope: Scope, consume: Consumer) -> None:
        place = self.named(place)
        if scope.watching:
            self.line(self.call(invariants.reading_place, place))
        slots = () if place.constant in (None, NOTHING) else self.unit.layout.places[place.constant].slots
        if slots:
            self._through(self.unit.constant(slots), lambda slot: self._through(self._contents(slot), consume))
        else:
            self._through(self._contents(place), consume)

    def _through(self, whole: Code, consume: Consumer) -> None:
        """The evaluations that every member is sure to make are counted at once, before the loop."""
        whole, member = self.named(whole), self.temporary()
        with self.looping(), self.aside() as body:
            consume(self.variable(member)._replace(slots=whole.slots or self._are_slots(whole.constant)))
        if body.evaluations:
            self.line(self.call(state.count_evaluations, f"{body.evaluations} * len({whole.text})"))
        self.put(f"for {member} in {whole.text}:", body.lines)

    def _are_slots(self, values: Datum) -> bool:
        places = self.unit.layout.places
        return isinstance(values, tuple) and all(one in range(len(places)) and places[one].slot for one in values)

    def _contents(self, place: Code) -> Code:
        return Code(f"position.piles[{place.text}]" if place.slots else self.call(state.contents, place))

    def _built(self, expr: c.Expr, scope: Scope) -> Code:
        found = self.new_list()
        self.each(expr, scope, lambda member: self.line(f"{found}.append({member.text})"))
        return Code(f"finished({found})")

    def new_list(self) -> str:
        self.allocations += 1
        self.line(f"{(name := self.temporary())}: list[Datum] = []")
        return name

    def _gathered(self, each: c.Each, scope: Scope) -> Code:
        if self._can_be_fused(each, scope):
            return self._built(each, scope)
        members, answers = self.named(self.value(each.source, scope)), self.new_list()
        mapped = c.Each("map", each.local, each.source, each.body)

        def note(answer: Code) -> None:
            self.line(f"{answers}.append({answer.text})")

        self._through(members, lambda member: self._stage(mapped, member, scope, note))
        if each.mode == "sort":
            return Code(self.call(basics.in_order, members, f"finished({answers})"))
        return Code(self.call(basics.best, members, f"finished({answers})", each.mode == "most"))


def _modifying(unit: Unit, event: str, count: int) -> str:
    # That module writes expressions in its turn.
    from boardrules.engine.kernel.generator.modifiers import modifying_function

    name = f"modify_{unit.point(event, c.Stage.MODIFY)}_{count}"
    return unit.function(name, lambda: modifying_function(unit, event, count)).name


def as_tuple(parts: Sequence[Code]) -> str:
    return f"({''.join(f'{part.text}, ' for part in parts)})"


def value_function(unit: Unit, index: int, count: int, scope: Scope) -> Generated:
    """A function of the core with so many arguments, the seat and `this` among them."""
    name = f"function_{index}_{count}{'_noting' * scope.noting}{'_watching' * scope.watching}"
    return unit.function(name, lambda: _function(unit, index, count, scope))


def _function(unit: Unit, index: int, count: int, outer: Scope) -> str:
    source, args = ExpressionSource(unit), [Code(f"v{at}", simple=True) for at in range(count)]
    source.line(source.call(state.count_evaluations, 0))
    source.line(f"return {source.work_out(index, args, Scope(args.__getitem__, outer.noting, outer.watching)).text}")
    return source.function(", ".join(f"{arg.text}: Datum" for arg in args), "Datum")
