"""Makes a failing line as small as it can: the fewest players, then cards, then moves that matter.

A line is kept as a script of the moves that matter. All its other decisions take the quietest move, so a move can
be struck from the script without making the rest illegal. Every line tried is played from the start under the rules.
"""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

from attrs import evolve, frozen

from boardrules.engine.core.code import THIS
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import Kind
from boardrules.engine.interpreter.changes import CHANGES
from boardrules.errors import RuleError
from boardrules.internals import executor_of, play_index, position_of, rulebook_of
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import faults, replay
from boardrules.state import State
from boardrules.testing.laws import Violation, check_position, violation_of
from boardrules.testing.laws.termination import play_on
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rollouts import Choice, Deal, Effort, Line, Step, choices, quietest
from boardrules.testing.search.steering import Steering, Temper

_FAILING = 30
"""The work of a line that fails, on top of its moves, since an error is worked out by replaying."""
_RETRIES = 8
_HORIZON = 1_000
"""While shrinking, a game that goes on at random for so many moves is taken not to end."""
_MOST_CULPRITS = 6


@frozen
class Shrunk:
    line: Line
    matters: frozenset[int]
    """Which of its steps come from the script."""

    @property
    def script(self) -> list[Step]:
        return [self.line.steps[at] for at in sorted(self.matters)]

    @property
    def size(self) -> tuple[int, ...]:
        line = self.line
        dealt = {at for at, step in enumerate(line.steps) if step.forced}
        draws = sum(len(one.values) for some in (line.opening, *(step.forced for step in line.steps)) for one in some)
        return line.deal.players, len(self.matters | dealt), len(line.steps), draws, len(line.deal.cast)


def whole(line: Line) -> Shrunk:
    return Shrunk(line, frozenset(range(len(line.steps))))


def is_alike(one: Violation | None, other: Violation) -> bool:
    """Whether it is the same failure. A loop may be caught at any of its lines."""
    if one is None or (one.law, one.is_overlong) != (other.law, other.is_overlong):
        return False
    starts = {span and (span.file, span.line, span.column) for span in (one.span, other.span)}
    return len(starts) == 1 or one.law == "endless"


