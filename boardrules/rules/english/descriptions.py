"""Nouns with their adjectives, owners and places: `red unit in your hand that has a sun symbol`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from attrs import evolve, frozen

from boardrules.effects.conversions import joined
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, Doubt, Misfit, Parse
from boardrules.rules.english.lexicon import Adjective, Attribute, Noun, Place, fits
from boardrules.rules.english.players import opponents
from boardrules.rules.english.steps import all_of, atom

rule, word = ENGLISH.rule, ENGLISH.word


@frozen
class Location:
    place: Place
    owner: Players | None = None


@frozen
class Description:
    noun: Noun
    tests: tuple[str, ...] = ()
    """Conditions on `it`."""
    inspects: bool = False
    """Whether one must see a piece's face to tell if it is described."""
    locations: tuple[Location, ...] = ()
    owner: Players | None = None
    beside: str | None = None
    """A slot that it is next to."""
    unless_in_play: str = ""
    """The test for `other`, if that is about a piece out of play. Among those in play it is about this card."""
    extreme: str = ""
    """Such as `with most cost of it`."""

    @property
    def type(self) -> Type:
        return self.noun.type

    @property
    def is_plain(self) -> bool:
        return not (self.tests or self.noun.design or self.beside or self.extreme)

    def testing(self, test: str, inspects: bool = False) -> "Description":
        return evolve(self, tests=(*self.tests, test), inspects=self.inspects or inspects)

    def narrowed(self, type: Type) -> "Description":
        """The same words, where only this type will do."""
        if not fits(self.type, type):
            raise Misfit(f"this needs a {type}, not a {self.type}")
        if not type.members or (self.type.members and self.type.members <= type.members):
            return self
        both = evolve(type, members=self.type.members & type.members) if self.type.members else type
        return evolve(self, noun=evolve(self.noun, type=both))


Qualifier: TypeAlias = Callable[[Description], Description]


@rule("head", "{noun}")
def _noun(d: Discourse, noun: Parse[Noun]) -> Description:
    d.noun = noun(d)
    return Description(d.noun)


@rule("description", "(one | ones) {qualifiers}", cost=2)
def _one(d: Discourse, qualifier: Parse[Qualifier]) -> Description:
    if not d.noun:
        raise Misfit()
    return qualifier(d)(Description(d.noun))


@rule("head", "{modifier} {head}")
def _modified(d: Discourse, modifier: Parse[Qualifier], head: Parse[Description]) -> Description:
    return modifier(d)(head(d))


@rule("description", "{head} [{qualifiers}]")
def _qualified(d: Discourse, head: Parse[Description], qualifier: Parse[Qualifier] | None) -> Description:
    return qualifier(d)(head(d)) if qualifier else head(d)


@rule("qualifiers", "{qualifier} [{qualifiers}]")
def _both(d: Discourse, first: Parse[Qualifier], rest: Parse[Qualifier] | None) -> Qualifier:
    one, other = first(d), rest(d) if rest else None
    return lambda description: other(one(description)) if other else one(description)


@rule("nouns", "{noun} [(, | [,] or | and / or) {nouns}]")
def _nouns(d: Discourse, first: Parse[Noun], rest: Parse[list[Noun]] | None) -> list[Noun]:
    return [first(d), *(rest(d) if rest else ())]


@rule("head", "{noun} (, | or) {nouns}")
def _one_of_the_nouns(d: Discourse, first: Parse[Noun], rest: Parse[list[Noun]]) -> Description:
    nouns, type = [first(d), *rest(d)], first(d).type
    for noun in nouns:
        if noun.type.kind is not type.kind or noun.is_general or bool(noun.design) != bool(nouns[0].design):
            raise Misfit()
        type = joined(type, noun.type) or type
    either = Noun(type, nouns[-1].is_plural)
    if nouns[0].design:
        return Description(either, (f"it is in [{', '.join(str(noun.design) for noun in nouns)}]",), inspects=True)
    places = [[noun.place] if noun.place else d.lexicon.in_play(noun.type) for noun in nouns]
    return Description(evolve(either, usual=tuple(dict.fromkeys(place for some in places for place in some))))


def _described(adjective: Adjective, description: Description) -> Description:
    if not fits(adjective.about, description.type):
        raise Misfit(f"that describes a {adjective.about}, not a {description.type}")
    return description.narrowed(adjective.about).testing(adjective.test, adjective.inspects)


