import pytest

from tests.rules.parser.reef import marked, mistakes
from tests.tiny import texts, tiny

DUEL = """\
name: Duel
players: 2
piece types:
  dragon: {kind of: creature, fields: {price: {type: number, default: 9}}}
  card:
    fields: {price: {type: number, default: 1}}
    abilities: played
    checks: {nothing is free: price > 0}
    owned: yes
    starts in: hand
  altar: {starts in: yard}
  creature: {kind of: card, fields: {strength: number}, active in: yard}
  spell: {kind of: card}
pieces:
  dragon: [{name: Wyrm, strength: 5}]
  altar: [{name: Stone}]
  creature: [{name: Imp, strength: 2, played: add strength to marks of this}]
  spell: [{name: Bolt, price: 3}]
zones:
  hand: {kind: hand, holds: card}
  yard: area
counters:
  marks: {of: card}
actions:
  summon up <creature>:
    choose: {creature: hand}
    do: move creature to yard, then trigger played of creature
phases:
  round: {turns: players, actions: summon}
"""


def test_kinds_inherit_fields_and_share_a_back():
    designs = [(design.name, design.type, design.back, design.fields) for design in tiny(DUEL).pieces]
    assert designs == [
        ("Wyrm", "dragon", "card", {"price": 9, "strength": 5}),
        ("Imp", "creature", "card", {"price": 1, "strength": 2}),
        ("Bolt", "spell", "card", {"price": 3}),
        ("Stone", "altar", "altar", {}),
    ]


def test_a_type_covers_its_kinds():
    state = tiny(DUEL).start(2, seed=1)
    assert sorted(texts(state)) == ["summon up Imp", "summon up Wyrm"]
    expected = {
        "sum of price of hand": 13,
        "count of every card": 6,
        "count of creatures in hand": 2,
        "1 per spell in hand": 1,
    }
    assert {text: state.evaluate(text, seat=0) for text in expected} == expected
    state.play("summon up Imp")
    assert state.evaluate("sum of marks of cards in yard", seat=0) == 2
    assert state.evaluate("first of owner of cards in yard", seat=0) == 0


@pytest.mark.parametrize(
    ("old", "new", "code", "at"),
    [
        ("altar: {", "altar: {kind of: crad, ", "unknown-type", "crad"),
        ("altar: {", "altar: {kind of: altar, ", "circular-type", "altar"),
        ("    owned: yes", "    owned: yes\n    kind of: dragon", "circular-type", "card"),
        ("spell: {kind of: card", "spell: {kind of: card, back: price", "misplaced-key", "price"),
        ("type: number, default: 9", "type: flag, default: 9", "wrong-type", "flag"),
    ],
)
def test_mistakes(old, new, code, at):
    assert (code, at) in [(found.code, marked(found)) for found in mistakes(tiny, DUEL.replace(old, new))]


def test_checks_are_inherited():
    (found,) = mistakes(tiny, DUEL.replace("price: 3", "price: 0"))
    assert "nothing is free" in found.message + found.help
