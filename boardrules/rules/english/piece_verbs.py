"""Moving, taking, giving, stealing, showing and choosing, for the pieces of any zone."""

from collections.abc import Sequence
from typing import Literal

from attrs import evolve, frozen

from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind, Type
from boardrules.rules.english.amounts import Count, amount_of
from boardrules.rules.english.definitions import said
from boardrules.rules.english.descriptions import Description, Location, owned_by, zone_code
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, VERB_PHRASE, Doubt, Edit, Misfit, Parse
from boardrules.rules.english.lexicon import Noun, Place, fits
from boardrules.rules.english.noun_phrases import NounPhrase
from boardrules.rules.english.players import Group, chosen, one_at_a_time, opponents
from boardrules.rules.english.selection import select
from boardrules.rules.english.steps import Step, atom, named

rule = ENGLISH.rule

_ABILITY = "(action | ability | effect | reward | text)"


@frozen
class Destination:
    location: Location
    end: Literal["", "top", "bottom"] = ""


@rule("destination", "[back] (to | into | in | on | onto) {location}")
def _to(d: Discourse, location: Parse[Location]) -> Destination:
    return Destination(location(d))


@rule("destination", "[back] (on | onto | to) [the] top of {location}")
def _on_top(d: Discourse, location: Parse[Location]) -> Destination:
    return Destination(location(d), "top")


@rule("destination", "[back] ((on | at | to) [the] bottom of | under | beneath) {location}")
def _under(d: Discourse, location: Parse[Location]) -> Destination:
    return Destination(location(d), "bottom")


def moving(d: Discourse, thing: Referent, destination: Destination) -> list[Step]:
    """Moves pieces through the game's own verb, if it has one, so that hooks on that verb hear it."""
    place, owner = destination.location.place, destination.location.owner or Players("you")
    if place.form != "zone" or place.on_piece:
        zones = [one for one in d.lexicon.places.values() if one.form == "zone" and fits(one.holds, thing.type)]
        raise Misfit(f"`{place.code}` is not one zone", f"name one, such as `{zones[0].code}`" if zones else "")
    if not fits(place.holds, thing.type):
        raise Misfit(f"`{place.code}` holds no {thing.type}")
    piece, zone = atom(thing.code), zone_code(d, Location(place, owner))
    if destination.end == "bottom":
        return [Step(f"put {piece} under {zone}")]
    for code, verb in d.lexicon.definitions.moves:
        if code == place.code and fits(verb.slots[0].type, thing.type):
            if zone == place.code:
                return [Step(said(verb, [piece]))]
            if piece.isalnum():
                return [Step(f"as {owner.code}", [Step(said(verb, [piece]))])]
    return [Step(f"move {piece} to {zone}")]


def _to_hand(d: Discourse, type: Type, owner: Players | None = None) -> Destination:
    if len(places := d.lexicon.held(type)) != 1:
        raise Misfit(f"players have no one place for a {type}", "write `put`, and say where it goes")
    return Destination(Location(places[0], owner))


def _elsewhere(d: Discourse, phrase: NounPhrase, destination: Place | None) -> Sequence[Place] | None:
    """Where a piece that is put somewhere comes from, if the sentence does not say."""
    if phrase.how == "top":
        return top_of(d, phrase)
    type = phrase.description.type
    held, in_play = d.lexicon.held(type), d.lexicon.in_play(type)
    is_card = phrase.description.noun.is_general and not phrase.description.owner
    if destination in held:
        return [] if destination in in_play else None
    return held if is_card or destination in in_play else None


def top_of(d: Discourse, phrase: NounPhrase) -> list[Place]:
    """The one deck that `the top card` can be of."""
    type = phrase.description.type
    decks = [place for place in d.lexicon.places.values() if place.kind == "deck" and fits(place.holds, type)]
    decks = [place for place in decks if place.per_player] or decks
    return decks if len(decks) == 1 else []


