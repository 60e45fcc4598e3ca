"""Plays each bundled rule set to its end with random moves, and tells how it went."""

from random import Random

import boardrules

PLAYERS = 3
SEED = 7


def play(game: boardrules.Game) -> boardrules.State:
    state, chance = game.start(PLAYERS, seed=SEED, check_invariants=True), Random(SEED)
    while not state.is_over:
        state.play(chance.choice(state.legal_moves()))
    return state


def tell(state: boardrules.State) -> None:
    game, result, events = state.game, state.result, state.trace()
    assert result
    decisions = [event for event in events if event.name == "decided"]
    print(f"{' with '.join((game.name, *game.expansions))}: {PLAYERS} players, {len(decisions)} moves")
    for line in (*decisions[:2], "...", decisions[-1]):
        print(f"    {line}")
    for seat in sorted(range(PLAYERS), key=lambda seat: result.places[seat]):
        print(f"  place {result.places[seat]}: seat {seat}, score {result.scores[seat]}")
    winners = " and ".join(f"seat {seat}" for seat in result.winners)
    print(f"  Won by {winners}" + (f", decided by {result.decided_by}.\n" if result.decided_by else ".\n"))


if __name__ == "__main__":
    tell(play(boardrules.load("oasis")))
    tell(play(boardrules.load("survivalist")))
    tell(play(boardrules.load("survivalist", expansions=["grizzly-end"])))
    print("To play one yourself: .venv/bin/boardrules play oasis")
