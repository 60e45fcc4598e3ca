"""A compiled module with its memory, whose functions are called with Python values."""

import atexit
import ctypes
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar
from weakref import WeakSet

from boardrules.engine.kernel.stopping import stoppably
from boardrules.engine.kernel.translator.definitions import definition_of
from boardrules.engine.kernel.translator.memory import ARENA_TOP, MEMORY_BYTES, Encoder, Word, decoded
from boardrules.engine.kernel.translator.module import signature_of
from boardrules.engine.kernel.translator.types import FLOAT, WORD_BYTES, Signature, Target

if TYPE_CHECKING:
    import wasmtime

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_Handle = TypeVar("_Handle", bound="wasmtime.Engine | wasmtime.Module | wasmtime.Store")
_handles: "WeakSet[wasmtime.Engine | wasmtime.Module | wasmtime.Store]" = WeakSet()
_STACK_BYTES = 1 << 18
"""Less than the smallest stack that a thread is given, so that deep recursion is a trap and not a crash."""


class KernelFailure(Exception):
    """The kernel cannot do something that Python may be able to. The message says why, for a note to the user."""


def closed_at_exit(handle: _Handle) -> _Handle:
    """`wasmtime` cannot free what is still alive once Python has begun to unload its modules."""
    if not _handles:
        atexit.register(lambda: [one.close() for one in _handles])
    _handles.add(handle)
    return handle


@cache
def engine() -> "wasmtime.Engine":
    try:
        import wasmtime

        config = wasmtime.Config()
        config.wasm_exceptions, config.max_wasm_stack = True, _STACK_BYTES
        # It would put the constants in a file, which a limit on the size of files refuses.
        config.memory_init_cow = False
        return closed_at_exit(wasmtime.Engine(config))
    except (ImportError, OSError, RuntimeError) as error:
        raise KernelFailure(f"`wasmtime` cannot be loaded ({error})") from error


def compiled(text: str) -> "wasmtime.Module":
    runs_it = engine()
    import wasmtime

    return closed_at_exit(wasmtime.Module(runs_it, text))


class Instance:
    """It serves one thread at a time. Python's other threads run while it does."""

    def __init__(self, module: "wasmtime.Module", target: Target) -> None:
        import wasmtime

        self._target, self._store = target, closed_at_exit(wasmtime.Store(engine()))
        try:
            self._exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        except wasmtime.WasmtimeError as error:
            raise KernelFailure(f"its memory cannot be reserved ({str(error).splitlines()[0]})") from error
        exports: Any = self._exports
        start = ctypes.addressof(exports["memory"].data_ptr(self._store).contents)
        self._memory = memoryview((ctypes.c_char * MEMORY_BYTES).from_address(start)).cast("B").cast("q")
        self._arena: int = exports["arena"].value(self._store)
        self._signatures: dict[object, Signature] = {}

    def keep(self, value: _Result, annotation: object) -> _Result:
        """Copies a value in for good. What is returned stands for it in calls, which may change it."""
        encoder = Encoder(self._target, self._arena)
        word = encoder.word(value, self._target.type_of(annotation))
        self._arena = self._written(encoder)
        kept: Any = Word(word)
        return kept  # type: ignore[no-any-return]

    def read(self, kept: _Result, annotation: object) -> _Result:
        """What a value that was kept has become."""
        assert isinstance(kept, Word)
        value: _Result = decoded(self._target, self._memory, kept.bits, self._target.type_of(annotation))
        return value

    def call(
        self, entry: Callable[_Parameters, _Result], /, *args: _Parameters.args, **_: _Parameters.kwargs
    ) -> _Result:
        """Copies the arguments in and the result out. The arena is emptied before each call."""
        import wasmtime

        if entry not in self._signatures:
            self._signatures[entry] = signature_of(self._target, definition_of(entry))
        signature, encoder = self._signatures[entry], Encoder(self._target, self._arena)
        try:
            given = zip(args, signature.parameters, strict=True)
            words = [arg if type is FLOAT else encoder.word(arg, type) for arg, type in given]
        except OverflowError as error:
            raise KernelFailure(str(error)) from error
        self._memory[ARENA_TOP // WORD_BYTES] = self._written(encoder)
        try:
            word = stoppably(self._memory, partial(self._exports[entry.__name__], self._store, *words))
        except wasmtime.Trap as trap:
            raise KernelFailure(_reason(trap)) from trap
        except wasmtime.WasmtimeError as error:
            raise KernelFailure(f"it has met a fault that it does not handle, in `{entry.__name__}`") from error
        result: _Result = (
            word if signature.result is FLOAT else decoded(self._target, self._memory, word, signature.result)
        )
        return result

    def _written(self, encoder: Encoder) -> int:
        if encoder.end > MEMORY_BYTES:
            raise KernelFailure("it has run out of memory")
        self._memory[self._arena // WORD_BYTES : encoder.end // WORD_BYTES] = encoder.words
        return encoder.end


def _reason(trap: "wasmtime.Trap") -> str:
    if "out of bounds memory access" in trap.message:
        return "it has run out of memory"
    if "call stack exhausted" in trap.message:
        return "values are defined by each other too deeply for it"
    where = next((frame.func_name for frame in trap.frames), None) or "?"
    return f"it has met a case that it does not handle, in `{where.partition('/')[0]}`"
