"""Gaining, losing, spending, stealing and giving, for any counter."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from boardrules.engine.core import types as t
from boardrules.engine.core.model import Holding
from boardrules.rules.english.amounts import ONE, Count, among, amount_of
from boardrules.rules.english.definitions import said
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, VERB_PHRASE, Edit, Misfit, Parse
from boardrules.rules.english.lexicon import Counter, Quantity, Symbol
from boardrules.rules.english.noun_phrases import NounPhrase
from boardrules.rules.english.players import Group, chosen, one_at_a_time, opponents
from boardrules.rules.english.selection import select
from boardrules.rules.english.steps import Step, atom, bought

rule, word = ENGLISH.rule, ENGLISH.word
Direction: TypeAlias = Literal["add", "subtract"]

word("gain", "(gain~ | get~ | take~ | earn~ | receive~ | collect~ | score~)", "add")
word("lose", "(lose~ | discard~ | return~ | remove~ | forfeit~)", "subtract")
word("spend", "(spend~ | pay~)", "subtract")
word("steal", "steal~", "")
word("give", "(give~ | pass~ | pay~)", "")
_KIND = "(type | kind | colour | color | {enumeration})"


@frozen
class Goods:
    """So many of a counter. Of one that has kinds, `kinds` are those that may be meant, and `which` says how."""

    counter: Counter
    count: Count | None = None
    kinds: tuple[str, ...] = ()
    which: Literal["any", "each", "same", "different"] = "any"


@frozen
class Cell:
    """One counter, with its kind and what holds it."""

    counter: Counter
    kind: str = ""
    holder: str | None = None
    is_on_piece: bool = False

    @property
    def code(self) -> str:
        name = f"{self.kind} {self.counter.name}".strip()
        return name if self.holder in (None, "you") else f"{name} of {atom(str(self.holder))}"


@rule("stock", "[{enumeration}] {counter} [of (your | their) choice]", f"[{{enumeration}}] {{counter}} of any {_KIND}")
def _stock(d: Discourse, named: Parse[t.Type] | None, counter: Parse[Counter], *_: object) -> Goods:
    found = counter(d)
    if named and named(d) != found.kinds:
        raise Misfit()
    return Goods(found, kinds=tuple(d.lexicon.symbols(found.kinds)) if found.kinds else ())


def _of_kinds(which: Literal["each", "same", "different"], d: Discourse, *parts: Parse[Counter] | None) -> Goods:
    goods = _stock(d, *parts)  # type: ignore[arg-type]
    if not goods.kinds:
        raise Misfit(f"`{goods.counter.name}` are all of one kind")
    return evolve(goods, which=which)


rule("stock", f"[{{enumeration}}] {{counter}} of (each | every) {_KIND}", "of each [{enumeration}] {counter}")(
    partial(_of_kinds, "each")
)
rule("stock", f"[{{enumeration}}] {{counter}} of (the same | [any] one | a single) {_KIND} [of your choice]")(
    partial(_of_kinds, "same")
)
rule("stock", "different [{enumeration}] {counter} [of your choice]")(partial(_of_kinds, "different"))


@rule("stock", "{symbols} [{enumeration}] {counter}")
def _stock_of_a_kind(d: Discourse, symbols: Parse[list[Symbol]], _: object, counter: Parse[Counter]) -> Goods:
    if not (found := counter(d)).kinds:
        raise Misfit(f"`{found.name}` are all of one kind")
    kinds = among(symbols(d), Quantity(found.name, True, kinds=found.kinds), d.lexicon)
    return Goods(found, kinds=tuple(kinds), which="each" if "and" in d.words(symbols) else "any")


@rule("stock", "[{enumeration}] {counter} {that kind}")
def _stock_of_that_kind(d: Discourse, _: object, counter: Parse[Counter], kind: Parse[str]) -> Goods:
    return Goods(counter(d), kinds=(kind(d),))


@rule("goods", "[{count}] {stock}", "{count} of (your | their | its) {stock}")
def _goods(d: Discourse, count: Parse[Count] | None, stock: Parse[Goods]) -> Goods:
    goods = stock(d)
    if not count and len(goods.kinds) == 1 and not d.words(stock)[-1].endswith("s") and not d.scaling:
        return evolve(goods, count=ONE)
    return evolve(goods, count=count(d) if count else None)


@rule("goods", "any {stock}")
def _any_goods(d: Discourse, stock: Parse[Goods]) -> Goods:
    return evolve(stock(d), count=Count("any") if d.words(stock)[-1].endswith("s") else ONE)


@rule("goods", "(your | their) {stock}")
def _all_goods(d: Discourse, stock: Parse[Goods]) -> Goods:
    return evolve(stock(d), count=Count("all"))


@rule("goods", "{count} {stock} {offset}")
def _offset_goods(d: Discourse, count: Parse[Count], stock: Parse[Goods], offset: Parse[str]) -> Goods:
    if (found := count(d)).kind != "exactly" or not d.recalled:
        raise Misfit()
    return evolve(stock(d), count=Count("exactly", f"{found.code} {offset(d)}"))


@rule("goods", "[(a number | an amount) of] {stock} equal to {amount}", "as (many | much) {stock} as {amount}", cost=1)
def _goods_equal_to(d: Discourse, stock: Parse[Goods], amount: Parse[str]) -> Goods:
    return evolve(stock(d), count=Count("exactly", amount(d)))


@rule("goods", "half [of] (your | their) {stock} {rounding}")
def _half_goods(d: Discourse, stock: Parse[Goods], half: Parse[Count]) -> Goods:
    return evolve(stock(d), count=half(d))


def own_cell(d: Discourse, counter: Counter, kind: str = "", holder: str = "you") -> Cell:
    if counter.holders.isdisjoint({Holding.PLAYER, Holding.SHARED}):
        raise Misfit(f"players have no `{counter.name}`", "say what they are on, as in `put 1 on this card`")
    return Cell(counter, kind, holder if Holding.PLAYER in counter.holders else None)


def changing(d: Discourse, direction: Direction, cell: Cell, amount: str) -> list[Step]:
    """Changes a counter through the game's own verb, if it has one, so that hooks on that verb hear it."""
    verb = d.lexicon.definitions.counter_verbs.get((direction, cell.counter.store, cell.is_on_piece))
    if verb is None or bool(cell.kind) != ("symbol" in verb.roles):
        return [Step(f"{direction} {atom(amount)} {'to' if direction == 'add' else 'from'} {cell.code}")]
    given = {"amount": atom(amount), "symbol": cell.kind, "holder": atom(cell.holder or "you")}
    steps = [Step(said(verb.phrase, [given[role] for role in verb.roles]))]
    if "amount" not in verb.roles and amount != "1":
        steps = [Step(f"repeat {amount} times", steps)]
    if cell.is_on_piece or cell.holder in (None, "you"):
        return steps
    name = d.fresh("amount")
    inner = changing(
        d,
        direction,
        evolve(cell, holder="you"),
        amount if amount.startswith(("1", "total")) and amount.isalnum() else name,
    )
    return [Step(f"let {name} be {amount}", gives=(name,), is_spare=True), Step(f"as {cell.holder}", inner)]