@rule("modifier", "{adjectives}")
@rule(
    "qualifier",
    "(that | which) be~ {adjectives}",
    "(with | showing | (that | which) (have~ | show~)) [a | an] {traits}",
)
def _adjective(d: Discourse, adjective: Parse[Adjective]) -> Qualifier:
    return partial(_described, adjective(d))


@rule("modifier", "non {adjective}")
@rule("qualifier", "(that | which) be~ not {adjectives}", "(without | with no) [a | an] {traits}")
def _not_adjective(d: Discourse, adjective: Parse[Adjective]) -> Qualifier:
    found = adjective(d)
    return partial(_described, evolve(found, test=f"not {atom(found.test)}"))


@rule("adjectives", "{adjective} [(, | [,] or | and / or) {adjectives}]")
@rule("traits", "{trait} [or [a | an] {traits}]", "{adjective} or {traits}")
def _any_adjective(d: Discourse, first: Parse[Adjective], rest: Parse[Adjective] | None) -> Adjective:
    one = first(d)
    if not rest:
        return one
    if not fits(one.about, (other := rest(d)).about):
        raise Misfit()
    return Adjective(f"{atom(one.test)} or {atom(other.test)}", one.about, one.inspects or other.inspects)


word("adjective", "(face up | faceup | visible)", Adjective("it is face up", t.PIECE, False), 1)
word("adjective", "(face down | facedown | hidden)", Adjective("it is not face up", t.PIECE, False), 1)
word("adjective", "(empty | unoccupied | open | vacant)", Adjective("it is empty", t.SLOT, False), 1)
word("adjective", "(occupied | filled)", Adjective("it is not empty", t.SLOT, False), 1)


@rule("modifier", "{noun}", cost=2)
def _named(d: Discourse, noun: Parse[Noun]) -> Qualifier:
    """`a Wood resource`"""
    if not (found := noun(d)).design or found.is_plural:
        raise Misfit()
    return lambda rest: evolve(rest, noun=evolve(rest.narrowed(found.type).noun, design=found.design))


@rule("modifier", "non {noun}", cost=2)
@rule("qualifier", "(other than | except [for]) [a | an] {noun}")
def _not_named(d: Discourse, noun: Parse[Noun]) -> Qualifier:
    found = noun(d)
    test = f"it is not {found.design}" if found.design else f"not (it is a {d.lexicon.type_name(found.type)})"
    return lambda description: description.testing(test, inspects=True)


@rule("qualifier", "{that kind}")
def _of_that_kind(d: Discourse, kind: Parse[str]) -> Qualifier:
    return of_kind(d, kind(d))


def of_kind(d: Discourse, name: str) -> Qualifier:
    """For the value of an enumeration that has just been given this name."""
    assert d.symbol
    example = d.lexicon.symbols(d.symbol[1])[0]
    senses = sorted(d.lexicon.grammar.starting("adjective", example), key=lambda sense: sense.cost)
    if not senses or (senses[1:] and senses[0].cost == senses[1].cost):
        raise Misfit()
    adjective: Adjective = senses[0].action(d)
    return partial(_described, evolve(adjective, test=adjective.test.removesuffix(example) + name))


@rule("modifier", "other")
def other(d: Discourse) -> Qualifier:
    def excluding(description: Description) -> Description:
        for thing in d.things[:1]:
            if fits(thing.type, description.type) and thing.code != "this":
                test = f"it is not {'in ' * thing.is_plural}{atom(thing.code)}"
                return evolve(description.testing(test), unless_in_play=test * (thing.code in d.out_of_play))
        if d.scope.this and fits(d.scope.this, description.type):
            return description.testing("it is not this")
        return description

    return excluding


@rule("qualifier", "(other than | except [for] | besides) {definite}")
def _other_than(d: Discourse, thing: Parse[Referent]) -> Qualifier:
    found = thing(d)
    return lambda description: description.testing(f"it is not {'in ' * found.is_plural}{atom(found.code)}")


@rule("modifier", "(adjacent | neighbouring | neighboring)")
@rule("qualifier", "[(that | which) be~] (adjacent to | next to | beside) {definite}")
def _adjacent(d: Discourse, thing: Parse[Referent] | None = None) -> Qualifier:
    found = thing(d) if thing else this(d)
    slot = found.code if found.type.kind is Kind.SLOT else f"slot of {found.code}"
    return lambda description: evolve(description, beside=slot)


def this(d: Discourse) -> Referent:
    if not d.scope.this:
        raise Misfit("this text is not on a card", "name the piece that is meant")
    return Referent("this", d.scope.this)


