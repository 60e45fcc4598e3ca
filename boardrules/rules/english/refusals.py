"""Says why a sentence has no reading, and how to mend it. Every text that is suggested here has been read first."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from attrs import frozen

from boardrules.rules.english.ambiguities import both_readings, settled
from boardrules.rules.english.clauses import CATEGORIES, Clause, Role, clauses_of, is_verb
from boardrules.rules.english.grammar import Chart, Edit, Misfit, TooLong
from boardrules.rules.english.mending import Mending
from boardrules.rules.english.rewording import Rewording
from boardrules.rules.english.tokens import stems, tokenize
from boardrules.rules.english.translation import Translator, Unread, Untranslatable

_STAND_INS: dict[Role, tuple[str, ...]] = {
    "effect": ("do nothing", "does nothing"),
    "condition": ("1 is 1",),
    "amount": ("for each player", "equal to 1"),
    "trigger": ("your turn ends",),
}
"""Words that fit any game. If a sentence has a reading with these for one clause, the fault is in that clause."""
_UNSAYABLE = (
    (
        r"\b(?:for each|if you|number of|first|second|next)\b[^,]* "
        r"(?:\w+ed|drawn|drew|spent|cast|bought) [^,]*\bthis (?:turn|round)",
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
        r"\b(?:of the same (?:colou?r|type|kind|suit)|(?:that|which) shares?|of a different)\b",
        "pieces cannot be compared with each other as they are chosen",
        "name the kind, or have it chosen in a sentence such as `Choose a colour.`, and then write `of that colour`",
    ),
    (
        r"\bif (?:no one|nobody|anyone) (?:does|did|can not)\b",
        "each player's choice is followed up on its own",
        "write `For each opponent who does not, ...` or `For each opponent who does, ...`",
    ),
    (
        r"^(?:choose|pick) (?:two|three|[2-9]|up to \w+|one or \w+) [:.]",
        "a menu has one choice",
        "write `Twice: choose one:` if an option may be taken again, or else list each pair after `Choose one:`",
    ),
    (
        r"\bdivided?\b|\bsplit\b",
        "an amount cannot be shared out",
        "do it 1 at a time, after words such as `Three times:`",
    ),
    (
        r"\buntil (?:you|they) (?:reveal|draw|find)\b",
        "nothing is repeated until it succeeds",
        "take a fixed number, or write `repeat while` and a condition in the exact language",
    ),
    (
        r"^(?:you may )?(?:repeat|do) (?:this|that)\b[^:,]*$",
        "this does not say how much is repeated",
        "put the number first, as in `Twice: ...` or `For each ..., ...`",
    ),
)
"""Common wordings that have no reading, each with the reason and with what can be said."""


@frozen
class Advice:
    """A mistake, at these offsets of its text."""

    code: str
    message: str
    start: int
    end: int
    help: str


class Refusal:
    def __init__(self, translator: Translator, unread: Unread, is_thorough: bool) -> None:
        self._translator, self._unread = translator, unread
        self._discourse, self._words = unread.discourse, [token.word for token in unread.discourse.tokens]
        self._rewording = Rewording(translator, unread.discourse, is_thorough)
        self._whole = Clause("effect", 0, len(self._words))

    def advice(self) -> Advice:
        if self._unread.readings:
            return self._ambiguity()
        if advice := self._misplaced():
            return advice
        clause, is_alone = self._failing()
        misfit = self._misfit_in(clause)
        mending = Mending(self._translator, self._discourse, self._rewording, clause, is_alone)
        if not misfit and (unsayable := self._unsayable()):
            help = "; ".join(filter(None, (unsayable[1], mending.forms())))
            return self._advice("not-understood", f"`{self._text(clause)}`: {unsayable[0]}", clause, help)
        if unknown := self._unknown_in(clause):
            message = f"{self._understood(min(unknown.start, self._unread.reached))}`{self._text(unknown)}`"
            return self._advice(
                "not-understood", f"{message} is not a word of this game", unknown, mending.for_unknown(unknown)
            )
        if misfit:
            place = self._within(misfit, clause)
            help = mending.for_misfit(misfit, place)
            return self._advice(
                "not-understood", f"`{self._text(place)}`: {self._in_known_words(misfit.reason)}", place, help
            )
        return self._ungrammatical(clause, mending)

    def _advice(self, code: str, message: str, place: Clause, help: str) -> Advice:
        tokens = self._discourse.tokens
        return Advice(code, message, tokens[place.start].start, tokens[place.end - 1].end, help)

    def _text(self, clause: Clause) -> str:
        return self._discourse.written(clause.start, clause.end)

    def _understood(self, at: int) -> str:
        return f"`{self._discourse.written(0, at).rstrip(',')}` is understood, but " if at else ""

    def _ambiguity(self) -> Advice:
        readings = self._unread.readings[:2]
        one, other = both_readings(self._discourse, *readings)
        texts = settled(self._discourse, readings, self._rewording)
        help = "write the one that you mean, or part the sentence with a comma, `either` or a full stop"
        help = f"write {' or '.join(f'`{text}`' for text in texts)}" if len(texts) == 2 else help
        help += f", as in `{texts[0]}`" if len(texts) == 1 else ""
        return self._advice("ambiguous", f"this could be {one} or {other}", self._whole, help)

    def _misplaced(self) -> Advice | None:
        allowed, first = self._translator.allowed, self._words[0]
        if allowed == "any" or (allowed == "standing" and first in ("at", "when", "whenever")):
            return None
        if allowed == "effects" and first == "if" and self._discourse.steps:
            return None
        at = self._words.index(",") + 1 if first == "once" and "," in self._words[:-1] else 0
        if not self._rewording.reading(Edit(0, at, ""), "standing" if allowed == "effects" else "effects"):
            return None
        if allowed == "effects":
            lasting = self._rewording.texts([Edit(0, 0, "this turn,")], 5)
            help = "write it under `text`" + "".join(f", or say how long it lasts: `{text}`" for text in lasting)
            return self._advice("misplaced", "this is a rule in force, and an effect is needed here", self._whole, help)
        timed = self._rewording.texts([Edit(at, at, "at the start of your turn,")], 5)
        help = "start it with `When` and an event" + "".join(f", or with a moment: `{text}`" for text in timed)
        if abilities := ", ".join(f"`{name}`" for name in self._translator.lexicon.vocabulary.abilities):
            help += f"; or write it under one of {abilities}"
        return self._advice("misplaced", "this line does not say when it happens", self._whole, help)

    @cached_property
    def _chart(self) -> Chart:
        return Chart(self._discourse.tokens, self._translator.grammars)

    def _starts_effect(self, at: int) -> bool:
        word = "".join(self._words[at : at + 1])
        return is_verb(word, self._translator.lexicon) or word in ("you", "they", "may")

    def _is_phrase(self, clause: Clause) -> bool:
        parses = (parse for name in CATEGORIES[clause.role] for parse in self._chart.parses(name, clause.start))
        try:
            return any(parse.end >= clause.end for parse in parses)
        except (TooLong, RecursionError):
            return True

    def _failing(self) -> tuple[Clause, bool]:
        """The clause at fault, and whether the rest of the sentence is known to be right."""
        clauses = clauses_of(self._words, self._starts_effect) or [self._whole]
        if len(clauses) == 1:
            return clauses[0], True
        unparsed = [clause for clause in clauses if self._unknown_in(clause) or not self._is_phrase(clause)]
        stretches = [misfit.words for misfit in self._unread.misfits if misfit.edits and misfit.words]
        for start, end in stretches[:1]:
            return Clause("effect", start, end), True
        for clause in islice(unparsed or reversed(clauses), 5):
            edits = (Edit(clause.start, clause.end, words) for words in _STAND_INS[clause.role])
            if any(self._rewording.texts(edits, 10)):
                return clause, True
        misfit = self._misfit_in(self._whole)
        start, end = (misfit and misfit.words) or (0, len(self._words))
        suspects = unparsed or [clause for clause in clauses if clause.start <= start and end <= clause.end]
        return (suspects[0], False) if suspects else (self._whole, True)

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset().union(*(grammar.words for grammar in self._translator.grammars))

    def _is_known(self, word: str) -> bool:
        return word.isdigit() or not self._known.isdisjoint(stems(word))

    def _unknown_in(self, clause: Clause) -> Clause | None:
        unknown = [at for at in range(clause.start, clause.end) if not self._is_known(self._words[at])]
        if not unknown:
            return None
        return Clause(clause.role, unknown[0], next(at + 1 for at in unknown if at + 1 not in unknown))

    def _misfit_in(self, clause: Clause) -> Misfit | None:
        """The most telling reason. A wrong type is the least, as any other sense of the verb gives one."""
        found = [
            misfit
            for misfit in self._unread.misfits
            if misfit.reason and (not misfit.words or (misfit.words[0] < clause.end and misfit.words[1] > clause.start))
        ]
        return min(
            found,
            key=lambda one: (isinstance(one, Untranslatable), not (one.help or one.places or one.edits)),
            default=None,
        )

    def _within(self, misfit: Misfit, clause: Clause) -> Clause:
        start, end = misfit.words or (clause.start, clause.end)
        return Clause(clause.role, max(start, clause.start), min(end, clause.end))

    def _in_known_words(self, message: str) -> str:
        """A reason without any text or name that only a translation has."""

        def shown(quoted: re.Match[str]) -> str:
            text = re.sub(r"<[^<>]*>|\.\.\.", "", quoted[1])
            is_code = re.search(r"[][()\0]|\b(?:let|where|total)\b|[a-z][0-9]", text)
            return "that" if is_code or not all(self._is_known(token.word) for token in tokenize(text)) else quoted[0]

        return re.sub(r"\ba (?=[aeio])", "an ", re.sub(r"`([^`]*)`", shown, message))

    def _unsayable(self) -> Sequence[str] | None:
        words = " ".join(self._words)
        return next((told for pattern, *told in _UNSAYABLE if re.search(pattern, words)), None)

    def _ungrammatical(self, clause: Clause, mending: Mending) -> Advice:
        at = self._unread.reached
        if clause.start < at < clause.end:
            rest = Clause(clause.role, at, clause.end)
            message = f"{self._understood(at)}`{self._text(rest)}` cannot follow it"
            return self._advice("not-understood", message, rest, mending.for_stop(at))
        what = "has words of this game that do not go together" if self._unread.misfits else "is not understood"
        message = f"{self._understood(clause.start) if at >= clause.start else ''}`{self._text(clause)}` {what}"
        return self._advice("not-understood", message, clause, mending.for_stop(clause.end))
