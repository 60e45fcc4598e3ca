"""`boardrules play`."""

import shlex
import signal
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from boardrules import RuleError, UsageError
from boardrules.tools.cli.arguments import (
    GAME_HELP,
    Expansions,
    Names,
    Options,
    Players,
    Seats,
    Seed,
    chosen_players,
    chosen_seating,
    chosen_seed,
    listed,
    open_game,
    player_names,
)
from boardrules.tools.cli.exits import on_endings, show_diagnostics, warn
from boardrules.tools.cli.prompt import Prompt
from boardrules.tools.cli.terminal import Terminal, counted
from boardrules.tools.cli.train import train_visibly
from boardrules.tools.render.words import title
from boardrules.tools.session import savefiles
from boardrules.tools.session.match import Match

_SAVE_HELP = "Keeps the game in this new file after each move."


def play(
    name: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    expansions: Expansions = None,
    options: Options = None,
    players: Players = None,
    seed: Seed = None,
    seats: Seats = None,
    names: Names = None,
    save: Annotated[Path | None, typer.Option("--save", metavar="FILE", help=_SAVE_HELP)] = None,
    resume: Annotated[Path | None, typer.Option("--resume", metavar="FILE", help="Goes on with a save.")] = None,
    cover: Annotated[bool, typer.Option("--cover/--no-cover", help="Covers the screen between people.")] = True,
) -> None:
    """Plays in the terminal, with people and bots."""
    if resume is None:
        match = _new_match(name, expansions, options, players, seats, names, chosen_seed(seed))
    elif name or expansions or options or players is not None or seed is not None:
        raise UsageError(
            "a save has its own game, players and seed: give `--resume` only `--seats`, `--names` or `--save`"
        )
    else:
        match = _resumed_match(resume, seats, names)
    if save and save != resume and savefiles.is_taken(save):
        raise UsageError(f"`{save}` exists already: go on with it by `--resume`, or choose another name")
    train_visibly(match.bots, match.game, match.state.players)
    if save:
        match.save(save)
    _greet(match, new=resume is None)
    _play_and_save(match, Prompt(match, cover))


def _new_match(
    name: str | None,
    expansions: list[str] | None,
    options: list[str] | None,
    players: int | None,
    seats: str | None,
    names: str | None,
    seed: int,
) -> Match:
    if name is None:
        raise UsageError("name a game to play, or a save with `--resume FILE`")
    if name.endswith(".json"):
        raise UsageError(f"`{name}` is no game's folder: to go on with a save, write `--resume {name}`")
    game = open_game(name, expansions, options)
    show_diagnostics(game.warnings)
    players = chosen_players(game, players, len(listed(seats or "")))
    state = game.start(players, seed=seed, check_invariants=True)
    return Match(state, chosen_seating(seats, players, seed, names), None, trusted=True)


def _resumed_match(path: Path, seats: str | None, names: str | None) -> Match:
    state, seating = savefiles.read(path, warn)
    called = player_names(names) or (seating.called if seating else ())
    if seats or not seating:
        seating = chosen_seating(seats, state.players, seating.seed if seating else 0)
    return Match(state, evolve(seating, called=called), path, trusted=bool(seats))


def _greet(match: Match, new: bool) -> None:
    terminal, seating = Terminal(), match.seating
    # The seed would tell people who share a table each other's hands.
    seed = f", seed {seating.seed}" if new and len(seating.people) < 2 else ""
    terminal.say(f"{title(match.game)}, {counted(len(seating.names), 'player')}{seed}", "bold")
    if seating.people:
        terminal.say("Type a move's number or some of its words. `help` lists the commands.\n", "dim")


def _play_and_save(match: Match, prompt: Prompt) -> None:
    """Saves the game if anything stops it short of its end."""
    finished = False
    # A closing window sends both an end of input and a signal: the later one must not cut the saving short.
    with on_endings(signal.SIG_IGN):
        try:
            with on_endings(signal.default_int_handler):
                prompt.run()
            finished = True
        except EOFError:
            pass
        except RuleError:
            prompt.show_last_events()
            raise
        finally:
            if match.unsaved and (match.path or not finished):
                match.save_somewhere()
            if match.path:
                again = "replay" if finished else "play --resume"
                Terminal(stderr=True).say(f"\nSaved: boardrules {again} {shlex.quote(str(match.path))}")
