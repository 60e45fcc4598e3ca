from tests.tools.cli.conftest import in_a_folder_with_a_game, run, write_game

__all__ = ["in_a_folder_with_a_game", "run", "write_game"]
