"""A game as moves and draws by name, which still mean something once the rules have been edited."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen

from boardrules import CHANCE, Error, Game, IllegalMove, Move, State, UsageError
from boardrules.engine.core.code import Draw
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.decisions import Decision, wordings
from boardrules.engine.describe.journal import Journal
from boardrules.engine.describe.naming import Namer, Shown
from boardrules.engine.describe.snapshots import forced_name
from boardrules.engine.interpreter.chance import stream_of
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.machine import Machine
from boardrules.internals import executor_of, inputs_of, rulebook_of, take_input
from boardrules.play.arguments import forcing
from boardrules.play.checkpoints import Settings
from boardrules.play.executors import new_executor, replay
from boardrules.play.inputs import Forced, Ran
from boardrules.play.saves import root_from

Draws = dict[str, list[Any]]
"""The names of pieces, or the faces of a die, by the zone or the die."""


@frozen
class Step:
    """A move, or rule text that was run, and what chance then gave."""

    text: str
    seat: int
    draws: Draws
    is_run: bool = False
    pattern: str | None = None
    """The move with `*` for the text of each ability, if that fitted no other legal move."""


@frozen
class Script:
    settings: Settings
    start: Mapping[str, Any]
    """Its `at` and `given`."""
    draws: Draws
    steps: tuple[Step, ...]


class TurnOrderChanged(IllegalMove):
    """A step was one seat's, and the new rules ask another, or nobody."""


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
        is_public = isinstance(error, TurnOrderChanged) or not isinstance(error, IllegalMove)
        reason = error if is_own or is_public else "it is no longer legal"
        return f"Move {self.kept + 1}, by {self.state.names[step.seat]}: {reason}"


class _DrawJournal(Journal):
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


def _record_draws(machine: Interpreter) -> Draws:
    machine.journal = journal = _DrawJournal()
    return journal.draws


def script_of(state: State) -> Script:
    root = executor_of(state).root
    if root.saved_as is None or "position" in root.saved_as:
        raise UsageError("this game's history does not reach back to its set-up")
    play, steps = new_executor(root), []
    opening = _record_draws(machine := play.machine(interpreted=True))
    play.begin(machine)
    for one in inputs_of(state):
        draws = _record_draws(machine := play.prepare(one, interpreted=True))
        if isinstance(one, Ran):
            steps.append(Step(one.text, one.seat, draws, is_run=True))
        elif not isinstance(one, Forced):
            assert play.decision
            text = wordings(machine, play.decision)[one.option].text
            steps.append(Step(text, one.player, draws, pattern=_patterns(machine, play.decision)[one.option]))
        play.take(one, machine)
    return Script(root.settings, {key: root.saved_as[key] for key in ("at", "given")}, opening, tuple(steps))


def play_again(script: Script, game: Game) -> Rerun:
    """The game under other rules, with the same draws where those can be made."""
    state, steps = _start(script, game), len(script.steps)
    for done, step in enumerate(script.steps):
        try:
            state = _take_step(state, step)
        except Error as error:
            return Rerun(state, done, steps, (step, error))
    return Rerun(state, steps, steps)


def _start(script: Script, game: Game) -> State:
    old = script.settings
    settings = Settings.checked(rulebook_of(game), old.players, old.seed, False, old.check_invariants, old.budget)

    def start(draws: Draws) -> State:
        forced = [{"force": stream, "names": names} for stream, names in draws.items()]
        return State(replay(root_from(rulebook_of(game), settings, {**script.start, "draws": forced}), ()))

    with suppress(Error):
        wanted = _possible(script.draws, game)
        return start(_made(wanted, start(wanted)))
    return start({})


def _take_step(before: State, step: Step) -> State:
    if not step.is_run and before.player != step.seat:
        if before.player is None:
            raise TurnOrderChanged("the game is now over by then")
        raise TurnOrderChanged(f"it is now {before.names[before.player]} who decides here")

    def take(draws: Draws) -> State:
        state = before.copy()
        for stream, names in draws.items():
            take_input(state, forcing(executor_of(state), stream, names))
        if step.is_run:
            state.run(step.text, seat=step.seat)
        else:
            state.play(_same_move(state, step))
        return state

    with suppress(Error):
        wanted = _possible(step.draws, before.game)
        return take(_made(wanted, take(wanted)))
    return take({})


def _possible(draws: Draws, game: Game) -> Draws:
    """The draws, without the pieces that are no longer in the game."""
    known = {design.name for design in rulebook_of(game).model.designs}
    return {stream: [one for one in names if isinstance(one, int) or one in known] for stream, names in draws.items()}


def _made(draws: Draws, after: State) -> Draws:
    """The draws, without those that the new rules did not make, which would otherwise stay queued."""
    left = [stream for stream, _ in executor_of(after).position.forced]
    return {stream: made for stream, names in draws.items() if (made := names[: len(names) - left.count(stream)])}


def _same_move(state: State, step: Step) -> Move | str:
    """A move that quotes an ability is still that move when the ability has been reworded."""
    executor = executor_of(state)
    patterns = _patterns(executor.machine(), executor.decision) if step.pattern and executor.decision else []
    return state.legal_moves()[patterns.index(step.pattern)] if step.pattern in patterns else step.text


def _patterns(machine: Machine, decision: Decision) -> list[str | None]:
    """For each legal move, its `Step.pattern`. One that quotes no ability needs none."""
    namer = Namer(machine, decision.player, decision.player)

    def starred(word: str | Shown) -> str | Shown:
        if isinstance(word, str) or word.type.kind is not Kind.ABILITY or word.value == NOTHING:
            return word
        clause, holder = ability_parts(word.value)
        of_slot = machine.model.clauses[clause].of_slot
        if not (namer.sees(word.watchers) and (of_slot or namer.sees(machine.knowers(holder)))):
            return word
        return f"{namer.place(holder) if of_slot else namer.piece(holder)} (*)"

    if decision.player == CHANCE:
        return [None] * len(decision.options)
    words = [tuple(map(starred, option.words)) for option in decision.options]
    options = tuple(option._replace(words=own) for option, own in zip(decision.options, words, strict=True))
    return [
        wording.text if own != option.words and words.count(own) == 1 else None
        for wording, option, own in zip(
            wordings(machine, decision._replace(options=options)), decision.options, words, strict=True
        )
    ]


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
            yield step.pattern or step.text
