"""Makes a failing rollout as small as it can: the fewest players, then cards, then moves that matter.

A rollout is kept as a script of the moves that matter. All its other decisions take the most passive move, so a move
can be deleted from the script without making the rest illegal. Every candidate is played under the rules.
"""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import chain

from attrs import evolve, frozen

from boardrules.engine.core.code import THIS
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import Kind
from boardrules.engine.interpreter.changes import CHANGES
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.errors import RuleError
from boardrules.internals import executor_of, play_index, position_of, rulebook_of
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import faults, replay
from boardrules.state import State
from boardrules.testing.choices import Choice, choices, index_of, most_passive
from boardrules.testing.laws import Violation, check_position, violation_of
from boardrules.testing.laws.termination import play_on
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rollouts import Deal, Effort, MadeMove, Rollout
from boardrules.testing.search.steering import Policy, Steering

_FAILING = 30
"""The work of a rollout that fails, on top of its moves, since an error is worked out by replaying."""
_RETRIES = 8
_HORIZON = 1_000
"""While shrinking, a game that goes on at random for so many moves is taken not to end."""
_MOST_CULPRITS, _STAND_INS = 6, 5


@frozen
class Shrunk:
    """A failing rollout, and which of its moves matter."""

    rollout: Rollout
    matters: frozenset[int]
    """Which of its steps come from the script."""

    @property
    def script(self) -> list[MadeMove]:
        return [self.rollout.steps[at] for at in sorted(self.matters)]

    @property
    def size(self) -> tuple[int, ...]:
        rollout = self.rollout
        dealt = {at for at, step in enumerate(rollout.steps) if step.forced}
        forced = chain(rollout.opening, *(step.forced for step in rollout.steps))
        draws = sum(len(one.values) for one in forced)
        return rollout.deal.players, len(self.matters | dealt), len(rollout.steps), draws, len(rollout.deal.targets)


def whole(rollout: Rollout) -> Shrunk:
    return Shrunk(rollout, frozenset(range(len(rollout.steps))))


def is_alike(one: Violation | None, other: Violation) -> bool:
    """Whether it is the same failure. A loop may be caught at any of its lines, and a leak by any twin."""
    if one is None or (one.law, one.is_overlong) != (other.law, other.is_overlong):
        return False
    starts = {span and (span.file, span.line, span.column) for span in (one.span, other.span)}
    return len(starts) == 1 or one.law in ("endless", "leak")


