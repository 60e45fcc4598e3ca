"""Each form of the language, with the objects that it gives."""

import attrs
import pytest

from boardrules import effects as e
from tests.rules.parser.reef import parse


def shape(node):
    """An effect in brief: each object's class with the parts that are set, and phrases by their patterns."""
    match node:
        case tuple():
            return " ".join(map(shape, node))
        case e.Convert():
            return shape(node.value)
        case e.Pronoun():
            return node.word
        case e.Number() | e.Name() | e.Binder() | e.Phrase():
            return str(node)
        case e.Read() | e.Do() | e.Event():
            words = ("not " if getattr(node, "negated", False) else "") + str(node.phrase)
            per = f" per {shape(node.per)}" if getattr(node, "per", None) else ""
            return f"[{words}: {', '.join(map(shape, node.args))}{per}]" if node.args else words
        case e.Node():
            held = ((field, getattr(node, field.name)) for field in attrs.fields(type(node)) if field.repr)
            parts = (
                field.name
                if value is True
                else f"{field.name}={shape(value)}"
                if field.default is None
                else shape(value)
                for field, value in held
                if value and value != field.default
            )
            return f"{type(node).__name__}({', '.join(parts)})"
        case _:
            return str(getattr(node, "value", node))


GAIN, DRAW = "[gain <n>: 1]", "[draw <n>: 2]"
RICH = "Operation(>, score 3)"
DISCARD = "[discard <card>: card]"
COST = "[<number> <counter>: 2, coins]"
DRAWING = "[draw <n>: <n>]"

