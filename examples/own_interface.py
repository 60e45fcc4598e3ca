"""Shows and plays any game in an interface of its own, from typed views and moves alone.

    python examples/own_interface.py oasis

You are seat 0, and the others move at random. What a move points to is numbered on the table, as a graphical
interface would light it up. Type a number to "click" it, or `m1` to make the first move of the list.
"""

import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence

import boardrules
from boardrules import Json, Move, PieceView, SeatView, SlotView, View, ViewPart, ZoneView
from boardrules.views import ViewPath

YOU = 0


def caption(part: ViewPart) -> str:
    match part:
        case SeatView():
            return f"seat {part.seat}{' (out)' if part.eliminated else ''}{values(part.counters, part.variables)}"
        case ZoneView():
            return f"{part.name} ({part.count})"
        case SlotView():
            return part.name + values(part.counters, part.variables)
        case PieceView():
            return (part.name or f"a hidden {part.back}") + values(part.counters, part.variables)


def values(*mappings: Mapping[str, Json]) -> str:
    return "".join(f", {name}: {value}" for mapping in mappings for name, value in mapping.items() if value)


def table(view: View, numbers: Mapping[ViewPath, int]) -> Iterator[str]:
    yield f"== {view.game}: {' > '.join(view.phase)}{values(view.counters, view.variables)}"
    for part in view.parts():
        if part.path in numbers or not (isinstance(part, PieceView) and part.name is None):
            number = f"[{numbers[part.path]}] " if part.path in numbers else ""
            yield " " * (len(part.path) - 2) + number + caption(part)


def choose(view: View, moves: Sequence[Move], ask: Callable[[str], str]) -> Move:
    """Each click keeps the moves that point to what was clicked, until one is left."""
    while True:
        lit = [part for part in view.parts() if any(move.points_to(part) for move in moves)]
        print(*table(view, {part.path: number for number, part in enumerate(lit, 1)}), sep="\n")
        listed = {f"m{number}": move for number, move in enumerate(moves, 1)}
        print(*(f"{key}: {move}" for key, move in listed.items()), sep="\n")
        clicks = {str(number): part for number, part in enumerate(lit, 1)}
        answer = ask(f"{view.prompt}> ").strip()
        if answer in listed:
            return listed[answer]
        if answer in clicks:
            moves = [move for move in moves if move.points_to(clicks[answer])]
            if len(moves) == 1:
                return moves[0]


def play(game: boardrules.Game, ask: Callable[[str], str], seed: int | None = None) -> boardrules.Result:
    state = game.start(2 if 2 in game.player_counts else game.player_counts[0], seed=seed)
    others, told = random.Random(state.seed), 0
    while (result := state.result) is None:
        moves = state.legal_moves()
        if state.player == YOU:
            log = state.log(YOU)
            print(*(event for event in log[told:] if event.name == "decided" and event.seat != YOU), sep="\n")
            told = len(log)
            state.play(choose(state.view(YOU), moves, ask))
        else:
            state.play(others.choice(moves))
    print(f"Over after {len(state.moves)} moves. The winners are seats {list(result.winners)}.")
    return result


if __name__ == "__main__":
    play(boardrules.load(sys.argv[1] if len(sys.argv) > 1 else "oasis"), input)