@rule(VERB_PHRASE, "(move~ | put~ | place~ | return~ | add~ | send~ | take~) {pieces} {destination}", cost=2)
def _move(d: Discourse, pieces: Parse[NounPhrase], destination: Parse[Destination]) -> list[Step]:
    if {"owner", "owners", "controller"} & set(d.words(destination)):
        thing = select(d, pieces(d), singly=True)
        with d.where(things=(thing,)):
            return moving(d, thing, destination(d))
    phrase, goal = pieces(d), destination(d)
    if owner := goal.location.owner:
        goal = evolve(goal, location=evolve(goal.location, owner=one_at_a_time(d, owner)))
    phrase = evolve(phrase, description=phrase.description.narrowed(goal.location.place.holds))
    return moving(d, select(d, phrase, _elsewhere(d, phrase, goal.location.place)), goal)


@rule(VERB_PHRASE, "(move~ | put~ | place~) {pieces} (to | into | in | on | onto) {pieces}", cost=4)
def _move_to_slot(d: Discourse, pieces: Parse[NounPhrase], slots: Parse[NounPhrase]) -> list[Step]:
    thing, goal = select(d, pieces(d), singly=True), slots(d)
    description = goal.description
    if thing.type.kind is not Kind.PIECE or description.type.kind is not Kind.SLOT:
        raise Misfit()
    if not (description.type.members or description.locations or goal.known):
        own_row = Place(f"slots of zone of {atom(thing.code)}", t.SLOT, "list")
        description = evolve(description, locations=(Location(own_row),))
        if description.beside:
            description = evolve(description, beside=f"slot of {atom(thing.code)}")
    slot = select(d, evolve(goal, description=description.testing("it is not full")))
    d.mention(thing)
    return [Step(f"move {atom(thing.code)} to {atom(slot.code)}")]


@rule(
    VERB_PHRASE,
    "(put~ | return~ | leave~) {definite} [back] [on top [of {location}] | where (it was | they were)]",
    cost=3,
)
def _put_back(d: Discourse, thing: Parse[Referent], location: Parse[Location] | None) -> list[Step]:
    """Looking at pieces does not move them."""
    thing(d)
    if location or not d.is_looking or d.tokens[thing.end - 1] is d.tokens[-1]:
        raise Misfit()
    return [Step("do nothing")]


@rule(VERB_PHRASE, "(take~ | gain~ | get~ | retrieve~ | recover~ | draw~) [back] {pieces}", cost=4)
@rule(VERB_PHRASE, "keep~ {portion}", cost=-1)
def _take(d: Discourse, pieces: Parse[NounPhrase]) -> list[Step]:
    phrase = pieces(d)
    goal = _to_hand(d, phrase.description.type)
    is_held = phrase.is_of_pool and d.pool and d.pool.code in d.arrivals
    if is_held and not d.says_later("rest", "other", "others", "remaining", "discard", "put", "return"):
        edits = [Edit(pieces.end, pieces.end, "and discard the rest")]
        raise Doubt("this does not say what becomes of the rest", "say where they go", edits=edits)
    if phrase.description.noun.place == goal.location.place:
        raise Misfit("this does not say where they come from")
    usual = top_of(d, phrase) if phrase.how == "top" else [goal.location.place] if phrase.description.owner else []
    return moving(d, select(d, phrase, usual), goal)


@rule(VERB_PHRASE, "keep~ (it | them)", cost=-1)
def _keep_it(d: Discourse) -> list[Step]:
    if not d.things or d.things[0].code == "this":
        raise Misfit()
    return moving(d, d.things[0], _to_hand(d, d.things[0].type))


@rule(VERB_PHRASE, "{steal} {pieces}", cost=2)
def _steal(d: Discourse, _: object, pieces: Parse[NounPhrase]) -> list[Step]:
    phrase = pieces(d)
    description = phrase.description
    if not (phrase.known or description.owner or any(location.owner for location in description.locations)):
        phrase = evolve(phrase, description=owned_by(chosen(d, Group(opponents(d), "some")), description))
    goal = _to_hand(d, description.type)
    if (not description.noun.is_general and d.lexicon.in_play(description.type) != [goal.location.place]) and (
        not (description.locations or phrase.known or "from" in d.words(pieces))
    ):
        raise Misfit(
            "this does not say where they are", places=[*d.lexicon.in_play(description.type), goal.location.place]
        )
    return moving(d, select(d, phrase, [goal.location.place]), goal)