STATEMENTS = {
    "draw 2": DRAW,
    **{f"gain 1{joint}draw 2": f"Sequence({GAIN} {DRAW})" for joint in (", ", "; ", ". ", " then ", ", then ", "\n")},
    "gain 1 per scaled imprint": "[gain <n>: Operation(per, 1 [<imprint> imprints: scaled])]",
    "sweep 2 leaves per hand": "[sweep <n> leaves: 2 per hand]",
    "discard hand": "[discard <card>: Spread(hand)]",
    "discard 2": "[discard <n>: 2]",
    "if score > 3: gain 1": f"If({RICH}, {GAIN})",
    "gain 1 if score > 3": f"If({RICH}, {GAIN})",
    "gain 1 if score > 3, then draw 2": f"Sequence(If({RICH}, {GAIN}) {DRAW})",
    "if score > 3: gain 1, then draw 2": f"If({RICH}, Sequence({GAIN} {DRAW}))",
    "if score > 3:\n  gain 1\ndraw 2": f"Sequence(If({RICH}, {GAIN}) {DRAW})",
    "if score > 3: gain 1\notherwise: draw 2": f"If({RICH}, {GAIN}, otherwise={DRAW})",
    "if rough: gain 1\nelse if score > 3: draw 2\nelse: gain 1": (
        f"If(rough, {GAIN}, otherwise=If({RICH}, {DRAW}, otherwise={GAIN}))"
    ),
    "if rough: if score > 3: gain 1\nelse: draw 2": f"If(rough, If({RICH}, {GAIN}), otherwise={DRAW})",
    "repeat 2 times: gain 1": f"Repeat(times, 2, {GAIN})",
    "gain 1 twice": f"Repeat(times, 2, {GAIN})",
    "gain 1 hand limit times, draw 2": f"Sequence(Repeat(times, hand limit, {GAIN}) {DRAW})",
    "after look: gain 1": f"Hook(after, look at <pieces>, {GAIN})",
    "repeat while rough: gain 1": f"Repeat(while, rough, {GAIN})",
    "repeat until score > 3: gain 1": f"Repeat(until, {RICH}, {GAIN})",
    "for each card in hand: discard card": f"ForEach(card, hand, {DISCARD})",
    "as each opponent: gain 1": f"As(each opponent, {GAIN})",
    "let sum be 1, let sum be sum + 1": "Sequence(Let(sum, 1) Let(sum, Operation(+, sum 1)))",
    "choose card from hand, then discard card": f"Sequence(Choose(card, hand) {DISCARD})",
    "choose a card from hand: discard card\nelse: gain 1": f"Choose(card, hand, body={DISCARD}, otherwise={GAIN})",
    "choose an asking price from 1 to 2": "Choose(asking price, [<low: number> to <high: number>: 1, 2])",
    "choose asking price from [1]": "Choose(asking price, Listing(1))",
    "choose hand limit spare cards from hand": "Choose(spare card, hand, exactly, count=hand limit, picks=spare cards)",
    "may choose card from hand": "Choose(card, hand, optional)",
    "choose 2 cards from hand: discard card": f"Choose(card, hand, exactly, count=2, picks=cards, body={DISCARD})",
    "choose up to 2 cards from hand": "Choose(card, hand, up to, count=2, picks=cards)",
    "choose any number of cards from hand": "Choose(card, hand, any number of, picks=cards)",
    "gain 1 or draw 2": f"Either({GAIN} {DRAW})",
    "choose one: gain 1 or draw 2": f"Either({GAIN} {DRAW})",
    'choose one:\n  "Rest": gain 1\n  draw 2': f"Either(Labelled(Rest, {GAIN}) {DRAW})",
    "choose one:\n  if rough: gain 1\n  else: draw 2\n  draw 2": f"Either(If(rough, {GAIN}, otherwise={DRAW}) {DRAW})",
    "choose one:\n  gain 1 if rough, draw 2\n  draw 2": f"Either(Sequence(If(rough, {GAIN}) {DRAW}) {DRAW})",
    "you may gain 1, then draw 2": f"May(Sequence({GAIN} {DRAW}))",
    "may:\n  gain 1\nelse: draw 2": f"May({GAIN}, otherwise={DRAW})",
    "may gain 1\nelse if rough: draw 2\nelse: gain 1": f"May({GAIN}, otherwise=If(rough, {DRAW}, otherwise={GAIN}))",
    "pay 2 coins, then gain 1": f"Sequence(Pay({COST}) {GAIN})",
    "may pay 2 coins: gain 1\nelse: draw 2": f"May(Pay({COST}, body={GAIN}), otherwise={DRAW})",
    "draw 2, then result is that many": f"Sequence({DRAW} Result(that many))",
    "stop turn": "Stop(turn)",
    "stop game if rough": "If(rough, Stop(game))",
    "cycle-out: token shelled": "Ability(cycle-out, [token <imprint>: shelled])",
    "after draw <n>: gain n": f"Hook(after, {DRAWING}, [gain <n>: n])",
    "before rest: gain 1": f"Hook(before, rest, {GAIN})",
    "instead of your draw 2: gain 1": f"Hook(instead of, own, {DRAW}, {GAIN})",
    "after discard this card: gain 1": f"Hook(after, [discard <card>: this], {GAIN})",
    "after anyone's play: gain 1": f"Hook(after, anyone, play <card> in <slot>, {GAIN})",
    "after an opponent's draw <n> within rest while in hand or biome once a turn if that player is leader: gain 1": (
        f"Hook(after, opponents, {DRAWING}, {GAIN}, within=rest, hand biome, once=turn,"
        " test=[<one: any> is <other: any>: that player, leader])"
    ),
    **{
        f"modify hand limit: {how} 2": f"Hook(modify, hand limit, Adjust({how}, 2))"
        for how in ("set to", "add", "subtract", "multiply by", "at least", "at most")
    },
    "until end of turn: after draw <n>: gain 1": f"Until(turn, at_end, Hook(after, {DRAWING}, {GAIN}))",
    "until your next turn: before rest: gain 1": f"Until(turn, own, next, Hook(before, rest, {GAIN}))",
    "next time draw <n>: gain 1": f"Hook(after, {DRAWING}, {GAIN}, single_use)",
    "next time instead of draw <n>: gain 1": f"Hook(instead of, {DRAWING}, {GAIN}, single_use)",
    "instead of paying flora tokens: may pay 2 coins": (
        f"Hook(instead of paying, [<counter>: [<imprint> tokens: flora]], May(Pay({COST})))"
    ),
}

