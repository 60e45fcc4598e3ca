"""What a log, a save and a restore cost against the play that they are of, in CPU time."""

import random
import time
from functools import partial

import boardrules

BOARD = {
    "name": "Board",
    "players": 2,
    "piece types": {"mark": {"owned": True, "starts in": "reserve"}},
    "pieces": {"mark": [{"name": "Mark", "copies": 1250}]},
    "zones": {"board": {"kind": "grid", "columns": 50, "rows": 50}, "reserve": {"kind": "pile", "of": "player"}},
    "actions": {
        "mark <slot>": {"choose": {"slot": "slots of board where it is empty"}, "do": "move top of reserve to slot"}
    },
    "phases": {"play": {"turns": "players", "actions": "mark", "until": "board is full"}},
}
LONG = {
    "name": "Long",
    "players": 2,
    "counters": {"score": {"of": "player"}},
    "actions": {"one": "add 1 to score", "two": "add 2 to score"},
    "phases": {"round": {"repeat": 20_000, "turns": "players", "actions": ["one", "two"]}},
    "limits": {"moves per game": 50_000},
}
ENDLESS = LONG | {"phrases": {"gain <n>": "add n to score"}, "rules": {"echo": "after gain <n>: gain 1"}}
GAMES = {"50 by 50 board": (BOARD, 2_000), "two actions": (LONG, 20_000), "oasis": ("oasis", 60)}


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def played(game, moves):
    state, chooser = game.start(2, seed=1), random.Random(1)
    for _ in range(moves):
        state.play(chooser.choice(state.legal_moves()))
    return state


def costs(game, moves):
    """The play; a log, a save and a restore; and a log and a save after one more move."""
    play, state = timed(lambda: played(game, moves))
    save, text = timed(state.save)
    restore, _ = timed(lambda: boardrules.restore(text))
    log, _ = timed(lambda: state.log(0))
    state.play(state.legal_moves()[0])
    return play, log, save, restore, timed(lambda: state.log(0))[0], timed(state.save)[0]


def refuse_endless_chain():
    try:
        boardrules.load(ENDLESS).start(2).run("gain 1", seat=0)
    except boardrules.RuleError:
        return
    raise AssertionError("the chain ended")


def main():
    print("| Game | Moves | Play, ms | Log | Save | Restore | Log, to interpreted | Next log, ms | Next save, ms |")
    print("| --- | --: | --: | --: | --: | --: | --: | --: | --: |")
    for name, (rules, moves) in GAMES.items():
        game = boardrules.load(rules)
        play, *whole, log, save = map(min, zip(*(costs(game, moves) for _ in range(2)), strict=True))
        interpreted, _ = timed(partial(played, boardrules.load(rules, compiled=False), moves))
        ratios = " | ".join(f"{ratio:.1f}" for ratio in (*(cost / play for cost in whole), whole[0] / interpreted))
        print(f"| {name} | {moves:,} | {play * 1000:.0f} | {ratios} | {log * 1000:.1f} | {save * 1000:.1f} |")
    print(f"\nAn endless chain of triggers is refused in {timed(refuse_endless_chain)[0]:.1f} s.")


if __name__ == "__main__":
    main()
