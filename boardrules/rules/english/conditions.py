"""Conditions: `an opponent has the most points`, `your hand is empty`, `it is a red card`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from boardrules.effects.phrases import Phrase, Slot
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind
from boardrules.rules.english.amounts import attribute_of
from boardrules.rules.english.definitions import said
from boardrules.rules.english.descriptions import (
    Description,
    Location,
    Qualifier,
    source_of,
    tests_on,
)
from boardrules.rules.english.discourse import Discourse, Players
from boardrules.rules.english.events import Event
from boardrules.rules.english.grammar import ENGLISH, Grammar, Misfit, Parse
from boardrules.rules.english.holdings import at_least, connected, for_group, state_of
from boardrules.rules.english.hooks import hook
from boardrules.rules.english.lexicon import Attribute, Lexicon, Noun, Place, Quantity
from boardrules.rules.english.noun_phrases import NounPhrase
from boardrules.rules.english.players import Group, Predicate
from boardrules.rules.english.selection import referred
from boardrules.rules.english.steps import Step, all_of, atom
from boardrules.rules.english.templates import is_sayable, slot_pattern, word_pattern

rule, word = ENGLISH.rule, ENGLISH.word


@rule("test", "{group} {player predicate}")
def _of_players(d: Discourse, group: Parse[Group], predicate: Parse[Predicate]) -> str:
    if (found := group(d)).meant == "each" and d.words(group)[0] in ("they", "that"):
        raise Misfit("this could ask about each of them or about all", "write `Each opponent who has ...`")
    test = for_group(d, found, predicate(d))
    if found.meant == "some":
        d.they = None  # A later `they` would seem to be this player, who has not been chosen.
    return test


@rule("player predicate", "be~ [{not}] (at | on) {pieces}")
@rule("relative", "[{not}] (at | on) {pieces}", cost=1)
def _is_at(d: Discourse, negation: object, slots: Parse[NounPhrase]) -> Predicate:
    """A player is where a piece of theirs stands."""
    phrase = slots(d)
    type = phrase.description.type
    places = d.lexicon.slotted(type, is_owned=False) if type.kind is Kind.SLOT else []
    if not any(d.lexicon.is_owned(place.holds) for place in places):
        raise Misfit()
    where = phrase.known.code if phrase.known else source_of(d, phrase.description)
    return lambda player: (
        f"{'none' if negation else 'any'} of ((pieces in {atom(where)}) where controller of it is {atom(player)})"
    )


@rule("test", "no {others} {player predicate}")
def _of_nobody(d: Discourse, players: Parse[str], predicate: Parse[Predicate]) -> str:
    return f"not {for_group(d, Group(players(d), 'some'), predicate(d))}"


rule("test", "(no one | nobody) {player predicate}")(
    lambda d, found: f"not {for_group(d, Group('players', 'some'), found(d))}"
)
rule("test", "(no one | nobody) else {player predicate}")(
    lambda d, found: f"not {for_group(d, Group('opponents', 'some'), found(d))}"
)


@rule("test", "there (be~ | 's) {bound} {measure}", "there (be~ | 's) {some} {measure} [left]")
def _there_are(d: Discourse, bound: Parse[str], measure: Parse[str]) -> str:
    return f"{atom(measure(d))} {at_least(d, bound)}"


@rule("test", "{amount} be~ {bound}")
def _compares(d: Discourse, amount: Parse[str], bound: Parse[str]) -> str:
    return f"{atom(amount(d))} {bound(d)}"


@rule("test", "(it | this) (be~ | 's) {quantity} {bound}")
def _it_is_round(d: Discourse, quantity: Parse[Quantity], bound: Parse[str]) -> str:
    return f"{quantity(d).code} {bound(d)}"


@rule("test", "(it | this) (be~ | 's) the {ordinal} {quantity}")
def _it_is_the_first(d: Discourse, ordinal: Parse[int], quantity: Parse[Quantity]) -> str:
    return f"{quantity(d).code} = {ordinal(d)}"


@rule("test", "(it | this) (be~ | 's) the (last | final) {quantity}")
def _it_is_the_last(d: Discourse, quantity: Parse[Quantity]) -> str:
    return f"{quantity(d).code} = {atom(d.lexicon.repetitions(quantity(d).code))}"


rule("numbered period", "{quantity} {bound}")(_it_is_round)
rule("numbered period", "the {ordinal} {quantity}")(_it_is_the_first)
rule("numbered period", "the (last | final) {quantity}")(_it_is_the_last)


@rule("test", "{location} be~ [{not}] {fullness}")
def _is_empty(d: Discourse, location: Parse[Location], negation: object, state: Parse[str]) -> str:
    test = state_of(d, location(d), state(d))
    return f"not {atom(test)}" if negation else test


word("not", "not", True)


@rule("test", "{location} (have~ | hold~ | contain~) ({bound} | {some}) {description} [in it]", cost=1)
def _contains(
    d: Discourse, at: Parse[Location], bound: Parse[str] | None, some: Parse[str], held: Parse[Description]
) -> str:
    return f"(count of {atom(source_of(d, held(d), [at(d)]))}) {at_least(d, bound or some)}"


@rule("attribute test", "{bound} {attribute}", "{some} {attribute}")
def _attribute_test(d: Discourse, bound: Parse[str], attribute: Parse[Attribute]) -> tuple[Attribute, str]:
    return attribute(d), bound(d)


@rule("attribute test", "{number} {attribute} {or more}")
def _attribute_first(
    d: Discourse, number: Parse[str], name: Parse[Attribute], sign: Parse[str]
) -> tuple[Attribute, str]:
    return name(d), f"{sign(d)} {number(d)}"


@rule("attribute test", "[a | an] {attribute} [of] {bound}")
def _attribute_of(d: Discourse, attribute: Parse[Attribute], bound: Parse[str]) -> tuple[Attribute, str]:
    return attribute(d), bound(d)


@rule("attribute test", "{comparison} {attribute} than {definite}")
def _attribute_than(
    d: Discourse, sign: Parse[str], attribute: Parse[Attribute], other: Parse[Any]
) -> tuple[Attribute, str]:
    return attribute(d), f"{sign(d)} ({attribute(d).name} of {atom(other(d).code)})"


@rule("attribute verb", "cost~")
@rule("attribute", "(cost | price)", cost=3)
def _price(d: Discourse) -> Attribute:
    return d.lexicon.price()


@rule("piece predicate", "(be~ | 's) {modifier}", "(be~ | 's) {qualifier}")
def _is_so(d: Discourse, modifier: Parse[Qualifier]) -> Qualifier:
    if d.words(modifier)[0] in ("other", "that", "which"):
        raise Misfit()
    return modifier(d)


@rule("piece predicate", "(be~ | 's) [a | an] {description}")
def _is_a(d: Discourse, description: Parse[Description]) -> Qualifier:
    found = description(d)
    return lambda subject: evolve(found, tests=(*subject.tests, *found.tests), owner=found.owner or subject.owner)


@rule("piece predicate", "have~ {attribute test} [on it]")
def _has_so_much(d: Discourse, test: Parse[tuple[Attribute, str]]) -> Qualifier:
    attribute, limit = test(d)
    return lambda subject: subject.testing(f"({attribute.name} of it) {limit}")


@rule("piece predicate", "have~ {comparison} {attribute} than ({pieces} | {owner} | yours) [do~ | have~]", cost=1)
def _has_more(
    d: Discourse,
    sign: Parse[str],
    name: Parse[Attribute],
    pieces: Parse[NounPhrase] | None,
    owner: Parse[Players] | None,
) -> Qualifier:
    def qualify(subject: Description) -> Description:
        alike = NounPhrase(Description(Noun(subject.type), owner=owner(d) if owner else Players(d.you)), "the")
        other = referred(d, pieces(d) if pieces else alike)
        if other.is_plural:
            raise Misfit()
        return subject.testing(f"({name(d).name} of it) {sign(d)} ({attribute_of(name(d), other)})")

    return qualify


@rule("piece predicate", "{attribute verb} {bound} [{counter}]")
def _costs(d: Discourse, attribute: Parse[Attribute], bound: Parse[str], _: object) -> Qualifier:
    return lambda subject: subject.testing(f"({attribute(d).name} of it) {bound(d)}")


@rule("piece predicate", "(have~ | show~) [a | an] {traits}")
def _has_trait(d: Discourse, trait: Parse[Any]) -> Qualifier:
    return lambda subject: subject.testing(trait(d).test)


@rule("test", "{pieces} {piece predicate}", cost=1)
def _of_pieces(d: Discourse, pieces: Parse[NounPhrase], predicate: Parse[Qualifier]) -> str:
    phrase = pieces(d)
    description = predicate(d)(phrase.description)
    if phrase.known and not phrase.known.is_plural:
        return all_of(tests_on(d, description, phrase.known) or [f"{atom(phrase.known.code)} is not nothing"])
    if d.words(pieces) == ["they"]:
        raise Misfit("this could ask about each of them or about all", "write `all of them`, or `For each ..., if it`")
    if phrase.how == "chosen":
        d.confusable = d.things
    if phrase.how in ("top", "bottom", "random"):
        raise Misfit("a condition cannot turn over a card", "first write `Reveal` and the card, then `If it is`")
    whole = phrase.known.code if phrase.known else source_of(d, phrase.description)
    among = [Location(Place(whole, phrase.description.type, "list"))]
    found = f"(count of {atom(source_of(d, description, among))})"
    if description.locations != phrase.description.locations:
        found = f"(count of {atom(source_of(d, description))})"
    if phrase.how != "chosen" or not phrase.count:
        return f"{found} = (count of {atom(whole)})"
    if phrase.count.kind not in ("exactly", "at least"):
        raise Misfit()
    return f"{found} >= {atom(phrase.count.code)}"


@rule("test", "{definite} (be~ | 's) not [a | an] ({description} | {modifier})", cost=1)
def _is_not(d: Discourse, thing: Parse[Any], noun: Parse[Description] | None, modifier: Parse[Qualifier] | None) -> str:
    found = thing(d)
    if found.is_plural:
        raise Misfit()
    description = noun(d) if noun else modifier(d)(Description(Noun(found.type))) if modifier else None
    assert description
    return f"not {atom(all_of(tests_on(d, description, found) or ['yes']))}"


@rule("test", "{definite} be~ (adjacent to | next to | beside) ({bound} | {some}) {description}")
def _is_beside(
    d: Discourse, thing: Parse[Any], bound: Parse[str] | None, some: Parse[str], near: Parse[Description]
) -> str:
    found = thing(d)
    description = evolve(near(d), beside=found.code if found.type.kind is Kind.SLOT else f"slot of {found.code}")
    return f"(count of {atom(source_of(d, description))}) {at_least(d, bound or some)}"


@rule("test", "(you | they) {participle} (a | an | any | at least one) {description} [this way]")
def _did(d: Discourse, verb: Parse[frozenset[str]], description: Parse[Description]) -> str:
    for thing in (d.objects[stem] for stem in sorted(verb(d) & d.objects.keys())):
        place = Place(thing.code if thing.is_plural else f"[{thing.code}] - nothing", thing.type, "list")
        return f"any of {atom(source_of(d, description(d), [Location(place)]))}"
    raise Misfit("nothing before this on the card did that", "only what this card has just done can be asked about")


@rule("test", "(a | an) {description} be~ {participle} [this way]", cost=1)
def _was_done(d: Discourse, description: Parse[Description], verb: Parse[frozenset[str]]) -> str:
    return _did(d, verb, description)


@rule("test", "{event} [this way | as a result]", "(that | this | it) {happening}", cost=2)
def _will_follow(d: Discourse, event: Parse[Event]) -> str:
    """`If that destroys it`, in a game whose rule does so only once the effect is over."""
    things = [thing for thing in d.objects.values() if not thing.is_plural]
    if d.is_standing or not things or (found := event(d)).is_denied or not found.phrase or found.tests:
        raise Misfit()
    waiting = d.lexicon.awaiting(found.phrase.name)
    if not waiting or found.phrase.name in d.objects:
        raise Misfit()
    for thing in things:
        if found.code == said(found.phrase, [atom(thing.code)] * len(found.phrase.slots)):
            return f"{atom(thing.code)} is in {atom(waiting)}"
    raise Misfit()


@rule("test", "{definite} be~ (the | your) only {description}")
def _is_the_only(d: Discourse, thing: Parse[Any], description: Parse[Description]) -> str:
    found, source = thing(d), source_of(d, description(d), None)
    if d.tokens[description.start - 2].word == "your":
        source = source_of(d, evolve(description(d), owner=Players(d.you)))
    return f"({atom(found.code)} is in {atom(source)}) and (count of {atom(source)}) = 1"


@rule("condition", "{tests}")
def _condition(d: Discourse, tests: Parse[str]) -> str:
    with d.without_choices():
        return tests(d)


def _both(operator: str, d: Discourse, first: Parse[str], rest: Parse[str]) -> str:
    return connected(first(d), operator, rest(d))


ENGLISH.same("tests", "{test}")
ENGLISH.same("tests", "{code}")
rule("tests", "{test} and {tests}", cost=1)(partial(_both, "and"))
rule("tests", "{test} or {tests}", cost=1)(partial(_both, "or"))


def add_conditions(grammar: Grammar, lexicon: Lexicon) -> None:
    """A game's own conditions, such as `<player> has rested`."""
    for phrase in lexicon.vocabulary.values.phrases:
        is_own = not phrase.standard and not phrase.span.file.startswith("<") and not phrase.printed_on
        if not is_own or lexicon.vocabulary.type_of(phrase) != t.FLAG or not all(map(is_sayable, phrase.slots)):
            continue
        first = phrase.parts[0]
        is_of_player = isinstance(first, Slot) and first.type == t.PLAYER
        words = [
            slot_pattern(part) if isinstance(part, Slot) else word_pattern(part, lexicon)
            for part in phrase.parts[is_of_player:]
        ]
        if not is_of_player:
            grammar.add("test", " ".join(words), partial(_own_test, phrase), 1)
        elif words:
            pattern = " ".join((words[0], "[{not}] [already | yet]", *words[1:], "[yet]"))
            grammar.add("player predicate", pattern, partial(_own_predicate, phrase))
            grammar.add("standing", f"you {pattern}", partial(_made_true, phrase))


