"""Rules of English, and the chart that finds every way in which they cover some words.

A rule is a pattern and an action. In a pattern, `(a b | c)` is a choice, `[a b]` may be left out, `draw~` is any form
of a verb, and `{amount}` is a phrase of that category. The action is given the discourse and one `Parse` for each
category, or None for one that was left out. Calling a `Parse` translates it, so an action decides in what order and
setting its parts are read. It raises `Misfit` if the words fit the pattern but not the game.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, count
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from attrs import frozen

from boardrules.rules.english.tokens import Token, stems

if TYPE_CHECKING:
    from boardrules.rules.english.discourse import Discourse
    from boardrules.rules.english.lexicon import Place

_Meaning = TypeVar("_Meaning", covariant=True)
_Action = TypeVar("_Action", bound=Callable[..., Any])

VERB_PHRASE = "verb phrase"
"""The category whose rules start with their verb, which a later phrase may leave out: `gain 1 fire and 1 med`."""

_PIECE = re.compile(r"\{[^}]*\}|[][()|]|[^][()|\s]+")
_MOST_WORK = 40_000
_GAP_COST = 2
_CODE_COST = 20
_BEFORE_A_GAP = ("and", "or", ",", "plus")
_AROUND_CODE = (",", ";", ".", ":", "then", "and", "or", "if", "unless", "otherwise")


@frozen
class Edit:
    """Other words for the tokens from `start` to `end`."""

    start: int
    end: int
    words: str


class Misfit(Exception):
    """Words that are English, but say nothing in this game or at this place."""

    def __init__(
        self,
        reason: str = "",
        help: str = "",
        places: "Sequence[Place]" = (),
        edits: Sequence[Edit] = (),
        additions: Sequence[str] = (),
    ) -> None:
        self.reason, self.help = reason, help
        self.edits = edits
        """Changes to the sentence that might say what was meant."""
        self.additions = additions
        """Words that might do so, after some word of it."""
        self.places = places
        """Those that the sentence might name, if it has to name one."""
        self.words: tuple[int, int] | None = None


class Doubt(Misfit):
    """Words over which players would argue. A less likely parse of them must not settle that."""


class TooLong(Exception):
    """A sentence has more parses than are worth looking for."""


@frozen(eq=False)
class Parse(Generic[_Meaning]):
    """One way to read the tokens from `start` to `end`. Of those that fit the game, the cheapest is meant."""

    action: Callable[..., _Meaning]
    parts: tuple["Parse[Any] | None", ...]
    start: int
    end: int
    cost: int = 0
    verb_at: int | None = None
    """For a verb phrase, where its verb is."""
    category: str = ""

    def __call__(self, discourse: "Discourse") -> _Meaning:
        try:
            return self.action(discourse, *self.parts)
        except Misfit as misfit:
            misfit.words = misfit.words or (self.start, self.end)
            raise


@frozen
class _Word:
    word: str
    inflects: bool


@frozen
class _Part:
    category: str
    index: int


@frozen
class _Choice:
    options: tuple[tuple["_Item", ...], ...]


_Item: TypeAlias = _Word | _Part | _Choice
_State: TypeAlias = tuple[int, tuple[tuple[int, Parse[Any]], ...]]


class Rule:
    def __init__(self, category: str, pattern: str, action: Callable[..., Any], cost: int) -> None:
        self.category, self.action, self.cost = category, action, cost
        self.size = pattern.count("{")
        self.pieces: list[str] = _PIECE.findall(pattern)

    @cached_property
    def items(self) -> tuple[_Item, ...]:
        """Most rules are never tried, since no card starts a phrase with their words."""
        return _options(iter(self.pieces), count())[0]


def _options(pieces: Iterator[str], indices: Iterator[int]) -> tuple[tuple[_Item, ...], ...]:
    options: list[list[_Item]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            options.append([])
        elif piece in "([":
            options[-1].append(_Choice(_options(pieces, indices) + ((),) * (piece == "[")))
        elif piece[0] == "{":
            options[-1].append(_Part(piece[1:-1], next(indices)))
        else:
            options[-1].append(_Word(piece.removesuffix("~"), piece.endswith("~")))
    return tuple(map(tuple, options))


def _first_words(pieces: Iterator[str]) -> tuple[set[str], bool]:
    """The words that a group of a pattern can start with, and whether it can be empty. An empty word stands for any."""
    words, is_at_start, can_be_empty = set[str](), True, False
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            can_be_empty, is_at_start = can_be_empty or is_at_start, True
        elif piece in "([":
            inner, is_skipped = _first_words(pieces)
            words |= inner if is_at_start else set()
            is_at_start &= is_skipped or piece == "["
        elif is_at_start:
            words.add("" if piece[0] == "{" else piece.removesuffix("~"))
            is_at_start = False
    return words, can_be_empty or is_at_start


@lru_cache(maxsize=4096)
def _ordered_stems(word: str) -> tuple[str, ...]:
    return ("", *sorted(stems(word)))


def escaped(words: Iterable[str]) -> str:
    """A name as a pattern. Marks that patterns use are never tokens of a sentence that can be read."""
    return " ".join(re.sub(r"[][(){}|~]", "?", word) for word in words)


class Grammar:
    """Rules by category and first word."""

    def __init__(self) -> None:
        self._rules: dict[str, dict[str, list[Rule]]] = defaultdict(lambda: defaultdict(list))

    def add(self, category: str, pattern: str, action: Callable[..., Any], cost: int = 0) -> None:
        rule = Rule(category, pattern, action, cost)
        for word in sorted(_first_words(iter(rule.pieces))[0]):
            self._rules[category][word].append(rule)

    def rule(self, category: str, *patterns: str, cost: int = 0) -> Callable[[_Action], _Action]:
        def register(action: _Action) -> _Action:
            for pattern in patterns:
                self.add(category, pattern, action, cost)
            return action

        return register

    def word(self, category: str, pattern: str, meaning: object, cost: int = 0) -> None:
        """Words that always mean the same."""
        self.add(category, pattern, partial(_constant, meaning), cost)

    def same(self, category: str, *patterns: str, cost: int = 0) -> None:
        """Patterns that mean what their one part does."""
        self.rule(category, *patterns, cost=cost)(_only_part)

    def starting(self, category: str, word: str) -> Iterable[Rule]:
        by_word = self._rules.get(category)
        if not by_word:
            return ()
        found = [by_word[stem] for stem in _ordered_stems(word) if stem in by_word]
        return found[0] if len(found) == 1 else dict.fromkeys(chain.from_iterable(found))

    def can_start(self, category: str, words: frozenset[str]) -> bool:
        return any(word and word in self._rules.get(category, ()) for word in words)

    @cached_property
    def words(self) -> frozenset[str]:
        rules = {rule for by_word in self._rules.values() for some in by_word.values() for rule in some}
        return frozenset(piece.removesuffix("~") for rule in rules for piece in rule.pieces if piece[0] not in "{[]()|")


def _constant(meaning: object, *_: object) -> object:
    return meaning


def _only_part(discourse: "Discourse", *parts: Parse[object] | None) -> object:
    return next(part for part in parts if part)(discourse)


ENGLISH = Grammar()
"""The rules that every game has. Each module of this package adds those of its own subject."""


class Chart:
    """The parses of one sentence. With `code`, any part of it may also be in the exact language."""

    def __init__(self, tokens: Sequence[Token], grammars: Sequence[Grammar], code: bool = False) -> None:
        self._words = [token.word for token in tokens]
        self._grammars, self._code = grammars, code
        self._known: dict[tuple[str, int], list[Parse[Any]]] = {}
        self._work = 0
        self.reached = 0
        """How many tokens some rule has got through."""

    def whole(self, category: str) -> list[Parse[Any]]:
        return [parse for parse in self.parses(category, 0) if parse.end == len(self._words)]

    def parses(self, category: str, at: int) -> list[Parse[Any]]:
        if at >= len(self._words):
            return []
        if (category, at) not in self._known:
            self._known[category, at] = []
            found = list(self._tokens(category, at))
            for rule in self._starting(category, at):
                found += self._parses(rule, rule.items, (at, ()), at if category == VERB_PHRASE else None)
            if category == VERB_PHRASE and at and self._words[at - 1] in _BEFORE_A_GAP:
                found += self._gapped(at)
            self._known[category, at] = found
        return self._known[category, at]

    def _starting(self, category: str, at: int) -> Iterator[Rule]:
        return (rule for grammar in self._grammars for rule in grammar.starting(category, self._words[at]))

    def _tokens(self, category: str, at: int) -> Iterator[Parse[Any]]:
        """The categories that no pattern can say."""
        word = self._words[at]
        if category == "digits" and word.isascii() and word.isdigit():
            self.reached = max(self.reached, at + 1)
            yield Parse(lambda discourse: discourse.digits(at), (), at, at + 1)
        elif category == "participle" and (len(stems(word)) > 1 or word == "put") and not word.endswith(("s", "ing")):
            yield Parse(partial(_constant, stems(word)), (), at, at + 1)
        elif category == "code" and self._code:
            for end in range(at + 1, len(self._words) + 1):
                if end == len(self._words) or self._words[end] in _AROUND_CODE:
                    yield Parse(partial(_written, at, end), (), at, end, _CODE_COST + end - at)

    def _gapped(self, at: int) -> Iterator[Parse[Any]]:
        if not self.parses("determiner", at):
            return
        for verb_at in range(at - 1):
            for rule in self._starting(VERB_PHRASE, verb_at) if self._known.get((VERB_PHRASE, verb_at)) else ():
                for _, verb in self._advance(rule.items[:1], [(verb_at, ())])[:1]:
                    yield from self._parses(rule, rule.items[1:], (at, verb), verb_at, _GAP_COST)

    def _parses(
        self, rule: Rule, items: Sequence[_Item], start: _State, verb_at: int | None, cost: int = 0
    ) -> Iterator[Parse[Any]]:
        at = start[0]
        for end, found in dict.fromkeys(self._advance(items, [start])):
            if end > at:
                parts = dict(found)
                total = cost + rule.cost + sum(part.cost for part in parts.values())
                yield Parse(
                    rule.action, tuple(map(parts.get, range(rule.size))), at, end, total, verb_at, rule.category
                )

    def _advance(self, items: Sequence[_Item], states: list[_State]) -> list[_State]:
        for item in items:
            if not states:
                break
            if isinstance(item, _Word):
                states = [(at + 1, parts) for at, parts in states if self._has(item, at)]
            elif isinstance(item, _Choice):
                states = [state for option in item.options for state in self._advance(option, states)]
            else:
                states = [
                    (parse.end, (*parts, (item.index, parse)))
                    for at, parts in states
                    for parse in self._spending(self.parses(item.category, at))
                ]
        return states

    def _spending(self, parses: list[Parse[Any]]) -> list[Parse[Any]]:
        self._work += len(parses)
        if self._work > _MOST_WORK:
            raise TooLong
        return parses

    def _has(self, item: _Word, at: int) -> bool:
        if at >= len(self._words):
            return False
        found = item.word in stems(self._words[at]) if item.inflects else item.word == self._words[at]
        if found and at >= self.reached:
            self.reached = at + 1
        return found


def _written(start: int, end: int, discourse: "Discourse") -> str:
    return discourse.written(start, end)
