"""Help for one clause that has no reading: the sentence with a small change, or else the game's nearest forms.

A change never puts a verb of another kind in place of the author's.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from boardrules.rules.english.clauses import Clause, is_verb
from boardrules.rules.english.discourse import Discourse
from boardrules.rules.english.examples import Examples, Form
from boardrules.rules.english.grammar import ENGLISH, Edit, Misfit
from boardrules.rules.english.rewording import Rewording, alike, is_slip
from boardrules.rules.english.tokens import is_third_person, plural, singular, stems
from boardrules.rules.english.translation import Translator
from boardrules.rules.parser.statements import TopLevel

_MOST_OFFERED = 3
_KEPT = frozenset(
    ("not", "no", "never", "without", "instead", "may", "would", "opponent", "opponents", "enemy", "player")
)
"""Without one of these, a sentence would do another kind of thing, or do it to someone else."""
_BEFORE_A_NAME = ("a", "an", "the", "your", "their", "each", "all", "of", "no", "more", "most", "another")
_NAMES = ("counter", "noun", "place", "quantity", "attribute")
_ENDINGS = ("for free", "paying its cost", "this turn", "instead")
_ESCAPE = "for anything else, write this clause in the exact language, and your words under `reads`"
_FRAMES = {
    "effect": "{}",
    "condition": "if {}, do nothing",
    "amount": "{}, do nothing",
    "trigger": "when {}, do nothing",
}


def _either(texts: Iterable[str], most: int = _MOST_OFFERED) -> str:
    return " or ".join(f"`{text}`" for text in dict.fromkeys(islice(texts, most)))


def _is_number(word: str) -> bool:
    return word.isdigit() or ENGLISH.can_start("number", frozenset((word,)))


class Mending:
    """`is_alone` says that the rest of the sentence is right, so that a whole one can be offered."""

    def __init__(
        self, translator: Translator, discourse: Discourse, rewording: Rewording, clause: Clause, is_alone: bool
    ) -> None:
        self._translator, self._discourse, self._rewording = translator, discourse, rewording
        self._clause, self._is_alone, self._is_thorough = clause, is_alone, rewording.is_thorough
        self._words = [token.word for token in discourse.tokens]
        self._known = frozenset().union(*(grammar.words for grammar in translator.grammars))
        self._verb_at = next((at for at in range(clause.start, clause.end) if self._is_verb(at)), clause.start)
        has_verb = clause.role in ("effect", "trigger") and self._is_verb(self._verb_at)
        self._verb = self._words[self._verb_at] if has_verb else ""
        self._examples = Examples(translator.lexicon, self._words[clause.start : clause.end], self._verb)

    def for_unknown(self, unknown: Clause) -> str:
        start, word = unknown.start, self._words[unknown.start]
        forms = (form for one in sorted(self._known) for form in dict.fromkeys((one, plural(one))))
        slips = (Edit(start, start + 1, form) for form in forms if is_slip(word, form))
        if texts := _either(self._rewording.texts(slips, 25), 1):
            return f"did you mean {texts}?"
        if texts := self._in_other_words(start):
            return f"in this game's words it is {texts}; to keep your word, add it to `synonyms` under `words`"
        is_the_verb = start == self._verb_at and self._is_verb(start)
        section = "`verbs`" if is_the_verb and self._clause.role != "condition" else "`nouns` or `adjectives`"
        declare = f"or declare `{word}` among the {section} under `words`, with its meaning in the exact language"
        if not is_the_verb and (texts := _either(self._rewording.texts(self._other_names(unknown), 45))):
            return f"this game can say {texts}; use one of its words, {declare}"
        return "; ".join(filter(None, (self._shortened(start), self.forms(), declare)))

    def for_misfit(self, misfit: Misfit, place: Clause) -> str:
        advice = misfit.help
        if texts := _either(self._rewording.texts(misfit.edits, 40), 2):
            return f"{advice}: {texts}" if advice else f"write {texts}"
        if misfit.places or misfit.additions:
            names = self._examples.places(sorted(misfit.places, key=lambda one: not one.holds.members))
            ends = [at + 1 for at in range(place.start, place.end) if self._is("noun", at)][::-1][:2]
            ends = list(dict.fromkeys((place.end, *ends))) if place.end - place.start < 4 else ends
            added = [*misfit.additions, *(f"from {name}" for name in names)]
            if texts := _either(self._rewording.texts((Edit(at, at, words) for words in added for at in ends), 70)):
                return f"name the place: {texts}"
            advice = f"name the place, such as `{names[0]}`" if names else advice
        if texts := _either(self._rewording.texts(self._completions(advice), 60)):
            return f"{advice}: {texts}" if advice else f"did you mean {texts}?"
        return "; ".join(filter(None, (advice, self.forms())))

    def for_stop(self, at: int) -> str:
        """For a clause of known words, of which those before `at` fit some rule."""
        if texts := _either(self._rewording.texts(self._completions(""), 50)):
            return f"did you mean {texts}?"
        if self._verb and (texts := self._in_other_words(self._verb_at)):
            return f"in this game's words it is {texts}"
        if self._clause.role == "trigger" and self._verb:
            verbs = (plural(verb) if is_third_person(self._verb) else verb for verb in self._examples.names("verb"))
            if texts := _either(
                self._rewording.texts((Edit(self._verb_at, self._verb_at + 1, one) for one in verbs), 70), 4
            ):
                return f"with these words this game can hear {texts}"
        return "; ".join(filter(None, (self._shortened(at), self.forms(), _ESCAPE)))

    def _is(self, category: str, at: int) -> bool:
        return any(self._translator.lexicon.grammar.starting(category, self._words[at]))

    def _is_verb(self, at: int) -> bool:
        """A word that the game lacks is taken for the verb if it starts its clause or follows a subject."""
        word, before = self._words[at], self._words[at - 1] if at > self._clause.start else ""
        if before in _BEFORE_A_NAME or _is_number(before):
            return False
        is_after_subject = before in ("", "you", "they", "it", "may", "must", "player", "opponent") or self._is(
            "noun", at - 1
        )
        is_unknown = word.isalpha() and self._known.isdisjoint(stems(word))
        return is_verb(word, self._translator.lexicon) or (is_unknown and is_after_subject)

    def _in_other_words(self, at: int) -> str:
        """The sentence with a word of the same meaning for this one, and if need be for one more."""

        def synonyms(at: int) -> list[str]:
            return [other for other in alike(self._words[at]) if not self._known.isdisjoint(stems(other.split()[0]))]

        def pairs() -> Iterator[Edit]:
            for later in range(at + 1, self._clause.end):
                between = self._discourse.written(at + 1, later) if later > at + 1 else ""
                is_unknown = self._words[later].isalpha() and self._known.isdisjoint(stems(self._words[later]))
                for first, second in product(synonyms(at), synonyms(later) or self._examples.nouns() * is_unknown):
                    yield Edit(at, later + 1, f"{first} {between} {second}")

        singles = (Edit(at, at + 1, other) for other in synonyms(at))
        return _either(self._rewording.texts(singles, 20), 2) or _either(self._rewording.texts(pairs(), 20), 1)

    def _other_names(self, unknown: Clause) -> Iterator[Edit]:
        """Only where a name must stand: one in place of `too` or `beyond` might load, and mean something else."""
        start, end = unknown.start, unknown.end
        if not start or not (_is_number(before := self._words[start - 1]) or before in _BEFORE_A_NAME):
            return
        is_adjective = end < self._clause.end and (self._is("noun", end) or self._is("counter", end))
        for category in ("adjective", "symbol") if is_adjective else _NAMES:
            for name in self._examples.names(category)[:5]:
                yield Edit(start, end, name if is_adjective or self._words[end - 1].endswith("s") else singular(name))

    def _completions(self, advice: str) -> Iterator[Edit]:
        """What a designer may have left out as plain to any player."""
        start, end, words = self._clause.start, self._clause.end, self._words
        yield from (Edit(end, end, ending) for ending in _ENDINGS if f"`{ending}`" in advice)
        for at in range(start, end):
            is_named = at + 1 < end and any(self._is(kind, at + 1) for kind in (*_NAMES, "adjective", "symbol"))
            if _is_number(words[at]) and not is_named:
                added = ["of them", *self._examples.names("counter")[:3], "cards"]
                is_signed = words[at - 1 : at] in (["+"], ["-"])
                yield from (Edit(at + 1, at + 1, one) for one in (self._examples.changeable() if is_signed else added))
            elif words[at] == "it":
                nouns = [words[one] for one in range(at) if self._is("noun", one) or self._is("counter", one)]
                yield from (Edit(at, at + 1, one) for one in [f"that {noun}" for noun in nouns] or ["this card"])
        if self._verb and not any(_is_number(word) or word in ("a", "an") for word in words[start:end]):
            after = self._verb_at + 1
            yield from (Edit(after, after, count) for count in (("a", "2") if after < end else ("a card", "2")))

    def _shortened(self, at: int) -> str:
        """The sentence without the end of its clause, which shows just how much of it can be said."""
        first, end = (self._verb_at if self._verb else self._clause.start) + 2, self._clause.end
        starts = range(min(at, end - 1), max(first, at - 4) - 1, -1)
        edits = [Edit(start, end, "") for start in starts if _KEPT.isdisjoint(self._words[start:end])]
        for edit in edits if self._is_alone else ():
            for text in self._rewording.texts([edit], 5):
                return f"without `{self._discourse.written(edit.start, end)}` it loads: `{text}`"
        return ""

    def forms(self) -> str:
        """The nearest forms that the clause can take in this game, and one of them in the whole sentence."""
        role, found = self._clause.role, dict[str, Form]()
        nearest = self._examples.nearest(role, self._translator.allowed != "effects")
        for form in nearest[: 18 if self._is_thorough else 3]:
            has_verb = any(one.has_verb for one in found.values())
            if len(found) == _MOST_OFFERED or (
                not form.has_verb and (has_verb or (role == "effect" and form.nearness < 2))
            ):
                break
            found |= dict.fromkeys(islice(filter(self._is_right, form.texts), 1), form)
        if any(form.has_verb for form in found.values()):
            help = f"in this game `{self._verb}` is said as {_either(found)}"
        else:
            help = f"this game's nearest {role.replace('trigger', 'event')}s are {_either(found)}" if found else ""
            help = "; ".join(filter(None, (help, self._verbs() if role == "effect" else "")))
        close = [text for text, form in found.items() if (form.is_said if role == "effect" else form.nearness)]
        if self._is_alone and self._clause.end - self._clause.start < len(self._words):
            help += "".join(f", as in `{text}`" for text in islice(self._rewording.texts(self._in_place(close), 15), 1))
        return help or "write it in the exact language"

    def _verbs(self) -> str:
        own = self._examples.names("verb")
        verbs = dict.fromkeys((*own[:20], "gain", "lose", "spend", "steal", "give", "put", "reveal", "remove"))
        return f"this game's verbs include {', '.join(f'`{verb}`' for verb in verbs)}"

    def _in_place(self, forms: list[str]) -> Iterator[Edit]:
        for form in forms:
            verb, space, rest = form.partition(" ")
            if self._clause.role != "effect":
                yield Edit(self._clause.start, self._clause.end, form)
            elif is_verb(verb, self._translator.lexicon):
                verb = plural(verb) if is_third_person(self._verb) else verb
                yield Edit(self._verb_at, self._clause.end, verb + space + rest)

    def _is_right(self, form: str) -> bool:
        role = self._clause.role
        if form.startswith(("it ", "equal to ")):
            return self._rewording.reading(Edit(self._clause.start, self._clause.end, form)) is not None
        allowed: TopLevel = "effects" if self._translator.allowed == "effects" else "any"
        return self._rewording.reads_alone(_FRAMES[role].format(form), "standing" if role == "trigger" else allowed)
