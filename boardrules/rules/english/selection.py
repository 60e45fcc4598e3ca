"""Picks out the pieces of a noun phrase: by a choice, by chance, from the top of a deck, or all of them."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from boardrules.engine.core.types import Kind, Type
from boardrules.rules.english.amounts import ONE, Count, amount_of
from boardrules.rules.english.descriptions import (
    Location,
    Qualifier,
    carried_by,
    is_in_play,
    may_be_of_pool,
    source_of,
    whereabouts,
    zone_code,
)
from boardrules.rules.english.discourse import Discourse, Referent
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.lexicon import Place, fits
from boardrules.rules.english.noun_phrases import NounPhrase, of_pool
from boardrules.rules.english.players import one_at_a_time
from boardrules.rules.english.steps import Step, atom, named

rule = ENGLISH.rule


def select(d: Discourse, phrase: NounPhrase, usual: Sequence[Place] | None = None, singly: bool = False) -> Referent:
    """Opens the choices that a noun phrase calls for, and gives what the verb is to be applied to.

    `usual` is where the verb looks when no place is named. With `singly`, a list is gone through one by one.
    """
    if phrase.known:
        return _whole(d, phrase.known, singly)
    has_no_other_place = usual == [] or (usual is None and phrase.description.noun.is_general)
    is_shared_out = d.says_later("rest", "others", "ones") or (d.is_looking and has_no_other_place)
    if d.pool and is_shared_out and phrase.how in ("chosen", "all", "bare") and may_be_of_pool(d, phrase.description):
        phrase = of_pool(d.pool, phrase.count or Count("all"), phrase.description)
    description = phrase.description
    has_no_place = description.beside and not description.locations
    locations = [] if has_no_place else whereabouts(d, description, usual)
    if phrase.how != "all":
        locations = [
            evolve(at, owner=one_at_a_time(d, at.owner)) if at.owner and at.owner.is_each else at for at in locations
        ]
    thing = _picked(d, phrase, locations, singly)
    if locations and not phrase.is_of_pool and not is_in_play(d, locations):
        d.out_of_play |= {d.things[0].code}
    return thing


def _picked(d: Discourse, phrase: NounPhrase, locations: Sequence[Location], singly: bool) -> Referent:
    description = phrase.description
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
        return _searched(d, phrase, source)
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


def _searched(d: Discourse, phrase: NounPhrase, source: str) -> Referent:
    """Copies of one design are alike, so one can be found without a look at the rest."""
    description = phrase.description
    if not description.noun.design or description.tests or not phrase.count or phrase.count.kind != "exactly":
        help = "start with a sentence that has them `Look at` the place, and then pick `from it`"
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


@rule("qualifier", "(on | attached to) {pieces}", cost=2)
def _on_pieces(d: Discourse, pieces: Parse[NounPhrase]) -> Qualifier:
    if not any(place.on_piece for place in d.lexicon.places.values()) or (phrase := pieces(d)).known:
        raise Misfit()
    return partial(carried_by, d, referred(d, phrase))
