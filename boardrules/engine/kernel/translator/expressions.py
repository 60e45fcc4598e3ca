"""Translates names, fields and calls, and hands every other kind of expression to its module."""

import ast
import builtins
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from boardrules.engine.kernel.translator import builtin_calls, operators, prelude, sequences
from boardrules.engine.kernel.translator.definitions import Definition
from boardrules.engine.kernel.translator.module import type_use
from boardrules.engine.kernel.translator.types import (
    NAME,
    NONE,
    WORD_BYTES,
    Generic,
    Instance,
    Items,
    Signature,
    TranslationError,
    Type,
    bind,
    substituted,
    wasm_type,
)
from boardrules.engine.kernel.translator.values import Scope, Value, Writer, after, load, number


class ExpressionWriter(Writer):
    @abstractmethod
    def block(self, nodes: Sequence[ast.stmt]) -> tuple[str, bool]:
        """The code of some statements, and whether it never comes to their end."""

    def expression(self, node: ast.expr) -> Value:
        match node:
            case ast.Name():
                return self.scope.names.get(node.id) or self._global(node.id, self.scope.definition.names)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Constant():
                return self.constant(node.value)
            case ast.Call():
                return self._call(node)
            case ast.Subscript():
                return sequences.subscript(self, node)
            case ast.BinOp():
                return operators.arithmetic(self, node.op, self.expression(node.left), self.expression(node.right))
            case ast.Compare():
                return operators.comparison(self, node)
            case ast.BoolOp():
                return operators.logical(self, node)
            case ast.UnaryOp():
                return operators.unary(self, node)
            case ast.IfExp():
                return operators.conditional(self, node)
            case ast.Tuple() | ast.List():
                return sequences.display(self, node)
            case ast.ListComp():
                return sequences.as_list(self, sequences.collected(self, node))
            case ast.NamedExpr():
                self.effects += 1
                return after(self.assign(node.target, self.expression(node.value)), self.expression(node.target))
        raise TranslationError(f"the subset has no {type(node).__name__} here")

    def condition(self, node: ast.expr) -> Value:
        return operators.condition(self, node)

    def _global(self, name: str, names: Mapping[str, object]) -> Value:
        known, key = self.module.globals, (id(names), name)
        if key not in known:
            if name not in names and not hasattr(builtins, name):
                raise TranslationError(f"`{name}` has no value")
            known[key] = self.constant(names[name] if name in names else getattr(builtins, name))
        return known[key]

    def _attribute(self, node: ast.Attribute) -> Value:
        effects, subject = self.effects, self.expression(node.value)
        return self._part(subject, node.attr, pure=effects == self.effects)

    def _part(self, subject: Value, name: str, pure: bool = False) -> Value:
        if subject.type is NAME:
            return self.constant(getattr(subject.constant, name))
        if not isinstance(subject.type, Instance):
            raise TranslationError(f"{subject.type} has no `{name}`: annotate it")
        cls = subject.type.cls
        field = self.target.fields(cls).get(name)
        if field is None:
            return self.call(getattr(cls, name).fget, [subject])
        if subject.known and (subject.type.is_row or subject.type.is_tuple):
            return self.constant(getattr(subject.constant, name), field.type)
        if subject.type.is_row:
            return self._column(subject, cls, name, pure)
        if isinstance(field.type, Items) and field.type.kind == "inner":
            return sequences.moved(subject, field.offset, field.type)
        return self.loaded(load(subject, field.offset), field.type)

    def _column(self, row: Value, cls: type, name: str, pure: bool) -> Value:
        type = self.target.fields(cls)[name].type
        if name == "index":
            return row._replace(type=type)
        address, value = self.module.column(cls, name)
        if address is None:
            found = self.constant(value, type)
            return found if pure else after(f"{row.code} drop", self.converted(found, type))
        return self.loaded(load(Value(f"{row.code} i64.const {WORD_BYTES} i64.mul", row.type), address), type)

    def _call(self, node: ast.Call) -> Value:
        if not isinstance(node.func, ast.Attribute):
            return self._call_value(self.expression(node.func), node, [])
        effects, subject, name = self.effects, self.expression(node.func.value), node.func.attr
        type = subject.type
        if type is NAME or (isinstance(type, Instance) and name in self.target.fields(type.cls)):
            return self._call_value(self._part(subject, name, pure=effects == self.effects), node, [])
        if not isinstance(type, Instance):
            return builtin_calls.method(self, subject, name, node.args)
        if name == "_replace":
            return self.using([subject], lambda held: self._replaced(held, type.cls, self._keywords(node)))
        return self._call_value(self.constant(getattr(type.cls, name)), node, [subject])

    def _keywords(self, node: ast.Call) -> dict[str, Value]:
        return {keyword.arg or "": self.expression(keyword.value) for keyword in node.keywords}

    def _replaced(self, old: Value, cls: type, changes: dict[str, Value]) -> Value:
        return self._new(cls, [changes.get(name) or self._part(old, name) for name in self.target.fields(cls)], {})

    def _call_value(self, function: Value, node: ast.Call, first: list[Value]) -> Value:
        if function.type is NAME and function.constant in builtin_calls.ON_SYNTAX:
            return builtin_calls.ON_SYNTAX[function.constant](self, node)
        args = [*first, *map(self.expression, node.args)]
        if isinstance(function.type, Signature):
            self.effects += 1
            given = (self.converted(arg, type).code for arg, type in zip(args, function.type.parameters, strict=True))
            code = f"{' '.join(given)} {function.code} i32.wrap_i64 call_indirect {type_use(function.type)}"
            return Value(code, function.type.result)
        return self.call(function.constant, args, self._keywords(node))

    def call(self, function: object, args: Sequence[Value], keywords: Mapping[str, Value] | None = None) -> Value:
        if function in builtin_calls.ON_VALUES:
            return builtin_calls.ON_VALUES[function](self, *args)
        if isinstance(function, type):
            return self._new(self.target.substitutes.get(function, function), args, keywords or {})
        definition = self.module.definition(function)
        signature, bound = self.module.signature(definition), dict[Generic, Type]()
        args = [*args, *(self._omitted(definition, one.arg, keywords) for one in definition.parameters[len(args) :])]
        for arg, wanted in zip(args, signature.parameters, strict=True):
            bind(wanted, arg.type, bound)
        args = [self.converted(arg, type) for arg, type in zip(args, signature.parameters, strict=True)]
        if definition.inlined and all(scope.definition is not definition for scope in self.scopes):
            result = self._inlined(definition, args, signature.result)
        else:
            self.effects += 1
            code = " ".join([*(arg.code for arg in args), "call", self.module.label(definition)])
            result = Value(code, signature.result)
        return self.converted(result, substituted(signature.result, bound)) if bound else result

    def _omitted(self, definition: Definition, name: str, keywords: Mapping[str, Value] | None) -> Value:
        if keywords and name in keywords:
            return keywords[name]
        if (default := definition.defaults.get(name)) is None:
            raise TranslationError(f"`{definition.name}` is not given `{name}`")
        return self.constant(definition.annotation(default))

    def _inlined(self, definition: Definition, args: Sequence[Value], result: Type) -> Value:
        inner, start = Scope(definition, result, self.label()), []
        for parameter, arg in zip(definition.parameters, args, strict=True):
            if definition.assignments[parameter.arg] > 1:
                inner.names[parameter.arg] = self.local(arg.type)
                start.append(self.set(inner.names[parameter.arg], arg))
            else:
                code, inner.names[parameter.arg] = self.held(arg._replace(fresh=False))
                start.append(code)
        self.scopes.append(inner)
        self.scope = inner
        body, _ = self.block(definition.body)
        self.scopes.pop()
        self.scope = self.scopes[-1]
        if result is NONE:
            return Value(" ".join([*start, f"block {inner.exit} {body} end" if inner.returned else body]), NONE)
        if len(inner.returned) == 1 and body.endswith(ending := f"{inner.returned[0].code} br {inner.exit}"):
            return after(" ".join([*start, body.removesuffix(ending)]), inner.returned[0])
        return Value(
            f"{' '.join(start)} block {inner.exit} (result {wasm_type(result)}) {body} unreachable end", result
        )

    def _new(self, cls: Any, args: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        fields = self.target.fields(cls)
        if issubclass(cls, tuple):
            defaults = vars(cls)["_field_defaults"]
        else:
            defaults = {field.name: field.default for field in attrs.fields(cls)}
        rest = list(fields.items())[len(args) :]
        args = [*args, *(keywords.get(name) or self.constant(defaults[name], field.type) for name, field in rest)]
        types = [field.type for field in fields.values()]
        if issubclass(cls, tuple):
            return sequences.new_tuple(self, args, types, Instance(cls))
        held = [self.held(self.converted(arg, type)) for arg, type in zip(args, types, strict=True)]
        start, record = self.held(self.call(prelude.allocate, [number(self.target.record_bytes(cls))]))
        stores = (self.stored(record, WORD_BYTES * at, value, value.type) for at, (_, value) in enumerate(held))
        return Value(" ".join([*(code for code, _ in held), start, *stores, record.code]), Instance(cls))
