"""Runs a scenario, and checks it against a second state that is saved and restored after each move."""

import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from attrs import Factory, define

from boardrules.engine.core.code import Ask, Asking
from boardrules.engine.describe.narration import prompt
from boardrules.engine.state.machine import Watch
from boardrules.errors import Error, IllegalMove, LoadError, RuleError, SaveWarning, UsageError, quoted, with_spans
from boardrules.game import Game
from boardrules.internals import executor_of, position_of, rulebook_of, start_with_draws, waiting_instruction
from boardrules.play import saves
from boardrules.play.arguments import forcing, stream_named
from boardrules.play.checkpoints import Settings, opening
from boardrules.play.executors import new_executor
from boardrules.play.inputs import chained
from boardrules.play.rulebook import remembered
from boardrules.rules.loader.discovery import gather
from boardrules.rules.loader.nodes import Text, plain
from boardrules.spans import Span
from boardrules.state import State
from boardrules.testing.laws.termination import play_on
from boardrules.testing.scenarios.checks import CHECKS, matching_move
from boardrules.testing.scenarios.failures import Failure, Unmet, causes, in_file, relocated
from boardrules.testing.scenarios.model import Scenario, Step

Expansion = str | os.PathLike[str] | Mapping[str, Any]


def game_for(
    scenario: Scenario, *, expansions: Iterable[Expansion] = (), options: Mapping[str, object] | None = None
) -> Game:
    """The game that a scenario runs on, with any further expansions. The scenario's own options win.

    Files are read at each call, and checked again only if they have changed.

    >>> from boardrules.testing.scenarios import parse
    >>> (scenario,) = parse("- {name: a bet, players: 2}", "examples/kuhn-poker")
    >>> game_for(scenario).player_counts
    (2,)
    """
    return Game(remembered(json.dumps([_sources(scenario, expansions), {**(options or {}), **scenario.options}])))


def _sources(scenario: Scenario, expansions: Iterable[Expansion] = ()) -> object:
    if scenario.folder is None:
        raise UsageError(f"the scenario `{scenario.name}` has no folder, so it needs to be given a game")
    return gather(scenario.folder, [*scenario.expansions, *expansions], scenario.known).to_data()


class Games:
    """`game_for` for many scenarios, which reads the files of each of their games only once.

    >>> from boardrules.testing.scenarios import parse
    >>> (scenario,) = parse("- {name: a bet, players: 2, moves: bet}", "examples/kuhn-poker")
    >>> games = Games()
    >>> games(scenario) is games(scenario)
    True
    """

    def __init__(self, *, expansions: Iterable[Expansion] = (), options: Mapping[str, object] | None = None) -> None:
        self._expansions, self._options = tuple(expansions), options
        self._loaded: dict[str, Game] = {}

    def __call__(self, scenario: Scenario) -> Game:
        key = repr((scenario.folder, scenario.expansions, scenario.options))
        if key not in self._loaded:
            self._loaded[key] = self._load(scenario)
        return self._loaded[key]

    def _load(self, scenario: Scenario) -> Game:
        return game_for(scenario, expansions=self._expansions, options=self._options)


