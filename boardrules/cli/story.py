"""The lines of a game's outline, as the terminal shows them."""

from rich.text import Text

from boardrules.cli.terminal import words
from boardrules.playing.outline import Line


def indent(line: Line) -> Text:
    return Text("  " * min(line.depth, 12))


def styled(line: Line) -> Text:
    return words(line.text, "bold cyan" if line.event.kind == "phase" else "bold" if line.leads else "")
