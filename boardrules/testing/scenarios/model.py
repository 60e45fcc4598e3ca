"""A scenario as it was read, with the place of each part; and writing one as a person would."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from attrs import field, frozen

from boardrules.errors import Diagnostic
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.spans import Span

FORMAT = 1


@frozen
class Step:
    """One thing to do or to check. `kind` is its key in the file."""

    kind: str
    texts: tuple[Text, ...]
    span: Span
    seat: int = 0
    subject: Text | None = None
    """The zone of `draws`, the value of `values` or `holds`, or the part of `result`."""


@frozen(eq=False)
class Scenario:
    """One entry of a scenario file."""

    name: str
    players: int
    span: Span
    """Where its name stands."""
    folder: Path | None = field(repr=False)
    """The game or expansion that it tests."""
    expansions: tuple[str | Mapping[str, Any], ...] = field(repr=False)
    options: Mapping[str, str] = field(repr=False)
    seed: int = field(repr=False)
    at: Text | None = field(repr=False)
    given: tuple[Text, ...] = field(repr=False)
    draws: tuple[Step, ...] = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False)
    """Its `moves`, and then its `expect`."""
    source: str = field(repr=False)
    """The text of its file."""
    known: tuple[Path, ...] = field(default=(), repr=False)
    """Other folders that its own may extend."""
    warnings: tuple[Diagnostic, ...] = field(default=(), repr=False)
    """What is doubtful in its file, such as the encoding. All the scenarios of a file have the same."""


def as_data(node: Node) -> Any:
    if isinstance(node, Entries):
        return {key.value: as_data(value) for key, value in node.entries}
    return [as_data(item) for item in node.items] if isinstance(node, Items) else node.value or None


_ORDER = ("name", "players", "with", "options", "seed", "at", "given", "draws", "moves", "expect")
_ON_ONE_LINE = ("options", "draws", "values", "holds", "result")
_SHORT = 80


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


def _list(dumper: _Dumper, items: Any) -> yaml.Node:
    written = "".join(f"{item}, " if isinstance(item, str | int) else "\n" for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, len(written) < _SHORT and "\n" not in written)


def _mapping(dumper: _Dumper, mapping: Any) -> yaml.Node:
    node = dumper.represent_mapping("tag:yaml.org,2002:map", mapping)
    for key, value in node.value:
        if key.value in _ON_ONE_LINE and isinstance(value, yaml.MappingNode):
            value.flow_style = len(str(mapping[key.value])) < _SHORT + 20
    return node


_Dumper.add_representer(dict, _mapping)
_Dumper.add_representer(str, _text)
_Dumper.add_representer(list, _list)
_Dumper.add_representer(tuple, _list)


def to_yaml(*scenarios: Mapping[str, Any]) -> str:
    """The text of a scenario file, from plain data shaped like its entries. Empty parts are left out.

    >>> print(to_yaml({"name": "a bluff", "players": 2, "moves": ["bet", "pass"]}), end="")
    - name: a bluff
      players: 2
      moves: [bet, pass]
    """
    return "\n".join(map(_entry, scenarios))


def _entry(scenario: Mapping[str, Any]) -> str:
    keys = [*_ORDER, *(key for key in scenario if key not in _ORDER)]
    kept = {key: scenario[key] for key in keys if scenario.get(key) not in (None, "", [], (), {})}
    return yaml.dump([kept], Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1_000_000)