class SharedGames(Games):
    """Has a game that was loaded with no options serve each scenario that is of that very game."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game

    def _load(self, scenario: Scenario) -> Game:
        is_same = not scenario.options and _sources(scenario) == rulebook_of(self._game).sources.to_data()
        return self._game if is_same else super()._load(scenario)


def start(scenario: Scenario, game: Game, watch: Watch | None) -> State:
    """The state in which a scenario starts, with its `given` text run and its draws forced."""
    rulebook = rulebook_of(game)
    settings = Settings.checked(rulebook, scenario.players, scenario.seed, False, True, None)
    given = "\n".join(text.value.rstrip("\n") for text in scenario.given) or None
    root = opening(rulebook, settings, scenario.at.value if scenario.at else None, given)
    executor, draws = new_executor(root), []
    for step in scenario.draws:
        assert step.subject
        names = [text.value for text in step.texts]
        try:
            draws.append(forcing(executor, stream_named(executor, step.subject.value, 0), names))
        except LoadError as error:
            first = error.diagnostics[0]
            raise Unmet(first.code, first.message, span=step.span, help=first.help) from None
        except Error as error:
            raise Unmet("bad-draw", str(error), span=step.span) from None
    return start_with_draws(root, draws, watch)


_ACTS = ("play", "play on", "run", "draws")
_ABOUT_CHOICE = frozenset({"legal", "illegal", "only", "player", "error", "laws", "cannot repeat"})
# A restore replays the whole history, so a long scenario is restored less often until near its end.
_RESTORED_ALWAYS = 50
_RESTORED_EVERY = 25


def run(
    scenario: Scenario,
    game: Game | Callable[[Scenario], Game] | None = None,
    *,
    watch: Watch | None = None,
    visit: Callable[[State], object] | None = None,
    saves: bool = True,
    unfinished: Callable[[str], object] | None = None,
) -> Failure | None:
    """Runs a scenario with the invariants on, and tells why it failed, or `None` if it passed.

    Args:
        scenario: What to run.
        game: The game to run it on, or what loads that. By default `game_for`.
        watch: Notes the rule text that the moves run, though not what expectations read.
        visit: Is called with the state at each decision and at the end. It must not change it.
        saves: Whether to check that saving and restoring after each move makes no difference.
        unfinished: Is told of the waiting choice, if the scenario passes and stops in the middle of an effect
            without expecting anything of that choice.

    >>> from boardrules.testing.scenarios import parse
    >>> (scenario,) = parse("- {name: a bet, players: 2, moves: bet, expect: stake = 2}", "examples/kuhn-poker")
    >>> print(run(scenario))
    None
    """
    running = _ScenarioRun(scenario, watch, visit, saves, scenario.span)
    try:
        running.play(game if isinstance(game, Game) else (game or game_for)(scenario))
    except LoadError as error:
        return Failure(scenario, relocated(error, running.texts, scenario))
    except Unmet as unmet:
        return running.failure(unmet)
    except Error as error:
        code = {RuleError: "rule-error", IllegalMove: "illegal-move"}.get(type(error), "bad-scenario")
        return running.failure(Unmet(code, *running.lines(error)))
    last = takewhile(lambda step: step.kind not in _ACTS, reversed(scenario.steps))
    is_meant = not _ABOUT_CHOICE.isdisjoint(step.kind for step in last)
    if unfinished and running.state and not is_meant and (waiting := unanswered(running.state)):
        unfinished(waiting)
    return None


@define
class _ScenarioRun:
    scenario: Scenario
    watch: Watch | None
    visit: Callable[[State], object] | None
    saves: bool
    span: Span
    texts: Sequence[Text] = ()
    """The rule text that is being read."""
    state: State | None = None
    twin: State | None = None
    moves: list[str] = Factory(list)
    runs: list[Sequence[Text]] = Factory(list)

    def play(self, game: Game) -> None:
        scenario = self.scenario
        self.texts, self.runs = scenario.given, [scenario.given] * bool(scenario.given)
        steps, left = scenario.steps, sum(step.kind in _ACTS for step in scenario.steps)
        self._attempt(None, steps[:1], left, game)
        for index, step in enumerate(steps):
            self.span, self.texts = step.span, (step.subject,) if step.subject else step.texts
            if step.kind in _ACTS:
                left -= 1
                self._attempt(step, steps[index + 1 : index + 2], left, game)
            elif step.kind != "error":
                state = self._started()
                executor_of(state).watch = None
                CHECKS[step.kind](state, step)
            elif index and steps[index - 1].kind not in _ACTS:
                raise Unmet("misplaced", "`error` goes straight after the move that should fail")

    def _started(self) -> State:
        if self.state is None:
            raise Unmet("misplaced", "nothing can follow an error at the start")
        return self.state

    def _attempt(self, step: Step | None, following: Sequence[Step], left: int, game: Game) -> None:
        """Starts the game or takes a step, which must fail just if an `error` follows."""
        wanted = next((one.texts[0] for one in following if one.kind == "error"), None)
        try:
            self._advance(step, game)
        except RuleError as error:
            if wanted is None:
                raise
            if wanted.key not in plain(str(error)):
                message = f"expected an error about `{wanted.value}`"
                first, *rest = self.lines(error)
                raise Unmet("unmet", message, f"actual: {first}", *rest, span=wanted.span) from None
            if step and step.kind == "run":
                self.runs.pop()
            return
        if wanted is not None:
            raise Unmet("unmet", f"expected an error about `{wanted.value}`", "there was none", span=wanted.span)
        if self.saves:
            self._check_restored(step, left < _RESTORED_ALWAYS or left % _RESTORED_EVERY == 0)

    def _advance(self, step: Step | None, game: Game) -> None:
        if step is None:
            self.state = start(self.scenario, game, self.watch)
        else:
            executor_of(self._started()).watch = self.watch
            self.runs += [step.texts] * (step.kind == "run")
            self.moves += [step.texts[0].value.strip()] if step.kind == "play" else []
            try:
                _act(self._started(), step)
            except IllegalMove:
                del self.moves[len(self.moves) - (step.kind == "play") :]
                raise
        # The ranking is rule text too, and runs only when the result is asked for.
        _ = self._started().result
        if self.visit:
            self.visit(self._started())

    def _check_restored(self, step: Step | None, restoring: bool) -> None:
        """Takes the same step on the twin, saves and restores that, and compares it with the state."""
        state = self._started()
        executor_of(state).watch = None
        try:
            if step and self.twin:
                _act(self.twin, step)
            twin = self.twin or state.copy()
            with warnings.catch_warnings(action="error", category=SaveWarning):
                self.twin = _restored(twin) if restoring else twin
        except (Error, SaveWarning) as error:
            raise Unmet("save-differs", "this fails once the game is saved and restored", *self.lines(error)) from None
        if restoring and _observable(self.twin) != _observable(state):
            raise Unmet("save-differs", "the game is not the same once it is saved and restored")

    def _in_file(self, span: Span) -> Span:
        return in_file(span, self.runs)

    def lines(self, error: Exception) -> list[str]:
        """An error's text, with the places in rule text that was run given as places in the scenario's file."""
        return str(with_spans(error, self._in_file) if isinstance(error, RuleError) else error).split("\n")

    def failure(self, unmet: Unmet) -> Failure:
        trace = tuple(causes(self.state.trace(), self._in_file)) if self.state else ()
        diagnostics = unmet.diagnostics(self.scenario, self.span)
        waiting = unanswered(self.state) if self.state and unmet.code in ("unmet", "illegal-move") else ""
        return Failure(self.scenario, diagnostics, unmet.details, tuple(self.moves), trace, waiting)


def unanswered(state: State) -> str:
    """Says what is being asked, if an effect has stopped to ask it. Otherwise it is empty."""
    executor = executor_of(state)
    if state.player is None or state.player < 0 or not executor.decision:
        return ""
    if isinstance(ask := waiting_instruction(executor), Ask) and ask.mode is not Asking.EFFECT:
        return ""
    question, moves = prompt(executor.machine(), executor.decision.prompt, state.player), map(str, state.legal_moves())
    return f"an effect has not finished: seat {state.player} has yet to answer `{question}` with {quoted(moves)}"


def _act(state: State, step: Step) -> None:
    if step.subject:
        state.force(step.subject.value, [text.value for text in step.texts])
    elif step.kind == "run":
        state.run(step.texts[0].value, seat=step.seat)
    elif step.kind == "play on":
        with suppress(IllegalMove):
            for text in step.texts:
                state.play(matching_move(state, text.value.strip()))
        play_on(state)
    else:
        state.play(matching_move(state, step.texts[0].value.strip()))


def _restored(state: State) -> State:
    """Under the rules that are loaded, so that they and the texts that were run are read only once."""
    executor, inputs = saves.read(state.save(), rulebook_of(state.game))
    return State(executor, chained(inputs))


def _observable(state: State) -> object:
    position = position_of(state)
    return state.player, state.legal_moves(), position.piles, position.cells, position.forced, position.draws
