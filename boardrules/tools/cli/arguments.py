"""The arguments that several commands share."""

from typing import Annotated

import typer

from boardrules import Game, UsageError, load
from boardrules.tools.cli.terminal import counted
from boardrules.tools.render.words import player_counts
from boardrules.tools.session.match import any_seed
from boardrules.tools.session.savefiles import HUMAN, Seating

GAME_HELP = "A bundled name, or the folder of a game or an expansion."
_SEATS = f"{HUMAN},random"
_SEATS_HELP = f"`{HUMAN}` or a bot for each seat; the last fills the rest. By default `{_SEATS}`."

GameName = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
Expansions = Annotated[
    list[str] | None, typer.Option("--with", metavar="EXPANSION", help="Adds an expansion. Repeatable.")
]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="Sets an option of the game. Repeatable.")
]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="S", help="Decides all chance. By default, any.")]
Seats = Annotated[str | None, typer.Option("--seats", metavar="A,B", help=_SEATS_HELP)]
Names = Annotated[str | None, typer.Option("--names", metavar="A,B", help="What the players are called, by seat.")]
AsJson = Annotated[bool, typer.Option("--json", help="Writes JSON, diagnostics included, to standard output.")]


def open_game(name: str, expansions: list[str] | None, options: list[str] | None) -> Game:
    return load(name, expansions=expansions or (), options=chosen_options(options))


def chosen_options(options: list[str] | None) -> dict[str, str]:
    values = {}
    for option in options or ():
        key, equals, value = option.partition("=")
        if not equals:
            raise UsageError(f"`--option {option}` has no value: write `--option NAME=VALUE`")
        values[key.strip()] = value.strip()
    return values


def chosen_players(game: Game, players: int | None, named: int) -> int:
    """By default, the fewest that seat everyone who was named, and two if the game allows."""
    if players is None:
        return next((count for count in game.player_counts if count >= max(2, named)), game.player_counts[-1])
    if players not in game.player_counts:
        raise UsageError(f"{game.name} cannot be played by {players}: `--players` can be {player_counts(game)}")
    return players


def chosen_seed(seed: int | None) -> int:
    return any_seed() if seed is None else seed


def chosen_seating(seats: str | None, players: int, seed: int, called: str | None = None) -> Seating:
    names = listed(seats) if seats else listed(_SEATS)[:players]
    if len(names) > players:
        raise UsageError(f"`--seats` names {len(names)}, and the game has {counted(players, 'player')}")
    return Seating((*names, *names[-1:] * (players - len(names))), seed, player_names(called))


def player_names(called: str | None) -> tuple[str, ...]:
    return tuple(name.strip() for name in called.split(",")) if called else ()


def listed(names: str) -> list[str]:
    """Splits a list of bots. Letter case is kept only in `FILE.py:NAME`, and in the file of `expert:FILE`."""
    return [_in_its_case(name.strip()) for name in names.split(",")]


def _in_its_case(name: str) -> str:
    kind, colon, rest = name.partition(":")
    if kind.casefold() == "expert":
        return f"expert{colon}{rest}"
    return name if ".py" in name else name.casefold()
