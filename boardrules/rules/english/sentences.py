"""How verb phrases make sentences: subjects, `and`, `or`, `then`, `may`, prices, `if` and `for each`.

From the tightest: a verb phrase, a predicate (with its `for each` or `if`), a conjunction, options, a sequence, a
clause (with its subject), and a statement.
`may` and a subject reach to the end of their clause, and `if` to the full stop.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias

from attrs import evolve

from boardrules.rules.english.amounts import Count, amount_of
from boardrules.rules.english.descriptions import Description, source_of
from boardrules.rules.english.discourse import Discourse, Players, Referent, Scaling
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.players import Group, chosen
from boardrules.rules.english.steps import Step, atom, bought, extend, uses, walk
from boardrules.rules.english.tokens import BULLET, INDENT, NEW_LINE, is_third_person, stems, tokenize

rule = ENGLISH.rule
Steps: TypeAlias = Parse[list[Step]]

_THEN = "(, then | then | [,] and then | ; [then])"
_AND = "([,] and [also] | [,] plus)"
_IF_DONE = "(. | ; | ,) (if | when) (you | they) do [so] [,]"
_SUBJECTS = ("each", "every", "a", "an", "the", "that", "your", "they", "target")
_OTHERWISE = "(. | ; | ,) (otherwise | else | if not) [,]"
_IF_NOT_DONE = "(. | ; | ,) (otherwise | if not | if (you | they) (do | can) not) [,]"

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
    _check_order(d, verb, scaling)
    _check_chooser(d, verb)
    d.verb_at, repeats = verb.verb_at, list[str]()

    def read() -> list[Step]:
        d.scaling = scaling(d) if scaling else None
        count = None
        if times:
            with d.where(scaling=None):
                count = amount_of(d, times(d))
        is_afresh = (d.scaling and d.scaling.times) or (times and "random" in d.words(verb))
        steps = d.clause(partial(verb, d)) if is_afresh else verb(d)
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


rule("core", "[immediately | also] {verb phrase} [[,] {scalings}] [{repetition}]")(verb_phrase)


def _agrees(verb: str, third_person: bool | None) -> bool:
    if third_person is None or not verb.isalpha():
        return True
    return is_third_person(verb) == third_person and not (verb.endswith(("ing", "ed")) and len(verb) > 5)


def _check_order(d: Discourse, verb: Steps, tail: Parse[object] | None) -> None:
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
    steps = [Step(f"if {test}", then())]
    if otherwise:
        d.things = things
        steps.append(Step("else", otherwise()))
    if pool and d.pool != pool:
        d.pool = None
    return steps


@rule("predicate", "{core} [,] [only] if {condition}")
def _if_after(d: Discourse, core: Steps, condition: Parse[str]) -> list[Step]:
    _check_order(d, core, condition)
    return conditional(d, condition(d), partial(core, d))


@rule("predicate", "{core} [,] unless {condition}")
def _unless(d: Discourse, core: Steps, condition: Parse[str]) -> list[Step]:
    _check_order(d, core, condition)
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
    return conditional(d, condition(d), partial(_joined, d, first, second))


def _verb_of(d: Discourse, core: Steps) -> tuple[str, bool]:
    """The verb of a `core`, and whether it is left out there."""
    verb = core.parts[0]
    assert verb
    assert verb.verb_at is not None
    return d.tokens[verb.verb_at].word, verb.verb_at != verb.start


@rule("predicate", "{core} and {core} if {condition}", cost=-1)
def _both_objects_if(d: Discourse, first: Steps, second: Steps, condition: Parse[str]) -> list[Step]:
    if not _verb_of(d, second)[1]:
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
    if _verb_of(d, usual)[0] != _verb_of(d, special)[0]:
        raise Misfit()
    return _replaced(d, usual, condition, special)


def _replaced(d: Discourse, usual: Steps, condition: Parse[str], special: Steps) -> list[Step]:
    """What the usual effect is aimed at is chosen first, if the condition or the other effect is about that."""
    is_for_each = re.search(r"\b(?:per|for each|for every)\b", " ".join(d.words(usual)))
    if is_for_each and {"each", "every", "per", "apiece"}.isdisjoint(d.words(special)):
        raise Misfit("the second amount could be for each, or in all", "write `If ..., ... . Otherwise, ...`")
    if "may" in d.words(special)[:2]:
        raise Misfit("nothing is said to happen if they decline", "write `If ..., either ... or ... . Otherwise, ...`")
    otherwise = usual(d)
    steps = [Step(f"if {condition(d)}", special(d))]
    choice = otherwise[0]
    if len(otherwise) == 1 and choice.is_gate and choice.gives and uses(steps, choice.gives[0]):
        return [evolve(choice, body=[*steps, Step("else", choice.body)])]
    return [*steps, Step("else", otherwise)]


def _joined(d: Discourse, first: Steps, rest: Steps) -> list[Step]:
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
rule("conjunction", f"{{predicate}} {_AND} {{conjunction}}")(_joined)
rule("conjunction", "{predicate} , {conjunction}", cost=1)(_joined)


def either(d: Discourse, *options: Steps) -> list[Step]:
    pool, things, found = d.pool, d.things, list[Step]()
    for option in options:
        d.pool, d.things = pool, things
        # Someone who must do one thing or another cannot get off by giving up what they do not have.
        is_forfeit = not stems(d.words(option)[0]).isdisjoint(("give", "discard")) and "or" not in d.words(option)
        with d.where(is_price=d.is_price or (is_forfeit and "must" in (token.word for token in d.tokens))):
            steps = option(d)
        if len(steps) == 1 and steps[0].text == "choose one":
            found += steps[0].body or []
        else:
            label = d.written(option.start, option.end).replace('"', "'")
            found.append(Step(f'"{label}"', steps, is_option=True))
    if d.is_price:
        return [Step("choose one", found, is_gate=True, is_fork=True)]
    d.pool, d.things, d.tally = pool if pool == d.pool else None, things, None
    return [Step("choose one", found)]


ENGLISH.same("options", "{offer}")
rule("options", "[either] {offer} [,] or {options}")(either)
rule("options", "[either] {predicate} , {listed options}", cost=-1)(either)
rule("listed options", "{predicate} [,] or {offer}", "{predicate} , {listed options}")(either)


@rule("options", "{predicate} and {predicate} or {predicate}")
def _and_or(d: Discourse, first: Steps, *options: Steps) -> list[Step]:
    """`A and B or C` has two readings, and the author is asked which is meant."""
    return [*first(d), *either(d, *options)]


@rule("options", "{predicate} (and | , and) either {offer} [,] or {options}")
def _and_either(d: Discourse, first: Steps, *options: Steps) -> list[Step]:
    steps = first(d)
    extend(steps, either(d, *options))
    return steps


def _paying(d: Discourse, price: Steps, reward: Steps, form: bool | None = False) -> list[Step]:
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
rule("offer", "{price} (to | in order to) {conjunction}", cost=-1)(_paying)


@rule("offer", "{conjunction} by {price}")
def _by_paying(d: Discourse, reward: Steps, price: Steps) -> list[Step]:
    form = d.third_person
    with d.where(third_person=None):
        return _paying(d, price, reward, form)


ENGLISH.same("sequence", "{options}")
rule("sequence", f"{{options}} {_THEN} {{sequence}}")(_joined)
_WHO_DOES = "each [other] (player | opponent) who (does | did) [so]"


@rule("sequence", f"{{price}} (to | in order to) {{conjunction}} {_THEN} {{sequence}}", cost=-2)
@rule("sequence", f"{{price}} to {{conjunction}} . {{clause}} for {_WHO_DOES}", cost=-2)
@rule("sequence", f"{{price}} to {{conjunction}} {_IF_DONE} {{statement}}", cost=-2)
def _paying_for_both(d: Discourse, price: Steps, first: Steps, rest: Steps) -> list[Step]:
    return _paying(d, price, evolve(first, action=_joined, parts=(first, rest)))


rule("sequence", "{price} to {predicate} or {options}", cost=-2)(
    lambda d, price, first, rest: _paying(d, price, _one_verb(d, first, rest))
)
rule("sequence", "{price} : {statement}", f"{{price}} {_IF_DONE} {{statement}}", cost=-1)(_paying)
rule("sequence", f"{{conjunction}} {_AND} {{optional}}")(_joined)
ENGLISH.same("sequence", "{optional}")
rule("sequence", f"{{price}} . {{clause}} for {_WHO_DOES}", cost=-1)(_paying)
rule("sequence", f"{{price}} . for {_WHO_DOES} , {{clause}}", cost=-1)(_paying)
rule("sequence", f"{{price}} . {_WHO_DOES} {{sequence}}", cost=-1)(partial(_paying, form=True))


def _one_verb(d: Discourse, first: Steps, rest: Steps) -> Steps:
    """In `pay 1 to A or B`, both are bought, unless the second has a price of its own."""
    if "to" in d.words(rest) and d.words(rest)[0] in ("pay", "spend", "discard"):
        raise Misfit()
    return evolve(first, action=either, parts=(first, rest))


@rule("sequence", f"{{price}} [{_IF_DONE} {{statement}}] {_IF_NOT_DONE} {{statement}}", cost=2)
def _if_unable(d: Discourse, price: Steps, reward: Steps | None, otherwise: Steps) -> list[Step]:
    steps = _paying(d, price, reward or evolve(price, action=lambda _: [], parts=()))
    if len(steps) != 1 or not steps[0].is_gate or steps[0].is_fork or any(step.is_gate for step in steps[0].body or []):
        raise Misfit("nothing here can fail in one plain way", "write `If` and the condition")
    with d.where(third_person=False):
        return [*steps, Step("else", otherwise(d))]


def optional(steps: list[Step]) -> list[Step]:
    """A choice of one thing is declined in the same decision, and its name stays in reach."""
    if len(steps) == 1 and steps[0].is_gate and steps[0].text.startswith("choose ") and not steps[0].is_fork:
        return [evolve(steps[0], text=f"may {steps[0].text}", guards=False)]
    return [Step("may", steps)]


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


@rule("optional", f"may {{price}} {_IF_NOT_DONE} {{statement}} {_IF_DONE} {{statement}}", cost=-4)
def _may_declined_first(d: Discourse, price: Steps, otherwise: Steps, reward: Steps) -> list[Step]:
    if "may" in d.words(otherwise):
        raise Misfit()
    with d.where(third_person=False):
        return [*optional(_paying(d, price, reward)), Step("else", otherwise(d))]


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


@rule("clause", "{sequence}")
def _imperative(d: Discourse, sequence: Steps) -> list[Step]:
    with d.where(third_person=False):
        return d.acting(Players(d.you), partial(sequence, d))


@rule("clause", "{group} [each | both | then | also | :] {sequence}")
def _with_subject(d: Discourse, group: Parse[Group], sequence: Steps) -> list[Step]:
    def read() -> list[Step]:
        players = chosen(d, group(d), tied_all=True)
        if d.words(group) == ["you"] and d.tokens[group.end].word in ("each", "both"):
            if not d.they:
                raise Misfit("no other player has been spoken of", "write `You and an opponent each`")
            players = Players(f"[] + {d.you} + {atom(d.they.code)}", is_plural=True)
        later = {token.word for token in (*d.tokens[sequence.end :], *d.later)}
        if players.is_plural and " where " in players.code and later & {"they", "them", "their", "that"}:
            # What they do may change who fits the description.
            name = d.fresh("rival") + "s"
            d.open(Step(f"let {name} be [] + {atom(players.code)}", gives=(name,)))
            players = evolve(players, code=name)
        verb = next(word for word in d.words(sequence) if word not in ("either", "immediately", "also"))
        with d.where(third_person=is_third_person(verb) or (verb in ("may", "must") and players.code != d.you)):
            return d.acting(players, partial(sequence, d))

    return d.clause(read, group)


@rule("clause", "{group} and {group} (each | both) {sequence}")
def _two_subjects(d: Discourse, first: Parse[Group], second: Parse[Group], sequence: Steps) -> list[Step]:
    def read() -> list[Step]:
        codes = (atom(chosen(d, group(d), tied_all=True).code) for group in (first, second))
        with d.where(third_person=False):
            return d.acting(Players("[] + {} + {}".format(*codes), is_plural=True), partial(sequence, d))

    return d.clause(read)


@rule("clause", "{code}")
def _exact(d: Discourse, code: Parse[str]) -> list[Step]:
    if ":" in (text := code(d)) and code.end < len(d.tokens):
        raise Misfit()
    d.things, d.tally = (), None
    return d.placed([Step(text)], code)


ENGLISH.same("statement", "[then | also | first | finally | afterwards | next] [,] {clause}")
rule("statement", f"[then] {{clause}} ({_THEN} | [,] and | ,) {{statement}}", cost=3)(_joined)


@rule("statement", "{clause} [,] or {statement}", cost=3)
def _either_clause(d: Discourse, first: Steps, rest: Steps) -> list[Step]:
    is_anothers = not {"opponent", "player", "they"}.isdisjoint(d.words(first)[:3]) and d.words(first)[0] in _SUBJECTS
    if is_anothers and not first.start:
        raise Misfit("this does not say who chooses", "start with `Choose one:`, or write `unless they`")
    return either(d, first, rest)


@rule(
    "statement",
    f"[then] [,] if {{condition}} (, [then] | then | :) {{statement}} [{_OTHERWISE} {{statement}}]",
    cost=-1,
)
def _if(d: Discourse, condition: Parse[str], then: Steps, otherwise: Steps | None) -> list[Step]:
    if d.they and d.they.is_plural and d.words(condition)[0] in ("they", "their"):
        return d.acting(d.they, partial(_if, d, condition, then, otherwise))
    test = condition(d)
    return d.placed(conditional(d, test, partial(then, d), partial(otherwise, d) if otherwise else None), condition)


@rule("statement", "if {condition} , {statement} (. | ;) if you do not , {statement}", cost=-1)
def _if_you_have_not(d: Discourse, condition: Parse[str], then: Steps, otherwise: Steps) -> list[Step]:
    if d.words(condition)[:2] not in (["you", "have"], ["you", "control"]) or "may" in d.words(then):
        raise Misfit()
    return _if(d, condition, then, otherwise)


@rule("statement", f"[you] {{core}} [,] if {{condition}} {_OTHERWISE} {{statement}}")
def _if_after_else(d: Discourse, then: Steps, condition: Parse[str], otherwise: Steps) -> list[Step]:
    _check_order(d, then, condition)
    return _if(d, condition, then, otherwise)


@rule("statement", "unless {condition} , {statement}")
def _unless_first(d: Discourse, condition: Parse[str], then: Steps) -> list[Step]:
    return conditional(d, f"not {atom(condition(d))}", partial(then, d))


@rule("statement", "{clause} (. | ;) if {condition} , ({clause} instead | instead [,] {clause})")
def _instead(d: Discourse, usual: Steps, condition: Parse[str], special: Steps | None, other: Steps) -> list[Step]:
    if {"and", "then"} & set(d.words(usual)) or _may_replace_earlier(d, usual, special or other):
        raise Misfit("`instead` could replace either of two things", "write `If ..., ... . Otherwise, ...`")
    if "may" in d.words(usual) or _has_price(usual):
        raise Misfit("`instead` could replace all of this or only a part", "write `If ..., ... . Otherwise, ...`")
    return _replaced(d, usual, condition, special or other)


def _has_price(parse: Parse[Any]) -> bool:
    is_paying = parse.action in (_paying, _paying_for_both, _by_paying)
    return is_paying or any(_has_price(part) for part in parse.parts if part)


@rule("sequence", "{price} to {core} (. | ;) if {condition} , [you] {core} instead", cost=-2)
def _paying_for_either(d: Discourse, price: Steps, usual: Steps, condition: Parse[str], special: Steps) -> list[Step]:
    """`Spend 2 coins to draw a card. If you have a gem, draw two instead.` The price is paid for either."""
    if _verb_of(d, usual)[0] != _verb_of(d, special)[0]:
        raise Misfit()
    return _paying(d, price, evolve(usual, action=_replaced, parts=(usual, condition, special)))


def _may_replace_earlier(d: Discourse, usual: Steps, special: Steps) -> bool:
    """Whether what comes `instead` is as like something earlier on its line as it is like the last thing said."""
    start, new = d.tokens[usual.start].start, [word for word in d.words(special) if word not in ("you", "may")]
    before = [token.word for token in tokenize(d.source, d.source.rfind("\n", 0, start) + 1, start)]
    if d.tokens[0].word in ("when", "whenever", "at") and "," in before:
        before = before[before.index(",") + 1 :]
    earlier, last = ({stem for word in words for stem in stems(word)} for words in (before, d.words(usual)))
    if before[-1:] in (["and"], ["then"]) and before[-2:-1] != ["."] and stems(new[0]).isdisjoint(last):
        return True
    only_earlier = (word for word in new if len(word) > 3 and stems(word) & earlier and not stems(word) & last)
    return not stems(new[0]).isdisjoint(earlier) and any(only_earlier)


@rule("sequence", "{core} (. | ;) if {condition} , they ({core} instead | instead {core})", cost=-1)
def _each_instead(d: Discourse, usual: Steps, condition: Parse[str], special: Steps | None, other: Steps) -> list[Step]:
    """`Each opponent loses 1 point. If they have no cards, they lose 3 instead.`"""
    if d.you == "you" or d.tokens[usual.start - 1].word in ("and", "then", ","):
        raise Misfit()
    otherwise, test = usual(d), condition(d)
    with d.where(third_person=False):
        return [Step(f"if {test}", (special or other)(d)), Step("else", otherwise)]


@rule("statement", "for (each | every) {description} , {statement}", cost=-1)
def _for_each_piece(d: Discourse, description: Parse[Description], body: Steps) -> list[Step]:
    def read() -> list[Step]:
        found, name = description(d), d.fresh("each")
        source = source_of(d, found)
        with d.where(things=(Referent(name, found.type),)):
            return [Step(f"for each {name} in {source}", body(d), (name,))]

    return d.clause(read, description)


@rule("statement", "for {group} , {statement}", cost=-1)
def _for_each_player(d: Discourse, group: Parse[Group], body: Steps) -> list[Step]:
    if (found := group(d)).meant != "each":
        raise Misfit()
    with d.where(they=Players(name := d.fresh("rival"))):
        return [Step(f"for each {name} in {found.code}", body(d), (name,))]


@rule("statement", "{scalings} , {statement}", cost=1)
def _for_each(d: Discourse, scaling: Parse[Scaling], body: Steps) -> list[Step]:
    def read() -> list[Step]:
        d.scaling = scaling(d)
        return [Step(f"repeat {amount_of(d, Count('exactly', '1'))} times", body(d))]

    return d.clause(read, scaling)


@rule("statement", "(do this | repeat this) {repetition} (: | ,) {statement}", "{repetition} (: | ,) {statement}")
def _repeated(d: Discourse, times: Parse[Count], body: Steps) -> list[Step]:
    return d.clause(lambda: [Step(f"repeat {amount_of(d, times(d))} times", body(d))])


_CHOOSE_ONE = "(choose | pick) (one | 1) [of the following] (: | .)"


@rule("statement", f"[you] {_CHOOSE_ONE} [{BULLET}] {{menu}}", cost=-1)
def _choose_one(d: Discourse, menu: Steps) -> list[Step]:
    steps = menu(d)
    if [step.text for step in steps] != ["choose one"]:
        raise Misfit("this choice has only one option", "put `or` between the options")
    return steps


@rule("sequence", f"choose~ (one | 1) : [{BULLET}] {{own menu}}")
def _they_choose_one(d: Discourse, menu: Steps) -> list[Step]:
    if d.you == "you":
        raise Misfit()
    with d.where(third_person=None):
        return _choose_one(d, menu)


_BETWEEN_OPTIONS = f"([. | ; | ,] [or] {BULLET} | ; [or] | (. | ,) or | /)"
ENGLISH.same("menu", "{statement}")
rule("menu", f"{{statement}} {_BETWEEN_OPTIONS} {{menu}}", cost=-2)(either)
ENGLISH.same("own menu", "{sequence}")
rule("own menu", f"{{sequence}} {_BETWEEN_OPTIONS} {{own menu}}", cost=-2)(either)
rule("statement", "{clause} . or [,] {statement}")(either)

ENGLISH.same("statement", f"{INDENT} {{block}}")
ENGLISH.same("block", "{statement}")
rule("block", f"{{statement}} ([.] {NEW_LINE} | .) {{block}}")(_joined)


@rule("statement", "{code} : {statement}")
def _under_exact_header(d: Discourse, header: Parse[str], body: Steps) -> list[Step]:
    text = header(d)
    if ":" in text.partition("<")[0] or d.words(header) == ["choose", "one"]:
        raise Misfit()
    return d.placed([Step(text, body(d))], header)
