"""The game and the first state of a scenario."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from boardrules.engine.state.watching import Watch
from boardrules.errors import Error, LoadError, UsageError
from boardrules.game import Game
from boardrules.play.arguments import forcing, stream_named
from boardrules.play.history import Play, Settings, opening, replay
from boardrules.play.rulebook import remembered
from boardrules.rules.loader.discovery import gather
from boardrules.state import State
from boardrules.testing.scenarios.failures import Unmet
from boardrules.testing.scenarios.model import Scenario

Expansion = str | os.PathLike[str] | Mapping[str, Any]


def game_for(
    scenario: Scenario, *, expansions: Iterable[Expansion] = (), options: Mapping[str, object] | None = None
) -> Game:
    """The game that a scenario runs on, with any further expansions. The scenario's own options win.

    Files are read at each call, and checked again only if they have changed.
    """
    if scenario.folder is None:
        raise UsageError(f"the scenario `{scenario.name}` has no folder, so it needs to be given a game")
    sources = gather(scenario.folder, [*scenario.expansions, *expansions], scenario.known)
    return Game(remembered(json.dumps([sources.to_data(), {**(options or {}), **scenario.options}])))


class Games:
    """`game_for` for many scenarios, which reads the files of each of their games only once."""

    def __init__(self, *, expansions: Iterable[Expansion] = (), options: Mapping[str, object] | None = None) -> None:
        self._expansions, self._options = tuple(expansions), options
        self._loaded: dict[str, Game] = {}

    def __call__(self, scenario: Scenario) -> Game:
        key = repr((scenario.folder, scenario.expansions, scenario.options))
        if key not in self._loaded:
            self._loaded[key] = game_for(scenario, expansions=self._expansions, options=self._options)
        return self._loaded[key]


def start(scenario: Scenario, game: Game, watch: Watch | None, saves: bool) -> State:
    """Unlike `State.force`, this queues draws before set-up."""
    rulebook = game._rulebook
    if saves and rulebook.compiled:
        # Restored states use this rulebook, so sharing it has each text read only once.
        rulebook = remembered(rulebook.written)
    settings = Settings.checked(rulebook, scenario.players, scenario.seed, False, True, None)
    given = "\n".join(text.value.rstrip("\n") for text in scenario.given) or None
    root = opening(rulebook, settings, scenario.at.value if scenario.at else None, given)
    play, draws = Play(root, root.position.copy(), root.texts), []
    for step in scenario.draws:
        assert step.subject
        names = [text.value for text in step.texts]
        try:
            forced = forcing(play, stream_named(play, step.subject.value, 0), names)
        except LoadError as error:
            first = error.diagnostics[0]
            raise Unmet(first.code, first.message, span=step.span, help=first.help) from None
        except Error as error:
            raise Unmet("bad-draw", str(error), span=step.span) from None
        root.position.forced += tuple((forced.stream, value) for value in forced.values)
        draws.append({"force": forced.stream, "names": names})
    if draws:
        root = evolve(root, saved_as={**(root.saved_as or {}), "draws": draws})
    return State(replay(root, (), watch))
