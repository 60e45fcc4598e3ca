"""What a growing map costs at several radii, with the same tiles on it, in CPU time."""

import json
import random
import time
from pathlib import Path

import yaml

import boardrules
from boardrules.adapters.episodes import NUMBERS, encode

RULES = yaml.safe_load((Path(__file__).parents[2] / "examples/waterways/game.yaml").read_text("utf-8"))


def least(work, calls):
    """The milliseconds of one call, in the quickest of five batches."""
    times = []
    for _ in range(5):
        start = time.process_time()
        for _ in range(calls):
            work()
        times.append((time.process_time() - start) / calls)
    return min(times) * 1000


def row(radius):
    rules = RULES | {"zones": RULES["zones"] | {"land": RULES["zones"]["land"] | {"radius": radius}}}
    game, chooser = boardrules.load(rules), random.Random(1)
    state, encoding = game.start(2, seed=1), encode(game, 2, NUMBERS)
    for _ in range(15):
        state.play(chooser.choice(state.legal_moves()))
    return [
        radius,
        f"{least(lambda: boardrules.load(rules), 1):.0f}",
        f"{least(state.copy, 500) * 1000:.1f}",
        f"{least(lambda: state.resample(0, seed=1), 10):.1f}",
        f"{least(state.save, 10):.1f}",
        f"{len(json.dumps(state.view(0).to_dict())) / 1000:.1f}",
        f"{encoding.numbering.moves.size:,}",
        f"{len(encoding.features.names):,}",
    ]


if __name__ == "__main__":
    print("| Radius | Load, ms | Copy, µs | Resample, ms | Save, ms | View, KB | Action ids | Features |")
    for radius in (12, 30, 49):
        print("|", " | ".join(map(str, row(radius))), "|")