def _by_kind(d: Discourse, goods: Goods, cell: Cell, spent: bool, act: Callable[[Cell, str], list[Step]]) -> list[Step]:
    """Settles the amount and the kinds, and acts on each counter that is meant."""
    if len(goods.kinds) < 2:
        cell = evolve(cell, kind="".join(goods.kinds))
        return act(cell, amount_of(d, goods.count, lambda: cell.code, spent))
    name, listed = d.fresh("kind"), f"[{', '.join(goods.kinds)}]"
    one = evolve(cell, kind=name)
    if goods.which == "each" or (goods.count and goods.count.kind == "all" and goods.which == "any"):
        if d.is_price and goods.count and goods.count.kind == "exactly":
            d.open(Step(f"if all of {name} in {listed} where {one.code} >= {goods.count.code}", [], is_gate=True))
        amount = amount_of(d, goods.count, lambda: one.code, spent)
        with d.where(is_price=False):
            return [Step(f"for each {name} in {listed}", act(one, amount), (name,))]
    total = " + ".join(atom(evolve(cell, kind=kind).code) for kind in goods.kinds)
    amount = amount_of(d, goods.count, lambda: total, spent)
    each = amount if goods.which == "same" else "1"
    source = f"{listed} where {atom(one.code)} >= {atom(each)}" if spent else listed
    if each == amount:
        return [Step(f"choose {name} from {source}", act(one, amount), (name,), is_gate=True)]
    if d.is_price and spent:
        enough = f"count of ({name} in {source})" if goods.which == "different" else total
        d.open(Step(f"if ({enough}) >= {atom(amount)}", [], is_gate=True))
    with d.where(is_price=False):
        if goods.which == "different":
            return [Step(f"choose {atom(amount)} {name}s from {source}", act(one, "1"))]
        return [Step(f"repeat {amount} times", [Step(f"choose {name} from {source}", act(one, "1"))])]


