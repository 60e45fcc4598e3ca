"""The scenarios of a game that a change to it breaks."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from boardrules.balance.estimates import Json
from boardrules.testing import scenarios
from boardrules.testing.scenarios.reading import _folder


def broken_scenarios(before: str, after: str, expansions: Sequence[str], options: Mapping[str, object]) -> Json:
    """Runs the scenarios of `before` on `after` with the expansions, and with options that only it has changed.

    One that fails on `before` as well is not the change's doing, and is only counted.
    """
    listed, folder = scenarios.load_folder(before, expansions), _folder(after)
    old, new = scenarios.Games(), scenarios.Games(expansions=expansions, options=options)
    failed = ((one, scenarios.run(evolve(one, folder=folder), new, saves=False)) for one in listed)
    failures = [(one, failure) for one, failure in failed if failure]
    broken = [
        {"name": one.name, "file": one.span.file, "line": one.span.line, "message": failure.message}
        for one, failure in failures
        if not scenarios.run(one, old, saves=False)
    ]
    return {"run": len(listed), "broken": broken, "already_failing": len(failures) - len(broken)}
