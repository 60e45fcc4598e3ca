"""Notices when the files of a game are saved."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from boardrules.errors import Report
from boardrules.sources.finding import bundled_main_file, loose, main_file_at
from boardrules.sources.headers import listed
from boardrules.sources.shelf import Shelf

_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".xlsx")
_PAUSE = 0.25

Stamps = dict[str, tuple[int, int, int]]


class Watcher:
    """Looks at the files of some games or expansions, and of those that they extend."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._start_over()

    def _start_over(self) -> None:
        self._folders = _folders(self._names)
        self._seen = self._latest = _stamps(self._folders)

    def has_changed(self) -> bool:
        """True once for each change. A save can take several writes, so it counts only when two looks agree."""
        before, self._latest = self._latest, _stamps(self._folders)
        if self._latest == self._seen or self._latest != before:
            return False
        self._start_over()
        return True


def changes(names: Iterable[str]) -> Iterator[None]:
    """Yields at once, and then after each change."""
    watcher = Watcher(names)
    while True:
        yield
        time.sleep(_PAUSE)
        while not watcher.has_changed():
            time.sleep(_PAUSE)


def _folders(names: list[str]) -> list[Path]:
    """Found without loading the game, which may have mistakes."""
    found: dict[Path, None] = {}
    waiting = [(Path(), name) for name in names]
    while waiting:
        start, name = waiting.pop()
        enclosing = (up for up in start.parents if loose(up.name) == loose(name))
        mains = [main for main in (*map(main_file_at, (start / name, *enclosing)), bundled_main_file(name)) if main]
        if not mains and name in names:
            found[Path(name)] = None
        for main in mains:
            if main.parent not in found:
                found[main.parent] = None
                tree = Shelf().open(main).tree
                waiting += [
                    (main.parent, one.value.strip()) for one in (listed(tree, "extends", Report()) if tree else ())
                ]
    return list(found)


def _stamps(folders: list[Path]) -> Stamps:
    stamps = {}
    for folder in folders:
        for parent, inner, files in os.walk(folder):
            inner[:] = [name for name in inner if not name.startswith(".")]
            # Editors and spreadsheets keep lock files beside what is open.
            for name in (name for name in files if name.lower().endswith(_SUFFIXES) and name[0] not in ".~"):
                try:
                    status = os.stat(path := os.path.join(parent, name))
                except OSError:
                    continue
                stamps[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
    return stamps
