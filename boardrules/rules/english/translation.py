"""Translates a passage of card English sentence by sentence, and has the parser read the result."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from attrs import frozen

from boardrules.effects import nodes as e
from boardrules.effects.conversions import member
from boardrules.effects.phrases import Word
from boardrules.engine.core.types import Kind
from boardrules.errors import Report
from boardrules.rules.english import (
    attributes,
    conditions,
    durations,
    events,
    game_verbs,
    hooks,
    measures,
    modifiers,
    sentences,
    swaps,
)
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, Chart, Doubt, Grammar, Misfit, Parse, escaped
from boardrules.rules.english.lexicon import Lexicon
from boardrules.rules.english.players import Group
from boardrules.rules.english.steps import Step, as_text, extend, finished, named, uses, walk
from boardrules.rules.english.templates import head_of, templates, word_pattern
from boardrules.rules.english.tokens import BULLET, INDENT, NEW_LINE, Token, spoken
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.statements import StatementParser, TopLevel
from boardrules.rules.parser.vocabulary import Scope

_ADDING_RULES = (attributes, durations, hooks, measures, modifiers, sentences, swaps)
"""These are imported for the rules that they add to the grammar."""

LONGEST_SENTENCE = 80
_MOST_TRIED = 300
_MOST_CHECKED = 24
_GOING_ON = (
    *(
        f"{when} {who} {verb}"
        for when in ("if", "when")
        for who in ("you", "they")
        for verb in ("do ,", "do so", "do not ,", "can not ,")
    ),
    *(
        "otherwise",
        "else",
        "or",
        "if not ,",
        BULLET,
        NEW_LINE,
        "use this only",
        "do this only",
        "this triggers",
        "once per",
        "only once",
    ),
)


def complete(lexicon: Lexicon) -> Lexicon:
    """Adds the rules for a game's own verbs and conditions."""
    grammar = lexicon.grammar
    for template in templates(lexicon):
        game_verbs.add_verbs(grammar, template, lexicon)
        events.add_events(grammar, template, lexicon)
        if isinstance(template.parts[0], Word):
            grammar.word("verb", head_of(template.parts, lexicon)[0], None)
            lexicon.names.setdefault("verb", {})[str(template.parts[0])] = 0
        if (at := template.amount) is not None:
            following = template.parts[template.parts.index(template.slots[at]) + 1 :][:1]
            if following and isinstance(following[0], Word) and not _is_unit(following[0], lexicon):
                grammar.word("verb noun", word_pattern(following[0], lexicon), None)
    conditions.add_conditions(grammar, lexicon)
    return lexicon


def _is_unit(word: Word, lexicon: Lexicon) -> bool:
    return any(next(iter(lexicon.grammar.starting(category, word.forms[-1])), None) for category in ("counter", "noun"))


@frozen
class Reading:
    discourse: Discourse
    effect: e.Effect
    parse: Parse[Any]


class Untranslatable(Misfit):
    """The parser refused a translation. Its reason may be about names that the author never wrote."""


class Unread(Exception):
    """A sentence with no reading, or with two."""

    def __init__(
        self, discourse: Discourse, reached: int, misfits: list[Misfit], readings: Sequence[Reading] = ()
    ) -> None:
        self.discourse, self.reached, self.misfits, self.readings = discourse, reached, misfits, readings

    @property
    def is_grammatical(self) -> bool:
        return bool(self.readings) or any(misfit.reason for misfit in self.misfits)


