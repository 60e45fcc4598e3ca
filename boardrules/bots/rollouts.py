"""Short rollouts through an imagined state, in which one seat chooses greedily and the others at random."""

from attrs import define

from boardrules.bots.evaluation import own_value
from boardrules.bots.fingerprints import ABSENT, Table, new_table, with_datum, with_number
from boardrules.bots.world import Saved, World, waiting_instruction
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.kernel.runtime.tables import ASK, IN_EFFECT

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


@define(eq=False)
class RolloutPolicy:
    """The policy for the rollouts from one imagined state.

    A choice that comes up in several rollouts is made alike in each, which saves work and lowers their variance.
    """

    world: World
    seat: int
    random: RandomBits
    known: Table
    """The seat's answers that were tried, the questions to which they all came to the same, and the others' moves."""
    numbers: list[float]
    """By row of `known`: what an answer gained, or the priority of a move."""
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

    def roll_out(self, to_next_turn: bool) -> None:
        """Plays on until the seat's own choices run out, or else until its next turn.

        A rival's second turn ends the rollout too. Otherwise a seat that sits out would be judged far later than one
        that plays on, after much more luck.
        """
        world = self.world
        moves, had_turn = [0] * world.game.players, 1 << self.seat
        for _ in range(_MOVES_A_SEAT * max(2, world.game.players)):
            if self._is_choosing():
                self._choose(_DEEPEST)
                continue
            seat = world.player
            if seat == NOTHING or not to_next_turn:
                break
            if is_choosing_action(world):
                if had_turn >> seat & 1:
                    break
                had_turn |= 1 << seat
            moves[seat] += 1
            self.play(self._random_move(moves[seat]))

    def _is_choosing(self) -> bool:
        return self.world.player == self.seat and not is_choosing_action(self.world)

    def _remember(self, fingerprint: int, number: float) -> None:
        if (row := self.known.add(fingerprint)) != ABSENT:
            self.numbers[row] = number

    def _random_move(self, nth: int) -> int:
        """A random move for another seat's `nth` decision, by priorities that all the rollouts share."""
        world, best, highest = self.world, 0, -1.0
        decision = with_number(with_number(0, -1 - world.player), nth)
        for index in range(world.move_count):
            move = with_datum(decision, world.key(index))
            if (row := self.known.find(move)) == ABSENT:
                priority = self.random.fraction()
                self._remember(move, priority)
            else:
                priority = self.numbers[row]
            if priority > highest:
                best, highest = index, priority
        return best

    def _own_value(self) -> float:
        if not self.valued:
            self.value, self.valued = own_value(self.world, self.seat), True
        return self.value

    def _choose(self, depth: int) -> None:
        """Makes the choice that does most for the seat."""
        world, place = self.world, 0
        for outer in range(world.depth):
            place = with_number(place, paused_at(world, outer))
        if world.move_count == 1 or self.known.find(place) != ABSENT:
            self.play(0)
            return
        count, question = world.move_count, with_datum(place, world.locals_at(world.depth - 1))
        first = self.random.below(count)
        weighed = [(first + offset) % count for offset in range(min(count, _MOST_WEIGHED))]
        self._choose_among(weighed, [with_datum(question, world.key(index)) for index in weighed], place, depth)

    def _choose_among(self, weighed: list[int], answers: list[int], place: int, depth: int) -> None:
        rows = [self.known.find(answer) for answer in answers]
        gains = [0.0 if row == ABSENT else self.numbers[row] for row in rows]
        unknown = [at for at, row in enumerate(rows) if row == ABSENT]
        if not unknown:
            self.play(weighed[_first_highest(gains)])
            return
        start, before = self.world.save(), self._own_value()
        kept, kept_end, kept_value = unknown[0], start, before
        for tried, at in enumerate(unknown):
            if tried:
                self.restore(start)
            gains[at] = self._gain(weighed[at], before, depth - 1 if tried < _MOST_PURSUED else 0)
            self._remember(answers[at], gains[at])
            if not tried or gains[at] > gains[kept]:
                kept, kept_end, kept_value = at, self.world.save(), self.value
        if len(unknown) >= _FEWEST_ALIKE and min(gains) == max(gains):
            self.known.add(place)
        if (best := _first_highest(gains)) == kept:
            self.restore(kept_end)
            self.value, self.valued = kept_value, True
        else:
            self.restore(start)
            self.play(weighed[best])

    def _gain(self, index: int, before: float, depth: int) -> float:
        """Makes a choice. Taking up an action often only leads to the choice of how, so it may make that too."""
        world = self.world
        asked = paused_at(world, world.depth - 1)
        self.play(index)
        while self._own_value() == before and depth and self._is_choosing():
            if paused_at(world, world.depth - 1) == asked:
                break
            self._choose(depth)
            depth -= 1
        return self.value - before


def _first_highest(numbers: list[float]) -> int:
    highest = max(numbers)
    return next(at for at, number in enumerate(numbers) if number == highest)


def new_policy(world: World, seat: int, random: RandomBits) -> RolloutPolicy:
    return RolloutPolicy(world, seat, random, new_table(_MOST_REMEMBERED), [0.0] * _MOST_REMEMBERED)
