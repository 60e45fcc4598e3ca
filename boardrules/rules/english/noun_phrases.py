"""Noun phrases, and the pieces that they pick out: `the top card of your deck`, `it`, `up to two of your units`."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from attrs import evolve, frozen

from boardrules.engine.core.types import Kind, Type
from boardrules.rules.english.amounts import ONE, Count, amount_of, attribute_of
from boardrules.rules.english.descriptions import (
    Description,
    Location,
    Qualifier,
    carried_by,
    other,
    owned_by,
    source_of,
    this,
    whereabouts,
    zone_code,
)
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.lexicon import Attribute, Noun, Place, fits
from boardrules.rules.english.players import one_at_a_time
from boardrules.rules.english.steps import Step, atom, named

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


@rule("qualifier", "(on | attached to) {pieces}", cost=2)
def _on_pieces(d: Discourse, pieces: Parse[NounPhrase]) -> Qualifier:
    if not any(place.on_piece for place in d.lexicon.places.values()) or (phrase := pieces(d)).known:
        raise Misfit()
    return partial(carried_by, d, referred(d, phrase))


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


@rule("definite", "the {participle} {noun}", cost=1)
def _the_one_done(d: Discourse, verb: Parse[frozenset[str]], noun: Parse[Noun]) -> Referent:
    return _that(d, noun, verb)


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
def _definite(d: Discourse, thing: Parse[Referent]) -> NounPhrase:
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


@rule("pieces", "one {qualifiers}", cost=3)
def _another_one(d: Discourse, qualifier: Parse[Qualifier]) -> NounPhrase:
    if not d.noun:
        raise Misfit()
    return NounPhrase(qualifier(d)(Description(evolve(d.noun, place=None))), "chosen", ONE)


@rule("pieces", "{number}", cost=7)
def _that_noun_again(d: Discourse, number: Parse[str]) -> NounPhrase:
    """`If you have four resources, discard one.`"""
    if not d.noun or d.pool or (d.goods and d.tokens[d.verb_at or 0].word.startswith(("gain", "lose"))):
        raise Misfit()
    return NounPhrase(Description(d.noun), "chosen", Count("exactly", number(d)))


@rule("pieces", "(any | target) {description}")
def _any(d: Discourse, description: Parse[Description]) -> NounPhrase:
    found = description(d)
    return NounPhrase(found, "chosen", Count("any") if found.noun.is_plural else ONE)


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
def _owned(d: Discourse, owner: Parse[Players], description: Parse[Description]) -> NounPhrase:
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
    return _of_pool(d.pool, count(d), Description(Noun(d.pool.type)))


@rule("portion", "{count} {head} (from it | [from] among them | from them | {participle} this way)")
@rule("portion", "{count} of them (that | which) (is | are) [a | an] {head}")
def _described_portion(d: Discourse, count: Parse[Count], head: Parse[Description], *_: object) -> NounPhrase:
    if not d.pool:
        raise Misfit()
    return _of_pool(d.pool, count(d), head(d).narrowed(d.pool.type))


def _of_pool(pool: Referent, count: Count, description: Description) -> NounPhrase:
    found = evolve(description, locations=(Location(Place(pool.code, pool.type, "list")),))
    return NounPhrase(found, "all" if count.kind == "all" else "chosen", count, is_of_pool=True)


ENGLISH.same("pieces", "{portion}")


def select(d: Discourse, phrase: NounPhrase, usual: Sequence[Place] | None = None, singly: bool = False) -> Referent:
    """Opens the choices that a noun phrase calls for, and gives what the verb is to be applied to.

    `usual` is where the verb looks when no place is named. With `singly`, a list is gone through one by one.
    """
    if phrase.known:
        return _whole(d, phrase.known, singly)
    description = phrase.description
    has_no_place = description.beside and not description.locations
    locations = [] if has_no_place else whereabouts(d, description, usual)
    if phrase.how != "all":
        locations = [
            evolve(at, owner=one_at_a_time(d, at.owner)) if at.owner and at.owner.is_each else at for at in locations
        ]
    is_shuffled = len(locations) == 1 and locations[0].place.is_shuffled
    if phrase.how in ("top", "bottom") or (is_shuffled and description.is_plain and phrase.how in ("chosen", "random")):
        return _from_an_end(d, phrase, locations, singly)
    source = source_of(d, description, locations)
    if phrase.how == "all" or (phrase.how == "bare" and not (d.scaling and (d.scaling.equal or d.scaling.until))):
        if phrase.how == "bare" and not d.is_standing and not (description.owner or description.tests):
            raise Misfit("this does not say how many", "put a number or `all` before it")
        return _whole(d, Referent(source, description.type, is_plural=True), singly, phrase.is_of_pool)
    if phrase.how == "the" and not (description.extreme or d.lexicon.is_unique(description.noun)):
        raise Misfit("there may be several of these", "write `a`, for one of the player's choice, or `each`")
    if phrase.how == "the" and not description.extreme:
        d.mention(found := Referent(f"first of {atom(source)}", description.type))
        return found
    if phrase.how == "random":
        return _at_random(d, phrase, source)
    if (description.inspects or description.noun.design) and any(_is_unseen(d, at) for at in locations):
        return _searched(d, phrase, source, locations)
    return _choice(d, phrase, source)


def _name_for(d: Discourse, type: Type) -> str:
    """A name that is a type's makes the exact language take the list as of that type."""
    name = "slot" if type.kind is Kind.SLOT else d.lexicon.type_name(type)
    if " or " in name:
        return d.fresh("target")
    return d.fresh("card" if name == "piece" and d.lexicon.vocabulary.types["card"] == type else name.split()[-1])


