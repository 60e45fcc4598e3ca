"""Standing changes to a game's values: `your hand limit is increased by 2`, `your other units get +1 power`."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from attrs import evolve, frozen

from boardrules.effects.phrases import Slot
from boardrules.rules.english.amounts import FEWER, MORE
from boardrules.rules.english.descriptions import Location
from boardrules.rules.english.discourse import Discourse, Referent, Scaling
from boardrules.rules.english.durations import lasting
from boardrules.rules.english.events import Event, heard_piece
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.hooks import hook
from boardrules.rules.english.lexicon import Attribute, Noun, Quantity, fits
from boardrules.rules.english.noun_phrases import NounPhrase, known
from boardrules.rules.english.players import Group, chosen
from boardrules.rules.english.selection import select
from boardrules.rules.english.steps import Step, atom, named, walk
from boardrules.rules.english.tokens import Token, stems
from boardrules.rules.loader.nodes import plain

rule, word = ENGLISH.rule, ENGLISH.word

Adjustment: TypeAlias = tuple[str, str]
"""Such as `add`, and how much."""


@frozen
class Change:
    value: Event
    adjustment: Adjustment


def _of_players(d: Discourse, quantity: Quantity, group: Group | None) -> Event:
    if not quantity.is_modifiable:
        raise Misfit(f"`{quantity.code}` is not one of the game's `values`", "gain or lose it, as an effect")
    return for_players(d, Event(quantity.code), group)


def for_players(d: Discourse, value: Event, group: Group | None) -> Event:
    if group and group.meant == "some" and d.can_choose:
        group = Group(chosen(d, group).code, "one")
    if group is None or group.code == "you":
        return evolve(value, whose="")
    whose = {"opponents": "an opponent's ", "first of opponents": "an opponent's ", "each player": "anyone's "}
    if group.code in whose:
        return evolve(value, whose=whose[group.code])
    test = f"that player is {'' if group.meant == 'one' else 'in '}{atom(group.code)}"
    return evolve(value, whose="anyone's ", tests=(*value.tests, test))


def _of_pieces(d: Discourse, attributes: Sequence[Attribute], phrase: NounPhrase) -> list[Event]:
    for attribute in attributes:
        if any(plain(name) == attribute.name for name in d.lexicon.counters):
            raise Misfit(f"`{attribute.name}` is a counter", "put it on a piece, or remove it from one")
    about = attributes[0].about
    _, written, tests = heard_piece(d, phrase, Slot("piece", about), moves=False)
    is_shared = d.lexicon.is_owned(about) or not written.startswith("<")
    return [Event(f"{one.name} of {written}", tests=tuple(tests), whose="anyone's " * is_shared) for one in attributes]


@rule("valued", "[your | the | {group} 's] [maximum] {quantity}")
def _quantity(d: Discourse, group: Parse[Group] | None, quantity: Parse[Quantity]) -> Event:
    return _of_players(d, quantity(d), group(d) if group else None)


@rule("valued", "[the] {attribute} of {pieces}")
def _attribute(d: Discourse, attribute: Parse[Attribute], pieces: Parse[NounPhrase]) -> Event:
    return _of_pieces(d, [attribute(d)], pieces(d))[0]


@rule("valued", "{pieces} 's {attribute}")
def _their_attribute(d: Discourse, pieces: Parse[NounPhrase], attribute: Parse[Attribute]) -> Event:
    return _attribute(d, attribute, pieces)


@rule("valued", "{its} {attribute}")
def _its_attribute(d: Discourse, thing: Parse[Referent], attribute: Parse[Attribute]) -> Event:
    return _of_pieces(d, [attribute(d)], known(thing(d)))[0]


def _adjustment(how: str, d: Discourse, amount: Parse[str], _: object = None) -> Adjustment:
    return how, amount(d)


for _category, _how, _pattern in (
    ("signed", "add", "+ {number}"),
    ("signed", "subtract", "- {number}"),
    ("more", "add", f"({{number}}) [{{counter}}] ({MORE} | higher | greater | larger)"),
    ("more", "subtract", f"{{number}} [{{counter}}] ({FEWER} | lower | smaller)"),
    ("new value", "add", "(be~ (increased | raised) | increase~ | go~ up) by {amount} [{unit}]"),
    ("new value", "subtract", "(be~ (reduced | decreased | lowered) | decrease~ | go~ down) by {amount} [{unit}]"),
    ("new value", "set to", "(be~ [now | equal to | (set | increased | reduced) to] | become~) {amount} [{unit}]"),
):
    rule(_category, _pattern)(partial(_adjustment, _how))
word("more", f"an {MORE}", ("add", "1"))
word("new value", "be~ doubled", ("multiply by", "2"))
ENGLISH.same("new value", "be~ {more}", "be~ {signed}")
ENGLISH.same("signed", "{more}")


@rule("change", "{valued} {new value} [instead of {number}]")
def _is(d: Discourse, value: Parse[Event], adjustment: Parse[Adjustment], _: object) -> list[Change]:
    return [Change(value(d), adjustment(d))]


@rule("change", "{change verb} {valued} by {amount} [{unit}]")
def _increase(d: Discourse, sign: Parse[str], value: Parse[Event], amount: Parse[str], _: object) -> list[Change]:
    return [Change(value(d), ("add" if sign(d) == "+" else "subtract", amount(d)))]


@rule("change", "(set | reduce | increase | change) {valued} to {amount}")
def _set(d: Discourse, value: Parse[Event], amount: Parse[str]) -> list[Change]:
    return [Change(value(d), ("set to", amount(d)))]


rule("change", "double {valued}")(lambda d, value: [Change(value(d), ("multiply by", "2"))])


@rule("change", "[{group} (have~ | get~)] {signed} [to] [your | their] {quantity}")
def _bonus(
    d: Discourse, group: Parse[Group] | None, adjustment: Parse[Adjustment], name: Parse[Quantity]
) -> list[Change]:
    return [Change(_of_players(d, name(d), group(d) if group else None), adjustment(d))]


@rule("change", "{group} have~ (a | an) {quantity} of {amount}")
def _has_value(d: Discourse, group: Parse[Group], quantity: Parse[Quantity], amount: Parse[str]) -> list[Change]:
    return [Change(_of_players(d, quantity(d), group(d)), ("set to", amount(d)))]


@rule("boosts", "{signed} [to] [its | their] {attribute} [(and | ,) {boosts}]")
def _boosts(
    d: Discourse,
    change: Parse[Adjustment],
    name: Parse[Attribute],
    rest: Parse[list[tuple[Attribute, Adjustment]]] | None,
) -> list[tuple[Attribute, Adjustment]]:
    return [(name(d), change(d)), *(rest(d) if rest else ())]


@rule("boosts", "{signed} {attribute} and {attribute}")
def _same_boost(
    d: Discourse, change: Parse[Adjustment], *names: Parse[Attribute]
) -> list[tuple[Attribute, Adjustment]]:
    return [(name(d), change(d)) for name in names]


@rule("boosts", "{signed} / {signed}")
def _paired(d: Discourse, *changes: Parse[Adjustment]) -> list[tuple[Attribute, Adjustment]]:
    """`+1/+2` is for the two values that a game declares about a piece, in their order."""
    attributes = [attribute for attribute in d.lexicon.attributes if attribute.is_modifiable]
    if len(attributes) != 2 or attributes[0].about != attributes[1].about:
        raise Misfit("this game has no one pair of values", "name each, as in `+1 power`")
    return [(attribute, change(d)) for attribute, change in zip(attributes, changes, strict=True)]


@rule("change", "{pieces} [each] (get~ | have~ | gain~) {boosts}", "give {pieces} {boosts}")
def _boosted(
    d: Discourse, pieces: Parse[NounPhrase], boosts: Parse[list[tuple[Attribute, Adjustment]]]
) -> list[Change]:
    found, phrase = boosts(d), pieces(d)
    is_several = phrase.how in ("all", "bare") or bool(phrase.known and phrase.known.is_plural)
    if is_several and _is_given_now(d, d.tokens[pieces.end : boosts.start]):
        described = phrase.description.narrowed(found[0][0].about)
        in_play = d.lexicon.in_play(described.type) if described.noun.is_general else None
        with d.where(is_standing=True):
            phrase = known(select(d, evolve(phrase, description=described), in_play or None, singly=True))
    values = _of_pieces(d, [attribute for attribute, _ in found], phrase)
    return [Change(value, adjustment) for value, (_, adjustment) in zip(values, found, strict=True)]


def _is_given_now(d: Discourse, tokens: Sequence[Token]) -> bool:
    """What an effect gives goes to the pieces that are there now. What they `have` is so for later ones too."""
    return d.can_choose and not any("have" in stems(token.word) for token in tokens)


@rule("change", "{pieces} have~ {number} {attribute}")
def _has_exactly(d: Discourse, pieces: Parse[NounPhrase], number: Parse[str], name: Parse[Attribute]) -> list[Change]:
    return [Change(_attribute(d, name, pieces), ("set to", number(d)))]


def _priced(
    d: Discourse, pieces: Parse[NounPhrase], group: Parse[Group] | None, change: Parse[Adjustment]
) -> list[Change]:
    phrase = pieces(d)
    if d.can_choose and phrase.count and not phrase.description.locations:
        phrase = evolve(phrase, how="all")
    (value,) = _of_pieces(d, [d.lexicon.price()], phrase)
    return [Change(for_players(d, value, group(d) if group else None), change(d))]


@rule("change", "{pieces} [{group} {verb}] cost~ [{group}] {more} [{counter}] [for {group}] [to {verb}] [for {group}]")
def _costs(
    d: Discourse,
    pieces: Parse[NounPhrase],
    buyer: Parse[Group],
    _: object,
    payer: Parse[Group],
    change: Parse[Adjustment],
    *rest: Parse[Group],
) -> list[Change]:
    return _priced(d, pieces, buyer or payer or rest[1] or rest[3], change)


@rule("change", "{group} pay~ {more} [{counter}] (for | to {verb} | (when | whenever) [you | they] {verb}) {pieces}")
def _pays(d: Discourse, group: Parse[Group], change: Parse[Adjustment], *rest: Parse[NounPhrase]) -> list[Change]:
    return _priced(d, rest[-1], group, change)


@rule("change", "{verb} {pieces} cost~ [{group}] {more} [{counter}]")
def _doing_costs(
    d: Discourse, _: object, pieces: Parse[NounPhrase], group: Parse[Group], change: Parse[Adjustment], __: object
) -> list[Change]:
    return _priced(d, pieces, group, change)


ENGLISH.same("capacity", "[up to] {more}")
rule("capacity", "[up to] {number}")(partial(_adjustment, "set to"))
_HOLD = "[can | may] (hold~ | carry~ | keep~ | store~ | fit~)"


@rule("change", f"{{location}} {_HOLD} {{capacity}} [{{noun}}]")
def _holds(d: Discourse, location: Parse[Location], change: Parse[Adjustment], _: object) -> list[Change]:
    """A zone's limit is the value that is named after it, such as `hand limit`."""
    found = location(d)
    if not (limit := d.lexicon.limit_of(found.place)):
        raise Misfit(f"this game has no `{found.place.code} limit`", "declare that under `values`")
    group = Group(found.owner.code, "each" if found.owner.is_plural else "one") if found.owner else None
    return [Change(_of_players(d, limit, group), change(d))]


