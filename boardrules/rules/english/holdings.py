"""Bounds, and what players have: `at least 3`, `3 or more red gems`, `more points than you`, `the most cards`."""

import re
from functools import partial
from typing import Any

from attrs import evolve

from boardrules.rules.english.amounts import FEWER, attribute_of, measured, quantity_of
from boardrules.rules.english.counter_verbs import Goods, own_cell
from boardrules.rules.english.descriptions import (
    Description,
    Location,
    other,
    source_of,
    zone_code,
)
from boardrules.rules.english.discourse import Discourse, Players
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.lexicon import Noun, Place, Quantity
from boardrules.rules.english.players import Group, Predicate
from boardrules.rules.english.steps import atom
from boardrules.rules.english.tokens import stems

rule, word = ENGLISH.rule, ENGLISH.word

_GREATER = "(more | greater | higher | above)"
_LESSER = "(fewer | less | lower | below)"
_HAVE = "[currently | still] (have~ | hold~ | control~ | own~)"


def _bound(sign: str, d: Discourse, amount: Parse[str], _: object = None) -> str:
    return f"{sign} {atom(amount(d))}"


for _sign, _patterns in {
    ">=": (
        "at least {amount}",
        f"{{number}} [{{counter}}] or {_GREATER}",
        "{number} +",
        "no (fewer | less) than {amount}",
    ),
    "<=": ("(at most | up to | no more than) {amount}", f"{{number}} [{{counter}}] or {_LESSER}"),
    ">": (f"({_GREATER} than | over | above) {{amount}}",),
    "<": (f"({_LESSER} than | under | below) {{amount}}",),
    "=": ("[exactly | only | just] {number}", "equal to {amount}"),
}.items():
    rule("bound", *_patterns)(partial(_bound, _sign))
rule("bound", "(less than or equal to | equal to or less than) {amount}")(partial(_bound, "<="))
rule("bound", "(greater than or equal to | equal to or greater than) {amount}")(partial(_bound, ">="))


@rule("bound", "[up to | exactly] {number} [{counter}] {comparison} than {definite}", cost=-1)
def _relative_price(d: Discourse, number: Parse[str], _: object, sign: Parse[str], other: Parse[Any]) -> str:
    """`costing up to 2 more than it`"""
    before = [token.word for token in d.tokens[: number.start] if token.word not in ("up", "to", "exactly")]
    is_limit = d.tokens[number.start - 1].word == "to"
    if not before or "cost" not in stems(before[-1]) or (is_limit and sign(d) == "<"):
        raise Misfit()
    price = attribute_of(d.lexicon.price(), other(d))
    limit = f"({price}) {'+' if sign(d) == '>' else '-'} {number(d)}"
    if other(d).code != "this":
        limit = f"if {atom(other(d).code)} is nothing then 0 - 1 else {limit}"
    return f"{'<=' if is_limit else '='} ({limit})"


word("comparison", "more", ">")
word("comparison", FEWER, "<")
word("or more", f"or {_GREATER}", ">=")
word("or more", f"or {_LESSER}", "<=")
word("some", "(a | an | any | another)", "> 0")
word("some", "(no | not any)", "= 0")


def at_least(d: Discourse, bound: Parse[str]) -> str:
    """Whoever has four has three."""
    found = bound(d)
    is_bare = len(words := d.words(bound)) == 1 and words[0] not in ("0", "zero", "no")
    return f">{found}" if is_bare and found.startswith("=") else found


def _count(d: Discourse, measure: Parse[str], player: str) -> str:
    with d.where(they=Players(player) if player != d.you else d.they):
        return atom(measured(d, measure, Players(player)))


@rule("holding", "{bound} {measure}", "{some} {measure} [left]")
def _bounded(d: Discourse, bound: Parse[str], measure: Parse[str]) -> Predicate:
    if d.words(bound) == ["another"]:
        raise Misfit()
    limit = bound(d) if {"left", "remaining"} & set(d.words(measure)) else at_least(d, bound)

    def test(player: str) -> str:
        d.last_counted = (player, _count(d, measure, player))
        return f"{d.last_counted[1]} {limit}"

    return test


