"""Gathers the files of a game, of the expansions asked for, and of all that those extend."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from attrs import Factory, define

from boardrules.errors import nearest
from boardrules.rules.loader.bundled import EXPANSION_FILE, bundled_names
from boardrules.rules.loader.dumping import dumped
from boardrules.rules.loader.file_keys import is_empty, listed
from boardrules.rules.loader.files import Folder, Shelf
from boardrules.rules.loader.finding import advice, bundled_main_file, loose, main_file_at
from boardrules.rules.loader.garbage_collection import uncollected
from boardrules.rules.loader.nodes import Items, Text
from boardrules.rules.loader.ordering import in_order
from boardrules.rules.loader.reach import Reach, is_inside, leaves_folder, reach_of
from boardrules.rules.loader.sources import Layer, Sources
from boardrules.spans import ARGUMENTS, Span

__all__ = ["Sources", "gather"]

Location: TypeAlias = str | os.PathLike[str]


@uncollected()
def gather(
    game: Location, expansions: Iterable[Location | Mapping[str, Any]] = (), known: Iterable[Location] = ()
) -> Sources:
    """Reads every file that a game needs. Raises `LoadError` if they cannot all be found and ordered.

    Mistakes inside the files are left for `declare`, which tells them all together. `known` are further folders that
    the person loading has named, which are loaded only if something extends them.
    """
    search = _Search(reach_of(known))
    shelf, report = search.shelf, search.shelf.report
    first = search.open_given(game, "game")
    search.open_expansions([expansions] if isinstance(expansions, str | os.PathLike | Mapping) else expansions)
    if first is None:
        raise shelf.failure()
    search.link()
    base = search.game_under(first)
    order = in_order(base or first, [each for each in search.folders.values() if not each.is_game], report)
    contents = [shelf.contents(folder) for folder in order]
    if base is None or report.failed:
        raise shelf.failure()
    layers = tuple(
        Layer(folder.name, folder.label, files, tuple(order.index(other) for _, other in folder.extends))
        for folder, files in zip(order, contents, strict=True)
    )
    return Sources(dict(sorted(shelf.files.items())), layers, shelf.trees, report.diagnostics({}), shelf.abridgements)


@define
class _Search:
    reach: Reach
    shelf: Shelf = Factory(Shelf)
    folders: dict[Path | str, Folder] = Factory(dict)
    """By main file, or by text for a mapping."""
    unlinked: list[tuple[Folder, Text]] = Factory(list)

    def open_given(self, given: object, kind: str) -> Folder | None:
        if not isinstance(given, str | os.PathLike):
            message = f"a value of type `{type(given).__name__}` does not name any {kind}"
            self.shelf.report.error(f"unknown-{kind}", message, ARGUMENTS, "give a name or a folder")
            return None
        name = os.fsdecode(given)
        if name and (main := main_file_at(Path(name)) or bundled_main_file(name)):
            self.reach.given.append(main)
            return self._open(main)
        message = f"there is no {kind} `{name}`"
        self.shelf.report.error(f"unknown-{kind}", message, ARGUMENTS, advice(name, Path()))
        return None

    def open_expansions(self, expansions: Iterable[object]) -> None:
        mappings = []
        for given in expansions:
            if isinstance(given, Mapping):
                mappings.append(given)
            elif (folder := self.open_given(given, "expansion")) and folder.is_game:
                message = f"`{folder.name}` is a game, not an expansion"
                help = "name the game first, and its expansions after it"
                self.shelf.report.error("not-an-expansion", message, ARGUMENTS, help)
        self._open_mappings(mappings)

    def _open_mappings(self, mappings: list[Mapping[Any, Any]]) -> None:
        names = {}
        for mapping in mappings:
            try:
                names[dumped(mapping)] = str(mapping.get("name") or "expansion")
            except ValueError as error:
                message = f"an expansion given as a mapping cannot be read: {error}"
                help = "use only mappings, lists, text, numbers, booleans and None"
                self.shelf.report.error("wrong-shape", message, ARGUMENTS, help)
        # Sorted, so that the names made up for nameless ones do not depend on how they were listed.
        for text in sorted(names):
            self._admit(text, self.shelf.open_text(names[text], EXPANSION_FILE, text))

    def _open(self, main: Path) -> Folder:
        if main not in self.folders:
            self._admit(main, self.shelf.open(main))
        return self.folders[main]

    def _admit(self, identity: Path | str, folder: Folder) -> None:
        self.folders[identity] = folder
        if folder.is_game or folder.tree is None:
            return
        self.unlinked += [(folder, name) for name in listed(folder.tree, "extends", self.shelf.report)]
        extends = folder.tree.get("extends")
        if folder.path and (extends is None or is_empty(extends) or extends == Items((), extends.span)):
            message = "this expansion does not say what it extends"
            self.shelf.report.error("missing-key", message, Span(folder.main), "add `extends:` and the game")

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
        help = f"write only its name, and {_bring_together(folder)}"
        self.shelf.report.error("outside-folder", message, name.span, help)

    def _report_unknown(self, folder: Folder, name: Text) -> None:
        loaded = [other.name for other in self.folders.values() if other is not folder]
        close = nearest(name.value, [*loaded, *self.reach.names(folder.path), *bundled_names()], 1, 0.75)
        help = f"did you mean `{close[0]}`? If not, " if close else ""
        message = f"`{name.value}` is not bundled, nor among the folders being loaded"
        self.shelf.report.error("unknown-game", message, name.span, help + _bring_together(folder))

    def _loaded(self, name: str) -> Folder | None:
        return next((folder for folder in self.folders.values() if _answers_to(folder, name)), None)

    def _from_disk(self, folder: Folder, name: str) -> Folder | None:
        main = self.reach.find(name, folder.path)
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
                    self.shelf.report.error("wrong-game", message, name.span, help)
        return game


def _is_path(name: str) -> bool:
    return "/" in name


def _answers_to(folder: Folder, name: str) -> bool:
    return loose(name) in (loose(folder.name), loose(folder.path.name if folder.path else folder.label))


def _bring_together(folder: Folder) -> str:
    if folder.path is None:
        return "give its folder to `load` as well"
    together = f"boardrules check GAME_FOLDER --with {folder.path.name}"
    return f"load the folders together, as in `{together}`, or move this one into the game's"
