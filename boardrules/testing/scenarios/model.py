"""A scenario as it was read, with the place of each part."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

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