COUNT, FIRST = "count of <things: list of any>", "first of <things: list of any>"
BIG = "Operation(>, [size of <creature>: it] 1)"
VALUES = {
    "if rough then 1 else 2": "Conditional(rough, 1, 2)",
    "if rough then [this] else hand": "Conditional(rough, Listing(this), hand)",
    "hand where its size > 1": f"Filter(it, hand, {BIG})",
    "card in hand where size of card > 1": "Filter(card, hand, Operation(>, [size of <creature>: card] 1))",
    "count of hand where its size > 1": f"[{COUNT}: Filter(it, hand, {BIG})]",
    "(count of hand where its size > 1) > 2": f"Operation(>, Group([{COUNT}: Filter(it, hand, {BIG})]) 2)",
    "rival in players - you where rival is leader": (
        "Filter(rival, Operation(-, players you), [<one: any> is <other: any>: rival, leader])"
    ),
    "2 per creature in hand": "Operation(per, 2 Filter(creature, hand, 1))",
    "size of hand where it > 1": "Filter(it, [size of <creature>: Spread(hand)], Operation(>, it 1))",
    "slot of first of hand where its size > 1": f"[slot of <piece>: [{FIRST}: Filter(it, hand, {BIG})]]",
    "hand of leader where its size > 1": f"Filter(it, [hand of <player>: leader], {BIG})",
    "yes or no and not rough": "Operation(or, yes Operation(and, no Operation(not, rough)))",
    **{f"1 {sign} 2 + 3": f"Operation({sign}, 1 Operation(+, 2 3))" for sign in ("=", "<", ">", "<=", ">=")},
    "1 - 2 - 3": "Operation(-, Operation(-, 1 2) 3)",
    "1 + 2 * -3 / 4": "Operation(+, 1 Operation(/, Operation(*, 2 Operation(-, 3)) 4))",
    "2 per hand": "Operation(per, 2 hand)",
    "hand + biome - this": "Operation(-, Operation(+, hand biome) this)",
    "2 coins and 2 coins": f"Operation(and, {COST} {COST})",
    "count of hand + 1": f"Operation(+, [{COUNT}: hand] 1)",
    "[shelled, flora]": "Listing(shelled flora)",
    "your hand": "[hand of <player>: you]",
    "size": "size",
    "every imprint": "every imprint",
    "this card is a creature": "[<it> is a creature: this]",
    "you are not eliminated": "[not <player> is eliminated: you]",
    "hand has not this": "[not <things: list of any> has <one: any>: hand, this]",
    "hand with most its size": (
        "[<things: list of any> with most <key: number>: hand, Key(it, [size of <creature>: it])]"
    ),
    "sum of score of opponents": "[sum of <numbers>: [score of <player>: Spread(opponents)]]",
    "top 3 of deck": "[top <number> of <zone>: 3, deck]",
    "a random one of players": "[a random one of <things: list of any>: players]",
}


@pytest.mark.parametrize(("text", "expected"), STATEMENTS.items())
def test_statement(text, expected):
    effect = parse(text)
    assert shape(effect) == expected
    assert parse(str(effect)) == effect


@pytest.mark.parametrize(("text", "expected"), VALUES.items())
def test_value(text, expected):
    effect = parse(f"let x be {text}")
    assert shape(effect.value) == expected
    assert parse(str(effect)) == effect


@pytest.mark.parametrize(("name", "type"), [("card", "creature"), ("slot", "slot")])
def test_the_name_of_a_pick_says_whether_a_row_gives_pieces_or_slots(name, type):
    assert str(parse(f"choose {name} from biome").member.type) == type
