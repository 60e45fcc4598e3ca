"""Reads from the trace of a failure which texts may have caused it, and how likely each is."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from boardrules.engine.core import code as c
from boardrules.engine.core.model import Invariant
from boardrules.engine.core.types import NOTHING
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import RETRY_ERRORS, InterpretedExecutor
from boardrules.play.inputs import Input, Played
from boardrules.testing.blame.texts import RuleText, TextKind, texts_of
from boardrules.testing.blame.tracing import Trace, Tracer, Write
from boardrules.testing.laws import Violation

CERTAIN, OF_PIECE, BLOCKING, OF_RULE, NEEDED_PIECE, OF_GAME, SHARED, EARLIER = range(8)
"""How likely a suspect is, likeliest first. Text that runs in every game has had the most chances to show a fault."""
_RANKS: dict[TextKind, int] = {"hook": OF_PIECE, "ability": OF_PIECE, "rule": OF_RULE, "value": SHARED}
_ONWARD = 30
"""How many more moves are traced in a game that does not end, to see what it keeps doing."""
_MOST_WRITES = 6


class Suspect(NamedTuple):
    text: RuleText
    reason: str
    """What it did, in words that follow its name."""
    rank: int
    confirmed: bool | None = None
    """It is set if the suspect has been judged in another way, or if taking it out would tell nothing."""


class Inquiry:
    """Traces the play that ends in a violation. `suspects` are in no order, and `record` is the event to explain."""

    def __init__(self, root: Checkpoint, inputs: Sequence[Input], violation: Violation) -> None:
        self._texts, self._violation, error = texts_of(root.rulebook), violation, violation.error
        named = (one for one in root.rulebook.model.invariants if error and one.name == error.invariant)
        invariant, seat = next(named, None), (error and error.seat) or 0
        self.invariant, self.seat = invariant, seat
        self.breach: Write | None = None
        """The last change that broke the invariant."""
        self.trace = trace = Trace(InterpretedExecutor(root, root.position.copy(), root.texts))
        for left, one in zip(range(len(inputs), -1, -1), (None, *inputs), strict=True):
            if invariant and (not left or invariant.phase is not None):
                trace.probe = lambda machine: machine.use(invariant.holds, seat)
            trace.forget()
            if not trace.take(one):
                break
        assert trace.machine
        self._machine = trace.machine
        self.record = self._machine.frames[-1].cause if self._machine.frames else NOTHING
        self.suspects = list(self._of_invariant(invariant, seat) if invariant else self._of_law())

    def _of_law(self) -> Iterator[Suspect]:
        violation, kind = self._violation, self._violation.error and self._violation.error.kind
        if violation.law == "dead end" or violation.is_overlong:
            return self._of_no_end()
        if violation.law == "leak":
            return self._of_leak()
        if kind == "endless-move":
            return self._of_endless_move()
        return self._of_secret() if kind == "secret" else self._of_fault() if kind else iter(())

    def _ranked(self, texts: Iterable[RuleText], reason: str, best: int = CERTAIN) -> Iterator[Suspect]:
        """Texts that are given innermost first. A phrase with one user is as likely as that user."""
        some = list(dict.fromkeys(texts))
        for at, text in enumerate(some):
            user = next((one for one in some[at:] if one.kind != "phrase"), text)
            rank = SHARED if self._texts.is_shared(text) else _RANKS.get(user.kind, OF_GAME)
            # A slot is in every game, as a rule is.
            rank = OF_RULE if rank == OF_PIECE and user.design is None and user.kind == "ability" else rank
            yield Suspect(text, reason, max(rank, best))

    def _running(self) -> list[RuleText]:
        return self._texts.running(self._machine.stack)

    def _modifiers(self) -> list[RuleText]:
        return [text for text in reversed(self.trace.evaluated) if text.hook is not None]

    def _ran(self, least: int = 1) -> list[RuleText]:
        """The texts with an instruction that has run so often, each at the first such."""
        steps = sorted(step for step, count in self.trace.steps.items() if count >= least)
        return list(dict.fromkeys(text for step in steps for text in self._texts.running((step,))))

    def _writers(self, reason: str, best: int) -> Iterator[Suspect]:
        """The texts that last changed what has been read. Those of the last expansion are looked for furthest back."""
        texts, writes = self._texts, [one for one in reversed(self.trace.writes) if one.parts & self.trace.reads]
        running = (tuple(text for text in texts.running(one.stack) if text.kind != "phase") for one in writes)
        stacks = sorted(filter(None, running), key=lambda stack: -max(map(texts.layer, stack)))
        for stack in list(dict.fromkeys(stacks))[:_MOST_WRITES]:
            yield from self._ranked(stack, reason, best)

    def _of_invariant(self, invariant: Invariant, seat: int) -> Iterator[Suspect]:
        trace, routines = self.trace, self._texts.program.routines
        modifiers, values = self._modifiers(), [text for text in trace.evaluated if text.kind == "value"]
        ran = [text for text in self._ran() if text.routine and routines[text.routine].role is c.Role.REPLACEMENT]
        trace.forget()
        with suppress(*RETRY_ERRORS):
            self._machine.use(invariant.holds, seat)
        yield from self._tellers()
        if invariant.hook is not None:
            yield from self._ranked(self._running(), "set off the forbidden event")
        elif write := next((one for one in reversed(trace.writes) if _breaks(one, invariant)), None):
            self.breach, self.record = write, write.record
            yield from self._guards(write)
            yield from self._ranked(self._texts.running(write.stack), "made the change that broke the invariant")
        yield from self._ranked(self._modifiers(), "modifies a value that the invariant reads")
        yield from self._ranked(modifiers, "modified a value in the last move", NEEDED_PIECE)
        yield from self._ranked(ran, "replaced an event in the last move", NEEDED_PIECE)
        yield from self._writers("changed what the invariant reads", EARLIER)
        own = {self._texts.program.functions[one.holds].span for one in self._texts.model.invariants}
        for text in dict.fromkeys([*trace.evaluated, *values]):
            if text.kind == "value" and text.span not in own and self._texts.layer(text):
                yield Suspect(text, "was worked out on the way", EARLIER)

    def _tellers(self) -> Iterator[Suspect]:
        """The texts that showed a seat a piece, where the invariant asks whether it knows that piece."""
        for seat, piece in self.trace.known[-1:]:
            showing = (one for one in reversed(self.trace.writes) if one.shown.get(piece, 0) >> seat & 1)
            if write := next(showing, None):
                yield from self._ranked(self._texts.running(write.stack), "showed what the invariant keeps secret")

    def _guards(self, write: Write) -> Iterator[Suspect]:
        """An action's `if` that reads just what the action then spoilt was there to prevent that."""
        doer = next((text for text in self._texts.running(write.stack) if text.kind != "phrase"), None)
        for guard, reads in write.guards.items():
            if doer and guard.action == doer.action and reads & write.parts & self.trace.reads:
                yield Suspect(guard, "allowed the change that broke the invariant", OF_GAME, confirmed=False)

    def _of_fault(self) -> Iterator[Suspect]:
        texts = [*self.trace.failing, *self._running()]
        yield from (Suspect(first, "is where the fault arose", CERTAIN) for first in texts[:1])
        yield from self._ranked(texts[1:], "led to it")
        yield from self._ranked(self._modifiers(), "modified a value in the last move", SHARED)

    def _of_secret(self) -> Iterator[Suspect]:
        machine, reason = self._machine, "reads what the chooser cannot see"
        readers = [text for text, hidden in self.trace.secrets if hidden >> max(machine.seat, 0) & 1]
        readers += [self._texts.hooks[machine.unseen_hook[0]]] if machine.unseen_hook else []
        yield from (Suspect(text, reason, CERTAIN) for text in readers if text.kind != "value")
        running = [text for text in self._running() if text.kind != "phase" or not readers or _is_effect(machine)]
        yield from (Suspect(text, "asks for the choice", OF_PIECE) for text in running[:1])
        yield from (Suspect(text, reason, OF_RULE) for text in readers if text.kind == "value")
        yield from self._ranked(running[1:], "led to it", OF_GAME)

    def _of_endless_move(self) -> Iterator[Suspect]:
        often = max(3, max(self.trace.steps.values(), default=0) // 20)
        for text in map(self._texts.at_header, self._ran(often)):
            yield from self._ranked([text], "runs again and again", SHARED if text.kind == "phase" else CERTAIN)
        yield from self._ranked(self._modifiers(), "modifies a value in the loop", NEEDED_PIECE)
        yield from self._ranked(self._running(), "led to it", EARLIER)

    def _of_leak(self) -> Iterator[Suspect]:
        if found := self._violation.span and self.trace.stacks.get(self._violation.span):
            texts, self.record = self._texts.running(found[0]), found[1]
            yield from (Suspect(first, "tells the secret", CERTAIN) for first in texts[:1])
            yield from self._ranked(texts[1:], "led to it")

    def _of_no_end(self) -> Iterator[Suspect]:
        trace, chooser, self.record = self.trace, random.Random(0), NOTHING
        phases, executor = self._machine.phases, trace.executor
        trace.forget()
        executor.position.moves = 0
        for _ in range(_ONWARD):
            if executor.player is None or not trace.take(
                Played(chooser.randrange(len(executor.keys)), executor.player)
            ):
                break
        hooks = [text for text in self._ran() if text.hook is not None]
        yield from self._ranked([*hooks, *self._modifiers()], "keeps applying")
        conditions = (text for text in trace.evaluated if text.kind == "condition")
        yield from self._ranked(conditions, "keeps that action from being taken")
        yield from self._ranked(self._texts.endings(phases), "never holds")
        for suspect in self._writers("changed what the way on depends on", CERTAIN):
            yield suspect if suspect.rank <= OF_RULE else suspect._replace(rank=EARLIER)


def _is_effect(machine: Tracer) -> bool:
    """Whether the waiting choice is in an effect, and not that of an action."""
    ask = machine.frames[-1].routine.code[machine.frames[-1].pc]
    return not isinstance(ask, c.Ask) or ask.mode is c.Asking.EFFECT


def _breaks(write: Write, invariant: Invariant) -> bool:
    before, after = write.values
    if before is None or after is None:
        return False
    return bool((after - before) * invariant.never > 0 if invariant.never else before and not after)
