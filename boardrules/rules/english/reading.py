"""Reads a text line by line: in the exact language where that reads a line whole, and else as card English."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import frozen

from boardrules.effects import nodes as e
from boardrules.engine.core.model import Model
from boardrules.errors import Report
from boardrules.rules.english.words import Words, read_words
from boardrules.rules.loader import schema
from boardrules.rules.loader.bundled import is_bundled
from boardrules.rules.loader.nodes import Text
from boardrules.rules.loader.sources import Sources
from boardrules.rules.parser.statements import StatementParser, TopLevel
from boardrules.rules.parser.syntax import LONGEST_LINE, RuleText
from boardrules.rules.parser.vocabulary import Scope, Vocabulary

if TYPE_CHECKING:
    from boardrules.rules.english.passages import Passages

_FULL_STOP = r"(?<![0-9])\.(?= +[^\s.])|\.(?= +[^\s.0-9])"
_NAME_OF_WORDS = re.compile(r"(?i)\b(?:for each|choose)(?: [\w-]+){2,6}? (?:in|from)\b")


@frozen
class Read:
    effect: e.Effect
    is_english: bool = False
    """Whether any of the text is card English."""


class English:
    """The card English of one game. Its grammar is made only when some text needs it."""

    def __init__(self, game: schema.GameFile, sources: Sources, vocabulary: Vocabulary, model: Model) -> None:
        self._sources = sources
        self.game, self.vocabulary, self.model = game, vocabulary, model
        self._words: Words | None = None

    def declare_words(self, report: Report) -> None:
        """Call it once every name has been declared, and before any effect is read."""
        sources = self._sources
        if all(is_bundled(sources.folders.get(layer.folder)) for layer in sources.layers):
            return  # Their words have no mistakes, so they are read only if a card needs them.
        words = read_words(self.game, self._sources, self.vocabulary, report, only_last=True)
        self._words = words if len(sources.layers) == 1 else None

    @property
    def words(self) -> Words:
        return self._words or read_words(self.game, self._sources, self.vocabulary, Report())

    @cached_property
    def _passages(self) -> "Passages":
        from boardrules.rules.english.passages import Passages

        return Passages(self)

    @cached_property
    def _differing(self) -> re.Pattern[str]:
        """Lines that the exact language may read whole, but not as a reader of cards would."""
        names = "|".join(re.escape(store.singular) for store in self.model.stores if store.symbols)
        one_of_a_kind = rf"|\bgain \w+ (?:{names}) *(?:[,.;]|$)" if names else ""
        return re.compile(f"(?im){_FULL_STOP}{one_of_a_kind}")

    def read(self, text: Text, scope: Scope, allowed: TopLevel, report: Report) -> Read:
        if any(len(line.partition("#")[0].strip()) > LONGEST_LINE for line in text.value.split("\n")):
            # No reading could load it, so it is refused at once.
            return Read(StatementParser(text, self.vocabulary, report).read(scope, allowed))
        is_latest = self.vocabulary.format_at(text.span) > 1
        differing = [found.start() for found in self._differing.finditer(_uncommented(text))] if is_latest else []
        trial = Report()
        effect = StatementParser(text, self.vocabulary, trial).read(scope, allowed)
        if trial.failed or differing:
            return self._passages.read(text, scope, allowed, report, differing)
        if trial.diagnostics({}):
            StatementParser(text, self.vocabulary, report).read(scope, allowed)
        if _NAME_OF_WORDS.search(text.value) and any(map(_has_name_of_words, e.walk(effect))):
            return self._passages.with_adjectives(Read(effect), text, report)
        return Read(effect)


def _has_name_of_words(node: e.Node) -> bool:
    return isinstance(node, e.ForEach | e.Choose) and " " in node.member.name


def _uncommented(text: Text) -> str:
    """The text with its comments and quoted names blanked."""
    return (
        re.sub(r'"[^"\n]*"', lambda found: "_" * len(found[0]), RuleText(text).lines)
        if "." in text.value or '"' in text.value
        else text.value
    )
