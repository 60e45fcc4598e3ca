"""Leaves out the optional files that are in an expansion's way, so that a game can gain names and break none."""

import re
from collections.abc import Collection, Mapping, Sequence

from attrs import frozen

from boardrules.errors import LoadError, Report
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.game import check
from boardrules.rules.checker.names import Options
from boardrules.rules.loader import schema
from boardrules.rules.loader.declarations import declare, optional_files
from boardrules.rules.loader.sources import Sources
from boardrules.spans import Span


@frozen
class Checked:
    declared: schema.GameFile
    rules: Rules
    options: Options
    report: Report


def check_sources(sources: Sources, options: Mapping[str, object]) -> Checked:
    """The rules are whole only if the report has no errors."""
    whole = _checked(sources, options, ())
    in_the_way = [file for file, names in optional_files(sources) if _is_in_the_way(file, names, whole.report, sources)]
    if not in_the_way:
        return whole
    without = _checked(sources, options, in_the_way)
    return without if len(without.report.errors) < max(1, len(whole.report.errors)) else whole


def _checked(sources: Sources, options: Mapping[str, object], left_out: Collection[str]) -> Checked:
    report = Report()
    declared = declare(sources, report, left_out)
    if declared is None:
        raise LoadError(report.diagnostics(sources.files))
    return Checked(declared, *check(declared, options, sources, report), report)


def _is_in_the_way(file: str, names: Sequence[str], report: Report, sources: Sources) -> bool:
    """An expansion that has the words of one of its names may mean something of its own, with no error to show it."""
    if any(file == error.file or file in error.message for error in report.errors):
        return True
    layer = sources.layer_of(Span(file))
    texts = [text for other, text in sources.files.items() if sources.layer_of(Span(other)) > layer]
    return any(_words_of(name).search(text) for name in names for text in texts)


def _words_of(name: str) -> re.Pattern[str]:
    """Finds a declared name in its singular or its plural."""
    words = re.sub(r"<[^<>]*>|\(\w*\)", " ", name).split()
    forms = ("|".join(map(re.escape, word.split("/"))) for word in words)
    return re.compile(r"(?i)\b" + r"\S*[\s_]+".join(f"(?:{either})" for either in forms))
