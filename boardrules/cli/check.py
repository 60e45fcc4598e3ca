"""`boardrules check`."""

from boardrules.cli.arguments import AsJson, Expansions, GameName, Options, open_game, player_counts, title
from boardrules.cli.exits import tell
from boardrules.cli.terminal import Terminal, counted, write_json


def check(name: GameName, expansions: Expansions = None, options: Options = None, as_json: AsJson = False) -> None:
    """Finds mistakes without playing."""
    game = open_game(name, expansions, options)
    if as_json:
        write_json(
            {
                "game": game.name,
                "expansions": game.expansions,
                "player_counts": game.player_counts,
                "designs": len(game.pieces),
                "diagnostics": [warning.to_dict() for warning in game.warnings],
            }
        )
        return
    tell(game.warnings)
    found = f"no errors, {counted(len(game.warnings), 'warning')}" if game.warnings else "no mistakes found"
    players = "1 player" if game.player_counts == (1,) else f"{player_counts(game)} players"
    Terminal().say(f"{title(game)}: {found} ({players}, {counted(len(game.pieces), 'design')})")
