"""Small phrases that the terminal, the browser and paper all use."""

from collections import Counter
from collections.abc import Iterable

from boardrules import Game


def title(game: Game) -> str:
    return " + ".join((game.name, *game.expansions))


def player_counts(game: Game) -> str:
    """As in `2 to 5`, or `2, 4`."""
    counts = game.player_counts
    unbroken = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]} to {counts[-1]}" if unbroken else ", ".join(map(str, counts))


def option_texts(game: Game) -> dict[str, str]:
    return {name: ("no", "yes")[one] if isinstance(one, bool) else str(one) for name, one in game.options.items()}


def tally(names: Iterable[str]) -> str:
    """As in `Ace x2, King`."""
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items())
