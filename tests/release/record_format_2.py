"""Records `samples/format-2`, for the release that first reads files of format 2 and writes those of `train`.

Like `record.py`, it is run once:

    PYTHONPATH=. python tests/release/record_format_2.py tests/release/samples/format-2

The folder held only `files/harbour`, a game written for these samples.
"""

import json
import re
import shutil
import sys
from pathlib import Path

import yaml
from record import RELEASE, first_state, game_record, offers, pieces, save_record, write
from surface import run_command

import boardrules

EXAMPLES = ("bell-tower", "dots-and-boxes", "gin-rummy", "waterways")


def copy_files(files):
    for name in EXAMPLES:
        shutil.copytree(RELEASE / "examples" / name, files / name, ignore=shutil.ignore_patterns("*.md"))
    shutil.copytree(RELEASE / "games/oasis", files / "oasis", ignore=shutil.ignore_patterns("*.md", "scenarios"))


def write_english(folder):
    """A card for each sentence that the manual shows. The record of its pieces has their readings."""
    blocks = re.findall(r"(?ms)^```rules\n(.*?)^```$", (RELEASE / "docs/card-english.md").read_text("utf-8"))
    texts = [
        {"text" if block.startswith("Whenever") else "immediate": line}
        for block in blocks
        for line in block.splitlines()
    ]
    cards = [
        {"name": f"Card {at}", "layer": "subterrain", "imprints": "flora", **text} for at, text in enumerate(texts, 1)
    ]
    folder.mkdir()
    expansion = {"format": 2, "name": "English", "extends": "oasis", "pieces": {"creature": cards}}
    (folder / "expansion.yaml").write_text(yaml.safe_dump(expansion, sort_keys=False, width=120), "utf-8")


def saved_states(files):
    def find(folder, after, wanted):
        return first_state(boardrules.load(files / folder), 2, after, wanted)

    def has_hints(state):
        return "could be" in json.dumps(state.view(state.player).to_dict())

    yield "harbour-decline", find("harbour", 4, offers("decline"))
    yield "old-ways-turn", find("harbour/old-ways", 4, bool)
    yield "bell-tower-hints", find("bell-tower", 6, has_hints)
    yield "waterways-tiles", find("waterways", 8, bool)


def record(samples):
    files = samples / "files"
    copy_files(files)
    write_english(files / "oasis/english")
    write(samples / "pieces.json.xz", pieces(files))
    for name, state in saved_states(files):
        write(samples / f"saves/{name}.json.xz", save_record(state))
    for folder in ("harbour", *EXAMPLES):
        write(samples / f"games/{folder}-2.json.xz", game_record(files, folder, 2))
    assert run_command("train", files / "harbour", "--out", samples / "harbour-expert.json", "--effort", 0.1)[0] == 0


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
