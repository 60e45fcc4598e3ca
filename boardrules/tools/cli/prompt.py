"""The prompt of `boardrules play`: what each person is shown, and the moves and commands that they type."""

import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import groupby, takewhile
from operator import attrgetter
from os.path import expanduser
from pathlib import Path

from attrs import frozen
from rich.text import Text

from boardrules import IllegalMove, Move, State, StoryLine, UsageError
from boardrules.errors import nearest, quoted, suggest
from boardrules.tools.cli.board import Board
from boardrules.tools.cli.log import before_the_end, show_standings, show_story
from boardrules.tools.cli.terminal import Terminal, counted, words
from boardrules.tools.render.components import Components
from boardrules.tools.render.plain_text import facts
from boardrules.tools.render.table import table_of
from boardrules.tools.session.match import Match

_GROUPED_FROM = 10
_MOST_LINES = 24
_LEVELS_OF_NEWS = 3


@frozen
class MenuItem:
    number: int
    move: Move
    parts: tuple[str, ...]
    """The move's label in parts: the words before the last thing that it names, and the rest."""


def menu(state: State) -> list[MenuItem]:
    return [MenuItem(number, move, _parts(move)) for number, move in enumerate(state.legal_moves(), 1)]


def _parts(move: Move) -> tuple[str, ...]:
    at = move.label.rfind(f" {move.args[-1]}") + 1 if move.args else 0
    return move.label[:at], move.label[at:]


def matching(items: Sequence[MenuItem], typed: str) -> list[MenuItem]:
    """The move with this number or text, or else all that have its words in order. Whole words win over parts."""
    if typed.isdecimal():
        return [item for item in items if str(item.number) == typed.lstrip("0")]
    wanted = _words(typed)
    if same := [item for item in items if is_text_of(item.move, typed)]:
        return same
    # What is on the screen comes first, so that words of a label never play a move that is shown otherwise.
    for written in (attrgetter("label"), attrgetter("text")):
        if found := [item for item in items if wanted and _has(_words(written(item.move)), wanted)]:
            return [item for item in found if set(wanted) <= set(_words(written(item.move)))] or found
    return []


def is_text_of(move: Move, typed: str) -> bool:
    return typed.casefold().split() in (move.label.casefold().split(), move.text.casefold().split())


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _has(found: Sequence[str], wanted: Sequence[str]) -> bool:
    rest = iter(found)
    return all(any(one == word if word.isdecimal() else one.startswith(word) for one in rest) for word in wanted)


def show_moves(terminal: Terminal, moves: Sequence[MenuItem], whole: bool = False) -> None:
    """A long list is packed, with moves that start alike on one line. Unless `whole`, it is also cut short."""
    digits = len(str(moves[-1].number))
    if len(moves) < _GROUPED_FROM:
        for item in moves:
            terminal.hang(words(f"  {item.number:>{digits}}) ", "bold yellow"), words(item.move.label))
        return
    lines = [line for _, alike in groupby(moves, _kind) for line in _packed(list(alike), terminal)]
    cut = not whole and len(lines) > _MOST_LINES
    for line in lines[: _MOST_LINES - 5] if cut else lines:
        terminal.print(line, soft_wrap=True)
    if cut:
        # The moves that end a turn or a choice tend to come last.
        terminal.say(f"  ... {len(moves)} moves in all: type some words to narrow them, or `moves` for all", "dim")
        for line in lines[-4:]:
            terminal.print(line, soft_wrap=True)


def _kind(item: MenuItem) -> object:
    return item.move.action, item.move.args[:-1]


def _packed(items: Sequence[MenuItem], terminal: Terminal) -> list[Text]:
    """The parts that all these moves start with are written once."""
    columns = zip(*(item.parts[:-1] for item in items), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns))) if len(items) > 1 else 0
    rests = (Text.assemble((f"{item.number}) ", "bold yellow"), words("".join(item.parts[shared:]))) for item in items)
    return terminal.flow(words(f"  {''.join(items[0].parts[:shared])}".rstrip()), rests)


