"""Numbers about pieces: `its power`, `the highest cost among your units`, `each sun symbol on it`."""

from attrs import evolve

from boardrules.rules.english.amounts import attribute_of
from boardrules.rules.english.descriptions import (
    Description,
    Qualifier,
)
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.lexicon import Attribute, Symbol
from boardrules.rules.english.noun_phrases import NounPhrase, definite, known, owned
from boardrules.rules.english.selection import referred
from boardrules.rules.english.steps import atom

rule = ENGLISH.rule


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


@rule("amount", "{owner} {description} 's {attribute}", cost=1)
def _owned_attribute(d: Discourse, owner: Parse[Players], rest: Parse[Description], attribute: Parse[Attribute]) -> str:
    return attribute_of(attribute(d), referred(d, owned(d, owner, rest)))


@rule("amount", "the {extreme} {attribute} (among | of | on) {pieces}")
def _extreme_attribute(d: Discourse, most: Parse[str], attribute: Parse[Attribute], pieces: Parse[NounPhrase]) -> str:
    things = referred(d, pieces(d))
    return f"{'highest' if most(d) == 'most' else 'lowest'} of {attribute(d).name} of {atom(things.code)}"


@rule("measure", "[{symbol}] {listed} (on | of | among) {pieces}", cost=3)
def _symbols_on(d: Discourse, symbol: Parse[Symbol] | None, field: Parse[Attribute], pieces: Parse[NounPhrase]) -> str:
    """`each sun symbol on it`, where a field lists a piece's symbols."""
    found, phrase = field(d), pieces(d)
    thing = referred(d, evolve(phrase, description=phrase.description.narrowed(found.about)))
    return f"count of ({found.name} of {atom(thing.code)}{f' where it is {symbol(d).name}' if symbol else ''})"


@rule("measure", "[{symbol}] {listed} {participle} [this way]", cost=3)
def _symbols_done(
    d: Discourse, symbol: Parse[Symbol] | None, field: Parse[Attribute], verb: Parse[frozenset[str]]
) -> str:
    if not d.things or verb(d).isdisjoint(d.tallies):
        raise Misfit()
    return _symbols_on(d, symbol, field, Parse(lambda d: known(d.things[0]), (), verb.start, verb.end))


@rule("measure", "{its} [{symbol}] {listed}", cost=3)
def _its_symbols(d: Discourse, thing: Parse[Referent], symbol: Parse[Symbol] | None, field: Parse[Attribute]) -> str:
    return _symbols_on(d, symbol, field, Parse(definite, (thing,), thing.start, thing.end))


@rule("qualifier", "(with | (that | which) have~) {bound} {listed}", cost=2)
def _with_symbols(d: Discourse, bound: Parse[str], field: Parse[Attribute]) -> Qualifier:
    found, limit = field(d), bound(d)
    return lambda rest: rest.narrowed(found.about).testing(f"(count of {found.name} of it) {limit}", inspects=True)
