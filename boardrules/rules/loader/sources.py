"""The texts of a game and its expansions: all that is needed to load it again without the disk."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from attrs import field, frozen

from boardrules.errors import Diagnostic, Report
from boardrules.rules.loader.nodes import Node
from boardrules.rules.loader.yaml_documents import read_yaml
from boardrules.spans import Span


@frozen
class Layer:
    """The game, or one expansion."""

    name: str
    folder: str
    """What the names of its files start with."""
    files: tuple[str, ...]
    """Its main file, then those that it includes. Lists of pieces are not among them."""
    extends: tuple[int, ...] = ()
    """The places of the earlier layers that it names."""


@frozen
class Sources:
    """Every file of a game and its expansions, and the order in which they apply."""

    files: Mapping[str, str] = field(hash=False, repr=False)
    layers: tuple[Layer, ...]
    _trees: dict[str, Node] = field(factory=dict, eq=False, repr=False)
    warnings: tuple[Diagnostic, ...] = field(default=(), eq=False, repr=False)
    """Warnings about the bytes that the texts were read from."""
    folders: Mapping[str, Path] = field(factory=dict, eq=False, repr=False)
    """Where on the disk each layer was read from, if it was, by its `folder`."""

    @property
    def expansions(self) -> tuple[str, ...]:
        return tuple(layer.name for layer in self.layers[1:])

    def layer_of(self, span: Span) -> int:
        """The place of the layer in which something is written."""
        return next((at for at, layer in enumerate(self.layers) if span.file.startswith(f"{layer.folder}/")), 0)

    def is_last(self, layer: int) -> bool:
        return layer == len(self.layers) - 1

    def tree(self, file: str, report: Report) -> Node | None:
        """A file's nodes. Those read while gathering are handed over once, so that no game keeps them."""
        return self._trees.pop(file, None) or read_yaml(self.files[file], file, report)

    def to_data(self) -> dict[str, Any]:
        """The sources as JSON-ready data."""
        layers = [
            {"name": each.name, "folder": each.folder, "files": [*each.files], "extends": [*each.extends]}
            for each in self.layers
        ]
        return {"files": dict(self.files), "layers": layers}

    @classmethod
    def from_data(cls, data: object) -> "Sources":
        """The sources that `to_data` gave. Raises `ValueError` for data of any other shape."""
        match data:
            case {"files": dict(texts), "layers": [_, *_] as layers} if _all_text([*texts, *texts.values()]):
                files = dict(texts)
                return cls(files, tuple(_layer(layer, place, files) for place, layer in enumerate(layers)))
        raise ValueError("sources need `files`, a mapping of names to text, and a list of `layers`")

    def __reduce__(self) -> tuple[type["Sources"], tuple[object, ...]]:
        return Sources, (dict(self.files), self.layers)


def _layer(data: object, place: int, texts: Mapping[str, str]) -> Layer:
    match data:
        case {"name": str(name), "folder": str(folder), "files": [_, *_] as files, "extends": [*extends]}:
            if not _all_text(files) or len(texts.keys() & files) < len(files):
                raise ValueError(f"`{name}` names a file twice, or one that is not among the sources")
            if not all(type(earlier) is int and 0 <= earlier < place for earlier in extends):
                raise ValueError(f"`{name}` extends something that does not come before it")
            return Layer(name, folder, tuple(files), tuple(extends))
    raise ValueError("each layer of the sources needs `name`, `folder`, `files` and `extends`")


def _all_text(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)