class Translator:
    """Reads the lines of one passage. Each line is its tokens, with those of any block under it."""

    def __init__(self, lexicon: Lexicon, text: Text, source: str, scope: Scope, allowed: TopLevel) -> None:
        self.lexicon, self.text, self.allowed = lexicon, text, allowed
        self.scope, self._source = scope, source
        self.grammars = (ENGLISH, lexicon.grammar, _names_in(scope))

    def read(self, lines: Sequence[Sequence[Token]]) -> e.Effect:
        discourse = self._opening(lines)
        for line in lines:
            discourse.continued = None
            parted = list(_sentences(line))
            for at, sentence in enumerate(parted):
                later = [token for more in (*parted[at + 1 :], *lines[lines.index(line) + 1 :]) for token in more]
                reading = self.sentence(discourse, sentence, later)
                discourse = reading.discourse
        return reading.effect

    def _opening(self, lines: Sequence[Sequence[Token]]) -> Discourse:
        discourse, scope = Discourse(self.lexicon, self.scope, self._source), self.scope
        if any(token.word in ("<", "let", ":") for line in lines for token in line):
            discourse.reserve([token.word for line in lines for token in line])
        if scope.previous is True or (scope.previous and scope.previous.type):
            discourse.tally = discourse.fresh("total")
            discourse.steps.append(named(discourse.tally, "that many"))
        things = [name for name in scope.names.values() if member(name.type).kind in (Kind.PIECE, Kind.SLOT)]
        discourse.things = tuple(
            Referent(name.name, member(name.type), name.type.kind is Kind.LIST) for name in things[-1:]
        )
        players = [name.name for name in scope.names.values() if name.type.kind is Kind.PLAYER]
        discourse.they = Players(players[-1]) if players else Players("that player") if scope.in_hook else None
        return discourse

    def sentence(
        self, before: Discourse, tokens: Sequence[Token], later: Sequence[Token], code: bool = True
    ) -> Reading:
        """English comes first. Only if it gives no reading may a part of the sentence be in the exact language."""
        before.tokens, before.later = tokens, later
        misfits, reached = list[Misfit](), 0
        for with_code in (False, True) if code else (False,):
            chart = Chart(tokens, self.grammars, with_code)
            for category in self._categories(before):
                found = self._cheapest(before, category, chart.whole(category), [] if with_code else misfits)
                if len(found) > 1:
                    raise Unread(before, len(tokens), [], found)
                if found:
                    return found[0]
            reached = reached or chart.reached
        words = [token.word for token in tokens]
        if words[0] in ("during", "in") and "," in words[2:-1][:3] and code:
            at = words.index(",")
            with suppress(Unread):
                return self.sentence(before.fork(), [*tokens[at + 1 :], *tokens[:at]], later, code=False)
        raise Unread(before, reached, misfits)

    def _categories(self, discourse: Discourse) -> tuple[str, ...]:
        if self.allowed == "effects":
            return ("statement",)
        if discourse.continued is not None:
            return (
                ("rule", "statement")
                if discourse.tokens[0].word not in ("draw", "gain", "you")
                else ("statement", "rule")
            )
        return ("rule",) if self.allowed == "standing" else ("statement", "rule")

    def _cheapest(
        self, before: Discourse, category: str, parses: list[Parse[Any]], misfits: list[Misfit]
    ) -> list[Reading]:
        checked: dict[str, e.Effect | None] = {}
        ranked = sorted(parses, key=lambda parse: parse.cost)[:_MOST_TRIED]
        for _, alike in groupby(ranked, key=lambda parse: parse.cost):
            found: list[Reading] = []
            earlier = len(misfits)
            for parse in alike:
                try:
                    discourse = _after(before, category, parse)
                except Misfit as misfit:
                    misfits.append(misfit)
                    continue
                tokens = before.tokens
                text = as_text(finished(discourse.steps), self.text, (tokens[0].start, tokens[-1].end))
                if text.value not in checked and len(checked) < _MOST_CHECKED:
                    effect = checked[text.value] = self._checked(text, misfits)
                    if effect and not any(is_alike(effect, other.effect) for other in found):
                        found.append(Reading(discourse, effect, parse))
            if found:
                return found
            if doubts := [misfit for misfit in misfits[earlier:] if isinstance(misfit, Doubt)]:
                raise Unread(before, len(before.tokens), [*doubts])
        return []

    def _checked(self, text: Text, misfits: list[Misfit]) -> e.Effect | None:
        report = Report()
        effect = StatementParser(text, self.lexicon.vocabulary, report).read(self.scope, self.allowed)
        if report.failed:
            misfits.append(Untranslatable(report.errors[0].message))
        return None if report.failed else effect


