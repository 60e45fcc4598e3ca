"""The one game that a server holds, whose view is on the screen, and all that the page can do to it."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from operator import and_
from pathlib import Path

from attrs import evolve

from boardrules import Error, Game, IllegalMove, State, UsageError
from boardrules.bots.names import NAMES
from boardrules.internals import executor_of, rulebook_of
from boardrules.play.kernels import fallback_note
from boardrules.tools.render.components import Components
from boardrules.tools.session import savefiles
from boardrules.tools.session.match import Match, any_seed, is_in_file, is_trained_file
from boardrules.tools.session.savefiles import HUMAN, Seating
from boardrules.tools.session.scripts import Rerun, play_again, script_of
from boardrules.tools.web import playtest
from boardrules.tools.web.exporting import export
from boardrules.tools.web.game_files import GameFiles, edited, same_rules
from boardrules.tools.web.training import Trainer


class Screen:
    def __init__(self, match: Match, shown: int | None = None) -> None:
        self._match = match
        self._people = match.seating.people
        self.shown = shown
        """The seat whose view is sent, or `None` while it is covered and only what is public is."""
        self.last = shown
        """Who had the screen before it was covered."""
        self._secrets_read = 0 if shown is None else self._secrets_told(shown)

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
        """Covers the screen if another person is to decide, unless there is nothing to hide.

        Someone who has been told a secret since their last decision keeps the screen until they cover it.
        """
        player = self._match.state.player
        if len(self._people) < 2:
            self.shown = self._people[0] if self._people else 0
        elif player in self._people and player != self.shown and not self._has_unread_secrets():
            self.show(None if self._has_secrets() else player)

    def _has_unread_secrets(self) -> bool:
        return self.shown is not None and self._secrets_told(self.shown) > self._secrets_read

    def note_read(self) -> None:
        """The person shown is making a move, so they have seen all that there is so far."""
        if len(self._people) > 1:
            self._secrets_read = self._secrets_told(self.seat())

    def _secrets_told(self, seat: int) -> int:
        """How many events a seat has been told of that some other has not, its own decisions apart."""
        state = self._match.state
        told = [
            Counter(event.text for event in state.log(one) if event.kind != "step" and event.name != "decided")
            for one in range(state.players)
        ]
        return (told[seat] - reduce(and_, told)).total()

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
        if decision and executor_of(state).machine().in_secret:
            return True
        known = [
            (evolve(state.view(seat), seat=0, prompt=None), [event.args for event in state.log(seat)])
            for seat in self._people
        ]
        return any(one != known[0] for one in known)


_MOST_BOT_MOVES = 20
_BRIEF_TRAINING = 0.1
"""In seconds. It is long enough to read what an earlier training left."""


class Host:
    def __init__(self, files: GameFiles, seating: Seating) -> None:
        self.files = files
        self._trainer = Trainer()
        self.players = tuple(dict.fromkeys((HUMAN, *NAMES, *seating.names)))
        """Who can take a seat: people and bots. A bot in a file must have been named on the command line."""
        self.match = _new_match(files.game, seating)
        self.screen = Screen(self.match)
        self.earlier: Match | None = None
        """The game that this one took the place of."""
        self._is_new = True
        """Whether this game was begun here from the files, and not opened or brought back."""
        self._changed()

    def _changed(self) -> None:
        self.stamp = secrets.token_hex(8)
        """Names the present page. An action that comes with another stamp is refused."""
        self.stuck = ""
        """Why a bot cannot go on."""
        self.learning = ""
        """What to say of a bot that cannot move until it has trained."""
        self._trainer.want(self.match.bots, self.match.game, self.match.state.players)
        self.reloaded: list[str] = []
        """The files whose edits have just been taken up."""
        self._rerun: Rerun | str | None = None
        self.screen.cover_if_needed()

    def _played(self) -> str:
        self._changed()
        try:
            if self.match.path:
                self.match.save()
        except UsageError as error:
            return f"The move was made, but {error}"
        return ""

    def _replace(self, match: Match, *told: str, is_new: bool = False) -> str:
        """The present game becomes the earlier one, and the one before that is saved."""
        if self.match.is_touched:
            if self.earlier and (path := _keep(self.earlier)):
                told += (f"The game before the last is saved in {path.resolve()}.",)
            self.earlier = self.match
        self.match, self.screen, self._is_new = match, Screen(match), is_new
        self._changed()
        return "\n".join(told)

    def play(self, index: int) -> str:
        moves = self.match.state.legal_moves()
        if not (self.screen.is_asked and 0 <= index < len(moves)):
            raise IllegalMove("that is not a move of the seat shown")
        self.screen.note_read()
        self.match.play(moves[index])
        return self._played()

    def play_bot(self) -> str:
        """One bot's moves in a row, so that people can follow."""
        if self._is_learning():
            return ""
        match, seat, stuck = self.match, self.match.state.player, ""
        try:
            for _ in range(_MOST_BOT_MOVES):
                if match.waits_for_bot and match.state.player == seat:
                    match.play_bot()
        except Error as error:
            stuck = f"{match.state.names[seat or 0]} cannot go on: {error}"
        told = self._played()
        self.stuck = stuck
        return told

    def _is_learning(self) -> bool:
        seat = self.match.state.player
        if seat is None or not self.match.waits_for_bot or self.match.seating.names[seat] != "expert":
            return False
        if (done := self._trainer.progress(_BRIEF_TRAINING)) is None:
            return False
        # Each new stamp can make a click come too late, so the figure moves in steps.
        if (learning := f"is learning the game: {int(done * 20) * 5}%") != self.learning:
            self.learning, self.stamp = learning, secrets.token_hex(8)
        return True

    def show(self, seat: int | None) -> str:
        self.screen.show(seat)
        self.stamp = secrets.token_hex(8)
        return ""

    @property
    def slowness(self) -> str:
        """Why bots think in Python in this game, if they do."""
        note = fallback_note(rulebook_of(self.match.game))
        return note.reason if note else ""

    def undo(self) -> str:
        self.match.undo()
        return self._played()

    def begin(self, seats: Sequence[str], called: Sequence[str], seed: int | None, options: Mapping[str, str]) -> str:
        if stranger := next((name for name in seats if name not in self.players), None):
            raise UsageError(f"`{stranger}` cannot take a seat")
        seating = Seating(tuple(seats), any_seed() if seed is None else seed, tuple(name.strip() for name in called))
        return self._replace(_new_match(self.files.choose(options), seating), is_new=True)

    def go_back(self) -> str:
        if self.earlier is None:
            raise IllegalMove("there is no earlier game")
        earlier, self.earlier = self.earlier, None
        return self._replace(earlier)

    def save(self) -> str:
        path = self.match.save()
        return f"Saved to {path.resolve()}, and it will be saved there after each move."

    def open(self, name: str, data: bytes) -> str:
        doubts: list[str] = []
        state, seating = savefiles.parse(data, name, doubts.append)
        seating = seating or Seating((HUMAN, *["random"] * (state.players - 1)), 0)
        # A save may be anyone's, and must not get a file run.
        if unknown := [one for one in seating.names if is_in_file(one) and one not in self.players]:
            doubts.append(f"`random` plays for `{unknown[0]}`, which was not named with `--seats`.")
        names = tuple("random" if one in unknown else one for one in seating.names)
        if trained := [one for one in names if is_trained_file(one) and one not in self.players]:
            doubts.append(f"`expert` plays for `{trained[0]}`, which was not named with `--seats`.")
        names = tuple("expert" if one in trained else one for one in names)
        match = Match(state, evolve(seating, names=names), None, trusted=True)
        match.check_playable()
        return self._replace(match, f"Opened {name}.", *doubts)

    def close(self) -> list[Path]:
        """Keeps the games that are under way, and gives their files."""
        self._trainer.stop()
        return [path for match in (self.earlier, self.match) if match and (path := _keep(match))]

    def run(self, text: str) -> str:
        self.match.run(text, self.screen.seat())
        return self._played() or "It ran."

    def fetch(self, piece: str, zone: str) -> str:
        told = playtest.fetch(self.match, self.screen.seat(), piece, zone)
        return self._played() or told

    def export(self, name: str) -> str:
        self.follow_files()
        if self.files.mistakes:
            raise UsageError("A scenario runs on the files, and they have mistakes. Mend those first.")
        if self.rerun:
            raise UsageError(
                "A scenario runs on the files, and this game has other rules. Replay it under theirs first."
            )
        path, command = export(self.match.state, name, self.files.folders(self.match.game))
        return f"Wrote {path}. To run it: {command}"

    def follow_files(self) -> None:
        """Takes up edited rules at once if the game so far is the same under them. If not, `rerun` offers to."""
        if not self.files.reload_if_saved():
            return
        self._changed()
        rerun, match = self.rerun, self.match
        if not isinstance(rerun, Rerun) or (not self._is_new and rerun.state.game.expansions != match.game.expansions):
            return
        if not match.moves_made or _trace_texts(rerun.state) == _trace_texts(match.state):
            self.match = Match(rerun.state, match.seating, match.path, trusted=True)
            self.match.unsaved = match.unsaved
            self.screen = Screen(self.match, self.screen.shown)
            self._changed()
            self.reloaded = edited(match.game, self.match.game) or ["the files"]

    @property
    def rerun(self) -> Rerun | str | None:
        """If the files' rules are not this game's: the game under them, or why there can be none."""
        game, own = self.files.game, self.match.game
        if self._rerun is None and own.name in self.files.titles and not same_rules(game, own):
            try:
                # Until someone has played, an edit to the default of an option is meant for this game too.
                follows_defaults = self._is_new and not self.match.is_touched
                game = game if follows_defaults else self.files.with_options_of(own)
                self._rerun = play_again(script_of(self.match.state), _named(game, self.match.seating))
            except Error as error:
                self._rerun = str(error)
        return self._rerun

    def replay(self) -> str:
        if not isinstance(rerun := self.rerun, Rerun):
            raise IllegalMove(rerun or "the rules have not changed")
        match = Match(rerun.state, self.match.seating, None, trusted=True)
        match.unsaved = True
        told = [f"Replayed {rerun.kept} of {rerun.steps} moves under the new rules."]
        if self.match.path:
            told.append(f"It is saved in {match.save_somewhere().resolve()}, and the earlier game keeps its file.")
        return self._replace(match, *told)


def _keep(match: Match) -> Path | None:
    """Saves a game that is under way, and gives its file if it has one."""
    return match.save_somewhere() if match.unsaved and match.is_touched and not match.state.is_over else match.path


def _named(game: Game, seating: Seating) -> Game:
    return Game(rulebook_of(game).with_names(seating.called)) if any(seating.called) else game


def _new_match(game: Game, seating: Seating) -> Match:
    return Match(game.start(len(seating.names), seed=seating.seed, check_invariants=True), seating, None, trusted=True)


def _trace_texts(state: State) -> list[str]:
    return [event.text for event in state.trace()]
