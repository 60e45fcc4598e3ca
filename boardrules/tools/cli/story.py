"""The lines of a game's outline, as the terminal shows them."""

from rich.text import Text

from boardrules.tools.cli.terminal import words
from boardrules.tools.render.outline import Line


def indent(line: Line) -> Text:
    return Text("  " * min(line.depth, 12))


def styled(line: Line) -> Text:
    return words(line.text, "bold cyan" if line.event.kind == "phase" else "bold" if line.leads else "")