_HELP = """\
  3            plays move 3; Enter alone plays the only move
  some words   play the one move that has them, or list all that do
  moves        lists every move
  table        shows the table again; `table all` cuts nothing short
  look NAME    gives the text of any piece
  log          tells all that you have seen
  undo         takes back the last decision that a person made
  save [FILE]  saves, and goes on saving there after each move
  quit         saves and leaves
  Write / before a command if a move has the same words."""
_WITHIN_AN_EFFECT = {"choose", "accept", "decline", "done", "pay"}
# The second code also wipes the lines that have scrolled away.
_WIPE = "\x1b[H\x1b[2J\x1b[3J"


def _common(told: Sequence[StoryLine], story: Sequence[StoryLine]) -> Sequence[StoryLine]:
    """What has been told and still stands, after a move was taken back."""
    return story if len(told) >= len(story) else told


def _is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


class Prompt:
    """Plays a match with the people at the terminal. With `cover`, the screen is wiped between them."""

    def __init__(self, match: Match, cover: bool) -> None:
        self._match = match
        self._state = match.state
        self._terminal = Terminal()
        self._live = _is_interactive()
        self._covers = cover and self._live and len(match.seating.people) > 1
        self._viewer: int | None = None
        self._told = {seat: self._old_news(seat) for seat in match.seating.people}
        self._redraw = True
        self._turns = 0
        self._components = Components(match.game, match.state.players)
        self._board = Board(self._terminal, self._components.faces)
        self._commands: dict[str, Callable[[int, str], object]] = {
            "help": lambda seat, rest: self._terminal.say(_HELP),
            "moves": lambda seat, rest: show_moves(self._terminal, menu(self._state), whole=True),
            "table": lambda seat, rest: self._show(seat, table=True, whole=bool(rest)),
            "look": lambda seat, rest: self._look(rest),
            "log": lambda seat, rest: show_story(self._terminal, self._state.story(seat)),
            "save": lambda seat, rest: self._save(rest),
        }
        self._clear_history: Callable[[], None] = lambda: None
        if self._live:
            # Importing it gives `input` line editing.
            with suppress(ImportError):
                self._clear_history = getattr(import_module("readline"), "clear_history", self._clear_history)

    @property
    def _moves(self) -> Sequence[Move]:
        return self._state.legal_moves()

    def run(self) -> None:
        """Plays to the end. Raises `EOFError` if the player leaves before that."""
        while True:
            self._match.play_bots()
            if (seat := self._state.player) is None:
                break
            if self._match.path and self._match.unsaved:
                self._attempt(self._match.save)
            if seat == self._viewer or self._hand_over(seat):
                self._decide(seat)
        self.show_last_events()
        self._terminal.say()
        show_standings(self._terminal, self._state, self._match.seating.names)

    def show_last_events(self) -> None:
        """What has happened since the last decision."""
        if not self._told:
            show_story(self._terminal, before_the_end(self._state, None), levels=_LEVELS_OF_NEWS)
        else:
            self._tell_news(self._match.seating.people[0] if self._viewer is None else self._viewer)

    def _old_news(self, seat: int) -> Sequence[StoryLine]:
        """The story up to the seat's last move, or else the set-up: the table shows that better."""
        story = before_the_end(self._state, seat)
        moves = [at for at, line in enumerate(story) if line.kind == "move"]
        own = [at for at in moves if story[at].seat == seat]
        return story[: own[-1] if own else moves[0] if moves else len(story)]

    def _tell_news(self, seat: int) -> None:
        story = before_the_end(self._state, seat)
        show_story(self._terminal, story, self._told[seat], _LEVELS_OF_NEWS)
        self._told[seat] = story

    def _hand_over(self, seat: int) -> bool:
        """Returns false if the last person took their move back instead."""
        if self._covers:
            if self._viewer is not None:
                self._tell_news(self._viewer)
                while typed := self._read(
                    f"{self._state.names[seat]} is next. Enter covers the screen (or undo, quit): "
                ):
                    if typed.casefold() == "undo" and self._attempt(self._undo):
                        return False
                self._terminal.file.write(_WIPE)
                # Earlier lines would tell the next person what the last one chose.
                self._clear_history()
            while self._read(f"{self._state.names[seat]}, press Enter when only you can see: "):
                pass
        self._viewer, self._redraw = seat, True
        return True

    def _read(self, prompt: str) -> str:
        if sys.stdin is None:
            raise EOFError
        typed = input(prompt).strip()
        if not self._live:
            self._terminal.say(typed)
        if typed.casefold() in ("quit", "q", "exit", "/quit") and not self._is_move(typed):
            raise EOFError
        return typed

    def _is_move(self, typed: str) -> bool:
        return any(is_text_of(move, typed) for move in self._moves)

    def _decide(self, seat: int) -> None:
        self._tell_news(seat)
        turns = sum(event.kind == "turn" for event in self._state.log(seat))
        follows_on = all(move.action in _WITHIN_AN_EFFECT for move in self._moves)
        self._show(seat, table=self._redraw or not follows_on or turns != self._turns)
        self._turns = turns
        self._redraw = False
        while not self._answer(seat, self._read(f"{self._state.names[seat]}> ")):
            pass

    def _show(self, seat: int, table: bool, whole: bool = False) -> None:
        view = self._state.view(seat)
        if table:
            self._terminal.say()
            self._board = Board(self._terminal, self._components.faces, whole)
            drawn = table_of(self._components, self._state, view)
            self._board.draw(drawn, self._match.seating.names, self._state.names, self._state.headings)
        self._board.describe(argument for move in self._moves for argument in move.args)
        self._terminal.say()
        self._terminal.hang(words(f"{self._state.names[seat]} - ", "bold yellow"), words(view.prompt, "bold"))
        show_moves(self._terminal, menu(self._state))

    def _answer(self, seat: int, typed: str) -> bool:
        """Returns whether the game has changed."""
        first, _, rest = typed.removeprefix("/").partition(" ")
        command = "" if self._is_move(typed) else "help" if first == "?" else first.casefold()
        if command == "undo":
            return self._attempt(self._undo)
        if command in self._commands:
            self._attempt(lambda: self._commands[command](seat, rest.strip()))
            return False
        found = matching(menu(self._state), typed or ("1" if len(self._moves) == 1 else ""))
        if len(found) == 1:
            self._match.play(found[0].move)
        elif found:
            self._terminal.say(f"{len(found)} moves have those words:")
            show_moves(self._terminal, found, whole=True)
        else:
            close = nearest(typed, [*(move.label for move in self._moves), *self._commands, "undo", "quit"], 3)
            advice = f"type a number from 1 to {len(self._moves)}, some words of a move, or `help`"
            self._terminal.say(f"No such move: {f'did you mean {quoted(close)}?' if close else advice}", "red")
        return len(found) == 1

    def _attempt(self, request: Callable[[], object]) -> bool:
        try:
            request()
        except (IllegalMove, UsageError) as refusal:
            self._terminal.say(f"Not done: {refusal}", "red")
            return False
        return True

    def _undo(self) -> None:
        self._match.undo()
        self._told = {seat: _common(told, self._state.story(seat)) for seat, told in self._told.items()}
        self._redraw = True
        self._terminal.say("Taken back.")

    def _save(self, name: str) -> None:
        if not name.isprintable():
            raise UsageError("a file's name cannot have control characters")
        self._terminal.say(f"Saved to {self._match.save(Path(expanduser(name)) if name else None)}")

    def _look(self, name: str) -> None:
        designs = self._match.game.pieces
        found = [design for design in designs if name.casefold() in design.name.casefold()]
        if not (name and found):
            raise UsageError(f"name a piece: {suggest(name, (design.name for design in designs))}")
        for design in found:
            self._terminal.say(f"{design.name} ({design.type}, {counted(design.copies, 'piece')})", "bold")
            self._terminal.hang(
                words("  "), words(", ".join(facts(self._components.faces[design.name].fields)), "green")
            )
            for line in design.text.splitlines():
                self._terminal.say(f"  {line}")
