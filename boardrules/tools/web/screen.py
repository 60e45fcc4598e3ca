"""Whose view is on the screen."""

from functools import cached_property

from attrs import evolve

from boardrules import IllegalMove
from boardrules.internals import executor_of
from boardrules.tools.render.components import Components
from boardrules.tools.session.match import Match


class Screen:
    def __init__(self, match: Match, shown: int | None = None) -> None:
        self._match = match
        self._people = match.seating.people
        self.shown = shown
        """The seat whose view is sent, or `None` while it is covered and only what is public is."""
        self.last = shown
        """Who had the screen before it was covered."""

    @cached_property
    def components(self) -> Components:
        return Components(self._match.game, self._match.state.players)

    @property
    def is_asked(self) -> bool:
        return self.shown in self._people and self.shown == self._match.state.player

    def seat(self) -> int:
        if self.shown is None:
            raise IllegalMove("the hands are covered: uncover one first")
        return self.shown

    def cover_if_needed(self) -> None:
        """Covers the screen if another person is to decide, unless there is nothing to hide."""
        player = self._match.state.player
        if len(self._people) < 2:
            self.shown = self._people[0] if self._people else 0
        elif player in self._people and player != self.shown:
            self.show(None if self._has_secrets() else player)

    def show(self, seat: int | None) -> None:
        if (
            len(self._people) < 2
            or seat not in (None, self.last, self._match.state.player)
            or seat not in (None, *self._people)
        ):
            raise IllegalMove("that seat cannot be shown now")
        self.last = self.shown if seat is None and self.shown is not None else self.last
        self.shown = seat

    def _has_secrets(self) -> bool:
        state = self._match.state
        decision = executor_of(state).decision
        if decision and (decision.sealed or any(option.secret for option in decision.options)):
            return True
        known = [
            (evolve(state.view(seat), seat=0, prompt=None), [event.args for event in state.log(seat)])
            for seat in self._people
        ]
        return any(one != known[0] for one in known)
