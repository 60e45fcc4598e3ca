"""What a player may choose or pay for: `or`, `may`, prices and `if you do`, and their sequences with `then`."""

from functools import partial
from typing import Any

from attrs import evolve

from boardrules.rules.english.discourse import Discourse
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.predicates import (
    AND,
    Steps,
    joined,
    optional,
    replaced,
    verb_of,
    verb_phrase,
)
from boardrules.rules.english.steps import Step, bought, extend, requirement, walk
from boardrules.rules.english.tokens import stems

rule = ENGLISH.rule

_DETERMINERS = ("a", "an", "each", "all", "your", "their", "the", "this", "another")
THEN = "(, then | then | [,] and then | ; [then])"
IF_DONE = "(. | ; | ,) (if | when) (you | they) do [so] [,]"
_IF_NOT_DONE = "(. | ; | ,) (otherwise | if not | if (you | they) (do | can) not) [,]"


def either(d: Discourse, *options: Steps) -> list[Step]:
    pool, things, found = d.pool, d.things, list[Step]()
    for option in options:
        d.pool, d.things = pool, things
        # Someone who must do one thing or another cannot get off by giving up what they do not have.
        is_forfeit = not stems(d.words(option)[0]).isdisjoint(("give", "discard")) and "or" not in d.words(option)
        is_owed = is_forfeit and not d.is_price and "must" in (token.word for token in d.tokens)
        with d.where(is_price=d.is_price or is_owed):
            steps = option(d)
        if is_owed and (test := requirement(steps)) and test != steps[0].text.removeprefix("if "):
            steps = [Step(f"if {test}", steps)]
        if len(steps) == 1 and steps[0].text == "choose one":
            found += steps[0].body or []
        else:
            label = d.written(option.start, option.end).replace('"', "'")
            found.append(Step(f'"{label}"', steps, is_option=True))
    if d.is_price:
        return [Step("choose one", found, is_gate=True, is_fork=True)]
    d.pool, d.things, d.tally = pool if pool == d.pool else None, things, None
    return [Step("choose one", found)]


@rule("predicate", "{verb phrase} (and | or) {pieces}", cost=4)
def _second_object(d: Discourse, verb: Steps, other: Parse[object]) -> list[Step]:
    """`Deal 1 damage to each unit and each tower.`"""
    last = next((part for part in reversed(verb.parts) if part), None)
    if not last or last.category != "pieces" or last.end != verb.end:
        raise Misfit()
    word = d.words(other)[0]
    if word not in _DETERMINERS and not any(d.lexicon.grammar.starting("proper noun", word)):
        raise Misfit()
    again = evolve(verb, parts=tuple(other if part is last else part for part in verb.parts))
    first, second = (
        Parse(verb_phrase, (verb,), verb.start, verb.end),
        Parse(verb_phrase, (again,), other.start, other.end),
    )
    return either(d, first, second) if d.tokens[verb.end].word == "or" else joined(d, first, second)


ENGLISH.same("options", "{offer}")
rule("options", "[either] {offer} [,] or {options}")(either)
rule("options", "[either] {predicate} , {listed options}", cost=-1)(either)
rule("listed options", "{predicate} [,] or {offer}", "{predicate} , {listed options}")(either)


@rule("options", "{predicate} and {predicate} or {predicate}")
@rule("options", "{predicate} , and {predicate} or {predicate}", cost=-1)
def _and_or(d: Discourse, first: Steps, *options: Steps) -> list[Step]:
    """`A and B or C` has two readings, and the author is asked which is meant. A comma before `and` settles it."""
    return [*first(d), *either(d, *options)]


@rule("options", "{predicate} (and | , and) either {offer} [,] or {options}")
def _and_either(d: Discourse, first: Steps, *options: Steps) -> list[Step]:
    steps = first(d)
    extend(steps, either(d, *options))
    return steps