@rule("change", f"{{group}} {_HOLD} {{capacity}} {{noun}} [in {{location}}]", cost=1)
def _may_hold(
    d: Discourse, group: Parse[Group], change: Parse[Adjustment], noun: Parse[Noun], at: Parse[Location] | None
) -> list[Change]:
    places = [at(d).place] if at else d.lexicon.held(noun(d).type)
    limits = [limit for place in places if fits(place.holds, noun(d).type) and (limit := d.lexicon.limit_of(place))]
    if len(limits) != 1 or (not at and d.tokens[change.start - 1].word == "keep"):
        raise Misfit()
    return [Change(_of_players(d, limits[0], group(d)), change(d))]


rule("floor", "[,] (to | with | down to) a minimum of {number} [{unit}]", ", (minimum | min) [of] {number} [{unit}]")(
    partial(_adjustment, "at least")
)
rule("floor", "[,] but (not | never | no) (less than | below | lower than) {number} [{unit}]")(
    partial(_adjustment, "at least")
)
rule("floor", "[,] (to | up to) a maximum of {number} [{unit}]", cost=1)(partial(_adjustment, "at most"))


@rule("standing", "{change} [{scalings}] [{floor}]")
def _modifiers(
    d: Discourse, change: Parse[list[Change]], scaling: Parse[Scaling] | None, floor: Parse[Adjustment] | None
) -> list[Step]:
    changes, steps = change(d), list[Step]()
    with d.without_choices():
        tail = scaling(d) if scaling else None
    for each in changes:
        how, amount = each.adjustment
        if tail and not tail.times:
            raise Misfit()
        amount = f"{atom(amount)} * {atom(tail.times)}" if tail and tail.times else amount
        amount = f"lowest of [{amount}, {tail.most}]" if tail and tail.most else amount
        if tail and change.action is _boosted and _is_given_now(d, d.tokens[change.start : change.end]):
            d.open(named(name := d.fresh("amount"), amount))
            amount = name
        for line in (f"{how} {atom(amount)}", *([" ".join(floor(d))] if floor else ())):
            steps.append(hook(d, "modify", each.value, [Step(line)]))
    return d.placed(steps, change)


@rule("clause", "{change} {duration} ({scalings} [{floor}] | {floor})")
def _modifiers_until(
    d: Discourse, change: Parse[list[Change]], duration: Parse[str], scaling: Parse[Scaling], *floors: Parse[Adjustment]
) -> list[Step]:
    return lasting(d, duration(d), partial(_modifiers, d, change, scaling, floors[0] or floors[1]))


@rule("clause", "{change} [{scalings}]", cost=3)
def _for_good(d: Discourse, change: Parse[list[Change]], scaling: Parse[Scaling] | None) -> list[Step]:
    """A change to one piece lasts, if nothing says how long."""
    if d.tokens[0].word in ("when", "whenever") and {"cost", "costs"} & set(d.words(change)):
        raise Misfit("by then it has been paid for", "leave out the trigger, as in `Cards cost your opponents 1 more`")
    steps = lasting(d, "end of game", partial(_modifiers, d, change, scaling, None))
    if any(step.text.startswith("modify") and ("<" in step.text or " of " not in step.text) for step in walk(steps)):
        raise Misfit(
            "this does not say how long it lasts",
            "add `this turn` or `for the rest of the game`, or write it under `text`",
        )
    return steps