@rule("holding", "{bound}", cost=5)
def _of_the_same(d: Discourse, bound: Parse[str]) -> Predicate:
    """`If you have 3 gems, ... If you have 5 or more, ...`"""

    def test(player: str) -> str:
        if not d.last_counted or d.last_counted[0] != player:
            raise Misfit("this does not say of what", "name it after the number")
        return f"{d.last_counted[1]} {at_least(d, bound)}"

    return test


@rule("holding", "another {description}")
def _has_another(d: Discourse, description: Parse[Description]) -> Predicate:
    def measure(d: Discourse) -> str:
        return f"count of {atom(source_of(d, other(d)(description(d))))}"

    return lambda player: f"{_count(d, Parse(measure, (), description.start, description.end), player)} > 0"


@rule("holding", "none [left]")
def _has_none(d: Discourse) -> Predicate:
    """`Gain a gem if you have none.`"""
    if not isinstance(goods := d.goods, Goods) or len(goods.kinds) > 1:
        raise Misfit("this does not say of what", "write `no` and the noun")
    return lambda player: f"{atom(own_cell(d, goods.counter, ''.join(goods.kinds), player).code)} = 0"


@rule("measure", "(type~ | kind~ | colour~ | color~) of {family} [that] you have {bound} of")
@rule("measure", "(type~ | kind~ | colour~ | color~) of {family} (of | in) which you have {bound}")
def _kinds_with_so_many(d: Discourse, family: Parse[Quantity], bound: Parse[str]) -> str:
    quantity, kind = family(d), d.fresh("kind")
    held = atom(quantity_of(quantity, Players(d.you), kind))
    return f"count of ({kind} in every {quantity.kinds} where {held} {at_least(d, bound)})"


@rule("holding", "{bound} {measure} (left | remaining)")
def _left(d: Discourse, bound: Parse[str], measure: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, measure, player)} {bound(d)}"


@rule("holding", "{number} {measure} {or more}")
def _bounded_after(d: Discourse, number: Parse[str], measure: Parse[str], sign: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, measure, player)} {sign(d)} {number(d)}"


@rule("holding", "{number} {measure} {or more} {qualifiers}", cost=1)
def _split(d: Discourse, *_: object) -> Predicate:
    raise Misfit("the place comes too late", "put `or more` or `or fewer` straight after the number")


@rule("holding", "(a | an) {measure} of {bound}")
def _of_so_much(d: Discourse, measure: Parse[str], bound: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, measure, player)} {bound(d)}"


@rule("holding", "[the] {extreme} {measure} [, or (be~ | ) tied [for (it | the {extreme})] | , including ties]")
def _the_most(d: Discourse, extreme: Parse[str], measure: Parse[str], _: object = None) -> Predicate:
    rivals, other, sign = d.rivals, d.fresh("other"), ">" if extreme(d) == "most" else "<"
    return lambda player: (
        f"none of ({other} in {rivals} where {_count(d, measure, other)} {sign} {_count(d, measure, player)})"
    )


@rule("holding", "{comparison} {measure} than {group} [do~ | have~]")
def _more_than(d: Discourse, sign: Parse[str], measure: Parse[str], others: Parse[Group]) -> Predicate:
    return _compared(d, sign(d), measure, others)


@rule("holding", "[at least] as (many | much) {measure} as {group} [do~ | have~]")
def _as_many_as(d: Discourse, measure: Parse[str], others: Parse[Group]) -> Predicate:
    return _compared(d, ">=", measure, others)


def _compared(d: Discourse, sign: str, measure: Parse[str], others: Parse[Group]) -> Predicate:
    if is_of_the_rest := bool({"other", "else"} & set(d.words(others))):
        with d.where(they=None):
            group = others(d)
    else:
        group = others(d)
    if d.words(others)[0] in ("any", "anyone", "anybody"):
        group = evolve(group, meant="each")

    def compare(player: str) -> str:
        code = group.code.replace("opponents", "players", 1) if is_of_the_rest and player != "you" else group.code
        among = group if group.meant == "one" else evolve(group, code=f"{atom(code)} - {atom(player)}")
        return for_group(d, among, lambda other: f"{_count(d, measure, player)} {sign} {_count(d, measure, other)}")

    return compare


@rule("holding", "{comparison} {measure} than {measure}")
def _more_of_one(d: Discourse, sign: Parse[str], one: Parse[str], other: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, one, player)} {sign(d)} {_count(d, other, player)}"


