"""Generated cards, and the engine under them."""

import contextlib
import random
from collections import Counter

import pytest

import boardrules
from boardrules import effects
from boardrules.testing import with_cards
from boardrules.testing.cardsmith import CardGenerator
from boardrules.testing.laws import Referee, check_copy_laws
from tests.engine.sandbox import sandbox
from tests.rule_sets import load

RULES_FAULT = ("fault", "endless", "dead end", "invariant")
"""What a card may do to a game. Any other law is the engine's to keep."""


def game_named(name):
    return sandbox() if name == "sandbox" else load(name)


def made(generator, seed, count):
    below = random.Random(seed).randrange
    return [generator.card(below, f"Generated {number}") for number in range(count)]


def test_the_same_choices_give_the_same_cards_and_the_first_choices_the_simplest():
    generator = CardGenerator(sandbox())
    assert made(generator, 1, 5) == made(CardGenerator(sandbox()), 1, 5) != made(generator, 2, 5)
    assert generator.card(lambda limit: 0) == {"name": "Generated", "rank": "1", "text": "played:\n  draw 1"}


def test_cards_use_every_kind_of_statement_and_all_of_a_games_verbs():
    generator = CardGenerator(sandbox())
    nodes = [node for card in made(generator, 0, 80) for node in effects.walk(generator.read(card["text"]))]
    statements = "Ability As Choose Do Either ForEach Hook If Let May Pay Repeat Stop Until"
    assert {type(node).__name__ for node in nodes} >= {*statements.split(), "Conditional", "Filter", "Operation"}
    verbs = Counter(node.phrase.name for node in nodes if isinstance(node, effects.Do) and not node.phrase.standard)
    assert verbs.keys() == {"draw", "gain", "discard", "mark", "wait", "dig", "play"}


def test_cards_eliminate_delay_shuffle_and_hide():
    text = "\n".join(card["text"] for card in made(CardGenerator(sandbox()), 0, 300))
    forms = ("eliminate ", "at end of turn:", "shuffle ", "in secret:", " at once", "stop your turn")
    assert [form for form in forms if form not in text] == []


def test_standard_verbs_can_be_left_out():
    generator = CardGenerator(sandbox(), standard=False)
    nodes = [node for card in made(generator, 0, 20) for node in effects.walk(generator.read(card["text"]))]
    assert {node.phrase.standard for node in nodes if isinstance(node, effects.Do)} == {False}


def test_a_card_loads_in_an_expansion_mapping_and_meets_its_types_checks():
    some = made(CardGenerator(load("oasis")), 3, 4)
    game = boardrules.load("oasis", expansions=[{"name": "Made Up", "pieces": {"creature": some}}])
    assert {card["name"] for card in some} < {design.name for design in game.pieces}


def test_with_cards_adds_written_designs_and_leaves_the_game_alone():
    game = with_cards(sandbox(), {"name": "Joker", "played": "gain 5"}, type="card")
    assert [(design.name, design.text) for design in game.pieces][-1] == ("Joker", "played: gain 5")
    assert len(sandbox().pieces) == 3
    with pytest.raises(boardrules.UsageError, match="say which piece type `Joker` is of"):
        with_cards(sandbox(), {"name": "Joker"})


def test_an_unknown_piece_type_is_refused():
    with pytest.raises(boardrules.UsageError, match=r"no pieces of a type `crad`.*did you mean `card`"):
        CardGenerator(sandbox(), "crad")


def arrangement(design, generator, game):
    """Rule text that puts a card where its hooks listen, and runs each of its abilities."""
    rules = game._rulebook.rules
    hooks = next(one.hooks for one in rules.model.designs if one.name == design.name)
    zones = [rules.model.zones[min(rules.hooks[hook].zones)].name for hook in hooks]
    lines = effects.walk(generator.read(design.text))
    abilities = dict.fromkeys(line.name for line in lines if isinstance(line, effects.Ability))
    this = f'first of (every {design.type} where it is "{design.name}")'
    texts = [f"move ({this}) to {zone}" for zone in zones[:1]]
    return texts + [f"trigger {ability} of ({this})" for ability in abilities]


def exercise(state, texts, chooser, moves):
    """Returns how many of the texts ran. Whatever is raised here is a fault of the engine."""
    ran = 0
    for text in texts:
        # A zone that is carried by a piece cannot be named alone, and one of another type refuses the card.
        with contextlib.suppress(boardrules.RuleError, boardrules.LoadError):
            if not state.is_over:
                state.run(text, seat=max(state.player, 0))
                ran += 1
    referee, found = Referee(state), None
    for _ in range(moves):
        if not (found or state.is_over):
            found = referee.play(chooser.choice(state.legal_moves()))
            assert found is None or found.law in RULES_FAULT, str(found)
    return ran


def check_cards(name, seed, count, forks):
    base, chooser = game_named(name), random.Random(seed)
    generator = CardGenerator(base)
    some = made(generator, seed, count)
    for card in some:
        effect = generator.read(card["text"])
        assert generator.read(str(effect)) == effect, card["text"]
        assert str(generator.read(str(effect))) == str(effect)
    game, ran = with_cards(base, *(card | {"starts in": "box"} for card in some), type=generator.type), 0
    opening = game.start(chooser.choice(game.player_counts), seed=seed, budget=3000)
    exercise(opening, [], chooser, 2 if name == "sandbox" else 12)
    for number, design in enumerate(design for design in game.pieces if design.name.startswith("Generated")):
        state = opening.copy()
        print(design.name, design.text, sep="\n")
        ran += exercise(state, arrangement(design, generator, game), chooser, 12)
        if number % forks == 0:
            assert [state.log(0), state.trace()]
            found = check_copy_laws(state, seed)
            assert found is None, str(found)
    assert ran >= count // 2


@pytest.mark.parametrize(
    ("name", "count", "forks"),
    [("sandbox", 40, 8), ("oasis", 15, 15), pytest.param("grizzly-end", 15, 15, marks=pytest.mark.slow)],
)
def test_generated_cards_round_trip_and_raise_nothing_but_rule_errors(name, count, forks):
    check_cards(name, 0, count, forks)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 11))
@pytest.mark.parametrize("name", ["sandbox", "oasis", "grizzly-end", "examples/kiln", "examples/skerries"])
def test_many_more_generated_cards(name, seed):
    check_cards(name, seed, 40, 2)
