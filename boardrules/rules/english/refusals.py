"""Says why a sentence has no reading. Every text that is suggested here has been read first."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve

from boardrules.effects.unparser import Unparser
from boardrules.errors import nearest
from boardrules.rules.english.grammar import Chart, Misfit, TooLong
from boardrules.rules.english.tokens import Token, singular, spoken, stems
from boardrules.rules.english.translation import Translator, Unread
from boardrules.rules.parser.syntax import Mistake
from boardrules.spans import Span

_MOST_TRIED = 40
_MOST_OFFERED = 3
_NAMED = ("counter", "quantity", "noun", "place", "symbol", "attribute", "adjective", "period")
_UNSAYABLE = (
    (
        r"\b(?:for each|if you|number of)\b[^,]* (?:\w+ed|drawn|drew|spent|cast|bought) [^,]*\bthis (?:turn|round)",
        "the game keeps no record of what was done earlier",
        "count what is in a zone, or look ahead with `This turn, whenever you ...`, or keep a counter with a trigger",
    ),
    (
        r"\b(?:a tie|of ties?|if tied)\b",
        "all who tie have `the most` or `the fewest`",
        "for one of them, write `Choose a player with the most ...`; for none, "
        "`Each player with more ... than each other player`",
    ),
    (
        r"\bof the same (?:colou?r|type|kind|suit)\b",
        "pieces cannot be compared with each other as they are chosen",
        "start with a sentence such as `Choose a colour.`, and then write `of that colour`",
    ),
    (
        r"\bif (?:no one|nobody|anyone) (?:does|did)\b",
        "each player's choice is followed up on its own",
        "write `For each opponent who does not, ...` or `For each opponent who does, ...`",
    ),
)
"""Common wordings that have no reading, each with the reason and with what can be said."""


class Refusal:
    def __init__(self, translator: Translator, unread: Unread) -> None:
        self._translator, self._unread = translator, unread
        self._discourse, self._tokens = unread.discourse, list(unread.discourse.tokens)
        self._known = frozenset().union(*(grammar.words for grammar in translator.grammars))
        self._tried = 0

    @property
    def is_grammatical(self) -> bool:
        return bool(self._unread.readings) or any(misfit.reason for misfit in self._unread.misfits)

    def mistake(self) -> Mistake:
        if self._unread.readings:
            return self._ambiguity()
        if mistake := self._misplaced():
            return mistake
        if not self.is_grammatical and (mistake := self._unsayable()):
            return mistake
        unknown = [at for at, token in enumerate(self._tokens) if not self._is_known(token.word)]
        if unknown:
            return self._unknown(unknown)
        if reasons := [misfit for misfit in self._unread.misfits if misfit.reason]:
            return self._misfit(min(reasons, key=lambda misfit: misfit.words is None))
        return self._ungrammatical()

    def _unsayable(self) -> Mistake | None:
        words = " ".join(token.word for token in self._tokens)
        for pattern, reason, help in _UNSAYABLE:
            if re.search(pattern, words):
                return Mistake("not-understood", f"`{self._text()}`: {reason}", self._span(), help)
        return None

    def _is_known(self, word: str) -> bool:
        return word.isdigit() or not self._known.isdisjoint(stems(word))

    def _text(self, start: int = 0, end: int | None = None) -> str:
        return self._discourse.written(start, len(self._tokens) if end is None else end)

    def _span(self, start: int = 0, end: int | None = None) -> Span:
        tokens = self._tokens[start:end]
        return self._translator.text.locate(tokens[0].start, tokens[-1].end)

    def _ambiguity(self) -> Mistake:
        one, other = (_outline(Unparser().lines(reading.effect)) for reading in self._unread.readings[:2])
        help = "write the one that you mean, or part the sentence with a comma, `either` or a full stop"
        return Mistake("ambiguous", f"this could be `{one}` or `{other}`", self._span(), help)

    def _misplaced(self) -> Mistake | None:
        translator = self._translator
        if translator.allowed == "standing" and self._tokens[0].word in ("at", "when", "whenever"):
            return None
        if translator.allowed == "effects" and self._tokens[0].word == "if" and self._discourse.steps:
            return None
        if translator.allowed == "any" or not self._reads_as(
            "standing" if translator.allowed == "effects" else "effects"
        ):
            return None
        if translator.allowed == "effects":
            help = "write it under `text`"
            if lasting := next(self._readable([(0, 0, "This turn,")]), None):
                help += f", or say how long it lasts: `{lasting}`"
            return Mistake("misplaced", "this is a rule in force, and an effect is needed here", self._span(), help)
        abilities = ", ".join(f"`{name}`" for name in translator.lexicon.vocabulary.abilities)
        help = "start it with `When` and an event" + (f", or write it under one of {abilities}" if abilities else "")
        return Mistake("misplaced", "this line does not say when it happens", self._span(), help)

    def _reads_as(self, allowed: str) -> bool:
        translator, before = self._translator, self._translator.allowed
        translator.allowed = allowed  # type: ignore[assignment]
        discourse = self._discourse.fork()
        discourse.steps, discourse.continued = [], None
        try:
            translator.sentence(discourse, self._tokens, (), code=False)
        except (Unread, TooLong):
            return False
        finally:
            translator.allowed = before
        return True

    def _readable(self, edits: Sequence[tuple[int, int, str]] | Iterator[tuple[int, int, str]]) -> Iterator[str]:
        """The sentence with each of some stretches replaced, where that has exactly one reading."""
        for start, end, words in edits:
            place = self._tokens[min(start, len(self._tokens) - 1)]
            tokens = [*self._tokens[:start], *(evolve(place, word=word) for word in spoken(words)), *self._tokens[end:]]
            if self._tried < _MOST_TRIED and self._reads(tokens):
                before, after = self._text(0, start) if start else "", self._text(end) if self._tokens[end:] else ""
                after = after[:1].lower() + after[1:] if not start and not end else after
                words = words.capitalize() if not start and self._text()[0].isupper() else words
                yield " ".join(filter(None, (before, words, after))).replace(" ,", ",").replace(" '", "'")

    def _reads(self, tokens: list[Token]) -> bool:
        try:
            chart = Chart(tokens, self._translator.grammars)
            if not (chart.whole("statement") or chart.whole("rule")):
                return False
            self._tried += 1
            self._translator.sentence(self._discourse.fork(), tokens, self._discourse.later, code=False)
        except (Unread, TooLong):
            return False
        return True

    def _understood(self, at: int) -> str:
        return f"`{self._text(0, at)}` is understood, but " if at else ""

    def _unknown(self, unknown: list[int]) -> Mistake:
        start = end = unknown[0]
        while end in unknown:
            end += 1
        word, names = self._text(start, end), self._translator.lexicon.names
        message = f"{self._understood(min(start, self._unread.reached))}`{word}` is not a word of this game"
        close = nearest(self._tokens[start].word, sorted(self._known), 4, 0.75) if end == start + 1 else []
        if respelt := next(self._readable([(start, end, other) for other in close]), None):
            return Mistake("not-understood", message, self._span(start, end), f"did you mean `{respelt}`?")
        declare = "or declare it under `words`"
        if self._is_verb(start):
            verbs = (*names.get("verb", ()), "gain", "lose", "reveal", "remove")
            fitting = [
                verb for verb in dict.fromkeys(verbs) if any(self._readable([(start, end, self._like(verb, start))]))
            ]
            listed = ", ".join(f"`{verb}`" for verb in (fitting or list(dict.fromkeys(verbs)))[:8])
            kind = "the verbs that take these words are" if fitting else "this game's verbs include"
            help = f"{kind} {listed}; another word for one of those goes under `synonyms` in `words`"
            return Mistake("not-understood", message, self._span(start, end), help)
        others = (name for category in _NAMED for name in list(names.get(category, ()))[:12])
        is_plural = self._tokens[end - 1].word.endswith("s")
        edits = ((start, end, name if is_plural else singular(name)) for name in dict.fromkeys(others))
        texts = list(islice(self._readable(edits), _MOST_OFFERED))
        help = f"this game can say {' or '.join(f'`{text}`' for text in texts)}; use one of its words, {declare}"
        return Mistake(
            "not-understood", message, self._span(start, end), help if texts else f"{self._nearest_part()}, {declare}"
        )

    def _is_verb(self, at: int) -> bool:
        before = self._tokens[at - 1].word if at else ","
        return before in (",", ":", "then", "may", "opponent", "player", "you", "must")

    def _like(self, verb: str, at: int) -> str:
        return f"{verb}s" if self._tokens[at].word.endswith("s") else verb

    def _misfit(self, misfit: Misfit) -> Mistake:
        start, end = misfit.words or (0, len(self._tokens))
        help = misfit.help or self._nearest_part()
        if misfit.places:
            misfit.places = sorted(misfit.places, key=lambda place: not place.holds.members)
            names = [f"{'your' if place.per_player else 'the'} {place.code}" for place in misfit.places]
            ends = [at for at in range(end, start, -1) if self._is_noun(at - 1)]
            edits = [(at, at, f"{link} {name}") for name in names for at in ends[:2] for link in ("from",)]
            texts = list(islice(self._readable(edits), _MOST_OFFERED + 1))
            help = "name the place" + (
                f": {' or '.join(f'`{text}`' for text in texts)}" if texts else f", such as `{names[0]}`"
            )
        return Mistake("not-understood", f"`{self._text(start, end)}`: {misfit.reason}", self._span(start, end), help)

    def _is_noun(self, at: int) -> bool:
        return any(self._translator.lexicon.grammar.starting("noun", self._tokens[at].word))

    def _ungrammatical(self) -> Mistake:
        at = self._unread.reached
        if at >= len(self._tokens):
            is_whole = bool(self._unread.misfits)
            message = f"`{self._text()}` " + (
                "has words of this game that do not go together" if is_whole else "is not a whole sentence of this game"
            )
            return Mistake("not-understood", message, self._span(), self._nearest_part())
        message = f"{self._understood(at)}`{self._text(at)}` " + ("cannot follow it" if at else "is not understood")
        return Mistake("not-understood", message, self._span(at), self._nearest_part())

    def _nearest_part(self) -> str:
        """The game's own phrases for the sentence's verbs, which are of the same kind of effect."""
        said = frozenset().union(*(stems(token.word) for token in self._tokens))
        verbs = self._translator.lexicon.vocabulary.verbs.phrases
        own = sorted((phrase for phrase in verbs if str(phrase.parts[0]) in said), key=lambda phrase: phrase.standard)
        forms = "see the forms in the manual's page on card English"
        if not own:
            return f"say it with one of this game's verbs or in the exact language; {forms}"
        return f"the exact language has {', '.join(f'`{phrase}`' for phrase in own[:4])}; {forms}"


def _outline(lines: Sequence[str]) -> str:
    """Several lines as one, with brackets for their blocks."""
    text, indents = "", [0]
    for line in (*lines, ""):
        indent = len(line) - len(line.lstrip())
        while indent < indents[-1]:
            text += ")"
            indents.pop()
        if indent > indents[-1]:
            indents.append(indent)
            text += " ("
        elif text and line:
            text += "; "
        text += line.strip()
    return text
