"""Finds the rule that should have put things right before a phase ended, by seeing which does so at other times."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from boardrules.engine.core.code import Pay
from boardrules.engine.core.model import Invariant
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.executors import InterpretedExecutor
from boardrules.play.inputs import Input
from boardrules.testing.blame.suspects import CERTAIN, OF_RULE, SHARED, Inquiry, Suspect
from boardrules.testing.blame.texts import RuleText, texts_of
from boardrules.testing.blame.tracing import Trace

Play = tuple[Checkpoint, Sequence[Input]]
_MOST_TRACED = 3


def omissions(inquiry: Inquiry, alike: Iterable[Inquiry], plays: Sequence[Play]) -> Iterator[Suspect]:
    """For an invariant of the end of a phase. `alike` are other failures, and `plays` are traced only if need be."""
    invariant, breach, trace = inquiry.invariant, inquiry.breach, inquiry.trace
    if not invariant or invariant.phase is None or not breach:
        return
    restorers = Counter(text for one in (inquiry, *alike) for text in _restorers(one.trace))
    # Some of the plays are failures too, in which it is another seat that may have fared better.
    others = [(play, (inquiry.seat + 1) % play[0].settings.players) for play in plays]
    for play, seat in others[:_MOST_TRACED]:
        restorers = restorers or Counter(_restorers(_traced(play, invariant, seat)))
    since = max((tick for phase, tick in trace.phase_ends if phase == invariant.phase), default=0)
    texts = texts_of(trace.executor.root.rulebook)
    ran = {texts.routines[routine]: tick for routine, tick in trace.last_run.items() if routine in texts.routines}
    ticks = {text: ran.get(text, 0) for text in restorers}
    for text, _ in restorers.most_common(1):
        header = texts.at_header(text)
        if max(ticks.values()) <= since:
            yield Suspect(header, "puts this right at other times, and did not run this time", CERTAIN, False)
        elif ticks[text] > breach.tick:
            yield Suspect(text, "puts this right at other times, and ran, but did not this time", OF_RULE, False)
        else:
            yield Suspect(header, "puts this right at other times, and ran before the change", SHARED, False)


def _traced(play: Play, invariant: Invariant, seat: int) -> Trace:
    root, inputs = play
    trace = Trace(InterpretedExecutor(root, root.position.copy(), root.texts))
    trace.probe = lambda machine: machine.use(invariant.holds, seat)
    all(trace.take(one) for one in (None, *inputs))
    return trace


def _restorers(trace: Trace) -> Iterator[RuleText]:
    """The rules and phases that made the invariant hold again. A player's action or a piece cannot be relied on to."""
    texts = texts_of(trace.executor.root.rulebook)
    for write in trace.writes:
        before, after = write.values
        doer = next((text for text in texts.running(write.stack) if text.kind != "phrase"), None)
        if after and before is not None and not before and doer and doer.kind in ("rule", "phase"):
            is_payment = any(isinstance(texts.program.routines[at].code[pc], Pay) for at, pc in write.stack)
            yield from [doer] * (not is_payment)
