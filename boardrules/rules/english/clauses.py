"""Parts a sentence that has no reading into its clauses, so that a refusal can be about only one of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from boardrules.rules.english.grammar import ENGLISH, VERB_PHRASE
from boardrules.rules.english.lexicon import Lexicon
from boardrules.rules.english.tokens import BULLET, INDENT, NEW_LINE, stems

Role: TypeAlias = Literal["effect", "condition", "amount", "trigger"]

CATEGORIES: dict[Role, tuple[str, ...]] = {
    "effect": ("statement", "rule", "duration", "limit of use", "cap", "floor", "rounding", "ability", "repetition"),
    "condition": ("condition", "occasion"),
    "amount": ("scalings", "scaling"),
    "trigger": ("occasion", "happening", "ability", "period"),
}
"""What each role's words are in the grammar."""

_MARKS = (",", ";", ":", ".", "then", "otherwise", BULLET, INDENT, NEW_LINE)
_OPENERS: dict[str, Role] = {
    **dict.fromkeys(("if", "unless", "while", "as long as"), "condition"),
    **dict.fromkeys(("when", "whenever", "each time", "before", "after"), "trigger"),
}
_AMOUNTS = ("for each", "for every", "per", "equal to")
_VERBS = (VERB_PHRASE, "verb", "gain", "lose", "spend", "steal", "give", "attribute verb")


@frozen
class Clause:
    role: Role
    start: int
    end: int


def clauses_of(words: Sequence[str], starts_effect: Callable[[int], bool]) -> list[Clause]:
    """The words that open a condition or a trigger are in no clause, and nor is `if you do`."""
    found = (clause for clause in _parted(words, starts_effect) if clause.start < clause.end)
    done = (["do"], ["do", "so"], ["do", "not"], ["can", "not"])
    answers = [[who, *verb] for who in ("you", "they") for verb in done]
    return [
        one for one in found if one.role != "condition" or list(words[one.start : one.end]) not in [*answers, ["not"]]
    ]


def _parted(words: Sequence[str], starts_effect: Callable[[int], bool]) -> Iterator[Clause]:
    role: Role = "effect"
    start = at = 0
    while at < len(words):
        ahead = " ".join(words[at : at + 3]) + " "
        opener = next((one for one in _OPENERS if ahead.startswith(f"{one} ")), "")
        is_joint = role in ("effect", "amount") and words[at] in ("and", "or", "to") and at > start
        if words[at] in _MARKS or (at == start and words[at] in ("and", "or")) or (is_joint and starts_effect(at + 1)):
            yield Clause(role, start, at)
            role, start = "effect", at + 1
        elif opener and (at == start or opener not in ("before", "after")):
            yield Clause(role, start, at)
            role, start = _OPENERS[opener], at + len(opener.split())
        elif role == "effect" and ahead.startswith(tuple(f"{one} " for one in _AMOUNTS)):
            yield Clause(role, start, at)
            role, start = "amount", at
        at = max(at + 1, start)
    yield Clause(role, start, len(words))


def is_verb(word: str, lexicon: Lexicon) -> bool:
    """Whether it starts a verb phrase of every game or of this one, or says what a piece gets or costs."""
    forms = stems(word) - {"+", "be", "do", "secretly", "end", "name"}
    grammars = (ENGLISH, lexicon.grammar)
    return any(grammar.can_start(category, forms) for grammar in grammars for category in _VERBS)
