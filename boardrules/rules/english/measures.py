"""How many pieces fit a description: `each red unit`, `each different card`, `each card discarded this way`."""

from boardrules.engine.core.types import Kind
from boardrules.rules.english.amounts import attribute_of
from boardrules.rules.english.descriptions import Description, Location, source_of, whereabouts
from boardrules.rules.english.discourse import Discourse, Referent
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.lexicon import Attribute, Noun, Place
from boardrules.rules.english.steps import atom

rule = ENGLISH.rule


@rule("measure", "{description}", cost=1)
def _how_many(d: Discourse, description: Parse[Description]) -> str:
    return f"count of {atom(source_of(d, description(d)))}"


@rule("measure", "(different | differently named | unique | [different] (type~ | kind~) of) {description}", cost=1)
def _how_many_kinds(d: Discourse, description: Parse[Description]) -> str:
    found = description(d)
    if found.type.kind is not Kind.PIECE:
        raise Misfit()
    return f"count of different design of {atom(f'[] + {atom(source_of(d, found))}')}"


@rule("measure", "{head} [that] [you | they] {participle} [this way | in this way]", cost=2)
@rule("measure", "{head} among (them | those)", cost=2)
def _how_many_done(d: Discourse, head: Parse[Description], verb: Parse[frozenset[str]] | None = None) -> str:
    if not d.things or (verb and not any(d.tallies.get(stem) == d.tally for stem in verb(d) & d.tallies.keys())):
        raise Misfit("nothing before this on the card did that", "only what this card has just done can be counted")
    thing = d.things[0]
    place = Place(thing.code if thing.is_plural else f"[{thing.code}] - nothing", thing.type, "list")
    return f"count of {atom(source_of(d, head(d), [Location(place)]))}"


@rule("measure", "{head} [that] [be~] {participle} (this way | in this way)", cost=3)
def _how_many_will_be(d: Discourse, head: Parse[Description], verb: Parse[frozenset[str]]) -> str:
    """`each unit destroyed this way`, in a game whose rule does so only once the effect is over."""
    waiting = next(filter(None, map(d.lexicon.awaiting, sorted(verb(d)))), None)
    if not waiting or not d.things or not verb(d).isdisjoint(d.tallies):
        raise Misfit()
    thing = d.things[0]
    place = Place(thing.code if thing.is_plural else f"[{thing.code}] - nothing", thing.type, "list")
    return f"count of {atom(source_of(d, head(d).testing(f'it is in {atom(waiting)}'), [Location(place)]))}"


@rule("measure", "{attribute} [(you | they) have]", cost=4)
def _total(d: Discourse, attribute: Parse[Attribute]) -> str:
    """`for each star`: on all that a player has in play."""
    found = attribute(d)
    with d.where(is_owned=True):
        locations = whereabouts(d, description := Description(Noun(found.about)))
        if not all(location.place.per_player for location in locations):
            raise Misfit(f"this does not say what the `{found.name}` is on", "add `on` and the piece")
        return attribute_of(found, Referent(source_of(d, description, locations), found.about, is_plural=True))
