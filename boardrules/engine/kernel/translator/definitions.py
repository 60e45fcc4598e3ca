"""The functions that can be translated: those of Python modules, and those whose text is generated."""

import ast
import inspect
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

from boardrules.engine.kernel.translator.types import TranslationError

_LOOPS = (ast.GeneratorExp, ast.ListComp)


class Definition:
    """A function's syntax tree, and the names that it can see."""

    def __init__(
        self, name: str, node: ast.FunctionDef, names: Mapping[str, Any], owner: type | None, inlined: bool | None
    ) -> None:
        self.name, self.node, self.names, self.owner = name, node, names, owner
        self.body = node.body[1:] if ast.get_docstring(node, clean=False) else node.body
        self.parameters = [*node.args.args, *node.args.kwonlyargs]
        defaults = [*node.args.defaults, *node.args.kw_defaults]
        self.defaults = dict(zip([one.arg for one in reversed(self.parameters)], reversed(defaults), strict=False))
        self.inlined = self._only_returns() if inlined is None else inlined

    def _only_returns(self) -> bool:
        only = self.body[0] if len(self.body) == 1 else None
        return isinstance(only, ast.Return) and not any(isinstance(part, _LOOPS) for part in ast.walk(only))

    @cached_property
    def assignments(self) -> dict[str, int]:
        """How often each name is given a value."""
        found = dict.fromkeys([parameter.arg for parameter in self.parameters], 1)
        for node in ast.walk(self.node):
            if type(node) is ast.Name and type(node.ctx) is ast.Store:
                found[node.id] = found.get(node.id, 0) + 1
        return found

    def annotation(self, node: ast.expr | None) -> Any:
        if node is None:
            raise TranslationError(f"`{self.name}` lacks an annotation")
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node = ast.parse(node.value, mode="eval").body
        if (code := vars(node).get("compiled")) is None:
            code = vars(node)["compiled"] = compile(ast.Expression(node), self.name, "eval")
        return eval(code, {}, self.names)


class Generated:
    """A function that is written only if it is needed. Two with the same text are translated once."""

    def __init__(self, name: str, write: Callable[[], str], names: Mapping[str, Any]) -> None:
        self.name, self._write, self.names = name, write, names

    @cached_property
    def text(self) -> str:
        return self._write()

    def definition(self) -> Definition:
        node = ast.parse(self.text).body[0]
        assert isinstance(node, ast.FunctionDef)
        made = Definition(self.name, node, self.names, None, inlined=False)
        # Its constants have been folded already, so there is nothing to gain by counting.
        made.assignments = {}
        return made


@cache
def _functions_in(file: str) -> dict[int, ast.FunctionDef]:
    """By first line, as a code object counts it."""
    nodes = list(ast.parse(Path(file).read_text(encoding="utf-8")).body)
    found = {}
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            nodes += node.body
        elif isinstance(node, ast.FunctionDef):
            found[node.decorator_list[0].lineno if node.decorator_list else node.lineno] = node
    return found


@cache
def definition_of(function: FunctionType) -> Definition:
    node = _functions_in(inspect.getfile(function)).get(function.__code__.co_firstlineno)
    if node is None:
        raise TranslationError(f"`{function.__qualname__}` is no function of a module or a class")
    outer, dot, _ = function.__qualname__.rpartition(".")
    name = f"{function.__module__.rpartition('.')[2]}.{function.__qualname__}"
    names = function.__globals__
    return Definition(name, node, names, names[outer] if dot else None, vars(function).get("inlined"))
