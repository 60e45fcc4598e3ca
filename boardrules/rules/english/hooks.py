"""Sentences that are rules in force: triggers, replacements, and the conditions and limits on them."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.engine.core.types import Kind
from boardrules.rules.english.amounts import ONE, Count
from boardrules.rules.english.definitions import bare
from boardrules.rules.english.descriptions import Location, this
from boardrules.rules.english.discourse import Discourse, Players
from boardrules.rules.english.events import Event
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.steps import Step, all_of, atom, uses, walk
from boardrules.rules.english.templates import is_unit
from boardrules.rules.english.tokens import stems

rule, word = ENGLISH.rule, ENGLISH.word
Steps: TypeAlias = Parse[list[Step]]

WHEN = "(when | whenever | (each | every | any) time | after)"


def hook(d: Discourse, stage: str, event: Event, body: list[Step]) -> Step:
    zones, tests = d.zones or (event.zones if d.is_standing else ()), (*d.guards, *event.tests)
    if event.count and event.count.kind == "at least" and event.amount:
        tests += (f"{event.amount} >= {event.count.code}",)
    header = (
        f"{stage} {event.whose}{event.code}",
        event.within and f"within {event.within}",
        zones and f"while in {' or '.join(zones)}",
        d.once and f"once a {d.once}",
        tests and f"if {all_of(tests)}",
    )
    return Step(" ".join(str(part) for part in header if part), body)


def heard(d: Discourse, event: Parse[Event]) -> Event:
    d.things, d.pool, d.tallies = d.things if not d.is_standing else (), None, {}
    known = {thing.code for thing in d.things}
    with d.without_choices():
        found = event(d)
    if found.is_denied or (found.count and found.count != ONE and found.count.kind not in ("any", "at least")):
        raise Misfit("a trigger cannot hear just that many", "write `a`, `one or more`, or a number and `or more`")
    if len({thing.code for thing in d.things} - known) > 1:
        d.confusable = d.things
    d.tally = found.amount
    if found.amount:
        d.tallies = {stem: found.amount for word in d.words(event) for stem in stems(word)}
    return found


def _own_ability(d: Discourse, event: Event) -> str | None:
    """The ability that the event triggers on this card, if any: the game's own moment for `when you rest`."""
    this, phrase = d.scope.this, event.phrase
    is_plain = not (d.guards or d.once or d.zones or event.tests or event.within)
    if not (d.is_standing and is_plain and this and this.members and phrase and phrase in d.lexicon.definitions.all):
        return None
    definition = d.lexicon.definitions.all[phrase]
    for do in e.walk(definition.body):
        if isinstance(do, e.Do) and do.phrase.standard and do.phrase.name == "trigger":
            name, target = str(do.args[0]), bare(do.args[1])
            is_this = definition.names[:1] == (target,) and event.code.startswith(f"{phrase.name} this")
            is_all_in_play = not phrase.slots and not event.whose and target.type.kind is Kind.LIST
            if (is_this or is_all_in_play) and this.members <= d.lexicon.vocabulary.abilities[name].members:
                return name
    return None


def triggered(d: Discourse, stage: str, event: Event, read: Callable[[], list[Step]]) -> list[Step]:
    """`Each time you gain a gem` happens once for each gem."""
    with d.where(guards=(), once=None, zones=(), is_standing=False, used_from=[] if d.is_standing else None):
        body = read()
        event = evolve(event, zones=tuple(d.used_from[:1])) if d.used_from else event
    if len(body) == 1 and body[0].text.startswith("if ") and (d.once or stage != "after") and body[0].body:
        event, body = evolve(event, tests=(*event.tests, body[0].text[3:])), body[0].body
    if d.is_standing:
        d.continued = body
    is_counted = event.amount in (None, "1") or uses(body, str(event.amount))
    if event.count == ONE and not is_counted and not d.once and not stage.startswith("next"):
        if stage == "instead of" and event.again and [step.text[:3] for step in body] == ["may"]:
            usual = [Step(event.again("1"))]
            body.append(Step("else", [Step("as that player", usual)] if event.whose.startswith("an") else usual))
        body = [Step(f"repeat {event.amount} times", body)]
    if stage == "after" and (ability := _own_ability(d, event)):
        return [Step(ability, body)]
    # Nothing is heard after an event that stops, nor by a card that has left the game.
    is_gone = event.zones and event.phrase and event.phrase.standard and event.phrase.name == "remove"
    if stage == "after" and event.phrase and (is_gone or d.lexicon.definitions.stops(event.phrase)):
        stage = "before"
    return [hook(d, stage, event, body)]


