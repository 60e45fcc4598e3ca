"""Notices when the files of a game are saved."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from boardrules.errors import Report
from boardrules.rules.loader.discovery import search_path_of
from boardrules.rules.loader.file_keys import PIECE_FILES, has_ending, listed
from boardrules.rules.loader.files import FileReader
from boardrules.rules.loader.pictures import is_picture_name

_PAUSE = 0.25

Stamps = dict[str, tuple[int, int, int]]


class Watcher:
    """Looks at the files of some games or expansions, and of those that they extend."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._folders: set[Path] = set()
        self._start_over()

    def _start_over(self) -> None:
        # A folder stays, since a mistake in it can hide the name by which it is extended.
        self._folders.update(_folders(self._names))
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
    """The folders to watch, found without loading the game, which may have mistakes."""
    search_path = search_path_of(names)
    mains = list(dict.fromkeys(search_path.given))
    for main in mains:
        tree = FileReader().open(main).tree
        for name in listed(tree, "extends", Report()) if tree else ():
            if (extended := search_path.find(name.value.strip(), main.parent)) and extended not in mains:
                mains.append(extended)
    # A main file can be missing for a while, as when an editor replaces it.
    return [*(main.parent for main in mains), *(Path(name) for name in names if not search_path_of([name]).given)]


def _is_read(name: str) -> bool:
    return has_ending(name, (*PIECE_FILES, ".css")) or is_picture_name(name)


def _stamps(folders: Iterable[Path]) -> Stamps:
    stamps = {}
    for folder in folders:
        for parent, inner, files in os.walk(folder):
            inner[:] = [name for name in inner if not name.startswith(".")]
            # Editors and spreadsheets keep lock files beside what is open.
            for name in (name for name in files if _is_read(name) and name[0] not in ".~"):
                try:
                    status = os.stat(path := os.path.join(parent, name))
                except OSError:
                    continue
                stamps[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
    return stamps
