"""Noun phrases: `the top card of your deck`, `it`, `up to two of your units`."""

from typing import Literal

from attrs import evolve, frozen

from boardrules.effects.conversions import member
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.english.amounts import ONE, Count
from boardrules.rules.english.descriptions import (
    Description,
    Location,
    Qualifier,
    of_kind,
    other,
    owned_by,
    this,
)
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.lexicon import Noun, Place, fits
from boardrules.rules.english.steps import Step
from boardrules.rules.english.tokens import stems

rule = ENGLISH.rule


@frozen
class NounPhrase:
    description: Description
    how: Literal["chosen", "all", "the", "known", "top", "bottom", "random", "bare"]
    count: Count | None = None
    known: Referent | None = None
    is_of_pool: bool = False


def known(thing: Referent) -> NounPhrase:
    return NounPhrase(Description(Noun(thing.type, thing.is_plural)), "known", known=thing)


@rule("definite", "this [{noun} | one]")
def _this(d: Discourse, noun: Parse[Noun] | None) -> Referent:
    found = this(d)
    if noun and not noun(d).is_general and not fits(noun(d).type, found.type):
        raise Misfit(f"this is not a {noun(d).type}", "write `this card`")
    d.mention(found)
    return found


@rule("pieces", "this [{noun}] from {location}")
def _this_from(d: Discourse, noun: Parse[Noun] | None, location: Parse[Location]) -> NounPhrase:
    """`You may discard this card from your hand` says where the card must be for its trigger."""
    if d.used_from is None or (place := location(d).place).form != "zone":
        raise Misfit("only a trigger can say where its card is", "leave out `from` and the place")
    d.used_from.append(place.code)
    return known(_this(d, noun))


@rule("definite", "it", "itself")
@rule("its", "its")
def _it(d: Discourse) -> Referent:
    if not d.things or d.things[0].is_plural:
        raise Misfit("no one piece has been spoken of", "write `this card`, or choose a piece first")
    if d.things == d.confusable:
        raise Misfit("`it` could be either of two pieces", "write `this` or `that`, and the noun")
    return d.things[0]


@rule("definite", "(them | they | each of them | all of them | both)", cost=1)
@rule("its", "their", cost=1)
def _them(d: Discourse) -> Referent:
    if not d.things or not d.things[0].is_plural:
        raise Misfit()
    return d.things[0]


@rule("definite", "(that | those | the chosen | the same) {noun}")
@rule("definite", "the {noun} [that] [you | they] [just] {participle} [this way]")
def _that(d: Discourse, noun: Parse[Noun], verb: Parse[frozenset[str]] | None = None) -> Referent:
    found = noun(d)
    if verb and verb(d).isdisjoint(d.tallies):
        raise Misfit("nothing before this on the card did that", "only what this card has just done can be spoken of")
    for thing in d.things:
        if fits(thing.type, found.type) and thing.is_plural == found.is_plural and thing.code != "this":
            return thing
    raise Misfit(f"no {found.type} has been spoken of", "choose one first")


def _attachments(d: Discourse) -> list[Place]:
    own = d.scope.this
    return [place for place in d.lexicon.places.values() if own and place.on_piece and fits(place.holds, own)]


def _is_attaching(d: Discourse, verb: frozenset[str]) -> bool:
    """On a cloak that lies on a unit, `the cloaked unit` is that one."""
    return any(stems(name) & verb for place in _attachments(d) for name in (place.code, str(place.holds)))


@rule("definite", "the {participle} {noun}", cost=1)
def _the_one_done(d: Discourse, verb: Parse[frozenset[str]], noun: Parse[Noun]) -> Referent:
    if not (_attachments(d) and verb(d).isdisjoint(d.tallies)):
        return _that(d, noun, verb)
    if not _is_attaching(d, verb(d)):
        help = f"for the one that this card is on, write `the attached {' '.join(d.words(noun))}`"
        raise Misfit("nothing before this on the card did that", help)
    return _carrier(d, noun)


@rule("definite", "{participle} {noun}", cost=5)
def _bare_carrier(d: Discourse, verb: Parse[frozenset[str]], noun: Parse[Noun]) -> Referent:
    if noun(d).is_plural or not _is_attaching(d, verb(d)):
        raise Misfit()
    return _carrier(d, noun)


@rule(
    "definite",
    "(the rest | the others | the other [one | {number}] | the (other | remaining) [{number}] {noun})",
    cost=-1,
)
def _rest(d: Discourse, *_: object) -> Referent:
    if not d.pool:
        raise Misfit(
            "there is no rest here", "first look at some pieces, and pick among them in a sentence with no `if`"
        )
    return d.pool


@rule("definite", "[the | your] {proper noun}")
def _proper(d: Discourse, name: Parse[tuple[str, Type]]) -> Referent:
    return Referent(*name(d))


@rule("definite", "(the | this) (attached | equipped | enchanted) {noun}", "(attached | equipped | enchanted) {noun}")
@rule("definite", "the {noun} [that] (this [card] | this {noun} | it) is (on | attached to)")
def _carrier(d: Discourse, noun: Parse[Noun], *_: object) -> Referent:
    this(d)
    d.mention(found := Referent("carrier of this", noun(d).type))
    return found