@rule(VERB_PHRASE, "{give} {pieces} to {players}", cost=2)
def _give(d: Discourse, _: object, pieces: Parse[NounPhrase], players: Parse[Players]) -> list[Step]:
    taker, phrase = one_at_a_time(d, players(d)), pieces(d)
    description = phrase.description
    own = description.noun.place
    goal = Destination(Location(own, taker)) if own and own.per_player else _to_hand(d, description.type, taker)
    return moving(d, select(d, phrase, [goal.location.place]), goal)


@rule(VERB_PHRASE, "{give} {players} {pieces}", cost=2)
def _give_them(d: Discourse, verb: object, players: Parse[Players], pieces: Parse[NounPhrase]) -> list[Step]:
    return _give(d, verb, pieces, players)


@rule(VERB_PHRASE, "{spend} {pieces}", cost=2)
def _spend(d: Discourse, _: object, pieces: Parse[NounPhrase]) -> list[Step]:
    phrase = pieces(d)
    description, count = phrase.description, phrase.count
    unit = description.noun.design or d.lexicon.type_name(description.type)
    is_payable = phrase.how == "chosen" and not (description.tests or description.locations)
    if is_payable and count and count.kind == "exactly" and d.lexicon.value(f"1 {unit}", t.COST):
        amount = amount_of(d, count)
        d.guarded = not d.is_price
        return [Step(f"pay {atom(amount)} {unit}", [d.counted(amount)], is_gate=True)]
    d.guarded = not d.is_price
    with d.where(is_price=True):
        return _lose(d, pieces)


@rule(VERB_PHRASE, "(lose~ | discard~ | sacrifice~) {pieces}", cost=5)
def _lose(d: Discourse, pieces: Parse[NounPhrase]) -> list[Step]:
    """Through the game's `discard`, or else to the one pile that holds such pieces."""
    phrase = pieces(d)
    type = phrase.description.type
    usual = top_of(d, phrase) if phrase.how == "top" else d.lexicon.held(type)
    if "sacrifice" in d.tokens[d.verb_at or 0].word:
        phrase, usual = (
            evolve(phrase, description=owned_by(Players("you"), phrase.description)),
            d.lexicon.in_play(type),
        )
    for verb in d.lexicon.definitions.all:
        if verb.name == "discard" and len(verb.parts) == 2 and fits(verb.slots[0].type, type):
            return [Step(said(verb, [atom(select(d, phrase, usual).code)]))]
    piles = [place for place in d.lexicon.places.values() if place.kind == "pile" and fits(place.holds, type)]
    if len(piles) != 1:
        raise Misfit(f"this game does not say where a discarded {type} goes", "write `put`, and say where it goes")
    return moving(d, select(d, phrase, usual), Destination(Location(piles[0])))


@rule(VERB_PHRASE, "(remove~ | exile~ | banish~ | trash~) {pieces} [from (the game | play) | permanently]", cost=3)
@rule(VERB_PHRASE, "(return~ | put~) {pieces} [back] (to | in) the box")
def _remove(d: Discourse, pieces: Parse[NounPhrase]) -> list[Step]:
    phrase = pieces(d)
    return [Step(f"remove {atom(select(d, phrase, _elsewhere(d, phrase, None)).code)}")]


@rule(VERB_PHRASE, "shuffle~ {pieces} [back] into {location}", cost=1)
def _shuffle_into(d: Discourse, pieces: Parse[NounPhrase], location: Parse[Location]) -> list[Step]:
    phrase = pieces(d)
    description = phrase.description
    if (
        phrase.how == "all"
        and description.is_plain
        and len(description.locations) == 1
        and (origin := description.locations[0]).place.form == "zone"
        and description.type == origin.place.holds
    ):
        return [Step(f"shuffle {zone_code(d, origin)} into {zone_code(d, location(d))}"), d.counted()]
    thing = select(d, phrase, _elsewhere(d, phrase, None), singly="owner" in d.words(location))
    with d.where(things=(thing,)):
        return [Step(f"shuffle {atom(thing.code)} into {zone_code(d, location(d))}")]