def _whole(d: Discourse, thing: Referent, singly: bool, is_of_pool: bool = False) -> Referent:
    if thing.is_plural and d.can_choose and d.refers_back():
        name = _name_for(d, thing.type) + "s"
        d.open(Step(f"let {name} be [] + {atom(thing.code)}", gives=(name,)))
        d.open(d.counted(f"count of {name}"))
        thing = evolve(thing, code=name)
    elif d.can_choose and not thing.is_plural:
        d.open(d.counted(f"if {atom(thing.code)} is nothing then 0 else 1"))
    if is_of_pool and d.pool:
        d.pool = evolve(d.pool, code=f"{atom(d.pool.code)} - {atom(thing.code)}")
    d.mention(thing)
    if thing.is_plural and singly:
        name = _name_for(d, thing.type)
        d.open(Step(f"for each {name} in {thing.code}", [], (name,)))
        return Referent(name, thing.type)
    return thing


def _from_an_end(d: Discourse, phrase: NounPhrase, locations: Sequence[Location], singly: bool) -> Referent:
    place, type = locations[0].place, phrase.description.type
    if len(locations) > 1 or place.form == "list" or not (place.is_shuffled or place.kind == "pile"):
        stacks = [one for one in d.lexicon.places.values() if one.kind in ("deck", "pile") and fits(one.holds, type)]
        raise Misfit("only a deck or a pile has a top", places=[] if phrase.description.locations else stacks)
    if not phrase.description.is_plain:
        raise Misfit(
            "the top of a pile is whatever lies there", "leave out the adjective, and ask `if it is` afterwards"
        )
    owner = locations[0].owner and one_at_a_time(d, locations[0].owner)
    zone = zone_code(d, Location(place, owner))
    if place.form == "zones":
        zone = d.fresh("pile")
        d.open(Step(f"choose {zone} from {place.code} where it is not exhausted", [], (zone,), is_gate=True))
    count, name = amount_of(d, phrase.count), _name_for(d, type)
    type = phrase.description.narrowed(place.holds).type
    if count == "1":
        d.open(Step(f"let {name} be {'bottom' if phrase.how == 'bottom' else 'top'} of {atom(zone)}", gives=(name,)))
        if d.is_price:
            d.open(Step(f"if {name} is not nothing", [], is_gate=True))
        return _whole(d, Referent(name, type), singly)
    d.open(Step(f"let {name}s be top {atom(count)} of {atom(zone)}", gives=(f"{name}s",)))
    if d.is_price:
        d.open(Step(f"if count of {name}s = {atom(count)}", [], is_gate=True))
    d.open(d.counted(f"count of {name}s"))
    d.mention(thing := Referent(f"{name}s", type, is_plural=True))
    if singly:
        d.open(Step(f"for each {name} in {name}s", [], (name,)))
    return Referent(name, type) if singly else thing


def _at_random(d: Discourse, phrase: NounPhrase, source: str) -> Referent:
    count, name = amount_of(d, phrase.count), _name_for(d, phrase.description.type)
    if d.is_price:
        d.open(Step(f"if (count of {atom(source)}) >= {atom(count)}", [], is_gate=True))
    if count != "1":
        seen = f"{name}s"
        d.open(Step(f"let {seen} be [] + {atom(source)}", gives=(seen,)))
        d.open(Step(f"repeat {count} times", []))
        source = seen
    d.open(Step(f"let {name} be a random one of {atom(source)}", gives=(name,)))
    if count != "1":
        d.open(Step(f"let {source} be {source} - {name}"))
    return _whole(d, Referent(name, phrase.description.type), singly=False)


