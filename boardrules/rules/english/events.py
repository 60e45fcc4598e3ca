"""The events that a trigger hears: `an opponent plays a red card`, `a unit dies`, `you gain points`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import evolve, frozen

from boardrules.effects.phrases import Phrase, Slot, Word
from boardrules.engine.core.types import Kind
from boardrules.rules.english.amounts import ONE, Count
from boardrules.rules.english.counter_verbs import Direction, Goods, own_cell
from boardrules.rules.english.definitions import CounterVerb, said
from boardrules.rules.english.descriptions import Description, Location, tests_on, zone_code
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, Doubt, Edit, Grammar, Misfit, Parse
from boardrules.rules.english.lexicon import Lexicon, fits
from boardrules.rules.english.noun_phrases import NounPhrase
from boardrules.rules.english.players import Group
from boardrules.rules.english.selection import select
from boardrules.rules.english.steps import atom
from boardrules.rules.english.templates import (
    LINKS,
    Template,
    head_of,
    is_amount,
    is_unit,
    slot_pattern,
    unit_of,
    word_pattern,
)
from boardrules.rules.english.tokens import stems

rule, word = ENGLISH.rule, ENGLISH.word


@frozen
class Event:
    """What a hook hears."""

    code: str
    phrase: Phrase | None = None
    tests: tuple[str, ...] = ()
    whose: str = ""
    within: str = ""
    amount: str | None = None
    """The name of its amount."""
    count: Count | None = None
    """What the sentence says of that amount."""
    again: Callable[[str], str] | None = None
    """The same effect with another amount."""
    least: str | None = None
    """What a changed amount does not go below."""
    unit: object = None
    is_denied: bool = False
    zones: tuple[str, ...] = ()


word("auxiliary", "would", False)
word("auxiliary", "((can | may | do~) not | never | can no longer)", True)
word("passive", "(be~ | get~ | would be)", False)
word("passive", "(be~ (not | never) | (can | may) (not | never) be | do~ not get)", True)
word("heard count", "(any | one or more | 1 or more)", Count("any"), cost=-1)
ENGLISH.same("heard count", "{count}")


def _binder(d: Discourse, type_name: str, wanted: str) -> tuple[str, str]:
    name = d.fresh(wanted)
    return name, f"<{name}>" if name == type_name else f"<{name}: {type_name}>"


def heard_piece(d: Discourse, phrase: NounPhrase, slot: Slot, moves: bool = True) -> tuple[str, str, list[str]]:
    """The name of a piece in a header, what stands for it there, and the conditions on it."""
    description = phrase.description.narrowed(slot.type)
    if d.can_choose and phrase.how in ("chosen", "random", "top"):
        thing = select(d, evolve(phrase, description=description))
        return thing.code, atom(thing.code), []
    if phrase.known and not phrase.known.is_plural:
        d.mention(phrase.known)
        return atom(phrase.known.code), atom(phrase.known.code), []
    if phrase.count not in (None, ONE, Count("any"), Count("at least", "1")) or phrase.how in (
        "top",
        "bottom",
        "random",
    ):
        raise Misfit("pieces are heard one at a time", "write `a`")
    is_after = moves and d.tokens[0].word != "before"
    if is_after and (description.locations or (description.noun.place and description.noun.place.form == "zone")):
        raise Misfit("by then the piece may have moved", "leave out where it is, or start the sentence with `Before`")
    name, written = _binder(d, type_name := d.lexicon.type_name(slot.type), type_name.split()[-1])
    thing = Referent(name, slot.type)
    tests = [f"{name} is in {atom(phrase.known.code)}"] if phrase.known else tests_on(d, description, thing)
    d.mention(Referent(name, description.type))
    return name, written, tests


def _hear(template: Template, order: Sequence[int | str], d: Discourse, *parts: Parse[Any] | None) -> Event:
    """`order` says what each part is: the slot at a position, or a word for something else."""
    if template.source and template.phrase and template.phrase.standard and template.phrase.name == "move":
        help = "name another verb, or declare this one under `phrases` and have the rules use it"
        raise Doubt("to the rules this is a move like any other, so a trigger cannot tell it apart", help)
    given = {role: part for role, part in zip(order, parts, strict=True) if part}
    names, written, tests, count = list[str](), list[str](), list[str](), None
    for at, slot in enumerate(template.slots):
        meaning = given[at](d) if at in given else None
        if is_amount(slot) or meaning is None:
            count = meaning if is_amount(slot) else count
            name, binder = _binder(d, "n" if is_amount(slot) else d.lexicon.type_name(slot.type), slot.name)
        else:
            name, binder, more = _heard_argument(d, template, slot, meaning)
            tests += more
        names.append(name)
        written.append(binder)
    unit = unit_of(template.phrase, d.lexicon) if template.phrase else None
    if "unit" in given and not is_unit(given["unit"](d), unit, d.lexicon):
        raise Misfit()
    event = Event(template.say(written)[0], template.phrase, tuple(tests), count=count, unit=unit)
    if template.amount is not None:
        at = template.amount
        event = evolve(event, amount=names[at], again=lambda n: template.say([*names[:at], n, *names[at + 1 :]])[0])
    if "this" in written and template.phrase:
        event = evolve(event, zones=_zones_of_this(d, template))
    return evolve(event, whose="anyone's ", is_denied=given["voice"](d)) if "voice" in given else event


def _heard_argument(d: Discourse, template: Template, slot: Slot, meaning: Any) -> tuple[str, str, list[str]]:
    match slot.type.kind:
        case Kind.PIECE | Kind.SLOT:
            moved = template.phrase and d.lexicon.definitions.first_move(template.phrase)
            is_in_batches = any(one.verb == template.phrase for one in d.lexicon.definitions.selectors)
            if meaning.count == Count("at least", "1") and is_in_batches and not d.once:
                edits = [Edit(0, 0, "once per turn,")]
                raise Doubt("these are heard one at a time", "write `a`, for each of them, or limit it", edits=edits)
            return heard_piece(d, _without_usual_place(d, template, meaning), slot, moves=bool(moved))
        case Kind.PLAYER if meaning.meant == "one":
            return atom(meaning.code), atom(meaning.code), []
        case Kind.PLAYER:
            name, binder = _binder(d, "player", "rival")
            d.they = Players(name)
            return name, binder, [f"{name} is in {atom(meaning.code)}"]
        case Kind.SYMBOL if meaning.index in slot.type.members:
            return meaning.name, meaning.name, []
        case Kind.ZONE if meaning.place.form == "zone":
            return zone_code(d, meaning), zone_code(d, meaning), []
    raise Misfit()


def _without_usual_place(d: Discourse, template: Template, phrase: NounPhrase) -> NounPhrase:
    """`hires an act from the market` says no more than `hires an act`."""
    action = template.action and template.action.action
    sources = [text.key for text in action.choose.values()][:1] if action else []
    if [location.place.code.casefold() for location in phrase.description.locations] == sources:
        return evolve(phrase, description=evolve(phrase.description, locations=()))
    return phrase


def _zones_of_this(d: Discourse, template: Template) -> tuple[str, ...]:
    """A card hears what is done to it wherever that takes it from or to, and not only in play."""
    lexicon, this, action = d.lexicon, d.scope.this, template.action.action if template.action else None
    moved = lexicon.definitions.first_move(template.phrase) if template.phrase else None
    if template.phrase and template.phrase.standard and template.phrase.name == "remove" and this:
        zones = (place for place in lexicon.places.values() if place.form == "zone" and fits(place.holds, this))
        return tuple(place.code for place in zones if place.seen_by != "nobody" and not place.on_piece)
    if not (moved and template.phrase and this and this.kind is Kind.PIECE):
        return ()
    in_play = [place.code for place in lexicon.in_play(this)]
    ends = {*lexicon.definitions.sources.get(template.phrase, {})}
    if action:
        ends |= {moved[1], *(text.key for text in action.choose.values())}
    more = sorted(code for code in ends - {*in_play} if code in lexicon.places and lexicon.places[code].form == "zone")
    return (*in_play, *more) if more and moved[1] not in in_play else ()


def add_events(grammar: Grammar, template: Template, lexicon: Lexicon) -> None:
    """A verb as a trigger says it: with a player as its subject, in the passive, or with what it is done with."""
    if not template.is_heard or template.is_rule:
        return
    parts, slots = template.parts, template.slots
    is_led = isinstance(parts[0], Slot)
    head, length = head_of(parts[is_led:], lexicon)
    rest, cost = list(parts[is_led + length :]), template.cost
    if is_led:
        pattern, order = _complements(template, rest, lexicon)
        subject, said_of = slot_pattern(slots[0]), f"{head} {pattern}"
        grammar.add("event", f"{subject} {said_of}", partial(_hear_anyone, template, [0, *order]), cost)
        grammar.add("event", f"{subject} {{auxiliary}} {said_of}", partial(_hear, template, [0, "voice", *order]), cost)
        return
    pattern, order = _complements(template, rest, lexicon)
    grammar.add("happening", f"{head} {pattern}", partial(_hear, template, order), cost + 2 * (not slots))
    things = [at for at, slot in enumerate(slots) if slot.type.kind in (Kind.PIECE, Kind.SLOT, Kind.PLAYER)]
    for at in things[:1]:
        pattern, order = _complements(template, rest, lexicon, without=at)
        action = partial(_hear, template, [at, "voice", *order])
        grammar.add("event", f"{slot_pattern(slots[at])} {{passive}} {head} {pattern}", action, cost)
    if len(things) > 1 and rest[-2:-1] == [Word(("with",))]:
        pattern, order = _complements(template, rest, lexicon, without=things[-1])
        grammar.add(
            "event", f"{{pieces}} {head} {pattern}", partial(_hear_anyone, template, [things[-1], *order]), cost
        )
        action = partial(_hear, template, [things[-1], "voice", *order])
        grammar.add("event", f"{{pieces}} {{auxiliary}} {head} {pattern}", action, cost)
    if len(rest) > 2 and is_amount(rest[0]) and isinstance(rest[1], Word) and rest[1].forms[-1] not in LINKS:
        pattern, order = _complements(template, rest[2:], lexicon)
        noun = word_pattern(rest[1], lexicon)
        action = partial(_hear_anyone, template, [0, *order])
        grammar.add(
            "event", f"[{{heard count}} | the] {noun} [that] [be~ | would be] [{head}] {pattern}", action, cost + 1
        )


def _hear_anyone(template: Template, order: Sequence[int | str], d: Discourse, *parts: Parse[Any] | None) -> Event:
    return evolve(_hear(template, order, d, *parts), whose="anyone's ")


def _complements(
    template: Template, parts: Sequence[Word | Slot], lexicon: Lexicon, without: int | None = None
) -> tuple[str, list[int | str]]:
    """What follows the verb. Any slot may be left out, with the word that leads to it."""
    pieces, order = list[str](), list[int | str]()
    for at, part in enumerate(parts):
        following = parts[at + 1] if at + 1 < len(parts) else None
        if isinstance(part, Word):
            if not (part.forms[-1] in LINKS and isinstance(following, Slot) and not is_amount(following)):
                pieces.append(
                    "[a | an | any | the]" if part.forms[-1] in ("a", "an", "the") else word_pattern(part, lexicon)
                )
            continue
        position = next(index for index, slot in enumerate(template.slots) if slot is part)
        before = parts[at - 1] if at else None
        link = word_pattern(before, lexicon) if isinstance(before, Word) and before.forms[-1] in LINKS else ""
        if is_amount(part):
            has_noun = isinstance(following, Word) and following.forms[-1] not in LINKS
            pieces.append("[{heard count}]" if has_noun else "[{heard count}] [{counted unit}]")
            order += [position] if has_noun else [position, "unit"]
        elif position != without:
            pieces.append(f"[{link} {slot_pattern(part)}]")
            order.append(position)
    return " ".join(pieces), order


def _with_roles(verb: CounterVerb, kind: str, amount: str) -> str:
    return said(verb.phrase, [amount if role == "amount" else kind for role in verb.roles])


@rule(
    "happening",
    "{gain} [{heard count}] {stock}",
    "{lose} [{heard count}] {stock}",
    "{spend} [{heard count}] {stock}",
    cost=1,
)
def _hear_counter(d: Discourse, change: Parse[Direction], count: Parse[Count] | None, stock: Parse[Goods]) -> Event:
    direction, goods = change(d), stock(d)
    counter, tests, d.goods = goods.counter, list[str](), goods
    kind = shown = "".join(goods.kinds[:1])
    verb = d.lexicon.definitions.counter_verbs.get((direction, counter.store, False))
    if not stems(d.words(change)[0]).isdisjoint(("spend", "pay")):
        verb = None  # A payment subtracts, whatever verb the game has for losing.
    if len(goods.kinds) > 1:
        kind, shown = _binder(d, str(counter.kinds), "kind")
        tests = [f"{kind} is in [{', '.join(goods.kinds)}]"]
    name, binder = _binder(d, "n", "n")
    event = Event(
        "", verb.phrase if verb else None, tuple(tests), amount=name, count=count(d) if count else None, unit=counter
    )
    if verb and "amount" not in verb.roles:
        once = said(verb.phrase, [kind] * len(verb.roles))
        return evolve(
            event,
            code=said(verb.phrase, [shown] * len(verb.roles)),
            amount="1",
            again=lambda n: f"repeat {n} times: {once}",
        )
    if verb:
        return evolve(event, code=_with_roles(verb, shown, binder), again=partial(_with_roles, verb, kind))
    if len(goods.kinds) > 1:
        raise Misfit("a trigger hears one kind of this counter", f"name one, such as `{goods.kinds[0]}`")
    link, cell = "to" if direction == "add" else "from", own_cell(d, counter, kind).code
    if d.holder != "you":
        raise Misfit("another player's counter is heard only through the game's own verb")
    return evolve(event, code=f"{direction} {binder} {link} {cell}", again=lambda n: f"{direction} {n} {link} {cell}")


@rule("happening", "({gain} | suffer~) (a | an) {description}", cost=3)
def _hear_arrival(d: Discourse, _: object, description: Parse[Description]) -> Event:
    """`take a wound` is whatever verb of the game moves a piece there."""
    found = description(d)
    places = [found.noun.place] if found.noun.place else d.lexicon.held(found.type)
    for code, verb in d.lexicon.definitions.moves:
        if [code] == [place.code for place in places] and fits(verb.slots[0].type, found.type):
            phrase = NounPhrase(evolve(found, noun=evolve(found.noun, place=None)), "chosen", ONE)
            _, binder, tests = heard_piece(d, phrase, verb.slots[0])
            return Event(said(verb, [binder]), verb, tuple(tests))
    raise Misfit("no one verb of this game brings those")


@rule("event", "{pieces} (enter~ | be~ (put | placed | moved) (in | into | on | to)) ({location} | play)", cost=1)
def _hear_entry(d: Discourse, pieces: Parse[NounPhrase], location: Parse[Location] | None) -> Event:
    phrase = pieces(d)
    places = [location(d).place] if location else d.lexicon.in_play(phrase.description.type)
    if len(places) != 1 or places[0].form != "zone" or places[0].kind in ("row", "grid") or places[0].on_piece:
        raise Misfit("no one zone is entered here", "name the verb that brings it, as in `when you play`")
    _, binder, tests = heard_piece(d, phrase, Slot("piece", places[0].holds))
    return Event(
        f"move {binder} to {zone_code(d, location(d) if location else Location(places[0]))}",
        None,
        tuple(tests),
        "anyone's ",
    )


@rule("event", "{group} [{auxiliary}] {happening}")
def _by_players(d: Discourse, group: Parse[Group], auxiliary: Parse[bool] | None, happening: Parse[Event]) -> Event:
    found = group(d)
    if found.code != "you":
        d.they = Players("that player")
    with d.where(holder="you" if found.code == "you" else "that player"):
        event = evolve(happening(d), is_denied=bool(auxiliary(d) if auxiliary else None))
    if found.code == "you":
        return evolve(event, whose="your " if " this" in event.code else "")
    whose = {"opponents": "an opponent's ", "first of opponents": "an opponent's ", "each player": "anyone's "}
    test = f"that player is {'' if found.meant == 'one' else 'in '}{atom(found.code)}"
    tests = event.tests if found.code in whose else (test, *event.tests)
    return evolve(event, whose=whose.get(found.code, "anyone's "), tests=tests)


ENGLISH.same("setting", "(during | in | for | from | at) [the | a | each | your] {period} [phase]")


@rule("setting", "(while | when | whenever | during | by | for | from) [you | they | a | your] {happening}", cost=1)
def _during(d: Discourse, happening: Parse[Event]) -> str:
    found = happening(d)
    if found.tests or not found.phrase:
        raise Misfit()
    return found.code


@rule("occasion", "{event} [{setting}]")
def _occasion(d: Discourse, event: Parse[Event], setting: Parse[str] | None) -> Event:
    found = event(d)
    if setting and d.words(setting)[-2:] == ["your", "turn"]:
        raise Misfit("a trigger cannot ask whose turn it is", "leave that out")
    return evolve(found, within=setting(d)) if setting else found
