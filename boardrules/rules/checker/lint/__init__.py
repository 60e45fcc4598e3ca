"""Warns of what is legal but surely unintended. Where it cannot tell, it keeps quiet."""

import re
from collections.abc import Mapping

from boardrules.errors import Report
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.lint.hooks import dead_hooks, hook_loops
from boardrules.rules.checker.lint.unused import unplaced_pieces, untriggered_abilities, unused_words
from boardrules.rules.checker.lint.usage import Doubt, Usage

_ALLOWANCE = re.compile(r"#.*\ballow +([a-z, -]+)")


def warn(rules: Rules, files: Mapping[str, str], report: Report) -> None:
    """The rules must have no errors."""
    usage = Usage(rules)
    lines: dict[str, list[str]] = {}
    for find in (unused_words, untriggered_abilities, unplaced_pieces, dead_hooks, hook_loops):
        for doubt in find(usage):
            if doubt.span.file not in lines:
                lines[doubt.span.file] = files.get(doubt.span.file, "").split("\n")
            if not _is_allowed(doubt, lines[doubt.span.file]):
                report.warn(doubt.code, doubt.message, doubt.span, doubt.help)


def _is_allowed(doubt: Doubt, lines: list[str]) -> bool:
    """By a comment at the end of its line, or alone on the line above."""
    at = doubt.span.line - 1
    near = [*lines[at : at + 1], *(line for line in lines[max(at - 1, 0) : at] if line.lstrip().startswith("#"))]
    return any(doubt.code in re.split("[, ]+", found[1]) for line in near if (found := _ALLOWANCE.search(line)))
