"""Warns of what is legal but surely unintended. A case that is uncertain gets no warning."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from boardrules.errors import Report
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.lint.doubtful import doubtful_texts
from boardrules.rules.checker.lint.hooks import dead_hooks, hook_loops
from boardrules.rules.checker.lint.maps import missing_cells
from boardrules.rules.checker.lint.secrets import hidden_modifiers, hidden_offers, idle_secret_actions, told_secrets
from boardrules.rules.checker.lint.surprises import surprises
from boardrules.rules.checker.lint.unused import unplaced_pieces, untriggered_abilities, unused_words
from boardrules.rules.checker.lint.usage import LintWarning, Usage

_ALLOWANCE = re.compile(r"#.*\ballow +([a-z, -]+)")


def warn(rules: Rules, files: Mapping[str, str], report: Report, scenarios: Iterable[str] = ()) -> None:
    """Adds every warning to `report`. The rules must have no errors. The scenarios are read only if need be."""
    usage = Usage(rules)
    lines: dict[str, list[str]] = {}
    unplaced = partial(unplaced_pieces, scenarios=scenarios)
    readings = (doubtful_texts, surprises, missing_cells)
    secrets = (told_secrets, idle_secret_actions, hidden_modifiers, hidden_offers)
    for find in (unused_words, untriggered_abilities, unplaced, dead_hooks, hook_loops, *readings, *secrets):
        for warning in find(usage):
            if warning.span.file not in lines:
                lines[warning.span.file] = files.get(warning.span.file, "").split("\n")
            if not _is_allowed(warning, lines[warning.span.file]):
                report.warn(warning.code, warning.message, warning.span, warning.help)


def _is_allowed(warning: LintWarning, lines: list[str]) -> bool:
    """Whether a comment silences a warning, at the end of its line or alone on the line above."""
    at = warning.span.line - 1
    near = [*lines[at : at + 1], *(line for line in lines[max(at - 1, 0) : at] if line.lstrip().startswith("#"))]
    return any(warning.code in re.split("[, ]+", found[1]) for line in near if (found := _ALLOWANCE.search(line)))
