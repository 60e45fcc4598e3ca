"""Conditions: `you have 3 or more red gems`, `an opponent has more points than you`, `it is a red card`."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from boardrules.effects.phrases import Phrase, Slot
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind
from boardrules.rules.english.amounts import FEWER, attribute_of, measured, quantity_of
from boardrules.rules.english.definitions import said
from boardrules.rules.english.descriptions import Description, Location, Qualifier, source_of, tests_on, zone_code
from boardrules.rules.english.discourse import Discourse, Players
from boardrules.rules.english.events import Event
from boardrules.rules.english.grammar import ENGLISH, Grammar, Misfit, Parse
from boardrules.rules.english.hooks import hook
from boardrules.rules.english.lexicon import Attribute, Lexicon, Noun, Place, Quantity
from boardrules.rules.english.noun_phrases import NounPhrase, referred
from boardrules.rules.english.players import Group, Predicate
from boardrules.rules.english.steps import Step, all_of, atom
from boardrules.rules.english.templates import is_sayable, slot_pattern, word_pattern
from boardrules.rules.english.tokens import stems

rule, word = ENGLISH.rule, ENGLISH.word

_GREATER = "(more | greater | higher | above)"
_LESSER = "(fewer | less | lower | below)"
_HAVE = "[currently | still] (have~ | hold~ | control~ | own~)"


def _bound(sign: str, d: Discourse, amount: Parse[str], _: object = None) -> str:
    return f"{sign} {atom(amount(d))}"


for _sign, _patterns in {
    ">=": (
        "at least {amount}",
        f"{{number}} [{{counter}}] or {_GREATER}",
        "{number} +",
        "no (fewer | less) than {amount}",
    ),
    "<=": ("(at most | up to | no more than) {amount}", f"{{number}} [{{counter}}] or {_LESSER}"),
    ">": (f"({_GREATER} than | over | above) {{amount}}",),
    "<": (f"({_LESSER} than | under | below) {{amount}}",),
    "=": ("[exactly | only | just] {number}", "equal to {amount}"),
}.items():
    rule("bound", *_patterns)(partial(_bound, _sign))
rule("bound", "(less than or equal to | equal to or less than) {amount}")(partial(_bound, "<="))
rule("bound", "(greater than or equal to | equal to or greater than) {amount}")(partial(_bound, ">="))


@rule("bound", "[up to | exactly] {number} [{counter}] {comparison} than {definite}", cost=-1)
def _relative_price(d: Discourse, number: Parse[str], _: object, sign: Parse[str], other: Parse[Any]) -> str:
    """`costing up to 2 more than it`"""
    before = [token.word for token in d.tokens[: number.start] if token.word not in ("up", "to", "exactly")]
    is_limit = d.tokens[number.start - 1].word == "to"
    if not before or "cost" not in stems(before[-1]) or (is_limit and sign(d) == "<"):
        raise Misfit()
    price = attribute_of(d.lexicon.price(), other(d))
    return f"{'<=' if is_limit else '='} (({price}) {'+' if sign(d) == '>' else '-'} {number(d)})"


word("comparison", "more", ">")
word("comparison", FEWER, "<")
word("or more", f"or {_GREATER}", ">=")
word("or more", f"or {_LESSER}", "<=")
word("some", "(a | an | any | another)", "> 0")
word("some", "(no | not any)", "= 0")


def _at_least(d: Discourse, bound: Parse[str]) -> str:
    """Whoever has four has three."""
    found = bound(d)
    is_bare = len(words := d.words(bound)) == 1 and words[0] not in ("0", "zero", "no")
    return f">{found}" if is_bare and found.startswith("=") else found


def _count(d: Discourse, measure: Parse[str], player: str) -> str:
    with d.where(they=Players(player) if player != d.you else d.they):
        return atom(measured(d, measure, Players(player)))


@rule("holding", "{bound} {measure}", "{some} {measure} [left]")
def _bounded(d: Discourse, bound: Parse[str], measure: Parse[str]) -> Predicate:
    if d.words(bound) == ["another"]:
        raise Misfit("`another` cannot be counted here", "write `any other`")
    limit = bound(d) if {"left", "remaining"} & set(d.words(measure)) else _at_least(d, bound)
    return lambda player: f"{_count(d, measure, player)} {limit}"


@rule("holding", "{bound} {measure} (left | remaining)")
def _left(d: Discourse, bound: Parse[str], measure: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, measure, player)} {bound(d)}"


@rule("holding", "{number} {measure} {or more}")
def _bounded_after(d: Discourse, number: Parse[str], measure: Parse[str], sign: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, measure, player)} {sign(d)} {number(d)}"


@rule("holding", "{number} {measure} {or more} {qualifiers}", cost=1)
def _split(d: Discourse, *_: object) -> Predicate:
    raise Misfit("the place comes too late", "put `or more` or `or fewer` straight after the number")


@rule("holding", "(a | an) {measure} of {bound}")
def _of_so_much(d: Discourse, measure: Parse[str], bound: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, measure, player)} {bound(d)}"


@rule("holding", "[the] {extreme} {measure} [, or (be~ | ) tied [for (it | the {extreme})] | , including ties]")
def _the_most(d: Discourse, extreme: Parse[str], measure: Parse[str], _: object = None) -> Predicate:
    rivals, other, sign = d.rivals, d.fresh("other"), ">" if extreme(d) == "most" else "<"
    return lambda player: (
        f"none of ({other} in {rivals} where {_count(d, measure, other)} {sign} {_count(d, measure, player)})"
    )


@rule("holding", "{comparison} {measure} than {group} [do~ | have~]")
def _more_than(d: Discourse, sign: Parse[str], measure: Parse[str], others: Parse[Group]) -> Predicate:
    return _compared(d, sign(d), measure, others)


@rule("holding", "[at least] as (many | much) {measure} as {group} [do~ | have~]")
def _as_many_as(d: Discourse, measure: Parse[str], others: Parse[Group]) -> Predicate:
    return _compared(d, ">=", measure, others)


def _compared(d: Discourse, sign: str, measure: Parse[str], others: Parse[Group]) -> Predicate:
    if is_of_the_rest := bool({"other", "else"} & set(d.words(others))):
        with d.where(they=None):
            group = others(d)
    else:
        group = others(d)
    if d.words(others)[0] in ("any", "anyone", "anybody"):
        group = evolve(group, meant="each")

    def compare(player: str) -> str:
        code = group.code.replace("opponents", "players", 1) if is_of_the_rest and player != "you" else group.code
        among = group if group.meant == "one" else evolve(group, code=f"{atom(code)} - {atom(player)}")
        return _for_group(d, among, lambda other: f"{_count(d, measure, player)} {sign} {_count(d, measure, other)}")

    return compare


@rule("holding", "{comparison} {measure} than {measure}")
def _more_of_one(d: Discourse, sign: Parse[str], one: Parse[str], other: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, one, player)} {sign(d)} {_count(d, other, player)}"


@rule(
    "holding",
    "({bound} | a | an) [{enumeration}] {family} of (each | every) (type | kind | colour | color | {enumeration})",
)
@rule("holding", "{bound} of (each | every) [{enumeration}] {family} [type | colour | color]")
def _of_each_kind(
    d: Discourse, bound: Parse[str] | None, _: object, family: Parse[Quantity], __: object = None
) -> Predicate:
    quantity, kind, limit = family(d), d.fresh("kind"), _at_least(d, bound) if bound else "> 0"
    return lambda player: (
        f"all of ({kind} in every {quantity.kinds} where {atom(quantity_of(quantity, Players(player), kind))} {limit})"
    )


@rule("holding", "the {marker}")
@rule("player predicate", "be~ the {marker}")
def _has_marker(d: Discourse, marker: Parse[str]) -> Predicate:
    return lambda player: f"{atom(marker(d))} is {atom(player)}"


@rule("holding", "the {measure}", cost=2)
def _has_the(d: Discourse, measure: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, measure, player)} > 0"


@rule("holding", "(a | an) {fullness} {place}")
def _has_place(d: Discourse, state: Parse[str], place: Parse[Place]) -> Predicate:
    return lambda player: _state_of(d, Location(place(d), Players(player)), state(d))


word("fullness", "empty", "empty")
word("fullness", "full", "full")


def _joined(operator: str, d: Discourse, first: Parse[Predicate], rest: Parse[Predicate]) -> Predicate:
    one, other = first(d), rest(d)
    is_denied = operator == "or" and d.words(first)[0] == "no" and d.words(rest)[0] != "no"
    if is_denied:
        raise Misfit()
    kinds = [words[1] for words in (d.words(first), d.words(rest)) if words[1:]]
    is_shortened = len(d.words(first)) == 2 < len(d.words(rest)) and d.words(rest)[2] not in ("and", "or", ",")
    if is_shortened and all(any(d.lexicon.grammar.starting("symbol", kind)) for kind in kinds):
        raise Misfit("the first of these has no noun", "write the noun after each")
    return lambda player: _connected(one(player), operator, other(player))


def _connected(first: str, operator: str, rest: str) -> str:
    outermost = rest
    while (shorter := re.sub(r"\([^()]*\)", "", outermost)) != outermost:
        outermost = shorter
    if ("or" if operator == "and" else "and") in outermost.split():
        raise Misfit("`and` with `or` has two readings", "ask in two steps, as in `If ..., if ... or ..., ...`")
    return f"{atom(first)} {operator} {atom(rest)}"


ENGLISH.same("holdings", "{holding}")
rule("holdings", "[both] {holding} (and | , | , and) {holdings}", cost=1)(partial(_joined, "and"))
rule("holdings", "[either] {holding} or {holdings}", cost=1)(partial(_joined, "or"))
ENGLISH.same("player predicate", f"{_HAVE} {{holdings}}", "be~ tied for {holding}")
ENGLISH.same("relative", "(with | holding | controlling) {holdings}", "(who | that) {player predicate}")


@rule("player predicate", f"do~ not {_HAVE} {{holdings}}")
@rule("relative", "without {holdings}")
def _lacking(d: Discourse, holding: Parse[Predicate]) -> Predicate:
    found = holding(d)
    return lambda player: f"not {atom(found(player))}"


def _for_group(d: Discourse, group: Group, predicate: Predicate) -> str:
    if group.meant == "one":
        return predicate(group.code)
    name = d.fresh("one")
    quantifier = "all" if group.meant in ("each", "all") else "any"
    return f"{quantifier} of ({name} in {atom(group.code)} where {predicate(name)})"


@rule("test", "{group} {player predicate}")
def _of_players(d: Discourse, group: Parse[Group], predicate: Parse[Predicate]) -> str:
    if (found := group(d)).meant == "each" and d.words(group)[0] in ("they", "that"):
        raise Misfit("this could ask about each of them or about all", "write `Each opponent who has ...`")
    test = _for_group(d, found, predicate(d))
    if found.meant == "some":
        d.they = None  # A later `they` would seem to be this player, who has not been chosen.
    return test


@rule("test", "no {others} {player predicate}")
def _of_nobody(d: Discourse, players: Parse[str], predicate: Parse[Predicate]) -> str:
    return f"not {_for_group(d, Group(players(d), 'some'), predicate(d))}"


rule("test", "(no one | nobody) {player predicate}")(
    lambda d, found: f"not {_for_group(d, Group('players', 'some'), found(d))}"
)
rule("test", "(no one | nobody) else {player predicate}")(
    lambda d, found: f"not {_for_group(d, Group('opponents', 'some'), found(d))}"
)


@rule("test", "there (be~ | 's) {bound} {measure}", "there (be~ | 's) {some} {measure} [left]")
def _there_are(d: Discourse, bound: Parse[str], measure: Parse[str]) -> str:
    return f"{atom(measure(d))} {_at_least(d, bound)}"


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


for _number, _name in enumerate(("first | 1 st", "second | 2 nd", "third | 3 rd", "fourth", "fifth"), 1):
    word("ordinal", f"({_name.split(' |')[0]})", _number)


def _state_of(d: Discourse, location: Location, state: str) -> str:
    place, code = location.place, zone_code(d, location)
    if location.owner and location.owner.is_plural:
        raise Misfit()
    if state == "empty":
        return f"{atom(source_of(d, Description(Noun(place.holds)), [location]))} is empty"
    if limit := d.lexicon.limit_of(place):
        return f"(count of {code}) >= {atom(quantity_of(limit, location.owner or Players(d.holder)))}"
    if place.form == "zone" and place.kind in ("row", "grid"):
        return f"{atom(code)} is full"
    return f"all of {atom(d.lexicon.slots_in(place, code))} where it is full"


@rule("test", "{location} be~ [{not}] {fullness}")
def _is_empty(d: Discourse, location: Parse[Location], negation: object, state: Parse[str]) -> str:
    test = _state_of(d, location(d), state(d))
    return f"not {atom(test)}" if negation else test


word("not", "not", True)


@rule("test", "{location} (have~ | hold~ | contain~) ({bound} | {some}) {description} [in it]", cost=1)
def _contains(
    d: Discourse, at: Parse[Location], bound: Parse[str] | None, some: Parse[str], held: Parse[Description]
) -> str:
    return f"(count of {atom(source_of(d, held(d), [at(d)]))}) {_at_least(d, bound or some)}"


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
    return f"(count of {atom(source_of(d, description))}) {_at_least(d, bound or some)}"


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
    return _connected(first(d), operator, rest(d))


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
