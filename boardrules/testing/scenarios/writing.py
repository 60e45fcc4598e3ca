"""Writes scenarios as YAML, laid out as they are by hand."""

from collections.abc import Mapping
from typing import Any

import yaml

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
