"""Runs a property, and counts how often the case that it is about arose."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

import hypothesis
from hypothesis import given, settings
from hypothesis.strategies import SearchStrategy

from boardrules.errors import Error, UsageError
from boardrules.testing.strategies import Playthrough, unhurried

Test = Callable[..., None]


class TooFewCases(Error, AssertionError):
    """A property held, but its case arose too seldom for that to mean much.

    >>> from boardrules.testing import check_same_play
    >>> kuhn = boardrules.load("examples/kuhn-poker")
    >>> try:
    ...     check_same_play(kuhn, kuhn, games=1, cases=1)
    ... except TooFewCases as error:
    ...     print(str(error).partition(",")[0])
    the case arose 0 times in 1 play
    """


def require_cases(arose: int, plays: int, least: int) -> None:
    """Prints how often a case arose, which pytest shows with `-rP`, or raises if that was too seldom."""
    told = f"the case arose {arose:,} time{'s' * (arose != 1)} in {plays:,} play{'s' * (plays != 1)}"
    if arose < least:
        raise TooFewCases(f"{told}, and {least:,} are required: play more, or start nearer to it")
    print(told)


def for_all(
    strategy: SearchStrategy[Any], *, cases: int = 1, examples: int = 25, seed: int | None = None
) -> Callable[[Test], Test]:
    """Like Hypothesis's `given` with `unhurried`, but it says how often the case arose, and requires that it did.

    Args:
        strategy: Fills the test's last parameter. Each event that a playthrough is `reaching` is one case. Any
            other example is one.
        cases: With fewer, the test raises `TooFewCases`.
        examples: How many to draw.
        seed: Makes every run the same.

    >>> from boardrules.testing import playthroughs
    >>> @for_all(playthroughs(boardrules.load("examples/kuhn-poker"), reaching="bet"), cases=3, examples=3, seed=1)
    ... def test_a_bet_raises_the_stake(play):
    ...     assert max(play.end.evaluate("stake", seat=seat) for seat in (0, 1)) == 2
    >>> test_a_bet_raises_the_stake()
    the case arose ... times in 3 plays
    """
    if not isinstance(strategy, SearchStrategy):
        raise UsageError(f"`for_all` takes a strategy, such as `playthroughs(game)`, not {strategy!r}")

    def decorate(test: Test) -> Test:
        counts, name = list[int](), [*signature(test).parameters][-1:]
        if not name:
            raise UsageError(f"`{test.__name__}` needs a parameter for the example")

        @wraps(test)
        def counting(*args: Any, **keywords: Any) -> None:
            __tracebackhide__ = True
            example = signature(test).bind(*args, **keywords).arguments[name[0]]
            test(*args, **keywords)
            counts.append(example.count if isinstance(example, Playthrough) else 1)

        run = settings(unhurried, max_examples=examples, report_multiple_bugs=False)(
            given(**{name[0]: strategy})(counting)
        )
        run = run if seed is None else hypothesis.seed(seed)(run)

        @wraps(run)
        def required(*args: Any, **keywords: Any) -> None:
            __tracebackhide__ = True
            counts.clear()
            run(*args, **keywords)
            require_cases(sum(counts), len(counts), cases)

        return required

    return decorate