def owned_by(owner: Players, description: Description) -> Description:
    return evolve(description, owner=owner)


@rule("modifier", "(enemy | opposing)", cost=1)
def _enemy(d: Discourse) -> Qualifier:
    return partial(owned_by, Players(opponents(d), is_plural=True))


@rule("modifier", "(friendly | allied)", cost=1)
@rule("qualifier", "of yours")
def _friendly(d: Discourse) -> Qualifier:
    return partial(owned_by, Players(d.you))


@rule("qualifier", "{possessor}", "from {players}")
def _possessed(d: Discourse, owner: Parse[Players]) -> Qualifier:
    players = owner(d)

    def possess(description: Description) -> Description:
        places = [one for one in d.lexicon.places.values() if one.per_player and fits(one.holds, description.type)]
        is_anywhere = not (description.locations or description.noun.place) and {"own", "owns"} & set(d.words(owner))
        if is_anywhere and any(place.is_shuffled for place in places):
            raise Misfit("a player owns these in several places", "name them, as in `in your hand or deck`")
        return owned_by(players, description)

    return possess


@rule("qualifier", "[that] you do not control")
def _not_yours(d: Discourse) -> Qualifier:
    return _enemy(d)


@rule("qualifier", "(from | on) (your | their) [player] (board | mat)", cost=1)
def _on_board(d: Discourse) -> Qualifier:
    """A player's board, where the game has no zone of that name, is all that they have in play."""
    return partial(owned_by, Players(d.holder))


@rule("qualifier", "[that] (you | they) have {participle}", cost=5)
def _brought(d: Discourse, verb: Parse[frozenset[str]]) -> Qualifier:
    """`each item you have crafted`, where crafting is how an item comes into play and none leaves it."""
    definitions, stems = d.lexicon.definitions, verb(d)
    goals = [definitions.first_move(one) for one in definitions.all if str(one.parts[0]) in stems]
    places = {d.lexicon.places.get(goal[1]) for goal in goals if goal}
    if len(places) != 1 or not (place := places.pop()) or not place.per_player or place.kind != "area":
        raise Misfit()
    if not d.lexicon.definitions.is_never_emptied(place.code):
        raise Misfit("the game keeps no count of that", f"count what is `in your {place.code}`")
    return partial(_at, [Location(place)])


@rule("qualifier", "(of your choice | of their choice | in play)")
def _unchanged(d: Discourse) -> Qualifier:
    return lambda description: description


@rule("location", "[the | a | any | either | {owner}] {place}")
def _location(d: Discourse, owner: Parse[Players] | None, place: Parse[Place]) -> Location:
    return Location(place(d), owner(d) if owner else None)


@rule("locations", "{location} [(or | and | and / or) [from | in | on] {locations}]")
def _locations(d: Discourse, first: Parse[Location], rest: Parse[list[Location]] | None) -> list[Location]:
    one = first(d)
    return [one, *(evolve(more, owner=more.owner or one.owner) for more in (rest(d) if rest else ()))]


@rule("qualifier", "[(that | which) be~ | (you | they) have | left | remaining] (in | on | from | of) {locations}")
def _located(d: Discourse, locations: Parse[list[Location]]) -> Qualifier:
    return partial(_at, locations(d))


@rule("modifier", "{place}", cost=3)
def _place_first(d: Discourse, place: Parse[Place]) -> Qualifier:
    return partial(_at, [Location(place(d))])


def _at(locations: Sequence[Location], description: Description) -> Description:
    for place in (location.place for location in locations):
        has_slots = description.type.kind is Kind.SLOT and place.holds.kind is Kind.PIECE
        if not (fits(place.holds, description.type) or has_slots):
            raise Misfit(f"`{place.code}` holds no {description.type}")
    if description.locations:
        raise Misfit()
    return evolve(description, locations=tuple(locations))


@rule("qualifier", "(on | attached to) {definite}", cost=1)
def _carried(d: Discourse, carrier: Parse[Referent]) -> Qualifier:
    return partial(carried_by, d, carrier(d))


def carried_by(d: Discourse, carrier: Referent, description: Description) -> Description:
    for place in d.lexicon.places.values():
        code = f"{place.code} of {atom(carrier.code)}"
        if place.on_piece and fits(place.holds, description.type):
            return evolve(description, locations=(Location(Place(f"pieces in {code}", place.holds, "list")),))
    raise Misfit(f"a {carrier.type} carries no {description.type}")