@rule("trigger", f"{WHEN} {{occasion}} (, | :) {{statement}}")
@rule("trigger", "if {occasion} , {statement}", cost=3)
def whenever(d: Discourse, event: Parse[Event], body: Steps) -> list[Step]:
    stage = "instead of" if "would" in d.words(event) else "after"
    if stage != "after":
        raise Misfit("this does not say whether it still happens", "end the sentence with `instead`, or write `before`")
    return d.placed(triggered(d, stage, heard(d, event), partial(body, d)), event)


@rule("trigger", f"{{clause}} {WHEN} {{occasion}}", cost=2)
def _when_last(d: Discourse, body: Steps, event: Parse[Event]) -> list[Step]:
    return whenever(d, event, body)


@rule("trigger", "before {occasion} (, | :) {statement}")
def _before(d: Discourse, event: Parse[Event], body: Steps) -> list[Step]:
    return triggered(d, "before", heard(d, event), partial(body, d))


@rule("trigger", f"({WHEN} | if) {{occasion}} , ({{statement}} instead | instead [,] {{statement}})")
def _replacement(d: Discourse, event: Parse[Event], body: Steps | None, other: Steps) -> list[Step]:
    return triggered(d, "instead of", heard(d, event), partial(body or other, d))


@rule("trigger", "instead of {happening} , {statement}")
def _instead_of(d: Discourse, event: Parse[Event], body: Steps) -> list[Step]:
    return triggered(d, "instead of", heard(d, event), partial(body, d))


@rule("trigger", "{clause} instead of {happening}")
def _instead_last(d: Discourse, body: Steps, event: Parse[Event]) -> list[Step]:
    return _instead_of(d, event, body)


@rule("trigger", "(when | whenever | after) {happening} , {statement}", cost=1)
def _when_doing(d: Discourse, event: Parse[Event], body: Steps) -> list[Step]:
    if not d.words(event)[0].endswith("ing"):
        raise Misfit()
    return whenever(d, event, body)


@rule("trigger", "the first time {occasion} (each | every | per | in a | in each) {period} , {statement}")
def _first_time(d: Discourse, event: Parse[Event], period: Parse[str], body: Steps) -> list[Step]:
    with d.where(once=period(d)):
        return whenever(d, event, body)


@rule("trigger", "the first time (each | every | per) {period} [that] {occasion} , {statement}")
def _first_time_each(d: Discourse, period: Parse[str], event: Parse[Event], body: Steps) -> list[Step]:
    return _first_time(d, event, period, body)


word("edge", "(start | beginning)", "start")
word("edge", "end", "end")
word("whose turn", "[each | every | the | this | a]", "")
word("whose turn", "(your | each of your)", "your ")
word("whose turn", "((each | an) (opponent | other player) | your opponent | your opponents) 's", "an opponent's ")
word("whose turn", "(each | any | every) player 's", "")


@rule("moment", "at [the] {edge} of [{whose turn}] {period} [{number}]")
def _moment(
    d: Discourse, edge: Parse[str], whose: Parse[str] | None, period: Parse[str], number: Parse[str] | None
) -> Event:
    owner, name = whose(d) if whose else "", period(d)
    if name == "turn" and owner != "your ":
        d.they = Players("that player")
    return Event(
        f"{edge(d)} of {owner if name == 'turn' else ''}{name}", tests=(f"{name} = {number(d)}",) if number else ()
    )


