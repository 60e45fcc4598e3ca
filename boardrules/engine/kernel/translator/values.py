"""Translated expressions, the function that is being written, and the conversions between types."""

from abc import ABC, abstractmethod
from ast import expr
from collections import ChainMap
from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import Factory, define

from boardrules.engine.kernel.subset import Placeholder, Row, wrapped
from boardrules.engine.kernel.translator.definitions import Definition
from boardrules.engine.kernel.translator.module import Module
from boardrules.engine.kernel.translator.types import (
    BOOL,
    DATUM,
    FLOAT,
    INT,
    NAME,
    NONE,
    VIEW,
    Fixed,
    Generic,
    Instance,
    Items,
    Signature,
    TranslationError,
    Type,
    is_list,
    is_tuple,
    wasm_type,
)

RAW = Generic("any word")
"""Converts to and from every type, with the same bits."""
TRAP = "if unreachable end"


class _Unknown(Enum):
    UNKNOWN = "known only when it runs"


UNKNOWN = _Unknown.UNKNOWN


class Value(NamedTuple):
    """Code that leaves one value on the stack."""

    code: str
    type: Type
    constant: Any = UNKNOWN
    """Its Python value, or for a static record its address."""
    stable: bool = False
    """Whether its code only reads a local, so that it may be repeated."""
    fresh: bool = False
    """Whether it is a list that nothing else points to."""

    @property
    def known(self) -> bool:
        return self.constant is not UNKNOWN


@lru_cache(maxsize=4096)
def number(value: int) -> Value:
    return Value(f"i64.const {wrapped(value)}", INT, wrapped(value), True)


def flag(value: object) -> Value:
    return Value(f"i32.const {int(bool(value))}", BOOL, bool(value), True)


@define
class Scope:
    """The names and the exits of one function's body, which may be inlined in another's."""

    definition: Definition
    result: Type
    exit: str | None = None
    """The label that `return` goes to, if it is inlined."""
    names: ChainMap[str, Value] = Factory(ChainMap)
    returned: list[Value] = Factory(list)
    loops: list[tuple[str, str]] = Factory(list)
    """The labels for `break` and `continue`."""
    cases_ahead: dict[tuple[str, int], str] = Factory(dict)
    """Where a `while True` is all one `match`: the label of each later case, by the subject's name and value."""


class Writer(ABC):
    """Writes one function of a module."""

    def __init__(self, module: Module, definition: Definition) -> None:
        self.module, self.target = module, module.target
        self.scopes = [Scope(definition, module.signature(definition).result)]
        self.scope = self.scopes[0]
        self.locals: list[str] = []
        self.effects = 0
        """Counts the calls and stores so far. Code that added none can be left out if its value is not needed."""
        self._labels = 0

    @abstractmethod
    def expression(self, node: expr) -> Value: ...

    @abstractmethod
    def condition(self, node: expr) -> Value: ...

    @abstractmethod
    def call(self, function: object, args: Sequence[Value]) -> Value: ...

    @abstractmethod
    def assign(self, node: expr, value: Value) -> str: ...

    def label(self) -> str:
        self._labels += 1
        return f"$l{self._labels}"

    def local(self, type: Type) -> Value:
        self.locals.append(wasm_type(type))
        return Value(f"local.get {len(self.locals) - 1}", type, stable=True)

    def set(self, local: Value, value: Value) -> str:
        return f"{self.converted(value, local.type).code} {local.code.replace('.get', '.set')}"

    def held(self, value: Value, copy: bool = False) -> tuple[str, Value]:
        """Code that works a value out once, and a value that then stands for it."""
        if value.known or (value.stable and not copy):
            return "", value
        local = self.local(value.type)
        return self.set(local, value), local

    def using(self, values: Sequence[Value], make: Callable[..., Value]) -> Value:
        """A value whose code repeats some others."""
        held = [self.held(value) for value in values]
        return after(" ".join(code for code, _ in held), make(*(value for _, value in held)))

    def constant(self, value: Any, type: Type | None = None) -> Value:
        if type is None and value.__class__ is int:
            return number(value)
        if isinstance(value, Placeholder):
            if value.kind == "static":
                return number(self.module.static_address(value))._replace(type=Instance(value.cls))
            rows = self.target.tables[value.cls]
            if value.kind == "only row":
                return self.constant(rows[0])
            return Value("unreachable", Items("tuple", Instance(value.cls)), rows, True)
        type = _type_of(value) if type is None or type is DATUM else type
        if isinstance(type, Instance) and type.is_row:
            value = self.target.tables[type.cls][value.index]
        if type is NAME or (isinstance(type, Signature) and value is not None):
            return Value("", NAME, value)
        if type is BOOL or type is INT:
            return flag(value) if type is BOOL else number(int(value))
        if type is FLOAT:
            return Value(f"f64.const {float(value).hex()}", FLOAT, float(value), True)
        return Value(f"i64.const {self.module.constants.word(value, type)}", type, value, True)

    def converted(self, value: Value, wanted: Type) -> Value:
        given = value.type
        if given is wanted or given == wanted:
            return value
        if given is NAME and isinstance(wanted, Signature):
            return Value(f"i64.const {self.module.table_index(value.constant)}", wanted, stable=True)
        if wanted is BOOL and (given in (INT, DATUM) or isinstance(given, Generic)):
            return flag(value.constant) if value.known else Value(f"{value.code} i64.const 0 i64.ne", BOOL)
        if given is BOOL:
            whole = number(value.constant) if value.known else Value(f"{value.code} i64.extend_i32_u", INT)
            return self.converted(whole, wanted)
        if wanted is FLOAT and given in (INT, DATUM):
            code = f"{value.code} f64.convert_i64_s"
            return self.constant(value.constant, FLOAT) if value.known else Value(code, FLOAT)
        if isinstance(given if wanted is FLOAT else wanted, Generic) and FLOAT in (given, wanted):
            return Value(f"{value.code} {wasm_type(wanted)}.reinterpret_{wasm_type(given)}", wanted)
        if is_list(given) and isinstance(wanted, Items) and wanted.kind == "sequence":
            return Value(load(value), wanted)
        if not _has_same_bits(given, wanted):
            raise TranslationError(f"{given} is no {wanted}")
        return value._replace(type=wanted, fresh=value.fresh and is_list(wanted))

    def view(self, value: Value) -> Value:
        """A list or a tuple, as a tuple that may change."""
        item = item_type(value.type)
        return self.converted(value, Items("sequence", item)) if value.type is not DATUM else value._replace(type=VIEW)

    def length(self, value: Value) -> Value:
        if isinstance(value.type, Items) and value.type.kind == "inner":
            return number(self.target.sizes[value.type.size])
        return number(len(value.constant)) if value.known else Value(load(self.view(value)), INT)

    def truth(self, value: Value) -> Value:
        if value.known:
            return flag(True if isinstance(value.constant, Row) else value.constant)
        if isinstance(value.type, Items):
            return self.converted(self.length(value), BOOL)
        if value.type is FLOAT:
            return Value(f"{value.code} f64.const 0 f64.ne", BOOL)
        return value if value.type is BOOL else Value(f"{value.code} i64.const 0 i64.ne", BOOL)

    def loaded(self, code: str, type: Type) -> Value:
        """A value of some type from code that gives its word."""
        return self.converted(Value(code, RAW), type) if type is BOOL or type is FLOAT else Value(code, type)

    def stored(self, address: Value, offset: int, value: Value, type: Type) -> str:
        self.effects += 1
        base, offset = _base(address, offset)
        value = self.converted(value, type)
        word = self.converted(value, RAW) if type is BOOL or type is FLOAT else value
        return f"{base} {word.code} i64.store offset={offset}"