def _is_unseen(d: Discourse, location: Location) -> bool:
    is_another_players = (location.owner.code if location.owner else d.holder) != "you"
    return location.place.seen_by == "nobody" or (location.place.seen_by == "owner" and is_another_players)


def _searched(d: Discourse, phrase: NounPhrase, source: str, locations: Sequence[Location]) -> Referent:
    """Copies of one design are alike, so one can be found without a look at the rest."""
    description = phrase.description
    if not description.noun.design or description.tests or not phrase.count or phrase.count.kind != "exactly":
        help = f"write `Look at the {locations[0].place.code}.` first, and then pick `from it`"
        raise Misfit("the player cannot see which pieces these are", help)
    count, name = amount_of(d, phrase.count), _name_for(d, description.type)
    if count != "1":
        d.open(Step(f"repeat {count} times", []))
    d.open(named(name, f"first of {atom(source)}"))
    return _whole(d, Referent(name, description.type), singly=False)


def _choice(d: Discourse, phrase: NounPhrase, source: str) -> Referent:
    type, count = phrase.description.type, ONE if phrase.how == "the" else phrase.count
    name = _name_for(d, type)
    if count and count.kind == "any":
        quantity = "any number of"
    elif count and count.kind == "up to":
        quantity = f"up to {atom(amount_of(d, evolve(count, kind='exactly')))}"
    else:
        quantity = atom(amount_of(d, count, lambda: f"count of {atom(source)}", spent=True))
    if quantity == "1":
        d.open(Step(f"choose {name} from {source}", [], (name,), is_gate=True))
        d.open(d.counted("1"))
        picked = Referent(name, type)
    else:
        if d.is_price and not quantity.startswith(("any", "up to")):
            d.open(Step(f"if (count of {atom(source)}) >= {quantity}", [], is_gate=True))
        choice = Step(f"choose {quantity} {name}s from {source}", [], (f"{name}s",))
        d.open(choice, after=[d.counted(f"count of {name}s")])
        picked = Referent(f"{name}s", type, is_plural=True)
        if quantity == "up to 1":
            picked = Referent(f"first of {name}s", type)
    d.mention(picked)
    if phrase.is_of_pool and d.pool:
        d.pool = evolve(d.pool, code=f"{atom(d.pool.code)} - {atom(picked.code)}")
    return Referent(name, type)


def referred(d: Discourse, phrase: NounPhrase) -> Referent:
    """What a noun phrase stands for in a value. One thing may be chosen for it, but not several."""
    if phrase.known:
        return phrase.known
    if phrase.how in ("all", "bare") or phrase.description.extreme:
        source, is_plural = source_of(d, phrase.description), phrase.how != "the"
        return Referent(source if is_plural else f"first of {atom(source)}", phrase.description.type, is_plural)
    if phrase.count not in (None, ONE):
        raise Misfit("only one piece can be chosen here", "choose them first, in a sentence of their own")
    with d.where(scaling=None, is_price=False):
        return select(d, phrase)


@rule("amount", "[the] [total | combined] {attribute} (of | on) {pieces}")
@rule("measure", "{attribute} (of | on) {pieces}", "point~ of {attribute} (of | on) {pieces}")
def _attribute_of(d: Discourse, attribute: Parse[Attribute], pieces: Parse[NounPhrase]) -> str:
    found = attribute(d)
    phrase = pieces(d)
    return attribute_of(found, referred(d, evolve(phrase, description=phrase.description.narrowed(found.about))))


@rule("amount", "{its} [total | combined] {attribute}")
@rule("measure", "{definite} have~ {attribute}", "[point~ of] {its} {attribute}")
def _its_attribute(d: Discourse, thing: Parse[Referent], attribute: Parse[Attribute]) -> str:
    return attribute_of(attribute(d), thing(d))


@rule("measure", "{attribute} {definite} have~")
def _attribute_it_has(d: Discourse, attribute: Parse[Attribute], thing: Parse[Referent]) -> str:
    return attribute_of(attribute(d), thing(d))


@rule("amount", "{owner} {description} 's {attribute}")
def _owned_attribute(d: Discourse, owner: Parse[Players], rest: Parse[Description], attribute: Parse[Attribute]) -> str:
    return attribute_of(attribute(d), referred(d, _owned(d, owner, rest)))


@rule("amount", "the {extreme} {attribute} (among | of | on) {pieces}")
def _extreme_attribute(d: Discourse, most: Parse[str], attribute: Parse[Attribute], pieces: Parse[NounPhrase]) -> str:
    things = referred(d, pieces(d))
    return f"{'highest' if most(d) == 'most' else 'lowest'} of {attribute(d).name} of {atom(things.code)}"