def _made_true(phrase: Phrase, d: Discourse, negation: object, *parts: Parse[Any]) -> list[Step]:
    """`You are protected against Winter.`"""
    test = _own_predicate(phrase, d, None, *parts)("you")
    return [hook(d, "modify", Event(test[1:-1]), [Step(f"set to {'no' if negation else 'yes'}")])]


def _own_test(phrase: Phrase, d: Discourse, *parts: Parse[Any]) -> str:
    return said(phrase, [_value(d, slot, part) for slot, part in zip(phrase.slots, parts, strict=True)])


def _own_predicate(phrase: Phrase, d: Discourse, negation: object, *parts: Parse[Any]) -> Callable[[str], str]:
    args = [_value(d, slot, part) for slot, part in zip(phrase.slots[1:], parts, strict=True)]
    return lambda player: f"{'not ' * bool(negation)}({said(phrase, [atom(player), *args])})"


def _value(d: Discourse, slot: Slot, parse: Parse[Any]) -> str:
    meaning = parse(d)
    match slot.type.kind:
        case Kind.PIECE | Kind.SLOT if not (thing := referred(d, meaning)).is_plural:
            return atom(thing.code)
        case Kind.PLAYER if meaning.meant == "one":
            return atom(meaning.code)
        case Kind.SYMBOL:
            return str(meaning.name)
        case Kind.NUMBER:
            return atom(meaning)
    raise Misfit()
