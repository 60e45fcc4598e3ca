"""A game's log and its final standings, as the terminal shows them."""

from collections.abc import Sequence

from rich.text import Text

from boardrules import Result
from boardrules.tools.cli.terminal import Terminal, words
from boardrules.tools.render.outline import OutlineEntry, standings


def indent(line: OutlineEntry) -> Text:
    return Text("  " * min(line.depth, 12))


def styled(line: OutlineEntry) -> Text:
    return words(line.text, "bold cyan" if line.event.kind == "phase" else "bold" if line.leads else "")


def show_standings(terminal: Terminal, result: Result, names: Sequence[str] = ()) -> None:
    """`names` says who had each seat, if that is known."""
    ranked = standings(result)
    notes = [f" ({name})" for name in names] or [""] * len(result.places)
    who = [f"seat {seat}{note}" for seat, note in enumerate(notes + [" (automatic)"] * len(result.automatic_places))]
    terminal.tabulate(("place", "player", "score"), ((place, who[seat], score) for place, seat, score in ranked), 2)
    first = [who[seat] for place, seat, _ in ranked if place == 1]
    verdict = f"{' and '.join(first)} {'wins' if len(first) == 1 else 'share the win'}"
    if not first:
        terminal.say("Game over: nobody wins.", "bold")
        return
    terminal.say(f"Game over: {verdict}" + (f", decided by {result.decided_by}." if result.decided_by else "."), "bold")
