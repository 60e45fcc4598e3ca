"""Finds a game, the expansions asked for and all that those extend, and puts them in the order in which they apply.

A folder may be untrusted, so `extends` never gives a path outside it. It gives a name, and that can only mean a folder
that the person loading has named, one that it has been put inside, an expansion kept in any of those, or a bundled one.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any, TypeAlias

from attrs import Factory, define

from boardrules.errors import Report, nearest, quoted
from boardrules.rules.loader.bundled import EXPANSION_FILE, GAME_FILE, bundled_names
from boardrules.rules.loader.file_keys import YAML, is_empty, listed
from boardrules.rules.loader.files import FileReader, Folder
from boardrules.rules.loader.garbage_collection import uncollected
from boardrules.rules.loader.nodes import Items, Text, plain
from boardrules.rules.loader.sources import Layer, Sources
from boardrules.rules.loader.yaml_documents import dumped
from boardrules.spans import ARGUMENTS, Span

_MAIN_FILES = (GAME_FILE, EXPANSION_FILE)


_DEEPEST = 2
"""How many folders deep expansions are looked for: enough for `expansions/tides`."""


__all__ = ["Sources", "gather"]

Location: TypeAlias = str | os.PathLike[str]


@uncollected()
def gather(
    game: Location | Mapping[str, Any],
    expansions: Iterable[Location | Mapping[str, Any]] = (),
    known: Iterable[Location] = (),
) -> Sources:
    """Reads every file that a game needs. Raises `LoadError` if they cannot all be found and ordered.

    Mistakes inside the files are left for `declare`, which reports them all together. `known` are further folders that
    the person loading has named, which are loaded only if something extends them.
    """
    search = _Discovery(search_path_of(known))
    reader, report = search.reader, search.reader.report
    first = search.open_game_mapping(game) if isinstance(game, Mapping) else search.open_given(game, "game")
    search.open_expansions([expansions] if isinstance(expansions, str | os.PathLike | Mapping) else expansions)
    if first is None:
        raise reader.failure()
    search.link()
    base = search.game_under(first)
    order = _in_order(base or first, [each for each in search.folders.values() if not each.is_game], report)
    contents = [reader.contents(folder) for folder in order]
    if base is None or report.failed:
        raise reader.failure()
    layers = tuple(
        Layer(folder.name, folder.label, files, tuple(order.index(other) for _, other in folder.extends))
        for folder, files in zip(order, contents, strict=True)
    )
    paths = {folder.label: folder.path for folder in order if folder.path}
    return Sources(dict(sorted(reader.files.items())), layers, reader.trees, report.diagnostics({}), paths)


@define
class _Discovery:
    """One call of `gather`: the folders opened so far, and the names in `extends` that are yet to be found."""

    search_path: "SearchPath"
    reader: FileReader = Factory(FileReader)
    folders: dict[Path | str, Folder] = Factory(dict)
    """By main file, or by text for a mapping."""
    unlinked: list[tuple[Folder, Text]] = Factory(list)

    def open_given(self, given: object, kind: str) -> Folder | None:
        if not isinstance(given, str | os.PathLike):
            message = f"a value of type `{type(given).__name__}` does not name any {kind}"
            self.reader.report.error(f"unknown-{kind}", message, ARGUMENTS, "give a name, a folder or a mapping")
            return None
        name = os.fsdecode(given)
        if name and (main := main_file_at(Path(name)) or bundled_main_file(name)):
            self.search_path.given.append(main)
            return self._open(main)
        message = f"there is no {kind} `{name}`"
        self.reader.report.error(f"unknown-{kind}", message, ARGUMENTS, advice(name, Path()))
        return None

    def open_expansions(self, expansions: Iterable[object]) -> None:
        mappings = []
        for given in expansions:
            if isinstance(given, Mapping):
                mappings.append(given)
            elif (folder := self.open_given(given, "expansion")) and folder.is_game:
                message = f"`{folder.name}` is a game, not an expansion"
                help = "name the game first, and its expansions after it"
                self.reader.report.error("not-an-expansion", message, ARGUMENTS, help)
        self._open_mappings(mappings)

    def open_game_mapping(self, mapping: Mapping[Any, Any]) -> Folder | None:
        text = self._as_yaml(mapping, "a game")
        if text is None:
            return None
        folder = self.reader.open_text(str(mapping.get("name") or "game"), GAME_FILE, text)
        self._admit(folder.main, folder)
        return folder

    def _open_mappings(self, mappings: list[Mapping[Any, Any]]) -> None:
        names = {
            text: str(mapping.get("name") or "expansion")
            for mapping in mappings
            if (text := self._as_yaml(mapping, "an expansion")) is not None
        }
        # Sorted, so that the names made up for nameless ones do not depend on how they were listed.
        for text in sorted(names):
            self._admit(text, self.reader.open_text(names[text], EXPANSION_FILE, text))

    def _as_yaml(self, mapping: Mapping[Any, Any], subject: str) -> str | None:
        """A mapping is loaded as the file that it stands for, so that its mistakes have lines and saves can hold it."""
        try:
            return dumped(mapping)
        except ValueError as error:
            message = f"{subject} given as a mapping cannot be read: {error}"
            help = "use only mappings, lists, text, numbers, booleans and None"
            self.reader.report.error("wrong-shape", message, ARGUMENTS, help)
            return None

    def _open(self, main: Path) -> Folder:
        if main not in self.folders:
            self._admit(main, self.reader.open(main))
        return self.folders[main]

    def _admit(self, identity: Path | str, folder: Folder) -> None:
        self.folders[identity] = folder
        if folder.is_game or folder.tree is None:
            return
        self.unlinked += [(folder, name) for name in listed(folder.tree, "extends", self.reader.report)]
        extends = folder.tree.get("extends")
        if folder.path and (extends is None or is_empty(extends) or extends == Items((), extends.span)):
            message = "this expansion does not say what it extends"
            self.reader.report.error("missing-key", message, Span(folder.main), "add `extends:` and the game")

    def link(self) -> None:
        """Finds what each expansion extends, opening more folders as needed."""
        unknown = []
        while self.unlinked:
            # Paths go first: what they open may be what a bare name elsewhere means.
            self.unlinked.sort(key=lambda link: (_is_path(link[1].value), link[0].name))
            folder, name = self.unlinked.pop()
            if leaves_folder(name.value.strip()):
                self._report_outside(folder, name)
            elif found := self._loaded(name.value) or self._from_disk(folder, name.value.strip()):
                folder.extends.append((name, found))
            else:
                unknown.append((folder, name))
        for folder, name in unknown:
            if found := self._loaded(name.value):
                folder.extends.append((name, found))
            elif folder.path and not is_inside(folder.path / name.value.strip(), folder.path):
                self._report_outside(folder, name)
            else:
                self._report_unknown(folder, name)

    def _report_outside(self, folder: Folder, name: Text) -> None:
        message = f"`{name.value}` is outside this folder, and `extends` cannot say where another folder is"
        help = f"write only its name, and {_how_to_load_together(folder)}"
        self.reader.report.error("outside-folder", message, name.span, help)

    def _report_unknown(self, folder: Folder, name: Text) -> None:
        loaded = [other.name for other in self.folders.values() if other is not folder]
        close = nearest(name.value, [*loaded, *self.search_path.names(folder.path), *bundled_names()], 1, 0.75)
        help = f"did you mean `{close[0]}`? If not, " if close else ""
        message = f"`{name.value}` is not bundled, nor among the folders being loaded"
        self.reader.report.error("unknown-game", message, name.span, help + _how_to_load_together(folder))

    def _loaded(self, name: str) -> Folder | None:
        return next((folder for folder in self.folders.values() if _answers_to(folder, name)), None)

    def _from_disk(self, folder: Folder, name: str) -> Folder | None:
        main = self.search_path.find(name, folder.path)
        return self._open(main) if main else None

    def game_under(self, first: Folder) -> Folder | None:
        """The game that is being loaded. Any expansion of another game is a mistake."""
        reached = [first]
        for folder in reached:
            reached += [other for _, other in folder.extends if other not in reached]
        game = next((folder for folder in reached if folder.is_game), None)
        if game is None:
            return None
        for folder in self.folders.values():
            for name, other in folder.extends:
                if other.is_game and other is not game:
                    message = f"`{folder.name}` extends `{other.name}`, but the game here is `{game.name}`"
                    help = f"load it with `{name.value}`, or write `extends: {game.name}`"
                    self.reader.report.error("wrong-game", message, name.span, help)
        return game


def _is_path(name: str) -> bool:
    return "/" in name


def _answers_to(folder: Folder, name: str) -> bool:
    return loose(name) in (loose(folder.name), loose(folder.path.name if folder.path else folder.label))


def _how_to_load_together(folder: Folder) -> str:
    if folder.path is None:
        return "give its folder to `load` as well"
    together = f"boardrules check GAME_FOLDER --with {folder.path.name}"
    return f"load the folders together, as in `{together}`, or move this one into the game's"


def _in_order(game: Folder, expansions: list[Folder], report: Report) -> list[Folder]:
    """The game, then its expansions: each after all that it extends, and otherwise by name."""
    waiting = sorted(expansions, key=lambda folder: loose(folder.name))
    _check_names(waiting, report)
    order = [game]
    while waiting:
        blocked = set(waiting)
        free = (each for each in waiting if not any(other in blocked for _, other in each.extends))
        ready = next(free, None)
        if ready is None:
            _report_cycle(waiting, report)
            break
        waiting.remove(ready)
        order.append(ready)
    return order


def _check_names(expansions: list[Folder], report: Report) -> None:
    named: dict[str, Folder] = {}
    for folder in expansions:
        if (first := named.setdefault(loose(folder.name), folder)) is not folder:
            message = f"another expansion is named `{first.name}`, at {first.title.span}"
            report.error("duplicate-expansion", message, folder.title.span, "rename one, or load only one")


def _report_cycle(waiting: list[Folder], report: Report) -> None:
    trail: list[Folder] = []
    folder = waiting[0]
    while True:
        trail.append(folder)
        name, folder = next(link for link in folder.extends if link[1] in waiting)
        if folder in trail:
            break
    chain = " extends ".join(f"`{each.name}`" for each in [*trail[trail.index(folder) :], folder])
    help = "an expansion cannot depend on itself: take one of these out of `extends`"
    report.error("dependency-cycle", chain, name.span, help)


@define
class SearchPath:
    """The folders in which a name under `extends` is looked for."""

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
            self._titles[main] = FileReader().open(main).name
        return self._titles[main]

    def _near(self, folder: Path | None) -> list[Path]:
        if folder not in self._around:
            mains = [*self.given, *filter(None, map(main_file_at, folder.parents if folder else ()))]
            tops = dict.fromkeys([*filter(None, [folder]), *(main.parent for main in mains)])
            mains += (main for top in tops for main in _kept_in(top, _DEEPEST))
            self._around[folder] = [main for main in dict.fromkeys(mains) if main.parent != folder]
        return self._around[folder]


def search_path_of(names: Iterable[str | os.PathLike[str]]) -> SearchPath:
    """For the games and expansions that a person names. Those that do not exist are reported elsewhere."""
    mains = (main_file_at(Path(name)) or bundled_main_file(os.fsdecode(name)) for name in names)
    return SearchPath([main for main in mains if main])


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
    """Whether a file is YAML and not hidden. Notepad may have added `.txt` to its name."""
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
    """Help for a main file to which an editor has added an ending such as `.txt`, if there is one."""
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


def leaves_folder(path: str) -> bool:
    written = PureWindowsPath(path)
    return ".." in written.parts or bool(written.anchor)


def is_inside(path: Path, top: Path) -> bool:
    """Whether a path is under `top`, once links have been followed."""
    try:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(top))
    except ValueError:
        return False


def beside(folder: Path, top: Path) -> list[Path]:
    """The games and expansions next to a folder, within `top`. A copy of a bundled one does not take its place."""
    mains = _kept_in(folder.parent, 1) if is_inside(folder.parent, top) else ()
    others = (main for main in mains if main.parent != folder and not bundled_main_file(main.parent.name))
    return [main.parent for main in others if not bundled_main_file(FileReader().open(main).name)]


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