@rule(VERB_PHRASE, "shuffle~ {location}")
def _shuffle(d: Discourse, location: Parse[Location]) -> list[Step]:
    return [Step(f"shuffle {zone_code(d, location(d))}")]


@rule(VERB_PHRASE, "(refill~ | replenish~) {location}")
def _refill(d: Discourse, location: Parse[Location]) -> list[Step]:
    if not d.lexicon.refills((found := location(d)).place):
        raise Misfit(f"nothing says what refills `{found.place.code}`", "add `from` and a deck")
    return [Step(f"refill {zone_code(d, found)}")]


@rule(VERB_PHRASE, "(fill~ | refill~) {location} from {location}")
def _fill(d: Discourse, location: Parse[Location], source: Parse[Location]) -> list[Step]:
    return [Step(f"fill {zone_code(d, location(d))} from {zone_code(d, source(d))}")]


def _shown(d: Discourse, verb: str, phrase: NounPhrase) -> list[Step]:
    usual = top_of(d, phrase) if phrase.how == "top" else d.lexicon.held(phrase.description.type) or None
    thing = select(d, phrase, usual)
    latest = d.things[0]
    if not phrase.is_of_pool:
        d.pool = latest if latest.is_plural else None
    d.is_looking = True
    d.shown_from = tuple(zone_code(d, at) for at in phrase.description.locations)
    return [Step(f"{verb} {atom(thing.code)}")]


@rule(VERB_PHRASE, "(look~ at | peek~ at | look~ through) {pieces}", "secretly look~ at {pieces}", cost=2)
def _look(d: Discourse, pieces: Parse[NounPhrase]) -> list[Step]:
    return _shown(d, "look at", pieces(d))


@rule(
    VERB_PHRASE,
    "(reveal~ | show~) {pieces}",
    "(turn~ | flip~) {pieces} face up",
    "(turn~ | flip~) over {pieces}",
    cost=2,
)
def _reveal(d: Discourse, pieces: Parse[NounPhrase]) -> list[Step]:
    return _shown(d, "reveal", pieces(d))


@rule(VERB_PHRASE, "search~ {location} for {count} {description}")
def _search(d: Discourse, location: Parse[Location], count: Parse[Count], wanted: Parse[Description]) -> list[Step]:
    found = location(d)
    zone = zone_code(d, found)
    d.open(Step(f"look at {zone}"))
    seen = Location(Place(zone, found.place.holds, "list"))
    if not d.refers_back():
        raise Misfit("this does not say what becomes of what is found", "add `and put it into your hand`")
    select(d, NounPhrase(evolve(wanted(d), locations=(seen,)), "chosen", count(d)))
    return []


@rule(VERB_PHRASE, "(choose~ | pick~ | select~) {pieces}", cost=1)
def _choose(d: Discourse, pieces: Parse[NounPhrase]) -> list[Step]:
    if (phrase := pieces(d)).how not in ("chosen", "random", "the"):
        raise Misfit()
    select(d, phrase)
    if d.things[0].is_plural and not phrase.is_of_pool:
        d.pool = d.things[0]
    return []


@rule(VERB_PHRASE, "(choose~ | pick~ | select~ | name~) {players}")
def _choose_player(d: Discourse, players: Parse[Players]) -> list[Step]:
    if players(d) is not d.they:
        raise Misfit()
    return []


def _ability_name(d: Discourse, ability: Parse[str] | None, type: Type) -> str:
    if ability:
        return ability(d)
    names = [name for name, about in d.lexicon.vocabulary.abilities.items() if fits(about, type)]
    if len(names) != 1:
        raise Misfit("this does not say which ability", f"name one of {', '.join(f'`{name}`' for name in names)}")
    return names[0]