def _changed(d: Discourse, direction: Direction, cell: Cell, amount: str) -> list[Step]:
    if direction == "subtract" and d.is_price:
        if cell.is_on_piece or cell.holder not in (None, "you"):
            return [Step(f"if {atom(cell.code)} >= {atom(amount)}", changing(d, direction, cell, amount), is_gate=True)]
        return _paid(d, cell, amount)
    return [*changing(d, direction, cell, amount), d.counted()]


def _paid(d: Discourse, cell: Cell, amount: str) -> list[Step]:
    return [Step(f"pay {atom(amount)} {cell.code}", [d.counted(amount)], is_gate=True)]


def change(d: Discourse, direction: Direction, goods: Goods, cell: Cell | None = None) -> list[Step]:
    cell, d.goods = cell or own_cell(d, goods.counter), goods
    return _by_kind(d, goods, cell, direction == "subtract", partial(_changed, d, direction))


@rule(VERB_PHRASE, "{gain} {goods} [from the (supply | bank | reserve)]", cost=1)
@rule(VERB_PHRASE, "{lose} {goods} [to the (supply | bank | reserve)]", cost=1)
def _gain_or_lose(d: Discourse, direction: Parse[Direction], goods: Parse[Goods]) -> list[Step]:
    return change(d, direction(d), goods(d))


@rule(VERB_PHRASE, "add~ {goods} [to your (supply | pool | total)]", cost=2)
def _add(d: Discourse, goods: Parse[Goods]) -> list[Step]:
    return change(d, "add", goods(d))


@rule(VERB_PHRASE, "+ {number} {stock}", cost=1)
def _plus(d: Discourse, number: Parse[str], stock: Parse[Goods]) -> list[Step]:
    return change(d, "add", evolve(stock(d), count=Count("exactly", number(d))))


@rule(VERB_PHRASE, "{gain} {count}", "{lose} {count}", cost=6)
def _the_same_again(d: Discourse, direction: Parse[Direction], count: Parse[Count]) -> list[Step]:
    """`Gain 2 coins. If you have none, gain 3 instead.`"""
    if not d.goods or d.words(count)[-1] in ("a", "an", "your", "the", "their", "its", "of"):
        raise Misfit("this does not say what is gained or lost", "name it after the number")
    assert isinstance(d.goods, Goods)
    return change(d, direction(d), evolve(d.goods, count=count(d)))


@rule(VERB_PHRASE, "{gain} {count}", "{lose} {count}", cost=-2)
def _another_amount(d: Discourse, direction: Parse[Direction], count: Parse[Count]) -> list[Step]:
    """In place of what was just gained, or on top of it, a bare number is not the game's own `gain <n>`."""
    words = [token.word for token in d.tokens]
    is_other = "instead" in words or words[count.start - 1] == "or" or len(d.words(count)) > 1
    is_other |= d.words(count) == ["one"]
    if not (d.goods and is_other) or d.words(count)[0] in ("that", "as", "the", "up", "twice"):
        raise Misfit()
    return _the_same_again(d, direction, count)


