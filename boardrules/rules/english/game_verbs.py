"""Sentences that use a game's own verbs: `draw two cards`, `deal 2 damage to a unit`, `play another card`."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from attrs import evolve

from boardrules.effects.phrases import Slot, Word
from boardrules.engine.core.types import Kind
from boardrules.rules.english.amounts import Count, amount_of
from boardrules.rules.english.counter_verbs import Goods
from boardrules.rules.english.definitions import said
from boardrules.rules.english.descriptions import Location, whereabouts, zone_code
from boardrules.rules.english.discourse import Discourse, Referent
from boardrules.rules.english.grammar import ENGLISH, VERB_PHRASE, Grammar, Misfit, Parse
from boardrules.rules.english.lexicon import Counter, Lexicon, Place
from boardrules.rules.english.noun_phrases import NounPhrase
from boardrules.rules.english.piece_verbs import top_of
from boardrules.rules.english.players import chosen, one_at_a_time
from boardrules.rules.english.selection import select
from boardrules.rules.english.steps import Step, atom, named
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

_UNIT_COST = 3

ENGLISH.word(
    "payment",
    "[,] (for free | at no cost | free of charge"
    " | without paying [its | their | the] [{attribute} | {counter} | for it])",
    False,
)
ENGLISH.word(
    "payment", "[,] (paying (its | their | the) {attribute} [as normal | as usual] | at its {attribute})", True
)
ENGLISH.same("counted unit", "{unit}", cost=_UNIT_COST)


def add_verbs(grammar: Grammar, template: Template, lexicon: Lexicon) -> None:
    """The parts of each rule are those of the template's slots, then any unit, scaling and payment."""
    parts = template.parts
    subject = parts[0] if isinstance(parts[0], Slot) else None
    head, length = head_of(parts[bool(subject) :], lexicon)
    pattern, roles = [slot_pattern(subject), head] if subject else [head], ["slot"] * bool(subject)
    rest = parts[bool(subject) + length :]
    for at, part in enumerate(rest):
        following = rest[at + 1] if at + 1 < len(rest) else None
        is_counted = isinstance(part, Word) and part.forms[-1] in ("a", "an") and template.amount is None
        if is_amount(part):
            has_noun = isinstance(following, Word) and following.forms[-1] not in LINKS
            pattern.append("[{count}] [of your | of their]" if has_noun else "[{count}] [{counted unit}]")
            roles += ["slot"] if has_noun else ["slot", "unit"]
        elif is_counted and not at and isinstance(following, Word):
            pattern.append("[{count}]")
            roles.append("times")
        elif isinstance(part, Word):
            is_choice = template.action and isinstance(following, Slot) and "slot" in roles and part.forms[-1] in LINKS
            if part.forms[-1] in LINKS and template.amount is not None and "slot" in roles and "scaling" not in roles:
                pattern.append("[{scalings}]")
                roles.append("scaling")
            pattern.append("[" * bool(is_choice) + word_pattern(part, lexicon))
        else:
            is_open = pattern[-1].startswith("[(")
            pattern.append(slot_pattern(part) + "]" * is_open + " [{unit}] [in hand]" * (part.type.kind is Kind.NUMBER))
            roles += ["slot", "ignored"] if part.type.kind is Kind.NUMBER else ["slot"]
    if template.action:
        pattern.append("[{payment}]")
        roles.append("payment")
    action, text = partial(_use, template, tuple(roles)), " ".join(pattern)
    has_pieces = any(slot.type.kind in (Kind.PIECE, Kind.SLOT) for slot in template.slots)
    if template.is_rule:
        grammar.add("rule", ("" if subject else "[you [may | can]] ") + text, action, template.cost - 1)
    elif subject:
        grammar.add("clause", f"{text} [{{scalings}}]", partial(_as_clause, action), template.cost + 2)
    else:
        grammar.add(VERB_PHRASE, text, action, template.cost + has_pieces)
        if template.amount == 0 and [slot.type.kind for slot in template.slots[1:]] == [Kind.PIECE]:
            noun = (
                f"[{word_pattern(rest[1], lexicon)}]"
                if isinstance(rest[1], Word) and rest[1].forms[-1] not in LINKS
                else ""
            )
            grammar.add(VERB_PHRASE, f"{head} {{count}} {noun}", partial(_on_the_same, template), 8)
        if template.cost == 0 and str(template.phrase) == "draw <n>":
            grammar.add(VERB_PHRASE, "+ {count} {unit}", partial(_use, template, ("slot", "unit")), 1)
        if [slot.type.kind for slot in template.slots] == [Kind.PLAYER] and len(rest) == 1:
            passive = partial(_as_clause, partial(_use, template, ("slot",)))
            grammar.add("clause", f"{{group}} be~ {head} [{{scalings}}]", passive, template.cost)


