"""Lets MkDocs list the pages as the README does, fill in the standard phrases, and colour example fences."""

import re
from pathlib import Path
from typing import Any

from boardrules.rules.checker.standard_phrases import standard

_COLOURED_AS = {"game": "yaml", "expansion": "yaml", "rules": "text", "values": "text", "recipe": "text"}
_COLOURED_AS |= {"mistake": "yaml", "quiet": "yaml", "making": "python", "csv": "text"}


def _table(kind: str) -> str:
    rows = (
        f"| `{phrase}` | {means} |" if kind == "verbs" else f"| `{phrase}` | {phrase.type} | {means} |"
        for phrase, means in getattr(standard(), kind).items()
    )
    head = (
        ["| Verb | Meaning |", "| --- | --- |"]
        if kind == "verbs"
        else ["| Value | Type | Meaning |", "| --- | --- | --- |"]
    )
    return "\n".join((*head, *rows))


def _table_of_pages() -> str:
    """The README's, with links that lead from this folder."""
    readme = (Path(__file__).parent.parent / "README.md").read_text("utf-8")
    return re.findall(r"(?m)^\| Part \| Pages \|.*\n(?:\|.*\n)+", readme)[0].replace("](docs/", "](")


def pages_by_part() -> dict[str, list[str]]:
    """A row that names no part belongs to that of the row above."""
    parts: dict[str, list[str]] = {}
    part = ""
    for row in _table_of_pages().splitlines()[2:]:
        named, links = row.split("|")[1:3]
        part = named.strip() or part
        parts.setdefault(part, []).extend(re.findall(r"\]\((.*?)\)", links))
    return parts


def on_config(config: Any) -> None:
    config.nav = [{"Start": "index.md"}, *({part: pages} for part, pages in pages_by_part().items())]


def on_page_markdown(markdown: str, **_: object) -> str:
    markdown = markdown.replace("<!-- pages -->", _table_of_pages())
    markdown = re.sub(r"(?m)^```(\w+)$", lambda fence: f"```{_COLOURED_AS.get(fence[1], fence[1])}", markdown)
    return re.sub(r"<!-- standard (verbs|values) -->", lambda mark: _table(mark[1]), markdown)
