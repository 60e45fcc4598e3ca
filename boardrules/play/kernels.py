"""The kernels of a loaded game, and the note that says when play goes on without one."""

import json
import threading
import warnings
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from boardrules.engine.kernel.instance import KernelFailure
from boardrules.play.rulebook import Rulebook
from boardrules.rules.loader.garbage_collection import uncollected

if TYPE_CHECKING:
    from boardrules.engine.kernel.building import Job
    from boardrules.engine.kernel.kernel import Kernel

_MOST_KEPT = 8
_lock = threading.Lock()
_loaded: "WeakKeyDictionary[Rulebook, dict[object, Kernel | KernelFailure]]" = WeakKeyDictionary()


class KernelWarning(RuntimeWarning):
    """Python plays in the kernel's place. The results are the same, and come more slowly."""


def note_fallback(failure: KernelFailure) -> None:
    warnings.warn(f"playing in Python, which is much slower than the kernel: {failure}", KernelWarning, stacklevel=1)


def kernel_for(rulebook: Rulebook, players: int, job: "Job", texts: tuple[str, ...] = ()) -> "Kernel | None":
    """This thread's kernel for a job, or `None` if Python has to do it.

    That is noted, unless the game was loaded to be interpreted. `texts` are the rule texts that a state has run.
    """
    if not rulebook.compiled:
        return None
    with _lock:
        kept, key = _loaded.setdefault(rulebook, {}), (players, job, texts)
        found = kept[key] = kept.pop(key) if key in kept else _load(rulebook, players, job, texts)
        if not isinstance(found, KernelFailure) and threading.current_thread() is not threading.main_thread():
            own = (key, threading.get_ident())
            found = kept[own] = kept.pop(own) if own in kept else found.another()
        while len(kept) > _MOST_KEPT + threading.active_count():
            del kept[next(iter(kept))]
    if isinstance(found, KernelFailure):
        note_fallback(found)
        return None
    return found


@uncollected()
def _load(rulebook: Rulebook, players: int, job: "Job", texts: tuple[str, ...]) -> "Kernel | KernelFailure":
    from boardrules.engine.kernel.kernel import load_kernel

    try:
        rules = json.dumps([rulebook.written, texts])
        return load_kernel(rulebook.program(texts), rulebook.layouts[players], job, rules)
    except KernelFailure as failure:
        return failure
