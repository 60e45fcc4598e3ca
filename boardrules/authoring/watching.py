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


def changes(names: Iterable[str]) -> Iterator[None]:
    """Yields at once, and then whenever a file of these games or expansions, or of one that they extend, changes."""
    names = list(names)
    while True:
        folders = _folders(names)
        seen = _stamps(folders)
        yield
        latest = before = seen
        # A save can take several writes, so wait until two looks agree.
        while latest == seen or latest != before:
            time.sleep(_PAUSE)
            before, latest = latest, _stamps(folders)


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