@rule(VERB_PHRASE, "{spend} {goods}", cost=1)
def _spend(d: Discourse, _: object, goods: Parse[Goods]) -> list[Step]:
    """What is spent is spent in full, and guards what follows as `pay` does."""
    found = goods(d)
    if d.is_price or not found.count or found.count.kind != "exactly" or d.you != "you":
        return change(d, "subtract", found)
    with d.where(is_price=True):
        steps = change(d, "subtract", found)
    d.guarded = True
    return steps


@rule(VERB_PHRASE, "(exchange~ | trade~ | convert~ | swap~ | turn~) [in] {goods} (for | into | to) {goods}")
def _exchange(d: Discourse, price: Parse[Goods], reward: Parse[Goods]) -> list[Step]:
    with d.where(is_price=True):
        steps = change(d, "subtract", price(d))
    with d.where(is_price=False):
        bought(steps).extend(d.clause(lambda: change(d, "add", reward(d))))
    return steps


def _transferred(d: Discourse, giver: Cell, taker: Cell, cell: Cell, amount: str) -> list[Step]:
    giver, taker = evolve(giver, kind=cell.kind), evolve(taker, kind=cell.kind)
    verbs = d.lexicon.definitions.counter_verbs
    store = cell.counter.store
    if ("add", store, taker.is_on_piece) in verbs or ("subtract", store, giver.is_on_piece) in verbs:
        most = cell.counter.most
        moved = f"lowest of [{amount}, {atom(most)} - {atom(taker.code)}]" if most else amount
        tally = d.counted()
        steps = [*changing(d, "subtract", giver, moved), tally, *changing(d, "add", taker, tally.gives[0])]
    else:
        steps = [Step(f"transfer {atom(amount)} from {giver.code} to {taker.code}"), d.counted()]
    return [Step(f"if {atom(giver.code)} >= {atom(amount)}", steps, is_gate=True)] if d.is_price else steps


def transfer(d: Discourse, goods: Goods, giver: Cell, taker: Cell) -> list[Step]:
    return _by_kind(d, goods, giver, True, partial(_transferred, d, giver, taker))


def _players_cell(d: Discourse, goods: Goods, players: Players) -> Cell:
    if Holding.PLAYER not in goods.counter.holders:
        raise Misfit(f"players have no `{goods.counter.name}` of their own")
    return Cell(goods.counter, holder=one_at_a_time(d, players).code)


@rule(VERB_PHRASE, "{steal} {goods} [from {players}]", "{gain} {goods} from {players}", cost=1)
def _steal(d: Discourse, _: object, goods: Parse[Goods], victim: Parse[Players] | None) -> list[Step]:
    players = victim(d) if victim else chosen(d, Group(opponents(d), "some"))
    found = goods(d)
    return transfer(d, found, _players_cell(d, found, players), _players_cell(d, found, Players("you")))


@rule(VERB_PHRASE, "{give} {goods} to {players}", cost=1)
def _give(d: Discourse, _: object, goods: Parse[Goods], players: Parse[Players]) -> list[Step]:
    taker, found = players(d), goods(d)
    return transfer(d, found, _players_cell(d, found, Players("you")), _players_cell(d, found, taker))


@rule(VERB_PHRASE, "{give} {players} {goods}", cost=1)
def _give_them(d: Discourse, verb: object, players: Parse[Players], goods: Parse[Goods]) -> list[Step]:
    return _give(d, verb, goods, players)


def _cell_on(d: Discourse, counter: Counter, pieces: Parse[NounPhrase], test: str = "") -> Cell:
    phrase = pieces(d)
    if test and phrase.how == "chosen":
        phrase = evolve(phrase, description=phrase.description.testing(test))
    about = next(
        (one.about for one in d.lexicon.holders_of(counter) if one.about.kind is phrase.description.type.kind), None
    )
    if about is None:
        raise Misfit(f"a {phrase.description.type} has no `{counter.name}`")
    with d.where(scaling=None, is_price=False):
        thing: Referent = select(d, evolve(phrase, description=phrase.description.narrowed(about)), singly=True)
    return Cell(counter, holder=thing.code, is_on_piece=True)


