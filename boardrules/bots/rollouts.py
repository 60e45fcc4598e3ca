"""Rollouts through an imagined state. One seat plays by the evaluation, and the others at random."""

from attrs import define

from boardrules.bots.evaluation import own_value
from boardrules.bots.fingerprints import ABSENT, Table, new_table, with_datum, with_number
from boardrules.bots.world import Saved, World, waiting_instruction
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.runtime.equivalence import clause_of
from boardrules.engine.kernel.runtime.state import PASS
from boardrules.engine.kernel.runtime.tables import A_PIECE, AN_ABILITY, ASK, IN_EFFECT

_MOVES_A_SEAT = 16
_MOST_WEIGHED = 12
_MOST_PURSUED = 4
_FEWEST_ALIKE = 3
_DEEPEST = 3
_MOST_REMEMBERED = 1024


def is_choosing_action(world: World) -> bool:
    """Whether the decision is among actions, and not a choice within an effect."""
    instruction = waiting_instruction(world)
    return instruction.kind == ASK and instruction.mode != IN_EFFECT


def paused_at(world: World, depth: int) -> int:
    """A number for the instruction at which a frame waits."""
    return world.routine_at(depth).index << 32 | world.pc_at(depth)


def with_move(fingerprint: int, world: World, index: int) -> int:
    """Adds a legal move as the deciding seat sees it, so that it is the same in every imagined state.

    Pieces go by design and place, since resampling trades designs.
    """
    instruction, key = waiting_instruction(world), world.key(index)
    if key == PASS:
        return with_number(fingerprint, NOTHING)
    if instruction.kind != ASK:
        return with_number(with_number(fingerprint, world.move_count), index)
    fingerprint = with_number(fingerprint, key[0])
    for at, parameter in enumerate(instruction.offers[key[0]].parameters, 1):
        value = key[at]
        if parameter.kind == A_PIECE and value != NOTHING:
            design = world.design_of(value) if world.knowers(value) >> world.player & 1 else NOTHING
            fingerprint = with_number(with_number(fingerprint, design), world.where(value))
        elif not isinstance(value, tuple):
            fingerprint = with_number(fingerprint, clause_of(value) if parameter.kind == AN_ABILITY else value)
    return fingerprint


@define(eq=False)
class Memo:
    """What answers gained when they were tried, which questions make no difference, and random moves' priorities."""

    rows: Table
    numbers: list[float]
    is_general: bool
    """Whether it holds for every imagined state, and so goes by designs and ignores the values around a question."""

    def remember(self, fingerprint: int, number: float) -> None:
        if (row := self.rows.add(fingerprint)) != ABSENT:
            self.numbers[row] = number


def new_memo(is_general: bool) -> Memo:
    return Memo(new_table(_MOST_REMEMBERED), [0.0] * _MOST_REMEMBERED, is_general)