def after(code: str, value: Value) -> Value:
    """A value that first runs some statements."""
    return Value(f"{code} {value.code}", value.type, fresh=value.fresh) if code.strip() else value


def _base(address: Value, offset: int) -> tuple[str, int]:
    if address.known and isinstance(address.constant, int):
        return "i32.const 0", address.constant + offset
    return f"{address.code} i32.wrap_i64", offset


def load(address: Value, offset: int = 0) -> str:
    return "{} i64.load offset={}".format(*_base(address, offset))


def item_type(type: Type) -> Type:
    if isinstance(type, Fixed):
        return common_type(type.members)
    if not (isinstance(type, Items) or type is DATUM or is_tuple(type)):
        raise TranslationError(f"{type} has no members")
    return type.item if isinstance(type, Items) else DATUM


def common_type(types: Sequence[Type]) -> Type:
    """The type that some values can all be given. `None` and an empty tuple go with any other."""
    kinds = list(dict.fromkeys(types))
    if len(kinds) > 1:
        kinds = [kind for kind in kinds if kind is not NONE]
    if len(kinds) == 1:
        return kinds[0]
    if kinds and all(map(is_tuple, kinds)):
        return Items("tuple", common_type([item_type(kind) for kind in kinds if kind != Fixed(())]))
    if kinds and all(map(is_list, kinds)):
        return next((kind for kind in kinds if item_type(kind) is not DATUM), kinds[0])
    return FLOAT if FLOAT in kinds else INT if set(kinds) == {INT, BOOL} else DATUM


def _type_of(value: object) -> Type:
    if value is None or isinstance(value, bool | int | float):
        return NONE if value is None else BOOL if isinstance(value, bool) else INT if isinstance(value, int) else FLOAT
    if isinstance(value, Row) or (isinstance(value, tuple) and type(value) is not tuple):
        return Instance(type(value))
    if isinstance(value, tuple):
        return Items("tuple", common_type([_type_of(member) for member in value]))
    return NAME


def _has_same_bits(given: Type, wanted: Type) -> bool:
    """mypy has checked the rest. These are the mistakes that it cannot see, since it takes `Datum` for anything."""
    if isinstance(given, Generic) or isinstance(wanted, Generic) or given is NONE:
        return given is not NAME
    if FLOAT in (given, wanted) or BOOL in (given, wanted) or NAME in (given, wanted):
        return False
    if any(isinstance(type, Items) and type.kind == "inner" for type in (given, wanted)):
        return False
    if is_list(given) != is_list(wanted):
        return False
    if isinstance(given, Items | Fixed) and isinstance(wanted, Items):
        return (item_type(given) is FLOAT) == (wanted.item is FLOAT) or _is_vague(item_type(given), wanted.item)
    return True


def _is_vague(given: Type, wanted: Type) -> bool:
    return given is DATUM or wanted is DATUM or isinstance(wanted, Generic)
