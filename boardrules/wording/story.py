"""Replays a game with a narrator, and arranges its notes as one observer's story."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise, zip_longest

from attrs import Factory, define

from boardrules.effects import nodes as e
from boardrules.engine.core.types import NOTHING
from boardrules.play.checkpoints import Checkpoint, PriorStory
from boardrules.play.executors import Executor, InterpretedExecutor, faults
from boardrules.play.inputs import History, inputs
from boardrules.stories import LineKind, StoryLine
from boardrules.wording.changes import Movement
from boardrules.wording.ending import ending
from boardrules.wording.english import a, capitalised, listed, sentence, tallied, tallies
from boardrules.wording.narrator import UNNAMED, Narrator, Note, Notes, Telling
from boardrules.wording.speaker import Speaker, seat_names

_DEEPEST = 40
"""Details are folded no deeper, however long a chain of effects is."""


class StoryReplay:
    """A narrated replay. What it tells never changes: going further makes a new one."""

    def __init__(self, root: Checkpoint) -> None:
        self._executor, self._notes = InterpretedExecutor(root, root.position.copy(), root.texts), Notes()
        self._history: History = None
        self._told: dict[int, tuple[StoryLine, ...]] = {}
        self._executor.begin(Narrator(self._executor, self._notes))

    def up_to(self, history: History) -> "StoryReplay":
        some = inputs(history, self._history)
        if some is None:
            return StoryReplay(self._executor.root).up_to(history)
        if not some:
            return self
        further: StoryReplay = copy(self)
        executor, notes = self._executor.copy(), self._notes.copy()
        for one in some:
            executor.prepare(one)
            executor.take(one, Narrator(executor, notes))
        further._executor, further._notes, further._history, further._told = executor, notes, history, {}
        return further

    def story(self, observer: int) -> tuple[StoryLine, ...]:
        """The observer after the last seat is the public."""
        if observer not in self._told:
            self._told[observer] = self._earlier(observer).lines + told(self._executor, self._notes, observer)
        return self._told[observer]

    def in_force(self, observer: int) -> tuple[str, ...]:
        """A sentence for each lasting hook. One from before the history starts has only its rule text."""
        play, known = self._executor, self._lasting(observer)
        names = seat_names(play.root.rulebook, play.root.settings.players)
        return tuple(
            known.get(one.serial)
            or f"In force{f' for {names[one.seat]}' * (one.seat != NOTHING)}: {play.program.hooks[one.hook].text}"
            for one in play.position.lasting
        )

    def so_far(self, observer: int) -> PriorStory:
        """What a resample for a seat goes on from. It tells the ending itself."""
        names = seat_names(self._executor.root.rulebook, self._executor.root.settings.players)
        lines = _Arranger(self._notes.all, observer, names).lines()
        return PriorStory((*self._earlier(observer).lines, *lines), self._lasting(observer))

    def _lasting(self, observer: int) -> dict[int, str]:
        own = {serial: sentence(str(tellings[observer])) for serial, tellings in self._notes.lasting.items()}
        return {**self._earlier(observer).lasting, **own}

    def _earlier(self, observer: int) -> PriorStory:
        earlier = self._executor.root.earlier
        return earlier.story() if earlier and earlier.seat == observer else PriorStory((), {})


def told(play: Executor, notes: Notes, observer: int) -> tuple[StoryLine, ...]:
    rulebook = play.root.rulebook
    lines = _Arranger(notes.all, observer, seat_names(rulebook, play.root.settings.players)).lines()
    if play.player is None:
        with faults(machine := play.machine(interpreted=True)):
            lines += ending(Speaker(rulebook, machine, observer), notes.all, observer)
    return tuple(lines)


@define
class _Branch:
    note: Note
    telling: str | Movement
    parts: list["_Branch"] = Factory(list)
    times: int = 1
    pieces: tuple[str, ...] = ()
    """Those of the steps with one stem that it stands for."""

    def done_to(self) -> tuple[str, ...]:
        stem, telling = self.note.stem, self.telling
        is_whole = stem and self.note.kind == "step" and isinstance(telling, str) and telling.startswith(stem)
        return self.pieces or ((str(telling).removeprefix(stem),) if is_whole else ())

    def walk(self) -> Iterator["_Branch"]:
        yield self
        for part in self.parts:
            yield from part.walk()


class _Arranger:
    def __init__(self, notes: Sequence[Note], observer: int, names: Sequence[str]) -> None:
        self._notes, self._observer, self._names = notes, observer, names
        self._children: dict[int, list[int]] = defaultdict(list)
        depths = {NOTHING: 0}
        for index, note in enumerate(notes):
            cause = note.cause
            while depths.get(cause, 0) >= _DEEPEST:
                cause = notes[cause].cause
            depths[index] = depths.get(cause, 0) + 1
            self._children[cause].append(index)

    def lines(self) -> list[StoryLine]:
        branches, lines = self._under(NOTHING), list[StoryLine]()
        # The set-up is folded under its heading, since the table shows it better.
        second = next((at for at, one in enumerate(branches) if at and one.note.kind == "phase"), 0)
        if second and branches[0].note.kind == "phase" and not any(map(_is_play, branches[:second])):
            branches[0].parts, branches[1:second] = branches[1:second], []
        for branch in branches:
            lines.append(self._line(branch, outermost=True))
            lines += [self._line(inner, outermost=True) for inner in _announced(branch)]
        return lines

    def _under(self, cause: int) -> list[_Branch]:
        """What a note led to. What follows a move, up to its action, is a part of that move."""
        found: list[_Branch] = []
        move: _Branch | None = None
        for index in self._children.get(cause, ()):
            note = self._notes[index]
            branches = self._branches(index)
            if move and note.kind == "action" and note.seat == move.note.seat:
                is_plain = not note.worded or not note.tellings[self._observer]
                move.parts += self._under(index) if is_plain else branches[0].parts
                move.telling, move = move.telling if is_plain else branches[0].telling, None
            elif move and note.kind not in ("move", "turn", "phase"):
                move.parts += branches
            else:
                found += branches
                move = branches[0] if note.kind == "move" else None
        return _merged(found)

    def _branches(self, index: int) -> list[_Branch]:
        note = self._notes[index]
        telling = note.tellings[self._observer]
        parts = self._under(index) if index in self._children else []
        if telling is None:
            return parts
        if note.kind == "phase" and self._is_in_a_turn(note):
            return parts
        if note.kind == "phase":
            # A phase that is over, in which nothing happened, needs no heading.
            return [_Branch(note, telling), *parts] if parts or self._is_latest(index) else []
        if note.kind == "step" and not note.worded and [part.note.kind for part in parts] in ([], ["counter"]):
            return parts
        if note.kind == "step" and not note.worded and [part.note.kind for part in parts] == ["choice"]:
            return parts
        return [_Branch(note, telling, parts)]

    def _is_in_a_turn(self, note: Note) -> bool:
        while note.cause != NOTHING and note.kind == "phase":
            note = self._notes[note.cause]
        return note.kind == "turn"

    def _phase_of(self, note: Note) -> Telling:
        """The heading that it comes straight under, if any."""
        cause = self._notes[note.cause] if note.cause != NOTHING else None
        return cause.tellings[self._observer] if cause and cause.kind == "phase" else None

    def _is_latest(self, phase: int) -> bool:
        later = (note for note in self._notes[phase + 1 :] if note.kind == "phase")
        return not any(note.cause < phase for note in later)

    def _line(self, branch: _Branch, outermost: bool = False) -> StoryLine:
        note, text = branch.note, str(branch.telling)
        kinds: dict[str, LineKind] = {"phase": "heading", "move": "move", "pick": "move", "choice": "move"}
        kind = kinds.get(note.kind, "event")
        if outermost and branch.parts and kind != "heading":
            text = text.removesuffix(".") + self._outcome(branch)
        elif outermost and note.points:
            text = text if note.points[2] in (UNNAMED, self._phase_of(note)) else f"{note.points[2]}: {text}"
        text += f" ({branch.times} times)" * (branch.times > 1)
        details = tuple(self._line(part) for part in _without_echoes(_merged(branch.parts)))
        text, seat = capitalised(text) if kind == "heading" else sentence(text), None if note.seat < 0 else note.seat
        if note.doubt >> self._observer & 1 or not note.why:
            return StoryLine(text, kind, seat, details)
        return StoryLine(text, kind, seat, details, _quoted(note.why), note.source)

    def _outcome(self, branch: _Branch) -> str:
        """What its details come to, as in ` (gains Ace and 2 coins; scores 3)`."""
        note = branch.note
        has_steps = note.kind == "step" and any(part.note.kind == "step" for part in branch.parts)
        is_summed_up = has_steps and note.seat != NOTHING and not note.announced
        parts = [*(_gains_and_losses(branch) if is_summed_up else ()), self._points(branch)]
        return f" ({'; '.join(filter(None, parts))})" if any(parts) else ""

    def _points(self, branch: _Branch) -> str:
        totals: Counter[int] = Counter()
        for points in filter(None, (one.note.points for one in branch.walk())):
            totals[points[0]] += points[1]
        parts = [
            f"{self._names[seat]} " * (seat != branch.note.seat) + f"{'scores' if total > 0 else 'loses'} {abs(total)}"
            for seat, total in totals.items()
            if total
        ]
        return ", ".join(parts)


def _gains_and_losses(branch: _Branch) -> Iterator[str]:
    """Those of the player who acts. A counter is told by its net change, and a piece unless the line names it."""
    seat, counters = branch.note.seat, Counter[tuple[str, str]]()
    pieces: dict[int, list[str]] = {1: [], -1: []}
    for one in branch.walk():
        if (moved := one.note.transfer) and seat in (moved.giver, moved.taker):
            sign = 1 if moved.taker == seat else -1
            counters[moved.names] += sign * moved.amount
            names = one.telling.pieces if isinstance(one.telling, Movement) else ()
            pieces[sign] += (_as(moved.nouns[sign > 0], name) for name in names if name not in str(branch.telling))
    for sign, verb in ((1, "gains"), (-1, "loses")):
        amounts = [f"{abs(net)} {names[abs(net) > 1]}" for names, net in counters.items() if net * sign > 0]
        if things := [*tallies(pieces[sign]), *amounts]:
            yield f"{verb} {listed(things)}"


def _as(noun: str, piece: str) -> str:
    """A piece that goes by its type takes its zone's noun instead: `a red cube` among debts is `a red debt`."""
    article, *words = piece.split()
    return a(" ".join((*words[:-1], noun))) if noun and words and article in ("a", "an") else piece


