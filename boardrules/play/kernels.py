"""The kernels of a loaded game, and the note that says when play goes on without one."""

import json
import threading
import warnings
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from boardrules.engine.kernel.instance import KernelFailure
from boardrules.play.rulebook import Rulebook
from boardrules.rules.loader.garbage_collection import uncollected

if TYPE_CHECKING:
    from boardrules.engine.kernel.building import Job
    from boardrules.engine.kernel.kernel import Kernel


class KernelWarning(RuntimeWarning):
    """Python plays in the kernel's place. The results are the same, and come more slowly."""


class Note(NamedTuple):
    """Why Python plays in the kernel's place."""

    reason: str
    is_wrong: bool = False
    """Whether the kernel has disagreed with Python. It is then not used again for this game."""


_MOST_KEPT = 8
_lock = threading.Lock()
_loaded: "WeakKeyDictionary[Rulebook, dict[object, Kernel | KernelFailure]]" = WeakKeyDictionary()
_notes: "WeakKeyDictionary[Rulebook, Note]" = WeakKeyDictionary()


def fallback_note(rulebook: Rulebook) -> Note | None:
    return _notes.get(rulebook)


def take_note(rulebook: Rulebook, note: Note | None) -> None:
    """Warns once for a loaded game. Only a kernel that was wrong is worth a second warning."""
    earlier = _notes.get(rulebook)
    if note and (earlier is None or note.is_wrong > earlier.is_wrong):
        _notes[rulebook] = note
        message = f"playing in Python, which is much slower than the kernel: {note.reason}"
        warnings.warn(message, KernelWarning, stacklevel=1)


def note_fallback(rulebook: Rulebook, failure: KernelFailure) -> None:
    take_note(rulebook, Note(str(failure)))


def kernel_for(rulebook: Rulebook, players: int, job: "Job", texts: tuple[str, ...] = ()) -> "Kernel | None":
    """This thread's kernel for a job, or `None` if Python has to do it.

    That is noted, unless the game was loaded to be interpreted. `texts` are the rule texts that a state has run.
    """
    found = kernel_or_failure(rulebook, players, job, texts)
    if isinstance(found, KernelFailure) and rulebook.compiled:
        note_fallback(rulebook, found)
    return None if isinstance(found, KernelFailure) else found


def kernel_or_failure(
    rulebook: Rulebook, players: int, job: "Job", texts: tuple[str, ...] = ()
) -> "Kernel | KernelFailure":
    """Like `kernel_for`, but it notes nothing."""
    if not rulebook.compiled:
        return KernelFailure("the game was loaded with `compiled=False`")
    if (note := _notes.get(rulebook)) and note.is_wrong:
        return KernelFailure(note.reason)
    with _lock:
        kept, key = _loaded.setdefault(rulebook, {}), (players, job, texts)
        found = kept[key] = kept.pop(key) if key in kept else _load(rulebook, players, job, texts)
        if not isinstance(found, KernelFailure) and threading.current_thread() is not threading.main_thread():
            own = (key, threading.get_ident())
            found = kept[own] = kept.pop(own) if own in kept else _another(found)
        while len(kept) > _MOST_KEPT + threading.active_count():
            del kept[next(iter(kept))]
    return found


@uncollected()
def _load(rulebook: Rulebook, players: int, job: "Job", texts: tuple[str, ...]) -> "Kernel | KernelFailure":
    from boardrules.engine.kernel.kernel import load_kernel

    try:
        rules = json.dumps([rulebook.written, texts])
        return load_kernel(rulebook.program(texts), rulebook.layouts[players], job, rules)
    except KernelFailure as failure:
        # Its traceback would keep the game alive.
        return KernelFailure(str(failure))


def _another(kernel: "Kernel") -> "Kernel | KernelFailure":
    try:
        return kernel.another()
    except KernelFailure as failure:
        return KernelFailure(str(failure))
