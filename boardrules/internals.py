"""What the package's own tools may know of a `Game` or a `State`. It is not public, and can change in any release.

This is the one module that reads their private members, so that the public classes need none for the tools' sake.
"""

from boardrules.game import Game
from boardrules.play.history import Executor, History, Input
from boardrules.play.rulebook import Rulebook
from boardrules.state import State


def rulebook_of(game: Game) -> Rulebook:
    return game._rulebook


def executor_of(state: State) -> Executor:
    """The executor that holds the state's position. A fault or an undo replaces it, so do not keep it across moves."""
    return state._executor


def history_of(state: State) -> History:
    """Two states are at the same point of the same game if their histories are the same object."""
    return state._history


def inputs_of(state: State) -> list[Input]:
    """The moves, texts and forced draws since the state's checkpoint, in order."""
    return state._inputs()


def take_input(state: State, one: Input) -> None:
    """Advances a state by an input that is known to be legal, without putting any move into words."""
    state._take(one)
