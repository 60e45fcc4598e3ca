"""The kernel and the interpreter agree on positions, moves, results and faults, from the start and from pauses."""

import random
from itertools import count, cycle, islice

import pytest

import boardrules
from boardrules.engine.core.primitives import CHANGE_PRIMITIVES, VALUE_PRIMITIVES
from boardrules.engine.kernel.generator import expressions, primitives
from boardrules.engine.kernel.runtime import changes
from boardrules.results import Result
from boardrules.testing import with_cards
from boardrules.testing.cardsmith import CardGenerator
from tests.docs.cookbook import RECIPES, game_of
from tests.engine.compiler.test_generated_tiles import GAME as TILES
from tests.engine.kernel.agreement import FAULTED, check_game, shadow_interpreter
from tests.engine.sandbox import BASE
from tests.engine.state.secret_games import secret_game
from tests.rule_sets import BUNDLED, EXAMPLES, load, slow
from tests.tiny import EXECUTORS, tiny

QUICK = ("oasis", "grizzly-end", "examples/gin-rummy", "examples/waterways", "examples/bell-tower")
COUNTING = """
    name: Counting
    players: 2
    counters: {total: {start: 1, min: -9000000000000000000}, left: {start: 3}}
    actions: {go: {do: "subtract 1 from left, then %s"}}
    phases: {play: {turns: players, repeat: 5, actions: go}}
    phrases: {spin: spin}
    invariants: {some is left: left > %d}
"""


def test_every_primitive_is_in_the_kernel_once():
    ways = (primitives.OPERATORS, primitives.FUNCTIONS, primitives.TABLES, primitives.CONSTANTS)
    names = [name for way in (*ways, expressions.REDUCTIONS, expressions.COMPOUNDS) for name in way]
    assert sorted(names) == sorted(VALUE_PRIMITIVES)
    assert primitives.CHANGES.keys() == CHANGE_PRIMITIVES.keys()


@pytest.mark.parametrize("rules", QUICK)
def test_a_game(rules):
    check_game(load(rules), 2, [1], most=120, pauses=0.04, ahead=5)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*BUNDLED, *EXAMPLES])
def test_every_game_to_its_end(rules):
    game = load(rules)
    for players in {min(game.player_counts), max(game.player_counts)}:
        assert all(isinstance(ending, Result) for ending in check_game(game, players, range(3)))


@pytest.mark.parametrize("recipe", [name if at % 30 == 0 else slow(name) for at, name in enumerate(RECIPES)])
def test_a_recipe_in_random_play(recipe):
    """`tests/docs/conftest.py` also has the kernel follow each recipe's own check."""
    check_game(game_of(recipe), 3, range(2), most=40, pauses=0.1, ahead=5)


@pytest.mark.parametrize("seed", [seed if seed < 3 else slow(seed) for seed in range(60)])
def test_generated_cards(seed):
    base, below = tiny(BASE), random.Random(seed).randrange
    forms = ("",) if seed % 2 else ("eliminate", "at end of", "at start of", "shuffle", "in secret", "at once")
    generator, homes = CardGenerator(base), cycle(("hand", "table"))
    made = (generator.card(below, f"Made {number}") for number in count())
    some = islice((card for card in made if any(form in card["text"] for form in forms)), 5)
    game = with_cards(base, *(card | {"starts in": next(homes)} for card in some), type="card")
    check_game(game, 3, range(3), budget=1500, most=30, pauses=0.2, ahead=5)


@pytest.mark.parametrize("seed", [seed if seed < 1 else slow(seed) for seed in range(20)])
def test_generated_cards_in_a_duel(seed):
    base, below = load("examples/kiln"), random.Random(seed).randrange
    made = [CardGenerator(base, "creature").card(below, f"Made {letter}") for letter in "ABCD"]
    game = with_cards(base, *(card | {"starts in": "hand", "copies": "2"} for card in made), type="creature")
    check_game(game, 2, range(2), budget=1500, most=50, pauses=0.1, ahead=5)


@pytest.mark.parametrize("seed", [seed if seed < 1 else slow(seed) for seed in range(20)])
def test_generated_tiles(seed):
    generator, below = CardGenerator(boardrules.load(TILES)), random.Random(seed).randrange
    tiles = [generator.card(below, f"Made {letter}") for letter in "ABC"]
    check_game(
        boardrules.load(TILES, expansions=[{"name": "More", "pieces": {"tile": tiles}}]), 2, range(3), pauses=0.3
    )


@pytest.mark.parametrize("seed", [seed if seed < 2 else slow(seed) for seed in range(60)])
def test_generated_secrets(seed):
    check_game(secret_game(seed), 2, range(4), pauses=1)


@pytest.mark.parametrize(
    ("effect", "least"),
    [
        ("set total to 6 / left", -1),
        slow("set total to total * -3000000000", -1),
        slow("add 9000000000000000000 to total", -1),
        slow("if left = 0: spin", -1),
        slow("set total to count of (1 to (2000000 - left * 600000))", -1),
        slow("set total to 1", 0),
    ],
)
def test_both_fault_at_the_same_move(effect, least):
    assert check_game(tiny(COUNTING % (effect, least)), 2, [0]) == [FAULTED]


def test_a_number_that_never_falls_is_followed_alike_after_a_resample():
    game = tiny((COUNTING % ("add 1 to total", -9)).replace("invariants: {", "invariants: {up: {never falls: total}, "))
    assert isinstance(*check_game(game, 2, [0], pauses=1), Result)


def test_a_value_that_a_loop_does_not_change_is_worked_out_only_if_needed_and_afresh_for_each_loop():
    game = tiny("""
        name: Loops
        players: 2
        counters: {total: {start: 0}, left: {start: 4}}
        values:
          evens: (1 to (left + 3)) where it / 2 * 2 = it
          share: 12 / left
          "multiples of <step: number>": (1 to 12) where it / step * step = it
          rich: (1 to left) where it <= share and it is not in evens
        actions:
          "pair <low: number> with <high: number>":
            choose: {low: 1 to 3, high: (1 to 9) where it is in ((multiples of low) + evens)}
            if: high >= count of rich
            do: add low + high + count of rich to total, then subtract 1 from left
        phases: {play: {turns: players, repeat: 4, actions: pair}}
    """)
    assert all(isinstance(ending, Result) for ending in check_game(game, 2, range(3), pauses=0.5))


def test_a_kernel_that_plays_wrongly_is_caught(monkeypatch, tmp_path):
    monkeypatch.setenv("BOARDRULES_CACHE", str(tmp_path))
    monkeypatch.setitem(primitives.CHANGES, "add", changes.set_counter)
    game = tiny(COUNTING % ("set total to 1", -1))
    with pytest.raises(AssertionError, match="after 1 moves: cells"):
        check_game(game, 2, [0])
    shadow_interpreter(monkeypatch)
    with pytest.raises(AssertionError, match="cells"):
        EXECUTORS["interpreted"](game).start(2).play("go")