def _on_the_same(template: Template, d: Discourse, count: Parse[Count]) -> list[Step]:
    """`Deal 2 damage to a unit. If it is tired, deal 4 instead.`"""
    for verb in sorted(stems(d.tokens[d.verb_at or 0].word) & d.objects.keys()):
        return [Step(line) for line in template.say([atom(amount_of(d, count(d))), atom(d.objects[verb].code)])]
    raise Misfit("this does not say what it is aimed at")


def _as_clause(action: Any, d: Discourse, *parts: Parse[Any] | None) -> list[Step]:
    def read() -> list[Step]:
        d.scaling = parts[-1](d) if parts[-1] else None
        steps: list[Step] = action(d, *parts[:-1])
        if d.scaling:
            raise Misfit()
        return steps

    return d.clause(read)


def _use(template: Template, roles: Sequence[str], d: Discourse, *parts: Parse[Any] | None) -> list[Step]:
    given = [part for role, part in zip(roles, parts, strict=True) if role == "slot"]
    extras = {role: part for role, part in zip(roles, parts, strict=True) if part}
    if template.is_rule and (d.guards or d.once or d.zones):
        raise Misfit("this rule cannot be given a condition")
    if "scaling" in extras:
        if d.scaling:
            raise Misfit()
        d.scaling = extras["scaling"](d)
    d.reserve(template.bound)
    if template.action:
        return _take_action(d, template, given, extras.get("payment"))
    if "unit" in extras and not (
        template.phrase and is_unit(extras["unit"](d), unit_of(template.phrase, d.lexicon), d.lexicon)
    ):
        raise Misfit()
    if _picks_for_itself(d, template) and (d.is_price or d.refers_back() or (d.pool and _is_bare(template, extras))):
        raise Misfit()
    times = amount_of(d, extras["times"](d) if "times" in extras else None) if "times" in roles else "1"
    if len(given) == 1 and given[0] and (steps := _through_selector(d, template, given[0])):
        return steps
    args = _arguments(d, template, given)
    unit = template.phrase and unit_of(template.phrase, d.lexicon)
    if isinstance(unit, Counter) and all(slot.type.kind is not Kind.PIECE for slot in template.slots):
        d.goods = None if unit.kinds else Goods(unit)
    steps = [Step(line.removeprefix("repeat 1 times: ")) for line in template.say(args)]
    if times != "1":
        steps = [Step(f"repeat {times} times", steps)]
    verb = template.phrase or template.first_verb
    if template.amount is None or template.is_rule or not verb:
        return steps
    return _with_arrivals(d, template, args[template.amount], [*steps, d.counted()] if verb.type else steps)


def _is_bare(template: Template, extras: Mapping[str, object]) -> bool:
    """After `look at three cards`, `discard one` is one of those."""
    return is_amount(template.parts[-1]) and "unit" not in extras


def _picks_for_itself(d: Discourse, template: Template) -> bool:
    """Such a verb cannot say which pieces it picked, nor fail for lack of them, so the verb for one piece is used."""
    definitions, phrase = d.lexicon.definitions, template.phrase
    if phrase not in definitions.all or any(slot.type.kind in (Kind.PIECE, Kind.SLOT) for slot in template.slots):
        return False
    assert phrase
    inner = {do.phrase for do in definitions.calls(phrase, 1)}
    return any(verb in definitions.sources and verb.parts[0] == phrase.parts[0] for verb in inner) or (
        any(selector.phrase == phrase for selector in definitions.selectors) and is_amount(template.parts[-1])
    )


def _arguments(d: Discourse, template: Template, given: Sequence[Parse[Any] | None]) -> list[str]:
    """The amount comes first, to take any `for each`, and pieces last, so that several share the other choices."""
    args: dict[int, str] = {}
    if whole := _all_on_pieces(d, template, given):
        return whole
    order = sorted(
        enumerate(template.slots), key=lambda pair: (not is_amount(pair[1]), pair[1].type.kind is Kind.PIECE)
    )
    for at, slot in order:
        parse = given[at]
        if parse and is_amount(slot) and d.words(parse) in (["a"], ["an"]) and parse.end == len(d.tokens):
            raise Misfit()
        if is_amount(slot):
            held, spent = _held(d, template)
            args[at] = amount_of(d, parse(d) if parse else None, partial(str, held) if held else None, spent)
        else:
            assert parse
            args[at] = _argument(d, template, slot, parse(d))
    return [atom(args[at]) for at in range(len(args))]


