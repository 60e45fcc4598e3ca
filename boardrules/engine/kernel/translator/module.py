"""What the functions of one translation share: their names and signatures, the constants, and the static records."""

from types import FunctionType
from typing import TYPE_CHECKING

from boardrules.engine.kernel.subset import Placeholder
from boardrules.engine.kernel.translator.definitions import Definition, Generated, definition_of
from boardrules.engine.kernel.translator.memory import CONSTANTS, STATICS, Encoder
from boardrules.engine.kernel.translator.types import (
    NONE,
    Instance,
    Signature,
    Target,
    TranslationError,
    wasm_type,
)

if TYPE_CHECKING:
    from boardrules.engine.kernel.translator.values import Value


def signature_of(target: Target, definition: Definition) -> Signature:
    parameters = tuple(
        Instance(definition.owner)
        if definition.owner and parameter.arg == "self"
        else target.type_of(definition.annotation(parameter.annotation))
        for parameter in definition.parameters
    )
    return Signature(parameters, target.type_of(definition.annotation(definition.node.returns)))


def type_use(signature: Signature) -> str:
    result = "" if signature.result is NONE else f" (result {wasm_type(signature.result)})"
    return f"(param {' '.join(map(wasm_type, signature.parameters))}){result}"


class Module:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.constants = Encoder(target, CONSTANTS, self.table_index)
        self.functions: list[Definition] = []
        """Those that are called, in the order in which they were first met. It grows as they are translated."""
        self.table: dict[str, int] = {}
        """The functions that are used as values. Index 0 is `None`."""
        self.globals: dict[tuple[int, str], Value] = {}
        """The global names that have been read, by the identity of their namespace."""
        self._labels: dict[Definition, str] = {}
        self._signatures: dict[Definition, Signature] = {}
        self._generated: dict[str, Definition] = {}
        self._columns: dict[tuple[type, str], tuple[int | None, object]] = {}
        self._statics: dict[Placeholder, int] = {}
        self._static_end = STATICS

    def definition(self, function: object) -> Definition:
        if isinstance(function, FunctionType):
            return definition_of(function)
        if not isinstance(function, Generated):
            raise TranslationError(f"the subset cannot call {function!r}")
        if function.text not in self._generated:
            self._generated[function.text] = function.definition()
        return self._generated[function.text]

    def signature(self, definition: Definition) -> Signature:
        if definition not in self._signatures:
            self._signatures[definition] = signature_of(self.target, definition)
        return self._signatures[definition]

    def label(self, definition: Definition) -> str:
        """A function's name in the module, to which this adds it."""
        if definition not in self._labels:
            self._labels[definition] = f"${definition.name}/{len(self.functions)}"
            self.functions.append(definition)
        return self._labels[definition]

    def table_index(self, function: object) -> int:
        return self.table.setdefault(self.label(self.definition(function)), len(self.table) + 1)

    def column(self, cls: type, name: str) -> tuple[int | None, object]:
        """The address of a field's values for all rows, or else `None` and the one value that they all have."""
        if (cls, name) not in self._columns:
            values = [getattr(row, name) for row in self.target.tables[cls]]
            if values and all(value == values[0] for value in values):
                self._columns[cls, name] = None, values[0]
            else:
                words = self.constants.all_words(values, self.target.fields(cls)[name].type)
                self._columns[cls, name] = self.constants.place(words), None
        return self._columns[cls, name]

    def static_address(self, placeholder: Placeholder) -> int:
        if placeholder not in self._statics:
            self._statics[placeholder] = self._static_end
            self._static_end += self.target.record_bytes(placeholder.cls)
            if self._static_end > CONSTANTS:
                raise OverflowError("the kernel has no room for a position of this size")
        return self._statics[placeholder]
