"""Writes the script of a play that meets a property's case: some pieces held, a condition met, an event reached."""

import random
from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from boardrules.engine.core.code import BODY
from boardrules.engine.state.machine import Watch
from boardrules.errors import RuleError
from boardrules.game import Game
from boardrules.internals import executor_of, history_of, play_index, rulebook_of
from boardrules.play.inputs import Forced, Input, Played, inputs
from boardrules.state import State
from boardrules.testing.choices import choices
from boardrules.testing.laws.referee import start_checked
from boardrules.testing.queries import heard_in, heard_so_far, hook_for
from boardrules.testing.strategies.gathering import Gatherer
from boardrules.testing.strategies.scripts import Scripted

_TRIED = 4
"""How many moves are tried at a decision, to see whether one sets the event off."""


@frozen(eq=False)
class Case:
    """What a strategy was asked for."""

    at: str | None
    given: str | None
    holding: Mapping[str, Sequence[str]]
    reaching: tuple[str, ...]
    where: Callable[[State], object] | None = None


class Director:
    """Steers the plays of one game toward a case."""

    def __init__(self, game: Game, case: Case) -> None:
        self._game, self._case, self._gatherer = game, case, Gatherer(game, case.holding)
        self.hooks = [hook_for(rulebook_of(game), phrase) for phrase in case.reaching]
        routines, events = rulebook_of(game).program(()).routines, {hook.event for hook in self.hooks}
        self._bodies = {(at, BODY) for at, routine in enumerate(routines) if routine.event in events}

    def start(self, players: int, seed: int) -> State:
        return start_checked(self._game, players, seed, self._case.at, self._case.given)

    def fits(self, state: State) -> bool:
        """Whether the seat that decides has the pieces, and the condition holds."""
        if state.player is None or not self._gatherer.is_done(state, state.player):
            return False
        return self._case.where is None or bool(self._case.where(state))

    def has_reached(self, state: State) -> bool:
        return not self.hooks or bool(heard_so_far(state, self.hooks))

    def script(self, players: int, seed: int, chooser: random.Random) -> tuple[list[Scripted], list[int] | None]:
        """A whole play, and after how many of its moves the case held. That is `None` if it ends in a broken law."""
        state, seat, script, met = self.start(players, seed), chooser.randrange(players), list[Scripted](), []
        reached = self.has_reached(state)
        executor_of(state).watch = Watch() if self.hooks else None
        while state.player is not None:
            met += [len(script)] * (reached and self.fits(state))
            offered, sought = choices(state), None if reached else self._reaching(state, chooser)
            after: State | None
            if sought is None and self._case.holding:
                after = self._gatherer.advanced(state.copy(), seat, chooser)
                *forced, played = inputs(history_of(after), history_of(state)) or []
                assert isinstance(played, Played)
                draws = tuple(one for one in forced if isinstance(one, Forced))
                script.append(Scripted(state.player, offered[played.option], played.option, draws))
                reached = reached or self._hears(state, (*draws, played))
            else:
                index = chooser.randrange(len(offered)) if sought is None else sought
                script.append(Scripted(state.player, offered[index], index))
                if (after := _after(state, index)) is None:
                    return script, None
                reached = reached or sought is not None or self._sets_off(state, index)
            state = after
        return script, met + [len(script)] * (reached and not self._case.holding and self._case.where is None)

    def _reaching(self, state: State, chooser: random.Random) -> int | None:
        count = len(state.legal_moves())
        return next(
            (one for one in chooser.sample(range(count), min(count, _TRIED)) if self._sets_off(state, one)), None
        )

    def _sets_off(self, state: State, index: int) -> bool:
        """The interpreter is slow, so it weighs the condition only if compiled play has run the event."""
        watch = executor_of(trial := state.copy()).watch = Watch()
        if _after(trial, index) is None or self._bodies.isdisjoint(watch.steps):
            return False
        return self._hears(state, [Played(index, state.player or 0)])

    def _hears(self, state: State, some: Sequence[Input]) -> bool:
        return bool(heard_in(executor_of(state).copy(), some, self.hooks))


def _after(state: State, index: int) -> State | None:
    after = state.copy()
    try:
        play_index(after, index)
    except RuleError:
        return None
    return after
