"""The lines of a game's outline, as the terminal shows them."""

from collections.abc import Sequence

from rich.text import Text

from boardrules import Result
from boardrules.tools.cli.terminal import Terminal, words
from boardrules.tools.render.outline import Line


def indent(line: Line) -> Text:
    return Text("  " * min(line.depth, 12))


def styled(line: Line) -> Text:
    return words(line.text, "bold cyan" if line.event.kind == "phase" else "bold" if line.leads else "")


def show_standings(terminal: Terminal, result: Result, names: Sequence[str] = ()) -> None:
    """`names` says who had each seat, if that is known."""
    places, scores = (*result.places, *result.automatic_places), (*result.scores, *result.automatic_scores)
    notes = [f" ({name})" for name in names] or [""] * len(result.places)
    who = [f"seat {seat}{note}" for seat, note in enumerate(notes + [" (automatic)"] * len(result.automatic_places))]
    order = sorted(range(len(places)), key=places.__getitem__)
    terminal.tabulate(("place", "player", "score"), ((places[seat], who[seat], scores[seat]) for seat in order), 2)
    first = [who[seat] for seat in order if places[seat] == 1]
    verdict = f"{' and '.join(first)} {'wins' if len(first) == 1 else 'share the win'}"
    terminal.say(f"Game over: {verdict}" + (f", decided by {result.decided_by}." if result.decided_by else "."), "bold")
