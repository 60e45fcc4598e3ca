"""Numbers and amounts: `two`, `up to 3`, `for each red gem`, `equal to its power`."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from attrs import evolve, frozen

from boardrules.engine.core.types import Type
from boardrules.rules.english.discourse import Discourse, Players, Referent, Scaling
from boardrules.rules.english.grammar import ENGLISH, VERB_PHRASE, Misfit, Parse
from boardrules.rules.english.lexicon import Attribute, Counter, Lexicon, Noun, Quantity, Symbol, fits
from boardrules.rules.english.steps import Step, atom
from boardrules.rules.english.tokens import stems

rule, word = ENGLISH.rule, ENGLISH.word

MORE = "(more | extra | additional | bonus)"
FEWER = "(fewer | less)"
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS += " seventeen eighteen nineteen twenty"


@frozen
class Count:
    """What stands before a noun and says how many."""

    kind: Literal["exactly", "up to", "any", "all", "all but", "half", "at least", "changed"]
    code: str = ""
    """For `changed`, what is done to another amount, such as `- 1`. For `half`, `+ 1` rounds up."""


ONE = Count("exactly", "1")

for _value, _name in enumerate(_NUMBERS.split()):
    word("number", _name, str(_value))
for _value, _name in enumerate(("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"), 1):
    word("ordinal", _name, _value)
ENGLISH.same("number", "{digits}")
ENGLISH.same("count", "either {count}")
ENGLISH.same("determiner", "{number}")
word("determiner", "(a | an | any | all | the | your | up | that | this | another | +)", "")
word("count", "(a | an | a single)", ONE)
word("count", f"(another | an {MORE})", ONE, cost=1)
word("count", "(any number [of] | any amount of | as many as you (like | want | wish))", Count("any"))
word("count", "(all | all [of] (your | their | its | the))", Count("all"))
word("count", "half [of] (your | their)", Count("half"))
word("rounding", "[,] (rounded | rounding | round) down", Count("half"))
word("rounding", "[,] (rounded | rounding | round) up", Count("half", "+ 1"))
word("count", "(twice as (many | much) | double)", Count("changed", "* 2"))
word("count", f"an {MORE}", Count("changed", "+ 1"))


@rule("count", "[+ | exactly] {number}", "any {number}")
@rule("count", f"{{number}} {MORE}", f"(an {MORE} | another) {{number}}", cost=1)
def _exactly(d: Discourse, number: Parse[str]) -> Count:
    if d.words(number) == ["one"] and d.tokens[number.start - 1].word == "another":
        raise Misfit("this does not say of what", "write the noun in place of `one`")
    return Count("exactly", number(d))


@rule("count", "{recalled} [{offset}]")
def _as_before(d: Discourse, recalled: Parse[str], offset: Parse[str] | None) -> Count:
    return Count("exactly", f"{recalled(d)} {offset(d)}" if offset else recalled(d))


@rule("count", "up to {number}", f"up to {{number}} {MORE}", "up to {recalled}")
def _up_to(d: Discourse, number: Parse[str]) -> Count:
    return Count("up to", number(d))


@rule("count", "{number} or more", "at least {number}")
def _at_least(d: Discourse, number: Parse[str]) -> Count:
    return Count("at least", number(d))


@rule("count", f"{{number}} {MORE}", f"an {MORE} {{number}}", "+ {number}")
def _increased(d: Discourse, number: Parse[str]) -> Count:
    return Count("changed", f"+ {number(d)}")


@rule("count", f"{{number}} {FEWER}")
def _reduced(d: Discourse, number: Parse[str]) -> Count:
    return Count("changed", f"- {number(d)}")


@rule("recalled", "(that | as) (many | much)", "the same (number | amount) [of]", "an equal (number | amount) of")
@rule("amount", "that (many | much | number | amount)")
def that_many(d: Discourse) -> str:
    if not d.tally:
        raise Misfit("nothing before this has a number", "say how many, or first do something that can be counted")
    d.recalled = True
    return d.tally


@rule("recalled", "twice (that | as) (many | much)")
def _twice_that_many(d: Discourse) -> str:
    return f"2 * {that_many(d)}"


def _offset(sign: str, d: Discourse, amount: Parse[str]) -> str:
    return f"{sign} {atom(amount(d))}"


rule("offset", "[,] (plus | +) {amount}")(partial(_offset, "+"))
rule("offset", "[,] (minus | less | -) {amount}")(partial(_offset, "-"))


def amount_of(d: Discourse, count: Count | None, held: Callable[[], str] | None = None, spent: bool = False) -> str:
    """How many, with what follows the verb phrase. `held` is how many the player has, and `spent` that they go."""
    scaling, d.scaling = d.scaling or Scaling(), None
    if count is None:
        code = _unsaid(scaling, held, spent)
    elif scaling.equal or scaling.until or count.kind in ("changed", "at least"):
        raise Misfit()
    elif count.kind in ("exactly", "up to"):
        code = count.code
    elif held and spent and count.kind == "all but":
        code = f"highest of [{atom(held())} - {count.code}, 0]"
    elif held and spent:
        code = f"{atom(f'{atom(held())} {count.code}'.strip())} / 2" if count.kind == "half" else held()
    else:
        raise Misfit("this has no limit", "give a number, or write `up to` and a number")
    if scaling.times:
        code = scaling.times if code == "1" else f"{atom(code)} * {atom(scaling.times)}"
    if scaling.less:
        code = f"highest of [{atom(code)} - {scaling.less}, 0]"
    if scaling.most:
        code = f"lowest of [{code}, {scaling.most}]"
    if count and count.kind in ("up to", "any"):
        code = f"lowest of [{code}, {held()}]" if held and spent and count.kind == "up to" else code
        d.open(Step(f"choose {(name := d.fresh('amount'))} from 0 to {atom(code)}", [], (name,), is_gate=True))
        return name
    return code


def _unsaid(scaling: Scaling, held: Callable[[], str] | None, spent: bool) -> str:
    if scaling.equal:
        return scaling.equal
    if not (scaling.until and held):
        raise Misfit("this does not say how many", "put a number before it")
    more, less = (held(), scaling.until) if spent else (scaling.until, held())
    return f"highest of [{atom(more)} - {atom(less)}, 0]"


@rule("scaling", "(for (each | every) | per) {measure}", "for each of {measure}")
def _for_each(d: Discourse, measure: Parse[str]) -> Scaling:
    return Scaling(times=measure(d))


@rule("scaling", "(for (each | every) | per) [full] [(set | group) of] {number} {measure}")
def _for_every(d: Discourse, number: Parse[str], measure: Parse[str]) -> Scaling:
    return Scaling(times=f"{atom(measure(d))} / {number(d)}")


@rule("scaling", "(for (each | every) | per) {measure} (beyond | after | past) the {ordinal}")
@rule("scaling", "(for (each | every) | per) {measure} (beyond | over | above | in excess of) [the first] {number}")
def _for_each_beyond(d: Discourse, measure: Parse[str], free: Parse[object]) -> Scaling:
    return Scaling(times=f"highest of [{atom(measure(d))} - {free(d)}, 0]")


@rule("scaling", "(minus | less) {number} (for (each | every) | per) {measure}")
def _less_for_each(d: Discourse, number: Parse[str], measure: Parse[str]) -> Scaling:
    return Scaling(less=atom(measure(d)) if number(d) == "1" else f"{number(d)} * {atom(measure(d))}")


@rule("scaling", "(for (each | every) | per) pair of {measure}")
def _for_each_pair(d: Discourse, measure: Parse[str]) -> Scaling:
    return Scaling(times=f"{atom(measure(d))} / 2")


@rule("scaling", "(each | apiece | for each [one])")
def _apiece(d: Discourse) -> Scaling:
    return Scaling(times=that_many(d))


@rule("scaling", "equal to {amount} [{offset}]")
def _equal_to(d: Discourse, amount: Parse[str], offset: Parse[str] | None) -> Scaling:
    return Scaling(equal=f"{atom(amount(d))} {offset(d)}" if offset else amount(d))


@rule("scaling", "until (you | they) (have | hold) {number} [{unit}] [in [your | their] hand]")
@rule("scaling", "(down | back up) to {number} [{unit}] [in [your | their] hand]", cost=1)
@rule("scaling", "(up | down) to {limit}", cost=1)
def _until(d: Discourse, number: Parse[str], unit: Parse[object] | None = None) -> Scaling:
    if (
        unit
        and (said := d.words(unit)[-1]) not in ("card", "cards")
        and said.removesuffix("s") not in {token.word.removesuffix("s") for token in d.tokens[: unit.start]}
    ):
        raise Misfit("`until` counts what the verb gains or loses", "name the same thing on both sides of it")
    return Scaling(until=number(d))


@rule("scaling", "up to {number} [{unit}] in [your | their] hand", cost=-3)
def _drawing_up_to(d: Discourse, number: Parse[str], unit: Parse[object] | None) -> Scaling:
    if "draw" not in stems(d.tokens[number.start - 3].word):
        raise Misfit()
    return _until(d, number, unit)


@rule("cap", "[,] (to | up to | with) a (maximum | max) of {number} [{unit}]")
@rule("cap", ", (max | maximum | at most | up to) [of] {number} [{unit}]")
def _cap(d: Discourse, number: Parse[str], unit: Parse[object] | None) -> tuple[str, frozenset[str]]:
    return number(d), stems(d.words(unit)[-1]) if unit else frozenset()


rule("cap", "[,] (up to | at most | [to] a maximum of) {number} times", cost=-1)(
    lambda d, number: (number(d), stems("times"))
)


@rule("scalings", "{scaling} [, (rounded | rounding | round) down] [{cap}]")
def _capped(d: Discourse, scaling: Parse[Scaling], cap: Parse[tuple[str, frozenset[str]]] | None) -> Scaling:
    """In `2 points for each gem, up to 3 gems`, the limit is on what is counted."""
    found, (most, unit) = scaling(d), cap(d) if cap else (None, frozenset())
    is_counted = any(unit & stems(word) for word in d.words(scaling))
    is_gained = any(unit & stems(token.word) for token in d.tokens[max(scaling.start - 2, 0) : scaling.start])
    if "times" in unit and not found.times:
        raise Misfit()
    if found.times and ("times" in unit or (is_counted and not is_gained)):
        return evolve(found, times=f"lowest of [{found.times}, {most}]")
    return evolve(found, most=most)


ENGLISH.same("unit", "{counter}", "{noun}")
ENGLISH.same("amount", "{number}", "[the] [total] (number | amount) of {measure}", "how (many | much) {measure}")
word("amount", "the number of players [in the game]", "player count", cost=-1)


@rule("amount", "half [of] {amount} [, (rounded | rounding | round) down]")
def _half(d: Discourse, amount: Parse[str]) -> str:
    return f"{atom(amount(d))} / 2"


@rule("amount", "half [of] {amount} , (rounded | rounding | round) up")
def _greater_half(d: Discourse, amount: Parse[str]) -> str:
    return f"({atom(amount(d))} + 1) / 2"


@rule("amount", "(twice | double | {number} times) {amount}")
def _multiple(d: Discourse, number: Parse[str] | None, amount: Parse[str]) -> str:
    return f"{number(d) if number else 2} * {atom(amount(d))}"


@rule("amount", "[the] [current] {quantity} [number]", cost=1)
@rule("amount", "the number of the [current] {quantity}", cost=-1)
@rule("limit", "(your | their | the) {quantity}")
def _named_number(d: Discourse, quantity: Parse[Quantity]) -> str:
    return quantity_of(quantity(d), Players(d.holder))


@rule("amount", "{owner} [current | total] {measure} [total | count]")
@rule("measure", "{owner} {measure}", cost=1)
def _owned_measure(d: Discourse, owner: Parse[Players], measure: Parse[str]) -> str:
    return measured(d, measure, owner(d))


def measured(d: Discourse, measure: Parse[str], players: Players) -> str:
    """How many some players have, all together."""
    if not players.is_plural:
        with d.where(holder=players.code, is_owned=True):
            return measure(d)
    with d.where(holder="it", is_owned=True):
        code = measure(d)
    if " where " in code:
        raise Misfit("this cannot be added up over several players", "write `for each opponent,` before the sentence")
    return f"sum of each {atom(code)} over {atom(players.code)}"


def quantity_of(quantity: Quantity, owner: Players, symbol: str = "") -> str:
    code = f"{symbol} {quantity.code}".strip()
    if owner.code == "you" or not quantity.per_player:
        return code
    return f"{'sum of ' * owner.is_plural}{code} of {atom(owner.code)}"


@rule("measure", "{quantity} [{possessor}]")
def _quantity(d: Discourse, quantity: Parse[Quantity], owner: Parse[Players] | None) -> str:
    return quantity_of(quantity(d), owner(d) if owner else Players(d.holder))


@rule("measure", "{symbols} {family} [{possessor}]")
def _family(d: Discourse, symbols: Parse[list[Symbol]], family: Parse[Quantity], owner: Parse[Players] | None) -> str:
    quantity, players = family(d), owner(d) if owner else Players(d.holder)
    codes = [quantity_of(quantity, players, name) for name in among(symbols(d), quantity, d.lexicon)]
    return codes[0] if len(codes) == 1 else " + ".join(map(atom, codes))


@rule("measure", "[different] (type~ | kind~ | colour~ | color~) of [{enumeration}] {family} [{possessor}]")
@rule("measure", "different [{enumeration}] {family} [type~ | colour~ | color~] [{possessor}]")
@rule("measure", "[{enumeration}] {family} (type~ | colour~ | color~) [{possessor}]")
def _kinds_held(d: Discourse, _: object, family: Parse[Quantity], owner: Parse[Players] | None) -> str:
    quantity = family(d)
    return f"count of (every {quantity.kinds} where {atom(_of_each_kind(d, quantity, owner))} > 0)"


@rule("measure", "[complete | full] set~ of [{number} different] [{enumeration}] {family} [{possessor}]", cost=-1)
def _sets(
    d: Discourse, size: Parse[str] | None, _: object, family: Parse[Quantity], owner: Parse[Players] | None
) -> str:
    quantity = family(d)
    if (
        size
        and quantity.kinds
        and d.words(size)[0] not in (str(n := len(quantity.kinds.members)), *_NUMBERS.split()[n : n + 1])
    ):
        raise Misfit("a set has one of every kind", "write `set of`, with no number")
    return f"lowest of each {atom(_of_each_kind(d, quantity, owner))} over every {quantity.kinds}"


def _of_each_kind(d: Discourse, quantity: Quantity, owner: Parse[Players] | None) -> str:
    players = owner(d) if owner else Players(d.holder)
    if players.code == "it":
        raise Misfit()
    return quantity_of(quantity, players, "it")


@rule("that kind", "of (that | the chosen | the named) [{enumeration}] (type | kind | colour | color | {enumeration})")
def _that_kind(d: Discourse, *_: object) -> str:
    if not d.symbol:
        raise Misfit("no kind has been chosen", "start with a sentence such as `Choose a colour.`")
    return d.symbol[0]


@rule("measure", "{family} {that kind} [{possessor}]", cost=-1)
def _of_that_kind(d: Discourse, family: Parse[Quantity], kind: Parse[str], owner: Parse[Players] | None) -> str:
    return quantity_of(family(d), owner(d) if owner else Players(d.holder), kind(d))


@rule(
    VERB_PHRASE,
    "(choose~ | name~ | pick~) (a | an | one) [(type | kind) of] {enumeration} [type | kind | colour | color]",
)
def _choose_kind(d: Discourse, enumeration: Parse[Type]) -> list[Step]:
    d.symbol = (d.fresh("kind"), enumeration(d))
    return [Step(f"choose {d.symbol[0]} from every {d.symbol[1]}", gives=d.symbol[:1])]


@rule(
    VERB_PHRASE,
    "(choose~ | name~ | pick~) (a | an | one) ({counter} (type | colour | color)"
    " | (type | colour | color) of {counter})",
)
def _choose_kind_of(d: Discourse, first: Parse[Counter] | None, second: Parse[Counter]) -> list[Step]:
    if not (kinds := (first or second)(d).kinds):
        raise Misfit()
    return _choose_kind(d, Parse(lambda _: kinds, (), 0, 0))


@rule("symbols", "{symbol} [(, | [,] or | [,] and) {symbols}]")
def _symbols(d: Discourse, first: Parse[Symbol], rest: Parse[list[Symbol]] | None) -> list[Symbol]:
    return [first(d), *(rest(d) if rest else ())]


def among(symbols: list[Symbol], family: Quantity, lexicon: Lexicon) -> list[str]:
    assert family.kinds
    if stray := next((symbol for symbol in symbols if symbol.index not in family.kinds.members), None):
        help = f"choose from {', '.join(f'`{name}`' for name in lexicon.symbols(family.kinds))}"
        raise Misfit(f"there are no `{stray.name} {family.code}`", help)
    return [symbol.name for symbol in symbols]


@rule("measure", "({unit} | one) [that] [you | they] [have] {participle} [this way | in this way]")
def _done(d: Discourse, unit: Parse[object] | None, verb: Parse[frozenset[str]]) -> str:
    if isinstance(noun := unit(d) if unit else None, Noun) and not noun.is_general:
        done = d.things[0].type.members if d.things else frozenset()
        if noun.design or (
            not (done or set(range(len(d.lexicon.model.piece_types)))) <= noun.type.members and d.things
        ):
            raise Misfit()
    for stem in sorted(verb(d) & d.tallies.keys()):
        d.recalled = True
        return d.tallies[stem]
    raise Misfit("nothing before this on the card did that", "only what this card has just done can be counted")


ENGLISH.same("amount", "the (number | amount) [of] {done}")
rule("done", "[you | they] {participle} [this way | in this way]")(lambda d, verb: _done(d, None, verb))


def attribute_of(attribute: Attribute, thing: Referent) -> str:
    if not fits(attribute.about, thing.type):
        raise Misfit(f"only a {attribute.about} has `{attribute.name}`")
    code = f"{attribute.name} of {atom(thing.code)}"
    return f"sum of {code}" if thing.is_plural else code
