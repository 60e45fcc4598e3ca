"""Exports a game in progress as a scenario, with a command that is known to run it."""

import json
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from boardrules import Error, State, UsageError
from boardrules.internals import rulebook_of
from boardrules.rules.loader.discovery import Sources, gather, main_file_at
from boardrules.testing import scenarios
from boardrules.tools.output_files import unused_path, write_files
from boardrules.tools.session.scripts import as_scenario, script_of


def export(state: State, name: str, own: Sequence[Path]) -> tuple[Path, str]:
    """Writes a scenario in the last of the user's `own` folders, and gives its file and the command that runs it.

    With no such folder, an expansion that changes nothing holds it. One that would not pass is not kept.
    """
    sources = rulebook_of(state.game).sources
    base = sources.layers[0].folder
    home = (own[-1] if own else Path(f"{Path(base).name}-playtests")).resolve()
    scenario = {
        "name": name.strip() or "a position from a playtest",
        "with": _expansions(sources, home),
        "options": state.game.options,
        **as_scenario(script_of(state)),
        "expect": _expectations(state),
    }
    path = unused_path(home / "scenarios", "playtest", ".yaml")
    files = {path: scenarios.to_yaml(scenario)}
    if not main_file_at(home):
        files[home / "expansion.yaml"] = f"name: Playtests\nextends: {json.dumps(base, ensure_ascii=False)}\n"
    new_folders = [folder for folder in (path.parent, home) if not folder.exists()]
    write_files(files, make_folders=True)
    try:
        first, *others = _folders_to_test(path, [*own[:-1], home], sources)
    except Error as error:
        for file in files:
            file.unlink()
        for folder in new_folders:
            folder.rmdir()
        raise UsageError(f"Nothing was exported, since the scenario would not pass: {error}") from None
    return path, shlex.join(["boardrules", "test", first, *(word for one in others for word in ("--with", one))])


def _expansions(sources: Sources, home: Path) -> list[str]:
    """Those other than the scenario's own. Two folders may have the same name, but two expansions never do."""
    names = [path.name for path in sources.folders.values()]
    return [
        layer.folder if path is None or names.count(path.name) == 1 else layer.name
        for layer in sources.layers[1:]
        if (path := sources.folders.get(layer.folder)) != home
    ]


def _folders_to_test(file: Path, own: Sequence[Path], sources: Sources) -> list[str]:
    """The folders that `boardrules test` needs, if the scenario passes: its own alone, if that finds the others."""
    folders = [str(path.resolve()) for path in own]
    if len(folders) > 1:
        with suppress(Error):
            return _checked(file, folders[-1:], sources)
    return _checked(file, folders, sources)


def _checked(file: Path, folders: list[str], sources: Sources) -> list[str]:
    gather(folders[0], folders[1:])
    (scenario,) = scenarios.load_file(file, folders)
    game = scenarios.game_for(scenario)
    if not set(sources.files.values()) <= set(rulebook_of(game).sources.files.values()):
        raise UsageError("the files that it would run on are not those that this game was played by")
    if failure := scenarios.run(scenario, game, saves=False):
        raise UsageError(str(failure))
    return folders


def _expectations(state: State) -> list[dict[str, Any]]:
    """Who decides, and each player's counters: a start for the designer to edit."""
    counters = ((seat, dict(state.view(seat).seats[seat].counters)) for seat in range(state.players))
    return [
        {"player": "nobody" if state.is_over else state.player},
        *({"seat": seat, "values": values} for seat, values in counters if values),
    ]