def _all_on_pieces(d: Discourse, template: Template, given: Sequence[Parse[Any] | None]) -> list[str] | None:
    """`Mend all cracks on your units` is as many as each has."""
    unit = template.phrase and unit_of(template.phrase, d.lexicon)
    if not isinstance(unit, Counter) or template.amount != 0 or len(given) != 2 or not (given[0] and given[1]):
        return None
    if template.slots[1].type.kind is not Kind.PIECE or d.words(given[0])[0] != "all":
        return None
    phrase = given[1](d)
    phrase = evolve(phrase, description=phrase.description.narrowed(template.slots[1].type))
    piece = atom(select(d, phrase, singly=True).code)
    return [f"({unit.name} of {piece})", piece]


def _held(d: Discourse, template: Template) -> tuple[str | None, bool]:
    """How many the player has of what a verb counts, and whether it takes them away."""
    unit = template.phrase and unit_of(template.phrase, d.lexicon)
    if isinstance(unit, Counter):
        verbs = d.lexicon.definitions.counter_verbs.items()
        direction, _, is_on_piece = next(key for key, verb in verbs if verb.phrase == template.phrase)
        if is_on_piece:
            return None, False
        return unit.name, direction == "subtract"
    if isinstance(unit, Place) and unit.per_player:
        return f"count of {atom(unit.code)}", True
    place = _destination(d, template)
    return f"count of {place.code}" if place else None, False


def _destination(d: Discourse, template: Template) -> Place | None:
    verb = template.phrase or template.first_verb
    moved = d.lexicon.definitions.first_move(verb) if verb else None
    place = d.lexicon.places.get(moved[1]) if moved else None
    return place if place and place.per_player else None


def _with_arrivals(d: Discourse, template: Template, amount: str, steps: list[Step]) -> list[Step]:
    """Names the pieces that a verb such as `draw` has brought."""
    if not (place := _destination(d, template)) or not (d.refers_back() or _says_other(d)):
        return steps
    before, new = d.fresh("former"), d.fresh("arrival")
    is_plural = amount != "1"
    d.mention(Referent(new, place.holds, is_plural))
    d.arrivals |= {new}
    d.out_of_play |= set() if d.lexicon.is_in_play(place) else {new}
    if any(thing.code != "this" and thing.type != place.holds and not thing.is_plural for thing in d.things[1:2]):
        d.confusable = d.things
    d.pool, d.is_looking = d.things[0] if is_plural else None, False
    arrived = f"{place.code} - {before}"
    return [named(before, f"[] + {place.code}"), *steps, named(new, arrived if is_plural else f"first of ({arrived})")]


def _says_other(d: Discourse) -> bool:
    """In `draw a card, then discard another card`, the second is not the first."""
    words = [token.word for token in (*d.tokens[(d.verb_at or 0) + 2 :], *d.later)]
    return any(
        word in ("another", "other") and any(d.lexicon.grammar.starting(category, following))
        for word, following in pairwise(words)
        for category in ("noun", "adjective")
    )


def _argument(d: Discourse, template: Template, slot: Slot, meaning: Any) -> str:
    match slot.type.kind:
        case Kind.PIECE | Kind.SLOT:
            phrase = evolve(meaning, description=meaning.description.narrowed(slot.type))
            is_only_verb = template.phrase is not None and template.cost >= 0
            return select(d, phrase, _usual(d, template, phrase), singly=not is_only_verb).code
        case Kind.PLAYER:
            return one_at_a_time(d, chosen(d, meaning)).code
        case Kind.SYMBOL if meaning.index in slot.type.members:
            return str(meaning.name)
        case Kind.ZONE if meaning.place.form == "zone":
            return zone_code(d, meaning)
        case Kind.ZONE if meaning.place.form == "zones":
            name = d.fresh("pile")
            d.open(
                Step(f"choose {name} from {meaning.place.code} where it is not exhausted", [], (name,), is_gate=True)
            )
            return name
        case Kind.DESIGN if meaning.design:
            return str(meaning.design)
        case Kind.NUMBER:
            return str(meaning)
    raise Misfit()