@rule("its", "{definite} 's")
def _possessive(d: Discourse, thing: Parse[Referent]) -> Referent:
    return thing(d)


@rule("pieces", "{definite}")
def definite(d: Discourse, thing: Parse[Referent]) -> NounPhrase:
    return known(thing(d))


@rule("pieces", "[each of] {count} [target] {description}")
def _counted(d: Discourse, count: Parse[Count], description: Parse[Description]) -> NounPhrase:
    found, how_many = description(d), count(d)
    words = d.words(count)
    if words[0] == "another" and len(words) == 1:
        found = other(d)(found)
    if how_many.kind == "all":
        owner = {"your": Players(d.you), "their": d.they}.get(words[-1])
        return NounPhrase(owned_by(owner, found) if owner else found, "all")
    return NounPhrase(found, "chosen", how_many)


@rule("pieces", "all but {number} [of (your | their | the)] {description}")
def _all_but(d: Discourse, kept: Parse[str], description: Parse[Description]) -> NounPhrase:
    found, whose = description(d), d.tokens[description.start - 1].word
    if whose in ("your", "their") and (owner := Players(d.you) if whose == "your" else d.they):
        found = owned_by(owner, found)
    return NounPhrase(found, "chosen", Count("all but", kept(d)))


@rule("pieces", "half [of] (the | {owner}) {description} {rounding}")
def _half(d: Discourse, owner: Parse[Players] | None, rest: Parse[Description], half: Parse[Count]) -> NounPhrase:
    return NounPhrase(owned_by(owner(d), rest(d)) if owner else rest(d), "chosen", half(d))


@rule("pieces", "[each of] {count} different {description}")
def _different(d: Discourse, count: Parse[Count], description: Parse[Description]) -> NounPhrase:
    """Targets are told apart by where they stand. Of other pieces, `different` is about their names."""
    found = description(d)
    if found.locations or not (found.type.kind is Kind.SLOT or d.lexicon.is_owned(found.type)):
        raise Misfit("pieces cannot be compared with each other as they are chosen", "name each, or choose any")
    return NounPhrase(found, "chosen", count(d))


@rule("pieces", "{count} {head} of (each | every | the same | [any] one | a single) {enumeration} [{qualifiers}]")
def _by_kind(
    d: Discourse, count: Parse[Count], head: Parse[Description], kinds: Parse[Type], rest: Parse[Qualifier] | None
) -> NounPhrase:
    """`a gem of each colour`, and `two gems of the same colour`."""
    is_each, found = d.tokens[kinds.start - 1].word in ("each", "every"), head(d)
    if d.tokens[kinds.start - 1].word == "same" and (not found.noun.is_plural or d.things or d.symbol):
        raise Misfit("this could be the same as something before it", "write `of one`, or `of that` after `Choose`")
    if is_each and d.is_price:
        raise Misfit("these cannot be paid as one price", "name each of them")
    d.symbol = (name := d.fresh("kind"), kinds(d))
    opening = f"for each {name} in" if is_each else f"choose {name} from"
    d.open(Step(f"{opening} every {kinds(d)}", [], (name,), is_gate=not is_each))
    found = of_kind(d, name)(rest(d)(found) if rest else found)
    return NounPhrase(found, "all") if count(d).kind == "all" else NounPhrase(found, "chosen", count(d))


@rule("pieces", "one {qualifiers}", cost=3)
def _another_one(d: Discourse, qualifier: Parse[Qualifier]) -> NounPhrase:
    if not d.noun:
        raise Misfit()
    return NounPhrase(qualifier(d)(Description(evolve(d.noun, place=None))), "chosen", ONE)


@rule("pieces", "{number}", cost=7)
def _that_noun_again(d: Discourse, number: Parse[str]) -> NounPhrase:
    """`If you have four resources, discard one.` As a price, `discard 2` is of what that verb picks."""
    verb = stems(d.tokens[number.start - 1].word)
    for selector in d.lexicon.definitions.selectors if d.is_price and not d.pool else ():
        if selector.phrase.name in verb:
            noun = Noun(member(selector.verb.slots[0].type), is_general=True)
            return NounPhrase(Description(noun), "chosen", Count("exactly", number(d)))
    if not d.noun or d.pool or (d.goods and d.tokens[d.verb_at or 0].word.startswith(("gain", "lose"))):
        raise Misfit()
    return NounPhrase(Description(d.noun), "chosen", Count("exactly", number(d)))


@rule("pieces", "(any | target) {description}")
def _any(d: Discourse, description: Parse[Description]) -> NounPhrase:
    found = description(d)
    is_mass = found.noun.design and d.tokens[description.start - 1].word == "any" and d.says_later("rest", "others")
    return NounPhrase(found, "chosen", Count("any") if found.noun.is_plural or is_mass else ONE)


