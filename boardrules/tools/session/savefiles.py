"""Saves on disk. Beside the game, a file says who sat where, under a key that `restore` passes over."""

import json
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from attrs import frozen

from boardrules import SaveError, State, UsageError, restore
from boardrules.rules.loader.encodings import decode
from boardrules.tools.output_files import unused_path, write_files

HUMAN = "human"


@frozen
class Seating:
    """`human` or a bot's name for each seat, and the seed of the bots."""

    names: tuple[str, ...]
    seed: int

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.names) if name == HUMAN]


def read(path: Path, warn: Callable[[str], None]) -> tuple[State, Seating | None]:
    try:
        return parse(path.read_bytes(), str(path), warn)
    except OSError as error:
        raise UsageError(f"cannot read `{path}`: {error.strerror}") from None


def parse(data: bytes, name: str, warn: Callable[[str], None]) -> tuple[State, Seating | None]:
    if (match := decode(data)) is None:
        raise SaveError(f"`{name}` is not a save: it is not text")
    text = str(match)
    try:
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always")
            state = restore(text)
    except SaveError as error:
        raise SaveError(f"{name}: {error}") from None
    for doubt in doubts:
        warn(f"{name}: {doubt.message}")
    match json.loads(text).get("seating"):
        case {"names": list(names), "seed": int(seed)} if len(names) == state.players:
            return state, Seating(tuple(map(str, names)), seed)
    return state, None


def write(path: Path, state: State, seating: Seating) -> None:
    save = json.loads(state.save()) | {"seating": {"names": seating.names, "seed": seating.seed}}
    if os.path.exists(path) and not os.path.isfile(path):
        raise UsageError(f"cannot write to `{path}`: it is not a file")
    write_files({path: json.dumps(save) + "\n"})


def is_taken(path: Path) -> bool:
    """Whether saving there would destroy something."""
    return os.path.isfile(path) and os.path.getsize(path) > 0


def unused(folder: Path, game: str) -> Path:
    stem = re.sub(r"[^a-z0-9]+", "-", game.casefold())[:40].strip("-") or "game"
    return unused_path(folder, stem, ".json")