@rule("moment", "at {period} {edge}")
def _at_game_end(d: Discourse, period: Parse[str], edge: Parse[str]) -> Event:
    return Event(f"{edge(d)} of {period(d)}")


@rule("moment", "(when | after) [the | each | your] {period} [end~]", cost=1)
def _after_period(d: Discourse, period: Parse[str]) -> Event:
    return Event(f"end of {'your ' * (period(d) == 'turn')}{period(d)}")


@rule("moment", "before [the | each | your] {period}", "when [the | each | your] {period} (start~ | begin~)", cost=1)
def _before_period(d: Discourse, period: Parse[str]) -> Event:
    return Event(f"start of {'your ' * (period(d) == 'turn')}{period(d)}")


@rule("trigger", "{moment} (, | :) {statement}")
def _at(d: Discourse, moment: Parse[Event], body: Steps) -> list[Step]:
    if not d.is_standing:
        raise Misfit()
    d.things = ()
    if moment(d).code in ("end of your turn", "end of turn") and d.scope.this and not d.zones:
        verbs = [d.lexicon.definitions.cleared_by(place.code) for place in d.lexicon.in_play(d.scope.this)]
        if verbs and all(verbs):
            raise Misfit("the rules put this card away before that", f"start with `Before you {verbs[0]} this card,`")
    return d.placed(triggered(d, "at", moment(d), partial(body, d)), moment)


@rule("trigger", "{clause} {moment}", cost=2)
def _at_last(d: Discourse, body: Steps, moment: Parse[Event]) -> list[Step]:
    return _at(d, moment, body)


def changed(event: Event, change: str) -> list[Step]:
    if not (event.again and event.amount):
        raise Misfit("this has no amount to change")
    amount = f"{event.amount} {change}"
    if event.least:
        return [Step(event.again(f"(highest of [{amount}, lowest of [{event.amount}, {event.least}]])"))]
    return [Step(event.again(atom(f"highest of [{amount}, 0]" if change[0] == "-" and change != "- 1" else amount)))]


@rule("standing", "{occasion}", cost=1)
def _otherwise_than_usual(d: Discourse, occasion: Parse[Event]) -> list[Step]:
    """`Opponents draw 1 fewer card`, and `this card cannot be destroyed`."""
    return _replacing(d, occasion(d))


def _replacing(d: Discourse, event: Event) -> list[Step]:
    if event.is_denied and (not event.count or event.count == ONE or event.count.kind == "any"):
        if event.phrase in d.lexicon.definitions.all and d.lexicon.definitions.all[event.phrase].action:
            raise Misfit("an action is forbidden by its own `if`", "give the action a value to ask, and `modify` that")
        return [hook(d, "instead of", event, [])]
    if event.is_denied or not event.count or event.count.kind != "changed":
        raise Misfit()
    body = changed(event, event.count.code)
    return [
        hook(
            d,
            "instead of",
            event,
            body if not event.whose.startswith("an") else [Step("as that player", body)] if _is_theirs(body) else body,
        )
    ]


def _is_theirs(body: list[Step]) -> bool:
    """Whether an effect names nothing of the card's own, so that it can be done by whoever's event it was."""
    return not any(word in ("you", "your") for step in walk(body) for word in step.text.split())


@rule("standing", "{happening} [{setting}]", cost=1)
def _imperative_change(d: Discourse, happening: Parse[Event], setting: Parse[str] | None) -> list[Step]:
    if not d.is_standing and not setting and d.tokens[happening.start - 1].word != ",":
        raise Misfit()
    return _replacing(d, evolve(happening(d), within=setting(d) if setting else ""))


@rule("standing", "({occasion} | {happening}) {floor}", cost=1)
def _down_to(
    d: Discourse, occasion: Parse[Event] | None, happening: Parse[Event], floor: Parse[tuple[str, str]]
) -> list[Step]:
    how, least = floor(d)
    if how != "at least":
        raise Misfit()
    return _replacing(d, evolve((occasion or happening)(d), least=least))


