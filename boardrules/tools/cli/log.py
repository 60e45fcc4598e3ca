"""A game's story, its log and its final standings, as the terminal shows them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from boardrules import State, StoryLine
from boardrules.tools.cli.terminal import Terminal, words
from boardrules.tools.render.outline import OutlineEntry, standings

_DEEPEST = 12
_STYLES = {"heading": "bold cyan", "move": "bold"}


def indent(line: OutlineEntry) -> Text:
    return Text("  " * min(line.depth, _DEEPEST))


def styled(line: OutlineEntry) -> Text:
    return words(line.text, "bold cyan" if line.event.kind == "phase" else "bold" if line.leads else "")


def before_the_end(state: State, seat: int | None) -> Sequence[StoryLine]:
    """A story without its ending, which `show_standings` tells."""
    story = state.story(seat)
    return story[: next((at - 1 for at, line in enumerate(story) if line.kind == "result"), len(story))]


def _unfolded(lines: Iterable[StoryLine], levels: int, depth: int = 0) -> Iterator[tuple[int, StoryLine]]:
    for line in lines:
        yield depth, line
        if depth < levels:
            yield from _unfolded(line.details, levels, depth + 1)


def show_story(
    terminal: Terminal, story: Sequence[StoryLine], told: Sequence[StoryLine] = (), levels: int = 99
) -> None:
    """Tells what is new since the story was `told`, with so many levels of details. Its last lines may have grown."""
    same = next((at for at, (one, other) in enumerate(zip(story, told, strict=False)) if one != other), len(told))
    old = Counter((depth, line.text) for depth, line in _unfolded(told[same:], levels))
    for depth, line in _unfolded(story[same:], levels):
        old[depth, line.text] -= 1
        if old[depth, line.text] < 0:
            margin = Text("  " * min(depth + (line.kind != "heading"), _DEEPEST))
            terminal.hang(margin, words(line.text, "" if depth else _STYLES.get(line.kind, "")))


def show_standings(terminal: Terminal, state: State, seated: Sequence[str] = ()) -> None:
    """`seated` says who had each seat, if that is known."""
    assert state.result
    notes = [f" ({who})" for who in seated] or [""] * state.players
    notes += [" (automatic)"] * (len(state.names) - state.players)
    *scores, verdict = (line for line in state.story(None) if line.kind == "result")
    show_story(terminal, [line for line in scores if line.details or line.seat is None], levels=1)
    rows = ((place, state.names[seat] + notes[seat], score) for place, seat, score in standings(state.result))
    terminal.tabulate(("place", "player", "score"), rows, 2)
    terminal.say(f"Game over. {verdict}", "bold")
