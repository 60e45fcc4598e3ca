"""Which other games and expansions a folder may name.

Folders come from strangers, so one never says where another is. It gives a name, and that can only mean a folder that
the person loading it has named, one that it has been put inside, an expansion kept in any of those, or a bundled one.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath

from attrs import Factory, define

from boardrules.rules.loader.files import Shelf
from boardrules.rules.loader.finding import bundled_main_file, loose, main_file_at

_DEEPEST = 2
"""Far enough for `expansions/tides`."""


def leaves_folder(path: str) -> bool:
    written = PureWindowsPath(path)
    return ".." in written.parts or bool(written.anchor)


def is_inside(path: Path, top: Path) -> bool:
    """Once links have been followed."""
    try:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(top))
    except ValueError:
        return False


@define
class Reach:
    given: list[Path] = Factory(list)
    """The main files of the folders that the person loading has named."""
    _around: dict[Path | None, list[Path]] = Factory(dict)
    _titles: dict[Path, str] = Factory(dict)

    def find(self, name: str, folder: Path | None) -> Path | None:
        """The main file that a name means in a folder's files. A copy of a bundled game comes before the original."""
        if folder and is_inside(folder / name, folder) and (main := main_file_at(folder / name)):
            return main
        near = self._near(folder)
        by_folder = (main for main in near if loose(main.parent.name) == loose(name))
        by_title = (main for main in near if loose(self.title(main)) == loose(name))
        return next(by_folder, None) or next(by_title, None) or bundled_main_file(name)

    def names(self, folder: Path | None) -> list[str]:
        return [self.title(main) for main in self._near(folder)]

    def title(self, main: Path) -> str:
        if main not in self._titles:
            self._titles[main] = Shelf().open(main).name
        return self._titles[main]

    def _near(self, folder: Path | None) -> list[Path]:
        if folder not in self._around:
            mains = [*self.given, *filter(None, map(main_file_at, folder.parents if folder else ()))]
            tops = dict.fromkeys([*filter(None, [folder]), *(main.parent for main in mains)])
            mains += (main for top in tops for main in _kept_in(top, _DEEPEST))
            self._around[folder] = [main for main in dict.fromkeys(mains) if main.parent != folder]
        return self._around[folder]


def reach_of(names: Iterable[str | os.PathLike[str]]) -> Reach:
    """For the games and expansions that a person names. Those that do not exist are told elsewhere."""
    mains = (main_file_at(Path(name)) or bundled_main_file(os.fsdecode(name)) for name in names)
    return Reach([main for main in mains if main])


def beside(folder: Path, top: Path) -> list[Path]:
    """The games and expansions next to a folder, within `top`. A copy of a bundled one does not take its place."""
    mains = _kept_in(folder.parent, 1) if is_inside(folder.parent, top) else ()
    others = (main for main in mains if main.parent != folder and not bundled_main_file(main.parent.name))
    return [main.parent for main in others if not bundled_main_file(Shelf().open(main).name)]


def _kept_in(top: Path, depth: int) -> Iterator[Path]:
    try:
        with os.scandir(top) as entries:
            inner = sorted(one.name for one in entries if one.is_dir(follow_symlinks=False) and one.name[0] != ".")
    except OSError:
        return
    # A link of Windows' other kind, a junction, passes for a folder.
    inner = [name for name in inner if is_inside(top / name, top)]
    yield from filter(None, (main_file_at(top / name) for name in inner))
    for name in inner if depth > 1 else ():
        yield from _kept_in(top / name, depth - 1)
