"""Translates some functions, and all that they reach, into the text of a module."""

from collections.abc import Callable, Sequence

from boardrules.engine.kernel.translator.memory import CONSTANTS, MEMORY_BYTES
from boardrules.engine.kernel.translator.module import Module
from boardrules.engine.kernel.translator.statements import FunctionWriter
from boardrules.engine.kernel.translator.types import Target

_PAGE_BYTES = 1 << 16


def translate(target: Target, entries: Sequence[Callable[..., object]]) -> str:
    """The module exports each entry by its name, its `memory`, and the address at which the `arena` starts."""
    module = Module(target)
    exports = [f'(export "{entry.__name__}" (func {module.label(module.definition(entry))}))' for entry in entries]
    # Translating a function adds those that it calls to the list.
    functions = [FunctionWriter(module, definition).function() for definition in module.functions]
    data = module.constants.words.tobytes().hex("\\")
    return "\n".join(
        [
            # A `throw` is long, so there is only one.
            "(module (tag $fault) (func $raise throw $fault)",
            f'(memory (export "memory") {MEMORY_BYTES // _PAGE_BYTES} {MEMORY_BYTES // _PAGE_BYTES})',
            f'(global (export "arena") i64 (i64.const {module.constants.end}))',
            f"(table {len(module.table) + 1} {len(module.table) + 1} funcref)",
            f"(elem (i32.const 1) func {' '.join(module.table)})",
            *exports,
            *functions,
            f'(data (i32.const {CONSTANTS}) "{data and chr(92) + data}"))',
        ]
    )
