"""The games, expansions and grammar that come with the library."""

from pathlib import Path

GAME_FILE = "game.yaml"
EXPANSION_FILE = "expansion.yaml"


def data_root() -> Path:
    """The folder that holds `games` and `grammar`, in an installed wheel or in a checkout."""
    package = Path(__file__).resolve().parents[2]
    return package / "_data" if (package / "_data").is_dir() else package.parent


def bundled_names() -> dict[str, Path]:
    """The folder of every bundled game and expansion, by its name."""
    games = data_root() / "games"
    folders = {file.parent for main in (GAME_FILE, EXPANSION_FILE) for file in games.rglob(main)}
    return {folder.name: folder for folder in sorted(folders)}


def is_bundled(folder: Path | None) -> bool:
    return folder is not None and folder.is_relative_to(data_root() / "games")
