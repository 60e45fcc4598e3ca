"""Whole sentences: subjects, `if`, `instead`, `for each` and menus.

From the tightest: a verb phrase, a predicate (with its `for each` or `if`), a conjunction, options, a sequence, a
clause (with its subject), and a statement. `predicates.py` and `offers.py` have those before a clause.
`may` and a subject reach to the end of their clause, and `if` to the full stop.
"""

from functools import partial

from attrs import evolve

from boardrules.rules.english.amounts import Count, amount_of
from boardrules.rules.english.descriptions import Description, source_of
from boardrules.rules.english.discourse import Discourse, Players, Referent, Scaling
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.offers import THEN, either, has_price
from boardrules.rules.english.players import Group, chosen
from boardrules.rules.english.predicates import (
    Steps,
    check_order,
    conditional,
    joined,
    optional,
    replaced,
)
from boardrules.rules.english.steps import Step, atom
from boardrules.rules.english.tokens import BULLET, INDENT, NEW_LINE, is_third_person, stems, tokenize

rule = ENGLISH.rule

_SUBJECTS = ("each", "every", "a", "an", "the", "that", "your", "they", "target")
_OTHERWISE = "(. | ; | ,) (otherwise | else | if not) [,]"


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
rule("statement", f"[then] {{clause}} ({THEN} | [,] and | ,) {{statement}}", cost=3)(joined)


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
    check_order(d, then, condition)
    return _if(d, condition, then, otherwise)


@rule("statement", "(in | during) {numbered period} , {statement}")
def _in_period(d: Discourse, period: Parse[str], then: Steps) -> list[Step]:
    return conditional(d, period(d), partial(then, d))


@rule("statement", "unless {condition} , {statement}")
def _unless_first(d: Discourse, condition: Parse[str], then: Steps) -> list[Step]:
    return conditional(d, f"not {atom(condition(d))}", partial(then, d))


@rule("statement", "{clause} (. | ;) if {condition} , ({clause} instead | instead [,] {clause})")
def _instead(d: Discourse, usual: Steps, condition: Parse[str], special: Steps | None, other: Steps) -> list[Step]:
    if {"and", "then"} & set(d.words(usual)) or _may_replace_earlier(d, usual, special or other):
        raise Misfit("`instead` could replace either of two things", "write `If ..., ... . Otherwise, ...`")
    if "may" in d.words(usual) or has_price(usual):
        raise Misfit("`instead` could replace all of this or only a part", "write `If ..., ... . Otherwise, ...`")
    return replaced(d, usual, condition, special or other)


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


@rule("statement", "{clause} , {repetition}", cost=2)
def _paid_again(d: Discourse, body: Steps, times: Parse[Count]) -> list[Step]:
    """`Discard a card to draw a card, up to three times.` Each time is decided on once the last is over."""
    if not has_price(body) or {"then", ","} & set(d.words(body)):
        raise Misfit()
    count, steps = times(d), body(d)
    if count.kind not in ("exactly", "up to"):
        raise Misfit()
    is_optional = count.kind == "up to" and "may" not in d.words(body)
    return [Step(f"repeat {count.code} times", optional(steps) if is_optional else steps)]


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
rule("block", f"{{statement}} ([.] {NEW_LINE} | .) {{block}}")(joined)


@rule("statement", "{code} : {statement}")
def _under_exact_header(d: Discourse, header: Parse[str], body: Steps) -> list[Step]:
    text = header(d)
    if ":" in text.partition("<")[0] or d.words(header) == ["choose", "one"]:
        raise Misfit()
    return d.placed([Step(text, body(d))], header)
