"""Finds the conditions that leave nobody a move, by lifting each in the position where play is stuck."""

from collections.abc import Iterator, Sequence

from boardrules.engine.core.types import NOTHING
from boardrules.errors import RuleError
from boardrules.internals import executor_of, paused_at
from boardrules.play.executors import replay
from boardrules.play.rulebook import Rulebook
from boardrules.state import State
from boardrules.testing.blame.removal import resumed_under, without
from boardrules.testing.blame.suspects import BLOCKING, EARLIER, Suspect
from boardrules.testing.blame.texts import RuleTexts
from boardrules.testing.choices import choices
from boardrules.testing.laws.termination import play_on

_SAMPLE, _ONWARD = 60, 150


def blocks(texts: RuleTexts, stuck: Sequence[State], sound: Sequence[State]) -> Iterator[Suspect]:
    """The conditions without which the phase can end, likeliest first.

    `stuck` has a decision of each seat at the dead end, and `sound` any others. A condition that often refuses a move
    where all is well is doing its job, so the one that does so least comes first. A `choose` counts less: it says
    what its action is about. Ties go to the last action, since a way out is listed after the better things to do.
    """
    asking = paused_at(executor_of(stuck[-1]))
    alike = [one for one in sound if paused_at(executor_of(one)) == asking and _count_moves(one)]
    sample, found = alike[:: len(alike) // _SAMPLE + 1], []
    for text in [one for one in reversed(texts.expressions.values()) if one.kind == "condition"]:
        rules = without(texts.rulebook, text, widening=True)
        assert rules
        freed = (state for one in stuck if (state := _resumed(rules, one)) and _count_moves(state))
        if (state := next(freed, None)) is not None:
            lifted = ((one, _resumed(rules, one)) for one in sample)
            refusals = sum(other is None or _count_moves(other) != _count_moves(one) for one, other in lifted)
            found.append((not _gets_out(state), (1 + refusals) * (2 if text.key == "choose" else 1), text))
    for is_stuck, _, text in sorted(found, key=lambda one: one[:2]):
        yield Suspect(text, "keeps that action from being taken", EARLIER if is_stuck else BLOCKING, not is_stuck)


def _count_moves(state: State) -> int:
    return 0 if state.is_over else sum(choice.kind[2] != NOTHING for choice in choices(state))


def _resumed(rules: Rulebook, state: State) -> State | None:
    try:
        return State(replay(resumed_under(rules, state), ()))
    except RuleError:
        return None


def _gets_out(state: State) -> bool:
    phase = state.phase
    try:
        for _ in range(_ONWARD // 10):
            play_on(state, 10)
            if state.is_over or state.phase != phase:
                return True
    except RuleError:
        pass
    return False
