"""Looks in finished rollouts for laps that players can repeat for ever, and names the texts that allow them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from attrs import evolve

from boardrules.engine.core.code import Stage
from boardrules.errors import RuleError, quoted
from boardrules.internals import executor_of, position_of, rulebook_of
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import InterpretedExecutor, replay
from boardrules.play.rulebook import Rulebook
from boardrules.state import State
from boardrules.testing.blame.removal import without
from boardrules.testing.blame.suspects import Suspect
from boardrules.testing.blame.texts import RuleText, texts_of
from boardrules.testing.blame.tracing import Trace
from boardrules.testing.choices import choices, index_of, most_passive
from boardrules.testing.laws import Violation
from boardrules.testing.laws.laps import Key, LapMove, Lapper, Repetition, is_allowed, is_turn, table_of
from boardrules.testing.search.blaming import MOST_CAUSES, cause_of
from boardrules.testing.search.findings import Cause, Turn, phase_of
from boardrules.testing.search.rollouts import Effort, MadeMove, Rollout

_SHARE, _HEAD_START = 0.16, 300
"""Laps get this share of the work, and a little more."""
_TRIES = 2
QUICK, _WITHOUT = 8, 20
"""How many laps are played for a first look, and to see what comes of taking a text out."""
_LONGEST, _MOST_SUSPECTS, _MOST_OF_A_KIND = 60, 8, 3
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

    def __init__(self, effort: Effort) -> None:
        self._effort, self._work = effort, 0
        self._tries = Counter[Hashable]()
        self._loops: list[Loop] = []
        self.leads: list[tuple[int, ...]] = []
        """Groups of designs that may turn a known lap into one with a gain, for the search to take."""

    @property
    def failures(self) -> list[Loop]:
        """The worst first: those of the last expansion, those with a profit, and those that a hook causes."""

        def order(loop: Loop) -> tuple[int, bool, bool]:
            texts = texts_of(rulebook_of(loop.rollout.deal.game))
            hooked = any(text.hook is not None and texts.layer(text) for text in loop.needs)
            return -max(map(texts.layer, loop.needs), default=0), not hooked, not loop.repetition.is_profitable

        return sorted((loop for loop in self._loops if not loop.violation.is_warning), key=order)

    @property
    def warnings(self) -> list[Violation]:
        return [loop.violation for loop in self._loops if loop.violation.is_warning]

    def look(self, rollout: Rollout) -> None:
        """Tries the laps that a rollout went round, and goes on repeating each move that left the table as it was.

        If that breaks another law, the rollout is changed to the play that did.
        """
        table = table_of(rulebook_of(rollout.deal.game), rollout.deal.players)
        turns = [at for at, step in enumerate(rollout.steps) if is_turn(step.before, step.choice.kind[0])]
        keys = {at: table.key(rollout.steps[at].before) for at in turns}
        self._try_laps(rollout, keys)
        for start, steps in chain(self._moves_at_meetings(rollout, turns), self._idle_moves(rollout, keys)):
            branch = self._repeating(rollout, start, steps)
            if branch.violation:
                rollout.go_to(branch.snapshot())
                rollout.violation = branch.violation
                return
            later = (at for at in range(start, len(branch.steps)) if is_turn(branch.steps[at].before))
            self._try_laps(branch, {at: table.key(branch.steps[at].before) for at in later})

    def _idle_moves(self, rollout: Rollout, keys: Mapping[int, Key]) -> Iterator[tuple[int, Sequence[MadeMove]]]:
        for at, following in pairwise(keys):
            if keys[at][1:] == keys[following][1:] and self._is_untried("alone", rollout.steps[at:following]):
                yield following, rollout.steps[at:following]

    def _moves_at_meetings(self, rollout: Rollout, turns: Sequence[int]) -> Iterator[tuple[int, Sequence[MadeMove]]]:
        """Once targets with hooks are in play, each move that names only targets in play, made or not."""
        targets = rollout.targets
        for at in turns:
            step, position = rollout.steps[at], position_of(rollout.steps[at].before)
            live = [piece for piece in position.live if position.design[piece] in targets.designs]
            if not live:
                continue
            seats = {targets.proximity.seats[position.where[piece]] for piece in live}
            hooked = frozenset(position.design[piece] for piece in live), len(seats), step.seat in seats
            own = targets.designs & targets.proximity.in_play(position, step.seat)
            for choice in choices(step.before):
                is_apt = own.issuperset(choice.designs) and (choice.designs or not choice.args)
                if is_apt and self._is_due((choice.kind, choice.designs, hooked)):
                    yield at, [step._replace(choice=choice)]

    def _is_untried(self, how: str, steps: Sequence[MadeMove]) -> bool:
        asked = (step.choice for step in steps if step.choice.kind[:2] == steps[0].choice.kind[:2])
        moves, hooks = frozenset((one.kind, one.designs) for one in asked), (step.hooks for step in steps)
        return self._is_due((how, moves, frozenset[int]().union(*hooks)), _SHARE / 2 if how == "alone" else _SHARE)

    def _is_due(self, key: Hashable, share: float = _SHARE) -> bool:
        if self._work > share * self._effort.spent + _HEAD_START:
            return False
        self._tries[key] += 1
        return self._tries[key] <= (_TRIES if share == _SHARE else 1)

    def _charge(self, moves: int) -> None:
        self._work, self._effort.spent = self._work + moves, self._effort.spent + moves

    def _repeating(self, rollout: Rollout, start: int, steps: Sequence[MadeMove]) -> Rollout:
        """A branch in which one seat keeps making some moves, while the others do as little as they can."""
        branch, seat, turns = rollout.branch(start, Effort(0, self._effort.steps)), steps[0].seat, 0
        while branch.goes_on and turns < 6 and len(branch.steps) < start + _LONGEST and branch.clock == steps[0].clock:
            offered, is_own = choices(branch.state), branch.state.player == seat
            found = (index_of(step.choice, offered) for step in steps if is_own)
            index = next((one for one in found if one is not None), None)
            if is_own and offered[0].kind[:2] == steps[0].choice.kind[:2]:
                turns += 1
                if index is None:
                    break
            index = most_passive(offered, frozenset()) if index is None else index
            branch.take(branch.attempt(index), offered[index])
        self._charge(branch.effort.spent)
        return branch

    def _try_laps(self, rollout: Rollout, keys: Mapping[int, Key]) -> None:
        last: dict[Hashable, int] = {}
        for at, table in keys.items():
            key = table, rollout.steps[at].choice.kind[:2]
            start, last[key] = last.get(key), at
            if start is not None and at - start <= _LONGEST and self._is_untried("lap", rollout.steps[start:at]):
                moves = enumerate(rollout.steps[start:at], start)
                self._try(rollout, start, tuple(LapMove(one.seat, one.choice, n in keys) for n, one in moves))

    def _try(self, rollout: Rollout, start: int, lap: tuple[LapMove, ...]) -> None:
        state = rollout.steps[start].before
        if is_allowed(state) or not (quick := self._repeat(state, lap, QUICK)).is_endless:
            return
        ran = _texts_run(state, lap)
        self._charge(10 * len(lap))
        known = [loop for loop in self._loops if loop.repetition.is_profitable >= quick.is_profitable]
        alike = sum(loop.repetition.is_profitable == quick.is_profitable for loop in known)
        if alike >= _MOST_OF_A_KIND or any(loop.needs <= set(ran) for loop in known):
            return
        if (repetition := self._repeat(state, lap)).is_endless:
            loop = _explained(rollout.branch(start, self._effort), lap, repetition, ran)
            if all(loop.causes[:1] != one.causes[:1] for one in known):
                self._loops.append(loop)
                self.leads += () if repetition.is_profitable else _leads(loop, ran)

    def _repeat(self, state: State, lap: Sequence[LapMove], *laps: int) -> Repetition:
        repetition = Lapper(state, lap).repeat(*laps)
        # Such a move is neither steered nor checked, so it is a fraction of the work.
        self._charge(1 + repetition.moves // 4)
        return repetition


def _leads(loop: Loop, ran: Sequence[RuleText]) -> Iterator[tuple[int, ...]]:
    """The designs that a lap needs, with each other design that hears something which happens in it."""
    program = rulebook_of(loop.rollout.deal.game).program(())
    events = {program.routines[text.routine].event for text in ran if text.routine is not None}
    needed = {text.design for text in loop.needs if text.design is not None}
    for (event, stage), designs in program.design_hooks.items():
        if event in events and stage is not Stage.INSTEAD:
            yield from (tuple(sorted({*needed, design})) for design in designs if design not in needed)


def _under(rules: Rulebook, state: State) -> Checkpoint:
    executor = executor_of(state)
    settings = evolve(executor.root.settings, check_invariants=False)
    return Checkpoint(rules, settings, position_of(state).copy(), executor.texts, None)


def _texts_run(state: State, lap: Sequence[LapMove]) -> list[RuleText]:
    """The texts that run in a lap, and the modifiers that apply."""
    (lapper := Lapper(state, lap)).once()
    root = _under(rulebook_of(state.game), state)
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
            yield Suspect(text, "can be taken again and again", rank)
            continue
        try:
            rest = Lapper(State(replay(_under(rules, state), ())), lap).repeat(_WITHOUT)
        except RuleError:
            continue
        if not rest.is_endless:
            yield Suspect(text, "keeps the lap going", rank)
        elif profits and not rest.is_profitable:
            # Any ability that scores would pay as well, where a hook is what makes the combination.
            yield Suspect(text, "gives the gain in each lap", rank if text.hook is not None else len(_ORDER))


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