@rule("qualifier", "(with | whose | of) [a | an] {attribute} [of | is] {bound} [{counter}]")
@rule("qualifier", "[that | which] {attribute verb} {bound} [{counter}]")
def _measuring(d: Discourse, attribute: Parse[Attribute], bound: Parse[str], _: object) -> Qualifier:
    found, limit = attribute(d), bound(d)
    return lambda rest: rest.narrowed(found.about).testing(f"{atom(f'{found.name} of it')} {limit}", inspects=True)


@rule("qualifier", "(with | (that | which) have~) {attribute test} [on (it | them)]")
def _with_attribute(d: Discourse, test: Parse[tuple[Attribute, str]]) -> Qualifier:
    found, limit = test(d)
    return lambda rest: rest.narrowed(found.about).testing(f"{atom(f'{found.name} of it')} {limit}", inspects=True)


@rule("qualifier", "(with | (that | which) have~) the {extreme} {attribute} [on it]")
@rule("modifier", "{priciest} [{attribute}]")
def _extreme(d: Discourse, extreme: Parse[str], attribute: Parse[Attribute] | None) -> Qualifier:
    found, most = attribute(d) if attribute else d.lexicon.price(), extreme(d)
    return lambda rest: evolve(rest.narrowed(found.about), extreme=f"with {most} ({found.name} of it)", inspects=True)


word("extreme", "(most | highest | greatest | largest)", "most")
word("extreme", "(fewest | least | lowest | smallest)", "least")
word("priciest", "(most expensive | costliest | dearest)", "most")
word("priciest", "(cheapest | least expensive)", "least")


def type_test(d: Discourse, subject: str, description: Description, known: Type) -> list[str]:
    """What must be asked of a thing of a known type to tell whether it is of the described one."""
    wanted = description.type
    if wanted.kind is Kind.PIECE and len(wanted.members) == len(d.lexicon.model.piece_types):
        return []
    if not wanted.members or (known.members and known.members <= wanted.members) or description.noun.design:
        return []
    if wanted in d.lexicon.vocabulary.types.values():
        return [f"{subject} is a {d.lexicon.type_name(wanted)}"]
    names = [d.lexicon.model.piece_types[index].name for index in sorted(wanted.members)]
    return [" or ".join(f"({subject} is a {name})" for name in names)]


def own_tests(description: Description) -> list[str]:
    return [*([f"it is {description.noun.design}"] if description.noun.design else ()), *description.tests]


def may_be_of_pool(d: Discourse, description: Description) -> bool:
    is_placed = description.locations or description.owner or description.beside or description.noun.place
    return bool(d.pool and not is_placed and fits(d.pool.type, description.type))


def whereabouts(d: Discourse, description: Description, usual: Sequence[Place] | None = None) -> list[Location]:
    """Where the things are. `usual` is where the verb looks, if it has a place of its own."""
    found = _usual_places(d, description, usual)
    own = [place.code for place in d.lexicon.held(description.type) if (place.code,) == d.shown_from]
    is_doubtful = d.is_looking and may_be_of_pool(d, description) and not description.is_plain
    is_doubtful &= bool(own) or not d.is_owned
    if is_doubtful and tuple(zone_code(d, location) for location in found) != d.shown_from:
        reason = "these could be among the pieces just seen, or elsewhere"
        raise Doubt(
            reason,
            places=[location.place for location in found],
            additions=[f"in your {code}" for code in own] or ["among them"],
        )
    return found


def _usual_places(d: Discourse, description: Description, usual: Sequence[Place] | None) -> list[Location]:
    noun, owner = description.noun, description.owner
    if description.locations:
        return [evolve(location, owner=location.owner or owner) for location in description.locations]
    if noun.type.kind is Kind.SLOT and not noun.place:
        return [Location(place, owner) for place in d.lexicon.slotted(noun.type, owner is not None)]
    places = [noun.place] if noun.place else [one for one in usual or () if fits(one.holds, noun.type)]
    if not places and usual is None:
        places = list(noun.usual) or d.lexicon.in_play(noun.type)
        if noun.is_general and description.is_plain and d.lexicon.held(noun.type) != places:
            places = []
        if places and not (owner or d.is_owned) and d.lexicon.is_owned(noun.type):
            # What keeps its owner in play is anyone's to aim at, whether or not its zone is shared.
            return [Location(place, Players("players", True) if place.per_player else None) for place in places]
    if not places:
        known = (place for place in d.lexicon.places.values() if fits(place.holds, noun.type) and not place.on_piece)
        raise Misfit("this does not say where they are", places=[place for place in known if place.form != "zones"])
    return [Location(place, owner) for place in places]


