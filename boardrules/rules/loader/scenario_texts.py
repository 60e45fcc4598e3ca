"""Reads the scenarios beside a game as plain text, for the warnings that they can answer."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from boardrules.errors import Report
from boardrules.rules.loader.discovery import is_inside, is_scenario_file
from boardrules.rules.loader.encodings import decoded
from boardrules.rules.loader.yaml_documents import MAX_FILE_SIZE


def scenario_texts(folders: Iterable[Path]) -> Iterator[str]:
    """A file that cannot be read is passed over: running the scenarios reports it."""
    for folder in folders:
        for file in filter(is_scenario_file, folder.glob("scenarios/*")):
            with suppress(OSError):
                if is_inside(file, folder) and file.is_file() and file.stat().st_size <= MAX_FILE_SIZE:
                    yield decoded(file.read_bytes(), file.name, Report())[0]