class Shrinker:
    def __init__(self, line: Line, effort: Effort, chooser: random.Random, novelty: Novelty) -> None:
        assert line.violation
        self._violation, self._effort, self._chooser = line.violation, effort, chooser
        self._best, self._novelty = whole(line), novelty
        self._at_end = line.forked or line.violation.is_overlong
        """Whether the failure is looked for only where a script ends."""
        self.culprits: tuple[int, ...] = ()
        """The designs without which the last move would not fail."""

    def shrink(self) -> Shrunk:
        budget = self._effort.budget
        self.culprits = self._culprits()
        self._effort.budget = budget // 2
        if self._at_end:
            for players in self._counts():
                self._try(evolve(self._best.line.deal, players=players, cast=()), ())
            self._truncate()
        else:
            self._best = min([self._best, *self._afresh()], key=self._promise)
        self._effort.budget = budget
        size = None
        while size != self._best.size and not self._effort.exhausted:
            size = self._best.size
            self._thin()
            self._strike()
            self._simplify()
        self.culprits = self._culprits()
        return self._best

    def _counts(self) -> list[int]:
        deal = self._best.line.deal
        return [count for count in deal.game.player_counts if count <= deal.players]

    def _promise(self, one: Shrunk) -> tuple[int, int, int]:
        deal = one.line.deal
        return deal.players, len({*deal.cast} - {*self.culprits}), len(one.line.steps)

    def _afresh(self) -> Iterator[Shrunk]:
        """Other deals that favour only the culprits, at the smallest table that fails."""
        counts = self._counts()
        for at, players in enumerate(counts):
            # The table that is known to fail keeps a double share.
            shares = len(counts) - at + 1 if players != counts[-1] else 1
            if found := list(self._dealt(players, self._effort.spent + self._effort.left // shares)):
                yield from found
                return

    def _dealt(self, players: int, until: int) -> Iterator[Shrunk]:
        game, chooser, longest = self._best.line.deal.game, self._chooser, 2 * len(self._best.line.steps) + 50
        found, misses = 0, 0
        while found < _RETRIES and misses < 5 * _RETRIES and self._effort.spent < until:
            cast = tuple(chooser.sample(self.culprits, len(self.culprits)))
            line = Line(Deal(game, players, chooser.randrange(1000), cast, misses % 3 != 2), self._effort)
            steering = Steering(line, chooser, self._novelty, Temper.drawn(line, chooser, pursuing=bool(cast)))
            while line.goes_on and len(line.steps) < longest:
                steering.move(choices(line.state))
            if self._fails(line):
                found, longest = found + 1, len(line.steps)
                yield whole(line)
            else:
                misses += 1

    def _truncate(self) -> None:
        """Halves its way to an early point at which the failure already shows."""
        sound = 0
        while sound + 1 < len(self._best.line.steps) and not self._effort.exhausted:
            best, middle = self._best, (sound + len(self._best.line.steps)) // 2
            self._follow(best.line.branch(middle, self._effort), (), set(range(middle)))
            sound = middle if self._best is best else sound

    def _thin(self) -> None:
        """Strikes at a stroke what seldom matters: each seat's moves, and then each kind of move."""
        keys: tuple[Callable[[Step], Hashable], ...] = (lambda step: step.seat, lambda step: step.choice.kind)
        for key in keys:
            for struck, count in Counter(map(key, self._best.script)).most_common():
                script = self._best.script
                kept = [one for one in script[:-1] if key(one) != struck or self._is_telling(one)] + script[-1:]
                if count > 2 and len(kept) < len(script):
                    self._try(self._best.line.deal, kept)

    def _is_telling(self, step: Step) -> bool:
        return any(design in self.culprits for design in step.choice.designs)

    def _strike(self) -> None:
        """Takes moves out of the script: long runs first, and in the end one at a time."""
        run = len(self._best.matters)
        while run:
            end = len(self._best.matters)
            while end > 0 and not self._effort.exhausted:
                best, start = self._best, max(0, end - run)
                cut = sorted(best.matters)[start]
                kept = {at for at in best.matters if at < cut}
                self._follow(best.line.branch(cut, self._effort), best.script[end:], kept)
                end = min(start, len(self._best.matters))
            run = min(run // 2, len(self._best.matters))

    def _simplify(self) -> None:
        deal = self._best.line.deal
        self._try(deal, [step._replace(clock=None) for step in self._best.script])
        if not deal.together:
            self._try(evolve(deal, together=True), self._best.script)
        for design in deal.cast:
            deal = self._best.line.deal
            self._try(evolve(deal, cast=tuple(one for one in deal.cast if one != design)), self._best.script)

    def _try(self, deal: Deal, script: Sequence[Step]) -> None:
        if not self._effort.exhausted:
            self._follow(Line(deal, self._effort), script, set())

    def _follow(self, line: Line, script: Sequence[Step], matters: set[int]) -> None:
        """Plays a line on by a script, and keeps it if it fails and is smaller."""
        waiting, spared = list(script), frozenset(self.culprits)
        longest = len(self._best.line.steps) * 3 // 2 + 20
        while line.goes_on and len(line.steps) < longest and (waiting or not self._at_end):
            offered = choices(line.state)
            quiet, index = quietest(offered, spared), _scripted(line, offered, waiting)
            if index is not None and (index != quiet or not waiting):
                matters.add(len(line.steps))
            index = quiet if index is None else index
            line.take(line.attempt(index), offered[index])
        if self._fails(line):
            self._best = min(self._best, Shrunk(line, frozenset(matters)), key=lambda one: one.size)

    def _fails(self, line: Line) -> bool:
        if self._at_end and not line.violation:
            if self._violation.is_overlong:
                line.violation = self._unended(line.state.copy())
            else:
                line.check_forks()
            self._effort.spent += 5 * _FAILING
        self._effort.spent += _FAILING * bool(line.violation)
        return is_alike(line.violation, self._violation)

    def _unended(self, state: State) -> Violation | None:
        try:
            play_on(state, _HORIZON)
        except RuleError as error:
            return violation_of(error)
        return None if state.is_over else self._violation

    def _culprits(self) -> tuple[int, ...]:
        line = self._best.line
        assert line.violation
        if self._at_end:
            return ()
        designs = rulebook_of(line.deal.game).model.designs
        running = {frame.piece for frame in line.violation.error.frames} if line.violation.error else set()
        told = [at for at, design in enumerate(designs) if design.name in running]
        needed = (one for one in _needed(line) if not _is_furniture(line, one))
        return tuple(dict.fromkeys(told or needed))[:_MOST_CULPRITS]


def _scripted(line: Line, offered: list[Choice], waiting: list[Step]) -> int | None:
    """Takes from a script its first move that can be made now."""
    seat, clock = line.state.player, line.clock
    for at, step in enumerate(waiting):
        if step.seat == seat and step.clock in (None, clock) and (index := _index(step, offered)) is not None:
            del waiting[at]
            return index
    return None


def _index(step: Step, offered: list[Choice]) -> int | None:
    """The same move, or else one that does the same with the same pieces."""
    wanted = step.choice
    if wanted in offered:
        return step.option if offered[step.option : step.option + 1] == [wanted] else offered.index(wanted)
    alike = (at for at, one in enumerate(offered) if one.kind == wanted.kind and one.designs == wanted.designs)
    return next(alike, None) if wanted.designs else None


def _needed(line: Line) -> Iterator[int]:
    """Takes each design off the table in turn, just before the last move. This only guides the search."""
    if not line.steps or not line.violation or line.violation.law == "dead end":
        return
    before = line.steps[-1].before
    last, terrain, position = line.steps[-1], line.cast.terrain, position_of(before)
    yield from (design for one in last.forced for design in one.values)
    for frame in position.stack:
        this = executor_of(before).program.routines[frame.routine].this
        if this and this.kind is Kind.PIECE and frame.values[THIS] >= 0:
            yield position.design[frame.values[THIS]]
    for design, copies in terrain.copies.items():
        if out := [piece for piece in copies if terrain.levels[position.where[piece]]]:
            state = _without(before, out)
            offered = choices(state) if state and not state.is_over else []
            if state and (index := _index(last, offered)) is not None:
                if not is_alike(_outcome(state, index, last), line.violation):
                    yield design
            elif design in last.choice.designs:
                yield design


def _is_furniture(line: Line, design: int) -> bool:
    """Whether it is like a pawn: out from the start, never chosen, and with no text to look at."""
    terrain = line.cast.terrain
    if design not in terrain.copies or rulebook_of(line.deal.game).model.designs[design].text:
        return False
    out = terrain.levels[terrain.layout.start.where[terrain.copies[design][0]]]
    return bool(out) and not any(design in step.choice.designs for step in line.steps)


def _without(state: State, pieces: list[int]) -> State | None:
    play = executor_of(state).copy()
    machine = play.machine(interpreted=True)
    try:
        with faults(machine):
            for piece in pieces:
                CHANGES["move"](machine, piece, BOX)
        machine.pause()
        return State(replay(Checkpoint(play.root.rulebook, play.root.settings, play.position, play.texts, None), ()))
    except RuleError:
        return None


def _outcome(state: State, index: int, step: Step) -> Violation | None:
    try:
        play_index(state, index, step.forced)
        return check_position(state)
    except RuleError as error:
        return violation_of(error)