class Shrinker:
    """With a `judge`, that says whether a rollout ends in the failure, and `culprits` are the designs to keep."""

    def __init__(
        self,
        rollout: Rollout,
        effort: Effort,
        chooser: random.Random,
        novelty: Novelty,
        judge: Callable[[Rollout], bool] | None = None,
        culprits: tuple[int, ...] = (),
    ) -> None:
        assert rollout.violation
        self._violation, self._effort, self._chooser = rollout.violation, effort, chooser
        self._best, self._novelty = whole(rollout), novelty
        self._judge = judge
        self._at_end = rollout.broke_copy_law or rollout.violation.is_overlong or judge is not None
        """Whether the failure is looked for only where a script ends."""
        self.culprits = culprits
        """The designs without which the last move would not fail."""

    def shrink(self) -> Shrunk:
        budget = self._effort.budget
        self.culprits = self._culprits()
        self._effort.budget = budget // 2
        if self._at_end:
            for players in self._counts():
                self._try(evolve(self._best.rollout.deal, players=players, targets=()), ())
            self._truncate()
        else:
            self._best = min([self._best, *self._from_new_deals()], key=self._promise)
        self._effort.budget = budget
        size = None
        while size != self._best.size and not self._effort.exhausted:
            size = self._best.size
            self._delete_groups()
            self._delete_runs()
            self._simplify()
        self.culprits = self._culprits()
        return self._best

    def _counts(self) -> list[int]:
        deal = self._best.rollout.deal
        return [count for count in deal.game.player_counts if count <= deal.players]

    def _promise(self, one: Shrunk) -> tuple[int, int, int]:
        deal = one.rollout.deal
        return deal.players, len({*deal.targets} - {*self.culprits}), len(one.rollout.steps)

    def _from_new_deals(self) -> Iterator[Shrunk]:
        """Failing rollouts from new deals that aim only at the culprits, with the fewest players that give any."""
        counts = self._counts()
        for at, players in enumerate(counts):
            # The player count that is known to fail keeps a double share.
            shares = len(counts) - at + 1 if players != counts[-1] else 1
            if found := list(self._dealt(players, self._effort.spent + self._effort.left // shares)):
                yield from found
                return

    def _dealt(self, players: int, until: int) -> Iterator[Shrunk]:
        game, chooser, longest = self._best.rollout.deal.game, self._chooser, 2 * len(self._best.rollout.steps) + 50
        found, misses = 0, 0
        while found < _RETRIES and misses < 5 * _RETRIES and self._effort.spent < until:
            targets = tuple(chooser.sample(self.culprits, len(self.culprits)))
            rollout = Rollout(Deal(game, players, chooser.randrange(1000), targets, misses % 3 != 2), self._effort)
            steering = Steering(rollout, chooser, self._novelty, Policy.drawn(rollout, chooser, pursuing=bool(targets)))
            while rollout.goes_on and len(rollout.steps) < longest:
                steering.move(choices(rollout.state))
            if self._fails(rollout):
                found, longest = found + 1, len(rollout.steps)
                yield whole(rollout)
            else:
                misses += 1

    def _truncate(self) -> None:
        """Bisects for an early point at which the failure already shows."""
        sound = 0
        while sound + 1 < len(self._best.rollout.steps) and not self._effort.exhausted:
            best, middle = self._best, (sound + len(self._best.rollout.steps)) // 2
            self._follow(best.rollout.branch(middle, self._effort), (), set(range(middle)))
            sound = middle if self._best is best else sound

    def _delete_groups(self) -> None:
        """Tries deleting whole groups of moves: each seat's, and then each kind's."""
        keys: tuple[Callable[[MadeMove], Hashable], ...] = (lambda step: step.seat, lambda step: step.choice.kind)
        for key in keys:
            for deleted, count in Counter(map(key, self._best.script)).most_common():
                script = self._best.script
                kept = [one for one in script[:-1] if key(one) != deleted or self._names_culprit(one)] + script[-1:]
                if count > 2 and len(kept) < len(script):
                    self._try(self._best.rollout.deal, kept)

    def _names_culprit(self, step: MadeMove) -> bool:
        return any(design in self.culprits for design in step.choice.designs)

    def _delete_runs(self) -> None:
        """Takes moves out of the script: long runs first, and in the end one at a time."""
        run = len(self._best.matters)
        while run:
            end = len(self._best.matters)
            while end > 0 and not self._effort.exhausted:
                best, start = self._best, max(0, end - run)
                cut = sorted(best.matters)[start]
                kept = {at for at in best.matters if at < cut}
                self._follow(best.rollout.branch(cut, self._effort), best.script[end:], kept)
                end = min(start, len(self._best.matters))
            run = min(run // 2, len(self._best.matters))

    def _simplify(self) -> None:
        deal = self._best.rollout.deal
        self._try(deal, [step._replace(clock=None) for step in self._best.script])
        if not deal.together:
            self._try(evolve(deal, together=True), self._best.script)
        for design in deal.targets:
            deal = self._best.rollout.deal
            self._try(evolve(deal, targets=tuple(one for one in deal.targets if one != design)), self._best.script)

    def _try(self, deal: Deal, script: Sequence[MadeMove]) -> None:
        if not self._effort.exhausted:
            self._follow(Rollout(deal, self._effort), script, set())

    def _follow(self, rollout: Rollout, script: Sequence[MadeMove], matters: set[int]) -> None:
        """Plays a rollout on by a script, and keeps it if it fails and is smaller."""
        waiting, spared = list(script), frozenset(self.culprits)
        longest = len(self._best.rollout.steps) * 3 // 2 + 20
        while rollout.goes_on and len(rollout.steps) < longest and (waiting or not self._at_end):
            offered = choices(rollout.state)
            passive, index = most_passive(offered, spared), scripted(rollout, offered, waiting)
            if index is not None and (index != passive or not waiting):
                matters.add(len(rollout.steps))
            index = passive if index is None else index
            rollout.take(rollout.attempt(index), offered[index])
        if self._fails(rollout):
            self._best = min(self._best, Shrunk(rollout, frozenset(matters)), key=lambda one: one.size)

    def _fails(self, rollout: Rollout) -> bool:
        if self._at_end and not rollout.violation:
            if self._judge:
                rollout.violation = self._violation if self._judge(rollout) else rollout.violation
                return rollout.violation is self._violation
            if self._violation.is_overlong:
                rollout.violation = self._unended(rollout.state.copy())
            else:
                rollout.check_copy_laws(saves=self._violation.law == "save")
                if self._violation.law == "leak" and not rollout.violation:
                    self._effort.spent += _FAILING * rollout.compare_twins().steps // 4
            self._effort.spent += 5 * _FAILING
        self._effort.spent += _FAILING * bool(rollout.violation)
        return is_alike(rollout.violation, self._violation)

    def _unended(self, state: State) -> Violation | None:
        try:
            play_on(state, _HORIZON)
        except RuleError as error:
            return violation_of(error)
        return None if state.is_over else self._violation

    def _culprits(self) -> tuple[int, ...]:
        rollout = self._best.rollout
        assert rollout.violation
        if self._at_end:
            return self.culprits
        designs = rulebook_of(rollout.deal.game).model.designs
        running = {frame.piece for frame in rollout.violation.error.frames} if rollout.violation.error else set()
        told = [at for at, design in enumerate(designs) if design.name in running]
        return tuple(dict.fromkeys(told or _needed_pieces(rollout)))[:_MOST_CULPRITS]


def _needed_pieces(rollout: Rollout) -> list[int]:
    return [one for one in dict.fromkeys(_needed(rollout)) if not _is_fixture(rollout, one)]


def needed_designs(rollout: Rollout) -> list[int]:
    """The designs that a failure needs, but for those that others could stand in for."""
    if rollout.broke_copy_law or (rollout.violation and rollout.violation.is_overlong):
        return []
    needed = _needed_pieces(rollout)[:_MOST_CULPRITS]
    return [one for one in needed if not _is_replaceable(rollout, one, needed)]


def _is_replaceable(rollout: Rollout, design: int, needed: Sequence[int]) -> bool:
    """Whether the last move fails alike with most of a few other designs in the place of this one."""
    last, proximity, violation = rollout.steps[-1], rollout.targets.proximity, rollout.violation
    designs, position = rulebook_of(rollout.deal.game).model.designs, position_of(last.before)
    out = [piece for piece in proximity.copies.get(design, ()) if proximity.levels[position.where[piece]]]
    kin = [one for one in proximity.copies if designs[one].back == designs[design].back and one not in needed]
    others = kin[:: len(kin) // _STAND_INS + 1]
    if not (out and others and violation) or any(design in one.values for one in last.forced):
        return False
    fails = 0
    for other in others:
        state = _changed(last.before, partial(_redesign, design, other))
        is_offered = state is not None and last.option < len(executor_of(state).keys)
        fails += bool(state and is_offered and is_alike(_outcome(state, last.option, last), violation))
    return 2 * fails > len(others)


def _redesign(design: int, other: int, machine: Interpreter) -> None:
    position = machine.position
    position.design = tuple(other if one == design else design if one == other else one for one in position.design)
    position.live = machine.listening()


def scripted(rollout: Rollout, offered: list[Choice], waiting: list[MadeMove]) -> int | None:
    """Takes from a script its first move that can be made now."""
    seat, clock = rollout.state.player, rollout.clock
    for at, step in enumerate(waiting):
        if (
            step.seat == seat
            and step.clock in (None, clock)
            and (index := index_of(step.choice, offered, step.option)) is not None
        ):
            del waiting[at]
            return index
    return None


def _needed(rollout: Rollout) -> Iterator[int]:
    """The designs that the failure seems to need, found by removing each in turn just before the last move."""
    if not rollout.steps or not rollout.violation or rollout.violation.law == "dead end":
        return
    before = rollout.steps[-1].before
    last, proximity, position = rollout.steps[-1], rollout.targets.proximity, position_of(before)
    yield from (design for one in last.forced for design in one.values)
    for frame in position.stack:
        this = executor_of(before).program.routines[frame.routine].this
        if this and this.kind is Kind.PIECE and frame.values[THIS] >= 0:
            yield position.design[frame.values[THIS]]
    for design, copies in proximity.copies.items():
        if out := [piece for piece in copies if proximity.levels[position.where[piece]]]:
            state = _without(before, out)
            offered = choices(state) if state and not state.is_over else []
            if state and (index := index_of(last.choice, offered, last.option)) is not None:
                if not is_alike(_outcome(state, index, last), rollout.violation):
                    yield design
            elif design in last.choice.designs:
                yield design


def _is_fixture(rollout: Rollout, design: int) -> bool:
    """Whether it is like a pawn: out from the start, never chosen, and with no text to look at."""
    proximity = rollout.targets.proximity
    if design not in proximity.copies or rulebook_of(rollout.deal.game).model.designs[design].text:
        return False
    out = proximity.levels[proximity.layout.start.where[proximity.copies[design][0]]]
    return bool(out) and not any(design in step.choice.designs for step in rollout.steps)


def _without(state: State, pieces: list[int]) -> State | None:
    return _changed(state, lambda machine: [CHANGES["move"](machine, piece, BOX) for piece in pieces])


def _changed(state: State, change: Callable[[Interpreter], object]) -> State | None:
    executor = executor_of(state).copy()
    machine = executor.machine(interpreted=True)
    try:
        with faults(machine):
            change(machine)
        machine.pause()
        executor.position.measures = ()
        root = Checkpoint(
            executor.root.rulebook.interpreted(), executor.root.settings, executor.position, executor.texts, None
        )
        check_position(changed := State(replay(root, ())))
        return changed
    except RuleError:
        return None


def _outcome(state: State, index: int, step: MadeMove) -> Violation | None:
    try:
        play_index(state, index, step.forced)
        return check_position(state)
    except RuleError as error:
        return violation_of(error)