def is_alike(one: e.Effect, other: e.Effect) -> bool:
    """Whether two readings differ at most in brackets and in the names that they give."""

    def outline(effect: e.Effect) -> list[object]:
        nodes = (node for node in e.walk(effect) if not isinstance(node, e.Group | e.Convert | e.Name | e.Binder))
        return [
            (
                type(node),
                getattr(node, "phrase", None),
                isinstance(node, e.Number) and node.value,
                len(e.children(node)),
            )
            for node in nodes
        ]

    return one == other or (outline(one) == outline(other) and _bare(one) == _bare(other))


def _bare(effect: e.Effect) -> str:
    return str(effect).replace("(", "").replace(")", "")


def _after(before: Discourse, category: str, parse: Parse[list[Step]]) -> Discourse:
    discourse = before.fork()
    discourse.is_standing, discourse.verb_at = category == "rule", None
    if discourse.is_standing:
        discourse.continued = None
    steps = discourse.placed(parse(discourse), parse)
    if discourse.is_standing:
        discourse.steps += steps
    elif _is_about_their_pieces(discourse.block, steps) and _has_pronoun(discourse.words(parse)):
        return _for_each_of_them(before, parse)
    else:
        extend(discourse.block, steps)
    return discourse


def _is_about_their_pieces(block: list[Step], steps: list[Step]) -> bool:
    if len(block) < 2 or not block[-1].text.startswith("as ") or not block[-2].text.endswith(" be you"):
        return False
    names = (name for step in walk(block[-1].body or []) if not step.is_tally for name in step.gives)
    return any(uses(steps, name) for name in names)


def _has_pronoun(words: Sequence[str]) -> bool:
    """`If a sun card was discarded this way` is asked once, and not of each player."""
    return not {"it", "its", "them", "that", "rest"}.isdisjoint(words) and {"way", "any"}.isdisjoint(words)


def _for_each_of_them(before: Discourse, parse: Parse[list[Step]]) -> Discourse:
    """`Each opponent reveals a card. If it costs 3, they discard it.`"""
    discourse = before.fork()
    discourse.is_standing, discourse.verb_at = False, None
    you, acting = discourse.block[-2:]
    assert acting.body is not None
    with discourse.where(you=you.gives[0], they=Players("you")):
        extend(acting.body, discourse.placed(parse(discourse), parse))
    return discourse


def goes_on(tokens: Sequence[Token]) -> bool:
    """Whether a sentence cannot be read without the one before it."""
    words = [token.word for token in tokens]
    sentence = words[: words.index(".")] if "." in words else words
    opening = " ".join(words[:5]) + " "
    if opening.startswith("once per") and len(sentence) > 3:
        return False
    is_replacement = words[0] == "if" and "instead" in sentence and "would" not in sentence
    text = " ".join(sentence)
    is_of_those_who = (" who does" in text or " who did" in text) and " not have" not in text
    return is_replacement or is_of_those_who or opening.startswith(tuple(f"{start} " for start in _GOING_ON))


def _sentences(line: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    for at, token in enumerate(line):
        if token.word == INDENT:
            break
        is_menu = [each.word for each in line[max(at - 2, 0) : at]] == ["choose", "one"] and at + 1 < len(line)
        if (
            token.word == "."
            and not (is_menu and line[at + 1].word == BULLET)
            and not (line[at + 1 :] and goes_on(line[at + 1 :]))
        ):
            yield from filter(None, [line[start:at]])
            start = at + 1
    rest = line[start:]
    yield from filter(None, [rest[:-1] if rest and rest[-1].word == "." else rest])


def _names_in(scope: Scope) -> Grammar:
    """The names that the exact text around a passage has given."""
    grammar = Grammar()
    for name in scope.names.values():
        pattern, kind = escaped(spoken(name.name)), member(name.type).kind
        if name.type.kind is Kind.NUMBER:
            grammar.word("number", pattern, name.name)
        elif name.type.kind is Kind.PLAYER:
            grammar.word("group", pattern, Group(name.name, "one"), -1)
        elif kind in (Kind.PIECE, Kind.SLOT) and name.name != "it":
            grammar.word(
                "definite", f"[the] {pattern}", Referent(name.name, member(name.type), name.type.kind is Kind.LIST), -1
            )
    return grammar