def is_in_play(d: Discourse, locations: Sequence[Location]) -> bool:
    return any(d.lexicon.is_in_play(location.place) for location in locations)


def source_of(d: Discourse, description: Description, locations: Sequence[Location] | None = None) -> str:
    """The list of all that fits a description."""
    type = description.type
    if description.unless_in_play and (description.beside or is_in_play(d, locations or whereabouts(d, description))):
        tests = tuple(test for test in description.tests if test != description.unless_in_play)
        with d.where(things=()):
            description = other(d)(evolve(description, tests=tests, unless_in_play=""))
    if description.beside and not description.locations:
        around = f"neighbours of {description.beside}"
        code = f"pieces in {around}" if type.kind is Kind.PIECE else around
        return _filter(d, description, code, d.scope.this if d.scope.this and fits(d.scope.this, type) else t.PIECE)
    if description.beside:
        slot = "slot of it" if type.kind is Kind.PIECE else "it"
        description = description.testing(f"{slot} is in neighbours of {description.beside}")
    if type.kind is Kind.SLOT and type.members and description.locations:
        description = description.testing(f"it is a {d.lexicon.type_name(type)}")
    locations = whereabouts(d, description) if locations is None else locations
    codes = [_contents(d, location, type) for location in locations]
    held = locations[0].place.holds
    for location in locations:
        held = joined(held, location.place.holds) or held
    if (description.locations and (own := description.noun.place) and own != locations[0].place) and (
        own.form == "list" or not fits(own.holds, held)
    ):
        description = description.testing(f"it is in {atom(own.code)}")
    return _filter(d, description, codes[0] if len(codes) == 1 else " + ".join(map(atom, codes)), held)


def _filter(d: Discourse, description: Description, code: str, held: Type) -> str:
    tests, member = own_tests(description), ""
    if held.kind is description.type.kind and (typed := type_test(d, "it", description, held)):
        name = d.lexicon.type_name(description.type)
        if name.isalpha() and not any(f" {name}" in test for test in tests):
            member, typed = f"{name} in ", [] if tests else typed
        tests = typed + tests
    if tests:
        code = f"{member}{atom(code)} where {all_of(tests)}"
    return f"{atom(code)} {description.extreme}" if description.extreme else code


def zone_code(d: Discourse, location: Location) -> str:
    place, owner = location.place, location.owner or Players(d.holder)
    return place.code if owner.code == "you" or not place.per_player else f"{place.code} of {atom(owner.code)}"


def _contents(d: Discourse, location: Location, type: Type) -> str:
    place, code = location.place, zone_code(d, location)
    owner = location.owner or (Players(d.holder) if d.is_owned else None)
    if place.on_piece:
        holders = d.lexicon.carriers(place)
        return f"pieces in {place.code} of {atom(_contents(d, Location(holders, owner), holders.holds))}"
    if type.kind is Kind.SLOT and place.holds.kind is Kind.PIECE:
        return d.lexicon.slots_in(place, code)
    if place.form == "zones" or (place.form == "zone" and place.per_player and owner and owner.is_plural):
        code = f"pieces in {atom(code)}"
    if owner and not place.per_player and place.holds.kind is Kind.PIECE:
        if d.lexicon.is_owned(place.holds):
            return f"{atom(code)} where {control_test('it', owner)}"
        if location.owner:
            raise Misfit(f"`{place.code}` belongs to nobody", "write `the` before it")
    return code


def control_test(subject: str, owner: Players) -> str:
    return f"controller of {subject} is {'in ' * owner.is_plural}{atom(owner.code)}"


def tests_on(d: Discourse, description: Description, thing: Referent) -> list[str]:
    """The conditions under which one known thing fits a description."""
    if not fits(description.type, thing.type):
        raise Misfit(f"a {thing.type} is never a {description.type}")
    name, tests = atom(thing.code), own_tests(description)
    if description.locations or description.noun.place or description.beside or description.extreme:
        return [f"{name} is in {atom(source_of(d, description))}"]
    if any(" where " in test for test in tests):
        return [f"any of ([{name}] where {all_of(type_test(d, 'it', description, thing.type) + tests)})"]
    tests = [" ".join(_renamed(part, name) for part in test.split(" ")) for test in tests]
    owned = [control_test(name, description.owner)] if description.owner else []
    return [*type_test(d, name, description, thing.type), *owned, *tests]


def _renamed(word: str, name: str) -> str:
    return word.replace("it", name) if word.strip("()[],") == "it" else word
