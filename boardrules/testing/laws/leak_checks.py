"""The leak law on twins: a seat that may see the same in two plays must be told the same in both."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, tee, zip_longest

from attrs import frozen

from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import NOTHING, Datum, Kind, Type
from boardrules.engine.describe.naming import Namer, cell_label
from boardrules.engine.state.machine import Machine
from boardrules.errors import RuleError, UsageError
from boardrules.internals import executor_of, layout_of
from boardrules.spans import Span
from boardrules.state import State
from boardrules.testing.laws.copy_checks import first_difference as difference
from boardrules.testing.laws.narration import ReplayDiverged, sentences
from boardrules.testing.laws.twins import Fork, Step, Twins, forks, is_settled, settled, steps_of
from boardrules.testing.laws.violations import Violation
from boardrules.testing.laws.visibility import Origin
from boardrules.wording import story

SAMPLE = 40
"""How many steps are compared in one of many plays."""
_SHORTEST = 8
"""No pair of twins is cut short before it has had so many steps."""
_AHEAD = 6
"""How many moves a resample is played on, to bring out what a paused effect or a sealed choice holds."""

Pair = tuple[Step, Step]


@frozen
class TwinComparison:
    """What `compare_twins` did. It is true only if it compared something and found no leak.

    >>> print(compare_twins(boardrules.load("examples/tic-tac-toe").start(2)))
    nothing was compared: no draw or choice stayed hidden from a seat
    """

    twins: int = 0
    """The pairs of plays that were compared."""
    steps: int = 0
    """The decisions at which they were compared, counted once for each seat."""
    faulted: int = 0
    """The pairs that met a `RuleError` before anything was compared."""
    violation: Violation | None = None

    def __bool__(self) -> bool:
        return self.steps > 0 and self.violation is None

    def __add__(self, other: "TwinComparison") -> "TwinComparison":
        counts = self.twins + other.twins, self.steps + other.steps, self.faulted + other.faulted
        return TwinComparison(*counts, self.violation or other.violation)

    def __str__(self) -> str:
        if self.violation:
            return str(self.violation)
        if self.steps:
            return f"{_counted(self.steps, 'step')} compared in {_counted(self.twins, 'pair')} of twins"
        reason = "the twins met a fault" if self.faulted else "no draw or choice stayed hidden from a seat"
        return f"nothing was compared: {reason}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def compare_twins(state: State, *, seed: int = 0, steps: int = 200) -> TwinComparison:
    """Looks for a leak in the play that led to a state, by comparing it with twins. The state is not changed.

    Args:
        state: Its history is what is checked, so give one from late in a game.
        seed: Decides which draws and choices get a twin, and how each twin differs.
        steps: About how many steps to compare. One pair of twins gets at most half of those that are left.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> state.play("bet")
    >>> print(compare_twins(state))
    4 steps compared in 2 pairs of twins
    """
    if not isinstance(state, State) or steps < 1:
        raise UsageError(f"`compare_twins` takes a state and 1 or more `steps`, not {state!r} and {steps}")
    try:
        return _compare_forks(state, seed, steps)
    except ReplayDiverged as diverged:
        return TwinComparison(violation=Violation("copy", f"{diverged}, so no twin can be compared with it"))


def _compare_forks(state: State, seed: int, steps: int) -> TwinComparison:
    chooser, history, total = random.Random(seed), steps_of(state), TwinComparison()
    for fork in _in_turn(forks(history), chooser):
        one = _Comparison(Twins(history, fork, chooser), state, seed).run(max(steps // 2, _SHORTEST))
        # Twins that are shown at once compare nothing, and still cost about a step.
        total, steps = total + one, steps - max(one.steps, 1)
        if total.violation or steps <= 0:
            break
    return total


def _in_turn(some: Iterable[Fork], chooser: random.Random) -> Iterator[Fork]:
    """Forks at random, but from each line of the rules in turn, so that a rare one is not crowded out."""
    by_line: dict[Span, list[Fork]] = defaultdict(list)
    for fork in some:
        by_line[fork.span].append(fork)
    lines = [chooser.sample(line, len(line)) for line in by_line.values()]
    chooser.shuffle(lines)
    return filter(None, chain.from_iterable(zip_longest(*lines)))


class _Comparison:
    """Compares one pair of twins for each seat, until that seat may see a difference."""

    def __init__(self, twins: Twins, state: State, seed: int) -> None:
        self._twins, self._seed, self._players = twins, seed, state.players
        self._layout, self._model = layout_of(state), executor_of(state).program.model
        self._faulted = False
        self._pairs, self._ahead = tee(self._until_fault())

    def _until_fault(self) -> Iterator[Pair]:
        """A fault is another law's to report."""
        try:
            yield from self._twins
        except RuleError:
            self._faulted = True

    def run(self, most: int) -> TwinComparison:
        fork = self._twins.fork
        untold = {seat: fork.origin if self._is_stored_away(seat) else None for seat in range(self._players)}
        compared = dict.fromkeys(untold, 0)
        for real, twin in self._pairs:
            outcomes = _outcomes(real, twin)
            for seat, origin in list(untold.items()):
                if outcomes is None or _facts(outcomes[0], seat, origin) != _facts(outcomes[1], seat, origin):
                    del untold[seat]
                    continue
                compared[seat] += 1
                if found := _told_apart(real, twin, seat, self._seed + compared[seat], compared[seat]):
                    return TwinComparison(1, sum(compared.values()), 0, self._leak(seat, compared[seat], *found))
            if not untold or sum(compared.values()) >= most:
                break
        steps = sum(compared.values())
        return TwinComparison(int(steps > 0), steps, int(self._faulted and not steps))

    @cached_property
    def _effect(self) -> list[Pair]:
        """The steps from the fork to the end of the effect that it is in."""
        pairs = []
        for pair in self._ahead:
            pairs.append(pair)
            if pair[0].is_settled or not pair[0].waits_with(pair[1]):
                break
        return pairs

    def _is_stored_away(self, seat: int) -> bool:
        """Whether an open outcome goes into a secret, and makes no difference to anything that the seat may see."""
        twins, cells = self._twins, self._layout.cells
        if all(cell.watchers >> seat & 1 for cell in cells):
            return False
        for real, twin in self._effect:
            one, other = (
                [write for write in step.writes if not cells[write.cell].watchers >> seat & 1] for step in (real, twin)
            )
            if not twins.same_action or [write.cell for write in one] != [write.cell for write in other]:
                return False
            stores = {cells[write.cell].store for write, its in zip(one, other, strict=True) if write != its}
            if any(twins.is_number or not self._model.stores[store].counts for store in stores):
                return seat != twins.actor
        return False

    def _leak(self, seat: int, steps: int, telling: str, span: Span | None) -> Violation:
        assert self._twins.outcomes
        fork, (one, other) = self._twins.fork, self._twins.outcomes
        when = f"move {fork.origin.step}" if fork.origin.step else "set-up"
        lines = (
            f"seat {seat} can tell what is hidden from it: {telling}",
            f"The twins differ in {when}, at {fork.span}: {one} in one, and {other} in the other.",
            f"That was not yet shown to seat {seat}, after {_counted(steps, 'step')} compared.",
        )
        return Violation("leak", "\n".join(lines), span or fork.span)


