"""What a game says of a sheet under `pieces`: its file, which columns are which keys, and what to leave out."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

from attrs import Factory, frozen

from boardrules.errors import Report, suggest
from boardrules.rules.loader.nodes import Entries, Items, Node, Text

ROW_NUMBER = "row number"
OWN_KEYS = ("name", "copies", "starts in", "text")
"""The keys that pieces of every type have."""

_KEYS = ("sheet", "columns", "ignore")
_PLAIN_SCALAR = re.compile(r"\w[\w ()./'+-]*")


@frozen
class SheetMapping:
    kind: Text
    """The piece type."""
    file: Text
    columns: Mapping[Text, tuple[Text, ...]] = Factory(dict)
    """For each key, the heading that it is read from. A name may have several."""
    ignored: tuple[Text, ...] = ()
    keys: tuple[str, ...] = OWN_KEYS
    """Those that a piece of any type may have."""
    changes: bool = False
    """Whether it changes pieces, and so may name one twice."""

    @property
    def name_headings(self) -> set[str]:
        written = next((some for key, some in self.columns.items() if key.key == "name"), None)
        return {heading.key for heading in written} if written else {"name"}

    @property
    def headings(self) -> set[str]:
        """Those that the sheet must have."""
        return self.name_headings | {heading.key for some in self.columns.values() for heading in some}

    def line(self, columns: Mapping[str, Sequence[str]] | None = None, ignore: Iterable[str] = ()) -> str:
        """Its line under `pieces`, with some additions, for a help text to show."""
        mapped = {key.value: [one.value for one in some] for key, some in self.columns.items()}
        mapped = {key: some for key, some in mapped.items() if key.casefold() not in (columns or {})}
        pairs = [f"{yaml_scalar(key)}: {yaml_names(some)}" for key, some in {**mapped, **(columns or {})}.items()]
        ignored = [*(one.value for one in self.ignored), *ignore]
        parts = [f"sheet: {yaml_scalar(self.file.value)}"]
        parts += [f"columns: {{{', '.join(pairs)}}}"] * bool(pairs)
        parts += [f"ignore: [{', '.join(map(yaml_scalar, ignored))}]"] * bool(ignored)
        return f"`{self.kind.value}: {{{', '.join(parts)}}}`"


def yaml_scalar(text: str) -> str:
    """Text on one line, in quotes if YAML would take it for something else inside braces."""
    text = " ".join(text.split())
    return text if _PLAIN_SCALAR.fullmatch(text) and text.casefold() != "null" else json.dumps(text, ensure_ascii=False)


def yaml_names(names: Sequence[str]) -> str:
    return yaml_scalar(names[0]) if len(names) == 1 else f"[{', '.join(map(yaml_scalar, names))}]"


def names_a_sheet(node: Node) -> bool:
    """Whether a mapping under `pieces` is about a sheet, and not a piece that lacks its dash."""
    return isinstance(node, Entries) and not node.get("name") and any(key.key in _KEYS for key, _ in node.entries)


def read_mapping(kind: Text, node: Node, report: Report) -> SheetMapping | None:
    """None if a type's pieces are not in a file, or if the file is not named."""
    if isinstance(node, Text):
        return SheetMapping(kind, node) if node.value.strip() else None
    if not (isinstance(node, Entries) and names_a_sheet(node)):
        return None
    for key, _ in node.entries:
        if key.key not in _KEYS:
            report.error("unknown-key", f"there is no key `{key.value}` here", key.span, suggest(key.key, _KEYS))
    file = node.get("sheet")
    if not isinstance(file, Text) or not file.key:
        report.error("missing-key", f"`{kind.value}` does not name its sheet", kind.span, "add `sheet:` and one file")
        return None
    ignored = node.get("ignore")
    return SheetMapping(
        kind, file, _columns(node.get("columns"), report), _headings(ignored, report) if ignored else ()
    )


def _columns(node: Node | None, report: Report) -> dict[Text, tuple[Text, ...]]:
    if node is None or (isinstance(node, Text) and not node.key):
        return {}
    if not isinstance(node, Entries):
        help = "write each key with its heading, as in `columns: {name: Title, copies: Qty}`"
        report.error("wrong-shape", "`columns` must be a mapping", node.span, help)
        return {}
    columns = {key: _headings(value, report) for key, value in node.entries}
    for key, headings in columns.items():
        if len(headings) > 1 and key.key != "name":
            report.error("wrong-shape", "only `name` is made of several columns", key.span, "keep one heading")
    return {key: headings for key, headings in columns.items() if headings}


def _headings(node: Node, report: Report) -> tuple[Text, ...]:
    written = node.items if isinstance(node, Items) else (node,)
    found = tuple(one for one in written if isinstance(one, Text) and one.key)
    if len(found) < len(written):
        help = 'put a heading that has `#`, a comma, a colon or brackets in quotes, as in `"# of copies"`'
        report.error("wrong-shape", "a heading is needed here", node.span, help)
    return found
