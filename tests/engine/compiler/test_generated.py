"""Whatever authors write, both executors play it alike, and it reaches compiled code only as data."""

import random
from itertools import count, cycle, islice

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import boardrules
from boardrules.engine.compiler import source
from boardrules.testing import cards, with_cards
from boardrules.testing.cardsmith import CardGenerator
from tests.engine.compiler.test_agreement import check_agreement
from tests.engine.sandbox import BASE
from tests.rule_sets import load
from tests.tiny import EXECUTORS, tiny

NAME = '"); import os #'
CARD = {"name": NAME, "starts in": "hand", "layer": "subterrain", "imprints": "flora", "played": "gain 41"}


def test_a_card_named_like_code_plays_like_any_other(monkeypatch):
    written = []

    def record(text, *rest):
        written.append(text)
        return compile(text, *rest)

    source._bytecode.cache_clear()
    monkeypatch.setattr(source, "compile", record, raising=False)
    games = [boardrules.load("oasis", expansions=[{"pieces": {"creature": [CARD]}}], compiled=c) for c in (True, False)]
    state = games[0].start(2, seed=1)
    seat = state.player
    state.play(f"play {NAME} in subterrain 1")
    assert state.evaluate("score", seat=seat) == 41
    check_agreement(*games, players=2, seed=1, most_moves=20)
    assert len(written) > 20
    assert not any(mark in text for text in written for mark in ("'", '"', "#", "import"))


def check_cards(name, type, zone, examples):
    base = load(name)
    hands = st.tuples(*(cards(base, type, name=f"Made {letter}") for letter in "ABC"))

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(hands, st.integers(0, 99))
    def agree(some, seed):
        fast = with_cards(base, *(card | {"starts in": zone, "copies": "2"} for card in some), type=type)
        slow = EXECUTORS["interpreted"](fast)
        check_agreement(fast, slow, players=2, seed=seed, most_moves=60, budget=3000)

    agree()


def test_generated_cards():
    check_cards("examples/kiln", "creature", "hand", examples=3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "type", "zone"),
    [("examples/kiln", "creature", "hand"), ("examples/kiln", "creature", "yard"), ("oasis", "creature", "hand")],
)
def test_many_generated_cards(name, type, zone):
    check_cards(name, type, zone, examples=25)


def check_upheavals(seeds):
    """Three players, each holding cards that eliminate, delay, shuffle or hide."""
    base = tiny(BASE)
    generator, forms = CardGenerator(base), ("eliminate", "at end of", "at start of", "shuffle", "in secret", "at once")
    for seed in seeds:
        below = random.Random(seed).randrange
        made = (generator.card(below, f"Made {number}") for number in count())
        some = islice((card for card in made if any(form in card["text"] for form in forms)), 4)
        homes = cycle(("hand", "table"))
        game = with_cards(base, *(card | {"starts in": next(homes)} for card in some), type="card")
        check_agreement(game, EXECUTORS["interpreted"](game), players=3, seed=seed, most_moves=40, budget=2000)


def test_cards_that_eliminate_delay_shuffle_and_hide():
    check_upheavals(range(3))


@pytest.mark.slow
def test_many_cards_that_eliminate_delay_shuffle_and_hide():
    check_upheavals(range(3, 120))
