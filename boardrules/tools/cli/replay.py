"""`boardrules replay`."""

from pathlib import Path
from typing import Annotated

import typer

from boardrules import UsageError
from boardrules.tools.cli.exits import warn
from boardrules.tools.cli.log import before_the_end, indent, show_standings, show_story, styled
from boardrules.tools.cli.terminal import Terminal, counted, words
from boardrules.tools.render.outline import OutlineEntry, in_brief, in_full
from boardrules.tools.render.words import title
from boardrules.tools.session import savefiles


def replay(
    save: Annotated[Path, typer.Argument(metavar="SAVE", help="A file from `play` or `State.save`.")],
    seat: Annotated[int | None, typer.Option("--seat", metavar="N", help="Tells only what this seat saw.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Also tells each step inside the rules.")] = False,
    story: Annotated[bool, typer.Option("--story", help="Tells it as the players read it.")] = False,
) -> None:
    """Tells a saved game, and why each thing happened."""
    if steps and seat is not None:
        raise UsageError("no seat sees the steps inside the rules: give `--seat` or `--steps`, not both")
    if steps and story:
        raise UsageError("a story leaves out the steps inside the rules: give `--story` or `--steps`, not both")
    state, seating = savefiles.read(save, warn)
    state = seating.named(state) if seating else state
    events = () if story else state.trace() if seat is None else state.log(seat)
    lines = before_the_end(state, seat) if story else ()
    terminal = Terminal()
    sight = ("as everyone saw it" if story else "with nothing hidden") if seat is None else f"as seat {seat} saw it"
    terminal.say(f"{title(state.game)}, {counted(state.players, 'player')}, {sight}", "bold")
    show_story(terminal, lines)
    for line in in_full(events) if steps else in_brief(events):
        terminal.print(indent(line) + styled(line) + words(_why(line, steps), "dim"), soft_wrap=True)
    terminal.say()
    if state.is_over:
        show_standings(terminal, state, seating.names if seating else ())
    else:
        terminal.say("The game is not over yet.")


def _why(line: OutlineEntry, steps: bool) -> str:
    place = f"{line.source.file}:{line.source.line}"
    if line.reason:
        return f"  [{line.reason}; {place}]"
    if steps or (line.event.kind == "event" and line.event.name != "decided"):
        return f"  [{place}]"
    return ""
