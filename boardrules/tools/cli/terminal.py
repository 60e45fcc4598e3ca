"""Writes to the terminal. Nothing here reads markup, so users' text stays text."""

import io
import json
import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from boardrules.errors import printable


class Terminal(Console):
    """Standard output, or standard error."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False)

    def say(self, message: object = "", style: str = "") -> None:
        """Writes lines without breaking them, so that they can be searched and pasted."""
        for line in str(message).split("\n"):
            self.print(words(line, style), soft_wrap=True)

    def hang(self, head: Text, body: Text) -> None:
        """Writes `body` beside `head`, wrapped under itself. Where that is too narrow, it goes below."""
        if head.cell_len > self.width // 2 and head.cell_len + body.cell_len > self.width:
            self.print(head)
            head = Text(" " * min(8, self.width // 2))
        for line in body.wrap(self, max(1, self.width - head.cell_len)):
            whole = Text.assemble(head, line)
            whole.rstrip()
            self.print(whole, soft_wrap=True)
            head = Text(" " * head.cell_len)

    def flow(self, head: Text, items: Iterable[Text]) -> list[Text]:
        """Lines with as many whole items as fit, two spaces apart, after `head` and then under the first."""
        lines, indent = [head.copy()], " " * (head.cell_len if head.cell_len < self.width // 2 else 4)
        for item in items:
            if lines[-1].cell_len + 2 + item.cell_len > self.width and lines[-1].plain.strip():
                lines.append(Text(indent))
            lines[-1].append("  ").append_text(item)
        return lines

    def tabulate(self, headings: Iterable[str], rows: Iterable[Iterable[object]], left: int = 1) -> None:
        """The first `left` columns hold names, and the others numbers."""
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for at, heading in enumerate(headings):
            table.add_column(words(heading), justify="left" if at < left else "right", overflow="fold")
        for row in rows:
            table.add_row(*map(words, row))
        self.print(table)


def words(text: object, style: str = "") -> Text:
    """One line of text that cannot steer the terminal."""
    return Text(printable(str(text)), style)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def write_json(data: object) -> None:
    print(json.dumps(data, indent=2), flush=True)


def tolerate_any_text() -> None:
    """A letter that the terminal's encoding lacks becomes `?`, not an error."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")
