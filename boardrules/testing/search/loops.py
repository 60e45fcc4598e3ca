"""Looks in finished rollouts for laps that players can repeat for ever, and names the texts that allow them."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve

from boardrules.engine.core.code import Stage
from boardrules.errors import RuleError, quoted
from boardrules.internals import executor_of, position_of, rulebook_of
from boardrules.play.executors import InterpretedExecutor, replay
from boardrules.play.rulebook import Rulebook
from boardrules.state import State
from boardrules.testing.blame.removal import resumed_under, without
from boardrules.testing.blame.suspects import Suspect
from boardrules.testing.blame.texts import RuleText, texts_of
from boardrules.testing.blame.tracing import Trace
from boardrules.testing.laws import Violation
from boardrules.testing.laws.laps import LAPS, Key, LapMove, Lapper, Repetition, is_allowed, is_turn, table_of
from boardrules.testing.search.blaming import MOST_CAUSES, cause_of
from boardrules.testing.search.findings import Cause, Turn, phase_of
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rations import Ration
from boardrules.testing.search.rollouts import Effort, Rollout
from boardrules.testing.search.stalling import LONGEST, Planner, Staller, turn_key

_PLAYED, _PLANNED = 0.08, 0.14
"""The shares of the work for laps that play went round, and for stalling. Neither can starve the other."""
_TRIES = 2
_THOROUGH = 5 * LAPS
"""How often a new lap must repeat before it is reported, since a rare roll may end it."""
QUICK, _WITHOUT = 8, 20
"""How many laps are played for a first look, and to see what comes of taking a text out."""
_MOST_SUSPECTS, _MOST_OF_A_KIND = 8, 3
_ORDER = ("hook", "rule", "ability", "action", "phrase")


class Loop(NamedTuple):
    """A lap that has been confirmed, with the rollout that leads to its start."""

    rollout: Rollout
    lap: tuple[LapMove, ...]
    repetition: Repetition
    causes: tuple[Cause, ...]
    needs: frozenset[RuleText]
    violation: Violation


class LoopFinder:
    """Keeps the different loops of one search."""

    def __init__(self, effort: Effort, novelty: Novelty) -> None:
        self._effort, self._novelty = effort, novelty
        self._played, self._planned = Ration(effort, _PLAYED), Ration(effort, _PLANNED)
        self._planner, self._ration = Planner(self._planned, novelty), self._played
        self._loops: list[Loop] = []

    @property
    def failures(self) -> list[Loop]:
        """The worst first: those of the last expansion, those with a profit, and those that a hook causes."""

        def order(loop: Loop) -> tuple[int, bool, bool]:
            texts = texts_of(rulebook_of(loop.rollout.deal.game))
            hooked = any(text.hook is not None and texts.layer(text) for text in loop.needs)
            return -max(map(texts.layer, loop.needs), default=0), not hooked, not loop.repetition.is_profitable

        return sorted((loop for loop in self._loops if not loop.violation.is_warning), key=order)

    @property
    def has_profit(self) -> bool:
        return any(loop.repetition.is_profitable and not loop.violation.is_warning for loop in self._loops)

    @property
    def warnings(self) -> list[Violation]:
        return [loop.violation for loop in self._loops if loop.violation.is_warning]

    def look(self, rollout: Rollout) -> None:
        """Tries the laps that a rollout went round, and then those of branches in which a seat stalls.

        If that breaks another law, the rollout is changed to the play that did.
        """
        self._ration = self._played
        self._try_laps(rollout, keys := _keys(rollout, 0))
        self._ration = self._planned
        for plan in self._planner.plans(rollout, keys):
            staller = Staller(rollout, plan)
            has_lasted, branch = staller.play(), staller.branch
            self._ration.charge(branch.effort.spent)
            if branch.violation:
                rollout.go_to(branch.snapshot())
                rollout.violation = branch.violation
                return
            later = _keys(branch, plan.start)
            self._try_laps(branch, later)
            # Where a row is dealt anew at each turn, the table is never the same twice.
            if has_lasted and later[staller.turns[-2]] != later[staller.turns[-1]]:
                self._try_lap(branch, later, *staller.turns[-2:])

    def _try_laps(self, rollout: Rollout, keys: Mapping[int, Key]) -> None:
        """Each turn ends a lap from the last with the same table, and from the last at which its seat was no richer."""
        table, visits = (
            table_of(rulebook_of(rollout.deal.game), rollout.deal.players),
            defaultdict[Hashable, list[int]](list),
        )
        for at, key in keys.items():
            step = rollout.steps[at]
            same = visits[key, step.choice.kind[:2]]
            if earlier := [start for start in same if at - start <= LONGEST]:
                counters, now = table.counters_of(step.seat), position_of(step.before).cells
                then = ((start, position_of(rollout.steps[start].before).cells) for start in reversed(earlier))
                poorer = (start for start, cells in then if all(cells[one] <= now[one] for one in counters))
                for start in dict.fromkeys((next(poorer, earlier[-1]), earlier[-1])):
                    self._try_lap(rollout, keys, start, at)
            same.append(at)

    def _try_lap(self, rollout: Rollout, keys: Mapping[int, Key], start: int, end: int) -> None:
        steps = rollout.steps[start:end]
        # A branch that has been paid for is always looked at.
        part = math.inf if self._ration is self._planned else 1.0
        if self._ration.allows(("lap", turn_key(steps), sum(at in keys for at in range(start, end))), _TRIES, part):
            moves = enumerate(steps, start)
            self._try(rollout, start, tuple(LapMove(one.seat, one.choice, at in keys) for at, one in moves))

    def _try(self, rollout: Rollout, start: int, lap: tuple[LapMove, ...]) -> None:
        state = rollout.steps[start].before
        if is_allowed(state) or not (quick := self._repeat(state, lap, QUICK)).is_endless:
            return
        ran = _texts_run(state, lap)
        self._ration.charge(10 * len(lap))
        known = [loop for loop in self._loops if loop.repetition.is_profitable >= quick.is_profitable]
        if same := next((loop for loop in known if loop.needs <= set(ran)), None):
            if quick.is_profitable == same.repetition.is_profitable:
                self._shorten(same, rollout.branch(start, self._effort), lap, ran)
            return
        if sum(loop.repetition.is_profitable == quick.is_profitable for loop in known) >= _MOST_OF_A_KIND:
            return
        if (repetition := self._repeat(state, lap)).is_endless:
            loop = _explained(rollout.branch(start, self._effort), lap, repetition, ran)
            is_new = all(loop.causes[:1] != one.causes[:1] for one in known)
            if is_new and Lapper(state, lap).repeat(_THOROUGH).is_endless:
                self._loops.append(loop)
                for group in () if repetition.is_profitable else _leads(loop, ran):
                    self._novelty.suspect(group)

    def _shorten(self, known: Loop, rollout: Rollout, lap: tuple[LapMove, ...], ran: Sequence[RuleText]) -> None:
        """Keeps a simpler lap of a known loop in its place, as the first that is met may be roundabout."""
        if _size(rollout, lap) < _size(known.rollout, known.lap):
            repetition = self._repeat(rollout.state, lap)
            if repetition.is_endless and repetition.is_profitable == known.repetition.is_profitable:
                loop = _explained(rollout, lap, repetition, ran)
                if loop.causes[:1] == known.causes[:1] and loop.violation.law == known.violation.law:
                    self._loops[self._loops.index(known)] = loop

    def _repeat(self, state: State, lap: Sequence[LapMove], *laps: int) -> Repetition:
        repetition = Lapper(state, lap).repeat(*laps)
        # Such a move is neither steered nor checked, so it is a fraction of the work.
        self._ration.charge(1 + repetition.moves // 4)
        return repetition


def _size(rollout: Rollout, lap: Sequence[LapMove]) -> tuple[int, int]:
    """The way to a lap is shrunk later, so only a much shorter one counts as smaller."""
    return sum(move.is_turn for move in lap), len(rollout.steps).bit_length()


def _keys(rollout: Rollout, start: int) -> dict[int, Key]:
    """The table at each turn from a step on."""
    table, steps = table_of(rulebook_of(rollout.deal.game), rollout.deal.players), rollout.steps
    turns = (at for at in range(start, len(steps)) if is_turn(steps[at].before, steps[at].choice.kind[0]))
    return {at: table.key(steps[at].before) for at in turns}


def _leads(loop: Loop, ran: Sequence[RuleText]) -> Iterator[set[int]]:
    """The designs that a lap needs, with each other design that hears something which happens in it."""
    program = rulebook_of(loop.rollout.deal.game).program(())
    events = {program.routines[text.routine].event for text in ran if text.routine is not None}
    needed = {text.design for text in loop.needs if text.design is not None}
    for (event, stage), designs in program.design_hooks.items():
        if event in events and stage is not Stage.INSTEAD:
            yield from ({*needed, design} for design in designs if design not in needed)


def _texts_run(state: State, lap: Sequence[LapMove]) -> list[RuleText]:
    """The texts that run in a lap, and the modifiers that apply."""
    (lapper := Lapper(state, lap)).once()
    root = resumed_under(rulebook_of(state.game), state)
    trace, texts = Trace(InterpretedExecutor(root, root.position, root.texts)), texts_of(root.rulebook)
    all(trace.take(one) for one in (None, *lapper.inputs))
    ran = [texts.routines[index] for index, _ in trace.steps if index in texts.routines]
    ran += [text for text in trace.evaluated if text.hook is not None]
    return [text for text in dict.fromkeys(ran) if text.kind in _ORDER]


def _suspects(state: State, lap: Sequence[LapMove], profits: bool, ran: Sequence[RuleText]) -> Iterator[Suspect]:
    """The texts without which the lap ends or brings no profit, and the actions that it is made of."""
    texts = texts_of(rulebook_of(state.game))
    likeliest = sorted(ran, key=lambda text: (-texts.layer(text), _ORDER.index(text.kind)))
    for text in [one for one in likeliest if one.kind != "phrase" or texts.layer(one)][:_MOST_SUSPECTS]:
        rank, rules = _ORDER.index(text.kind), without(texts.rulebook, text)
        if text.kind == "action" or rules is None:
            yield Suspect(texts.at_body(text), "can be taken again and again", rank)
            continue
        try:
            rest = Lapper(State(replay(resumed_under(rules, state), ())), lap).repeat(_WITHOUT)
            is_needed = not rest.is_endless or (profits and not rest.is_profitable)
            if is_needed and text.hook is not None and _does_without(rules, state, lap, profits):
                rank = len(_ORDER)
        except RuleError:
            continue
        if not rest.is_endless:
            yield Suspect(text, "keeps the lap going", rank)
        elif is_needed:
            # Any ability that scores would pay as well, where a hook is what makes the combination.
            yield Suspect(text, "gives the gain in each lap", rank if text.hook is not None else len(_ORDER))


def _does_without(rules: Rulebook, state: State, lap: Sequence[LapMove], profits: bool) -> bool:
    """Whether the same turns in other proportions go on under other rules, once the seat has something saved up."""
    saving = Lapper(state, lap)
    all(saving.once() for _ in range(QUICK))
    start = State(replay(resumed_under(rules, saving.state), ()))
    others = (Lapper(start, one).repeat(_WITHOUT) for one in _lengthened(lap))
    return any(one.is_endless and one.is_profitable >= profits for one in others)


def _lengthened(lap: Sequence[LapMove]) -> Iterator[list[LapMove]]:
    """A lap of several turns with one of them taken more often, which may make up for a hook that is gone."""
    starts = [at for at, move in enumerate(lap) if move.is_turn]
    for start, end in pairwise([*starts, len(lap)]) if 1 < len(starts) <= _MOST_SUSPECTS else ():
        for more in (1, 2):
            yield [*lap[:end], *[*lap[start:end]] * more, *lap[end:]]


def _explained(rollout: Rollout, lap: tuple[LapMove, ...], repetition: Repetition, ran: Sequence[RuleText]) -> Loop:
    state, texts = rollout.state, texts_of(rulebook_of(rollout.deal.game))
    suspects = list(_suspects(state, lap, repetition.is_profitable, ran))
    needs = frozenset(one.text for one in suspects)
    suspects += [Suspect(text, "never holds", len(_ORDER)) for text in texts.endings(state.phase)[:1]]
    suspects.sort(key=lambda one: (-texts.layer(one.text), one.rank))
    causes = tuple(cause_of(texts, one, one.text.kind not in ("action", "phase")) for one in suspects[:MOST_CAUSES])
    # Many games let everyone pass for as long as they like, and trust the players not to.
    is_plain = not repetition.is_profitable and not any(one.design is not None or texts.layer(one) for one in needs)
    if repetition.crosses_turns and not is_plain:
        violation = Violation("loop", loop_message(state, repetition))
    else:
        moves = quoted(turn.move for turn in told_lap(state, lap))
        violation = Violation(
            "cycle", f"in `{state.phase[-1]}`, {moves} can be repeated without end{_gained(repetition)}"
        )
    return Loop(rollout, lap, repetition, causes, needs, evolve(violation, span=causes[0].span if causes else None))


def told_lap(state: State, lap: Sequence[LapMove]) -> Iterator[Turn]:
    (lapper := Lapper(state, lap)).once()
    executor = executor_of(Lapper(state, lap).state)
    for one in lapper.inputs:
        now = State(executor)
        yield Turn(one.player, str(now.legal_moves()[one.option]), phase_of(now), {}, is_turn(now))
        executor.advance(one)


def loop_message(state: State, repetition: Repetition) -> str:
    return f"players can keep `{state.phase[-1]}` from ever ending{_gained(repetition)}"


def _gained(repetition: Repetition) -> str:
    return f", and each time {' and '.join(repetition.gains)}" * bool(repetition.gains)
