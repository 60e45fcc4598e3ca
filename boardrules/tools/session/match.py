"""A game being played: which people and bots sit where, what can be undone, and where it is kept."""

import runpy
import secrets
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import cast

from boardrules import CHANCE, Event, IllegalMove, Move, State, UsageError
from boardrules.bots import Bot, ask, bot_named
from boardrules.errors import suggest
from boardrules.tools.session import savefiles
from boardrules.tools.session.savefiles import HUMAN, Seating


def is_in_file(name: str) -> bool:
    return not is_trained_file(name) and (".py:" in name or name.endswith(".py"))


def is_trained_file(name: str) -> bool:
    return name.startswith("expert:")


def load_bot(name: str, *others: str) -> Bot:
    """This may run a file, so the name must be one that the user typed. `others` are as for `bot_named`."""
    if not is_in_file(name):
        return bot_named(name, *others)
    if name.endswith(".py"):
        raise UsageError(f"say which bot in `{name}`, as in `{name}:my_bot`")
    file, _, wanted = name.rpartition(":")
    if not Path(file).is_file():
        raise UsageError(f"there is no file `{file}` to take the bot `{wanted}` from")
    # Since no worker could import it by this name, its code is sent to them.
    defined = runpy.run_path(file, run_name="boardrules_own_bots")
    found = defined.get(wanted)
    if not callable(found):
        known = [key for key, value in defined.items() if callable(value) and not key.startswith("_")]
        raise UsageError(f"`{file}` has no bot named `{wanted}`: {suggest(wanted, known)}")
    return cast(Bot, found() if isinstance(found, type) else found)


def load_bots(names: Iterable[str]) -> list[tuple[str, Bot]]:
    """Each name with its bot, as a `Plan` takes them."""
    listed = list(names)
    bots = {name: load_bot(name) for name in dict.fromkeys(listed)}
    return [(name, bots[name]) for name in listed]


def _seated(name: str, trusted: bool) -> Bot:
    try:
        return load_bot(name, HUMAN)
    except UsageError as error:
        if trusted or not is_trained_file(name):
            raise
        raise UsageError(f"this save seats `{name}`, and `--seats` can name another bot: {error}") from None


def any_seed() -> int:
    """A seed that is picked for the user is short enough to type again."""
    return secrets.randbelow(1_000_000)


class Match:
    def __init__(self, state: State, seating: Seating, path: Path | None, *, trusted: bool) -> None:
        """`trusted` says that the user named the seats. A save, which may be anyone's, must not get a file run."""
        if not trusted and (own := next(filter(is_in_file, seating.names), None)):
            raise UsageError(f"this save's bot `{own}` is code in a file: to run it, name it again with `--seats`")
        self.state = seating.named(state)
        self.game = self.state.game
        self.seating = seating
        self.path = path
        self.unsaved = False
        self._bots = {seat: _seated(name, trusted) for seat, name in enumerate(seating.names) if name != HUMAN}
        self.moves_made = len(self._moves())

    @property
    def bots(self) -> list[Bot]:
        return list(self._bots.values())

    def _moves(self) -> list[Event]:
        seats = range(self.state.players)
        return [event for event in self.state.trace() if event.name in ("decided", "run") and event.seat in seats]

    def _last_by_hand(self) -> Event | None:
        people = self.seating.people
        return next((one for one in reversed(self._moves()) if one.name == "run" or one.seat in people), None)

    @property
    def is_touched(self) -> bool:
        """Whether a person has done anything. Until then, the seed gives the same game again."""
        return self._last_by_hand() is not None

    def play(self, move: Move) -> None:
        self.unsaved = True
        self.state.play(move)
        self.moves_made += 1

    def run(self, text: str, seat: int) -> None:
        self.state.run(text, seat=seat)
        self.moves_made, self.unsaved = self.moves_made + 1, True

    @property
    def waits_for_bot(self) -> bool:
        return self.state.player in self._bots

    def play_bot(self) -> None:
        assert self.state.player is not None
        self.play(ask(self._bots[self.state.player], self.state, self.seating.seed, self.moves_made))

    def play_bots(self) -> None:
        """Goes on until a person must decide, or the game is over."""
        while self.waits_for_bot:
            self.play_bot()
        self.check_playable()

    def check_playable(self) -> None:
        if self.state.player == CHANCE:
            raise UsageError("this save leaves chance to a program, so it cannot be played here")

    def undo(self) -> None:
        """Takes back the last decision that a person made, or rule text that one ran, and all since."""
        last = self._last_by_hand()
        if last is None:
            raise IllegalMove("there is no decision to take back")
        self.state.undo(seat=last.seat, fair=len(self.seating.people) > 1 and last.name == "decided")
        self.moves_made, self.unsaved = len(self._moves()), True

    def save(self, path: Path | None = None) -> Path:
        """Saves to its own file, or from now on to another."""
        path = path or self.path or savefiles.unused(Path(), self.game.name)
        if path != self.path and savefiles.is_taken(path):
            raise UsageError(f"`{path}` exists already: choose another name")
        savefiles.write(path, self.state, self.seating)
        self.path, self.unsaved = path, False
        return path

    def save_somewhere(self) -> Path:
        """Falls back on the temporary folder. It is for leaving, when nobody can be asked for a better place."""
        try:
            return self.save()
        except UsageError:
            return self.save(savefiles.unused(Path(tempfile.gettempdir()), self.game.name))
