"""Finds scenario files, and reads their YAML into scenarios and steps, with every mistake at its place."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import Factory, define, evolve, frozen

from boardrules.errors import Diagnostic, LoadError, Report, suggest
from boardrules.rules.loader.bundled import bundled_names
from boardrules.rules.loader.discovery import (
    SearchPath,
    advice,
    bundled_main_file,
    is_inside,
    is_scenario_file,
    leaves_folder,
    main_file_at,
    search_path_of,
)
from boardrules.rules.loader.encodings import decoded
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.yaml_documents import MAX_FILE_SIZE, normalised, read_yaml, report_too_large
from boardrules.spans import ARGUMENTS, NOWHERE, Span
from boardrules.testing.scenarios.model import FORMAT, Scenario, Step, as_data

_SINGLE = ("run", "error", "player", "phase")
_EACH = ("play", "legal", "illegal", "sees", "cannot see", "not told", "laws")
_WHOLE = ("only", "happened", "told", "play on", "cannot repeat")
_KEYED = ("draws", "values", "holds", "result")
_STEP_KEYS = (*_SINGLE, *_EACH, *_WHOLE, *_KEYED, "expect", "seat")
_RESULT = ("scores", "places", "winners", "decided by", "automatic scores", "automatic places")
_SHARED = ("players", "with", "options", "seed", "at", "given")
_KEYS = ("name", *_SHARED, "draws", "moves", "expect")
_SUFFIXES = (".yaml", ".yml")

Location = str | os.PathLike[str]


def scenario_files(folder: Location) -> list[Path]:
    """The scenario files of a game or an expansion, given as a folder or a bundled name."""
    return sorted(filter(is_scenario_file, game_folder(folder).glob("scenarios/*")))


def load_folder(folder: Location, known: Sequence[Location] = ()) -> list[Scenario]:
    """All the scenarios of a game or an expansion. Raises `LoadError` with every mistake in their files.

    >>> load_folder("examples/kuhn-poker")  # it has no `scenarios` folder
    []
    """
    found: list[Scenario] = []
    mistakes: list[Diagnostic] = []
    for file in scenario_files(folder):
        try:
            found += load_file(file, known)
        except LoadError as error:
            mistakes += error.diagnostics
    if mistakes:
        raise LoadError(dict.fromkeys(mistakes))
    return found


def load_file(file: Location, known: Sequence[Location] = ()) -> list[Scenario]:
    """The scenarios of one file in a `scenarios` folder. `known` are other folders, which it and its own may name.

    >>> load_file(scenario_files("examples/night-tide")[0])
    [Scenario(name=...), ...]
    """
    path, report = Path(os.path.abspath(file)), Report()
    name = "/".join(path.parts[-3:])
    text = _contents(path, path.parent.parent, Span(name), report)
    report.raise_if_failed({})
    return _parse(text, path.parent.parent, name, known, report)


def parse(
    text: str, folder: Location | None = None, file: str = "<scenarios>", known: Sequence[Location] = ()
) -> list[Scenario]:
    """The scenarios in YAML text. Without a folder, they run only on a game that is passed to `run`.

    >>> [scenario.name for scenario in parse("- {name: a deal, players: 2}")]
    ['a deal']
    """
    return _parse(text, folder, file, known, Report())


def _parse(text: str, folder: Location | None, file: str, known: Sequence[Location], report: Report) -> list[Scenario]:
    text = normalised(text)
    home = None if folder is None else game_folder(folder)
    reading = _FileReader(_StepReader(report), home, search_path_of(known), text, {file: text})
    found = list(reading.scenarios(read_yaml(text, file, report)))
    report.raise_if_failed(reading.files)
    warnings = report.diagnostics(reading.files)
    return [evolve(scenario, warnings=warnings) for scenario in found]


def game_folder(folder: Location) -> Path:
    name, report = os.fsdecode(folder), Report()
    if main := main_file_at(Path(name)) or bundled_main_file(name):
        return main.parent
    report.error("unknown-game", f"there is no game `{name}`", ARGUMENTS, advice(name, Path()))
    raise LoadError(report.diagnostics({}))


def _contents(path: Path, folder: Path, span: Span, report: Report) -> str:
    try:
        if not is_inside(path, folder):
            message = f"`{path.name}` is reached through a link that leaves its folder"
            report.error("outside-folder", message, span, "copy the file into the folder")
        elif not path.is_file():
            report.error("missing-file", f"there is no file `{path.name}`", span, f"it should be in `{path.parent}`")
        elif path.stat().st_size > MAX_FILE_SIZE:
            report_too_large(span, report)
        else:
            text, is_whole = decoded(
                path.read_bytes(), "/".join((folder.name, *path.relative_to(folder).parts)), report
            )
            return text if is_whole else ""
    except OSError as error:
        report.error("unreadable-file", f"`{path.name}` cannot be read: {error.strerror}", span, "check its rights")
    return ""


@define
class _FileReader:
    reader: "_StepReader"
    folder: Path | None
    search_path: SearchPath
    source: str
    files: dict[str, str]
    _expansions: dict[str, str | Mapping[str, Any]] = Factory(dict)

    def scenarios(self, tree: Node | None) -> Iterator[Scenario]:
        reader, shared = self.reader, self.reader.mapping(None)
        if isinstance(tree, Entries):
            if not self._is_readable(tree):
                return
            list(reader.known(tree, ("format", "all", "scenarios"), "a file is a list: start each scenario with `- `"))
            shared = Entries(tuple(reader.known(reader.mapping(tree.get("all")), _SHARED)), tree.span)
            tree = tree.get("scenarios")
        names: dict[str, Span] = {}
        for node in _listed(tree):
            if not isinstance(node, Entries):
                reader.report.error("wrong-shape", "a scenario is a mapping", node.span, "start it with `- name:`")
                continue
            scenario = self._scenario(Entries(tuple(reader.known(node, _KEYS)), node.span), shared)
            if scenario.name and (first := names.setdefault(scenario.name, scenario.span)) is not scenario.span:
                message = f"`{scenario.name}` is already the name of the scenario at line {first.line}"
                reader.report.error("duplicate-name", message, scenario.span, "rename one of them")
            yield scenario

    def _is_readable(self, tree: Entries) -> bool:
        node = tree.get("format")
        if node and (number := self.reader.number(node, FORMAT)) != FORMAT:
            message = f"this file has format {number}, and this release of boardrules reads format {FORMAT}"
            self.reader.report.error("unknown-format", message, node.span, "upgrade boardrules")
            return False
        return True

    def _scenario(self, own: Entries, shared: Entries) -> Scenario:
        reader, both = self.reader, Entries(own.entries + shared.entries, own.span)
        for key in ("name", "players"):
            if both.get(key) is None:
                reader.report.error("missing-key", f"this scenario has no `{key}`", own.span, f"add `{key}:`")
        name = reader.text(own.get("name")) or Text("", own.span)
        options = (entry for part in (shared, own) for entry in reader.mapping(part.get("options")).entries)
        return Scenario(
            name=name.value.strip(),
            players=reader.number(both.get("players"), 0),
            span=name.span,
            folder=self.folder,
            known=tuple(self.search_path.given),
            expansions=tuple(self._expansion(one) for part in (shared, own) for one in _listed(part.get("with"))),
            options={key.value: text.value for key, value in options if (text := reader.text(value))},
            seed=reader.number(both.get("seed"), 0),
            at=reader.text(both.get("at")),
            given=reader.texts(shared.get("given")) + reader.texts(own.get("given")),
            draws=tuple(reader.keyed("draws", own.get("draws"))),
            steps=(*reader.steps(own.get("moves"), "play"), *reader.steps(own.get("expect"), "expect")),
            source=self.source,
        )

    def _expansion(self, node: Node) -> str | Mapping[str, Any]:
        if isinstance(node, Entries):
            return dict(as_data(node))
        if not (text := self.reader.text(node)):
            return ""
        if text.value not in self._expansions:
            self._expansions[text.value] = self._named(text)
        return self._expansions[text.value]

    def _named(self, name: Text) -> str | Mapping[str, Any]:
        folder, report = self.folder or Path(), self.reader.report
        beside = "move it into the game's folder, or name it with `--with` as well"
        if leaves_folder(name.value):
            message = f"`{name.value}` is not a path inside this folder"
            report.error("outside-folder", message, name.span, f"write only its name, and {beside}")
        elif main := self.search_path.find(name.value, self.folder):
            return str(main.parent)
        elif (path := folder / name.value).suffix in _SUFFIXES:
            file = f"{folder.name}/{name.value}"
            self.files[file] = _contents(path, folder, name.span, report)
            return dict(as_data(self.reader.mapping(read_yaml(self.files[file], file, report))))
        else:
            help = suggest(name.value, [*self.search_path.names(self.folder), *bundled_names()], beside)
            report.error("unknown-expansion", f"there is no expansion `{name.value}`", name.span, help)
        return ""


@frozen
class _StepReader:
    """Reads steps and simple values from YAML nodes, reporting those of the wrong shape."""

    report: Report

    def steps(self, node: Node | None, bare: str, seat: int = 0) -> Iterator[Step]:
        """`bare` is the kind of step that plain text stands for."""
        for item in _listed(node):
            if isinstance(item, Entries):
                yield from self._mapping(item, seat)
            elif text := self.text(item):
                yield Step(bare, (text,), text.span, seat)

    def _mapping(self, node: Entries, seat: int) -> Iterator[Step]:
        seat = self.number(node.get("seat"), seat)
        if [key.key for key, _ in node.entries] in ([], ["seat"]):
            self.report.error("missing-key", "this step does nothing", node.span, "add a key such as `expect`")
        for key, value in self.known(node, _STEP_KEYS, "if this is a move or a condition, put it in quotes"):
            if key.key not in ("only", "play on") and not _listed(value):
                self.report.error("wrong-shape", f"`{key.value}` is empty", key.span, "fill it in, or delete it")
            elif key.key == "expect":
                yield from self.steps(value, "expect", seat)
            elif key.key in _KEYED:
                yield from self.keyed(key.key, value, seat)
            elif key.key in _WHOLE:
                yield Step(key.key, self.texts(value), key.span, seat)
            elif key.key != "seat":
                texts = self.texts(value) if key.key in _EACH else filter(None, [self.text(value)])
                yield from (Step(key.key, (text,), text.span, seat) for text in texts)

    def keyed(self, kind: str, node: Node | None, seat: int = 0) -> Iterator[Step]:
        mapping = self.mapping(node)
        for key, value in self.known(mapping, _RESULT) if kind == "result" else mapping.entries:
            yield Step(kind, self.texts(value), key.span, seat, key)

    def known(self, node: Entries, keys: Iterable[str], otherwise: str = "") -> Iterator[tuple[Text, Node]]:
        for key, value in node.entries:
            if key.key in keys:
                yield key, value
            else:
                help = suggest(key.value, keys, otherwise)
                self.report.error("unknown-key", f"there is no key `{key.value}` here", key.span, help)

    def mapping(self, node: Node | None) -> Entries:
        if isinstance(node, Entries):
            return node
        if node is not None and _listed(node):
            self.report.error("wrong-shape", "this must be a mapping", node.span, "write `key: value`")
        return Entries((), node.span if node else NOWHERE)

    def text(self, node: Node | None) -> Text | None:
        if node is None or (isinstance(node, Text) and node.value.strip()):
            return node
        help = "text with a colon, a comma or brackets may need quotes"
        self.report.error("wrong-shape", "there must be text here", node.span, help)
        return None

    def texts(self, node: Node | None) -> tuple[Text, ...]:
        return tuple(filter(None, map(self.text, _listed(node))))

    def number(self, node: Node | None, default: int) -> int:
        if isinstance(node, Text) and re.fullmatch("-?[0-9]{1,300}", node.value.strip()):
            return int(node.value)
        if node is not None:
            self.report.error("wrong-shape", "this must be a whole number", node.span, "write one, such as `2`")
        return default


def _listed(node: Node | None) -> tuple[Node, ...]:
    """The items of a list. A single value is a list of one, and an empty one of none."""
    if isinstance(node, Items):
        return node.items
    return () if node is None or (isinstance(node, Text) and not node.value) else (node,)