def _outcomes(real: Step, twin: Step) -> tuple[list[Step], list[Step]] | None:
    """The steps by whose facts a pair is judged, or `None` if it cannot be.

    Twins that wait at different points of the rules are both played to the end of the effect: to be asked is no leak
    if the branch goes on to do something public, whatever the answer.
    """
    if real.waits_with(twin):
        return [real], [twin]
    try:
        one, other = [real, *settled(real)], [twin, *settled(twin)]
    except RuleError:
        return None
    return (one, other) if one[-1].is_settled and other[-1].is_settled else None


def _facts(steps: Sequence[Step], seat: int, untold: Origin | None) -> list[Hashable]:
    """What a seat may see in some steps, but for one outcome, and for the answers that played out an effect."""
    skipped = {Origin(step.number) for step in steps[1:]} | ({untold} if untold else set())
    facts = (fact for step in steps for fact in step.facts if fact.origin not in skipped)
    return [fact.seen[seat] for fact in facts if fact.seen[seat] is not None]


def _told_apart(real: Step, twin: Step, seat: int, seed: int, count: int) -> tuple[str, Span | None] | None:
    """The first thing that the engine tells a seat differently in two steps, and the line that did it."""
    if asked := _asked_apart(real, twin):
        return asked
    for (one, span), (other, its) in zip_longest(_log(real, seat), _log(twin, seat), fillvalue=({}, None)):
        if one != other:
            if one.get("text") == other.get("text"):
                return f"in its log, at `{one['text']}`, {difference(one, other)}", span
            first, second = (f"`{line['text']}`" if line else "nothing more" for line in (one, other))
            return f"its log has {first} in one and {second} in the other", span or its
    if narrated := _narrated_apart(real, twin, seat):
        return narrated
    states = State(real.executor), State(twin.executor)
    one_view, other_view = (state.view(seat) for state in states)
    if one_view != other_view:
        return difference({"view": one_view.to_dict()}, {"view": other_view.to_dict()}), None
    if real.executor.player == seat and (moves := _moves(states[0])) != (others := _moves(states[1])):
        return difference(moves, others), real.executor.machine().source
    # Resamples cost most, so they thin out as the twins go on.
    if count & (count - 1) == 0 or count % 8 == 0 or count == 3:
        ahead = 0 if real.is_settled else _AHEAD
        for first_world, second_world in zip(*(_resampled(state, seat, seed, ahead) for state in states), strict=False):
            if first_world != second_world:
                return f"with one seed, {difference(first_world, second_world)}", None
    return None


