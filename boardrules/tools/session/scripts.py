"""A game as moves and draws by name, which still mean something once the rules have been edited."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen

from boardrules import Error, Game, IllegalMove, State, UsageError
from boardrules.engine.core.code import Draw
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.decisions import wordings
from boardrules.engine.describe.journal import Journal
from boardrules.engine.describe.snapshots import forced_name
from boardrules.engine.interpreter.chance import stream_of
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.machine import Machine
from boardrules.internals import executor_of, inputs_of, rulebook_of, take_input
from boardrules.play.arguments import forcing
from boardrules.play.executors import new_executor, replay
from boardrules.play.inputs import Forced, Ran
from boardrules.play.saves import root_from
from boardrules.play.settings import Settings

Draws = dict[str, list[Any]]
"""The names of pieces, or the faces of a die, by the zone or the die."""


@frozen
class Step:
    """A move, or rule text that was run, and what chance then gave."""

    text: str
    seat: int
    draws: Draws
    is_run: bool = False
    is_alone: bool = False
    """No other legal move differed from it only in brackets."""


@frozen
class Script:
    settings: Settings
    start: Mapping[str, Any]
    """Its `at` and `given`."""
    draws: Draws
    steps: tuple[Step, ...]


@frozen
class Rerun:
    """A game played again, as far as its steps stayed legal."""

    state: State
    kept: int
    steps: int
    stop: tuple[Step, Error] | None = None

    def why_stopped(self, seat: int | None) -> str:
        """Another seat's move, and the moves that it has instead, may be secret."""
        if self.stop is None:
            return ""
        step, error = self.stop
        is_own = step.seat == seat and (step.is_run or self.state.player == seat)
        reason = error if is_own or not isinstance(error, IllegalMove) else "it is no longer legal"
        return f"Move {self.kept + 1}, by seat {step.seat}: {reason}"


class _Drawn(Journal):
    """Keeps only what is drawn from zones and dice. Other chance follows the seed."""

    def __init__(self) -> None:
        super().__init__([])
        self.draws: Draws = {}

    def note(self, machine: Machine, name: str, *words: object, **details: object) -> int:
        frame = machine.frames[-1] if name == "drawn" else None
        if frame and isinstance(draw := frame.routine.code[frame.pc], Draw):
            value, die = frame.values[draw.into], machine.evaluate(draw.die, frame.values) if draw.die else 0
            if draw.die or (draw.type.kind is Kind.PIECE and value != NOTHING):
                stream = stream_of(machine, draw, machine.evaluate(draw.among, frame.values), die)
                name_of = forced_name(machine.model, stream, value if draw.die else machine.position.design[value])
                self.draws.setdefault(stream, []).append(name_of)
        return NOTHING


def _noting(machine: Interpreter) -> Draws:
    machine.journal = journal = _Drawn()
    return journal.draws


def script_of(state: State) -> Script:
    root = executor_of(state).root
    if root.saved_as is None or "position" in root.saved_as:
        raise UsageError("this game's history does not reach back to its set-up")
    play, steps = new_executor(root), []
    opening = _noting(machine := play.machine(interpreted=True))
    play.begin(machine)
    for one in inputs_of(state):
        draws = _noting(machine := play.prepare(one, interpreted=True))
        if isinstance(one, Ran):
            steps.append(Step(one.text, one.seat, draws, is_run=True))
        elif not isinstance(one, Forced):
            assert play.decision
            legal = [wording.text for wording in wordings(machine, play.decision)]
            text = legal[one.option]
            steps.append(Step(text, one.player, draws, is_alone=len(_alike(legal, text)) == 1))
        play.take(one, machine)
    return Script(root.settings, {key: root.saved_as[key] for key in ("at", "given")}, opening, tuple(steps))


def play_again(script: Script, game: Game) -> Rerun:
    """The game under other rules, with the same draws where those can be made."""
    state, steps = _opened(script, game), len(script.steps)
    for done, step in enumerate(script.steps):
        try:
            state = _stepped(state, step)
        except Error as error:
            return Rerun(state, done, steps, (step, error))
    return Rerun(state, steps, steps)


def _opened(script: Script, game: Game) -> State:
    old = script.settings
    settings = Settings.checked(rulebook_of(game), old.players, old.seed, False, old.check_invariants, old.budget)

    def start(draws: Draws) -> State:
        forced = [{"force": stream, "names": names} for stream, names in draws.items()]
        return State(replay(root_from(rulebook_of(game), settings, {**script.start, "draws": forced}), ()))

    with suppress(Error):
        wanted = _possible(script.draws, game)
        return start(_made(wanted, start(wanted)))
    return start({})


def _stepped(before: State, step: Step) -> State:
    def take(draws: Draws) -> State:
        state = before.copy()
        for stream, names in draws.items():
            take_input(state, forcing(executor_of(state), stream, names))
        if step.is_run:
            state.run(step.text, seat=step.seat)
        else:
            state.play(_same_move([move.text for move in state.legal_moves()], step.text))
        return state

    with suppress(Error):
        wanted = _possible(step.draws, before.game)
        return take(_made(wanted, take(wanted)))
    return take({})


def _possible(draws: Draws, game: Game) -> Draws:
    """Without the pieces that are no longer in the game."""
    known = {design.name for design in rulebook_of(game).model.designs}
    return {stream: [one for one in names if isinstance(one, int) or one in known] for stream, names in draws.items()}


def _made(draws: Draws, after: State) -> Draws:
    """Without those that the new rules did not make, which would otherwise stay queued."""
    left = [stream for stream, _ in executor_of(after).position.forced]
    return {stream: made for stream, names in draws.items() if (made := names[: len(names) - left.count(stream)])}


def _same_move(legal: Sequence[str], text: str) -> str:
    """A move that quotes an ability in brackets is still that move when the ability has been reworded."""
    alike = _alike(legal, text)
    return alike[0] if len(alike) == 1 else text


def _alike(legal: Sequence[str], text: str) -> list[str]:
    return [one for one in legal if _starred(one) == _starred(text)]


def _starred(text: str) -> str:
    return re.sub(r" \(.*\)", " (*)", text)


def as_scenario(script: Script) -> dict[str, Any]:
    """The part of a scenario that leads to where the script ends."""
    opening = {"players": script.settings.players, "seed": script.settings.seed, **script.start, "draws": script.draws}
    return opening | {"moves": [*_entries(script.steps)]}


def _entries(steps: Sequence[Step]) -> Iterator[object]:
    for step in steps:
        if step.draws:
            yield {"draws": step.draws}
        if step.is_run:
            yield {"seat": step.seat, "run": step.text}
        else:
            yield _starred(step.text) if step.is_alone else step.text
