"""Reads the files of folders from the disk, each once, and never one from outside its folder."""

import os
from itertools import count
from pathlib import Path, PurePosixPath
from stat import S_ISREG

from attrs import Factory, define

from boardrules.errors import LoadError, Report, suggest
from boardrules.rules.loader.bundled import GAME_FILE
from boardrules.rules.loader.encodings import decoded
from boardrules.rules.loader.file_keys import (
    PIECE_FILES,
    WORKBOOKS,
    YAML,
    file_mapping,
    has_ending,
    inner_path,
    is_empty,
    listed,
    piece_files,
)
from boardrules.rules.loader.nodes import Entries, Node, Text
from boardrules.rules.loader.sheet_mappings import SheetMapping
from boardrules.rules.loader.workbooks import WorkbookExtract
from boardrules.rules.loader.yaml_documents import MAX_FILE_SIZE, read_yaml, report_too_large
from boardrules.spans import Span


@define(eq=False)
class Folder:
    """A game or an expansion whose main file has been read."""

    label: str
    """What the names of its files start with: the folder's own name, unless another has that too."""
    main: str
    path: Path | None
    """None for one that was given as a mapping."""
    tree: Entries | None
    extends: list[tuple[Text, "Folder"]] = Factory(list)

    @property
    def is_game(self) -> bool:
        return self.main == f"{self.label}/{GAME_FILE}"

    @property
    def title(self) -> Text:
        name = self.tree.get("name") if self.tree else None
        return name if isinstance(name, Text) and not is_empty(name) else Text(self.label, Span(self.main))

    @property
    def name(self) -> str:
        return self.title.value.strip()


@define
class FileReader:
    """Reads the files of folders, and keeps their texts, trees and mistakes."""

    report: Report = Factory(Report)
    files: dict[str, str] = Factory(dict)
    trees: dict[str, Node] = Factory(dict)
    """Only those that have no mistakes: the others are read again, to report theirs with all the rest."""
    _faulty_trees: dict[str, Node | None] = Factory(dict)
    _extracts: dict[str, WorkbookExtract] = Factory(dict)
    _labels: set[str] = Factory(set)

    def open(self, main: Path) -> Folder:
        label = self._label(main.parent.name or "game")
        file = f"{label}/{main.name}"
        self._read(main.parent, PurePosixPath(main.name), file, Span(file))
        return Folder(label, file, main.parent, self._mapping(file))

    def open_text(self, name: str, main: str, text: str) -> Folder:
        label = self._label(name.replace("/", "-").replace("\\", "-"))
        self._keep(f"{label}/{main}", text)
        return Folder(label, f"{label}/{main}", None, self._mapping(f"{label}/{main}"))

    def contents(self, folder: Folder) -> tuple[str, ...]:
        """Reads all that a folder's main file names, and gives it and its includes in order."""
        found: dict[str, None] = {}
        waiting = [folder.main]
        while waiting:
            if (file := waiting.pop()) in found:
                continue
            found[file] = None
            if tree := self._mapping(file):
                for mapping in piece_files(tree, self.report):
                    self._fetch(folder, mapping.file, mapping)
                included = [self._fetch(folder, name) for name in listed(tree, "include", self.report)]
                waiting += filter(None, reversed(included))
        return tuple(found)

    def failure(self) -> LoadError:
        for file in self._faulty_trees:
            read_yaml(self.files[file], file, self.report)
        return LoadError(self.report.diagnostics(self.files))

    def _label(self, name: str) -> str:
        labels = (name if number == 1 else f"{name}-{number}" for number in count(1))
        label = next(label for label in labels if label not in self._labels)
        self._labels.add(label)
        return label

    def _mapping(self, file: str) -> Entries | None:
        tree = self.trees.get(file) or self._faulty_trees.get(file)
        return file_mapping(tree, self.report) if tree else None

    def _fetch(self, folder: Folder, name: Text, mapping: SheetMapping | None = None) -> str | None:
        """Reads an included file, or the one that lists the pieces of a `mapping`."""
        if folder.path is None:
            message = f"a mapping has no folder to read `{name.value}` from"
            self.report.error("outside-folder", message, name.span, "put the contents in the mapping itself")
            return None
        if (inner := inner_path(name, self.report, PIECE_FILES if mapping else YAML)) is None:
            return None
        file = f"{folder.label}/{inner}"
        if file not in self.files:
            self._read(folder.path, inner, file, name.span)
        if mapping and file in self._extracts:
            self._extracts[file].take(mapping, self.report)
            self.files[file] = self._extracts[file].text()
        return file

    def _read(self, top: Path, inner: PurePosixPath, file: str, named_at: Span) -> None:
        try:
            path = Path(os.path.realpath(top / inner))
            if not path.is_relative_to(top):
                message = f"`{inner}` is a link that leaves its folder"
                self.report.error("outside-folder", message, named_at, "copy the file into the folder")
            elif not _is_file(path):
                self.report.error(
                    "missing-file", f"there is no file `{inner}`", named_at, _missing_file_help(path, inner)
                )
            elif path.stat().st_size > MAX_FILE_SIZE:
                report_too_large(named_at, self.report)
            else:
                self._decode(file, path.read_bytes())
        except (OSError, ValueError) as error:
            message = f"`{inner}` cannot be read: {getattr(error, 'strerror', None) or error}"
            self.report.error("unreadable-file", message, named_at, "check its name and its permissions")

    def _decode(self, file: str, data: bytes) -> None:
        if has_ending(file, WORKBOOKS):
            self._extracts[file] = WorkbookExtract(data)
            return
        self.files[file], is_whole = decoded(data, file, self.report)
        if is_whole and has_ending(file, YAML):
            self._keep(file, self.files[file])

    def _keep(self, file: str, text: str) -> None:
        self.files[file], mistakes = text, Report()
        tree = read_yaml(text, file, mistakes)
        if tree is None or mistakes.failed:
            self._faulty_trees[file] = tree
        else:
            self.trees[file] = tree


def _is_file(path: Path) -> bool:
    """From Python 3.14, `Path.is_file` takes a file that the system refuses to look at for a missing one."""
    try:
        return S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return False


def _missing_file_help(path: Path, inner: PurePosixPath) -> str:
    """Help for a file that is missing, from those that are there."""
    others = sorted(other.name for other in path.parent.glob("*"))
    near = [str(inner.parent / other) for other in others if has_ending(other, PIECE_FILES)]
    unread = (other for other in others if other.startswith(f"{inner.stem}.") and not has_ending(other, PIECE_FILES))
    if other := next(unread, None):
        return f"there is `{other}`: open that, and save or export it as `{inner.name}`"
    return suggest(str(inner), near, "give its path from the top of the folder")