_COPY = "(copy~ | use~ | trigger~ | resolve~ | activate~ | repeat~ | perform~ | take~ | gain~)"


@rule(VERB_PHRASE, f"{_COPY} the ([when] {{ability}} [{_ABILITY}] | {_ABILITY}) (of | on) {{pieces}} [again]")
def _trigger(d: Discourse, ability: Parse[str] | None, pieces: Parse[NounPhrase]) -> list[Step]:
    phrase = pieces(d)
    name = _ability_name(d, ability, phrase.description.type)
    description = phrase.description.narrowed(d.lexicon.vocabulary.abilities[name])
    usual = d.lexicon.in_play(description.type) or None if description.type.kind is Kind.PIECE else None
    return [Step(f"trigger {name} of {atom(select(d, evolve(phrase, description=description), usual).code)}")]


@rule(VERB_PHRASE, f"{_COPY} {{pieces}} 's ([when] {{ability}} [{_ABILITY}] | {_ABILITY}) [again]")
def _trigger_its(d: Discourse, pieces: Parse[NounPhrase], ability: Parse[str] | None) -> list[Step]:
    return _trigger(d, ability, pieces)


@rule(VERB_PHRASE, f"{_COPY} (its | their) ([when] {{ability}} [{_ABILITY}] | {_ABILITY}) [again]")
def _trigger_that(d: Discourse, ability: Parse[str] | None) -> list[Step]:
    if not d.things:
        raise Misfit("no piece has been spoken of", "choose one first")
    return [Step(f"trigger {_ability_name(d, ability, d.things[0].type)} of {atom(d.things[0].code)}")]


@rule(VERB_PHRASE, "(gain~ | take~) control of {pieces}")
def _take_control(d: Discourse, pieces: Parse[NounPhrase]) -> list[Step]:
    return [Step(f"give control of {atom(select(d, pieces(d)).code)} to you")]


@rule(VERB_PHRASE, "(gain~ | take~) control of {pieces} until {ending}")
def _borrow(d: Discourse, pieces: Parse[NounPhrase], ending: Parse[str]) -> list[Step]:
    piece, lender, home = atom(select(d, pieces(d), singly=True).code), d.fresh("lender"), d.fresh("home")
    moment = ending(d)
    back = Step(f"if {piece} is in {home}", [Step(f"give control of {piece} to {lender}")])
    if moment.startswith("end of") and "next" in moment:
        raise Misfit("control can be taken until the end of this turn, or until your next turn")
    return [
        named(lender, f"controller of {piece}"),
        named(home, f"zone of {piece}"),
        Step(f"give control of {piece} to you"),
        Step(f"at {moment}" if moment.startswith("end of") else f"at start of {moment}", [back]),
    ]


@rule(VERB_PHRASE, "(create~ | put~) {count} {noun} [token~] [{destination} | into play]", cost=1)
@rule(VERB_PHRASE, "create~ {count}", cost=7)
def _create(
    d: Discourse, count: Parse[Count], noun: Parse[Noun] | None = None, destination: Parse[Destination] | None = None
) -> list[Step]:
    if not (found := noun(d) if noun else d.noun):
        raise Misfit("this does not say what is created")
    d.noun = found
    places = d.lexicon.in_play(found.type)
    if not found.design or not d.lexicon.starts_in_box(found.design) or not (destination or len(places) == 1):
        raise Misfit()
    zone = zone_code(d, destination(d).location if destination else Location(places[0]))
    step, amount = Step(f"create {found.design} in {zone}"), amount_of(d, count(d))
    return [step if amount == "1" else Step(f"repeat {amount} times", [step])]


for _pattern, _code in (
    ("(take~ | get~ | gain~) (an (extra | additional) | another) turn [after this one]", "give you an extra turn"),
    ("end~ [your | the | their] turn [immediately]", "stop turn"),
    ("win~ the game", "win"),
    ("be~ eliminated", "eliminate you"),
    ("do~ nothing", "do nothing"),
):
    ENGLISH.add(VERB_PHRASE, _pattern, lambda _, code=_code: [Step(code)])
