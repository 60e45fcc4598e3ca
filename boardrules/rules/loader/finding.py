"""Finds the main file that a name or a path stands for."""

import os
from pathlib import Path

from boardrules.errors import nearest, quoted
from boardrules.rules.loader.bundled import EXPANSION_FILE, GAME_FILE, bundled_names
from boardrules.rules.loader.file_keys import YAML
from boardrules.rules.loader.nodes import plain

_MAIN_FILES = (GAME_FILE, EXPANSION_FILE)


def loose(name: str) -> str:
    """The form in which the names of games and expansions are compared."""
    return plain(name).replace("-", "").replace(" ", "")


def main_file_at(path: Path) -> Path | None:
    """The main file of a folder, which may also be named by that file."""
    files = [path / main for main in _MAIN_FILES] + [path] * (path.name in _MAIN_FILES)
    found = next(filter(os.path.isfile, files), None)
    # Only the folder's links are followed here, so that a main file that links elsewhere can be refused.
    return found and Path(os.path.realpath(found.parent)) / found.name


def bundled_main_file(name: str) -> Path | None:
    folders = (folder for known, folder in bundled_names().items() if loose(known) == loose(name))
    return next(map(main_file_at, folders), None)


def is_scenario_file(file: Path) -> bool:
    """Notepad adds `.txt` out of sight. Editors and macOS leave hidden files beside the real ones."""
    return file.name.lower().removesuffix(".txt").endswith(YAML) and not file.name.startswith(".")


def advice(name: str, start: Path) -> str:
    """Help for a name or a path from `start` that stands for nothing."""
    if os.path.isdir(start / name):
        return _misnamed(start / name) or f"a folder needs a `{GAME_FILE}` or an `{EXPANSION_FILE}`"
    tops = (up for up in Path(name).parents if main_file_at(start / up))
    if os.path.isfile(start / name) and (top := next(tops, None)):
        return f"give the folder, `{top}`, and not a file in it"
    bundled = list(bundled_names())
    folders = [*_folders_in(start, Path(name).parent), *_folders_in(start, Path(".."))]
    if close := nearest(name, bundled) or nearest(name, folders):
        return f"did you mean `{close[0]}`?"
    return "give the path of a folder" + (f", or one of {quoted(bundled)}" if bundled else "")


def _misnamed(folder: Path) -> str:
    """Editors add an ending such as `.txt`, which the system may then hide."""
    for main in _MAIN_FILES:
        for name in _names_in(folder):
            if name != main and name.lower().startswith(main.removesuffix("yaml")):
                return f"it has `{name}`: save that as plain text, under the name `{main}`"
    return ""


def _folders_in(start: Path, parent: Path) -> list[str]:
    return [(parent / name).as_posix() for name in _names_in(start / parent) if main_file_at(start / parent / name)]


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
