"""Tries other words in a sentence, in the place where it stands. No text is suggested that has not been read so."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from attrs import evolve

from boardrules.rules.english.discourse import Discourse
from boardrules.rules.english.grammar import Chart, Edit, TooLong
from boardrules.rules.english.tokens import Token, is_third_person, plural, stems, tokenize
from boardrules.rules.english.translation import Reading, Translator, Unread
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.statements import TopLevel

_EFFORT = 200
_TRANSLATION_COST = 4
_ALIKE = tuple(
    group.split(",")
    for group in (
        "gain,obtain,acquire,harvest,produce,generate,claim,grab,win,award,accrue",
        "lose,drop,deduct,subtract,surrender",
        "spend,expend,consume,invest",
        "draw,pull",
        "heal,mend,repair,restore,cure,recover,fix,regain,treat",
        "discard,dump,toss,ditch,shed,mill,scrap",
        "destroy,kill,slay,defeat,shatter,smash,break,demolish",
        "remove,purge,burn,delete,erase",
        "tire,exhaust,tap,stun",
        "wake,ready,untap,refresh,awaken,unexhaust",
        "steal,rob,swipe,pilfer,snatch,seize",
        "give,donate,hand,gift",
        "look at,peek,inspect,examine,view,scout,see,check",
        "reveal,display,expose,uncover",
        "buy,purchase,hire,recruit",
        "build,craft,construct,make",
        "play,summon,cast,deploy",
        "move,shift,relocate,transfer,slide",
        "return,bounce,recall",
        "copy,duplicate,mimic,imitate",
        "deal,inflict,cause",
        "opponent,foe,adversary,enemy",
        "points,victory points,vp,score",
        "coins,gold,money,cash",
        "damage,harm,health,life,hp",
        "power,attack,strength,might",
        "toughness,defence,defense,health",
        "deck,library,draw pile,draw deck",
        "discard pile,graveyard,discards",
    )
)
"""Words that cards use for one kind of effect, or one kind of thing."""


def alike(word: str) -> list[str]:
    """Other words of the same meaning, in the same form."""
    groups = (group for group in _ALIKE if not stems(word).isdisjoint(group) or plural(word) in group)
    others = [other.partition(" ") for group in groups for other in group if other not in stems(word)]
    return [(plural(first) if is_third_person(word) else first) + space + rest for first, space, rest in others]


def is_slip(word: str, meant: str) -> bool:
    """Whether one letter is missing, extra, wrong or out of place. A word of another meaning is never a slip."""
    if len(word) < 3 or alike(word):
        return False
    at = next((at for at, pair in enumerate(zip(word, meant, strict=False)) if pair[0] != pair[1]), None)
    if at is None:
        return abs(len(word) - len(meant)) == 1
    written, right = word[at:], meant[at:]
    is_swapped = written[:2] == right[1::-1] and written[2:] == right[2:]
    is_wrong = written[1:] == right[1:] and len(word) > 4
    return is_swapped or (at > 0 and (is_wrong or written[1:] == right or written == right[1:]))


class Rewording:
    def __init__(self, translator: Translator, discourse: Discourse, is_thorough: bool) -> None:
        self._translator, self._discourse, self.is_thorough = translator, discourse, is_thorough
        self.effort = _EFFORT if is_thorough else _EFFORT // 10
        """The work that is left for this sentence, counted in charts."""
        self._tokens, self._later = list(discourse.tokens), discourse.later

    def reading(self, edit: Edit, allowed: TopLevel | None = None) -> Reading | None:
        source, tokens = self._edited(edit)
        discourse = self._discourse.fork()
        if allowed:
            discourse.steps, discourse.continued = [], None
        return self._read(discourse, source, tokens, allowed)

    def reads_alone(self, text: str, allowed: TopLevel) -> bool:
        discourse = Discourse(self._discourse.lexicon, self._discourse.scope, text)
        return self._read(discourse, text, tokenize(text), allowed) is not None

    def texts(self, edits: Iterable[Edit], effort: int) -> Iterator[str]:
        """The sentence after each edit that leaves it with exactly one reading, for at most so much work."""
        floor = max(self.effort - effort, 0)
        for edit in dict.fromkeys(edits):
            if self.effort > floor and self.reading(edit):
                yield self.text(edit)

    def text(self, edit: Edit) -> str:
        source, tokens = self._edited(edit)
        shown = Discourse(self._discourse.lexicon, self._discourse.scope, source, tokens).written(0, len(tokens))
        return re.sub(r" (?=[,.;:])", "", shown)

    def _edited(self, edit: Edit) -> tuple[str, list[Token]]:
        """Nothing before the edit moves, since what has been translated refers to its numbers by their places."""
        source, tokens, words = self._discourse.source, self._tokens, edit.words
        start = tokens[edit.start].start if edit.start < len(tokens) else tokens[-1].end
        end = tokens[edit.end - 1].end if edit.end > edit.start else start
        rest = source[end:]
        if not edit.start and source[start].isupper():
            rest = rest[:1].lower() + rest[1:] if edit.start == edit.end else rest
            words = words[:1].upper() + words[1:]
        words = f" {words} "
        shift = start + len(words) - end
        after = (evolve(token, start=token.start + shift, end=token.end + shift) for token in tokens[edit.end :])
        source = source[:start] + words + rest
        return source, [*tokens[: edit.start], *tokenize(source, start, start + len(words)), *after]

    def _read(
        self, discourse: Discourse, source: str, tokens: Sequence[Token], allowed: TopLevel | None
    ) -> Reading | None:
        translator = copy(self._translator)
        translator.text, translator.allowed = Text(source, translator.text.span), allowed or translator.allowed
        discourse.source = source
        self.effort -= 1
        try:
            chart = Chart(tokens, translator.grammars)
            if not (chart.whole("statement") or chart.whole("rule")):
                return None
            self.effort -= _TRANSLATION_COST
            return translator.sentence(discourse, tokens, self._later, code=False)
        except Unread:
            return None
        except (TooLong, RecursionError):
            self.effort = 0
            return None
