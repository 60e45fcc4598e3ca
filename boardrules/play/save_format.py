"""Format 1 of saves as typed classes, and as JSON text. docs/saves.md says what each key holds."""

import json
from typing import Any, TypeAlias

from attrs import evolve, frozen
from cattrs import BaseValidationError

from boardrules.errors import SaveError, printable
from boardrules.json_data import Json, exactly, json_converter, mistakes

FORMAT = 1
CORRECTIONS = 1
"""How many releases have corrected results of play. Moves that were saved before one may no longer be legal."""
_KIND = "boardrules save"


@frozen
class SavedRun:
    run: str
    seat: int


@frozen
class SavedForce:
    force: str
    names: tuple[str | int, ...]


SavedInput: TypeAlias = str | SavedRun | SavedForce
"""A move is its text."""


@frozen
class Opening:
    """The start of a game that began with `Game.start`."""

    at: str | None
    given: str | None
    draws: tuple[SavedForce, ...] = ()
    """What a scenario or a script forced before the first step."""


@frozen
class Turn:
    """The start of a turn."""

    texts: tuple[str, ...]
    """The rule text that had been run by then, since its hooks may last."""
    position: Json
    """As `snapshots` writes it."""


@frozen
class Save:
    game: str
    options: dict[str, Json]
    players: int
    seed: str
    """As text, since many readers of JSON round a long number."""
    manual_chance: bool
    check_invariants: bool
    budget: int | None
    start: Json
    """An `Opening` or a `Turn`. It and `history` are read apart, since a save opens without them."""
    history: Json
    turn: Turn | None
    inputs: tuple[SavedInput, ...]
    rules: Json
    """As `Sources` writes it."""
    corrections: int = 0
    """`CORRECTIONS` in the release that wrote it."""


def _read_input(data: object, _: object) -> SavedInput:
    if isinstance(data, str):
        return data
    if isinstance(data, dict) and "run" in data:
        return CONVERTER.structure(data, SavedRun)
    return CONVERTER.structure(data, SavedForce)


CONVERTER = json_converter()
# Other programs that write JSON may give a flag as 0 or 1.
CONVERTER.register_structure_hook(bool, lambda flag, _: bool(flag) if flag in (0, 1, None) else exactly(flag, bool))
CONVERTER.register_structure_hook_func(lambda type: type == SavedInput, _read_input)
CONVERTER.register_structure_hook_func(lambda type: type == str | int, lambda name, _: str(name))


def saved_inputs(data: Json) -> tuple[SavedInput, ...]:
    return CONVERTER.structure(data, tuple[SavedInput, ...])


def to_text(save: Save) -> str:
    """Each key has a line of its own."""
    data = {"kind": _KIND, "format": FORMAT, **CONVERTER.unstructure(evolve(save, history=None))}
    data["history"] = save.history  # It is plain data already, and may be very long.
    return "{\n" + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()) + "\n}\n"


def from_text(text: str) -> Save:
    try:
        data: Any = json.loads(text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        raise SaveError(
            f"this save is not whole JSON: {error.msg.lower()} at line {error.lineno}, column {error.colno}"
        ) from None
    except (ValueError, TypeError, RecursionError) as error:
        raise SaveError(f"this is not the text of a save: {error}") from None
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise SaveError("this is not a boardrules save")
    if data.get("format") != FORMAT:
        raise SaveError(
            f"this save has format {data.get('format')!r}, and this release reads format {FORMAT}: upgrade boardrules"
        )
    # A save opens without the first three, and with a seed that was edited into a number.
    seed = {"seed": str(data["seed"])} if type(data.get("seed")) is int else {}
    try:
        return CONVERTER.structure({"game": "", "start": None, "history": None} | data | seed, Save)
    except BaseValidationError as error:
        raise damaged(error) from None


def damaged(error: Exception) -> SaveError:
    if isinstance(error, BaseValidationError):
        return SaveError(printable(f"this save is damaged: {mistakes(error)}"))
    return SaveError(f"this save is damaged: {f'it has no {error}' if isinstance(error, KeyError) else error}")
