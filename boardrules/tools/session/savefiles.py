"""Saves on disk. Beside the game, a file says who sat where, under a key that `restore` passes over."""

import json
import os
import re
import secrets
import warnings
from collections.abc import Callable
from itertools import count
from pathlib import Path

from attrs import frozen

from boardrules import SaveError, State, UsageError, restore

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
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise SaveError(f"`{name}` is not a save: it is not UTF-8 text") from None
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
    """The file is whole at every moment: it is either the old save or the new."""
    save = json.loads(state.save()) | {"seating": {"names": seating.names, "seed": seating.seed}}
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise UsageError(f"cannot save to `{path}`: it is not a file")
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        file = draft.open("x", encoding="utf-8")
        try:
            with file:
                file.write(json.dumps(save) + "\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"cannot save to `{path}`: {error.strerror}") from None


def is_taken(path: Path) -> bool:
    """Whether saving there would destroy something."""
    return os.path.isfile(path) and os.path.getsize(path) > 0


def unused(folder: Path, game: str) -> Path:
    stem = re.sub(r"[^a-z0-9]+", "-", game.casefold())[:40].strip("-") or "game"
    return next(path for number in count(1) if not os.path.lexists(path := folder / f"{stem}-{number}.json"))