def _is_told_again(earlier: _Branch, later: _Branch) -> bool:
    """Whether a piece only went to a tray, and the author's next line names it."""
    moved = earlier.telling
    if not (isinstance(moved, Movement) and moved.manner == "passing"):
        return False
    return later.note.worded and all(one in str(later.telling) for one in moved.pieces)


def _without_echoes(details: Sequence[_Branch]) -> Iterator[_Branch]:
    """A pick of where to move a piece is left out before the line in which that piece goes there."""
    for one, after in zip_longest(details, details[1:]):
        moved = after.telling if after and isinstance(after.telling, Movement) else None
        if not (one.note.kind == "pick" and moved and f" moves {moved.pieces[0]} to " in str(one.telling)):
            yield one


def _quoted(statement: e.Effect) -> str:
    return str(statement).partition("\n")[0].removesuffix(":")


def _is_play(branch: _Branch) -> bool:
    return any(one.note.kind in ("move", "pick", "choice") for one in branch.walk())


def _announced(branch: _Branch) -> Iterator[_Branch]:
    """The key moments among a line's details, which are told after it as well."""
    return (_Branch(one.note, one.telling) for one in _key_moments(branch, branch.note))


def _key_moments(branch: _Branch, line: Note) -> Iterator[_Branch]:
    for before, part in pairwise((branch, *branch.parts)):
        note, moved = part.note, isinstance(part.telling, Movement)
        is_answer = line.kind == "move" and note.kind == "choice" and note.seat != line.seat
        is_picked = branch.note.announced and before.note.kind in ("pick", "choice") and moved
        is_gone = isinstance(part.telling, Movement) and not part.telling.goal
        # What the game itself does has no move to tell how it came out.
        is_result = (
            line.kind == "step" and line.seat == NOTHING and (note.reveals or is_gone or (moved and note.transfer))
        )
        is_claim = note.claims and line.kind != "phase" and not branch.note.announced
        if note.announced or is_answer or is_picked or is_result or is_claim:
            yield part
        yield from _key_moments(part, line)