def _narrated_apart(real: Step, twin: Step, seat: int) -> tuple[str, Span | None] | None:
    """A result is no secret, whatever went into it, so the endings are compared only if the results are equal."""
    if not (real.narration and twin.narration):
        return None
    stories = [story.told(*narration, seat) for narration in (real.narration, twin.narration)]
    if State(real.executor).result != State(twin.executor).result:
        stories = [tuple(line for line in lines if line.kind != "result") for lines in stories]
    for one, other in zip_longest(*map(sentences, stories)):
        if one != other:
            first, second = (f"`{line[1]}` (for `{line[1].why}`)" if line else "nothing more" for line in (one, other))
            return f"its story has {first} in one and {second} in the other", (one or other)[1].source
    return None


def _asked_apart(real: Step, twin: Step) -> tuple[str, Span] | None:
    """Views say who decides, and logs who decided, so it shows if only one twin stops in an effect to ask."""
    if real.is_settled == twin.is_settled:
        return None
    asking = twin.executor if real.is_settled else real.executor
    return f"seat {asking.player} is asked something in one twin, and not in the other", asking.machine().source


def _log(step: Step, seat: int) -> Iterator[tuple[dict[str, object], Span | None]]:
    for record in step.records:
        if told := record.accounts[seat]:
            yield {**told._asdict(), "name": record.name, "seat": record.seat}, record.source


def _moves(state: State) -> dict[str, object]:
    moves = state.legal_moves()
    return {
        "moves": [move.text for move in moves],
        "arguments of moves": [move.args for move in moves],
        "labels of moves": [move.label for move in moves],
    }


def _resampled(state: State, seat: int, seed: int, ahead: int) -> Iterator[dict[str, object]]:
    """The whole truth of a resample, and then of the moves that follow in it."""
    chooser, name = random.Random(seed), "resample"
    try:
        world = state.resample(seat, seed)
        while True:
            moves = sorted(world.legal_moves(), key=str) if ahead else []
            yield {name: {**_truth(executor_of(world).machine()), "moves": list(map(str, moves))}}
            if not moves:
                return
            move, ahead = chooser.choice(moves), ahead - 1
            name += f" > {move}"
            world.play(move)
            if is_settled(executor_of(world)):
                ahead = 0
    except RuleError:
        yield {name: "a fault"}


def _truth(machine: Machine) -> dict[str, object]:
    """Everything in a position, by name."""
    layout, position, namer = machine.layout, machine.position, Namer(machine, None)

    def value(datum: Datum, type: Type) -> object:
        if type.kind is Kind.LIST:
            return [value(item, type.inner) for item in datum]
        if type.kind is Kind.PIECE and datum != NOTHING:
            return f"{namer.piece(datum)} in {namer.place(position.where[datum])}"
        return namer.text(datum, type)

    def held(cell: int) -> object:
        store = machine.model.stores[layout.cells[cell].store]
        return position.cells[cell] if store.counts else value(position.cells[cell], store.type)

    def piece(one: int) -> str:
        cells = layout.held_cells.get((Holding.PIECE, one), ())
        marks = [f"{cell_label(machine, cell)}: {held(cell)}" for cell in cells]
        marks += [f"with {pile(place)}" for place in layout.held_places.get((Holding.PIECE, one), ())]
        return namer.piece(one) + f" ({', '.join(marks)})" * bool(marks)

    def pile(place: int) -> list[str]:
        loose = set(machine.loose(place))
        return [*(piece(one) for one in machine.contents(place) if one not in loose), *sorted(map(piece, loose))]

    places = (index for index, place in enumerate(layout.places) if place.holding is not Holding.PIECE)
    cells = (index for index, cell in enumerate(layout.cells) if cell.holding is not Holding.PIECE)
    hooks = ((machine.program.hooks[one.hook], one.captured) for one in position.lasting)
    return {
        **{
            namer.cell(cell): held(cell)
            for cell in cells
            if not machine.model.stores[layout.cells[cell].store].internal
        },
        **{namer.place(place): pile(place) for place in places if position.piles[place]},
        "lasting hooks": [
            {
                f"{name} in `{hook.text}`": value(datum, type)
                for datum, (name, type) in zip(kept, hook.captures, strict=True)
            }
            for hook, kept in hooks
        ],
    }
