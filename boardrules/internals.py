"""What the package's own tools may know of a `Game` or a `State`. It is not public, and can change in any release.

This is the one module that reads their private members, so that the public classes need none for the tools' sake.
"""

from collections.abc import Sequence

from attrs import evolve

from boardrules.engine.core.code import Ask, Asking, Instruction
from boardrules.engine.core.types import Datum, Type
from boardrules.engine.describe.decisions import Option
from boardrules.engine.describe.snapshots import forced_name
from boardrules.engine.describe.views import ViewBuilder
from boardrules.engine.state.layout import Layout
from boardrules.engine.state.machine import Watch
from boardrules.engine.state.position import Position
from boardrules.game import Game
from boardrules.moves import Move
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import Executor, faults, replay
from boardrules.play.inputs import Forced, History, Input, Played
from boardrules.play.rulebook import Rulebook
from boardrules.state import State
from boardrules.views import View


def rulebook_of(game: Game) -> Rulebook:
    return game._rulebook


def executor_of(state: State) -> Executor:
    """The executor that holds the state's position. A fault or an undo replaces it, so do not keep it across moves."""
    return state._executor


def position_of(state: State) -> Position:
    return state._executor.position


def layout_of(state: State) -> Layout:
    return state._executor.root.rulebook.layouts[state.players]


def history_of(state: State) -> History:
    """Two states are at the same point of the same game if their histories are the same object."""
    return state._history


def inputs_of(state: State) -> list[Input]:
    """The moves, texts and forced draws since the state's checkpoint, in order."""
    return state._inputs()


def take_input(state: State, one: Input) -> None:
    """Advances a state by an input that is known to be legal, without putting any move into words."""
    state._take(one)


def play_index(state: State, index: int, draws: Sequence[Forced] = ()) -> None:
    """Plays `legal_moves()[index]` without putting any move into words, after queueing any draws for it."""
    assert state.player is not None
    for one in draws:
        state._take(one)
    state._take(Played(index, state.player))


def start_with_draws(root: Checkpoint, draws: Sequence[Forced], watch: Watch | None = None) -> State:
    """Starts a game from a new checkpoint. Unlike `State.force`, it can decide the draws of set-up."""
    if draws:
        root.position.forced += tuple((one.stream, value) for one in draws for value in one.values)
        saved = [{"force": one.stream, "names": draw_names(root.rulebook, one)} for one in draws]
        root = evolve(root, saved_as={**(root.saved_as or {}), "draws": saved})
    return State(replay(root, (), watch))


def draw_names(rulebook: Rulebook, draws: Forced) -> list[str]:
    """The pieces or faces of some forced draws, as `State.force` takes them."""
    return [str(forced_name(rulebook.model, draws.stream, value)) for value in draws.values]


def raw_value(state: State, text: str, type: Type, seat: int) -> Datum:
    """Like `State.evaluate`, but for a given type, and in the engine's own form: a piece is its number."""
    machine = state._executor.machine()
    with faults(machine):
        return machine.work_out(state._executor.root.rulebook.value(text, type)[0], seat)


def public_view(state: State) -> View:
    """What someone with no seat sees."""
    machine = state._executor.machine()
    return ViewBuilder(machine, machine.layout.seats).view(state._executor.decision)


def in_force(state: State, observer: int) -> tuple[str, ...]:
    """A sentence for each of `view.lasting`."""
    return state._narrated().in_force(observer) if state._executor.position.lasting else ()


def with_names(state: State, names: Sequence[str]) -> State:
    """The same game, in whose prompts, labels and story the players have other names."""
    root = state._executor.root
    root = evolve(root, rulebook=root.rulebook.with_names(names), revisited=type(root.revisited)())
    return State(replay(root, state._inputs()), state._history)


def is_taken_from(move: Move, moves: Sequence[Move]) -> bool:
    """Whether a move came from this very result of `legal_moves`. Unlike `in`, it puts no move into words."""
    return move._moves is moves


def paused_at(executor: Executor) -> tuple[int, int]:
    """The routine, and the position in its code, of the instruction that waits for a move."""
    top = executor.position.stack[-1]
    return top.routine, top.pc


def call_stack(executor: Executor) -> tuple[tuple[int, int], ...]:
    """Like `paused_at`, for every paused frame, outermost first."""
    return tuple([(frame.routine, frame.pc) for frame in executor.position.stack])


def waiting_instruction(executor: Executor) -> Instruction:
    routine, pc = paused_at(executor)
    return executor.program.routines[routine].code[pc]


def is_within_an_effect(state: State) -> bool:
    """Whether the pending decision is a part of something under way, and not a turn's choice of an action."""
    waiting = waiting_instruction(state._executor)
    return not isinstance(waiting, Ask) or waiting.mode is Asking.EFFECT


def move_keys(executor: Executor) -> list[Datum]:
    """The engine's key for each legal move, in the same form whichever executor found them."""
    keys = executor.keys
    return keys if isinstance(keys, list) else [key.key if isinstance(key, Option) else key for key in keys]
