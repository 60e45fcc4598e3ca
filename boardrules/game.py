"""A loaded game: fixed rules, apart from any one play of them."""

import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from boardrules.designs import Design, designs, with_designs_written
from boardrules.effects import Effect
from boardrules.errors import Diagnostic, UsageError, printable, suggest
from boardrules.notebook import game_html
from boardrules.play.checkpoints import Settings, opening
from boardrules.play.executors import replay
from boardrules.play.rulebook import Rulebook
from boardrules.rules.loader.csv_export import csv_text
from boardrules.rules.loader.discovery import gather
from boardrules.rules.loader.nodes import plain
from boardrules.state import State

Folder = str | os.PathLike[str]


def load(
    game: Folder | Mapping[str, Any],
    *,
    expansions: Iterable[Folder | Mapping[str, Any]] = (),
    options: Mapping[str, object] | None = None,
    compiled: bool = True,
) -> "Game":
    """Loads and checks a game.

    >>> boardrules.load("examples/kuhn-poker")
    <Game Kuhn Poker>
    >>> loud = {"name": "Loud", "counters": {"noise": {"of": "player"}}}
    >>> boardrules.load("examples/kuhn-poker", expansions=[loud])
    <Game Kuhn Poker + Loud>

    Args:
        game: A bundled name, a folder, or a mapping shaped like `game.yaml`. An expansion's folder loads what it
            extends too.
        expansions: Bundled names, folders, or mappings shaped like `expansion.yaml`. In a mapping, a `Design`
            can stand wherever a piece is listed.
        options: Values for the options that the game declares.
        compiled: With `False`, the reference interpreter plays it: the same game, more slowly.

    Raises:
        LoadError: With every mistake that was found.
        UsageError: If the game has no such option, or the option no such value.
    """
    listed = [expansions] if isinstance(expansions, str | os.PathLike | Mapping) else expansions
    if not isinstance(listed, Iterable):
        raise UsageError(f"`expansions` is a list, not {expansions!r}")
    if not isinstance(options, Mapping | None):
        raise UsageError(f"`options` maps names to values, and cannot be {options!r}")
    sources = gather(with_designs_written(game), [with_designs_written(one) for one in listed])
    return Game(Rulebook(sources, options or {}, bool(compiled)))


class Game:
    """A game's rules and pieces. It never changes, and it pickles. Make one with `load`.

    >>> game = boardrules.load("examples/kuhn-poker")
    >>> game.player_counts, [design.name for design in game.pieces]
    ((2,), ['Jack', 'Queen', 'King'])
    """

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook

    def __repr__(self) -> str:
        return f"<Game {' + '.join((self.name, *self.expansions))}>"

    def _repr_html_(self) -> str:
        return game_html(self)

    @property
    def name(self) -> str:
        """The base game's name."""
        return self._rulebook.model.name

    @property
    def expansions(self) -> tuple[str, ...]:
        """The names of its expansions, in the order in which they apply."""
        return self._rulebook.sources.expansions

    @property
    def options(self) -> dict[str, str | int | bool]:
        """The value of each option."""
        return dict(self._rulebook.options)

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The allowed numbers of players, ascending."""
        return self._rulebook.model.player_counts

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """What is doubtful in its files, though not wrong."""
        return self._rulebook.warnings

    @cached_property
    def pieces(self) -> tuple[Design, ...]:
        """The designs of its pieces, by type and back, and then as they are listed."""
        return designs(self._rulebook)

    def piece(self, name: str) -> Design:
        """A design by its name, in any letter case. Raises `UsageError` if there is none.

        >>> boardrules.load("examples/kuhn-poker").piece("king").fields
        {'rank': 3}
        """
        if not isinstance(name, str):
            raise UsageError(f"a piece's name is text, not {name!r}")
        if plain(name) not in self._designs:
            advice = suggest(name, (design.name for design in self.pieces))
            raise UsageError(printable(f"{self.name} has no piece named `{name[:200]}`: {advice}"))
        return self._designs[plain(name)]

    @cached_property
    def _designs(self) -> dict[str, Design]:
        return {plain(design.name): design for design in self.pieces}

    def to_csv(self, piece_type: str) -> str:
        """The designs of one type as a sheet that loads back equal, and in which no text is a formula.

        >>> boardrules.load("examples/kuhn-poker").to_csv("card").splitlines()[:2]
        ['name,copies,rank,text', 'Jack,1,1,']
        """
        return csv_text(self._rulebook.sources, piece_type)

    def parse(self, text: str) -> Effect:
        """The effect object for rule text, ability and hook lines included. Raises `LoadError`.

        >>> print(boardrules.load("examples/kuhn-poker").parse("Add 2 to Chips."))
        add 2 to chips
        """
        return self._rulebook.parse(text)

    def start(
        self,
        players: int,
        *,
        seed: int | None = None,
        manual_chance: bool = False,
        at: str | Sequence[str] | None = None,
        given: str | None = None,
        check_invariants: bool = False,
        budget: int | None = None,
    ) -> State:
        """A new game at its first decision.

        >>> game = boardrules.load("examples/kuhn-poker")
        >>> game.start(2, seed=1, at="betting", given="add 3 to chips").evaluate("chips", seat=0)
        3

        Args:
            players: One of `player_counts`.
            seed: Decides all chance. Left out, one is picked at random.
            manual_chance: Leaves each draw to the caller, as a step of `CHANCE`.
            at: A phase to start in, by name or path. All that comes before it is skipped, set-up included.
            given: Rule text that arranges the position first, as seat 0. No hooks hear it, and the
                invariants are checked afterwards.
            check_invariants: Checks the invariants throughout the game, raising `RuleError`.
            budget: The most steps that one move may take, in place of the game's own limit.
        """
        if seed is None:
            seed = secrets.randbits(48)
        if at is not None and not isinstance(at, str):
            at = self._end_of_path(at)
        settings = Settings.checked(self._rulebook, players, seed, manual_chance, check_invariants, budget)
        return State(replay(opening(self._rulebook, settings, at, given), ()))

    def _end_of_path(self, path: Sequence[str]) -> str:
        phases = self._rulebook.model.phases
        paths = [[plain(phases[index].name) for index in phase.path[1:]] for phase in phases[1:]]
        if not isinstance(path, Sequence) or [plain(str(name)) for name in path] not in paths:
            raise UsageError(f"`at` is the name of a phase, or its path as in `State.phase`, not {path!r}")
        return path[-1]