def paying(d: Discourse, price: Steps, reward: Steps, form: bool | None = False) -> list[Step]:
    if d.is_price:
        raise Misfit()
    if price.start > 1 and d.tokens[price.start - 1].word == "and" and d.tokens[price.start - 2].word != ",":
        raise Misfit("this may be only a part of the price", "write `then` in place of `and`, or ask for one thing")
    if d.you != "you" and [token.word for token in d.tokens[price.end + 2 : price.end + 4]] == ["you", "do"]:
        raise Misfit("it is another player who does this", "write `If they do, they`, or `If they do, you`")
    with d.where(is_price=True):
        steps = price(d)
    _check_done(d, price, steps)
    tally = d.tally
    with d.where(third_person=form):
        gained = reward(d)
    if {"up", "any"} & set(d.words(price)) and tally:
        gained = [Step(f"if {tally} > 0", gained)]
    for block in _ends(steps):
        block.extend(gained)
    return steps


def _check_done(d: Discourse, price: Steps, steps: list[Step]) -> None:
    """`If you do` after something that always happens would seem to be about an earlier `may`."""
    words = [token.word for token in d.tokens]
    if words[price.end + 3 : price.end + 4] != ["do"] or {"may", "can"} & set(words[: price.end]):
        return
    if not any(step.is_gate for step in walk(steps)) and any(step.text.startswith("may") for step in walk(d.steps)):
        raise Misfit("`if you do` is about the sentence just before it", "put it straight after the one with `may`")


def _ends(steps: list[Step]) -> list[list[Step]]:
    """The block that runs once a price is paid, for each way of paying it."""
    fork = next((step for step in walk(steps) if step.is_fork), None)
    return [bought(option.body or []) for option in fork.body or []] if fork else [bought(steps)]


ENGLISH.same("offer", "{conjunction}")
ENGLISH.same("price", "{conjunction}")
rule("price", "[either] {predicate} or {predicate}", cost=-1)(either)
rule("offer", "{price} (to | in order to) {conjunction}", cost=-1)(paying)


@rule("offer", "{conjunction} by {price}")
def by_paying(d: Discourse, reward: Steps, price: Steps) -> list[Step]:
    form = d.third_person
    with d.where(third_person=None):
        return paying(d, price, reward, form)


ENGLISH.same("sequence", "{options}")
rule("sequence", f"{{options}} {THEN} {{sequence}}")(joined)
_WHO_DOES = "each [other] (player | opponent) who (does | did) [so]"


@rule("sequence", f"{{price}} (to | in order to) {{conjunction}} {THEN} {{sequence}}", cost=-2)
@rule("sequence", f"{{price}} to {{conjunction}} . {{clause}} for {_WHO_DOES}", cost=-2)
@rule("sequence", f"{{price}} to {{conjunction}} {IF_DONE} {{statement}}", cost=-2)
def paying_for_both(d: Discourse, price: Steps, first: Steps, rest: Steps) -> list[Step]:
    return paying(d, price, evolve(first, action=joined, parts=(first, rest)))


rule("sequence", "{price} to {predicate} or {options}", cost=-2)(
    lambda d, price, first, rest: paying(d, price, _one_verb(d, first, rest))
)
rule("sequence", "{price} : {statement}", f"{{price}} {IF_DONE} {{statement}}", cost=-1)(paying)
rule("sequence", f"{{conjunction}} {AND} {{optional}}")(joined)
ENGLISH.same("sequence", "{optional}")
rule("sequence", f"{{price}} . {{clause}} for {_WHO_DOES}", cost=-1)(paying)
rule("sequence", f"{{price}} . for {_WHO_DOES} , {{clause}}", cost=-1)(paying)
rule("sequence", f"{{price}} . {_WHO_DOES} {{sequence}}", cost=-1)(partial(paying, form=True))


def _one_verb(d: Discourse, first: Steps, rest: Steps) -> Steps:
    """In `pay 1 to A or B`, both are bought, unless the second has a price of its own."""
    if "to" in d.words(rest) and d.words(rest)[0] in ("pay", "spend", "discard"):
        raise Misfit()
    return evolve(first, action=either, parts=(first, rest))