@rule(
    "holding",
    "({bound} | a | an) [{enumeration}] {family} of (each | every) (type | kind | colour | color | {enumeration})",
)
@rule("holding", "{bound} of (each | every) [{enumeration}] {family} [type | colour | color]")
def _of_each_kind(
    d: Discourse, bound: Parse[str] | None, _: object, family: Parse[Quantity], __: object = None
) -> Predicate:
    quantity, kind, limit = family(d), d.fresh("kind"), at_least(d, bound) if bound else "> 0"
    return lambda player: (
        f"all of ({kind} in every {quantity.kinds} where {atom(quantity_of(quantity, Players(player), kind))} {limit})"
    )


@rule("holding", "the {marker}")
@rule("player predicate", "be~ the {marker}")
def _has_marker(d: Discourse, marker: Parse[str]) -> Predicate:
    return lambda player: f"{atom(marker(d))} is {atom(player)}"


@rule("holding", "the {measure}", cost=2)
def _has_the(d: Discourse, measure: Parse[str]) -> Predicate:
    return lambda player: f"{_count(d, measure, player)} > 0"


@rule("holding", "(a | an) {fullness} {place}")
def _has_place(d: Discourse, state: Parse[str], place: Parse[Place]) -> Predicate:
    return lambda player: state_of(d, Location(place(d), Players(player)), state(d))


word("fullness", "empty", "empty")
word("fullness", "full", "full")


def _joined(operator: str, d: Discourse, first: Parse[Predicate], rest: Parse[Predicate]) -> Predicate:
    one, other = first(d), rest(d)
    is_denied = operator == "or" and d.words(first)[0] == "no" and d.words(rest)[0] != "no"
    if is_denied:
        raise Misfit()
    kinds = [words[1] for words in (d.words(first), d.words(rest)) if words[1:]]
    is_shortened = len(d.words(first)) == 2 < len(d.words(rest)) and d.words(rest)[2] not in ("and", "or", ",")
    if is_shortened and all(any(d.lexicon.grammar.starting("symbol", kind)) for kind in kinds):
        raise Misfit("the first of these has no noun", "write the noun after each")
    return lambda player: connected(one(player), operator, other(player))


def connected(first: str, operator: str, rest: str) -> str:
    outermost = rest
    while (shorter := re.sub(r"\([^()]*\)", "", outermost)) != outermost:
        outermost = shorter
    if ("or" if operator == "and" else "and") in outermost.split():
        raise Misfit("`and` with `or` has two readings", "ask in two steps, as in `If ..., if ... or ..., ...`")
    return f"{atom(first)} {operator} {atom(rest)}"


ENGLISH.same("holdings", "{holding}")
rule("holdings", "[both] {holding} (and | , | , and) {holdings}", cost=1)(partial(_joined, "and"))
rule("holdings", "[either] {holding} or {holdings}", cost=1)(partial(_joined, "or"))
ENGLISH.same("player predicate", f"{_HAVE} {{holdings}}", "be~ tied for {holding}")
ENGLISH.same("relative", "(with | holding | controlling) {holdings}", "(who | that) {player predicate}")


@rule("player predicate", f"do~ not {_HAVE} {{holdings}}")
@rule("relative", "without {holdings}")
def _lacking(d: Discourse, holding: Parse[Predicate]) -> Predicate:
    found = holding(d)
    return lambda player: f"not {atom(found(player))}"


def for_group(d: Discourse, group: Group, predicate: Predicate) -> str:
    if group.meant == "one":
        return predicate(group.code)
    name = d.fresh("one")
    quantifier = "all" if group.meant in ("each", "all") else "any"
    return f"{quantifier} of ({name} in {atom(group.code)} where {predicate(name)})"


def state_of(d: Discourse, location: Location, state: str) -> str:
    place, code = location.place, zone_code(d, location)
    if location.owner and location.owner.is_plural:
        raise Misfit()
    if state == "empty":
        return f"{atom(source_of(d, Description(Noun(place.holds)), [location]))} is empty"
    if limit := d.lexicon.limit_of(place):
        return f"(count of {code}) >= {atom(quantity_of(limit, location.owner or Players(d.holder)))}"
    if place.form == "zone" and place.kind in ("row", "grid"):
        return f"{atom(code)} is full"
    return f"all of {atom(d.lexicon.slots_in(place, code))} where it is full"