@rule("standing", "(prevent | ignore) {occasion}")
def _prevent(d: Discourse, occasion: Parse[Event]) -> list[Step]:
    event = occasion(d)
    if event.count and event.count.kind == "exactly":
        return _replacing(d, evolve(event, count=Count("changed", f"- {event.count.code}")))
    return _replacing(d, evolve(event, is_denied=True, count=None))


@rule("standing", "{change verb} {occasion} by {number}")
def _reduce(d: Discourse, sign: Parse[str], occasion: Parse[Event], number: Parse[str]) -> list[Step]:
    return _replacing(d, evolve(occasion(d), count=Count("changed", f"{sign(d)} {number(d)}")))


@rule("standing", "{change verb} (your | the | all) {happening} by {number}")
def _reduce_own(d: Discourse, sign: Parse[str], happening: Parse[Event], number: Parse[str]) -> list[Step]:
    return _reduce(d, sign, happening, number)


@rule("standing", "{occasion} be~ {change verb} by {number}")
def _is_reduced(d: Discourse, occasion: Parse[Event], sign: Parse[str], number: Parse[str]) -> list[Step]:
    return _reduce(d, sign, occasion, number)


word("change verb", "(increase~ | raise~)", "+")
word("change verb", "(reduce~ | decrease~ | lower~)", "-")
_ANY_VERB = "(gain~ | get~ | take~ | draw~ | deal~ | receive~ | score~ | earn~ | {verb})"


@rule("adjustment", f"[you | they | it] [{{may}}] {_ANY_VERB} {{count}} [{{unit}} | {{verb noun}}] [instead]")
def _more_of_it(
    d: Discourse, may: object, _: object, count: Parse[Count], unit: Parse[object] | None, __: object
) -> tuple[Count, object, bool]:
    return count(d), unit(d) if unit else None, bool(may)


@rule("adjustment", "prevent {number} [of (it | that | the)] [{unit} | {verb noun}]")
@rule("adjustment", "reduce (it | (that | the) ({unit} | {verb noun} | amount)) by {number}")
def _less_of_it(d: Discourse, *parts: Parse[object] | None) -> tuple[Count, object, bool]:
    number = parts[0] if d.tokens[next(filter(None, parts)).start - 1].word == "prevent" else parts[-1]
    assert number
    return Count("changed", f"- {number(d)}"), None, False


word(
    "adjustment",
    "(prevent | ignore | cancel) (it | (that | the | all) [{unit} | {verb noun}])",
    (Count("changed", "* 0"), None, False),
)
word("adjustment", "double (it | (that | the) [{unit} | {verb noun} | amount])", (Count("changed", "* 2"), None, False))
word("may", "may", True)


@rule("standing", f"({WHEN} | if) ({{occasion}} | {{happening}}) , {{adjustment}}", cost=-4)
def adjusted(
    d: Discourse, occasion: Parse[Event] | None, happening: Parse[Event], adjustment: Parse[tuple[Count, object, bool]]
) -> list[Step]:
    """`When you gather, take 1 additional resource.`"""
    event = heard(d, occasion or happening)
    count, unit, is_optional = adjustment(d)
    if count.kind != "changed" or (unit and not is_unit(unit, event.unit, d.lexicon)):  # type: ignore[arg-type]
        raise Misfit()
    if count.code == "* 0":
        return _replacing(d, evolve(event, is_denied=True, count=None))
    if event.whose == "an opponent's " and d.words(adjustment)[0] not in ("they", "it", "prevent", "reduce"):
        raise Misfit()
    if event.count == ONE and count.code[0] == "+" and event.amount != "1":
        count = Count("changed", f"* (1 {count.code})")
    (step,) = _replacing(d, evolve(event, count=count))
    return [evolve(step, body=[Step("may", step.body)]) if is_optional else step]


@rule("standing", f"{WHEN} ({{occasion}} | {{happening}}) , [you] {{happening}} [instead]", cost=-3)
def _adjusted_within(
    d: Discourse, occasion: Parse[Event] | None, doing: Parse[Event], inner: Parse[Event]
) -> list[Step]:
    """`When you rest, draw 2 additional cards` changes the draw that is part of resting."""
    outer, event = heard(d, occasion or doing), inner(d)
    if (
        not outer.phrase
        or outer.whose
        or event.phrase not in {do.phrase for do in d.lexicon.definitions.calls(outer.phrase, 1)}
    ):
        raise Misfit()
    return _replacing(d, evolve(event, within=outer.code, tests=(*outer.tests, *event.tests)))


