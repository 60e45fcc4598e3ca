"""Effects that come later or last a while: `at the start of your next turn`, `this turn`, `the next time`."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from boardrules.rules.english.amounts import Count
from boardrules.rules.english.discourse import Discourse
from boardrules.rules.english.events import Event
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.hooks import WHEN, Steps, adjusted, heard, triggered, whenever
from boardrules.rules.english.steps import Step

rule, word = ENGLISH.rule, ENGLISH.word


@rule("once", "{moment}")
def _this_moment(d: Discourse, moment: Parse[Event]) -> str:
    if {"each", "every"} & set(d.words(moment)) or (found := moment(d)).tests:
        raise Misfit("an effect happens once", "write this under `text`, or write `your next turn`")
    return f"at {found.code}"


@rule("once", "(at [the] (start | beginning) of | on) (your | the) next {period}", "next {period}")
def _next_start(d: Discourse, period: Parse[str]) -> str:
    return f"at start of {'your next ' * (period(d) == 'turn')}{period(d)}"


word("once", "at [the] end of your next turn", "at start of your next turn: at end of turn")


@rule("statement", "{once} (, | :) {statement}")
def _later(d: Discourse, moment: Parse[str], body: Steps) -> list[Step]:
    return d.placed([_nested(moment(d), body(d))], moment)


def _nested(headers: str, body: list[Step]) -> Step:
    first, _, rest = headers.partition(": ")
    return Step(first, [_nested(rest, body)] if rest else body)


@rule("predicate", "{core} {once}")
def _later_last(d: Discourse, body: Steps, moment: Parse[str]) -> list[Step]:
    return _later(d, moment, body)


@rule("predicate", "{core} now and [again] {once}")
def _now_and_later(d: Discourse, body: Steps, moment: Parse[str]) -> list[Step]:
    return [*body(d), *_later(d, moment, body)]


@rule("ending", "[the] end of [the | this | your] {period}")
@rule("duration", "[during | for] this {period}", "for the rest of (the | this | your) {period}")
def _end_of(d: Discourse, period: Parse[str]) -> str:
    return f"end of {period(d)}"


word("ending", "[the (start | beginning) of] your next turn", "your next turn")
word("ending", "[the] end of your next turn", "end of your next turn")
word("duration", "permanently", "end of game")
ENGLISH.same("duration", "until {ending}")
ENGLISH.same("ending", "[the (start | beginning) of] the next {period}")


def lasting(d: Discourse, ending: str, read: Callable[[], list[Step]]) -> list[Step]:
    def until() -> list[Step]:
        return [Step(f"until {ending}", read())]

    return d.clause(until)


@rule("statement", "{duration} (, | :) {rule}")
def _until_first(d: Discourse, duration: Parse[str], body: Steps) -> list[Step]:
    return d.placed(lasting(d, duration(d), partial(body, d)), body)


@rule("clause", "{rule} {duration}", cost=1)
def _until_last(d: Discourse, body: Steps, duration: Parse[str]) -> list[Step]:
    return _until_first(d, duration, body)


@rule("statement", f"{WHEN} {{occasion}} {{duration}} , {{statement}}")
def _when_until(d: Discourse, event: Parse[Event], duration: Parse[str], body: Steps) -> list[Step]:
    return lasting(d, duration(d), partial(whenever, d, event, body))


@rule("statement", "[the] next time {occasion} [{duration}] , {statement} [{instead}]")
def _next_time(
    d: Discourse, event: Parse[Event], duration: Parse[str] | None, body: Steps, instead: object
) -> list[Step]:
    if "would" in d.words(event) and not instead:
        raise Misfit()

    def read() -> list[Step]:
        return triggered(d, "next time instead of" if instead else "next time", heard(d, event), partial(body, d))

    return lasting(d, duration(d), read) if duration else read()


@rule("statement", "[the] next time {occasion} [{duration}] , {adjustment}", cost=-4)
def _next_time_adjusted(
    d: Discourse, event: Parse[Event], duration: Parse[str] | None, adjustment: Parse[tuple[Count, object, bool]]
) -> list[Step]:
    def read() -> list[Step]:
        return [evolve(step, text=f"next time {step.text}") for step in adjusted(d, event, event, adjustment)]

    return lasting(d, duration(d), read) if duration else read()


word("instead", "instead", True)
