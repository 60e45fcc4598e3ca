"""Translates statements, and so whole functions."""

import ast
from collections.abc import Sequence

from boardrules.engine.kernel.translator import builtin_calls, operators, sequences
from boardrules.engine.kernel.translator.expressions import ExpressionWriter
from boardrules.engine.kernel.translator.module import type_use
from boardrules.engine.kernel.translator.types import (
    INT,
    NAME,
    NONE,
    Fixed,
    Instance,
    Items,
    TranslationError,
    Type,
    is_list,
)
from boardrules.engine.kernel.translator.values import TRAP, Value, item_type, load, number

CAUGHT = "Fault"
"""The name of the one exception that `try` catches."""


class FunctionWriter(ExpressionWriter):
    def function(self) -> str:
        definition = self.scope.definition
        signature = self.module.signature(definition)
        for parameter, type in zip(definition.parameters, signature.parameters, strict=True):
            self.scope.names[parameter.arg] = self.local(type)
        body, _ = self.block(definition.body)
        locals, end = " ".join(self.locals[len(signature.parameters) :]), "unreachable" * (signature.result is not NONE)
        return f"(func {self.module.label(definition)} {type_use(signature)} (local {locals})\n{body} {end})"

    def block(self, nodes: Sequence[ast.stmt]) -> tuple[str, bool]:
        codes, ended = [], False
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            try:
                jump = self._case_ahead(node) if isinstance(following, ast.Continue) else None
                code, ended = (f"br {jump}", True) if jump else self._statement(node)
            except Exception as error:
                error.add_note(f"while translating line {node.lineno} of `{self.scope.definition.name}`")
                raise
            codes += [code] if code.strip() else []
            if ended:
                break
        return "\n".join(codes), ended

    def _statement(self, node: ast.stmt) -> tuple[str, bool]:
        match node:
            case ast.Assign():
                return self._assignment(node), False
            case ast.If():
                return self._if(node)
            case ast.Expr():
                value = self.expression(node.value)
                return "" if value.known else f"{value.code} {'drop' * (value.type is not NONE)}", False
            case ast.Return():
                return self._return(node), True
            case ast.AugAssign():
                return self._augmented(node), False
            case ast.AnnAssign() if node.value:
                declared = self.target.type_of(self.scope.definition.annotation(node.annotation))
                return self.assign(node.target, self.converted(self.expression(node.value), declared), declared), False
            case ast.For() if not node.orelse:
                return self._for(node), False
            case ast.While() if not node.orelse:
                return self._while(node), False
            case ast.Break() | ast.Continue():
                return f"br {self.scope.loops[-1][isinstance(node, ast.Continue)]}", True
            case ast.Match():
                return self._match(node, threaded=False), False
            case ast.Assert():
                failed = operators.negated(operators.condition(self, node.test))
                return (
                    ("unreachable" * failed.constant, failed.constant)
                    if failed.known
                    else (f"{failed.code} {TRAP}", False)
                )
            case ast.Raise():
                self.effects += 1
                raised = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
                return "call $raise unreachable" if raised is None or _is_caught(raised) else "unreachable", True
            case ast.Try(handlers=[handler], orelse=[], finalbody=[]) if _is_caught(handler.type):
                done, caught = self.label(), self.label()
                tried = f"try_table (catch $fault {caught}) {self.block(node.body)[0]} end br {done}"
                return f"block {done} block {caught} {tried} end {self.block(handler.body)[0]} end", False
            case ast.Pass():
                return "", False
        raise TranslationError(f"the subset has no such {type(node).__name__}")

    def _assignment(self, node: ast.Assign) -> str:
        target = node.targets[0]
        if len(node.targets) == 1 and isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            held = [self.held(self.expression(part), copy=True) for part in node.value.elts]
            stores = [self.assign(part, value) for part, (_, value) in zip(target.elts, held, strict=True)]
            return " ".join([*(code for code, _ in held), *stores])
        if len(node.targets) == 1:
            return self.assign(target, self.expression(node.value))
        code, value = self.held(self.expression(node.value), copy=True)
        return " ".join([code, *(self.assign(target, value) for target in node.targets)])

    def assign(self, node: ast.expr, value: Value, declared: Type | None = None) -> str:
        if isinstance(node, ast.Name):
            return self._assign_name(node.id, value, declared)
        first, value = self.held(value)
        if isinstance(node, ast.Tuple):
            checked = [sequences.checked(self, value, number(at)) for at in range(len(node.elts))]
            members = (
                f"{code} {self.assign(part, sequences.member(self, items, at))}"
                for part, (code, items, at) in zip(node.elts, checked, strict=True)
            )
            return " ".join([first, *members])
        second, address, offset, type = self._place(node)
        return f"{first} {second} {self.stored(address, offset, value, type)}"

    def _assign_name(self, name: str, value: Value, declared: Type | None) -> str:
        names = self.scope.names.maps[0]
        if name == "_":
            return "" if value.stable else f"{value.code} drop"
        if value.type is NAME or (value.known and self.scope.definition.assignments.get(name) == 1):
            names[name] = value
            return ""
        if name not in names or declared or names[name].known:
            if value.type is NONE:
                raise TranslationError(f"`{name}` needs an annotation")
            names[name] = self.local(Items("tuple", item_type(value.type)) if value.type == Fixed(()) else value.type)
        return self.set(names[name], value)

    def _place(self, node: ast.expr) -> tuple[str, Value, int, Type]:
        """Code to run first, and the address, the offset and the type of a field or a member."""
        if isinstance(node, ast.Subscript):
            code, items, index = sequences.checked(self, self.expression(node.value), self.expression(node.slice))
            return code, *sequences.slot(self, items, index), item_type(items.type)
        if isinstance(node, ast.Attribute):
            code, record = self.held(self.expression(node.value))
            if isinstance(record.type, Instance) and not (record.type.is_row or record.type.is_tuple):
                field = self.target.fields(record.type.cls)[node.attr]
                return code, record, field.offset, field.type
        raise TranslationError("this cannot be assigned to")

    def _augmented(self, node: ast.AugAssign) -> str:
        if isinstance(node.target, ast.Name):
            old = self.expression(node.target)
            if is_list(old.type):
                return builtin_calls.method(self, old, "extend", [node.value]).code
            return self.assign(node.target, operators.arithmetic(self, node.op, old, self.expression(node.value)))
        first, address, offset, type = self._place(node.target)
        second, address = self.held(address)
        old = self.loaded(load(address, offset), type)
        if is_list(type):
            return f"{first} {second} {builtin_calls.method(self, old, 'extend', [node.value]).code}"
        effects, operand = self.effects, self.expression(node.value)
        if operand.constant == 0 and isinstance(node.op, ast.Add | ast.BitOr) and effects == self.effects:
            return ""
        new = operators.arithmetic(self, node.op, old, operand)
        return f"{first} {second} {self.stored(address, offset, new, type)}"

    def _return(self, node: ast.Return) -> str:
        scope, value = self.scope, Value("", NONE)
        if node.value:
            value = self.expression(node.value)
            value = value if scope.result is NONE else self.converted(value, scope.result)
        scope.returned.append(value)
        return f"{value.code} {f'br {scope.exit}' if scope.exit else 'return'}"

    def _if(self, node: ast.If) -> tuple[str, bool]:
        effects, test = self.effects, operators.condition(self, node.test)
        if test.known:
            return self.block(node.body if test.constant else node.orelse)
        pure = effects == self.effects
        (then, ends), (otherwise, ends_too) = self.block(node.body), self.block(node.orelse)
        if pure and not then and not otherwise:
            return "", False
        return f"{test.code} if {then} {f'else {otherwise}' if otherwise else ''} end", ends and ends_too

    def _for(self, node: ast.For) -> str:
        through = sequences.cursor(self, node.iter)
        if through.length.constant == 0:
            return through.setup

        def body(members: sequences.Members) -> str:
            return f"{sequences.unpacked(self, node.target, members)} {self._loop_body(node.body)}"

        return f"{through.setup} {sequences.loop(self, through, body)}"

    def _loop_body(self, nodes: Sequence[ast.stmt]) -> str:
        """In an inner loop, `continue` does not lead to the cases of an outer one."""
        outer, self.scope.cases_ahead = self.scope.cases_ahead, {}
        code, _ = self.block(nodes)
        self.scope.cases_ahead = outer
        return code

    def _while(self, node: ast.While) -> str:
        done, again, test = self.label(), self.label(), operators.condition(self, node.test)
        if test.constant is False:
            return ""
        self.scope.loops.append((done, again))
        only = node.body[0] if len(node.body) == 1 and test.known else None
        body = self._match(only, threaded=True) if isinstance(only, ast.Match) else self._loop_body(node.body)
        self.scope.loops.pop()
        leave = "" if test.known else f"{test.code} i32.eqz br_if {done}"
        return f"block {done} loop {again} {leave} {body} br {again} end end"

    def _match(self, node: ast.Match, threaded: bool) -> str:
        """If `threaded`, setting the subject to a later case and continuing is a plain jump: the subset's `goto`."""
        subject, done = self.converted(self.expression(node.subject), INT), self.label()
        labels, targets, default = [self.label() for _ in node.cases], dict[int, str](), done
        for case, label in zip(node.cases, labels, strict=True):
            if case.guard:
                raise TranslationError("a case has no guard")
            values = self._case_values(case.pattern)
            default = default if values else label
            targets |= dict.fromkeys(values, label)
        table = " ".join(targets.get(value, default) for value in range(max(targets, default=-1) + 1))
        codes = [f"block {done}", *(f"block {label}" for label in reversed(labels))]
        codes.append(f"{subject.code} i32.wrap_i64 br_table {table} {default}")
        outer = self.scope.cases_ahead
        name = node.subject.id if threaded and isinstance(node.subject, ast.Name) else ""
        for at, case in enumerate(node.cases):
            if name:
                later = set(labels[at + 1 :])
                self.scope.cases_ahead = {(name, value): label for value, label in targets.items() if label in later}
            codes.append(f"end {self.block(case.body)[0]} br {done}")
        self.scope.cases_ahead = outer
        return "\n".join([*codes, "end"])

    def _case_values(self, pattern: ast.pattern) -> list[int]:
        match pattern:
            case ast.MatchValue() if (value := self.expression(pattern.value)).known and value.constant >= 0:
                return [value.constant]
            case ast.MatchOr():
                return [value for part in pattern.patterns for value in self._case_values(part)]
            case ast.MatchAs(pattern=None, name=None):
                return []
        raise TranslationError("a case is a constant from 0, several of them, or `_`")

    def _case_ahead(self, node: ast.stmt) -> str | None:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=int(value))):
                return self.scope.cases_ahead.get((name, value))
        return None


def _is_caught(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Name) and node.id == CAUGHT