@rule("standing", f"[you] {{happening}} {WHEN} ({{occasion}} | {{happening}})", cost=-1)
def _adjusted_first(
    d: Discourse, inner: Parse[Event], occasion: Parse[Event] | None, doing: Parse[Event]
) -> list[Step]:
    return _adjusted_within(d, occasion, doing, inner)


@rule("standing", f"{{adjustment}} {WHEN} ({{occasion}} | {{happening}})", cost=-2)
def _adjustment_first(d: Discourse, adjustment: Parse[tuple[Count, object, bool]], *event: Parse[Event]) -> list[Step]:
    return adjusted(d, event[0], event[1], adjustment)


ENGLISH.same("rule", "{trigger}", "{standing}")


@rule("rule", "(if | while | as long as | so long as) {condition} , {rule}")
def _provided(d: Discourse, condition: Parse[str], body: Steps) -> list[Step]:
    with d.where(guards=(*d.guards, condition(d))):
        return body(d)


@rule("rule", "{standing} [,] (if | while | as long as | so long as) {condition}")
def _provided_last(d: Discourse, body: Steps, condition: Parse[str]) -> list[Step]:
    if d.words(body)[0] == "this":
        d.mention(this(d))
    return _provided(d, condition, body)


@rule("rule", "(while | if) [(this [{noun}] | it) is] (in | on) {locations} , {rule}", cost=-3)
def _while_in(d: Discourse, _: object, locations: Parse[list[Location]], body: Steps) -> list[Step]:
    places = [location.place for location in locations(d)]
    with d.where(zones=tuple(place.code for place in places if place.form == "zone")):
        return body(d)


@rule("rule", "(while | as long as) this [{noun}] is in play , {rule}", cost=-3)
def _while_in_play(d: Discourse, _: object, body: Steps) -> list[Step]:
    return body(d)


ENGLISH.same("limit of use", "[only] once (per | each | a | every) {period}")


@rule("rule", "{limit of use} (, | :) {rule}")
def _once(d: Discourse, period: Parse[str], body: Steps) -> list[Step]:
    with d.where(once=period(d)):
        return body(d)


@rule("rule", "({trigger} | {standing}) [, | . | ;] [(use | do) this | this (trigger~ | happen~) | but] {limit of use}")
def _once_last(d: Discourse, trigger: Steps | None, standing: Steps, period: Parse[str]) -> list[Step]:
    return _once(d, period, trigger or standing)


@rule("rule", f"{WHEN} {{occasion}} , {{limit of use}} , {{statement}}")
def _once_between(d: Discourse, event: Parse[Event], period: Parse[str], body: Steps) -> list[Step]:
    with d.where(once=period(d)):
        return whenever(d, event, body)


@rule("rule", "{ability} : {statement}", "(when | on) {ability} (, | :) {statement}")
def _ability(d: Discourse, ability: Parse[str], body: Steps) -> list[Step]:
    if not d.is_standing or d.guards or d.once:
        raise Misfit()
    d.things = ()
    with d.where(is_standing=False):
        d.continued = body(d)
    return d.placed([Step(ability(d), d.continued)], ability)


@rule("rule", "{code} : {statement}")
def _under_exact_header(d: Discourse, header: Parse[str], body: Steps) -> list[Step]:
    if ":" in (text := header(d)).partition("<")[0] or d.guards or d.once or d.words(header)[0] == "choose":
        raise Misfit()
    d.they = Players("that player")
    with d.where(is_standing=False):
        steps = body(d)
    if d.is_standing:
        d.continued = steps
    return d.placed([Step(text, steps)], header)


rule("rule", "{code}")(lambda d, code: d.placed([Step(code(d))], code))
