"""Suggestions for common mistakes in cells and settings, such as `n/a` or `x3`, looked for only once they fail."""

import re
from itertools import pairwise

from boardrules.engine.core.types import Kind, Type
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.syntax import Mistake
from boardrules.rules.parser.vocabulary import Vocabulary

_PLACEHOLDER = re.compile(r"n/a|n\.a\.|na|nan|none|null|nil|tb[acd]|to ?do|\?+|-{2,}|\.{3}|\N{HORIZONTAL ELLIPSIS}")
_TIMES = re.compile(r"[x\u00d7] ?([0-9]+)|([0-9]+) ?(?:[x\u00d7]|times?|copy|copies)")
_JOINTS = (re.compile(r"\s*(?:[/|&+]|\band\b)\s*"), re.compile(r"\s+"))


def placeholder(text: Text) -> Mistake | None:
    if not _PLACEHOLDER.fullmatch(text.key):
        return None
    help = "leave the cell empty, or type a dash" if text.span.cell else "leave the key out"
    return Mistake("bad-value", f"`{text.value.strip()}` has no meaning here", text.span, f"for nothing, {help}")


def value_suggestion(text: Text, wanted: Type, vocabulary: Vocabulary) -> Mistake | None:
    written, member = text.value.strip(), wanted.inner if wanted.kind is Kind.LIST else wanted
    if wanted.kind is Kind.NUMBER and (times := _TIMES.fullmatch(text.key)):
        return Mistake("bad-value", f"`{written}` is not a number", text.span, f"write `{times[1] or times[2]}`")
    for joint in _JOINTS if member.kind is Kind.SYMBOL else ():
        names = joint.split(written)
        if len(names) > 1 and all(_is_symbol(name, vocabulary) for name in names):
            help = f"the members of a list have commas between them: `{', '.join(names)}`"
            return Mistake("bad-value", f"`{written}` is not one {member}", text.span, help)
    return placeholder(text)


def with_breaks(text: Text) -> Text | None:
    """A text with its line breaks back, if YAML has joined its lines for lack of a `|`."""
    steps = pairwise(text.source_map)
    folds = {at - 1 for (_, above, _), (at, line, _) in steps if line > above and text.value[at - 1 : at] == " "}
    if not folds or "\n" in text.value:
        return None
    return Text("".join("\n" if at in folds else one for at, one in enumerate(text.value)), text.span, text.source_map)


def _is_symbol(name: str, vocabulary: Vocabulary) -> bool:
    named = vocabulary.values.named(plain(name).split())
    return any(phrase.type and phrase.type.kind is Kind.SYMBOL for phrase in named)