@rule("sequence", f"{{price}} [{IF_DONE} {{statement}}] {_IF_NOT_DONE} {{statement}}", cost=2)
def _if_unable(d: Discourse, price: Steps, reward: Steps | None, otherwise: Steps) -> list[Step]:
    steps = paying(d, price, reward or evolve(price, action=lambda _: [], parts=()))
    if len(steps) != 1 or not steps[0].is_gate or steps[0].is_fork or any(step.is_gate for step in steps[0].body or []):
        raise Misfit("nothing here can fail in one plain way", "write `If` and the condition")
    with d.where(third_person=False):
        return [*steps, Step("else", otherwise(d))]


@rule("optional", f"(may | can) [choose to] {{sequence}} [{_IF_NOT_DONE} {{statement}}]")
def _may(d: Discourse, sequence: Steps, otherwise: Steps | None) -> list[Step]:
    pool = d.pool
    with d.where(third_person=False):
        is_price = bool(otherwise) and not {"to", "if", "then", ":"} & set(d.words(sequence))
        with d.where(is_price=d.is_price or is_price):
            steps = optional(sequence(d))
        if pool and d.pool != pool and steps[0].text == "may":
            d.pool = None
        return [*steps, Step("else", otherwise(d))] if otherwise else steps


@rule("optional", f"may {{price}} {_IF_NOT_DONE} {{statement}} {IF_DONE} {{statement}}", cost=-4)
def _may_declined_first(d: Discourse, price: Steps, otherwise: Steps, reward: Steps) -> list[Step]:
    if "may" in d.words(otherwise):
        raise Misfit()
    with d.where(third_person=False):
        return [*optional(paying(d, price, reward)), Step("else", otherwise(d))]


@rule("optional", f"may {{price}} {THEN} {{price}} {IF_DONE} {{statement}} [{_IF_NOT_DONE} {{statement}}]", cost=-3)
def _may_do_both(d: Discourse, first: Steps, second: Steps, reward: Steps, otherwise: Steps | None) -> list[Step]:
    """`You may discard a card, then draw a card. If you do` asks about both."""
    with d.where(third_person=False):
        steps = optional(paying(d, first, evolve(second, action=paying, parts=(second, reward))))
        return [*steps, Step("else", otherwise(d))] if otherwise else steps


_WHO_DOES_NOT = "each [other] (player | opponent) who (does | did) not"
rule("optional", f"may {{sequence}} . {{clause}} for {_WHO_DOES_NOT}")(_may)
rule("optional", f"may {{sequence}} . for {_WHO_DOES_NOT} , {{clause}}")(_may)


@rule("optional", f"may {{sequence}} . {_WHO_DOES_NOT} {{sequence}}")
def _may_or_else(d: Discourse, sequence: Steps, otherwise: Steps) -> list[Step]:
    with d.where(is_price=not {"to", "if", "then", ":"} & set(d.words(sequence))):
        steps = _may(d, sequence, None)
    with d.where(third_person=True):
        return [*steps, Step("else", otherwise(d))]


@rule("optional", "must {sequence}")
def _must(d: Discourse, sequence: Steps) -> list[Step]:
    with d.where(third_person=False):
        return sequence(d)


def has_price(parse: Parse[Any]) -> bool:
    is_paying = parse.action in (paying, paying_for_both, by_paying)
    return is_paying or any(has_price(part) for part in parse.parts if part)


@rule("sequence", "{price} to {core} (. | ;) if {condition} , [you] {core} instead", cost=-2)
def _paying_for_either(d: Discourse, price: Steps, usual: Steps, condition: Parse[str], special: Steps) -> list[Step]:
    """`Spend 2 coins to draw a card. If you have a gem, draw two instead.` The price is paid for either."""
    if verb_of(d, usual)[0] != verb_of(d, special)[0]:
        raise Misfit()
    return paying(d, price, evolve(usual, action=replaced, parts=(usual, condition, special)))
