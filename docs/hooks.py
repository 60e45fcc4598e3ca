"""Lets MkDocs fill in the page of standard phrases from their definitions, and colour example fences."""

import re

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


def on_page_markdown(markdown: str, **_: object) -> str:
    markdown = re.sub(r"(?m)^```(\w+)$", lambda fence: f"```{_COLOURED_AS.get(fence[1], fence[1])}", markdown)
    return re.sub(r"<!-- standard (verbs|values) -->", lambda mark: _table(mark[1]), markdown)
