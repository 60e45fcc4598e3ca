"""Looks for results that depend on an order that nobody chose: of two hooks, or of two rows of a file."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

from boardrules.engine.core import code as c
from boardrules.engine.core.model import BOX
from boardrules.engine.core.types import Datum
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.naming import Namer
from boardrules.engine.interpreter.hooks import Listener
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.machine import Frame
from boardrules.errors import RuleError
from boardrules.internals import executor_of, layout_of, position_of, rulebook_of
from boardrules.play.executors import Executor, InterpretedExecutor
from boardrules.play.inputs import Played
from boardrules.testing.blame.texts import RuleText, texts_of
from boardrules.testing.laws import Violation
from boardrules.testing.search.rations import Ration
from boardrules.testing.search.rollouts import Effort, MadeMove, Rollout

_SHARE = 0.03
"""Hooks and rows each get this share of the work."""
_WORK = 4
"""The work of one move in the interpreter."""
_TRIES, _MOST_PAIRS = 12, 30

Pair = tuple[int, int]


class _Reordered(Interpreter):
    """Plays with two hooks in a given order, and notes each point at which a choice or chance came in."""

    def __init__(self, executor: Executor, hooks: Pair | None) -> None:
        layout = executor.root.rulebook.layouts[executor.root.settings.players]
        super().__init__(executor.program, layout, executor.position)
        self.budget, self._hooks = executor.root.settings.budget or self.budget, hooks
        self.picks: list[Hashable] = []

    def ordered(self, listeners: list[Listener]) -> list[Listener]:
        # The two run one straight after the other, or a third that lay between them would be passed as well.
        pair = [listener for hook in self._hooks or () for listener in listeners if listener.hook == hook]
        if len({listener.hook for listener in pair}) < 2:
            return listeners
        first = min(map(listeners.index, pair))
        return [*listeners[:first], *pair, *(one for one in listeners[first:] if one not in pair)]

    def _step(self, frame: Frame, insist: bool = False) -> Decision | None:
        instruction, seat = frame.routine.code[frame.pc], self.seat
        decision = super()._step(frame, insist)
        if isinstance(instruction, c.Draw):
            self.picks.append((seat, tuple(one.index for one in self.frames), frame.values[instruction.into]))
        elif isinstance(instruction, c.Ask) and seat >= self.layout.players:
            # An automatic player takes the first move, so the order of its moves is a rule of the game.
            taken = (frame.values[one.local] for offer in instruction.offers for one in offer.parameters)
            self.picks.append((frame.pc, *taken))
        return decision


class _Result(NamedTuple):
    picks: list[Hashable]
    facts: dict[tuple[str, int], Datum]
    machine: Interpreter


def _played(
    step: MadeMove, hooks: Pair | None = None, piles: dict[int, tuple[int, ...]] | None = None
) -> _Result | None:
    """What a move leads to in another order. It is `None` after a fault, or in the middle of an effect."""
    before = executor_of(step.before)
    executor = InterpretedExecutor(before.root, before.position.copy(), before.texts)
    executor.decision, position = before.decision, executor.position
    for place, pile in (piles or {}).items():
        position.piles[place] = pile
    machine = _Reordered(executor, hooks)
    try:
        for one in step.forced:
            executor.take(one, machine)
        executor.take(Played(step.option, step.seat), machine)
    except RuleError:
        return None
    in_effect = machine.frames and machine.frames[-1].routine.role not in (c.Role.TURN, c.Role.PHASE)
    # An effect that has yet to finish may still even things out, unless it is a later one than was reordered.
    if in_effect and (hooks is None or any(frame.work for frame in machine.frames) or _is_in_hook(machine, hooks)):
        return None
    stores, cells = machine.model.stores, machine.layout.cells
    facts: dict[tuple[str, int], Datum] = {
        ("cell", at): sorted(value) if isinstance(value, tuple) else value
        for at, value in enumerate(position.cells)
        if not stores[cells[at].store].internal
    }
    facts |= {("place", at): sorted(position.design[one] for one in pile) for at, pile in enumerate(position.piles)}
    return _Result(machine.picks, facts, machine)


def _is_in_hook(machine: Interpreter, hooks: Pair) -> bool:
    return any(frame.index == machine.program.hooks[hook].routine for frame in machine.frames for hook in hooks)


def _difference(one: _Result, other: _Result | None) -> str | None:
    """The first thing that differs, in words. Other draws would explain any difference, so then there is none."""
    if other is None or (one.picks and other.picks and one.picks != other.picks):
        return None
    for (kind, at), value in one.facts.items():
        if value != other.facts[kind, at]:
            name = Namer(one.machine, None).cell(at) if kind == "cell" else Namer(one.machine, None).place(at)
            first, second = (_worded(result.machine, kind, at) for result in (one, other))
            return f"{name} is {first} in one order, and {second} in the other"
    return None


def _worded(machine: Interpreter, kind: str, at: int) -> str:
    if kind == "place":
        return f"[{', '.join(machine.design(piece).name for piece in machine.position.piles[at])}]"
    store, value = machine.model.stores[machine.layout.cells[at].store], machine.position.cells[at]
    return str(value) if store.counts else Namer(machine, None).text(value, store.type)


class OrderChecker:
    """Plays a sample of moves again in another order, and keeps one warning for each pair that matters."""

    def __init__(self, effort: Effort) -> None:
        self._hooks, self._rows = Ration(effort, _SHARE), Ration(effort, _SHARE)
        self._warnings: dict[Hashable, Violation] = {}

    @property
    def warnings(self) -> list[Violation]:
        return list(self._warnings.values())

    def look(self, rollout: Rollout) -> None:
        rulebook = rulebook_of(rollout.deal.game)
        hooks, together = rulebook.program(()).hooks, defaultdict[Hashable, list[int]](list)
        checks = {one.hook for one in rulebook.model.invariants}
        for index, hook in enumerate(hooks):
            together[hook.event, hook.stage] += [index] * (index not in checks)
        # Later moves have more pieces in play.
        for step in reversed(rollout.steps):
            pairs = (
                (min(one, other), max(one, other))
                for one in sorted(step.hooks)
                for other in together[hooks[one].event, hooks[one].stage]
                if one != other and self._may_clash(step, one, other)
            )
            for pair in dict.fromkeys(pairs):
                if pair not in self._warnings and self._hooks.allows(pair, _TRIES):
                    self._check_hooks(step, pair)
            if self._rows.allows((step.choice.kind, step.choice.designs[:1], step.hooks), 2):
                self._check_rows(step)

    @staticmethod
    def _may_clash(step: MadeMove, ran: int, other: int) -> bool:
        """Modifiers apply in a fixed order of their own, but for two that each set the value."""
        program, position = executor_of(step.before).program, position_of(step.before)
        one, two = program.hooks[ran], program.hooks[other]
        if one.value or two.value:
            return other in step.hooks and one.adjustment == two.adjustment == "set to"
        if other in step.hooks:
            return True
        # One that did not run may have been replaced, or had its condition spoilt, by the one that did.
        in_play = any(other in program.model.designs[position.design[piece]].hooks for piece in position.live)
        return (in_play or other in program.model.rules) and (one.stage is c.Stage.INSTEAD or two.test is not None)

    def _check_hooks(self, step: MadeMove, pair: Pair) -> None:
        texts = texts_of(rulebook_of(step.before.game))
        one, other = (texts.hooks[hook] for hook in pair)
        self._hooks.charge(2 * _WORK)
        usual = _played(step, pair)
        if usual and (found := _difference(usual, _played(step, (pair[1], pair[0])))):
            self._warn(pair, step, "hooks that fire together", (one, other), found)

    def _check_rows(self, step: MadeMove) -> None:
        """Pieces that lie in no order are gone through as their rows are listed, so it swaps them where they lie."""
        position, layout, model = (
            position_of(step.before),
            layout_of(step.before),
            executor_of(step.before).program.model,
        )
        loose = {
            at: pile
            for at, (place, pile) in enumerate(zip(layout.places, position.piles, strict=True))
            if len(pile) > 1 and position.design[pile[0]] != position.design[pile[-1]] and at not in position.ends
            if not place.slot and place.zone != BOX and model.zones[place.zone].kind in ("area", "hand")
        }
        if not loose:
            return
        self._rows.charge(2 * _WORK)
        usual = _played(step)
        if not usual or not _difference(usual, _played(step, piles={at: pile[::-1] for at, pile in loose.items()})):
            return
        texts = texts_of(rulebook_of(step.before.game))
        for place, pieces, pile in islice(_swaps(loose, position.design), _MOST_PAIRS):
            if found := _difference(usual, _played(step, piles={place: pile})):
                rows = [texts.of_design(position.design[piece]) for piece in pieces]
                self._warn(("rows", layout.places[place].zone), step, "rows", (rows[0], rows[1]), found)
                return

    def _warn(self, key: Hashable, step: MadeMove, what: str, pair: tuple[RuleText, RuleText], found: str) -> None:
        texts = texts_of(rulebook_of(step.before.game))
        one, other = sorted(
            pair, key=lambda text: (texts.layer(text), text.kind != "rule", text.span.line), reverse=True
        )
        move = step.before.legal_moves()[step.option]
        lines = (
            f"a result depends on the order of two {what}:",
            f"  {one.span}: {one.label}",
            f"  {other.span}: {other.label}",
            f"  After `{move}` by seat {step.seat}, {found}",
        )
        self._warnings.setdefault(key, Violation("order", "\n".join(lines), one.span))


def _swaps(piles: dict[int, tuple[int, ...]], design: tuple[int, ...]) -> Iterator[tuple[int, Pair, tuple[int, ...]]]:
    """Each pile with two pieces of different designs in each other's places."""
    for place, pile in piles.items():
        for one, other in combinations(pile, 2):
            if design[one] != design[other]:
                yield place, (one, other), tuple({one: other, other: one}.get(piece, piece) for piece in pile)
