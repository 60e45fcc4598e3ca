"""Saves on disk. Beside the game, a file says who sat where, under a key that `restore` passes over."""

import json
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from attrs import frozen

from boardrules import SaveError, State, UsageError, restore
from boardrules.internals import with_names
from boardrules.rules.loader.encodings import decode
from boardrules.tools.output_files import unused_path, write_files

HUMAN = "human"
LONGEST_NAME = 16


@frozen
class Seating:
    """`human` or a bot's name for each seat, and the seed of the bots."""

    names: tuple[str, ...]
    seed: int
    called: tuple[str, ...] = ()
    """The names that the players have given themselves. An empty one leaves the game's."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.names) if name == HUMAN]

    def named(self, state: State) -> State:
        """The same game, with these players' names in it."""
        if not any(self.called):
            return state
        if len(self.called) > state.players:
            raise UsageError(f"there are more names than players: give at most {state.players}")
        if not all(name.isprintable() and len(name) <= LONGEST_NAME for name in self.called):
            raise UsageError(f"a player's name has at most {LONGEST_NAME} characters, and no control characters")
        state = with_names(state, self.called)
        folded = [name.casefold() for name in state.names]
        if twice := next((name for name in state.names if folded.count(name.casefold()) > 1), None):
            raise UsageError(f"two players are called `{twice}`: each needs a name of their own")
        return state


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
        case {"names": list(names), "seed": int(seed), **more} if len(names) == state.players:
            called = given if isinstance(given := more.get("called"), list) else []
            return state, Seating(tuple(map(str, names)), seed, tuple(map(str, called)))
    return state, None


def write(path: Path, state: State, seating: Seating) -> None:
    called = {"called": seating.called} if any(seating.called) else {}
    save = json.loads(state.save()) | {"seating": {"names": seating.names, "seed": seating.seed, **called}}
    if os.path.exists(path) and not os.path.isfile(path):
        raise UsageError(f"cannot write to `{path}`: it is not a file")
    write_files({path: json.dumps(save) + "\n"})


def is_taken(path: Path) -> bool:
    """Whether saving there would destroy something."""
    return os.path.isfile(path) and os.path.getsize(path) > 0


def unused(folder: Path, game: str) -> Path:
    stem = re.sub(r"[^a-z0-9]+", "-", game.casefold())[:40].strip("-") or "game"
    return unused_path(folder, stem, ".json")