@rule(VERB_PHRASE, "(put~ | place~ | add~) {goods} (on | onto | to) {pieces}", cost=2)
def _put_on(d: Discourse, goods: Parse[Goods], pieces: Parse[NounPhrase]) -> list[Step]:
    found = goods(d)
    cell = _cell_on(d, found.counter, pieces)
    if "your" in d.words(goods):
        return transfer(d, found, own_cell(d, found.counter), cell)
    return change(d, "add", found, cell)


@rule(VERB_PHRASE, "(remove~ | discard~) {goods} (from | on) {pieces}", cost=2)
def _remove_from(d: Discourse, goods: Parse[Goods], pieces: Parse[NounPhrase]) -> list[Step]:
    found = goods(d)
    return change(d, "subtract", found, _cell_on(d, found.counter, pieces))


@rule(VERB_PHRASE, "(take~ | collect~ | gain~) {goods} (from | on) {pieces}", cost=2)
def _take_from(d: Discourse, goods: Parse[Goods], pieces: Parse[NounPhrase]) -> list[Step]:
    found = goods(d)
    return transfer(d, found, _cell_on(d, found.counter, pieces), own_cell(d, found.counter))


@rule(VERB_PHRASE, "move~ {goods} from {pieces} (to | onto) ({pieces} | another [one])", cost=2)
def _move(d: Discourse, goods: Parse[Goods], origin: Parse[NounPhrase], goal: Parse[NounPhrase] | None) -> list[Step]:
    found = goods(d)
    giver = _cell_on(d, found.counter, origin, f"{found.counter.name} of it > 0" if not found.kinds else "")
    taker = _cell_on(d, found.counter, goal or origin, f"it is not {giver.holder}")
    return transfer(d, found, giver, taker)


@rule(VERB_PHRASE, "(set~ | reset~) {owner} {counter} to {amount}")
def _set(d: Discourse, owner: Parse[Players], counter: Parse[Counter], amount: Parse[str]) -> list[Step]:
    cell = own_cell(d, counter(d), holder=one_at_a_time(d, owner(d)).code)
    return [Step(f"set {cell.code} to {atom(amount(d))}")]


def _by(
    direction: Direction, d: Discourse, owner: Parse[Players] | None, counter: Parse[Counter], by: Parse[str]
) -> list[Step]:
    cell = own_cell(d, counter(d), holder=one_at_a_time(d, owner(d)).code if owner else "you")
    return change(d, direction, Goods(cell.counter, Count("exactly", by(d))), cell)


rule(VERB_PHRASE, "(increase~ | raise~ | advance~) (the | {owner}) {counter} by {amount}")(partial(_by, "add"))
rule(VERB_PHRASE, "(reduce~ | decrease~ | lower~) (the | {owner}) {counter} by {amount}")(partial(_by, "subtract"))


@rule(VERB_PHRASE, "double~ (your | their) {stock}")
def _double(d: Discourse, stock: Parse[Goods]) -> list[Step]:
    if len((goods := stock(d)).kinds) > 1:
        raise Misfit("one kind is doubled at a time", edits=[Edit(stock.start, stock.start, goods.kinds[0])])
    return change(d, "add", evolve(goods, count=Count("exactly", own_cell(d, goods.counter, *goods.kinds).code)))


@rule(VERB_PHRASE, "(take~ | gain~ | steal~ | claim~ | become~ | get~) [the] {marker}")
def _take_marker(d: Discourse, marker: Parse[str]) -> list[Step]:
    return [Step(f"set {marker(d)} to you")]


@rule(VERB_PHRASE, "(give~ | pass~) the {marker} to {players}")
def _give_marker(d: Discourse, marker: Parse[str], players: Parse[Players]) -> list[Step]:
    return [Step(f"set {marker(d)} to {atom(players(d).code)}")]
