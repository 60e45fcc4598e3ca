"""Checks a game's `wording`: its own words for choices, moves and moments. The rules never read them."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import Factory, define

from boardrules.effects import nodes as e
from boardrules.errors import Report
from boardrules.rules.checker.checked_game import Phase, Rules
from boardrules.rules.loader import schema
from boardrules.spans import Span

Template: TypeAlias = tuple[str | e.Value, ...]
Subject: TypeAlias = tuple[Literal["event", "rule", "holder"], str]
"""A phrase, an action or a phase by its event; a rule by its name; or a design or a slot by its name."""


@define
class Entry:
    """The words for one subject."""

    name: str = ""
    tell: Template = ()
    announced: bool = False
    choices: dict[tuple[str, Span | None], Template] = Factory(dict)
    """By `ask`, `move` or `decline`, and by where the choice is written. `None` is for a text that has no choice."""


@define
class GameWording:
    entries: dict[Subject, Entry] = Factory(dict)
    names: dict[str, tuple[str, ...]] = Factory(dict)
    """Those of the `players`, and of the `automatic players`."""
    rule_names: dict[Span, str] = Factory(dict)
    """The name of the rule that each hook is in, by the hook's span."""


def check_wording(game: schema.GameFile, rules: Rules, report: Report) -> GameWording:
    return GameWording(rule_names=dict(_rule_names(game, rules)))


def _rule_names(game: schema.GameFile, rules: Rules) -> Iterator[tuple[Span, str]]:
    for span in (rules.hooks[index].hook.span for index in rules.model.rules):
        above = {
            (text.span.line, text.span.column): name
            for name, text in game.rules.items()
            if text.span.file == span.file and (text.span.line, text.span.column) <= (span.line, span.column)
        }
        if above and span.file not in (name := above[max(above)].value):
            yield span, name


def phases_in(phase: Phase | None) -> Iterator[Phase]:
    for inner in phase.phases if phase else ():
        yield inner
        yield from phases_in(inner)