def _usual(d: Discourse, template: Template, phrase: NounPhrase) -> Sequence[Place] | None:
    """Where a verb finds its object, if the sentence does not say: where the game's own text picks it."""
    lexicon, description = d.lexicon, phrase.description
    if phrase.how == "top":
        return top_of(d, phrase)
    if template.source:
        return [template.source]
    in_play = lexicon.in_play(description.type) if description.type.kind is Kind.PIECE else []
    sources = lexicon.definitions.sources.get(template.phrase, {}) if template.phrase else {}
    places = [lexicon.place_of(source) for source in sources.values()]
    if description.owner and in_play and not (description.noun.is_general and description.is_plain):
        return in_play
    if places:
        return places if len(places) == 1 or all(place.per_player for place in places) else []
    moves = lexicon.definitions.calls(template.phrase, 1) if template.phrase else ()
    goals = {str(do.args[-1]) for do in moves if do.phrase.standard and do.phrase.name == "move"}
    return [] if any(place.code in goals for place in in_play) else None


def _through_selector(d: Discourse, template: Template, parse: Parse[Any]) -> list[Step] | None:
    """`Take a resource from the ridge` is `gather 1`, if the game has that, so that hooks on `gather` hear it."""
    selectors = [one for one in d.lexicon.definitions.selectors if one.verb == template.phrase]
    if not selectors or template.slots[0].type.kind is not Kind.PIECE or d.is_price or d.refers_back():
        return None
    phrase: NounPhrase = parse(d.fork_for_trial())
    description = phrase.description
    if phrase.how != "chosen" or not description.is_plain or (phrase.count and phrase.count.kind != "exactly"):
        return None
    first, *others = whereabouts(d, description, _usual(d, template, phrase))
    for selector in selectors:
        is_own = not others and (first.owner is None or first.owner.code == "you")
        if (
            is_own
            and first.place.code == str(selector.source)
            and is_unit(evolve(description.noun, place=None), first.place, d.lexicon)
        ):
            d.things, d.tally = (), None
            return [Step(said(selector.phrase, [atom(amount_of(d, phrase.count))]))]
    return None


def _take_action(
    d: Discourse, template: Template, given: Sequence[Parse[Any] | None], payment: Parse[bool] | None
) -> list[Step]:
    """What the sentence leaves out is chosen as it is in a turn."""
    assert template.action
    action, slots = template.action.action, template.slots
    assert action
    if action.cost and payment is None:
        raise Misfit("this does not say whether its cost is paid", "add `for free`, or `paying its cost`")
    ranges = {name.key: text.value.strip() for name, text in action.choose.items()}
    args: dict[str, str] = {}
    for name in dict.fromkeys((*ranges, *(slot.name for slot in slots))):
        at = next(at for at, slot in enumerate(slots) if slot.name == name)
        parse, source = given[at], _filled(ranges.get(name, ""), args)
        if parse and slots[at].type.kind in (Kind.PIECE, Kind.SLOT):
            later = [
                text for other, text in ranges.items() if other not in args and _filled(text, {name: "it"}) != text
            ]
            args[name] = _ranged(d, slots[at], parse(d), source, [_filled(text, {name: "it"}) for text in later])
        elif parse:
            args[name] = atom(
                amount_of(d, parse(d)) if is_amount(slots[at]) else _argument(d, template, slots[at], parse(d))
            )
        elif source:
            args[name] = d.fresh(name)
            d.open(
                Step(f"choose {args[name]} from {_filled(source, {name: args[name]})}", [], (args[name],), is_gate=True)
            )
        else:
            raise Misfit()
    steps = [Step(line) for line in template.say([args[slot.name] for slot in slots])]
    if action.cost and payment and payment(d):
        return [Step(f"pay {_filled(action.cost.value.strip(), args)}", steps, is_gate=True)]
    return steps


def _filled(exact: str, args: dict[str, str]) -> str:
    return re.sub(r"[\w'-]+", lambda word: args.get(word[0].casefold(), word[0]), " ".join(exact.split()))


def _ranged(d: Discourse, slot: Slot, phrase: NounPhrase, source: str, later: Sequence[str]) -> str:
    """One of an action's choices. Only those are offered after which the next can be made."""
    description = phrase.description.narrowed(slot.type)
    description = evolve(description, tests=tuple(test for test in description.tests if test != "it is not this"))
    for choices in later:
        if " where " not in choices:
            description = description.testing(f"any of {atom(choices)}")
    value = d.lexicon.value(source) if source else None
    usual = [d.lexicon.place_of(value)] if value else None
    if source and not value and not description.locations:
        description = evolve(description, locations=(Location(Place(source, slot.type, "list")),))
    elif source and slot.type.kind is Kind.SLOT:
        description = description.testing(f"it is in {atom(source)}")
    if phrase.how == "top":
        usual, description = top_of(d, phrase), phrase.description
    return atom(select(d, evolve(phrase, description=description), usual, singly=True).code)