@define(eq=False)
class RolloutPolicy:
    """The policy for the rollouts from one imagined state.

    A choice that comes up in several rollouts is made alike in each, which saves work and lowers their variance.
    """

    world: World
    seat: int
    random: RandomBits
    memo: Memo
    later: Memo
    """For the seat's moves after the present turn, which need not be weighed so carefully."""
    playing: bool = False
    """Whether a `Fault` came from a move. That tells nothing, as the imagined game may be an impossible one."""
    value: float = 0.0
    valued: bool = False
    """Whether `value` is the seat's own, as the world stands."""

    def play(self, index: int) -> None:
        self.playing, self.valued = True, False
        self.world.play(index)
        self.playing = False

    def restore(self, saved: Saved) -> None:
        self.playing, self.valued = False, False
        self.world.restore(saved)

    def turns_so_far(self) -> list[int]:
        """By seat, at the start of a rollout."""
        return [int(seat == self.seat) for seat in range(self.world.game.players)]

    def roll_out(self, taken: list[int], turns: int) -> None:
        """Plays on until the seat's own choices run out, and then until it has `taken` so many turns in full.

        A rival that has had as many turns ends the rollout too. Otherwise a seat that sits out would be judged far
        later than one that plays on, after much more luck.
        """
        world, players = self.world, self.world.game.players
        moves = [0] * players
        for _ in range(max(1, turns) * _MOVES_A_SEAT * max(2, players)):
            if self._is_choosing():
                self._choose(self.memo if taken[self.seat] == 1 else self.later, _DEEPEST)
                continue
            seat = world.player
            if seat == NOTHING or not turns:
                break
            if is_choosing_action(world):
                if taken[seat] == turns:
                    break
                taken[seat], moves[seat] = taken[seat] + 1, 0
            moves[seat] += 1
            decision = with_number(with_number(-1 - seat, taken[seat]), moves[seat])
            if seat == self.seat:
                self._take_better_of_two(decision)
            else:
                self.play(self._random_move(decision))

    def _take_better_of_two(self, decision: int) -> None:
        """The seat's own actions. To weigh them all would be slow, and would leave some lines of play untried."""
        place = with_number(0, paused_at(self.world, self.world.depth - 1))
        weighed = [self._random_move(decision), self._random_move(with_number(decision, 0))]
        self._choose_among(self.later, place, weighed, [with_move(place, self.world, index) for index in weighed], 1)

    def _is_choosing(self) -> bool:
        return self.world.player == self.seat and not is_choosing_action(self.world)

    def _random_move(self, decision: int) -> int:
        """It goes by priorities that all the rollouts share, for decisions with the same fingerprint."""
        world, best, highest = self.world, 0, -1.0
        for index in range(world.move_count):
            move = with_datum(decision, world.key(index))
            if (row := self.memo.rows.find(move)) == ABSENT:
                priority = self.random.fraction()
                self.memo.remember(move, priority)
            else:
                priority = self.memo.numbers[row]
            if priority > highest:
                best, highest = index, priority
        return best

    def _own_value(self) -> float:
        if not self.valued:
            self.value, self.valued = own_value(self.world, self.seat), True
        return self.value

    def _choose(self, memo: Memo, depth: int) -> None:
        """Makes the choice that does most for the seat."""
        world, count, place = self.world, self.world.move_count, 0
        for outer in range(world.depth):
            place = with_number(place, paused_at(world, outer))
        if count == 1 or memo.rows.find(place) != ABSENT:
            self.play(0)
            return
        first = self.random.below(count)
        weighed = [(first + offset) % count for offset in range(min(count, _MOST_WEIGHED))]
        if memo.is_general:
            answers = [with_move(place, world, index) for index in weighed]
        else:
            question = with_datum(place, world.locals_at(world.depth - 1))
            answers = [with_datum(question, world.key(index)) for index in weighed]
        self._choose_among(memo, place, weighed, answers, depth)

    def _choose_among(self, memo: Memo, place: int, weighed: list[int], answers: list[int], depth: int) -> None:
        """Tries the answers that are new, and keeps the position after the best of them, so as not to play it again."""
        rows = [memo.rows.find(answer) for answer in answers]
        gains = [0.0 if row == ABSENT else memo.numbers[row] for row in rows]
        unknown = [at for at, row in enumerate(rows) if row == ABSENT]
        if not unknown:
            self.play(weighed[_first_highest(gains)])
            return
        start, before = self.world.save(), self._own_value()
        kept, kept_end, kept_value = unknown[0], start, before
        for tried, at in enumerate(unknown):
            if tried:
                self.restore(start)
            gains[at] = self._gain(memo, weighed[at], before, depth - 1 if tried < _MOST_PURSUED else 0)
            memo.remember(answers[at], gains[at])
            if not tried or gains[at] > gains[kept]:
                kept, kept_end, kept_value = at, self.world.save(), self.value
        if len(unknown) >= _FEWEST_ALIKE and min(gains) == max(gains):
            memo.rows.add(place)
        if (best := _first_highest(gains)) == kept:
            self.restore(kept_end)
            self.value, self.valued = kept_value, True
        else:
            self.restore(start)
            self.play(weighed[best])

    def _gain(self, memo: Memo, index: int, before: float, depth: int) -> float:
        """Makes a choice. Taking up an action often only leads to the choice of how, so it may make that too."""
        world = self.world
        asked = paused_at(world, world.depth - 1)
        self.play(index)
        while self._own_value() == before and depth and self._is_choosing():
            if paused_at(world, world.depth - 1) == asked:
                break
            self._choose(memo, depth)
            depth -= 1
        return self.value - before


def _first_highest(numbers: list[float]) -> int:
    highest = max(numbers)
    return next(at for at, number in enumerate(numbers) if number == highest)