@rule(
    "pieces",
    "[each of] {count} of (the | {owner}) {description}",
    "[each of] {any number of} (the | {owner}) {description}",
)
def _some_of(d: Discourse, count: Parse[Count], owner: Parse[Players] | None, rest: Parse[Description]) -> NounPhrase:
    found, how_many = owned_by(owner(d), rest(d)) if owner else rest(d), count(d)
    found = other(d)(found) if d.words(count) == ["another"] else found
    return NounPhrase(found, "all") if how_many.kind == "all" else NounPhrase(found, "chosen", how_many)


ENGLISH.word("any number of", "any number of", Count("any"))
ENGLISH.word("any number of", "any of", ONE)


@rule("pieces", "(each | every | both) {description}", "each of the {description}")
def _every(d: Discourse, description: Parse[Description]) -> NounPhrase:
    return NounPhrase(description(d), "all")


@rule("pieces", "[(each | both) of | all [of]] {owner} {description}", cost=1)
def owned(d: Discourse, owner: Parse[Players], description: Parse[Description]) -> NounPhrase:
    found = owned_by(owner(d), description(d))
    return NounPhrase(found, "all" if found.noun.is_plural else "the")


@rule("pieces", "the {description}", cost=2)
def _the(d: Discourse, description: Parse[Description]) -> NounPhrase:
    found = description(d)
    if found.is_plain and not (found.locations or found.owner):
        for thing in d.things:
            if fits(thing.type, found.type) and thing.is_plural == found.noun.is_plural and thing.code != "this":
                return known(thing)
    return NounPhrase(found, "all" if found.noun.is_plural else "the")


@rule("pieces", "{description}", cost=2)
def _bare(d: Discourse, description: Parse[Description]) -> NounPhrase:
    if not ((found := description(d)).noun.is_plural or found.noun.design):
        raise Misfit("this does not say how many", "put `a`, a number or `each` before it")
    return NounPhrase(found, "bare")


@rule(
    "pieces",
    "[all of] (the | {owner}) [whole | entire] {place}",
    "everything (in | on | from) [the | {owner}] {place}",
    cost=2,
)
def _whole_place(d: Discourse, owner: Parse[Players] | None, place: Parse[Place]) -> NounPhrase:
    found = place(d)
    return NounPhrase(
        Description(Noun(found.holds, True), locations=(Location(found, owner(d) if owner else None),)), "all"
    )


@rule("pieces", "the top [{number}] {description}", "the {number} top {description}")
def _top(d: Discourse, number: Parse[str] | None, description: Parse[Description]) -> NounPhrase:
    return NounPhrase(description(d), "top", Count("exactly", number(d)) if number else ONE)


@rule("pieces", "{count} {head} (from | off) the top of {location}")
def _from_the_top(d: Discourse, count: Parse[Count], head: Parse[Description], at: Parse[Location]) -> NounPhrase:
    return NounPhrase(evolve(head(d), locations=(at(d),)), "top", count(d))


@rule("pieces", "the bottom {description}")
def _bottom(d: Discourse, description: Parse[Description]) -> NounPhrase:
    return NounPhrase(description(d), "bottom", ONE)


@rule("pieces", "{count} random {description}", "{count} {description} (at random | randomly)")
def _random(d: Discourse, count: Parse[Count], description: Parse[Description]) -> NounPhrase:
    return NounPhrase(description(d), "random", count(d))


@rule("pieces", "{count} {head} at random {qualifiers}")
def _random_from(d: Discourse, count: Parse[Count], head: Parse[Description], rest: Parse[Qualifier]) -> NounPhrase:
    return NounPhrase(rest(d)(head(d)), "random", count(d))


@rule("portion", "{count} of (them | (those | these | the) [{participle}] {noun})", "{count} from (it | among them)")
@rule("portion", "{count}", cost=4)
def _portion(d: Discourse, count: Parse[Count], *_: object) -> NounPhrase:
    if not d.pool or d.words(count)[-1] in ("a", "an", "your", "the", "their", "its", "of"):
        raise Misfit()
    return of_pool(d.pool, count(d), Description(Noun(d.pool.type)))


@rule("portion", "any of (them | (those | these) {noun})")
def _any_portion(d: Discourse, _: object) -> NounPhrase:
    if not d.pool:
        raise Misfit()
    return of_pool(d.pool, Count("any"), Description(Noun(d.pool.type)))


@rule("portion", "{count} {head} (from it | [from] among them | from them | {participle} this way)")
@rule("portion", "{count} of them (that | which) (is | are) [a | an] {head}")
def _described_portion(d: Discourse, count: Parse[Count], head: Parse[Description], *_: object) -> NounPhrase:
    if not d.pool:
        raise Misfit()
    return of_pool(d.pool, count(d), head(d).narrowed(d.pool.type))


def of_pool(pool: Referent, count: Count, description: Description) -> NounPhrase:
    found = evolve(description, locations=(Location(Place(pool.code, pool.type, "list")),))
    return NounPhrase(found, "all" if count.kind == "all" else "chosen", count, is_of_pool=True)


ENGLISH.same("pieces", "{portion}")
