"""Makes the text of a game's module."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import Factory, frozen

from boardrules.engine.core.program import Program
from boardrules.engine.core.types import Datum
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.kernel import subset
from boardrules.engine.kernel.generator.source import Unit
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.engine.kernel.map_tabulation import tabulate_maps
from boardrules.engine.kernel.positions import Manifest, taken_in
from boardrules.engine.kernel.runtime import state, tables
from boardrules.engine.kernel.runtime.probes import Probes
from boardrules.engine.kernel.tabulation import features, tabulate
from boardrules.engine.kernel.translator.translation import translate
from boardrules.engine.kernel.translator.types import WORD_BYTES, Target, TranslationError
from boardrules.engine.state.layout import Layout
from boardrules.limits import DEEPEST_CHAIN

_STACK_BYTES = 1 << 25
_FRAME_WORDS = 7
_NAMES: dict[str, object] = {
    "Datum": Datum,
    **{name: getattr(state, name) for name in ("Frame", "machine", "position", "DONE", "ASKED", "MOVED")},
    **{name: getattr(tables, name) for name in ("routines", "hooks", "points")},
    **{name: getattr(subset, name) for name in ("mark", "release", "finished")},
}


@frozen(eq=False)
class Job:
    """What a module is for. Only what its entries reach is compiled.

    Attributes:
        entries: The functions that can be called, written in the subset.
        substitutes: The class that stands for each protocol that they name.
        tables: For a class of `Row` of the job's own, what makes its rows.
        name: Tells it, in the cache, from jobs with the same entries and other tables or probes.
        probes: What the runtime calls as it plays.
    """

    entries: Sequence[Callable[..., object]]
    substitutes: Mapping[type, type] = Factory(dict)
    tables: Mapping[type, Callable[[Unit], Sequence[Any]]] = Factory(dict)
    name: str = ""
    probes: Probes = Factory(lambda: Probes(0))


def _manifest(unit: Unit) -> Manifest:
    layout, program, found = unit.layout, unit.program, features(unit)
    locals, pieces = max(routine.size for routine in program.routines), len(layout.start.design)
    slots = [(at + 1, at + 1 + len(layout.places[at].slots)) for at in unit.rows_and_grids]
    sizes = {
        "locals": locals,
        "frames": min(DEEPEST_CHAIN + 1, _STACK_BYTES // WORD_BYTES // (locals + _FRAME_WORDS)),
        "cells": len(layout.cells),
        "places": len(layout.places),
        "rows and grids": len(slots),
        "checks": layout.seats * len(program.model.invariants),
        "pieces": pieces,
        "stamps": pieces * found["has_piece_hooks"],
        "streams": len(unit.streams),
        "designs": len(program.model.designs),
        "seats": layout.seats,
    }
    return Manifest(sizes, dict(unit.events), list(unit.streams), found, slots)


def build(program: Program, layout: Layout, job: Job) -> tuple[str, Manifest]:
    try:
        unit = Unit(program, layout, notes_changes=job.probes.changed is not None)
        unit.names |= _NAMES
        rows = tabulate(unit) | tabulate_maps(unit) | {cls: make(unit) for cls, make in job.tables.items()}
        rows[Probes] = [job.probes]
        manifest, machine = _manifest(unit), Interpreter(program, layout, layout.start.copy())
        machine.start(program.root)
        machine.pause()
        rows[state.Beginning] = [state.Beginning(0, taken_in(program, manifest, machine.position))]
        return translate(Target(rows, manifest.sizes, job.substitutes), job.entries), manifest
    except TranslationError as error:
        raise KernelFailure(f"its code could not be translated, which is a bug in boardrules ({error})") from error
    except OverflowError as error:
        raise KernelFailure(str(error)) from error
    except (RecursionError, SyntaxError) as error:
        raise KernelFailure("the rules are nested too deeply for it") from error
