"""A verb phrase with its `for each`, `twice`, `if` or `unless`, and several of those joined by `and`."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TypeAlias

from attrs import evolve

from boardrules.rules.english.amounts import Count, amount_of
from boardrules.rules.english.discourse import Discourse, Scaling
from boardrules.rules.english.grammar import ENGLISH, Doubt, Edit, Misfit, Parse
from boardrules.rules.english.steps import Step, atom, bought, extend, uses
from boardrules.rules.english.tokens import is_third_person

rule = ENGLISH.rule
Steps: TypeAlias = Parse[list[Step]]

AND = "([,] and [also] | [,] plus)"

ENGLISH.word("repetition", "twice", Count("exactly", "2"))
ENGLISH.word("repetition", "up to twice", Count("up to", "2"))
ENGLISH.same("repetition", "{count} times")


def verb_phrase(
    d: Discourse, verb: Steps, scaling: Parse[Scaling] | None = None, times: Parse[Count] | None = None
) -> list[Step]:
    assert verb.verb_at is not None
    word = d.tokens[verb.verb_at].word
    is_gapped = verb.verb_at != verb.start
    if (is_gapped and verb.verb_at != d.verb_at) or not _agrees(word, d.third_person):
        raise Misfit()
    check_order(d, verb, scaling)
    _check_chooser(d, verb)
    d.verb_at, repeats = verb.verb_at, list[str]()

    def read() -> list[Step]:
        d.scaling = scaling(d) if scaling else None
        count = None
        if times:
            with d.where(scaling=None):
                count = amount_of(d, times(d))
        is_multiplied = bool(d.scaling and d.scaling.times)
        is_afresh = is_multiplied or (times and "random" in d.words(verb))
        steps = d.clause(partial(verb, d)) if is_afresh else verb(d)
        if scaling and is_multiplied and not d.scaling:
            _check_chance(d, verb, scaling, steps)
        if left := d.scaling:
            if not left.times:
                raise Misfit("this verb has no amount to set", "write `for each` in its place")
            repeats.append(amount_of(d, Count("exactly", "1")))
        for each in filter(None, (*repeats, count)):
            steps = [Step(f"repeat {each} times", steps)]
        return steps

    steps = d.clause(read, verb)
    for step in steps:
        step.guards = d.guarded
    d.guarded = False
    return steps


rule("core", "[immediately | also] {verb phrase} [[,] {scalings}] [{repetition}] [too | as well | again]")(verb_phrase)


def _agrees(verb: str, third_person: bool | None) -> bool:
    if third_person is None or not verb.isalpha():
        return True
    return is_third_person(verb) == third_person and not (verb.endswith(("ing", "ed")) and len(verb) > 5)


def check_order(d: Discourse, verb: Steps, tail: Parse[object] | None) -> None:
    """What follows a verb phrase is worked out first, so it cannot be about what that has yet to choose."""
    picks = {"a", "an", "target", "another", "each", "top"} & set(d.words(verb)[1:])
    if (
        tail
        and picks
        and {"it", "its"} & set(d.words(tail))
        and "it" not in d.words(verb)
        and not (d.things and len(d.words(verb)) <= 4)
    ):
        raise Misfit("`it` has not been chosen yet", "start with a sentence such as `Choose a card.`")


def _check_chance(d: Discourse, verb: Steps, scaling: Parse[Scaling], steps: list[Step]) -> None:
    """`Deal 1 damage to a random unit for each gem` is one unit in some games, and one for each gem in others."""
    words = d.words(verb)
    if "random" not in words or not any(" a random one of " in step.text for step in steps):
        return
    what, each = (d.written(part.start, part.end) for part in (verb, scaling))
    edits = [Edit(verb.start, scaling.end, f"{each}, {what[0].lower()}{what[1:]}")]
    for at in (at for at, word in enumerate(words) if word in ("to", "from", "on")):
        start, target = d.written(verb.start, verb.start + at), d.written(verb.start + at, verb.end)
        edits.append(Edit(verb.start, scaling.end, f"{start} {each} {target}"))
        picked, pronoun = target.partition(" ")[2], "it" if {"opponent", "player"}.isdisjoint(words) else "them"
        edits.append(
            Edit(verb.start, scaling.end, f"choose {picked}, then {start.lower()} {words[at]} {pronoun} {each}")
        )
    raise Doubt("chance could pick afresh for each, or once for all", "write the one that you mean", edits=edits)


def _check_chooser(d: Discourse, verb: Steps) -> None:
    if ("their" if d.you == "you" else "your", "choice") in pairwise(d.words(verb)):
        help = "make the one who chooses the subject, as in `Choose a card ...` or `That player gives you ...`"
        raise Misfit("the player who does a thing makes its choices", help)


ENGLISH.same("predicate", "{core}")


@rule("predicate", "{core} [,] if (able | possible | (you | they) can)")
def _if_able(d: Discourse, core: Steps) -> list[Step]:
    """It is done in full or not at all, and nothing depends on it."""
    with d.where(is_price=True):
        return [evolve(step, guards=False) for step in core(d)]


def conditional(
    d: Discourse, test: str, then: Callable[[], list[Step]], otherwise: Callable[[], list[Step]] | None = None
) -> list[Step]:
    pool, things = d.pool, d.things
    steps = [Step(f"if {test}", then(), is_gate=d.is_price and not otherwise)]
    if otherwise:
        d.things = things
        steps.append(Step("else", otherwise()))
    if pool and d.pool != pool:
        d.pool = None
    return steps


@rule("predicate", "{core} [,] [only] if {condition}")
def _if_after(d: Discourse, core: Steps, condition: Parse[str]) -> list[Step]:
    check_order(d, core, condition)
    if d.words(condition)[-1] == "none":
        core(trial := d.fork())
        d.goods = trial.goods
    return conditional(d, condition(d), partial(core, d))


@rule("predicate", "{core} [,] unless {condition}")
def _unless(d: Discourse, core: Steps, condition: Parse[str]) -> list[Step]:
    check_order(d, core, condition)
    return conditional(d, f"not {atom(condition(d))}", partial(core, d))


@rule("predicate", "{core} [,] unless (you | they) {conjunction}")
def _unless_paid(d: Discourse, core: Steps, price: Steps) -> list[Step]:
    if (d.tokens[price.start - 1].word == "you") != (d.you == "you"):
        raise Misfit()
    with d.where(is_price=True, third_person=False):
        paid = price(d)
    return [*optional(paid), Step("else", core(d))]


@rule("predicate", "{core} and {core} if {condition}")
def _both_if(d: Discourse, first: Steps, second: Steps, condition: Parse[str]) -> list[Step]:
    """As good a reading as the one in which only the second depends, so the author is asked which is meant."""
    return conditional(d, condition(d), partial(joined, d, first, second))


def verb_of(d: Discourse, core: Steps) -> tuple[str, bool]:
    """The verb of a `core`, and whether it is left out there."""
    verb = core.parts[0]
    assert verb
    assert verb.verb_at is not None
    return d.tokens[verb.verb_at].word, verb.verb_at != verb.start


@rule("predicate", "{core} and {core} if {condition}", cost=-1)
def _both_objects_if(d: Discourse, first: Steps, second: Steps, condition: Parse[str]) -> list[Step]:
    if not verb_of(d, second)[1]:
        raise Misfit()
    return _both_if(d, first, second, condition)


@rule("predicate", "{verb phrase} and {verb phrase} {scalings}", cost=-1)
def _both_objects_for_each(d: Discourse, first: Steps, second: Steps, scaling: Parse[Scaling]) -> list[Step]:
    """`Gain 1 coin and 1 applause for each act.`"""
    one, other = (d.words(verb)[-1].removesuffix("s") for verb in (first, second))
    if second.verb_at == second.start or one == other or len(d.words(second)) == 1 or "more" in d.words(second):
        raise Misfit()
    return [*verb_phrase(d, first, scaling), *verb_phrase(d, second, scaling)]


@rule("predicate", "{core} [,] or {core} [instead] [,] if {condition} [instead]", cost=-1)
def _or_else_if(d: Discourse, usual: Steps, special: Steps, condition: Parse[str]) -> list[Step]:
    """`Gain 2 points, or 4 if you have rested.`"""
    if verb_of(d, usual)[0] != verb_of(d, special)[0]:
        raise Misfit()
    return replaced(d, usual, condition, special)


def replaced(d: Discourse, usual: Steps, condition: Parse[str], special: Steps) -> list[Step]:
    """What the usual effect is aimed at is chosen first, if the condition or the other effect is about that."""
    is_for_each = re.search(r"\b(?:per|for each|for every)\b", " ".join(d.words(usual)))
    if is_for_each and {"each", "every", "per", "apiece"}.isdisjoint(d.words(special)):
        raise Misfit("the second amount could be for each, or in all", "write `If ..., ... . Otherwise, ...`")
    if "may" in d.words(special)[:2]:
        raise Misfit("nothing is said to happen if they decline", "write `If ..., either ... or ... . Otherwise, ...`")
    otherwise = usual(d)
    noun, test = d.noun, condition(d)
    # A bare number in the other effect counts what the usual one did, and not what the condition spoke of.
    d.noun = noun or d.noun
    steps = [Step(f"if {test}", special(d))]
    choice = otherwise[0]
    if len(otherwise) == 1 and choice.is_gate and choice.gives and uses(steps, choice.gives[0]):
        return [evolve(choice, body=[*steps, Step("else", choice.body)])]
    return [*steps, Step("else", otherwise)]


def joined(d: Discourse, first: Steps, rest: Steps) -> list[Step]:
    steps, more = first(d), rest(d)
    if len(steps) == len(more) == 1 and steps[0].text.startswith("pay ") and more[0].text.startswith("pay "):
        return [evolve(more[0], text=f"pay ({steps[0].text[4:]}) + ({more[0].text[4:]})")]
    if d.is_price and bought(more) is not more:
        if bought(steps) is not steps:
            return _both_paid(steps, more)
    elif d.is_price:
        bought(steps).extend(more)
        return steps
    extend(steps, more)
    return steps


def _both_paid(first: list[Step], second: list[Step]) -> list[Step]:
    """Nothing is paid unless all can be: a choice is made first, and a `pay` comes before anything is given up."""
    one, other = sorted((first, second), key=lambda steps: steps[0].text.startswith("pay "))
    if all(len(steps) == 1 and steps[0].gives and bought(steps) is steps[0].body for steps in (one, other)):
        head, _, source = other[0].text.partition(" from ")
        other[0].text = f"{head} from {atom(source)} - {one[0].gives[0]}"
        other[0].body, one[0].body = [*(one[0].body or []), *(other[0].body or [])], other
        return one
    if len(one) > 1 or len(other) > 1 or not other[0].text.startswith("pay ") or bought(one) is not one[0].body:
        raise Misfit("these cannot be paid as one price", "ask for one of them, or use two counters")
    other[0].body, one[0].body = [*(one[0].body or []), *(other[0].body or [])], other
    return [Step(f"if {atom(other[0].text[4:])} is affordable", one, is_gate=True)]


ENGLISH.same("conjunction", "{predicate}")
rule("conjunction", f"{{predicate}} {AND} {{conjunction}}")(joined)
rule("conjunction", "{predicate} , {conjunction}", cost=1)(joined)


def optional(steps: list[Step]) -> list[Step]:
    """A choice of one thing is declined in the same decision, and its name stays in reach."""
    if len(steps) == 1 and steps[0].is_gate and steps[0].text.startswith("choose ") and not steps[0].is_fork:
        return [evolve(steps[0], text=f"may {steps[0].text}", guards=False)]
    return [Step("may", steps)]