def _merged(branches: Sequence[_Branch]) -> list[_Branch]:
    """Joins pieces that go the same way and steps that repeat, and leaves out a pick that the next line tells of."""
    kept: list[_Branch] = []
    for branch in branches:
        last, now = kept[-1] if kept else None, branch.telling
        if last and last.note.kind == "pick" and branch.note.kind in ("step", "action", "counter"):
            kept[-1] = branch if branch.note.seat == last.note.seat else last
            kept += [] if kept[-1] is branch else [branch]
        elif last and _is_told_again(last, branch):
            kept[-1] = branch
        elif last and isinstance(now, Movement) and isinstance(last.telling, Movement) and last.telling[1:] == now[1:]:
            kept[-1] = _Branch(last.note, now._replace(pieces=last.telling.pieces + now.pieces))
        elif last and last.note.stem == branch.note.stem and last.done_to() and branch.done_to():
            pieces = last.done_to() + branch.done_to()
            kept[-1] = _Branch(last.note, last.note.stem + tallied(pieces), last.parts + branch.parts, 1, pieces)
        elif last and last.note.kind == branch.note.kind == "step" and last.telling == now and not last.note.announced:
            kept[-1] = _Branch(last.note, now, last.parts + branch.parts, last.times + branch.times)
        else:
            kept.append(branch)
    return kept
