"""A game's kernel: compiled on first use, or taken from the user's cache."""

import inspect
import json
import platform
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import asdict

from boardrules import user_cache
from boardrules.engine.core.program import Program
from boardrules.engine.kernel.building import Job, build
from boardrules.engine.kernel.instance import Instance, KernelFailure, closed_at_exit, compiled, engine
from boardrules.engine.kernel.positions import Manifest, taken_in
from boardrules.engine.kernel.runtime import state
from boardrules.engine.kernel.translator.types import Target
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.position import Position

if TYPE_CHECKING:
    import wasmtime


class Kernel(Instance):
    """One job's functions for one game at one player count. Any of its methods may raise `KernelFailure`."""

    def __init__(self, program: Program, job: Job, module: "wasmtime.Module", manifest: Manifest) -> None:
        super().__init__(module, Target({}, manifest.sizes, job.substitutes))
        self._program, self._job, self._module, self.manifest = program, job, module, manifest

    def another(self) -> "Kernel":
        """The same code with a memory of its own, for another thread."""
        return Kernel(self._program, self._job, self._module, self.manifest)

    def position(self, paused: Position) -> state.Position:
        """An argument for a function that goes on from a paused position."""
        return taken_in(self._program, self.manifest, paused)


def load_kernel(program: Program, layout: Layout, job: Job, rules: str) -> Kernel:
    """`rules` is any text that differs whenever the program does."""
    engine()
    entries = [(entry.__qualname__, Path(inspect.getfile(entry)).read_text(encoding="utf-8")) for entry in job.entries]
    key = json.dumps([rules, layout.players, entries, job.name, version("wasmtime"), platform.machine()])
    if not (found := _cached(key)):
        text, manifest = build(program, layout, job)
        found = _compiled(text), manifest
        user_cache.write("kernel", key, json.dumps(asdict(manifest)).encode() + b"\n" + found[0].serialize())
    return Kernel(program, job, *found)


def _compiled(text: str) -> "wasmtime.Module":
    import wasmtime

    try:
        return compiled(text)
    except wasmtime.WasmtimeError as error:
        raise KernelFailure(f"`wasmtime` could not compile it ({str(error).splitlines()[0]})") from error


def _cached(key: str) -> "tuple[wasmtime.Module, Manifest] | None":
    import wasmtime

    if (content := user_cache.read("kernel", key)) is None:
        return None
    manifest, _, code = content.partition(b"\n")
    try:
        return closed_at_exit(wasmtime.Module.deserialize(engine(), code)), Manifest(**json.loads(manifest))
    except wasmtime.WasmtimeError:
        # It was compiled for another processor, with which this one shares a home folder.
        return None
